"""`roshi inspect`: what is in a file, and what would be used."""

from __future__ import annotations

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from roshi_core.cli.options import data_options
from roshi_core.cli.progress import progress_bar
from roshi_core.model.reading import KIND_WORDS
from roshi_core.support.words import few

if TYPE_CHECKING:
    from roshi_core.model.dataset import Source


@click.command("inspect")
@data_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(source: Source, as_json: bool) -> None:
    """Show what is in the data, and what would be used."""
    from roshi_core.read.load import load_dataset

    with progress_bar() as progress:
        dataset = load_dataset(source, progress)
    facts = {
        "name": dataset.name,
        "cells": dataset.n_cells,
        "genes": dataset.matrix.shape[1],
        "first_cell": dataset.cell_names[0],
        "first_gene": dataset.genes.names[0],
        "scale": dataset.reading.kind,
        "species": dataset.genes.species,
        "columns": list(dataset.obs.columns),
        "embeddings": list(dataset.embeddings),
        "other_features": list(dataset.other_features.columns),
        "has_neighbours": dataset.graph is not None,
        **asdict(dataset.reading),
    }
    click.echo(json.dumps(facts, indent=2) if as_json else _in_words(facts))


def _in_words(facts: dict[str, Any]) -> str:
    matrices = [
        f"{m['name']}: {KIND_WORDS[m['kind']]}, {m['cells']:,} cells by {m['genes']:,} genes"
        + " (used)" * (m["name"] == facts["matrix"])
        for m in facts["matrices"]
    ]
    rows = {
        "Data": [f"{facts['name']}: {facts['format']}, a row per {'gene' if facts['genes_in_rows'] else 'cell'}"],
        "Cells": [f"{facts['cells']:,}, starting with {facts['first_cell']}"],
        "Genes": [f"{facts['genes']:,}, starting with {facts['first_gene']}", facts["gene_ids"]],
        "Species": [facts["species"]],
        "Matrices": matrices,
        "Total": [f"{facts['total']:,.2f}".removesuffix(".00")],
        "Columns": [few(facts["columns"], 12) or "none"],
        "Coordinates": [few(facts["embeddings"], 12) or "none"],
        "Neighbours": ["in the file" if facts["has_neighbours"] else "none in the file"],
        "Not RNA": [few(facts["other_features"], 12) or "none"],
        "Notes": facts["notes"],
    }
    return "\n".join(f"{'' if i else title:<13}{line}" for title, lines in rows.items() for i, line in enumerate(lines))
