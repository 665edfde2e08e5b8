# Model-written from the known biology of each type: T, NK, innate lymphoid, B and plasma cells.

- name: T cell
  ontology_id: CL:0000084
  tissues: [everywhere]
  also_called: [T, T lymphocyte, T lymph, Pan T cell]
  defining_markers: [CD3D, CD3E, CD247]
  markers: [CD3D, CD3E, CD3G, TRAC, CD2, IL32, IL7R, LCK, BCL11B, CD5, CD6, TRBC2, CD27, LAT, TRAT1, THEMIS, ITK, CD28,
    CAMK4, SKAP1, CD247, SIRPG, ICOS, CD8B, TRBC1, CD8A, CD40LG, GPR171]
  negative_markers: [KLRF1, SH2D1B, TYROBP, FCER1G, CD79A]
  mouse_defining_markers: [Cd3d, Cd3e, Cd247]
  mouse_markers: [Cd3d, Cd3e, Cd3g, Trac, Trbc2, Lat, Thy1, Lck, Bcl11b, Il7r, Cd5, Cd6, Cd28, Cd27, Themis, Itk, Skap1,
    Cd247, Tcf7, Camk4, Icos, Cd8b1, Trbc1, Ms4a4b, Cd2]
  mouse_negative_markers: [Ncr1, Cd79a, Lyz2, Csf1r]
  subtypes:
    - name: CD4 T cell
      ontology_id: CL:0000624
      also_called: [CD4 T, CD4+ T cell, CD4, T helper cell, Helper T cell, Th, Tconv]
      defining_markers: [CD4, CD40LG, CD28]
      markers: [CD4, CD40LG, MAL, LTB, TNFRSF4, TNFRSF25, IL2RA, CTLA4, ICOS, CD28, FHIT, TSHZ2, GPR183, IL6R, AQP3,
        CCR4, TRAT1, IL7R]
      negative_markers: [CD8A, CD8B, KLRD1, KLRK1]
      mouse_defining_markers: [Cd4, Cd40lg]
      mouse_markers: [Cd4, Cd40lg, Tnfrsf4, Izumo1r, Zbtb7b, Icos, Ctla4, Il2ra, Cd5, Cd28, Il6ra, Gpr183, Tnfsf8]
      mouse_negative_markers: [Cd8a, Cd8b1, Klrd1, Nkg7]
      subtypes:
        - name: Naive CD4 T cell
          ontology_id: CL:0000895
          also_called: [CD4 Naive, Naive CD4+ T cell, CD4 Tn, Tcm/Naive helper T cell]
          defining_markers: [CCR7, LEF1, SELL]
          markers: [CCR7, SELL, LEF1, TCF7, FHIT, ACTN1, BACH2, SATB1, TRABD2A, NOSIP, CHRM3-AS2, AIF1, EPHX2, AK5, MAL,
            PRKCQ-AS1, TSHZ2]
          negative_markers: [S100A4, KLRB1, ITGB1, PRDM1, FOXP3, LGALS1, MAF]
          mouse_markers: [Ccr7, Sell, Lef1, Tcf7, Satb1, Dapl1, Igfbp4, Actn1, Bach2, S1pr1, Klf2, Il6st]
          mouse_negative_markers: [Cd44, S100a4, S100a6, Cxcr3, Foxp3]
        - name: Memory CD4 T cell
          ontology_id: CL:0000897
          also_called: [CD4 Memory, Memory CD4+ T cell, CD4 Tm, Effector CD4+ T cell]
          defining_markers: [S100A4, ITGB1, ANXA1]
          markers: [S100A4, ITGB1, KLRB1, ANXA1, S100A11, AQP3, TNFRSF4, AHNAK, PRDM1, MAF, LGALS1, CRIP1, ANXA2,
            CD40LG, CCR6, RORA, IL7R, GPR183, CLDND1, NIBAN1, CDC14A]
          negative_markers: [FOXP3, IKZF2, RTKN2, CXCL13, ACTN1, BACH2, TRABD2A, CHRM3-AS2, AIF1]
          mouse_defining_markers: [S100a4, Cd44, Itgb1]
          mouse_markers: [S100a4, Cd44, S100a6, Itgb1, Cxcr3, Icos, Maf, Ahnak, Lgals1, Id2, Rora, Cxcr6, Cd40lg,
            Ctla2a, S100a11, Il18r1]
          mouse_negative_markers: [Foxp3, Ikzf2, Dapl1]
          subtypes:
            - name: Central memory CD4 T cell
              uncommon: true
              ontology_id: CL:0000904
              also_called: [CD4 TCM, CD4+ central memory T cell]
              defining_markers: [CCR7, SELL]
              markers: [CCR7, SELL, TCF7, LEF1, MAL, CD27, PASK, TSHZ2, AQP3, ICAM2, CCR4, LIMS1]
              negative_markers: [CCL5, GZMK, GZMA, NKG7]
            - name: Effector memory CD4 T cell
              uncommon: true
              ontology_id: CL:0000905
              also_called: [CD4 TEM, CD4+ effector memory T cell, Tem/Effector helper T cell]
              defining_markers: [CCL5, GZMK, GZMA]
              markers: [CCL5, GZMK, GZMA, KLRB1, LYAR, KLRG1, CST7, HOPX, CXCR3, IFNG-AS1, CCR5, CCR2, IL7R]
              negative_markers: [CCR7, SELL, LEF1]
              mouse_defining_markers: [Ccl5, Cxcr3, Ccr2]
              mouse_markers: [Ccl5, Cxcr3, Nkg7, Ccr2, Id2, Hopx, Ccr5, Tbx21, Ifng, Gzmk, Ly6c2, Il18rap]
            - name: Tissue-resident memory CD4 T cell
              uncommon: true
              tissues: [lung, gut, stomach, skin, liver, mouth and oesophagus, kidney, uterus, tumour]
              also_called: [CD4 Trm, Resident memory CD4+ T cell]
              defining_markers: [ITGA1, ITGAE, CXCR6]
              markers: [CXCR6, ITGA1, ITGAE, RGS1, CD69, HOPX, ALOX5AP, CKLF, CAPG, PTGER4, MYADM, GLUL, CD101, SPRY1]
              negative_markers: [KLF2, S1PR1, SELL, CCR7]
        - name: Regulatory T cell
          ontology_id: CL:0000792
          also_called: [Treg, T regulatory cell, CD4 Treg, T reg]
          defining_markers: [FOXP3]
          markers: [FOXP3, IL2RA, CTLA4, IKZF2, TIGIT, RTKN2, TNFRSF18, BATF, CCR8, LAYN, IL1R2, ENTPD1, TBC1D4, FANK1,
            IKZF4, TNFRSF4, STAM, F5]
          negative_markers: [CD40LG, CCL5]
          mouse_markers: [Foxp3, Il2ra, Ctla4, Ikzf2, Tnfrsf4, Tnfrsf18, Izumo1r, Tigit, Ccr8, Nrp1, Tnfrsf9, Ikzf4,
            Lrrc32]
          mouse_negative_markers: [Cd40lg, Ccl5, Dapl1]
        - name: Follicular helper T cell
          uncommon: true
          ontology_id: CL:0002038
          tissues: [lymphoid organs, gut, stomach, lung, mouth and oesophagus, thyroid, bone, tumour]
          also_called: [Tfh, T follicular helper cell]
          defining_markers: [CXCR5, CXCL13, TOX2]
          markers: [CXCL13, CXCR5, PDCD1, TOX2, IL21, BCL6, CD200, ICA1, GNG4, TOX, BTLA, NMB, SH2D1A, ICOS, MAF]
          negative_markers: [FOXP3, IL2RA, CCL5, ANXA1]
          mouse_defining_markers: [Cxcr5, Tox2, Il21]
          mouse_markers: [Cxcr5, Pdcd1, Bcl6, Il21, Tox2, Sostdc1, Tnfsf8, Cd200, Tox, Btla, Sh2d1a, Ascl2]
        - name: Th17 cell
          uncommon: true
          ontology_id: CL:0000899
          tissues: [gut, skin, mouth and oesophagus, lung, brain, tumour]
          also_called: [Th17, T helper 17 cell, Type 17 helper T cell]
          defining_markers: [IL17A, IL23R, RORC]
          markers: [IL17A, IL17F, IL23R, RORC, CCL20, IL22, IL26, CCR6, CTSH, IL4I1, IL1R1, PTPN13]
          negative_markers: [FOXP3, CCR7, SELL, GZMK]
          mouse_markers: [Il17a, Il17f, Il23r, Rorc, Tmem176a, Tmem176b, Il22, Ccr6, Il1r1, Ramp1, Ltb4r1, Il17re, Rora,
            Ccl20]
        - name: Cytotoxic CD4 T cell
          uncommon: true
          ontology_id: CL:0000934
          tissues: [blood, bone marrow, lymphoid organs, lung, liver, tumour]
          also_called: [CD4 CTL, CD4+ cytotoxic T cell]
          defining_markers: [GZMH, GZMB, NKG7]
          markers: [GZMH, NKG7, FGFBP2, GNLY, GZMB, PRF1, CX3CR1, ADGRG1, ZNF683, S1PR5, ZEB2, CCL4]
          negative_markers: [CCR7, CD27, CD28, LTB]
          mouse_defining_markers: [Gzmb, Nkg7]
          mouse_markers: [Nkg7, Gzmb, Prf1, Cx3cr1, Adgrg1, S1pr5, Zeb2, Ccl4]
    - name: CD8 T cell
      ontology_id: CL:0000625
      also_called: [CD8 T, CD8+ T cell, CD8, Cytotoxic T cell, T cytotoxic cell, CTL]
      defining_markers: [CD8A, CD8B]
      markers: [CD8A, CD8B, CTSW, NKG7, CCL5, KLRK1, KLRD1, LINC02446, CRTAM, NELL2, CST7, GZMH]
      negative_markers: [CD4, CD40LG, TNFRSF4, FOXP3]
      mouse_defining_markers: [Cd8a, Cd8b1]
      mouse_markers: [Cd8a, Cd8b1, Nkg7, Ctsw, Klrd1, Ccl5, Ly6c2, Klrk1, Runx3, Crtam, Eomes, Itgae]
      subtypes:
        - name: Naive CD8 T cell
          ontology_id: CL:0000900
          also_called: [CD8 Naive, Naive CD8+ T cell, CD8 Tn, Tcm/Naive cytotoxic T cell]
          defining_markers: [CCR7, LEF1, SELL]
          markers: [CCR7, SELL, LEF1, TCF7, NELL2, NOSIP, ACTN1, BACH2, S100B, MAL, TRABD2A, AIF1, LINC02446, LDLRAP1]
          negative_markers: [CCL5, GZMA, GZMK, CST7, GZMH]
          mouse_markers: [Ccr7, Sell, Lef1, Tcf7, Dapl1, Satb1, Ccr9, Actn1, Bach2, Igfbp4, Il6st, S1pr1]
          mouse_negative_markers: [Ccl5, Gzmk, Cd44, Cxcr3, S100a6]
        - name: Memory CD8 T cell
          ontology_id: CL:0000909
          also_called: [CD8 Memory, Memory CD8+ T cell, CD8 Tm]
          defining_markers: [CCL5, GZMK, GZMA]
          markers: [CCL5, NKG7, GZMA, GZMK, GZMH, CST7, KLRG1, PRF1, S100A4, EOMES, CCL4, ANXA1, HOPX, SAMD3]
          negative_markers: [CXCL13, HAVCR2, ENTPD1, CTLA4, LAYN, ACTN1, BACH2, TRABD2A]
          mouse_defining_markers: [Ccl5, Gzmk, Ly6c2]
          mouse_markers: [Ccl5, Ly6c2, Gzmk, Cxcr3, Ctla2a, Il2rb, Eomes, Cd44, S100a6, Ahnak, Klrc1, Hopx, Nkg7, Gzmm,
            Klrk1, Id2]
          mouse_negative_markers: [Havcr2, Entpd1, Dapl1]
          subtypes:
            - name: Effector memory CD8 T cell
              uncommon: true
              ontology_id: CL:0000913
              also_called: [CD8 TEM, GZMK+ CD8 T cell, Tem/Trm cytotoxic T cell]
              defining_markers: [GZMK]
              markers: [GZMK, CMC1, CD27, EOMES, CXCR3, CRTAM, SH2D1A, CD28, COTL1, CCR5, TCF7, DTHD1]
              negative_markers: [FGFBP2, CX3CR1, GNLY, FCGR3A]
              mouse_markers: [Gzmk, Cxcr3, Cd27, Eomes, S100a4, Ccr5, Sh2d1a, Cd28, Itga4, Ccl4, Lgals1, Cxcr6]
              mouse_negative_markers: [Cx3cr1, Sell]
            - name: Terminal effector CD8 T cell
              uncommon: true
              ontology_id: CL:0001062
              also_called: [CD8 TEMRA, TEMRA, Effector CD8+ T cell, CD8 Teff, Tem/Temra cytotoxic T cell]
              defining_markers: [FGFBP2, GZMH, CX3CR1]
              markers: [FGFBP2, GZMH, GZMB, GNLY, CX3CR1, FCGR3A, ADGRG1, S1PR5, PRSS23, SPON2, ZEB2, TBX21, FCRL6]
              negative_markers: [GZMK, CD28, CD27, LTB]
              mouse_defining_markers: [Cx3cr1, Klrg1, Zeb2]
              mouse_markers: [Cx3cr1, Klrg1, Gzma, Gzmb, S1pr5, Zeb2, Tbx21, Klre1, Klrc1, Prf1, Spn, Lgals1]
              mouse_negative_markers: [Cd27, Tcf7, Ltb, Cxcr3]
            - name: Central memory CD8 T cell
              uncommon: true
              ontology_id: CL:0000907
              also_called: [CD8 TCM, CD8+ central memory T cell]
              defining_markers: [IL7R, SELL, TCF7]
              markers: [IL7R, SELL, TCF7, CCR7, LTB, GPR183, CD27, CD28, LEF1, NELL2, PASK, CXCR3]
              negative_markers: [GZMH, GZMB, FGFBP2, CCL4]
              mouse_markers: [Sell, Il7r, Ly6c2, Tcf7, Ccr7, Il2rb, Eomes, Ctla2a, Sidt1, Cxcr3, Klra7, Samd3]
              mouse_negative_markers: [Gzmb, Cx3cr1, Klrg1, Cxcr6]
            - name: Tissue-resident memory CD8 T cell
              uncommon: true
              tissues: [lung, gut, stomach, skin, liver, mouth and oesophagus, lymphoid organs, kidney, bladder,
                pancreas, breast, prostate, uterus, placenta, fat, brain, tumour]
              also_called: [CD8 Trm, Trm, Tissue-resident memory T cell, Resident memory CD8+ T cell]
              defining_markers: [ITGA1, ITGAE, ZNF683]
              markers: [ITGA1, ZNF683, ITGAE, CXCR6, XCL1, XCL2, KLRC1, HOPX, CAPG, RGS1, CD69, CD101, SPRY1, LDLRAD4,
                GPR15]
              negative_markers: [KLF2, S1PR1, SELL, FGFBP2, KLRG1]
              mouse_defining_markers: [Itgae, Itga1, Cxcr6]
              mouse_markers: [Itgae, Itga1, Cxcr6, Cd69, Rgs1, Xcl1, Cd101, Cdh1, Chn2, Gzmb, Cd244a, Litaf, Inpp4b]
              mouse_negative_markers: [Klf2, S1pr1, Sell, Klrg1, Cx3cr1]
        - name: Exhausted CD8 T cell
          ontology_id: CL:0020031
          tissues: [everywhere]
          also_called: [Tex, CD8 Tex, Exhausted T cell, Exhausted CD8+ T cell, Dysfunctional CD8 T cell]
          defining_markers: [HAVCR2, PDCD1, CXCL13]
          markers: [HAVCR2, PDCD1, CXCL13, LAG3, TIGIT, CTLA4, TOX, ENTPD1, TNFRSF9, LAYN, VCAM1, KRT86, PHLDA1, MYO7A,
            GZMB, RBPJ, SIRPG]
          negative_markers: [IL7R, KLRG1, TCF7, CCR7, FGFBP2]
          mouse_defining_markers: [Havcr2, Pdcd1]
          mouse_markers: [Havcr2, Pdcd1, Lag3, Tigit, Ctla4, Tox, Entpd1, Tnfrsf9, Cd244a, Cd160, Nr4a2, Rgs16]
    - name: MAIT cell
      ontology_id: CL:0000940
      tissues: [blood, bone marrow, lymphoid organs, liver, lung, gut, kidney]
      also_called: [MAIT, Mucosal-associated invariant T cell]
      defining_markers: [SLC4A10, TRAV1-2]
      markers: [SLC4A10, TRAV1-2, KLRB1, NCR3, ZBTB16, RORC, IL23R, CXCR6, IL18RAP, LTK, CEBPD, ME1, GZMK, DPP4]
      negative_markers: [CD4, CCR7, GZMH, FGFBP2, TRDC]
      mouse_defining_markers: [Zbtb16, Rorc]
      mouse_markers: [Zbtb16, Rorc, Il23r, Cxcr6, Il18r1, Tmem176a, Tmem176b, Trav1, Il7r, Ramp1, Serpinb1a, Il17re,
        Ltb4r1]
      mouse_negative_markers: [Trdc, Cd4, Ccr7, Sell]
    - name: γδ T cell
      uncommon: true
      ontology_id: CL:0000798
      also_called: [gdT, Gamma delta T cell, Tgd, gd T cell, γδ-T cell]
      defining_markers: [TRDC, TRDV2, TRDV1]
      markers: [TRDC, TRGC1, TRDV2, TRGV9, TRDV1, TRGC2, KLRC1, KLRC2, KLRC3, CD160, IKZF2, TRGV4]
      negative_markers: [CD4, CD8B, TRAC, CD40LG]
      mouse_defining_markers: [Trdc, Trgc1, Trgc2]
      mouse_markers: [Trdc, Trgc1, Trgc2, Trdv4, Sox13, Blk, Scart1, Scart2, Il23r, Rorc, Il17a, Trgc4]
      mouse_negative_markers: [Cd4, Cd8b1, Trac]
    - name: Thymocyte
      ontology_id: CL:0000893
      tissues: [thymus]
      also_called: [Immature T cell, Developing T cell]
      stands_alone: true
      defining_markers: [DNTT, RAG1, CD1E]
      markers: [DNTT, RAG1, PTCRA, CD1E, CD1B, CD1A, RAG2, ARPP21, SOX4, CCR9, MZB1, TFDP2, MYB, CD1C, CD3D, ADA, LCK,
        ELOVL4, TCF7]
      negative_markers: [CCL5, NKG7, KLF2, S1PR1]
      mouse_defining_markers: [Dntt, Rag1, Ptcra]
      mouse_markers: [Dntt, Rag1, Ptcra, Rag2, Arpp21, Sox4, Ccr9, Endou, Cd24a, Myb, Tfdp2, Rorc, Cd3d, Cd3g, Tcf7,
        Ldhb]
      subtypes:
        - name: Double-negative thymocyte
          uncommon: true
          ontology_id: CL:0002489
          also_called: [DN thymocyte, DN]
          defining_markers: [PTCRA, IGLL1, NOTCH1]
          markers: [PTCRA, IGLL1, NOTCH1, HES1, CD34, JCHAIN, TRDC, TRGC2, NOTCH3, DTX1, FXYD2, SMIM24]
          negative_markers: [CD8A, CD8B, RORC]
          mouse_defining_markers: [Ptcra, Il2ra, Notch1]
          mouse_markers: [Ptcra, Il2ra, Notch1, Hes1, Notch3, Dtx1, Kit, Cpa3, Trdc, Hivep3, Erg, Spib]
        - name: Double-positive thymocyte
          ontology_id: CL:0000809
          also_called: [DP thymocyte, DP]
          defining_markers: [CD8A, CD8B]
          markers: [CD8A, CD8B, CD4, RORC, AQP3, SH2D1A, TRAC, THEMIS, ELOVL4, SMPD3, SATB1, CD1B]
          negative_markers: [CD34, IGLL1, HES1]
          mouse_defining_markers: [Cd8a, Cd8b1]
          mouse_markers: [Cd8a, Cd8b1, Cd4, Rorc, Aqp3, Sh2d1a, Trac, Themis, Elovl4, Smpd3, Satb1]
    - name: NKT cell
      uncommon: true
      ontology_id: CL:0000814
      tissues: [liver, thymus, lymphoid organs, fat]
      also_called: [NKT, Natural killer T cell, iNKT, Invariant NKT cell]
      defining_markers: [TRAV10, TRBV25-1]
      markers: [TRAV10, TRBV25-1, ZBTB16, KLRB1, IL18RAP, CXCR6, DPP4, NCR3, IL12RB2, CCR5, IL4, GZMK]
      negative_markers: [SLC4A10, TRAV1-2, TRDC, CD8B, CCR7, FGFBP2]
      mouse_defining_markers: [Zbtb16, Klrb1c]
      mouse_markers: [Klrb1c, Zbtb16, Cxcr6, Xcl1, Il2rb, Trav11, Klrk1, Il4, Cd160, Socs2, Ly6c2, Gimap4, Id2, Tbx21,
        Il12rb2]
      mouse_negative_markers: [Cd8b1, Cd8a, Trdc, Ccr7, Sell, Eomes, Foxp3]

