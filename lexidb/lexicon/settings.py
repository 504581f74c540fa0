"""What a run was asked to do. With the words that it saw, that decides its results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from lexidb.lexicon.records import Notation

_TOGETHER = (
    ("languages", "notation", "seed"),
    ("meanings",),
    ("options", "scorer", "seen_in_training", "threshold"),
    ("partition", "effort", "keep_every", "donors"),
    ("constraints", "k", "new_languages", "keep_gold", "effort"),
    ("predicted", "asked"),
    ("stated_at", "by_accepted_forms", "subgroup", "subgroup_name"),
    ("daughters", "outgroup", "laws"),
    ("copies", "proto_languages"),
    ("left_out",),
    ("across_meanings", "of_dictionaries"),
    ("picked_on_run", "picked_by"),
)
"""A group of settings applies to a run, and is stored with it, if its first is not None."""


@dataclass(frozen=True)
class RunSettings:
    languages: Sequence[str]
    notation: Notation
    meanings: Sequence[str] | None = None
    """None if it has all those of its languages."""
    seed: int = 0
    """Nothing in a run is left to chance: what looks random comes from fixed seeds."""
    left_out: Sequence[str] | None = None
    """Notes on what was left out that the user had not named."""

    # A run that scores words.
    options: Mapping[str, Any] | None = None
    scorer: Mapping[str, Any] = field(default_factory=dict)
    """What the scorer says of itself."""
    seen_in_training: Sequence[str] | None = None
    threshold: float = 0.0
    effort: float = 1.0
    partition: str | None = None
    keep_every: int | None = None
    donors: Sequence[str] = ()
    copies: Mapping[str, str] | None = None
    """None in a run of a format that knew no copies or proto-languages."""
    proto_languages: Sequence[str] = ()
    across_meanings: bool | None = None
    of_dictionaries: bool = False
    """The glosses are free text, so that words are not first compared within meanings."""

    # An induction.
    constraints: str | None = None
    k: int = 1
    new_languages: Sequence[str] = ()
    keep_gold: bool = False

    # Predictions.
    predicted: Sequence[str] | None = None
    asked: Sequence[Any] | None = None

    # Proto-forms and sound laws. The ancestors that have forms are `predicted`.
    stated_at: int | None = None
    """The revision whose laws, names of patterns and accepted forms it went by."""
    by_accepted_forms: bool = False
    """No ancestor was named, so the accepted forms are completed."""
    subgroup: Sequence[str] = ()
    subgroup_name: str = ""
    daughters: Sequence[str] | None = None
    outgroup: Sequence[str] = ()
    laws: str | None = None
    """The text that a derivation applies."""

    # A sweep whose setting was picked by another.
    picked_on_run: int | None = None
    picked_by: str | None = None

    @property
    def model(self) -> str | None:
        """The content hash of the adaptive model that made the run, shipped or trained."""
        return self.scorer.get("model")

    def as_data(self) -> dict[str, Any]:
        groups = (names for names in _TOGETHER if getattr(self, names[0]) is not None)
        return {name: getattr(self, name) for names in groups for name in names}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "RunSettings":
        return cls(**{own.name: data[own.name] for own in fields(cls) if own.name in data})
