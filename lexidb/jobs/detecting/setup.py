"""The words and the scorer of a job, as first chosen or as a stored run recorded them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from lexidb.db.engine import Database, Row
from lexidb.db.load_lexicon import StoredList, load_as_run_saw
from lexidb.db.models import find_model, load_model
from lexidb.db.runs import Setting, model_hash, settings_of
from lexidb.errors import LexidbError, OtherModel
from lexidb.evaluate.leakage import seen_in_training
from lexidb.evaluate.scoreboard import Metric
from lexidb.jobs.editing.opening import Opened
from lexidb.jobs.selection import choose_notation, choose_words
from lexidb.jobs.training import train_if_preset
from lexidb.lexicon.arrays import Corpus, Indices
from lexidb.lexicon.names import Names
from lexidb.lexicon.records import Notation, Word
from lexidb.lexicon.trained import Model
from lexidb.scorers import ScorerName, build_scorer
from lexidb.scorers.protocol import Scorer, ScorerOptions

SEED = 0
"""Nothing in a run is left to chance: what looks random comes from fixed seeds."""


@dataclass(frozen=True)
class Selection:
    """Some languages and meanings of a stored dataset, in one notation."""

    stored: StoredList
    corpus: Corpus

    @staticmethod
    def new(
        db: Database,
        dataset: Opened,
        languages: Names = None,
        notation: str | None = None,
        preferred: Notation | None = None,
        judgements: str | None = None,
    ) -> "Selection":
        stored = dataset.load(db, judgements)
        languages, meanings = dataset.languages(stored, languages), dataset.meanings(stored)
        return Selection.of(stored, languages, notation, preferred, meanings)

    @staticmethod
    def of(
        stored: StoredList,
        languages: Names = None,
        notation: str | None = None,
        preferred: Notation | None = None,
        meanings: list[str] | None = None,
    ) -> "Selection":
        chosen = choose_notation(stored.records, notation, preferred)
        words = choose_words(stored.name, stored.records, languages, chosen, meanings)
        return Selection(stored, words)

    @staticmethod
    def of_run(db: Database, run: Row) -> "Selection":
        with db.read() as connection:
            return Selection.within(load_as_run_saw(connection, run), run)

    @staticmethod
    def within(stored: StoredList, run: Row) -> "Selection":
        languages, notation = run.parameters["languages"], run.parameters["notation"]
        meanings = run.parameters.get("meanings")
        words = choose_words(stored.name, stored.records, languages, notation, meanings)
        return Selection(stored, words)

    @property
    def parameters(self) -> dict[str, Any]:
        words = self.corpus.words
        found = {"languages": list(words.languages), "notation": words.notation, "seed": SEED}
        chosen = set(words.languages)
        is_part = len(words) < sum(word.language in chosen for word in self.stored.records.words)
        return found | ({"meanings": list(words.meanings)} if is_part else {})

    @cached_property
    def word_ids(self) -> Indices:
        """Ascending, like the words' positions."""
        return np.array(self.stored.word_ids, dtype=np.int64)[list(self.corpus.positions)]

    def word(self, position: int) -> Word:
        return self.stored.records.words[self.corpus.positions[position]]

    def title(self, position: int) -> str:
        """How a note names a word."""
        word = self.word(position)
        return f"{word.language} {word.form} (ID {word.source_id})"

    def need_two_languages(self) -> None:
        if len(self.corpus.words.languages) < 2:
            raise LexidbError(
                f"Cognates need two languages, and there is only {self.corpus.words.languages[0]}. "
                f"`lexidb import FILE --name {self.stored.name} --append` adds another."
            )


@dataclass(frozen=True)
class ChosenScorer:
    name: str
    """As it is stored: with the model's name, but not its version."""
    scorer: Scorer
    options: ScorerOptions
    model_id: int | None = None
    model: Model | None = None

    @staticmethod
    def new(db: Database, text: str, options: ScorerOptions) -> "ChosenScorer":
        name = ScorerName.parse(text)
        if name.model is None:
            return ChosenScorer(name.kind, build_scorer(name.kind, options), options)
        train_if_preset(db, name)
        with db.read() as connection:
            model = find_model(connection, name.model, name.version)
        if model.kind != name.kind:
            raise LexidbError(f"{name.model} is of the kind {model.kind!r}, not {name.kind!r}.")
        return ChosenScorer.stored(db, f"{name.kind}:{name.model}", model.id, options)

    @staticmethod
    def stored(
        db: Database, name: str, model_id: int | None, options: ScorerOptions
    ) -> "ChosenScorer":
        with db.read() as connection:
            model = None if model_id is None else load_model(connection, model_id).model
        scorer = build_scorer(ScorerName.parse(name).kind, options, model)
        return ChosenScorer(name, scorer, options, model_id, model)

    @staticmethod
    def of_run(db: Database, run: Row) -> "ChosenScorer":
        """Raises OtherModel unless this release has the very model that made the run."""
        with db.read() as connection:
            (setting,) = settings_of(connection, run.id)
        options = ScorerOptions(**run.parameters["options"])
        with suppress(OtherModel):
            chosen = ChosenScorer.stored(db, setting.scorer, setting.model_id, options)
            if chosen.scorer.settings.get("model") == model_hash(run):
                return chosen
        raise OtherModel(
            f"Run {run.id} was made by lexidb {run.program_version} with the model "
            f"{str(model_hash(run))[:12]}, which this release cannot compute with."
        )

    @property
    def kind(self) -> str:
        return ScorerName.parse(self.name).kind

    def with_options(self, options: ScorerOptions) -> "ChosenScorer":
        scorer = build_scorer(self.kind, options, self.model)
        return replace(self, scorer=scorer, options=options)

    @property
    def parameters(self) -> dict[str, Any]:
        return {"options": vars(self.options), "scorer": self.scorer.settings}

    def setting(self, threshold: float | None, method: str | None) -> Setting:
        if threshold is not None and not abs(threshold) <= 1e6:
            raise LexidbError(f"The threshold must be an ordinary number, not {threshold}.")
        power, align, measure = map(self.scorer.settings.get, ("power", "align", "measure"))
        threshold = self.scorer.threshold if threshold is None else float(threshold)
        return Setting(self.name, self.model_id, power, align, measure, threshold, method)

    def seen(self, selection: Selection) -> list[str]:
        """The selected languages that the scorer's model was trained on."""
        return seen_in_training(selection.corpus.words.languages, self.scorer.trained_on)


def metric_rows(cell: int, metrics: Iterable[Metric], seen: list[str]) -> Iterator[tuple[Any, ...]]:
    """Rows of the metric table. One for all the languages is flagged if any of them was seen."""
    trained = set(seen)
    for position, (name, value, a, b) in enumerate(metrics):
        flagged = bool(trained) if a is None else a in trained or b in trained
        yield cell, position, name, a, b, value, flagged


def check_effort(effort: float) -> float:
    if not 0 < effort <= 1e6:
        raise LexidbError(f"--effort must be above 0 and at most a million, not {effort}.")
    return effort
