# Model-written from the known biology of each type: the neural tube, the neural crest, and the immature cells of the brain, nerves and eye.

- name: Neural tube cell
  ontology_id: CL:0011020
  tissues: [everywhere]
  stages: [embryo, culture]
  also_called: [Neural tube, Neural progenitor cell, NPC, Neuroepithelium, Neuroepithelial cell, Neuroectoderm,
    Neural plate]
  markers: [SOX2, SOX1, SOX3, PAX6, HES5, SOX21, POU3F2, FGFBP3, RFX4, NES, ZIC2, SFRP1, SFRP2, CDH2, MSI1, LRRN1, HES3,
    FZD3, NKX6-1, PAX3, OTX2, LIN28A, PRTG, IGDCC3, LIN28B, CRABP2]
  negative_markers: [POU5F1, SOX10, TWIST1, KRT5, AQP4, GFAP, OLIG1, SNAP25]
  defining_markers: [SOX2, SOX1, PAX6]
  mouse_markers: [Sox2, Sox1, Sox3, Pax6, Hes5, Sox21, Pou3f2, Fgfbp3, Rfx4, Pantr1, Nes, Zic2, Sfrp1, Sfrp2, Cdh2,
    Msi1, Lrrn1, Hes3, Fzd3, Nkx6-1, Pax3, Otx2, Lin28a, Prtg, Igdcc3, Crabp2]
  mouse_defining_markers: [Sox2, Sox1, Pax6]
  subtypes:
    - name: Forebrain neuroepithelium
      stands_alone: true
      also_called: [Forebrain, Rostral neuroectoderm, Anterior neuroectoderm, Forebrain progenitor]
      markers: [SIX3, OTX2, LHX2, HESX1, FEZF1, FEZF2, FOXG1, RAX, LHX5, PAX6, EMX2, OTX1, SOX2, DMRTA2, NKX2-1, ARX,
        FEZF1-AS1, WNT8B, LIN28A, PRTG]
      negative_markers: [HOXB9, HOXA2, EN1, GBX2, SLC1A3]
      defining_markers: [SIX3, OTX2, FOXG1]
    - name: Midbrain and hindbrain neuroepithelium
      stands_alone: true
      also_called: [Midbrain progenitor, Hindbrain progenitor, Midbrain, Hindbrain]
      markers: [EN1, EN2, PAX5, PAX2, WNT1, FGF8, GBX2, PAX8, HOXA2, EGR2, MAFB, HOXB2, DMBX1, IRX2, IRX1, FGF17, HES3,
        SOX2, CRABP1, PAX7, LIN28A]
      negative_markers: [FOXG1, SIX3, HOXB9, HOXC8, EPCAM]
      defining_markers: [EN1, EN2, GBX2]
    - name: Spinal cord progenitor
      stands_alone: true
      also_called: [Spinal cord, Caudal neuroectoderm, Spinal progenitor]
      markers: [HOXB9, HOXB8, PAX6, HOXC8, HOXC6, HOXD4, HOXA7, HOXC9, SOX2, SOX1, HES5, NKX6-1, OLIG2, IRX3, PAX3,
        DBX1, DBX2, NKX1-2, RFX4, OLIG3, PRDM8, CRABP2]
      negative_markers: [OTX2, FOXG1, SIX3, TBXT, MEOX1]
      defining_markers: [SOX2, SOX1, PAX6]
    - name: Floor plate cell
      uncommon: true
      stages: [embryo, fetus, culture]
      stands_alone: true
      also_called: [Floor plate, Floor plate progenitor]
      markers: [SHH, FOXA2, ARX, NTN1, SPON1, FOXA1, FERD3L, CORIN, SLIT2, SLIT1, LMX1B, NKX6-1, FOXJ1, SULF1, CMTM8,
        SOX2, NKX2-2, BMP7, METRN, TFF3]
      negative_markers: [TBXT, EPCAM, PAX6, TH]
      defining_markers: [SHH, FOXA2]
    - name: Roof plate cell
      uncommon: true
      stages: [embryo, fetus, culture]
      stands_alone: true
      also_called: [Roof plate, Cortical hem, Dorsal neural tube]
      markers: [WNT1, LMX1A, MSX1, WNT3A, RSPO1, RSPO3, GDF7, RSPO2, ZIC1, WNT2B, MSX2, BMP6, BMP7, WNT8B, OLIG3, ZIC4,
        WLS, PAX3, SOX2, ZIC5]
      negative_markers: [FOXA2, SOX10, TTR, TWIST1]
      defining_markers: [LMX1A, WNT1, WNT3A]

