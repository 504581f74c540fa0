"""A trained model as plain data: parameters, and cells that SQL can read."""

import gzip
import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from lexidb.system.files import whole_file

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

    def matrix(self) -> dict[tuple[str, str], float]:
        """The score of each two symbols, of a model that has just one matrix."""
        cells = (cell for cell in self.cells if cell.part == "score" and not cell.language_a)
        return {(cell.symbol_a, cell.symbol_b): cell.value for cell in cells}

    def content_hash(self) -> str:
        content = json.dumps([self.kind, self.parameters, sorted(self.cells)], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()


def save_model(model: Model, path: Path) -> None:
    """Write a model as JSON, gzipped if the name ends in .gz. Equal models give equal files."""
    content = json.dumps(vars(model), ensure_ascii=False, separators=(",", ":")).encode()
    with whole_file(path) as draft:
        draft.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


def load_model(path: Path) -> Model:
    content = path.read_bytes()
    fields = json.loads(gzip.decompress(content) if path.suffix == ".gz" else content)
    return Model(**fields | {"cells": [Cell(*cell) for cell in fields["cells"]]})
