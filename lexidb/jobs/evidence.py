"""Why a run decided as it did: its aligned sets, and the score of one pair."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Row, select, text

from lexidb.db import tables as t
from lexidb.db.engine import Database
from lexidb.db.results import run_words
from lexidb.db.runs import finished_run
from lexidb.errors import LexidbError
from lexidb.jobs.kept_gold import kept_judgements
from lexidb.jobs.selection import choose_names
from lexidb.jobs.setup import ChosenScorer, Selection
from lexidb.jobs.workers import threads
from lexidb.models import GAP
from lexidb.records import Word
from lexidb.scorers.protocol import BoundScorer, Pool


class AlignedWord(NamedTuple):
    meaning: str
    set_id: int
    label: str
    word_id: int
    language: str
    form: str
    alignment: str | None
    confidence: float | None


@dataclass(frozen=True)
class PairEvidence:
    words: tuple[Word, Word]
    columns: list[tuple[str, str, float | None]]
    steps: list[str]
    score: float
    threshold: float
    together: bool | None
    """Whether the run put them in one set, if it made sets."""


_SETS = text("""
    SELECT m.name, x.set_id, x.label, x.word_id, l.name, w.form, x.alignment, x.confidence
    FROM run_word x
    JOIN word w ON w.id = x.word_id
    JOIN language l ON l.id = w.language_id
    JOIN meaning m ON m.id = w.meaning_id
    WHERE x.run_id = :run AND x.set_id IN (
        SELECT y.set_id FROM meaning n JOIN word v ON v.meaning_id = n.id
        JOIN run_word y ON y.word_id = v.id AND y.run_id = :run
        WHERE n.dataset_id = :dataset AND n.name = :meaning)
    ORDER BY x.set_id, x.word_id""")


def meanings_of(db: Database, run: int | str) -> list[str]:
    with db.read() as connection:
        query = select(t.meaning.c.name).filter_by(
            dataset_id=finished_run(connection, run).dataset_id
        )
        return list(connection.scalars(query.order_by(t.meaning.c.id)))


def aligned_sets(db: Database, run: int | str, meaning: str) -> list[list[AlignedWord]]:
    """The sets that hold a word of the meaning, largest first."""
    (name,) = choose_names([meaning], meanings_of(db, run), "meaning")
    sets: dict[int, list[AlignedWord]] = {}
    with db.read() as connection:
        row = finished_run(connection, run)
        values = {"run": row.id, "dataset": row.dataset_id, "meaning": name}
        for word in map(AlignedWord._make, connection.execute(_SETS, values)):
            sets.setdefault(word.set_id, []).append(word)
    return sorted(sets.values(), key=lambda words: -len(words))


def bound_as_in_run(db: Database, run: Row[Any], selection: Selection, pool: Pool) -> BoundScorer:
    """The run's scorer, shown again the meanings and judgements that the run was shown."""
    scorer, words = ChosenScorer.of_run(db, run).scorer, selection.corpus.words
    if run.kind == "induce":
        return scorer.bind(words.without_meanings(), None, pool)
    return scorer.bind(words, kept_judgements(selection, run.parameters["keep_every"]), pool)


def explain_pair(
    db: Database, run: int | str, first: str, second: str, meaning: str | None = None
) -> PairEvidence:
    """Each word is a word_id or, within `meaning`, a language or a form."""
    with db.read() as connection:
        row = finished_run(connection, run)
        placed = list(run_words(connection, row.id).values())
    selection = Selection.of_run(db, row)
    a, b = (_find_word(selection, name, meaning) for name in (first, second))
    words, induced = selection.corpus.words, row.kind == "induce"
    if not induced and words.meaning[a] != words.meaning[b]:
        raise LexidbError(f"Run {row.id} compared only words of one meaning, and these have two.")
    with threads(None) as pool:
        bound = bound_as_in_run(db, row, selection, pool)
    if induced:
        score = bound.between(np.array([a]), np.array([b]))[0, 0]
    else:
        group = words.by_meaning[words.meaning[a]]
        score = bound.within(group)[np.searchsorted(group, a), np.searchsorted(group, b)]
    explanation = bound.explain(a, b)
    top, bottom = words.sounds[a], words.sounds[b]
    return PairEvidence(
        (selection.word(a), selection.word(b)),
        [
            (GAP if i is None else top[i], GAP if j is None else bottom[j], value)
            for i, j, value in explanation.columns
        ],
        explanation.steps,
        float(score),
        row.parameters["threshold"],
        None if placed[a].set_id is None else placed[a].set_id == placed[b].set_id,
    )


def _find_word(selection: Selection, name: str, meaning: str | None) -> int:
    words, ids = selection.corpus.words, selection.word_ids.tolist()
    if name.isdecimal() and int(name) in ids:
        return ids.index(int(name))
    if meaning is None:
        raise LexidbError(
            f"The run has no word_id {name}. To name languages or forms, add --meaning."
        )
    (meaning,) = choose_names([meaning], words.meanings, "meaning")
    named: dict[str, list[int]] = {}
    for position in words.by_meaning[words.meanings.index(meaning)].tolist():
        word = selection.word(position)
        for key in {word.language, word.form}:
            named.setdefault(key, []).append(position)
    found = named[choose_names([name], sorted(named), f"language or form, for {meaning!r},")[0]]
    if len(found) > 1:
        choices = (
            f"{ids[p]} ({selection.word(p).language} {selection.word(p).form})" for p in found
        )
        raise LexidbError(f"{name!r} fits several words. Give a word_id: {', '.join(choices)}.")
    return found[0]
