# The epithelium of the liver and pancreas, and the islets. Model-written from known biology; core genes come first.

- name: Hepatocyte
  parent: Epithelial cell
  ontology_id: CL:0000182
  tissues: [liver]
  also_called: [Hep]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [ALB, APOB, CPS1]
  markers: [ALB, APOC3, APOA2, APOH, FGB, FGA, FGG, AHSG, TTR, CYP2E1, CYP3A4, HP, ORM1, APOB, CPS1, ARG1, ASGR1,
    SERPINC1, HPX, TAT, ADH4, HRG, ITIH2, SLCO1B1, BAAT, APOA1, SERPINA1, APOC1, AMBP, RBP4, AGXT, HGD, ALDOB]
  negative_markers: [KRT19, KRT7, EPCAM, PTPRC, STAB2]
  mouse_markers: [Alb, Apoa2, Apoc3, Ttr, Serpina1a, Serpina1c, Serpina3k, Mup20, Mup3, Fgb, Fga, Ahsg, Apoh, Cyp3a11,
    Cps1, Tat, Apob, Hpx, Serpinc1, Bhmt, Asgr1, Slco1b2, Mug1, Pzp, Rgn]
  subtypes:
    - name: Periportal hepatocyte
      uncommon: true
      ontology_id: CL:0019026
      also_called: [Zone 1 hepatocyte]
      may_be_malignant: true
      defining_markers: [HAL, SDS, CYP2A7]
      markers: [HAL, SDS, ASS1, CYP2A7, PCK1, GLS2, ASL, ALDOB, FBP1, HSD17B13, AGXT, SLC7A2]
      negative_markers: [GLUL, CYP1A2, SLCO1B3]
      mouse_defining_markers: [Cyp2f2, Hal, Sds]
      mouse_markers: [Cyp2f2, Hal, Sds, Hsd17b13, Ass1, Pck1, Gls2, Cdh1, Aldh1b1, Ctsc, Etnppl, Hsd17b6]
      mouse_negative_markers: [Glul, Cyp1a2, Oat, Cyp2e1]
    - name: Pericentral hepatocyte
      uncommon: true
      ontology_id: CL:0019029
      also_called: [Centrilobular hepatocyte, Zone 3 hepatocyte]
      may_be_malignant: true
      defining_markers: [CYP2E1, CYP1A2, GLUL]
      markers: [GLUL, CYP1A2, CYP2E1, CYP3A4, SLCO1B3, LGR5, AXIN2, RHBG, OAT, TBX3, CYP7A1, ADH4]
      negative_markers: [HAL, SDS, CYP2A7]
      mouse_markers: [Glul, Cyp2e1, Cyp1a2, Oat, Slc1a2, Gulo, Cyp2c29, Lect2, Rhbg, Axin2, Cyp2a5, Slc22a1]
      mouse_negative_markers: [Hal, Sds, Cyp2f2]

- name: Cholangiocyte
  parent: Epithelial cell
  ontology_id: CL:1000488
  tissues: [liver]
  also_called: [Biliary epithelial cell, Bile duct cell, BEC]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [KRT19, SOX9, PKHD1]
  markers: [KRT7, KRT19, SOX9, FXYD2, ANXA4, CFTR, SPP1, HNF1B, PKHD1, DEFB1, BICC1, DCDC2, SCTR, CLDN10, TM4SF4,
    CTNND2, ONECUT1, MMP7, CXCL6, AQP1, TACSTD2, CD24, EPCAM, CLDN4, KRT8]
  negative_markers: [CYP2E1, CPS1, APOC3, PRSS1]
  mouse_markers: [Spp1, Krt19, Sox9, Krt7, Tm4sf4, Hnf1b, Pkhd1, Clu, Anxa4, Epcam, Sorbs2, Bicc1, Dcdc2a, Cldn7,
    Onecut1, Tspan8, Mmp7, Ddit4l, Kifc3]

- name: Acinar cell
  parent: Epithelial cell
  ontology_id: CL:0002064
  tissues: [pancreas]
  also_called: [Acinar, Pancreatic acinar cell]
  stands_alone: true
  defining_markers: [CPA1, PRSS1, CPB1]
  markers: [PRSS1, CPA1, CTRB1, CTRB2, CELA3A, CPB1, PNLIP, CPA2, CTRC, CLPS, PLA2G1B, CEL, CELA2A, SYCN, CELA3B, AMY2A,
    GP2, PNLIPRP1, RBPJL, PTF1A, REG1A, SPINK1, PRSS2]
  negative_markers: [CFTR, KRT19, CHGA, SCG5]
  mouse_defining_markers: [Cpa1, Ctrb1, Cpb1]
  mouse_markers: [Cpa1, Ctrb1, Prss2, Try4, Try5, Cela1, Cela2a, Cela3b, Cpb1, Pnlip, Cpa2, Clps, Cel, Sycn, Ctrl,
    Amy2a5, Zg16, Rnase1, Pnliprp1, Rbpjl, Ptf1a]

- name: Ductal cell
  parent: Epithelial cell
  ontology_id: CL:0002079
  tissues: [pancreas]
  also_called: [Ductal, Duct cell, Pancreatic ductal cell]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [CFTR, KRT19, SOX9]
  markers: [CFTR, KRT19, SOX9, KRT7, MMP7, SPP1, SLC4A4, ANXA4, HNF1B, AQP1, SCTR, BICC1, PKHD1, TACSTD2, CLDN10, CLDN1,
    ONECUT2, DCDC2, SERPINA5, PROM1, TSPAN8, SERPINA3, SFRP5, CLDN4, DEFB1, FXYD2]
  negative_markers: [CHGA, SCG5, RBPJL, PTF1A]
  mouse_markers: [Spp1, Krt19, Sox9, Clu, Krt7, Hnf1b, Cftr, Tm4sf4, Anxa4, Pkhd1, Bicc1, Dcdc2a, Cldn10, Onecut1, Muc1,
    Tspan8, Atp1b1, Prom1, Slc4a4, Cldn3]

