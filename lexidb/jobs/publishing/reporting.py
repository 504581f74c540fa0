"""Gathering what the report of a run shows."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from lexidb.db.engine import Database
from lexidb.db.etymologies import RunMorpheme
from lexidb.db.models import load_model
from lexidb.db.runs import StoredRun, finished_run, finished_runs
from lexidb.errors import OtherModel, Unsuitable, option
from lexidb.evaluate.answers import Answers
from lexidb.jobs.comparing.trees import (
    NO_TREE,
    SetSource,
    phylogeny,
    with_outgroup,
    without_protos,
)
from lexidb.jobs.detecting.asked import NamedLanguages
from lexidb.jobs.detecting.kinship import families_of_run
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.output import check_destination, guarded_output
from lexidb.jobs.publications import load_run_sets, of_run, with_loans
from lexidb.jobs.publishing.report_accuracy import curves, evaluation
from lexidb.jobs.publishing.report_loans import marked_loans
from lexidb.jobs.publishing.report_settings import explained_settings
from lexidb.jobs.reviewing.evidence import bound_as_in_run
from lexidb.jobs.reviewing.summary import summarise, verdict_on_families
from lexidb.lexicon.arrays import APART, Indices
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names
from lexidb.lexicon.trained import GAP
from lexidb.system.memory import collector_paused
from lexidb.writers import labels
from lexidb.writers.publication import Phylogeny, Publication
from lexidb.writers.report import write_report
from lexidb.writers.report.findings import GoldVerdict, Report, SoundScores

MOST_LANGUAGES_IN_TREE = 1000
_MOST_SOUNDS = 60


@collector_paused()
def report(
    db: Database,
    run: int | str,
    path: str | Path,
    *,
    outgroup: Names = None,
    reference: str | Path | None = None,
    force: bool = False,
) -> Path:
    """Write a finished run's report: one HTML file that needs no other."""
    target = check_destination(db, path)
    with db.read() as connection:
        row = finished_run(connection, run)
        history, sets = (
            finished_runs(connection, row.seen.dataset_id),
            load_run_sets(connection, row),
        )
    selection, summary = Selection.of_run(db, row), summarise(db, row.id)
    publication = with_outgroup(of_run(selection.dataset, sets), outgroup)
    given = np.array([word.given for word in sets.words.values()], np.bool_)
    has_sets = publication.lexicon.words.judged.any()
    families = families_of_run(db, row) if has_sets else {}
    inherited = with_loans(publication)
    if not (no_tree := _why_no_tree(row, inherited)):
        source = SetSource(db, row, families)
        publication = replace(publication, phylogeny=_tree(source, inherited, reference))
    elif outgroup is not None or reference is not None:
        raise Unsuitable(
            f"{option('outgroup')} and {option('reference')} are for the tree. {no_tree}"
        )
    numbers = labels.first_sets(publication.word_sets) if has_sets else None
    verdicts, gold_sets = _against_gold(selection.lexicon, numbers)
    findings = Report(
        dataset=summary.dataset,
        run=row.id,
        revision=selection.revision.number,
        digest=selection.revision.digest,
        settings=list(explained_settings(summary, selection, given)),
        notes=[message for _, message in summary.notes],
        publication=publication,
        no_tree=no_tree,
        kinship=verdict_on_families(families)
        if families and not row.settings.of_dictionaries
        else "",
        family=[families[x].family_id for x in publication.lexicon.languages.name if families],
        families=_word_families(sets.morphemes),
        marked_loans=marked_loans(publication.gold),
        verdicts=verdicts,
        gold_sets=gold_sets,
        sound_scores=_sound_scores(db, row, selection),
        curves=[] if row.settings.of_dictionaries else curves(db, row, selection, given, history),
        history=[e for earlier in history if (e := evaluation(db, earlier))],
    )
    with guarded_output(db, target, force) as draft:
        write_report(findings, draft)
    return target


def _tree(source: SetSource, publication: Publication, reference: str | Path | None) -> Phylogeny:
    """With languages numbered as the publication has them, though some may be no tips."""
    tips, notes = without_protos(source, publication, NamedLanguages(publication.outgroup))
    found = phylogeny(source, tips, reference)
    number = {name: i for i, name in enumerate(publication.lexicon.languages.name)}
    numbers = [number[name] for name in tips.lexicon.languages.name]
    families = [own.numbered(numbers) for own in found.families]
    return found._replace(families=families, notes=found.notes + notes)


