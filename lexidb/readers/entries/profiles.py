"""Orthography profiles as files."""

from lexidb.errors import BadFile
from lexidb.readers import delimited
from lexidb.sounds.profile import OrthographyProfile
from lexidb.system.spreadsheets import unguarded


def read_profile(name: str, text: str) -> OrthographyProfile:
    """A table with the columns Grapheme and IPA; or, failing IPA, whichever is second."""
    lines = text.split("\n")
    first = next((line for line in lines if "grapheme" in line.casefold()), "")
    separator = "\t" if "\t" in first else ";" if ";" in first else ","
    quoted = separator != "\t" or delimited.has_quoted_cells(lines)
    rows = [x.cells for x in delimited.split_rows(name, lines, separator, quoted) if x.filled()]
    headers = [[cell.strip().casefold() for cell in cells] for cells in rows[:60]]
    at = next((i for i, own in enumerate(headers) if "grapheme" in own and own[1:]), None)
    if at is None:
        raise BadFile(f"The profile {name} needs the columns Grapheme and IPA.")
    source = headers[at].index("grapheme")
    others = (i for i, header in enumerate(headers[at]) if header and i != source)
    target = headers[at].index("ipa") if "ipa" in headers[at] else next(others, source + 1)
    pairs = [
        (cells[source], "".join(cells[target : target + 1]))
        for cells in rows[at + 1 :]
        if cells[source:]
    ]
    return OrthographyProfile(
        (
            unguarded(grapheme.strip() or grapheme),
            "" if sound.strip() == "NULL" else unguarded(sound.strip()),
        )
        for grapheme, sound in pairs
        if grapheme
    )
