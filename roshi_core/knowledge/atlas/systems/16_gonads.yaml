# The testis and ovary. Model-written from known biology; core genes come first.

- name: Male germ cell
  ontology_id: CL:0000015
  tissues: [testis]
  defining_markers: [DDX4, DAZL, PRM1]
  markers: [DDX4, DAZL, SYCP3, MAEL, PIWIL1, TEX101, PRM1, PRM2, TNP1, ACRV1, MAGEA4, UTF1, HORMAD1, SYCP1, ZPBP,
    SPATA22, LDHC, TCFL5, BOLL, TEX14, SPACA1, CRISP2]
  negative_markers: [SOX9, DCN, PTPRC]
  subtypes:
    - name: Spermatogonium
      ontology_id: CL:0000020
      also_called: [Spermatogonia, SPG, Spermatogonial stem cell]
      stands_alone: true
      defining_markers: [DAZL, MAGEA4, DMRT1]
      markers: [MAGEA4, DAZL, UTF1, DMRT1, UCHL1, FGFR3, GFRA1, ZBTB16, SOHLH1, STRA8, PIWIL4, SALL4, NANOS3, MORC1,
        DDX4, ID4, KIT, SOHLH2, TKTL1]
      negative_markers: [PIWIL1, ACRV1, SOX9]
      mouse_defining_markers: [Dazl, Dmrt1, Uchl1]
      mouse_markers: [Zbtb16, Sall4, Dmrt1, Sohlh1, Stra8, Uchl1, Gfra1, Lin28a, Crabp1, Nanos3, Kit, Utf1, Dazl, Ddx4,
        Sohlh2, Esx1, Rhox13, Tex15]
    - name: Spermatocyte
      ontology_id: CL:0000017
      also_called: [SPC]
      stands_alone: true
      defining_markers: [SYCP3, SYCP1, PIWIL1]
      markers: [SYCP3, SYCP1, PIWIL1, SPO11, HORMAD1, TEX101, MEIOB, SYCP2, SPATA22, DMC1, MYBL1, TDRD9, POU5F2, LDHC,
        TCFL5, TBPL1, INSL6, ZPBP]
      negative_markers: [UTF1, ACRV1, GFRA1]
    - name: Spermatid
      ontology_id: CL:0000018
      also_called: [Round spermatid, Elongating spermatid]
      stands_alone: true
      defining_markers: [TNP1, PRM1, ACRV1]
      markers: [TNP1, PRM1, PRM2, TNP2, ACRV1, SPACA1, SPACA3, ODF1, TEX29, SPATA3, OAZ3, AKAP4, SMCP, EQTN, TSSK6,
        ODF2, CRISP2, SPATA19, CAPZA3, SPEM1]
      negative_markers: [SYCP1, UTF1, DMRT1]
      mouse_markers: [Tnp1, Prm1, Prm2, Tnp2, Acrv1, Spaca1, Spaca3, Odf1, Tex29, Spata3, Oaz3, Akap4, Smcp, Eqtn,
        Tssk6, Odf2, Crisp2, Spata19, Capza3, Spem1, Tex36]

- name: Oocyte
  ontology_id: CL:0000023
  tissues: [ovary]
  defining_markers: [ZP3, GDF9, FIGLA]
  markers: [ZP3, ZP2, GDF9, FIGLA, BMP15, NLRP5, OOEP, ZAR1, NOBOX, DPPA3, PADI6, ZP4, H1-8, WEE2, TUBB8, NPM2, LHX8,
    KHDC3L, DDX4, DAZL]
  negative_markers: [FOXL2, DCN, AMH]

- name: Sertoli cell
  ontology_id: CL:0000216
  tissues: [testis]
  also_called: [Sertoli]
  defining_markers: [SOX9, CLDN11, FATE1]
  markers: [SOX9, AMH, CLDN11, FATE1, CITED1, DEFB119, WT1, GATA4, INHA, DHH, CST9L, BEX1, SERPINA5, CLU, DMRT1, NR5A1,
    INHBB, EPPIN, APOA1, CTSL, PRND]
  negative_markers: [FOXL2, DDX4, DCN, MOG]
  mouse_defining_markers: [Sox9, Cldn11, Rhox8]
  mouse_markers: [Sox9, Cldn11, Ctsl, Rhox8, Amhr2, Defb19, Wt1, Gata4, Gata1, Inha, Fshr, Dhh, Cst9, Cst12, Aard, Clu,
    Amh, Wfdc10, Drd4, Espn]

