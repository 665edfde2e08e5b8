# Neurons and glia of the brain and spinal cord. Model-written from known biology; core genes come first.

- name: Neuron
  ontology_id: CL:0000540
  tissues: [brain, nerves, eye, gut, stomach, heart, lung, pancreas, bladder, adrenal gland, inner ear]
  also_called: [Neurons, Neuronal cell, Mature neuron, Nerve cell]
  defining_markers: [SNAP25, SYT1, STMN2]
  markers: [SNAP25, SYT1, RBFOX3, STMN2, MEG3, GRIN1, GRIN2B, MYT1L, NRG3, SYN1, TUBB3, ELAVL4, SYT4, RBFOX1, CELF4,
    GABRB2, NEFL, NEFM, SNHG14, ENO2, SYP, SYN2, GAP43, CNTNAP2, SLC12A5, ATP1A3, NSG2, FGF12, CAMK2B, SCN2A, ELAVL3,
    INA, UCHL1, RTN1]
  negative_markers: [SLC1A3, GJA1, MOG, SOX10, CSF1R, CLDN5, KRT8]
  mouse_markers: [Snap25, Syt1, Rbfox3, Meg3, Snhg11, Stmn2, Grin1, Grin2b, Myt1l, Syn1, Tubb3, Celf4, Syt4, Rbfox1,
    Nrg3, Elavl4, Gabrb2, Nefl, Thy1, Eno2, Syp, Syn2, Gap43, Slc12a5, Atp1a3, Nsg2, Camk2b, Scn2a, Ndrg4, Stmn3]
  subtypes:
    - name: Excitatory neuron
      ontology_id: CL:0000679
      tissues: [brain]
      also_called: [Glutamatergic neuron, Excitatory, Glutamatergic, Glutaminergic neuron, ExN, Exc, Glut]
      stands_alone: true
      defining_markers: [SLC17A7, SLC17A6, SV2B]
      markers: [SLC17A7, SLC17A6, SATB2, NEUROD6, NEUROD2, SV2B, NRN1, TBR1, NRGN, CAMK2A, CBLN2, CBLN1, NPTX1, CBLN4,
        ADCYAP1, NEUROD1, LDB2, EBF3, SHOX2, RALYL, KCNIP4]
      negative_markers: [GAD1, GAD2, SLC32A1, SLC6A1, DLX1]
      mouse_markers: [Slc17a7, Slc17a6, Neurod6, Neurod2, Nrn1, Sv2b, Satb2, Tbr1, Nrgn, Camk2a, Nptx1, Rtn4r, Baiap2,
        Ptk2b, Cbln2, Cbln1, Cbln4, Adcyap1, Neurod1, Ebf3, Shox2]
      subtypes:
        - name: Intratelencephalic neuron
          ontology_id: CL:4023008
          also_called: [IT neuron, IT, L2/3 IT, L4 IT, L5 IT, L6 IT]
          defining_markers: [SATB2, CUX2, RORB]
          markers: [CUX2, RORB, SATB2, LINC00507, IL1RAPL2, GLIS3, LAMP5, THEMIS, TSHZ2, POU6F2, MEF2C, CBLN2, OTOF,
            RASGRF2]
          negative_markers: [FEZF2, SYT6, PROX1, GABRA6, SLC17A6, HTR2C]
          mouse_markers: [Cux2, Rorb, Satb2, Lamp5, Otof, Rspo1, Whrn, Deptor, Il1rapl2, Calb1, Mef2c, Rasgrf2, Stard8,
            Ccdc3]
          mouse_negative_markers: [Fezf2, Foxp2, Syt6, Prox1, Gabra6, Tshz2]
        - name: Extratelencephalic neuron
          uncommon: true
          ontology_id: CL:4023041
          also_called: [L5 ET, L5 PT, Pyramidal tract neuron]
          defining_markers: [POU3F1, BCL6, FEZF2]
          markers: [POU3F1, BCL6, FEZF2, VAT1L, GABRQ, ADRA1A, ERG, NPR3, BCL11B, CRYM, SPON1, COL24A1]
          negative_markers: [CUX2, FOXP2, SYT6, PROX1, FIBCD1]
          mouse_markers: [Pou3f1, Bcl6, Fezf2, Npr3, Bcl11b, Crym, Vat1l, Erg, Chst8, Tafa1, Parm1, Lratd2]
        - name: Near-projecting neuron
          uncommon: true
          ontology_id: CL:4023012
          also_called: [L5/6 NP, NP neuron]
          defining_markers: [TSHZ2, VWC2L]
          markers: [TSHZ2, HTR2C, NXPH2, ITGA8, NPSR1-AS1, TLL1, VWC2L, CD36, FEZF2, GRIK3, TOX2, OLFM3]
          negative_markers: [CUX2, SYT6, PROX1, SLC17A6]
          mouse_markers: [Tshz2, Vwc2l, Sla2, Nxph1, Tox2, Grik3, Fezf2, Olfm3, Cbln2, Dkk2, Trhr, Lypd1]
        - name: Corticothalamic neuron
          ontology_id: CL:4023013
          also_called: [L6 CT, CT neuron]
          defining_markers: [FOXP2, SYT6]
          markers: [FOXP2, SYT6, TLE4, MEIS2, EGFEM1P, SEMA3E, SEMA5A, SULF1, HS3ST4, TRPM3, ANKRD55, ZFPM2]
          negative_markers: [CUX2, RORB, CCN2, HTR2C, SLC17A6]
          mouse_markers: [Foxp2, Syt6, Tle4, Rprm, Hs3st4, Zfpm2, Col5a1, Sulf1, Trbc2, Rell1, Crym, Nxph3]
        - name: Layer 6b neuron
          uncommon: true
          ontology_id: CL:4023038
          also_called: [L6b, Subplate neuron]
          defining_markers: [CCN2, CPLX3, NR4A2]
          markers: [CCN2, CPLX3, NXPH4, NR4A2, MDFIC, PCSK5, SEMA3D, OLFML2B, NPFFR2, TMEM40, MOXD1, DRD1]
          negative_markers: [CUX2, RORB, TSHZ2]
        - name: Cerebellar granule cell
          ontology_id: CL:0001031
          also_called: [Cerebellar granule neuron]
          defining_markers: [GABRA6, FAT2, ZIC1]
          markers: [GABRA6, FAT2, ZIC1, CBLN3, NEUROD1, RELN, GRM4, CRTAM, CADPS2, ZIC4, PAX6, GRIN2C, TIAM1, CBLN1]
          negative_markers: [SATB2, NRGN, GAD1, EOMES]
        - name: Unipolar brush cell
          uncommon: true
          ontology_id: CL:4023161
          also_called: [UBC]
          defining_markers: [EOMES, LMX1A]
          markers: [EOMES, LMX1A, CALB2, GRM1, GRM2, TRPC3, OTX2, PLCB4, SSTR2, RELN, DGKG, UNCX]
          negative_markers: [GABRA6, SATB2, GAD1]
        - name: Thalamic neuron
          ontology_id: CL:4023068
          also_called: [Thalamic excitatory neuron]
          defining_markers: [TCF7L2, SHOX2]
          markers: [TCF7L2, SHOX2, PRKCD, NTNG1, LEF1, RGS16, SYNPO2, PLEKHG1, TNNT1, AMOTL1, PTPN3, GBX2]
          negative_markers: [SATB2, FOXG1, NEUROD6, GABRA6]
        - name: Cajal-Retzius cell
          uncommon: true
          ontology_id: CL:0000695
          also_called: [CR cell]
          defining_markers: [TP73, RELN]
          markers: [TP73, RELN, LHX1, LHX5, NHLH2, NDNF, EBF3, CALB2, CXCR4, CACNA2D2, EBF2, ZIC5]
          negative_markers: [GAD1, SATB2, GABRA6]
          mouse_defining_markers: [Trp73, Reln]
          mouse_markers: [Trp73, Reln, Lhx1, Lhx5, Nhlh2, Ndnf, Ebf3, Calb2, Cxcr4, Cacna2d2, Ebf2, Zic5]
        - name: Dentate granule cell
          ontology_id: CL:2000089
          tissues: [brain]
          also_called: [DG, Dentate gyrus granule cell]
          defining_markers: [PROX1, C1QL2]
          markers: [PROX1, C1QL2, DOCK10, SEMA5A, GLIS3, STXBP6, TRPC6, DSP, BTG1, PPFIA2, RFX3, TDO2, NTF3]
          negative_markers: [GAD1, GAD2, SATB2, MOG, GABRA6, SLC32A1, MEIS2]
          mouse_markers: [Prox1, C1ql2, Dock10, Stxbp6, Ahcyl2, Sema5a, Glis3, Dsp, Trpc6, Tdo2, Rfx3, Ppfia2, Ntf3,
            Calb1, Pdzd2]
        - name: Hippocampal pyramidal neuron
          ontology_id: CL:1001571
          also_called: [CA1 neuron, CA3 neuron, CA1 pyramidal neuron]
          defining_markers: [NEUROD6, FIBCD1, GRIK4]
          markers: [FIBCD1, NEUROD6, GRIK4, MPPED1, CPNE7, HPCA, ZBTB20, CRYM, NR3C2, WFS1, SPOCK1, HS3ST4, CPNE4,
            GRIA1]
          negative_markers: [PROX1, CUX2, RORB, FOXP2, GABRA6]
          mouse_markers: [Neurod6, Fibcd1, Hpca, Cpne6, Wfs1, Mpped1, Spink8, Pou3f1, Grik4, Crym, Zbtb20, Cpne7, Cnih2,
            Nr3c2, Iqgap2, Gria1]
        - name: Mitral or tufted cell
          also_called: [Mitral cell, Mitral/tufted cell, Tufted cell]
          defining_markers: [TBX21, EOMES]
          markers: [TBX21, EOMES, CDHR1, RELN, TBR1, NMB, LHX1, SPP1, SV2B, SHISA3, MS4A15, TFAP2E, GRM1]
          negative_markers: [GAD1, SATB2, GABRA6]
          mouse_markers: [Tbx21, Eomes, Cdhr1, Reln, Tbr1, Nmb, Lhx1, Spp1, Sv2b, Shisa3, Ms4a15, Tfap2e, Grm1, Doc2g]
    - name: Inhibitory neuron
      ontology_id: CL:0000617
      tissues: [brain]
      also_called: [GABAergic neuron, Inhibitory, GABAergic, Interneuron, InN, Inh, GABA]
      stands_alone: true
      defining_markers: [GAD1, GAD2, SLC32A1]
      markers: [GAD1, GAD2, SLC32A1, SLC6A1, DLX6-AS1, DLX1, DLX5, ERBB4, NXPH1, GRIK1, ARX, DLX2, ADARB2, LHX6, PNOC,
        ABTB3, ZNF385D, GRIP1, KCNC2]
      negative_markers: [SLC17A7, SLC17A6, SATB2, NEUROD6, NEUROD2]
      mouse_markers: [Gad1, Gad2, Slc32a1, Slc6a1, Dlx6os1, Dlx1, Dlx5, Erbb4, Nxph1, Grik1, Arx, Dlx2, Adarb2, Lhx6,
        Pnoc]
      subtypes:
        - name: Pvalb interneuron
          ontology_id: CL:4023018
          also_called: [Pvalb, PV interneuron, Parvalbumin interneuron]
          defining_markers: [PVALB, SOX6, LHX6]
          markers: [PVALB, ERBB4, ABTB3, SOX6, LHX6, KCNS3, TAC1, SULF1, CNTNAP3B, ADAMTS17, KCNC1, SYT2, COX6A2, MYO16]
          negative_markers: [ADARB2, SST, VIP, PCP2, PPP1R1B]
          mouse_markers: [Pvalb, Erbb4, Sox6, Lhx6, Cox6a2, Tac1, Kcnc1, Abtb3, Kcns3, Syt2, Nek7, Eya1, Cntnap4]
          subtypes:
            - name: Chandelier cell
              uncommon: true
              ontology_id: CL:4023036
              also_called: [Chandelier, Axo-axonic cell]
              defining_markers: [UNC5B, COL15A1]
              markers: [COL15A1, UNC5B, CA8, NPNT, SCUBE3, RORA, THSD4, PLEKHH2, FSTL5, GPR149]
              negative_markers: [SULF1, TAC1, SST]
              mouse_defining_markers: [Unc5b, Vipr2]
              mouse_markers: [Vipr2, Unc5b, Pthlh, Col15a1, Cpne5, Nkx2-1, Fgf13, Slc6a1, Hapln1, Ntf3]
        - name: Sst interneuron
          ontology_id: CL:4023017
          also_called: [Sst, Somatostatin interneuron]
          defining_markers: [SST, GRIK3]
          markers: [SST, GRIK3, SOX6, LHX6, SATB1, RELN, NPY, SYNPR, GRIN3A, TRHDE, ELFN1, CDH9, CRHBP]
          negative_markers: [ADARB2, PVALB, VIP, PPP1R1B]
        - name: Vip interneuron
          ontology_id: CL:4023016
          also_called: [Vip]
          defining_markers: [VIP, TAC3]
          markers: [VIP, TAC3, CALB2, ADARB2, PROX1, CRH, GALNTL6, LAMA3, IQGAP2, HTR3A, NPR3, SYNPR]
          negative_markers: [LHX6, SOX6, SV2C, LAMP5]
          mouse_defining_markers: [Vip]
          mouse_markers: [Vip, Tac2, Calb2, Adarb2, Prox1, Crh, Htr3a, Igf1, Cxcl14, Penk, Synpr, Pthlh, Npas1]
        - name: Lamp5 interneuron
          ontology_id: CL:4023011
          also_called: [Lamp5, Neurogliaform cell]
          defining_markers: [LAMP5, SV2C]
          markers: [LAMP5, SV2C, KIT, EYA4, FGF13, NDNF, CPLX3, ID2, ADARB2, RELN, TRPC3, FREM1]
          negative_markers: [VIP, SST, PVALB, TFAP2B]
          mouse_markers: [Lamp5, Sv2c, Ndnf, Reln, Kit, Cplx3, Id2, Npy, Adarb2, Hapln1, Pde11a, Fgf13, Dner]
        - name: Sncg interneuron
          uncommon: true
          ontology_id: CL:4023015
          also_called: [Sncg, CCK basket cell]
          defining_markers: [CNR1, CXCL14, SNCG]
          markers: [SNCG, CNR1, CCK, CHST9, CXCL14, ADARB2, ADAM33, HTR3A, NPAS1, NECAB1, YJEFN3, EGFR]
          negative_markers: [VIP, LHX6, SV2C, SOX6]
        - name: Medium spiny neuron
          ontology_id: CL:1001474
          also_called: [MSN, SPN, Spiny projection neuron]
          defining_markers: [PPP1R1B, RARB, GPR88]
          markers: [PPP1R1B, PDE10A, GPR88, RGS9, DRD1, DRD2, ADORA2A, PENK, RARB, ADCY5, BCL11B, PDE1B, TAC1, MEIS2,
            GNG7]
          negative_markers: [LHX6, NXPH1, SLC17A7, PCP2]
          subtypes:
            - name: Direct pathway spiny neuron
              ontology_id: CL:4023026
              also_called: [D1 MSN, dSPN]
              defining_markers: [DRD1, TAC1]
              markers: [DRD1, TAC1, PDYN, ISL1, EBF1, CHRM4, SLC35D3, RELN, NRXN1, CNR1, SFXN1, ASIC4]
              negative_markers: [DRD2, ADORA2A, GPR6]
            - name: Indirect pathway spiny neuron
              ontology_id: CL:4023029
              also_called: [D2 MSN, iSPN]
              defining_markers: [DRD2, ADORA2A]
              markers: [DRD2, ADORA2A, PENK, GPR6, SP9, GPR52, P2RY1, GRIK3, OPRD1, NECAB1, PTPRM, HTR7]
              negative_markers: [DRD1, PDYN, EBF1]
        - name: Purkinje cell
          ontology_id: CL:0000121
          also_called: [Purkinje neuron]
          defining_markers: [PCP2, CA8, PPP1R17]
          markers: [PCP2, CA8, CALB1, ITPR1, PPP1R17, SKOR2, HOMER3, GRID2IP, PCP4, SLC1A6, ATP2A3, ARHGEF33]
          negative_markers: [DLX1, LHX6, GABRA6]
        - name: Molecular layer interneuron
          ontology_id: CL:4042035
          also_called: [MLI]
          defining_markers: [TFAP2B]
          markers: [TFAP2B, LYPD6, PRKCD, KIT, SORCS3, PTPRK, TFAP2A, PVALB, SLC24A3, ESRRG, ADAMTS15, GRID2]
          negative_markers: [DLX1, LHX6, PCP2, ARX]
        - name: Golgi cell
          uncommon: true
          ontology_id: CL:0000119
          also_called: [Cerebellar Golgi cell]
          defining_markers: [LGI2, SLC6A5, PAX2]
          markers: [LGI2, SLC6A5, PAX2, GRM2, NRGN, SORCS3, GJD2, TFAP2B, LHX1, LHX5, SST, ELAVL2]
          negative_markers: [DLX1, LHX6, PCP2, GABRA6]
        - name: Olfactory granule cell
          ontology_id: CL:0000626
          tissues: [brain]
          also_called: [Olfactory bulb granule cell]
          defining_markers: [MEIS2, PBX3]
          markers: [MEIS2, PBX1, GAD1, DLX1, SYNPR, PCP4, CAMK4, ETV1, PBX3, DLX5, TPBG, CPNE4, SP9]
          negative_markers: [SLC17A7, LHX6, PROX1, PPP1R1B, ADORA2A]
        - name: Periglomerular cell
          ontology_id: CL:1001435
          tissues: [brain]
          defining_markers: [SP8, PAX6, MEIS2]
          markers: [SP8, PAX6, CALB2, TH, SCGN, MEIS2, TSHZ1, ETV1, CALB1, GAD2, DLX2, ZIC1, FOXP2]
          negative_markers: [SLC17A7, LHX6, EN1, OMP, ADARB2]
    - name: Dopaminergic neuron
      ontology_id: CL:0000700
      tissues: [brain]
      also_called: [DA neuron, Dopamine neuron]
      defining_markers: [TH, SLC6A3]
      markers: [SLC6A3, TH, SLC18A2, DDC, NR4A2, EN1, ALDH1A1, PITX3, LMX1B, FOXA2, RET, KCNJ6]
      negative_markers: [DBH, TPH2, SLC17A7]
    - name: Noradrenergic neuron
      ontology_id: CL:0008025
      tissues: [brain]
      also_called: [Norepinephrine neuron]
      defining_markers: [DBH, SLC6A2]
      markers: [DBH, SLC6A2, TH, PHOX2A, PHOX2B, SLC18A2, DDC, GAL, MAOA, TFAP2B, GCH1, ADRA2A]
      negative_markers: [SLC6A3, TPH2, HAND2]
    - name: Serotonergic neuron
      ontology_id: CL:0000850
      tissues: [brain]
      also_called: [Serotonin neuron]
      defining_markers: [TPH2, SLC6A4]
      markers: [TPH2, SLC6A4, FEV, GATA3, SLC18A2, DDC, GCH1, SLC17A8, GATA2, HTR1A, SLC22A3, MAOB]
      negative_markers: [TH, SLC6A3, SLC17A7]
    - name: Cholinergic neuron
      ontology_id: CL:0000108
      tissues: [brain]
      defining_markers: [CHAT, SLC5A7]
      markers: [CHAT, SLC5A7, SLC18A3, ACHE, LHX8, NTRK1, NGFR, ISL1, MNX1, ECEL1, PRIMA1, GBX1]
      negative_markers: [SLC17A7, TH, SATB2]
      subtypes:
        - name: Motor neuron
          ontology_id: CL:0008039
          also_called: [Lower motor neuron, Spinal motor neuron, Motoneuron]
          defining_markers: [MNX1, PRPH, ISL1]
          markers: [MNX1, PRPH, ISL1, ISL2, LHX3, CALCA, NEFH, BCL6, CHODL, TNS1, SPP1, AHNAK2]
          negative_markers: [LHX8, GAD1, NKX2-1]
    - name: Sensory neuron
      ontology_id: CL:0009000
      tissues: [nerves, inner ear]
      also_called: [Dorsal root ganglion neuron, DRG neuron, Nociceptor, Trigeminal neuron]
      defining_markers: [PRPH, POU4F1, SCN9A]
      markers: [PRPH, POU4F1, AVIL, PIRT, SCN9A, SCN10A, TRPV1, CALCA, NTRK1, P2RX3, SCN11A, PRDM12, PIEZO2, TAC1, ISL2,
        DRGX, NEFH, SNCG, TUBB3, PPP1R1C]
      negative_markers: [PHOX2B, DBH, GAD1]
      mouse_markers: [Prph, Pou4f1, Avil, Pirt, Scn9a, Scn10a, Scn11a, Calca, Tac1, Trpv1, Mrgprd, P2rx3, Ntrk1, Sncg,
        Nefh, Ppp1r1c, Prdm12, Piezo2, Isl2, Tmem233]
    - name: Sympathetic neuron
      ontology_id: CL:0011103
      tissues: [nerves, adrenal gland, heart]
      defining_markers: [DBH, TH]
      markers: [DBH, TH, SLC6A2, PHOX2A, GATA3, HAND2, PRPH, NPY, GATA2, SLC18A2, HAND1, MAOA]
      negative_markers: [PNMT, POU4F1, NOS1, SLC6A3]
    - name: Enteric neuron
      ontology_id: CL:0007011
      tissues: [gut, nerves, stomach, pancreas]
      also_called: [Myenteric neuron]
      defining_markers: [PHOX2B, RET, PRPH]
      markers: [PHOX2B, PRPH, RET, HAND2, NOS1, VIP, GAL, TLX2, CHRNA3, ETV1, HOXB5, SCGN, NMU, CALB2]
      negative_markers: [SOX10, PLP1, SLC6A2, POU4F1]
    - name: Photoreceptor
      ontology_id: CL:0000210
      tissues: [eye]
      also_called: [Photoreceptor cell]
      stands_alone: true
      defining_markers: [RCVRN, CRX, IMPG1]
      markers: [RCVRN, CRX, AIPL1, PDC, IMPG1, IMPG2, RP1, RS1, PRPH2, TULP1, USH2A, EYS, GUCA1A, RBP3, ABCA4, UNC119,
        ROM1, NEUROD1]
      negative_markers: [VSX2, TRPM1, RLBP1, PAX6]
      subtypes:
        - name: Rod
          ontology_id: CL:0000604
          also_called: [Rod cell, Rod photoreceptor]
          stands_alone: true
          defining_markers: [RHO, PDE6A, NRL]
          markers: [RHO, NRL, NR2E3, GNAT1, PDE6A, PDE6B, CNGA1, CNGB1, SAG, GNGT1, PDE6G, ROM1, REEP6, SLC24A1, RCVRN,
            PDC, RP1]
          negative_markers: [ARR3, PDE6H, GNAT2, VSX2]
        - name: Cone
          ontology_id: CL:0000573
          also_called: [Cone cell, Cone photoreceptor]
          stands_alone: true
          defining_markers: [ARR3, PDE6H, PDE6C]
          markers: [ARR3, PDE6H, GNAT2, GNGT2, PDE6C, OPN1SW, OPN1MW, OPN1LW, CNGB3, CNGA3, GUCA1C, THRB, GUCA1A, RCVRN,
            GNB3, KCNB2, PDC, AIPL1]
          negative_markers: [NRL, NR2E3, PDE6A, VSX2]
          mouse_markers: [Opn1sw, Opn1mw, Arr3, Pde6h, Gnat2, Gngt2, Pde6c, Gnb3, Guca1a, Cngb3, Cnga3, Kcne2, Rcvrn,
            Pdc, Thrb, Ccdc136]
    - name: Bipolar cell
      ontology_id: CL:0000748
      tissues: [eye]
      also_called: [Retinal bipolar cell, Bipolar neuron]
      stands_alone: true
      defining_markers: [VSX2, OTX2, TRPM1]
      markers: [VSX2, CABP5, TRPM1, GRM6, OTX2, VSX1, CA10, NETO1, GSG1, LRTM1, SCGN, TMEM215, GNG13, PCP2, GRIK1, ISL1,
        PRDM8]
      negative_markers: [PDE6A, RLBP1, PAX6, ARR3]
      subtypes:
        - name: Rod bipolar cell
          ontology_id: CL:0000751
          defining_markers: [PRKCA]
          markers: [PRKCA, PCP2, CA8, SEBOX, VSTM2B, STRIP2, CASP7, CCDC136, TPBG, LRRTM4, ISL1, TRPM1]
          negative_markers: [SCGN, GRIK1, VSX1]
        - name: Cone bipolar cell
          ontology_id: CL:0000752
          defining_markers: [SCGN, GRIK1, VSX1]
          markers: [SCGN, GRIK1, VSX1, LHX4, FEZF2, TACR3, IRX5, IRX6, BHLHE22, NXPH1, ERBB4, SLITRK6]
          negative_markers: [PRKCA, CA8, SEBOX]
    - name: Amacrine cell
      ontology_id: CL:0000561
      tissues: [eye]
      also_called: [Amacrine]
      defining_markers: [PAX6, TFAP2A, TFAP2B]
      markers: [TFAP2A, TFAP2B, PAX6, SLC6A9, GAD1, GAD2, SLC32A1, C1QL1, C1QL2, SLC6A1, NRXN2, MEIS2, SYNPR, GRIA4]
      negative_markers: [ONECUT1, RBPMS, VSX2, LHX1]
    - name: Horizontal cell
      ontology_id: CL:0000745
      tissues: [eye]
      also_called: [Retinal horizontal cell]
      defining_markers: [ONECUT1, ONECUT2]
      markers: [ONECUT1, ONECUT2, LHX1, ONECUT3, PROX1, CALB1, SEPTIN4, TNR, NDRG1, RET, MEGF10, CACNG3]
      negative_markers: [VSX2, RBPMS, SLC6A9]
    - name: Retinal ganglion cell
      ontology_id: CL:0000740
      tissues: [eye]
      also_called: [RGC]
      defining_markers: [RBPMS, POU4F1, SLC17A6]
      markers: [RBPMS, POU4F1, POU4F2, SNCG, SLC17A6, NEFL, NEFM, THY1, RBPMS2, NRN1, ISL1, POU6F2, GAP43, STMN2, PRPH,
        NEFH]
      negative_markers: [TFAP2B, VSX2, GAD1]
      mouse_markers: [Rbpms, Pou4f1, Pou4f2, Sncg, Slc17a6, Nefl, Nefm, Thy1, Rbpms2, Nrn1, Isl1, Pou6f2, Gap43, Stmn2,
        Prph, Nefh, Pou4f3]
    - name: Parasympathetic neuron
      uncommon: true
      ontology_id: CL:0011102
      tissues: [nerves, heart, lung, pancreas, bladder]
      also_called: [Intrinsic cardiac neuron]
      defining_markers: [PHOX2B, PRPH]
      markers: [PHOX2B, PRPH, SLC5A7, SLC18A3, CHRNA3, CHRNB4, HAND2, PHOX2A, TLX2, RET, HMX2, HMX3, TBX20, VIP]
      negative_markers: [SOX10, POU4F1, GAD1, PNMT]

