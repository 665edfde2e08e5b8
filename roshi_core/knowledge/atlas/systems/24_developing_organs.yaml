# Model-written from the known biology of each type: the progenitors and immature cells of the blood, heart, muscle, skeleton and inner organs.

- name: Haemato-endothelial progenitor
  ontology_id: CL:0002418
  tissues: [everywhere]
  stages: [embryo, culture]
  also_called: [Haemangioblast, Hemangioblast, Hematoendothelial progenitor]
  markers: [ETV2, TAL1, LMO2, KDR, FLI1, GATA2, RUNX1, HHEX, LYL1, SOX7, EGFL7, APLNR, RASGRP3, ERG, FEV, GFI1B,
    CBFA2T3, HAPLN1, MEST, HAND1, LIN28A, PRTG]
  negative_markers: [VWF, PTPRC, HBZ, COL3A1, CLDN5, HLA-B]
  defining_markers: [ETV2]

- name: Embryonic endothelial cell
  parent: Endothelial cell
  tissues: [everywhere]
  stages: [embryo, culture]
  stands_alone: true
  also_called: [Primitive endothelial cell, Angioblast]
  markers: [KDR, CDH5, ETV2, ECSCR, EGFL7, PLVAP, CD34, ESAM, TAL1, LMO2, SOX7, SOX18, FLI1, APLNR, RASIP1, HAPLN1,
    GNG11, MEST, IGF2, CRABP2, HMGA2, LIN28A, LIN28B, PRTG]
  negative_markers: [VWF, ACKR1, CD36, SPARCL1, CD74, HLA-B]
  defining_markers: [KDR, CDH5]
  mouse_negative_markers: [Vwf, Ly6a, Ly6c1, Cd36, Gpihbp1, Sparcl1]

- name: Haemogenic endothelial cell
  uncommon: true
  parent: Endothelial cell
  tissues: [everywhere]
  stages: [embryo, culture]
  stands_alone: true
  also_called: [Haemogenic endothelium, Hemogenic endothelium, HEC]
  markers: [RUNX1, GFI1, CDH5, MYB, SPI1, CD44, ADGRG1, KCNK17, ALDH1A1, ITGA2B, SPN, GATA2, SOX17, CD34, PROCR, MECOM,
    IKZF1, NEURL3, IL33, ANGPT1, LIN28B]
  negative_markers: [HBZ, ACKR1, CD74, LYZ, HLA-B]
  defining_markers: [RUNX1, GFI1]

- name: Primitive erythroid cell
  parent: Erythroid cell
  ontology_id: CL:0002417
  tissues: [everywhere]
  stages: [embryo, culture]
  stands_alone: true
  also_called: [Primitive erythrocyte, Primitive erythroblast, Embryonic erythrocyte, Yolk sac erythroid cell]
  markers: [HBZ, HBE1, HBA1, HBA2, HBG1, HBG2, GYPA, ALAS2, HBM, AHSP, KLF1, GATA1, SLC4A1, HEMGN, GYPB, BLVRB, MT1H,
    MT1G, LIN28A, CITED4]
  negative_markers: [HBB, HBD, CA1, PTPRC]
  defining_markers: [HBZ, HBE1]
  mouse_markers: [Hbb-bh1, Hba-x, Hbb-y, Hba-a1, Hba-a2, Gypa, Alas2, Klf1, Gata1, Slc4a1, Hemgn, Blvrb, Cited4, Smim1,
    Nfe2, Epor, Hmbs, Cpox, Car2, Reep6]
  mouse_negative_markers: [Car1, Ptprc]
  mouse_defining_markers: [Hbb-bh1, Hba-x, Hbb-y]