- name: NK cell
  ontology_id: CL:0000623
  tissues: [everywhere]
  also_called: [NK, Natural killer cell]
  defining_markers: [KLRD1, KLRF1, NCR1]
  markers: [KLRF1, GNLY, KLRD1, NKG7, PRF1, SH2D1B, NCR1, NCAM1, GZMB, KLRC1, XCL2, XCL1, IL2RB, CLIC3, SPON2, TRDC,
    CD7, CTSW, CD160, TXK, S1PR5, IL18RAP, KLRB1, GZMA, CMC1, HOPX, MATK, CD247, FGFBP2, TTC38]
  negative_markers: [CD3D, CD3G, CD8B, CD5, THEMIS]
  mouse_defining_markers: [Ncr1, Klrb1c, Klre1]
  mouse_markers: [Ncr1, Klrb1c, Gzma, Klre1, Nkg7, Prf1, Klrk1, Klrd1, Il2rb, Klra8, Klra4, Klra9, Klra7, Eomes, Gzmb,
    Xcl1, Klri2, Klrc2, Ccl5, Txk, Itga2, Car2]
  mouse_negative_markers: [Cd3d, Cd3g, Cd3e, Cd8b1, Cd5]
  subtypes:
    - name: CD56-dim NK cell
      uncommon: true
      mouse_name: Mature NK cell
      ontology_id: CL:0000939
      also_called: [CD16+ NK cell, NK CD56dim, CD56dim NK, Cytotoxic NK cell]
      defining_markers: [FCGR3A, FGFBP2]
      markers: [FCGR3A, FGFBP2, SPON2, CX3CR1, GZMH, GZMB, S1PR5, PRSS23, ADGRG1, MYOM2, AKR1C3, KIR2DL3, ZEB2]
      negative_markers: [GZMK, IL7R, CXCR6, ITGA1]
      mouse_defining_markers: [Itgam, Klrg1, Zeb2]
      mouse_markers: [Itgam, Klrg1, Cx3cr1, S1pr5, Zeb2, Cma1, Ly6c2, Gzmb, Spn, Klf2]
      mouse_negative_markers: [Cd27, Il7r, Cxcr6, Itga1]
    - name: CD56-bright NK cell
      uncommon: true
      mouse_name: Immature NK cell
      ontology_id: CL:0000938
      also_called: [CD16- NK cell, NK CD56bright, CD56bright NK]
      defining_markers: [XCL1, GZMK, KLRC1]
      markers: [GZMK, XCL1, KLRC1, SELL, IL7R, TCF7, SPTSSB, COTL1, CAPG, GPR183, KIT, IL18R1, TNFRSF18, PPP1R9A]
      negative_markers: [FGFBP2, FCGR3A, CX3CR1, GZMH]
      mouse_defining_markers: [Cd27, Xcl1, Ctla2a]
      mouse_markers: [Cd27, Xcl1, Ctla2a, Emb, Tcf7, Ltb, Cd7, Cxcr3, Ccr2, Kit]
      mouse_negative_markers: [Itgam, Klrg1, Cx3cr1]
    - name: Uterine NK cell
      uncommon: true
      ontology_id: CL:4052028
      tissues: [uterus, placenta]
      also_called: [dNK, uNK, Decidual NK cell]
      defining_markers: [ITGA1, CD9, KIR2DL4]
      markers: [ITGA1, CD9, CSF1, KIR2DL4, SPINK2, ENTPD1, CYP26A1, B4GALNT1, KRT86, KRT81, CDHR1, ZNF683]
      negative_markers: [FGFBP2, FCGR3A, SELL, CX3CR1]
      mouse_defining_markers: [Itga1, Gzmc]
      mouse_markers: [Itga1, Gzmc, Gzmd, Gzme, Gzmf, Gzmg, Cd9, Spp1, Ctsg, Eomes, Havcr2, Tnfrsf9]
      mouse_negative_markers: [Sell, Cx3cr1, S1pr5]
    - name: Tissue-resident NK cell
      uncommon: true
      tissues: [liver, lymphoid organs, bone marrow, gut, lung]
      also_called: [trNK, CXCR6+ NK cell, Liver-resident NK cell]
      defining_markers: [CXCR6, CD160, EOMES]
      markers: [CD160, CXCR6, EOMES, XCL1, XCL2, GZMK, CCL3, TIGIT, CD69, IRF8, TOX2, LDB2, SPRY2]
      negative_markers: [FGFBP2, CX3CR1, SELL, GZMH, S1PR5]
      mouse_defining_markers: [Itga1, Cxcr6]
      mouse_markers: [Itga1, Eomes, Cxcr6, Cd69, Xcl1, Cd160, Tigit, Rgs1, Cxcr3, Ctla2a]
      mouse_negative_markers: [Klf2, Cx3cr1, Sell, S1pr5]

