# Model-written from the known biology of each type: the mesoderm, endoderm and surface ectoderm, and the mesenchyme of the embryo.

- name: Mesoderm
  ontology_id: CL:0000222
  tissues: [everywhere]
  stages: [embryo, culture]
  also_called: [Mesodermal cell]
  markers: [PDGFRA, FOXF1, HAND1, MESP1, TBX6, MEOX1, TCF15, FOXC2, OSR1, SNAI1, TWIST1, APLNR, CDH11, PRRX2, LEF1,
    DLL3, PCDH19, PMP22, RBP1, HAS2, PRTG, LIN28A, LIN28B, HMGA2, IGDCC3, NR6A1]
  negative_markers: [EPCAM, SOX10, CDH5, PTPRC, DCN, C1S]
  defining_markers: [PDGFRA, TWIST1, CDH11]
  mouse_markers: [Pdgfra, Foxf1, Hand1, Mesp1, Tbx6, Meox1, Tcf15, Foxc2, Osr1, Snai1, Twist1, Aplnr, Cdh11, Prrx2,
    Lef1, Dll3, Pcdh19, Pmp22, Phlda2, Has2, Prtg, Lin28a, Hmga2, Igdcc3, Nr6a1]
  mouse_negative_markers: [Epcam, Sox10, Cdh5, Ptprc, Dcn, C1s1]
  subtypes:
    - name: Nascent mesoderm
      stands_alone: true
      also_called: [Early mesoderm, Emergent mesoderm, Mixed mesoderm]
      markers: [MESP1, MIXL1, LHX1, MESP2, LEFTY2, EOMES, APLNR, PDGFRA, SNAI1, DLL3, TBX6, FGF3, DKK1, CYP26A1, GATA6,
        WNT5A, SP5, BMP2, FOXH1, HAS2]
      negative_markers: [SOX2, SOX17, MEOX1, COL3A1]
      defining_markers: [MESP1, MIXL1, LHX1]
    - name: Presomitic mesoderm
      stands_alone: true
      also_called: [PSM, Caudal mesoderm]
      markers: [TBX6, MSGN1, HES7, DLL3, DLL1, RSPO3, MESP2, RIPPLY2, LFNG, CITED1, FGF17, FGF8, WNT5A, LEF1, CDX2,
        CDX4, FOXC2, APLNR, PCDH8, NKD1, HOXB1, TBXT]
      negative_markers: [SOX2, HAND1, FOXA2, COL3A1]
      defining_markers: [TBX6, MSGN1, HES7]
    - name: Somite
      ontology_id: CL:0011007
      stands_alone: true
      also_called: [Paraxial mesoderm, Somitic mesoderm, Somite cell]
      markers: [MEOX1, TCF15, FOXC2, ALDH1A2, UNCX, RIPPLY1, FOXC1, TBX18, MEOX2, PAX3, SIX1, EYA1, FST, CER1, DMRT2,
        FOXD1, CXCL12, EBF1, COL26A1, PRRX2, LIN28A]
      negative_markers: [HAND1, FOXF1, SOX2, TBX6, DCN]
      defining_markers: [MEOX1, TCF15]
      subtypes:
        - name: Dermomyotome
          markers: [PAX3, DMRT2, PAX7, MYF5, ALX4, EN1, SIM1, LBX1, MET, WNT11, TCF15, SIX1, EYA2, CDH15]
          negative_markers: [PAX1, PAX9, NKX3-2]
          defining_markers: [PAX3, DMRT2]
        - name: Sclerotome
          markers: [PAX1, PAX9, NKX3-2, SOX9, FOXC2, FOXC1, TWIST1, MEOX2, FOXD1, SOX5, COL2A1, PTCH1, SCX, NKX3-1]
          negative_markers: [PAX3, DMRT2, MYF5]
          defining_markers: [PAX1, PAX9, NKX3-2]
    - name: Intermediate mesoderm
      ontology_id: CL:0011011
      stands_alone: true
      markers: [OSR1, PAX2, LHX1, PAX8, WT1, EYA1, GDNF, SALL1, HOXB7, HOXD11, HOXA9, HOXC9, CDX4, CDX2, SIM1, FOXC2,
        ALDH1A2, CITED1, HOXB9, LIN28A]
      negative_markers: [SOX2, TBX6, HAND1, SLC12A1, LRP2, DCN]
      defining_markers: [OSR1, PAX2, LHX1]
    - name: Lateral plate mesoderm
      ontology_id: CL:0011010
      stands_alone: true
      also_called: [LPM, Lateral mesoderm, Somatic mesoderm]
      markers: [HAND1, FOXF1, HAND2, BMP4, PRRX1, IRX3, PITX1, MSX1, MSX2, TBX3, PRRX2, GATA6, IRX5, TBX5, PMP22, LIX1,
        BAMBI, ALX1, CDX2, HOXB6, LIN28A]
      negative_markers: [MEOX1, SOX2, TNNT2, DCN, MYH11]
      defining_markers: [HAND1, FOXF1, HAND2]
    - name: Splanchnic mesoderm
      ontology_id: CL:0017001
      stands_alone: true
      also_called: [Splanchnic mesenchyme, Foregut mesoderm]
      markers: [FOXF1, OSR1, GATA4, GATA6, WNT2, TBX5, ISL1, TCF21, BARX1, NKX2-5, HAND2, SFRP5, ALDH1A2, HLX, NR2F2,
        HOXB1, MEIS1, RSPO3, NKX3-2, PTCH1, LIN28A]
      negative_markers: [MEOX1, SOX2, MYH6, DCN, MYH11]
      defining_markers: [FOXF1, OSR1, GATA4]
    - name: Cardiac progenitor
      ontology_id: CL:0002664
      tissues: [heart]
      stands_alone: true
      also_called: [Cardiac mesoderm, Second heart field, First heart field, Pharyngeal mesoderm,
        Cardiopharyngeal mesoderm, Cardioblast]
      markers: [ISL1, NKX2-5, MEF2C, GATA4, TBX1, FGF10, TBX5, HAND2, TBX20, GATA5, SMARCD3, FGF8, GATA6, MYOCD, SFRP5,
        RGS5, BMP4, MAB21L2, TCF21, SIX1, IRX5, LIN28A]
      negative_markers: [MYH6, TTN, MYL2, SOX2, DCN, PHOX2B]
      defining_markers: [ISL1, NKX2-5]
    - name: Extra-embryonic mesoderm
      stands_alone: true
      also_called: [ExE mesoderm, Allantois, Yolk sac mesoderm]
      markers: [HAND1, TBX4, POSTN, BMP4, PITX1, FOXF1, HOXA10, HOXA11, HOXA13, CDX2, AHNAK, PMP22, TDO2, ANXA1, VCAM1,
        TBX20, NID2, DLK1, LUM, COL6A3, KRT18]
      negative_markers: [MEOX1, SOX2, TNNT2, C7, PGR]
      defining_markers: [HAND1, TBX4]
      mouse_markers: [Hand1, Tbx4, Plac1, Spin2c, Bmp4, Pitx1, Foxf1, Hoxa10, Hoxa11, Hoxa13, Cdx2, Ahnak, Pmp22, Tdo2,
        Postn, Vcam1, Tbx20, Dlk1, Lum, Krt18, Krt8, Amot, Phlda2]
      mouse_defining_markers: [Hand1, Tbx4]

