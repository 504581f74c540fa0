"""The tree of the languages in Newick. A branch's label is its support, in percent."""

from pathlib import Path

from lexidb.writers.names import taxon_names, write_name_map
from lexidb.writers.publication import Publication, write_lines

UNRELATED = "no_evidence_of_kinship"
"""The label of a root that only holds the trees of several families."""


def write(publication: Publication, path: Path) -> list[str]:
    assert publication.phylogeny
    languages = publication.lexicon.languages.name.tolist()
    nodes, taxa = publication.phylogeny.nodes(), taxon_names(languages)
    apart = len(publication.phylogeny.families) > 1
    parts: list[list[str]] = [[] for _ in nodes]
    for number in range(len(nodes) - 1, 0, -1):
        parent, length, language, support = nodes[number]
        label = "" if support is None else f"{100 * support:.0f}"
        name = f"({','.join(parts[number][::-1])}){label}" if language is None else taxa[language]
        parts[parent].append(f"{name}:{length:.6f}")
        parts[number].clear()
    write_lines(path, [f"({','.join(parts[0][::-1])}){UNRELATED * apart};"])
    return publication.phylogeny.notes + write_name_map(path, languages, taxa)
