# Model-written from the known biology of each type: connective tissue, vessel walls, serous linings, fat, bone and cartilage.

- name: Fibroblast
  ontology_id: CL:0000057
  tissues: [everywhere]
  also_called: [Fibro, Fib, FB, Stromal fibroblast, CAF, Cancer-associated fibroblast]
  defining_markers: [DCN, COL1A2, PDGFRA]
  markers: [DCN, LUM, COL1A1, COL1A2, PDGFRA, COL3A1, COL6A3, FBLN1, MMP2, C1S, SFRP2, PCOLCE, COL5A1, C7, DPT, MFAP4,
    CCDC80, COL6A1, CDH11, FAP, LAMA2, ABCA8, BICC1, SVEP1, COL14A1, C1R, COL6A2, SERPINF1, ISLR, CFD, FBN1, THBS2]
  negative_markers: [RGS5, MYH11, MCAM, PECAM1, PTPRC, EPCAM, PLP1, UPK3B]
  mouse_markers: [Dcn, Col1a2, Col3a1, Col1a1, Pdgfra, Lum, Dpt, Serpinf1, Pcolce, Mmp2, Col6a1, Col6a2, Col6a3, Gsn,
    Fbln1, Mfap5, Clec3b, Ccdc80, Col5a1, Ogn, Htra3, Lama2, Bicc1, Abca8a, Col14a1, Loxl1, Cygb, Tcf21]
  mouse_negative_markers: [Rgs5, Myh11, Mcam, Pecam1, Ptprc, Epcam, Plp1, Upk3b]
  subtypes:
    - name: Adventitial fibroblast
      uncommon: true
      ontology_id: CL:4052030
      tissues: [lung, heart, fat, gut, bladder, breast, pancreas, mouth and oesophagus, tumour, muscle, stomach, bone,
        nerves, lymphoid organs, prostate, uterus, thymus]
      also_called: [PI16+ fibroblast, Universal fibroblast]
      defining_markers: [PI16, MFAP5, CD34]
      markers: [PI16, MFAP5, CD34, SCARA5, PCOLCE2, IGFBP6, DPP4, CD55, SEMA3C, CLEC3B, SLPI, ACKR3, FBN1, SFRP2]
      negative_markers: [NPNT, POSTN, ACTA2, ADAMDEC1]
      mouse_markers: [Pi16, Dpp4, Cd34, Ly6c1, Ly6a, Mfap5, Scara5, Pcolce2, Anxa3, Cd55, Sema3c, Ackr3, Cd248, Fbn1,
        Col14a1]
    - name: Lung myofibroblast
      uncommon: true
      ontology_id: CL:0002241
      tissues: [lung]
      also_called: [Peribronchial fibroblast, Alveolar myofibroblast]
      defining_markers: [ASPN, HHIP, WIF1]
      markers: [ASPN, WIF1, FGF18, HHIP, LGR5, ITGBL1, ACTA2, TAGLN, LTBP2, CDH4, ENPP2, DACH2]
      negative_markers: [PI16, NPNT, RGS5, CD34]
      mouse_markers: [Hhip, Aspn, Wif1, Fgf18, Lgr5, Lgr6, Cdh4, Enpp2, Mustn1, Acta2, Tgfbi, Ltbp2, Lum]
    - name: Alveolar fibroblast
      ontology_id: CL:4028004
      tissues: [lung]
      also_called: [AF1, Lipofibroblast]
      defining_markers: [NPNT, TCF21, ITGA8]
      markers: [NPNT, TCF21, FGFR4, LIMCH1, ITGA8, GPC3, WNT2, SCN7A, INMT, FMO2, CES1, GPM6B, SLC38A5, A2M, RGCC]
      negative_markers: [PI16, MFAP5, SFRP2, COX4I2]
      mouse_markers: [Npnt, Inmt, Tcf21, Limch1, Itga8, Fgfr4, Wnt2, Ces1d, Slc7a10, Gyg1, Scube2, Fmo2, G0s2, Slc38a5]
    - name: Hepatic stellate cell
      ontology_id: CL:0000632
      tissues: [liver]
      also_called: [Ito cell, Perisinusoidal cell]
      stands_alone: true
      defining_markers: [COLEC11, RELN, HGF]
      markers: [COLEC11, RELN, LRAT, HGF, COLEC10, RBP1, CYGB, DCN, ADAMTSL2, PTH1R, NGFR, LHX2, ECM1, ANGPTL6, GDF2,
        VIPR1, CXCL12, IGFBP3, BGN, PDGFRB, COL3A1, RSPO3]
      negative_markers: [MYH11, CLEC4G, STAB2, PTPRC]
      mouse_markers: [Reln, Colec11, Lrat, Dcn, Ecm1, Rgs5, Angptl6, Hgf, Colec10, Rbp1, Cygb, Adamtsl2, Pth1r, Ngfr,
        Lhx2, Gdf2, Vipr1, Cxcl12, Igfbp3, Bgn, Pdgfrb, Col3a1, Rspo3, Sod3, Bmp5, Des, Tlcd4]
    - name: Pancreatic stellate cell
      uncommon: true
      ontology_id: CL:0002410
      tissues: [pancreas]
      also_called: [PSC, Stellate cell, Activated stellate cell, Quiescent stellate cell]
      defining_markers: [PDGFRB, COL1A2, COL6A3]
      markers: [COL1A2, COL3A1, PDGFRB, SPARC, COL6A3, COL1A1, BGN, COL5A1, COL4A1, CYGB, TIMP3, LUM, SFRP2, THY1, FN1,
        ADIRF]
      negative_markers: [PECAM1, PLVAP, SOX10, KRT19]
    - name: Meningeal fibroblast
      uncommon: true
      ontology_id: CL:4023051
      tissues: [brain]
      also_called: [VLMC, Vascular leptomeningeal cell, Leptomeningeal cell, Perivascular fibroblast]
      stands_alone: true
      defining_markers: [DCN, COL1A2, CEMIP]
      markers: [SLC6A13, DCN, COL1A2, SLC13A3, CEMIP, LAMA1, ABCA8, SLC7A11, LUM, OGN, COL15A1, FOXC1, ALDH1A2, SLC6A20,
        ABCA9, PTGDS, FBLN1, BICC1, EYA2, CYP1B1]
      negative_markers: [RGS5, KCNJ8, CLDN5, OLIG1, AQP4]
      mouse_defining_markers: [Dcn, Col1a2, Slc6a13]
      mouse_markers: [Slc6a13, Dcn, Col1a2, Slc13a3, Lum, Ogn, Slc7a11, Aldh1a2, Igf2, Col1a1, Slc22a6, Lama1, Slc6a20a,
        Cped1, Foxc1, Ptgds, Col3a1, Apod, Pdgfra, Bicc1]
    - name: Arachnoid barrier cell
      uncommon: true
      ontology_id: CL:4023097
      tissues: [brain]
      also_called: [ABC]
      defining_markers: [SLC47A1, CDH1, DPP4]
      markers: [CDH1, CLDN11, DPP4, SLC47A1, PRG4, SLC4A10, KLF5, TJP1, CCN3, SLC26A2, TRPM3, THSD4]
      negative_markers: [LAMA1, COL15A1, LUM]
    - name: Lamina propria fibroblast
      uncommon: true
      ontology_id: CL:4047023
      tissues: [gut, stomach]
      also_called: [Stromal 1, S1 fibroblast]
      defining_markers: [ADAMDEC1, CCL11, ABCA8]
      markers: [ADAMDEC1, CCL8, CCL13, CCL11, ABCA8, APOE, HAPLN1, CXCL12, FABP5, SFTA1P, CTSC, ADH1B]
      negative_markers: [F3, SOX6, PI16, MYH11]
      mouse_defining_markers: [Adamdec1, Ccl11]
      mouse_markers: [Adamdec1, Ccl11, Fgfr2, Col15a1, Sfrp1, Tcf21, Ccl8, Hapln1, Cxcl14, Edil3, Igfbp3, Bmp4]
    - name: Subepithelial fibroblast
      uncommon: true
      ontology_id: CL:4052007
      tissues: [gut, stomach]
      also_called: [Telocyte, Stromal 2, S2 fibroblast, Crypt-top fibroblast]
      defining_markers: [F3, SOX6, BMP5]
      markers: [F3, SOX6, BMP5, WNT5A, FOXL1, NRG1, BMP4, ENHO, VSTM2A, PDGFD, WNT5B, HSD17B2, COL4A5]
      negative_markers: [ADAMDEC1, PI16, GREM1, CD34]
      mouse_markers: [Sox6, Bmp5, Bmp7, Foxl1, F3, Wnt5a, Bmp3, Nrg1, Procr, Ednrb, Wif1, Tnc, Bmp4]
    - name: Fibroblastic reticular cell
      uncommon: true
      ontology_id: CL:0009101
      tissues: [lymphoid organs, gut, thymus, tumour]
      also_called: [FRC, T-zone reticular cell, Reticular cell]
      defining_markers: [CCL19, CCL21]
      markers: [CCL19, CCL21, IL7, TNFSF13B, CXCL12, PDPN, VCAM1, CLU, PTGDS, CH25H, IL33, BST1]
      negative_markers: [PROX1, CR2, PI16]
      mouse_defining_markers: [Ccl19, Ccl21a]
      mouse_markers: [Ccl19, Ccl21a, Il7, Tnfsf13b, Cxcl12, Pdpn, Vcam1, Clu, Ptgds, Ch25h, Il33, Bst1]
    - name: Papillary fibroblast
      uncommon: true
      ontology_id: CL:1000302
      tissues: [skin]
      also_called: [Secretory-papillary fibroblast]
      defining_markers: [APCDD1, COL18A1, COL23A1]
      markers: [APCDD1, COL18A1, WIF1, COL23A1, COL6A5, NKD2, AXIN2, RSPO1, COL13A1, PTGDS, HSPB3, F13A1]
      negative_markers: [MFAP5, SLPI, PI16]
      mouse_markers: [Dpp4, Apcdd1, Col23a1, Crabp1, Lrig1, Wif1, Nkd2, Axin2, Col13a1, Col18a1, Prdm1, Rspo1]
    - name: Reticular dermal fibroblast
      uncommon: true
      ontology_id: CL:2000096
      tissues: [skin]
      also_called: [Secretory-reticular fibroblast]
      defining_markers: [CCN5, MFAP5, SLPI]
      markers: [CCN5, SLPI, MFAP5, PI16, TSPAN8, PCOLCE2, ANGPTL1, CTHRC1, MGP, CD34, ELN, SCARA5]
      negative_markers: [APCDD1, WIF1, COL23A1]
      mouse_defining_markers: [Ccn5, Mfap5]
      mouse_markers: [Ccn5, Slpi, Mfap5, Pi16, Tspan8, Pcolce2, Angptl1, Cthrc1, Mgp, Cd34, Eln, Scara5]
    - name: Dermal papilla cell
      uncommon: true
      ontology_id: CL:0000346
      tissues: [skin]
      defining_markers: [CORIN, RSPO3, LEF1]
      markers: [CORIN, RSPO3, HHIP, LEF1, SOX2, ALPL, CRABP1, FGF7, NOG, WNT5A, RSPO2, BMP4, INHBA]
      negative_markers: [PI16, MFAP5, CD34]
    - name: Cardiac fibroblast
      uncommon: true
      ontology_id: CL:0002548
      tissues: [heart]
      defining_markers: [TCF21, GATA4, TBX20]
      markers: [TCF21, GATA4, TBX20, ABCA9, SCN7A, ACSM3, ABCA6, NEGR1, CDH19, GSN, ADH1B, MGST1]
      negative_markers: [MSLN, PLP1, POSTN]
      mouse_markers: [Tcf21, Gata4, Tbx20, Gsn, Dkk3, Htra3, Lamc1, Ms4a4d, Lpl, Hsd11b1, Smoc2, Pcsk6]
    - name: Fibro-adipogenic progenitor
      ontology_id: CL:0011027
      tissues: [muscle]
      also_called: [FAP, FAPs, Muscle fibroblast]
      defining_markers: [PDGFRA, CD34, SMOC2]
      markers: [PDGFRA, CD34, SMOC2, CXCL14, MYOC, GSN, APOD, MME, OSR1, PI16, COL15A1, ABCA8]
      negative_markers: [TNMD, SCX, PAX7]
      mouse_markers: [Pdgfra, Ly6a, Cd34, Smoc2, Cxcl14, Myoc, Gsn, Apod, Mme, Osr1, Hsd11b1, Col15a1, Lpl]
    - name: Tenocyte
      uncommon: true
      ontology_id: CL:0000388
      tissues: [muscle, bone]
      also_called: [Tendon cell, Tendon fibroblast]
      defining_markers: [TNMD, SCX, MKX]
      markers: [TNMD, SCX, MKX, THBS4, FMOD, COMP, KERA, COL11A1, CILP2, COL22A1, CHAD, CPXM2]
      negative_markers: [PI16, CD34, COL2A1]
    - name: Preadipocyte
      uncommon: true
      ontology_id: CL:0002334
      tissues: [fat, breast]
      also_called: [ASPC, Adipocyte progenitor cell, Adipose stem cell, Adipose-derived stromal cell]
      defining_markers: [PPARG, CD36, FABP4]
      markers: [APOD, CXCL14, PPARG, CD36, FABP4, LPL, ICAM1, MYOC, IGF1, COL15A1, FMO2, GPC3]
      negative_markers: [PI16, DPP4, ADIPOQ, PLIN1]
    - name: Kidney interstitial fibroblast
      uncommon: true
      ontology_id: CL:1000692
      tissues: [kidney]
      also_called: [Renal fibroblast]
      defining_markers: [C7, PDGFRB, LAMA2]
      markers: [C7, MEG3, NEGR1, SYT1, TNC, NT5E, CFH, FOXD1, LAMA2, EMID1, TCF21, PDGFRB]
      negative_markers: [REN, GATA3, MYH11]
      mouse_defining_markers: [Pdgfrb, Cfh]
      mouse_markers: [C7, Meg3, Negr1, Syt1, Tnc, Nt5e, Cfh, Foxd1, Lama2, Emid1, Tcf21, Pdgfrb]
    - name: Keratocyte
      uncommon: true
      ontology_id: CL:0002363
      tissues: [eye]
      also_called: [Corneal stromal cell, Corneal fibroblast]
      defining_markers: [KERA, ALDH3A1]
      markers: [KERA, ALDH3A1, ANGPTL7, CHST6, PTGDS, CD34, TGFBI, MME, ALDH1A1, COL12A1, PITX2, MAMDC2]
      negative_markers: [KRT12, ACTA2, PAX6]
    - name: Myofibroblast
      uncommon: true
      ontology_id: CL:0000186
      tissues: [gut, stomach, bladder, kidney, liver, skin, heart, uterus]
      also_called: [Myofib, Subepithelial myofibroblast]
      defining_markers: [ACTA2, TAGLN]
      markers: [ACTA2, TAGLN, HHIP, NPNT, SOSTDC1, MYL9, TPM2, MYLK, ACTG2, CNN1, PDLIM3, TNC, LTBP1, MFAP5]
      negative_markers: [NOTCH3, RERGL, PI16, GJA4, PLN]
    - name: Myofibroblast-like fibroblast
      uncommon: true
      tissues: [tumour, lung, heart, skin, liver, pancreas, breast]
      also_called: [myCAF, Myofibroblastic CAF, Matrix CAF, mCAF, Activated fibroblast, CTHRC1+ fibroblast]
      defining_markers: [POSTN, CTHRC1, COL11A1]
      markers: [POSTN, CTHRC1, COL11A1, MMP11, COL10A1, LRRC15, THBS2, INHBA, FAP, COL12A1, FN1, ACTA2, TAGLN, SULF1,
        COMP, ADAM12, ITGA11, COL8A1]
      negative_markers: [PI16, ADH1B, CD34, SCARA5]
      mouse_markers: [Postn, Cthrc1, Acta2, Tagln, Lrrc15, Tnc, Col12a1, Thbs2, Col8a1, Inhba, Col11a1, Ltbp2, Adam12,
        Ncam1, Spp1, Timp1]
      mouse_negative_markers: [Pi16, Cd34, Scara5]
    - name: Inflammatory fibroblast
      uncommon: true
      tissues: [tumour, gut, skin, bone, lung, pancreas, breast, mouth and oesophagus]
      also_called: [iCAF, Inflammatory CAF, Inflammation-associated fibroblast, IAF]
      defining_markers: [IL6, CXCL1, CXCL8]
      markers: [IL6, CXCL1, CXCL2, CXCL8, CCL2, CXCL12, CHI3L1, HAS1, LIF, CXCL3, IL11, MMP3, MMP1, CXCL5, IL24,
        TNFAIP6, C3]
      negative_markers: [COL11A1, LRRC15]
      mouse_defining_markers: [Il6, Cxcl1, Cxcl5]
      mouse_markers: [Il6, Cxcl1, Cxcl5, Ccl2, Ccl7, Cxcl12, Has1, Saa3, Ptx3, Tnfaip6, Mmp3, Lif, Il33, Ly6c1, C3]
    - name: Portal fibroblast
      uncommon: true
      ontology_id: CL:0009100
      tissues: [liver]
      defining_markers: [ELN, THY1, FBLN1]
      markers: [ELN, THY1, FBLN1, FBLN2, MFAP4, CD34, ENTPD2, COL15A1, GSN, DPT, CLEC3B, MGP]
      negative_markers: [LRAT, RELN, MYH11]
    - name: Endoneurial fibroblast
      uncommon: true
      tissues: [nerves]
      also_called: [Nerve-associated fibroblast]
      defining_markers: [APOD, ANGPTL7, SOX9]
      markers: [APOD, ANGPTL7, SOX9, OSR2, ABCA8, ABCA10, COL15A1, SPARCL1, CYP1B1, P2RY14, ETV1, CD34]
      negative_markers: [SOX10, CLDN1, PI16]
    - name: Endometrial stromal cell
      ontology_id: CL:0002255
      tissues: [uterus, placenta]
      also_called: [eS, Endometrial stromal fibroblast]
      stands_alone: true
      defining_markers: [HOXA10, HAND2, PGR]
      markers: [HOXA10, HOXA11, HAND2, PGR, MME, ESR1, SFRP4, MMP11, PAMR1, ECM1, WNT5A, CRABP2, IGF1, WT1, EMX2, RORB,
        TRH, FOXL2, HOXD10, DCN, COL1A2, COL3A1, PDGFRA]
      negative_markers: [EPCAM, PRL, IGFBP1, MYH11, PECAM1]
      mouse_markers: [Hoxa10, Hoxa11, Hand2, Pgr, Esr1, Dio2, Ngfr, Wnt5a, Wnt4, Sfrp4, Igf1, Wt1, Emx2, Amhr2, Foxl2,
        Hoxd10, Vcan, A2m, Dcn, Col1a2, Pdgfra]
    - name: Decidual stromal cell
      ontology_id: CL:2000002
      tissues: [placenta, uterus]
      also_called: [dS, Decidual cell, DSC]
      stands_alone: true
      defining_markers: [IGFBP1, DKK1, HAND2]
      markers: [IGFBP1, PRL, DKK1, RBP1, IGFBP2, LEFTY2, FOXO1, IL15, CHRDL1, SCARA5, WNT4, PROK1, RORB, HAND2, MAOB,
        EPYC, CNR1, IL1RL1, HSD11B1, DCN, LUM]
      negative_markers: [KRT7, HLA-G, PTPRC, PECAM1, ALB]
      mouse_defining_markers: [Prl8a2, Hand2, Wnt4]
      mouse_markers: [Prl8a2, Hand2, Wnt4, Bmp2, Prl3c1, Alpl, Des, Hoxa10, Pgr, Cryab, Gja1, Tdo2, Angpt4, A2m, Htra3,
        Dcn, Igfbp3]
    - name: Ovarian stromal cell
      ontology_id: CL:0002132
      tissues: [ovary]
      stands_alone: true
      defining_markers: [TCF21, ARX, NR2F2]
      markers: [TCF21, ARX, PEG3, STAR, GREB1, FOXL2, NR2F2, WT1, GATA4, KLHDC8A, C7, OGN, AMHR2, NR5A1, WFIKKN2,
        TSPAN8, GATM, RBP1, PDGFRA, DCN, COL1A2]
      negative_markers: [CYP17A1, AMH, INHA, MYH11, EPCAM]
    - name: Synovial lining cell
      uncommon: true
      ontology_id: CL:0002301
      tissues: [bone]
      also_called: [Synoviocyte, Fibroblast-like synoviocyte, FLS, Synovial lining fibroblast]
      stands_alone: true
      defining_markers: [PRG4, CLIC5]
      markers: [PRG4, CLIC5, HBEGF, CD55, HAS1, MMP3, CRTAC1, HTRA1, TSPAN15, ITGB8, HTRA4, MMP1, CREB5, COL22A1, DEFB1,
        SEMA5A, CMKLR2, NTN4]
      negative_markers: [THY1, CD34, COL2A1, ACAN, MSLN]

