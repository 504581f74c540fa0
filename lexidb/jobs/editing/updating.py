"""`lexidb update`: merging an edited file into its dataset."""

from dataclasses import dataclass
from pathlib import Path

from lexidb.db.circulation import add_merged_file, merged_files
from lexidb.db.engine import Connection, Database
from lexidb.db.load_state import load_state
from lexidb.db.revisions import Revision, datasets_with_revision, find_dataset, revision_of
from lexidb.db.sources import add_source
from lexidb.db.store_revision import NewRevision
from lexidb.errors import BadArgument, Conflict, NotFound, option, suggestion
from lexidb.jobs.editing.answering import TakeAnswers
from lexidb.jobs.editing.decisions import ReturnedDecisions
from lexidb.jobs.editing.edits import edit
from lexidb.jobs.editing.exports.finding import origin_of, stamped_export, unstamped_export
from lexidb.jobs.editing.merging import Merging, Missing, Situation
from lexidb.jobs.editing.missing_rows import check_deletions
from lexidb.jobs.editing.places import place_of
from lexidb.jobs.editing.returned import Outcome, Returned
from lexidb.jobs.editing.revising import Revised, check_revision, refuse_clashes, refuse_unclear
from lexidb.jobs.editing.sheets.history import sheets_of
from lexidb.jobs.editing.sheets.returned import ReturnedSheet
from lexidb.jobs.importing.recall import file_name
from lexidb.lexicon.lines import Arrival, MergedFile, latest
from lexidb.lexicon.merge import Side
from lexidb.lexicon.names import header_key, listed
from lexidb.readers import DEFAULTS, ReadOptions
from lexidb.readers.formats.answers import AnswerFile, read_answers
from lexidb.readers.formats.decisions import read_decisions
from lexidb.readers.formats.export import is_telling, read_export
from lexidb.readers.source import Source
from lexidb.system.memory import collector_paused


def update(
    db: Database,
    dataset: str,
    path: str | Path,
    *,
    message: str | None = None,
    author: str | None = None,
    prefer: Side | None = None,
    continues: str | Path | None = None,
    separate: bool = False,
    allow_deletions: bool = False,
    keep_missing: bool = False,
    dry_run: bool = False,
    options: ReadOptions = DEFAULTS,
    place: Path | None = None,
    expected_revision: int | None = None,
) -> Revised:
    """Store what has changed in a file since it was exported, imported or last merged.

    The file is an export, the user's own sheet, answered questions, or a report's decisions.
    Where it clashes with the dataset, nothing is stored unless `prefer` says whether the "file" or
    the "dataset" wins. Where it is unclear whether it is a later state of a file that was merged
    before, `continues` names that file, or `separate` says that it is another copy. `place` stands
    for the path of a file that was written only to be read here.
    """
    if prefer not in (None, "file", "dataset"):
        raise BadArgument(f"{option('prefer')} is file or dataset, not {prefer!r}.")
    if continues is not None and separate:
        raise BadArgument(f"Give {option('continues')} or {option('separate')}, not both.")
    if allow_deletions and keep_missing:
        raise BadArgument(
            f"Give {option('allow_deletions')} or {option('keep_missing')}, not both."
        )
    missing: Missing = "delete" if allow_deletions else "keep" if keep_missing else "usual"
    name = file_name(Path(path))
    arrival = Arrival(name, place_of(db, place or Path(path)), author or "", {})
    earlier = None
    if continues is not None:
        earlier = Arrival(file_name(Path(continues)), place_of(db, Path(continues)), "", {})
    job = _Update(arrival, prefer, earlier, separate, missing, dry_run, expected_revision)
    with collector_paused():
        with db.read() as connection:
            head, source = (
                revision_of(connection, find_dataset(connection, dataset).id),
                Source(Path(path), options),
            )
            file = read_answers(source) or job.read(connection, head, source)
        if isinstance(file, AnswerFile):
            return edit(
                db,
                dataset,
                TakeAnswers(file, prefer),
                message=message,
                author=author,
                dry_run=dry_run,
                expected_revision=expected_revision,
            )
        with db.read() if dry_run else db.write(f"{name} is merged into {dataset}.") as connection:
            return job.carry_out(connection, head, file, message)


