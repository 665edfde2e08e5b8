# The thyroid, parathyroid, adrenal, pituitary and pineal glands. Model-written from known biology; core genes come first.

- name: Thyroid follicular cell
  parent: Epithelial cell
  ontology_id: CL:0002258
  tissues: [thyroid]
  also_called: [Thyrocyte]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [TG, PAX8, TSHR]
  markers: [TG, TPO, TSHR, PAX8, NKX2-1, FOXE1, IYD, SLC26A7, SLC26A4, DIO2, DIO1, DUOX2, SLC5A5, CRABP1, ZNF804B, MT1G,
    DUOXA2, HHEX]
  negative_markers: [CALCA, PTH, SFTPC]

- name: Parafollicular cell
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:0000570
  tissues: [thyroid]
  also_called: [C cell]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [CALCA]
  markers: [CALCA, CALCB, CHGA, RET, ASCL1, CEACAM5, NKX2-1, GFRA4, FOXA1, SCG2, CASR, SST, CHGB, SCG5, PCSK1, INSM1,
    DDC]
  negative_markers: [TG, TPO, PTH]

- name: Parathyroid chief cell
  parent: Epithelial cell
  ontology_id: CL:0000446
  tissues: [thyroid]
  also_called: [Parathyroid cell]
  stands_alone: true
  defining_markers: [PTH, GCM2]
  markers: [PTH, GCM2, CASR, CHGA, GATA3, MAFB, KL, VDR, PVALB, CCL21, PAX1, SIX1, CYP27B1, TBX1, EYA1, SPOCK3]
  negative_markers: [TG, CALCA, TPO]

- name: Adrenal cortex cell
  ontology_id: CL:0002097
  tissues: [adrenal gland]
  also_called: [Adrenocortical cell]
  defining_markers: [STAR, CYP11A1, CYP21A2]
  markers: [CYP21A2, CYP11B1, STAR, CYP11A1, MC2R, NR5A1, FDX1, FDXR, HSD3B2, CYP17A1, SULT2A1, CYP11B2, MRAP, SCARB1,
    MGARP, CCN3, KCNK3, DLK1, GSTA1]
  negative_markers: [CHGA, INSL3, FOXL2, DCN]
  mouse_defining_markers: [Star, Cyp11a1, Cyp21a1]
  mouse_markers: [Cyp21a1, Cyp11b1, Star, Cyp11a1, Mc2r, Nr5a1, Fdx1, Fdxr, Hsd3b1, Akr1b7, Cyp11b2, Mrap, Scarb1,
    Mgarp, Akr1cl, Kcnk3, Dab2, Srd5a2, Abcb1b, Agtr1b]

- name: Chromaffin cell
  ontology_id: CL:0000166
  tissues: [adrenal gland]
  also_called: [Chromaffin]
  may_be_malignant: true
  defining_markers: [CHGA, DBH, TH]
  markers: [PNMT, DBH, TH, CHGA, CHGB, PENK, SLC18A1, DDC, PHOX2A, PHOX2B, HAND2, GATA3, SCG2, CARTPT, DLK1, NPY,
    SLC6A2, CYB561, INSM1, GCH1, SCG5, SLC18A2, PCSK1N]
  negative_markers: [CYP11B1, SOX10, EPCAM]

- name: Somatotroph
  parent: Epithelial cell
  ontology_id: CL:0002312
  tissues: [pituitary]
  also_called: [Somatotrope]
  stands_alone: true
  defining_markers: [GH1, GHRHR]
  markers: [GH1, GHRHR, POU1F1, GHSR, PAPPA2, DLK1, PITX1, SSTR2, SSTR5, CHGB, SCG2, LHX3, SCG5, CHGA, PCSK1N, SIX6]
  negative_markers: [TBX19, GNRHR, TSHB, DRD2]
  mouse_defining_markers: [Gh, Ghrhr]
  mouse_markers: [Gh, Ghrhr, Pou1f1, Ghsr, Pappa2, Dlk1, Pitx1, Car10, Chgb, Scg2, Lhx3, Rxrg, Scg5, Chga, Resp18]

