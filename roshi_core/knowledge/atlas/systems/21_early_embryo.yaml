# Model-written from the known biology of each type: the embryo up to gastrulation, pluripotent cells and the tissues around the embryo.

- name: Blastomere
  ontology_id: CL:0000353
  tissues: [everywhere]
  stages: [embryo]
  also_called: [Cleavage-stage cell, 8-cell-like cell, 2-cell-like cell]
  markers: [ZSCAN4, LEUTX, TPRX1, DUXA, KLF17, ARGFX, DPRX, TRIM43, MBD3L2, PRAMEF1, PRAMEF2, SLC34A2, KHDC1L, RFPL4A,
    ZSCAN5B, DPPA3, NLRP7, OOEP, PADI6, KHDC3L]
  negative_markers: [VIM, KRT18, GATA3, ZP2, SFTPB]
  defining_markers: [ZSCAN4, LEUTX, KLF17]
  mouse_markers: [Zscan4c, Zscan4d, Zscan4f, Zscan4a, Tcstv1a, Tcstv3, Usp17la, Usp17lb, Usp17lc, Tmem92, Zfp352, Obox3,
    Obox6, Sp110, Pramel7, Dppa3, Klf17, Ooep, Padi6, Nelfa]
  mouse_defining_markers: [Zscan4c, Zscan4d, Obox6]

- name: Pluripotent cell
  ontology_id: CL:0002248
  tissues: [everywhere]
  stages: [embryo, culture]
  also_called: [Pluripotent stem cell, iPSC, Induced pluripotent stem cell, ESC, hESC, mESC, Embryonic stem cell]
  markers: [POU5F1, L1TD1, DPPA4, CRIPTO, DNMT3B, NANOG, ESRG, LIN28A, SOX2, TERF1, PRDM14, ZFP42, USP44, FOXH1, DPPA2,
    SALL4, ZSCAN10, LNCPRESS1, VRTN, CLDN6, UTF1, POLR3G, PODXL, FOXD3-AS1]
  negative_markers: [PAX6, HAND1, SOX17, TBXT, COL3A1, NANOS3, DDX4, PTPRC]
  defining_markers: [POU5F1, NANOG, L1TD1]
  mouse_markers: [Pou5f1, Dppa5a, Utf1, L1td1, Nanog, Cripto, Sox2, Dppa4, Dppa2, Zfp42, Dnmt3b, Fgf4, Lin28a, Zscan10,
    Foxh1, Gdf3, Sall4, Trim71, Tdh, Mkrn1, Pim2, Vrtn, Cldn6, Gng3]
  mouse_negative_markers: [Pax6, Hand1, Sox17, T, Col3a1, Ddx4, Ptprc]
  mouse_defining_markers: [Pou5f1, Nanog]
  subtypes:
    - name: Naive pluripotent cell
      also_called: [Inner cell mass cell, ICM, Inner cell mass, Pre-implantation epiblast]
      markers: [DPPA5, DNMT3L, KLF17, DPPA3, KHDC1L, KHDC3L, TFCP2L1, FGF4, ARGFX, SUSD2, ALPG, KLF4, GDF3, NLRP7, KLF5,
        IL6ST, PRODH, WNT3]
      negative_markers: [ZIC2, SFRP2, THY1, CD24]
      defining_markers: [DPPA5, DNMT3L, KLF17]
      mouse_markers: [Zfp42, Esrrb, Klf2, Klf4, Tbx3, Tfcp2l1, Nr0b1, Dppa3, Fgf4, Tcl1, Prdm14, Dnmt3l, Klf5, Spp1,
        Fbxo15, Morc1, Tdh, Nanog]
      mouse_negative_markers: [Fgf5, Pou3f1, Otx2, Fgf8]
      mouse_defining_markers: [Zfp42, Esrrb, Klf2]
    - name: Epiblast
      ontology_id: CL:0000352
      stages: [embryo]
      also_called: [Epiblast cell, Post-implantation epiblast, Embryonic ectoderm]
      markers: [OTX2, ZIC2, SFRP2, DNMT3B, FGF2, SOX11, SALL2, ZIC3, POU3F1, PTPRZ1, CD24, THY1, USP44, CRABP1, SOX3,
        FZD7]
      negative_markers: [DPPA5, DNMT3L, KLF17, DPPA3]
      defining_markers: [OTX2, DNMT3B, ZIC2]
      mouse_markers: [Fgf5, Pou3f1, Otx2, Dnmt3b, Utf1, Slc7a3, Pim2, Gng3, Zic2, Sox3, Lefty1, Nodal, Car4, Epcam,
        Cldn7, Sall2]
      mouse_negative_markers: [Zfp42, Esrrb, Klf2, Tbx3]

