# The epithelium of the mouth, stomach and gut. Model-written from known biology; core genes come first.

- name: Taste cell
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:0000209
  tissues: [mouth and oesophagus]
  also_called: [Taste receptor cell]
  defining_markers: [GNAT3, PLCB2, PKD2L1]
  markers: [GNAT3, TAS1R3, PLCB2, TRPM5, PKD2L1, ENTPD2, CALHM1, OTOP1, KCNQ1, TAS1R2, PKD1L3, CALHM3]
  negative_markers: [KRT13, KRT5, KRT4]

- name: Pit cell
  parent: Epithelial cell
  ontology_id: CL:0002179
  tissues: [stomach]
  also_called: [Foveolar cell, Surface mucous cell, Pit mucous cell]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [MUC5AC, TFF1, GKN1]
  markers: [MUC5AC, GKN1, GKN2, TFF1, TFF2, CLDN18, PSCA, CA2, VSIG1, MUCL3, S100P, CAPN8, SULT1C2, ANXA10, CTSE,
    AKR1B10, LGALS4, VSIG2]
  negative_markers: [MUC6, MUC2, PGA3, ATP4A]
  mouse_markers: [Muc5ac, Gkn1, Gkn2, Tff1, Tff2, Cldn18, Psca, Car2, Vsig1, Mucl3, Capn8, Sult1c2, Cystm1, Anxa10,
    Ctse, Lgals2, Sptssb]

- name: Mucous neck cell
  parent: Epithelial cell
  ontology_id: CL:0002181
  tissues: [stomach, gut]
  also_called: [Neck cell, Gland mucous cell]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [MUC6]
  markers: [MUC6, TFF2, PGC, AQP5, LYZ, A4GNT, PRR4, C6orf58, LTF, CLDN18, FUT9, BPIFB1, TFF1, CTSE, AGR2, LIPF, MUC1,
    VSIG2, CXCL17]
  negative_markers: [GKN1, PGA3, ATP4A, MUC2]
  mouse_markers: [Muc6, Tff2, Gkn3, A4gnt, Aqp5, Agr2, Cldn18, Pgc, Cd44, Fut9, Spdef, Tff1, Ctse, Muc1, Cxcl17, Vsig2]
  mouse_negative_markers: [Gkn1, Cblif, Atp4a, Muc2]

- name: Gastric chief cell
  parent: Epithelial cell
  ontology_id: CL:0000155
  tissues: [stomach]
  also_called: [Chief cell, Peptic cell, Zymogenic cell]
  stands_alone: true
  defining_markers: [PGC, LIPF, PGA3]
  markers: [PGA3, PGA4, PGA5, LIPF, PGC, CHIA, BHLHA15, REG3A, MT1G, CCKBR, AZGP1, PDIA2, CLDN18, CXCL17]
  negative_markers: [MUC5AC, ATP4A, PRSS1]
  mouse_defining_markers: [Pgc, Cblif]
  mouse_markers: [Cblif, Pgc, Chia1, Bhlha15, Clps, Pnliprp2, Lipf, Pla2g1b, Furin, Pdia2, Tnfrsf19, Pga5]
  mouse_negative_markers: [Muc5ac, Atp4a, Cpa1]

- name: Gastric parietal cell
  parent: Epithelial cell
  ontology_id: CL:0000162
  tissues: [stomach]
  also_called: [Parietal cell, Oxyntic cell]
  stands_alone: true
  defining_markers: [ATP4A, ATP4B]
  markers: [ATP4A, ATP4B, CBLIF, KCNE2, CKB, ESRRG, CCKBR, KCNQ1, SLC26A7, HRH2, AQP4, KCNJ16, CKMT2, CLDN18, CA2, CA9,
    CLIC6, MFSD4A]
  negative_markers: [MUC5AC, MUC6, CHGA]
  mouse_markers: [Atp4a, Atp4b, Kcne2, Ckb, Esrrg, Cckbr, Kcnq1, Slc26a7, Hrh2, Aqp4, Kcnj16, Clic6, Fabp3]

