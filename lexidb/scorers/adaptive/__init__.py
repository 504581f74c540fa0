"""The adaptive scorer: a general model that also learns from the list that it is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lexidb.models import Model, load_model
from lexidb.records import Notation
from lexidb.resources import SEEDS
from lexidb.scorers.adaptive.bound import BoundAdaptive
from lexidb.scorers.adaptive.parameters import Parameters
from lexidb.scorers.protocol import BoundScorer, Pool, Scorer, ScorerOptions
from lexidb.words import Corpus, Judgements, Words

SHIPPED = SEEDS / "adaptive.json.gz"
THRESHOLD = 0.4


@dataclass(frozen=True)
class Adaptive:
    parameters: Parameters
    trained_on: dict[str, list[str]]
    settings: dict[str, Any]
    threshold: float = THRESHOLD
    notation: Notation | None = "phonetic"

    def bind(self, words: Words, known: Judgements | None, pool: Pool) -> BoundScorer:
        return BoundAdaptive(self.parameters, words, known, pool)


def build(options: ScorerOptions, model: Model | None) -> Scorer:
    """The scorer with a trained model, or with the shipped one. It takes none of the options."""
    model = model or load_model(SHIPPED)
    return Adaptive(Parameters.from_model(model), model.trained_on, {"model": model.content_hash()})


def train(corpora: Sequence[Corpus], pool: Pool, seed: int = 0) -> Model:
    from lexidb.scorers.adaptive import training

    return training.train(corpora, pool, seed)
