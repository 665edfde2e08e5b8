# Model-written from the known biology of each type: striated muscle and its stem cells.

- name: Cardiomyocyte
  ontology_id: CL:0000746
  tissues: [heart]
  also_called: [CM, Cardiac muscle cell, Cardiac myocyte]
  defining_markers: [TNNT2, MYBPC3, RYR2]
  markers: [TNNT2, MYBPC3, RYR2, TNNI3, ACTC1, MYH6, TTN, TNNC1, NKX2-5, ACTN2, MLIP, FGF12, TECRL, RBM20, CSRP3, MYOZ2,
    SLC8A1, CTNNA3, TRDN, LDB3, MYOM1, SCN5A, PLN, MB, NEXN, COX6A2]
  negative_markers: [MYH1, TNNT3, MYH11, PECAM1]
  mouse_markers: [Myh6, Tnnt2, Tnni3, Actc1, Mybpc3, Ryr2, Tnnc1, Ttn, Mb, Pln, Cox6a2, Actn2, Csrp3, Myoz2, Nkx2-5,
    Fabp3, Ckmt2, Ldb3, Rbm20, Mlip, Trdn, Tecrl, Myom1, Nexn, Scn5a, Ctnna3]
  subtypes:
    - name: Ventricular cardiomyocyte
      ontology_id: CL:2000046
      also_called: [vCM, Ventricular CM]
      defining_markers: [MYL2, MYH7, MYL3]
      markers: [MYL2, MYH7, MYL3, FHL2, IRX4, HEY2, IRX3, PRDM16, LPL, MASP1, KCNJ2, XIRP2]
      negative_markers: [MYL7, MYL4, NR2F1, KCNJ3]
      mouse_markers: [Myl2, Myl3, Fhl2, Irx4, Hey2, Myh7, Irx3, Prdm16, Lpl, Pln, Kcnj2, Lrrc10]
    - name: Atrial cardiomyocyte
      ontology_id: CL:0002129
      also_called: [aCM, Atrial CM]
      defining_markers: [MYL7, MYL4, NPPA]
      markers: [MYL7, MYL4, NPPA, KCNJ3, SLN, KCNA5, NR2F1, MYBPHL, GJA5, PAM, BMP10, TBX5]
      negative_markers: [MYL2, IRX4, HEY2, SHOX2]
      mouse_markers: [Myl7, Myl4, Sln, Nppa, Mybphl, Dkk3, Kcnj3, Gja5, Nr2f1, Pam, Bmp10, Tbx5, Fgf12]
    - name: Pacemaker cell
      uncommon: true
      ontology_id: CL:0002072
      also_called: [Nodal myocyte, Sinoatrial node cell, SAN cell]
      defining_markers: [HCN4, SHOX2]
      markers: [HCN4, SHOX2, HCN1, TBX3, ISL1, CACNA1D, CACNA1G, VSNL1, CACNA2D2, BMP4, TBX18, SMOC2]
      negative_markers: [SCN5A, GJA1, MYL2, NPPA]
    - name: Purkinje fibre cell
      uncommon: true
      ontology_id: CL:0002068
      also_called: [Purkinje myocyte, Purkinje fiber cell]
      defining_markers: [GJA5, CNTN2]
      markers: [CNTN2, GJA5, IRX3, ETV1, PCP4, SCN10A, IRX5, NKAIN2, CPNE5, SEMA3A, HCN4, IGFBP5]
      negative_markers: [SHOX2, NR2F1, ISL1]

