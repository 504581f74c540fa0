"""The exports of SIL's WordSurv: XML from version 6, and CSV from version 7."""

from collections.abc import Mapping

from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.records import Language, Meaning
from lexidb.readers.cells import clean, variants
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entry import Entry
from lexidb.readers.faults import Fault
from lexidb.readers.formats.xml_tree import Element, parse, root_tag
from lexidb.readers.sheets import read_grids
from lexidb.readers.source import Source

_SURVEY_LINES, _LIST_LINES = 5, 3
"""How many lines of version 7 describe the survey, and how many each word list."""


def recognises(source: Source) -> bool:
    return root_tag(source) == "survey" or _survey_line(source) is not None


def _survey_line(source: Source) -> int | None:
    """Where version 7 starts: with the word Survey, and after its details an empty line."""
    if source.is_workbook or "Survey" not in source.text[:200]:
        return None
    top = [line.strip('",;\t ') for line in source.lines[: _SURVEY_LINES + 3]]
    first = next((at for at, line in enumerate(top[:3]) if line == "Survey"), None)
    return None if first is None or top[first + _SURVEY_LINES - 1 :][:1] != [""] else first + 1


def read(source: Source) -> ReadFile:
    draft = Draft(source, "wordsurv")
    (_read_version_6 if root_tag(source) else _read_version_7)(draft)
    return draft.finish_entries()


def _read_version_6(draft: Draft) -> None:
    survey = parse(draft.source)
    names = {}
    for word_list in survey.all("word_lists", "word_list"):
        name = names[word_list.attributes.get("id")] = clean(word_list.text("name"))
        _add_language(draft, word_list.line, name, _details(word_list))
    for gloss in survey.all("glosses", "gloss"):
        meaning = clean(gloss.text("name"))
        if not meaning or meaning in draft.meanings:
            draft.faults.append(
                Fault(gloss.line, f"the gloss {meaning!r} is blank, or comes twice")
            )
        draft.meanings[meaning] = Meaning(meaning, extra=_details(gloss))
        for word in gloss.all("transcriptions", "transcription"):
            if (owner := word.text("word_list_id")) in names:
                _add_words(
                    draft, word.line, names[owner], meaning, word.text("name"), _details(word)
                )
            else:
                draft.faults.append(
                    Fault(word.line, f"there is no word list {owner!r}", row=word.text())
                )


def _details(element: Element) -> dict[str, str]:
    parts = (x for x in element.all() if x.tag not in ("name", "word_list_id", "transcriptions"))
    return {part.tag: part.text() for part in parts if part.text()}


def _read_version_7(draft: Draft) -> None:
    """After the survey's lines come the lists, an empty line after each."""
    source = draft.source
    start = (_survey_line(source) or 1) + _SURVEY_LINES
    (grid,) = read_grids(source)
    filled = [row for row in sorted([*grid.rows, *grid.comments]) if row.line >= start]
    blank = {number for number, line in enumerate(source.lines, 1) if not line.strip(" ,;\t")}
    language, meaning, first = "", "", 0
    for line, cells in filled:
        if not first or (line - 1 in blank and line > first):
            language, meaning, first = clean(cells[0]), "", line + _LIST_LINES
            _add_language(draft, line, language, {})
        elif line < first:
            draft.languages[language].extra[f"line_{line - first + _LIST_LINES + 1}"] = ", ".join(
                filter(None, cells)
            )
        elif (meaning := clean(cells[0]) or meaning) and cells[1:]:
            extra = {f"column_{i}": cell for i, cell in enumerate(cells[2:], 3) if cell.strip()}
            _add_words(draft, line, language, meaning, cells[1], extra)
        else:
            draft.faults.append(
                Fault(line, "a gloss and a word are expected", row="\t".join(cells))
            )


def _add_language(draft: Draft, line: int, name: str, extra: dict[str, str]) -> None:
    if not name or name in draft.languages:
        draft.faults.append(Fault(line, f"the word list {name!r} has no name of its own"))
    draft.languages[name] = Language(name, extra=extra)


def _add_words(
    draft: Draft, line: int, language: str, meaning: str, cell: str, extra: Mapping[str, str]
) -> None:
    for form in variants(cell) or [cell]:
        row = (language, meaning, cell)
        draft.entries.append(
            Entry(line, "", language, meaning, form, raw=cell, extra=dict(extra), row=row)
        )
