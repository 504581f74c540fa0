"""Cognate labels as people write them."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

_NO_LABEL = re.compile(r"-?0*|[-?–—*._]*|n/?a|nan|null|none|#(?:.*[?!])?|#n/a", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?: [\d:]+)?")
_NUMBERS = re.compile(r"[-!]?\d+\??(?:\s+[-!]?\d+\??)+")
_SHORT_LABEL = re.compile(r"[^\s:()]*")
_AS_NUMBER = re.compile(r"-?\d{1,15}(?:\.0+|\.\d{1,15}[eE]\+?\d\d?|[eE]\+\d\d?)")
_PLAIN = str.maketrans("０１２３４５６７８９−–", "0123456789--")
ROUNDED = re.compile(r"-?\d+(\.\d{1,5})?[eE]\+(0?[6-9]|[1-9]\d)")
"""A long number as a narrow spreadsheet column shows it, without its last digits."""
_LOAN = re.compile(r"-\w")


class Claim(NamedTuple):
    """That a word, or a part of it, is in a set."""

    label: str
    doubtful: bool = False
    morpheme: int | None = None
    segment_slice: str | None = None
    is_loan: bool = False
    """The word was borrowed from the set that the label names after its minus."""


def names_loans(label: str) -> bool:
    return _LOAN.match(label) is not None


def split_labels(cell: str) -> list[str]:
    cell = cell.strip()
    if _NUMBERS.fullmatch(cell):
        return cell.split()
    parts = [part.strip() for part in re.split("[,;&]|(?<=\\d)\\s*[/+]\\s*(?=\\d)", cell)]
    # A label may quote its meaning, commas and all: "I, me:3".
    return parts if all(map(_SHORT_LABEL.fullmatch, parts)) else [cell]


@lru_cache(maxsize=1 << 14)
def word_claims(cell: str, zero_is_a_set: bool = False) -> tuple[Claim, ...]:
    """The sets that a cell such as `7`, `-7`, `1, 2` or `1?` names."""
    if cell.isdecimal() and cell.isascii():
        return (Claim(cell),) if zero_is_a_set or cell.strip("0") else ()
    parts = split_labels(cell)
    claims = [Claim(part) if zero_is_a_set and part == "0" else _claim(part) for part in parts]
    return tuple({claim.label: claim for claim in claims if claim}.values())


def share_out(cell: str, forms: int) -> list[str]:
    """The labels of each of several forms: one each if there are as many, and otherwise all."""
    parts = split_labels(cell) if forms > 1 else [cell.strip()]
    return parts if len(parts) == forms else [cell.strip()] * forms


def morpheme_claims(cell: str) -> tuple[Claim, ...]:
    """The set of each morpheme, from a cell such as `3 2`."""
    claims = enumerate(map(_claim, morpheme_labels(cell)), 1)
    return tuple(claim._replace(morpheme=number) for number, claim in claims if claim)


def morpheme_labels(cell: str) -> list[str]:
    return re.findall(r"[^\s,;+]+", cell)


@lru_cache(maxsize=1 << 14)
def _claim(text: str) -> Claim | None:
    label = text.strip("?").removeprefix("!").strip().translate(_PLAIN)
    if _AS_NUMBER.fullmatch(label) and not ROUNDED.fullmatch(label) and float(label).is_integer():
        label = str(int(float(label)))  # A spreadsheet wrote 1 as 1.0 or 1.00E+00.
    if _NO_LABEL.fullmatch(label) or _DATE.fullmatch(label):
        return None
    return Claim(label, "?" in (text[0], text[-1]), is_loan=names_loans(label))


def spanning_labels(uses: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """The labels that recur in several meanings, with those meanings."""
    seen = defaultdict(list)
    for label, meaning in dict.fromkeys(uses):
        seen[label].append(meaning)
    return {label: names for label, names in seen.items() if names[1:]}


def seem_to_restart(
    uses: Iterable[tuple[str, Hashable]], words: Iterable[tuple[Hashable, Hashable]]
) -> bool:
    """Whether labels restart for each meaning. `words` has each word's language and meaning.

    Most labels recur in several meanings if they restart, but so they do in a dictionary. There few
    languages share a gloss, and no label is used in most of the meanings.
    """
    uses = set(uses)
    counts = Counter(label for label, _ in uses).values()
    if 2 * sum(count > 1 for count in counts) <= len(counts):
        return False
    labelled = {meaning for _, meaning in uses}
    cells = {own for own in words if own[1] in labelled}
    is_sparse = 3 * len(cells) < 2 * len(labelled) * len({language for language, _ in cells})
    return not is_sparse or 2 * max(counts) > len(labelled)
