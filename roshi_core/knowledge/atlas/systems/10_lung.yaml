# The epithelium of the airways and alveoli. Model-written from known biology; core genes come first.

- name: Alveolar type 1 cell
  parent: Epithelial cell
  ontology_id: CL:0002062
  tissues: [lung]
  also_called: [AT1, Alveolar type I cell, Type I pneumocyte, Pulmonary alveolar type I cell, AEC1]
  stands_alone: true
  defining_markers: [AGER, RTKN2]
  markers: [AGER, RTKN2, CLDN18, CAV1, EMP2, CLIC5, HOPX, PDPN, SPOCK2, SCEL, CEACAM6, UPK3B, NCKAP5, COL4A3, LAMA3,
    CLIC3, TNNC1, ANKRD29, GPRC5A, KHDRBS2, MS4A15, NKX2-1]
  negative_markers: [LAMP3, PECAM1, FOXJ1]
  mouse_markers: [Ager, Rtkn2, Hopx, Cldn18, Pdpn, Clic5, Spock2, Akap5, Aqp5, Emp2, Cav1, Col4a3, Igfbp2, Scnn1g, Lmo7,
    Vegfa, Gprc5a, Msln, Sema3e]
  mouse_negative_markers: [Lamp3, Pecam1, Foxj1]

- name: Alveolar type 2 cell
  parent: Epithelial cell
  ontology_id: CL:0002063
  tissues: [lung]
  also_called: [AT2, Alveolar type II cell, Type II pneumocyte, Pulmonary alveolar type II cell, AEC2]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [SFTPC, SFTPB, ABCA3]
  markers: [SFTPC, SFTPA1, SFTPA2, SFTPB, SFTPD, NAPSA, LAMP3, ABCA3, SLC34A2, PGC, LRRK2, SFTA2, LPCAT1, ETV5, NKX2-1,
    HHIP, ROS1, SFTA3, WIF1, SLPI, CLDN18, MUC1]
  negative_markers: [AGER, RTKN2, SCGB1A1, FOXJ1]
  mouse_markers: [Sftpc, Sftpa1, Sftpb, Sftpd, Lamp3, Slc34a2, Napsa, Abca3, Cxcl15, Hc, Sfta2, Lpcat1, Etv5, Lrrk2,
    Nkx2-1, Cldn18, Dram1, Ppp1r14c, S100g, Chi3l1]
  mouse_negative_markers: [Rtkn2, Scgb3a2, Foxj1, Pdpn]

- name: Club cell
  parent: Epithelial cell
  ontology_id: CL:0000158
  tissues: [lung]
  also_called: [Club, Clara cell, Airway secretory cell]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [SCGB1A1, SCGB3A2, SCGB3A1]
  markers: [SCGB1A1, SCGB3A2, SCGB3A1, BPIFB1, CYP2F1, WFDC2, SLPI, LCN2, PIGR, CYP2B7P, TSPAN8, CXCL17, CP, KLK11, MGP,
    MUC5B, CYP4B1, AGR3, SFTPB, KLK10]
  negative_markers: [FOXJ1, SFTPC, KRT5, LAMP3]
  mouse_markers: [Scgb1a1, Scgb3a2, Cyp2f2, Scgb3a1, Hp, Reg3g, Cbr2, Aldh1a1, Aldh1a7, Fmo3, Gsta3, Pon1, Cldn10,
    Lypd2, Gabrp]
  mouse_negative_markers: [Foxj1, Lamp3, Krt5, Ager]

- name: Ionocyte
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:0017000
  tissues: [lung, mouth and oesophagus]
  also_called: [Pulmonary ionocyte]
  stands_alone: true
  defining_markers: [FOXI1, ASCL3]
  markers: [FOXI1, ASCL3, CFTR, BSND, CLCNKB, ATP6V1G3, TMEM61, ATP6V0D2, STAP1, HEPACAM2, PDE1C, RARRES2, ATP6V1B1,
    ATP6V0A4, TFCP2L1, SCNN1B, DMRT2, ADGRF5]
  negative_markers: [FOXJ1, KRT5, SLC4A1, SLC26A4]

