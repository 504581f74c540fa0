"""The IDs of a file's words, and the names of its languages and meanings."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lexidb.lexicon.columns import Indices, Objects, objects
from lexidb.lexicon.names import last_number, name_key
from lexidb.lexicon.records import Note
from lexidb.readers.entry import Entries, filled, places
from lexidb.readers.faults import REPEATED_ID, Fault, Remarks, are_few


def named(entries: Entries, remarks: Remarks, unique_ids: bool = True) -> Entries:
    """Each with an ID and a meaning. Names that differ only in how they are typed become one."""
    ids, meanings = _ids(entries, remarks, unique_ids), entries.meaning.copy()
    for at in places(~filled(meanings)):
        meanings[at] = f"? ({entries.language[at]} {ids[at]})"
    languages = _unified("language", entries.language, meanings, entries.line, remarks)
    meanings = _unified("meaning", meanings, languages, entries.line, remarks)
    return replace(entries, source_id=ids, language=languages, meaning=meanings)


def repeated_ids(lines: Indices, ids: Objects) -> Iterator[Fault]:
    first: dict[str, int] = {}
    for line, own in zip(lines.tolist(), ids, strict=True) if len(set(ids)) < len(ids) else ():
        if own and first.setdefault(own, line) != line:
            yield Fault(line, f"ID {own} is already the ID of line {first[own]}")


def _ids(entries: Entries, remarks: Remarks, unique: bool) -> Objects:
    """The words that have no ID of their own are numbered after any that do."""
    ids, lines = entries.source_id.copy(), entries.line
    given = filled(ids)
    repeated = {x.line: x for x in repeated_ids(lines[given], ids[given])} if unique else {}
    if not are_few(len(repeated), given.sum()):
        remarks.faults += repeated.values()
    anew = places(~given | np.isin(lines, list(repeated)))
    first = last_number(ids[given] if anew else ()) + 1
    ids[anew] = objects(map(str, range(first, first + len(anew))))
    for at in anew if given.any() else ():
        if fault := repeated.get(line := int(lines[at])):
            message = f"{fault.message}, so this word gets {ids[at]}."
            remarks.notes.append(entries.note(at, REPEATED_ID, message))
        else:
            remarks.notes.append(Note(line, "no ID", f"The word was given the ID {ids[at]}."))
    return ids


def _unified(
    what: str, names: Objects, others: Objects, lines: Indices, remarks: Remarks
) -> Objects:
    distinct = set(names)
    if len(set(map(name_key, distinct))) == len(distinct):
        return names
    company, first_line = defaultdict(set), dict[str, int]()
    for name, other, line in zip(names, others, lines.tolist(), strict=True):
        company[name].add(other)
        first_line.setdefault(name, line)
    renamed = _case_variants(company)
    for name in filter(renamed.__contains__, company):
        message = f"The {what} {name!r} is read as {renamed[name]!r}."
        remarks.notes.append(Note(first_line[name], "name variant", message))
    return objects(map(renamed.get, names, names))


def _case_variants(company: dict[str, set[str]]) -> dict[str, str]:
    """Names to replace. Two that mostly occur side by side, like May and may, are meant as two."""
    first: dict[str, str] = {}
    renamed = {}
    for name in sorted(company, key=lambda x: (-len(company[x]), not x.isascii(), len(x))):
        usual = first.setdefault(name_key(name), name)
        shared = len(company[name] & company[usual])
        if usual != name and not (shared > 1 and 2 * shared > len(company[usual])):
            renamed[name] = usual
    return renamed