- name: Mural cell
  ontology_id: CL:0008034
  tissues: [everywhere]
  also_called: [Mural, Perivascular cell, PVL]
  defining_markers: [NOTCH3, PDGFRB, ACTA2]
  markers: [RGS5, NOTCH3, ACTA2, TAGLN, MYL9, PDGFRB, MCAM, NDUFA4L2, MYH11, TPM2, COX4I2, HIGD1B, CSPG4, GJA4, MYLK,
    LMOD1, PPP1R14A, GUCY1A1, CARMN, MUSTN1, FOXS1, SLC38A11, CASQ2, EDNRA, KCNJ8, ABCC9, GUCY1A2, TBX2, FHL5]
  negative_markers: [PDGFRA, LUM, FBLN1, PECAM1, CLDN5, KRT5, PTPRC]
  mouse_markers: [Rgs5, Notch3, Acta2, Myl9, Tagln, Pdgfrb, Ndufa4l2, Myh11, Tpm2, Des, Cox4i2, Higd1b, Gja4, Mcam,
    Cspg4, Mustn1, Mylk, Gucy1a1, Gucy1b1, Lmod1, Kcnj8, Abcc9, Rasl11a, Ednra, Slc38a11]
  subtypes:
    - name: Pericyte
      ontology_id: CL:0000669
      also_called: [Peri]
      defining_markers: [PDGFRB, RGS5, ABCC9]
      markers: [KCNJ8, ABCC9, HIGD1B, RGS5, COX4I2, NDUFA4L2, PDGFRB, CSPG4, STEAP4, CD248, GUCY1A2, EGFLAM, TRPC6,
        ANPEP]
      negative_markers: [MYH11, CNN1, PLN, ACTG2]
      mouse_markers: [Kcnj8, Abcc9, Vtn, Higd1b, Rgs5, Cox4i2, Ndufa4l2, Pdgfrb, Cspg4, Art3, Steap4, Cd248, Atp13a5,
        Anpep]
    - name: Vascular smooth muscle cell
      ontology_id: CL:0008035
      also_called: [VSMC, Vascular SMC, Vascular smooth muscle]
      defining_markers: [MYH11, ACTA2, CNN1]
      markers: [MYH11, CNN1, PLN, RERGL, ACTA2, TAGLN, LMOD1, BCAM, SORBS2, MYOCD, NTRK3, RCAN2, SNCG, ITGA8, DSTN,
        RYR2]
      negative_markers: [KCNJ8, ABCC9, HIGD1B]
      mouse_markers: [Myh11, Acta2, Tagln, Cnn1, Pln, Lmod1, Sncg, Myl9, Tpm2, Mustn1, Bcam, Sorbs2, Myocd, Rcan2,
        Itga8, Ntrk3]
    - name: Mesangial cell
      ontology_id: CL:0000650
      tissues: [kidney]
      also_called: [Glomerular mesangial cell]
      defining_markers: [GATA3, ITGA8, PIEZO2]
      markers: [GATA3, ITGA8, PIEZO2, POSTN, ROBO1, AGTR1, PIP5K1B, DAAM2, PRKCA, PHACTR1, PDGFRB, EBF1]
      negative_markers: [MYH11, CNN1, PLN]
      mouse_markers: [Gata3, Itga8, Sfrp2, Piezo2, Agtr1a, Nt5e, Pdgfrb, Mgp, Hopx, Cfh, Daam2, Prkca]
    - name: Juxtaglomerular cell
      uncommon: true
      ontology_id: CL:0000648
      tissues: [kidney]
      also_called: [Renin cell, Renin-producing cell]
      defining_markers: [REN]
      markers: [REN, GJA5, AGTR1, ROBO2, PDE10A, GRID2, SLCO2A1, PIP5K1B, NOTCH3, RGS5]
      negative_markers: [PECAM1, LRP2]
      mouse_defining_markers: [Ren1]
      mouse_markers: [Ren1, Akr1b7, Gja5, Agtr1a, Sfrp2, Smim38, Hopx, Mgp, Rgs5]

