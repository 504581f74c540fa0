"""Which export a returning file comes from."""

from collections.abc import Iterator

from lexidb.db.engine import Connection
from lexidb.db.history import finished_runs
from lexidb.db.revisions import Revision
from lexidb.errors import LexidbError
from lexidb.jobs.editing.exports.records import export_anew, recorded_exports
from lexidb.jobs.editing.exports.returned import ReturnedExport
from lexidb.jobs.editing.returned import check_dataset
from lexidb.lexicon.export_cells import ExportCells
from lexidb.lexicon.names import header_key
from lexidb.lexicon.stamps import HEADER, OF_A_RUN, Origin, read_stamp
from lexidb.readers.options import ReadOptions

_AS_EXPORTED = 0.9
"""The share of a file's rows that must have a run's figures, for that run to stand in."""


def origin_of(name: str, file: ExportCells) -> Origin | None:
    """None if no row has a stamp."""
    cells = next(
        (x for h, x in file.words.columns.items() if header_key(h) == header_key(HEADER)), ()
    )
    stamps = {cell.strip().lower().rpartition("-")[0] for cell in cells}
    origins = {found[0] for stamp in stamps if (found := read_stamp(f"{stamp}-w0"))}
    if len(origins) > 1:
        raise LexidbError(
            f"{name} has rows of {len(origins)} exports, as its column {HEADER} shows, so nothing "
            "was stored. Keep this file. Save each export's rows as a file of their own, and "
            "update from each with --keep-missing."
        )
    return origins.pop() if origins else None


def stamped_export(
    connection: Connection,
    name: str,
    head: Revision,
    file: ExportCells,
    origin: Origin,
    options: ReadOptions,
) -> ReturnedExport:
    check_dataset(connection, name, head, origin.revision, origin.digest)
    if (origin.format == "cldf") != file.is_cldf:
        raise LexidbError(
            f"{name} was exported as {origin.format}, and is in another format now, so nothing was "
            "stored. Give a CLDF export as its whole folder, and any other as one table."
        )
    exports = list(recorded_exports(connection, head, origin))
    if exports or (
        exports := list(filter(None, [export_anew(connection, head, origin, origin.run)]))
    ):
        found = (ReturnedExport(name, head, export, file, options) for export in exports)
        return min(found, key=lambda own: own.comparison.size)
    for own in _of_like_runs(connection, name, head, file, origin, options):
        return own
    raise LexidbError(
        f"{name} shows the sets of run {origin.run}, which an earlier release deleted. Without "
        "them your corrections cannot be told from the run's sets, so nothing was stored. Keep the "
        f"file as it is. Run `lexidb run {head.dataset}@{origin.revision}` with the options of "
        "that run, and then repeat this command."
    )


def unstamped_export(
    connection: Connection, name: str, head: Revision, file: ExportCells, options: ReadOptions
) -> ReturnedExport | None:
    """One that has lost its stamps is the recorded export that it differs least from."""
    found = []
    for export in recorded_exports(connection, head, None):
        if not export.cells.is_cldf:
            own = ReturnedExport(name, head, export, file, options)
            changes = own.comparison
            is_like = 2 * (len(changes.changed) + len(changes.new)) < file.words.size
            found += [(changes.size + len(changes.lost), own)] * is_like
    found.sort(key=lambda pair: pair[0])
    if found and (not found[1:] or found[0][0] < found[1][0]):
        return found[0][1]
    if sum(header_key(header) in OF_A_RUN for header in file.words.columns) > 1:
        raise LexidbError(
            f"{name} is an export of a run, but it has no column {HEADER} to say of which. Its "
            "labels would all be taken for your judgements, so nothing was stored. Keep the file. "
            "Export the same run again in the same format, under another name, and then repeat "
            "this command."
        )
    return None


def _of_like_runs(
    connection: Connection,
    name: str,
    head: Revision,
    file: ExportCells,
    origin: Origin,
    options: ReadOptions,
) -> Iterator[ReturnedExport]:
    """The same words and settings give the same run, so one may stand in for another."""
    for run in reversed(finished_runs(connection, head.dataset_id)):
        if run.revision == origin.revision and run.kind in ("run", "induce"):
            export = export_anew(connection, head, origin, run.id)
            assert export
            own = ReturnedExport(name, head, export, file, options)
            figures = {h for h in own.comparison.headers if header_key(h) in OF_A_RUN} - {
                "GOLD_LABEL"
            }
            others = sum(not figures.isdisjoint(x) for x in own.comparison.changed.values())
            if figures and others + len(own.comparison.new) <= (1 - _AS_EXPORTED) * file.words.size:
                yield own