- name: Neuromesodermal progenitor
  parent: Primitive streak
  stands_alone: true
  also_called: [NMP, Caudal epiblast, Tail bud cell]
  markers: [NKX1-2, CDX4, CDX2, TBXT, SOX2, CDX1, FGF17, FGF8, WNT3A, CYP26A1, WNT8A, HES3, HOXB9, HOXC8, HOXA9, HOXC9,
    EPHA5, SP5, HOXA7, EVX1, SP8, WNT5A, LIN28A]
  negative_markers: [OTX2, MEOX1, FOXA2, HAND1, VIL1]
  defining_markers: [NKX1-2, CDX4, TBXT]

- name: Notochord
  uncommon: true
  ontology_id: CL:0007005
  tissues: [everywhere]
  stages: [embryo, fetus, culture]
  also_called: [Notochordal cell, Axial mesoderm, Node cell]
  markers: [TBXT, NOTO, SHH, FOXA2, CHRD, NOG, FOXA1, FOXJ1, SOX9, COL2A1, BICC1, SAMD3, CTHRC1, KRT8, KRT19, CD24, CA3,
    LMX1A, DYNLRB2, CIMAP3, CALCA, FOXD4]
  negative_markers: [SOX2, SOX17, MEOX1, PTPRC]
  defining_markers: [TBXT, NOTO]

- name: Definitive endoderm
  ontology_id: CL:0000223
  tissues: [everywhere]
  stages: [embryo, culture]
  also_called: [Endoderm, Endodermal cell, Anterior endoderm]
  markers: [SOX17, CER1, FOXA2, CXCR4, HHEX, GSC, LHX1, OTX2, EOMES, GATA6, LEFTY1, LEFTY2, FGF17, CYP26A1, TRH, GATA4,
    FZD5, PRDM1, FLRT3, CLDN6, EPCAM, APELA, LIN28A]
  negative_markers: [SOX2, CDH5, AFP, TBX6, PIGR, PTPRC]
  defining_markers: [SOX17, CER1, FOXA2]

