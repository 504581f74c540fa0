"""What is stored, as tables for a person to read."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, inspect, select, text

from lexidb.db import tables as t
from lexidb.db.engine import Database
from lexidb.db.liveness import mark_dead_runs
from lexidb.db.load_lexicon import dataset_names, find_dataset
from lexidb.db.models import find_model, load_model, model_names
from lexidb.errors import LexidbError, suggestion
from lexidb.jobs.importing.catalogue import catalogue
from lexidb.lexicon.models import GAP
from lexidb.lexicon.names import choose_names, listed

_LANGUAGES = """SELECT language, glottocode, count(DISTINCT meaning) AS meanings, count(*) AS words,
    sum(judged) AS judged FROM lexicon WHERE dataset = :name
    GROUP BY language, glottocode ORDER BY min(word_id)"""
_WORDS = """SELECT w.word_id, w.source_id, w.language, w.form, w.segments, g.label, g.level
    FROM lexicon w LEFT JOIN (SELECT * FROM gold_sets WHERE dataset = :name AND is_current = 1) g
        ON g.word_id = w.word_id
    WHERE w.dataset = :name AND w.meaning = :meaning ORDER BY w.word_id, g.set_id"""


class Listing(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]


def listing(db: Database, what: str) -> Listing:
    """One of LISTINGS."""
    if what not in LISTINGS:
        raise LexidbError(f"There is no list of {what!r}.{suggestion(what, LISTINGS)}")
    mark_dead_runs(db)
    with db.read() as connection:
        return LISTINGS[what](connection)


def identify(db: Database, target: Sequence[str]) -> tuple[str, str, int | None]:
    """What `[run|dataset|model] NAME` refers to: its kind, its name, and a model's version."""
    *said, name = target
    if said not in ([], ["run"], ["dataset"], ["model"]):
        raise LexidbError("Name one thing, such as: run 3, dataset dyen, or model day6b@2.")
    model, at, version = name.rpartition("@")
    numbered = at and version.isdecimal() and len(version) < 10
    as_model = ("model", model, int(version)) if numbered else ("model", name, None)
    if said == ["model"]:
        return as_model
    if said or name.isdecimal() or name.lower() == "latest":
        return said[0] if said else "run", name, None
    with db.read() as connection:
        datasets, models = dataset_names(connection), model_names(connection)
    if name in datasets and as_model[1] in models:
        raise LexidbError(f"{name} is both a dataset and a model. Say which, before the name.")
    if name not in datasets and as_model[1] not in models:
        hint = suggestion(name, {*datasets, *models})
        raise LexidbError(f"There is no run, dataset or model named {name!r}.{hint}")
    return ("dataset", name, None) if name in datasets else as_model


def describe_dataset(db: Database, name: str, meaning: str | None = None) -> tuple[str, Listing]:
    """A few lines on a dataset; and its languages, or the words of one meaning."""
    with db.read() as connection:
        dataset = find_dataset(connection, name)
        _, languages, meanings, words, judged, notation, _ = next(
            row for row in _datasets(connection).rows if row[0] == name
        )
        about = (
            f"{name}: {languages:,} languages, {meanings:,} meanings, {words:,} words "
            f"({notation}), {judged:,} of them judged.\n{dataset.citation or ''}"
        ).strip()
        if meaning is None:
            return about, _query(connection, _LANGUAGES, name=name)
        known = connection.scalars(select(t.meaning.c.name).filter_by(dataset_id=dataset.id))
        (meaning,) = choose_names([meaning], known, "meaning")
        return about, _query(connection, _WORDS, name=name, meaning=meaning)


