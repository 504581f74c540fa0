"""How many real lists in random layouts are read rightly, refused or misread."""

import sys
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import DATA, report
from benchmarks.random_sheets import Sheet, Truth, UsualSheet
from lexidb.errors import LexidbError
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import UNUSED
from lexidb.readers import read

SEEDS = range(60_000, 60_500)
"""For measuring only. Lower seeds serve the tests and the setting of weights."""
RESULTS = ("right", "warned", "refused", "misread")


def outcome(lists: list[Path], seed: int, folder: Path, kind: type = Sheet) -> tuple[str, str]:
    """One of `RESULTS`, and what happened. `warned` has the right words, no sets, and a warning."""
    sheet = kind(lists, seed)
    path = sheet.save(folder / f"sheet{seed}")
    steps = f"seed {seed} ({', '.join(dict.fromkeys(sheet.truth.steps))})"
    try:
        fault = difference((file := read(path)).lexicon, sheet.truth)
    except LexidbError as error:
        return "refused", f"{steps}: {str(error)[:150]!r}"
    is_warned = not file.lexicon.sets and any(note.kind == UNUSED for note in file.notes)
    if is_warned and not difference(file.lexicon, replace(sheet.truth, has_labels=False)):
        return "warned", f"{steps}: {fault}"
    return "misread" if fault else "right", f"{steps}: {fault}"


def difference(lexicon: Lexicon, truth: Truth) -> str:
    """Nothing, if the list has just the words and the cognate sets that were laid out."""
    languages = {short: name for name, short in truth.tabs.items()}
    found = [
        (languages.get(w.language, w.language), w.meaning, w.form) for w in lexicon.named_words()
    ]
    meanings = _meanings(found, truth)
    found = [(language, meanings.get(meaning, meaning), form) for language, meaning, form in found]
    wanted = defaultdict(set)
    for (language, meaning), words in truth.words.items():
        for form, label in words:
            wanted[meaning, label].add((language, meaning, form))
    words = set().union(*wanted.values())
    if sorted(found) != sorted(words):
        extra, lost = sorted(set(found) - words), sorted(words - set(found))
        return f"{len(extra)} words too many {extra[:2]}, {len(lost)} lost {lost[:2]}"
    sets = {frozenset(found[m.word] for m in own.members) for own in lexicon.cognate_sets()}
    expected = set(map(frozenset, wanted.values())) if truth.has_labels else set()
    return "" if sets == expected else f"{len(sets)} sets for {len(expected)}"


def _meanings(found: list[tuple[str, str, str]], truth: Truth) -> dict[str, str]:
    """Which meaning each name is, where it is another gloss of one that has the same words."""
    words, real = defaultdict(set), defaultdict(set)
    for language, meaning, form in found:
        words[meaning].add((language, form))
    for (language, meaning), own in truth.words.items():
        real[meaning] |= {(language, form) for form, _ in own}
    return {
        name: meaning
        for meaning, gloss in truth.glosses.items()
        for name in words
        if gloss and name.startswith(gloss) and words[name] == real[meaning]
    }


def main(seeds: range = SEEDS) -> None:
    lists, rows = sorted(DATA.glob("train/*.tsv")), []
    for name, kind in (("random", Sheet), ("small and usual", UsualSheet)):
        counts: Counter[str] = Counter()
        with TemporaryDirectory() as folder:
            for seed in seeds:
                result, story = outcome(lists, seed, Path(folder), kind)
                counts[result] += 1
                if result != "right":
                    print(result, story, file=sys.stderr)
        rows.append((name, *(counts[result] for result in RESULTS)))
    report("Layouts", ("sheets", *RESULTS), rows)
