"""The set F-scores, induction and Figures 2 to 5 of "Multilingual cognate identification"."""

import numpy as np

from lexidb.jobs.detecting.inducing import induce
from lexidb.jobs.detecting.setup import ChosenScorer, Selection
from lexidb.jobs.detecting.sweeping import Grid
from lexidb.jobs.editing.opening import Opened
from lexidb.lexicon.arrays import CERTAIN
from lexidb.papers.bench import (
    AS_PUBLISHED,
    PUBLISHED,
    Bench,
    PaperComparison,
    PaperFigure,
    Row,
    best,
    where,
)
from lexidb.scorers.protocol import ScorerOptions
from lexidb.writers.figures import Panel, draw_curves, draw_heat_map

ROMANCE = ["Italian", "Spanish", "Portuguese ST", "French", "Rumanian List"]
OTHER_ROMANCE = [
    *("Vlach", "Ladin", "Provencal", "Walloon", "French Creole C", "French Creole D"),
    *("Sardinian N", "Sardinian L", "Sardinian C", "Brazilian", "Catalan"),
]
THRESHOLDS = [n / 100 for n in range(0, 100, 2)]
INDUCTION_THRESHOLDS = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4)
_CONSTRAINTS = {"none": "LCSR", "one-to-one": "+ one-to-one", "transitive": "+ transitivity"}
_AXES = ("Recall (%)", "Precision (%)")


def reproduce(bench: Bench, dyen: str) -> list[PaperComparison]:
    sets = _partitioning(bench, dyen)
    _draw_cross_product(bench, dyen, "ilp-3-spanish-portuguese", "Spanish", "Portuguese ST")
    _draw_cross_product(bench, dyen, "ilp-4-french-rumanian", "French", "Rumanian List")
    return [sets, _induction(bench, dyen)]


def _partitioning(bench: Bench, dyen: str) -> PaperComparison:
    pam = bench.train(dyen, "paper-no-romance", without_languages=ROMANCE + OTHER_ROMANCE)
    default = ChosenScorer.new(bench.db, pam, ScorerOptions()).scorer.settings
    powers, aligns, measures = ([default[key]] for key in ("power", "align", "measure"))
    grid = Grid(
        ["lcsr", pam], powers, aligns, measures, THRESHOLDS, ("exact", "components", "none")
    )
    rows = where(bench.sweep(dyen, grid, ROMANCE, "spelling"), scope="all")
    entries = []
    for name, scorer in (("LCSR", "lcsr"), ("PAM, trained without Romance", pam)):
        for method in ("exact", "components"):
            top = best(where(rows, scorer=scorer, method=method, metric="set_f"))
            quoted = PUBLISHED["sets"][method] if scorer == "lcsr" else None
            entries += [
                PaperFigure(name, method, top["value"], quoted, top["run_id"]),
                PaperFigure(name, f"its threshold ({method})", f"{top['threshold']:g}"),
            ]
    curves = {
        name: _curve(where(rows, scorer="lcsr", method=method))
        for name, method in (("LCSR", "none"), ("LCSR + transitivity", "exact"))
    }
    panel = Panel("Cognates of the same meaning, five Romance lists", curves)
    draw_curves(bench.figure("ilp-2-pairs"), [panel], *_AXES)
    return PaperComparison("sets", "The best set F on five Romance lists", entries)


def _induction(bench: Bench, dyen: str) -> PaperComparison:
    entries, curves, paper = [], {}, PUBLISHED["induction"]
    for constraints, name in _CONSTRAINTS.items():
        rows = []
        for threshold in INDUCTION_THRESHOLDS:
            run_id = _induce(bench, dyen, ROMANCE, threshold, constraints)
            rows += (own := where(bench.rows("evaluations", run_id), scope="all"))
            quotes = (threshold, constraints) == (paper["threshold"], paper["constraints"])
            for part in ("precision", "recall"):
                value = best(where(own, metric=f"mean_pair_{part}"))["value"]
                column, quoted = f"{name} {part[0].upper()}", paper[part] if quotes else None
                entries.append(PaperFigure(f"{threshold}", column, value, quoted, run_id))
            if constraints == "transitive":
                (solved,) = bench.rows("partitions", run_id)
                outcome = f"{solved['objective']:.2f}, {solved['status']}"
                entries.append(PaperFigure(f"{threshold}", "objective", outcome, None, run_id))
        curves[name] = _curve(rows)
    panel = Panel("Lexicon induction, five Romance lists", curves)
    draw_curves(bench.figure("ilp-5-induction"), [panel], *_AXES)
    return PaperComparison(
        "induction", "Induction: precision (P) and recall (R) by threshold", entries
    )


def _induce(bench: Bench, dyen: str, names: list[str], threshold: float, constraints: str) -> int:
    return induce(
        bench.db,
        dyen,
        threshold=threshold,
        constraints=constraints,
        languages=names,
        judgements=AS_PUBLISHED,
        jobs=bench.jobs,
        progress=bench.progress,
    )


def _curve(rows: list[Row]) -> list[tuple[float, float]]:
    """Recall and precision, averaged over the language pairs, at each threshold."""
    recall, precision = (
        {row["threshold"]: 100 * row["value"] for row in where(rows, metric=f"mean_pair_{part}")}
        for part in ("recall", "precision")
    )
    return [(recall[threshold], value) for threshold, value in precision.items()]


def _draw_cross_product(bench: Bench, dyen: str, name: str, one: str, other: str) -> None:
    """LCSR of every word against every word. The meanings with no cognates come first."""
    run_id = _induce(bench, dyen, [one, other], 0.0, "none")
    selection = Selection.new(bench.db, Opened(dyen), [one, other], judgements=AS_PUBLISHED)
    lexicon = selection.lexicon
    pairs = [words for words in lexicon.segmented.by_meaning if len(words) == 2]
    cognate = [lexicon.judgements.levels(words)[0, 1] == CERTAIN for words in pairs]
    place = {
        word_id: position
        for position, number in enumerate(np.argsort(cognate, kind="stable"))
        for word_id in selection.word_ids[pairs[number]].tolist()
    }
    scores = np.zeros((len(pairs), len(pairs)))
    for row in bench.rows("pair_scores", run_id):
        if row["word_a"] in place and row["word_b"] in place:
            a, b = place[row["word_a"]], place[row["word_b"]]
            scores[(a, b) if row["language_a"] == one else (b, a)] = row["score"]
    title = f"LCSR; the first {cognate.count(False)} meanings are not cognate"
    draw_heat_map(bench.figure(name), scores, title, other, one)
