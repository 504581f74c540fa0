"""How a run is summed up for a linguist."""

import shlex
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lexidb.cli.common import Format, print_table, say, show, some
from lexidb.cli.kinship import print_kinship

if TYPE_CHECKING:
    from lexidb.db.engine import Database
    from lexidb.db.summaries import AlignedWord
    from lexidb.jobs.reviewing.summary import Summary

_FAMILIES = {
    "bcubed": "words (B-cubed)",
    "pair": "pairs of words",
    "mean_pair": "pairs, mean over language pairs",
    "set": "whole sets",
    "morpheme_bcubed": "morphemes (B-cubed)",
    "etymon_bcubed": "etyma (B-cubed)",
    "pair_across": "pairs of different meanings",
    "loan": "loans",
    "translation": "translations",
}
_KINDS = {
    "run": "",
    "induce": ", meanings hidden",
    "sweep": ", a sweep",
    "evaluate": ", an evaluation of run {}",
    "predict": ", predictions",
    "reconstruct": ", proto-forms",
    "laws": ", sound laws",
    "derive": ", derived forms",
}
_PREDICTIONS_SHOWN = 30
_CELL = ("scorer", "power", "align", "measure", "threshold", "method")
_NOTES_A_KIND = 5
_BEST_CELLS = 10


def print_summary(
    db: "Database",
    run: int | str,
    form: Format,
    metric: str | None = None,
    meaning: str | None = None,
    language: str | None = None,
) -> None:
    """As text; or, as csv or json, one row for each setting with its metrics."""
    from lexidb.jobs.reviewing.summary import relations_of, summarise

    summary = summarise(db, run)
    if summary.run.settings.predicted is not None and summary.run.status == "finished":
        if form == Format.table:
            show(next(_heading(summary)))
        if summary.run.settings.daughters is None:
            _print_predictions(db, summary, form, meaning)
        else:
            from lexidb.cli.law_tables import print_result
            from lexidb.jobs.reviewing.laws import RunLaws

            print_result(RunLaws(db, summary.run.id, language), form, meaning)
        for note in _notes(summary):
            say(note)
        return
    if form != Format.table:
        _print_cells(summary, list(range(len(summary.settings))), form)
        for note in _notes(summary):
            say(note)
        return
    show("\n".join(_heading(summary)))
    if summary.run.status != "finished":
        return
    examples = _print_examples(db, summary) if summary.sets else []
    if relations := relations_of(db, summary.run):
        print_kinship(relations)
    if summary.run.kind == "sweep" and len(summary.settings) > 1:
        _print_best_cells(summary, metric)
    else:
        _print_metrics(summary)
    for note in _notes(summary):
        show(f"\n{textwrap.fill(note, 100)}")
    steps = list(_next_steps(summary, examples))
    show("\nNext:")
    for command, purpose in steps:
        show(f"  lexidb {command:<{max(len(c) for c, _ in steps if len(c) < 50)}}  # {purpose}")


