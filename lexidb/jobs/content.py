"""What there is to export: the words with a run's sets, or with a version of the judgements."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from lexidb.db.engine import Connection, Database, Row
from lexidb.db.etymologies import RunLoan, RunMorpheme, aligned_morphemes, run_loans, run_morphemes
from lexidb.db.load_lexicon import StoredList
from lexidb.db.patterns import PatternRows, run_patterns
from lexidb.db.results import RunWord, run_words
from lexidb.history.loans.claims import TAKEN
from lexidb.jobs.patterns import described_patterns
from lexidb.lexicon.records import Gold, GoldSet, Member, Notation, WordList
from lexidb.lexicon.stamps import Origin
from lexidb.readers.labels import names_loans
from lexidb.sounds.aligned import AlignedRow
from lexidb.sounds.morphemes import marked
from lexidb.writers import labels
from lexidb.writers.content import Content, Evidence, Loan, only_words


def gold_content(stored: StoredList) -> Content:
    gold = stored.revision.gold
    title = f"{stored.name}, with the judgements {gold.name!r}" if gold else stored.name
    return Content(title, _numbered(stored))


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
    connection: Connection, run: Row, morphemes: bool = True, patterns: bool = True
) -> RunSets:
    threshold = run.parameters["threshold"]
    found = RunSets(
        run.id,
        run.parameters["notation"],
        f"lexidb {run.program_version}, {run.scorer}, threshold {threshold:g}",
        run_words(connection, run.id),
        list(run_morphemes(connection, run.id).values()) if morphemes else [],
        aligned_morphemes(connection, run.id) if morphemes else [],
        run_loans(connection, run.id),
    )
    return found._replace(patterns=run_patterns(connection, run.id)) if patterns else found


def run_content(db: Database, run: Row, stored: StoredList, only_sets: bool = False) -> Content:
    """With `only_sets`, the run's morphemes and patterns are not loaded."""
    with db.read() as connection:
        return with_run(stored, load_run_sets(connection, run, not only_sets, not only_sets))


def with_run(stored: StoredList, run: RunSets) -> Content:
    """The words that the run saw. If it made no sets, they are all unjudged."""
    by_id, parts, aligned, loans, patterns = run[3:]
    of_parts = {(key, position): row for key, position, row in aligned}
    placed = list(by_id.values())
    positions = [at for at, key in enumerate(stored.word_ids) if key in by_id]
    records = only_words(_numbered(stored), positions)
    segments = [word.written(run.notation).segments for word in records.words]
    for position, rows in enumerate(parts):
        if rows[1:]:
            divided = [tuple(row.segments.split(" ")) for row in rows]
            segments[position] = marked(segments[position], divided)
    theirs, marks = labels.morpheme_sets(records.gold), records.loans()
    sites = defaultdict[int | None, dict[int, int]](dict)
    for set_id, position, pattern, *_ in patterns.sites:
        sites[set_id][position] = pattern
    evidence = Evidence(
        run.method,
        [AlignedRow.stored(word.alignment, word.set_aside) for word in placed],
        [[of_parts.get(row[:2]) for row in rows] for rows in parts] or [[]] * len(placed),
        [word.confidence for word in placed],
        records.gold,
        segments,
        described_loans(stored, list(by_id), loans),
        bool(parts) and (bool(theirs) or any(rows[1:] for rows in parts)),
        list(map({key: value for key, value, _ in patterns.regularity}.get, by_id)),
        list(map({key: place for key, _, place in patterns.regularity}.get, by_id)),
        [sites[word.set_id] for word in placed],
        [word in marks for word in range(len(placed))],
    )
    sets = _sets(records, [(Member(at), w.set_id, w.label) for at, w in enumerate(placed)], None)
    if evidence.has_morphemes:
        rows_of = ((at, row) for at, rows in enumerate(parts) for row in rows)
        claims = [(Member(at, False, row.position), row.set_id, row.label) for at, row in rows_of]
        theirs = _sets(records, claims, theirs)
    beside = [replace(own, makes_pairs=False) for own in theirs]
    gold = Gold(set(range(len(placed)) if sets else ()), [*sets, *beside])
    found = replace(records, gold=gold, notation=run.notation)
    title = f"{stored.name}, with the sets of run {run.id}"
    return Content(title, found, evidence, described_patterns(stored, patterns))


