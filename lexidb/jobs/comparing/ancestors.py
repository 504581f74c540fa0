"""Whose proto-forms are proposed: each family has an ancestor of its own."""

from collections.abc import Sequence

import numpy as np

from lexidb.jobs.detecting.comparison import ComparedSets
from lexidb.jobs.detecting.kinship import Families, families_of_words
from lexidb.lexicon.names import listed, unused_name


def ancestors_of(comparison: ComparedSets, proposed: Sequence[int]) -> tuple[list[str], list[str]]:
    """The name of each set's ancestor, and notes. Only the `proposed` sets have a proto-form."""
    cells, families = comparison.cells, _families(comparison)
    found: list[set[str]] = [set() for _ in comparison.set_ids]
    for own, language in zip(
        *(x[cells.counts].tolist() for x in (cells.sets, cells.language)), strict=True
    ):
        found[own].add(families[cells.languages[language]].family)
    heard = set[str]().union(*(found[own] for own in proposed))
    taken = comparison.whole.words.languages
    names = {own: unused_name(f"Proto-{own}", taken) for own in sorted(heard) if len(heard) > 1}
    common = unused_name("Proto", taken)
    ancestors = [names.get(min(own), common) if len(own) == 1 else common for own in found]
    if not heard:
        why = "no two languages are shown to be related"
        why = why if comparison.families else "no set has inherited words of two languages"
        return ancestors, [
            f"There is nothing to reconstruct, because {why}. If you know them to be related, "
            "judge their cognates, and reconstruct from the dataset or from a run with --keep-gold."
        ]
    notes, used = list[str](), {ancestors[own] for own in proposed}
    if own_ancestors := [name for name in names.values() if name in used]:
        notes.append(
            "The languages are not shown to be one family, so each family has an ancestor of its "
            f"own: {listed(own_ancestors)}."
        )
    if across := sum(len(found[own]) > 1 for own in proposed):
        notes.append(
            f"{across:,} of your own sets join languages that are not shown to be related. Their "
            f"proto-forms stand under the name {common}."
        )
    if alone := sorted(name for name in cells.languages if families[name].family not in heard):
        notes.append(f"These have no relative here, and so no proto-forms: {listed(alone)}.")
    return ancestors, notes


def _families(comparison: ComparedSets) -> Families:
    if comparison.families is not None:
        return comparison.families
    whole = comparison.whole
    judged = np.ones(len(whole.words), np.bool_)
    return families_of_words(
        whole.dataset, whole.lexicon, comparison.roles, judged, whole.lexicon.loans
    )
