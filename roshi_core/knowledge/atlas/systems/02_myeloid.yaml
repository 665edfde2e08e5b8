# Model-written from the known biology of each type: phagocytes, granulocytes, red cells, platelets and their progenitors.

- name: Monocyte
  ontology_id: CL:0000576
  tissues: [everywhere]
  also_called: [Mono]
  defining_markers: [FCN1, VCAN, LILRB2]
  markers: [FCN1, CD14, VCAN, LYZ, S100A8, S100A9, SERPINA1, CFD, LST1, CD300E, CFP, LILRA5, LILRB2, CD68, CSF1R, CYBB,
    SLC11A1, CLEC12A, MS4A7, C5AR1, CSTA, PILRA, MAFB, MNDA, AIF1, FGL2, IRAK3, S100A12, APOBEC3A, FPR1, CTSS]
  negative_markers: [FCGR3B, CXCR2, CD1C, FCER1A, C1QC, APOE, SLCO2B1, LTF]
  mouse_defining_markers: [Plac8, Ccr2, Csf1r]
  mouse_markers: [Plac8, Ms4a6c, Ccr2, Ly6c2, Csf1r, F13a1, Lyz2, Clec4a3, Clec4a1, Gpr141, Ms4a4c, Cybb, Cx3cr1,
    Sirpb1c, Ace, Treml4, Adgre4, Apoc2, Itgam, Ldlrad3, S100a4, Nxpe4]
  mouse_negative_markers: [S100a9, Cxcr2, Ly6g, C1qa, C1qc, Flt3, Mrc1, Siglecf]
  subtypes:
    - name: Classical monocyte
      ontology_id: CL:0000860
      also_called: [CD14 Mono, CD14+ monocyte, cMono, Ly6C-high monocyte]
      defining_markers: [CD14, VCAN, S100A8]
      markers: [CD14, S100A8, S100A9, S100A12, VCAN, LYZ, CCR2, CD36, MS4A6A, CSF3R, SELL, CD163, MGST1, CYP1B1]
      negative_markers: [FCGR3A, CDKN1C]
      mouse_defining_markers: [Ly6c2, Ccr2]
      mouse_markers: [Ly6c2, Ccr2, F13a1, Fn1, Vcan, Chil3, Sell, Ms4a4c, Mgst1, Cd14, Tarm1, Mmp8]
      mouse_negative_markers: [Ace, Eno3, Cd36, Fcgr4]
    - name: Non-classical monocyte
      ontology_id: CL:0000875
      also_called: [CD16 Mono, CD16+ monocyte, FCGR3A+ monocyte, FCGR3A monocyte, ncMono, Patrolling monocyte,
        Ly6C-low monocyte]
      defining_markers: [FCGR3A, CDKN1C, TCF7L2]
      markers: [FCGR3A, CDKN1C, MS4A7, RHOC, TCF7L2, CX3CR1, SPN, VMO1, LYPD2, CKB, SIGLEC10, MTSS1, ICAM4, LST1, HES4,
        LILRB2, CSF1R]
      negative_markers: [VCAN, CCR2, CD36, S100A12]
      mouse_defining_markers: [Ace, Treml4, Spn]
      mouse_markers: [Ace, Treml4, Eno3, Ear2, Fcgr4, Spn, Cd300e, Cd36, Adgre4, Pglyrp1, Itgal, Dusp16, Cx3cr1]
      mouse_negative_markers: [Ly6c2, Ccr2, F13a1, Vcan]