- name: Astrocyte
  ontology_id: CL:0000127
  tissues: [brain, eye]
  also_called: [Astro, Astroglia]
  may_be_malignant: true
  defining_markers: [AQP4, SLC1A3, GFAP]
  markers: [AQP4, SLC1A2, SLC1A3, GFAP, GJA1, ALDH1L1, FGFR3, SLC4A4, ATP1B2, GJB6, SLC6A11, NTSR2, ADGRV1, GPC5,
    SLC7A10, ACSBG1, ETNPPL, BMPR1B, SOX9, MLC1, SLCO1C1, ATP13A4, GLI3, RFX4, HEPACAM, SLC39A12, AGT, ALDOC]
  negative_markers: [SOX10, MOG, PDGFRA, FOXJ1, SYT1, ALB, RAX]
  mouse_markers: [Aqp4, Slc1a3, Gja1, Slc1a2, Aldh1l1, Ntsr2, Fgfr3, Gfap, Slc4a4, Atp1b2, Gjb6, Slc6a11, Gpr37l1,
    Slc7a10, Acsbg1, Gpc5, Cldn10, Bmpr1b, Sox9, Mlc1, S1pr1, Pla2g7, Aldoc, Agt, Rfx4, Gli3]
  mouse_negative_markers: [Sox10, Mog, Pdgfra, Foxj1, Cd24a, Syt1, Alb]
  subtypes:
    - name: Bergmann glial cell
      uncommon: true
      ontology_id: CL:0000644
      tissues: [brain]
      also_called: [Bergmann glia]
      defining_markers: [GDF10, GRIA1, PAX3]
      markers: [GDF10, GRIA1, GRIA4, HOPX, SEPTIN4, NPY, PAX3, ZIC1, PTCH2, CTXN3, PRODH, METRN]
      negative_markers: [SLC6A11, FOXG1, LHX2]

