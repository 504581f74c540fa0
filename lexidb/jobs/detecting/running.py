"""The main job: score the words of each meaning, partition them, evaluate and store."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexidb.db import tables as t
from lexidb.db.engine import Database
from lexidb.db.etymologies import run_morphemes
from lexidb.db.learning import forget_learning, load_learning, store_learning
from lexidb.db.models import store_learned
from lexidb.db.results import run_words
from lexidb.db.runs import ActiveRun
from lexidb.errors import BadArgument, option, suggestion
from lexidb.evaluate.answers import Answers
from lexidb.evaluate.scoreboard import Metric, Scoreboard
from lexidb.history.etyma import THRESHOLD
from lexidb.history.roles import Roles
from lexidb.jobs.detecting.aligning import UsersRows
from lexidb.jobs.detecting.asked import NamedLanguages
from lexidb.jobs.detecting.etyma import compare_dictionaries, is_dictionary, join_sets
from lexidb.jobs.detecting.history import MANY_WORDS, RunHistory
from lexidb.jobs.detecting.kept_gold import contradictions, kept_judgements
from lexidb.jobs.detecting.limits import check_meanings
from lexidb.jobs.detecting.loans import choose_donors
from lexidb.jobs.detecting.meaning_task import METHODS, MeaningResult, MeaningTask
from lexidb.jobs.detecting.morpheme_rows import MorphemeRows
from lexidb.jobs.detecting.result_rows import ResultRows
from lexidb.jobs.detecting.setup import ChosenScorer, Selection, metric_rows
from lexidb.jobs.detecting.witnesses import (
    role_notes,
    stored_roles,
    with_roles,
    without_copies,
)
from lexidb.jobs.editing.opening import dataset_for
from lexidb.jobs.progress import Progress, silent
from lexidb.jobs.selection import choose_part
from lexidb.lexicon.arrays import Indices, Scores, Words, pair_count
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.names import Names
from lexidb.lexicon.settings import RunSettings
from lexidb.lexicon.trained import Model
from lexidb.scorers.protocol import QUICK_TO_LEARN, BoundScorer, Etymologist, ScorerOptions
from lexidb.system.memory import collector_paused, keep_freed_memory
from lexidb.system.parallel import Workers, cores, start_workers

MAX_STORED_PAIRS = 2_000_000
"""A run with more pairs stores only those above the threshold."""
_FEW_WORDS_A_MEANING = 200
_FEW_PAIRS = 20_000
_STORE_AFTER_PAIRS = 2_000_000
STORE_AFTER_SECONDS = 5.0
"""Each batch has rows for all over a table, whose pages are then written again. So a list of
many words waits longer."""


@collector_paused()
def run(
    db: Database,
    dataset: str | Path,
    *,
    scorer: str = "adaptive",
    options: ScorerOptions = ScorerOptions(),
    threshold: float | None = None,
    partition: str = "exact",
    languages: Names = None,
    meanings: Names | Path = None,
    min_coverage: float | None = None,
    notation: str | None = None,
    judgements: str | None = None,
    keep_gold: bool = False,
    keep_every: int | None = None,
    donors: Names = None,
    witnesses: Names = None,
    across_meanings: bool | None = None,
    effort: float = 1.0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> int:
    """Find the cognate sets of a stored dataset or a file. Gives the run's number.

    `across_meanings` also joins the sets into etyma. It is the default for free glosses.
    """
    if partition not in METHODS:
        raise BadArgument(
            f"{option('partition')} cannot be {partition!r}.{suggestion(partition, METHODS)}"
        )
    if keep_every is not None and keep_every < 1:
        raise BadArgument(f"{option('keep_every')} must be at least 1, not {keep_every}.")
    opened = dataset_for(db, dataset)
    chosen = ChosenScorer.new(db, scorer, options)
    revision, whole = opened.load(db, judgements)
    meanings = opened.meanings(whole) if meanings is None else meanings
    part = choose_part(whole, opened.languages(whole, languages), None, meanings, min_coverage)
    selection = Selection.of(
        revision, whole, part.languages, notation, chosen.scorer.notation, part.meanings
    )
    selection.need_two_languages()
    most = check_meanings(selection.lexicon, chosen.kind == "adaptive")
    is_usual = chosen.name == "adaptive" and partition == "exact" and donors is None
    of_dictionaries = across_meanings is not False and is_usual and is_dictionary(selection)
    if across_meanings and partition == "none":
        raise BadArgument(f"{option('across_meanings')} joins sets, and this run would make none.")
    if of_dictionaries and threshold is not None and not 0 < threshold < 1:
        raise BadArgument(
            f"Between dictionaries {option('threshold')} is a probability, from 0 to 1."
        )
    setting = chosen.setting(
        THRESHOLD if of_dictionaries and threshold is None else threshold, partition
    )
    if of_dictionaries:
        setting = setting._replace(scorer="etyma")
    named = choose_donors(selection, donors, chosen.kind, partition)
    roles = NamedLanguages.of(whole.languages, named or None, witnesses).roles(
        Roles.of(selection.lexicon)
    )
    settings = replace(
        with_roles(chosen.settings(selection, setting, effort), roles),
        partition=partition,
        keep_every=keep_every or (1 if keep_gold else None),
        donors=named,
        left_out=part.notes or None,
        across_meanings=across_meanings or of_dictionaries or None,
        of_dictionaries=of_dictionaries,
    )
    if of_dictionaries:
        settings = replace(settings, scorer={}, seen_in_training=[])
    with (
        start_workers(min(most, cores()) if jobs is None else jobs, scheduler) as workers,
        ActiveRun.start(db, "run", selection.revision, settings, [setting]) as active,
    ):
        carry_out(active, selection, chosen, settings, workers, progress)
    return active.id


def carry_out(
    active: ActiveRun,
    selection: Selection,
    chosen: ChosenScorer,
    settings: RunSettings,
    workers: Workers,
    progress: Progress,
) -> None:
    """Do the meanings that the run has not stored yet, and finish it.

    Each step lets go of what the next does not need, since a million words fill the memory.
    """
    keep_freed_memory()
    if settings.of_dictionaries:
        compare_dictionaries(active, selection, settings, progress)
        return
    found = _find_sets(active, selection, chosen, settings, workers, progress)
    rows, metrics, history, learned, count = found
    del rows.labeller
    if history:
        metrics += history.add_to(rows)
    rows.add(t.metric, metric_rows(0, metrics, chosen.seen(selection)))
    with active.write(last=True) as connection:
        rows.store(connection)
        if selection.words.pairs <= QUICK_TO_LEARN:
            forget_learning(connection, active.id)
        model = learned and store_learned(connection, learned, selection.revision)
        kept = "all" if selection.words.pairs <= MAX_STORED_PAIRS else "above threshold"
        active.finish(connection, pair_count=count, stored_pairs=kept, learned_model_id=model)


class _Found(NamedTuple):
    rows: ResultRows
    metrics: list[Metric]
    history: RunHistory | None
    learned: Model | None
    pair_count: int


def _find_sets(
    active: ActiveRun,
    selection: Selection,
    chosen: ChosenScorer,
    settings: RunSettings,
    workers: Workers,
    progress: Progress,
) -> _Found:
    every = settings.keep_every
    given = kept_judgements(selection, every)
    distinct, stand_in = without_copies(selection, stored_roles(settings), given)
    lexicon, known = distinct.lexicon, kept_judgements(distinct, every)
    progress("Learning the sounds", 0, None)
    bound = _learn(active, chosen, lexicon.segmented, known, workers)
    threshold, method = settings.threshold, str(settings.partition)
    task = MeaningTask.of(lexicon, bound, threshold, method, settings.effort, known)
    users_rows, wanted = UsersRows(distinct, known), selection.words.by_meaning
    task = replace(
        task, aligner=users_rows.given_to(task.aligner), wanted=[stand_in[own] for own in wanted]
    )
    recorder = _Recorder(active, selection, task, stand_in, given)
    meanings = range(len(lexicon.segmented.meanings))
    pool = workers.for_tasks(slight=len(lexicon.segmented) < _FEW_WORDS_A_MEANING * len(meanings))
    results = iter(pool(task, [m for m in meanings if m not in recorder.stored]))
    for meaning in meanings:
        progress("Finding cognate sets", meaning, len(meanings))
        if meaning in recorder.stored:
            recorder.recall(meaning)
        else:
            recorder.record(next(results))
    progress("Evaluating and storing", 0, None)
    found = recorder.finish(chosen, settings, users_rows)
    if method != "none" and (given or settings.across_meanings):
        joining = found.rows, selection, given, settings, task.aligner, stand_in
        found.metrics.extend(join_sets(*joining, progress))
    return found


def _learn(
    active: ActiveRun,
    chosen: ChosenScorer,
    words: Words,
    known: Judgements | None,
    workers: Workers,
) -> BoundScorer:
    with active.db.read() as connection:
        learning = load_learning(connection, active.id)
    if learning:
        return chosen.scorer.restore(words, known, learning)
    pool = workers.for_tasks(slight=words.pairs < _FEW_PAIRS)
    bound = chosen.scorer.bind(words, known, pool)
    if learning := bound.learning():
        with active.write() as connection:
            store_learning(connection, active.id, learning)
    return bound


class _Recorder:
    """Evaluates the meanings in their order, and stores them a few at a time."""

    def __init__(
        self,
        active: ActiveRun,
        selection: Selection,
        task: MeaningTask,
        stand_in: Indices,
        known: Judgements | None,
    ) -> None:
        """`stand_in` has, for each word, the one that stands for it among the task's."""
        self._active, self._selection, self._task = active, selection, task
        self._words = words = selection.words
        self._stand_in, self._known = stand_in, known
        self._rows = ResultRows(active, selection, known)
        a_word = stand_in[[own[0] for own in words.by_language]]
        self._division = task.division.among(task.lexicon.segmented.language[a_word])
        self._scoreboard = Scoreboard(words)
        self._told = self._rows.given if known is None else known.concerned
        self._evaluated = bool((selection.lexicon.judgements.judged & ~self._told).any())
        self._keeps_all = words.pairs <= MAX_STORED_PAIRS
        family = self._division.family[words.language] * (not task.division.across_families)
        self._pair_count = int(
            pair_count(np.bincount(family * len(words.meanings) + words.meaning)).sum()
        )
        self._waiting, self._last_stored = 0, time.monotonic()
        with active.db.read() as connection:
            earlier, parts = run_words(connection, active.id), run_morphemes(connection, active.id)
        self._morphemes = None
        if isinstance(task.scorer, Etymologist) and task.method != "none":
            found = task.scorer.morphemes.at(stand_in)
            language = np.repeat(words.language, found.count)
            found = replace(
                found, parts=replace(found.parts, languages=words.languages, language=language)
            )
            self._morphemes = MorphemeRows(selection, found, known, parts)
        positions = self._rows.placed.recall(list(earlier.values()))
        self._sets = self._rows.placed.sets
        self.stored: set[int] = set(words.meaning[positions].tolist())

    def record(self, result: MeaningResult) -> None:
        words, scores = self._words.by_meaning[result.meaning], result.scores
        blocks = self._blocks(result.meaning)
        for block, square in zip(blocks, scores, strict=True):
            self._add_pairs(block, square)
        if result.sets is None:
            self._rows.add_words(words)
        else:
            name = self._words.meanings[result.meaning]
            self._rows.add_sets(words, result.sets, result.meaning, name)
        if self._morphemes and result.morphemes is not None:
            parts = self._morphemes.columns(words, result.morphemes, self._rows.labeller)
            self._rows.add_columns(t.run_morpheme, *parts)
        if self._evaluated:
            self._evaluate(blocks, scores)
        interval = STORE_AFTER_SECONDS * max(len(self._words) / MANY_WORDS, 1)
        late = time.monotonic() - self._last_stored > interval
        if late or self._waiting > _STORE_AFTER_PAIRS:
            with self._active.write() as connection:
                self._rows.store(connection)
            self._waiting, self._last_stored = 0, time.monotonic()

    def recall(self, meaning: int) -> None:
        """Evaluate a meaning that was stored before the run was interrupted."""
        if self._evaluated:
            self._evaluate(self._blocks(meaning), self._task.scores(self._task.wanted[meaning]))

    def finish(self, chosen: ChosenScorer, settings: RunSettings, users_rows: UsersRows) -> _Found:
        rows, selection, bound = self._rows, self._selection, self._task.scorer
        for message in settings.left_out or ():
            rows.note("left out", message)
        rows.note_scorer(chosen, bound, self._evaluated)
        self._note_accepted()
        for kind, message in (
            *role_notes(stored_roles(settings)),
            *contradictions(selection, self._known),
            *users_rows.notes(self._task.aligner),
        ):
            rows.note(kind, message)
        if self._morphemes and isinstance(bound, Etymologist):
            aligner = partial(
                users_rows.of_morphemes,
                self._task.aligner,
                bound.morphemes,
                self._task.known_morphemes,
            )
            theirs = bound.morphemes.of_words(self._stand_in)
            rows.add(t.aligned_morpheme, self._morphemes.aligned(aligner, theirs, self._sets))
        metrics = self._scoreboard.metrics() + (
            self._morphemes.metrics() if self._morphemes else []
        )
        history = RunHistory(selection, self._task, self._stand_in, self._division, settings)
        has_sets = self._task.method != "none"
        return _Found(
            rows, metrics, history if has_sets else None, bound.learned(), self._pair_count
        )

    def _note_accepted(self) -> None:
        accepted = (self._selection.lexicon.words.proposed_by != 0) & ~self._rows.given
        if self._evaluated and accepted.any():
            self._rows.note(
                "accepted",
                f"The judgements of {accepted.sum():,} words were accepted from earlier runs, so "
                "that agreeing with them is no independent test of this one.",
            )

    def _blocks(self, meaning: int) -> list[Indices]:
        words = self._words.by_meaning[meaning]
        return [words[rows] for rows in self._division.blocks(self._words.language[words])]

    def _add_pairs(self, words: Indices, scores: Scores) -> None:
        kept = self._division.compared(self._words.language[words])
        a, b = np.nonzero(
            np.triu(kept if self._keeps_all else kept & (scores > self._task.threshold), 1)
        )
        ids = self._selection.word_ids[words]
        self._rows.add_pairs(ids[a], ids[b], scores[a, b])
        self._waiting += len(a)

    def _evaluate(self, blocks: list[Indices], squares: list[Scores]) -> None:
        for words, scores in zip(blocks, squares, strict=True):
            answers = Answers.of(self._selection.lexicon.judgements, words, self._told)
            self._scoreboard.add_scores(answers, scores)
            if self._task.method == "none":
                self._scoreboard.add_decisions(answers, scores > self._task.threshold)
            else:
                self._scoreboard.add_sets(answers, self._sets[words])