- name: Macrophage
  ontology_id: CL:0000235
  tissues: [everywhere]
  also_called: [Mac, Macro, Mph, TAM, Tumor-associated macrophage, Histiocyte, Microglia or macrophage]
  defining_markers: [C1QA, MSR1, CSF1R]
  markers: [C1QA, C1QB, C1QC, CD163, MRC1, MSR1, SLCO2B1, MS4A4A, VSIG4, CD68, FOLR2, TREM2, CSF1R, APOC1, GPNMB, MS4A7,
    MERTK, STAB1, LGMN, MARCO, F13A1, CD14, AIF1, PLA2G7, APOE, MS4A6A, FCGR2A, GPR34, CYBB, FCGR1A, TYROBP]
  negative_markers: [FCN1, S100A12, CD1C, FCER1A, FCGR3B, CLEC9A]
  mouse_defining_markers: [C1qa, Mrc1, Csf1r]
  mouse_markers: [C1qa, C1qb, C1qc, Adgre1, Mrc1, Fcgr1, Csf1r, Ms4a7, Cd68, Mertk, Trem2, Lgmn, C3ar1, Aif1, Mafb,
    Stab1, Folr2, Cd163, Slco2b1, Msr1, F13a1, Apoe, Pf4, Ctss, Cd14]
  mouse_negative_markers: [Ly6c2, Plac8, Flt3, S100a9, Ace, Xcr1]
  subtypes:
    - name: Microglia
      ontology_id: CL:0000129
      tissues: [brain, eye]
      also_called: [Microglial cell, Micro, MG]
      stands_alone: true
      defining_markers: [P2RY12, CX3CR1, C3]
      markers: [P2RY12, CX3CR1, TMEM119, GPR34, C3, P2RY13, CSF1R, TREM2, ADAM28, APBB1IP, OLFML3, SELPLG, DOCK8,
        SIGLEC8, RASGEF1C, SYNDIG1, LNCAROD, SALL1, BHLHE41, C1QB, C1QC, AIF1, CSF3R]
      negative_markers: [MRC1, F13A1, FCN1, LYZ]
      mouse_defining_markers: [Hexb, Cx3cr1, P2ry12]
      mouse_markers: [P2ry12, Tmem119, Cx3cr1, Hexb, Siglech, Gpr34, Selplg, Olfml3, P2ry13, Fcrl2, Trem2, Csf1r, Sall1,
        Slc2a5, Crybb1, Ctss, C1qa, C1qb, Tgfbr1, Lpcat2, Inpp5d]
      mouse_negative_markers: [Mrc1, F13a1, Lyve1, Pf4, Ms4a7, Cd163]
    - name: Border-associated macrophage
      uncommon: true
      ontology_id: CL:0000881
      tissues: [brain, eye]
      also_called: [BAM, PVM, Perivascular macrophage, CNS-associated macrophage]
      defining_markers: [MRC1, F13A1, CD163]
      markers: [MRC1, F13A1, CD163, LYVE1, COLEC12, MS4A4A, SIGLEC1, DAB2, CD209, IQGAP2, CD200R1, MARCO]
      negative_markers: [P2RY12, TMEM119, SALL1, CX3CR1]
      mouse_markers: [Mrc1, Pf4, F13a1, Cd163, Lyve1, Ms4a7, Cbr2, Dab2, Ms4a4a, Folr2, Colec12, Clec10a]
      mouse_negative_markers: [P2ry12, Tmem119, Sall1, Siglech]
    - name: Kupffer cell
      ontology_id: CL:0000091
      tissues: [liver]
      also_called: [Liver-resident macrophage]
      stands_alone: true
      defining_markers: [CD5L, MARCO, TIMD4]
      markers: [CD5L, MARCO, TIMD4, VCAM1, CETP, SLC40A1, VSIG4, FOLR2, LILRB5, NDST3, SDC3, CD163, ITLN1, C1QB, C1QA,
        C1QC, MS4A7, HMOX1, CFP, AXL]
      negative_markers: [FCN1, TREM2, SPP1, CD1C]
      mouse_defining_markers: [Clec4f, Cd5l, Vsig4]
      mouse_markers: [Clec4f, Vsig4, Cd5l, Timd4, Folr2, Vcam1, Slc40a1, Il18bp, Marco, C6, Cd163, Sdc3, Adgre1, C1qb,
        C1qa, C1qc, Cfp, Csf1r, Fabp7, Slc16a9]
      mouse_negative_markers: [Ccr2, Cx3cr1, Spp1, Ly6c2]
    - name: Alveolar macrophage
      ontology_id: CL:0000583
      tissues: [lung]
      also_called: [AM, Alveolar Mph]
      stands_alone: true
      defining_markers: [MARCO, PPARG, MCEMP1]
      markers: [FABP4, MARCO, MCEMP1, PPARG, INHBA, RBP4, PCOLCE2, OLR1, GPD1, VSIG4, MSR1, MRC1, CES1, SERPING1, APOC1,
        CCL18, C1QA, C1QB, ACP5, FBP1, ALOX5AP, LPL]
      negative_markers: [FCN1, F13A1, FOLR2, STAB1, SPP1]
      mouse_defining_markers: [Ear2, Chil3, Pparg]
      mouse_markers: [Siglecf, Ear1, Chil3, Ear2, Car4, Lpl, Plet1, Marco, Krt79, Fabp1, Atp6v0d2, Itgax, Pparg, Cidec,
        Abcg1, Mrc1, Olr1, Ccl6, Ctsd, Ltc4s, Fpr1]
      mouse_negative_markers: [C1qa, C1qc, Itgam, Cx3cr1, Ccr2]
    - name: Interstitial macrophage
      uncommon: true
      ontology_id: CL:0000864
      tissues: [lung, heart, muscle, fat, skin, gut, stomach, kidney, bladder, pancreas, breast, prostate, testis,
        ovary, uterus, nerves, bone, tumour, mouth and oesophagus, placenta, thyroid, adrenal gland, eye]
      also_called: [Tissue-resident macrophage, Resident macrophage, LYVE1+ macrophage, FOLR2+ macrophage, RTM]
      defining_markers: [FOLR2, F13A1, LYVE1]
      markers: [FOLR2, F13A1, SELENOP, LYVE1, SLC40A1, STAB1, RNASE1, DAB2, CD209, LILRB5, COLEC12, MAMDC2, PLTP,
        CD163L1, MRC1]
      negative_markers: [FABP4, SPP1, MCEMP1, FCN1]
      mouse_markers: [Folr2, Pf4, F13a1, Lyve1, Cd163, Cbr2, Selenop, Stab1, Gas6, Ccl8, Cd209f, Timd4, Mgl2]
      mouse_negative_markers: [Siglecf, Spp1, Gpnmb, Ly6c2]
    - name: Lipid-associated macrophage
      uncommon: true
      ontology_id: CL:4033086
      tissues: [fat, liver, lung, heart, breast, tumour, kidney, muscle, skin, brain]
      also_called: [LAM, SPP1+ macrophage, TREM2+ macrophage, Scar-associated macrophage, Foam cell]
      defining_markers: [TREM2, SPP1, GPNMB]
      markers: [SPP1, TREM2, GPNMB, CD9, FABP5, LPL, PLA2G7, CHIT1, CHI3L1, ACP5, MMP9, LIPA, SDC2, MATK]
      negative_markers: [LYVE1, F13A1, CD5L, FCN1]
      mouse_markers: [Spp1, Trem2, Gpnmb, Cd9, Fabp5, Mmp12, Cd63, Lgals3, Il7r, Ms4a7, Syngr1, Lipa]
      mouse_negative_markers: [Lyve1, F13a1, Timd4, Ly6c2]
    - name: Red pulp macrophage
      uncommon: true
      ontology_id: CL:0000874
      tissues: [lymphoid organs, bone marrow]
      also_called: [Erythrophagocytic macrophage]
      defining_markers: [SPIC, VCAM1, CD5L]
      markers: [SPIC, VCAM1, SLC40A1, CD5L, HMOX1, ITGAD, CD163, NR1H3, SDC3, AXL, SELENOP, KCNJ10]
      negative_markers: [FCN1, SPP1, TREM2]
      mouse_markers: [Spic, Vcam1, Slc40a1, Hmox1, Cd5l, Itgad, Adgre1, Axl, Mrc1, Fcna, Cd163, Sdc3, Treml4, Nr1h3]
    - name: Hofbauer cell
      uncommon: true
      ontology_id: CL:3000001
      tissues: [placenta]
      also_called: [HBC, Fetal placental macrophage]
      defining_markers: [LYVE1, F13A1, FOLR2]
      markers: [LYVE1, F13A1, FOLR2, CD28, EGFL7, RNASE1, DAB2, CD36, HPGDS, TIMD4, SPP1, ADAMTS17]
      negative_markers: [HLA-DRA, HLA-DPA1, HLA-DPB1, HLA-DQA1]
      mouse_negative_markers: [H2-Ab1, H2-Aa, H2-Eb1]
    - name: Peritoneal macrophage
      uncommon: true
      ontology_id: CL:0000581
      tissues: [fat, ovary]
      also_called: [Cavity macrophage, Large peritoneal macrophage]
      defining_markers: [GATA6, PRG4, ICAM2]
      markers: [PRG4, GATA6, ICAM2, SELP, ALOX15, TIMD4, FN1, MARCO, SERPINB2, TGFB2, CXCL13, F5]
      negative_markers: [CCR2, CX3CR1, FCN1]
      mouse_markers: [Prg4, Gata6, Icam2, Alox15, Saa3, Cxcl13, Selp, Fn1, Timd4, Serpinb2, Tgfb2, Ltbp1, F5, Padi4]
      mouse_negative_markers: [Ccr2, Cx3cr1]
    - name: Monocyte-derived macrophage
      uncommon: true
      ontology_id: CL:0000861
      also_called: [MoMac, Mo-Mac, MDM, Recruited macrophage, Infiltrating macrophage]
      defining_markers: [VCAN, CCR2, S100A9]
      markers: [VCAN, S100A9, S100A8, CCR2, LYZ, CLEC5A, FPR3, CD300E, OLR1, TREM1, FCGR2B, CD48, CORO1A, MS4A6A]
      negative_markers: [LYVE1, TIMD4, FABP4, CD5L, P2RY12]
      mouse_defining_markers: [Ccr2, Ms4a6c]
      mouse_markers: [Ccr2, Ms4a6c, Lyz2, Fn1, Cx3cr1, Plbd1, Ms4a4c, Cd52, S100a4, Clec4n, H2-DMb1, Tgfbi, Clec12a]
      mouse_negative_markers: [Lyve1, Timd4, Folr2, Cd163, P2ry12]
    - name: Inflammatory macrophage
      uncommon: true
      ontology_id: CL:0000863
      also_called: [M1 macrophage, IL1B+ macrophage, Classically activated macrophage]
      defining_markers: [IL1B, CXCL9, TNF]
      markers: [IL1B, CXCL8, CCL3, CCL4, TNF, CXCL2, CXCL3, NLRP3, CCL20, IL1A, PTGS2, CXCL9, GBP5, IL1RN, SOD2]
      negative_markers: [LYVE1, TIMD4, CD5L]
      mouse_defining_markers: [Il1b, Nos2, Cxcl9]
      mouse_markers: [Il1b, Nos2, Cxcl9, Tnf, Cxcl2, Ptgs2, Acod1, Nlrp3, Il1a, Il1rn, Clec4e, Ccl5, Gbp2, Sod2]
      mouse_negative_markers: [Lyve1, Timd4, Cd163]

