"""What there is to export: the words with a run's sets, or with a version of the judgements."""

from dataclasses import replace

from lexidb.db.engine import Database, Row
from lexidb.db.load_lexicon import StoredList
from lexidb.db.results import RunWord, run_words
from lexidb.lexicon.names import Names, choose_languages
from lexidb.lexicon.records import Gold, GoldSet, Member, WordList
from lexidb.lexicon.stamps import Origin
from lexidb.readers.labels import names_loans
from lexidb.writers import labels
from lexidb.writers.content import Content, Evidence, only_judgements, only_words


def gold_content(stored: StoredList) -> Content:
    gold = stored.revision.gold
    title = f"{stored.name}, with the judgements {gold.name!r}" if gold else stored.name
    return Content(title, _numbered(stored))


def run_content(db: Database, run: Row, stored: StoredList) -> Content:
    """The words that the run saw. If it made no sets, they are all unjudged."""
    with db.read() as connection:
        by_id = run_words(connection, run.id)
    placed = list(by_id.values())
    positions = [at for at, key in enumerate(stored.word_ids) if key in by_id]
    records = only_words(_numbered(stored), positions)
    evidence = Evidence(
        f"lexidb {run.program_version}, {run.scorer}, threshold {run.parameters['threshold']:g}",
        [(word.alignment or "").split() for word in placed],
        [word.confidence for word in placed],
        records.gold,
    )
    found = replace(records, gold=_found_sets(placed, records), notation=run.parameters["notation"])
    return Content(f"{stored.name}, with the sets of run {run.id}", found, evidence)


def stamped(content: Content, origin: Origin) -> Content:
    """With each word marked as a row of this export."""
    words = [replace(word, stamp=origin.stamp(word.stamp)) for word in content.records.words]
    return replace(content, records=replace(content.records, words=words))


def _numbered(stored: StoredList) -> WordList:
    """Until it is `stamped`, a word's stamp is its ID."""
    for word, key in zip(stored.records.words, stored.word_ids, strict=True):
        word.stamp = str(key)
    return stored.records


def _found_sets(placed: list[RunWord], records: WordList) -> Gold:
    """A run's sets as judgements, with the dataset's sets of morphemes kept beside them.

    Only labels that the run was given can recur. They mean what they meant to the user: one set
    across meanings or, if the user's labels restart, a set in each.
    """
    recur = len({word.label for word in placed}) < len({word.set_id for word in placed})
    restart = recur and any(s.meaning is not None for s in records.gold.sets if s.makes_pairs)
    sets: dict[tuple[str | None, str], GoldSet] = {}
    for position, word in enumerate(placed):
        if word.label is not None:
            scope = records.words[position].meaning if restart else None
            if (scope, word.label) not in sets:
                sets[scope, word.label] = GoldSet(word.label, [], scope, names_loans(word.label))
            sets[scope, word.label].members.append(Member(position))
    beside = [replace(s, makes_pairs=False) for s in labels.morpheme_sets(records.gold)]
    return Gold(set(range(len(placed)) if sets else ()), [*sets.values(), *beside])


def with_languages(content: Content, languages: Names, without: Names) -> Content:
    records, evidence = content.records, content.evidence
    present = records.languages
    chosen = set(choose_languages(languages, present))
    chosen -= set(() if without is None else choose_languages(without, present))
    if len(chosen) == len(present):
        return content
    kept = [i for i, word in enumerate(records.words) if word.language in chosen]
    if evidence:
        evidence = Evidence(
            evidence.method,
            [evidence.alignments[i] for i in kept],
            [evidence.confidence[i] for i in kept],
            only_judgements(evidence.gold, kept),
        )
    return Content(content.title, only_words(records, kept), evidence)


def with_loans(content: Content, loans: str) -> Content:
    """`keep` leaves the sets alone, `missing` unjudges every loan, and `merge` puts -7 into 7."""
    records, gold = content.records, content.records.gold
    if loans == "missing":
        borrowed = {m.word for s in gold.sets if s.loan and s.makes_pairs for m in s.members}
        borrowed |= {i for i, word in enumerate(records.words) if word.loan}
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
