"""The families of a run or of a dataset. A run finds them once, and all else reads them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import isnan

import numpy as np

from lexidb.db.engine import Database
from lexidb.db.etymologies import run_loans
from lexidb.db.kinship import FamilyMembership, run_families
from lexidb.db.results import run_words
from lexidb.db.runs import StoredRun
from lexidb.evaluate.distances import distances_by_sets
from lexidb.evaluate.ranking import Flags
from lexidb.history.kinship.contact import LONG_LIST
from lexidb.history.kinship.families import Kinship, find_kinship
from lexidb.history.kinship.names import GivenFamilies, family_names
from lexidb.history.loans.claims import TAKEN
from lexidb.history.roles import Roles
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.detecting.witnesses import roles_in
from lexidb.lexicon.arrays import NOWHERE
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import header_key, listed
from lexidb.partition.result import members
from lexidb.readers.formats.meaning_lists import basic_meanings

VOUCHED_SHARE = 0.1
"""Two languages with so many cognates, by a linguist's judgement, are related."""

Families = Mapping[str, FamilyMembership]
"""By the languages' names."""


def kinship_of(
    dataset: Lexicon, lexicon: Lexicon, roles: Roles, vouched: Flags, loans: Flags
) -> Kinship:
    """Of a list without copies. The sets of the `vouched` words are a linguist's, and were not
    accepted from a run.
    """
    words = lexicon.segmented
    said = family_names(dataset, words.languages)
    needs_basic = len({*said} - {""}) > 1 or len(words.meanings) > LONG_LIST
    basic = basic_meanings(list(dataset.meanings.records().values())) if needs_basic else []
    return find_kinship(
        words.only(~loans) if loans.any() else words,
        said,
        np.isin(words.meanings, basic),
        _vouched_pairs(lexicon, vouched & ~loans),
        np.array([name in roles.protos for name in words.languages]),
    )


def memberships(languages: Sequence[str], kinship: Kinship, roles: Roles) -> Families:
    """Of the languages that the kinship was found for, and of their copies."""
    rows = zip(languages, kinship.family.tolist(), kinship.p_value.tolist(), strict=True)
    found = {
        name: FamilyMembership(
            own + 1,
            kinship.names[own],
            None if isnan(p) else p,
            "proto-language" if name in roles.protos else "witness",
        )
        for name, own, p in rows
    }
    for copy, original in roles.copies.items():
        found[copy] = found[original]._replace(role="copy", copy_of=original)
    return found


def families_of_run(db: Database, run: StoredRun) -> Families:
    """An induction, and a run of an earlier format, have stored none. Theirs are found now."""
    with db.read() as connection:
        if found := run_families(connection, run):
            return found
        placed, loans = run_words(connection, run.id), run_loans(connection, run.id)
    selection = Selection.of_run(db, run)
    ids = selection.word_ids
    given = [key for key, word in placed.items() if word.given and run.kind == "run"]
    vouched = np.isin(ids, given) & (selection.lexicon.words.proposed_by == 0)
    taken = np.isin(ids, [key for key, row in loans.items() if row.probability >= TAKEN])
    roles = roles_in(selection, run.settings)
    return families_of_words(selection.dataset, selection.lexicon, roles, vouched, taken)


def families_of_words(
    dataset: Lexicon, lexicon: Lexicon, roles: Roles, vouched: Flags, loans: Flags
) -> Families:
    distinct = roles.distinct(lexicon, lexicon.judgements if vouched.any() else None)[0]
    kept = lexicon.words.position(distinct.words.id)
    kinship = kinship_of(dataset, distinct, roles, vouched[kept], loans[kept])
    return memberships(distinct.segmented.languages, kinship, roles)


def _vouched_pairs(lexicon: Lexicon, vouched: Flags) -> np.ndarray:
    words, gold = lexicon.segmented, lexicon.judgements
    rows = [
        (word, number)
        for word in np.flatnonzero(vouched & gold.judged).tolist()
        for number in [own for own, doubtful in gold.sets(word) if not doubtful] or [-1 - word]
    ]
    if not rows:
        return np.zeros((len(words.languages),) * 2, np.bool_)
    word, sets = np.array(rows).T
    claims = replace(words, language=words.language[word], meaning=words.meaning[word])
    return np.asarray(distances_by_sets(claims, sets).values <= 1 - VOUCHED_SHARE)


def family_notes(
    dataset: Lexicon, languages: Sequence[str], kinship: Kinship, loans_are_sought: bool
) -> Iterator[str]:
    """Where the words and the file's families agree and where they do not."""
    said = family_names(dataset, languages)
    given, families = GivenFamilies.of(said), members(kinship.family)
    for own in families:
        names = {header_key(said[i]): said[i] for i in own.tolist() if given.family[i] != NOWHERE}
        if len(names) > 1:
            yield (
                f"The file's families {listed(sorted(names.values()))} were joined, since their "
                "words show them to be branches of one. The words that they share are cognates."
            )
    for number, name in enumerate(given.names):
        parts = np.unique(kinship.family[given.family == number]).tolist()
        if apart := sorted(languages[i] for i in chain(*(families[own] for own in parts[1:]))):
            yield (
                f"The file puts {listed(apart)} in the family {name}, but the words do not show "
                "them to be related to the rest of it. If you know that they are, judge some of "
                "their words and run with --keep-gold."
            )
    apart = sorted(kinship.names[own] for own in np.flatnonzero(kinship.unrelated.any(axis=1)))
    if apart and loans_are_sought:
        yield (
            f"The file's families ({listed(apart)}) are taken to be unrelated, so a word that two "
            "of them share is taken for a loan."
        )
    if pairs := [f"{kinship.names[a]} with {kinship.names[b]}" for a, b in kinship.in_contact]:
        yield (
            f"Some families share more words than chance would give: {listed(pairs, 6)}. They were "
            "not joined, because they are well known to be separate or their shared words look "
            "borrowed. If they are branches of one family, give them one name."
        )
