# The eye, whose neurons stand with those of the brain. Model-written from known biology; core genes come first.

- name: Müller glia
  ontology_id: CL:0000636
  tissues: [eye]
  also_called: [Muller glia, Muller cell, Müller cell, Mueller glia]
  defining_markers: [RLBP1, RAX]
  markers: [RLBP1, CRABP1, SLC1A3, RGR, GLUL, DKK3, RAX, CA2, WIF1, TF, LHX2, SOX2, GPR37, KCNJ10, CRYM, CYP26A1, FRZB,
    RDH10, ABCA8, VSX2, PAX6]
  negative_markers: [RPE65, PAX2, TYRP1, SLC1A2, FOXG1]
  mouse_markers: [Rlbp1, Glul, Slc1a3, Dkk3, Clu, Crym, Car14, Aqp4, Kdr, Rax, Lhx2, Sox9, Vsx2, Gpr37, Kcnj10, Abca8a,
    Hes1, Rdh10, Dapl1, Car2]
  mouse_negative_markers: [Rpe65, Pax2, Tyrp1, Slc1a2, Foxg1, Gjb6]

- name: Retinal pigment epithelium
  ontology_id: CL:0002586
  tissues: [eye]
  also_called: [RPE]
  defining_markers: [RPE65, BEST1, LRAT]
  markers: [RPE65, BEST1, LRAT, RDH5, TTR, RGR, RLBP1, SLC16A8, OTX2, SERPINF1, TYRP1, PMEL, MITF, TRPM3, SLC6A20, RBP1,
    KCNJ13, MFRP, COL8A1, SLC38A11]
  negative_markers: [PAX3, CRABP1, PDE6A, SLC1A3]

- name: Lens fibre cell
  uncommon: true
  ontology_id: CL:0011004
  tissues: [eye]
  also_called: [Lens fiber cell, Lens cell]
  defining_markers: [CRYBB2, CRYBA1, MIP]
  markers: [CRYAA, CRYBA1, CRYBB2, CRYBB1, CRYGS, MIP, BFSP1, BFSP2, LIM2, CRYBA4, CRYGD, CRYGC, GJA8, GJA3, CRYBB3,
    CRYBA2, LGSN, GRIFIN, TDRD7, CRYGB]
  negative_markers: [KRT12, RLBP1, RCVRN]

- name: Corneal endothelial cell
  uncommon: true
  ontology_id: CL:0000132
  tissues: [eye]
  also_called: [Corneal endothelium]
  defining_markers: [SLC4A11, COL8A2]
  markers: [SLC4A11, COL8A2, CA3, COL4A3, COL4A4, PITX2, TFAP2B, FGF10, POU6F2, CDH2, SLC4A4, COL8A1, ZP4, MYOC, CA12,
    FOXC1, PTGDS]
  negative_markers: [KERA, KRT12, PECAM1]

- name: Lens epithelial cell
  uncommon: true
  ontology_id: CL:0002224
  tissues: [eye]
  defining_markers: [FOXE3, CRYAA]
  markers: [FOXE3, CRYAA, CRYAB, PITX3, PAX6, GJA8, CRYGS, CRYBB2, ALDH1A1, PROX1, MAF, SIX3, COL4A3, CDH1]
  negative_markers: [KRT12, RLBP1, RCVRN, MIP]

- name: Non-pigmented ciliary epithelial cell
  uncommon: true
  ontology_id: CL:0002304
  tissues: [eye]
  also_called: [NPCE, Ciliary body epithelial cell]
  defining_markers: [OPTC, BEST2]
  markers: [OPTC, BEST2, COL9A1, COL9A3, ATP1A2, AQP1, CA2, ZIC1, PAX6, OTX1, MSX1, GJA1, WFDC1, CRHBP, PTGDS, RELN,
    FBN2, CPAMD8]
  negative_markers: [MLANA, RHO, KRT12, PECAM1]
  mouse_markers: [Optc, Best2, Col9a1, Col9a3, Atp1a2, Aqp1, Car2, Zic1, Pax6, Otx1, Msx1, Gja1, Wfdc1, Crhbp, Ptgds,
    Reln, Fbn2]
