"""Which sets split, merged or exchanged words between two runs, or between a run and gold."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexidb.db.engine import Database
from lexidb.db.etymologies import run_morphemes
from lexidb.db.load_lexicon import load_lexicon, load_names
from lexidb.db.results import run_words
from lexidb.db.revisions import find_revision
from lexidb.db.runs import StoredRun, finished_run
from lexidb.errors import BadArgument, Unsuitable, command
from lexidb.evaluate.answers import Answers
from lexidb.evaluate.etyma import first_sets, spanning
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import NOWHERE
from lexidb.partition.connected import linked
from lexidb.partition.result import members
from lexidb.sounds.morphemes import Morphemes


class WordKey(NamedTuple):
    """Tells a word apart, and finds it again in an edited copy of its list."""

    meaning: str
    language: str
    form: str
    repeat: int
    morpheme: int = 0
    """Its place, from 1, if morphemes are compared."""


Keys = dict[int, WordKey]


class SetPlace(NamedTuple):
    set_id: int
    label: str


@dataclass(frozen=True)
class Change:
    """Sets of one side whose words make up sets of the other."""

    kind: str
    """split, merged, or moved (several sets on both sides)."""
    words: list[tuple[WordKey, SetPlace, SetPlace]]


@dataclass(frozen=True)
class Diff:
    before: str
    after: str
    changes: list[Change]
    unchanged: int
    """How many sets are the same, as far as the words of both sides go."""
    only_before: list[tuple[WordKey, SetPlace]]
    only_after: list[tuple[WordKey, SetPlace]]


def diff(
    db: Database, before: int | str, after: int | str = "gold", *, morphemes: bool = False
) -> Diff:
    """Each side is a run, `gold` (the other's dataset's current judgements) or `gold:VERSION`."""
    sides = [str(before), str(after)]
    with db.read() as connection:
        runs = [None if _is_gold(side) else finished_run(connection, side) for side in sides]
    anchor = runs[0] or runs[1]
    if anchor is None:
        raise BadArgument(
            f"Name a run on at least one side, as in {command('diff', 'latest', 'gold')}."
        )
    known: Keys = {}
    gold = {x: _with_gold(db, anchor, x) for x in sides if _is_gold(x)}
    of_etyma = all(run.settings.across_meanings for run in runs if run) and all(
        spanning(first_sets(own.lexicon.judgements), own.words.meaning).any()
        for own in gold.values()
    )
    of_gold = _gold_morphemes if morphemes else _gold_etyma if of_etyma else _gold_places
    old, new = (
        of_gold(gold[side], known)
        if run is None
        else _run_morphemes(db, run, known)
        if morphemes
        else _run_places(db, run, known, of_etyma)
        for side, run in zip(sides, runs, strict=True)
    )
    names = [f"run {run.id}" if run else side for side, run in zip(sides, runs, strict=True)]
    shared = [(key, old[key], new[key]) for key in old if key in new]
    if not shared:
        what = "morpheme" if morphemes else "word"
        raise Unsuitable(f"There is no {what} that both {names[0]} and {names[1]} have in a set.")
    changes = list(_overlaps(shared))
    return Diff(
        names[0],
        names[1],
        [change for change in changes if change.kind != "same"],
        sum(change.kind == "same" for change in changes),
        [(key, place) for key, place in old.items() if key not in new],
        [(key, place) for key, place in new.items() if key not in old],
    )


def _overlaps(shared: list[tuple[WordKey, SetPlace, SetPlace]]) -> Iterator[Change]:
    """The groups of words that hang together through a set of either side."""
    first: dict[tuple[int, SetPlace], int] = {}
    links = [
        (row, first.setdefault(side_and_place, row))
        for row, (_, *places) in enumerate(shared)
        for side_and_place in enumerate(places)
    ]
    a, b = np.array(links).T
    for rows in members(linked(a, b, np.ones(len(shared), np.int64))):
        words = [shared[row] for row in rows]
        several = tuple(len({word[side] for word in words}) > 1 for side in (1, 2))
        kinds = {(False, False): "same", (False, True): "split", (True, False): "merged"}
        yield Change(kinds.get((several[0], several[1]), "moved"), words)


def _is_gold(side: str) -> bool:
    return side.partition(":")[0].lower() == "gold"


def _keys(selection: Selection, known: Keys) -> list[WordKey]:
    """A word that the other side has, by its ID, keeps that side's key, whatever was edited."""
    taken, keys = set(known.values()), []
    ids = selection.word_ids.tolist()
    is_same_dataset = not known.keys().isdisjoint(selection.dataset.words.id.tolist())
    seen: Counter[tuple[str, str, str]] = Counter()
    for word_id, word in zip(ids, selection.lexicon.named_words(), strict=True):
        named = (word.meaning, word.language, word.form)
        while is_same_dataset and word_id not in known and WordKey(*named, seen[named]) in taken:
            seen[named] += 1
        keys.append(known.get(word_id) or WordKey(*named, seen[named]))
        seen[named] += 1
    known |= dict(zip(ids, keys, strict=True))
    return keys


