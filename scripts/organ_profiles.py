"""Compare the atlas's lists with the measured mean profiles of the types of human organs.

The profiles are those of NanoString's CellProfileLibrary (CC BY 4.0): one `.h5ad` file for each organ, in counts per
million, with a row for each type under its authors' name.
"""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import anndata as ad
import pandas as pd

from roshi_core.knowledge.atlas import AtlasType, atlas_types
from roshi_core.knowledge.genes.reference import former_symbols
from roshi_core.knowledge.labels import atlas_path, term_of

OFF = 10
"""Counts per million below which a gene is off: about 3 counts in 100 cells of usual depth."""
ON = 100
"""Counts per million from which a gene is on, unless ambient RNA explains them."""
AMBIENT = 0.2
"""The share of a gene's highest level in an organ that ambient RNA and doublets may bring to other types."""
TYPES_OF_LABELS = {
    r"decidua/decidual.perivascular|/muscle.cell|(heart|muscle|prostate)/smooth.muscle": "Mural cell",
    r"/decidual.macrophage": "Macrophage",
    r"/lymph.vessel": "Lymphatic endothelial cell",
    r"/blood.vessel|/endothelia$": "Endothelial cell",
    r"esophagus/(stratified|suprabasal|upper|basal)": "Keratinocyte",
    r"/stromal.cell|/mesenchymal.cell": "Fibroblast",
    r"/dendritic.cell$": "Conventional dendritic cell",
    r"/enteriendocrine": "Enteroendocrine cell",
    r"/stem.cell": "Intestinal stem cell",
    r"/glandular.epithelial": "Endometrial gland cell",
    r"/innate.lymphoid": "Type 3 innate lymphoid cell",
    r"/muscs": "Muscle stem cell",
    r"prostate/basal": "Prostate basal cell",
    r"prostate/luminal": "Prostate luminal cell",
    r"prostate/club": "Prostate club cell",
    r"/retinal.rod": "Rod",
    r"/retinal.bipolar": "Bipolar cell",
    r"/cd34": "Progenitor",
    r"/sscs": "Spermatogonium",
    r"/sperm.type": "Spermatid",
    r"liver/stellate": "Hepatic stellate cell",
    r"lung/neuroendocrine": "Pulmonary neuroendocrine cell",
    r"/ens.glia": "Enteric glial cell",
    r"/ens.neurons": "Enteric neuron",
    r"heart/neuronal|/epicardial.fat|gland.duct|muscle/(platelets|adipocytes)|/paneth.like|/myoid|/leydig": None,
}
"""Model-made, for each “organ/label” whose words do not give its type. None where the cells are not as named."""


class Profile(NamedTuple):
    organ: str
    label: str
    path: tuple[str, ...]
    """The types of the atlas that hold its cells, from the first level down."""
    levels: pd.Series
    is_on: pd.Series


def path_of(organ: str, label: str) -> tuple[str, ...]:
    names = (name for pattern, name in TYPES_OF_LABELS.items() if re.search(pattern, f"{organ}/{label}".lower()))
    name = next(names, label.replace(".", " "))
    term = name and (atlas_types()[name].ontology_id if name in atlas_types() else term_of(name))
    return tuple(step.name for step in atlas_path(term)) if term else ()


def read_profiles(folder: Path) -> list[Profile]:
    """The profiles whose label means a type of the atlas."""
    profiles = []
    for file in sorted(folder.glob("*.h5ad")):
        table = ad.read_h5ad(file).to_df().rename(columns=lambda gene: former_symbols().get(gene.upper(), gene))
        table = table.loc[:, ~table.columns.duplicated()]
        is_on = (table >= ON) & (table > AMBIENT * table.max())
        for label in table.index:
            if path := path_of(file.stem, label):
                profiles.append(Profile(file.stem, label, path, table.loc[label], is_on.loc[label]))
    return profiles


def faults(cell_type: AtlasType, profiles: list[Profile]) -> dict[str, list[str]]:
    """The genes of a type that the profiles speak against, by kind of fault. A gene that a file lacks is not judged.

    A type without a profile can only have markers that are on in many other lineages.
    """
    of_type = [profile for profile in profiles if cell_type.name in profile.path]
    lineage = atlas_path(cell_type.ontology_id)[0].name
    others = [profile for profile in profiles if profile.path[0] != lineage]
    is_independent = cell_type.stands_alone or not cell_type.parent

    def is_off(gene: str, profile: Profile) -> bool:
        return bool(profile.levels.get(gene, OFF) < OFF)

    def is_higher_in_a_rival(gene: str, profile: Profile) -> bool:
        return any(
            rival.is_on.get(gene, False) and rival.levels[gene] > profile.levels[gene]
            for rival in profiles
            if rival.organ == profile.organ
            and (is_independent or cell_type.parent in rival.path)
            and cell_type.name not in rival.path
            and rival.path[-1] not in profile.path
        )

    def lineages_with(gene: str) -> int:
        return len({profile.path[0] for profile in others if profile.is_on.get(gene, False)})

    found = {
        "off": [gene for gene in cell_type.markers if of_type and all(is_off(gene, p) for p in of_type)],
        "higher in a rival": [
            gene for gene in cell_type.markers if sum(is_higher_in_a_rival(gene, p) for p in of_type) > len(of_type) / 2
        ],
        "on in over ten other lineages": [
            gene for gene in cell_type.markers if is_independent and lineages_with(gene) > 10
        ],
        "negative, but on": [
            gene
            for gene in cell_type.negative_markers
            if sum(p.is_on.get(gene, False) for p in of_type) > len(of_type) / 4
        ],
        "no defining marker in": [
            f"{p.organ}/{p.label}" for p in of_type if all(is_off(gene, p) for gene in cell_type.defining_markers)
        ],
    }
    return {fault: names for fault, names in found.items() if names}


def report_profiles(folder: Path, *, details: bool) -> None:
    profiles = read_profiles(folder)
    measured = {name for profile in profiles for name in profile.path}
    found = {name: faults(cell_type, profiles) for name, cell_type in atlas_types().items()}
    counts = Counter(fault for of_type in found.values() for fault, names in of_type.items() for _ in names)
    print(
        f"Organs: {len(profiles)} profiles cover {len(measured)} of {len(found)} types, with "
        f"{sum(len(atlas_types()[name].markers) for name in measured)} markers.",
        "; ".join(f"{fault}: {count}" for fault, count in counts.most_common()),
    )
    if details:
        for name, of_type in found.items():
            if of_type:
                print(f"{name}:", "; ".join(f"{fault}: {' '.join(names)}" for fault, names in of_type.items()))