- name: Type 2 innate lymphoid cell
  uncommon: true
  ontology_id: CL:0001069
  tissues: [lung, gut, skin, fat, stomach, bone marrow, pancreas]
  also_called: [ILC2, Nuocyte]
  defining_markers: [IL1RL1, PTGDR2, IL17RB]
  markers: [PTGDR2, IL1RL1, IL17RB, GATA3, IL13, IL5, HPGDS, IL9R, KLRB1, IL7R, KRT1, IL2RA, KLRG1, RORA, AREG, HPGD,
    TNFRSF18, MAF, PKIB]
  negative_markers: [CD3D, CD3G, TPSAB1, CPA3, MS4A2, NKG7]
  mouse_defining_markers: [Il1rl1, Il17rb]
  mouse_markers: [Il1rl1, Gata3, Il17rb, Il5, Il13, Arg1, Calca, Nmur1, Klrg1, Il7r, Il2ra, Rora, Areg, Ccr8, Hs3st1,
    Icos, Csf2, Il9r, Ltb4r1, Cxcr6]
  mouse_negative_markers: [Cd3d, Cd3g, Cd3e, Cpa3, Ncr1, Foxp3]

- name: Type 3 innate lymphoid cell
  uncommon: true
  ontology_id: CL:0001071
  tissues: [gut, lymphoid organs, uterus, placenta, thymus, skin, mouth and oesophagus]
  also_called: [ILC3, LTi, Lymphoid tissue inducer cell]
  defining_markers: [IL23R, KIT, RORC]
  markers: [IL23R, KIT, RORC, PCDH9, IL1R1, NCR2, IL4I1, LST1, IL22, IL7R, KLRB1, SPINK2, TNFSF11, KRT81, KRT86, TOX2,
    AHR, LIF, TNFRSF25, SCN1B, LTB, TNFRSF18, TNFRSF4, AREG]
  negative_markers: [CD3D, CD3G, NKG7, PRF1, TPSAB1, CPA3, LYZ]
  mouse_markers: [Rorc, Il23r, Il22, Kit, Il1r1, Il7r, Ccr6, Tnfsf11, Tmem176a, Tmem176b, Cxcr6, Il17f, Lta, Klrb1b,
    Cxcr5, Il18r1, Tox2, Nrp1, Ffar2, Csf2]
  mouse_negative_markers: [Cd3d, Cd3g, Cd3e, Eomes, Cpa3, Lyz2]

