"""What linguists write in a cell besides the word: variants, notes and marks for a gap."""

import re
import unicodedata
from functools import lru_cache

_MISSING = re.compile(r"[-?–—−∅\s]*")
_NO_DATA = ("n/a", "n.a.", "no data")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!)")
_SPECIAL = re.compile(r"[,;/(\[{~≠\n]")
_SEPARATOR = re.compile(r"[,;/\n]|(?<=\s)[~≠](?=\s)|[(\[{]|[)\]}]")
_BRACKETED = re.compile(r"[(\[{]([^()\[\]{}]*)(?:[)\]}]|$)")
_LOAN = re.compile(r"[(\[{]\s*(?:loan(?: ?word)?|borrow(?:ed|ing))(?![^\s,;:)\]}])", re.IGNORECASE)
_TYPEWRITER = str.maketrans("’‘ʼ“”‐–—", "'''\"\"---")
_INVISIBLE = dict.fromkeys([*range(0x09), *range(0x0E, 0x1C), 0x7F, 0xAD, 0x200B, 0x2060, 0xFEFF])


@lru_cache(maxsize=1 << 14)
def clean(name: str) -> str:
    """A name or form in NFC, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", name.translate(_INVISIBLE)).split())


def name_key(name: str) -> str:
    """What is left of a name without letter case, typographic quotes and dashes or a full stop."""
    return unicodedata.normalize("NFKC", name).casefold().translate(_TYPEWRITER).removesuffix(".")


def is_missing(cell: str) -> bool:
    if not cell or cell[0].isalpha():
        return not cell or cell.rstrip().lower() in _NO_DATA
    return _MISSING.fullmatch(cell) is not None or is_spreadsheet_error(cell)


def is_spreadsheet_error(cell: str) -> bool:
    return _SPREADSHEET_ERROR.fullmatch(cell.strip()) is not None


def is_yes(cell: str) -> bool:
    return cell.strip().casefold() in ("true", "yes", "y", "t", "1", "x")


def marks_loan(cell: str) -> bool:
    """Whether a note in brackets calls the word a loan."""
    return _LOAN.search(cell) is not None


def variants(cell: str) -> list[str]:
    """The forms in a cell, which commas, semicolons and slashes outside brackets separate."""
    if is_missing(cell.strip()):
        return []
    if not _SPECIAL.search(cell):
        return [cell.strip()]
    pieces, start, depth = [], 0, 0
    for mark in _SEPARATOR.finditer(cell):
        if mark[0] in "([{":
            depth += 1
        elif mark[0] in ")]}":
            depth = max(0, depth - 1)
        elif depth == 0:
            pieces.append(cell[start : mark.start()])
            start = mark.end()
    return [piece.strip() for piece in (*pieces, cell[start:]) if not is_missing(piece)]


def without_notes(form: str, keep_optional: bool = True) -> str:
    """A form without what is in brackets, unless that is all of it or is optional: ma(t)a."""

    def replace(note: re.Match[str]) -> str:
        around = note.string[: note.start()][-1:] + note.string[note.end() :][:1]
        optional = keep_optional and around.strip() and len(note[1]) <= 3 and "." not in note[1]
        return note[1] if optional else " "

    bare, count = form, 1
    while count:
        bare, count = _BRACKETED.subn(replace, bare)
    if any(map(str.isalpha, bare)) or not (note := _BRACKETED.search(form)):
        return bare.strip()
    return next(iter(variants(note[1])), "")


def scored_part(cell: str, keep_optional: bool = True) -> tuple[str, bool]:
    """The first form in a cell, without notes, and whether other forms follow it."""
    if not _SPECIAL.search(cell):
        return cell.strip(), False
    forms = variants(cell)
    return without_notes(forms[0], keep_optional) if forms else "", len(forms) > 1