def _heading(summary: "Summary") -> Iterator[str]:

    run, setting = summary.run, summary.settings[0]
    settings = run.settings
    sizes = [some(len(settings.languages), "language")]
    sizes += [some(len(settings.meanings), "meaning")] if settings.meanings else []
    sizes += [some(summary.words, "word")] if summary.words else []
    sizes += [some(run.pair_count, "pair")] if run.pair_count else []
    kind = _KINDS[run.kind].format(run.of_run_id)
    dataset = summary.dataset + f"@{run.seen.number}" * (run.seen.number > 1)
    yield f"Run {run.id} on {dataset}{kind}: {', '.join(sizes)} ({settings.notation})."
    if len(summary.settings) == 1:
        version = f"@{summary.model_versions[setting.model_id]}" if setting.model_id else ""
        chosen = [f"{k} {v}" for k in _CELL[1:] if (v := getattr(setting, k)) is not None]
        chosen += [f"model {used[:12]}"] if (used := run.settings.model) else []
        yield f"Scorer {', '.join([setting.scorer + version, *chosen])}."
    if settings.picked_on_run:
        by, other = settings.picked_by, settings.picked_on_run
        yield f"That setting had the best {by} in run {other}, on other words."
    if run.status != "finished":
        yield f"Status: {run.status}. {run.error or ''}".strip()
        if run.status != "running":
            yield f"Finish it with: lexidb resume {run.id}"
    if summary.etyma.shared or settings.across_meanings:
        etyma = f"{summary.etyma.shared:,} {'etymon' if summary.etyma.shared == 1 else 'etyma'}"
        spanning = f"Those with several meanings number {summary.etyma.spanning:,}."
        yield f"Found {etyma} of two or more words. {spanning}"
    if summary.sets and not settings.of_dictionaries:
        shared = some(summary.sets - summary.singletons, "cognate set")
        yield f"Found {shared} of two or more words, and {some(summary.singletons, 'lone word')}."
    if (parts := summary.morphemes).compounds:
        yield (
            f"{parts.compounds:,} of the words have parts. The {parts.morphemes:,} morphemes make "
            f"{some(parts.sets, 'set')}, and {parts.families:,} recur in other meanings."
        )
    if summary.patterns:
        yield f"In the sets' alignments, {some(summary.patterns, 'correspondence pattern')} recur."
    if summary.loans or (settings.donors and summary.sets):
        donors = f" from {' or '.join(settings.donors)}" if settings.donors else ""
        yield f"Taken for loans{donors}, and so not inherited: {some(summary.loans, 'word')}."
    if summary.marked_loans:
        marked = some(summary.marked_loans, "word")
        yield f"Marked as loans in the list, and so left out of the correspondences: {marked}."
    if summary.sets and setting.method != "components":
        proven = f"{summary.proven:,} of {some(summary.partitions, 'meaning')}"
        proven = (
            proven
            if run.kind == "run" and not settings.of_dictionaries
            else "yes"
            if summary.proven
            else "no"
        )
        bound = f", at most {summary.bound:,.2f}" if summary.proven < summary.partitions else ""
        yield f"Proven optimal: {proven} (objective {summary.objective:,.2f}{bound})."
    if run.stored_pairs == "above threshold":
        yield "Of so many pairs, only those above the threshold are stored. Metrics count them all."


def _print_predictions(
    db: "Database", summary: "Summary", form: Format, meaning: str | None
) -> None:
    """As text, the likeliest forms, and of many only the surest."""
    from lexidb.jobs.reviewing.patterns import Proposal, predictions_of

    found, run = predictions_of(db, summary.run.id, meaning), summary.run.id
    if form != Format.table:
        print_table(["run_id", *Proposal._fields], [(run, *own) for own in found], form)
    else:
        best = sorted((own for own in found if own.rank == 1), key=lambda own: -own.probability)
        best = found if meaning else best
        for title, attested in (("Proposed", False), ("Not as expected", True)):
            rows = [own for own in best if (own.attested is not None) == attested]
            names = [name for name in Proposal._fields if attested or name != "attested"]
            show(f"\n{title}: {some(len(rows), 'form')}." + "\n" * bool(rows))
            if rows:
                shown = rows if meaning else rows[:_PREDICTIONS_SHOWN]
                print_table(names, [[getattr(own, name) for name in names] for own in shown])
        show(f"\nAll of them, with the runners-up: lexidb show {run} --format csv")
        if summary.run.kind == "reconstruct":
            show(f"The proto-phonemes and their patterns: lexidb show {run} --patterns")