- name: B cell
  ontology_id: CL:0000236
  tissues: [everywhere]
  also_called: [B, B lymphocyte]
  defining_markers: [CD79A, MS4A1, BANK1]
  markers: [MS4A1, CD79A, CD79B, CD19, BANK1, CD22, PAX5, VPREB3, FCRLA, BLK, TNFRSF13C, IGHD, FCRL1, LINC00926, EBF1,
    RALGPS2, TCL1A, FCER2, CD24, IGHM, AFF3, NIBAN3, CXCR5, CD74, CD37, BACH2, P2RX5, ARHGAP24, CD72, FCRL2]
  negative_markers: [TYROBP, FCER1G, SDC1]
  mouse_markers: [Cd79a, Ms4a1, Cd79b, Cd19, Ebf1, Ighd, Bank1, Fcmr, Pax5, Cd22, Fcrla, Blk, Tnfrsf13c, Vpreb3,
    H2-DMb2, H2-Ob, Fcer2a, Cr2, Ralgps2, Iglc2, Iglc3, Cxcr5, Cd74, Cd37]
  mouse_negative_markers: [Fcer1g, Sdc1, Siglech]
  subtypes:
    - name: Naive B cell
      ontology_id: CL:0000788
      also_called: [B naive, Follicular B cell]
      defining_markers: [IGHD, TCL1A, FCER2]
      markers: [TCL1A, IGHD, FCER2, IL4R, YBX3, BACH2, PLPP5, CD200, COL19A1, IGHM, HVCN1, FCRL1, BTG1, SELL]
      negative_markers: [CD27, TNFRSF13B, AIM2, MME, RGS13, IGHG1]
      mouse_defining_markers: [Ighd, Fcer2a]
      mouse_markers: [Ighd, Fcer2a, Sell, Cd55, Ccr7, Cr2, Icosl, Satb1, Klf2, Bach2, Cd200, Il4ra]
      mouse_negative_markers: [Aicda, Rgs13, Zbtb32, Cd93, Vpreb1a]
    - name: Memory B cell
      ontology_id: CL:0000787
      also_called: [B memory, Bmem, MBC, B intermediate]
      defining_markers: [CD27, TNFRSF13B, AIM2]
      markers: [CD27, TNFRSF13B, AIM2, GPR183, CLECL1P, IGHG1, IGHA1, IGHG2, COCH, SSPN, CD86, SCIMP, ANXA2, CRIP1,
        S100A10, ITGB1]
      negative_markers: [TCL1A, IL4R, MME, RGS13]
      mouse_defining_markers: [Cd80, Zbtb32, Nt5e]
      mouse_markers: [Cd80, Nt5e, Pdcd1lg2, Zbtb32, Ighg1, Ighg2b, Ighg2c, Cd86, Bhlhe41, Itgax, Zeb2, Fcrl5]
      mouse_negative_markers: [Fcer2a, Ighd, Aicda, Rgs13]
      subtypes:
        - name: Age-associated B cell
          uncommon: true
          ontology_id: CL:4033094
          also_called: [Atypical B cell, Atypical memory B cell]
          defining_markers: [ITGAX, FCRL5, TBX21]
          markers: [FCRL5, ITGAX, TBX21, ZEB2, FGR, FCRL3, FCRL4, ZBTB32, LILRB1, PALS2, HCK, SOX5]
          negative_markers: [CR2, FCER2, CCR7]
          mouse_markers: [Itgax, Tbx21, Zeb2, Fcrl5, Itgam, Zbtb32, Cxcr3, Apoe, Ahnak, Hck]
    - name: Germinal centre B cell
      ontology_id: CL:0000844
      tissues: [lymphoid organs, gut, tumour, stomach, mouth and oesophagus]
      also_called: [GC B cell, Germinal center B cell, GCB]
      defining_markers: [RGS13, AICDA, MEF2B]
      markers: [RGS13, AICDA, MEF2B, BCL6, LMO2, MYBL1, SERPINA9, S1PR2, MME, NEIL1, ELL3, GCSAM, SUGCT, NUGGC, FAS,
        MARCKSL1, CD38]
      negative_markers: [IGHD, CCR7, GPR183, DNTT]
      mouse_markers: [Aicda, Rgs13, Mef2b, S1pr2, Bcl6, Fas, Gcsam, Nuggc, Mybl1, Basp1, Eaf2, Neil1, Lipc, Rassf6]
      mouse_negative_markers: [Ighd, Ccr7, Sell, Dntt]
      subtypes:
        - name: Dark-zone B cell
          uncommon: true
          ontology_id: CL:0009112
          also_called: [Centroblast, DZ B cell]
          defining_markers: [AICDA, CXCR4]
          markers: [AICDA, CXCR4, FOXP1, MME, SUGCT, GCSAM, TCF3, FOXO1, BACH2, POLH, LIG4, BCL2L11]
          negative_markers: [CD83, BCL2A1, EBI3]
        - name: Light-zone B cell
          uncommon: true
          ontology_id: CL:0009111
          also_called: [Centrocyte, LZ B cell]
          defining_markers: [CD83, BCL2A1, LMO2]
          markers: [CD83, BCL2A1, LMO2, EBI3, CD86, CD40, FCER2, SLAMF1, MYC, BATF, CXCR5, TRAF1]
          negative_markers: [AICDA, CXCR4, FOXP1]
          mouse_defining_markers: [Cd83, Cd86, Lmo2]
          mouse_markers: [Cd83, Bcl2a1b, Lmo2, Ebi3, Cd86, Cd40, Fcer2a, Slamf1, Myc, Batf, Cxcr5, Traf1]
    - name: Precursor B cell
      uncommon: true
      ontology_id: CL:0000817
      tissues: [bone marrow]
      also_called: [Pre-B cell, pre B, Small pre-B cell, Large pre-B cell]
      defining_markers: [IGLL1, VPREB1, SOX4]
      markers: [IGLL1, VPREB1, RAG1, MME, SOX4, CD9, RAG2, ARPP21, CD38, BCL7A, MYB, NEIL1, ACSM3, LEF1]
      negative_markers: [BANK1, FCER2, CD27, CD34]
      mouse_defining_markers: [Rag1, Sox4, Myb]
      mouse_markers: [Vpreb3, Rag1, Rag2, Il7r, Cd93, Sox4, Myb, Il2ra, Cecr2, Igll1, Vpreb1a, Cd24a, Atp1b1]
      mouse_negative_markers: [Ighd, Fcer2a, Ms4a1, Cr2]
    - name: Immature B cell
      uncommon: true
      ontology_id: CL:0000816
      tissues: [bone marrow, lymphoid organs]
      also_called: [Transitional B cell]
      defining_markers: [CD24, MME, CD38]
      markers: [CD9, CD24, CD38, MME, TCL1A, SOX4, VPREB3, NEIL1, ACSM3, PCDH9, TCL1B, PLD4]
      negative_markers: [DNTT, IGLL1, CD27, RAG1]
      mouse_defining_markers: [Cd93, Cd24a]
      mouse_markers: [Cd93, Cd24a, Vpreb3, Ms4a1, Iglc1, Spib, Ly6d, Siglecg, Atp1b1, Myb, Pld4, Niban3]
      mouse_negative_markers: [Fcer2a, Cr2, Igll1, Dntt]
    - name: Marginal zone B cell
      uncommon: true
      ontology_id: CL:0000845
      tissues: [lymphoid organs]
      also_called: [MZ B cell, MZB]
      defining_markers: [CD1C, CR2]
      markers: [CD1C, CR2, CD1D, PLD4, MZB1, TNFRSF13B, CD27, IGHM, NOTCH2, DTX1, S1PR3, GPR183]
      negative_markers: [TCL1A, FCER2, IGHG1, IGHA1, RGS13]
      mouse_defining_markers: [Cr2, Cd1d1]
      mouse_markers: [Cr2, Cd1d1, Cd9, S1pr3, Dtx1, Mzb1, Myof, Atxn1, Ffar2, Pde4d, Cd36, Ackr3]
      mouse_negative_markers: [Fcer2a, Aicda, Cd93]

