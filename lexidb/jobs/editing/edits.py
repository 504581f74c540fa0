"""`lexidb edit`: a small change, made directly. Only the words concerned are loaded."""

import dataclasses
from pathlib import Path
from typing import Any

from lexidb.db.engine import Database
from lexidb.db.load_state import last_source_id
from lexidb.db.sources import sources_of
from lexidb.errors import LexidbError, suggestion
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.editing.revising import Revised
from lexidb.jobs.editing.sets.accepting import accept
from lexidb.jobs.editing.sets.direct import SetEdits, put_in_sets
from lexidb.jobs.editing.targets import find_name
from lexidb.jobs.editing.wording import (
    PROFILE,
    Segmenting,
    own_transcription,
    with_cell,
    with_loan,
    without_stale_cells,
)
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names, choose_languages, header_key
from lexidb.lexicon.records import Transcription
from lexidb.lexicon.sets import move_words
from lexidb.lexicon.state import State, Word
from lexidb.readers import labels
from lexidb.readers.cells import clean, scored_part
from lexidb.readers.entries.profiles import read_profile
from lexidb.readers.source import Source
from lexidb.sounds.segmenter import from_tokens

USAGE = {
    "set": "WORD FIELD=VALUE...",
    "add": "LANGUAGE MEANING FORM",
    "move": "WORD LABEL|WORD|new|none",
    "merge-sets": "SET SET...",
    "split": "WORD...",
    "confirm": "SET...",
    "delete": "word|language|meaning NAME",
    "rename": "language|meaning|set NAME NEW_NAME",
    "merge": "language|meaning NAME OTHER",
    "segment": "PROFILE",
    "accept": "RUN",
}
_TAKEN_BY = {
    "languages": ("segment",),
    "meanings": ("accept", "merge-sets", "confirm", "rename"),
    "replace": ("accept",),
}
_FIELDS = ("form", "segments", "loan", "language", "meaning", "set", "cogids", "note", "alignment")
_SYNONYMS = {"tokens": "segments", "doculect": "language", "concept": "meaning", "cogid": "set"}


def edit(
    db: Database,
    dataset: str,
    action: str,
    *arguments: str | int | Path,
    languages: Names = None,
    meanings: Names = None,
    replace: bool = False,
    message: str | None = None,
    author: str | None = None,
    dry_run: bool = False,
) -> Revised:
    """One of the actions of `lexidb edit`, with its arguments.

    `languages` limits `segment`. `meanings` limits `accept`, and says where to find a set's label.
    With `replace`, `accept` puts the run's sets in place of the judgements that there are.
    """
    action, texts = action.lower().replace("_", "-"), list(map(str, arguments))
    if action not in USAGE:
        raise LexidbError(f"There is no edit {action!r}.{suggestion(action, USAGE)}")
    wanted = len(USAGE[action].split())
    if len(texts) != wanted and not (USAGE[action].endswith("...") and len(texts) > wanted):
        raise LexidbError(f"Give: lexidb edit DATASET {action} {USAGE[action]}")
    for flag, given in (
        ("languages", languages),
        ("meanings", meanings),
        ("replace", replace or None),
    ):
        if given is not None and action not in _TAKEN_BY[flag]:
            raise LexidbError(f"--{flag} is for `edit {'`, `edit '.join(_TAKEN_BY[flag])}`.")
    writes = db.exists() and not dry_run
    with db.write(f"The edit of {dataset} is stored.") if writes else db.read() as connection:
        loaded = Loaded(connection, dataset)
        if action == "rename" and texts[0].lower() == "set":
            action, texts = "rename-set", texts[1:]
        method = action.replace("-", "_")
        if action == "accept":
            said = accept(loaded, texts[0], meanings, replace)
        elif hasattr(SetEdits, method):
            said = getattr(SetEdits(loaded, meanings), method)(*texts)
        else:
            said = getattr(_WordEdits(loaded, languages), method)(*texts)
        return loaded.finish(message or said, author, dry_run)