- name: Osteoclast
  uncommon: true
  ontology_id: CL:0000092
  tissues: [bone, bone marrow]
  defining_markers: [CTSK, ACP5, ATP6V0D2]
  markers: [CTSK, ACP5, MMP9, ATP6V0D2, SIGLEC15, DCSTAMP, OCSTAMP, CALCR, ITGB3, CA2, NFATC1, TNFRSF11A, OSCAR, SLC9B2,
    TCIRG1, AK5, JDP2, SLC37A2, CLCN7]
  negative_markers: [C1QA, CD163, FCN1, COL1A2, MRC1]

- name: Conventional dendritic cell
  ontology_id: CL:0000990
  tissues: [everywhere]
  also_called: [cDC, DC, Dendritic cell, Myeloid dendritic cell, mDC, Classical dendritic cell]
  defining_markers: [FLT3, CD1C, CLEC10A]
  markers: [CD1C, FCER1A, CLEC10A, FLT3, CD1E, PKIB, HLA-DQA1, HLA-DQB1, CPVL, HLA-DPB1, HLA-DPA1, CLEC9A, ENHO, WDFY4,
    HLA-DOA, CCSER1, CST3, LGALS2, ZBTB46, HLA-DRB1, CIITA, HLA-DRA, CD74, ZNF366, IDO1]
  negative_markers: [CD14, C5AR1, FCGR3A, S100A12, MS4A1, CD79A, C1QC]
  mouse_defining_markers: [Flt3, Zbtb46, Cd209a]
  mouse_markers: [Flt3, Cd209a, H2-Ab1, H2-Eb1, H2-Aa, Zbtb46, Itgax, Dpp4, Wdfy4, Kmo, H2-DMb1, H2-Oa, Batf3, Ffar4,
    Clec9a, Xcr1, Ciita, Traf1, P2ry10, Ckb]
  mouse_negative_markers: [Fcgr1, C5ar1, C1qc, Mafb, Cd79a, Ms4a1, Siglech]
  subtypes:
    - name: Type 1 dendritic cell
      ontology_id: CL:0002394
      also_called: [cDC1, DC1, CD141+ dendritic cell, CLEC9A+ dendritic cell, CD103+ dendritic cell]
      stands_alone: true
      defining_markers: [CLEC9A, XCR1, CLNK]
      markers: [CLEC9A, XCR1, CADM1, IDO1, BATF3, C1orf54, CLNK, WDFY4, IRF8, DNASE1L3, THBD, BTLA, SNX22, CPVL, FLT3,
        HLA-DPB1, HLA-DQA1, RAB7B, S100B, CPNE3]
      negative_markers: [CD1C, FCER1A, CLEC10A, SIRPA, CD14]
      mouse_markers: [Xcr1, Clec9a, Cadm1, Itgae, Tlr3, Irf8, Naaa, Wdfy4, Batf3, Gcsam, Clnk, Cd24a, Ifi205, Tlr11,
        Flt3, Cst3, Ppt1, Plbd1, H2-Ab1, Septin3]
      mouse_negative_markers: [Sirpa, Itgam, Cd209a, Csf1r]
    - name: Type 2 dendritic cell
      ontology_id: CL:0002399
      also_called: [cDC2, DC2, CD1C+ dendritic cell, CD11b+ dendritic cell]
      defining_markers: [CD1C, CLEC10A, FCER1A]
      markers: [CD1C, FCER1A, CLEC10A, CD1E, FCGR2B, SIRPA, CD1D, MS4A6A, IL1R2, CD33, IRF4, ENHO]
      negative_markers: [CLEC9A, XCR1, LAMP3, CADM1]
      mouse_defining_markers: [Cd209a, Sirpa, Mgl2]
      mouse_markers: [Cd209a, Sirpa, Itgam, Mgl2, Clec10a, Irf4, Clec4a4, Cd300a, Clec4b1, Ltb, Tnip3, Ms4a6c]
    - name: Migratory dendritic cell
      ontology_id: CL:0000841
      tissues: [everywhere]
      also_called: [mregDC, LAMP3+ dendritic cell, Mature dendritic cell, migDC, Activated dendritic cell]
      stands_alone: true
      defining_markers: [LAMP3, CCR7, FSCN1]
      markers: [LAMP3, FSCN1, CCL22, CCR7, CCL19, CCL17, IDO1, EBI3, CD274, LAD1, BIRC3, CRLF2, NCCRP1, SLCO5A1, IL4I1,
        MARCKSL1, CD83, TBC1D4, CD200, FLT3]
      negative_markers: [CD14, FCER1A, CD3E, CD79A, SFTPC]
      mouse_defining_markers: [Ccr7, Fscn1]
      mouse_markers: [Fscn1, Ccl22, Ccr7, Cacnb3, Il4i1, Il12b, Socs2, Nudt17, Tmem123, Cd274, Ccl17, Mreg, Slco5a1,
        Relb, Traf1, Marcksl1, Ccl5, Samsn1, Tbc1d4, Flt3]
    - name: Langerhans cell
      uncommon: true
      ontology_id: CL:0000453
      tissues: [skin, mouth and oesophagus]
      also_called: [LC]
      stands_alone: true
      defining_markers: [CD207, CD1A]
      markers: [CD207, CD1A, FCGBP, HLA-DQB2, S100B, FCER1A, CD1E, PLEK2, CLDN1, LTB, CD1C, HLA-DQA2, CST3, HLA-DPB1,
        C15orf48, ACOT7]
      negative_markers: [CD14, CLEC9A, CD163, KRT5]
      mouse_defining_markers: [Cd207]
      mouse_markers: [Cd207, Epcam, Mfge8, H2-M2, Cd24a, Ltc4s, Cldn1, Csf1r, H2-Ab1, H2-Eb1, Itgax, Adgre1, Cd74,
        H2-Aa, Tacstd2, Ly75]
      mouse_negative_markers: [Clec9a, Cd163, Krt5, Xcr1]

