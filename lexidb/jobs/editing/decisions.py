"""The decisions that the reader of a report has saved, beside those that she saved before."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from lexidb.db.circulation import merged_files
from lexidb.db.engine import Connection
from lexidb.db.load_state import load_state
from lexidb.db.revisions import Revision, list_revisions, revision_of
from lexidb.errors import BadFile, Conflict
from lexidb.jobs.editing.returned import Edited, check_dataset
from lexidb.jobs.editing.sets.labels import Label, Labels, Place, Places
from lexidb.jobs.editing.unrecorded import as_merged, steps
from lexidb.jobs.editing.wording import note_of, with_cell, with_loan, without_stale_cells
from lexidb.lexicon import lines
from lexidb.lexicon.corrections import Part
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.lines import Arrival, Edits, MergedFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.state import State
from lexidb.readers.cells import clean, denies_loan
from lexidb.readers.formats.decisions import Decisions, SeenSet


class _Decided(NamedTuple):
    set: int | str | None = None
    """A set of the run by its first word, or the name of a new one."""
    loan: bool | None = None
    note: str = ""


class ReturnedDecisions:
    def __init__(self, connection: Connection, name: str, head: Revision, file: Decisions) -> None:
        check_dataset(connection, name, head, file.revision, file.digest)
        self._name, self._head, self._file = name, head, file
        self.run, self.author, self.message = file.run, clean(file.by), f"Decisions from {name}"
        self.origin, self.source = f"report {file.run} {file.digest}", {"reading": None}
        self.records = ReadFile(Lexicon.empty(), "decisions", sha256=file.sha256)
        seen = revision_of(connection, head.dataset_id, file.revision)
        self._original = load_state(connection, seen)
        self.loaded: Mapping[Revision, State] = {seen: self._original}
        named = {own.word_id for own in file.decisions}.union(*(own.word_ids for own in file.sets))
        if unknown := named - self._original.words.keys():
            raise BadFile(f"{name} is damaged: {head.dataset} had no word {min(unknown)}.")
        self._decided = {
            key: _Decided(None if at is None else self._name_of(at), loan, clean(note))
            for key, at, loan, note in file.decisions
        }

    def earlier_files(
        self, connection: Connection, recorded: list[MergedFile], arrival: Arrival
    ) -> list[MergedFile]:
        if any(file.name == arrival.name for file in recorded):
            return recorded
        return _merged_earlier(connection, self._head, self._file, arrival) + recorded

    def readings(self, files: list[MergedFile], arrival: Arrival) -> list[MergedFile | None]:
        """A report marks the files of one reader, and counts how often she has saved."""
        copy, saved = self._file.copy, self._file.saved
        files = [
            x
            for x in files
            if not (copy and x.held["file"]["copy"] not in ("", copy))
            and not (self.author and x.held["file"].get("by") not in (None, "", self.author))
        ]
        for own in (x for x in lines.latest(files) if copy and x.held["file"]["copy"] == copy):
            if saved < own.held["file"]["saved"]:
                raise Conflict(
                    f"{self._name} was saved before {own.name}, which is merged already and has "
                    "the same reader's later decisions. Nothing was stored."
                )
            if saved > own.held["file"]["saved"]:
                return [own]
        if self.author:  # A browser gives a second download another name.
            files = [
                x._replace(place=arrival.place) if x.held["file"].get("by") else x for x in files
            ]
        edits = _edits(self._decided)
        return lines.readings(arrival._replace(edits=edits), files, lambda x: _edits(_decided(x)))

    def since(self, connection: Connection, earlier: MergedFile | None, dataset: State) -> Edited:
        before, after = _decided(earlier) if earlier else {}, self._decided
        seen = [SeenSet(*own) for own in earlier.held["file"]["sets"]] if earlier else []
        sets = {min(own.word_ids): own for own in (*seen, *self._file.sets) if own.word_ids}
        old, new = self._with_loans(before), self._with_loans(after)
        remarks = []
        for key in sorted(before.keys() | after.keys()):
            notes = [own.get(key, _Decided()).note for own in (before, after)]
            if notes[0] != notes[1] and key in dataset.words:
                # Notes stand side by side in one cell, so they never clash.
                cell, first = note_of(dataset.words[key]), note_of(self._original.words[key])
                old.words[key] = with_cell(old.words[key], "NOTE", cell)
                new.words[key] = with_cell(new.words[key], "NOTE", _with_note(cell, first, *notes))
            elif notes[0] != notes[1] and notes[1]:
                remarks.append(f"{old.title(old.words[key])} is deleted. Its note was: {notes[1]}")
        places = [self._places(sets, own) for own in ({}, before, after)]
        labels = Labels(places[0], places[1], places[2], self.run)
        held = {"decisions": list(after.items()), "sets": list(sets.values())}
        held |= {"copy": self._file.copy, "saved": self._file.saved, "by": self.author}
        return Edited(self._original, old, new, labels, before != after, lambda *_: held, remarks)

    def _name_of(self, at: int) -> int | str:
        sets = self._file.sets
        return min(sets[at].word_ids) if sets[at].word_ids else sets[at].label

    def _with_loans(self, decided: Mapping[int, _Decided]) -> State:
        lexicon = self._original.copy()
        for key, own in decided.items():
            if own.loan is not None:
                word = with_loan(lexicon.words[key], "yes" if own.loan else "no")
                lexicon.words[key] = without_stale_cells(lexicon.words[key], word)
        return lexicon

    def _places(self, sets: Mapping[int, SeenSet], decided: Mapping[int, _Decided]) -> Places:
        """A word that is put into the set that it has is confirmed there."""
        words = self._original.words

        def place(key: int, name: int | str, is_confirmed: bool = False) -> frozenset[Place]:
            text = sets[name].label if isinstance(name, int) and name in sets else ""
            label = Label(words[key].meaning, text, twin=str(name))
            return frozenset([(label, Part(key, is_confirmed=is_confirmed))])

        first = {key: name for name, own in sets.items() for key in own.word_ids}
        moved = {key: own.set for key, own in decided.items() if own.set is not None}
        found = {key: place(key, name) for key, name in first.items()}
        return found | {
            key: place(key, name, name == first.get(key)) for key, name in moved.items()
        }


def _decided(file: MergedFile) -> dict[int, _Decided]:
    return {key: _Decided(*own) for key, own in file.held["file"]["decisions"]}


def _edits(decided: Mapping[int, _Decided]) -> Edits:
    def each() -> Iterator[tuple[tuple[int, str], Any]]:
        for key, own in decided.items():
            for (name, value), nothing in zip(own._asdict().items(), _Decided(), strict=True):
                if value != nothing:
                    yield (key, name), value

    return dict(each())


def _with_note(cell: str, first: str, old: str, new: str) -> str:
    """In place of the reader's `old` note, or else at the end. `first` was there before it."""

    def has(text: str, note: str) -> bool:
        return f"; {note}; " in f"; {text}; "

    new = "" if has(cell, new) and not has(old, new) else new
    if old and has(cell, old) and not has(first, old):
        start, _, end = f"; {cell}; ".partition(f"; {old}; ")
        return "; ".join(filter(None, [start.removeprefix("; "), new, end.removesuffix("; ")]))
    return "; ".join(filter(None, [cell, new]))


