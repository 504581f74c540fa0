"""The neighbour-joining tree of the languages, in Newick."""

from pathlib import Path

from lexidb.errors import LexidbError
from lexidb.writers.content import Content, write_lines
from lexidb.writers.names import taxon_names, write_name_map
from lexidb.writers.phylip import undefined_pairs
from lexidb.writers.tree import MAX_LANGUAGES, Node, comparable, neighbour_joining


def write(content: Content, path: Path) -> list[str]:
    if not 2 <= len(content.records.languages) <= MAX_LANGUAGES:
        raise LexidbError(
            f"A tree takes from 2 to {MAX_LANGUAGES:,} languages, "
            f"not {len(content.records.languages):,}. Choose them with --languages."
        )
    languages, distances = content.distances()
    if undefined := undefined_pairs(languages, distances.values):
        kept = set(comparable(distances.values))
        others = ",".join(name for i, name in enumerate(languages) if i not in kept)
        cure = f' The others have a tree: add --without "{others}".' if len(kept) > 1 else ""
        raise LexidbError(f"{undefined} Neighbour joining needs every distance.{cure}")
    taxa = taxon_names(languages)
    write_lines(path, [_newick(neighbour_joining(distances.values), taxa)])
    return write_name_map(path, languages, taxa)


def _newick(nodes: list[Node], taxa: list[str]) -> str:
    parts: list[list[str]] = [[] for _ in nodes]
    for number in range(len(nodes) - 1, 0, -1):
        parent, length, language = nodes[number]
        name = f"({','.join(parts[number][::-1])})" if language is None else taxa[language]
        parts[parent].append(f"{name}:{length:.6f}")
        parts[number].clear()
    return f"({','.join(parts[0][::-1])});"