- name: Enterocyte
  parent: Epithelial cell
  ontology_id: CL:0000584
  tissues: [gut]
  also_called: [Absorptive cell, Absorptive enterocyte, Mature enterocyte]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [FABP1, KRT20, CDHR5]
  markers: [FABP1, KRT20, SLC26A3, FABP2, VIL1, CDHR5, ANPEP, CDHR2, PHGR1, GUCA2A, MUC13, CDH17, MEP1A, SLC51B, PRAP1,
    CES2, MYO1A, TMIGD1, CLCA4, HNF4G, LGALS4, PIGR, EPS8L3]
  negative_markers: [LGR5, SPINK4, CHGA, POU2F3, ALB]
  mouse_defining_markers: [Vil1, Krt20, Cdhr5]
  mouse_markers: [Fabp2, Krt20, Vil1, Cdhr5, Lgals4, Alpi, Cdhr2, Anpep, Muc13, Cdh17, Mep1a, Mep1b, Slc51b, Prap1,
    Guca2a, Guca2b, Phgr1, Slc26a3, Ces2e, Myo1a, Fabp1, Hnf4g, Dgat1]
  subtypes:
    - name: Small intestinal enterocyte
      ontology_id: CL:1000334
      defining_markers: [APOA4, SI, ALDOB]
      markers: [APOA4, ALPI, SI, RBP2, APOA1, APOB, APOC3, ALDOB, MTTP, SLC5A1, MGAM, FABP6, SLC15A1, SLC2A2, LCT]
      negative_markers: [CA1, SATB2, BEST4]
      mouse_defining_markers: [Apoa4, Sis, Aldob]
      mouse_markers: [Apoa4, Sis, Alpi, Rbp2, Apoa1, Apob, Apoc3, Aldob, Mttp, Slc5a1, Mgam, Fabp6, Slc15a1, Slc2a2,
        Lct, Reg3b, Reg3g]
    - name: Colonocyte
      ontology_id: CL:1000347
      also_called: [Colon enterocyte]
      may_be_malignant: true
      defining_markers: [CA1, SLC26A2, SATB2]
      markers: [CA1, CA2, SLC26A2, CEACAM7, AQP8, MS4A12, SATB2, SELENBP1, CEACAM5, CA4, MUC12, HMGCS2, CEACAM1]
      negative_markers: [APOA4, RBP2, BEST4, OTOP2]
      mouse_defining_markers: [Car1, Car4, Satb2]
      mouse_markers: [Car1, Car4, Aqp8, Slc26a2, Satb2, Hmgcs2, Selenbp1, Lypd8, Saa1, Cyp2c55, Aqp4, Tgm3, Ceacam1,
        Slc26a3]
    - name: BEST4 enterocyte
      ontology_id: CL:4030026
      also_called: [BEST4 cell, BEST4+ epithelial cell]
      defining_markers: [BEST4, OTOP2, CA7]
      markers: [BEST4, OTOP2, CA7, SPIB, NOTCH2, HES4, MEIS1, GUCA2B, LYPD8, CFTR, CPA2, NPY]
      negative_markers: [CA1, SLC26A3, APOA4]
      mouse_defining_markers: [Otop2]
      mouse_markers: [Otop2, Car7, Spib, Notch2, Meis1, Guca2b, Lypd8, Cftr, Cpa2, Npy]

- name: Intestinal stem cell
  parent: Epithelial cell
  ontology_id: CL:0002250
  tissues: [gut]
  also_called: [Crypt stem cell, ISC, Crypt cell]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [LGR5, ASCL2, SMOC2]
  markers: [LGR5, OLFM4, ASCL2, SMOC2, RGMB, AXIN2, EPHB2, SLC12A2, CDCA7, RNF43, ZNRF3, EPHB3, LEFTY1, GPX2, CDX2,
    PROM1, SOX9, CDX1, LGALS4, PTPRO]
  negative_markers: [KRT20, SLC26A3, SPINK4, CHGA, APOA4]
  mouse_markers: [Lgr5, Olfm4, Ascl2, Smoc2, Gkn3, Rgmb, Axin2, Slc12a2, Cdca7, Rnf43, Ephb2, Znrf3, Jaml, Tnfrsf19,
    Kcne3, Cdx2, Sox9, Lgals4, Cdx1, Lrig1]
  mouse_negative_markers: [Krt20, Alpi, Muc2, Chga, Apoa4]

