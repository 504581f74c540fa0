"""Which export a returning file comes from."""

from lexidb.db.engine import Connection
from lexidb.db.revisions import Revision
from lexidb.errors import BadFile, Unsuitable, command, option
from lexidb.jobs.editing.exports.records import export_anew, recorded_exports
from lexidb.jobs.editing.exports.returned import ReturnedExport
from lexidb.jobs.editing.exports.stand_ins import by_stand_in
from lexidb.jobs.editing.returned import check_dataset
from lexidb.lexicon.export_cells import ExportCells
from lexidb.lexicon.names import header_key
from lexidb.lexicon.stamps import HEADER, OF_A_RUN, Origin, read_stamp
from lexidb.readers.options import ReadOptions


def origin_of(name: str, file: ExportCells) -> Origin | None:
    """None if no row has a stamp."""
    cells = next(
        (x for h, x in file.words.columns.items() if header_key(h) == header_key(HEADER)), ()
    )
    stamps = {cell.strip().lower().rpartition("-")[0] for cell in cells}
    origins = {found[0] for stamp in stamps if (found := read_stamp(f"{stamp}-w0"))}
    if len(origins) > 1:
        raise BadFile(
            f"{name} has rows of {len(origins)} exports, as its column {HEADER} shows, so nothing "
            "was stored. Keep this file. Save each export's rows as a file of their own, and "
            f"update from each with {option('keep_missing')}."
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
        raise BadFile(
            f"{name} was exported as {origin.format}, and is in another format now, so nothing was "
            "stored. Give a CLDF export as its whole folder, and any other as one table."
        )
    exports = list(recorded_exports(connection, head, origin))
    if exports or (
        exports := list(filter(None, [export_anew(connection, head, origin, origin.run)]))
    ):
        found = (ReturnedExport(name, head, export, file, options) for export in exports)
        return min(found, key=lambda own: own.comparison.size)
    if own := by_stand_in(connection, name, head, file, origin, options):
        return own
    seen = f"{head.dataset}@{origin.revision}"
    raise Unsuitable(
        f"{name} shows the sets of run {origin.run}, which an earlier release deleted. Without "
        "them your corrections cannot be told from the run's sets, so nothing was stored. Keep "
        f"the file as it is. Run {command('run', seen)} with the options of that run, and then "
        "repeat this command."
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
        raise BadFile(
            f"{name} is an export of a run, but it has no column {HEADER} to say of which. Its "
            "labels would all be taken for your judgements, so nothing was stored. Keep the file. "
            "Export the same run again in the same format, under another name, and then repeat "
            "this command."
        )
    return None
