"""Table 2 and Figure 1 of "String similarity measures and PAM-like matrices"."""

import statistics
from collections import Counter
from itertools import combinations

from lexidb.align.measures import MEASURES
from lexidb.jobs.detecting.setup import Selection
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
from lexidb.writers.figures import Panel, draw_curves

TESTED = ["Albanian", "English", "French", "German", "Latin"]
TESTED_IN_DYEN = [
    *("English ST", "Takitaki", "German ST", "Penn. Dutch"),
    *("French", "Walloon", "French Creole C", "French Creole D"),
    *("Albanian T", "Albanian Top", "Albanian G", "Albanian K", "Albanian C", "ALBANIAN"),
]
"""With their nearest kin."""
DEVELOPMENT = [
    *("Rumanian List", "Catalan", "Ladin", "Sardinian N", "Icelandic ST", "Frisian", "Faroese"),
    *("Irish A", "Welsh N", "Breton ST", "Lithuanian ST", "Latvian", "Czech", "Russian"),
    *("Greek Mod", "Greek K", "Hindi", "Persian List", "Armenian Mod"),
]
"""Dyen's languages on which settings are picked. Neither DAY6 nor the test has any of them."""
_TITLE = "Table 2: 11-point precision on Kessler's lists. ALINE and Kondrak 2009 read his stems"
_ALIGNMENTS = {"NW": "global", "SW": "local"}
_SUMMARIES = {
    "average": statistics.mean,
    "standard deviation": statistics.stdev,
    "variance": statistics.variance,
    "median": statistics.median,
}


def reproduce(bench: Bench, dyen: str, kessler: str, stems: str) -> list[PaperComparison]:
    families = {
        name: bench.train(dyen, f"paper-{name.lower()}", preset=name.lower())
        for name in ("DAY6", "DAY6b")
    }
    rows = bench.sweep(kessler, Grid(list(families.values()), range(11)), TESTED, "spelling")
    means = where(rows, scope="all")
    others = bench.sweep(dyen, Grid(list(families.values())), DEVELOPMENT, "spelling")
    columns = _rivals(bench, dyen, kessler, stems)
    picked = []
    for family, scorer in families.items():
        for short, align in _ALIGNMENTS.items():
            name, own = f"{family} {short}", where(means, scorer=scorer, align=align)
            top = best([row for row in own if row["power"]])
            columns[name] = where(rows, cell=top["cell"])
            chosen = best(where(others, scope="all", scorer=scorer, align=align))
            fair = best(where(own, power=chosen["power"], measure=chosen["measure"]))
            picked += _two_ways(name, top, fair)
    _draw(bench, where(means, scorer=families["DAY6b"]))
    table = _column("cognates", _cognate_shares(bench, kessler), None)
    for name, found in columns.items():
        table += _column(name, {row["scope"]: row["value"] for row in found}, found[0]["run_id"])
    return [
        PaperComparison("ranking", _TITLE, table),
        PaperComparison("picking", "Table 2's PAM settings, picked on Kessler and on Dyen", picked),
    ]


def _rivals(bench: Bench, dyen: str, kessler: str, stems: str) -> dict[str, list[Row]]:
    """The rows of each system that the paper compares its own with."""
    hmm, llw, dbn = (
        bench.train(dyen, f"paper-{kind}", kind=kind, without_languages=TESTED_IN_DYEN)
        for kind in ("hmm", "llw", "dbn")
    )
    cordi = bench.train(dyen, "paper-cordi", kind="cordi", languages=DEVELOPMENT)
    spelled = bench.sweep(kessler, Grid(["nedit", llw, hmm, dbn]), TESTED, "spelling")
    of_stems, of_words = (
        bench.sweep(dataset, Grid(["aline", cordi]), TESTED, "phonetic")
        for dataset in (stems, kessler)
    )
    return {
        "NEDIT": where(spelled, scorer="nedit"),
        "LLW": where(spelled, scorer=llw),
        "PHMM": where(spelled, scorer=hmm, measure="viterbi"),
        "PHMM forward": where(spelled, scorer=hmm, measure="forward"),
        "DBN": where(spelled, scorer=dbn),
        "ALINE": where(of_stems, scorer="aline"),
        "Kondrak 2009": where(of_stems, scorer=cordi),
        "ALINE, words": where(of_words, scorer="aline"),
        "Kondrak 2009, words": where(of_words, scorer=cordi),
    }


def _two_ways(name: str, top: Row, fair: Row) -> list[PaperFigure]:
    entries = []
    for way, row in (("Kessler", top), ("Dyen", fair)):
        quoted = _quoted(name)["average"] if way == "Kessler" else None
        entries += [
            PaperFigure(name, f"picked on {way}", f"PAM{row['power']} {row['measure']}"),
            PaperFigure(name, f"average, by {way}'s pick", row["value"], quoted, row["run_id"]),
        ]
    return entries


def _quoted(column: str) -> dict[str, float]:
    table = PUBLISHED["ranking"]
    if column not in table["columns"]:
        return table["only_in_the_text"].get(column, {})
    rows = table["pairs"] | table["summary"]
    return {row: values[table["columns"].index(column)] for row, values in rows.items()}


def _column(name: str, values: dict[str, float], run_id: int | None) -> list[PaperFigure]:
    computed = {pair: values[pair] for pair in PUBLISHED["ranking"]["pairs"]}
    computed |= {row: sum_up(list(computed.values())) for row, sum_up in _SUMMARIES.items()}
    return [
        PaperFigure(row, name, v, _quoted(name).get(row), run_id) for row, v in computed.items()
    ]


def _cognate_shares(bench: Bench, kessler: str) -> dict[str, float]:
    lexicon = Selection.new(bench.db, Opened(kessler), TESTED, judgements=AS_PUBLISHED).lexicon
    pairs: Counter[str] = Counter()
    cognate: Counter[str] = Counter()
    for words in lexicon.segmented.by_meaning:
        levels = lexicon.judgements.levels(words)
        for a, b in combinations(range(len(words)), 2):
            names = sorted(
                lexicon.segmented.languages[n] for n in lexicon.segmented.language[words[[a, b]]]
            )
            pairs[" / ".join(names)] += 1
            cognate[" / ".join(names)] += int(levels[a, b] == CERTAIN)
    return {name: cognate[name] / count for name, count in pairs.items()}


def _draw(bench: Bench, means: list[Row]) -> None:
    panels = [
        Panel(
            f"DAY6b, {align} alignment ({short})",
            {
                measure: [
                    (r["power"], r["value"]) for r in where(means, align=align, measure=measure)
                ]
                for measure in MEASURES
            },
        )
        for short, align in _ALIGNMENTS.items()
    ]
    draw_curves(bench.figure("pam-1-powers"), panels, "PAM matrix", "Mean 11-point precision")