- name: Oligodendrocyte
  ontology_id: CL:0000128
  tissues: [brain]
  also_called: [Oligo, ODC, Mature oligodendrocyte, Myelinating oligodendrocyte, OL]
  defining_markers: [PLP1, MBP, MOG]
  markers: [MOG, MOBP, MAG, PLP1, MBP, CLDN11, ST18, OPALIN, ERMN, MYRF, CNP, UGT8, ENPP2, CARNS1, CNDP1, ASPA, FA2H,
    KLK6, NKX6-2, TMEM144, GJC2, CTNNA3, HAPLN2, MAL]
  negative_markers: [PDGFRA, CSPG4, PTPRZ1, MPZ, CDH19, AQP4, NGFR]
  mouse_markers: [Plp1, Mog, Mobp, Mag, Mbp, Cldn11, Mal, Ermn, Cnp, Opalin, Ugt8a, Tspan2, Aspa, Trf, Fa2h, Myrf, St18,
    Gjc3, Ppp1r14a, Car2, Tmem88b, Gpr37, Enpp2, Nkx6-2, Prr5l, Sox10]
  mouse_negative_markers: [Pdgfra, Cspg4, Ptprz1, Mpz, Aqp4, Ngfr]
  subtypes:
    - name: Newly formed oligodendrocyte
      ontology_id: CL:4072001
      also_called: [NFOL, Premyelinating oligodendrocyte, Immature oligodendrocyte]
      stands_alone: true
      defining_markers: [ENPP6, BCAS1, TCF7L2]
      markers: [ENPP6, BCAS1, TCF7L2, GPR17, FYN, SIRT2, NKX2-2, MYRF, NFASC, CNP, UGT8, ITPR2, SOX10, PLP1, MAG, MBP,
        CLDN11, SEMA5A]
      negative_markers: [PDGFRA, CSPG4, KLK6, MPZ, ERMN, OPALIN]
      mouse_markers: [Enpp6, Bcas1, Tcf7l2, Gpr17, Fyn, Sirt2, Nkx2-2, Myrf, Nfasc, Cnp, Ugt8a, Itpr2, Sox10, Plp1, Mag,
        Mbp, Cldn11, Sema5a, Cemip2, Rras2, Prom1, Cd9]

