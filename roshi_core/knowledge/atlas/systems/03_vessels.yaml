# Model-written from the known biology of each type: the lining of blood vessels, lymphatics and the heart.

- name: Endothelial cell
  ontology_id: CL:0000115
  tissues: [everywhere]
  also_called: [EC, Endo, Endothelium, Endothelial, Vascular endothelial cell]
  defining_markers: [PECAM1, CDH5, EGFL7]
  markers: [CDH5, CLDN5, PECAM1, VWF, FLT1, RAMP2, EGFL7, CLEC14A, EMCN, ADGRL4, PTPRB, KDR, ESAM, ECSCR, ERG, TIE1,
    CD34, PLVAP, ROBO4, SOX18, TEK, MMRN2, CALCRL, CYYR1, LDB2, SHANK3, ENG, PODXL, CD93, RAMP3, TM4SF18, KANK3]
  negative_markers: [PTPRC, PDGFRB, COL1A1, EPCAM, RGS5]
  mouse_markers: [Cdh5, Pecam1, Cldn5, Flt1, Egfl7, Ptprb, Kdr, Esam, Emcn, Adgrl4, Ramp2, Cd93, Tie1, Tek, Eng, Ecscr,
    Erg, Cyyr1, Adgrf5, Ly6c1, Plvap, Sox18, Robo4, Mmrn2, Clec14a, Podxl, Shank3, Rasip1]
  subtypes:
    - name: Arterial endothelial cell
      uncommon: true
      ontology_id: CL:1000413
      also_called: [Arterial EC, Artery endothelial cell, aEC, Arteriolar endothelial cell]
      defining_markers: [GJA5, SEMA3G, HEY1]
      markers: [GJA5, SEMA3G, HEY1, GJA4, FBLN5, DKK2, BMX, EFNB2, SOX17, CXCL12, SERPINE2, PCSK5, VEGFC, IGFBP3, NEBL,
        SSUH2]
      negative_markers: [ACKR1, NR2F2, PROX1, SELP]
      mouse_markers: [Gja4, Gja5, Sema3g, Hey1, Fbln5, Bmx, Stmn2, Sox17, Efnb2, Cxcl12, Alpl, Vegfc, Mgp, Eln, Jag1,
        Dkk2]
    - name: Venous endothelial cell
      uncommon: true
      ontology_id: CL:0002543
      also_called: [Venous EC, Vein endothelial cell, Venular endothelial cell, Postcapillary venule]
      defining_markers: [ACKR1, SELP, NR2F2]
      markers: [ACKR1, SELP, SELE, NR2F2, VCAM1, CCL14, CPE, IL1R1, ZNF385D, OLFM1, LRG1, ADGRG6, CLU]
      negative_markers: [GJA5, SEMA3G, HEY1, PROX1]
      mouse_markers: [Nr2f2, Vwf, Vcam1, Selp, Ackr1, Lrg1, Il1r1, Slc38a5, Bst1, Ephb4, Icam1, Cfh, Ptgs1, Sele]
    - name: Capillary endothelial cell
      uncommon: true
      ontology_id: CL:0002144
      also_called: [Capillary EC, Capillary, capEC, Microvascular endothelial cell]
      defining_markers: [RGCC, CA4, CD36]
      markers: [RGCC, CA4, CD36, BTNL9, GPIHBP1, CD300LG, FABP4, KDR, RBP7, PRX, SGK1, F2RL3]
      negative_markers: [ACKR1, GJA5, PROX1, SELP, FBLN5]
      mouse_defining_markers: [Rgcc, Gpihbp1, Car4]
      mouse_markers: [Rgcc, Gpihbp1, Car4, Cd36, Cd300lg, Fabp4, Kdr, Aqp7, Tcf15, Btnl9, Lpl, Rbp7, Timp4, Meox2]
      subtypes:
        - name: General lung capillary cell
          ontology_id: CL:4028002
          tissues: [lung]
          also_called: [gCap, CAP1, EC general capillary]
          defining_markers: [FCN3, IL7R, GPIHBP1]
          markers: [FCN3, IL7R, SLC6A4, GPIHBP1, EDN1, APLNR, BTNL9, NOSTRIN, CD36, KIT, PTPRB, VWF]
          negative_markers: [EDNRB, HPGD, TBX2, SOSTDC1]
          mouse_defining_markers: [Gpihbp1, Aplnr, Kit]
          mouse_markers: [Gpihbp1, Aplnr, Kit, Plvap, Cd93, Ptprb, Sema3c, Lpl, Glp1r, Tek, Edn1, Vwf]
          mouse_negative_markers: [Ednrb, Car4, Tbx2, Apln]
        - name: Aerocyte
          ontology_id: CL:4028003
          tissues: [lung]
          also_called: [aCap, CAP2, EC aerocyte capillary]
          defining_markers: [EDNRB, HPGD, TBX2]
          markers: [EDNRB, HPGD, SOSTDC1, TBX2, IL1RL1, APLN, S100A3, CHRM2, EMP2, CYP3A5, FOXP2, EXPH5]
          negative_markers: [VWF, PTPRB, GPIHBP1, EDN1]
          mouse_defining_markers: [Car4, Ednrb]
          mouse_markers: [Car4, Ednrb, Apln, Tbx2, Igfbp7, Fibin, Emp2, Chst1, Kdr, Cyp4b1, Rprml, Prx]
        - name: Glomerular endothelial cell
          ontology_id: CL:1001005
          tissues: [kidney]
          also_called: [EC-GC, Glomerular capillary endothelial cell]
          defining_markers: [EHD3, HECW2]
          markers: [EHD3, SOST, HECW2, ITGA8, TBX3, GATA5, CRHBP, FGF23, TGFBR2, MAPT, LPL, KDR]
          negative_markers: [PLVAP, ACKR1, DNASE1L3]
          mouse_defining_markers: [Ehd3, Gata5]
          mouse_markers: [Ehd3, Lpl, Kdr, Pi16, Cyp4b1, Tspan7, Plat, Ramp3, Gata5, Tbx3, Mapt, Sema5a, Hecw2]
        - name: Peritubular capillary cell
          uncommon: true
          ontology_id: CL:1001033
          tissues: [kidney]
          also_called: [EC-PTC, Peritubular capillary endothelial cell]
          defining_markers: [PLVAP, DNASE1L3]
          markers: [PLVAP, DNASE1L3, IGFBP5, ESM1, CEACAM1, IGFBP3, NRP1, TMEM88, RGCC, PITPNC1, GRB10, SLCO2A1]
          negative_markers: [EHD3, SOST, GJA5]
    - name: Lymphatic endothelial cell
      ontology_id: CL:0002138
      also_called: [LEC, Lymphatic EC, Lymphatic, Lymphatic endothelium]
      stands_alone: true
      defining_markers: [PROX1, CCL21, MMRN1]
      markers: [CCL21, PROX1, MMRN1, FLT4, TFF3, LYVE1, PDPN, PKHD1L1, RELN, TBX1, STAB2, NRP2, SEMA3D, CLDN5, TFPI,
        ECSCR, SCN3B, PIEZO2, NTS, PARD6G, CDH5, EGFL7, SOX18]
      negative_markers: [FLT1, ACKR1, GJA5, C1QA]
      mouse_defining_markers: [Prox1, Ccl21a, Mmrn1]
      mouse_markers: [Ccl21a, Prox1, Mmrn1, Flt4, Lyve1, Pdpn, Reln, Tbx1, Nrp2, Sema3d, Fgl2, Pard6g, Cldn5, Nts, Cp,
        Fxyd6]
    - name: Liver sinusoidal endothelial cell
      ontology_id: CL:1000398
      tissues: [liver]
      also_called: [LSEC, Sinusoidal endothelial cell]
      stands_alone: true
      defining_markers: [STAB2, CLEC4G, OIT3]
      markers: [CLEC4G, STAB2, CLEC4M, FCN2, FCN3, OIT3, DNASE1L3, CLEC1B, FCGR2B, CRHBP, LYVE1, STAB1, MRC1, F8,
        GPR182, CCL14, CD36, ACP5, KDR, NTN4]
      negative_markers: [CD34, ACKR1, CCL21, C1QA]
      mouse_markers: [Clec4g, Stab2, Oit3, Dnase1l3, Fcgr2b, Gpr182, Lyve1, Kdr, Bmp2, Mrc1, F8, Stab1, Wnt2, Aqp1,
        Ptprb, Ehd3, Maf, Cd55, Fam167b, Ushbp1]
    - name: Blood-brain barrier endothelial cell
      ontology_id: CL:2000044
      tissues: [brain, eye]
      also_called: [Brain endothelial cell, BBB endothelial cell]
      stands_alone: true
      defining_markers: [SLC2A1, ABCB1, MFSD2A]
      markers: [SLC2A1, MFSD2A, ABCB1, SLC7A5, ABCG2, SLC38A5, SLCO1A2, ATP10A, LEF1, FOXQ1, ZIC3, TFRC, OCLN, CLDN5,
        FLT1, ITM2A, SLC39A10, APCDD1, ADGRF5]
      negative_markers: [PLVAP, PROX1]
      mouse_defining_markers: [Slco1a4, Slco1c1, Slc2a1]
      mouse_markers: [Slco1c1, Slco1a4, Slc2a1, Mfsd2a, Abcb1a, Slc7a5, Abcg2, Slc22a8, Slc38a5, Lef1, Foxq1, Zic3,
        Tfrc, Cldn5, Flt1, Itm2a, Ly6c1, Bsg, Spock2, Pltp]
    - name: Endocardial cell
      ontology_id: CL:0002350
      tissues: [heart]
      also_called: [Endocardium, Endocardial endothelial cell]
      defining_markers: [NPR3, NRG1, CDH11]
      markers: [NPR3, NRG1, CDH11, PCDH7, SMOC1, NRG3, POSTN, BMP6, NFATC1, CGNL1, CYTL1, PKHD1L1, GATA4, TMEM108,
        TMEM100, LEPR]
      negative_markers: [FABP4, CD36, RGCC, CCL21]
      mouse_markers: [Npr3, Cytl1, Cdh11, Nrg1, Vwf, Plvap, Tmem108, Cgnl1, H19, Hmcn1, Bmp6, Nfatc1, Gata4, Smoc1,
        Emcn, Tmem100]
    - name: High endothelial venule cell
      uncommon: true
      ontology_id: CL:0002652
      tissues: [lymphoid organs, gut]
      also_called: [HEV]
      defining_markers: [CHST4, FUT7, MADCAM1]
      markers: [CHST4, FUT7, MADCAM1, NTAN1, B3GNT3, GCNT1, IL33, ENPP2, CHST2, LIFR, C1orf115, UBD]
      negative_markers: [PROX1, GJA5, RGCC]
      mouse_defining_markers: [Glycam1, Chst4, Madcam1]
      mouse_markers: [Glycam1, Chst4, Fut7, Madcam1, Ccl21a, B3gnt3, Gcnt1, Enpp2, Chst2, Lrg1, Ubd, Ch25h]
    - name: Tip cell
      uncommon: true
      ontology_id: CL:0000704
      tissues: [tumour, eye]
      also_called: [Angiogenic endothelial cell, Endothelial tip cell]
      defining_markers: [ESM1, APLN, ANGPT2]
      markers: [ESM1, APLN, ANGPT2, PGF, CXCR4, NID2, PXDN, KCNE3, DLL4, UNC5B, LXN, CHST1, INSR]
      negative_markers: [ACKR1, GJA5, CA4, PROX1]
      mouse_markers: [Esm1, Apln, Angpt2, Kcne3, Trp53i11, Cxcr4, Nid2, Pgf, Adm, Dll4, Unc5b, Chst1, Mcam]
    - name: Marrow sinusoidal endothelial cell
      uncommon: true
      ontology_id: CL:0002262
      tissues: [bone marrow, bone]
      also_called: [Bone marrow sinusoidal endothelial cell]
      defining_markers: [STAB2, FLT4, DNASE1L3]
      markers: [STAB2, DNASE1L3, FLT4, STAB1, MRC1, TFPI, GPR182, VCAM1, IL6ST, FABP4, SELE, PLVAP]
      negative_markers: [GJA5, PROX1, CCL21, CLEC4G]
      mouse_defining_markers: [Stab2, Flt4]
      mouse_markers: [Stab2, Flt4, Tfpi, Mrc1, Stab1, Gpr182, Vcam1, Il6st, Ubd, Lrg1, Dnase1l3, Gpm6a, Selp, Fcgr2b]
      mouse_negative_markers: [Gja4, Prox1, Ccl21a]
    - name: Splenic littoral cell
      uncommon: true
      ontology_id: CL:1000397
      tissues: [lymphoid organs]
      also_called: [Splenic sinusoidal endothelial cell]
      defining_markers: [STAB2, CD8A]
      markers: [STAB2, CD8A, NR5A1, LYVE1, STAB1, FHOD1, MRC1, FCN2, TFPI, DNASE1L3, FABP4, CD36]
      negative_markers: [PROX1, CCL21, GJA5, CD3E]
      mouse_defining_markers: [Stab2]
      mouse_markers: [Stab2, Stab1, Lyve1, Mrc1, Tfpi, Flt4, Gpr182, Vcam1, Fabp4, Nr5a1]
