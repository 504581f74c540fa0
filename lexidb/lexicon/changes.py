"""How two states of a dataset differ, field by field and in a linguist's words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from lexidb.lexicon.records import Language, Meaning, Transcription
from lexidb.lexicon.state import Membership, State, Word

Fields = dict[str, Any]

SETS, MORPHEME_SETS = "set", "morpheme sets"
_COLUMN = "column "
_PLAIN = ("language", "meaning", "source_id", "form", "spelling", "phonetic", "loan")
_SHOWN_AS = {"source_id": "ID", "spelling": "letters", "phonetic": "segments"}


class Difference(NamedTuple):
    change: str
    """added, deleted or changed."""
    word_id: int | None
    """None for a language, a meaning, links, or a word that is not stored yet."""
    what: str
    field: str = ""
    before: str = ""
    after: str = ""


class WordRow(NamedTuple):
    word_id: int
    source_id: str
    language: str
    meaning: str
    form: str
    segments: str
    loan: bool
    judged: bool
    sets: str
    morpheme_sets: str
    extra: dict[str, str]


def word_rows(lexicon: State) -> list[WordRow]:
    rows = []
    for key, word in lexicon.words.items():
        own = fields(word)
        own["segments"] = own[lexicon.notation] or word.spelling or word.phonetic
        texts = (as_text(lexicon, name, own[name]) for name in WordRow._fields[1:6])
        sets = (as_text(lexicon, name, own[name]) for name in (SETS, MORPHEME_SETS))
        rows.append(WordRow._make((key, *texts, word.loan, word.judged, *sets, dict(word.extra))))
    return rows


def fields(item: Word | Language | Meaning) -> Fields:
    """The parts that two people can change without getting in each other's way."""
    columns = {_COLUMN + header: cell for header, cell in item.extra.items()}
    if isinstance(item, Language):
        return {"name": item.name, "glottocode": item.glottocode} | columns
    if isinstance(item, Meaning):
        return {"name": item.name, "concepticon_id": item.concepticon_id} | columns
    parts = frozenset(m for m in item.sets if m.morpheme)
    plain = {name: getattr(item, name) for name in _PLAIN}
    return plain | {SETS: item.sets - parts, MORPHEME_SETS: parts} | columns


def attributes(parts: Fields) -> Fields:
    """From `fields` back to those of a record."""
    own = {name: value for name, value in parts.items() if not name.startswith(_COLUMN)}
    if SETS in own:
        own["sets"] = own.pop(SETS) | own.pop(MORPHEME_SETS)
    cells = ((name, cell) for name, cell in parts.items() if name.startswith(_COLUMN) and cell)
    return own | {"extra": {name.removeprefix(_COLUMN): cell for name, cell in cells}}


def field_title(name: str) -> str:
    return _SHOWN_AS.get(name, name.removeprefix(_COLUMN))


def as_text(lexicon: State, name: str, value: Any) -> str:
    if name in ("language", "meaning"):
        return lexicon.named(name)[value].name
    if isinstance(value, Transcription):
        return " ".join(value.segments)
    if isinstance(value, frozenset):
        return ", ".join(map(_label, sorted(value, key=lambda m: (m.morpheme, m))))
    return ("yes" if value else "no") if isinstance(value, bool) else value or ""


def differences(old: State, new: State) -> list[Difference]:
    found = [*_of_names(old, new, "language"), *_of_names(old, new, "meaning")]
    for key in sorted(old.words.keys() | new.words.keys(), key=lambda key: (key < 0, abs(key))):
        before, after = old.words.get(key), new.words.get(key)
        if before and after:
            found += _of_word(key, old, new) if before is not after and before != after else ()
        elif after:
            labels = as_text(new, SETS, after.sets)
            number = key if key > 0 else None
            found.append(Difference("added", number, new.title(after), labels and SETS, "", labels))
        elif before:
            found.append(Difference("deleted", key, old.title(before)))
    for change, links in (("deleted", old.links - new.links), ("added", new.links - old.links)):
        found += [
            Difference(change, None, f"the link of sets {link.a.label} and {link.b.label}")
            for link in sorted(links)
        ]
    return found


def describe(difference: Difference) -> str:
    change, word_id, what, field, before, after = difference
    what += f" (word {word_id})" if word_id else ""
    if change == "changed":
        return f"{what}, {field}: {before or '(none)'} -> {after or '(none)'}"
    return f"{change} {what}" + (f", {field} {after}" if field else "")


def _of_names(old: State, new: State, kind: str) -> Iterator[Difference]:
    earlier: Mapping[int, Language | Meaning] = old.named(kind)
    later: Mapping[int, Language | Meaning] = new.named(kind)
    for key, item in {**later, **earlier}.items():
        if earlier.get(key) is later.get(key):
            continue
        what = f"the {kind} {item.name!r}"
        if key not in earlier or key not in later:
            yield Difference("added" if key in later else "deleted", None, what)
        elif item != later[key]:
            for name, before, after in _changed(fields(item), fields(later[key])):
                yield Difference(
                    "changed", None, what, field_title(name), before or "", after or ""
                )


def _of_word(key: int, old: State, new: State) -> list[Difference]:
    before, after = old.words[key], new.words[key]
    rows = []
    for name, a, b in _changed(fields(before), fields(after)):
        texts = as_text(old, name, a), as_text(new, name, b)
        if texts[0] != texts[1]:
            rows.append((field_title(name), *texts))
        elif isinstance(a, Transcription) and before.form == after.form:
            rows.append(("transcription", a.text, b.text))
    for name in () if rows else ("raw", "judged", "proposed_by"):
        if (a := getattr(before, name)) != (b := getattr(after, name)):
            rows.append((name.replace("_", " "), str(a or ""), str(b or "")))
    return [Difference("changed", key, old.title(before), *row) for row in rows]


def _changed(before: Fields, after: Fields) -> Iterator[tuple[str, Any, Any]]:
    for name in before | after:
        if before.get(name) != after.get(name):
            yield name, before.get(name), after.get(name)


def _label(membership: Membership) -> str:
    part = membership.morpheme or membership.segment_slice
    return membership.set.label + "?" * membership.doubtful + (f" [{part}]" if part else "")
