# The skin, and the squamous lining of the mouth and oesophagus. Model-written from known biology; core genes come first.

- name: Keratinocyte
  parent: Epithelial cell
  ontology_id: CL:0000312
  tissues: [skin, mouth and oesophagus, uterus, tumour]
  also_called: [Squamous epithelial cell, Squamous cell, KC, Epidermal cell]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [KRT5, KRT14, DSC3]
  markers: [KRT14, KRT5, DMKN, LGALS7B, KRT1, KRT10, DSC3, DSG3, PKP1, LY6D, SFN, S100A14, KRT6A, SERPINB5, TP63, DSG1,
    LYPD3, CALML3, TRIM29, KRT13, KRT16, PERP, DSP, AQP3, SPRR1B, FGFBP1]
  negative_markers: [KRT8, ACTA2, MLANA, KRT7]
  mouse_markers: [Krt14, Krt5, Lgals7, Dmkn, Krt15, Sfn, Perp, Krt10, Krt1, Dsc3, Pkp1, Ly6d, S100a14, Serpinb5, Trp63,
    Dsp, Calm4, Krtdap, Trim29, Fxyd3, Lypd3, Col17a1, Anxa8, Krt17]
  subtypes:
    - name: Basal keratinocyte
      ontology_id: CL:0002187
      also_called: [Undifferentiated keratinocyte]
      may_be_malignant: true
      defining_markers: [COL17A1, KRT15, KRT14]
      markers: [KRT15, COL17A1, KRT14, DST, KRT5, ITGA6, ITGB4, LAMB3, CXCL14, POSTN, SYT8, DLK2]
      negative_markers: [KRTDAP, SBSN, IVL, FLG]
      mouse_markers: [Krt14, Krt5, Col17a1, Krt15, Itga6, Itgb4, Dst, Lamb3, Bcam, Trp63, Wnt10a, Igfbp2]
    - name: Suprabasal keratinocyte
      ontology_id: CL:4033013
      also_called: [Spinous keratinocyte, Spinous cell, Differentiated keratinocyte]
      may_be_malignant: true
      defining_markers: [KRT10, KRT13, SBSN]
      markers: [KRT1, KRT10, KRTDAP, SBSN, DSG1, DSC1, CALML5, KRT13, KRT4, SPRR3, LYPD3, RHCG]
      negative_markers: [COL17A1, KRT15, FLG, LORICRIN]
      mouse_markers: [Krt10, Krt1, Krtdap, Sbsn, Dmkn, Calm4, Mt4, Dsg1a, Dsc1, Krt13, Krt4, Tgm3, Lypd3]
    - name: Granular keratinocyte
      ontology_id: CL:0002189
      tissues: [skin]
      defining_markers: [FLG, LORICRIN]
      markers: [FLG, LORICRIN, FLG2, KRT2, CDSN, IVL, SLURP1, LCE1C, ASPRV1, CNFN, TGM3, KLK7]
      negative_markers: [COL17A1, KRT15, DST]

- name: Outer root sheath cell
  parent: Epithelial cell
  ontology_id: CL:0002561
  tissues: [skin]
  also_called: [Hair follicle stem cell, Bulge cell, ORS]
  defining_markers: [SOX9, KRT17, LHX2]
  markers: [SOX9, KRT17, KRT75, KRT6B, LHX2, LGR5, DIO2, FRZB, CD200, NFATC1, BARX2, GJB6, SFRP1, KRT5, KRT14, KRT15]
  negative_markers: [KRT1, KRT2, TCHH, DCD]
  mouse_markers: [Cd34, Krt15, Lhx2, Sox9, Krt17, Lgr5, Postn, Nfatc1, Krt24, Cxcl14, Sfrp1, Krt75, Barx2, Ptn]

