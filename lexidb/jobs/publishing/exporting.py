"""Writing a run's sets, or a dataset's judgements, for another program."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from lexidb.db.engine import Database
from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.revisions import Revision, find_revision
from lexidb.db.runs import (
    PREDICTING,
    WITH_LAWS,
    StoredRun,
    find_run,
    finished_run,
    is_run,
    load_as_run_saw,
)
from lexidb.errors import BadArgument, NotFound, Unsuitable, command, option, suggestion
from lexidb.jobs.editing.exports.records import record_export
from lexidb.jobs.output import check_destination, guarded_output
from lexidb.jobs.publications import (
    LOANS,
    limited,
    load_run_sets,
    of_judgements,
    of_run,
)
from lexidb.jobs.selection import choose_part
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names
from lexidb.lexicon.stamps import Origin
from lexidb.system.memory import collector_paused
from lexidb.writers import FORMATS
from lexidb.writers.publication import Publication


@dataclass(frozen=True)
class Exported:
    title: str
    languages: int
    words: int
    notes: list[str]
    """What the user should know, such as what the format cannot express."""


@collector_paused()
def export(
    db: Database,
    source: int | str,
    to: str,
    path: str | Path,
    *,
    judgements: str | None = None,
    languages: Names = None,
    without: Names = None,
    meanings: Names | Path = None,
    min_coverage: float | None = None,
    outgroup: Names = None,
    reference: str | Path | None = None,
    loans: str | None = None,
    witnesses: Names = None,
    force: bool = False,
) -> Exported:
    """Write the sets of a run (a number or `latest`), or a dataset with its judgements.

    Only `force` replaces a file that lexidb did not write, or that has been changed since.
    """
    _check_options(to, loans, outgroup, reference)
    if to == "dictionary" and Path(path).suffix.lower() not in ("", ".html", ".tex", ".docx"):
        raise BadArgument("The name of a dictionary's file ends in .html, .tex or .docx.")
    target = check_destination(db, path)
    whole, revision, stored, run = _publication(
        db, str(source), judgements, to, witnesses, languages
    )
    part = choose_part(whole.lexicon, languages, without, meanings, min_coverage)
    publication, notes = limited(whole, part.languages, part.meanings), part.notes
    origin = _origin(revision, to, run, judgements)
    if publication is not whole:
        origin = origin._replace(
            languages=_bits(stored.languages.name, part.languages),
            meanings=_bits(stored.meanings.name, part.meanings),
        )
    publication = replace(publication, origin=origin)
    if not publication.lexicon.words.judged.any():
        if not FORMATS[to].holds_words:
            raise Unsuitable(
                f"The format {to} needs cognate sets, and these words of {source} have no "
                f"judgements. {command('run', source)} finds sets; then export `latest`."
            )
        notes.append("These words have no judgements, so they are written without sets.")
    if FORMATS[to].counts_sets:
        from lexidb.jobs.comparing.trees import TreeOptions, for_trees

        chosen = TreeOptions(languages, outgroup, witnesses, loans, reference)
        publication, said = for_trees(db, run, publication, whole.lexicon, chosen, to == "newick")
        notes += said
    tables = FORMATS[to].tables(publication) if FORMATS[to].holds_words else None
    with guarded_output(db, target, force) as draft:
        notes += FORMATS[to].write(publication, draft, tables)
    if tables:
        record_export(db, revision, stored, origin, tables, target)
    return Exported(
        publication.title, len(publication.lexicon.languages), len(publication.lexicon), notes
    )


def _bits(names: Iterable[str], chosen: list[str]) -> int:
    """A bit for each name that is chosen, unless they all are."""
    kept = set(chosen)
    flags = [name in kept for name in names]
    return 0 if all(flags) else sum(flag << bit for bit, flag in enumerate(flags))


def _check_options(to: str, loans: str | None, outgroup: object, reference: object) -> None:
    if to not in FORMATS:
        raise NotFound(f"There is no format named {to!r}.{suggestion(to, FORMATS)}")
    if loans is not None and loans not in LOANS:
        raise BadArgument(f"{option('loans')} cannot be {loans!r}.{suggestion(loans, LOANS)}")
    if loans not in (None, "keep") and not FORMATS[to].counts_sets:
        raise BadArgument(
            f"{option('loans')} is for NEXUS, distances and trees. In {to}, loans are marked."
        )
    if outgroup is not None and not FORMATS[to].roots:
        raise BadArgument(f"{option('outgroup')} is for newick and beast-xml, and not for {to}.")
    if reference is not None and to != "newick":
        raise BadArgument(f"{option('reference')} is for newick, and not for {to}.")


def _origin(revision: Revision, to: str, run: StoredRun | None, judgements: str | None) -> Origin:
    origin = Origin(revision.number, revision.digest, to)
    if revision.gold and judgements is not None:
        return origin._replace(gold_id=revision.gold.id, gold_revision=revision.gold.revision)
    return origin._replace(run=run.id) if run else origin


def _publication(
    db: Database, source: str, judgements: str | None, to: str, witnesses: Names, languages: Names
) -> tuple[Publication, Revision, Lexicon, StoredRun | None]:
    """Also gives the whole dataset, and the run whose sets these are."""
    if is_run(source) and judgements is not None:
        raise BadArgument(
            f"{option('judgements')} is for exporting a dataset. A run has its own sets."
        )
    with db.read() as connection:
        run, result = find_run(connection, source) if is_run(source) else None, None
        revision = run.seen if run else find_revision(connection, source, judgements)
        dataset = load_as_run_saw(connection, run) if run else load_lexicon(connection, revision)
        if run and run.kind in PREDICTING + WITH_LAWS and FORMATS[to].compares:
            result = run
            run = finished_run(connection, run.of_run_id) if run.of_run_id else None
        elif run:
            run = finished_run(connection, run.id)
        if run and run.settings.partition == "none":
            raise Unsuitable(
                f"Run {run.id} has no cognate sets to export, because it was made with "
                f"{option('partition', 'none')}. Run it again without that; its scores are in the "
                "view pair_scores."
            )
        form = FORMATS[to]
        whole = not form.counts_sets
        sets = run and load_run_sets(
            connection, run, whole, whole, form.compares or form.lists_patterns
        )
    found = of_run(dataset, sets) if sets else of_judgements(revision, dataset)
    if form.compares:
        from lexidb.jobs.publishing.history import History

        history = History(db, found, dataset, run or revision, result, witnesses)
        found = history.for_dictionary() if to == "dictionary" else history.for_paper(languages)
    return found, revision, dataset, run