- name: Plasmacytoid dendritic cell
  ontology_id: CL:0000784
  tissues: [everywhere]
  also_called: [pDC, Plasmacytoid DC]
  defining_markers: [LILRA4, IL3RA, CLEC4C]
  markers: [LILRA4, CLEC4C, IL3RA, PLD4, SPIB, PTCRA, SERPINF1, SMPD3, LRRC26, SCT, PACSIN1, TCF4, IRF8, GZMB, DNASE1L3,
    TSPAN13, RHEX, SHD, EPHB1, JCHAIN, ITM2C, UGCG, BCL11A, RUNX2, CCDC50, ZFAT, LILRB4, MAP1A]
  negative_markers: [MS4A1, CD79A, PAX5, CD14, CD1C, NKG7, SDC1]
  mouse_defining_markers: [Siglech, Ccr9, Cox6a2]
  mouse_markers: [Siglech, Ccr9, Cox6a2, Cd300c, Klk1, Ly6d, Spib, Tcf4, Irf8, Runx2, Smim5, Upb1, Klra17, Pld4, Mctp2,
    Cd7, Cd209d, Havcr1, Bst2, Bcl11a, Rnase6]
  mouse_negative_markers: [Ms4a1, Cd79a, Pax5, C1qa, Itgam]

- name: Neutrophil
  ontology_id: CL:0000775
  tissues: [everywhere]
  also_called: [Neut, PMN, Polymorphonuclear leukocyte, TAN]
  defining_markers: [CSF3R, S100A8, FCGR3B]
  markers: [FCGR3B, CSF3R, CXCR2, S100A8, S100A9, G0S2, CXCR1, CMTM2, PROK2, ALPL, MMP9, MMP25, S100P, FFAR2, ADGRG3,
    FPR2, AQP9, MME, TNFRSF10C, MGAM, KCNJ15, S100A12, FPR1, NAMPT, MNDA, BCL2A1]
  negative_markers: [CD68, CST3, CSF1R, HLA-DRA, VCAN, MS4A6A, LGALS1]
  mouse_defining_markers: [S100a8, S100a9, Csf3r]
  mouse_markers: [S100a8, S100a9, Retnlg, Csf3r, Cxcr2, Mmp9, Ly6g, Mmp8, Hdc, Lcn2, Wfdc21, Il1r2, Slc7a11, Trem1,
    Clec4d, G0s2, Stfa2l1, Asprv1, Mxd1, Cd300lf, Hcar2, Lrg1]
  mouse_negative_markers: [Ms4a6c, Ccr2, Cd74, C1qa, Lgals1, F13a1]
  subtypes:
    - name: Immature neutrophil
      ontology_id: CL:0000776
      tissues: [bone marrow, blood, lymphoid organs]
      also_called: [Myelocyte, Metamyelocyte, Pre-neutrophil, Low-density neutrophil]
      stands_alone: true
      defining_markers: [LTF, CAMP, LCN2]
      markers: [LTF, CAMP, LCN2, MMP8, CEACAM8, CRISP3, PGLYRP1, BPI, DEFA3, TCN1, CD177, OLFM4, CEBPE, ARG1, S100A8,
        S100A9, S100A12, MMP9, RETN, CYBB, CD24]
      negative_markers: [HLA-DRA, CD34, MME, EPCAM]
      mouse_markers: [Ltf, Camp, Ngp, Chil3, Cd177, Lcn2, Cebpe, Fcnb, Ly6g, Itgb2l, Adpgk, Ifitm6, Pglyrp1, S100a8,
        S100a9, Wfdc21, Anxa1, Cybb, Serpinb1a, Hp]
      mouse_negative_markers: [Il1b, Cd74, Cd34, Ccr2]
    - name: Mature neutrophil
      uncommon: true
      ontology_id: CL:0000096
      tissues: [everywhere]
      also_called: [Segmented neutrophil]
      defining_markers: [FCGR3B, CXCR2, G0S2]
      markers: [FCGR3B, CXCR2, MME, CXCL8, G0S2, CMTM2, CXCR1, TNFRSF10C, NAMPT, PTGS2, ALPL, AQP9]
      negative_markers: [LTF, CAMP, LCN2, CEACAM8]
      mouse_defining_markers: [Cxcr2, Csf3r, Il1b]
      mouse_markers: [Il1b, Csf3r, Cxcr2, Ccl6, Clec4d, Il1r2, Cxcl2, Ptgs2, Slc7a11, Trem1, Fgl2, Cd300ld, Retnlg,
        Mmp9, Mmp8]
      mouse_negative_markers: [Ltf, Camp, Ngp, Cebpe]