- name: Paneth cell
  parent: Epithelial cell
  ontology_id: CL:0000510
  tissues: [gut]
  also_called: [Paneth]
  stands_alone: true
  defining_markers: [DEFA5, DEFA6]
  markers: [DEFA5, DEFA6, REG3A, PRSS2, ITLN2, PLA2G2A, LYZ, REG1A, SPINK1, GUCA2A, LCN2, REG3G, LGALS4, TFF3, AGR2,
    ATOH1, SOX9]
  negative_markers: [CHGA, ZG16, PTPRC, CPA1]
  mouse_defining_markers: [Lyz1, Defa24, Mmp7]
  mouse_markers: [Lyz1, Defa24, Defa17, Defa30, Defa22, Defa21, Ang4, Mmp7, Itln1, Mptx2, Defa26, Defa29, Clps,
    Pnliprp2, Habp2]
  mouse_negative_markers: [Chga, Zg16, Ptprc, Alpi]

- name: Microfold cell
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:0000682
  tissues: [gut]
  also_called: [M cell]
  defining_markers: [GP2, SPIB]
  markers: [GP2, SPIB, CCL20, TNFAIP2, CCL23, SOX8, MARCKSL1, TNFRSF11B, ANXA5, CCL15, ICAM2, AKR1C2]
  negative_markers: [BEST4, MUC2, POU2F3]

- name: Enteroendocrine cell
  parent: Epithelial cell
  ontology_id: CL:0000164
  tissues: [gut, stomach]
  also_called: [EEC, Enteroendocrine]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [CHGA, NEUROD1, SCGN]
  markers: [CHGA, CHGB, NEUROD1, PCSK1, SCGN, FEV, TPH1, SCT, PYY, CCK, INSM1, RFX6, PAX4, SCG2, NKX2-2, CPE, PCSK1N,
    RIMBP2, SCG5, TTR, CRYBA2, MS4A8]
  negative_markers: [MUC2, POU2F3, INS, PHOX2B, RBFOX3, SLC17A7, GAD1, THY1]
  mouse_markers: [Chga, Chgb, Neurod1, Sct, Pcsk1, Cpe, Tph1, Reg4, Cck, Fev, Scg2, Scg5, Insm1, Rfx6, Pax4, Nkx2-2,
    Pcsk1n, Scgn, Ddc, Pyy, Gfra3, Neurog3, Rimbp2]
  mouse_negative_markers: [Muc2, Pou2f3, Ins1, Ins2, Phox2b, Rbfox3, Slc17a7, Gad1]
  subtypes:
    - name: Enterochromaffin cell
      ontology_id: CL:0000577
      defining_markers: [TPH1]
      markers: [TPH1, SLC18A1, LMX1A, DDC, TAC1, REG4, CES1, TRPA1, PIEZO2, ADGRG4, AFP, RAB3C]
      negative_markers: [ARX, ISL1, GCG, HDC]
    - name: L cell
      uncommon: true
      ontology_id: CL:0002279
      defining_markers: [GCG, PYY]
      markers: [GCG, PYY, INSL5, ISL1, ARX, PAX6, ETV1, NTS, GPR119, FFAR1, UCN3, TTR]
      negative_markers: [TPH1, GIP, GAST]
    - name: I cell
      uncommon: true
      ontology_id: CL:0002277
      defining_markers: [CCK]
      markers: [CCK, ONECUT3, ARX, ISL1, SCT, FFAR1, CASR, FFAR4, PAX6, GPR119, ETV1, CPLX2]
      negative_markers: [TPH1, GCG, GIP]
    - name: K cell
      uncommon: true
      ontology_id: CL:0002278
      defining_markers: [GIP]
      markers: [GIP, FABP5, RBP2, ISL1, ARX, PAX6, GATA4, PDX1, FFAR4, GPR119, RFX6, PHLDA1]
      negative_markers: [TPH1, GCG, PYY]
    - name: G cell
      uncommon: true
      ontology_id: CL:0000508
      tissues: [stomach]
      also_called: [Gastrin cell]
      defining_markers: [GAST]
      markers: [GAST, PDX1, NKX6-3, ARX, ISL1, CASR, GRPR, PAX6, NKX6-1, CD36, GPRC6A, PAM]
      negative_markers: [TPH1, HDC, GHRL]
    - name: Enterochromaffin-like cell
      ontology_id: CL:0000504
      tissues: [stomach]
      also_called: [ECL cell]
      defining_markers: [HDC]
      markers: [HDC, SLC18A2, CCKBR, LHX5, PTF1A, ADCYAP1R1, SSTR2, CALB1, DDC, GC, SYT4, MAOB]
      negative_markers: [TPH1, GAST, GHRL]
    - name: Ghrelin cell
      uncommon: true
      ontology_id: CL:0002268
      also_called: [X/A-like cell, P/D1 cell]
      defining_markers: [GHRL]
      markers: [GHRL, MBOAT4, MLN, ACSL1, ARX, ISL1, TTR, RBP4, ADRB1, PAX6]
      negative_markers: [TPH1, GAST, HDC, SST]

