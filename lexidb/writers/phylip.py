"""A square matrix of distances in relaxed PHYLIP, whose names may be of any length."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexidb.lexicon.arrays import Scores
from lexidb.writers.names import taxon_names, write_name_map
from lexidb.writers.publication import Publication, write_lines


def write(publication: Publication, path: Path) -> list[str]:
    languages, distances = publication.distances()
    values, taxa = distances.values, taxon_names(languages)
    np.fill_diagonal(values, 0)
    width = max(10, *map(len, taxa))
    rows = (
        f"{taxon:{width}} " + " ".join([f"{x:.6f}" for x in row.tolist()]).replace("nan", "NaN")
        for taxon, row in zip(taxa, values, strict=True)
    )
    write_lines(path, [f"{len(taxa)}", *rows])
    notes = write_name_map(path, languages, taxa)
    if undefined := undefined_pairs(languages, values):
        notes.append(f"{undefined} It is written as NaN, which not every program accepts.")
    return notes


def undefined_pairs(languages: Sequence[str], values: Scores) -> str:
    """A sentence on the languages that have no distance, if there are any."""
    a, b = np.nonzero(np.triu(np.isnan(values), 1))
    if not len(a):
        return ""
    pairs = [f"{languages[i]} and {languages[j]}" for i, j in zip(a[:3], b[:3], strict=True)]
    named = "; ".join(pairs) + (f"; and {len(a) - 3:,} more pairs" if len(a) > 3 else "")
    return f"Languages that share no judged meaning have an undefined distance: {named}."
