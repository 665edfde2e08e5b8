# The uterus, the fallopian tube and the placenta. Model-written from known biology; core genes come first.

- name: Endometrial gland cell
  parent: Epithelial cell
  ontology_id: CL:0009084
  tissues: [uterus, placenta]
  also_called: [Endometrial epithelial cell, Endometrial glandular cell]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [PAX8, SOX17]
  markers: [PAX8, SCGB2A1, PAEP, SCGB1D2, SOX17, FOXA2, MMP26, ESR1, PGR, EMX2, MSX1, CXCL14, ASRGL1, SCGB1D4, WFDC2,
    CLDN10, SLPI, GPX3, DLX5, CP]
  negative_markers: [FOXJ1, OVGP1, LRP2, TG]
  mouse_markers: [Foxa2, Pax8, Prss29, Prss28, Spink1, Cxcl15, Ltf, Sox17, Esr1, Msx1, Sprr2f, Wfdc2, Tacstd2, Calb1,
    Lcn2, Pax2, Ihh, Msx2]
  mouse_negative_markers: [Foxj1, Ovgp1, Tg]

- name: Fallopian tube secretory cell
  parent: Epithelial cell
  ontology_id: CL:4030006
  tissues: [uterus, ovary, tumour]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [OVGP1, PAX8]
  markers: [OVGP1, PAX8, CRISP3, WT1, MUC16, MSLN, WFDC2, SOX17, ESR1, FOLR1, EMX2, CLDN10, SLPI, KRT7, MMP7]
  negative_markers: [FOXJ1, PAEP, CALB2, TG]

- name: Trophoblast
  ontology_id: CL:0000351
  tissues: [placenta]
  also_called: [Trophoblast cell]
  defining_markers: [KRT7, GATA3, TFAP2C]
  markers: [KRT7, GATA3, PAGE4, PEG10, TFAP2A, TFAP2C, VGLL1, CGA, HLA-G, CYP19A1, GATA2, XAGE3, XAGE2, S100P, PHLDA2,
    EGFR, GCM1, HSD3B1, KRT23, EBI3]
  negative_markers: [VIM, PTPRC, PAX8, HLA-A]
  mouse_defining_markers: [Tfap2c, Gata3, Krt8]
  mouse_markers: [Tfap2c, Gata3, Krt8, Krt18, Gata2, Hand1, Plac1, Rhox6, Rhox9, Peg10, Phlda2, Cited1, Tpbpa, Prl3b1,
    Prl2c2, Gcm1, Ascl2, Ctsq, Elf5, Krt7]
  mouse_negative_markers: [Ptprc, Pax8, Pecam1]
  subtypes:
    - name: Cytotrophoblast
      ontology_id: CL:0000523
      also_called: [VCT, CTB, Villous cytotrophoblast]
      defining_markers: [PAGE4, TP63, PEG10]
      markers: [PAGE4, PEG10, TP63, PARP1, ITGA6, MET, BCAM, LRP5, TEAD4, SLC27A2, SMAGP, ISYNA1]
      negative_markers: [HLA-G, CSH2, PSG3]
      mouse_defining_markers: [Peg10, Met]
      mouse_markers: [Peg10, Trp63, Parp1, Itga6, Met, Bcam, Lrp5, Tead4, Slc27a2, Smagp, Isyna1]
    - name: Syncytiotrophoblast
      ontology_id: CL:0000525
      also_called: [SCT, STB]
      stands_alone: true
      defining_markers: [CYP19A1, CGA, CSH1]
      markers: [CYP19A1, CGA, CSH1, CSH2, PSG1, PSG3, KISS1, ERVW-1, GH2, CGB3, SDC1, PSG4, HOPX, GDF15, ERVFRD-1,
        TFPI2, PAPPA, PSG9, ADAM12]
      negative_markers: [HLA-G, TP63, ITGA6]
      mouse_defining_markers: [Syna, Gcm1, Slc16a1]
      mouse_markers: [Syna, Synb, Gcm1, Slc16a1, Slc16a3, Tfrc, Glis1, Stra6, Epha4, Tgfa, Gjb2, Igf1r]
    - name: Extravillous trophoblast
      mouse_name: Invasive trophoblast
      ontology_id: CL:0008036
      also_called: [EVT]
      stands_alone: true
      defining_markers: [HLA-G, NOTUM, HTRA4]
      markers: [HLA-G, NOTUM, HTRA4, PRG2, PAPPA2, DIO2, MMP2, ASCL2, ITGA5, AOC1, LAIR2, FSTL3, FN1, KRT7, EBI3, TAC3,
        PLAC8]
      negative_markers: [PAGE4, TP63, VIM]
      mouse_defining_markers: [Prl7b1, Tpbpa, Pcdh12]
      mouse_markers: [Prl7b1, Tpbpa, Pcdh12, Prl2a1, Prl6a1, Ascl2, Gjb3, Aldh1a3, Plac8, Ncam1, Igf2, Cdkn1c]
      mouse_negative_markers: [Syna, Gcm1]
    - name: Trophoblast giant cell
      uncommon: true
      ontology_id: CL:0002488
      also_called: [TGC]
      defining_markers: [HAND1]
      markers: [HAND1, CSH1, CSH2, PRL, CYP11A1, LEPR, HSD3B1, PLAC1, CTSV]
      negative_markers: [TP63, PAGE4, HLA-G]
      mouse_defining_markers: [Prl3d1, Prl2c2, Prl3b1]
      mouse_markers: [Prl3d1, Prl2c2, Prl3b1, Hand1, Ctsq, Prl2c3, Prl4a1, Prl7a1, Cts7, Ctsj, Lepr, Cyp11a1]
      mouse_negative_markers: [Gcm1, Syna]
