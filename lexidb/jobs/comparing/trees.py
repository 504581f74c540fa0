"""The tree of what is exported or reported, and what its reader should know."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexidb.db.derived import load_tree, store_tree
from lexidb.db.engine import Database
from lexidb.db.runs import StoredRun
from lexidb.errors import BadArgument, Message, OverLimit, Unsuitable, option
from lexidb.evaluate.trees import Agreement, TreeShape, agreement
from lexidb.history.roles import Roles
from lexidb.jobs.detecting.asked import NamedLanguages
from lexidb.jobs.detecting.kinship import Families, families_of_run, families_of_words
from lexidb.jobs.publications import LOANS, limited, loans_of, with_loans
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names, choose_languages, listed
from lexidb.lexicon.trees import FamilyTree
from lexidb.readers.formats.reference_tree import read_reference
from lexidb.writers.names import taxon_names
from lexidb.writers.phylip import undefined_pairs
from lexidb.writers.publication import Phylogeny, Publication

MAX_LANGUAGES = 3000
"""The work grows with the cube of their number."""
_THIN = 0.2
"""A language with less than this share of the usual number of meanings is pointed out."""
NO_TREE = "This run compared dictionaries. A tree needs one list of meanings for all the languages."


class SetSource(NamedTuple):
    """Where some sets are from: a run, or else the dataset's judgements."""

    db: Database
    run: StoredRun | None
    families: Families

    @classmethod
    def of(cls, db: Database, run: StoredRun | None, publication: Publication) -> "SetSource":
        """A run has its families. Those of a dataset follow from the words that are exported."""
        if run is not None:
            return cls(db, run, families_of_run(db, run))
        lexicon, loans = publication.lexicon, loans_of(publication, None)
        words, vouched = lexicon.in_order_of_words(), lexicon.words.proposed_by == 0
        return cls(db, None, families_of_words(lexicon, words, Roles.of(words), vouched, loans))


class TreeOptions(NamedTuple):
    languages: Names
    outgroup: Names
    witnesses: Names
    loans: str | None
    reference: str | Path | None


def for_trees(
    db: Database,
    run: StoredRun | None,
    publication: Publication,
    whole: Lexicon,
    options: TreeOptions,
    with_tree: bool,
) -> tuple[Publication, list[str]]:
    """As a matrix or a tree is to have it. Also gives notes."""
    languages, outgroup, witnesses, loans, reference = options
    if run and run.settings.of_dictionaries:
        raise Unsuitable(
            f"{NO_TREE} Run the words of such a list with {option('across_meanings', False)}."
        )
    notes: list[str] = []
    if count := int(loans_of(publication, loans).sum()):
        how, fate = "taken for" if run else "marked as", LOANS[loans or "missing"]
        notes.append(Message(f"Words {how} loans ({count:,}) {fate} (see {option('loans')})."))
    if with_tree:
        check_size(publication)
    source, known = SetSource.of(db, run, publication), whole.languages
    named = [name for own in (languages, outgroup) for name in NamedLanguages.of(known, own).named]
    asked = NamedLanguages.of(known, named or None, witnesses)
    publication, left_out = without_protos(source, publication, asked)
    publication = with_outgroup(with_loans(publication, loans), outgroup)
    if not publication.lexicon.words.judged.any():
        raise Unsuitable(
            f"Every word with a set is a loan, so there is no tree (see {option('loans')})."
        )
    if with_tree:
        tree = phylogeny(source, publication, reference)
        return replace(publication, phylogeny=tree), notes + left_out
    return publication, notes + left_out + kinship_notes(source, publication)


def without_protos(
    source: SetSource, publication: Publication, asked: NamedLanguages
) -> tuple[Publication, list[str]]:
    """A proto-language is no tip of a tree, unless the user has named it. Also gives a note."""
    lexicon, named = publication.lexicon, {*asked.named, *asked.witnesses}
    names = lexicon.languages.name.tolist()
    roles = {name: own.role for name, own in source.families.items() if name not in named}
    protos = [name for name in names if roles.get(name) == "proto-language"]
    if not protos or len(protos) == len(names):
        return publication, []
    note = f"Left out as reconstructions, which are no tips of a tree: {listed(protos)}."
    meanings = lexicon.meanings.name.tolist()
    return limited(publication, set(names) - set(protos), meanings), [note]