- name: Leydig cell
  ontology_id: CL:0000178
  tissues: [testis]
  also_called: [Leydig]
  defining_markers: [INSL3, CYP17A1, STAR]
  markers: [INSL3, CYP17A1, STAR, CYP11A1, HSD17B3, LHCGR, DLK1, IGF1, IGF2, HSD3B2, NR5A1, CALB2, INHBA, CFD, TCF21,
    SCARB1, FDX1, ARX, PTCH1, SULT1E1]
  negative_markers: [SOX9, MYH11, DDX4, CYP11B1, CYP21A2, FOXL2]
  mouse_markers: [Cyp17a1, Insl3, Hsd3b1, Hsd3b6, Star, Cyp11a1, Hsd17b3, Lhcgr, Fabp3, Klk1b21, Klk1b24, Klk1b27,
    Ptgds, Lcn2, Agt, Nr5a1, Scarb1, Fdx1, Sult1e1, Akr1cl]
  mouse_negative_markers: [Sox9, Myh11, Ddx4, Cyp11b1, Cyp21a1, Foxl2]

- name: Granulosa cell
  ontology_id: CL:0000501
  tissues: [ovary]
  also_called: [Granulosa, Cumulus cell]
  defining_markers: [FOXL2, INHA, AMH]
  markers: [AMH, FOXL2, INHA, FST, HSD17B1, CYP19A1, FSHR, SERPINE2, GSTA1, INHBB, NR5A2, TNNI3, GJA1, BEX1, IHH, AMHR2,
    GREB1, CDH2, ESR2, WNT6]
  negative_markers: [CYP17A1, DCN, ZP3, SOX9]
  mouse_markers: [Inha, Foxl2, Amh, Fst, Hsd17b1, Serpine2, Amhr2, Nr5a2, Fshr, Inhbb, Kctd14, Cyp19a1, Gja1, Esr2, Ihh,
    Slc18a2, Kitl, Greb1, Tnni3]

- name: Theca cell
  ontology_id: CL:0000503
  tissues: [ovary]
  also_called: [Theca]
  defining_markers: [CYP17A1, CYP11A1]
  markers: [CYP17A1, STAR, CYP11A1, INSL3, ANPEP, LHCGR, PTCH1, PTCH2, HHIP, GLI1, NR5A1, APOA1, FDX1, FDXR, SCARB1,
    HSD3B2, DHCR24, MGARP, WFDC1, THBD, DCN, COL1A2]
  negative_markers: [AMH, FSHR, CYP19A1, CYP11B1, CYP21A2]
  mouse_markers: [Cyp17a1, Cyp11a1, Star, Hsd3b1, Lhcgr, Aldh1a1, Mgarp, Fdx1, Scarb1, Ptch1, Hhip, Gli1, Nr5a1, Acsbg1,
    Dhcr24, Fabp3, Smoc2, Dcn]

- name: Luteal cell
  uncommon: true
  ontology_id: CL:0000175
  tissues: [ovary]
  also_called: [Lutein cell, Corpus luteum cell]
  defining_markers: [STAR, CYP11A1]
  markers: [PTGFR, STAR, CYP11A1, HSD3B2, LHCGR, SFRP4, PRLR, SCARB1, FDX1, RUNX2, PARM1, HSD17B7, RLN2, FDXR, MGARP,
    AKR1C1, CEMIP, NR5A2]
  negative_markers: [AMH, FSHR, DCN, CYP21A2]
  mouse_markers: [Ptgfr, Sfrp4, Star, Cyp11a1, Hsd3b1, Lhcgr, Prlr, Akr1c18, Hsd17b7, Scarb1, Fdx1, Runx2, Sgk1, Parm1,
    Ldlr, Cemip, Onecut2, Plin4, Fdxr, Mgarp]

- name: Epididymal principal cell
  parent: Epithelial cell
  ontology_id: CL:1001590
  tissues: [testis]
  also_called: [Epididymal epithelial cell]
  stands_alone: true
  defining_markers: [CRISP1, SPAG11B, ADGRG2]
  markers: [CRISP1, SPAG11B, ADGRG2, SPAG11A, LCN6, LCN8, DEFB129, DEFB118, EDDM3B, WFDC8, SPINK13, NPC2, WFDC2, PAX2,
    AQP9, TEDDM1, RNASE10, GPX5]
  negative_markers: [DDX4, KRT5, FOXI1]
  mouse_defining_markers: [Crisp1, Gpx5, Adgrg2]
  mouse_markers: [Crisp1, Gpx5, Adgrg2, Lcn5, Lcn8, Lcn9, Cst11, Rnase10, Spink8, Defb20, Ly6g5b, Pax2, Aqp9, Cd52,
    Spag11b, Rnase9]