- name: Eosinophil
  uncommon: true
  ontology_id: CL:0000771
  tissues: [blood, bone marrow, gut, lung, stomach, fat, lymphoid organs, thymus, uterus, mouth and oesophagus, skin]
  also_called: [Eos]
  defining_markers: [CLC, IL5RA, EPX]
  markers: [CLC, SIGLEC8, IL5RA, ALOX15, CCR3, PRG2, EPX, RNASE2, RNASE3, PRG3, PRSS33, ADGRE1, OLIG2, CCL23, PTGDR2,
    SMPD3, CEBPE, IDO1, HRH4, SLC29A1]
  negative_markers: [HDC, MS4A2, TPSAB1, FCGR3B, CD14]
  mouse_defining_markers: [Ccr3, Il5ra, Epx]
  mouse_markers: [Ccr3, Il5ra, Siglecf, Alox15, Prg2, Epx, Prg3, Ear6, Ear1, Ear2, Ptgdr2, Cebpe, Gata1, Syne1, F5,
    Cd24a, Dach1, Adgre1, Ltb4r1, Il4]
  mouse_negative_markers: [Mcpt8, Cpa3, Mrc1, Ly6g, Csf1r, Lpl]

- name: Basophil
  uncommon: true
  ontology_id: CL:0000767
  tissues: [blood, bone marrow, lung, lymphoid organs, liver]
  also_called: [Baso]
  defining_markers: [HDC, CLC, GATA2]
  markers: [CLC, HDC, GATA2, MS4A3, IL3RA, ENPP3, CCR3, IL4, AKAP12, FCER1A, MS4A2, CPA3, GCSAML, IL13, CSF2RB, TCN1,
    HRH4, PTGDR2, SLC45A3, ATP10D]
  negative_markers: [KIT, TPSB2, CMA1, HLA-DRA, FCGR3B, EPX]
  mouse_defining_markers: [Mcpt8, Cd200r3, Prss34]
  mouse_markers: [Mcpt8, Prss34, Cd200r3, Fcer1a, Ms4a2, Gata2, Cpa3, Il4, Il6, Cyp11a1, Hdc, Itga2, Ccl9, Csrp3, Aqp9,
    Hgf, Il13, Csf1, Il18r1, Il3ra]
  mouse_negative_markers: [Kit, Cma1, Mcpt4, Tpsb2, Ly6g]

