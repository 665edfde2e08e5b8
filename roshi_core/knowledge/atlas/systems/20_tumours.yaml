# Model-written from the known biology of each type: tumours whose cells are like no healthy adult type.
# Markers give a lineage. Only copy number or mutations can tell that a cell is malignant, so no name here says so.

- name: Glial progenitor-like cell
  uncommon: true
  ontology_id: CL:0000030
  tissues: [tumour]
  also_called: [Glioblast, Glioma-like cell]
  may_be_malignant: true
  defining_markers: [SOX2, PTPRZ1]
  markers: [PTPRZ1, SOX2, BCAN, EGFR, OLIG2, NES, FABP7, ASCL1, DLL3, OLIG1, GPM6B, SOX11, POU3F2, ETV1, CHI3L1, TNC,
    HES6, NOVA1, MEOX2, SEC61G]
  negative_markers: [PTPRC, EPCAM, MLANA, MOG, RBFOX3, SLC1A2]

- name: Sympathoblast-like cell
  uncommon: true
  ontology_id: CL:0002676
  tissues: [tumour, adrenal gland]
  also_called: [Sympathoblast, Neuroblastoma-like cell]
  may_be_malignant: true
  defining_markers: [PHOX2B, HAND2]
  markers: [PHOX2B, HAND2, PHOX2A, ISL1, GATA3, MYCN, ALK, STMN2, ELAVL4, DBH, TH, SOX11, GATA2, TBX2, ELAVL3, CHRNA3,
    PRPH, NPY, LIN28B, DCX]
  negative_markers: [PTPRC, PNMT, SOX10, EPCAM, COL1A1]
