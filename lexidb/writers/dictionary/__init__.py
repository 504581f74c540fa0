"""An etymological dictionary, as a web page, for LaTeX or as a Word document."""

from pathlib import Path

from lexidb.writers.dictionary.entries import entries
from lexidb.writers.dictionary.files import WRITERS
from lexidb.writers.dictionary.text import blocks
from lexidb.writers.publication import Publication


def write(publication: Publication, path: Path) -> list[str]:
    found, alone = entries(publication)
    notes = WRITERS[path.suffix.lower() or ".html"](list(blocks(publication.title, found)), path)
    left_out = f"The words that have no cognate ({alone:,}) have no entry."
    return [left_out] * bool(alone) + notes