- name: Visceral smooth muscle cell
  ontology_id: CL:0000192
  tissues: [gut, stomach, mouth and oesophagus, lung, bladder, uterus, prostate, ovary, skin, eye, testis, liver]
  also_called: [Smooth muscle cell, SMC, Airway smooth muscle cell, Enteric smooth muscle cell, Myometrial cell]
  defining_markers: [MYH11, ACTG2, CNN1]
  markers: [ACTG2, DES, CNN1, MYH11, SYNPO2, LMOD1, MYLK, SMTN, MYOCD, CHRM3, HHIP, SYNM, PCP4, KCNMA1, CHRM2, TAGLN,
    ACTA2, TPM2, HPSE2, MYL9, CARMN, CACNA1C]
  negative_markers: [NOTCH3, RGS5, RERGL, PDGFRA, KRT5, GJA4]

- name: Peritubular myoid cell
  ontology_id: CL:0002481
  tissues: [testis]
  also_called: [Myoid cell, PTM]
  defining_markers: [MYH11, ACTA2]
  markers: [MYH11, ACTA2, DPEP1, TAGLN, PTCH1, PTCH2, TCF21, SMOC2, OSR2, CNN1, DES, AR, WFDC1, MYL9, TPM2, LMOD1, GLI1,
    HHIP, DCN, COL1A2]
  negative_markers: [RGS5, NOTCH3, MCAM, INSL3, SOX9]
  mouse_markers: [Myh11, Acta2, Tagln, Myl9, Tpm2, Cnn1, Des, Lmod1, Ptch1, Hhip, Gdnf, Ar, Lgr4, Smoc2, Actg2, Dcn]

