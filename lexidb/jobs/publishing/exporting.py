"""Writing a run's sets, or a dataset's judgements, for another program."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from lexidb.db.engine import Database, Row
from lexidb.db.load_lexicon import StoredList, load_as_run_saw, load_dataset
from lexidb.db.patterns import run_predictions
from lexidb.db.runs import PREDICTING, find_run, finished_run, is_run
from lexidb.errors import LexidbError, suggestion
from lexidb.jobs.content import (
    gold_content,
    limited,
    loans_of,
    run_content,
    stamped,
    with_loans,
)
from lexidb.jobs.detecting.asked import Asked
from lexidb.jobs.detecting.comparison import Comparison
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.editing.exports.records import record_export
from lexidb.jobs.output import check_destination, guarded_output
from lexidb.jobs.patterns import described_patterns, described_predictions
from lexidb.jobs.publishing.trees import (
    Source,
    check_size,
    kinship_notes,
    need_sets,
    phylogeny,
    with_outgroup,
    without_protos,
)
from lexidb.jobs.selection import choose_part
from lexidb.lexicon.names import Names
from lexidb.lexicon.stamps import Origin
from lexidb.writers import FORMATS
from lexidb.writers.content import Content

LOANS = {
    "keep": "stay in the sets that they have, so that -7 is apart from 7",
    "missing": "count as missing",
    "merge": "count as cognate with the set that their label names",
}


@dataclass(frozen=True)
class Exported:
    title: str
    languages: int
    words: int
    notes: list[str]
    """What the user should know, such as what the format cannot express."""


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
    target = check_destination(db, path)
    whole, stored, origin, run = _content(db, str(source), judgements, to, witnesses)
    part = choose_part(whole.records, languages, without, meanings, min_coverage)
    content, notes = limited(whole, part.languages, part.meanings), part.notes
    if content is not whole:
        origin = origin._replace(
            languages=_bits(stored.language_ids, part.languages),
            meanings=_bits(stored.meaning_ids, part.meanings),
        )
    if FORMATS[to].holds_words:
        content = stamped(content, origin)
    records = content.records
    if not records.gold.judged:
        if not FORMATS[to].holds_words:
            raise LexidbError(
                f"The format {to} needs cognate sets, and these words of {source} have no "
                f"judgements. `lexidb run {source}` finds sets; then export `latest`."
            )
        notes.append("These words have no judgements, so they are written without sets.")
    if FORMATS[to].counts_sets:
        if count := len(loans_of(content, loans)):
            fate = LOANS[loans or "missing"]
            how = "taken for" if content.evidence else "marked as"
            notes.append(f"Words {how} loans ({count:,}) {fate} (see --loans).")
        if to == "newick":
            check_size(content)
        sets, known = Source.of(db, stored.revision, run, content), whole.records.languages
        named = [name for own in (languages, outgroup) for name in Asked.of(known, own).named]
        content, left_out = without_protos(sets, content, Asked.of(known, named or None, witnesses))
        content = with_outgroup(with_loans(content, loans), outgroup)
        records, notes = content.records, notes + left_out
        need_sets(content)
        if to == "newick":
            content = replace(content, phylogeny=phylogeny(sets, content, reference))
        else:
            notes += kinship_notes(sets, content)
    tables = FORMATS[to].tables(content) if FORMATS[to].holds_words else None
    with guarded_output(db, target, force) as draft:
        notes += FORMATS[to].write(content, draft, tables)
    if tables:
        record_export(db, stored, origin, tables, target)
    return Exported(content.title, len(records.languages), len(records.words), notes)


def _bits(names: Iterable[str], chosen: list[str]) -> int:
    """A bit for each name that is chosen, unless they all are."""
    kept = set(chosen)
    flags = [name in kept for name in names]
    return 0 if all(flags) else sum(flag << bit for bit, flag in enumerate(flags))


def _check_options(to: str, loans: str | None, outgroup: object, reference: object) -> None:
    if to not in FORMATS:
        raise LexidbError(f"There is no format named {to!r}.{suggestion(to, FORMATS)}")
    if loans is not None and loans not in LOANS:
        raise LexidbError(f"--loans cannot be {loans!r}.{suggestion(loans, LOANS)}")
    if loans not in (None, "keep") and not FORMATS[to].counts_sets:
        raise LexidbError(f"--loans is for NEXUS, distances and trees. In {to}, loans are marked.")
    if outgroup is not None and not FORMATS[to].roots:
        raise LexidbError(f"--outgroup is for newick and beast-xml, and not for {to}.")
    if reference is not None and to != "newick":
        raise LexidbError(f"--reference is for newick, and not for {to}.")


def _content(
    db: Database, source: str, judgements: str | None, to: str, witnesses: Names
) -> tuple[Content, StoredList, Origin, Row | None]:
    if is_run(source) and judgements is not None:
        raise LexidbError("--judgements is for exporting a dataset. A run has its own sets.")
    with db.read() as connection:
        run, proposed = find_run(connection, source) if is_run(source) else None, []
        stored = (
            load_as_run_saw(connection, run)
            if run
            else load_dataset(connection, source, judgements)
        )
        if run and run.kind in PREDICTING and FORMATS[to].compares:
            proposed = described_predictions(stored, run_predictions(connection, run.id))
            run = run.of_run_id and finished_run(connection, run.of_run_id)
        elif run:
            run = finished_run(connection, run.id)
    origin, gold = Origin(stored.revision.number, stored.revision.digest, to), stored.revision.gold
    if run is None:
        if gold and judgements is not None:
            origin = origin._replace(gold_id=gold.id, gold_revision=gold.revision)
        content = replace(gold_content(stored), proposals=proposed)
        content = _with_patterns(content, stored, witnesses) if FORMATS[to].compares else content
        return content, stored, origin, None
    if run.parameters.get("partition") == "none":
        raise LexidbError(
            f"Run {run.id} has no cognate sets to export, because it was made with --partition "
            "none. Run it again without that; its scores are in the view pair_scores."
        )
    content = replace(run_content(db, run, stored, FORMATS[to].counts_sets), proposals=proposed)
    return content, stored, origin._replace(run=run.id), run


def _with_patterns(content: Content, stored: StoredList, witnesses: Names) -> Content:
    asked = Asked.of(stored.records.languages, None, witnesses)
    comparison = Comparison.of_judgements(Selection.of(stored, preferred="phonetic"), asked)
    return replace(content, patterns=described_patterns(stored, comparison.pattern_rows()))
