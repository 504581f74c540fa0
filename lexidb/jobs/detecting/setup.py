"""The words and the scorer of a job, as first chosen or as a stored run recorded them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from lexidb.db.engine import Database
from lexidb.db.models import find_model, load_model
from lexidb.db.revisions import Revision
from lexidb.db.runs import Setting, StoredRun, load_as_run_saw, settings_of
from lexidb.errors import BadArgument, OtherModel, Unsuitable, command, option
from lexidb.evaluate.leakage import seen_in_training
from lexidb.evaluate.scoreboard import Metric
from lexidb.jobs.editing.opening import Opened
from lexidb.jobs.selection import choose_notation, choose_words
from lexidb.jobs.training import train_if_preset
from lexidb.lexicon.arrays import Indices, Words
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names
from lexidb.lexicon.records import Notation
from lexidb.lexicon.rows import NamedWord
from lexidb.lexicon.settings import RunSettings
from lexidb.lexicon.trained import Model
from lexidb.scorers import ScorerName, build_scorer
from lexidb.scorers.protocol import Scorer, ScorerOptions


@dataclass(frozen=True)
class Selection:
    """Some languages and meanings of a stored dataset, in one notation."""

    revision: Revision
    dataset: Lexicon
    lexicon: Lexicon
    """The selected words."""

    @staticmethod
    def new(
        db: Database,
        opened: Opened,
        languages: Names = None,
        notation: str | None = None,
        preferred: Notation | None = None,
        judgements: str | None = None,
    ) -> "Selection":
        revision, dataset = opened.load(db, judgements)
        languages, meanings = opened.languages(dataset, languages), opened.meanings(dataset)
        return Selection.of(revision, dataset, languages, notation, preferred, meanings)

    @staticmethod
    def of(
        revision: Revision,
        dataset: Lexicon,
        languages: Names = None,
        notation: str | None = None,
        preferred: Notation | None = None,
        meanings: Sequence[str] | None = None,
    ) -> "Selection":
        chosen = choose_notation(dataset, notation, preferred)
        return Selection(revision, dataset, choose_words(dataset, languages, chosen, meanings))

    @staticmethod
    def of_run(db: Database, run: StoredRun) -> "Selection":
        with db.read() as connection:
            return Selection.within(run.seen, load_as_run_saw(connection, run), run.settings)

    @staticmethod
    def within(revision: Revision, dataset: Lexicon, settings: RunSettings) -> "Selection":
        words = choose_words(dataset, settings.languages, settings.notation, settings.meanings)
        return Selection(revision, dataset, words)

    @property
    def settings(self) -> RunSettings:
        words = self.words
        is_part = len(words) < self.dataset.is_of(words.languages).sum()
        return RunSettings(words.languages, words.notation, words.meanings if is_part else None)

    @property
    def words(self) -> Words:
        return self.lexicon.segmented

    @property
    def word_ids(self) -> Indices:
        """Ascending, like the words' positions."""
        return self.lexicon.words.id

    def word(self, position: int) -> NamedWord:
        """As the dataset has it, even where a copy's words count as its original's."""
        return self.dataset.named_words(self.dataset.words.position(self.word_ids[[position]]))[0]

    def title(self, position: int) -> str:
        """How a note names a word."""
        word = self.word(position)
        return f"{word.language} {word.form} (ID {word.source_id})"

    def need_two_languages(self) -> None:
        if len(self.words.languages) < 2:
            raise Unsuitable(
                f"Cognates need two languages, and there is only {self.words.languages[0]}. "
                f"{command('import', 'FILE', name=self.revision.dataset, append=True)} adds "
                "another."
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
            raise Unsuitable(f"{name.model} is of the kind {model.kind!r}, not {name.kind!r}.")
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
    def of_run(db: Database, run: StoredRun) -> "ChosenScorer":
        """Raises OtherModel unless this release has the very model that made the run."""
        with db.read() as connection:
            (setting,) = settings_of(connection, run.id)
        options = ScorerOptions(**run.settings.options or {})
        with suppress(OtherModel):
            chosen = ChosenScorer.stored(db, setting.scorer, setting.model_id, options)
            if chosen.scorer.settings.get("model") == run.settings.model:
                return chosen
        raise OtherModel(
            f"Run {run.id} was made by lexidb {run.program_version} with the model "
            f"{str(run.settings.model)[:12]}, which this release cannot compute with."
        )

    @property
    def kind(self) -> str:
        return ScorerName.parse(self.name).kind

    def with_options(self, options: ScorerOptions) -> "ChosenScorer":
        scorer = build_scorer(self.kind, options, self.model)
        return replace(self, scorer=scorer, options=options)

    def settings(self, selection: Selection, setting: Setting, effort: float) -> RunSettings:
        return replace(
            selection.settings,
            options=vars(self.options),
            scorer=self.scorer.settings,
            seen_in_training=self.seen(selection),
            threshold=setting.threshold or 0.0,
            effort=check_effort(effort),
        )

    def setting(self, threshold: float | None, method: str | None) -> Setting:
        if threshold is not None and not abs(threshold) <= 1e6:
            raise BadArgument(f"The threshold must be an ordinary number, not {threshold}.")
        power, align, measure = map(self.scorer.settings.get, ("power", "align", "measure"))
        threshold = self.scorer.threshold if threshold is None else float(threshold)
        return Setting(self.name, self.model_id, power, align, measure, threshold, method)

    def seen(self, selection: Selection) -> list[str]:
        """The selected languages that the scorer's model was trained on."""
        return seen_in_training(selection.words.languages, self.scorer.trained_on)


def metric_rows(
    cell: int, metrics: Iterable[Metric], seen: Sequence[str]
) -> Iterator[tuple[Any, ...]]:
    """Rows of the metric table. One for all the languages is flagged if any of them was seen."""
    trained = set(seen)
    for position, (name, value, a, b) in enumerate(metrics):
        flagged = bool(trained) if a is None else a in trained or b in trained
        yield cell, position, name, a, b, value, flagged


def check_effort(effort: float) -> float:
    if not 0 < effort <= 1e6:
        raise BadArgument(
            f"{option('effort')} must be above 0 and at most a million, not {effort}."
        )
    return effort
