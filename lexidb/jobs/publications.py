"""What there is to export: the words with a run's sets, or with a version of the judgements."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from lexidb.db.engine import Connection
from lexidb.db.etymologies import RunLoan, RunMorpheme, aligned_morphemes, run_loans, run_morphemes
from lexidb.db.patterns import PatternRows, run_patterns
from lexidb.db.results import RunWord, run_words
from lexidb.db.revisions import Revision
from lexidb.db.runs import StoredRun
from lexidb.history.loans.claims import TAKEN
from lexidb.jobs.patterns import described_patterns
from lexidb.lexicon.columns import Flags
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Notation
from lexidb.lexicon.rows import stem
from lexidb.lexicon.tables import GLOBAL, LinkTable, MemberTable, SetTable
from lexidb.readers.labels import names_loans
from lexidb.sounds.aligned import AlignedRow
from lexidb.sounds.morphemes import marked
from lexidb.writers import labels
from lexidb.writers.publication import Loan, Publication, RunEvidence

LOANS = {
    "keep": "stay in the sets that they have, so that -7 is apart from 7",
    "missing": "count as missing",
    "merge": "count as cognate with the set that their label names",
}


def of_judgements(revision: Revision, dataset: Lexicon) -> Publication:
    judgements = f", with the judgements {revision.gold.name!r}" if revision.gold else ""
    return Publication(dataset.name + judgements, dataset)


class RunSets(NamedTuple):
    """What a run found."""

    id: int
    notation: Notation
    method: str
    words: dict[int, RunWord]
    morphemes: list[list[RunMorpheme]]
    morpheme_rows: Sequence[Sequence[Any]] = ()
    """As `aligned_morphemes` gives them."""
    loans: Mapping[int, RunLoan] = {}
    patterns: PatternRows = PatternRows([], [], [], [], [])


def load_run_sets(
    connection: Connection,
    run: StoredRun,
    morphemes: bool = True,
    patterns: bool = True,
    reflexes: bool = True,
) -> RunSets:
    """Its morphemes, its patterns or just their reflexes may be left out."""
    found = RunSets(
        run.id,
        run.settings.notation,
        f"lexidb {run.program_version}, {run.scorer}, threshold {run.settings.threshold:g}",
        run_words(connection, run.id),
        list(run_morphemes(connection, run.id).values()) if morphemes else [],
        aligned_morphemes(connection, run.id) if morphemes else [],
        run_loans(connection, run.id, TAKEN),
    )
    return (
        found._replace(patterns=run_patterns(connection, run.id, reflexes)) if patterns else found
    )


def of_run(dataset: Lexicon, run: RunSets) -> Publication:
    """The words that the run saw. If it made no sets, they are all unjudged."""
    gold = replace(dataset, notation=run.notation)
    if len(run.words) < len(dataset):
        gold = gold.subset(np.isin(dataset.words.id, list(run.words))).without_empty_sets()
    placed, parts = list(run.words.values()), [row for own in run.morphemes for row in own]
    sets, members = _sets(gold, [(x.word_id, 0, x.whole_set, x.label) for x in placed], gold.sets)
    words = replace(gold.words, judged=np.full(len(gold), len(sets) > 0))
    theirs = labels.morpheme_sets(gold)
    has_morphemes = bool(parts) and (len(theirs.sets) > 0 or len(parts) > len(run.morphemes))
    beside, of_parts = theirs.sets, theirs.members
    if has_morphemes:
        like = replace(beside, makes_pairs=np.ones_like(beside.makes_pairs))
        beside, of_parts = _sets(gold, [row[:4] for row in parts], like)
    sets += replace(beside, id=beside.id + len(sets), makes_pairs=np.zeros_like(beside.makes_pairs))
    members += replace(of_parts, set=of_parts.set + len(sets) - len(beside))
    return Publication(
        f"{dataset.name}, with the sets of run {run.id}",
        replace(gold, words=words, sets=sets, members=members, links=LinkTable.of_rows()),
        _evidence(dataset, gold, run),
        gold,
        run.method,
        has_morphemes,
        any(sites > 1 for _, sites, _, _ in run.patterns.patterns),
        described_patterns(dataset, run.patterns) if run.patterns.reflexes else (),
    )


def _evidence(dataset: Lexicon, gold: Lexicon, run: RunSets) -> RunEvidence:
    placed, segments = run.words.values(), [own.segments for own in gold.transcriptions.tolist()]
    for position, rows in enumerate(run.morphemes):
        if len(rows) > 1:
            divided = [tuple(row.segments.split(" ")) for row in rows]
            segments[position] = marked(segments[position], divided)
    aligned = {(key, position): text for key, position, text in run.morpheme_rows}
    row = cache(AlignedRow.stored)
    sites = defaultdict[int | None, dict[int, int]](dict)
    for set_id, position, pattern, _, _ in run.patterns.sites:
        sites[set_id][position] = pattern
    return RunEvidence.of(
        alignments=[row(word.alignment, word.set_aside) for word in placed],
        morpheme_rows=[[aligned.get(part[:2]) for part in own] for own in run.morphemes]
        or [[]] * len(placed),
        confidence=[word.confidence for word in placed],
        given=[word.given for word in placed],
        segments=segments,
        loans=map(described_loans(dataset, run.loans).get, run.words),
        regularity=map({key: value for key, value, _ in run.patterns.regularity}.get, run.words),
        metathesis=map({key: place for key, _, place in run.patterns.regularity}.get, run.words),
        patterns=[sites[word.whole_set] for word in placed],
    )


def _sets(
    gold: Lexicon, claims: Sequence[tuple[int, int, int | None, str | None]], like: SetTable
) -> tuple[SetTable, MemberTable]:
    """From each member's word, morpheme, set and label in a run.

    Only labels that the run was given can recur. They mean what they meant to the user: one set
    across meanings or, if the sets that they are `like` restart, a set in each.
    """
    if not (claims := [claim for claim in claims if claim[3] is not None]):
        return SetTable.of_rows(), MemberTable.of_rows()
    words, morphemes, keys, texts = zip(*claims, strict=True)
    restart = len(set(texts)) < len(set(keys)) and like.meaning[like.makes_pairs].any()
    scopes = np.where(restart, gold.words.meaning[gold.words.position(words)], GLOBAL).tolist()
    numbers = dict[tuple[str, int], int]()
    members = MemberTable.of(
        set=[numbers.setdefault(own, len(numbers) + 1) for own in zip(texts, scopes, strict=True)],
        word=words,
        doubtful=np.zeros(len(words)),
        morpheme=morphemes,
        segment_slice=[""] * len(words),
    )
    sets = ((key, *own, names_loans(own[0]), True) for own, key in numbers.items())
    return SetTable.of_rows(sets), members[np.argsort(members.set, kind="stable")]


def described_loans(dataset: Lexicon, loans: Mapping[int, RunLoan]) -> dict[int, Loan]:
    """By their IDs, the words that are taken for loans."""
    taken = [row for row in loans.values() if row.probability >= TAKEN]
    words = dataset.by_id(key for x in taken for key in (x.word_id, x.donor_word_id) if key)
    found = {}
    for row in taken:
        source = words.get(row.donor_word_id or 0)
        other = source is not None and source.meaning != words[row.word_id].meaning
        form = source.form + f" '{source.meaning}'" * other if source else ""
        donor = dataset.languages.name_of.get(row.donor_language_id or 0, "")
        found[row.word_id] = Loan(
            row.probability, donor, form, row.evidence or "", row.donor_word_id
        )
    return found


def limited(
    whole: Publication, languages: Collection[str], meanings: Collection[str]
) -> Publication:
    """With only the words of some languages for some meanings."""
    if (kept := whole.lexicon.is_of(languages, meanings)).all():
        return whole
    gone, meanings = set(whole.lexicon.languages.name) - set(languages), set(meanings)
    return replace(
        whole,
        lexicon=whole.lexicon.subset(kept).without_empty_sets(),
        evidence=whole.evidence and whole.evidence[kept],
        gold=whole.gold and whole.gold.subset(kept).without_empty_sets(),
        proposals=[x for x in whole.proposals if x.language not in gone and x.meaning in meanings],
        laws=[own for own in whole.laws if own.language not in gone],
    )


def loans_of(publication: Publication, loans: str | None) -> Flags:
    """Those that a run takes for loans, and the marked ones.

    By default, just those that would mislead a tree: a run's own, or else the marked words that
    share a set with unmarked ones. A set that is all loans may itself have been inherited.
    """
    lexicon = publication.lexicon
    if publication.evidence:
        return publication.evidence.is_loan | (lexicon.loans & (loans is not None))
    if loans is not None:
        return lexicon.loans
    members = lexicon.judgements.deciding
    mixed = np.isin(members.set, members.set[~lexicon.loans[members.word]])
    return lexicon.loans & (np.bincount(members.word[mixed], minlength=len(lexicon)) > 0)


def with_loans(publication: Publication, loans: str | None = None) -> Publication:
    """`keep` leaves the sets alone, `merge` puts -7 into 7, and else `loans_of` are unjudged."""
    lexicon = publication.lexicon
    if loans in ("missing", None) and (borrowed := loans_of(publication, loans)).any():
        lexicon = lexicon.judged_only(lexicon.words.judged & ~borrowed)
    elif loans == "merge":
        sets, members = list(lexicon.sets.rows()), lexicon.members
        origins = {(x, label, pairs): key for key, label, x, loan, pairs in sets if not loan}
        into = [
            origins.get((x, stem(label, loan), pairs), key) if loan else key
            for key, label, x, loan, pairs in sets
        ]
        merged = replace(members, set=np.array(into, np.int64)[lexicon.member_sets])
        order = np.lexsort((merged.set != members.set, merged.set))
        lexicon = replace(lexicon, members=merged[order])
    return replace(publication, lexicon=lexicon)
