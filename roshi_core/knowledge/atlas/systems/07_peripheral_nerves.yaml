# Glia and sheaths of the nerves, and hair cells. Model-written from known biology; core genes come first.

- name: Schwann cell
  ontology_id: CL:0002573
  tissues: [everywhere]
  also_called: [Schwann, Peripheral glia]
  defining_markers: [SOX10, CDH19, MPZ]
  markers: [CDH19, MPZ, SOX10, PLP1, S100B, NRXN1, SCN7A, NGFR, GPM6B, PMP22, L1CAM, FOXD3, LGI4, XKR4, ERBB3, GFRA3,
    CHL1, CADM2, CRYAB, ITGB8, NCAM1, COL28A1]
  negative_markers: [MOG, MOBP, OLIG1, MLANA, PMEL, AQP4, PDGFRA, OLIG2]
  mouse_markers: [Mpz, Plp1, Sox10, Kcna1, Cdh19, Pmp22, S100b, Gpm6b, Cryab, Scn7a, Ngfr, L1cam, Erbb3, Foxd3, Lgi4,
    Gfra3, Cadm4, Cnp, Mal, Gjc3, Col28a1, Nrxn1, Chl1, Kcna2]
  subtypes:
    - name: Myelinating Schwann cell
      ontology_id: CL:0000218
      defining_markers: [PRX, MPZ, NCMAP]
      markers: [PRX, MPZ, MBP, DRP2, NCMAP, PMP2, CLDN19, EGR2, MLIP, PLLP, MAG, GLDN]
      negative_markers: [NGFR, L1CAM, SCN7A]
    - name: Non-myelinating Schwann cell
      ontology_id: CL:0002376
      also_called: [Remak cell, Remak Schwann cell]
      defining_markers: [SCN7A, L1CAM, NGFR]
      markers: [SCN7A, L1CAM, NGFR, NCAM1, NRXN1, GFRA3, CHL1, CDH2, XKR4, GAP43, SLC35F1, CSMD1]
      negative_markers: [PRX, NCMAP, DRP2]

- name: Enteric glial cell
  ontology_id: CL:4040002
  tissues: [gut, stomach]
  also_called: [Enteric glia, Enteric glia cell, Enteroglial cell]
  defining_markers: [SOX10, PLP1, CDH19]
  markers: [PLP1, S100B, SOX10, PHOX2B, CDH19, NRXN1, GFAP, HAND2, GPM6B, CRYAB, ALDH1A1, LGI4, ERBB3, XKR4, COL8A1,
    SOX2, GFRA3, L1CAM, FOXD3, SCN7A]
  negative_markers: [PRX, MOG, MOBP, OLIG1, ELAVL4, PDGFRA]
  mouse_markers: [Plp1, Sox10, S100b, Gfap, Phox2b, Cdh19, Gpr37l1, Slc35f1, Nrxn1, Gpm6b, Cryab, Erbb3, Lgi4, Foxd3,
    Sox2, Hand2, Kcna1, Entpd2, Scn7a, Gfra3]

- name: Satellite glial cell
  uncommon: true
  ontology_id: CL:0000516
  tissues: [nerves]
  also_called: [Satellite glia, SGC]
  defining_markers: [FABP7, KCNJ10, SOX10]
  markers: [FABP7, KCNJ10, SLC1A3, EDNRB, BCAN, PTPRZ1, HEY2, TYRP1, GPR37L1, FBLN5, ACSBG1, MMD2, ATP1A2, CDH19, SOX10,
    MLC1, TTYH1, LPAR1, S100B, PLP1]
  negative_markers: [PRX, NCMAP, SCN7A, AQP4, MOG]

- name: Olfactory ensheathing cell
  uncommon: true
  ontology_id: CL:0011028
  tissues: [brain]
  also_called: [Olfactory ensheathing glia, OEC]
  defining_markers: [SOX10, PLP1, FRZB]
  markers: [FRZB, NPY, CLCA2, PRSS56, FABP7, APOD, PLP1, SOX10, S100B, NGFR, MPZ, PTN, ALX3, MYBPC1, WNT5A, GPR37L1]
  negative_markers: [MOG, AQP4, PDGFRA, PECAM1]

- name: Perineurial cell
  uncommon: true
  ontology_id: CL:0002576
  tissues: [nerves, skin, muscle]
  also_called: [Perineurial fibroblast]
  defining_markers: [CLDN1, SLC2A1, ITGA6]
  markers: [CLDN1, SLC2A1, ITGA6, ITGB4, KLF5, NGFR, TENM2, LMO7, PTCH1, CAV1, MPZL2, IGFBP6, EBF2, SBSPON, STXBP6,
    NR2F2, DCN, COL1A2]
  negative_markers: [SOX10, PLP1, EPCAM, KRT5, PECAM1]

- name: Hair cell
  uncommon: true
  ontology_id: CL:0002374
  tissues: [inner ear]
  also_called: [Cochlear hair cell, Vestibular hair cell, Inner ear hair cell]
  defining_markers: [MYO7A, POU4F3, OTOF]
  markers: [MYO7A, POU4F3, OTOF, MYO6, GFI1, PVALB, CIB2, TMC1, ESPN, PCP4, LHX3, STRC, PTPRQ, XIRP2, SLC26A5, SLC17A8,
    CALB2, USH2A, LMO7, MYO15A]
  negative_markers: [PTPRC, COL1A2, PLP1, RHO]