- name: Oligodendrocyte precursor
  ontology_id: CL:0002453
  tissues: [brain]
  also_called: [OPC, Oligodendrocyte progenitor cell, Oligodendrocyte precursor cell, NG2 glia, Polydendrocyte]
  may_be_malignant: true
  defining_markers: [PDGFRA, CSPG4, PTPRZ1]
  markers: [PDGFRA, CSPG4, VCAN, PTPRZ1, PCDH15, GPR17, OLIG2, MEGF11, LHFPL3, TNR, C1QL1, NEU4, OLIG1, SOX6, CA10,
    COL9A1, MYT1, XYLT1, BCAN, CACNG4, STK32A, SMOC1, SOX10, DSCAM, SCRG1]
  negative_markers: [MOG, MOBP, OPALIN, ERMN, AQP4, GJA1, DCN]
  mouse_markers: [Pdgfra, Cspg4, C1ql1, Ptprz1, Olig1, Olig2, Vcan, Cacng4, Lhfpl3, Tnr, Sox10, Gpr17, Matn4, Neu4,
    Pcdh15, Sox6, Scrg1, Bcan, Ntm, Xylt1, Megf11, Myt1, Cspg5]
  subtypes:
    - name: Committed oligodendrocyte precursor
      uncommon: true
      ontology_id: CL:4023059
      also_called: [COP]
      defining_markers: [GPR17, BMP4]
      markers: [GPR17, BMP4, FYN, BCAS1, NEU4, TNS3, SIRT2, NKX2-2, ENPP6, FRMD4A, SEMA5B]
      negative_markers: [MOBP, OPALIN, AQP4]