- name: Erythro-myeloid progenitor
  parent: Progenitor
  tissues: [blood]
  stages: [embryo, culture]
  stands_alone: true
  also_called: [EMP, Yolk sac blood progenitor]
  markers: [RUNX1, TAL1, GATA1, ITGA2B, GFI1B, LMO2, LYL1, MYB, KIT, SPI1, GATA2, NFE2, IKZF1, CSF2RB, SPN, FERMT3,
    CORO1A, F10, LIN28A, LIN28B, HMGA2, HBE1]
  negative_markers: [AVP, HLF, HOXA9, CD74, HLA-B, HBB]
  defining_markers: [RUNX1, ITGA2B, GATA1]

- name: Immature cardiomyocyte
  parent: Cardiomyocyte
  ontology_id: CL:0002495
  tissues: [heart]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Fetal cardiomyocyte, Embryonic cardiomyocyte, iPSC-CM]
  markers: [TNNI1, TNNT2, MYL7, MYL4, ACTC1, TNNC1, NKX2-5, MYH6, TTN, MYL3, CSRP3, ACTN2, MYBPC3, MYH7, NEBL, SMPX,
    SH3BGR, HSPB7, SMYD1, MYOCD, GATA4, TBX20, MEF2C, POPDC2, UNC45B, CNN1, NPPA, TBX5]
  negative_markers: [COX7A1, MYOG, MYOD1, MYH11, CDH5, CKMT2]
  defining_markers: [TNNT2, MYL7, NKX2-5]
  mouse_negative_markers: [Mb, Ckmt2, Cox7a1, Myog, Myod1, Myh11, Cdh5]

- name: Epicardial progenitor
  parent: Mesothelial cell
  tissues: [heart]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Proepicardium, Proepicardial cell, Fetal epicardium]
  markers: [WT1, TBX18, TCF21, UPK3B, ALDH1A2, BNC1, UPK1B, LHX9, SFRP5, GATA5, GATA4, LRRN4, KRT19, KRT8, PDPN, CFC1,
    SEMA3D, MAB21L2, TNNT1, BNC2, SULF1, IGF2]
  negative_markers: [HAS1, MYH6, CDH5, EPCAM, HLA-B]
  defining_markers: [WT1, TBX18, UPK3B]

- name: Embryonic muscle progenitor
  parent: Muscle stem cell
  ontology_id: CL:0020044
  tissues: [muscle]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Myogenic progenitor, Skeletal muscle progenitor, Migratory muscle precursor]
  markers: [MYF5, PAX7, PAX3, MSC, MYOD1, PITX2, PITX3, LBX1, MET, SIX1, FGFR4, CDH15, EYA2, EYA1, VGLL2, ITM2A, DLK1,
    NTN5, PDGFC, RGMA, HMGA2, SOX11]
  negative_markers: [CALCR, CKM, SOX2, SOX10, HLA-B]
  defining_markers: [MYF5, PAX7, MYOD1]

- name: Immature muscle fibre
  parent: Skeletal muscle fibre
  ontology_id: CL:0009098
  tissues: [muscle]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Myotube, Fetal myofiber, Embryonic myofiber, Myotome]
  markers: [MYH3, MYH8, MYL4, TNNI1, ACTC1, MYL1, MYL11, CHRNG, TNNT1, TNNC2, KLHL41, MYOG, TTN, NEB, TNNT3, MYBPH,
    CHRNA1, TNNI2, ACTA1, MYMK, CASQ2, IL17B]
  negative_markers: [MYH1, NKX2-5, MYBPC3, PAX7]
  defining_markers: [MYH3, MYH8]

- name: Chondrocyte progenitor
  parent: Chondrocyte
  ontology_id: CL:0000058
  tissues: [bone]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Chondroblast, Prechondrocyte, Osteochondral progenitor, Immature chondrocyte]
  markers: [SOX9, COL2A1, COL9A1, SOX5, SOX6, COL9A3, COL9A2, WWP2, MATN4, COL11A1, HAPLN1, NKX3-2, PAX1, GDF5, FIBIN,
    FOXC1, TRPS1, BARX2, OSR2, NOG, ITM2A, HMGA2, SOX11]
  negative_markers: [COMP, CHAD, COL10A1, CILP, SOX10, SOX2]
  defining_markers: [SOX9, COL2A1]

