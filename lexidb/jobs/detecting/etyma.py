"""A run's etyma: the user's own, those that join a word list's sets, and those of dictionaries."""

import numpy as np

from lexidb.align.sets import SetAligner
from lexidb.db import tables as t
from lexidb.db.kinship import FamilyMembership, family_rows
from lexidb.db.patterns import add_patterns
from lexidb.db.runs import ActiveRun
from lexidb.evaluate.etyma import etymon_metrics, first_sets, spanning
from lexidb.evaluate.scoreboard import Metric
from lexidb.history.etyma import BETWEEN_SETS, find_etyma, has_free_glosses, rounds_down_to
from lexidb.history.etyma.joining import Barriers, BestLinks, best_links
from lexidb.history.etyma.learning import WordModel
from lexidb.history.roles import Roles
from lexidb.jobs.detecting.aligning import UsersRows
from lexidb.jobs.detecting.comparison import ComparedSets
from lexidb.jobs.detecting.etymon_evidence import correspondences, learn_words, sense_links
from lexidb.jobs.detecting.kept_gold import kept_judgements, uncounted
from lexidb.jobs.detecting.kinship import Families
from lexidb.jobs.detecting.result_rows import ResultRows, set_ids
from lexidb.jobs.detecting.setup import Selection, metric_rows
from lexidb.jobs.detecting.witnesses import only_witnesses, stored_roles
from lexidb.jobs.progress import Progress
from lexidb.lexicon.arrays import NOWHERE, Indices, compacted
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.settings import RunSettings
from lexidb.partition.result import members, numbered

_JUDGES_ETYMA = 0.1
"""If so many of a word list's judged words are in sets that span meanings, its labels are etyma."""


def is_dictionary(selection: Selection) -> bool:
    concepts = selection.lexicon.meanings.code
    return 2 * sum(map(bool, concepts)) < len(concepts) and has_free_glosses(selection.words)


def join_sets(
    rows: ResultRows,
    selection: Selection,
    known: Judgements | None,
    settings: RunSettings,
    aligner: SetAligner,
    stand_in: Indices,
    progress: Progress,
) -> list[Metric]:
    """Of a word list whose sets are all placed. The user's etyma are kept in any run that is given
    them. `stand_in` has each word's place among the aligner's.
    """
    words, sets = selection.words, rows.placed.sets
    etyma, is_global = numbered(sets), known is not None and _has_global_labels(known)
    if is_global:
        number = dict[str, int]()
        etyma = np.array(
            [number.setdefault(own, len(number)) for own in rows.placed.labels.tolist()]
        )
    if not settings.across_meanings and not spanning(etyma, words.meaning).any():
        return []
    if settings.across_meanings:
        progress("Learning the correspondences across meanings", 0, None)
        model, barriers = (
            learn_words(selection, False),
            Barriers(np.arange(len(words)), words.meaning),
        )
        given = np.flatnonzero(rows.given)
        if (
            is_global
            and len(given)
            and spanning(etyma[given], words.meaning[given]).mean() > _JUDGES_ETYMA
        ):
            everywhere = np.full(len(given), len(words.meanings))
            barriers = Barriers(
                np.append(barriers.word, given), np.append(barriers.key, everywhere)
            )
        etyma = find_etyma(model, etyma, [BETWEEN_SETS], barriers, settings.effort).labels
        links = best_links(model, etyma, sets)
        _add_links(rows, selection, model, links.only(sets[links.word] != sets[links.other]))
    joined = np.flatnonzero(spanning(etyma, words.meaning))
    aligned = aligner.aligned(stand_in[joined], compacted(etyma[joined])) if len(joined) else None
    rows.put_etyma(etyma, is_global, joined, aligned)
    if not settings.across_meanings:
        return []
    told = uncounted(selection, rows.given, settings.keep_every)
    return etymon_metrics(selection.lexicon.judgements, words.meaning, etyma, told)


