# The nephron, the collecting duct and the lining of the bladder. Model-written from known biology; core genes come first.

- name: Podocyte
  parent: Epithelial cell
  ontology_id: CL:0000653
  tissues: [kidney]
  also_called: [Podo, Glomerular visceral epithelial cell]
  stands_alone: true
  defining_markers: [NPHS2, NPHS1, PTPRO]
  markers: [NPHS2, NPHS1, PODXL, PTPRO, WT1, CLIC5, PLA2R1, SYNPO, MAFB, MAGI2, PTPRQ, PLCE1, NTNG1, TCF21, DDN, CDKN1C,
    CRB2, FGF1, NPNT, ROBO2]
  negative_markers: [CLDN1, LRP2, PECAM1]
  mouse_markers: [Nphs2, Nphs1, Podxl, Cdkn1c, Wt1, Synpo, Ptpro, Clic3, Mafb, Magi2, Clic5, Tcf21, Ddn, Rab3b, Sema3g,
    Thsd7a, Plce1, Robo2, Npnt]

- name: Glomerular parietal cell
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:1000452
  tissues: [kidney]
  also_called: [Parietal epithelial cell, PEC]
  stands_alone: true
  defining_markers: [CLDN1, CFH, WT1]
  markers: [CLDN1, CFH, VCAM1, ALDH1A2, WT1, PAX8, PAX2, KIRREL3, AKAP12, CDH6, RBFOX1, TNC, PROM1, CD24, CLDN2,
    SLC4A11]
  negative_markers: [NPHS2, NPHS1, SLC34A1, COL1A2]

- name: Proximal tubule cell
  parent: Epithelial cell
  ontology_id: CL:0002306
  tissues: [kidney]
  also_called: [Proximal tubule, PT, Proximal tubular cell, PCT]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [LRP2, CUBN, SLC34A1]
  markers: [LRP2, CUBN, SLC34A1, MIOX, SLC22A6, SLC13A3, SLC22A8, NAT8, GPX3, PDZK1, ALDOB, SLC5A12, GATM, ACSM2A,
    SLC17A1, SLC13A1, BBOX1, SLC5A2, GLYAT, PDZK1IP1, BHMT, ASS1, ACSM2B, SLC4A4, CXCL14, GSTA1]
  negative_markers: [UMOD, SLC12A1, SLC12A3, AQP2, ALB]
  mouse_markers: [Lrp2, Slc34a1, Kap, Slc27a2, Miox, Acsm2, Cubn, Slc22a6, Slc13a3, Slc22a8, Pdzk1, Akr1c21, Ttc36,
    Gpx3, Slc5a12, Slc17a1, Slc13a1, Slc5a2, Slc7a13, Keg1]
  subtypes:
    - name: Proximal convoluted tubule cell
      ontology_id: CL:1000838
      also_called: [PT-S1, PT S1/S2]
      defining_markers: [SLC5A12, SLC5A2, SLC22A8]
      markers: [SLC5A12, SLC5A2, SLC22A8, SLC7A7, SLC7A8, SLC6A19, PRODH2, SLC22A6, SLC34A1, SLC36A2]
      negative_markers: [SLC7A13, SLC22A7]
      mouse_markers: [Slc5a2, Slc5a12, Slc22a8, Slc7a7, Slc7a8, Gatm, Spp2, Slc6a19, Prodh2, Alpl, Slc34a1]
    - name: Proximal straight tubule cell
      ontology_id: CL:1000839
      also_called: [PST, PT-S3]
      defining_markers: [SLC7A13, SLC22A7, SLC5A11]
      markers: [SLC7A13, SLC22A7, SLC5A11, SLC5A1, MOGAT1, AGT, SLC5A10, DCXR, SATB2, SLC22A24]
      negative_markers: [SLC5A2, SLC5A12]
      mouse_defining_markers: [Slc7a13, Atp11a, Slc22a7]
      mouse_markers: [Slc7a13, Atp11a, Slc22a7, Cyp7b1, Napsa, Slc5a10, Mep1b, Slc6a18, Aadat, Slc22a13, Serpina1f]

