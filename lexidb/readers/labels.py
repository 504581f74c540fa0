"""Cognate labels as people write them, and the sets that they make."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lexidb.records import Gold, GoldSet, Member

_NO_LABEL = re.compile(r"-?0*|[-?–—]*|n/?a|nan|null|none|#.*[?!]|#n/a", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?: [\d:]+)?")
_NUMBERS = re.compile(r"[-!]?\d+\??(?:\s+[-!]?\d+\??)+")
_SHORT_LABEL = re.compile(r"[^\s:()]*")
_FLOAT = re.compile(r"(-?\d+)\.0+")
_LOAN = re.compile(r"-\w")


class Claim(NamedTuple):
    """That a word, or a part of it, is in a set."""

    label: str
    doubtful: bool = False
    morpheme: int | None = None
    segment_slice: str | None = None

    @property
    def is_loan(self) -> bool:
        return _LOAN.match(self.label) is not None


@lru_cache(maxsize=1 << 14)
def word_claims(cell: str) -> tuple[Claim, ...]:
    """The sets that a cell such as `7`, `-7`, `1, 2` or `1?` names."""
    cell = cell.strip()
    parts = [part.strip() for part in re.split("[,;]", cell)]
    if _NUMBERS.fullmatch(cell):
        parts = cell.split()
    elif not all(map(_SHORT_LABEL.fullmatch, parts)):
        parts = [cell]  # A label that quotes its meaning, such as "I, me:3".
    return tuple({claim.label: claim for claim in map(_claim, parts) if claim}.values())


def share_out(claims: Sequence[Claim], forms: int) -> list[Sequence[Claim]]:
    """The claims of each form in a cell: one each if there are as many, and otherwise all."""
    return [[claim] for claim in claims] if len(claims) == forms else [claims] * forms


def morpheme_claims(cell: str) -> tuple[Claim, ...]:
    """The set of each morpheme, from a cell such as `3 2`."""
    claims = enumerate(map(_claim, morpheme_labels(cell)), 1)
    return tuple(claim._replace(morpheme=number) for number, claim in claims if claim)


def morpheme_labels(cell: str) -> list[str]:
    return re.findall(r"[^\s,;+]+", cell)


def _claim(text: str) -> Claim | None:
    label = text.strip("?").removeprefix("!").strip()
    if whole := _FLOAT.fullmatch(label):
        label = whole[1]
    if _NO_LABEL.fullmatch(label) or _DATE.fullmatch(label):
        return None
    return Claim(label, "?" in (text[0], text[-1]))


def spanning_labels(
    claims: Sequence[Sequence[Claim]], meanings: Sequence[str]
) -> tuple[dict[str, list[str]], int]:
    """The labels that recur in several meanings, with those meanings, and the number of labels."""
    seen: dict[str, dict[str, None]] = defaultdict(dict)
    for meaning, own in zip(meanings, claims, strict=True):
        for claim in own:
            seen[claim.label][meaning] = None
    return {label: list(names) for label, names in seen.items() if len(names) > 1}, len(seen)


def add_sets(
    gold: Gold,
    claims: Sequence[Sequence[Claim]],
    scopes: Sequence[str | None],
    makes_pairs: bool = True,
) -> None:
    """Add the sets that each word's claims make. A label is unique within its word's scope."""
    sets: dict[tuple[str | None, str], GoldSet] = {}
    for word, (scope, own) in enumerate(zip(scopes, claims, strict=True)):
        for claim in own:
            if (scope, claim.label) not in sets:
                sets[scope, claim.label] = GoldSet(
                    claim.label, [], scope, claim.is_loan, makes_pairs
                )
            sets[scope, claim.label].members.append(Member(word, *claim[1:]))
        if own and makes_pairs:
            gold.judged.add(word)
    gold.sets += sets.values()