- name: Mast cell
  ontology_id: CL:0000097
  tissues: [everywhere]
  also_called: [Mast, Mastocyte]
  defining_markers: [TPSAB1, CPA3, KIT]
  markers: [TPSAB1, TPSB2, CPA3, KIT, MS4A2, HDC, HPGDS, GATA2, IL1RL1, SLC18A2, VWA5A, LTC4S, RGS13, CTSG, CMA1, MAOB,
    RHEX, SIGLEC6, GCSAML, SLC24A3, CDK15, IL18R1]
  negative_markers: [CLC, IL3RA, LYZ, CD3E, CD34]
  mouse_defining_markers: [Cpa3, Cma1, Kit]
  mouse_markers: [Cpa3, Cma1, Mcpt4, Tpsb2, Kit, Ms4a2, Fcer1a, Gata2, Hdc, Il1rl1, Slc18a2, Tph1, Mrgprb2, Mrgprb1,
    Tpsab1, Mcpt1, Mcpt2, Rgs13, Hs3st1, Slc6a4]
  mouse_negative_markers: [Mcpt8, S100a9, Cd3e, Csf1r]

- name: Platelet
  ontology_id: CL:0000233
  tissues: [everywhere]
  also_called: [Thrombocyte, Plt]
  defining_markers: [PPBP, PF4, ITGA2B]
  markers: [PPBP, PF4, TUBB1, GP9, ITGA2B, MPIG6B, TREML1, CMTM5, GP1BA, CLEC1B, GNG11, CAVIN2, NRGN, PTCRA, ACRBP,
    TMEM40, ITGB3, SH3BGRL2, GP6, PF4V1, RGS18, GP1BB]
  negative_markers: [PTPRC, CD34, CDH5, NPM1, FBL, NCL]
  mouse_markers: [Ppbp, Pf4, Tubb1, Gp9, Itga2b, Mpig6b, Treml1, Gp1bb, Gp5, Gp1ba, Clec1b, Alox12, Nrgn, Tmem40, Itgb3,
    Gp6, Gng11, Cd226, Mmrn1, Thbs1]
  mouse_negative_markers: [Ptprc, Cdh5]

- name: Erythroid cell
  ontology_id: CL:0000764
  tissues: [everywhere]
  also_called: [Eryth, Ery, Erythroid, Erythroid-like and erythroid precursor cell]
  defining_markers: [HBA1, ALAS2, AHSP]
  markers: [ALAS2, AHSP, HBA1, HBA2, HBB, SLC4A1, GYPA, CA1, HBD, HBM, HEMGN, KLF1, GYPB, EPB42, RHAG, SPTA1, ANK1,
    TRIM58, GATA1, BLVRB, SLC25A37, SNCA, HBG2, SPTB, FECH, TMCC2, RHCE]
  negative_markers: [PTPRC, CD74, TYROBP, VIM]
  mouse_defining_markers: [Hba-a1, Alas2, Klf1]
  mouse_markers: [Alas2, Hba-a1, Hba-a2, Hbb-bs, Hbb-bt, Slc4a1, Gypa, Hemgn, Klf1, Rhd, Epb42, Rhag, Spta1, Ank1,
    Ermap, Car1, Gata1, Cldn13, Trim10, Tspo2, Kel]
  subtypes:
    - name: Erythroblast
      ontology_id: CL:0000765
      tissues: [bone marrow, lymphoid organs, liver, blood]
      also_called: [Normoblast, Mid erythroid]
      defining_markers: [GYPA, KLF1, TFRC]
      markers: [GYPA, KLF1, TFRC, RHAG, SPTA1, GATA1, HMBS, ERMAP, KCNH2, ANK1, CD36, PRDX2, CA2, HEMGN, GYPB, CPOX]
      negative_markers: [CD34, SPINK2, PTPRC]
      mouse_markers: [Gypa, Klf1, Tfrc, Rhag, Rhd, Car2, Spta1, Hmbs, Ermap, Cpox, Ank1, Prdx2, Cldn13, Hemgn, Gata1]
    - name: Red blood cell
      ontology_id: CL:0000232
      tissues: [everywhere]
      also_called: [Erythrocyte, RBC, Reticulocyte]
      defining_markers: [SNCA, BPGM, SLC25A39]
      markers: [SNCA, BPGM, SLC25A39, DCAF12, TRIM58, FBXO7, ADIPOR1, MKRN1, STRADB, BNIP3L, NCOA4, TENT5C]
      negative_markers: [KLF1, TFRC, GATA1, CD36]
      mouse_markers: [Snca, Bpgm, Mkrn1, Fech, Tent5c, Slc25a39, Bnip3l, Ncoa4, Fbxo7, Dcaf12]

