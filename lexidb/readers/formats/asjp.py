"""The text format of the Automated Similarity Judgment Program."""

import re

from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.records import Language, Meaning
from lexidb.readers.cells import clean
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entry import Entries, Entry
from lexidb.readers.faults import Fault
from lexidb.readers.source import Source

_LANGUAGE = re.compile(r"([^\s{][^{\t]*)\{([^{}]*)\}?\s*")
_ITEM = re.compile(r"\s*(\d+)\.? +([^\t]*)\t(.*)|\s*(\d+)\.? +(\S+) +(.*//.*)")
_FIRST_LIST = re.compile(r"^[^\s{][^{\t\n]*\{[^\t\n]*\n(?:.*\n){0,2}?\d+\.? +\S.*//", re.MULTILINE)
_METADATA = {
    "status": slice(0, 2),
    "latitude": slice(2, 10),
    "longitude": slice(10, 18),
    "speakers": slice(18, 30),
    "wals_code": slice(30, 36),
    "iso_code": slice(36, 42),
}


def recognises(source: Source) -> bool:
    return not source.is_workbook and "//" in source.text and bool(_FIRST_LIST.search(source.text))


def read(source: Source) -> ReadFile:
    draft = Draft(source, "asjp")
    glosses: dict[int, str] = {}  # Lists word an item's gloss differently; its number is fixed.
    language = None
    for number, line in enumerate(source.text.replace("\xa0", " ").split("\n"), 1):
        item = _ITEM.fullmatch(line)
        if not item and (heading := _LANGUAGE.fullmatch(line)):
            name = clean(heading[1])
            if name in draft.languages:
                draft.faults.append(Fault(number, f"a second list is named {name}"))
            language = draft.languages[name] = Language(name, extra={"classification": heading[2]})
        elif language is None or not line.strip():
            continue  # The settings for ASJP's own programs come before the first list.
        elif item:
            code, gloss, cell = item.groups()[:3] if item[1] else item.groups()[3:]
            meaning = glosses.setdefault(int(code[:9]), clean(gloss) or code)
            draft.meanings.setdefault(meaning, Meaning(meaning, extra={"number": code}))
            add_words(draft, Entry(number, "", language.name, meaning, raw=cell, row=[line]))
        elif len(language.extra) == 1 and line[0] == " ":
            fields = {name: line[columns].strip() for name, columns in _METADATA.items()}
            language.extra |= {name: text for name, text in fields.items() if text}
        else:
            draft.faults.append(
                Fault(number, f"{line[:60]!r} is not like '1 I<tab>word //'", row=line)
            )
    return finish(draft)


def finish(draft: Draft) -> ReadFile:
    draft.assumptions.append(
        "Words keep ASJP's symbols, but y, j and c are scored as j, dʒ and ts."
    )
    return draft.finish(Entries.of_entries(draft.entries))


def add_words(draft: Draft, item: Entry) -> None:
    text, _, comment = item.raw.partition("//")
    forms = [
        form for piece in text.split(",") if (form := piece.strip()).lstrip("%") not in ("", "XXX")
    ]
    if not forms:
        draft.skip(item, "missing", "the word is missing")
    for form in forms:
        entry = Entry(item.line, str(len(draft.entries) + 1), item.language, item.meaning)
        entry.ipa, entry.loan = form.lstrip("% "), form.startswith("%")
        entry.raw, entry.row = item.raw, item.row
        entry.extra = {"comment": comment.strip()} if comment.strip() else {}
        draft.entries.append(entry)
