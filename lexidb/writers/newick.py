"""The neighbour-joining tree of the languages, in Newick."""

from pathlib import Path

import numpy as np

from lexidb.errors import LexidbError
from lexidb.lexicon.names import listed
from lexidb.writers.content import Content, write_lines
from lexidb.writers.names import taxon_names, write_name_map
from lexidb.writers.phylip import undefined_pairs
from lexidb.writers.tree import MAX_LANGUAGES, Node, TooFewDistances, comparable, neighbour_joining

_THIN = 0.2
"""A language with less than this share of the usual number of meanings is pointed out."""


def write(content: Content, path: Path) -> list[str]:
    if not 2 <= len(content.records.languages) <= MAX_LANGUAGES:
        raise LexidbError(
            f"A tree takes from 2 to {MAX_LANGUAGES:,} languages, "
            f"not {len(content.records.languages):,}. Choose them with --languages."
        )
    languages, distances = content.distances()
    undefined = undefined_pairs(languages, distances.values)
    try:
        nodes = neighbour_joining(distances.values)
    except TooFewDistances:
        kept = set(comparable(distances.values))
        others = ",".join(name for i, name in enumerate(languages) if i not in kept)
        cure = f' For a tree of the rest, add --without "{others}".' if len(kept) > 1 else ""
        raise LexidbError(f"{undefined} Too few distances are left for a tree.{cure}") from None
    taxa = taxon_names(languages)
    write_lines(path, [_newick(nodes, taxa)])
    notes = write_name_map(path, languages, taxa)
    if undefined:
        notes.append(f"{undefined} The tree rests on the other distances.")
    meanings = distances.meanings.diagonal()
    if thin := [languages[i] for i in np.flatnonzero(meanings < _THIN * np.median(meanings))]:
        notes.append(
            f"With so few meanings, these may be misplaced (see --without): {listed(thin)}."
        )
    return notes


def _newick(nodes: list[Node], taxa: list[str]) -> str:
    parts: list[list[str]] = [[] for _ in nodes]
    for number in range(len(nodes) - 1, 0, -1):
        parent, length, language = nodes[number]
        name = f"({','.join(parts[number][::-1])})" if language is None else taxa[language]
        parts[parent].append(f"{name}:{length:.6f}")
        parts[number].clear()
    return f"({','.join(parts[0][::-1])});"