- name: Lung bud progenitor
  parent: Epithelial cell
  ontology_id: CL:4040003
  tissues: [lung]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Bud tip progenitor, Distal tip cell, Lung progenitor, Fetal lung epithelial cell]
  markers: [NKX2-1, SOX9, ETV5, ID2, TESC, CA2, SFTPC, CPM, FOXP2, CLDN6, SFTA3, FGFR2, SHH, FOXA2, BMP4, LGR5, ETV4,
    IRX2, CLDN18, WNT7B, HMGA2, LIN28B, ADAMTS18, ROS1]
  negative_markers: [SFTPA1, SFTPA2, SCGB1A1, SLPI, FOXJ1, PAX8, CEACAM6]
  defining_markers: [NKX2-1, SFTPC, CPM]

- name: Fetal intestinal epithelial cell
  parent: Epithelial cell
  tissues: [gut]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Fetal gut epithelial cell, Fetal intestinal progenitor]
  markers: [CDX2, CDH17, LGALS4, VIL1, CDX1, AFP, CLDN6, APOA1, FABP1, GPX2, HNF4A, ONECUT2, IHH, SHH, TTR, GPC3, LGR5,
    BEX3, DLK1, LIN28B, HMGA2, ISX]
  negative_markers: [PIGR, CEACAM5, CEACAM7, ALB, MUC2, CHGA, HLA-B]
  defining_markers: [CDX2, CDH17]

- name: Hepatoblast
  parent: Hepatocyte
  ontology_id: CL:0005026
  tissues: [liver]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Fetal hepatocyte, Immature hepatocyte, Hepatic endoderm]
  markers: [AFP, ALB, APOA2, AHSG, DLK1, APOA1, TTR, GPC3, CYP3A7, SERPINA1, FGB, APOB, AMBP, APOM, RBP4, VTN, ITIH2,
    IGF2, HNF4A, PROX1, TBX3, HHEX, ONECUT1, SERPINA6, LIN28B]
  negative_markers: [CYP2E1, CYP3A4, CYP2C9, SAA1, CUBN]
  defining_markers: [AFP, DLK1]
  mouse_markers: [Afp, Alb, Apoa2, Ahsg, Dlk1, Apoa1, Ttr, Gpc3, Serpina6, Serpina1a, Serpina1b, Fgb, Apob, Ambp, Apom,
    Rbp4, Vtn, Itih2, Igf2, H19, Hnf4a, Prox1, Tbx3, Hhex, Onecut1]
  mouse_negative_markers: [Cyp2e1, Cyp3a11, Mup20, Serpina3k, Tat, Cubn]
  mouse_defining_markers: [Afp, Dlk1]

- name: Pancreatic progenitor
  parent: Epithelial cell
  tissues: [pancreas]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Multipotent pancreatic progenitor, Pancreatic endoderm, Bipotent trunk cell]
  markers: [PDX1, SOX9, NKX6-1, PTF1A, ONECUT1, HNF1B, DLK1, CPA2, GP2, GATA4, MNX1, FOXA2, NR5A2, PROX1, RBPJ, HES1,
    CLDN6, ID2, GPC3, FGFR2, SERPINA6, SOX11]
  negative_markers: [CHGA, PRSS1, CELA3A, MMP7, KRT7, NEUROG3, LCN2]
  defining_markers: [PDX1, NKX6-1, PTF1A]

- name: Pancreatic endocrine progenitor
  parent: Islet endocrine cell
  ontology_id: CL:0002351
  tissues: [pancreas]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Endocrine progenitor, Ngn3+ cell, Endocrine precursor]
  markers: [NEUROG3, PAX4, INSM1, NKX2-2, BTBD17, GADD45A, HES6, NEUROD1, FOXA3, RFX6, SUSD2, MFNG, DLL1, TOX3, CBFA2T3,
    SOX4, RASD1, AMOTL2, PPP1R14A, NKX6-1, CCK, SMARCD2]
  negative_markers: [IAPP, GCG, SST, MAFA, G6PC2, CPA1]
  defining_markers: [NEUROG3]

