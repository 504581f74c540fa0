"""The adaptive scorer: a general model that also learns from the list that it is given.

`method.py` has the method, `features/` what it looks at, `model/` what it knows beforehand, and
`training/` how that is learned.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lexidb.lexicon.arrays import Words
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Notation
from lexidb.lexicon.trained import Model, load_model
from lexidb.scorers.adaptive.findings import Findings, find_cognates
from lexidb.scorers.adaptive.model.parameters import THRESHOLD as THRESHOLD
from lexidb.scorers.adaptive.model.parameters import Parameters
from lexidb.scorers.adaptive.scores import AdaptiveScores
from lexidb.scorers.protocol import Arrays, BoundScorer, Scorer, ScorerOptions
from lexidb.sounds.morphemes import Morphemes
from lexidb.system.cache import cached
from lexidb.system.parallel import Pool
from lexidb.system.resources import SEEDS

SHIPPED = SEEDS / "adaptive.json.gz"


@dataclass(frozen=True)
class Adaptive:
    parameters: Parameters
    trained_on: dict[str, list[str]]
    settings: dict[str, Any]
    threshold: float = THRESHOLD
    notation: Notation | None = "phonetic"

    def bind(self, words: Words, known: Judgements | None, pool: Pool) -> BoundScorer:
        found = find_cognates(self.parameters, words, known, pool)
        return AdaptiveScores(self.parameters, words, known, *found)

    def restore(self, words: Words, known: Judgements | None, learning: Arrays) -> BoundScorer:
        findings = Findings.of(learning)
        morphemes = Morphemes.of(words, findings.family, known)
        return AdaptiveScores(self.parameters, words, known, findings, morphemes)


def build(options: ScorerOptions, model: Model | None) -> Scorer:
    """The scorer with a trained model, or with the shipped one. It takes none of the options."""
    if model is None:
        model, file = load_model(SHIPPED), hashlib.sha256(SHIPPED.read_bytes()).digest()
        content_hash = cached("model-hash", file, lambda: model.content_hash().encode()).decode()
    else:
        content_hash = model.content_hash()
    return Adaptive(Parameters.from_model(model), model.trained_on, {"model": content_hash})


def train(lexicons: Sequence[Lexicon], pool: Pool, seed: int = 0) -> Model:
    from lexidb.scorers.adaptive.training import curriculum

    return curriculum.train(lexicons, pool, seed)
