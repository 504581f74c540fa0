"""What a copy of an export held when a release that kept no record merged it."""

from lexidb.db.circulation import merged_files
from lexidb.db.engine import Connection
from lexidb.db.revisions import Revision
from lexidb.db.sources import sources_of
from lexidb.jobs.editing.exports.changes import Cells
from lexidb.jobs.editing.exports.columns import ExportColumns
from lexidb.jobs.editing.exports.held import AddedRow, Held
from lexidb.jobs.editing.exports.records import Export
from lexidb.jobs.editing.unrecorded import as_merged, steps
from lexidb.lexicon.lines import Arrival, MergedFile
from lexidb.lexicon.names import header_key
from lexidb.lexicon.state import State, Word


def merged_earlier(
    connection: Connection, head: Revision, export: Export, columns: ExportColumns, arrival: Arrival
) -> list[MergedFile]:
    recorded = {file.id for file in merged_files(connection, head.dataset_id)}
    numbers = [
        row.since
        for row in sources_of(connection, head.dataset_id)
        if row.file_name == arrival.name and row.since > export.origin.revision
        if not (row.fingerprint or row.reading or row.id in recorded)
    ]
    held, placed, header = Held(), {}, columns.headers["cognates"]
    shown = dict(zip(export.cells.word_ids, export.cells.words.columns[header], strict=True))
    touched = set()
    for step in steps(connection, head, numbers):
        for key, old, new in step.changed():
            if new and not old:
                held.added[key] = AddedRow(
                    _cells(step.new, None, new, export, columns), step.number
                )
            elif key in shown or key in held.added:
                cells = new and _cells(step.new, old, new, export, columns)
                held.words[key] = None if cells is None else (held.words.get(key) or {}) | cells
        for key, label in step.labels(shown).items():
            if key in shown or key in held.added:
                placed[key] = step.number
                if label != shown.get(key):
                    touched.add(key)
                    held.words[key] = (held.words.get(key) or {}) | {header: label}
    held.words = {key: cells for key, cells in held.words.items() if cells != {}}
    return as_merged(arrival, numbers, held.as_data(), placed, touched)


def _cells(
    lexicon: State, old: Word | None, new: Word, export: Export, columns: ExportColumns
) -> Cells:
    """What differs between two states of a word, in the export's columns."""
    headers = {header_key(header): header for header in export.cells.words.columns}

    def row(word: Word) -> Cells:
        sounds = word.spelling if "notation" in columns.headers else word.phonetic
        own = {
            "language": lexicon.languages[word.language].name
            if word.language in lexicon.languages
            else "",
            "meaning": lexicon.meanings[word.meaning].name
            if word.meaning in lexicon.meanings
            else "",
            "form": word.form,
            "segments": " ".join(sounds.segments)
            if sounds and old and old.form == new.form
            else "",
        }
        cells = {headers.get(header_key(header), header): x for header, x in word.extra.items()}
        return cells | {columns.headers[role]: cell for role, cell in own.items()}

    before, after = row(old) if old else {}, row(new)
    return {h: after.get(h, "") for h in before | after if before.get(h, "") != after.get(h, "")}