- name: Descending thin limb cell
  parent: Epithelial cell
  ontology_id: CL:1001111
  tissues: [kidney]
  also_called: [Descending thin limb, DTL]
  stands_alone: true
  defining_markers: [AQP1, SLC14A2]
  markers: [AQP1, SLC14A2, SATB2, JAG1, ADGRL3, UNC5D, BST1, FST, CRYAB, PAX8, SLC4A11, VCAM1, PAX2, TACSTD2, CDH16,
    CLDN1]
  negative_markers: [UMOD, CUBN, CLCNKA, PECAM1]
  mouse_markers: [Aqp1, Bst1, Fst, Slc14a2, Cryab, Pitx2, Corin, Slc4a11, Pax8, Cdh16, Spp1, Tshz2, Jag1]

- name: Ascending thin limb cell
  parent: Epithelial cell
  ontology_id: CL:1001107
  tissues: [kidney]
  also_called: [Ascending thin limb, ATL]
  stands_alone: true
  defining_markers: [CLCNKA, CLDN10]
  markers: [CLCNKA, SH3GL3, PROX1, CLDN10, AKR1B1, SPTSSB, CRYAB, TACSTD2, BCAS1, SOD3, PAX8, CLDN19, PAX2, CDH16,
    S100A2, MAL]
  negative_markers: [UMOD, AQP1, AQP2, SLC12A1]
  mouse_markers: [Clcnka, Sptssb, Cldn10, Akr1b1, Cryab, Prox1, Sh3gl3, Tacstd2, Epha7, Pax8, Cdh16, Cldn19, Mal]

- name: Thick ascending limb cell
  parent: Epithelial cell
  ontology_id: CL:1001106
  tissues: [kidney]
  also_called: [Thick ascending limb, TAL, Loop of Henle cell, Loop of Henle, LOH]
  stands_alone: true
  defining_markers: [SLC12A1, UMOD]
  markers: [SLC12A1, UMOD, CLDN16, EGF, KCNJ1, CASR, CLDN10, CLDN19, ENOX1, KNG1, PPP1R1A, ESRRB, PTGER3, SFRP1, DEFB1,
    MAL, ERBB4, CLCNKB, TMEM72, GP2]
  negative_markers: [SLC12A3, AQP2, CUBN, NOS1]
  mouse_markers: [Slc12a1, Umod, Egf, Ppp1r1a, Wfdc15b, Cldn16, Cldn10, Cldn19, Kcnj1, Kng2, Sostdc1, Casr, Ptger3,
    Clcnkb, Tmem52b, Tmem72, Esrrb, Erbb4, Enox1]

- name: Macula densa cell
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:1000850
  tissues: [kidney]
  also_called: [Macula densa]
  defining_markers: [NOS1, PAPPA2]
  markers: [NOS1, PAPPA2, PTGS2, BBOX1, SLC12A1, ROBO2, OXTR, SLC9A2, ITGA4, CCN1, ENOX1, TMEM207]
  negative_markers: [UMOD, SLC12A3, AQP2]

- name: Distal convoluted tubule cell
  parent: Epithelial cell
  ontology_id: CL:1000849
  tissues: [kidney]
  also_called: [Distal convoluted tubule, DCT, Distal tubule cell]
  stands_alone: true
  defining_markers: [SLC12A3]
  markers: [SLC12A3, TRPM6, PVALB, CNNM2, KLHL3, WNK1, TMEM52B, FGF13, WNK4, KNG1, SALL3, LHX1, DEFB1, CALB1, EGF,
    CLCNKB]
  negative_markers: [SLC12A1, AQP2, CUBN, ATP6V0D2]
  mouse_markers: [Slc12a3, Pvalb, Trpm6, Pgam2, Wnk1, Cnnm2, Klhl3, Tmem52b, Fgf13, Wnk4, Kng1, Sall3, Lhx1, Defb1,
    Calb1, Egf, Clcnkb, Tmem213, Wfdc15b, Emx1, Abca13]

- name: Connecting tubule cell
  parent: Epithelial cell
  ontology_id: CL:1000768
  tissues: [kidney]
  also_called: [Connecting tubule, CNT]
  stands_alone: true
  defining_markers: [CALB1, SLC8A1]
  markers: [SLC8A1, CALB1, TRPV5, KLK1, HSD11B2, SCNN1G, SCNN1B, SNTG1, S100G, RHCG, KITLG, SCN2A, AQP2, DEFB1, TMEM52B,
    GATA3]
  negative_markers: [SLC12A1, FXYD4, ATP6V0D2, PVALB]

