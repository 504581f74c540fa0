"""Scoring word pairs with one matrix of a PAM family."""

from dataclasses import asdict, dataclass
from functools import partial

import numpy as np

from lexidb.align.aligners import Affine, Aligner, Global, Local
from lexidb.align.encoding import EncodedForms
from lexidb.align.explain import best_alignment
from lexidb.align.measures import MEASURES, normalise
from lexidb.errors import BadArgument, option, suggestion
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.trained import Model
from lexidb.scorers.alphabet import matrix_from, scores_for
from lexidb.scorers.pairwise import Pairwise, trained_scorer
from lexidb.scorers.pam.family import POWERS
from lexidb.scorers.protocol import Explanation, Scorer, ScorerOptions

ALIGNMENTS = ("global", "local")
UNIT_GAP = -1.0
"""The score of every gap in a family that has no gap symbol."""
_HUNDREDTHS = 100


@dataclass(frozen=True)
class Settings:
    """The defaults were picked on Dyen's languages outside the paper's training and test sets."""

    power: int = 3
    align: str = "local"
    measure: str = "sim5"
    gap_open: float | None = None
    gap_extend: float | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.power <= POWERS[-1]:
            raise BadArgument(f"{option('power')} is from 0 to {POWERS[-1]}, not {self.power}.")
        for name, choices in (("align", ALIGNMENTS), ("measure", MEASURES)):
            if (value := getattr(self, name)) not in choices:
                raise BadArgument(
                    f"{option(name)} cannot be {value!r}.{suggestion(value, choices)}"
                )
        if self.gap_open is None or self.gap_extend is None:
            if self.gap_open != self.gap_extend:
                raise BadArgument(
                    f"Affine gaps need both {option('gap_open')} and {option('gap_extend')}."
                )
        elif not -1000 <= self.gap_open <= self.gap_extend <= 0:
            raise BadArgument(
                f"Gap scores must keep -1000 <= {option('gap_open')} <= {option('gap_extend')} <= "
                "0."
            )

    @property
    def affine(self) -> tuple[float, float] | None:
        if self.gap_open is None or self.gap_extend is None:
            return None
        return round(self.gap_open, 2), round(self.gap_extend, 2)


class Pam(Pairwise):
    def __init__(self, model: Model, settings: Settings, words: EncodedForms) -> None:
        alphabet, matrix = model.parameters["alphabet"], matrix_of(model, settings.power)
        super().__init__(words, alphabet)
        self._settings = settings
        self._scores = scores_for(words.symbols, alphabet, matrix)
        self._aligner = _aligner(words, self._scores, settings)
        self.own_scores = self._aligner.self_scores(_HUNDREDTHS)

    def between(self, rows: Indices, columns: Indices) -> Scores:
        raw = self._aligner.scores(rows, columns, _HUNDREDTHS)
        measure, own, lengths = self._settings.measure, self.own_scores, self._aligner.lengths
        return normalise(
            measure, raw, own[rows, None], own[columns], lengths[rows, None], lengths[columns]
        )

    def explain(self, a: int, b: int) -> Explanation:
        settings, words = self._settings, self.words.words()
        local = settings.align == "local"
        columns = best_alignment(words[a], words[b], self._scores, local, settings.affine)
        total = sum(column.score or 0 for column in columns)
        steps = [f"The {settings.align} alignment by PAM{settings.power} scores {total:.2f}."]
        if settings.measure != "raw":
            own = f"{self.own_scores[a]:.2f} and {self.own_scores[b]:.2f}"
            steps.append(
                f"{settings.measure} divides that by a mean of {own}, each word's own score."
            )
        return Explanation(columns, steps)

    def symbol_scores(self) -> Scores:
        return self._scores


def build(options: ScorerOptions, model: Model | None) -> Scorer:
    assert model is not None
    settings = Settings(**{key: value for key, value in vars(options).items() if value is not None})
    threshold = model.parameters["thresholds"][settings.align][settings.measure][settings.power]
    return trained_scorer(partial(Pam, model, settings), model, threshold, **asdict(settings))


def matrix_of(model: Model, power: int) -> Scores:
    """One matrix of the family, with the gap last. PAM0 is the identity."""
    matrix = matrix_from(model, power)
    if not model.parameters["gap_symbol"]:
        matrix[-1] = matrix[:, -1] = UNIT_GAP
    return matrix


def _aligner(words: EncodedForms, scores: Scores, settings: Settings) -> Aligner:
    whole = np.rint(scores * _HUNDREDTHS).astype(np.int64)
    local = settings.align == "local"
    if settings.affine is None:
        return (Local if local else Global)(words, whole[:-1, :-1], whole[-1, :-1])
    opening, extension = (round(g * _HUNDREDTHS) for g in settings.affine)
    return Affine(words, whole[:-1, :-1], opening, extension, local=local)