- name: Immature islet cell
  parent: Islet endocrine cell
  tissues: [pancreas]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Fev+ cell, Pre-endocrine cell, Fetal endocrine cell]
  markers: [FEV, CHGB, PAX4, NEUROD1, CHGA, RUNX1T1, INSM1, NKX2-2, RFX6, ISL1, PAX6, MAFB, CRYBA2, GCH1, VWA5B2, MYT1,
    ST18, HMGN3, CLDN4, SOX4]
  negative_markers: [IAPP, GCG, SST, MAFA, G6PC2, PPY]
  defining_markers: [FEV, PAX4]

- name: Nephron progenitor
  ontology_id: CL:0000324
  tissues: [kidney]
  stages: [embryo, fetus]
  also_called: [Cap mesenchyme, Metanephric mesenchyme]
  markers: [SIX2, CITED1, EYA1, PAX2, MEOX1, WT1, SALL1, ITGA8, CRYM, SIX1, OSR1, UNCX, GDNF, TMEM100, DAPL1, HOXD11,
    HOXA11, PAX8, NNAT, LYPD1, ELAVL4, NCAM1, FAT3, ROBO2]
  negative_markers: [FOXD1, COL3A1, LRP2, NPHS2, GATA3, PTPRC]
  defining_markers: [SIX2, CITED1, EYA1]

- name: Early nephron cell
  parent: Epithelial cell
  ontology_id: CL:1000123
  tissues: [kidney]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [Renal vesicle, S-shaped body, Pretubular aggregate, Developing nephron]
  markers: [LHX1, PAX2, PAX8, JAG1, WNT4, CDH6, EMX2, DLL1, POU3F3, HNF1B, WT1, SFRP2, OLFM3, LYPD1, FGF8, SIM1, IRX3,
    BMPER, CLDN6, KCNIP4, HOXD11, NCAM1, SALL1]
  negative_markers: [UMOD, SLC34A1, NPHS2, AQP2, GATA3, CITED1, GPX3]
  defining_markers: [LHX1, PAX2, PAX8]

- name: Ureteric bud cell
  parent: Epithelial cell
  ontology_id: CL:4030066
  tissues: [kidney]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [Ureteric bud, Ureteric tip, Nephric duct, Ureteric epithelium]
  markers: [RET, GATA3, WNT11, WNT9B, PAX2, GFRA1, CALB1, HOXB7, CRLF1, ETV4, ETV5, EMX2, LHX1, PAX8, TFAP2B, ALDH1A1,
    TFCP2L1, HNF1B, SOX9, TBX3, NPNT, CLDN6]
  negative_markers: [SIX2, UMOD, LRP2, FXYD4, PHOX2B, SLPI]
  defining_markers: [RET, GATA3, WNT9B]

- name: Gonadal progenitor
  parent: Mesoderm
  tissues: [testis, ovary]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [Early supporting cell, Gonadal ridge cell, Bipotential gonad cell, Coelomic epithelium]
  markers: [NR5A1, GATA4, WT1, LHX9, EMX2, NR0B1, AMHR2, WNT6, WNT4, CBX2, ZFPM2, KITLG, LGR5, RSPO1, DMRT1, SRY,
    TSPAN8, RUNX1, KRT19, UPK3B, GATM, PBX1]
  negative_markers: [AMH, CYP17A1, CYP21A2, DDX4, C7, HLA-B]
  defining_markers: [NR5A1, LHX9, GATA4]

