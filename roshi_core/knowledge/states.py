"""Cell states that cut across types, as model-written lists of human symbols.

Each list leaves out genes that most resting cells hold, such as those of glycolysis or the proteasome: a score is
compared with the same threshold in every dataset, so it must be near zero where the state is absent.
"""

from typing import NamedTuple


class KnownState(NamedTuple):
    name: str
    about: str
    threshold: float
    symbols: str
    in_any_type: bool = True
    """False for a state of some lymphocytes only, whose genes do tell types apart."""


KNOWN_STATES = (
    KnownState(
        "Cell cycle",
        "Cells that are copying their DNA or dividing (S, G2 or M phase).",
        0.1,
        "MKI67 TOP2A CDK1 UBE2C BIRC5 CENPF NUSAP1 TPX2 CCNA2 CCNB1 CCNB2 CDC20 AURKB ASPM CDKN3 CDCA3 CDCA8 PRC1 "
        "TYMS RRM2 PCLAF TK1 ZWINT UBE2T CENPM CLSPN GINS2 ASF1B UHRF1 MAD2L1",
    ),
    KnownState(
        "Interferon response",
        "Cells that answer to interferon α or β, as in a viral infection or lupus.",
        0.3,
        "ISG15 IFIT1 IFIT2 IFIT3 MX1 MX2 OAS1 OAS2 OAS3 OASL RSAD2 IFI6 IFI44 IFI44L IRF7 CMPK2 USP18 HERC5 XAF1 IFIH1",
    ),
    KnownState(
        "Stress and dissociation",
        "Heat-shock and immediate-early genes, often switched on while the tissue was taken apart.",
        0.4,
        "HSPA1A HSPA1B HSPA6 DNAJB1 HSPH1 BAG3 DNAJB4 FOS FOSB JUN ATF3 EGR1 NR4A1 PPP1R15A DUSP1 GADD45B",
    ),
    KnownState(
        "Hypoxia",
        "Cells short of oxygen, by the targets of HIF.",
        0.2,
        "CA9 NDRG1 VEGFA SLC2A1 BNIP3 ADM EGLN3 ANKRD37 P4HA1 PDK1 HILPDA ERO1A ANGPTL4 HK2 PFKFB4 FAM162A",
    ),
    KnownState(
        "Exhaustion",
        "T cells worn by lasting stimulation, as in tumours, by their inhibitory receptors.",
        0.2,
        "PDCD1 HAVCR2 LAG3 TIGIT CTLA4 TOX ENTPD1 CXCL13 LAYN TNFRSF9",
        in_any_type=False,
    ),
    KnownState(
        "Cytotoxicity",
        "T and NK cells armed to kill, by the contents of their granules.",
        0.35,
        "PRF1 GZMB GZMA GZMH GNLY NKG7 FGFBP2 KLRD1 CTSW CST7",
        in_any_type=False,
    ),
)

# Also raised by these states, but too common at rest, or too particular, to measure them by.
_ALSO_RAISED = (
    "STMN1 PCNA TUBA1B TUBB HMGB2 H2AZ1 H4C3 CKS1B CKS2 PTTG1 SMC4 MCM2 MCM3 MCM4 MCM5 MCM6 MCM7 PLK1 "
    "ISG20 LY6E IFITM1 IFITM2 IFITM3 IFI27 IFI35 BST2 STAT1 EIF2AK2 PLSCR1 SAMD9 SAMD9L EPSTI1 GBP1 TNFSF10 TNFSF13B "
    "CXCL10 CXCL11 CCL8 CD38 LAMP3 SIGLEC1 IDO1 APOBEC3A IL1RN "
    "JUNB JUND IER2 ZFP36 SOCS3 HSPB1 HSPA8 HSPE1 HSPD1 HSP90AA1 HSP90AB1 DNAJA1 "
    "LDHA PGK1 ENO1 BNIP3L DDIT4"
)
STATE_GENES = frozenset(
    (*(gene for state in KNOWN_STATES if state.in_any_type for gene in state.symbols.split()), *_ALSO_RAISED.split())
)
"""Genes that a cell of any type may switch on for a while, and that are therefore poor evidence of its type."""