- name: Progenitor
  ontology_id: CL:0008001
  tissues: [blood, bone marrow, thymus, lymphoid organs, liver]
  also_called: [HSPC, Hematopoietic stem and progenitor cell, Hematopoietic progenitor cell, CD34+ cell,
    Progenitor cell, Blood progenitor]
  defining_markers: [CD34, PRSS57, CDK6]
  markers: [CD34, SPINK2, PRSS57, SMIM24, CYTL1, EGFL7, MYB, GATA2, CDK6, IGLL1, C1QTNF4, CRHBP, AVP, KIT, PROM1, NPR3,
    ERG, MPO, SOX4, MSI2, FLT3, ANGPT1, BAALC, HOXA9, ATP8B4]
  negative_markers: [AHSP, CDH5, CD3D, MS4A1, CD14, TPSB2]
  mouse_defining_markers: [Cd34, Kit, Cdk6]
  mouse_markers: [Cd34, Kit, Myb, Cdk6, Adgrg1, Gata2, Hlf, Meis1, Angpt1, Ctsg, Mpo, Prtn3, Flt3, Sox4, Msi2, Erg,
    Myct1, Hoxa9, Cd27, Bex6]
  mouse_negative_markers: [Gypa, Cdh5, Cd3d, Ms4a1, Ltf, Cma1]
  subtypes:
    - name: Haematopoietic stem cell
      ontology_id: CL:0000037
      tissues: [bone marrow, blood, liver]
      also_called: [HSC, Hematopoietic stem cell, HSC/MPP, MPP, Multipotent progenitor, LT-HSC]
      defining_markers: [AVP, CRHBP, MECOM]
      markers: [AVP, CRHBP, HLF, MECOM, HOPX, MLLT3, PROM1, NPR3, MEG3, NKAIN2, PCDH9, SPINK2]
      negative_markers: [MPO, GATA1, DNTT, CD38, ELANE]
      mouse_defining_markers: [Hlf, Mecom, Ly6a]
      mouse_markers: [Hlf, Mecom, Procr, Ly6a, Mpl, Ltb, Mllt3, Pdzk1ip1, Myct1, Meis1, Gcnt2, Hoxb5]
      mouse_negative_markers: [Mpo, Gata1, Dntt, Elane, Cd48]
    - name: Granulocyte-monocyte progenitor
      ontology_id: CL:0000557
      tissues: [bone marrow, lymphoid organs]
      also_called: [GMP, Promyelocyte, Myeloblast, Neutrophil-myeloid progenitor]
      stands_alone: true
      defining_markers: [MPO, ELANE, PRTN3]
      markers: [MPO, ELANE, AZU1, PRTN3, CTSG, MS4A3, RNASE2, PRSS57, RNASE3, CLEC11A, CST7, GFI1, CEBPA, CFD, CSTA,
        MYB, CDK6]
      negative_markers: [AVP, GATA1, DNTT, LTF, CD14]
      mouse_markers: [Mpo, Elane, Prtn3, Ctsg, Ms4a3, Nkg7, Cst7, Gfi1, Prss57, Cebpe, Plac8, Hp, Alas1, Gstm1, Myb,
        Cdk6, Kit]
    - name: Megakaryocyte-erythroid progenitor
      ontology_id: CL:0000050
      tissues: [bone marrow, lymphoid organs, liver]
      also_called: [MEP, Early erythroid, Erythroid progenitor]
      defining_markers: [GATA1, KLF1, GATA2]
      markers: [GATA1, KLF1, GATA2, CNRIP1, FCER1A, ITGA2B, CSF2RB, TFR2, APOC1, EPOR, TAL1, ZFPM1]
      negative_markers: [MPO, SPINK2, FLT3, DNTT]
      mouse_markers: [Gata1, Klf1, Car1, Gata2, Tfr2, Epor, Tal1, Zfpm1, Mfsd2b, Gfi1b, Aqp1, Ermap]
    - name: Lymphoid progenitor
      uncommon: true
      ontology_id: CL:0000051
      tissues: [bone marrow, thymus]
      also_called: [CLP, Common lymphoid progenitor, LMPP, ELP]
      defining_markers: [DNTT, FLT3, IL7R]
      markers: [DNTT, FLT3, IL7R, JCHAIN, LTB, ADA, MME, SATB1, CD7, MZB1, ACY3, IGHM]
      negative_markers: [ELANE, GATA1, CD19, PAX5, AVP]
      mouse_markers: [Dntt, Flt3, Il7r, Satb1, Ly6d, Notch1, Rag1, Ighm, Wfdc17, Mn1, Cd27]
    - name: Pro-B cell
      ontology_id: CL:0000826
      tissues: [bone marrow]
      also_called: [pro B, Pre-pro-B cell]
      stands_alone: true
      defining_markers: [DNTT, VPREB1, IGLL1]
      markers: [DNTT, VPREB1, IGLL1, EBF1, RAG1, RAG2, ARPP21, MME, CYGB, CD34, PAX5, ERG, VPREB3, CD79B, CD79A, SOX4,
        CD9, LEF1]
      negative_markers: [MS4A1, MPO, GATA1, CD3D]
      mouse_defining_markers: [Vpreb1a, Igll1, Dntt]
      mouse_markers: [Vpreb1a, Igll1, Dntt, Vpreb3, Ebf1, Cd79a, Cd79b, Rag1, Rag2, Pax5, Lef1, Il7r, Arpp21, Erg, Sox4,
        Myb]
    - name: Monocyte progenitor
      uncommon: true
      ontology_id: CL:0000040
      tissues: [bone marrow]
      also_called: [Monoblast, cMoP, Common monocyte progenitor]
      defining_markers: [IRF8, CSF1R, LYZ]
      markers: [LYZ, IRF8, MPO, CSF1R, RNASE2, RETN, CSTA, MS4A3, LY86, F13A1, CCR2, KLF4]
      negative_markers: [CD14, FCN1, GATA1, DNTT, LTF]
      mouse_defining_markers: [Irf8, Csf1r, F13a1]
      mouse_markers: [F13a1, Irf8, Ly6c2, Csf1r, Ms4a6c, Ly86, Ccr2, Mpo, Prtn3, Ctsg, Klf4, Slpi, Lgals1]
      mouse_negative_markers: [Ltf, Gata1, Dntt, Cebpe]
    - name: Dendritic cell progenitor
      uncommon: true
      ontology_id: CL:0001029
      tissues: [bone marrow]
      also_called: [CDP, Common dendritic progenitor, pre-DC]
      defining_markers: [IRF8, FLT3]
      markers: [IRF8, FLT3, SPIB, IL3RA, PLD4, TCF4, SCT, RUNX2, LGMN, CD74, CST3, CCDC50]
      negative_markers: [ELANE, GATA1, PAX5, CD14, GZMB]
      mouse_markers: [Flt3, Irf8, Csf1r, Cd74, Batf3, Id2, Ctsh, Cx3cr1, Tcf4, Cd7, Clec9a, Itgb7]
      mouse_negative_markers: [Elane, Gata1, Pax5]
    - name: Megakaryocyte progenitor
      uncommon: true
      ontology_id: CL:0000553
      tissues: [bone marrow]
      also_called: [MkP]
      defining_markers: [ITGA2B, PLEK, PBX1]
      markers: [ITGA2B, PLEK, PBX1, VWF, MPL, GP9, CMTM5, LTBP1, RAB27B, GP1BB, MED12L, PDLIM1]
      negative_markers: [MPO, DNTT, HBB, FLT3]
      mouse_markers: [Itga2b, Pf4, Pbx1, Mpl, Vwf, Plek, Rap1b, Cd9, Gp5, Rab27b, Gata2, Cavin2]
      mouse_negative_markers: [Mpo, Dntt, Car1, Flt3]
    - name: Basophil-mast cell progenitor
      uncommon: true
      ontology_id: CL:0002028
      tissues: [bone marrow]
      also_called: [BMCP, Eo/Baso/Mast progenitor, EBM]
      defining_markers: [HDC, CPA3, MS4A2]
      markers: [HDC, CPA3, MS4A2, GATA2, CLC, LMO4, CSF2RB, TPSAB1, PRG2, MS4A3, FCER1A, HPGDS]
      negative_markers: [DNTT, ELANE, HBB, AVP]
      mouse_defining_markers: [Cpa3, Ms4a2]
      mouse_markers: [Cpa3, Ms4a2, Gata2, Lmo4, Csrp3, Fcer1a, Hdc, Itgb7, Gzmb, Csf2rb, Prss34, Cd63]
      mouse_negative_markers: [Dntt, Elane, Car1]