- name: Oogonium
  ontology_id: CL:0000024
  tissues: [ovary]
  stages: [fetus]
  also_called: [Oogonia, Meiotic fetal germ cell]
  markers: [STRA8, DAZL, DDX4, ZGLP1, REC8, SYCP3, SYCP1, MEIOC, SMC1B, SYCE2, STAG3, MAEL, TEX12, SYCP2, HORMAD1,
    MEIOB, TEX30, FIGLA, DMRTC2, PRDM9, SPO11, TAF7L]
  negative_markers: [NANOG, ZP3, FOXL2, DDX3Y, PRM1]
  defining_markers: [STRA8, DAZL, SYCP3]

- name: Pre-granulosa cell
  parent: Granulosa cell
  ontology_id: CL:4033066
  tissues: [ovary]
  stages: [fetus]
  stands_alone: true
  also_called: [Pregranulosa cell]
  markers: [FOXL2, WNT6, KITLG, IRX3, RUNX1, FST, AMHR2, LGR5, WNT4, BMP2, RSPO1, GATA4, WT1, NR0B1, EMX2, CDKN1B,
    KRT19, GNG13, LHX2, BEX1, RDH10]
  negative_markers: [AMH, CYP19A1, INHBB, SOX9, DDX4]
  defining_markers: [FOXL2, WNT6]

- name: Fetal adrenal cortex cell
  parent: Adrenal cortex cell
  tissues: [adrenal gland]
  stages: [embryo, fetus]
  also_called: [Fetal zone cell, Adrenal primordium]
  markers: [DLK1, IGF2, SULT2A1, CYP17A1, PEG3, INHA, APOA1, H19, NR0B1, CDKN1C, MEG3, GPC3, PEG10, IGF2BP3]
  negative_markers: [HSD3B2, CYP11B2, HLA-B]
  defining_markers: [DLK1, IGF2]
  mouse_markers: [Dlk1, Igf2, H19, Cyp17a1, Peg3, Inha, Nr0b1, Cdkn1c, Meg3, Gpc3, Peg10, Igf2bp3, Pik3c2g]
  mouse_negative_markers: [Cyp11b2, Srd5a2]
  mouse_defining_markers: [Dlk1, Igf2]

- name: Periderm cell
  parent: Epithelial cell
  ontology_id: CL:0000078
  tissues: [skin, mouth and oesophagus]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [Periderm]
  markers: [GRHL3, KRT4, KRT6A, KRT17, KRT8, KRT19, CLDN6, GABRP, CLDN23, SFN, IRF6, TACSTD2, UPK1B, UPK2, PRSS22, RHOV,
    MYH14, PAQR6, BCL11B, ZNF750, TFAP2B]
  negative_markers: [TP63, KRT1, SPRR3, S100A8, SLPI, HLA-B]
  defining_markers: [GRHL3, GABRP]

- name: Immature keratinocyte
  parent: Keratinocyte
  tissues: [skin]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [Fetal basal keratinocyte, Embryonic epidermis, Epidermal progenitor]
  markers: [TP63, KRT5, KRT14, KRT15, WNT6, TFAP2B, TFAP2A, COL17A1, WNT10A, WNT4, WNT3, EDAR, KREMEN2, BCAM, PDGFA,
    FREM2, FRAS1, CXCL14, GJB6, IGFBP2, CLDN6, SOX11, HMGA2]
  negative_markers: [KRT1, KRTDAP, S100A8, KRT6A, HLA-B, AQP3]
  defining_markers: [TP63, KRT5]

- name: Thymic epithelial progenitor
  parent: Epithelial cell
  tissues: [thymus]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [TEPC, Immature thymic epithelial cell, Thymic primordium]
  markers: [FOXN1, PAX1, PAX9, SIX1, EYA1, IL7, CCL25, PSMB11, TP63, KRT5, PLET1, DLL4, FOXG1, TBATA, PRSS16, NKX2-5,
    FGFR2, IGFBP5, CLDN6, SOX11]
  negative_markers: [AIRE, CD74, HLA-DRA, PTH, PTPRC]
  defining_markers: [FOXN1, PAX1]
