"""The words that a direct edit concerns, loaded and ready to be changed."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from lexidb.db.engine import Connection
from lexidb.db.load_lexicon import load_sets
from lexidb.db.load_state import load_state, words_in_sets
from lexidb.db.revisions import find_dataset, revision_of
from lexidb.db.sources import add_source
from lexidb.db.store_revision import NewRevision
from lexidb.errors import BadArgument
from lexidb.jobs.editing.revising import Revised, check_revision, checked_differences, mismatches
from lexidb.jobs.editing.targets import find_word
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.names import Names, choose_names
from lexidb.lexicon.sets import NewSets, carry_links
from lexidb.lexicon.state import SetName, set_names


class Loaded:
    """An edit changes `new`, which starts as `old`. Both have every language and meaning."""

    def __init__(self, connection: Connection, dataset: str, expected: int | None) -> None:
        self.connection = connection
        self.head = revision_of(connection, find_dataset(connection, dataset).id)
        check_revision(self.head, expected)
        self.remarks: list[str] = []
        self.file: tuple[str, ReadFile] | None = None
        """The source that new words or segments come from, with its name."""
        self.load(id=[])

    def load(self, **only: Sequence[int]) -> None:
        self.old = load_state(self.connection, self.head, **only)
        self.new = self.old.copy()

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
        sets = (m.set for key in found for m in self.old.words[key].sets)
        if self.head.gold and (labels := {name.label for name in sets if not name.meaning}):
            others = words_in_sets(self.connection, self.head.gold, labels)
            if not others <= self.old.words.keys():
                self.load(id=sorted(others | self.old.words.keys()))
        return list(found)

    def meanings(self, chosen: Names) -> list[int]:
        known = self.old.meanings
        names = set(choose_names(chosen, (x.name for x in known.values()), "meaning"))
        return [key for key, meaning in known.items() if meaning.name in names]

    def finish(self, message: str, author: str | None, dry_run: bool) -> Revised:
        head, old, new = self.head, self.old, self.new
        carry_links(old, new)
        found = checked_differences(old, new, is_whole=False)
        if found and not dry_run:
            revision, file = NewRevision(self.connection, head), 0
            if self.file:
                file = add_source(self.connection, head.dataset_id, revision.number, *self.file)
            revision.store(old, new, file)
            head = revision.finish(message, author)
        return Revised(
            head.dataset, head.number, found, dry_run, self.remarks + mismatches(old, new)
        )

    @cached_property
    def set_names(self) -> list[SetName]:
        """Of every set that the dataset has ever had."""
        gold = self.head.gold
        return list(set_names(load_sets(self.connection, gold.rows_id)).values()) if gold else []

    @cached_property
    def new_sets(self) -> NewSets:
        return NewSets(self.set_names, self.new)
