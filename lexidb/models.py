"""A trained model as plain data: parameters, and cells that SQL can read."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

GAP = "-"


class Cell(NamedTuple):
    """One number of a model. The cells of part "score" for no language pair are its matrices."""

    part: str
    symbol_a: str
    symbol_b: str
    value: float
    power: int = 1
    language_a: str = ""
    language_b: str = ""


@dataclass(frozen=True)
class Model:
    kind: str
    parameters: dict[str, Any]
    """Anything that JSON can hold."""
    cells: list[Cell]
    trained_on: dict[str, list[str]] = field(default_factory=dict)
    """For each dataset whose judgements the model saw, the languages."""

    def content_hash(self) -> str:
        content = json.dumps([self.kind, self.parameters, sorted(self.cells)], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()