def _run_places(
    db: Database, run: StoredRun, known: Keys, of_etyma: bool
) -> dict[WordKey, SetPlace]:
    with db.read() as connection:
        placed = run_words(connection, run.id).values()
    return {
        key: SetPlace((of_etyma and word.etymon_id) or word.set_id, word.label or "")
        for key, word in zip(_keys(Selection.of_run(db, run), known), placed, strict=True)
        if word.set_id is not None
    }


def _run_morphemes(db: Database, run: StoredRun, known: Keys) -> dict[WordKey, SetPlace]:
    with db.read() as connection:
        parts = run_morphemes(connection, run.id).values()
    return {
        key._replace(morpheme=row.position): SetPlace(row.set_id, row.label)
        for key, rows in zip(_keys(Selection.of_run(db, run), known), parts, strict=False)
        for row in rows
    }


def _gold_morphemes(selection: Selection, known: Keys) -> dict[WordKey, SetPlace]:
    """Each morpheme's first certain set, within its meaning."""
    words, gold, keys = selection.words, selection.lexicon.judgements, _keys(selection, known)
    morphemes = Morphemes.of(words, np.zeros(len(words.languages), np.int64), gold)
    parts, places = morphemes.judgements(words, gold), {}
    for part in np.flatnonzero(parts.judged).tolist():
        word = int(morphemes.word[part])
        for number in [number for number, doubtful in parts.sets(part) if not doubtful][:1]:
            key = keys[word]._replace(morpheme=int(morphemes.place[part]) + 1)
            places[key] = SetPlace(
                number * len(words.meanings) + int(words.meaning[word]), parts.label(number)
            )
    return places


def _with_gold(db: Database, run: StoredRun, side: str) -> Selection:
    """The run's languages and meanings as they are now, with the judgements that a side names."""
    with db.read() as connection:
        revision = find_revision(connection, run.seen.dataset, side.partition(":")[2] or None)
        then, now = load_names(connection, run.seen), load_lexicon(connection, revision)
    languages, meanings = (
        [name for key, name in new.name_of.items() if old.name_of.get(key) in names] or None
        for old, new, names in (
            (then[0], now.languages, run.settings.languages),
            (then[1], now.meanings, run.settings.meanings or ()),
        )
    )
    return Selection.of(revision, now, languages, meanings=meanings)


def _gold_etyma(selection: Selection, known: Keys) -> dict[WordKey, SetPlace]:
    gold = selection.lexicon.judgements
    return {
        key: SetPlace(own, gold.label(own) if own in dict(gold.sets(word)) else "")
        for word, (key, own) in enumerate(
            zip(_keys(selection, known), first_sets(gold).tolist(), strict=True)
        )
        if own != NOWHERE
    }


def _gold_places(selection: Selection, known: Keys) -> dict[WordKey, SetPlace]:
    """The sets that evaluation uses: the judged words that chains of certain pairs join."""
    keys, judgements = _keys(selection, known), selection.lexicon.judgements
    places: dict[WordKey, SetPlace] = {}
    for group in selection.words.by_meaning:
        answers = Answers.of(selection.lexicon.judgements, group)
        for rows in members(answers.sets):
            words = np.sort(answers.words[rows]).tolist()
            sets = (s for word in words for s, doubtful in judgements.sets(word) if not doubtful)
            label = "+".join(dict.fromkeys(map(judgements.label, sets)))
            places |= {keys[word]: SetPlace(words[0], label) for word in words}
    return places