- name: Gut tube cell
  parent: Epithelial cell
  tissues: [mouth and oesophagus, stomach, gut, lung, liver, pancreas, thyroid, thymus]
  stages: [embryo, culture]
  stands_alone: true
  also_called: [Gut tube, Gut endoderm, Primitive gut]
  markers: [FOXA1, FOXA2, SHH, CLDN6, HNF1B, PYY, FOXA3, APELA, CPM, IHH, GPC3, SPINK1, TRH, KITLG, CLDN9, GATA3,
    RIPPLY3, LIN28A, LIN28B, PRTG, IGDCC3]
  negative_markers: [TFAP2A, PIGR, SLPI, KRT20, LCN2, CEACAM6, ALB]
  defining_markers: [FOXA1, FOXA2, SHH]
  mouse_markers: [Foxa1, Foxa2, Shh, Cldn6, Pyy, Hnf1b, Nepn, Foxa3, Apela, Cpm, Ihh, Gpc3, Spink1, Trh, Cldn9, Cldn8,
    Ripply3, Gpx2, Lin28a, Prtg, Igdcc3]
  mouse_negative_markers: [Tfap2a, Pigr, Krt20, Lcn2, Alb]
  mouse_defining_markers: [Foxa1, Foxa2, Shh]
  subtypes:
    - name: Foregut cell
      also_called: [Foregut, Anterior foregut, Foregut endoderm, Pharyngeal endoderm]
      markers: [SOX2, PAX9, PAX1, TBX1, ISL1, NKX2-3, NKX2-5, NKX2-6, SIX1, EYA1, IRX3, OTX2, FOXE1, NKX2-1, HHEX, IRX1]
      negative_markers: [CDX2, CDX1, HOXB9]
      defining_markers: [SOX2, PAX9, ISL1]
    - name: Hindgut cell
      also_called: [Hindgut, Midgut, Hindgut endoderm, Mid-hindgut]
      markers: [CDX2, CDX1, CDX4, HOXB9, HOXC8, HOXA9, HOXC9, HOXA7, HOXA13, HOXD13, MNX1, WNT5A, HOXB8, EVX1]
      negative_markers: [SOX2, PAX9, OTX2]
      defining_markers: [CDX2, CDX1]

- name: Surface ectoderm
  ontology_id: CL:0000114
  tissues: [everywhere]
  stages: [embryo, culture]
  also_called: [Non-neural ectoderm, Epidermal ectoderm, Surface ectodermal cell]
  markers: [TFAP2A, WNT6, DLX5, TP63, TFAP2C, GATA3, GRHL3, CLDN6, TFAP2B, WNT4, MSX2, DLX3, FOXI3, GJB2, PDGFA, WNT7B,
    WNT3, KRT8, KRT18, EPCAM, BCAM, KREMEN2, LIN28A]
  negative_markers: [FOXA2, SOX10, SOX1, KRT1, KRT15, S100A2, ESR1, PTPRC]
  defining_markers: [TFAP2A, WNT6, TP63]

- name: Placode cell
  ontology_id: CL:0000032
  tissues: [everywhere]
  stages: [embryo, culture]
  also_called: [Placode, Placodal ectoderm, Preplacodal ectoderm, Otic placode, Otic vesicle, Olfactory placode]
  markers: [SIX1, EYA1, EYA2, DLX5, FOXI3, SIX4, PAX2, PAX8, FOXG1, FBXO2, OC90, DLX6, SOX2, GATA3, LMX1A, HMX3, SIX3,
    PITX1, TBX2, CLDN6, EPCAM, SPRY1]
  negative_markers: [FOXA2, SOX1, TWIST1, HNF1B, KRT5, PTPRC]
  defining_markers: [SIX1, EYA1]