- name: Ventricular radial glia
  parent: Radial glia
  ontology_id: CL:0013000
  tissues: [brain]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [vRG, Apical radial glia, Apical progenitor]
  markers: [SOX2, PAX6, HES1, SFRP1, HES5, EMX2, FABP7, GLI3, NES, LHX2, FOXG1, CREB5, ID4, DACH1, TFAP2C, CRYAB,
    FBXO32, PALLD, PDGFD, LIX1, HMGA2, DMRTA2, NOTCH2, ZFP36L1]
  negative_markers: [AQP4, NEUROD6, EOMES, OLIG1, ALDH1L1]
  defining_markers: [SOX2, PAX6, HES1]

- name: Outer radial glia
  parent: Radial glia
  tissues: [brain]
  stages: [fetus]
  stands_alone: true
  also_called: [oRG, Basal radial glia, bRG]
  markers: [HOPX, FAM107A, PTPRZ1, TNC, MOXD1, LIFR, FABP7, PTN, SLC1A3, SOX2, PAX6, HES1, GLI3, SFRP1, ITGB5, IL6ST,
    LGALS3, SEZ6L, BMP7, TFAP2C]
  negative_markers: [AQP4, NEUROD6, EOMES, OLIG1, GJB6]
  defining_markers: [HOPX, TNC, MOXD1]

- name: Intermediate progenitor
  parent: Neuroblast
  ontology_id: CL:1000042
  tissues: [brain]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [IPC, Basal progenitor, Intermediate progenitor cell, nIPC]
  markers: [EOMES, PPP1R17, NEUROG2, NEUROD4, NHLH1, NEUROG1, HES6, INSM1, GADD45G, SSTR2, ELAVL2, MFNG, BTG2, PENK,
    TMEM158, CORO1C, RASGEF1B, DLL3, DLL1, CBFA2T2, EMX1, NEUROD1]
  negative_markers: [GAD2, AQP4, MEF2C, OLIG1, CRX]
  defining_markers: [EOMES, NEUROG2, NEUROD4]

- name: Ganglionic eminence progenitor
  parent: Neuroblast
  tissues: [brain]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [Ventral forebrain progenitor, Interneuron progenitor, MGE progenitor]
  markers: [ASCL1, DLX2, DLX1, GSX2, NKX2-1, HES6, DLL1, DLL3, DLX5, SP9, GADD45G, INSM1, HELT, GSX1, SIX3, FOXG1, SOX2,
    ARX, SOX1, BTG2]
  negative_markers: [NEUROD6, EOMES, AQP4, SOX10, EPCAM]
  defining_markers: [ASCL1, DLX2, GSX2]

- name: Cerebellar granule precursor
  parent: Neuroblast
  ontology_id: CL:0002362
  tissues: [brain]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [GCP, GNP, Granule neuron progenitor, Rhombic lip cell]
  markers: [ATOH1, BARHL1, ZIC1, PAX6, ZIC4, MFAP4, GLI1, GLI2, PTCH2, HHIP, SFRP1, MEIS1, NHLH1, CBFA2T3, HEY1,
    IGFBPL1, BOC, RELN, ZIC3, NEUROD1]
  negative_markers: [GABRA6, FOXG1, GAD1, AQP4]
  defining_markers: [ATOH1, BARHL1]

