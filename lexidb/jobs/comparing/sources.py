"""The sets from which forms and laws are inferred: a run's, or a dataset's judgements."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from lexidb.align.encoding import MAX_SYMBOLS
from lexidb.db.engine import Database
from lexidb.db.revisions import Revision, revision_of
from lexidb.db.runs import ActiveRun, Setting, StoredRun, finished_run, is_run
from lexidb.db.statements import accepted_ancestors
from lexidb.errors import BadArgument, OverLimit, option
from lexidb.history.roles import Roles
from lexidb.jobs.detecting.asked import NamedLanguages
from lexidb.jobs.detecting.comparison import ComparedSets
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.detecting.witnesses import roles_in, with_roles
from lexidb.jobs.editing.opening import dataset_for
from lexidb.lexicon.names import Names, choose_languages, listed
from lexidb.lexicon.settings import RunSettings


@dataclass(frozen=True)
class Basis:
    db: Database
    run: StoredRun | None
    selection: Selection
    stated: Revision
    """Where the user's laws, names and accepted forms are taken from: for a run, the newest."""

    @classmethod
    def of(cls, db: Database, source: int | str | Path) -> "Basis":
        if isinstance(source, Path) or not is_run(source):
            opened = dataset_for(db, source if isinstance(source, Path) else str(source))
            selection = Selection.new(db, opened, preferred="phonetic")
            return cls(db, None, selection, selection.revision)
        with db.read() as connection:
            run = finished_run(connection, source)
            newest = revision_of(connection, run.seen.dataset_id)
        return cls(db, run, Selection.of_run(db, run), newest)

    @classmethod
    def of_result(cls, db: Database, result: StoredRun) -> "Basis":
        """What a run of predictions or laws went by."""
        with db.read() as connection:
            run = finished_run(connection, result.of_run_id) if result.of_run_id else None
            number = result.settings.stated_at or result.seen.number
            stated = revision_of(connection, result.seen.dataset_id, number)
        return cls(db, run, Selection.of_run(db, run or result), stated)

    @cached_property
    def roles(self) -> Roles:
        own = self.selection
        return roles_in(own, self.run.settings) if self.run else Roles.of(own.lexicon)

    def languages(self, names: Names) -> list[str]:
        """Among those that have words here."""
        known, present = self.selection.dataset.languages.records(), self.selection.words.languages
        return choose_languages(names, (own for own in known.values() if own.name in present))

    def accepted(self) -> list[str]:
        """The ancestors here that have accepted forms."""
        with self.db.read() as connection:
            ids = accepted_ancestors(connection, self.stated)
        names = map(self.selection.dataset.languages.name_of.get, ids)
        return [name for name in names if name and name in self.selection.words.languages]

    def settings(
        self, named: Sequence[str], witnesses: Names, with_protos: bool = False
    ) -> RunSettings:
        """Of a run that is for the `named` languages."""
        asked = NamedLanguages.of(self.selection.dataset.languages, named or None, witnesses)
        asked = asked._replace(with_protos=with_protos)
        own = replace(self.selection.settings, predicted=named, stated_at=self.stated.number)
        return with_roles(replace(own, asked=asked), asked.roles(self.roles))

    def for_ancestor(self, proto: str | None, witnesses: Names, any_proto: bool) -> RunSettings:
        """If none is named, it is that of the accepted forms, or else perhaps the only one."""
        if proto is not None:
            if (names := self.languages([proto]))[1:]:
                raise BadArgument(
                    f"{option('proto')} names one language, but {proto} means {listed(names)}."
                )
            return self.settings(names, witnesses)
        accepted, asked = self.accepted(), self.settings([], witnesses).proto_languages
        if not accepted and any_proto and len(asked) == 1:
            return self.settings(asked, witnesses)
        return replace(self.settings(accepted, witnesses), by_accepted_forms=True)

    def compared(self, settings: RunSettings) -> ComparedSets:
        asked = NamedLanguages(*settings.asked or [settings.predicted])
        if self.run:
            found = ComparedSets.of_run(self.db, self.run, self.selection, asked)
        else:
            self.selection.need_two_languages()
            found = ComparedSets.of_judgements(self.selection, asked)
        if (count := len(found.cells.symbols)) > MAX_SYMBOLS:
            raise OverLimit(
                f"The words have {count:,} distinct segments, and the limit is {MAX_SYMBOLS:,}. "
                "Are they cut into single sounds?"
            )
        return found

    def start(self, kind: str, settings: RunSettings) -> ActiveRun:
        cells, seen = [Setting("patterns", *[None] * 6)], self.selection.revision
        return ActiveRun.start(
            self.db, kind, seen, settings, cells, self.run.id if self.run else None
        )