- name: Plasma cell
  ontology_id: CL:0000786
  tissues: [everywhere]
  also_called: [Plasma, Plasmablast, Plasma B cell, Antibody-secreting cell, ASC, Plasmacyte]
  defining_markers: [MZB1, JCHAIN, POU2AF1]
  markers: [MZB1, JCHAIN, DERL3, TNFRSF17, XBP1, FKBP11, SDC1, FCRL5, SEC11C, POU2AF1, TXNDC5, PRDM1, SLAMF7, IRF4,
    TENT5C, PIM2, SPAG4, CD27, IGHG1, IGHA1, IGKC, SSR4, IGHG3, IGLC2, CD38, IGHG4, IGHG2, SDF2L1, TXNDC11]
  negative_markers: [MS4A1, LILRA4, PLD4, BANK1, CD3E, TYROBP]
  mouse_markers: [Jchain, Mzb1, Derl3, Sdc1, Tnfrsf17, Xbp1, Fkbp11, Eaf2, Pou2af1, Txndc5, Prdm1, Slamf7, Irf4, Tent5c,
    Sec11c, Edem1, Creld2, Tnfrsf13b, Igha, Igkc]
  mouse_negative_markers: [Ms4a1, Siglech, Ighd, Bank1, Cd3e]
  subtypes:
    - name: IgA plasma cell
      uncommon: true
      ontology_id: CL:0000987
      tissues: [gut, stomach, lung, mouth and oesophagus, breast, lymphoid organs, bone marrow, blood, tumour]
      defining_markers: [IGHA1, IGHA2]
      markers: [IGHA1, IGHA2, CCR10, CCR9]
      negative_markers: [IGHG1, IGHG3, IGHG4]
      mouse_defining_markers: [Igha]
      mouse_markers: [Igha, Ccr10, Ccr9]
      mouse_negative_markers: [Ighg1, Ighg2b, Ighg2c]
    - name: IgG plasma cell
      uncommon: true
      ontology_id: CL:0000985
      tissues: [everywhere]
      defining_markers: [IGHG1, IGHG3, IGHG2]
      markers: [IGHG1, IGHG3, IGHG2, IGHG4]
      negative_markers: [IGHA1, IGHA2, CCR10]
      mouse_defining_markers: [Ighg1, Ighg2b, Ighg2c]
      mouse_markers: [Ighg1, Ighg2b, Ighg2c, Ighg3]
      mouse_negative_markers: [Igha, Ccr10]