- name: Immature neuron
  parent: Neuron
  ontology_id: CL:4042028
  tissues: [brain, nerves, eye, gut]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Newborn neuron, Young neuron, Differentiating neuron]
  markers: [DCX, STMN2, TUBB3, ELAVL3, TAGLN3, INA, NHLH2, ELAVL4, GAP43, MLLT11, SOX11, NHLH1, EBF3, ONECUT2, CRMP1,
    IGFBPL1, NSG1, GNG3, LHX1, LHX9, POU2F2, EBF2, CNTN2, ST8SIA2, KLHL35, DPYSL3]
  negative_markers: [CAMK2A, GABRA1, HES1, PHOX2B, FOXG1, OLIG1, CHGA]
  defining_markers: [DCX, STMN2, ELAVL3]

- name: Immature excitatory neuron
  parent: Excitatory neuron
  tissues: [brain]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [Newborn excitatory neuron, Migrating excitatory neuron, Fetal cortical neuron, Cortical plate neuron]
  markers: [NEUROD6, NEUROD2, TBR1, SATB2, DCX, SOX11, SLA, BHLHE22, BCL11B, FEZF2, SOX5, NFIB, ZBTB18, UNC5D, SEMA3C,
    NEUROD1, FOXG1, STMN2, CD24, TUBB3, MLLT11, PRDM8, DOK5, EPHA3, MPPED1]
  negative_markers: [GAD2, DLX5, CAMK2A, GABRA1, HES1, SOX2]
  defining_markers: [NEUROD6, NEUROD2, TBR1]

- name: Immature inhibitory neuron
  parent: Inhibitory neuron
  tissues: [brain]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [Migrating interneuron, Immature interneuron, Fetal interneuron]
  markers: [DLX6-AS1, DLX5, DLX2, DLX1, GAD2, ARX, SP9, GAD1, DCX, SOX11, ERBB4, LHX6, PDZRN3, NRXN3, SCGN, PLS3,
    SLC32A1, CXCR4, DLX6, ST8SIA5, STMN2, CD24, TUBB3]
  negative_markers: [NEUROD6, NEUROD2, PVALB, GABRA1, CAMK2A, HES1]
  defining_markers: [GAD2, DLX5, DLX1]
  mouse_markers: [Dlx6os1, Dlx5, Dlx2, Dlx1, Gad2, Arx, Sp9, Gad1, Dcx, Sox11, Erbb4, Lhx6, Pdzrn3, Nrxn3, Pls3,
    Slc32a1, Cxcr4, Dlx6, Stmn2, Cd24a, Tubb3, Igfbpl1]
  mouse_defining_markers: [Gad2, Dlx5, Dlx1]

- name: Immature motor neuron
  parent: Motor neuron
  tissues: [brain]
  stages: [embryo, fetus, culture]
  stands_alone: true
  also_called: [Embryonic motor neuron]
  markers: [MNX1, ISL1, LHX3, ISL2, LHX4, SLC18A3, SLC5A7, NEFM, NEFL, PRPH, ECEL1, CHAT, SLIT3, FOXP1, ALDH1A2, NKX6-1,
    DCX, STMN2, ONECUT1, SOX11, SLC10A4]
  negative_markers: [POU4F1, GAD1, DBH, CHGA, HES1]
  defining_markers: [MNX1, LHX3, SLC18A3]

- name: Immature astrocyte
  parent: Astrocyte
  ontology_id: CL:0002626
  tissues: [brain]
  stages: [fetus]
  stands_alone: true
  also_called: [Fetal astrocyte, Astrocyte precursor, Astroblast]
  markers: [SLC1A3, TNC, AQP4, SPARCL1, FABP7, PTPRZ1, BCAN, HOPX, GFAP, ALDH1L1, SOX9, EGFR, FGFR3, SLC4A4, ATP1A2,
    EDNRB, MMD2, TTYH1, RFX4, GLI3, ADGRV1, LRIG1, PON2, ID3]
  negative_markers: [GJB6, ETNPPL, EOMES, OLIG1, CHI3L1, NEUROD6]
  defining_markers: [AQP4, SPARCL1, ALDH1L1]

