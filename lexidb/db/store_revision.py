"""Storing a revision as what it changes. The rows that it replaces go to the tables of the past."""

import getpass
import hashlib
import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, func, literal, select

from lexidb.db import tables as t
from lexidb.db.bulk import MOST_NAMED, insert_rows
from lexidb.db.engine import now, reserve
from lexidb.db.load_lexicon import load_sets
from lexidb.db.revisions import Revision, gold_versions, revision_of
from lexidb.db.store_lexicon import add_version, add_words, name_rows
from lexidb.errors import AlreadyExists, Unsuitable
from lexidb.lexicon.names import unused_name
from lexidb.lexicon.records import Notation
from lexidb.lexicon.state import SetName, State, Word, set_names, word_table
from lexidb.lexicon.statements import Statements
from lexidb.lexicon.tables import NameTable

WORKING = "working"
"""The name of the version of the judgements that edits go to."""
_NAMED = {"language": t.language, "meaning": t.meaning}


class NewRevision:
    """The next revision of a dataset, within a transaction. `finish` is its last step."""

    def __init__(self, connection: Connection, head: Revision) -> None:
        self._connection, self._head = connection, head
        self.number = head.number + 1
        self._notation: Notation = head.notation
        self.gold_id = head.gold.id if head.gold else None
        self._digest = hashlib.sha256(head.digest.encode())

    def record(self, *facts: object) -> None:
        """Something that tells this revision from any other of its number."""
        self._digest.update(repr(facts).encode())

    def store(
        self, old: State, new: State, file: int = 0, version: str | int = ""
    ) -> dict[int, int]:
        """Every difference. Gives the IDs of the new words, which come from the source `file`.

        The judgements become the `version` of this name or ID or, if they change, WORKING.
        """
        keys = [key for key in old.words | new.words if old.words.get(key) != new.words.get(key)]
        ids = {kind: self._store_names(kind, old, new) for kind in _NAMED}
        numbers = self._new_ids("word", [key for key in keys if key < 0])
        before = {key: old.words[key] for key in keys if key in old.words}
        after = {
            numbers.get(key, key): _with_ids(new.words[key], ids["language"], ids["meaning"], file)
            for key in keys
            if key in new.words
        }
        self.record(sorted(before), [(k, *w.cells, sorted(w.sets)) for k, w in after.items()])
        self._store_words(before, after)
        if not version and self.gold_id and any(k > 0 and k not in old.words for k in keys):
            self._choose_version("")  # A word is back, perhaps without the judgement that it had.
        self._store_judgements(before, after, old, new, ids["meaning"], version)
        for kind, table in _NAMED.items():
            used = select(t.word.c.id).where(t.word.c[f"{kind}_id"] == table.c.id).exists()
            left = {getattr(word, kind) for word in before.values()}
            for some in _lots(left):
                self._retire(table, table.c.id.in_(some) & ~used)
            self._name(kind, new, ids[kind])
        self._notation = new.notation
        return numbers

    def store_statements(self, old: Statements, new: Statements) -> None:
        dataset, table = self._head.dataset_id, t.statement
        for key in sorted(key for key in {*old, *new} if old.get(key) != new.get(key)):
            self.record(key, new.get(key))
            self._retire(table, (table.c.dataset_id == dataset) & (table.c.name == key))
            if key in new:
                insert_rows(self._connection, table, [(dataset, key, new[key], self.number)])

    def finish(self, message: str, author: str | None, undoes: int | None = None) -> Revision:
        connection, key = self._connection, self._head.dataset_id
        if connection.scalar(select(t.language.c.id).filter_by(dataset_id=key).limit(1)) is None:
            raise Unsuitable(
                f"That would leave {self._head.dataset} with no word, so nothing was stored."
            )
        current = {"notation": self._notation, "gold_id": self.gold_id}
        connection.execute(t.dataset.update().filter_by(id=key).values(current))
        connection.execute(
            t.revision.insert().values(
                dataset_id=key,
                number=self.number,
                digest=self._digest.hexdigest()[:10],
                author=author or this_user(),
                created_at=now(),
                message=message,
                undoes=undoes,
                **current,
            )
        )
        return revision_of(connection, key, self.number)

    def _store_names(self, kind: str, old: State, new: State) -> dict[int, int]:
        """Rows for those that are new, changed or back again, under passing names.

        Names must be distinct at every moment, and two may be exchanging theirs.
        """
        table, earlier = _NAMED[kind], old.named(kind)
        used = {getattr(word, kind) for word in new.words.values()}
        changed = {
            key: item
            for key, item in new.named(kind).items()
            if item is not earlier.get(key)
            and (earlier[key] != item if key in earlier else key in used)
        }
        ids = self._new_ids(kind, [key for key in changed if key < 0])
        for key, item in changed.items():
            own = NameTable.of_rows([(ids.setdefault(key, key), item.name, item.code, item.extra)])
            (row,) = name_rows(self._head.dataset_id, own, self.number)
            self.record(row)
            row = (*row[:2], f"\t{row[0]}", *row[3:])
            if key in earlier:
                self._keep_past(table, table.c.id == key)
                values = dict(zip(table.c.keys(), row, strict=True)) | {"extra": item.extra}
                self._connection.execute(table.update().filter_by(id=key).values(values))
            else:
                insert_rows(self._connection, table, [row])
        return ids

    def _name(self, kind: str, new: State, ids: Mapping[int, int]) -> None:
        table = _NAMED[kind]
        for key, stored in ids.items():
            name = new.named(kind)[key].name
            namesakes = select(table.c.id).filter_by(dataset_id=self._head.dataset_id, name=name)
            if self._connection.scalar(namesakes) is not None:
                raise AlreadyExists(
                    f"Two {kind}s would be named {name!r}. Rename or merge one first."
                )
            self._connection.execute(table.update().filter_by(id=stored).values(name=name))

    def _store_words(self, before: dict[int, Word], after: dict[int, Word]) -> None:
        same = {
            key for key in before.keys() & after.keys() if before[key].cells == after[key].cells
        }
        for some in _lots(before.keys() - same):
            self._retire(t.word, t.word.c.id.in_(some))
        words = word_table({key: after[key] for key in sorted(after.keys() - same)})
        add_words(self._connection, words, self.number)

    def _store_judgements(
        self,
        before: dict[int, Word],
        after: dict[int, Word],
        old: State,
        new: State,
        meanings: Mapping[int, int],
        version: str | int,
    ) -> None:
        connection, none = self._connection, Word(0, 0, "", "", "").judgement
        earlier = {key: word.judgement for key, word in before.items()}
        changed = {k: w for k, w in sorted(after.items()) if w.judgement != earlier.get(k, none)}
        if changed or old.links != new.links or version:
            self._choose_version(version)
        query = select(t.dataset.c.rows_id).filter_by(id=self._head.dataset_id)
        if (rows_id := connection.scalar(query)) is None:
            return
        sets = select(t.gold_set.c.id).filter_by(gold_id=rows_id, id=t.gold_member.c.set_id)
        for some in _lots(changed.keys() & before.keys() | before.keys() - after.keys()):
            words, members = t.gold_word.c, t.gold_member.c
            self._retire(t.gold_word, words.word_id.in_(some) & (words.gold_id == rows_id))
            self._retire(t.gold_member, members.word_id.in_(some) & sets.exists())
        gone, added = old.links - new.links, sorted(new.links - old.links)
        ends = {_scoped(name, meanings) for link in (*gone, *added) for name in link[:2]}
        ids = self._set_ids(rows_id, ends | {m.set for w in changed.values() for m in w.sets})
        judged = ((rows_id, k, w.proposed_by, self.number) for k, w in changed.items() if w.judged)
        insert_rows(connection, t.gold_word, judged)
        insert_rows(connection, t.gold_member, sorted(self._member_rows(changed, ids)))
        for a, b, _ in gone:
            link = t.gold_link.c
            self._retire(t.gold_link, (link.set_a == ids[a]) & (link.set_b == ids[b]))
        links = (
            (ids[_scoped(a, meanings)], ids[_scoped(b, meanings)], doubtful, self.number)
            for a, b, doubtful in added
        )
        insert_rows(connection, t.gold_link, links)

    def _choose_version(self, version: str | int) -> None:
        connection, key = self._connection, self._head.dataset_id
        if isinstance(version, int):
            self.gold_id = version
        elif version:
            self.gold_id = add_version(connection, key, version, self.number)
        else:
            working = select(t.gold.c.id).filter_by(dataset_id=key, follows_edits=True)
            name = unused_name(WORKING, gold_versions(connection, key))
            self.gold_id = connection.scalar(working) or add_version(
                connection, key, name, self.number, follows_edits=True
            )
        current = t.gold.update().filter_by(id=self.gold_id, follows_edits=True)
        connection.execute(current.values(revision=self.number))

    def _set_ids(self, rows_id: int, names: set[SetName]) -> dict[SetName, int]:
        """A set keeps its row, and so its links, even while it has no members."""
        known = load_sets(self._connection, rows_id, {name[:2] for name in names})
        ids = {name: key for key, name in set_names(known).items()}
        wanted = {name._replace(twin=n) for name in names for n in range(name.twin + 1)}
        if new := sorted(wanted - ids.keys()):
            first = reserve(self._connection, "gold_set", len(new))
            ids |= {name: key for key, name in enumerate(new, first)}
            rows = (
                (ids[x], rows_id, x.label, x.meaning or None, x.loan, x.makes_pairs) for x in new
            )
            insert_rows(self._connection, t.gold_set, rows)
        return ids

    def _member_rows(
        self, words: dict[int, Word], ids: dict[SetName, int]
    ) -> list[tuple[Any, ...]]:
        members = t.gold_member.c
        last: dict[int, int] = {}
        for some in _lots(set(ids.values())):
            query = select(members.set_id, func.max(members.position)).group_by(members.set_id)
            last |= dict(self._connection.execute(query.where(members.set_id.in_(some))).all())
        rows = []
        for key, word in words.items():
            for name, doubtful, morpheme, part in sorted(word.sets):
                last[ids[name]] = position = last.get(ids[name], -1) + 1
                details = doubtful, morpheme or None, part or None, self.number
                rows.append((ids[name], position, key, *details))
        return rows

    def _new_ids(self, table: str, passing: list[int]) -> dict[int, int]:
        first = reserve(self._connection, table, len(passing)) if passing else 0
        return {key: number for number, key in enumerate(sorted(passing, reverse=True), first)}

    def _keep_past(self, table: Table, condition: ColumnElement[bool]) -> None:
        rows = select(table, literal(self.number)).where(condition, table.c.since < self.number)
        self._connection.execute(
            t.PAST[table].insert().from_select([*table.c.keys(), "until"], rows)
        )

    def _retire(self, table: Table, condition: ColumnElement[bool]) -> None:
        self._keep_past(table, condition)
        self._connection.execute(table.delete().where(condition))


def _with_ids(
    word: Word, languages: Mapping[int, int], meanings: Mapping[int, int], file: int
) -> Word:
    return word._replace(
        language=languages.get(word.language, word.language),
        meaning=meanings.get(word.meaning, word.meaning),
        file=word.file or file,
        sets=frozenset(m._replace(set=_scoped(m.set, meanings)) for m in word.sets),
    )


def _scoped(name: SetName, meanings: Mapping[int, int]) -> SetName:
    return name._replace(meaning=meanings.get(name.meaning, name.meaning))


def _lots(keys: Collection[int]) -> Iterator[list[int]]:
    ordered = sorted(keys)
    return (ordered[at : at + MOST_NAMED] for at in range(0, len(ordered), MOST_NAMED))


def this_user() -> str:
    with suppress(KeyError, OSError, ImportError):  # The last on Windows, before Python 3.13.
        return os.environ.get("LEXIDB_AUTHOR") or getpass.getuser()
    return ""