- name: Ependymal cell
  ontology_id: CL:0000065
  tissues: [brain]
  also_called: [Ependymal, Ependymocyte, Ependyma]
  defining_markers: [FOXJ1, CFAP299, DNAH11]
  markers: [FOXJ1, DRC12, TMEM212, RARRES2, CFAP299, DNAH11, CD24, DNAH12, HYDIN, SPAG17, CFAP54, CIMAP3, RSPH1,
    DYNLRB2, CFAP43, ADGB, DNAH9, ZBBX, CFAP126, CFAP144, CIMAP1B, CAPS, TPPP3]
  negative_markers: [TTR, EPCAM, ELF3, KRT19, SLC1A2]
  mouse_markers: [Ccdc153, Tmem212, Rarres2, Foxj1, Dynlrb2, Rsph1, Mia, Cfap299, Dnah11, Cd24a, Dnah12, Hydin, Spag17,
    Cfap54, Cimap3, Cfap43, Adgb, Dnah9, Zbbx, Cfap126, Cfap144, Cimap1b]
  mouse_negative_markers: [Epcam, Elf3, Krt19, Slc1a2, Kl]

- name: Tanycyte
  uncommon: true
  ontology_id: CL:0002085
  tissues: [brain]
  defining_markers: [RAX, COL25A1, CRYM]
  markers: [RAX, CRYM, COL23A1, COL25A1, DIO2, SCN7A, GPR50, FRZB, LHX2, SIX3, NES, FGF10, SIX6, TBX3, NKX2-1, SLC16A2,
    SOX2]
  negative_markers: [TMEM212, SYT1, MOG, GJB6, COL1A2, DCN]
  mouse_markers: [Rax, Crym, Col23a1, Col25a1, Dio2, Scn7a, Gpr50, Frzb, Lhx2, Adm, Six3, Nes, Fgf10, Six6, Ptn, Nkx2-1,
    Fndc3c1, Slc16a2, Vcan, Penk]

