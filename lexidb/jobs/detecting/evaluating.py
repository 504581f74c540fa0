"""Evaluating a finished run against another version of the judgements."""

import numpy as np

from lexidb.db import tables as t
from lexidb.db.engine import Database
from lexidb.db.etymologies import run_loans, run_morphemes
from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.models import load_model
from lexidb.db.results import Batch, run_words, stored_pairs
from lexidb.db.revisions import find_revision
from lexidb.db.runs import ActiveRun, finished_run, settings_of, without_own_sets
from lexidb.errors import Unsuitable
from lexidb.evaluate.answers import Answers
from lexidb.evaluate.etyma import etymon_metrics
from lexidb.evaluate.leakage import seen_in_training
from lexidb.evaluate.links import link_metrics
from lexidb.evaluate.scoreboard import Metric, Scoreboard
from lexidb.jobs.detecting.kept_gold import uncounted
from lexidb.jobs.detecting.loans import stored_loan_metrics
from lexidb.jobs.detecting.morpheme_rows import stored_morpheme_metrics
from lexidb.jobs.detecting.result_rows import training_warning
from lexidb.jobs.detecting.setup import ChosenScorer, Selection, metric_rows
from lexidb.partition.result import members
from lexidb.scorers.protocol import ScorerOptions


def evaluate_run(db: Database, run: int | str = "latest", judgements: str | None = None) -> int:
    """Evaluate against the named judgements or the current ones. Gives the evaluation's number.

    A finished run never changes, so its new metrics are stored as a run of their own.
    """
    with db.read() as connection:
        row = finished_run(connection, run)
        cells = settings_of(connection, row.id)
        seen = row.seen._replace(gold=find_revision(connection, row.seen.dataset, judgements).gold)
        dataset = without_own_sets(load_lexicon(connection, seen), row.id)
    selection = Selection.within(seen, dataset, row.settings)
    gold = selection.lexicon.judgements
    if not (gold.judged.any() or gold.with_parts() or dataset.loans.any()):
        raise Unsuitable(
            f"There are no judgements of the words of run {row.id}. Sets that were accepted from "
            "it do not count."
        )
    with ActiveRun.start(db, "evaluate", seen, row.settings, cells, row.id) as active:
        carry_out(active, selection, row.id)
    return active.id


def carry_out(active: ActiveRun, selection: Selection, of_run_id: int) -> None:
    with active.db.read() as connection:
        run = finished_run(connection, of_run_id)
        (setting,) = settings_of(connection, of_run_id)
        model = setting.model_id and load_model(connection, setting.model_id).model
    seen = run.settings.seen_in_training
    if model:
        seen = seen_in_training(selection.words.languages, model.trained_on)
    elif seen is None:
        # The run did not record them. A shipped model has seen all that earlier ones had.
        seen = ChosenScorer.stored(active.db, setting.scorer, None, ScorerOptions()).seen(selection)
    rows = Batch(active.id)
    rows.add(t.metric, metric_rows(0, _metrics(active.db, selection, of_run_id), seen))
    if seen:
        rows.add(t.run_note, [(0, "seen in training", training_warning(setting.scorer, seen))])
    with active.write(last=True) as connection:
        rows.store(connection)
        active.finish(connection, stored_pairs="none")


def _metrics(db: Database, selection: Selection, run_id: int) -> list[Metric]:
    """Pairs are ranked only if the run has stored them all."""
    with db.read() as connection:
        run = finished_run(connection, run_id)
        placed = list(run_words(connection, run_id).values())
        word_a, word_b, values = stored_pairs(connection, run_id)
    a, b = np.searchsorted(selection.word_ids, word_a), np.searchsorted(selection.word_ids, word_b)
    given, words = np.array([word.given for word in placed]), selection.words
    if run.kind == "induce":
        return link_metrics(selection.lexicon, a, b, ~given)
    given = uncounted(selection, given, run.settings.keep_every)
    sets, of_etyma = np.array([word.set_id or 0 for word in placed]), []
    if run.settings.across_meanings:
        etyma = np.array([word.whole_set for word in placed])
        of_etyma = etymon_metrics(selection.lexicon.judgements, words.meaning, etyma, given)
    if run.settings.of_dictionaries and of_etyma:
        return of_etyma
    pairs_of = {int(words.meaning[a[pairs[0]]]): pairs for pairs in members(words.meaning[a])}
    scoreboard = Scoreboard(words)
    for meaning, group in enumerate(words.by_meaning):
        answers = Answers.of(selection.lexicon.judgements, group, given)
        pairs = pairs_of.get(meaning, a[:0])
        scores = np.full((len(group), len(group)), -np.inf)
        scores[np.searchsorted(group, a[pairs]), np.searchsorted(group, b[pairs])] = values[pairs]
        if run.stored_pairs == "all":
            scoreboard.add_scores(answers, scores)
        if run.settings.partition == "none":
            scoreboard.add_decisions(answers, scores > run.settings.threshold)
        else:
            scoreboard.add_sets(answers, sets[group])
    with db.read() as connection:
        morphemes, loans = run_morphemes(connection, run_id), run_loans(connection, run_id)
    found = scoreboard.metrics() + stored_morpheme_metrics(selection, morphemes)
    return found + stored_loan_metrics(selection, loans, run.settings) + of_etyma