class _WordEdits:
    """Each action changes the loaded words, and says what it did."""

    def __init__(self, loaded: Loaded, languages: Names) -> None:
        self._loaded, self._languages = loaded, languages
        self._sources = sources_of(loaded.connection, loaded.head.dataset_id)

    @property
    def _old(self) -> State:
        return self._loaded.old

    @property
    def _new(self) -> State:
        return self._loaded.new

    def set(self, target: str, *assignments: str) -> str:
        key = self._loaded.load_word(target)
        before, values = self._old.words[key], {}
        for text in assignments:
            name, equals, value = text.partition("=")
            if not equals:
                raise LexidbError(f"Give FIELD=VALUE, not {text!r}.")
            values[name] = value
        # Segments that are given overrule those that follow from the form.
        for name in sorted(values, key=lambda name: name.lower() not in ("form", "meaning")):
            self._new.words[key] = self._with_field(key, name, values[name])
        self._new.words[key] = without_stale_cells(before, self._new.words[key])
        return f"Set the {', '.join(values)} of {self._old.title(before)}"

    def add(self, language: str, meaning: str, form: str) -> str:
        ids = [find_name(self._old, *x) for x in (("language", language), ("meaning", meaning))]
        self._loaded.load(meaning_id=ids[1:])
        number = last_source_id(self._loaded.connection, self._loaded.head.dataset_id) + 1
        word = Word(ids[0], ids[1], str(number), clean(form), form)
        sounds = self._segmenting().transcription(word, word.form, self._loaded.head.notation)
        is_spelt = self._loaded.head.notation == "spelling"
        self._new.words[-1] = (
            word._replace(spelling=sounds) if is_spelt else word._replace(phonetic=sounds)
        )
        self._loaded.file = ("edit", ReadFile(Lexicon.empty(), "edit"))
        return f"Add {self._old.title(word)}"

    def delete(self, kind: str, name: str) -> str:
        if kind.lower() == "word":
            key = self._loaded.load_word(name)
            return f"Delete {self._old.title(self._new.words.pop(key))}"
        kind, key = self._named(kind, name)
        self._loaded.load(**{f"{kind}_id": [key]})
        self._new.words.clear()
        return f"Delete the {kind} {self._new.named(kind).pop(key).name}"

    def rename(self, kind: str, name: str, new_name: str) -> str:
        kind, key = self._named(kind, name)
        items: dict[int, Any] = self._new.named(kind)
        if any(item.name == clean(new_name) for other, item in items.items() if other != key):
            raise LexidbError(
                f"There is a {kind} {new_name!r}. `edit DATASET merge` joins the two."
            )
        old, items[key] = items[key].name, dataclasses.replace(items[key], name=clean(new_name))
        return f"Rename the {kind} {old} to {items[key].name}"

    def merge(self, kind: str, name: str, other: str) -> str:
        (kind, key), (_, kept) = self._named(kind, name), self._named(kind, other)
        if key == kept:
            raise LexidbError(f"Name two {kind}s to merge.")
        self._loaded.load(**{f"{kind}_id": [key, kept] if kind == "meaning" else [key]})
        words = self._new.words
        if kind == "meaning":
            move_words(
                self._new,
                [k for k in words if words[k].meaning == key],
                kept,
                self._loaded.new_sets,
            )
        else:
            words |= {k: word._replace(language=kept) for k, word in words.items()}
        items = self._new.named(kind)
        return f"Merge the {kind} {items.pop(key).name} into {items[kept].name}"

    def segment(self, path: str) -> str:
        file, known = Source(Path(path)), self._old.languages
        profile = read_profile(file.name, file.text)
        names = choose_languages(self._languages, known.values())
        keys = [key for key, language in known.items() if language.name in names]
        self._loaded.load(language_id=keys)
        lacking: dict[str, None] = {}
        for key, word in self._old.words.items():
            text = own_transcription(word) or word.form
            found = profile.segment(scored_part(text)[0])
            lacking |= dict.fromkeys(found.ignored)
            if not word.phonetic or word.phonetic.segments != found.segments:
                cut = word._replace(phonetic=Transcription(text, found.segments))
                self._new.words[key] = without_stale_cells(word, cut)
        if lacking:
            self._loaded.remarks.append(
                f"The profile lacks {' '.join(lacking)}, which are read as IPA."
            )
        self._new.notation = "phonetic"
        reading = {"profile": file.text, "languages": keys}
        self._loaded.file = (
            file.name,
            ReadFile(Lexicon.empty(), PROFILE, sha256=file.sha256, reading=reading),
        )
        return f"Segment by {file.name}"

    def _named(self, kind: str, name: str) -> tuple[str, int]:
        if kind.lower() not in ("language", "meaning"):
            raise LexidbError(f"Say language or meaning, not {kind!r}.")
        return kind.lower(), find_name(self._old, kind.lower(), name)

    def _segmenting(self) -> Segmenting:
        segmenting = Segmenting(self._sources, self._new)
        segmenting.remarks = self._loaded.remarks
        return segmenting

    def _with_field(self, key: int, header: str, value: str) -> Word:
        word, name = self._new.words[key], header_key(header)
        match _SYNONYMS.get(name, name):
            case "form":
                return self._segmenting().with_form(word, clean(value))
            case "segments":
                self._loaded.remarks.clear()
                sounds = from_tokens(value).segments
                if word.spelling and (
                    self._loaded.head.notation == "spelling" or not word.phonetic
                ):
                    return word._replace(spelling=Transcription(word.form, sounds))
                text = own_transcription(word) or value.strip()
                return word._replace(phonetic=Transcription(text, sounds))
            case "loan":
                return with_loan(word, value)
            case "language":
                return word._replace(language=find_name(self._old, "language", value))
            case "meaning":
                move_words(
                    self._new, [key], find_name(self._old, "meaning", value), self._loaded.new_sets
                )
            case "set":
                put_in_sets(self._loaded, key, labels.word_claims(value.strip()))
            case "cogids":
                put_in_sets(self._loaded, key, labels.morpheme_claims(value), of_morphemes=True)
            case _:
                return with_cell(word, self._header(header), value)
        return self._new.words[key]

    def _header(self, given: str) -> str:
        """A column that other words have. A new one has to be asked for, in case of a slip."""
        if given.lower().startswith("column:"):
            return clean(given[7:])
        known = {header_key(h): h for word in self._old.words.values() for h in word.extra}
        if header := ({"note": "NOTE", "alignment": "ALIGNMENT"} | known).get(header_key(given)):
            return header
        hint = suggestion(given, {*_FIELDS, *known.values()})
        raise LexidbError(
            f"There is no field {given!r}.{hint} For a column, give column:{given}=VALUE."
        )
