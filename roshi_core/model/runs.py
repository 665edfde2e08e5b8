"""The arrays behind a `RankedMatrix`, and the kernels that write and read them."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.extending import intrinsic


class Runs(NamedTuple):
    """Each cell's genes from the highest value down. Genes with equal values are a run, whose value is kept once."""

    genes: np.ndarray
    starts: np.ndarray
    """Per cell, and one more: where its genes begin."""
    values: np.ndarray
    sizes: np.ndarray
    """Per run: its number of genes."""
    first_runs: np.ndarray
    """Per cell, and one more: where its runs begin."""


@njit(nogil=True, cache=True)
def write_runs(keys: np.ndarray, columns: np.ndarray, runs: Runs, work: np.ndarray) -> None:
    """Sort each cell's `columns` by falling `keys`, which `runs.values` gets. `work` has two rows.

    Buckets by the keys' leading bits order nearly all counts, and an insertion sort does the rest. Unsigned indices
    are quicker, as they go unchecked.
    """
    ordered, buckets, run = work[0], work[1], 0
    for cell in range(len(runs.starts) - 1):
        span = slice(runs.starts[cell], runs.starts[cell + 1])
        row, listed, genes = keys[span], columns[span], runs.genes[span]
        highest, lowest, shift, filled, begun = np.int32(-(2**31)), np.int32(2**31 - 1), 0, 0, 0
        for entry in range(len(row)):
            highest, lowest = max(highest, row[entry]), min(lowest, row[entry])
        while (highest - lowest) >> shift > len(row) // 2:
            shift += 1
        buckets[: len(row) // 2 + 1] = 0
        for entry in range(len(row)):
            buckets[np.uint32((highest - row[entry]) >> shift)] += 1
        for number in range(len(row) // 2 + 1):
            buckets[number], filled = filled, filled + buckets[number]
        for entry in range(len(row)):
            key, bucket = row[entry], np.uint32((highest - row[entry]) >> shift)
            place = np.uint32(buckets[bucket])
            buckets[bucket], ordered[place], genes[place] = place + 1, key, listed[entry]
        for entry in range(1, len(row)):
            while entry and ordered[np.uint32(entry - 1)] < ordered[np.uint32(entry)]:
                ordered[entry - 1], ordered[entry] = ordered[entry], ordered[entry - 1]
                genes[entry - 1], genes[entry] = genes[entry], genes[entry - 1]
                entry -= 1
        while begun < len(row):
            key = ordered[begun]
            end = buckets[(highest - key) >> shift]
            while ordered[end - 1] != key:  # A run ends with its bucket, unless lower values share that.
                end -= 1
            runs.values[run], runs.sizes[run] = key, end - begun
            run, begun = run + 1, end
        runs.first_runs[cell + 1] = run


@njit(nogil=True, cache=True)
def read_rows(runs: Runs, cells: np.ndarray, work: np.ndarray, values: np.ndarray, genes: np.ndarray) -> None:
    """Fill `values` and `genes` with these cells', in the order of the genes.

    `work` has two rows: a bit for each gene, and the number of genes before each word of those bits.
    """
    seen, before, found = work[0], work[1], np.uint64(0)
    one, word_bits, in_word = np.uint64(1), np.uint64(6), np.uint64(63)
    for cell in cells:
        entry = np.uint64(runs.starts[cell])
        for word in range(len(seen)):
            seen[word] = 0
        for other in range(entry, np.uint64(runs.starts[cell + 1])):
            gene = np.uint64(runs.genes[other])
            seen[gene >> word_bits] |= one << (gene & in_word)
        for word in range(len(seen)):
            before[word] = found
            found += _bits_in(seen[word])
        for run in range(runs.first_runs[cell], runs.first_runs[cell + 1]):
            value = runs.values[run]
            for _ in range(runs.sizes[run]):
                gene = np.uint64(runs.genes[entry])
                lower = seen[gene >> word_bits] & ((one << (gene & in_word)) - one)
                place = before[gene >> word_bits] + _bits_in(lower)
                values[place], genes[place] = value, gene
                entry += one


def _count_bits(typing_context: Any, word: Any) -> tuple:
    """The processor's own count of the bits that are on."""
    return word(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


_bits_in: Any = intrinsic(_count_bits)


@njit(nogil=True, cache=True)
def pick_genes(
    runs: Runs,
    cells: np.ndarray,
    place_of_gene: np.ndarray,
    only: int,
    row: np.ndarray,
    ends: np.ndarray,
    places: np.ndarray,
    values: np.ndarray,
    double_ranks: np.ndarray,
) -> None:
    """Fill the last four arrays as `Picked` has them. `only` is the gene if there is just one, or else -1."""
    found = np.uint64(0)
    for number in range(len(cells)):
        cell, kept = cells[number], np.uint32(0)
        first, count = np.uint64(runs.starts[cell]), np.uint32(runs.starts[cell + 1] - runs.starts[cell])
        if only >= 0:  # The processor compares many genes at once.
            at = np.uint32(0)
            for entry in range(count):
                at = np.uint32(at | (entry + 1 if np.uint32(runs.genes[first + entry]) == np.uint32(only) else 0))
            row[0], kept = at - 1, np.uint32(at > 0)
        else:  # Without a branch, which the processor could not predict.
            for entry in range(count):
                row[kept] = entry
                kept = np.uint32(kept + np.uint32(place_of_gene[runs.genes[first + entry]] >= 0))
        run, end = runs.first_runs[cell] - 1, 0
        for entry in range(kept):
            while row[entry] >= end:
                run += 1
                end += runs.sizes[np.uint64(run)]
            places[found], values[found] = place_of_gene[runs.genes[first + row[entry]]], runs.values[np.uint64(run)]
            double_ranks[found] = 2 * end + 1 - runs.sizes[np.uint64(run)]
            found += np.uint64(1)
        ends[number + 1] = found


@njit(nogil=True, cache=True)
def add_rows(runs: Runs, cells: np.ndarray, sums: np.ndarray) -> None:
    for cell in cells:
        entry = np.uint64(runs.starts[cell])
        for run in range(runs.first_runs[cell], runs.first_runs[cell + 1]):
            value = runs.values[run]
            for _ in range(runs.sizes[run]):
                sums[runs.genes[entry], 0] += value
                sums[runs.genes[entry], 1] += 1
                entry += np.uint64(1)


@njit(nogil=True, cache=True)
def fill_rows(runs: Runs, place_of_gene: np.ndarray, rows: np.ndarray) -> None:
    """Write each value into its cell's row, at its gene's place."""
    entry = np.uint64(0)
    for cell in range(len(rows)):
        for run in range(runs.first_runs[cell], runs.first_runs[cell + 1]):
            value = runs.values[run]
            for _ in range(runs.sizes[run]):
                rows[cell, place_of_gene[runs.genes[entry]]] = value
                entry += np.uint64(1)


@njit(nogil=True, cache=True)
def copy_spans(source: np.ndarray, starts: np.ndarray, ends: np.ndarray, target: np.ndarray) -> None:
    filled = np.uint64(0)
    for span in range(len(starts)):
        start, length = np.uint64(starts[span]), np.uint64(ends[span] - starts[span])
        for entry in range(length):
            target[filled + entry] = source[start + entry]
        filled += length
