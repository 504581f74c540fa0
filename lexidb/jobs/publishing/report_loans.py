"""What the word list itself says of its loans."""

from collections.abc import Mapping

import numpy as np

from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import header_key
from lexidb.readers.cells import LOAN_HEADERS, is_loan, is_yes

_DONORS = [*map(header_key, ("Loan_Source_languoid", "donor")), *sorted(LOAN_HEADERS)]
_SOURCE_FORM = header_key("Loan_Source_form")


def marked_loans(gold: Lexicon | None) -> dict[int, str]:
    """By position, the words that are marked as loans, each with any source that the list names."""
    if not gold:
        return {}
    return {at: _source(gold.words.extra[at]) for at in np.flatnonzero(gold.loans).tolist()}


def _source(cells: Mapping[str, str]) -> str:
    """A column of loans may hold a yes or a score in place of the donor's name."""
    by_key = {header_key(header): cell for header, cell in cells.items()}
    named = (by_key.get(key, "") for key in _DONORS)
    donors = (x for x in named if is_loan(x) and not is_yes(x) and any(map(str.isalpha, x)))
    return f"{next(donors, '')} {by_key.get(_SOURCE_FORM, '')}".strip()
