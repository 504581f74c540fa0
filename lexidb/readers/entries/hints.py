"""The columns that lexidb's own exports add, so that they read back as what was exported."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from lexidb.lexicon.columns import Objects, objects
from lexidb.lexicon.stamps import HEADER
from lexidb.readers.entry import Entries, either, places
from lexidb.readers.labels import Claim, word_claims


def restored_words(entries: Entries) -> Entries:
    """With their source IDs, notation and stamps again."""
    ids = either(_taken(entries, "LEXIDB_SOURCE_ID"), entries.source_id)
    spelt, ipa = np.equal(_taken(entries, "LEXIDB_NOTATION"), "spelling"), entries.ipa.copy()
    for at in places(spelt):
        if ipa[at][:1] + ipa[at][-1:] == "⟨⟩":
            ipa[at] = ""  # The spelling again, for LingPy's sake.
            entries.extra[at].pop("IPA", None)
    stamps = _taken(entries, HEADER)
    return replace(entries, source_id=ids, tokens_are_spelling=spelt, ipa=ipa, stamp=stamps)


def of_the_list(entries: Entries, header: str) -> str | None:
    """Take out a column that says something of the whole list, in whichever row."""
    return max((cells.pop(header, "") for cells in entries.extra), default="", key=len) or None


def restored_labels(entries: Entries) -> tuple[list[tuple[Claim, ...]], bool] | None:
    """Turn the integers that LingPy needs back into labels, by cells such as `17=A, B?`.

    A word whose integer was edited joins the set that the new integer stands for. Returns the
    claims, and whether they restart for each meaning; None if there are no such cells.
    """
    hints = [cells.pop("LEXIDB_LABEL", "").partition("=") for cells in entries.extra]
    written = [(integer.strip(), word_claims(cell)) for integer, _, cell in hints]
    integers_of: dict[str, set[str]] = defaultdict(set)
    for integer, claims in written:
        if claims:
            integers_of[_stem(claims[0])].add(integer.removeprefix("-"))
    if not integers_of:
        return None
    restarts = any(len(integers) > 1 for integers in integers_of.values())
    stands_for = {
        (meaning * restarts, integer.removeprefix("-")): _stem(claims[0])
        for meaning, (integer, claims) in zip(entries.meaning, written, strict=True)
        if claims
    }
    used = {_stem(claim) for _, claims in written for claim in claims}

    def restored(claim: Claim, meaning: str) -> Claim:
        stem = _stem(claim)
        label = stands_for.get((meaning * restarts, stem), f"new{stem}" if stem in used else stem)
        return claim._replace(label="-" * claim.is_loan + label)

    rows = zip(entries.claims, entries.meaning, written, strict=True)
    return [
        claims if claims and own == word_claims(integer) else tuple(restored(x, name) for x in own)
        for own, name, (integer, claims) in rows
    ], restarts


def _taken(entries: Entries, header: str) -> Objects:
    return objects(cells.pop(header, "").strip() for cells in entries.extra)


def _stem(claim: Claim) -> str:
    return claim.label[claim.is_loan :]
