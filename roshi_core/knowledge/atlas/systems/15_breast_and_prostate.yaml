# The glandular epithelium of the breast and prostate. Model-written from known biology; core genes come first.

- name: Mammary luminal cell
  parent: Epithelial cell
  ontology_id: CL:0002326
  tissues: [breast]
  also_called: [Mammary luminal epithelial cell]
  may_be_malignant: true
  defining_markers: [GATA3, TRPS1, KRT7]
  markers: [GATA3, TRPS1, AZGP1, KRT7, MUCL1, SCGB2A2, MGP, ANKRD30A, TFAP2B, ELF5, PIP, LTF, PRLR, ERBB4, ESR1, KRT18,
    KRT8, XBP1, CD24]
  negative_markers: [ACTA2, TP63, OXTR, KLK3]
  mouse_markers: [Krt18, Krt8, Gata3, Wfdc18, Krt19, Trps1, Krt7, Prlr, Elf5, Cd24a, Csn3, Ltf, Lcn2, Esr1, Erbb4,
    Tfap2b]
  subtypes:
    - name: Hormone-sensing luminal cell
      ontology_id: CL:4033058
      also_called: [Mature luminal cell, LumHR]
      stands_alone: true
      may_be_malignant: true
      defining_markers: [ESR1, FOXA1, ANKRD30A]
      markers: [ANKRD30A, ESR1, PGR, FOXA1, AREG, TFF1, AGR2, PRLR, TFF3, STC2, TBX3, SYTL2, AGR3, AFF3, GATA3, AZGP1,
        XBP1, CA12, MLPH, ERBB4]
      negative_markers: [ELF5, KIT, KRT14]
      mouse_defining_markers: [Esr1, Prlr, Foxa1]
      mouse_markers: [Prlr, Esr1, Pgr, Foxa1, Areg, Cited1, Ly6a, Wnt4, Prom1, Tbx3, Stc2, Ly6d, Gata3, Krt18, Krt19]
    - name: Luminal progenitor
      ontology_id: CL:4033057
      also_called: [Luminal secretory cell, LumSec, LASP]
      stands_alone: true
      may_be_malignant: true
      defining_markers: [ELF5, KIT, GABRP]
      markers: [ELF5, KIT, LTF, SLPI, ALDH1A3, GABRP, KRT15, PROM1, KRT23, PIGR, MMP7, CCL28, SFRP1, KRT7, WFDC2, CLDN4,
        SOX10, EHF, RARRES1]
      negative_markers: [ESR1, FOXA1, ACTA2, LALBA]
      mouse_defining_markers: [Elf5, Kit, Aldh1a3]
      mouse_markers: [Elf5, Kit, Aldh1a3, Cd14, Csn3, Wfdc18, Lcn2, Ltf, Mfge8, Plet1, Trf, Sox10, Ehf, Krt18, Cck,
        Itga2]
      mouse_negative_markers: [Esr1, Foxa1, Acta2, Prlr]

- name: Lactocyte
  parent: Epithelial cell
  ontology_id: CL:0002325
  tissues: [breast]
  also_called: [Mammary alveolar cell]
  stands_alone: true
  defining_markers: [LALBA, CSN2]
  markers: [LALBA, CSN2, CSN3, CSN1S1, BTN1A1, XDH, OLAH, CEL, SPP1, FABP3, MFGE8, CIDEA, LTF, LYZ, PLIN2, ELF5, FOLR1]
  negative_markers: [ESR1, ACTA2, ADIPOQ]
  mouse_markers: [Wap, Csn2, Csn3, Csn1s1, Csn1s2a, Lalba, Glycam1, Btn1a1, Xdh, Olah, Fabp3, Mfge8, Elf5, Plin2, Spp1,
    Cel, Muc15]

- name: Prostate luminal cell
  parent: Epithelial cell
  ontology_id: CL:0002340
  tissues: [prostate]
  also_called: [Prostate luminal epithelial cell]
  stands_alone: true
  may_be_malignant: true
  defining_markers: [KLK3, NKX3-1, ACP3]
  markers: [KLK3, KLK2, ACP3, NKX3-1, MSMB, KLK4, TMPRSS2, SLC45A3, STEAP2, FOLH1, HOXB13, AR, RDH11, NPY, PMEPA1, SORD,
    TRPM8, AZGP1, STEAP1]
  negative_markers: [KRT5, TP63, SCGB1A1]
  mouse_defining_markers: [Nkx3-1, Hoxb13, Pbsn]
  mouse_markers: [Pbsn, Nkx3-1, Tgm4, Msmb, Sbp, Spink1, Hoxb13, Ar, Tmprss2, Dpp4, Prom1, C1rb, Sbpl, Gsdma, Agr2,
    Foxa1]

- name: Prostate basal cell
  parent: Epithelial cell
  ontology_id: CL:0002341
  tissues: [prostate]
  defining_markers: [KRT5, TP63, KRT15]
  markers: [KRT5, KRT15, KRT14, TP63, KRT17, DST, S100A2, SLC14A1, NGFR, COL17A1, DKK1, BCAM, KRT19, MIR205HG]
  negative_markers: [KLK3, ACP3, ACTA2, KRT1]
  mouse_defining_markers: [Krt5, Trp63]
  mouse_markers: [Krt5, Krt15, Krt14, Trp63, Krt17, Dst, S100a2, Slc14a1, Ngfr, Col17a1, Dkk1, Bcam]

- name: Prostate club cell
  parent: Epithelial cell
  ontology_id: CL:4032000
  tissues: [prostate]
  also_called: [Club-like cell]
  defining_markers: [PIGR, SCGB3A1, LCN2]
  markers: [SCGB3A1, PIGR, LCN2, MMP7, WFDC2, OLFM4, CP, LTF, SCGB1A1, RARRES1, SLPI, KRT7, PSCA]
  negative_markers: [KLK3, KRT5, TP63, SFTPB]
  mouse_defining_markers: [Psca, Krt4, Pigr]
  mouse_markers: [Psca, Krt4, Tacstd2, Pigr, Wfdc2, Ly6a, Clu, Krt7, Ppp1r1b, Lcn2]

- name: Seminal vesicle cell
  parent: Epithelial cell
  ontology_id: CL:1001597
  tissues: [prostate]
  stands_alone: true
  defining_markers: [SEMG1, SEMG2]
  markers: [SEMG1, SEMG2, PAX2, PAX8, MUC6, PIP, LTF, PGC, PATE1, SERPINA5, PAEP, CYP4F8]
  negative_markers: [KLK3, NKX3-1, KRT5]
  mouse_defining_markers: [Svs4, Svs5]
  mouse_markers: [Svs4, Svs5, Svs6, Svs3a, Semg1, Pate4, Pax2, Pax8, Spink1, Ceacam10, Sva, Spinkl]
