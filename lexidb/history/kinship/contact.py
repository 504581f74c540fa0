"""Whether two groups that are alike have borrowed from each other, or have inherited.

Inherited words survive in the meanings that are stable within each group, and in the basic ones.
Loans fall anywhere, and rather on the other meanings.
"""

import numpy as np

from lexidb.history.kinship.groups import OnsetProfile, Resemblance

MOST_BORROWED = 2.0
"""Groups that earn more points a meaning above chance share too much for loans."""
STABLE_LEAN, BASIC_LEAN = 0.4, 0.0
"""How much inherited likeness grows at least, as a share of its mean, with one standard deviation
in how stable and how basic a meaning is."""
BASIC_WEIGHT = 2.0
"""That is the better sign of the two, since an old loan is as stable as an inherited word."""
MARGIN = 1.0
"""False loans are worse than missed ones. So if there is only one of the two signs, the lean
must fall short by so many standard errors."""
LONG_LIST = 300
"""A list with more meanings has mostly such as are readily borrowed."""
BASIC_DEVIATIONS, MORE_BASIC = 2.5, 1.5
"""In such a list, the basic meanings of relatives earn so many standard deviations above chance,
and so many times as much as the other meanings."""
_FEWEST_MEANINGS, _FEWEST_BASIC = 25, 40


def too_alike_for_loans(found: Resemblance) -> bool:
    return bool(found.excess.sum() > MOST_BORROWED * len(found.excess))


def lacks_basic_words(found: Resemblance, basic: np.ndarray) -> bool:
    """Whether, in a long list, they are alike only outside the meanings that `basic` flags."""
    is_basic = basic[found.meanings]
    least = BASIC_DEVIATIONS * found.deviation * np.sqrt(is_basic.sum() / max(len(is_basic), 1))
    return _is_long(is_basic) and bool(found.excess[is_basic].sum() < least)


def looks_borrowed(
    found: Resemblance, one: OnsetProfile, other: OnsetProfile, basic: np.ndarray
) -> bool:
    """`basic` flags meanings."""
    excess, is_basic = found.excess, basic[found.meanings]
    if _is_long(is_basic):
        leans = excess[is_basic].mean() >= MORE_BASIC * excess[~is_basic].mean()
        return not leans or lacks_basic_words(found, basic)
    cues = [((one.stability + other.stability)[found.meanings], STABLE_LEAN, 1.0)]
    if min(np.count_nonzero(is_basic), np.count_nonzero(~is_basic)) >= _FEWEST_MEANINGS:
        cues.append((is_basic.astype(np.float64), BASIC_LEAN, BASIC_WEIGHT))
    weights = [
        weight * ((cue - cue.mean()) / cue.std() - lean)
        for cue, lean, weight in cues
        if cue.std() > 1e-9
    ]
    if not weights:
        return False
    shortfall = -excess * np.sum(weights, axis=0)
    margin = MARGIN * shortfall.std() / np.sqrt(len(excess)) * (len(weights) == 1)
    return bool(shortfall.mean() > margin)


def _is_long(is_basic: np.ndarray) -> bool:
    return len(is_basic) > LONG_LIST and bool(np.count_nonzero(is_basic) >= _FEWEST_BASIC)
