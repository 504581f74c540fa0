"""The tree of what is exported or reported, and what its reader should know."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexidb.db.engine import Database, Row
from lexidb.db.load_lexicon import accepted_words
from lexidb.db.results import run_words, stored_pairs
from lexidb.db.revisions import Revision
from lexidb.errors import LexidbError
from lexidb.evaluate.trees import Agreement, Shape, agreement
from lexidb.history.trees import MAX_LANGUAGES, Family, family_trees, related_groups
from lexidb.history.trees.evidence import Evidence, chances_among
from lexidb.history.trees.rooting import Node
from lexidb.lexicon.arrays import NOWHERE, corpus
from lexidb.lexicon.names import Names, choose_languages, listed
from lexidb.parallel import threads
from lexidb.readers.reference_tree import read_reference
from lexidb.scorers import ScorerName
from lexidb.writers.content import Content, Phylogeny
from lexidb.writers.names import taxon_names
from lexidb.writers.phylip import undefined_pairs

_THIN = 0.2
"""A language with less than this share of the usual number of meanings is pointed out."""


class Source(NamedTuple):
    """Where some sets are from: a run, or else the judgements of a revision."""

    db: Database
    revision: Revision
    run: Row | None


def with_outgroup(content: Content, outgroup: Names) -> Content:
    if outgroup is None:
        return content
    chosen = choose_languages(outgroup, content.records.languages)
    if len(chosen) == len(content.records.languages):
        raise LexidbError("--outgroup names every language. It takes those outside the rest.")
    return replace(content, outgroup=chosen)


def phylogeny(source: Source, content: Content, reference: str | Path | None = None) -> Phylogeny:
    languages = content.records.languages
    names = [language.name for language in languages]
    if not 2 <= len(names) <= MAX_LANGUAGES:
        raise LexidbError(
            f"A tree takes from 2 to {MAX_LANGUAGES:,} languages, not {len(names):,}. "
            "Choose them with --languages."
        )
    path = None if reference is None else Path(reference).expanduser()
    given = path and read_reference(path, languages, taxon_names(names))
    evidence = _evidence(source, content, with_chances=True)
    with threads(None) as pool:
        families = family_trees(evidence, np.isin(evidence.words.languages, content.outgroup), pool)
    families = _among(names, evidence.words.languages, families)
    groups = [[names[language] for language in own.languages] for own in families]
    found = Phylogeny(families, [*_unrelated(groups, "are not joined"), *_doubts(content)])
    found.notes.extend(_rooting(content.outgroup, families, groups))
    if not (path and given):
        return found
    nodes = found.nodes()
    tips = [[] if node.language is None else [node.language] for node in nodes]
    compared = agreement(Shape([node.parent for node in nodes], tips), given, len(names))
    placed = {language for own in given.languages for language in own}
    absent = [name for number, name in enumerate(names) if number not in placed]
    found.notes.append(_compared(path.name, compared, absent))
    return found._replace(contradicted=compared.contradicted)


def kinship_notes(source: Source, content: Content) -> list[str]:
    """For a matrix, from which another program will make one tree of everything."""
    if len(content.records.languages) > MAX_LANGUAGES:
        return [f"Of over {MAX_LANGUAGES:,} languages, it is not checked that all are related."]
    evidence = _evidence(source, content, with_chances=False)
    names = evidence.words.languages
    groups = [[names[language] for language in own] for own in related_groups(evidence)]
    return _unrelated(groups, "a program for trees will join all the same (see --without)")


def _evidence(source: Source, content: Content, with_chances: bool) -> Evidence:
    records = content.records
    words = corpus(content.title, records, records.notation)
    if not records.gold.judged:
        raise LexidbError("Every word with a set is a loan, so there is no tree (see --loans).")
    (db, revision, run), chances = source, None
    ids = np.array([int(word.stamp) for word in records.words])
    with db.read() as connection:
        vouched = ~np.isin(ids, list(accepted_words(connection, revision)))
        if run is not None:
            given = [key for key, word in run_words(connection, run.id).items() if word.given]
            vouched &= np.isin(ids, given) & (run.kind == "run")
        if run is not None and with_chances and _scores_are_chances(run):
            chances = chances_among(ids, stored_pairs(connection, run.id))
    return Evidence.of(words, vouched, chances)


def _scores_are_chances(run: Row) -> bool:
    return bool(run.kind == "run" and ScorerName.parse(run.scorer).kind == "adaptive")


def _among(names: list[str], theirs: Sequence[str], families: list[Family]) -> list[Family]:
    """With languages numbered as in `names`. Those that have no judged word stand alone."""
    number = {name: i for i, name in enumerate(names)}
    found = [own.numbered([number[name] for name in theirs]) for own in families]
    unjudged = sorted(number.keys() - set(theirs))
    return found + [Family([Node(NOWHERE, 0.0, number[name])]) for name in unjudged]


def _unrelated(groups: list[list[str]], fate: str) -> list[str]:
    if len(groups) < 2:
        return []
    named = [min(own) + f" with {len(own) - 1:,} more" * (len(own) > 1) for own in groups]
    return [
        f"There is no evidence of kinship between these {len(groups):,} groups, which {fate}: "
        f"{listed(named)}."
    ]


def _doubts(content: Content) -> list[str]:
    languages, distances = content.distances()
    notes, meanings = [], distances.meanings.diagonal()
    if undefined := undefined_pairs(languages, distances.values):
        notes.append(f"{undefined} The tree rests on the other distances.")
    if thin := [languages[i] for i in np.flatnonzero(meanings < _THIN * np.median(meanings))]:
        notes.append(
            f"With so few meanings, these may be misplaced (see --min-coverage): {listed(thin)}."
        )
    return notes


def _rooting(outgroup: Sequence[str], families: list[Family], groups: list[list[str]]) -> list[str]:
    roots = [
        (family, own)
        for family, names in zip(families, groups, strict=True)
        if 0 < len(own := [name for name in names if name in outgroup]) < len(names)
    ]
    if outgroup and not roots:
        return [
            "The outgroup is related to none of the others, so it cannot show where their root is. "
            "That is halfway along the longest path."
        ]
    return [
        f"{listed(own)} are set apart as the outgroup, though only {support:.0%} of the "
        "resamplings group them."
        for family, own in roots
        if (support := family.nodes[1].support) is not None and support < 0.5
    ]


def _compared(name: str, found: Agreement, absent: list[str]) -> str:
    lacks = f" It lacks {listed(absent)}." * bool(absent)
    if not found.quartets:
        return f"{name} has no groups among these languages, so there is nothing to compare.{lacks}"
    return (
        f"Against {name}, over {found.languages:,} languages: quartet distance "
        f"{found.distance:.3f}, which is the share of the {found.quartets:,} sets of four that it "
        f"resolves and this tree does not resolve alike. The tree has {found.found:,} of its "
        f"{found.groups:,} groups.{lacks}"
    )
