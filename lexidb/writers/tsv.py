"""The table that LingPy and EDICTOR read: tabs, no quoting, and integers for IDs and sets."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import Path

from lexidb.lexicon.export_cells import Columns, Tables
from lexidb.lexicon.names import listed
from lexidb.lexicon.tables import extra_columns
from lexidb.system.spreadsheets import guarded, looks_like_formula, may_need_guards
from lexidb.writers import labels
from lexidb.writers.alignments import ALIGNMENT_HEADERS
from lexidb.writers.publication import Publication, write_lines
from lexidb.writers.word_table import deciding_sets, table_notes, word_table

_SOUND_COLUMNS = ("TOKENS", *ALIGNMENT_HEADERS)
"""EDICTOR cuts these at each space, so that any guard would become a sound."""
_BREAKS = "\t\n\r\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"
_on_one_line = partial(re.compile(f"[{_BREAKS}]+").sub, " ")


def tables(publication: Publication) -> Tables:
    return {"": _with_ipa(word_table(publication, _label_columns(publication)), publication)}


def write(publication: Publication, path: Path, found: Tables) -> list[str]:
    table = found[""]
    risky = {name: cells for name, cells in table.items() if may_need_guards(cells)}
    broken = [name for name, cells in table.items() if _has_breaks("".join(cells))]
    columns: list[Iterable[str]] = []
    for name, cells in table.items():
        own: Iterable[str] = cells
        if name in risky and name not in _SOUND_COLUMNS:
            own = map(guarded, own)
        columns.append(map(_on_one_line, own) if name in broken else own)
    rows = chain([[_on_one_line(guarded(name)) for name in table]], zip(*columns, strict=True))
    write_lines(path, map("\t".join, rows))
    return table_notes(publication, "LEXIDB_LABEL") + _notes(publication, table, risky, broken)


def _has_breaks(text: str) -> bool:
    return any(sign in text for sign in _BREAKS)


def _label_columns(publication: Publication) -> Columns:
    """COGID and, if its integers do not say everything, what each stands for: `17=A, B?`."""
    sets = deciding_sets(publication)
    integers, cells = [*labels.integers(sets.sets), "0"], labels.label_cells(sets)
    cogids = [integers[own] for own in labels.first_sets(sets).tolist()]
    pairs = list(zip(cogids, cells, strict=True))
    if all(cell in ("", cogid) for cogid, cell in pairs):
        return {"COGID": cogids}
    return {"COGID": cogids, "LEXIDB_LABEL": [cell and f"{cogid}={cell}" for cogid, cell in pairs]}


def _with_ipa(table: Columns, publication: Publication) -> Columns:
    """LingPy aligns only with an IPA column, and takes equal cells of it for duplicate words."""
    header = next((header for header in table if header.upper() == "IPA"), "IPA")
    words = publication.lexicon.words
    made = [
        "".join(phonetic.segments) if phonetic else f"⟨{form}⟩"
        for form, phonetic in zip(words.form, words.phonetic, strict=True)
    ]
    cells = [given or own for given, own in zip(table.pop(header, made), made, strict=True)]
    columns = list(table.items())
    place = list(table).index("TOKENS")
    return dict([*columns[:place], ("IPA", cells), *columns[place:]])


def _notes(
    publication: Publication, table: Columns, risky: Columns, broken: list[str]
) -> list[str]:
    notes, lexicon = [], publication.lexicon
    if "LEXIDB_LABEL" in table:
        notes.append(
            "LingPy and EDICTOR need one integer a word, so COGID numbers the sets. Your own "
            "labels, doubts and further sets are in LEXIDB_LABEL, from which an import restores "
            "them. Make corrections in COGID."
        )
    if broken:
        notes.append(f"Tabs and line breaks in {listed(broken)} are written as spaces.")
    described = [*lexicon.languages.extra, *lexicon.meanings.extra]
    if details := extra_columns(described):
        notes.append(
            f"Details of languages and meanings ({listed(list(details))}) are left out. "
            "CLDF and xlsx hold them."
        )
    found = {name: next(filter(looks_like_formula, cells), "") for name, cells in risky.items()}
    if example := next(
        (cell for name, cell in found.items() if cell and name not in _SOUND_COLUMNS), ""
    ):
        notes.append(
            f"So that no spreadsheet takes them for formulas, cells such as {example} start "
            "with an apostrophe. An import takes it off."
        )
    if bare := [name for name in _SOUND_COLUMNS if found.get(name)]:
        notes.append(
            f"A spreadsheet would take cells of {' and '.join(bare)} for formulas, and EDICTOR "
            "allows no guard there. For a spreadsheet, export to xlsx."
        )
    return notes
