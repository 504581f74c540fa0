"""The words that a direct edit concerns, loaded and ready to be changed."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from lexidb.db.engine import Connection
from lexidb.db.load_lexicon import load_lexicon, load_sets, set_labels
from lexidb.db.load_state import load_state, words_in_sets
from lexidb.db.reviewing import (
    is_across_meanings,
    meaning_named,
    meanings_of_words,
    words_changed,
    words_in_etyma,
)
from lexidb.db.revisions import Revision, find_dataset, revision_of
from lexidb.db.sources import add_source
from lexidb.db.statements import load_statements
from lexidb.db.store_revision import NewRevision, this_user
from lexidb.errors import BadArgument, NotFound, Overtaken
from lexidb.jobs.editing.contradictions import contradictions_in
from lexidb.jobs.editing.restating import restated
from lexidb.jobs.editing.revising import Revised, checked_differences, mismatches
from lexidb.jobs.editing.targets import find_name, find_word
from lexidb.lexicon.answers import answers_in, words_of
from lexidb.lexicon.changes import describe, differences
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.names import Names, choose_names
from lexidb.lexicon.sets import NewSets, carry_links
from lexidb.lexicon.state import SetName, State, set_names
from lexidb.lexicon.statements import Statements
from lexidb.lexicon.tables import GLOBAL

_SHOWN = 8


class Loaded:
    """An edit changes `new`, which starts as `old`. Both have every language and meaning."""

    def __init__(
        self,
        connection: Connection,
        dataset: str,
        seen: int | None = None,
        author: str | None = None,
    ) -> None:
        """`seen` is the revision that the edit's author had before her."""
        self.connection, self.seen, self.author = connection, seen, author or this_user()
        self.head = revision_of(connection, find_dataset(connection, dataset).id)
        self.remarks: list[str] = []
        self.file: tuple[str, ReadFile] | None = None
        """The source that new words or segments come from, with its name."""
        self.undoes: int | None = None
        self.relied_on: Collection[int] | None = None
        """The words whose changes would clash with the edit, if not all that it has loaded."""
        self.stated: dict[str, str | None] = {}
        """The statements that the edit makes or, with None, takes back."""
        self._only: dict[str, Sequence[int]] = {"id": []}

    @cached_property
    def old(self) -> State:
        return load_state(self.connection, self.head, **self._only)

    @cached_property
    def new(self) -> State:
        return self.old.copy()

    @cached_property
    def old_statements(self) -> Statements:
        return load_statements(self.connection, self.head)

    def load(self, **only: Sequence[int]) -> None:
        self._only, self.old = only, load_state(self.connection, self.head, **only)
        self.new = self.old.copy()

    def meaning_id(self, name: str) -> int:
        found = meaning_named(self.connection, self.head.dataset_id, name)
        return found or find_name(self.old, "meaning", name)

    def meanings_of(self, words: Sequence[int]) -> list[int]:
        """Those of some words, by their IDs, in the order of the words."""
        if not words:
            raise BadArgument("Give a list of at least one word.")
        found = meanings_of_words(self.connection, self.head.dataset_id, words)
        if lacking := [key for key in words if key not in found]:
            raise NotFound(f"{self.head.dataset} has no word {lacking[0]}.")
        return list(dict.fromkeys(found[key] for key in words))

    def find_word(self, target: int | str) -> tuple[int, int]:
        return find_word(self.connection, self.head, str(target))

    def load_word(self, target: int | str) -> int:
        """With the other words of its meaning."""
        key, meaning = self.find_word(target)
        self.load(meaning_id=[meaning])
        return key

    def load_words(self, targets: Iterable[int | str]) -> list[int]:
        """With the other words of their meanings, and of their sets that span meanings."""
        if isinstance(targets, str) or not (found := dict(map(self.find_word, targets))):
            raise BadArgument("Give a list of at least one word.")
        self.load(meaning_id=list(found.values()))
        self.load_fellows(found)
        return list(found)

    def load_fellows(self, words: Iterable[int]) -> None:
        """Also the words that are in the sets of some loaded words, under other meanings."""
        sets = (m.set for key in words for m in self.old.words[key].sets)
        if self.head.gold and (labels := {name.label for name in sets if not name.meaning}):
            self._load_also(words_in_sets(self.connection, self.head.gold, labels))

    def takes_etyma(self, run: int | None) -> bool:
        """Whether a run has joined sets across meanings, and the dataset's labels can do so too."""
        is_across = run is not None and is_across_meanings(self.connection, run)
        return is_across and self.new_sets.scope(1) == GLOBAL

    def load_etyma(self, run: int) -> None:
        """Also the words that the run or the judgements join with the loaded ones, and those that
        the run would add to those judgements.
        """
        self._load_also(words_in_etyma(self.connection, run, list(self.old.words)))
        self.load_fellows(list(self.old.words))
        self._load_also(words_in_etyma(self.connection, run, list(self.old.words)))

    def _load_also(self, words: set[int]) -> None:
        if not words <= self.old.words.keys():
            meanings = self._only
            self.load(id=sorted(words | self.old.words.keys()))
            self._only = meanings

    def meanings(self, chosen: Names) -> list[int]:
        known = self.old.meanings
        names = set(choose_names(chosen, (x.name for x in known.values()), "meaning"))
        return [key for key, meaning in known.items() if meaning.name in names]

    def check_seen(self, everything: bool = False) -> None:
        """Raise if the words that the edit relies on, or any, have changed since it was made."""
        head, connection = self.head, self.connection
        if self.seen is None or self.seen == head.number:
            return
        seen = revision_of(connection, head.dataset_id, self.seen)
        keys = words_changed(connection, head.dataset_id, seen.number, head.number)
        then, now = (load_state(connection, own, id=keys) for own in (seen, head))
        relied_on = self.relied_on
        if relied_on is None:  # A word may also have left the meanings that are loaded.
            meanings = self._only.get("meaning_id", ())
            relied_on = {
                *self.old.words,
                *(k for k, x in then.words.items() if x.meaning in meanings),
            }
        found = [x for x in differences(then, now) if everything or x.word_id in relied_on]
        if self.stated and not self.undoes:
            earlier = load_statements(connection, seen)
            sides = (
                {key: text for key, text in own.items() if key in self.stated}
                for own in (earlier, self.old_statements)
            )
            found += restated(connection, head, next(sides), next(sides))
        if found:
            more = [f"and {len(found) - _SHOWN:,} more"] * (len(found) > _SHOWN)
            changes = [*map(describe, found[:_SHOWN]), *more]
            raise Overtaken(head.dataset, seen.number, head.number, changes)

    def finish(self, message: str, dry_run: bool) -> Revised:
        head, old, new = self.head, self.old, self.new
        if not self.undoes:
            carry_links(old, new)
        found = checked_differences(old, new, is_whole=False)
        said = self.old_statements
        stated = {key: text for key, text in {**said, **self.stated}.items() if text}
        found += restated(self.connection, head, said, stated) if self.stated else []
        if found and not dry_run:
            revision, file = NewRevision(self.connection, head), 0
            if self.file:
                file = add_source(self.connection, head.dataset_id, revision.number, *self.file)
            revision.store(old, new, file)
            revision.store_statements(said, stated)
            head = revision.finish(message, self.author, self.undoes)
        remarks = self.remarks + mismatches(old, new) + self._contradictions(head, stated)
        changed = (
            x
            for k, x in (old.words | new.words).items()
            if old.words.get(k) is not new.words.get(k)
        )
        names = [
            new.meanings[k].name for k in sorted({x.meaning for x in changed}) if k in new.meanings
        ]
        return Revised(
            head.dataset, head.number, found, dry_run, remarks, message=message, meanings=names
        )

    def _contradictions(self, head: Revision, stated: Statements) -> list[str]:
        """Those of the answers, in the meanings whose sets or answers the edit has changed."""
        old, new = self.old.words, self.new.words
        keys = {key for key in new if key in old and old[key].judgement != new[key].judgement}
        keys.update(word for key in self.stated for word in words_of(key))
        if not (keys and len(answers := answers_in(stated))):
            return []
        meanings = {new[key].meaning for key in keys & new.keys()}
        lexicon = replace(load_lexicon(self.connection, head, meaning_id=meanings), answers=answers)
        found = [own.message for own in contradictions_in(lexicon)]
        more = [f"There are {len(found) - _SHOWN:,} more contradictions."] * (len(found) > _SHOWN)
        return found[:_SHOWN] + more

    @cached_property
    def set_names(self) -> list[SetName]:
        """Of every set that the dataset has ever had."""
        gold = self.head.gold
        return list(set_names(load_sets(self.connection, gold.rows_id)).values()) if gold else []

    @cached_property
    def new_sets(self) -> NewSets:
        gold = self.head.gold
        return NewSets(set_labels(self.connection, gold.rows_id) if gold else (), self.new)
