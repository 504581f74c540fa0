"""Gathering what the report of a run shows."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from lexidb.db.engine import Database, Row
from lexidb.db.etymologies import run_morphemes
from lexidb.db.history import finished_runs
from lexidb.db.models import load_model
from lexidb.db.runs import finished_run
from lexidb.errors import LexidbError, OtherModel
from lexidb.evaluate.answers import Answers
from lexidb.jobs.content import run_content, with_loans
from lexidb.jobs.detecting.asked import Asked
from lexidb.jobs.detecting.kinship import families_of_run
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.output import check_destination, guarded_output
from lexidb.jobs.publishing.report_accuracy import curves, evaluation, given_words
from lexidb.jobs.publishing.report_settings import explained_settings
from lexidb.jobs.publishing.trees import Source, phylogeny, with_outgroup, without_protos
from lexidb.jobs.reviewing.evidence import bound_as_in_run
from lexidb.jobs.reviewing.summary import summarise, verdict_on_families
from lexidb.lexicon.arrays import APART, Corpus, Indices
from lexidb.lexicon.names import Names
from lexidb.lexicon.trained import GAP
from lexidb.writers import labels
from lexidb.writers.content import Content, Phylogeny
from lexidb.writers.report import write_report
from lexidb.writers.report.findings import Findings, SoundScores, Verdict

MOST_LANGUAGES_IN_TREE = 1000
_MOST_SOUNDS = 60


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
        history = finished_runs(connection, row.dataset_id)
    selection, summary = Selection.of_run(db, row), summarise(db, row.id)
    content, given = run_content(db, row, selection.stored), given_words(db, row)
    content = with_outgroup(content, outgroup)
    families = families_of_run(db, row) if content.records.gold.judged else {}
    inherited = with_loans(content)
    if not (no_tree := _why_no_tree(inherited)):
        source = Source(db, selection.stored.revision, row, families)
        content = replace(content, phylogeny=_tree(source, inherited, reference))
    elif outgroup is not None or reference is not None:
        raise LexidbError(f"--outgroup and --reference are for the tree. {no_tree}")
    gold = next(own.judgements for own in history if own.id == row.id)
    verdicts, gold_sets = _against_gold(selection.corpus, _set_numbers(content))
    findings = Findings(
        dataset=summary.dataset,
        run=row.id,
        revision=selection.stored.revision.number,
        digest=selection.stored.revision.digest,
        settings=list(explained_settings(summary, selection, gold, given)),
        notes=[message for _, message in summary.notes],
        content=content,
        no_tree=no_tree,
        kinship=verdict_on_families(families) if families else "",
        family=[families[own.name].family_id for own in content.records.languages if families],
        families=_word_families(db, row),
        given=given.tolist(),
        verdicts=verdicts,
        gold_sets=gold_sets,
        sound_scores=_sound_scores(db, row, selection),
        curves=curves(db, row, selection, given, history),
        history=[e for earlier in history if (e := evaluation(db, earlier))],
    )
    with guarded_output(db, target, force) as draft:
        write_report(findings, draft)
    return target


def _tree(source: Source, content: Content, reference: str | Path | None) -> Phylogeny:
    """With languages numbered as the content has them, though some may be no tips."""
    tips, notes = without_protos(source, content, Asked(content.outgroup))
    found = phylogeny(source, tips, reference)
    number = {language.name: i for i, language in enumerate(content.records.languages)}
    numbers = [number[language.name] for language in tips.records.languages]
    families = [own.numbered(numbers) for own in found.families]
    return found._replace(families=families, notes=found.notes + notes)


def _why_no_tree(inherited: Content) -> str:
    if not inherited.records.gold.judged:
        return "This run made no sets of inherited words, and so has no tree."
    if len(inherited.records.languages) > MOST_LANGUAGES_IN_TREE:
        return (
            f"The report leaves out the tree of over {MOST_LANGUAGES_IN_TREE:,} languages. "
            "`lexidb export --to newick` writes it."
        )
    return ""


def _word_families(db: Database, run: Row) -> list[tuple[int | None, list[tuple[int, int]]]]:
    """Those with a morpheme that stands alone come first, and then the larger."""
    with db.read() as connection:
        parts = run_morphemes(connection, run.id)
    position = {key: at for at, key in enumerate(parts)}
    found: dict[int, tuple[int | None, list[tuple[int, int]]]] = {}
    for row in (row for rows in parts.values() for row in rows):
        if row.family_id:
            _, uses = found.setdefault(row.family_id, (position.get(row.head_word_id or 0), []))
            uses.append((position[row.word_id], row.position - 1))
    return sorted(found.values(), key=lambda own: (own[0] is None, -len(own[1])))


def _set_numbers(content: Content) -> Indices | None:
    found = labels.places(labels.word_sets(content.records.gold), len(content.records.words))
    return np.array([own[0].number for own in found]) if content.records.gold.judged else None


def _against_gold(corpus: Corpus, sets: Indices | None) -> tuple[list[Verdict], list[int]]:
    """Each word's verdict, and its set in gold, which is numbered within its meaning.

    Gold disagrees with a word's place when at least as many words speak against it as for it. For
    it speak the word itself and its cognates in the set, even doubtful ones.
    """
    verdicts, theirs = np.zeros(len(corpus.words), np.int64), np.full(len(corpus.words), -1)
    if sets is None:
        return [Verdict.AGREES] * len(verdicts), np.where(corpus.judgements.judged, 0, -1).tolist()
    judged_in_set = np.bincount(sets, corpus.judgements.judged)
    for group in corpus.words.by_meaning:
        answers = Answers.of(corpus, group)
        own, theirs[answers.words] = sets[answers.words], answers.sets
        together = own[:, None] == own
        support = (together & (corpus.judgements.levels(answers.words) != APART)).sum(axis=1)
        strangers = judged_in_set[own] - support  # An induction's may be of other meanings.
        missed = (~together & answers.cognate).sum(axis=1)
        verdicts[answers.words[missed >= support]] = Verdict.BELONGS_ELSEWHERE
        verdicts[answers.words[strangers >= support]] = Verdict.DOES_NOT_BELONG
    return list(map(Verdict, verdicts.tolist())), theirs.tolist()


def _sound_scores(db: Database, run: Row, selection: Selection) -> SoundScores | None:
    """What the run learned, if anything, and otherwise its scorer's table; for common sounds."""
    words = selection.corpus.words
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