- name: Pulmonary neuroendocrine cell
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:1000223
  tissues: [lung, tumour]
  also_called: [PNEC]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [ASCL1, GRP, CALCA]
  markers: [GRP, ASCL1, CALCA, CHGA, CHGB, SCG2, INSM1, PCSK1N, SYP, SCG5, DLL3, SEC11C, NRXN1, CPE, SCG3, DDC, NKX2-1]
  negative_markers: [FOXJ1, KRT5, SFTPC, PHOX2B]

- name: Serous gland cell
  parent: Epithelial cell
  ontology_id: CL:4052065
  tissues: [mouth and oesophagus, lung, eye]
  also_called: [Serous cell, Serous acinar cell, Salivary acinar cell]
  stands_alone: true
  defining_markers: [LTF, PRR4, ZG16B]
  markers: [LTF, LYZ, PRR4, ZG16B, AZGP1, STATH, PRB3, PRH2, DMBT1, HTN1, AMY1A, PIP, AQP5, LPO, CA6, BPIFA2, ODAM,
    TCN1, C6orf58, PRH1, BPIFB1, SLPI]
  negative_markers: [PTPRC, KRT5, FOXJ1, MUC5AC]
  mouse_defining_markers: [Ltf, Bpifa2, Aqp5]
  mouse_markers: [Bpifa2, Ltf, Aqp5, Dmbt1, Pip, Lpo, Amy1, Car6, Dcpp1, Dcpp2, Dcpp3, Prol1, Smgc, Bhlha15, Smr3a,
    Lyz2, Wfdc18]

- name: Olfactory neuron
  ontology_id: CL:0000207
  tissues: [lung, brain]
  also_called: [Olfactory sensory neuron, OSN]
  defining_markers: [OMP, GNG13, CNGA2]
  markers: [OMP, GNG13, CNGA2, GNAL, ADCY3, STOML3, RTP1, GFY, ANO2, LHX2, CNGA4, UMODL1, RTP2, EBF2, GNG8, CALB2,
    STMN3, FSTL5, KIRREL2]
  negative_markers: [KRT5, CYP2A13, SLC17A7, GAD1]

- name: Mucous gland cell
  parent: Epithelial cell
  ontology_id: CL:4052066
  tissues: [mouth and oesophagus, lung]
  also_called: [Salivary mucous cell, Mucous acinar cell]
  stands_alone: true
  defining_markers: [MUC5B, BPIFB2]
  markers: [MUC5B, BPIFB2, TFF3, MUC7, FCGBP, CRISP3, NKX3-1, SPDEF, AGR2, TSPAN8, MUC19, GALNT6, PIGR, BPIFB1, ZG16B,
    AZGP1, TCN1, SLPI]
  negative_markers: [AMY1A, KRT5, MUC2, FOXJ1]
  mouse_defining_markers: [Muc5b, Muc19]
  mouse_markers: [Muc5b, Bpifb2, Tff3, Fcgbp, Crisp3, Nkx3-1, Spdef, Agr2, Tspan8, Muc19, Galnt6, Tff2, Smgc, Pigr]

- name: Olfactory sustentacular cell
  parent: Epithelial cell
  ontology_id: CL:0000853
  tissues: [lung]
  also_called: [Sustentacular cell]
  stands_alone: true
  defining_markers: [CYP2A13, ERMN]
  markers: [CYP2A13, ERMN, CYP2J2, GPX6, UGT2A1, SOX2, HES1, NOTCH2, PAX6, SIX1, MUC1, ALDH1A1, SEC14L3, CYP2F1]
  negative_markers: [OMP, KRT5, FOXJ1, PLP1]
  mouse_defining_markers: [Cyp2g1, Cyp1a2]
  mouse_markers: [Cyp2g1, Cyp1a2, Cyp2a5, Muc2, Sec14l3, Ermn, Gpx6, Ugt2a1, Sult1c1, Cbr2, Sox2, Notch2, Hes1, Aox2]

- name: Deuterosomal cell
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:4033044
  tissues: [lung]
  defining_markers: [DEUP1, CCNO, FOXN4]
  markers: [CCNO, CDC20B, DEUP1, FOXN4, MCIDAS, HES6, PLK4, CEP78, FOXJ1, MYB, E2F7, CCDC74A]
  negative_markers: [KRT5, SFTPC]