@dataclass
class _Update:
    arrival: Arrival
    prefer: Side | None
    continues: Arrival | None
    separate: bool
    missing: Missing
    dry_run: bool
    expected: int | None

    def read(self, connection: Connection, head: Revision, source: Source) -> Returned:
        name, path, options = self.arrival.name, source.path, source.options
        if decisions := read_decisions(path):
            return ReturnedDecisions(connection, name, head, decisions)
        sheets = sheets_of(connection, head.dataset_id)
        names = {name, self.continues and self.continues.name}
        named = [sheet for sheet in sheets if any(row.file_name in names for row in sheet.sources)]
        if cells := read_export(source):
            # An export may also have been imported, as the sheet of a dataset of its own.
            telling = {header_key(header) for header in cells.words.columns if is_telling(header)}
            is_imported = any(
                telling <= x.headers() or (cells.is_cldf and x in named) for x in sheets
            )
            if origin := origin_of(name, cells):
                owners = datasets_with_revision(connection, origin.revision, origin.digest)
                if head.dataset in owners or not is_imported:
                    return stamped_export(connection, name, head, cells, origin, options)
            elif not is_imported and (
                found := unstamped_export(connection, name, head, cells, options)
            ):
                return found
        return ReturnedSheet(connection, path, name, named, sheets, options, self.prefer == "file")

    def carry_out(
        self, connection: Connection, seen: Revision, file: Returned, message: str | None
    ) -> Revised:
        """Against the newest revision, which another writer may have made since `seen`."""
        name = self.arrival.name
        if find_dataset(connection, seen.dataset).id != seen.dataset_id:
            raise Conflict(f"{seen.dataset} was replaced while {name} was being read.")
        head = revision_of(connection, seen.dataset_id)
        check_revision(head, self.expected)
        self.arrival = arrival = self.arrival._replace(author=self.arrival.author or file.author)
        recorded = merged_files(connection, head.dataset_id, origin=file.origin)
        files = file.earlier_files(connection, recorded, arrival)
        of_run = merged_files(connection, head.dataset_id, run=file.run) if file.run else []
        dataset = file.loaded.get(head) or load_state(connection, head)
        now = Situation(connection, head, dataset, name, of_run, self.prefer, self.missing)
        merging, *others = (
            Merging(now, file.since(connection, own, dataset), own)
            for own in self._readings(file, files)
        )
        for other in others:
            if (other.differences, other.clashes) != (merging.differences, merging.clashes):
                assert merging.earlier
                sides = ((x.differences, x.clashes) for x in (merging, other))
                refuse_unclear(name, merging.earlier, *sides)
        if merging.clashes and self.prefer is None:
            refuse_clashes(name, merging.clashes, _hint(merging, files))
        remarks = merging.remarks
        if self.missing != "delete":
            gone = dataset.words.keys() - merging.merged.words.keys()
            remarks += check_deletions(name, dataset, gone, self.dry_run)
        if merging.clashes:
            remarks.append(f"{len(merging.clashes):,} clash(es) went the way of the {self.prefer}.")
        edited = merging.file
        if files and not (merging.earlier or self.separate) and edited.differs:
            names = listed(list(dict.fromkeys(own.name for own in latest(files))), 4)
            remarks.append(f"{name} is taken for a copy of its own, so the edits of {names} stay.")
        differs = edited.differs or not edited.is_compared
        revised = Revised(
            head.dataset,
            head.number,
            merging.differences,
            self.dry_run,
            remarks,
            file.records.notes,
            differs,
        )
        is_moved = merging.earlier and merging.earlier.place != arrival.place
        is_named = any(
            own.name == name and own.id > getattr(merging.earlier, "id", 0) for own in files
        )
        is_news = merging.differences or edited.differs or is_moved or is_named or self.separate
        if is_news and not self.dry_run:
            revised.revision = self._store(now, file, merging, files, message or file.message)
        return revised

    def _readings(self, file: Returned, files: list[MergedFile]) -> list[MergedFile | None]:
        if self.separate:
            return [None]
        if self.continues is None:
            return file.readings(files, self.arrival)
        name, place = self.continues[:2]
        own = [x for x in latest(files) if x.place == place] or [
            x for x in latest(files) if x.name == name
        ]
        if not own:
            if isinstance(file, ReturnedSheet) and file.first_name == name:
                return [None]
            hint = suggestion(name, {x.name for x in latest(files)})
            raise NotFound(f"No copy of this file has been merged under the name {name!r}.{hint}")
        usual = file.readings(files, self.arrival)[0]
        return [usual if usual in own else own[0]]

    def _store(
        self,
        now: Situation,
        file: Returned,
        merging: Merging,
        files: list[MergedFile],
        message: str,
    ) -> int:
        """The revision, if anything changes, and what the file held. Gives the newest revision."""
        connection, head, earlier = now.connection, now.head, merging.earlier
        name, place, author = self.arrival[:3]
        revision, ids = NewRevision(connection, head), {}
        number = revision.number if merging.differences else head.number
        source = add_source(connection, head.dataset_id, number, name, file.records, **file.source)
        if merging.differences:
            ids = revision.store(now.dataset, merging.merged, source)
            revision.finish(message, author or None)
        held = merging.held(Outcome(source, number, ids, merging.spared.words))
        # A file that is elsewhere may be a copy, so the line that it comes from stays open.
        goes_on = earlier and earlier.id > 0 and (earlier.place == place or self.continues)
        line = earlier.line if earlier and goes_on else source
        record = MergedFile(
            source, line, earlier.id if earlier else 0, name, place, author, number, held
        )
        add_merged_file(connection, head.dataset_id, file.origin, file.run, record)
        return number


def _hint(merging: Merging, files: list[MergedFile]) -> str:
    """A file may clash with an earlier state of itself that had another name."""
    if merging.earlier or not files:
        return ""
    name = latest(files)[0].name
    return (
        f"This file is taken for a copy of its own. If it is instead a later state of {name}, add "
        f"{option('continues', name)}, which also takes back the edits that it lacks."
    )
