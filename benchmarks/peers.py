"""LingPy's and LingRex's methods as processes: `python -m benchmarks.peers METHOD LIST OUT`."""

import json
import random
import sys
from pathlib import Path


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


if __name__ == "__main__":
    random.seed(0)
    method, source, target = sys.argv[1:]
    Path(target).write_text(json.dumps(globals()[method](source)))
