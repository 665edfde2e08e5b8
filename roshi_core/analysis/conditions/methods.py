"""How conditions were compared, for a paper's methods."""

from collections.abc import Sequence

from roshi_core.analysis.conditions.proportions import FEWEST_FOR_LOGIT
from roshi_core.analysis.conditions.study import Study


def proportions_methods(*studies: Study) -> str:
    """Several studies are those of one comparison with one reference."""
    comparison = studies[0].comparison
    whole = f"“{comparison.within}” cells" if comparison.within else "cells"
    return (
        f"Each sample's shares of its {whole} were compared {_between(studies)} by Roshi's version of propeller "
        "(Phipson et al. 2022): a moderated t-test (Smyth 2004) on their logits or, for types with under "
        f"{FEWEST_FOR_LOGIT} cells expected in a sample, their arcsine square roots. Each p was adjusted over the "
        f"types (Benjamini and Hochberg 1995). Samples with fewer than {comparison.min_cells:,} such cells were "
        "left out."
    )


def genes_methods(*studies: Study) -> str:
    return (
        f"Counts were summed by type in each sample with at least {studies[0].comparison.min_cells:,} cells of it, and "
        f"compared {_between(studies, 'up to ')} by Roshi's implementation of limma-voom (Law et al. 2014), with TMM "
        "normalisation (Robinson and Oshlack 2010) and robust moderation (Phipson et al. 2016). Each p was adjusted "
        "(Benjamini and Hochberg 1995) within its type and over all types, and the larger value is given."
    )


def _between(studies: Sequence[Study], limit: str = "") -> str:
    def pair(study: Study) -> str:
        sizes, columns = study.samples["condition"].value_counts(), study.allowed_for
        sides = (f"“{name}” ({limit}{sizes.get(name, 0):,} samples)" for name in (study.case, study.reference))
        pairing = f"paired by “{columns['pair']}”" if "pair" in columns else "unpaired"
        covariate = f" and allowing for “{columns['covariate']}”" if "covariate" in columns else ""
        covariate += f" {study.covariate_form}" if covariate and study.covariate_form else ""
        return f"between {' and '.join(sides)}, {pairing}{covariate},"

    return " and separately ".join(map(pair, studies))