- name: Type 1 innate lymphoid cell
  uncommon: true
  ontology_id: CL:0001068
  tissues: [liver, gut, lymphoid organs, mouth and oesophagus, uterus, fat]
  also_called: [ILC1]
  defining_markers: [ITGA1, CXCR3, ZNF683]
  markers: [ZNF683, ITGA1, CXCR3, IL7R, ITGAE, CD160, NCR2, TBX21, CXCR6, IKZF3, CD200R1, TNFSF10, CD101, XCL1, IFNG,
    KLRB1, CD7, IL2RB, IL12RB2, ETS1]
  negative_markers: [CD3D, CD3G, CD8B, EOMES, KLRF1, FCGR3A, KIT, GNLY]
  mouse_defining_markers: [Itga1, Cxcr6, Cd200r1]
  mouse_markers: [Itga1, Cxcr6, Cd200r1, Gzmc, Ncr1, Klrb1c, Xcl1, Il7r, Tnfsf10, Cd200r2, Cxcr3, Cd160, Cd226, Klrb1b,
    Cd7, Il2rb, Klrk1, Lag3, Inpp4b, Zfp683, Tbx21]
  mouse_negative_markers: [Cd3d, Cd3e, Eomes, Itga2, Sell, Klra8, Klra4, Rorc, S1pr5]
