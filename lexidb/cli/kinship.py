"""Who is related to whom, as a run's summary says it."""

import textwrap
from typing import TYPE_CHECKING

from lexidb.cli.common import print_table, show, some

if TYPE_CHECKING:
    from lexidb.jobs.reviewing.summary import Kinship

_MOST_PAIRS = 15
_MOST_NAMES = 12


def print_kinship(kinship: "Kinship") -> None:
    """Every pair of a few languages. Of more, the closest and the most distant."""
    from lexidb.history.kinship import SIGNIFICANT
    from lexidb.lexicon.names import listed

    pairs = sorted(kinship.pairs, key=lambda pair: -(pair.shared or 0))
    related = sum(pair.p_value < SIGNIFICANT for pair in pairs)
    text = (
        f"Kinship: {related:,} of {some(kinship.possible, 'pair')} of languages are more alike "
        f"than chance (p < {SIGNIFICANT:g} in a permutation test, corrected for their number)."
    )
    if len(kinship.groups) > 1:
        groups = [f"{own[0]} with {len(own) - 1:,} more" for own in kinship.groups]
        text += f" They make {len(groups):,} groups: {listed(groups, _MOST_NAMES)}."
    if related and kinship.isolated:
        text += f" No relative is shown for {listed(kinship.isolated, _MOST_NAMES)}."
    show(f"\n{textwrap.fill(text, 100)}\n")
    rows: list[tuple[object, ...]] = [(*pair[:2], pair.shared, pair.p_value) for pair in pairs]
    if len(rows) > _MOST_PAIRS:
        rows[3:-3] = [("...", None, None, None)]
    print_table(["language", "and", "shared", "p"], rows)