- name: Interstitial cell of Cajal
  uncommon: true
  ontology_id: CL:0002088
  tissues: [gut, stomach, mouth and oesophagus]
  also_called: [ICC]
  defining_markers: [ANO1, KIT]
  markers: [ANO1, KIT, ETV1, PRKCQ, GPR20, KCND2, SLC12A2, ENTPD2, PDE3A, LRIG1, CDH13, THBS4, GUCY1A1, HAND1, FOXF1,
    KCNIP4, PDE1A, PLCL1]
  negative_markers: [TPSAB1, CPA3, PDGFRA, EPCAM, PTPRC]

- name: Mesothelial cell
  ontology_id: CL:0000077
  tissues: [lung, heart, fat, gut, liver, ovary, bladder, pancreas, stomach, lymphoid organs, uterus, testis]
  also_called: [Mesothelium, Meso, Epicardial cell, Epicardium]
  defining_markers: [UPK3B, MSLN, WT1]
  markers: [UPK3B, MSLN, CALB2, WT1, ITLN1, LRRN4, BNC1, PRG4, HAS1, PKHD1L1, KLK11, CPA4, ALDH1A2, PDPN, CFB, RSPO1,
    MUC16, C3, KRT19, GPM6A, TNNT1, SLPI, EFEMP1, SULF1, GFPT2, CLDN15, MYRF]
  negative_markers: [EPCAM, CLDN4, PECAM1, PDGFRA, UPK2]
  mouse_markers: [Upk3b, Msln, Gpm6a, Lrrn4, Wt1, Upk1b, Krt19, Rspo1, Igfbp6, C3, Bnc1, Pdpn, Muc16, Aldh1a2, Slpi,
    Cldn15, Nkain4, Lgals7, Pkhd1l1, Efemp1, Cxadr]