- name: Neural crest cell
  ontology_id: CL:0011012
  tissues: [everywhere]
  stages: [embryo, culture]
  also_called: [Neural crest, NCC, Migratory neural crest]
  markers: [SOX10, FOXD3, TFAP2B, TFAP2A, ETS1, ERBB3, PAX3, SNAI2, EDNRB, NGFR, SOX9, NR2F1, CDH6, MOXD1, SOX8, CRABP1,
    ZEB2, MEF2C, PAX7, DLX2, ITGA4, LMO4, PRTG, LIN28A]
  negative_markers: [EPCAM, MLANA, TYRP1, MBP, SCN7A, OLIG1, PRAME, PTPRC]
  defining_markers: [SOX10, FOXD3]

- name: Immature Schwann cell
  parent: Schwann cell
  ontology_id: CL:0002377
  tissues: [everywhere]
  stages: [embryo, fetus]
  stands_alone: true
  also_called: [Schwann cell precursor, SCP, Fetal Schwann cell]
  markers: [SOX10, ERBB3, PLP1, MPZ, FOXD3, CDH19, EDNRB, FABP7, NGFR, MOXD1, POSTN, DHH, GAP43, CDH6, COL20A1, OLFML2A,
    GFRA3, SOX2, TFAP2A, METRN, L1CAM, HMGA2, ITGA4, COL2A1]
  negative_markers: [PRX, NCMAP, MLANA, OLIG1, HLA-B]
  defining_markers: [SOX10, ERBB3, PLP1]

- name: Retinal progenitor
  ontology_id: CL:0002672
  tissues: [eye]
  stages: [embryo, fetus]
  also_called: [RPC, Retinal progenitor cell, Optic cup cell]
  markers: [VSX2, RAX, SFRP2, SIX6, PAX6, LHX2, FGF19, SOX2, SIX3, HES1, DAPL1, NR2E1, ALDH1A1, MAB21L1, SPP1, CYP1B1,
    HES5, FOXN4, ASCL1, ZIC1, DIO3, MAB21L2]
  negative_markers: [RLBP1, CABP5, RCVRN, RPE65, FOXG1, AQP4]
  defining_markers: [VSX2, RAX, SIX6]
  subtypes:
    - name: Neurogenic retinal progenitor
      stands_alone: true
      also_called: [NRPC, Retinal neuroblast, Retinal transitional cell]
      markers: [ATOH7, FOXN4, OTX2, PTF1A, NEUROD4, OLIG2, NEUROG2, PRDM13, DLL3, HES6, GADD45A, GADD45G, ONECUT1,
        ONECUT2, DLL4, RAX, SIX6, PAX6, BTG2, NEUROD1]
      negative_markers: [RLBP1, RCVRN, FOXG1, CABP5]
      defining_markers: [ATOH7, FOXN4, PTF1A]

- name: Photoreceptor precursor
  parent: Photoreceptor
  tissues: [eye]
  stages: [fetus]
  stands_alone: true
  also_called: [Immature photoreceptor]
  markers: [CRX, OTX2, PRDM1, NEUROD1, PDC, THRB, RXRG, NEUROD4, DCT, TLCD3B, RCVRN, AIPL1, GNB3, IMPG2, SEPTIN4,
    CHRNA3, VXN, NRL, DCX, SOX11, RAX2, CPLX3]
  negative_markers: [RHO, PDE6A, SAG, OPN1SW, GUCA1B, CABP5]
  defining_markers: [CRX, OTX2, PRDM1]
