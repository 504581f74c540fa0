"""What is stored, as tables for a person to read."""

from collections.abc import Sequence
from dataclasses import replace

from lexidb.db import listings
from lexidb.db.engine import Connection, Database
from lexidb.db.listings import Listing
from lexidb.db.liveness import mark_dead_runs
from lexidb.db.load_state import load_state
from lexidb.db.models import find_model, load_model, model_names
from lexidb.db.revisions import dataset_names, find_dataset, find_revision, split_revision
from lexidb.errors import BadArgument, NotFound, suggestion
from lexidb.jobs.editing.targets import find_name
from lexidb.jobs.importing.catalogue import catalogue
from lexidb.lexicon.changes import word_rows
from lexidb.lexicon.names import listed
from lexidb.lexicon.state import State, Word
from lexidb.lexicon.trained import GAP


def listing(db: Database, what: str) -> Listing:
    """One of LISTINGS."""
    if what not in LISTINGS:
        raise NotFound(f"There is no list of {what!r}.{suggestion(what, LISTINGS)}")
    mark_dead_runs(db)
    with db.read() as connection:
        return LISTINGS[what](connection)


def identify(db: Database, target: Sequence[str]) -> tuple[str, str, int | None]:
    """What `[run|dataset|model] NAME` refers to: its kind, its name, and a model's version."""
    *said, name = target
    if said not in ([], ["run"], ["dataset"], ["model"]):
        raise BadArgument("Name one thing, such as: run 3, dataset dyen, or model day6b@2.")
    model, at, version = name.rpartition("@")
    numbered = at and version.isdecimal() and len(version) < 10
    as_model = ("model", model, int(version)) if numbered else ("model", name, None)
    if said == ["model"]:
        return as_model
    if said or name.isdecimal() or name.lower() == "latest":
        return said[0] if said else "run", name, None
    with db.read() as connection:
        datasets, models = dataset_names(connection), model_names(connection)
    is_dataset = split_revision(name, datasets)[0] in datasets
    if is_dataset and as_model[1] in models:
        raise BadArgument(f"{name} is both a dataset and a model. Say which, before the name.")
    if not is_dataset and as_model[1] not in models:
        hint = suggestion(name, {*datasets, *models})
        raise NotFound(f"There is no run, dataset or model named {name!r}.{hint}")
    return ("dataset", name, None) if is_dataset else as_model


def describe_dataset(db: Database, name: str, meaning: str | None = None) -> tuple[str, Listing]:
    """A few lines on a dataset; and its languages, or the words of one meaning."""
    with db.read() as connection:
        revision = find_revision(connection, name)
        state, citation = (
            load_state(connection, revision),
            find_dataset(connection, revision.dataset).citation,
        )
    words = state.words.values()
    about = (
        f"{name}: {len(state.languages):,} languages, {len(state.meanings):,} meanings, "
        f"{len(words):,} words ({state.notation}), {sum(word.judged for word in words):,} of them "
        f"judged.\n{citation or ''}"
    ).strip()
    return about, _languages(state) if meaning is None else _words(state, meaning)


def _languages(state: State) -> Listing:
    words: dict[int, list[Word]] = {}
    for word in state.words.values():
        words.setdefault(word.language, []).append(word)
    rows = [
        (
            state.languages[key].name,
            state.languages[key].glottocode,
            len({word.meaning for word in own}),
            len(own),
            sum(word.judged for word in own),
        )
        for key, own in words.items()
    ]
    return Listing(["language", "glottocode", "meanings", "words", "judged"], list(rows))


def _words(state: State, meaning: str) -> Listing:
    wanted = find_name(state, "meaning", meaning)
    own = replace(state, words={k: w for k, w in state.words.items() if w.meaning == wanted})
    rows: list[tuple[object, ...]] = []
    for row in word_rows(own):
        word = row.word_id, row.source_id, row.language, row.form, row.segments
        sets = sorted(own.words[row.word_id].sets)
        rows += [(*word, m.set.label, "doubtful" if m.doubtful else "certain") for m in sets]
        rows += [] if sets else [(*word, None, None)]
    return Listing(
        ["word_id", "source_id", "language", "form", "segments", "label", "level"], list(rows)
    )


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
        raise NotFound(f"{name} has no matrix of power {power}.")
    rows = []
    for symbol, row in sorted(scores.items()):
        nearest = sorted(set(row) - {symbol, GAP}, key=lambda other: (-row[other], other))[:5]
        likeliest = ", ".join(f"{other} {row[other]:.2f}" for other in nearest)
        rows.append((symbol, row.get(symbol), row.get(GAP), likeliest))
    return "\n".join(lines), Listing(["symbol", "itself", "gap", "nearest"], list(rows))


def _catalogue(_connection: Connection) -> Listing:
    rows = [(d.name, d.licence, d.description) for d in catalogue().values()]
    return Listing(["dataset", "licence", "description"], list(rows))


LISTINGS = {
    "datasets": listings.datasets,
    "judgements": listings.judgements,
    "models": listings.models,
    "runs": listings.runs,
    "views": listings.views,
    "catalogue": _catalogue,
}