- name: Choroid plexus cell
  ontology_id: CL:0000706
  tissues: [brain]
  also_called: [Choroid plexus epithelial cell, Choroid plexus, Choroid]
  defining_markers: [TTR, HTR2C, FOLR1]
  markers: [TTR, FOLR1, CLIC6, KCNJ13, HTR2C, KL, AQP1, OTX2, SLC4A5, KCNE2, PRLR, CLDN2, SLC13A4, TRPM3, F5, SOSTDC1,
    MFRP, ENPP2, IGFBP2, ACE]
  negative_markers: [AQP4, MOG, SYT1, RPE65, ALB, GAD1, SLC17A6]
  mouse_markers: [Ttr, Folr1, Clic6, Kcnj13, Htr2c, Kl, Aqp1, Otx2, Slc4a5, Kcne2, Prlr, Cldn2, Slc13a4, Trpm3, F5,
    Sostdc1, Mfrp, Enpp2, Igfbp2, Ace, Ecrg4, Car12, Calml4, Rbm47]

- name: Radial glia
  ontology_id: CL:0000681
  tissues: [brain]
  also_called: [Radial glial cell, Neural stem cell, NSC, Neural stem/precursor cell]
  may_be_malignant: true
  defining_markers: [SOX2, PAX6, HES5]
  markers: [HES5, PAX6, NES, FABP7, HES1, SOX2, HOPX, SFRP1, GLI3, EMX2, TNC, LIX1, NOTCH1, PTPRZ1, MOXD1, FAM107A,
    ASCL1, DACH1, CREB5, TFAP2C]
  negative_markers: [AQP4, GJB6, SLC6A11, SOX10, SNAP25, NEUROD6, ALDH1L1]

- name: Neuroblast
  ontology_id: CL:0000031
  tissues: [brain]
  defining_markers: [DCX, SOX11, EOMES]
  markers: [DCX, SOX11, IGFBPL1, EOMES, NHLH1, NEUROG2, NEUROD4, CD24, SOX4, INSM1, SP8, DLX2, PPP1R17, ELAVL2, SSTR2,
    DRAXIN, MEX3A, NNAT, ST8SIA2, PROKR2]
  negative_markers: [CAMK2A, NEUROD6, MYT1L, AQP4, SOX10, THY1, GABRA1, EPCAM]
  mouse_markers: [Dcx, Sox11, Igfbpl1, Cd24a, Sox4, Dlx1, Dlx2, Dlx6os1, Sp8, Sp9, Eomes, Neurod1, Nhlh1, Neurog2,
    Insm1, Draxin, Mex3a, St8sia2, Prokr2, Tubb2b]
