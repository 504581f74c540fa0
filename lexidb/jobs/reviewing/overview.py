"""A dataset under review: how much is left, its runs, its words and its history."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from lexidb.db import reviewing
from lexidb.db.engine import Database
from lexidb.db.liveness import mark_dead_runs
from lexidb.db.load_lexicon import load_lexicon, load_names
from lexidb.db.revisions import find_revision, revision_of
from lexidb.jobs.editing.history import restatements
from lexidb.jobs.editing.undoing import states_around
from lexidb.lexicon.changes import Difference, differences
from lexidb.lexicon.names import choose_names
from lexidb.lexicon.settings import RunSettings
from lexidb.system.memory import collector_paused


@dataclass
class MeaningProgress:
    name: str
    words: int
    to_review: int
    """The words that have no judgement, or only one that was taken from a run."""


@dataclass
class ListedRun:
    id: int
    status: str
    revision: int
    started_at: datetime
    scorer: str
    threshold: float
    languages: int
    keeps_judgements: bool
    has_sets: bool


@dataclass
class Overview:
    dataset: str
    dataset_id: int
    """A later dataset of the same name has another."""
    revision: int
    languages: list[str]
    meanings: list[MeaningProgress]
    runs: list[ListedRun]
    """The newest first."""


@dataclass
class ListedRevision:
    number: int
    author: str
    created_at: datetime
    message: str
    undoes: int | None


@dataclass
class WordColumns:
    """The lists have an item for each word."""

    revision: int
    deleted: list[int]
    languages: dict[int, str]
    meanings: dict[int, str]
    """These two have all the names, by the IDs that `language` and `meaning` hold."""
    word_id: list[int]
    source_id: list[str]
    language: list[int]
    meaning: list[int]
    form: list[str]
    segments: list[str]
    set: list[str]
    morpheme_sets: list[str]
    proposed: list[bool]
    loan: list[bool]
    extra: list[dict[str, str]]


class Newest(NamedTuple):
    revision: int
    run: int | None


def newest(db: Database, dataset: str) -> Newest:
    with db.read() as connection:
        head = find_revision(connection, dataset)
        return Newest(head.number, reviewing.newest_run(connection, head.dataset_id))


def overview(db: Database, dataset: str) -> Overview:
    """Of the newest revision."""
    mark_dead_runs(db)
    with db.read() as connection:
        head = find_revision(connection, find_revision(connection, dataset).dataset)
        counts = reviewing.review_counts(connection, head)
        languages = load_names(connection, head)[0].name.tolist()
        rows = reviewing.runs_of_sets(connection, head.dataset_id)
    runs = []
    for key, status, revision, started_at, scorer, parameters in rows:
        own = RunSettings.from_data(parameters)
        settings = own.threshold, len(own.languages), bool(own.keep_every), own.partition != "none"
        runs.append(ListedRun(key, status, revision, started_at, scorer, *settings))
    meanings = [MeaningProgress(name, words, words - judged) for name, words, judged in counts]
    return Overview(head.dataset, head.dataset_id, head.number, languages, meanings, runs)


def revisions(db: Database, dataset: str) -> list[ListedRevision]:
    with db.read() as connection:
        head = find_revision(connection, dataset)
        rows = reviewing.revision_rows(connection, head.dataset_id)
    return [ListedRevision(*row) for row in rows[: head.number]]


def changes_of(db: Database, dataset: str, revision: int) -> list[Difference]:
    with db.read() as connection:
        key = find_revision(connection, dataset).dataset_id
        found = differences(*states_around(connection, key, revision))
        old, new = (revision_of(connection, key, n) for n in (max(revision - 1, 1), revision))
        return found + restatements(connection, old, new)


@collector_paused()
def word_columns(
    db: Database,
    dataset: str,
    *,
    since: int | None = None,
    language: str | None = None,
    meaning: str | None = None,
) -> WordColumns:
    """All words, or those that have changed `since` a revision, or one language's or meaning's."""
    with db.read() as connection:
        head, only = find_revision(connection, dataset), {}
        if since is not None:
            only["id"] = reviewing.words_changed(connection, head.dataset_id, since, head.number)
        elif language or meaning:
            kind, name = ("meaning", meaning) if meaning else ("language", language)
            ids = load_names(connection, head)[bool(meaning)].id_of
            only[f"{kind}_id"] = {ids[choose_names([str(name)], ids, kind)[0]]}
        lexicon = load_lexicon(connection, head, **only)
    words, whole, parts = lexicon.words, defaultdict(list), defaultdict(list)
    sets = lexicon.sets[lexicon.member_sets].rows()
    for (_, label, *_, decides), member in zip(sets, lexicon.members.rows(), strict=True):
        _, key, doubtful, place, piece = member
        if place or (piece and not decides):
            parts[key].append(f"{place or piece}: {label}{'?' * doubtful}")
        else:
            whole[key].append(label + "?" * doubtful)
    keys = words.id.tolist()
    return WordColumns(
        head.number,
        sorted(only.get("id", set()) - set(keys)),
        lexicon.languages.name_of,
        lexicon.meanings.name_of,
        keys,
        words.source_id.tolist(),
        words.language.tolist(),
        words.meaning.tolist(),
        words.form.tolist(),
        [" ".join(own.segments) for own in lexicon.transcriptions.tolist()],
        [", ".join(whole.get(key, ())) for key in keys],
        [", ".join(sorted(parts.get(key, ()))) for key in keys],
        (words.proposed_by != 0).tolist(),
        lexicon.loans.tolist(),
        words.extra.tolist(),
    )