- name: Islet endocrine cell
  ontology_id: CL:0008024
  tissues: [pancreas]
  also_called: [Islet cell, Pancreatic endocrine cell, Pancreatic islet cell]
  defining_markers: [CHGA, SCG5, PTPRN2]
  markers: [CHGA, SCG5, CHGB, PCSK1N, SCG2, PCSK2, SCGN, CPE, PTPRN, SLC30A8, ABCC8, NEUROD1, ISL1, PAX6, SCG3, NKX2-2,
    INSM1, TTR, RFX6, GAD2, KCNMB2, CACNA1A, PTPRN2, G6PC2]
  negative_markers: [KRT19, CFTR, TPH1, RBFOX3, COL1A2, OLIG1, SLC17A7]
  mouse_markers: [Chga, Scg2, Scg5, Chgb, Pcsk2, Pcsk1n, Resp18, Scg3, Ptprn, Iapp, Scgn, Slc30a8, Abcc8, Neurod1, Isl1,
    Pax6, Nkx2-2, Insm1, Cpe, Rfx6, Ptprn2, Cltrn, Pyy, Ttr]
  subtypes:
    - name: Alpha cell
      ontology_id: CL:0000171
      also_called: [Alpha, α cell, Pancreatic alpha cell]
      stands_alone: true
      defining_markers: [GCG]
      markers: [GCG, IRX2, GC, TTR, ARX, TM4SF4, LOXL4, CRYBA2, FAP, DPP4, SLC7A2, MAFB, F10, POU6F2, PTPRT, CHGA, SCG2,
        PCSK2, SCG5]
      negative_markers: [MAFA, HHEX, PDX1, NKX6-1]
      mouse_markers: [Gcg, Irx2, Irx1, Ttr, Arx, Mafb, Gpx3, Pou3f4, Smarca1, Slc38a5, Sgce, Gria2, Higd1a, Avpr1b,
        Chga, Scg2, Pcsk2, Resp18, Pyy, Gc]
      mouse_negative_markers: [Mafa, Hhex, Nkx6-1, Ucn3, Slc2a2]
    - name: Beta cell
      ontology_id: CL:0000169
      also_called: [Beta, β cell, Pancreatic beta cell]
      stands_alone: true
      defining_markers: [INS]
      markers: [INS, IAPP, MAFA, NKX6-1, ADCYAP1, HADH, PDX1, DLK1, NPTX2, G6PC2, PFKFB2, SLC2A2, GLP1R, SIX3, SAMD11,
        ERO1B, HDAC9, PCSK1, SLC30A8, CHGA, SCG5]
      negative_markers: [ARX, IRX2, HHEX, GC, LEPR]
      mouse_defining_markers: [Ins1, Ins2]
      mouse_markers: [Ins1, Ins2, Ucn3, Mafa, Nkx6-1, Slc2a2, G6pc2, Iapp, Pdx1, Ero1b, Glp1r, Sytl4, Ppp1r1a, Prlr,
        Hadh, Chga, Scg2, Slc30a8, Pcsk1]
      mouse_negative_markers: [Arx, Irx2, Hhex]
    - name: Delta cell
      ontology_id: CL:0000173
      also_called: [Delta, δ cell, Pancreatic delta cell]
      stands_alone: true
      defining_markers: [SST]
      markers: [SST, HHEX, LEPR, RBP4, BCHE, GHSR, LY6H, PRG4, GABRB3, UNC5B, SEC11C, ERBB4, CBLN4, PCSK1, CHGA, SCG5,
        ISL1]
      negative_markers: [MAFA, ARX, IRX2, NKX6-1, GC]
      mouse_markers: [Sst, Hhex, Rbp4, Ghsr, Neurog3, Cd24a, Ptprz1, Gabrb3, Mest, Arg1, Ffar4, Spock3, Pyy, Iapp, Chgb,
        Scg2, Resp18]
      mouse_negative_markers: [Mafa, Arx, Irx2, Nkx6-1, Slc2a2]
    - name: PP cell
      ontology_id: CL:0002275
      also_called: [Gamma cell, Gamma, PP, Pancreatic polypeptide cell, Gamma (PP) cell]
      stands_alone: true
      defining_markers: [PPY]
      markers: [PPY, SERTM1, CARTPT, ETV1, MEIS2, THSD7A, SLITRK6, AQP3, PTGFR, CHRM3, ARX, SCG2, CHGA, SCG5, PAX6]
      negative_markers: [IRX2, MAFA, HHEX, LOXL4]
      mouse_markers: [Ppy, Pyy, Tspan8, Etv1, Folr1, Spp1, Arx, Meis2, Vsig1, Gast, Clu, Peg10, Chgb, Scg2, Resp18,
        Pcsk2]
      mouse_negative_markers: [Irx2, Mafa, Hhex, Mafb]
    - name: Epsilon cell
      uncommon: true
      ontology_id: CL:0005019
      also_called: [Epsilon]
      stands_alone: true
      defining_markers: [GHRL]
      markers: [GHRL, ACSL1, PHGR1, SPTSSB, FRZB, ASGR1, VTN, ANXA13, SPINK1, HEPACAM2, MBOAT4, NPY1R]
      negative_markers: [MAFA, IRX2, HHEX]
