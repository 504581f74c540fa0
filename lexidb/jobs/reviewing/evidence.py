"""Why a run decided as it did: its aligned sets, and the score of one pair."""

from dataclasses import dataclass

import numpy as np

from lexidb.align.explain import Column, best_alignment
from lexidb.db.engine import Database
from lexidb.db.learning import load_learning
from lexidb.db.load_lexicon import load_names
from lexidb.db.models import load_model
from lexidb.db.results import run_words, stored_score
from lexidb.db.runs import StoredRun, finished_run
from lexidb.db.summaries import AlignedWord, aligned_words
from lexidb.errors import BadArgument, NotFound, OtherModel, option
from lexidb.history.etyma import BETWEEN_SETS
from lexidb.jobs.detecting.etymon_evidence import explain_link, model_of_run
from lexidb.jobs.detecting.kept_gold import kept_judgements
from lexidb.jobs.detecting.setup import ChosenScorer, Selection
from lexidb.jobs.detecting.witnesses import stored_roles, without_copies
from lexidb.lexicon.arrays import Indices
from lexidb.lexicon.names import choose_names
from lexidb.lexicon.records import Segments
from lexidb.lexicon.rows import NamedWord
from lexidb.lexicon.trained import GAP
from lexidb.scorers.adaptive.features.likeness import for_aligning
from lexidb.scorers.protocol import BoundScorer, Explanation
from lexidb.system.memory import collector_paused
from lexidb.system.parallel import Pool, threads
from lexidb.version import VERSION


@dataclass(frozen=True)
class PairEvidence:
    words: tuple[NamedWord, NamedWord]
    columns: list[tuple[str, str, float | None]]
    steps: list[str]
    score: float | None
    """None if the run did not store it, and its model is gone."""
    threshold: float
    together: bool | None
    """Whether the run put them in one set, if it made sets."""


_ROUNDING = 0.005
"""Another processor may round a score differently by so much."""


def meanings_of(db: Database, run: int | str) -> dict[str, int]:
    """By name, the IDs of the meanings as the run saw them."""
    with db.read() as connection:
        return load_names(connection, finished_run(connection, run).seen)[1].id_of


def aligned_sets(db: Database, run: int | str, meaning: str) -> list[list[AlignedWord]]:
    """The sets that hold a word of the meaning, largest first."""
    sets: dict[int, list[AlignedWord]] = {}
    with db.read() as connection:
        ids = load_names(connection, (stored := finished_run(connection, run)).seen)[1].id_of
        (name,) = choose_names([meaning], ids, "meaning")
        for word in aligned_words(connection, stored, ids[name]):
            sets.setdefault(word.set_id, []).append(word)
    return sorted(sets.values(), key=lambda words: -len(words))


def bound_as_in_run(
    db: Database, run: StoredRun, selection: Selection, pool: Pool
) -> tuple[BoundScorer, Indices]:
    """The run's scorer, shown again the meanings and judgements that the run was shown; and for
    each word, the one that stands for it among the scorer's.
    """
    scorer, words = ChosenScorer.of_run(db, run).scorer, selection.words
    if run.kind == "induce":
        return scorer.bind(words.without_meanings(), None, pool), np.arange(len(words))
    every, roles = run.settings.keep_every, stored_roles(run.settings)
    distinct, stand_in = without_copies(selection, roles, kept_judgements(selection, every))
    words, known = distinct.words, kept_judgements(distinct, every)
    with db.read() as connection:  # Another release may lay out what it learns in another way.
        learning = load_learning(connection, run.id) if run.program_version == VERSION else {}
    bound = scorer.restore(words, known, learning) if learning else scorer.bind(words, known, pool)
    return bound, stand_in


@collector_paused()
def explain_pair(
    db: Database, run: int | str, first: str, second: str, meaning: str | None = None
) -> PairEvidence:
    """Each word is a word_id or, within `meaning`, a language or a form."""
    with db.read() as connection:
        row = finished_run(connection, run)
    selection = Selection.of_run(db, row)
    a, b = (find_word(selection, name, meaning) for name in (first, second))
    words, induced = selection.words, row.kind == "induce"
    is_across = row.settings.of_dictionaries or words.meaning[a] != words.meaning[b]
    if is_across and not (induced or row.settings.across_meanings):
        raise BadArgument(f"Run {row.id} compared only words of one meaning, and these have two.")
    with db.read() as connection:
        score = stored_score(connection, row.id, *(ids := selection.word_ids[[a, b]].tolist()))
        placed = run_words(connection, row.id, *ids).values()
    sets, threshold = {word.set_id for word in placed}, row.settings.threshold
    if is_across and not induced:
        explanation, score = explain_link(model_of_run(selection, row.settings), a, b)
        sets = {word.whole_set for word in placed}
        threshold = threshold if row.settings.of_dictionaries else BETWEEN_SETS
    else:
        try:
            explanation, score = _computed_again(db, row, selection, (a, b), score)
        except OtherModel as reason:
            explanation = _from_stored_rows(db, row, words.sounds[a], words.sounds[b], str(reason))
    top, bottom = words.sounds[a], words.sounds[b]
    return PairEvidence(
        (selection.word(a), selection.word(b)),
        [
            (GAP if i is None else top[i], GAP if j is None else bottom[j], value)
            for i, j, value in explanation.columns
        ],
        explanation.steps,
        score,
        threshold,
        None if None in sets else len(sets) == 1,
    )


def _computed_again(
    db: Database, run: StoredRun, selection: Selection, pair: tuple[int, int], stored: float | None
) -> tuple[Explanation, float]:
    with threads(None) as pool:
        bound, stand_in = bound_as_in_run(db, run, selection, pool)
    both = stand_in[list(pair)]
    scores = bound.between(both, both) if run.kind == "induce" else bound.within(both)
    score = float(scores[0, 1])
    if stored is not None and abs(score - stored) > _ROUNDING * max(abs(stored), 1):
        raise OtherModel(f"This release does not give the score that run {run.id} stored.")
    return bound.explain(*both.tolist()), score if stored is None else stored


def _from_stored_rows(
    db: Database, run: StoredRun, a: Segments, b: Segments, reason: str
) -> Explanation:
    """By the correspondences that the run itself learned. With none, the columns have no scores."""
    with db.read() as connection:
        model = run.learned_model_id and load_model(connection, run.learned_model_id).model
    learned = model.matrix() if model else {}
    symbols = [*sorted({*a, *b} - {GAP}), GAP]
    scores = np.array([[learned.get((x, y), 2.0 * (x == y) - 1) for y in symbols] for x in symbols])
    codes = ([symbols.index(sound) for sound in word] for word in (a, b))
    columns = [
        Column(i, j, learned.get((GAP if i is None else a[i], GAP if j is None else b[j])))
        for i, j, _ in best_alignment(next(codes), next(codes), for_aligning(scores).astype(float))
    ]
    legend = "A column's score is the log-odds that the run stored for its sounds in this list."
    return Explanation(
        columns, [f"{reason} Only what it stored is shown.", *[legend] * bool(learned)]
    )


def find_word(selection: Selection, name: str, meaning: str | None) -> int:
    words, ids = selection.words, selection.word_ids.tolist()
    if name.isdecimal() and int(name) in ids:
        return ids.index(int(name))
    if meaning is None:
        raise NotFound(
            f"The run has no word_id {name}. To name languages or forms, add {option('meaning')}."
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
        raise BadArgument(f"{name!r} fits several words. Give a word_id: {', '.join(choices)}.")
    return found[0]