def _why_no_tree(run: StoredRun, inherited: Publication) -> str:
    if run.settings.of_dictionaries:
        return NO_TREE
    if not inherited.lexicon.words.judged.any():
        return "This run made no sets of inherited words, and so has no tree."
    if len(inherited.lexicon.languages) > MOST_LANGUAGES_IN_TREE:
        return (
            f"The report leaves out the tree of over {MOST_LANGUAGES_IN_TREE:,} languages. "
            "An export to newick writes it."
        )
    return ""


def _word_families(
    parts: list[list[RunMorpheme]],
) -> list[tuple[int | None, list[tuple[int, int]]]]:
    """Those with a morpheme that stands alone come first, and then the larger."""
    position = {rows[0].word_id: at for at, rows in enumerate(parts)}
    found: dict[int, tuple[int | None, list[tuple[int, int]]]] = {}
    for row in (row for rows in parts for row in rows):
        if row.family_id:
            _, uses = found.setdefault(row.family_id, (position.get(row.head_word_id or 0), []))
            uses.append((position[row.word_id], row.position - 1))
    return sorted(found.values(), key=lambda own: (own[0] is None, -len(own[1])))


def _against_gold(lexicon: Lexicon, sets: Indices | None) -> tuple[list[GoldVerdict], list[int]]:
    """Each word's verdict, and its set in gold, which is numbered within its meaning.

    Gold disagrees with a word's place when at least as many words speak against it as for it. For
    it speak the word itself and its cognates in the set, even doubtful ones.
    """
    verdicts, theirs = (
        np.zeros(len(lexicon.segmented), np.int64),
        np.full(len(lexicon.segmented), -1),
    )
    if sets is None:
        return [GoldVerdict.AGREES] * len(verdicts), np.where(
            lexicon.judgements.judged, 0, -1
        ).tolist()
    judged_in_set = np.bincount(sets, lexicon.judgements.judged)
    for group in lexicon.segmented.by_meaning:
        answers = Answers.of(lexicon.judgements, group)
        own, theirs[answers.words] = sets[answers.words], answers.sets
        together = own[:, None] == own
        support = (together & (lexicon.judgements.levels(answers.words) != APART)).sum(axis=1)
        strangers = judged_in_set[own] - support  # An induction's may be of other meanings.
        missed = (~together & answers.cognate).sum(axis=1)
        verdicts[answers.words[missed >= support]] = GoldVerdict.BELONGS_ELSEWHERE
        verdicts[answers.words[strangers >= support]] = GoldVerdict.DOES_NOT_BELONG
    return list(map(GoldVerdict, verdicts.tolist())), theirs.tolist()


def _sound_scores(db: Database, run: StoredRun, selection: Selection) -> SoundScores | None:
    """What the run learned, if anything, and otherwise its scorer's table; for common sounds."""
    words = selection.words
    if run.settings.of_dictionaries:
        return None
    if run.learned_model_id:
        with db.read() as connection:
            learned = load_model(connection, run.learned_model_id)
        origin = f"learned from these words, and stored as {learned.name}@{learned.version}"
        scores = learned.model.matrix()
        uses = Counter(sound for word in words.sounds for sound in word)
        known = [sound for sound, _ in uses.most_common() if (sound, sound) in scores]
        shown = [*known[:_MOST_SOUNDS], GAP]
        values = [[scores.get((a, b), 0.0) for b in shown] for a in shown]
        return SoundScores(origin, shown, np.array(values), len(uses))
    try:
        table = bound_as_in_run(db, run, selection, map)[0].table()
    except OtherModel:
        return None
    codes = Counter(code for word in table.encoded for code in word)
    rows = [code for code, _ in codes.most_common(_MOST_SOUNDS)]
    return SoundScores(
        f"with which {run.scorer} aligns these words",
        [*(table.symbols[code] for code in rows), GAP],
        table.scores[np.ix_([*rows, -1], [*rows, -1])],
        len(codes),
    )