- name: Primitive streak
  ontology_id: CL:0000007
  tissues: [everywhere]
  stages: [embryo, culture]
  also_called: [Primitive streak cell, Mesendoderm, Anterior primitive streak]
  markers: [TBXT, MIXL1, EOMES, FGF8, SP5, WNT3, NODAL, EVX1, GSC, MESP1, FST, CRIPTO, FGF4, LHX1, WNT8A, CDX1, DKK1,
    FGF17, DKK4, POU5F1, AXIN2, FOXH1, LIN28A]
  negative_markers: [PAX6, SOX17, NOTO, MEOX1, COL3A1, PTPRC]
  defining_markers: [TBXT, MIXL1, EOMES]
  mouse_markers: [T, Mixl1, Eomes, Fgf8, Sp5, Wnt3, Fgf5, Nodal, Evx1, Evx1os, Gsc, Mesp1, Fst, Cripto, Fgf3, Lhx1,
    Wnt8a, Cdx1, Pou5f1, Axin2, Foxh1, Dnmt3b, Pim2]
  mouse_defining_markers: [T, Mixl1, Eomes]

- name: Trophectoderm
  ontology_id: CL:1000274
  tissues: [everywhere]
  stages: [embryo, culture]
  also_called: [Trophectoderm cell, TE]
  markers: [GATA3, GATA2, CDX2, CLDN4, ENPEP, TACSTD2, DAB2, SLC7A2, ABCG2, PTGES, SLC28A3, TEAD3, FABP3, GPRC5A,
    DNMT3L, DPPA3, NLRP7, S100A16, EMP2, KRT18, LRP2, TFAP2C]
  negative_markers: [NANOG, SOX2, VIM, PAGE4, HLA-G, PAX8, ELF3, HLA-A]
  defining_markers: [GATA3, GATA2, CDX2]
  mouse_markers: [Cdx2, Gata3, Gata2, Dppa1, Id2, Eomes, Tspan8, Lrp2, Tacstd2, Krt18, Krt8, Cldn4, Enpep, Ptges, Fabp3,
    Tfap2c, Dppa3, Gjb5, Wnt7b, Plet1]
  mouse_negative_markers: [Nanog, Sox2, Vim, Pax8, Vil1]
  mouse_defining_markers: [Cdx2, Gata3, Gata2]

- name: Extra-embryonic ectoderm
  parent: Trophoblast
  ontology_id: CL:0011101
  tissues: [placenta]
  stages: [embryo, culture]
  stands_alone: true
  also_called: [ExE ectoderm, Trophoblast stem cell, Chorionic trophoblast]
  markers: [ELF5, TFAP2C, ESRRB, CDX2, EOMES, GATA3, FGFR2, BMP4, GJB3, GJB5, SOX21, ZFP42, DNMT3L, HAND1, BMP8B, WNT7B,
    ID2, TEAD4]
  negative_markers: [POU5F1, VIM, TTR, PAGE4]
  defining_markers: [ELF5, TFAP2C]
  mouse_markers: [Elf5, Rhox5, Tex19.1, Tfap2c, Rhox6, Rhox9, Trap1a, Gjb3, Esrrb, Cdx2, Eomes, Gata3, Fgfr2, Ascl2,
    Plet1, Dppa4, Zfp42, Dnmt3l, Hand1, Bmp8b, Wnt7b, Sox21, Gjb5, Plac1]
  mouse_negative_markers: [Pou5f1, Vim, Ttr]
  mouse_defining_markers: [Elf5, Tfap2c, Rhox5]

- name: Amnion cell
  ontology_id: CL:0002536
  tissues: [everywhere]
  stages: [embryo, fetus, culture]
  also_called: [Amnion, Amniotic ectoderm, Amniotic epithelial cell]
  markers: [GABRP, ISL1, VTCN1, WNT6, TFAP2A, IGFBP3, HAND1, TFAP2B, BMP4, GATA3, DLX5, MSX2, ITGB6, PRTG, HEY1, TPM1,
    CLDN10, POSTN, EPAS1, CLDN6, KRT24, BAMBI]
  negative_markers: [POU5F1, SOX2, ELF5, CGA, KRT15, ESR1, PTPRC, COL3A1]
  defining_markers: [GABRP, ISL1, VTCN1]

