"""The sources of the methods that a paragraph names."""

import re

SOURCES = {
    "Andreatta and Carmona 2021": ("UCell", "Computational and Structural Biotechnology Journal 19, 3796"),
    "Aran et al. 2019": ("SingleR", "Nature Immunology 20, 163"),
    "Benjamini and Hochberg 1995": ("Benjamini-Hochberg", "Journal of the Royal Statistical Society B 57, 289"),
    "Blondel et al. 2008": ("Louvain method", "Journal of Statistical Mechanics, P10008"),
    "Diehl et al. 2016": ("Cell Ontology", "Journal of Biomedical Semantics 7, 44"),
    "Johnson et al. 2007": ("ComBat", "Biostatistics 8, 118"),
    "Korsunsky et al. 2019": ("Harmony", "Nature Methods 16, 1289"),
    "Law et al. 2014": ("voom", "Genome Biology 15, R29"),
    "Liu et al. 2021": ("ImmClassifier", "Briefings in Bioinformatics 22, bbab039"),
    "McInnes et al. 2018": ("UMAP", "arXiv:1802.03426"),
    "Phipson et al. 2016": ("robust moderation", "Annals of Applied Statistics 10, 946"),
    "Phipson et al. 2022": ("propeller", "Bioinformatics 38, 4720"),
    "Prummer et al. 2023": ("scROSHI", "NAR Genomics and Bioinformatics 5, lqad058"),
    "Robinson and Oshlack 2010": ("TMM", "Genome Biology 11, R25"),
    "Smyth 2004": ("moderated t-test", "Statistical Applications in Genetics and Molecular Biology 3, 3"),
    "Tirosh et al. 2016": ("inferCNV", "Science 352, 189"),
    "Traag et al. 2019": ("Leiden algorithm", "Scientific Reports 9, 5233"),
    "Wolock et al. 2019": ("Scrublet", "Cell Systems 8, 281"),
}
"""By the short citation: the method's name, and where it was published."""


def with_citations(paragraph: str) -> str:
    """Each method that is named without its source gets that at its first mention. Names in quotes are the user's."""
    for citation, (name, _) in SOURCES.items():
        if not _cites(paragraph, citation):
            mention = rf"\b{name}\b(?!['’-])(?![^“”]*”)"
            paragraph = re.sub(mention, rf"\g<0> ({citation})", paragraph, count=1)
            paragraph = paragraph.replace(f"{citation}) (", f"{citation}; ")
    return paragraph


def references(paragraph: str) -> list[str]:
    return [f"{citation}. {place}." for citation, (_, place) in SOURCES.items() if _cites(paragraph, citation)]


def _cites(paragraph: str, citation: str) -> bool:
    return citation in paragraph.replace("(", "").replace("al.,", "al.")