- name: Adipocyte
  ontology_id: CL:0000136
  tissues: [fat, breast, skin, heart, muscle, bone marrow, gut, pancreas, thymus, mouth and oesophagus, bone]
  also_called: [Fat cell, Adipo]
  defining_markers: [ADIPOQ, PLIN1, GPAM]
  markers: [ADIPOQ, PLIN1, PLIN4, CIDEC, GPD1, LIPE, GPAM, LPL, PPARG, FABP4, TRARG1, AQP7, PDE3B, ACACB, DGAT2, THRSP,
    CIDEA, LEP, PCK1, SLC19A3, KLB, CD36, G0S2, ADH1B]
  negative_markers: [PDGFRA, PECAM1, PTPRC, ALB, KRT5]
  mouse_markers: [Adipoq, Plin1, Cfd, Car3, Cidec, Retn, Plin4, Gpd1, Lipe, Gpam, Lpl, Pparg, Fabp4, Trarg1, Aqp7,
    Pde3b, Acacb, Dgat2, Thrsp, Cidea, Lep, Pck1, Slc19a3, Klb, Cd36, G0s2, Adh1, Pnpla2, Adrb3]
  subtypes:
    - name: White adipocyte
      uncommon: true
      ontology_id: CL:0000448
      tissues: [fat]
      defining_markers: [LEP, SLC7A10, RBP4]
      markers: [LEP, NNAT, SNCG, RBP4, SLC7A10, TCF21, HOXC8, HOXC9, MEST, SAA1, NPR3, SCD]
      negative_markers: [UCP1, COX7A1, CPT1B]
      mouse_markers: [Lep, Retn, Nnat, Sncg, Rbp4, Slc7a10, Cyp2e1, Hoxc8, Mest, Npr3, Agt, Tcf21]
    - name: Brown adipocyte
      ontology_id: CL:0000449
      tissues: [fat]
      also_called: [Beige adipocyte, Thermogenic adipocyte]
      defining_markers: [UCP1]
      markers: [UCP1, PPARGC1A, DIO2, CPT1B, ELOVL3, PRDM16, COX7A1, PPARA, ZIC1, GK, KCNK3, ESRRG]
      negative_markers: [LEP, NNAT, HOXC8]
      mouse_markers: [Ucp1, Cidea, Cox8b, Cox7a1, Cpt1b, Ppargc1a, Dio2, Elovl3, Ppara, Otop1, Zic1, Gk]

