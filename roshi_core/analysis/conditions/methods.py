"""How conditions were compared, for a paper's methods."""

from roshi_core.analysis.conditions.study import Study


def proportions_methods(study: Study) -> str:
    whole = f"“{study.comparison.within}” cells" if study.comparison.within else "cells"
    return (
        f"Each sample's shares of its {whole} were compared {_between(study)} by propeller's method (Phipson et al. "
        "2022): a moderated t-test on their arcsine square roots, with Benjamini-Hochberg adjustment. Samples with "
        f"fewer than {study.comparison.min_cells:,} such cells were left out."
    )


def genes_methods(study: Study) -> str:
    return (
        f"Counts were summed by type in each sample with at least {study.comparison.min_cells:,} cells of it, and "
        f"compared {_between(study, 'up to ')} by Roshi's implementation of limma-voom (Law et al. 2014), with TMM "
        "normalisation (Robinson and Oshlack 2010). The adjusted p is the larger of the values by Benjamini and "
        "Hochberg (1995) within the type and over all types."
    )


def _between(study: Study, limit: str = "") -> str:
    sizes = study.samples["condition"].value_counts()
    sides = " and ".join(f"“{name}” ({limit}{sizes.get(name, 0):,} samples)" for name in (study.case, study.reference))
    columns = study.allowed_for
    pairing = f"paired by “{columns['pair']}”" if "pair" in columns else "unpaired"
    covariate = f" and allowing for “{columns['covariate']}”" if "covariate" in columns else ""
    return f"between {sides}, {pairing}{covariate},"
