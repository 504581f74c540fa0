"""LingPy's and LingRex's methods as processes: `python -m benchmarks.peers METHOD LIST OUT`."""

import json
import random
import sys
from collections.abc import Callable
from functools import partial as partial_function
from pathlib import Path

from benchmarks.tables import by_set, table


def lexstat(path: str) -> dict:
    """Each word's set, by LexStat-Infomap."""
    from lingpy import LexStat

    words = LexStat(path)
    words.get_scorer(runs=1000)
    words.cluster(method="lexstat", threshold=0.55, cluster_method="infomap", ref="found")
    return {key: words[key, "found"] for key in words}


def partial(path: str) -> dict:
    """The label of each word's morphemes, by LexStat's partial method."""
    from lingpy.compare.partial import Partial

    words = Partial(path)
    words.get_partial_scorer(runs=1000)
    words.partial_cluster(method="lexstat", threshold=0.55, cluster_method="infomap", ref="found")
    return {key: list(words[key, "found"]) for key in words}


def closest_match(path: str) -> list:
    """The words within a normalised edit distance of 0.6 of Spanish's for their meaning."""
    from lingpy import Wordlist, edit_dist

    words = Wordlist(path)
    donors = words.get_dict(col="Spanish")
    return [
        key
        for key in words
        if words[key, "doculect"] != "Spanish"
        and any(
            edit_dist(words[key, "tokens"], words[other, "tokens"], normalized=True) < 0.6
            for other in donors.get(words[key, "concept"], ())
        )
    ]


def across_families(path: str) -> list:
    """The words of the sets that cross between families, by LingRex with its published settings."""
    from lingpy.compare.partial import Partial
    from lingrex.borrowing import external_cognates, internal_cognates
    from lingrex.cognates import common_morpheme_cognates

    words = Partial(path)
    internal_cognates(
        words,
        partial=True,
        runs=1000,
        ref="inner",
        method="lexstat",
        threshold=0.5,
        cluster_method="infomap",
    )
    common_morpheme_cognates(words, cognates="inner", ref="inner_whole")
    external_cognates(words, cognates="inner_whole", ref="outer", threshold=0.35)
    return [key for key in words if words[key, "outer"]]


def alignments(path: str) -> dict:
    """Each word's row, by LingPy's library alignment with one round of refinement."""
    from lingpy import Multiple

    found = {}
    for rows in by_set(table(Path(path))).values():
        words = Multiple([row["TOKENS"].split() for row in rows])
        words.lib_align()
        words.iterate_similar_gap_sites()
        found |= {row["ID"]: own for row, own in zip(rows, words.alm_matrix, strict=True)}
    return found


def reflexes(path: str) -> dict:
    """By language, its test words by set, from LingRex's correspondence patterns."""
    rows = table(Path(path))
    tested = sorted({row["DOCULECT"] for row in rows if row["PART"] == "test"})
    return {name: _by_patterns(rows, name, lambda row: row["PART"] == "test") for name in tested}


def proto(path: str) -> dict:
    """The same for the proto-forms of every tenth set."""
    rows = table(Path(path))
    tenth, name = set(list(by_set(rows))[9::10]), rows[0]["DOCULECT"]
    return {name: _by_patterns(rows, name, lambda row: row["COGID"] in tenth)}


def _by_patterns(rows: list[dict], language: str, is_hidden: Callable[[dict], bool]) -> dict:
    from lingrex.reconstruct import CorPaRClassifier, PatternReconstructor, transform_alignment

    hidden = {row["COGID"] for row in rows if row["DOCULECT"] == language and is_hidden(row)}
    taught = {row["COGID"] for row in rows if row["DOCULECT"] == language} - hidden
    data: dict = {0: ["doculect", "concept", "form", "tokens", "cogid"]}
    for row in rows:
        if row["COGID"] in taught:
            cells = row["DOCULECT"], row["CONCEPT"], row["TOKENS"], row["TOKENS"].split()
            data[len(data)] = [*cells, int(row["COGID"])]
    model = PatternReconstructor(data, language, ref="cogid", fuzzy=False)
    traits = partial_function(transform_alignment, prosody=True, startend=True)
    model.fit(clf=CorPaRClassifier(), func=traits)
    found = {}
    for label, own in by_set(rows).items():
        own = [row for row in own if row["DOCULECT"] in model.languages]
        if label in hidden and own:
            words, names = [row["TOKENS"].split() for row in own], [row["DOCULECT"] for row in own]
            found[label] = list(model.predict(words, names))
    return found


if __name__ == "__main__":
    random.seed(0)
    method, source, target = sys.argv[1:]
    Path(target).write_text(json.dumps(globals()[method](source)))