- name: Marrow stromal cell
  ontology_id: CL:0000134
  tissues: [bone marrow, bone]
  also_called: [MSC, Mesenchymal stem cell, Mesenchymal stromal cell, CAR cell, BMSC]
  defining_markers: [CXCL12, LEPR]
  markers: [CXCL12, LEPR, KITLG, VCAM1, EBF3, FOXC1, ANGPT1, ADIPOQ, ESM1, CHL1, NGFR, GAS6, LPL, IL7, CP, TF, PAPPA,
    FRZB, DCN, COL1A2, PDGFRB, IGFBP5]
  negative_markers: [PTPRC, CDH5, BGLAP, PLIN1, PI16]
  mouse_markers: [Cxcl12, Lepr, Adipoq, Kitl, Esm1, Vcam1, Lpl, Gas6, Kng1, Kng2, Ebf3, Foxc1, Angpt1, Gdpd2, Hp,
    Serpine2, Cxcl14, Tnc, Igfbp4, Igfbp5, Pappa, Agt, Pdgfrb, Il7, Chrdl1]

- name: Osteoblast
  ontology_id: CL:0000062
  tissues: [bone, bone marrow]
  also_called: [Osteolineage cell]
  defining_markers: [BGLAP, SP7, RUNX2]
  markers: [BGLAP, IBSP, SP7, RUNX2, ALPL, IFITM5, SATB2, PTH1R, DLX5, OMD, CDH15, SMPD3, PANX3, INSC, SPP1, COL11A2,
    COL13A1, CPZ, COL22A1, COL1A1, COL1A2]
  negative_markers: [COL2A1, LEPR, SOST, PTPRC, PI16]
  mouse_markers: [Bglap, Bglap2, Col1a1, Ibsp, Sp7, Runx2, Alpl, Ifitm5, Satb2, Pth1r, Dlx5, Omd, Cdh15, Smpd3, Panx3,
    Cadm1, Insc, Spp1, Col11a2, Col13a1, Cpz, Col22a1, Col1a2, Sparc, Car3, Tnc, Mmp13]