def with_outgroup(publication: Publication, outgroup: Names) -> Publication:
    if outgroup is None:
        return publication
    chosen = choose_languages(outgroup, publication.lexicon.languages.records().values())
    if len(chosen) == len(publication.lexicon.languages):
        raise BadArgument(
            f"{option('outgroup')} names every language. It takes those outside the rest."
        )
    return replace(publication, outgroup=chosen)


def check_size(publication: Publication) -> None:
    if not 2 <= (count := len(publication.lexicon.languages)) <= MAX_LANGUAGES:
        raise OverLimit(
            f"A tree takes from 2 to {MAX_LANGUAGES:,} languages, not {count:,}. "
            f"Choose them with {option('languages')}."
        )


def phylogeny(
    source: SetSource, publication: Publication, reference: str | Path | None = None
) -> Phylogeny:
    check_size(publication)
    languages = list(publication.lexicon.languages.records().values())
    names = [language.name for language in languages]
    path = None if reference is None else Path(reference).expanduser()
    given = path and read_reference(path, languages, taxon_names(names))
    families = _families(source, publication)
    groups = [[names[language] for language in own.languages] for own in families]
    found = Phylogeny(families, [*_unrelated(groups, "are not joined"), *_doubts(publication)])
    found.notes.extend(_rooting(publication.outgroup, families, groups))
    if not (path and given):
        return found
    nodes = found.nodes()
    tips = [[] if node.language is None else [node.language] for node in nodes]
    compared = agreement(TreeShape([node.parent for node in nodes], tips), given, len(names))
    placed = {language for own in given.languages for language in own}
    absent = [name for number, name in enumerate(names) if number not in placed]
    found.notes.append(_compared(path.name, compared, absent))
    return found._replace(contradicted=compared.contradicted)


def kinship_notes(source: SetSource, publication: Publication) -> list[str]:
    """For a matrix, from which another program will make one tree of everything."""
    found: dict[int, list[str]] = {}
    for name in dict.fromkeys(publication.lexicon.language_names):
        found.setdefault(source.families[name].family_id, []).append(name)
    groups = sorted(found.values(), key=lambda own: -len(own))
    return _unrelated(groups, "a program for trees will join all the same (see --without)")


def _families(source: SetSource, publication: Publication) -> list[FamilyTree]:
    """Their languages are positions in the lexicon. A run's are made only once."""
    lexicon, ids = publication.lexicon, publication.lexicon.languages.id.tolist()
    parts = lexicon.words.id, lexicon.words.judged, *lexicon.judgements.deciding.columns()[:2]
    key = repr([own.tolist() for own in parts] + [sorted(publication.outgroup)]).encode()
    made_from = hashlib.sha256(key).hexdigest()
    with source.db.read() as connection:
        if stored := source.run and load_tree(connection, source.run.id, made_from):
            return [own.numbered({key: at for at, key in enumerate(ids)}) for own in stored]
    from lexidb.jobs.comparing.new_trees import new_trees  # Its kernels are slow to load.

    found = new_trees(source.db, source.run, source.families, publication)
    if source.run:
        by_id = [own.numbered(ids) for own in found]
        store_tree(source.db, source.run.id, made_from, publication.outgroup, by_id)
    return found


def _unrelated(groups: list[list[str]], fate: str) -> list[str]:
    if len(groups) < 2:
        return []
    named = [min(own) + f" with {len(own) - 1:,} more" * (len(own) > 1) for own in groups]
    return [
        f"There is no evidence of kinship between these {len(groups):,} groups, which {fate}: "
        f"{listed(named)}."
    ]


def _doubts(publication: Publication) -> list[str]:
    languages, distances = publication.distances()
    notes, meanings = [], distances.meanings.diagonal()
    if undefined := undefined_pairs(languages, distances.values):
        notes.append(f"{undefined} The tree rests on the other distances.")
    if thin := [languages[i] for i in np.flatnonzero(meanings < _THIN * np.median(meanings))]:
        notes.append(
            f"With so few meanings, these may be misplaced (see --min-coverage): {listed(thin)}."
        )
    return notes


def _rooting(
    outgroup: Sequence[str], families: list[FamilyTree], groups: list[list[str]]
) -> list[str]:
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