- name: Skeletal muscle fibre
  ontology_id: CL:0008002
  tissues: [muscle, mouth and oesophagus, skin, eye, prostate]
  also_called: [Myofiber, Myonuclei, Skeletal muscle cell, Skeletal myocyte, Myocyte]
  defining_markers: [ACTA1, NEB, CKM]
  markers: [ACTA1, NEB, CKM, MYBPC1, RYR1, TTN, TNNT3, TNNC2, MYL1, PYGM, CACNA1S, MYOT, TRDN, ENO3, CA3, KLHL41,
    ATP2A1, MYF6, AMPD1, MYOZ1, OBSCN, TNNT1, MB, DES]
  negative_markers: [MYBPC3, RYR2, TNNI3, PAX7, MYH11]
  mouse_markers: [Acta1, Ckm, Tnnt3, Tnnc2, Myl1, Tnni2, Neb, Atp2a1, Mybpc1, Ryr1, Ttn, Pygm, Cacna1s, Myot, Trdn,
    Eno3, Car3, Klhl41, Myf6, Ampd1, Myoz1, Obscn, Tnnt1, Mb, Des, Mylpf]
  subtypes:
    - name: Slow muscle fibre
      ontology_id: CL:0000189
      tissues: [muscle]
      also_called: [Type I myofiber, Slow-twitch fiber, Type I myonuclei]
      defining_markers: [MYH7, TNNT1]
      markers: [MYH7, TNNT1, TNNI1, TNNC1, ATP2A2, MYL2, MYL3, TPM3, MYH7B, MYOZ2, LGR5, TECRL]
      negative_markers: [MYH1, MYH2, TNNT3, ATP2A1]
    - name: Fast muscle fibre
      ontology_id: CL:0000190
      tissues: [muscle]
      also_called: [Type II myofiber, Fast-twitch fiber, Type II myonuclei]
      defining_markers: [TNNT3, MYH1, MYH2]
      markers: [MYH1, MYH2, TNNT3, TNNI2, TNNC2, ATP2A1, MYBPC2, MYL11, ACTN3, MYH4, TPM1, PVALB]
      negative_markers: [MYH7, TNNT1, TNNI1, ATP2A2]
      mouse_defining_markers: [Tnnt3, Myh4, Myh1]
      mouse_markers: [Myh4, Myh1, Myh2, Tnnt3, Tnni2, Tnnc2, Mylpf, Atp2a1, Mybpc2, Actn3, Pvalb, Tpm1]
    - name: Neuromuscular junction nucleus
      uncommon: true
      ontology_id: CL:4052025
      tissues: [muscle]
      also_called: [NMJ, Subsynaptic myonuclei]
      defining_markers: [CHRNE, COLQ]
      markers: [CHRNE, COLQ, MUSK, ETV5, CHRNA1, CHRND, ACHE, LRP4, PRKAR1A, UFSP1, ETV4, PDZRN4, ABLIM2, VAV3]
      negative_markers: [COL22A1, PAX7, MYOG]
    - name: Myotendinous junction nucleus
      uncommon: true
      ontology_id: CL:4052024
      tissues: [muscle]
      also_called: [MTJ]
      defining_markers: [COL22A1]
      markers: [COL22A1, ANKRD1, NCAM1, SLC24A2, ADAMTS20, LAMA2, ITGB1, MAML2, FRAS1, FREM2, ADAMTSL1, ABI3BP, SORBS2,
        COL24A1, TIGD4]
      negative_markers: [CHRNE, PAX7, TNMD]

- name: Muscle stem cell
  ontology_id: CL:0000594
  tissues: [muscle, mouth and oesophagus]
  also_called: [MuSC, Satellite cell, Muscle satellite cell]
  defining_markers: [PAX7, MYF5]
  markers: [PAX7, MYF5, CALCR, CHODL, CDH15, FGFR4, MEGF10, MYOD1, DLK1, CHRDL2, VCAM1, NCAM1, ITGA7, HEYL, MSC, CADM2,
    CLCN5, SDC4, DES]
  negative_markers: [PDGFRA, PECAM1, CKM, MYOG, RGS5, PTPRC]
  mouse_markers: [Pax7, Myf5, Chodl, Sdc4, Asb5, Vcam1, Cd82, Fgfr4, Calcr, Cdh15, Myod1, Itga7, Chrdl2, Des, Msc, Gal,
    Heyl, Megf10, Notch3, Ncam1]

- name: Myoblast
  ontology_id: CL:0000056
  tissues: [muscle]
  also_called: [Differentiating myoblast]
  defining_markers: [MYOG, MYOD1, MYMK]
  markers: [MYOG, MYMK, MYMX, MYOD1, MYH3, CHRNA1, CHRNG, TNNT2, ACTC1, CDH15, MYH8, MYL4, TNNI1, KLHL41, CDKN1C, HES6,
    DES, CHRND, RAPSN, MEGF10]
  negative_markers: [PAX7, PDGFRA, MYBPC3, PECAM1]