- name: Salivary duct cell
  parent: Epithelial cell
  ontology_id: CL:4052049
  tissues: [mouth and oesophagus]
  also_called: [Striated duct cell]
  defining_markers: [KRT7, KLK1, SLC5A5]
  markers: [KRT7, KLK1, WFDC2, SLC5A5, S100A1, TFCP2L1, CFTR, SCNN1A, MMP7, SLPI, PIGR, LCN2, ATP1B1, KRT19]
  negative_markers: [KRT13, MUC7, ACTA2]
  mouse_defining_markers: [Klk1, Krt7]
  mouse_markers: [Krt7, Klk1, Wfdc2, Slc5a5, S100a1, Tfcp2l1, Cftr, Scnn1a, Mmp7, Slpi, Pigr, Lcn2, Atp1b1, Krt19]

- name: Ameloblast
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:0000059
  tissues: [mouth and oesophagus]
  stands_alone: true
  defining_markers: [AMBN, AMELX, AMTN]
  markers: [AMBN, AMELX, ENAM, AMTN, MMP20, KLK4, ODAM, SLC24A4, WDR72, SP6, PITX2, FAM20A, ACP4, GPR155]
  negative_markers: [COL1A2, KRT13, PTPRC]

- name: Transit-amplifying cell
  parent: Epithelial cell
  ontology_id: CL:4047017
  tissues: [gut]
  also_called: [TA cell, TA, Intestinal transit-amplifying cell]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [GPX2, CDX1, CDX2]
  markers: [GPX2, DMBT1, PIGR, LGALS4, CDX1, OLFM4, ADH1C, LEFTY1, PHGR1, TSPAN8, CDCA7, KLF5, CDX2, PPP1R1B, UGT2B17,
    CES2, HMGCS2, SLC12A2, CDH17]
  negative_markers: [LGR5, SLC26A3, APOA4, SPINK4, CHGA, GUCA2B]
  mouse_markers: [Dmbt1, Gpx2, Pigr, Lgals4, Cdx1, Cdca7, Klf5, Cdx2, Ppp1r1b, Tspan8, Cps1, Oat, Pycard, Kcne3,
    Slc12a2, Cdh17, Phgr1, Krt19]
  mouse_negative_markers: [Lgr5, Apoa4, Alpi, Muc2, Chga, Slc26a3]
