"""Training a model on the judgements of one or more datasets."""

import logging
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexidb.db.engine import Database
from lexidb.db.models import StoredModel, model_names, store_model
from lexidb.db.sources import origins
from lexidb.errors import (
    BadArgument,
    LexidbError,
    NotFound,
    Unsuitable,
    command,
    option,
    suggestion,
)
from lexidb.jobs.editing.opening import Opened, dataset_for
from lexidb.jobs.progress import Progress, silent
from lexidb.jobs.selection import choose_notation, choose_words
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names, choose_languages, choose_names
from lexidb.lexicon.trained import save_model
from lexidb.scorers import KINDS, ScorerName, module
from lexidb.system.parallel import threads

PAPER_LANGUAGES = ("Italian", "Portuguese ST", "Spanish", "Dutch List", "Danish", "Swedish List")
PRESETS = {
    "day6": {"gap_symbol": False, "unlinked_only": True},
    "day6b": {"gap_symbol": True, "unlinked_only": True},
}
"""Delmestri and Cristianini's families. They took their pairs from the classes with no link."""


def train(
    db: Database,
    datasets: str | Path | Sequence[str | Path],
    name: str,
    *,
    kind: str = "pam",
    preset: str | None = None,
    languages: Names = None,
    without_languages: Names = None,
    notation: str | None = None,
    judgements: str | None = None,
    gap_symbol: bool | None = None,
    save: Path | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> StoredModel:
    """Store a new version of the model `name`. Each dataset is a stored one's name, or a path."""
    if not re.fullmatch(r"\w[\w.+-]{0,99}", name):
        raise BadArgument(f"A model's name has only letters, digits and _ . + -, unlike {name!r}.")
    if name.endswith("-learned"):
        raise BadArgument("A name that ends in -learned is kept for what runs learn.")
    options = _options(kind, preset, gap_symbol)
    given = [datasets] if isinstance(datasets, str | Path) else datasets
    opened = {own.name: own for own in (dataset_for(db, dataset) for dataset in given)}.values()
    revisions, lists = zip(*(own.load(db, judgements) for own in opened), strict=True)
    if preset is not None and languages is None:
        languages = _paper_languages(lists, preset)
    lexicons = _lexicons(lists, opened, languages, without_languages, notation)
    progress(f"Training {name}", 0, None)
    with threads(jobs) as pool:
        model = module(kind).train(lexicons, pool, **options)
    if save is not None:
        save_model(model, save)
    with db.write(f"The model {name} is stored.") as connection:
        return store_model(connection, name, model, revisions)


def train_if_preset(db: Database, name: ScorerName) -> None:
    """`pam:day6` and `pam:day6b` need no command of their own once Dyen's lists are stored."""
    if name.kind != "pam" or name.model not in PRESETS or name.version is not None:
        return
    with db.read() as connection:
        trained = name.model in model_names(connection)
        dyen = next((row.name for row in origins(connection) if row.format == "dyen"), None)
    if not trained:
        if dyen is None:
            raise NotFound(
                f"There is no model named {name.model!r}. It trains itself on Dyen's lists, once "
                f"they are stored: {command('fetch', 'dyen')}."
            )
        logging.getLogger("lexidb").info("Training %s on %s, as the paper did.", name.model, dyen)
        train(db, dyen, name.model, preset=name.model)


def _options(kind: str, preset: str | None, gap_symbol: bool | None) -> dict[str, Any]:
    trainable = [name for name, about in KINDS.items() if about.model != "none"]
    if kind not in trainable:
        raise BadArgument(f"{option('kind')} cannot be {kind!r}.{suggestion(kind, trainable)}")
    if kind != "pam" and (preset is not None or gap_symbol is not None):
        raise BadArgument(
            f"{option('preset')} and {option('gap_symbol')} are for PAM families only."
        )
    options: dict[str, Any] = {}
    if preset is not None:
        if preset not in PRESETS:
            raise BadArgument(f"There is no preset {preset!r}.{suggestion(preset, PRESETS)}")
        options = PRESETS[preset]
    return options if gap_symbol is None else options | {"gap_symbol": gap_symbol}


def _paper_languages(lists: Sequence[Lexicon], preset: str) -> Sequence[str]:
    with suppress(LexidbError):
        return choose_names(PAPER_LANGUAGES, _languages(lists), "language")
    raise Unsuitable(
        f"The preset {preset} trains on Dyen's {', '.join(PAPER_LANGUAGES)}. For other data, name "
        f"the languages with {option('languages')}, or leave the preset out."
    )


def _languages(lists: Sequence[Lexicon]) -> list[str]:
    return list(dict.fromkeys(name for own in lists for name in own.language_names))


def _lexicons(
    lists: Sequence[Lexicon],
    opened: Iterable[Opened],
    languages: Names,
    without: Names,
    notation: str | None,
) -> list[Lexicon]:
    known = [language for stored in lists for language in stored.languages.records().values()]
    chosen = set(choose_languages(languages, known))
    if without is not None:
        chosen -= set(choose_languages(without, known))
    lexicons = []
    for stored, dataset in zip(lists, opened, strict=True):
        present = dataset.languages(stored) or _languages([stored])
        if own := [name for name in present if name in chosen]:
            written = choose_notation(stored, notation, None)
            lexicons.append(choose_words(stored, own, written, dataset.meanings(stored)))
    if not lexicons:
        raise BadArgument("No language is left to train on.")
    return lexicons