- name: Lactotroph
  parent: Epithelial cell
  ontology_id: CL:0002311
  tissues: [pituitary]
  also_called: [Lactotrope]
  stands_alone: true
  defining_markers: [PRL]
  markers: [PRL, DRD2, POU1F1, ESR1, GREB1, PITX1, GAL, ANGPT1, SIX6, CHGB, SCG2, LHX3, SCG5, PCSK1N, SIX1]
  negative_markers: [GHRHR, TBX19, GNRHR, DCN]
  mouse_defining_markers: [Prl]
  mouse_markers: [Prl, Drd2, Pou1f1, Esr1, Greb1, Pitx1, Gal, Angpt1, Six6, Chgb, Scg2, Lhx3, Scg5, Resp18, Hepacam2]

- name: Corticotroph
  parent: Epithelial cell
  ontology_id: CL:0002309
  tissues: [pituitary]
  also_called: [Corticotrope]
  stands_alone: true
  defining_markers: [POMC, TBX19]
  markers: [POMC, TBX19, CRHR1, AVPR1B, PCSK1, NEUROD1, PITX1, AR, GAL, SCG2, CHGA, RSPO3, SCG5, CHGB, PCSK1N]
  negative_markers: [POU1F1, GNRHR, GHRHR]

- name: Thyrotroph
  parent: Epithelial cell
  ontology_id: CL:0000476
  tissues: [pituitary]
  also_called: [Thyrotrope]
  stands_alone: true
  defining_markers: [TSHB]
  markers: [TSHB, CGA, TRHR, POU1F1, GATA2, DIO2, SHOX2, PITX1, PITX2, ISL1, FOXL2, SCG2, SCG5, CHGA, CHGB]
  negative_markers: [GNRHR, GHRHR, TBX19]

- name: Gonadotroph
  ontology_id: CL:0000437
  tissues: [pituitary]
  also_called: [Gonadotrope]
  defining_markers: [LHB, FSHB, GNRHR]
  markers: [LHB, FSHB, GNRHR, CGA, NR5A1, GATA2, FOXL2, TGFBR3L, PITX1, PITX2, LHX3, ISL1, SCG2, CHGA, CHGB, SPP1, ESR1,
    PGR, NHLH2, SIX6]
  negative_markers: [POU1F1, TBX19, STAR, KRT7]

- name: Pinealocyte
  uncommon: true
  ontology_id: CL:0000652
  tissues: [brain]
  defining_markers: [TPH1, ASMT, AANAT]
  markers: [TPH1, ASMT, AANAT, CRX, SAG, GNGT1, GNGT2, PDC, RBP3, OTX2, NEUROD1, LHX4, BSX, GNB3, DDC, GCH1, CHGA,
    PDE6C]
  negative_markers: [RHO, GAD1, AQP4, TTR]

- name: Melanotroph
  uncommon: true
  ontology_id: CL:0000440
  tissues: [pituitary]
  also_called: [Melanotrope]
  defining_markers: [PAX7, PCSK2]
  markers: [POMC, PAX7, PCSK2, TBX19, DRD2, ESM1, SCG2, CHGA, PCSK1, PITX1, ETV1]
  negative_markers: [POU1F1, GNRHR, CRHR1, MYF5]
  mouse_markers: [Pomc, Pax7, Pcsk2, Tbx19, Drd2, Esm1, Scg2, Chga, Pcsk1, Pitx1, Etv1, Oacyl]

- name: Folliculostellate cell
  uncommon: true
  parent: Epithelial cell
  ontology_id: CL:0002177
  tissues: [pituitary]
  also_called: [Pituitary stem cell]
  defining_markers: [SOX2, SOX9]
  markers: [SOX2, SOX9, S100B, PROP1, ALDH1A2, RFX4, MIA, ALDOC, CYP2F1, LCN2, PITX1, LHX3, FST, YAP1]
  negative_markers: [POU1F1, CHGA, TBX19]