- name: Extra-embryonic endoderm
  ontology_id: CL:0000349
  tissues: [everywhere]
  stages: [embryo, culture]
  also_called: [ExE endoderm, XEN cell]
  markers: [GATA4, GATA6, SOX17, HNF1B, FOXA2, APOA1, DAB2, CUBN, AMN, LAMA1, HNF4A, CTSH, FOXQ1, SOX7, LRP2, PDGFRA,
    COL4A1, S100A14, RSPO3, FGFR4, CLDN6, LIN28A]
  negative_markers: [POU5F1, SOX2, PECAM1, COL3A1, CYP2E1, SLC34A1, PAX8, PIGR]
  defining_markers: [GATA4, SOX17, CUBN]
  subtypes:
    - name: Hypoblast
      stands_alone: true
      also_called: [Primitive endoderm, PrE, Parietal endoderm]
      markers: [PDGFRA, SOX17, GATA4, GATA6, SOX7, LAMA1, LAMB1, COL4A1, NID2, RSPO3, APOA1, HNF1B, FOXA2, FN1, CPN1,
        FLRT3, BMP2, SERPINH1, HNF4A, ANXA3]
      negative_markers: [AFP, TTR, COL3A1, CDH5, DCN]
      defining_markers: [SOX17, GATA4]
      mouse_markers: [Lama1, Lamb1, Sox7, Sox17, Gata4, Pdgfra, Srgn, Col4a1, Col4a2, Plat, Thbd, Fst, Pth1r, Dab2,
        Gata6, Foxq1, Pga5, Cryab, Nid1, Aqp8, Tfpi, P4ha2]
      mouse_negative_markers: [Afp, Ttr, Col3a1, Cdh5, Dcn]
      mouse_defining_markers: [Sox17, Gata4, Sox7]
    - name: Visceral endoderm
      stages: [embryo, fetus, culture]
      stands_alone: true
      also_called: [Yolk sac endoderm]
      markers: [TTR, AFP, APOA1, APOA2, APOA4, CUBN, AMN, APOB, RBP4, APOM, APOC2, LRP2, MTTP, FGB, SPINK1, DAB2, CLDN2,
        FOLR1, HNF4A, VIL1, GJB1, SLC39A5, LGALS2]
      negative_markers: [CYP2E1, CYP3A7, HP, PROX1, SI, SLC34A1, KRT20]
      defining_markers: [TTR, AFP, APOA1]
      mouse_markers: [Ttr, Apoa1, Apoa4, Cubn, Amn, Rbp4, Apom, Apob, Afp, Apoc2, Ctsh, Spink1, Lrp2, Dab2, Rhox5, Mttp,
        Cldn2, Folr1, Hnf4a, Lgals2, Cited1, Fxyd2, Slc13a4, Trap1a]
      mouse_negative_markers: [Cyp2e1, Prox1, Sis, Slc34a1, Krt20, Hp]
      mouse_defining_markers: [Ttr, Cubn, Amn]

- name: Primordial germ cell
  uncommon: true
  ontology_id: CL:0000670
  tissues: [everywhere]
  stages: [embryo, fetus, culture]
  also_called: [PGC, PGCLC, Fetal germ cell, Gonocyte]
  markers: [NANOS3, POU5F1, NANOG, TFAP2C, SOX17, PRDM1, KIT, DND1, DPPA3, SOX15, ALPL, PDPN, DPPA5, KLF4, TCL1A, CD38,
    UTF1, TFCP2L1, PIWIL2, L1TD1, PRDM14, DAZL, LIN28A]
  negative_markers: [SOX2, DNMT3B, SYCP1, FOXA2, PTPRC]
  defining_markers: [NANOS3, NANOG, DPPA3]
  mouse_markers: [Dppa3, Nanos3, Dnd1, Pou5f1, Tfap2c, Prdm1, Prdm14, Kit, Alpl, Nanog, Dppa5a, Utf1, Sox2, Klf2, Rhox6,
    Rhox9, Dazl, Ddx4, Mael, Sox15, Tex19.1, Fkbp6]
  mouse_negative_markers: [Dnmt3b, Sycp1, Foxa2, Fgf5, Ptprc]
  mouse_defining_markers: [Dppa3, Nanos3, Dnd1]
