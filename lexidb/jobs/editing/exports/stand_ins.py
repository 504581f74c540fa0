"""An export of a run that a release before 0.3.0 deleted, and so kept nothing of.

The same words and settings give the same run, so another may stand in for it. But a later release
finds a few sets differently, and those would pass for corrections. CONFIDENCE shows whether it has.
"""

from collections import Counter, defaultdict

from lexidb.db.engine import Connection
from lexidb.db.revisions import Revision
from lexidb.db.runs import finished_runs
from lexidb.errors import Unsuitable, command, option
from lexidb.jobs.editing.exports.records import export_anew
from lexidb.jobs.editing.exports.returned import ReturnedExport
from lexidb.lexicon.export_cells import ExportCells
from lexidb.lexicon.names import header_key, unused_name
from lexidb.lexicon.stamps import HEADER, Origin, read_stamp
from lexidb.readers.options import ReadOptions

_AS_EXPORTED = 0.9
"""The share of a file's rows that must show a run's confidence, for it to be the same run."""
_SAME_FIGURES = 0.2
"""The least share of a file's rows that have a run's confidence, if it had the same settings."""
_FIGURES = ("confidence", "cognateconfidence")


def by_stand_in(
    connection: Connection,
    name: str,
    head: Revision,
    file: ExportCells,
    origin: Origin,
    options: ReadOptions,
) -> ReturnedExport | None:
    def beside(run_id: int, labels: dict[int, str]) -> ReturnedExport:
        export = export_anew(connection, head, origin, run_id, labels)
        assert export
        return ReturnedExport(name, head, export, file, options)

    found = []
    for run in reversed(finished_runs(connection, head.dataset_id)):
        if run.seen.number == origin.revision and run.kind in ("run", "induce"):
            changes = (own := beside(run.id, {})).comparison
            for header in (x for x in changes.headers if header_key(x) in _FIGURES):
                cells = [row[header].strip() for row in changes.changed.values() if header in row]
                others = len(cells) + len(changes.new)
                if not any(cells) and others <= (1 - _AS_EXPORTED) * file.words.size:
                    return own
                found.append((others, run.id, header))
    if not found or min(found)[0] > (1 - _SAME_FIGURES) * file.words.size:
        return None
    others, run_id, header = min(found)
    labels = _labels_as_exported(file)
    if header_key(header) in map(header_key, options.ignore):
        return beside(run_id, labels)
    doubtful = "morpheme sets and alignments" if labels else "sets and alignments"
    columns = " or ".join(x for x in ("COGIDS", "ALIGNMENT") if x in file.words.columns)
    seen = f"{head.dataset}@{origin.revision}"
    raise Unsuitable(
        (
            f"{name} shows the sets of run {origin.run}, which an earlier release deleted. Run "
            f"{run_id} is like it, but {others:,} words have another {header}, so some of its "
            f"{doubtful} may differ. Those would pass for your corrections, so nothing was stored. "
            f"If it had other options, run {command('run', seen)} with those of the deleted run, "
            "and repeat this command.\nOtherwise, to see all that would count as corrected, add "
            f"{option('ignore', [header])} {option('dry_run')}. To store it, leave out "
            f"{option('dry_run')}."
        )
        + f" Unless you edited {columns}, {option('ignore')} that too." * bool(columns)
    )


def _labels_as_exported(file: ExportCells) -> dict[int, str]:
    """By word. Beside COGID, a TSV says what that was and stood for, as in `17=hand-2`."""
    columns = {header_key(header): cells for header, cells in file.words.columns.items()}
    stamps, hints = (columns.get(header_key(x), ()) for x in (HEADER, "LEXIDB_LABEL"))
    sets = defaultdict(list)
    for stamp, hint in zip(stamps, hints, strict=False):
        number, _, label = hint.strip().partition("=")
        if label and (found := read_stamp(stamp.strip().lower())):
            sets[number].append((found[1], label))
    labels, taken = dict[int, str](), set[str]()
    for members in sorted(sets.values(), key=len, reverse=True):
        ((usual, _),) = Counter(label for _, label in members).most_common(1)
        taken.add(label := unused_name(usual, taken))
        labels |= {word: label for word, _ in members if word not in labels}
    return labels
