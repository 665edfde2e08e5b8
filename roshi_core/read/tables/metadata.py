"""Join a table about cells to the data, by cell name or by sample."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from roshi_core.model.dataset import Dataset
from roshi_core.read.matrix.inventory import unique_names
from roshi_core.read.tables.column_types import tidy_columns
from roshi_core.read.tables.small_tables import counts_rows, read_table
from roshi_core.support.errors import InputError
from roshi_core.support.words import few

MAX_GROUPS = 10_000


def joined_metadata(path: Path, dataset: Dataset, taken: Iterable[str] = ()) -> tuple[pd.DataFrame, str]:
    """The table's columns with a row per cell, named apart from those `taken`, and a note on how well it matched."""
    cells, files = dataset.cell_names, dataset.reading.sample_column
    table, samples = read_table(path, cells), dataset.obs[files] if files else None
    best: tuple[int, str, np.ndarray] = (0, "", np.empty(0, int))
    repeated = None
    for column, cell_keys, row_keys in _ways_to_match(table, cells, samples):
        found = cell_keys.isin(row_keys)
        if found.sum() <= best[0]:
            continue
        rows = row_keys[~(row_keys.duplicated() & table.duplicated().to_numpy())]
        twice = cell_keys[found & cell_keys.duplicated()].append(rows[rows.duplicated() & rows.isin(cell_keys)])
        if samples is None and cell_keys.equals(row_keys):
            best = (len(cells), column, np.arange(len(cells)))
        elif len(twice):
            repeated = repeated or twice[0]
        else:
            first = np.flatnonzero(~row_keys.duplicated())
            best = (int(found.sum()), column, np.where(found, first[row_keys[first].get_indexer(cell_keys)], -1))
        if best[0] == len(cells):
            break
    row_per = ""
    # Numbered cells can match numbered samples by chance.
    names_cells = best[0] == len(cells) or (best[0] and not table[best[1]].str.isdigit().all())
    if not names_cells and (by_sample := _by_sample(table, dataset, path.name, best[0])):
        best, row_per = by_sample
    matched, column, positions = best
    if not matched and repeated:
        raise InputError(
            f"The cell name “{repeated}” occurs more than once in the data or in “{path.name}”, so its row is not "
            "clear. Give each cell one row, and with several samples add a column that names each cell's sample."
        )
    if not matched:
        raise InputError(
            f"No column of “{path.name}” holds the cell names or those of samples. The cells are called "
            f"{', '.join(cells[:2])} ...{_samples_in_words(dataset)}, and the table starts with "
            f"{', '.join(map(str, table.iloc[:2, 0]))} ... Use the table of this data."
        )
    joined = table.drop(columns=column).reindex(positions)
    joined.columns = unique_names(joined.columns, taken)
    added = few(joined.columns, 6) or "no column"
    note = f"“{path.name}” has a row for {matched:,} of {len(cells):,} cells, and adds {added}."
    return tidy_columns(joined, from_text_file=True), note + row_per


def _by_sample(
    table: pd.DataFrame, dataset: Dataset, file_name: str, to_beat: int
) -> tuple[tuple[int, str, np.ndarray], str] | None:
    """The match of a table with a row per sample, donor or other group of cells, if it reaches more cells."""
    best, repeated = None, None
    if len(table) > MAX_GROUPS:
        return None
    groups = [name for name, values in dataset.obs.items() if isinstance(values.dtype, pd.CategoricalDtype)]
    for group in dict.fromkeys(filter(None, [dataset.sample_column, *groups])):
        codes, names = pd.factorize(dataset.obs[group], use_na_sentinel=False)
        # Numbers match by chance, so they count only under the same heading or for the samples themselves.
        for column in sorted(table, key=lambda column: column.casefold() != str(group).casefold()):
            group_keys, row_keys = _plain(names), _plain(table[column])[~table.duplicated().to_numpy()]
            trusted = column.casefold() == str(group).casefold() or (
                group == dataset.sample_column and column == table.columns[0]
            )
            if not group_keys.is_unique or (group_keys.str.isdigit().all() and not trusted):
                continue
            if len(twice := row_keys[row_keys.duplicated() & row_keys.isin(group_keys)]):
                repeated = repeated or (trusted and names[group_keys.get_loc(twice[0])])
                continue
            rows = pd.Series(np.flatnonzero(~table.duplicated()), row_keys)[~row_keys.duplicated()]
            rows = rows.reindex(group_keys, fill_value=-1).to_numpy()
            if (matched := int((rows[codes] >= 0).sum())) > to_beat:
                lacking = few(map(str, names[rows < 0]), 5)
                words = f" Its rows were matched to “{group}”{f', and it has none for {lacking}' * bool(lacking)}."
                best, to_beat = ((matched, column, rows[codes]), words), matched
        if repeated and not to_beat and len(table) < dataset.n_cells / 2:
            raise InputError(f"“{file_name}” has several different rows for “{repeated}”. Give each sample one row.")
    return best


def _plain(names: Iterable[object]) -> pd.Index:
    return pd.Index([re.sub(r"[\s._-]+", " ", str(name)).strip().casefold() for name in names], dtype=object)


def _samples_in_words(dataset: Dataset) -> str:
    names = dataset.obs[dataset.sample_column].unique()[:3] if dataset.sample_column else ()
    return f", the samples {', '.join(map(str, names))} ..." if len(names) else ""


def _ways_to_match(
    table: pd.DataFrame, cells: pd.Index, samples: pd.Series | None
) -> Iterator[tuple[str, pd.Index, pd.Index]]:
    """A column, and the keys of the cells and of the table's rows. The plainest ways come first."""
    texts = {name: pd.Index(values.astype(str), dtype=object).str.strip() for name, values in table.items()}
    named = {name: keys for name, keys in texts.items() if keys.nunique() > min(len(table), len(cells)) / 1000}
    # Where cells are called by numbers, the row numbers that pandas and R write would match them by chance.
    named = dict(sorted(named.items(), key=lambda item: counts_rows(item[1].tolist())))
    cells = pd.Index(cells, dtype=object)
    for name, keys in named.items():
        yield name, cells, keys
    loose_cells, loose = _loosely(cells), {name: _loosely(keys) for name, keys in named.items()}
    if samples is not None:
        sample_names = pd.Index(samples.astype(str), dtype=object)
        for name, keys in loose.items():
            # Seurat puts the sample before the barcode, scanpy after it, and others in a separate column.
            yield name, _loosely(sample_names + "_" + cells), keys
            yield name, _loosely(cells + "_" + sample_names), keys
            for other in (values for values in texts.values() if values.isin(sample_names.unique()).any()):
                yield name, sample_names + " " + loose_cells, other + " " + keys
    for name, keys in loose.items():
        yield name, loose_cells, keys


def _loosely(names: pd.Index) -> pd.Index:
    """R turns the hyphen of a barcode into a dot, and some tools drop Cell Ranger's -1."""
    return names.str.upper().str.replace(r"[-._]", "-", regex=True).str.replace(r"(?<=[ACGT]{8})-1$", "", regex=True)
