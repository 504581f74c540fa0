"""The table of sounds, which is seeds/sounds.tsv. In it `-` is an empty cell.

A segment that it lacks, or for which it has an empty cell, goes by its letters without diacritics.
The shipped models number the basic sounds in the order of their rows.
"""

from typing import NamedTuple

from lexidb.system.resources import SEEDS


class Description(NamedTuple):
    """For a vowel, place is backness and manner is height."""

    sound_class: str
    """It is named after its commonest member."""
    basic: str
    """The basic sound that it is reduced to."""
    place: str
    manner: str
    traits: str
    """Any of voiced, round, nasal, rhotic and lateral."""
    group: str
    broad_place: str
    broad_manner: str
    """Only basic sounds have these three, which hold for all that are reduced to them."""


def _read() -> dict[str, Description]:
    lines = (SEEDS / "sounds.tsv").read_text("utf-8").splitlines()[1:]
    rows = ([cell.strip("-") for cell in line.split("\t")] for line in lines)
    return {x: Description(*cells) for symbols, *cells in rows for x in symbols.split()}


DESCRIPTIONS = _read()
"""By symbol. Capitals and digits are ASJP's."""
