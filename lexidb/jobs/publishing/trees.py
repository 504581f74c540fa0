"""The tree of what is exported or reported, and what its reader should know."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexidb.db.engine import Database, Row
from lexidb.db.results import run_words, stored_pairs
from lexidb.db.revisions import Revision
from lexidb.errors import LexidbError
from lexidb.evaluate.trees import Agreement, Shape, agreement
from lexidb.history.roles import Roles
from lexidb.history.trees import MAX_LANGUAGES, Family, family_trees
from lexidb.history.trees.evidence import Evidence, chances_among
from lexidb.history.trees.rooting import Node
from lexidb.jobs.content import limited, loans_of
from lexidb.jobs.detecting.asked import Asked
from lexidb.jobs.detecting.kinship import Families, families_of_run, families_of_words, not_accepted
from lexidb.lexicon.arrays import NOWHERE, Indices, corpus
from lexidb.lexicon.names import Names, choose_languages, listed
from lexidb.readers.formats.reference_tree import read_reference
from lexidb.scorers import ScorerName
from lexidb.system.parallel import threads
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
    families: Families

    @classmethod
    def of(cls, db: Database, revision: Revision, run: Row | None, content: Content) -> "Source":
        """A run has its families. Those of a dataset follow from the words that are exported."""
        if run is not None:
            return cls(db, revision, run, families_of_run(db, run))
        records = content.records
        words = corpus(content.title, records, records.notation)
        vouched = not_accepted(db, revision, _word_ids(content))
        loans = np.isin(words.positions, list(loans_of(content, None)))
        families = families_of_words(records, words, Roles.of(records, words), vouched, loans)
        return cls(db, revision, None, families)


def without_protos(source: Source, content: Content, asked: Asked) -> tuple[Content, list[str]]:
    """A proto-language is no tip of a tree, unless the user has named it. Also gives a note."""
    records, named = content.records, {*asked.named, *asked.witnesses}
    names = [language.name for language in records.languages]
    roles = {name: own.role for name, own in source.families.items() if name not in named}
    protos = [name for name in names if roles.get(name) == "proto-language"]
    if not protos or len(protos) == len(names):
        return content, []
    note = f"Left out as reconstructions, which are no tips of a tree: {listed(protos)}."
    meanings = [meaning.name for meaning in records.meanings]
    return limited(content, set(names) - set(protos), meanings), [note]


def with_outgroup(content: Content, outgroup: Names) -> Content:
    if outgroup is None:
        return content
    chosen = choose_languages(outgroup, content.records.languages)
    if len(chosen) == len(content.records.languages):
        raise LexidbError("--outgroup names every language. It takes those outside the rest.")
    return replace(content, outgroup=chosen)


def check_size(content: Content) -> None:
    if not 2 <= (count := len(content.records.languages)) <= MAX_LANGUAGES:
        raise LexidbError(
            f"A tree takes from 2 to {MAX_LANGUAGES:,} languages, not {count:,}. "
            "Choose them with --languages."
        )


def phylogeny(source: Source, content: Content, reference: str | Path | None = None) -> Phylogeny:
    check_size(content)
    languages = content.records.languages
    names = [language.name for language in languages]
    path = None if reference is None else Path(reference).expanduser()
    given = path and read_reference(path, languages, taxon_names(names))
    evidence = _evidence(source, content)
    family = np.array([source.families[name].family_id for name in evidence.words.languages])
    with threads(None) as pool:
        outgroup = np.isin(evidence.words.languages, content.outgroup)
        families = family_trees(evidence, family, outgroup, pool)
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
    found: dict[int, list[str]] = {}
    for name in dict.fromkeys(word.language for word in content.records.words):
        found.setdefault(source.families[name].family_id, []).append(name)
    groups = sorted(found.values(), key=lambda own: -len(own))
    return _unrelated(groups, "a program for trees will join all the same (see --without)")


def need_sets(content: Content) -> None:
    if not content.records.gold.judged:
        raise LexidbError("Every word with a set is a loan, so there is no tree (see --loans).")


def _word_ids(content: Content) -> Indices:
    return np.array([int(word.stamp) for word in content.records.words])


def _evidence(source: Source, content: Content) -> Evidence:
    records, ids, run, chances = content.records, _word_ids(content), source.run, None
    vouched = not_accepted(source.db, source.revision, ids)
    if run is not None:
        with source.db.read() as connection:
            given = [key for key, word in run_words(connection, run.id).items() if word.given]
            vouched &= np.isin(ids, given) & (run.kind == "run")
            if _scores_are_chances(run):
                chances = chances_among(ids, stored_pairs(connection, run.id))
    return Evidence.of(corpus(content.title, records, records.notation), vouched, chances)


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
