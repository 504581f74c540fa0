"""Who is related to whom, as a run's summary says it."""

import textwrap
from typing import TYPE_CHECKING

from lexidb.cli.common import print_table, show, some

if TYPE_CHECKING:
    from lexidb.jobs.reviewing.summary import Relations

_MOST_PAIRS = 15


def print_kinship(relations: "Relations") -> None:
    """Every pair of a few languages. Of more, the closest and the most distant."""
    from lexidb.history.kinship.pairs import SIGNIFICANT
    from lexidb.jobs.reviewing.summary import verdict_on_families

    pairs, families = sorted(relations.pairs, key=lambda x: -(x.shared or 0)), relations.families
    alike = [pair for pair in pairs if pair.p_value < SIGNIFICANT]
    text = (
        f"Kinship: {verdict_on_families(families)} Taken alone, {len(alike):,} of "
        f"{some(relations.possible, 'pair')} of languages are more alike than chance "
        f"(p < {SIGNIFICANT:g} in a permutation test, corrected for their number)."
    )
    if across := [x for x in alike if families[x[0]].family_id != families[x[1]].family_id]:
        text += (
            f" The likeness of {some(len(across), 'pair')}, such as {across[0][0]} and "
            f"{across[0][1]}, does not show their families to be related. It may be due to loans."
        )
    show(f"\n{textwrap.fill(text, 100)}\n")
    rows: list[tuple[object, ...]] = [(*pair[:2], pair.shared, pair.p_value) for pair in pairs]
    if len(rows) > _MOST_PAIRS:
        rows[3:-3] = [("...", None, None, None)]
    print_table(["language", "and", "shared", "p"], rows)