- name: Osteocyte
  uncommon: true
  ontology_id: CL:0000137
  tissues: [bone, bone marrow]
  defining_markers: [SOST, DMP1, PHEX]
  markers: [SOST, DMP1, MEPE, PHEX, FGF23, PDPN, DKK1, PTPRZ1, IRX5, TNFRSF11B, CD109, ACKR3, BAMBI, NGEF, WNT1,
    TNFSF11, FAM20C, ENPP1, RAMP1]
  negative_markers: [COL2A1, LEPR, PTPRC, KERA]

- name: Chondrocyte
  ontology_id: CL:0000138
  tissues: [bone, lung, bone marrow, inner ear]
  also_called: [Cartilage cell]
  defining_markers: [COL2A1, ACAN]
  markers: [COL2A1, ACAN, COL9A1, COL9A3, COL9A2, HAPLN1, CNMD, COL11A2, MATN3, SOX9, SNORC, COMP, CHAD, MIA, CYTL1,
    SCRG1, MATN1, SOX5, FGFR3, EPYC]
  negative_markers: [PTPRC, PECAM1, BGLAP, EPCAM, PI16]
  mouse_markers: [Col2a1, Acan, Col9a1, Col9a3, Col9a2, Hapln1, Cnmd, Col11a2, Matn3, Sox9, Snorc, Comp, Chad, Mia,
    Cytl1, Scrg1, Matn1, Sox5, Fgfr3, Epyc, Ucma, Col11a1, Sox6]
  subtypes:
    - name: Articular chondrocyte
      uncommon: true
      ontology_id: CL:1001607
      tissues: [bone]
      defining_markers: [PRG4, CILP, CRTAC1]
      markers: [PRG4, CILP, CILP2, CRTAC1, CHI3L1, CHI3L2, CLEC3A, FRZB, CYTL1, GDF5, CREB5, ERG]
      negative_markers: [COL10A1, IHH, IBSP]
    - name: Hypertrophic chondrocyte
      ontology_id: CL:0000743
      tissues: [bone, bone marrow]
      defining_markers: [COL10A1, IHH]
      markers: [COL10A1, IHH, MMP13, RUNX2, IBSP, ALPL, MEF2C, PANX3, SPP1, SP7, PTH1R, VEGFA]
      negative_markers: [PRG4, CILP, GDF5]