- name: Inner root sheath cell
  parent: Epithelial cell
  ontology_id: CL:0002560
  tissues: [skin]
  also_called: [IRS]
  stands_alone: true
  defining_markers: [TCHH, KRT25, KRT71]
  markers: [TCHH, KRT25, KRT71, KRT27, KRT28, KRT73, KRT74, KRT72, PADI3, GATA3, FABP9, CTSC]
  negative_markers: [KRT1, KRT15, DCD]

- name: Sebocyte
  parent: Epithelial cell
  ontology_id: CL:0000317
  tissues: [skin]
  also_called: [Sebaceous gland cell]
  stands_alone: true
  defining_markers: [MGST1, FADS2, AWAT2]
  markers: [AWAT2, FADS2, MGST1, DGAT2L6, THRSP, ELOVL3, CIDEA, FAR2, ACSBG1, KRT79, AWAT1, PM20D1, SOAT1, KRT7, FASN]
  negative_markers: [ADIPOQ, KRT1, DCD, PLIN1]
  mouse_defining_markers: [Scd1, Mgst1, Elovl3]
  mouse_markers: [Scd1, Mgst1, Scd3, Elovl3, Cidea, Awat2, Fads2, Dgat2l6, Thrsp, Far2, Acsbg1, Krt79, Awat1, Pm20d1,
    Soat1]

- name: Sweat gland cell
  parent: Epithelial cell
  ontology_id: CL:1000448
  tissues: [skin]
  also_called: [Eccrine gland cell]
  stands_alone: true
  defining_markers: [DCD, SCGB2A2, AQP5]
  markers: [DCD, SCGB2A2, SCGB1D2, MUCL1, PIP, AQP5, KRT7, CA6, KRT77, S100A1, SLC12A2, FOXC1, CLDN10, KRT19, KRT8,
    ZG16B, AZGP1]
  negative_markers: [KRT1, KRT10, ACTA2, ESR1]
  mouse_defining_markers: [Aqp5, Foxc1]
  mouse_markers: [Scgb2a2, Mucl1, Pip, Aqp5, Krt7, Car6, Krt77, S100a1, Slc12a2, Foxc1]

- name: Merkel cell
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:0000242
  tissues: [skin]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [KRT20, ATOH1]
  markers: [KRT20, ATOH1, PIEZO2, CCK, SOX2, ISL1, CHGA, SYP, POU4F3, CCER2, VIP, RAB3C, KRT8, KRT18, INSM1, CHGB, NEFM]
  negative_markers: [KRT1, MLANA, VIL1]

- name: Melanocyte
  ontology_id: CL:0000148
  tissues: [skin, eye, tumour, inner ear, mouth and oesophagus]
  also_called: [Melanoma cell, Melanoma]
  may_be_malignant: true
  defining_markers: [MLANA, PMEL, SOX10]
  markers: [MLANA, PMEL, TYR, DCT, TYRP1, MITF, SOX10, PAX3, GPR143, SLC45A2, TRPM1, PRAME, SLC24A5, EDNRB, MLPH, RAB38,
    GPNMB, S100B, OCA2, BCAN, ERBB3, QPCT, S100A1, PLP1]
  negative_markers: [PTPRC, KRT5, SCN7A, RPE65, PECAM1, MOG]
  mouse_markers: [Pmel, Dct, Tyrp1, Mlana, Tyr, Mitf, Sox10, Pax3, Gpnmb, Slc45a2, Slc24a5, Trpm1, Oca2, Kit, Ednrb,
    Mlph, Rab38, Syt4, Gpr143, Mc1r, Ptgds]

- name: Hair shaft cell
  parent: Epithelial cell
  ontology_id: CL:0010000
  tissues: [skin]
  also_called: [Hair cortex cell, Trichocyte, Hair matrix cell]
  stands_alone: true
  defining_markers: [KRT35, KRT85, MSX2]
  markers: [KRT35, KRT85, MSX2, HOXC13, LEF1, KRT31, KRT32, DLX3, FOXN1, DSG4, KRT81, KRT86, S100A3, MT4, BAMBI,
    SELENBP1]
  negative_markers: [KRT1, KRT15, DCD]
