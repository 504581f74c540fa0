"""Several columns for each language, such as its spelling, IPA, gloss and source.

They are headed like `Orvi-Form` and `Orvi-Source`; or by a name above a second row of headers; or
by a name that the same headers follow, as in `Orvi, Gloss, Pelu, Gloss`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from lexidb.lexicon.names import header_key
from lexidb.readers.cells import clean
from lexidb.readers.delimited import Row
from lexidb.readers.layout.blocks import Block
from lexidb.readers.layout.contents import LABELS, NAMES, Line, Look, shape
from lexidb.readers.layout.headers import is_detail, labelled_language, usual_role
from lexidb.readers.layout.likeness import has_same_words
from lexidb.readers.layout.model import NOTE

_KINDS = {
    "form": "forms?|forma|forme|words?|wort|mot|palabra|palavra|lexeme|reflex|слово|форма",
    "spelling": r"(?:\w+ )?(?:ortho(?:graph[a-z]+)?|roman[iz][a-z]+|spelling|translit[a-z]*)"
    "|ortograf[aií]+",
    "value": "values?|original|raw|script|entry",
    "ipa": r"ipa|api|afi|phone[tm]ic(?: form)?|fon[eé]tica|trans[ck]rip[a-zí]+|pronunciation",
    "segments": "tokens|segments",
    "gloss": "gloss(?:es)?|glos[ae]|meaning|translation|sense|bedeutung|sens|significado|значение",
    "loan": "loan(?:word)?|borrow(?:ed|ing)",
    NOTE: "notes?|comments?|remarks?|sources?|references?|refs?|pages?",
}
_HEADER_ROWS = 6
_WRITINGS = ("form", "spelling", "value", "ipa", "segments")
"""The best for a word's form comes first."""
_FIELD = "|".join(f"(?P<{kind}>{words})" for kind, words in _KINDS.items())
_ONE_WORD = "|".join(_KINDS.values()).replace(r"(?:\w+ )?", "")
_GAP = r"[\s_\-–.:/(\[]+"
_WITH_FIELD = [
    re.compile(rf"(?P<name>.+?){_GAP}(?P<field>{_ONE_WORD})[)\]]?", re.IGNORECASE),
    re.compile(rf"(?P<field>{_ONE_WORD}){_GAP}(?:in )?(?P<name>.+?)[)\]]?", re.IGNORECASE),
]
_FIELD_LAST = re.compile(rf"(?P<name>.+?){_GAP}(?P<field>[^\W\d_]+)[)\]]?")
_FIELD_FIRST = re.compile(rf"(?P<field>[^\W_]+){_GAP}(?P<name>.+)")


class Field(NamedTuple):
    """One of a language's columns."""

    language: str
    header: str
    """Without the language's name, and so empty if that is all."""

    @property
    def kind(self) -> str:
        """Empty if the header does not say."""
        if labelled_language(self.header) == "":
            return "labels"
        found = re.fullmatch(_FIELD, self.header.casefold().replace("_", " ").strip("0123456789. "))
        return (found.lastgroup or "") if found else NOTE * is_detail(self.header)


Fields = dict[int, Field]
"""By column."""


def find_header(rows: Sequence[Row]) -> tuple[int, int] | None:
    """Which row names the languages, and how many rows below it their fields are."""
    wide = [at for at, row in enumerate(rows) if row.filled() > 1][:_HEADER_ROWS]
    found = filter(None, (_in_two_rows(rows, wide), _in_one_row(rows, wide)))
    return min(found, key=lambda header: header[0], default=None)


def _in_two_rows(rows: Sequence[Row], wide: Sequence[int]) -> tuple[int, int] | None:
    for at in wide:
        above = {i: _under_names(list(map(clean, rows[i].cells)), rows[at]) for i in wide if i < at}
        counts = {i: len(_by_language(fields)) for i, fields in above.items() if fields}
        if counts:
            best = max(counts, key=lambda i: (counts[i], Line(rows[i].cells).shapes[Look.CAPITAL]))
            return best, at - best
    return None


