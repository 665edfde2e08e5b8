version: 2
name: blood and immune cells
types:
- name: T cell
  markers: [CD3D, CD3E, CD3G, TRAC, CD2, IL32, IL7R, LCK, BCL11B, CD5, CD6, TRBC2, CD27, LAT, TRAT1, THEMIS, ITK, CD28,
    CAMK4, SKAP1, CD247, SIRPG, UBASH3A, ICOS, CD8B]
  negative_markers: [KLRF1, SH2D1B, TYROBP, FCER1G, CD79A]
  ontology_id: CL:0000084
  colour: '#0072b2'
  subtypes:
  - name: CD4 T cell
    markers: [CD4, CD40LG, MAL, LTB, TNFRSF4, TNFRSF25, IL2RA, CTLA4, ICOS, CD28, FHIT, TSHZ2, GPR183, IL6R, AQP3, CCR4]
    negative_markers: [CD8A, CD8B, KLRD1, KLRK1, CTSW]
    ontology_id: CL:0000624
    stands_alone: true
    colour: '#a8c2f6'
    subtypes:
    - name: Naive CD4 T cell
      markers: [CCR7, SELL, LEF1, TCF7, FHIT, ACTN1, BACH2, SATB1, TRABD2A, NOSIP, CHRM3-AS2, AIF1, EPHX2, AK5]
      negative_markers: [S100A4, KLRB1, ITGB1, PRDM1, FOXP3, LGALS1, ANXA1, MAF]
      ontology_id: CL:0000895
      colour: '#5a8edc'
    - name: Memory CD4 T cell
      markers: [S100A4, ITGB1, KLRB1, ANXA1, S100A11, AQP3, TNFRSF4, AHNAK, PRDM1, MAF, LGALS1, CRIP1, ANXA2, CD40LG,
        CCR6, RORA]
      negative_markers: [FOXP3, IKZF2, RTKN2, CXCL13]
      ontology_id: CL:0000897
      colour: '#5a40a8'
      subtypes:
      - name: Central memory CD4 T cell
        markers: [CCR7, SELL, TCF7, LEF1, MAL, CD27, PASK, TSHZ2, AQP3, ICAM2, CCR4, LIMS1]
        negative_markers: [CCL5, GZMK, GZMA, NKG7]
        ontology_id: CL:0000904
        colour: '#a88edc'
  - name: CD8 T cell
    markers: [CD8A, CD8B, CTSW, NKG7, CCL5, KLRK1, KLRD1, LINC02446, CRTAM, NELL2, CST7, GZMH]
    negative_markers: [CD4, CD40LG, TNFRSF4, FOXP3]
    ontology_id: CL:0000625
    colour: '#8e74f6'
    subtypes:
    - name: Memory CD8 T cell
      markers: [CCL5, NKG7, GZMA, GZMK, GZMH, CST7, KLRG1, PRF1, S100A4, EOMES, CCL4, ANXA1, HOPX, SAMD3]
      negative_markers: [CXCL13, HAVCR2, ENTPD1, CTLA4, LAYN]
      ontology_id: CL:0000909
      colour: '#dca8f6'
      subtypes:
      - name: Effector memory CD8 T cell
        markers: [GZMK, CMC1, CD27, EOMES, CXCR3, CRTAM, SH2D1A, CD28, COTL1, CCR5, TCF7, DTHD1]
        negative_markers: [FGFBP2, CX3CR1, GNLY, FCGR3A]
        ontology_id: CL:0000913
        colour: '#8e5aa8'
- name: NK cell
  markers: [KLRF1, GNLY, KLRD1, NKG7, PRF1, SH2D1B, NCR1, NCAM1, GZMB, KLRC1, XCL2, XCL1, IL2RB, CLIC3, SPON2, TRDC, CD7,
    CTSW, CD160, TXK, S1PR5, IL18RAP, KLRB1, MCTP2]
  negative_markers: [CD3D, CD3G, CD8B, CD5, TRAC, THEMIS]
  ontology_id: CL:0000623
  colour: '#e69f00'
  subtypes:
  - name: CD56-dim NK cell
    markers: [FCGR3A, FGFBP2, SPON2, CX3CR1, GZMH, GZMB, S1PR5, PRSS23, ADGRG1, MYOM2, AKR1C3, KIR2DL3, ZEB2]
    negative_markers: [GZMK, IL7R, CXCR6, ITGA1]
    ontology_id: CL:0000939
    colour: '#745a26'
- name: B cell
  markers: [MS4A1, CD79A, CD79B, CD19, BANK1, CD22, PAX5, VPREB3, FCRLA, BLK, TNFRSF13C, IGHD, FCRL1, LINC00926, EBF1,
    RALGPS2, TCL1A, FCER2, CD24, IGHM, AFF3, NIBAN3, CXCR5, CD74, CD37]
  negative_markers: [CD3E]
  ontology_id: CL:0000236
  colour: '#a8326e'
  subtypes:
  - name: Naive B cell
    markers: [TCL1A, IGHD, FCER2, IL4R, YBX3, BACH2, PLPP5, CD200, COL19A1]
    negative_markers: [CD27, TNFRSF13B, AIM2, MME, RGS13, IGHG1]
    ontology_id: CL:0000788
    colour: '#dc74a8'
- name: Monocyte
  markers: [FCN1, CD14, VCAN, LYZ, S100A8, S100A9, SERPINA1, CFD, LST1, CD300E, CFP, LILRA5, LILRB2, CD68, CSF1R, CYBB,
    SLC11A1, CLEC12A, MS4A7, C5AR1, CSTA, PILRA, MAFB]
  negative_markers: [FCGR3B, CXCR2, CD1C, FCER1A, C1QC, APOE, SLCO2B1, LTF]
  ontology_id: CL:0000576
  colour: '#56b4e9'
  subtypes:
  - name: Classical monocyte
    markers: [CD14, S100A8, S100A9, S100A12, VCAN, LYZ, CCR2, CD36, MS4A6A, CSF3R, SELL, CD163, MGST1, CYP1B1]
    negative_markers: [FCGR3A, CDKN1C]
    ontology_id: CL:0000860
    colour: '#0c7474'
  - name: Non-classical monocyte
    markers: [FCGR3A, CDKN1C, MS4A7, RHOC, TCF7L2, CX3CR1, SPN, VMO1, LYPD2, CKB, SIGLEC10, MTSS1, ICAM4]
    negative_markers: [CD14, VCAN, CCR2, CD36, S100A12]
    ontology_id: CL:0000875
    colour: '#8edca8'
- name: Platelet
  markers: [PPBP, PF4, TUBB1, GP9, ITGA2B, MPIG6B, TREML1, CMTM5, GP1BA, CLEC1B, GNG11, CAVIN2, NRGN, PTCRA, ACRBP, TMEM40,
    ITGB3, SH3BGRL2, GP6, PF4V1]
  negative_markers: [PTPRC, CD34, CDH5]
  ontology_id: CL:0000233
  colour: '#d55e00'