- name: Follicular dendritic cell
  uncommon: true
  ontology_id: CL:0000442
  tissues: [lymphoid organs, gut]
  also_called: [FDC]
  defining_markers: [CR2, FDCSP, CXCL13]
  markers: [FDCSP, CR2, CXCL13, CR1, CLU, FCAMR, MFGE8, VCAM1, FCER2, SRPX, COCH, TNFSF13B, MADCAM1, SOX9, TMEM119,
    PAPPA, NGFR, DSG2]
  negative_markers: [PTPRC, CD79A, CD3E, PECAM1]
  mouse_defining_markers: [Cr2, Cxcl13]
  mouse_markers: [Cr2, Cxcl13, Cr1l, Clu, Fcamr, Mfge8, Vcam1, Fcer2a, Srpx, Coch, Prnp, Tnfsf13b, Serpine2, Madcam1,
    Sox9, Tmem119, Pappa, Ngfr, Dsg2]

- name: Odontoblast
  uncommon: true
  ontology_id: CL:0000060
  tissues: [mouth and oesophagus]
  defining_markers: [DSPP, DMP1, PHEX]
  markers: [DSPP, DMP1, PHEX, NES, SMPD3, IFITM5, BGLAP, PANX3, SALL1, DKK1, WNT10A, WNT6, SP7, DLX3, MSX1, COL1A1,
    ALPL]
  negative_markers: [KRT14, PTPRC, PECAM1, SOST]