def describe_model(db: Database, name: str, version: int | None, power: int) -> tuple[str, Listing]:
    """A few lines on a model; and for each symbol, the others that it scores best against."""
    with db.read() as connection:
        stored = load_model(connection, find_model(connection, name, version).id)
    model = stored.model
    lines = [f"{name}@{stored.version}, of the kind {model.kind}. Hash: {model.content_hash()}"]
    lines += [f"Trained on {data}: {listed(names)}." for data, names in model.trained_on.items()]
    if "pairs" in model.parameters:
        lines.append(f"Training pairs: {model.parameters['pairs']:,}.")
    scores: dict[str, dict[str, float]] = {}
    for cell in model.cells:
        if (cell.part, cell.power, cell.language_a) == ("score", power, ""):
            scores.setdefault(cell.symbol_a, {})[cell.symbol_b] = cell.value
    if not scores:
        raise LexidbError(f"{name} has no matrix of power {power}.")
    rows = []
    for symbol, row in sorted(scores.items()):
        nearest = sorted(set(row) - {symbol, GAP}, key=lambda other: (-row[other], other))[:5]
        likeliest = ", ".join(f"{other} {row[other]:.2f}" for other in nearest)
        rows.append((symbol, row.get(symbol), row.get(GAP), likeliest))
    return "\n".join(lines), Listing(["symbol", "itself", "gap", "nearest"], list(rows))


def _query(connection: Connection, query: str, **values: Any) -> Listing:
    result = connection.execute(text(query), values)
    return Listing(list(result.keys()), [tuple(row) for row in result])


def _datasets(connection: Connection) -> Listing:
    query = """SELECT d.name AS dataset,
        (SELECT count(*) FROM language WHERE dataset_id = d.id) AS languages,
        (SELECT count(*) FROM meaning WHERE dataset_id = d.id) AS meanings,
        (SELECT count(*) FROM word w JOIN source s ON s.id = w.source_id
            WHERE s.dataset_id = d.id) AS words,
        (SELECT count(*) FROM gold_word WHERE gold_id = d.gold_id) AS judged,
        d.notation, g.name AS judgements
        FROM dataset d LEFT JOIN gold g ON g.id = d.gold_id ORDER BY d.id"""
    return _query(connection, query)


def _judgements(connection: Connection) -> Listing:
    query = """SELECT d.name AS dataset, g.name AS judgements,
        CASE WHEN g.id = d.gold_id THEN 'yes' ELSE 'no' END AS is_current,
        (SELECT count(*) FROM gold_word WHERE gold_id = g.id) AS judged,
        (SELECT count(*) FROM gold_set WHERE gold_id = g.id) AS sets
        FROM gold g JOIN dataset d ON d.id = g.dataset_id ORDER BY g.id"""
    return _query(connection, query)


def _models(connection: Connection) -> Listing:
    query = select(*t.model.c["name", "version", "kind", "trained_on", "content_hash"])
    rows = [
        (name, version, kind, ", ".join(data), sum(map(len, data.values())), content_hash[:12])
        for name, version, kind, data, content_hash in connection.execute(
            query.order_by(t.model.c.id)
        )
    ]
    return Listing(["model", "version", "kind", "trained_on", "languages", "hash"], rows)


def _runs(connection: Connection) -> Listing:
    query = """SELECT run_id, kind, dataset, scorer, threshold, status,
        substr(CAST(started_at AS TEXT), 1, 16) AS started_utc,
        (SELECT value FROM metric m WHERE m.run_id = r.run_id AND m.cell = 0 AND m.name = 'bcubed_f'
            AND r.kind <> 'sweep') AS bcubed_f
        FROM runs r ORDER BY run_id"""
    return _query(connection, query)


def _views(connection: Connection) -> Listing:
    inspector = inspect(connection)
    rows = [
        (view, ", ".join(column["name"] for column in inspector.get_columns(view)))
        for view in sorted(inspector.get_view_names())
    ]
    return Listing(["view", "columns"], list(rows))


def _catalogue(_connection: Connection) -> Listing:
    rows = [(d.name, d.licence, d.description) for d in catalogue().values()]
    return Listing(["dataset", "licence", "description"], list(rows))


LISTINGS = {
    "datasets": _datasets,
    "judgements": _judgements,
    "models": _models,
    "runs": _runs,
    "views": _views,
    "catalogue": _catalogue,
}