- name: Principal cell
  parent: Epithelial cell
  ontology_id: CL:0005009
  tissues: [kidney]
  also_called: [Collecting duct principal cell, CD-PC]
  stands_alone: true
  defining_markers: [AQP2, AQP3]
  markers: [AQP2, FXYD4, AQP3, GATA3, SCNN1G, HSD11B2, AVPR2, SCNN1B, STC1, GATA2, ELF5, PWRN1, AQP4, L1CAM, CDH16,
    DEFB1, PAX2, MAL, SCNN1A]
  negative_markers: [ATP6V0D2, FOXI1, SLC12A3, SLC12A1]
  mouse_markers: [Aqp2, Fxyd4, Aqp3, Hsd11b2, Scnn1g, Scnn1b, Avpr2, Gata3, Gata2, Apela, Aqp4, Cdh16, Npnt, Tmem45b,
    Ptges, Elf5, Stc1, L1cam]

- name: Intercalated cell
  parent: Epithelial cell
  ontology_id: CL:0005010
  tissues: [kidney]
  also_called: [Collecting duct intercalated cell, CD-IC]
  stands_alone: true
  defining_markers: [ATP6V0D2, ATP6V1G3, FOXI1]
  markers: [ATP6V0D2, ATP6V1G3, FOXI1, ATP6V1B1, TMEM213, ATP6V0A4, CLNK, DMRT2, ADGRF5, ATP6V1C2, RHCG, CLCNKB, RHBG,
    TFCP2L1, CA2, CA12, SLC4A9, HEPACAM2]
  negative_markers: [AQP2, SLC12A3, SLC12A1, CUBN]
  subtypes:
    - name: Type A intercalated cell
      ontology_id: CL:0005011
      also_called: [Alpha intercalated cell, IC-A]
      defining_markers: [SLC4A1, SLC26A7]
      markers: [SLC4A1, SLC26A7, KIT, AQP6, DMRT2, ADGRF5, SPINK1, ADGRF1, FAM24B, C12orf75, CKB, PHLDA1]
      negative_markers: [SLC26A4, INSRR, HMX2]
    - name: Type B intercalated cell
      ontology_id: CL:0002201
      also_called: [Beta intercalated cell, IC-B]
      defining_markers: [SLC26A4]
      markers: [SLC26A4, INSRR, SLC4A9, HMX2, HMX3, TLDC2, SLC35F3, SPINK8, CA8, KRT7, HEPACAM2, ATP6V1B1]
      negative_markers: [SLC4A1, SLC26A7, AQP6]

- name: Urothelial cell
  parent: Epithelial cell
  ontology_id: CL:0000731
  tissues: [bladder, kidney, prostate]
  also_called: [Urothelium, Transitional epithelial cell]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [UPK1B, UPK1A, GATA3]
  markers: [UPK1A, UPK1B, UPK2, UPK3A, PSCA, S100P, KRT13, GATA3, DHRS2, SNCG, PPARG, FXYD3, SPINK1, FOXA1, VGLL1,
    KRT20, KRT7, KRT19, AQP3, TP63, KRT17]
  negative_markers: [AQP2, LRP2, KRT1, MSLN]
  mouse_markers: [Upk1b, Upk1a, Upk3a, Upk2, Ly6d, Sprr1a, Krt7, Krt15, Gata3, Foxa1, Pparg, Ivl, Psca, Shh, Fxyd3,
    Sncg, Gsta4, Trp63, Krt5, Foxq1]
  subtypes:
    - name: Umbrella cell
      uncommon: true
      ontology_id: CL:4030056
      also_called: [Superficial urothelial cell]
      may_be_malignant: true
      defining_markers: [UPK2, KRT20, UPK3A]
      markers: [UPK2, UPK3A, KRT20, UPK1A, UPK3B, PSCA, SNX31, SNCG, RAB27B, BHMT]
      negative_markers: [KRT5, TP63]
    - name: Basal urothelial cell
      uncommon: true
      ontology_id: CL:1000486
      may_be_malignant: true
      defining_markers: [KRT5, TP63]
      markers: [KRT5, KRT17, TP63, KRT15, ITGA6, BCAM, SHH, ITGB4, DST, IGFBP2, LAMB3]
      negative_markers: [KRT20, UPK2]
