"""Kinds of genes that say much or nothing about a cell's type, by human symbols in upper case."""

from functools import cache

import pandas as pd

from roshi_core.knowledge.genes.reference import TABLES

HOUSEKEEPING = "|".join(
    (
        r"RP[LS]\d+[AXYL]?\d?(P\d+)?|RPLP\d|RPSA|FAU|UBA52|EEF1[ABDG]\d?|TPT1|MRP[LS]\d+[A-C]?",  # Translation
        r"MT-.*|MTRNR2L\d+",  # Mitochondrial
        r"MALAT1|NEAT1|ACTB|ACTG1|B2M|GAPDH|TMSB4X|TMSB10",  # Abundant everywhere
    )
)


# Genes that follow a cell's quality, stress, sex, clone or library and not its type.
UNINFORMATIVE = "|".join(
    (
        HOUSEKEEPING,
        r"HSPA1[AB]|HSPA[68]|HSP90A[AB]1|HSP[DEH]1|DNAJ[AB]1|FOSB?|JUN[BD]?|DUSP1|EGR1|IER2",  # Dissociation stress
        r"XIST|TSIX|DDX3Y|EIF1AY|EIF2S3Y|KDM5D|UTY",  # Sex
        r"IG[HKL]V\d.*|TR[AB][VJ]\d.*",  # Receptor segments
        r"(RP\d+|CT[ABCD]|XXBAC)-.*|A[CFLP]\d{6}\.\d+|LOC\d+|GM\d{3,}|.*\dRIK\d?|ENS[A-Z]*G\d+.*|ERCC-\d+",  # Unnamed
    )
)
HOUSEKEEPING_TABLE, MARKER_TABLE = TABLES / "housekeeping.tsv", TABLES / "known_markers.txt.gz"


@cache
def usual_levels() -> pd.Series:
    """For genes that nearly every cell has, and that so seem to mark large cells: their usual counts per 10,000."""
    return pd.read_csv(HOUSEKEEPING_TABLE, sep="\t", index_col="gene")["level"]


@cache
def known_markers() -> pd.Series:
    """The genes that mark some type, as symbols in upper case."""
    return pd.read_csv(MARKER_TABLE, header=None)[0]