def _in_one_row(rows: Sequence[Row], wide: Sequence[int]) -> tuple[int, int] | None:
    for at in wide:
        cells = list(map(clean, rows[at].cells))
        fields = _with_names(cells) or _in_turns(cells)
        is_header = at == wide[0] or len(_by_language(fields)) > 1
        if is_header and 4 * len(fields) >= min(rows[at].filled(), 8):
            return at, 0
    return None


def find_fields(block: Block) -> Fields:
    """By the headers alone."""
    names, below = block.names(0), field_row(block)
    return _under_names(names, below) if below else _with_names(names) or _in_turns(names)


def field_row(block: Block) -> Row | None:
    """The row of headers below the languages' names, if there is one."""
    return next((row for row in block.below if _under_names(block.names(0), row)), None)


def with_names(names: Sequence[str], fields: Fields) -> list[str]:
    """The headers, with just its language's name over each field."""
    return [fields[i].language if i in fields else name for i, name in enumerate(names)]


def field_roles(fields: Fields, lines: Sequence[Line]) -> dict[int, str]:
    """Each language gets one column of words. Nothing, if one of them has none, or has two."""
    roles: dict[int, str] = {}
    for columns in _by_language(fields).values():
        if not (own := _roles({i: fields[i] for i in columns}, lines)):
            return {}
        roles |= own
    return roles


def needs_fields(
    fields: Fields, roles: Mapping[int, str], lines: Sequence[Line], header: Sequence[str]
) -> bool:
    """Whether there is more than words under a name, with labels or remarks after them."""
    groups = _by_language(fields)
    if len(groups) == 1:
        return any(role == "ipa" or fields[i].kind == "value" for i, role in roles.items())

    def is_plain(name: str, words: int, *others: int) -> bool:
        are_labels = all(lines[i].share(*LABELS) > 0.8 or not lines[i].sample for i in others)
        are_remarks = all(
            fields[i].kind in ("", "labels", NOTE) and roles[i] != "ipa" for i in others
        )
        is_named = roles[words] == "words" and clean(header[words]) == name
        return is_named and (are_labels or (are_remarks and not fields[words].header))

    return not all(is_plain(name, *columns) for name, columns in groups.items())


def _by_language(fields: Fields) -> dict[str, list[int]]:
    columns = defaultdict(list)
    for column, field in sorted(fields.items()):
        columns[field.language].append(column)
    return columns


def _under_names(names: Sequence[str], row: Row) -> Fields:
    fields, name, below = {}, "", list(map(clean, row.cells))
    for column, header in enumerate(below):
        name = names[column] or (name if column - 1 in fields else "")
        if name and header and _may_be_a_name(name):
            fields[column] = Field(name, header)
    groups = _by_language(fields).values()
    uses = Counter(key for own in groups for key in {header_key(below[i]) for i in own})
    kept = [
        own for own in groups if 2 * sum(uses[header_key(below[i])] > 1 for i in own) > len(own)
    ]
    headers = [tuple(below[i] for i in own) for own in kept]
    are_known = any(Field("", header).kind for own in headers for header in own)
    are_alike = len(set(headers)) == 1 and Line(headers[0]).share(*LABELS, Look.PHONETIC) == 0
    is_grouped = sum(len(set(own)) > 1 for own in headers) > 1 and (are_known or are_alike)
    return {i: fields[i] for own in kept for i in own} if is_grouped else {}


def _with_names(names: Sequence[str]) -> Fields:
    fields = {}
    for column, name in enumerate(names):
        found = next(filter(None, (pattern.fullmatch(name) for pattern in _WITH_FIELD)), None)
        if found and _may_be_a_name(found["name"]):
            fields[column] = Field(found["name"], found["field"])
    languages = {field.language for field in fields.values()}
    halves = {i: x for i, name in enumerate(names) if (x := _in_two(name, languages))}
    uses = Counter(header for _, header in set(halves.values()))
    sizes = Counter(language for language, _ in set(halves.values()))
    languages = languages or {x for x, size in sizes.items() if size > 1 and shape(x) in NAMES}
    for column, name in enumerate(names):
        whose, half = labelled_language(name), halves.get(column)
        if column in fields:
            continue
        if name in languages:
            fields[column] = Field(name, "")
        elif half and half.language in languages and uses[half.header] > 1:
            fields[column] = half
        elif whose is not None:
            before = [fields[column - 1].language] if not whose and column - 1 in fields else []
            for language in before or [x for x in languages if header_key(x) == whose]:
                fields[column] = Field(language, "#")
    return _with_words(fields)


