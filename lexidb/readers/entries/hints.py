"""The columns that lexidb's own exports add, so that they read back as what was exported."""

from collections import defaultdict
from collections.abc import Sequence

from lexidb.lexicon.stamps import HEADER
from lexidb.readers.entry import Entry
from lexidb.readers.labels import Claim, word_claims


def restore_words(entries: Sequence[Entry]) -> None:
    """Give entries their source IDs and notation again."""
    for entry in entries:
        entry.source_id = entry.extra.pop("LEXIDB_SOURCE_ID", "").strip() or entry.source_id
        entry.tokens_are_spelling = entry.extra.pop("LEXIDB_NOTATION", "").strip() == "spelling"
        if entry.tokens_are_spelling and entry.ipa[:1] + entry.ipa[-1:] == "⟨⟩":
            entry.ipa = ""  # The spelling again, for LingPy's sake.
            entry.extra.pop("IPA", None)
        entry.stamp = entry.extra.pop(HEADER, "").strip()


def of_the_list(entries: Sequence[Entry], header: str) -> str | None:
    """Take out a column that says something of the whole list, in whichever row."""
    return max((entry.extra.pop(header, "") for entry in entries), default="", key=len) or None


def restore_labels(entries: Sequence[Entry]) -> bool | None:
    """Turn the integers that LingPy needs back into labels, by cells such as `17=A, B?`.

    A word whose integer was edited joins the set that the new integer stands for. Returns whether
    the labels restart for each meaning; None if there are no such cells.
    """
    hints = [entry.extra.pop("LEXIDB_LABEL", "").partition("=") for entry in entries]
    written = [(integer.strip(), word_claims(cell)) for integer, _, cell in hints]
    integers_of: dict[str, set[str]] = defaultdict(set)
    for integer, claims in written:
        if claims:
            integers_of[_stem(claims[0])].add(integer.removeprefix("-"))
    if not integers_of:
        return None
    restarts = any(len(integers) > 1 for integers in integers_of.values())
    stands_for = {
        (entry.meaning * restarts, integer.removeprefix("-")): _stem(claims[0])
        for entry, (integer, claims) in zip(entries, written, strict=True)
        if claims
    }
    used = {_stem(claim) for _, claims in written for claim in claims}

    def restored(claim: Claim, meaning: str) -> Claim:
        stem = _stem(claim)
        label = stands_for.get((meaning * restarts, stem), f"new{stem}" if stem in used else stem)
        return claim._replace(label="-" * claim.is_loan + label)

    for entry, (integer, claims) in zip(entries, written, strict=True):
        is_unedited = claims and tuple(entry.claims) == word_claims(integer)
        entry.claims = claims if is_unedited else [restored(c, entry.meaning) for c in entry.claims]
    return restarts


def _stem(claim: Claim) -> str:
    return claim.label[claim.is_loan :]
