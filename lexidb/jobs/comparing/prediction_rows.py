"""Predicted words and proto-forms, as they are stored."""

from collections.abc import Iterator
from sys import intern

from lexidb.db.patterns import RunPrediction
from lexidb.history.predictions.forms import Prediction
from lexidb.jobs.detecting.comparison import ComparedSets


def once_a_set(comparison: ComparedSets, found: list[Prediction]) -> list[Prediction]:
    """A set that is compared in several families counts where the language's word is, or first."""
    kept: dict[int, Prediction] = {}
    for own in sorted(found, key=lambda own: own.attested is None):
        kept.setdefault(comparison.set_ids[own.cognate_set], own)
    return list(kept.values())


class PredictionRows:
    def __init__(self, comparison: ComparedSets) -> None:
        self._comparison, self._ids = comparison, comparison.word_ids.tolist()
        self._patterns = [*(comparison.patterns.pattern + 1).astype(str).tolist(), "0"]

    def __call__(self, language: str, found: list[Prediction]) -> Iterator[RunPrediction]:
        """Relatives have many of the same forms, and to share their texts saves memory."""
        comparison, cells, ids = self._comparison, self._comparison.cells, self._ids
        for number, forms, attested in found:
            for rank, form in enumerate(forms, 1):
                yield RunPrediction(
                    comparison.set_ids[number],
                    language,
                    rank,
                    ids[cells.first_row[number] if attested is None else attested],
                    comparison.labels[number],
                    intern(" ".join(map(cells.symbols.__getitem__, form.symbols))),
                    round(form.probability, 4),
                    intern(" ".join(map(self._patterns.__getitem__, form.columns))),
                    None if attested is None else ids[attested],
                )
