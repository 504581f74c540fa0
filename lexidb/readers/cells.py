"""What linguists write in a cell besides the word: variants, notes and marks for a gap."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from lexidb.lexicon.names import header_key
from lexidb.readers.glosses import is_gloss, is_prose
from lexidb.sounds.letters import is_foreign

_NO_DATA = (
    r"[(\[<]?(?:n/a|n\.a\.|n\.d\.|(?:no|missing) (?:data|entry|form|word|term|response|equivalent)"
    r"|(?:\w+ )?not (?:found|elicited|recorded|attested|available|given|known))[)\]>.]?"
)
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|ERROR!)|Err:\d+")
_NO_WORD = re.compile(rf"[-?–—−∅\s]*|\s*(?:(?i:{_NO_DATA})|{_SPREADSHEET_ERROR.pattern})\s*")
_SPECIAL = re.compile(r"""[,;/(\[{~≠（<\s](?:(?<=[\S\n])|[|&"'`‘“„«]|or\s|[a-z]+\.)""")
_SEPARATOR = re.compile(r"[,;/\n~]|(?<=\s)(?:≠|\|\|?|&|or)(?=\s)|[(\[{（]|[)\]}）]")
_BRACKETED = re.compile(r"[(\[{（]([^()\[\]{}（）]*)(?:[)\]}）]|$)")
_QUOTED = re.compile(
    r"""(?<=\S)\s+(?:‘[^‘]+?’|[“„][^“”]+[”“]|«[^»]+»|"[^"]+"|['`](?:[^']|'(?=s ))+['’]"""
    r"""|['‘][a-z]+ [a-z ]+$)(?![^\s,;.)\]])"""
)
_GRAMMAR = "m|f|pl|sg|du|tr|itr|vt|vi|adj|adv|inc|exc|fem|pf|ipf|n/v"
_LABEL_IN_BRACKETS = re.compile(rf"\((?:{_GRAMMAR})\)|[\[{{](?:{_GRAMMAR}|n|v|a)[\]}}]")
"""At the end of a word these are no optional sounds."""
_REMARK = re.compile(
    r"(?<=\S)\s+(?:<[^<>]+>|<.*|(?:cf|lit|pl|sg|masc|fem|intr|incl|excl|arch|dial)\.(?!\w).*)"
)
_WRAPPED = re.compile(r"\s*(?:\[\[([^][]+)\]\]|\[([^][]+)\]|\(([^()]+)\)|\{([^{}]+)\})\s*")
_MARKUP = re.compile(r"<(?:[biu]|em|strong|su[pb]|span|br)(?: [^<>]*)?>(?=.*</)|</\w+>|&nbsp;")
_PHONEMIC = re.compile(r"/([^/]+)/(?=\s+[(\[])")
_LOAN = re.compile(r"[(\[{]\s*(?:loan(?: ?word)?|borrow(?:ed|ing))(?![^\s,;:)\]}])", re.IGNORECASE)
_NO_LOAN = re.compile(
    r"(?:\d\. )?(?:no?t?|non|none|nein|nee|não|нет|f|fals\w+|faux|na|nan|null|unknown|inherited"
    r"|native|very little)(?![\w-]).*",
    re.IGNORECASE | re.DOTALL,
)
_UNKNOWN = re.compile(r"(?:na|nan|null|unknown)\b", re.IGNORECASE)
LOAN_HEADERS = ("loan", "borrowed", "loanword", "borrowing")
REFERENCE = re.compile(
    r"[(\[]?(?:(?:see|cf|same as|voir|v[ée]ase|ver|siehe|см)[.:]?\s+(?:also |under )?|[=→]\s+)"
    r"""['"‘“]?(?P<other>.+?)['"’”]?[)\]]?|ditto|idem|〃|''|["”]""",
    re.IGNORECASE,
)
"""A cell that points to another, as `see eye` and a ditto mark do."""
_NUMBER = re.compile(r"\d*[.,]?\d+")
_INVISIBLE = dict.fromkeys([*range(0x09), *range(0x0E, 0x1C), 0x7F, 0xAD, 0x200B, 0x2060, 0xFEFF])


@lru_cache(maxsize=1 << 14)
def clean(name: str) -> str:
    """A name or form in NFC, with single spaces and nothing invisible."""
    visible = name if name.isprintable() else name.translate(_INVISIBLE)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def is_missing(cell: str) -> bool:
    return not cell or (not cell.isalpha() and _NO_WORD.fullmatch(cell) is not None)


def is_spreadsheet_error(cell: str) -> bool:
    return _SPREADSHEET_ERROR.fullmatch(cell.strip()) is not None


def is_yes(cell: str) -> bool:
    return cell.strip().casefold() in ("true", "yes", "y", "t", "1", "x")


def is_loan(cell: str) -> bool:
    """Whether a cell in a column of loans says so, by a yes, a score or the name of the donor."""
    text = cell.strip()
    if _NUMBER.fullmatch(text):
        return float(text.replace(",", ".")) >= 0.5
    return not is_missing(text) and not _NO_LOAN.fullmatch(text)


def denies_loan(cells: Mapping[str, str]) -> bool:
    """Whether a word's cells say that it is no loan, as an empty or unknown one does not."""
    texts = (cell.strip() for header, cell in cells.items() if header_key(header) in LOAN_HEADERS)
    return any(
        text and not (is_missing(text) or _UNKNOWN.match(text) or is_loan(text)) for text in texts
    )


def marks_loan(cell: str) -> bool:
    """Whether a note in brackets calls the word a loan."""
    return _LOAN.search(cell) is not None


def variants(cell: str) -> list[str]:
    """The forms in a cell, which commas, slashes and the like separate outside notes."""
    if is_missing(cell.strip()):
        return []
    if not _SPECIAL.search(cell):
        return [cell.strip()]
    cell = _PHONEMIC.sub(r"\1", _MARKUP.sub("", cell))
    wrapped = _WRAPPED.fullmatch(cell)
    if wrapped and (inner := variants(wrapped[wrapped.lastindex or 0]))[1:]:
        return [cell.strip()] if any(map(is_prose, inner)) else inner
    pieces, start, depth = [], 0, 0
    for mark in _SEPARATOR.finditer(_QUOTED.sub(_blank_gloss, cell)):
        if mark[0] in "([{（":
            depth += 1
        elif mark[0] in ")]}）":
            depth = max(0, depth - 1)
        elif depth == 0 and (mark[0] != "~" or _is_between_variants(cell, mark.start())):
            pieces.append(cell[start : mark.start()])
            start = mark.end()
    return [piece.strip() for piece in (*pieces, cell[start:]) if not is_missing(piece)]


def _blank_gloss(quoted: re.Match[str]) -> str:
    """Spaces for a gloss in quotes. Plain apostrophes may be glottal stops round a second word."""
    text = quoted[0].strip()
    inner = text.strip("'`‘’")
    if text[-1] not in "'’\"”“»":  # The quotation is never closed.
        is_sure = is_gloss(inner)
    else:
        # A glottal stop would stand before a vowel.
        is_sure = (
            text[0] != "'" or is_gloss(inner) or (inner.isascii() and inner[:1] not in "aeiou")
        )
    return " " * len(quoted[0]) if is_sure else quoted[0]


def _is_between_variants(cell: str, at: int) -> bool:
    """Within a word a tilde may also join a reduplicant, or be a diacritic."""
    left, right = re.split(r"[\s,;/~]", cell[:at])[-1], re.split(r"[\s,;/~]", cell[at + 1 :])[0]
    if not left or not right:
        return not left and bool(cell[:at].strip())
    are_whole = min(len(left), len(right)) > 2 and abs(len(left) - len(right)) < 3
    return are_whole and left != right and (left[0] == right[0] or left[-2:] == right[-2:])


def without_notes(form: str, keep_optional: bool = True) -> str:
    """A form without what is in brackets, unless that is all of it or is optional: ma(t)a."""

    def replace(note: re.Match[str]) -> str:
        around = note.string[: note.start()][-1:] + note.string[note.end() :][:1]
        optional = keep_optional and around.strip() and len(note[1]) <= 3 and "." not in note[1]
        is_last = not note.string[note.end() :][:1].isalpha()
        is_label = is_last and _LABEL_IN_BRACKETS.fullmatch(note[0])
        if is_label or (note[1] != note[1].lower() and not note.string.isupper()):
            return " " * is_last
        is_alike = any(map(is_foreign, note[1])) <= any(
            map(is_foreign, note.string[: note.start()])
        )
        return note[1] if optional and is_alike and not note[1].isdigit() else " "

    bare, count = _QUOTED.sub(_blank_gloss, form) if keep_optional else form, 1
    while count:
        bare, count = _BRACKETED.subn(replace, bare)
    if any(map(str.isalpha, bare)) or not (note := _BRACKETED.search(form)):
        return (_REMARK.sub("", bare) if keep_optional else bare).strip()
    return without_notes(next(iter(variants(note[1])), ""), keep_optional)


def has_notes(cell: str, scored: str) -> bool:
    """Whether letters of a cell are left out of the part that is scored."""
    if cell == scored:
        return False
    return sum(map(str.isalpha, _MARKUP.sub("", cell))) > sum(map(str.isalpha, scored))


@lru_cache(maxsize=1 << 16)
def scored_part(cell: str, keep_optional: bool = True) -> tuple[str, bool]:
    """The first form in a cell, without notes, and whether other forms follow it."""
    if not _SPECIAL.search(cell):
        return cell.strip(), False
    forms = variants(cell)
    return without_notes(forms[0], keep_optional) if forms else "", len(forms) > 1
