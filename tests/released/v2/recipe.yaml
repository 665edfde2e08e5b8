roshi_recipe: 2
written_by: Roshi 0.2.0
data: [first.h5ad, second.h5ad]
metadata: donors.csv
recipe:
  panel:
    name: blood and immune cells
    types:
    - name: T cell
      markers: [CD3D, CD3E, CD3G, TRAC, CD2, IL32, IL7R, LCK, BCL11B, CD5, CD6, TRBC2, CD27, LAT, TRAT1, THEMIS,
        ITK, CD28, CAMK4, SKAP1, CD247, SIRPG, UBASH3A, ICOS, CD8B]
      negative_markers: [KLRF1, SH2D1B, TYROBP, FCER1G, CD79A]
      ontology_id: CL:0000084
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#0072b2'
    - name: CD4 T cell
      parent: T cell
      markers: [CD4, CD40LG, MAL, LTB, TNFRSF4, TNFRSF25, IL2RA, CTLA4, ICOS, CD28, FHIT, TSHZ2, GPR183, IL6R, AQP3,
        CCR4]
      negative_markers: [CD8A, CD8B, KLRD1, KLRK1, CTSW]
      ontology_id: CL:0000624
      stands_alone: true
      enabled: true
      may_be_malignant: false
      colour: '#a8c2f6'
    - name: Naive CD4 T cell
      parent: CD4 T cell
      markers: [CCR7, SELL, LEF1, TCF7, FHIT, ACTN1, BACH2, SATB1, TRABD2A, NOSIP, CHRM3-AS2, AIF1, EPHX2, AK5]
      negative_markers: [S100A4, KLRB1, ITGB1, PRDM1, FOXP3, LGALS1, ANXA1, MAF]
      ontology_id: CL:0000895
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#5a8edc'
    - name: Memory CD4 T cell
      parent: CD4 T cell
      markers: [S100A4, ITGB1, KLRB1, ANXA1, S100A11, AQP3, TNFRSF4, AHNAK, PRDM1, MAF, LGALS1, CRIP1, ANXA2, CD40LG,
        CCR6, RORA]
      negative_markers: [FOXP3, IKZF2, RTKN2, CXCL13]
      ontology_id: CL:0000897
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#5a40a8'
    - name: Central memory CD4 T cell
      parent: Memory CD4 T cell
      markers: [CCR7, SELL, TCF7, LEF1, MAL, CD27, PASK, TSHZ2, AQP3, ICAM2, CCR4, LIMS1]
      negative_markers: [CCL5, GZMK, GZMA, NKG7]
      ontology_id: CL:0000904
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#a88edc'
    - name: CD8 T cell
      parent: T cell
      markers: [CD8A, CD8B, CTSW, NKG7, CCL5, KLRK1, KLRD1, LINC02446, CRTAM, NELL2, CST7, GZMH]
      negative_markers: [CD4, CD40LG, TNFRSF4, FOXP3]
      ontology_id: CL:0000625
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#8e74f6'
    - name: Memory CD8 T cell
      parent: CD8 T cell
      markers: [CCL5, NKG7, GZMA, GZMK, GZMH, CST7, KLRG1, PRF1, S100A4, EOMES, CCL4, ANXA1, HOPX, SAMD3]
      negative_markers: [CXCL13, HAVCR2, ENTPD1, CTLA4, LAYN]
      ontology_id: CL:0000909
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#dca8f6'
    - name: Effector memory CD8 T cell
      parent: Memory CD8 T cell
      markers: [GZMK, CMC1, CD27, EOMES, CXCR3, CRTAM, SH2D1A, CD28, COTL1, CCR5, TCF7, DTHD1]
      negative_markers: [FGFBP2, CX3CR1, GNLY, FCGR3A]
      ontology_id: CL:0000913
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#8e5aa8'
    - name: NK cell
      markers: [KLRF1, GNLY, KLRD1, NKG7, PRF1, SH2D1B, NCR1, NCAM1, GZMB, KLRC1, XCL2, XCL1, IL2RB, CLIC3, SPON2,
        TRDC, CD7, CTSW, CD160, TXK, S1PR5, IL18RAP, KLRB1, MCTP2]
      negative_markers: [CD3D, CD3G, CD8B, CD5, TRAC, THEMIS]
      ontology_id: CL:0000623
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#e69f00'
    - name: CD56-dim NK cell
      parent: NK cell
      markers: [FCGR3A, FGFBP2, SPON2, CX3CR1, GZMH, GZMB, S1PR5, PRSS23, ADGRG1, MYOM2, AKR1C3, KIR2DL3, ZEB2]
      negative_markers: [GZMK, IL7R, CXCR6, ITGA1]
      ontology_id: CL:0000939
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#745a26'
    - name: B cell
      markers: [MS4A1, CD79A, CD79B, CD19, BANK1, CD22, PAX5, VPREB3, FCRLA, BLK, TNFRSF13C, IGHD, FCRL1, LINC00926,
        EBF1, RALGPS2, TCL1A, FCER2, CD24, IGHM, AFF3, NIBAN3, CXCR5, CD74, CD37]
      negative_markers: [CD3E]
      ontology_id: CL:0000236
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#a8326e'
    - name: Naive B cell
      parent: B cell
      markers: [TCL1A, IGHD, FCER2, IL4R, YBX3, BACH2, PLPP5, CD200, COL19A1]
      negative_markers: [CD27, TNFRSF13B, AIM2, MME, RGS13, IGHG1]
      ontology_id: CL:0000788
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#dc74a8'
    - name: Monocyte
      markers: [FCN1, CD14, VCAN, LYZ, S100A8, S100A9, SERPINA1, CFD, LST1, CD300E, CFP, LILRA5, LILRB2, CD68, CSF1R,
        CYBB, SLC11A1, CLEC12A, MS4A7, C5AR1, CSTA, PILRA, MAFB]
      negative_markers: [FCGR3B, CXCR2, CD1C, FCER1A, C1QC, APOE, SLCO2B1, LTF]
      ontology_id: CL:0000576
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#56b4e9'
    - name: Classical monocyte
      parent: Monocyte
      markers: [CD14, S100A8, S100A9, S100A12, VCAN, LYZ, CCR2, CD36, MS4A6A, CSF3R, SELL, CD163, MGST1, CYP1B1]
      negative_markers: [FCGR3A, CDKN1C]
      ontology_id: CL:0000860
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#0c7474'
    - name: Non-classical monocyte
      parent: Monocyte
      markers: [FCGR3A, CDKN1C, MS4A7, RHOC, TCF7L2, CX3CR1, SPN, VMO1, LYPD2, CKB, SIGLEC10, MTSS1, ICAM4]
      negative_markers: [CD14, VCAN, CCR2, CD36, S100A12]
      ontology_id: CL:0000875
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#8edca8'
    - name: Platelet
      markers: [PPBP, PF4, TUBB1, GP9, ITGA2B, MPIG6B, TREML1, CMTM5, GP1BA, CLEC1B, GNG11, CAVIN2, NRGN, PTCRA,
        ACRBP, TMEM40, ITGB3, SH3BGRL2, GP6, PF4V1]
      negative_markers: [PTPRC, CD34, CDH5]
      ontology_id: CL:0000233
      stands_alone: false
      enabled: true
      may_be_malignant: false
      colour: '#d55e00'
  method: pooled
  pooled_thresholds:
    first_level: {p_value: 0.05, ratio: 0.6}
    subtypes: {p_value: 0.25, ratio: 0.7}
    branches:
    - parent: T cell
      thresholds: {p_value: 0.2, ratio: 0.6}
  paper_thresholds:
    branches: []
  min_genes: 5
  voting_neighbours: 4
  neighbours: {source: file, count: 15, components: 20, variable_genes: 2000, seed: 0}
  filters: {min_genes: 450}
  manual_labels:
  - label: My γδ cells
    cells: [AAACGCTGTTTCTG-1@eeadef3a, AAATCAACCCTATT-1@9440b6d4, AAATCATGACCACA-1@c6537c11, AAATTCGAGCTGAT-1@011eaf02,
      AACACGTGTACGAC-1@fa87725c, AACATTGATGGGAG-1@4fdc420a, AACCAGTGATACCG-1@e03d7034, AACCTTACTAACGC-1@05d23e8a,
      AACCTTTGTACGCA-1@8c21629e, AAGCGACTCCTCAC-1@79a1b0f8, AAGCGACTTTGACG-1@68346a3e, AAGTTCCTCATTCT-1@b9c0886a,
      AAATCAACACCAGT-1@f10b82f8, AAATCAACGGAAGC-1@1e217d70, ACAGCAACCTCAAG-1@4bb90030, ACCAGTGAATACCG-1@0b768c82,
      ACCCAAGAATTCCT-1@6674b7e4, ACCCTCGATCAAGC-1@896facac, ACCTATTGTGCCCT-1@470a683f, ACGAACTGGCTATG-1@2da7d98a]
    parent: T cell
  - label: B cell
    cells: [AAAGGCCTGTCTAG-1@5e58d77e, AAATCAACAATGCC-1@46919049, AAGAGATGGGTAGG-1@0a905624, AAGCACTGGTTCTT-1@6ae79790,
      AAGCGACTTACAGC-1@30f70d08, AAGGTCACTGTTTC-1@f47c20a5, AATCCGGAATGCTG-1@5bdf84de, AAATCAACAATGCC-1@04e0f838,
      ACATGGTGCAACCA-1@4310dd40, ACCGTGCTGGAACG-1@1e8b7aeb, ACGAGTACGAATCC-1@c3bc860e]
    ontology_id: CL:0000236
  - label: NK cell
    cells: [AATACTGAAAGGGC-1@20c4e3dd, ACAATTGATGACTG-1@98d1bd7d]
    ontology_id: CL:0000623
  - label: CD4 T cell
    cells: [AAATCAACTCGCAA-1@7b8adb10, AAATTCGAGGAGTG-1@2b72a4cf, AACAAACTTTCGTT-1@85640b1f, AACACGTGGCTACA-1@4da4c7d5,
      AACCCAGATCGCTC-1@331d6d7d, AACGCATGCCTTCG-1@926913eb, AACGCCCTGGCATT-1@e5f89438, AACGTGTGTGCTTT-1@7d12795d,
      AAGCAAGAGCGAGA-1@e84d6ca9, AAGTCCGATAGAAG-1@a1d9b490, AAGTTCCTTCTTAC-1@a1825af5, AATCGGTGTGCTTT-1@9d32612e,
      AAACATACAACCAC-1@c9ed62e4, AAACTTGAAAAACG-1@40829d67, ACACGAACAGTTCG-1@2c69fd28, ACCAACGACATGCA-1@393cdf6e,
      ACCATTTGTCATTC-1@a97eb276, ACCTCCGATGCTGA-1@5e863017, ACGACCCTTGACCA-1@1c165930]
    ontology_id: CL:0000624
  - label: CD8 T cell
    cells: [AAATGTTGCCACAA-1@e9bfcb50, AAGCCATGTCTCGC-1@26e5424e, AAAGAGACGGCATT-1@8f3874d0, ACAGACACGGCATT-1@428a38eb,
      ACAGGTACGCTGTA-1@0a8909f8, ACAGTGACTCTATC-1@c49132ce, ACCACGCTACCCAA-1@105b4321, ACCCTCGACCTATT-1@66d02a62,
      ACGATTCTACGGGA-1@dcae6ffd]
    ontology_id: CL:0000625
  - label: Monocyte
    cells: [AACCGCCTCTACGA-1@06aff033, AACTCGGAAGGTCT-1@13ecd37e, AAGATTACAGATCC-1@ebe1307d, AAGTAACTCTGAAC-1@8d62f044,
      AAACGCACTGGTAC-1@9f16ce3e, AAAGGCCTGTCTAG-1@c7dc25c4, AAATCAACTCGCAA-1@1aefe60b, ACCCACTGCGCCTT-1@78b6c5fd,
      ACCCAGCTGTTAGC-1@72ae7473, ACCTTTGACTCCCA-1@e5c7bea1]
    ontology_id: CL:0000576
  - label: Doublet
    cells: [ACCCGTTGCTTCTA-1@37961fba]
  - label: Low quality
    cells: [AAACATACAACCAC-1@f25db291, AAACATTGAGCTAC-1@1b3ec53a, AAACATTGATCAGC-1@74e333da, AAACCGTGCTTCCG-1@fde9623a,
      AAACCGTGTATGCG-1@89f09d10, AAACGCACTGGTAC-1@c24ab642, AAACGCTGACCAGT-1@19d1116a, AAACGCTGGTTCTT-1@8ad7a45d,
      AAACGCTGTAGCCA-1@19404c16, AAACTTGAAAAACG-1@32027da8, AAACTTGATCCAGA-1@799c46f4, AAAGAGACGAGATA-1@7b4c6b6e]
  states:
  - name: Cell cycle
    genes: [MKI67, TOP2A, CDK1, UBE2C, BIRC5, CENPF, NUSAP1, TPX2, CCNA2, CCNB1, CCNB2, CDC20, AURKB, ASPM, CDKN3,
      CDCA3, CDCA8, PRC1, TYMS, RRM2, PCLAF, TK1, ZWINT, UBE2T, CENPM, CLSPN, GINS2, ASF1B, UHRF1, MAD2L1]
    threshold: 0.1
  - name: Cytotoxic
    genes: [GZMB, PRF1, NKG7, GNLY, GZMA]
    threshold: 0.3
  comparison: {sample: donor, condition: condition, reference: control, depth: 1, min_cells: 10}
  reviews:
  - {type: B cell, note: Checked by CD79A; ask about κ/λ., checked_cells: 37}
  figures:
  - name: Figure 1
    kind: dots
    types: [T cell, B cell, My γδ cells]
    genes: [CD3D, MS4A1]
    colour_by: label
    colours: []
    colour_scale: red
    font: Arial
    font_size: 7.0
    dot_scale: 1.0
    numbered: true
  - name: Figure 2
    kind: map
    focus: 15e234b868a8
    types: []
    genes: []
    colour_by: label
    split_by: condition
    colours: []
    colour_scale: red
    width: 120.0
    font: Arial
    font_size: 7.0
    dot_scale: 1.0
    numbered: true
  foci:
  - key: 15e234b868a8
    name: T cell
    cells: [AAACGCTGTTTCTG-1@eeadef3a, AAAGCAGAAGCCAT-1@b353ba3f, AAAGCCTGTATGCG-1@33bbc167, AAATCAACACCAGT-1@d799b147,
      AAATCAACCAGGAG-1@bc756994, AAATCAACCCTATT-1@9440b6d4, AAATCAACGGAAGC-1@fc0e2df2, AAATCAACTCGCAA-1@7b8adb10,
      AAATCATGACCACA-1@c6537c11, AAATGTTGCCACAA-1@e9bfcb50, AAATTCGAAGGTTC-1@4977ef0c, AAATTCGAGCTGAT-1@011eaf02,
      AAATTCGAGGAGTG-1@2b72a4cf, AAATTGACACGACT-1@324310c3, AAATTGACTCGCTC-1@ad56e078, AACAAACTCATTTC-1@ec953de9,
      AACAAACTTTCGTT-1@85640b1f, AACAATACGACGAG-1@43068137, AACACGTGCAGAGG-1@92887def, AACACGTGGAAAGT-1@c0422a0d,
      AACACGTGGCTACA-1@4da4c7d5, AACACGTGTACGAC-1@fa87725c, AACATTGATGGGAG-1@4fdc420a, AACCAGTGATACCG-1@e03d7034,
      AACCCAGATCGCTC-1@331d6d7d, AACCGATGCTCCCA-1@ad76d242, AACCGCCTAGCGTT-1@27f1c0f5, AACCTACTGTGTTG-1@c2ba65f8,
      AACCTTACGAGACG-1@db15b924, AACCTTACTAACGC-1@05d23e8a, AACCTTTGGACGGA-1@2386936b, AACCTTTGTACGCA-1@8c21629e,
      AACGCAACAAGTAG-1@234a5633, AACGCATGACCCAA-1@bc205515, AACGCATGCCTTCG-1@926913eb, AACGCATGTACTTC-1@4e081311,
      AACGCCCTCGGGAA-1@69ff2808, AACGCCCTGGCATT-1@e5f89438, AACGTGTGAAAGCA-1@36ba5e12, AACGTGTGTCCAAG-1@64ce3bea,
      AACGTGTGTGCTTT-1@7d12795d, AACTACCTTAGAGA-1@650f954c, AACTCGGAAAGTGA-1@b1f21333, AACTCTTGCAGGAG-1@dc71eb60,
      AACTTGCTGGGACA-1@a84d4864, AAGACAGAGGATCT-1@bef2b9f3, AAGATTACAACCTG-1@09bf2493, AAGCAAGAGCGAGA-1@e84d6ca9,
      AAGCCAACGTGTTG-1@f77f5e41, AAGCCATGCGTGAT-1@f9fcb19f, AAGCCATGTCTCGC-1@26e5424e, AAGCCTGACATGCA-1@f6fb80e6,
      AAGCGACTCCTCAC-1@79a1b0f8, AAGCGACTGTGTCA-1@f1436432, AAGCGACTTTGACG-1@68346a3e, AAGCGTACGTCTTT-1@e7c78830,
      AAGGCTTGCGAACT-1@9ffd7795, AAGGTCACTTCCCG-1@e4d77c8a, AAGGTCTGACAGTC-1@ebd00e2b, AAGTATACCGAACT-1@3a7364ad,
      AAGTCCGACTTGTT-1@3fdca064, AAGTCCGATAGAAG-1@a1d9b490, AAGTCTCTAGTCGT-1@c108fc50, AAGTCTCTCGGAGA-1@0d2ae4aa,
      AAGTTCCTCATTCT-1@b9c0886a, AAGTTCCTTCTTAC-1@a1825af5, AATAAGCTCGAATC-1@682464b0, AATAAGCTCGTTGA-1@5d2a6557,
      AATACCCTGGCATT-1@1d1c5423, AATAGGGAGAATGA-1@22717f86, AATCAAACTATCGG-1@8a8bf31d, AATCCTACCGGTAT-1@43dbdd8d,
      AATCGGTGTGCTTT-1@9d32612e, AATCTAGAAAAGTG-1@8b7e79ce, AATCTAGAATCGGT-1@8b1f1cd2, AATCTCACTCTAGG-1@0ef9bd28,
      AAACATACAACCAC-1@c9ed62e4, AAACGCTGTAGCCA-1@6cae26ee, AAACTTGAAAAACG-1@40829d67, AAACTTGATCCAGA-1@336698d2,
      AAAGAGACGAGATA-1@b4a1fda0, AAAGAGACGCGAGA-1@1f2cc837, AAAGAGACGGACTT-1@91fd5173, AAAGAGACGGCATT-1@8f3874d0,
      AAAGATCTGGGCAA-1@a101be19, AAAGCAGAAGCCAT-1@d1f7461c, AAAGCCTGTATGCG-1@8af675f2, AAAGTTTGATCACG-1@b773859b,
      AAAGTTTGGGGTGA-1@9fb42001, AAAGTTTGTAGAGA-1@7978d239, AAATCAACACCAGT-1@f10b82f8, AAATCAACCCTATT-1@181dbe6d,
      AAATCAACGGAAGC-1@1e217d70, AAATCCCTGCTATG-1@132c55c2, AAATTCGAAGGTTC-1@fb7c59b2, AAATTCGAGCTGAT-1@40e126fe,
      ACACAGACCATACG-1@ef01b1be, ACACCAGAGGGCAA-1@387f8b1b, ACACGAACAGTTCG-1@2c69fd28, ACACGATGACGCAT-1@59784d15,
      ACACGATGTCGTAG-1@519eaed3, ACACGATGTGGTCA-1@315fb5ef, ACAGACACGGCATT-1@428a38eb, ACAGACACGTTGTG-1@0db13c00,
      ACAGCAACCTCAAG-1@4bb90030, ACAGGTACCCCACT-1@326cfe65, ACAGGTACGCTGTA-1@0a8909f8, ACAGTCGACCCAAA-1@5804b6e8,
      ACAGTCGACCGATA-1@e65b9252, ACAGTGACTCACCC-1@da1cbd6d, ACAGTGACTCTATC-1@c49132ce, ACATGGTGAAGCCT-1@af29a2d8,
      ACATGGTGCGAGTT-1@8b0b5fe4, ACATGGTGCGTTGA-1@7fe2f5bf, ACATTCTGGCATAC-1@2773ba93, ACCAACGACATGCA-1@393cdf6e,
      ACCACAGAAAGTAG-1@206c57a1, ACCACAGAGTTGGT-1@b1328220, ACCACCTGTGTGCA-1@3898e51d, ACCACGCTACAGCT-1@996c0a4e,
      ACCACGCTACCCAA-1@105b4321, ACCACGCTGCGAGA-1@0fbe380e, ACCACGCTGCTGTA-1@5fa85bc7, ACCAGCCTGACAGG-1@72651c33,
      ACCAGTGAATACCG-1@0b768c82, ACCAGTGAGGGATG-1@08ea22e6, ACCATTACCTTCTA-1@c0be26e8, ACCATTACGAGATA-1@191f2d94,
      ACCATTTGTCATTC-1@a97eb276, ACCCAAGAACTGTG-1@098a41d7, ACCCAAGAATTCCT-1@6674b7e4, ACCCAAGAGGACAG-1@6b364f2f,
      ACCCAGCTCAGAAA-1@385eafeb, ACCCAGCTTGCTTT-1@f2d9260a, ACCCGTTGCTGCAA-1@24f8ad87, ACCCTCGACCTATT-1@66d02a62,
      ACCCTCGATCAAGC-1@896facac, ACCGTGCTACCAGT-1@21514c34, ACCTATTGTGCCCT-1@470a683f, ACCTCCGAGTCCTC-1@669365fc,
      ACCTCCGATATGCG-1@6baa0dc7, ACCTCCGATGCTGA-1@5e863017, ACCTCGTGAACCAC-1@4d379d57, ACGAACTGGCTATG-1@2da7d98a,
      ACGACCCTGATGAA-1@25c544ea, ACGACCCTTGACCA-1@1c165930, ACGAGGGACGAACT-1@6bf5356d, ACGAGGGATGTAGC-1@f95d7358,
      ACGATGACAATGCC-1@fffa338d, ACGATGACTGGTCA-1@19938a35, ACGATTCTACGGGA-1@dcae6ffd]
    cell_type: T cell
  open_focus: 15e234b868a8
reading: {}