def stamped(content: Content, origin: Origin) -> Content:
    """With each word marked as a row of this export."""
    start = f"{origin}-w"
    words = [replace(word, stamp=start + word.stamp) for word in content.records.words]
    return replace(content, records=replace(content.records, words=words))


def _numbered(stored: StoredList) -> WordList:
    """Until it is `stamped`, a word's stamp is its ID."""
    for word, key in zip(stored.records.words, stored.word_ids, strict=True):
        word.stamp = str(key)
    return stored.records


def _sets(
    records: WordList,
    claims: Sequence[tuple[Member, int | None, str | None]],
    like: list[GoldSet] | None,
) -> list[GoldSet]:
    """From each member's set and label in a run. They are `like` the user's, or their whole words'.

    Only labels that the run was given can recur. They mean what they meant to the user: one set
    across meanings or, if the user's labels restart, a set in each.
    """
    like = [own for own in records.gold.sets if own.makes_pairs] if like is None else like
    recur = len({label for *_, label in claims}) < len({key for _, key, _ in claims})
    restart = recur and any(own.meaning is not None for own in like)
    sets: dict[tuple[str | None, str], GoldSet] = {}
    for member, _, label in claims:
        if label is not None:
            scope = records.words[member.word].meaning if restart else None
            if (scope, label) not in sets:
                sets[scope, label] = GoldSet(label, [], scope, names_loans(label))
            sets[scope, label].members.append(member)
    return list(sets.values())


def described_loans(
    stored: StoredList, ids: list[int], loans: Mapping[int, RunLoan]
) -> list[Loan | None]:
    words = stored.words_by_id()
    languages: dict[int | None, str] = {key: name for name, key in stored.language_ids.items()}
    found: dict[int, Loan] = {}
    for key, row in loans.items():
        if row.probability >= TAKEN:
            source = words.get(row.donor_word_id or 0)
            other = source is not None and source.meaning != words[key].meaning
            form = source.form + f" '{source.meaning}'" * other if source else ""
            donor = languages.get(row.donor_language_id, "")
            found[key] = Loan(row.probability, donor, form, row.evidence or "", row.donor_word_id)
    return list(map(found.get, ids))


def limited(content: Content, languages: Collection[str], meanings: Collection[str]) -> Content:
    """With only the words of some languages for some meanings."""
    records, evidence = content.records, content.evidence
    languages, meanings = set(languages), set(meanings)
    kept = [
        i for i, w in enumerate(records.words) if w.language in languages and w.meaning in meanings
    ]
    if len(kept) == len(records.words):
        return content
    gone = {language.name for language in records.languages} - languages
    proposals = [x for x in content.proposals if x.language not in gone and x.meaning in meanings]
    records, evidence = only_words(records, kept), evidence and evidence.only(kept)
    return replace(content, records=records, evidence=evidence, proposals=proposals)


def loans_of(content: Content, loans: str | None) -> set[int]:
    """Those that a run takes for loans, and the marked ones.

    By default, just those that would mislead a tree: a run's own, or else the marked words that
    share a set with unmarked ones. A set that is all loans may itself have been inherited.
    """
    found = content.evidence.loans if content.evidence else []
    taken, marked = {word for word, loan in enumerate(found) if loan}, content.records.loans()
    if loans is not None or content.evidence:
        return taken if loans is None else taken | marked
    sets = ({m.word for m in own.members} for own in content.records.gold.sets if own.makes_pairs)
    return {word for own in sets if not own <= marked for word in own & marked}


def with_loans(content: Content, loans: str | None = None) -> Content:
    """`keep` leaves the sets alone, `merge` puts -7 into 7, and else `loans_of` are unjudged."""
    records, gold = content.records, content.records.gold
    if loans in ("missing", None):
        if borrowed := loans_of(content, loans):
            gold = gold.only(gold.judged - borrowed)
    elif loans == "merge":
        sets = [replace(s, members=list(s.members)) for s in gold.sets]
        origins = {(s.meaning, s.label, s.makes_pairs): s for s in sets if not s.loan}
        for borrowers in (s for s in sets if s.loan):
            key = (borrowers.meaning, labels.stem(borrowers), borrowers.makes_pairs)
            if key in origins:
                origins[key].members += borrowers.members
                borrowers.members = []
        gold = replace(gold, sets=sets)
    return replace(content, records=replace(records, gold=gold))