def _merged_earlier(
    connection: Connection, head: Revision, file: Decisions, arrival: Arrival
) -> list[MergedFile]:
    """What a file of this name held when a release that kept no record merged it."""
    recorded = {own.revision for own in merged_files(connection, head.dataset_id)}
    numbers = [
        row.number
        for row in list_revisions(connection, head.dataset_id)[file.revision :]
        if row.message == f"Decisions from {arrival.name}" and row.number not in recorded
        if not file.by or row.author == file.by
    ]
    shown = {key: min(own.word_ids) for own in file.sets for key in own.word_ids}
    made: dict[int, list[Any]] = {}
    placed: dict[int, int] = {}
    for step in steps(connection, head, numbers):
        labels = step.labels(shown)
        placed |= dict.fromkeys(labels, step.number)
        for key, old, new in step.changed():
            if old and new:
                own = made.get(key, [None, None, ""])
                if key in labels and not new.proposed_by:
                    own[0] = labels[key]
                if (old.loan, denies_loan(old.extra)) != (new.loan, denies_loan(new.extra)):
                    own[1] = new.loan
                own[2] = note_of(new).removeprefix(note_of(old)).removeprefix("; ") or own[2]
                made |= {key: own} if own != [None, None, ""] else {}
    data = {"decisions": list(made.items()), "sets": [], "copy": "", "saved": 0}
    return as_merged(arrival, numbers, data, placed, {k for k, x in made.items() if x[0]})
