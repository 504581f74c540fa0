"""How the cells of a sheet are written: placeholders, labels beside words, and what 0 means."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from lexidb.readers.entry import Entries, either, filled
from lexidb.readers.glosses import is_prose
from lexidb.readers.layout.contents import spread
from lexidb.readers.layout.likeness import (
    Labelled,
    by_meaning,
    counts_from_zero,
    labels_fit,
    likeness,
    zero_is_a_set,
)

Place = Literal["apart", "before", "after"]

LABEL_IN_CELL: dict[Place, re.Pattern[str]] = {
    "before": re.compile(r"(?P<label>\d{1,2}(?:\s*[,&]\s*\d{1,2})*)[.:)]?\s+(?P<form>\D.*)"),
    "after": re.compile(r"(?P<form>.*\S)\s*[(\[{](?P<label>\d{1,2}|[A-Z])[)\]}]"),
}
_NO_WORD = re.compile(r"[(\[<].*[)\]>]|[A-Z./]{2,}|([a-z])\1{2,}|(?:[a-z]+\.){2,}")


def find_placeholders(entries: Entries) -> list[str]:
    """Texts that stand for too many meanings to be a word, and are unlike their neighbours."""
    uncut = ~filled(entries.tokens)
    texts = list(map(str.strip, either(entries.form[uncut], entries.ipa[uncut])))
    common = {x for x, count in Counter(texts).items() if count > 2 and any(map(str.isalpha, x))}
    meanings: dict[str, set[str]] = defaultdict(set)
    neighbours: dict[str, list[str]] = defaultdict(list)
    for meaning, text in zip(entries.meaning[uncut], texts, strict=True):
        neighbours[meaning].append(text)
        if text in common:
            meanings[text].add(meaning)
    # Short words have homonyms. A placeholder has far more than the words next in that.
    counts = [*sorted(map(len, meanings.values()), reverse=True), *[1] * 4]
    too_many = max(8, 0.06 * len(neighbours), 4 * counts[3])
    sample = spread(texts, 200)
    looks_count = 2 * sum(bool(_NO_WORD.fullmatch(text)) for text in set(sample)) < len(set(sample))

    def is_placeholder(text: str) -> bool:
        is_odd = (looks_count and _NO_WORD.fullmatch(text)) or (" " in text and is_prose(text))
        if len(meanings[text]) < (3 if is_odd else too_many):
            return False
        beside = (spread(neighbours[name], 10) for name in spread(sorted(meanings[text]), 20))
        others = [other for own in beside for other in own if other != text]
        return fmean(likeness(text, other) for other in others) < 0.2 if others else bool(is_odd)

    return list(filter(is_placeholder, meanings)) if len(set(sample)) > 4 else []


def find_labels_in_cells(entries: Entries) -> Place:
    """Where in its cell nearly every word has a label that fits it: before, after or apart."""
    sample = spread(entries.form.tolist(), 200)
    for place, pattern in LABEL_IN_CELL.items():
        if sum(bool(pattern.fullmatch(form)) for form in sample) > 0.7 * len(sample):
            found = zip(entries.meaning, map(pattern.fullmatch, entries.form), strict=True)
            if labels_fit(by_meaning([(x, m["form"], m["label"]) for x, m in found if m])):
                return place
    return "apart"


def starts_from_zero(entries: Entries) -> bool:
    """Whether 0 might be a class, however it is read."""
    meanings = _labelled(entries)
    return counts_from_zero(meanings) and any(
        x not in ("", "0") for own in meanings for _, x in own
    )


def _labelled(entries: Entries) -> Sequence[Labelled]:
    columns = entries.meaning, entries.text, entries.label
    return by_meaning(zip(*(own[filled(entries.label)] for own in columns), strict=True))


def find_zero(entries: Entries, is_usual: bool) -> Literal["unjudged", "set"]:
    """Under a usual header 0 means unjudged, so there it takes more than words that are alike."""
    if not (zeros := entries.label.tolist().count("0")):
        return "unjudged"
    meanings = _labelled(entries)
    is_common = 10 * zeros > int(filled(entries.label).sum())
    are_alike = is_common and zero_is_a_set(meanings)
    if counts_from_zero(meanings):
        return "set" if _starts_a_count(entries, meanings, are_alike) else "unjudged"
    return "set" if are_alike and not is_usual else "unjudged"


def _starts_a_count(entries: Entries, meanings: Sequence[Labelled], are_alike: bool) -> bool:
    """Where nearly every meaning starts with 0, that may yet mean one of three other things."""
    others = [[label for _, label in own if label not in ("", "0")] for own in meanings]
    if 6 * sum(map(bool, others)) < len(meanings):
        return False  # Judging has hardly begun.
    if not are_alike and not any(own.count(label) == 1 for own in others for label in own):
        return False  # It marks the words that have no cognate.
    is_zero = entries.label == "0"
    is_set = filled(entries.label) & ~is_zero
    judged = set(entries.meaning[is_set])
    zeros = zip(entries.language[is_zero], entries.meaning[is_zero], strict=True)
    if not {x for x, meaning in zeros if meaning in judged}.isdisjoint(entries.language[is_set]):
        return True
    # Some languages have only zeros. They are unjudged if their words are like the others'.
    best = [
        max((likeness(word, other) for other, label in own if label != "0"), default=0)
        for own in meanings
        for word, zero in own
        if zero == "0" and any(label != "0" for _, label in own)
    ]
    return 5 * sum(x > 0.5 for x in best) < len(best)