- name: Mesenchymal cell
  ontology_id: CL:0008019
  tissues: [everywhere]
  stages: [embryo, fetus, culture]
  also_called: [Embryonic mesenchyme, Mesenchyme, Mesenchymal progenitor]
  markers: [TWIST1, PRRX1, PRRX2, PDGFRA, CRABP1, COL3A1, CDH11, PTN, MFAP2, TWIST2, FBN2, SNAI2, HMGA2, GPC3, IGF2,
    DLK1, FLRT2, COL26A1, EDNRA, MFAP4, CAPN6, SOX11, PEG3, LIX1]
  negative_markers: [EPCAM, SOX2, CDH5, PTPRC, C1S, C1R, CFD, MYH11]
  defining_markers: [TWIST1, PDGFRA, COL3A1]
  mouse_markers: [Twist1, Prrx1, Prrx2, Pdgfra, Crabp1, Col3a1, Cdh11, Ptn, Mfap2, Twist2, Fbn2, Snai2, Hmga2, Gpc3,
    Igf2, Dlk1, Flrt2, Col26a1, Ednra, Mfap4, Capn6, Sox11, Peg3, Lix1]
  mouse_negative_markers: [Epcam, Sox2, Cdh5, Ptprc, C1s1, Serping1, Pi16, Myh11]
  subtypes:
    - name: Head mesenchyme
      stages: [embryo, culture]
      stands_alone: true
      also_called: [Cranial mesoderm, Cranial mesenchyme, Head mesoderm]
      markers: [FOXC1, FOXC2, TBX1, FOXD1, PITX2, TWIST1, FOXL2, EYA1, SIX1, SIX2, CYP26C1, ALX1, EBF1, EBF2, CXCL12,
        COL26A1, MSC, TCF21, FST, OTX2]
      negative_markers: [HOXB9, HOXC8, HAND1, SOX10, DCN]
      defining_markers: [FOXC1, FOXC2, TBX1]
    - name: Craniofacial mesenchyme
      stands_alone: true
      also_called: [Ectomesenchyme, Pharyngeal arch mesenchyme, Branchial arch mesenchyme, Neural crest mesenchyme]
      markers: [DLX1, DLX2, BARX1, ALX1, MSX1, DLX5, LHX8, LHX6, ALX3, ALX4, DLX6, GSC, PRRX1, PRRX2, TWIST1, TFAP2B,
        PAX9, SIX2, FOXF2, HAND2, PAX3, CRABP1]
      negative_markers: [HOXB9, HOXC8, GAD2, SOX10, C1R]
      defining_markers: [DLX2, BARX1, ALX1]
    - name: Limb bud mesenchyme
      tissues: [muscle, bone, skin]
      stands_alone: true
      also_called: [Limb mesenchyme, Limb bud]
      markers: [PRRX1, MSX1, HOXD13, HOXA13, HOXD11, HOXD12, HOXA11, HOXD10, HOXA10, LHX9, LHX2, TBX5, TBX4, SHOX2,
        FGF10, TBX15, TFAP2B, LMX1B, PITX1, HAND2, MSX2, GREM1]
      negative_markers: [FOXF1, PGR, MYOD1, ACAN, C1R]
      defining_markers: [PRRX1]
    - name: Visceral mesenchyme
      tissues: [lung, gut, stomach, pancreas, liver, bladder, mouth and oesophagus]
      stands_alone: true
      also_called: [Gut mesenchyme, Lung mesenchyme, Pancreatic mesenchyme]
      markers: [FOXF1, TCF21, NKX2-3, WNT2, TBX4, BARX1, HLX, TBX5, FENDRR, HHIP, PTCH1, FGF10, RSPO2, HAND2, NKX3-2,
        BMP4, BMP5, TBX2, MEIS2, GLI1, DLK1, IGF2, FBN2]
      negative_markers: [MYH11, CFD, ADAMDEC1, INMT, HLA-B]
      defining_markers: [FOXF1, TCF21]
    - name: Cushion mesenchyme
      uncommon: true
      ontology_id: CL:0008022
      tissues: [heart]
      stands_alone: true
      also_called: [Endocardial cushion cell, Valve mesenchyme]
      markers: [TBX20, POSTN, HAPLN1, SOX9, TWIST1, MSX1, VCAN, HAS2, PAPSS2, CTHRC1, GATA4, TBX2, ERBB3, NFATC1, SCX,
        ID4, PENK, COL9A3, LEF1, HAND2]
      negative_markers: [TCF21, TNNT2, CDH5, ACAN, CFD]
      defining_markers: [TBX20, HAPLN1]

- name: Fetal fibroblast
  parent: Fibroblast
  ontology_id: CL:2000042
  tissues: [everywhere]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Embryonic fibroblast, Fetal stromal cell, MEF]
  markers: [COL3A1, FBN2, DLK1, COL1A2, PDGFRA, GPC3, PTN, MFAP4, OGN, COL1A1, IGF2, POSTN, AGTR2, MFAP2, CAPN6, ITM2A,
    COL5A2, MEST, PLAGL1, IGF2BP3, HMGA2, COL26A1, ROBO2, ADAMTS19]
  negative_markers: [CFD, C3, PLA2G2A, HLA-B, MYH11, CDH5, SOX10]
  defining_markers: [DLK1, FBN2, HMGA2]
  mouse_negative_markers: [Pi16, C3, Inmt, Ly6a, Myh11, Cdh5, Sox10]
