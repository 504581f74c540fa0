"""The adaptive scorer on plain spelling, with a model that has seen none of the languages.

python -m benchmarks.spelling DATA
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.detection import lexicon_in, measure, part, trained, training_lists
from lexidb.lexicon.model import Lexicon
from lexidb.scorers.protocol import Scorer

KESSLER = ("Albanian", "English", "French", "German", "Latin")
UNRELATED = ("Hawaiian", "Navajo", "Turkish")
ROMANCE = ("French", "Italian", "Portuguese ST", "Rumanian List", "Spanish")
UNSEEN = (
    *("albanian", "english", "takitaki", "german", "penn. dutch", "turkish", "gagauz"),
    *("french", "walloon", "provencal", "italian", "ladin", "sardinian", "spanish", "catalan"),
    *("portuguese", "brazilian", "rumanian", "vlach"),
)
"""How the names of the tested languages and their nearest kin begin. That is all of Romance."""


def invented_share(scorer: Scorer, listed: Lexicon) -> float:
    """Of the pairs with a word of an unrelated language, the share above the threshold."""
    bound = scorer.bind(listed.segmented, None, map)
    unrelated = np.isin(listed.segmented.languages, UNRELATED)[listed.segmented.language]
    scores = [
        bound.within(group)[np.triu(unrelated[group, None] | unrelated[group], 1)]
        for group in listed.segmented.by_meaning
    ]
    return float(np.mean(np.concatenate(scores) > scorer.threshold))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with train/, dyen/ and kessler/")
    data = parser.parse_args().data
    lists, kessler = training_lists(data), lexicon_in(data / "kessler/comparanda.xml")
    scorer = trained(
        [part(name, lists[name], lambda x: not x.lower().startswith(UNSEEN)) for name in lists]
    )
    five = part("kessler", kessler, KESSLER.__contains__)
    (ranked,) = measure(scorer, five, [scorer.threshold])
    print(f"Kessler, mean 11-point precision  {ranked['precision_11pt']:.3f}")
    (sets,) = measure(scorer, part("dyen", lists["dyen"], ROMANCE.__contains__), [scorer.threshold])
    print(f"Romance, set F                    {100 * sets['set_f']:.1f}")
    print(
        f"Unrelated pairs taken as cognate  {invented_share(scorer, part('kessler', kessler)):.2%}"
    )


if __name__ == "__main__":
    main()
