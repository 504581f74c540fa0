"""Finding cognates with the meanings hidden, and attaching a new language to known sets."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import numpy as np

from lexidb.align.sets import SetAligner
from lexidb.db import tables as t
from lexidb.db.engine import Database
from lexidb.db.runs import ActiveRun
from lexidb.errors import BadArgument, option, suggestion
from lexidb.evaluate.confidence import likeness
from lexidb.evaluate.links import link_metrics, translation_metrics
from lexidb.jobs.detecting.kept_gold import contradictions
from lexidb.jobs.detecting.limits import check_meanings
from lexidb.jobs.detecting.meaning_task import FoundSets, MeaningTask
from lexidb.jobs.detecting.result_rows import ResultRows
from lexidb.jobs.detecting.setup import ChosenScorer, Selection, metric_rows
from lexidb.jobs.editing.opening import dataset_for
from lexidb.jobs.progress import Progress, silent
from lexidb.jobs.selection import choose_words
from lexidb.lexicon.arrays import Indices, Words
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.names import Names, choose_languages
from lexidb.lexicon.settings import RunSettings
from lexidb.partition import induction
from lexidb.partition.induction import Constraints, Induction
from lexidb.partition.result import Partition
from lexidb.scorers.protocol import ScorerOptions
from lexidb.system.parallel import Workers, start_workers


def induce(
    db: Database,
    dataset: str | Path,
    *,
    scorer: str = "lcsr",
    options: ScorerOptions = ScorerOptions(),
    threshold: float | None = None,
    constraints: str = "transitive",
    k: int = 1,
    languages: Names = None,
    new_languages: Names = None,
    notation: str | None = None,
    judgements: str | None = None,
    keep_gold: bool = False,
    effort: float = 1.0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> int:
    """Link words whatever they mean. Gives the run's number.

    With `new_languages`, only their meanings are hidden. The other languages are partitioned by
    meaning, and the new words are attached to those sets, which proposes their translations.
    """
    _check(constraints, k, new_languages is not None, keep_gold)
    opened = dataset_for(db, dataset)
    chosen = ChosenScorer.new(db, scorer, options)
    selection = Selection.new(db, opened, languages, notation, chosen.scorer.notation, judgements)
    selection.need_two_languages()
    present = selection.words.languages
    known = [x for x in selection.dataset.languages.records().values() if x.name in present]
    new = [] if new_languages is None else choose_languages(new_languages, known)
    if len(new) == len(present):
        raise BadArgument("At least one language must keep its meanings, for the others to join.")
    if threshold is None:
        threshold = default_threshold(chosen, len(selection.word_ids) / len(present))
    setting = chosen.setting(threshold, constraints)
    settings = replace(
        chosen.settings(selection, setting, effort),
        constraints=constraints,
        k=k,
        new_languages=new,
        keep_gold=keep_gold,
    )
    with (
        start_workers(jobs, scheduler) as workers,
        ActiveRun.start(db, "induce", selection.revision, settings, [setting]) as active,
    ):
        carry_out(active, selection, chosen, settings, workers, progress)
    return active.id


def default_threshold(chosen: ChosenScorer, words_a_language: float) -> float:
    """Without meanings the bar is higher: the more so, the more words could match by chance."""
    within_meanings = chosen.scorer.threshold
    base = 0.0 if chosen.kind == "adaptive" else 0.4  # Its probabilities allow for chance already.
    share = min(base + 0.1 * math.log10(max(words_a_language / 200, 1)), 0.8)
    if 0 < within_meanings < 1:
        return round(within_meanings + share * (1 - within_meanings), 2)
    return round(within_meanings + 2.5 * share * max(abs(within_meanings), 5), 2)


def carry_out(
    active: ActiveRun,
    selection: Selection,
    chosen: ChosenScorer,
    settings: RunSettings,
    workers: Workers,
    progress: Progress,
) -> None:
    lexicon, words = selection.lexicon, selection.words
    threshold, k, effort = settings.threshold, settings.k, settings.effort
    progress("Preparing the words", 0, None)
    bound = chosen.scorer.bind(words.without_meanings(), None, workers.local)
    shared: dict[str, Any] = {"k": k, "effort": effort, "pool": workers.anywhere}
    shared["progress"] = progress
    new = np.isin(words.languages, settings.new_languages)[words.language]
    if new.any():
        sets, known = _known_sets(selection, chosen, np.flatnonzero(~new), settings, workers)
        found = induction.attach(
            bound.between, words.language, sets, np.flatnonzero(new), threshold, **shared
        )
        metrics = link_metrics(lexicon, found.a, found.b, new)
        metrics += translation_metrics(lexicon, found.labels, new)
        rows = ResultRows(active, selection, known, given=~new)
    else:
        shared["constraints"], known = settings.constraints, None
        found = induction.induce(bound.between, words.language, threshold, **shared)
        metrics = link_metrics(lexicon, found.a, found.b, ~new)
        rows = ResultRows(active, selection, None)
    progress("Storing", 0, None)
    rows.add_pairs(selection.word_ids[found.a], selection.word_ids[found.b], found.scores)
    aligned = settings.constraints == "transitive"
    rows.add_sets(np.arange(len(words)), _as_sets(found, words, threshold, aligned), 0, None)
    rows.note_scorer(chosen, bound, evaluated=bool(metrics))
    for kind, message in contradictions(selection, known):
        rows.note(kind, message)
    rows.add(t.metric, metric_rows(0, metrics, chosen.seen(selection)))
    pair_count = (len(words) ** 2 - int((np.bincount(words.language) ** 2).sum())) // 2
    with active.write(last=True) as connection:
        rows.store(connection)
        active.finish(connection, pair_count=pair_count, stored_pairs="links")


def _check(constraints: str, k: int, attaches: bool, keep_gold: bool) -> None:
    if constraints not in get_args(Constraints):
        hint = suggestion(constraints, get_args(Constraints))
        raise BadArgument(f"{option('constraints')} cannot be {constraints!r}.{hint}")
    if not 1 <= k <= 1000:
        raise BadArgument(f"{option('k')} is from 1 to 1000, not {k}.")
    if attaches and constraints != "transitive":
        raise BadArgument(
            f"{option('new_languages')} attaches words to sets, so it is always transitive."
        )
    if keep_gold and not attaches:
        raise BadArgument(
            f"{option('keep_gold')} gives away meanings, so here it needs "
            f"{option('new_languages')}."
        )


def _known_sets(
    selection: Selection,
    chosen: ChosenScorer,
    old: Indices,
    settings: RunSettings,
    workers: Workers,
) -> tuple[Indices, Judgements | None]:
    """The sets that a run would find for the words that keep their meanings; and any gold used."""
    words = selection.words
    names = [name for name in words.languages if name not in settings.new_languages]
    lexicon = choose_words(selection.dataset, names, words.notation)
    check_meanings(lexicon, chosen.kind == "adaptive")
    known = lexicon.judgements if settings.keep_gold else None
    bound = chosen.scorer.bind(lexicon.segmented, known, workers.anywhere)
    threshold, effort = chosen.scorer.threshold, settings.effort
    task = MeaningTask.of(lexicon, bound, threshold, "exact", effort, known)
    sets, count = np.zeros(len(words), np.int64), 0
    for result in workers.anywhere(task, range(len(lexicon.segmented.meanings))):
        labels = result.sets.partition.labels
        sets[old[lexicon.segmented.by_meaning[result.meaning]]] = labels + count
        count += len(labels)
    if known is None:
        return sets, None
    return sets, selection.lexicon.judged_only(words.is_of(names)).judgements


def _as_sets(found: Induction, words: Words, threshold: float, aligned: bool) -> FoundSets:
    """A word's confidence is the mean likeness of its links."""
    size = len(found.labels)
    ends, alike = np.append(found.a, found.b), np.tile(likeness(found.scores, threshold), 2)
    links = np.bincount(ends, minlength=size)
    confidence = np.bincount(ends, alike, size) / np.where(links > 0, links, np.nan)
    return FoundSets(
        Partition(found.labels, found.status, found.objective, found.bound),
        np.round(confidence, 4),
        np.full(size, np.nan),
        SetAligner.of(words).aligned(np.arange(size), found.labels) if aligned else None,
    )
