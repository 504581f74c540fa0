"""The direct edits of words, languages and meanings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from lexidb.db.load_state import last_source_id
from lexidb.db.sources import sources_of
from lexidb.errors import AlreadyExists, BadArgument, NotFound, OverLimit, suggestion
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.editing.morphemes import with_carried_sets, with_same_sounds
from lexidb.jobs.editing.sets.direct import put_in_sets
from lexidb.jobs.editing.sets.wording import named
from lexidb.jobs.editing.targets import find_name
from lexidb.jobs.editing.wording import (
    PROFILE,
    Segmenting,
    own_transcription,
    with_cell,
    with_loan_set,
    without_stale_cells,
)
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names, choose_languages, header_key, name_key
from lexidb.lexicon.records import Language, Meaning, Transcription
from lexidb.lexicon.sets import move_words
from lexidb.lexicon.state import KINDS, Word
from lexidb.readers import labels
from lexidb.readers.cells import clean, scored_part
from lexidb.readers.entries.profiles import read_profile
from lexidb.readers.source import Source
from lexidb.sounds.aligned import is_alignment
from lexidb.sounds.segmenter import from_tokens

_CELL_CHARACTERS = 32_000
"""A spreadsheet would cut off a longer one."""
_FIELDS = ("form", "segments", "loan", "language", "meaning", "set", "cogids", "note", "alignment")
_SYNONYMS = {"tokens": "segments", "doculect": "language", "concept": "meaning", "cogid": "set"}


@dataclass(frozen=True)
class SetFields:
    word: int | str
    values: Mapping[str, str]
    """By field, such as {"form": "lima"}."""

    def apply(self, loaded: Loaded) -> str:
        key = loaded.load_word(self.word)
        return (
            f"{_set_fields(loaded, [key], self.values)} {loaded.old.title(loaded.old.words[key])}"
        )


@dataclass(frozen=True)
class SetFieldsOfAll:
    words: Sequence[int]
    values: Mapping[str, str]

    def apply(self, loaded: Loaded) -> str:
        loaded.load(meaning_id=loaded.meanings_of(self.words))
        said, words = _set_fields(loaded, self.words, self.values), _titles(loaded, self.words)
        marks = {"yes": "Mark {} as a loan", "no": "Mark {} as no loan", "": "Unmark {} as a loan"}
        if list(self.values) == ["loan"] and self.values["loan"] in marks:
            return marks[self.values["loan"]].format(words)
        return f"{said} {words}"


@dataclass(frozen=True)
class DeleteWords:
    words: Sequence[int]

    def apply(self, loaded: Loaded) -> str:
        loaded.load(meaning_id=loaded.meanings_of(self.words))
        loaded.relied_on = set(self.words)
        for key in loaded.relied_on:
            del loaded.new.words[key]
        return f"Delete {_titles(loaded, self.words)}"


@dataclass(frozen=True)
class AddWord:
    language: str
    meaning: str
    form: str
    new: Sequence[Literal["language", "meaning"]] = ()
    """Which of the two the dataset is to get, if it lacks them."""

    def apply(self, loaded: Loaded) -> str:
        language, meaning = (self._key(loaded, kind) for kind in KINDS)
        loaded.load(meaning_id=[meaning])
        loaded.relied_on = {key for key, x in loaded.old.words.items() if x.language == language}
        if language < 0:
            loaded.new.languages[language] = Language(clean(self.language))
        if meaning < 0:
            loaded.new.meanings[meaning] = Meaning(clean(self.meaning))
        number = last_source_id(loaded.connection, loaded.head.dataset_id) + 1
        word = Word(language, meaning, str(number), clean(self.form), self.form)
        sounds = _segmenting(loaded).transcription(word, word.form, loaded.head.notation)
        is_spelt = loaded.head.notation == "spelling"
        loaded.new.words[-1] = (
            word._replace(spelling=sounds) if is_spelt else word._replace(phonetic=sounds)
        )
        loaded.file = ("edit", ReadFile(Lexicon.empty(), "edit"))
        return f"Add {loaded.new.title(word)}"

    def _key(self, loaded: Loaded, kind: str) -> int:
        name, known = getattr(self, kind), loaded.old.named(kind).values()
        is_new = kind in self.new and all(name_key(x.name) != name_key(name) for x in known)
        return -1 if is_new else find_name(loaded.old, kind, name)


@dataclass(frozen=True)
class Delete:
    kind: str
    """word, language or meaning."""
    name: int | str

    def apply(self, loaded: Loaded) -> str:
        if self.kind.lower() == "word":
            key = loaded.load_word(self.name)
            return f"Delete {loaded.old.title(loaded.new.words.pop(key))}"
        kind, key = _named(loaded, self.kind, str(self.name))
        loaded.load(**{f"{kind}_id": [key]})
        loaded.new.words.clear()
        return f"Delete the {kind} {loaded.new.named(kind).pop(key).name}"


@dataclass(frozen=True)
class Rename:
    kind: str
    """language or meaning."""
    name: str
    new_name: str

    def apply(self, loaded: Loaded) -> str:
        (kind, key), new = _named(loaded, self.kind, self.name), clean(self.new_name)
        items: dict[int, Any] = loaded.new.named(kind)
        if any(item.name == new for other, item in items.items() if other != key):
            raise AlreadyExists(
                f"There is a {kind} {new!r}. Choose another name, or merge the two."
            )
        old, items[key] = items[key].name, replace(items[key], name=new)
        return f"Rename the {kind} {old} to {new}"


@dataclass(frozen=True)
class Merge:
    kind: str
    """language or meaning."""
    name: str
    into: str

    def apply(self, loaded: Loaded) -> str:
        (kind, key), (_, kept) = (_named(loaded, self.kind, x) for x in (self.name, self.into))
        if key == kept:
            raise BadArgument(f"Name two {kind}s to merge.")
        loaded.load(**{f"{kind}_id": [key, kept] if kind == "meaning" else [key]})
        words = loaded.new.words
        if kind == "meaning":
            moved = [own for own, word in words.items() if word.meaning == key]
            move_words(loaded.new, moved, kept, loaded.new_sets)
        else:
            words |= {own: word._replace(language=kept) for own, word in words.items()}
        items = loaded.new.named(kind)
        return f"Merge the {kind} {items.pop(key).name} into {items[kept].name}"


@dataclass(frozen=True)
class Segment:
    profile: str | Path
    languages: Names = None

    def apply(self, loaded: Loaded) -> str:
        file, known = Source(Path(self.profile)), loaded.old.languages
        profile = read_profile(file.name, file.text)
        names = choose_languages(self.languages, known.values())
        keys = [key for key, language in known.items() if language.name in names]
        loaded.load(language_id=keys)
        lacking: dict[str, None] = {}
        for key, word in loaded.old.words.items():
            text = own_transcription(word) or word.form
            found = profile.segment(scored_part(text)[0])
            lacking |= dict.fromkeys(found.ignored)
            if not word.phonetic or word.phonetic.segments != found.segments:
                cut = word._replace(phonetic=Transcription(text, found.segments))
                loaded.new.words[key] = without_stale_cells(word, cut)
        if lacking:
            loaded.remarks.append(f"The profile lacks {' '.join(lacking)}, which are read as IPA.")
        loaded.new.notation = "phonetic"
        reading = {"profile": file.text, "languages": keys}
        loaded.file = (
            file.name,
            ReadFile(Lexicon.empty(), PROFILE, sha256=file.sha256, reading=reading),
        )
        return f"Segment by {file.name}"


def _titles(loaded: Loaded, keys: Sequence[int]) -> str:
    return named(loaded.old, keys) if keys[1:] else loaded.old.title(loaded.old.words[keys[0]])


def _set_fields(loaded: Loaded, keys: Sequence[int], values: Mapping[str, str]) -> str:
    words, notation = loaded.new.words, loaded.head.notation
    names = {_SYNONYMS.get(name, name) for name in map(header_key, values)}
    if names.isdisjoint(("set", "cogids", "meaning")):
        loaded.relied_on = set(keys)
    for key in keys:
        before = loaded.old.words[key]
        # Segments that are given overrule those that follow from the form.
        for name in sorted(values, key=lambda name: name.lower() not in ("form", "meaning")):
            words[key] = _with_field(loaded, key, name, values[name])
        if "cogids" not in names:
            words[key], remarks = with_carried_sets(before, words[key], notation)
            loaded.remarks += remarks
        words[key] = without_stale_cells(with_same_sounds(before, words[key]), words[key])
    return f"Set the {', '.join(x.removeprefix('column:') for x in values)} of"


def _named(loaded: Loaded, kind: str, name: str) -> tuple[str, int]:
    if kind.lower() not in ("language", "meaning"):
        raise BadArgument(f"Say language or meaning, not {kind!r}.")
    return kind.lower(), find_name(loaded.old, kind.lower(), name)


def _segmenting(loaded: Loaded) -> Segmenting:
    segmenting = Segmenting(sources_of(loaded.connection, loaded.head.dataset_id), loaded.new)
    segmenting.remarks = loaded.remarks
    return segmenting


def _with_field(loaded: Loaded, key: int, header: str, value: str) -> Word:
    word, name = loaded.new.words[key], header_key(header)
    match _SYNONYMS.get(name, name):
        case "form":
            return _segmenting(loaded).with_form(word, clean(value))
        case "segments":
            loaded.remarks.clear()
            sounds = from_tokens(value).segments
            if word.spelling and (loaded.head.notation == "spelling" or not word.phonetic):
                return word._replace(spelling=Transcription(word.form, sounds))
            text = own_transcription(word) or value.strip()
            return word._replace(phonetic=Transcription(text, sounds))
        case "loan":
            return with_loan_set(word, value)
        case "language":
            return word._replace(language=find_name(loaded.old, "language", value))
        case "meaning":
            move_words(loaded.new, [key], find_name(loaded.old, "meaning", value), loaded.new_sets)
        case "set":
            put_in_sets(loaded, key, labels.word_claims(value.strip()))
        case "cogids":
            put_in_sets(loaded, key, labels.morpheme_claims(value), of_morphemes=True)
        case _ if len(value) > _CELL_CHARACTERS:
            raise OverLimit(f"A cell has at most {_CELL_CHARACTERS:,} characters.")
        case _:
            return with_cell(word, _header(loaded, header), value)
    return loaded.new.words[key]


def _header(loaded: Loaded, given: str) -> str:
    """A column that other words have. A new one has to be asked for, in case of a slip."""
    if given.lower().startswith("column:"):
        return clean(given[7:])
    known = {header_key(h): h for word in loaded.old.words.values() for h in word.extra}
    known["alignment"] = next(filter(is_alignment, known.values()), "ALIGNMENT")
    if header := ({"note": "NOTE"} | known).get(header_key(given)):
        return header
    hint = suggestion(given, {*_FIELDS, *known.values()} - {"ALIGNMENT"})
    raise NotFound(f"There is no field {given!r}.{hint} For a column, give column:{given}=VALUE.")