def _in_two(header: str, languages: Collection[str]) -> Field | None:
    """A name and a last word; or a first word and the name of a language that is known."""
    after = _FIELD_FIRST.fullmatch(header)
    found = after if after and after["name"] in languages else _FIELD_LAST.fullmatch(header)
    return found and Field(found["name"], found["field"])


def _in_turns(names: Sequence[str]) -> Fields:
    """Only where each has a gloss after it. Other columns in turn are told by their content."""
    uses, fields = Counter(map(_unnumbered, names)), dict[int, Field]()
    for column, name in enumerate(names[1:], 1):
        is_field = name and uses[_unnumbered(name)] > 1 and Field("", name).kind
        before = names[column - 1]
        if is_field and column - 1 in fields:
            fields[column] = Field(fields[column - 1].language, name)
        elif is_field and before and _may_be_a_name(before):
            fields |= {column - 1: Field(before, ""), column: Field(before, name)}
    glossed = {field.language for field in fields.values() if field.kind == "gloss"}
    last = max(fields, default=0)
    is_unfinished = len(names) > last + 1 and names[last + 1] and not is_detail(names[last + 1])
    return fields if len(glossed) == len(_by_language(fields)) > 1 and not is_unfinished else {}


def _unnumbered(header: str) -> str:
    return header_key(header).rstrip("0123456789")


def _may_be_a_name(text: str) -> bool:
    is_text = shape(text) not in (Look.NUMBER, Look.BLANK)
    return is_text and not (usual_role(text) or is_detail(text) or Field("", text).kind)


def _with_words(fields: Fields) -> Fields:
    """Without headers such as `Spanish gloss`, where no column has that language's words."""
    worded = {x.language for x in fields.values() if x.kind in ("", *_WRITINGS)}
    return {column: field for column, field in fields.items() if field.language in worded}


def _roles(fields: Fields, lines: Sequence[Line]) -> dict[int, str]:
    kinds = {i: field.kind if field.header else "form" for i, field in fields.items()}
    named = [i for i, kind in kinds.items() if kind in _WRITINGS]
    named.sort(key=lambda i: _WRITINGS.index(kinds[i]))
    unnamed = [i for i, kind in kinds.items() if not kind and _has_words(lines[i])]
    if not (writings := named or unnamed):
        return {}
    fullest = max(lines[i].fill for i in writings)
    full = [i for i in writings if lines[i].fill >= 0.5 * fullest]
    words = full[0]
    if kinds[words] == "value" and (spoken := [i for i in full if kinds[i] == "ipa"]):
        words = spoken[0] if lines[words].share(Look.SCRIPT) < 0.5 else words
    spoken = [i for i in named if kinds[i] in ("ipa", "segments") and lines[i].sample]
    spoken = spoken or [i for i in unnamed if _transcribes(lines[i], lines[words])]
    if not named and set(full) - {words, *spoken}:
        return {}  # They may as well be two dialects, as in `Ana north` and `Ana south`.
    roles = {i: kind if kind in ("gloss", "labels", "loan") else NOTE for i, kind in kinds.items()}
    return roles | dict.fromkeys(spoken[:1], "ipa") | {words: "words"}


def _has_words(line: Line) -> bool:
    is_glosses = line.glosses[1] > 0.6 and line.length > 3.5
    is_varied = 2 * len(line.values) > len(line)
    return line.is_text and is_varied and line.share(Look.PROSE, *LABELS) < 0.3 and not is_glosses


def _transcribes(line: Line, words: Line) -> bool:
    is_phonetic = words.share(Look.PHONETIC) < 0.05 < 0.2 < line.share(Look.PHONETIC)
    return is_phonetic and has_same_words(line, words)