def compare_dictionaries(
    active: ActiveRun, selection: Selection, settings: RunSettings, progress: Progress
) -> None:
    """Carry out a run whose glosses are free text. Its sets are its etyma, gloss by gloss."""
    words, known = selection.words, kept_judgements(selection, settings.keep_every)
    progress("Learning the correspondences", 0, None)
    model, rows = learn_words(selection, True), ResultRows(active, selection, known)
    start, given = _entries(selection), np.flatnonzero(rows.given)
    is_global = known is not None and _has_global_labels(known)
    if known is not None:
        start[given] = start.max() + 1 + first_sets(known)[given]
    barriers = Barriers(given, words.meaning[given] * (not is_global))
    found = find_etyma(
        model,
        start,
        rounds_down_to(settings.threshold),
        barriers,
        settings.effort,
        lambda done, total: progress("Finding etyma", done, total),
    )
    progress("Aligning and storing", 0, None)
    etyma, everything = found.labels, np.arange(len(words))
    links = best_links(model, etyma, etyma)
    _add_links(rows, selection, model, links)
    rows.add(t.run_partition, [(0, None, found.status, found.objective, found.bound)])
    sets = numbered(etyma * len(words.meanings) + words.meaning)
    rows.placed.sets[:] = set_ids(everything, sets)[sets]
    rows.placed.confidence[links.word] = links.chance.round(4)
    aligner = UsersRows(selection, known).given_to(SetAligner.of(words))
    affixes = _affixes(model, links)
    aligner = aligner.taught(everything, etyma, aligner.aligned(everything, etyma, affixes).columns)
    rows.put_etyma(etyma, is_global, everything, aligner.aligned(everything, etyma, affixes))
    roles, loans = stored_roles(settings), selection.lexicon.loans
    families = _families(model, roles)
    rows.add(t.run_language, family_rows(families, selection.dataset.languages.id_of))
    rows.add_columns(t.run_marked_loan, selection.word_ids[loans])
    divided = np.array([len(own) for own in words.segments]) > words.coded.sounds.length
    heard = only_witnesses(selection, roles, None, False)
    compared = ComparedSets.of_placed(
        selection, rows.placed, loans, divided, roles, families, heard
    )
    add_patterns(rows, compared.pattern_columns())
    rows.note(
        "dictionaries",
        "The glosses are free text, so words were compared across meanings, as between "
        "dictionaries. Such a run does not look for loans or morphemes, and makes no tree. "
        "It does not test whether the languages are related.",
    )
    if known and len(known.answers):
        rows.note("answers", "Such a run keeps your sets, but not your answers on pairs of words.")
    metrics = etymon_metrics(selection.lexicon.judgements, words.meaning, etyma, rows.given)
    rows.add(t.metric, metric_rows(0, metrics, []))
    with active.write(last=True) as connection:
        rows.store(connection)
        active.finish(connection, stored_pairs="none")


def _has_global_labels(known: Judgements) -> bool:
    return not known.all_sets.meaning[known.all_sets.makes_pairs].any()


def _entries(selection: Selection) -> Indices:
    """A number for each word. The senses of one entry of a dictionary have the same."""
    own, number = selection.lexicon.words, dict[object, int]()
    lines = (line or -key for line, key in zip(own.line.tolist(), own.id.tolist(), strict=True))
    keys = zip(own.language.tolist(), own.file.tolist(), lines, own.form.tolist(), strict=True)
    return np.array([number.setdefault(key, len(number)) for key in keys])


def _add_links(rows: ResultRows, selection: Selection, model: WordModel, links: BestLinks) -> None:
    a, b, chance = links.only(~(rows.given[links.word] & rows.given[links.other]))
    ids = selection.word_ids[a].tolist(), selection.word_ids[b].tolist()
    evidence = correspondences(model, a, b), sense_links(model, a, b)
    rows.add(t.run_link, zip(*ids, chance.round(4).tolist(), *evidence, strict=True))


def _affixes(model: WordModel, links: BestLinks) -> Indices:
    """For each sound 0, or a negative number if its morpheme has no part in its word's link."""
    coded = model.words.coded
    word = np.repeat(np.arange(len(model.words)), coded.sounds.length)
    morpheme = word + np.cumsum(coded.ends_morpheme) - coded.ends_morpheme
    _, x, y = model.roots.columns(links.word, links.other)
    is_root = np.isin(morpheme, morpheme[x[(x != NOWHERE) & (y != NOWHERE)]])
    return np.where(is_root | ~np.isin(word, links.word), 0, -1 - morpheme)


def _families(model: WordModel, roles: Roles) -> Families:
    names, found = model.words.languages, {}
    for number, own in enumerate(sorted(members(model.families()), key=lambda own: -len(own)), 1):
        family = min(names[at] for at in own)
        for name in (names[at] for at in own):
            role = (
                "copy"
                if name in roles.copies
                else "proto-language"
                if name in roles.protos
                else "witness"
            )
            found[name] = FamilyMembership(number, family, None, role, roles.copies.get(name))
    return found