- name: Megakaryocyte
  ontology_id: CL:0000556
  tissues: [bone marrow, lung, lymphoid organs, liver]
  also_called: [MK, Mega]
  defining_markers: [ITGA2B, PF4, MPL]
  markers: [ITGA2B, VWF, MPL, PLEK, PBX1, LTBP1, MMRN1, GATA1, FLI1, NFE2, GP1BA, ITGB3, SELP, MED12L, RAB27B, THBS1,
    GP9, PF4, MEIS1, GFI1B, GP6, PPBP, RGS18, CD226, P2RX1, NRGN, TREML1]
  negative_markers: [CDH5, AHSP, LYZ]
  mouse_markers: [Itga2b, Pf4, Mpl, Plek, Gp1bb, Gp9, Gp5, Vwf, Itgb3, Rab27b, Thbs1, Cd226, Mmrn1, Ltbp1, Nfe2, Gata1,
    Gfi1b, Selp, Ppbp, Treml1, Pbx1, Rgs18]

- name: AXL+ dendritic cell
  uncommon: true
  ontology_id: CL:0017009
  tissues: [blood, lymphoid organs, bone marrow]
  also_called: [ASDC, AS DC, Transitional dendritic cell, tDC]
  defining_markers: [AXL, SIGLEC6]
  markers: [AXL, SIGLEC6, PPP1R14A, DAB2, CD22, CD5, LILRA4, IL3RA, SCT, KLF4, CX3CR1, TCF4, PLD4, ADAM33, SIGLEC1, LTK]
  negative_markers: [GZMB, CD14, MS4A1, CD3E, C1QA]
  mouse_defining_markers: [Cx3cr1, Siglech]
  mouse_markers: [Cx3cr1, Siglech, Cd209a, Tcf4, Cd209e, Ngfr, Axl, Cd300c, Cd7, Flt3, Spib, Pld4]
  mouse_negative_markers: [Ccr9, C1qa, Ms4a1, Cd3e]
