"""`lexidb laws` finds sound laws, and `lexidb derive` applies some. Each stores a run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

from lexidb.db import tables as t
from lexidb.db.derived import add_tree
from lexidb.db.engine import Database
from lexidb.db.results import Batch
from lexidb.db.runs import ActiveRun, is_run
from lexidb.errors import BadArgument, NotFound, OverLimit, Unsuitable, command, option, suggestion
from lexidb.history.laws.finding import find_laws
from lexidb.history.laws.notation import Law
from lexidb.history.laws.parsing import parse_laws
from lexidb.jobs.comparing.descent import Derived, Descent
from lexidb.jobs.comparing.innovations import find_innovations
from lexidb.jobs.comparing.predicting import MOST_PREDICTIONS, add_reconstruction, finish
from lexidb.jobs.comparing.reconstruction import Reconstruction
from lexidb.jobs.comparing.sources import Basis
from lexidb.jobs.law_texts import laws_of_dataset, laws_of_run, named_laws
from lexidb.jobs.output import check_destination, guarded_output
from lexidb.jobs.progress import Progress, silent
from lexidb.lexicon.names import Names, listed, name_key
from lexidb.lexicon.settings import RunSettings
from lexidb.system.memory import collector_paused
from lexidb.system.parallel import threads

TREE = "innovations"
"""What the tree of a run of laws is stored as made from."""
FEW_WORDS = 50
_WORDS_FOR_THREADS = 600
"""With fewer words a daughter, the kernels are so short that threads only hinder each other."""


@collector_paused()
def laws(
    db: Database,
    source: int | str | Path,
    *,
    proto: str | None = None,
    language: Names = None,
    outgroup: Names = None,
    witnesses: Names = None,
    path: str | Path | None = None,
    force: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
) -> int:
    """Ordered laws from the ancestor to each daughter, and the daughters' shared innovations.

    Gives the run's number. The laws are also written to `path`, if there is one.
    """
    target, basis = path and check_destination(db, path), Basis.of(db, source)
    named = [] if language is None else basis.languages(language)
    heard = [] if witnesses is None else basis.languages(witnesses)
    settings = basis.for_ancestor(proto, heard + named or None, any_proto=True)
    if set(named) & set(settings.predicted or ()):
        raise BadArgument(f"{option('language')} names daughters, and not their ancestor.")
    progress("Reconstructing", 0, None)
    found = Reconstruction(basis, basis.compared(settings), settings, completes=False)
    reflexes = (descent := Descent.of_reconstruction(found)).reflexes
    daughters = named or [name for name in settings.languages if name in reflexes]
    if (lacking := [name for name in daughters if name not in reflexes]) or not daughters:
        raise Unsuitable(
            f"No inherited word of {listed(lacking) or 'any language'} is in a set with a form of "
            "the ancestor, so there are no laws to find."
        )
    outside = [] if outgroup is None else basis.languages(outgroup)
    settings = replace(settings, daughters=daughters, outgroup=outside)
    with basis.start("laws", settings) as active:
        store_laws(active, basis, found, descent, settings, jobs, progress)
    if target:
        write_laws(db, active.id, target, force)
    return active.id


def write_laws(db: Database, run: int | str, path: str | Path, force: bool = False) -> None:
    with db.read() as connection:
        text = laws_of_run(connection, run)
    with guarded_output(db, check_destination(db, path), force) as draft:
        draft.write_text(text, "utf-8", newline="\n")


def store_laws(
    active: ActiveRun,
    basis: Basis,
    found: Reconstruction,
    descent: Descent,
    settings: RunSettings,
    jobs: int | None,
    progress: Progress,
) -> None:
    rows, names = Batch(active.id), list(settings.daughters or ())
    notes = add_reconstruction(rows, found)
    progress("Placing the innovations", 0, None)
    innovations = find_innovations(basis, found, settings.outgroup)
    ids = [basis.selection.dataset.languages.id_of[name] for name in innovations.trees.languages]
    add_tree(
        rows, 1, TREE, settings.outgroup, [x.numbered(ids) for x in innovations.trees.families]
    )
    rows.add(t.run_innovation, innovations.rows)
    rows.add(t.run_group, innovations.groups)
    sizes = {name: len({own.word for own in descent.reflexes[name]}) for name in names}
    with threads(jobs if mean(sizes.values()) >= _WORDS_FOR_THREADS else 1) as pool:
        progress("Finding the laws", 0, len(names))
        for done, own in enumerate(pool(find_laws, map(descent.pairs, names))):
            _add(rows, descent.derived(names[done], own))
            progress("Finding the laws", done + 1, len(names))
    if few := [f"{name} ({size})" for name, size in sizes.items() if size < FEW_WORDS]:
        notes.append(("laws", f"Few words show the laws of {listed(few)}, so some will be missed."))
    finish(active, rows, [*notes, *(("innovations", note) for note in innovations.notes)])


@collector_paused()
def derive(
    db: Database,
    dataset: str | Path,
    *,
    proto: str | None = None,
    laws: str | Path | int | None = None,
    progress: Progress = silent,
) -> int:
    """Apply laws to every word of the language `proto`. Gives the run's number.

    `laws` is a file, or a run that has found some. By default they are the dataset's own.
    """
    if not isinstance(dataset, Path) and is_run(dataset):
        raise BadArgument(f"{command('derive')} takes a dataset, and {dataset} is a run.")
    basis = Basis.of(db, dataset)
    settings = basis.for_ancestor(proto, None, any_proto=True)
    if len(settings.predicted or ()) != 1:
        raise BadArgument(
            f"Name the language whose words the laws start from, with {option('proto')}."
        )
    with db.read() as connection:
        name, text = (
            laws_of_dataset(connection, basis.stated)
            if laws is None
            else named_laws(connection, laws)
        )
    progress("Deriving", 0, None)
    settings = replace(settings, daughters=[], laws=text)
    derived, notes = derivations(basis, settings, name)
    with basis.start("derive", replace(settings, daughters=list(derived))) as active:
        store_derivations(active, derived, notes)
    return active.id


def derivations(
    basis: Basis, settings: RunSettings, name: str
) -> tuple[dict[str, Derived], list[str]]:
    """By language, and notes. `name` is what messages call the laws."""
    lexicon, (ancestor,) = basis.selection.lexicon, settings.predicted or ()
    descent = Descent.of_language(lexicon, ancestor)
    chosen = by_language(settings.laws or "", name, lexicon.languages.name.tolist())
    if not chosen:
        raise NotFound(f"{name} has no line that names a language, such as `Tongan:`.")
    if (count := len(chosen) * len(descent.words)) > MOST_PREDICTIONS:
        raise OverLimit(
            f"That is {count:,} words to derive, and a run takes at most {MOST_PREDICTIONS:,}."
        )
    derived = {x: descent.derived(x, own, everything=True) for x, own in chosen.items()}
    notes = list(remarks(derived, lexicon.languages.name.tolist()))
    if unjudged := int((lexicon.is_of([ancestor]) & ~lexicon.judgements.judged).sum()):
        notes.append(
            f"{unjudged:,} words of {ancestor} are in no cognate set of yours, so they are "
            "compared with the words of the same meaning."
        )
    return derived, notes


def by_language(text: str, name: str, languages: Sequence[str]) -> dict[str, list[Law]]:
    """Under the dataset's own spelling of each language's name."""
    known, found = {name_key(own): own for own in languages}, parse_laws(text, name).laws
    return {x if x in languages else known.get(name_key(x), x): own for x, own in found.items()}


def remarks(derived: Mapping[str, Derived], languages: Sequence[str]) -> Iterator[str]:
    """On what may be slips in the laws."""
    for name in (name for name in derived if name not in languages):
        hint = suggestion(name, languages)
        yield (
            f"The dataset has no language {name}, so its forms are compared with no words."
            + hint * hint.endswith("?")
        )
    lacking = {(law.line, sound) for own in derived.values() for law, sound in own.lacking}
    for line, sound in sorted(lacking):
        hint = " Is a space missing in it?" * (sum(map(str.isalpha, sound)) > 1)
        yield f"Line {line} names {sound}, which no word has.{hint}"


def store_derivations(active: ActiveRun, derived: Mapping[str, Derived], notes: list[str]) -> None:
    rows = Batch(active.id)
    for own in derived.values():
        _add(rows, own)
    finish(active, rows, (("laws", note) for note in notes))


def _add(rows: Batch, derived: Derived) -> None:
    rows.add(t.run_law, derived.laws)
    rows.add(t.run_law_word, derived.law_words)
    rows.add(t.run_derivation, derived.words)
