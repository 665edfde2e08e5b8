# Epithelium in general, and the kinds that several organs share. Model-written from known biology; core genes come first.

- name: Epithelial cell
  ontology_id: CL:0000066
  tissues: [lung, mouth and oesophagus, stomach, gut, liver, pancreas, kidney, bladder, skin, breast, prostate, uterus,
    ovary, thyroid, thymus, pituitary, eye, tumour, placenta, testis, inner ear]
  also_called: [Epithelial, Epithelium, Epi]
  may_be_malignant: true
  defining_markers: [KRT8, CDH1, SPINT2]
  markers: [EPCAM, KRT8, KRT18, KRT19, CDH1, ELF3, CLDN4, CLDN7, CLDN3, KRT7, TACSTD2, SPINT2, MUC1, DSP, MAL2, SFN,
    EHF, ESRP1, GRHL2, RAB25, PERP, SMIM22, SPINT1, LSR, PATJ, SHROOM3, CD24, AGR2, WFDC2, S100A14]
  negative_markers: [PTPRC, PECAM1, COL1A2, CDH5, TYROBP]
  mouse_markers: [Epcam, Krt8, Krt18, Cdh1, Krt19, Cldn7, Cldn3, Cldn4, Krt7, Spint2, Wfdc2, Tacstd2, Elf3, Sfn, Dsp,
    Perp, Fxyd3, Muc1, Mal2, Ehf, Esrp1, Grhl2, Rab25, Smim22, Spint1, Lsr, Patj, Shroom3]
  subtypes:
    - name: Airway basal cell
      ontology_id: CL:0002329
      tissues: [lung]
      also_called: [Respiratory basal cell]
      stands_alone: true
      may_be_malignant: true
      defining_markers: [KRT5, TP63, KRT15]
      markers: [KRT5, KRT15, KRT17, TP63, S100A2, DLK2, BCAM, MIR205HG, DST, NGFR, COL17A1, ITGB4, LAMB3, IL33, DAPL1,
        KRT14, KRT19, AQP3, F3, EYA2]
      negative_markers: [ACTA2, KRT1, KRT10, FOXJ1, SCGB3A1, MYH11]
      mouse_defining_markers: [Krt5, Trp63]
      mouse_markers: [Krt5, Krt15, Trp63, Krt17, Dapl1, Aqp3, Krt14, Ngfr, Bcam, Dlk2, Col17a1, Itgb4, Icam1, Aqp4, Sfn,
        Dst, Lamb3, Pdpn]
    - name: Ciliated cell
      ontology_id: CL:0005012
      tissues: [lung, uterus, testis, placenta, ovary]
      also_called: [Ciliated, Multiciliated cell, Ciliated epithelial cell]
      stands_alone: true
      defining_markers: [FOXJ1, DNAH12, CAPS]
      markers: [FOXJ1, TPPP3, CAPS, CIMAP3, RSPH1, CIMIP1, SNTN, SPMIP6, DNAH5, DNAH12, CDHR3, TMEM190, CCDC78, DNAAF1,
        HYDIN, CFAP299, CFAP144, TUBA1A, DYNLRB2, ZMYND10, CFAP43, DNAH11, AGR3]
      negative_markers: [KRT5, SFTPC, MUC5B, AQP4]
      mouse_defining_markers: [Foxj1, Dnah12]
      mouse_markers: [Foxj1, Ccdc153, Dynlrb2, Sec14l3, Tmem212, Tppp3, Cimap3, Rsph1, Cimip1, Sntn, Spmip6, Dnah5,
        Dnah12, Cdhr3, Tmem190, Ccdc78, Dnaaf1, Hydin, Cfap299, Cfap144, Tuba1a]
    - name: Goblet cell
      ontology_id: CL:0000160
      tissues: [gut, lung, eye, stomach]
      also_called: [Goblet, Airway goblet cell]
      stands_alone: true
      may_be_malignant: true
      defining_markers: [MUC2, MUC5AC, SPDEF]
      markers: [MUC2, TFF3, SPDEF, FCGBP, CLCA1, SPINK4, ZG16, ITLN1, REP15, ATOH1, BCAS1, AGR2, MUC5AC, MUC5B, REG4,
        ST6GALNAC1, KLK1, CREB3L1, RNASE1, LRRC26]
      negative_markers: [DEFA5, CHGA, POU2F3, FOXJ1, GKN1]
      mouse_markers: [Muc2, Tff3, Spdef, Fcgbp, Clca1, Zg16, Spink4, Agr2, Rep15, Atoh1, Bcas1, Ccl9, Klk1, Tpsg1,
        Creb3l1, Muc5ac, Muc5b]
      mouse_negative_markers: [Defa24, Lyz1, Chga, Dclk1, Foxj1, Gkn1]
    - name: Tuft cell
      uncommon: true
      ontology_id: CL:0002204
      tissues: [gut, stomach, lung, thymus, pancreas, liver]
      also_called: [Tuft, Brush cell]
      stands_alone: true
      defining_markers: [POU2F3, TRPM5, SH2D6]
      markers: [POU2F3, TRPM5, SH2D6, AVIL, IRAG2, GNG13, PTGS1, BMX, HPGDS, GFI1B, RGS13, SH2D7, IL17RB, PLCG2, ALOX5,
        HCK, AZGP1, PSTPIP2, MATK, ANXA13]
      negative_markers: [MUC2, CHGA, PTPRC, TPSAB1]
      mouse_markers: [Dclk1, Pou2f3, Trpm5, Sh2d6, Avil, Irag2, Gng13, Ptgs1, Ltc4s, Rgs13, Hck, Alox5ap, Gfi1b, Il25,
        Hpgds, Alox5, Cd24a, Espn, Matk, Kctd12]
      mouse_negative_markers: [Muc2, Chga, Ptprc, Cpa3]
    - name: Myoepithelial cell
      ontology_id: CL:0000185
      tissues: [breast, mouth and oesophagus, skin, lung, eye]
      also_called: [Myoepithelial, Mammary basal cell]
      stands_alone: true
      defining_markers: [ACTA2, MYLK, OXTR]
      markers: [KRT14, KRT17, ACTA2, KRT5, TP63, OXTR, MYLK, TAGLN, CNN1, MYH11, ACTG2, SAA1, COL17A1, LAMA3, NRG1, MME,
        TPM2, MYL9, SFN, DST]
      negative_markers: [RGS5, NOTCH3, KRT1, PDGFRB, ELF5]
      mouse_markers: [Krt14, Krt17, Acta2, Krt5, Tagln, Myl9, Mylk, Tpm2, Myh11, Cnn1, Trp63, Oxtr, Cxcl14, Col17a1,
        Lama3, Nrg1, Sfn, Moxd1]
      mouse_negative_markers: [Rgs5, Notch3, Krt1, Pdgfrb, Elf5]
    - name: Corneal epithelial cell
      ontology_id: CL:0000575
      tissues: [eye]
      also_called: [Corneal epithelium]
      stands_alone: true
      defining_markers: [KRT12, KRT3]
      markers: [KRT12, KRT3, PAX6, ALDH3A1, KRT24, TKT, NQO1, MAL, ADH7, DSG1, TGFBI, KRT5, SFN, TACSTD2, AQP5]
      negative_markers: [KRT13, KRT1, KERA]
      mouse_defining_markers: [Krt12]
      mouse_markers: [Krt12, Pax6, Aldh3a1, Krt24, Clu, Tkt, Nqo1, Mal, Adh7, Dsg1a, Tgfbi, Krt5, Sfn, Tacstd2, Aqp5,
        Fabp5]
    - name: Conjunctival epithelial cell
      ontology_id: CL:1000432
      tissues: [eye]
      defining_markers: [KRT13, KRT4, PAX6]
      markers: [KRT13, KRT4, AQP5, KRT7, PAX6, MUC4, LCN2, S100A8, KRT19, CXCL17, MUC20, WFDC2]
      negative_markers: [KRT12, KRT3, KRT1]

- name: Hillock cell
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:4030024
  tissues: [lung, prostate]
  defining_markers: [KRT13, KRT4]
  markers: [KRT13, KRT4, LY6D, SERPINB2, CSTA, S100A14, AKR1C1, AKR1C2, LYPD3, S100P, APOBEC3A, AQP3, CLDN4, SPRR3]
  negative_markers: [KRT14, KLK3, FOXJ1, UPK2]
  mouse_markers: [Krt13, Krt4, Ly6d, Serpinb2, Ecm1, S100a14, Lypd3, Lgals3, Anxa1, Aqp3, Cldn4, Plac8]

- name: Inner ear supporting cell
  parent: Epithelial cell
  ontology_id: CL:0005014
  tissues: [inner ear]
  also_called: [Cochlear supporting cell]
  stands_alone: true
  defining_markers: [OTOG, OTOGL, TECTA]
  markers: [OTOG, OTOGL, TECTA, TECTB, SOX2, GJB2, GJB6, LFNG, JAG1, FBXO2, OTOA, USH1C, SOX10, FGFR3, PROX1, HES5,
    SLC1A3, GATA3]
  negative_markers: [POU4F3, PTPRC, PLP1]
