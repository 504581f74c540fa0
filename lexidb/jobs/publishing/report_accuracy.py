"""How runs have fared against gold: precision-recall curves, and a dataset's history."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lexidb.db.derived import load_curve, store_curve
from lexidb.db.engine import Database
from lexidb.db.results import stored_pairs
from lexidb.db.runs import StoredRun
from lexidb.evaluate.links import cognate_pairs, countable_links
from lexidb.evaluate.ranking import Flags
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.reviewing.summary import summarise
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.model import Lexicon
from lexidb.writers.report.findings import Curve, Evaluation

Points = list[tuple[float, float, float]]

_MOST_RIVALS = 3
_POINTS = 200
_RANKED_BY = ("bcubed_f", "pair_f", "set_f", "precision_11pt", "pair_precision", "pair_recall")
_SHOWN = ["precision_11pt"] + [
    f"{measure}_{part}"
    for measure in ("bcubed", "pair", "set", "morpheme_bcubed", "loan")
    for part in ("precision", "recall", "f")
]


def curves(
    db: Database, run: StoredRun, selection: Selection, given: Flags, history: Sequence[StoredRun]
) -> list[Curve]:
    """The run's curve, then the latest of each other scorer that had exactly the same task.

    The pairs that count are those that the run's own pair metrics count.
    """
    rivals = {r.scorer: r for r in history if r.scorer != run.scorer and _task(r) == _task(run)}
    found = []
    for each in [run, *sorted(rivals.values(), key=lambda r: -r.id)[:_MOST_RIVALS]]:
        with db.read() as connection:
            points: Points | None = load_curve(connection, each.id)
        if not points:
            if (points := _points(db, each, selection.lexicon, given)) is None:
                return []
            store_curve(db, each.id, points)
        found.append(Curve(each.id, each.scorer, each.stored_pairs or "", points))
    return found


def _points(db: Database, run: StoredRun, lexicon: Lexicon, given: Flags) -> Points | None:
    """None if no cognate pair counts."""
    cognates = cognate_pairs(lexicon)
    wanted = int(_counts(lexicon, given, run, *np.divmod(cognates, len(given))).sum())
    if not wanted:
        return None
    with db.read() as connection:
        word_a, word_b, scores = stored_pairs(connection, run.id)
    a, b = (np.searchsorted(lexicon.words.id, ids) for ids in (word_a, word_b))
    counted = _counts(lexicon, given, run, a, b)
    right = np.isin((a * len(given) + b)[counted], cognates, kind="sort")
    return precision_recall(scores[counted], right, wanted)


def precision_recall(scores: Scores, right: Flags, wanted: int) -> Points:
    """Recall, precision and the lowest score taken, at up to a few hundred cuts of the ranking.

    No cut parts equal scores. `wanted` counts every cognate pair, even those not among `scores`.
    """
    order = np.argsort(-scores, kind="stable")
    ranked, found = scores[order], np.cumsum(right[order])
    cuts = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], len(ranked) > 0))
    if len(cuts) > _POINTS:
        # Even steps of recall, and even steps of rank for the tail, where recall hardly moves.
        steps = np.linspace(0, 1, _POINTS)
        by_recall = np.searchsorted(found[cuts], steps * found[-1])
        by_rank = np.searchsorted(cuts, steps[::10] * cuts[-1])
        cuts = cuts[np.unique([*by_recall, *by_rank, len(cuts) - 1])]
    columns = (found[cuts] / wanted, found[cuts] / (cuts + 1), ranked[cuts])
    return list(zip(*(column.tolist() for column in columns), strict=True))


def evaluation(db: Database, run: StoredRun) -> Evaluation | None:
    """A line of the history, if the run has metrics. A sweep is shown by its best setting."""
    summary = summarise(db, run.id)
    ranks = [[metrics.get(name, 0.0) for name in _RANKED_BY] for metrics in summary.metrics]
    best = ranks.index(max(ranks))
    metrics, setting = summary.metrics[best], summary.settings[best]
    if not metrics:
        return None
    remarks = {
        f"run {run.of_run_id} evaluated again": run.kind == "evaluate",
        f"best of {len(ranks):,} settings, picked on these words": run.kind == "sweep",
        "some of the meanings": run.settings.meanings,
        "meanings hidden": run.settings.constraints,
        "given judgements, which are not counted": run.settings.keep_every
        or run.settings.keep_gold,
        "trained on some of these languages": "seen in training" in dict(summary.notes),
    }
    return Evaluation(
        run.id,
        f"{run.finished_at:%Y-%m-%d}",
        setting.scorer,
        setting.threshold,
        run.seen.gold.name if run.seen.gold else None,
        len(run.settings.languages),
        [remark for remark, holds in remarks.items() if holds],
        {name: metrics[name] for name in _SHOWN if name in metrics},
    )


def _task(run: StoredRun) -> tuple[Any, ...]:
    own = run.settings
    chosen = own.languages, own.meanings, own.keep_every, own.keep_gold, list(own.new_languages)
    return run.kind, run.seen, *chosen


def _counts(lexicon: Lexicon, given: Flags, run: StoredRun, a: Indices, b: Indices) -> Flags:
    judged = lexicon.judgements.judged
    counts = judged[a] & judged[b] & ~(given[a] & given[b])
    return counts & countable_links(lexicon, a, b) if run.kind == "induce" else counts