def _print_examples(db: "Database", summary: "Summary") -> list[str]:
    """The sets of a few meanings from across the list. Gives those meanings."""
    from lexidb.jobs.reviewing.evidence import aligned_sets, meanings_of

    meanings = list(meanings_of(db, summary.run.id))
    shown: list[str] = []
    for meaning in meanings[len(meanings) // 24 :: max(len(meanings) // 12, 1)]:
        sets = aligned_sets(db, summary.run.id, meaning) if len(shown) < 3 else []
        if sets and len(sets[0]) > 1:
            shown.append(meaning)
            show(f"\n{meaning}")
            for words in sets[:4]:
                show(f"  {_few(words)}")
            if sets[4:]:
                show(f"  and {some(len(sets) - 4, 'more set')}")
    return shown


def _few(words: "list[AlignedWord]") -> str:
    spread = words[:: len(words) // 10 + 1]
    names = [f"{word.form} ({word.language})" for word in spread]
    while len(names) > 1 and len(", ".join(names)) > 84:
        names.pop()
    return ", ".join(names) + (f" and {len(words) - len(names)} more" * (len(words) > len(names)))


def _print_metrics(summary: "Summary") -> None:
    metrics = summary.metrics[0]
    rows = []
    for name, title in _FAMILIES.items():
        p, r, f = (metrics.get(f"{name}_{part}") for part in ("precision", "recall", "f"))
        if f is not None:  # The mean of the pairs' F is not the F of the two means beside it.
            rows.append((title, p, r, 2 * p * r / (p + r) if p and r else f))
    show()
    if rows:
        print_table(["Agreement with gold", "precision", "recall", "F"], rows)
    if "precision_11pt" in metrics:
        show(f"Mean 11-point precision of the ranked pairs: {metrics['precision_11pt']:.3f}")
    if not metrics:
        kept = summary.run.seen.gold and summary.run.settings.keep_every
        why = "the run was given every judgement" if kept else "there are no judgements to go by"
        show(f"Not evaluated: {why}.")


def _print_best_cells(summary: "Summary", metric: str | None) -> None:
    known = [name for metrics in summary.metrics for name in metrics]
    usual = (metric, "bcubed_f", "pair_f", "precision_11pt")
    if (by := next((name for name in usual if name in known), None)) is not None:
        cells = sorted(range(len(summary.metrics)), key=lambda c: -summary.metrics[c].get(by, 0))
        show(f"\nThe best of {some(len(cells), 'cell')} by {by}, picked on these very languages:")
        shown = [name for name in (by, "bcubed_f", "set_f", "pair_f", usual[-1]) if name in known]
        _print_cells(summary, cells[:_BEST_CELLS], Format.table, list(dict.fromkeys(shown)))


def _print_cells(
    summary: "Summary", cells: list[int], form: Format, metrics: list[str] | None = None
) -> None:
    metrics = metrics or list(dict.fromkeys(name for cell in summary.metrics for name in cell))
    fields = [f for f in _CELL if any(getattr(s, f) is not None for s in summary.settings)]
    rows = [
        (
            summary.run.id,
            *(getattr(summary.settings[cell], field) for field in fields),
            *map(summary.metrics[cell].get, metrics),
        )
        for cell in cells
    ]
    print_table(["run_id", *fields, *metrics], rows, form)


def _notes(summary: "Summary") -> Iterator[str]:
    for kind in dict.fromkeys(kind for kind, _ in summary.notes):
        messages = [message for own, message in summary.notes if own == kind]
        yield from (f"Note ({kind}): {message}" for message in messages[:_NOTES_A_KIND])
        if messages[_NOTES_A_KIND:]:
            yield f"The view run_notes has {len(messages) - _NOTES_A_KIND:,} more of that kind."


def _next_steps(summary: "Summary", examples: list[str]) -> Iterator[tuple[str, str]]:
    run = summary.run
    if examples:
        yield f"show {run.id} --meaning {shlex.quote(examples[0])}", "one meaning's aligned sets"
    if summary.sets and run.kind == "run" and not run.settings.of_dictionaries:
        yield f"ask {run.id}", "the questions that would improve the sets most"
    if summary.patterns:
        yield f"show {run.id} --patterns", "the regular correspondences"
        yield f"reconstruct {run.id}", "proto-forms"
        yield f"laws {run.id}", "sound laws and shared innovations"
    if summary.loans:
        yield f"show {run.id} --loans", "the loans, their sources and the evidence"
    if summary.morphemes.families:
        yield f"show {run.id} --word-families", "the morphemes that recur"
    if summary.sets:
        yield f"report {run.id} -o report.html", "a page to browse and search"
        yield f"export {run.id} --to xlsx -o sets.xlsx", "the sets, to correct or publish"
        if run.settings.across_meanings:
            yield f"export {run.id} --to dictionary -o etyma.html", "an etymological dictionary"
        if {"bcubed_f", "etymon_bcubed_f"} & summary.metrics[0].keys() and run.kind == "run":
            yield f"diff {run.id} gold", "where the run and gold disagree"
        if "morpheme_bcubed_f" in summary.metrics[0]:
            yield f"diff {run.id} gold --morphemes", "and where on morphemes"
    if summary.proven < summary.partitions and summary.settings[0].method != "components":
        yield f"{run.kind} ... --effort 10", "work longer on the proofs"
    view = "pair_scores" if run.kind in ("run", "induce") else "evaluations"
    view = "etyma" if run.kind == "run" and run.settings.across_meanings else view
    view = "translations" if run.settings.new_languages and summary.sets else view
    yield "list views", "what SQL can ask about"
    yield f'sql "SELECT * FROM {view} WHERE run_id = {run.id} LIMIT 20"', "for example"
