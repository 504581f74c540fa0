"""`lexidb edit`: a small change, made directly. Only the words concerned are loaded."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from lexidb.db.engine import Connection, Database
from lexidb.db.load_state import last_source_id, load_state, set_names
from lexidb.db.revisions import find_dataset, revision_of
from lexidb.db.sources import add_source, sources_of
from lexidb.db.store_revision import NewRevision
from lexidb.errors import LexidbError, suggestion
from lexidb.jobs.editing.revising import Revised, checked_differences
from lexidb.jobs.editing.targets import find_name, find_word
from lexidb.jobs.editing.wording import (
    PROFILE,
    Segmenting,
    own_transcription,
    with_cell,
    with_loan,
    without_stale_cells,
)
from lexidb.lexicon.names import Names, choose_languages, choose_names, header_key
from lexidb.lexicon.records import Transcription, WordList
from lexidb.lexicon.sets import NewSets, accept_morphemes, accept_sets, carry_links, move_words
from lexidb.lexicon.state import Lexeme, Membership, SetName
from lexidb.readers import labels
from lexidb.readers.cells import clean, scored_part
from lexidb.readers.profiles import read_profile
from lexidb.readers.source import Source
from lexidb.sounds.segmenter import from_tokens

USAGE = {
    "set": "WORD FIELD=VALUE...",
    "add": "LANGUAGE MEANING FORM",
    "move": "WORD LABEL|WORD|new|none",
    "delete": "word|language|meaning NAME",
    "rename": "language|meaning NAME NEW_NAME",
    "merge": "language|meaning NAME OTHER",
    "segment": "PROFILE",
    "accept": "RUN",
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
    message: str | None = None,
    author: str | None = None,
    dry_run: bool = False,
) -> Revised:
    """One of the actions of `lexidb edit`, with its arguments.

    `languages` limits `segment`, and `meanings` limits `accept`.
    """
    action, texts = action.lower(), list(map(str, arguments))
    if action not in USAGE:
        raise LexidbError(f"There is no edit {action!r}.{suggestion(action, USAGE)}")
    wanted = len(USAGE[action].split())
    if len(texts) != wanted and not (action == "set" and len(texts) > wanted):
        raise LexidbError(f"Give: lexidb edit DATASET {action} {USAGE[action]}")
    for flag, names, own in (("languages", languages, "segment"), ("meanings", meanings, "accept")):
        if names is not None and action != own:
            raise LexidbError(f"--{flag} is for `edit {own}`.")
    writes = db.exists() and not dry_run
    with db.write(f"The edit of {dataset} is stored.") if writes else db.read() as connection:
        job = _Edit(connection, dataset, languages or meanings)
        said = getattr(job, action)(*texts)
        return job.finish(message or said, author, dry_run)


class _Edit:
    """Each action changes `new`, and says what it did."""

    def __init__(self, connection: Connection, dataset: str, only: Names) -> None:
        self._connection, self._only = connection, only
        self._head = revision_of(connection, find_dataset(connection, dataset).id)
        self._load(id=[])
        self._sources = sources_of(connection, self._head.dataset_id)
        self._file: tuple[str, WordList] | None = None
        self._remarks: list[str] = []

    def set(self, target: str, *assignments: str) -> str:
        key = self._load_word(target)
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
        self._load(meaning_id=ids[1:])
        number = last_source_id(self._connection, self._head.dataset_id) + 1
        word = Lexeme(ids[0], ids[1], str(number), clean(form), form)
        sounds = self._segmenting().transcription(word, word.form, self._head.notation)
        is_spelt = self._head.notation == "spelling"
        self._new.words[-1] = (
            word._replace(spelling=sounds) if is_spelt else word._replace(phonetic=sounds)
        )
        self._file = ("edit", WordList("edit", self._head.notation, [], [], []))
        return f"Add {self._old.title(word)}"

    def move(self, target: str, place: str) -> str:
        key = self._load_word(target)
        word = self._old.words[key]
        if place.lower() in ("new", "none"):
            names = [self._new_sets.name(word.meaning)] * (place.lower() == "new")
            self._put(key, map(Membership, names))
        elif ":" not in place or any(name.label == place for name in self._set_names):
            self._put(key, self._memberships(word, labels.word_claims(place), must_exist=True))
        else:
            other, _ = find_word(self._connection, self._head, place)
            fellow = self._old.words.get(other)
            if fellow is None:
                raise LexidbError(f"{place} has another meaning. Give the label of its set.")
            sets = [m for m in fellow.sets if m.set.makes_pairs and not m.morpheme]
            sets = [m for m in sets if not m.doubtful] or sets
            if not sets:
                sets = [Membership(self._new_sets.name(word.meaning))]
                self._put(other, sets)
            self._put(key, (Membership(m.set) for m in sets))
        return f"Move {self._old.title(word)} to the set {place}"

    def delete(self, kind: str, name: str) -> str:
        if kind.lower() == "word":
            key = self._load_word(name)
            return f"Delete {self._old.title(self._new.words.pop(key))}"
        kind, key = self._named(kind, name)
        self._load(**{f"{kind}_id": [key]})
        self._new.words.clear()
        return f"Delete the {kind} {self._new.named(kind).pop(key).name}"

    def rename(self, kind: str, name: str, new_name: str) -> str:
        kind, key = self._named(kind, name)
        items: dict[int, Any] = self._new.named(kind)
        if any(item.name == clean(new_name) for other, item in items.items() if other != key):
            raise LexidbError(
                f"There is a {kind} {new_name!r}. `edit DATASET merge` joins the two."
            )
        old, items[key] = items[key].name, replace(items[key], name=clean(new_name))
        return f"Rename the {kind} {old} to {items[key].name}"

    def merge(self, kind: str, name: str, other: str) -> str:
        (kind, key), (_, kept) = self._named(kind, name), self._named(kind, other)
        if key == kept:
            raise LexidbError(f"Name two {kind}s to merge.")
        self._load(**{f"{kind}_id": [key, kept] if kind == "meaning" else [key]})
        words = self._new.words
        if kind == "meaning":
            move_words(
                self._new, [k for k in words if words[k].meaning == key], kept, self._new_sets
            )
        else:
            words |= {k: word._replace(language=kept) for k, word in words.items()}
        items = self._new.named(kind)
        return f"Merge the {kind} {items.pop(key).name} into {items[kept].name}"

    def segment(self, path: str) -> str:
        file, known = Source(Path(path)), self._old.languages
        profile = read_profile(file.name, file.text)
        names = choose_languages(self._only, known.values())
        keys = [key for key, language in known.items() if language.name in names]
        self._load(language_id=keys)
        lacking: dict[str, None] = {}
        for key, word in self._old.words.items():
            text = own_transcription(word) or word.form
            found = profile.segment(scored_part(text)[0])
            lacking |= dict.fromkeys(found.ignored)
            if not word.phonetic or word.phonetic.segments != found.segments:
                cut = word._replace(phonetic=Transcription(text, found.segments))
                self._new.words[key] = without_stale_cells(word, cut)
        if lacking:
            self._remarks.append(f"The profile lacks {' '.join(lacking)}, which are read as IPA.")
        self._new.notation = "phonetic"
        reading = {"profile": file.text, "languages": keys}
        self._file = (
            file.name,
            WordList(PROFILE, "phonetic", [], [], [], sha256=file.sha256, reading=reading),
        )
        return f"Segment by {file.name}"

    def accept(self, name: str) -> str:
        from lexidb.db.etymologies import run_morphemes
        from lexidb.db.results import run_words
        from lexidb.db.runs import finished_run

        run, known = finished_run(self._connection, name), self._old.meanings
        if run.dataset_id != self._head.dataset_id:
            raise LexidbError(f"Run {run.id} is of another dataset than {self._head.dataset}.")
        names = set(choose_names(self._only, (x.name for x in known.values()), "meaning"))
        self._load(meaning_id=[key for key, meaning in known.items() if meaning.name in names])
        placed = [
            x for key, x in run_words(self._connection, run.id).items() if key in self._old.words
        ]
        if not (found := {x.word_id: x.label for x in placed if x.label is not None}):
            raise LexidbError(f"Run {run.id} has no sets for those words.")
        given = {x.word_id for x in placed if x.given}
        accept_sets(self._new, found, given, run.id, self._new_sets)
        parts = run_morphemes(self._connection, run.id)
        if any(rows[1:] for rows in parts.values()):
            labelled = {
                key: [(x.position, x.label) for x in parts[key]]
                for key in found
                if key not in given
            }
            accept_morphemes(self._new, labelled, given, self._new_sets)
        return f"Accept the sets of run {run.id} for {len(names):,} meaning(s)"

    def finish(self, message: str, author: str | None, dry_run: bool) -> Revised:
        head, old, new = self._head, self._old, self._new
        carry_links(old, new)
        found = checked_differences(old, new, is_whole=False)
        if found and not dry_run:
            revision, file = NewRevision(self._connection, head), 0
            if self._file:
                file = add_source(self._connection, head.dataset_id, revision.number, *self._file)
            revision.store(old, new, file)
            head = revision.finish(message, author)
        return Revised(head.dataset, head.number, found, dry_run, self._remarks)

    def _load(self, **only: Sequence[int]) -> None:
        self._old = load_state(self._connection, self._head, **only)
        self._new = self._old.copy()

    def _load_word(self, target: str) -> int:
        """With the other words of its meaning, which are those that its sets have."""
        key, meaning = find_word(self._connection, self._head, target)
        self._load(meaning_id=[meaning])
        return key

    def _named(self, kind: str, name: str) -> tuple[str, int]:
        if kind.lower() not in ("language", "meaning"):
            raise LexidbError(f"Say language or meaning, not {kind!r}.")
        return kind.lower(), find_name(self._old, kind.lower(), name)

    def _segmenting(self) -> Segmenting:
        segmenting = Segmenting(self._sources, self._new)
        segmenting.remarks = self._remarks
        return segmenting

    @cached_property
    def _set_names(self) -> list[SetName]:
        gold = self._head.gold
        return list(set_names(self._connection, gold.rows_id).values()) if gold else []

    @cached_property
    def _new_sets(self) -> NewSets:
        return NewSets(self._set_names, self._new)

    def _with_field(self, key: int, header: str, value: str) -> Lexeme:
        word, name = self._new.words[key], header_key(header)
        match _SYNONYMS.get(name, name):
            case "form":
                return self._segmenting().with_form(word, clean(value))
            case "segments":
                self._remarks.clear()
                sounds = from_tokens(value).segments
                if word.spelling and (self._head.notation == "spelling" or not word.phonetic):
                    return word._replace(spelling=Transcription(word.form, sounds))
                text = own_transcription(word) or value.strip()
                return word._replace(phonetic=Transcription(text, sounds))
            case "loan":
                return with_loan(word, value)
            case "language":
                return word._replace(language=find_name(self._old, "language", value))
            case "meaning":
                move_words(self._new, [key], find_name(self._old, "meaning", value), self._new_sets)
            case "set":
                self._put(key, self._memberships(word, labels.word_claims(value.strip())))
            case "cogids":
                self._put(key, self._memberships(word, labels.morpheme_claims(value)), parts=True)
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

    def _memberships(
        self, word: Lexeme, claims: Iterable[labels.Claim], must_exist: bool = False
    ) -> list[Membership]:
        found = []
        here = {m for own in self._old.words.values() for m in own.sets}
        for claim in claims:
            alike = [m.set for m in sorted(here) if bool(m.morpheme) == bool(claim.morpheme)]
            decides = not claim.morpheme or (alike[0].makes_pairs if alike else not here)
            typed = SetName(self._new_sets.scope(word.meaning), claim.label, claim.is_loan, decides)
            name = next((name for name in alike if name.label == claim.label), typed)
            if must_exist and name not in (*alike, *self._set_names) and not claim.is_loan:
                hint = suggestion(claim.label, {name.label for name in alike})
                raise LexidbError(f"There is no set {claim.label!r}.{hint} `new` makes one.")
            found.append(Membership(name, claim.doubtful, claim.morpheme or 0))
        return found

    def _put(self, key: int, sets: Iterable[Membership], parts: bool = False) -> None:
        """In place of the word's sets, or of those of its morphemes."""
        word = self._new.words[key]
        kept = (m for m in word.sets if bool(m.morpheme) != parts)
        self._new.words[key] = word.in_sets(frozenset([*kept, *sets]))
