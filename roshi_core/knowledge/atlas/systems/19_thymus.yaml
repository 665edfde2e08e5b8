# The epithelium of the thymus. Model-written from known biology; core genes come first.

- name: Cortical thymic epithelial cell
  parent: Epithelial cell
  ontology_id: CL:0002364
  tissues: [thymus]
  also_called: [cTEC]
  stands_alone: true
  defining_markers: [PSMB11, PRSS16]
  markers: [PSMB11, PRSS16, CCL25, LY75, CTSV, FOXN1, TBATA, DLL4, PAX1, ACKR4, ENPEP, CXCL12, KRT8, KRT18, SLC46A2]
  negative_markers: [AIRE, PTPRC, FEZF2]

- name: Medullary thymic epithelial cell
  parent: Epithelial cell
  ontology_id: CL:0002365
  tissues: [thymus]
  also_called: [mTEC]
  stands_alone: true
  defining_markers: [AIRE, FEZF2, CCL19]
  markers: [AIRE, FEZF2, CCL19, KRT14, KRT5, ASCL1, CD80, SPIB, CLDN4, CCL21, TNFRSF11A, PAX1, KRT17, KRT19, EPCAM,
    FOXN1, HLA-DQA1]
  negative_markers: [PSMB11, PRSS16, PTPRC]
  mouse_defining_markers: [Aire, Fezf2, Ccl21a]
  mouse_markers: [Aire, Fezf2, Ccl21a, Krt5, Krt14, Krt17, Ascl1, Cd80, Spib, Cldn4, Tnfrsf11a, Pax1, Foxn1, H2-Oa,
    Epcam, Cd40]
