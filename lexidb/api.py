"""A database, its datasets and its runs as objects, with tables as data frames."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias
from uuid import uuid4

import pandas as pd

from lexidb.db.engine import Database
from lexidb.db.load_state import load_state
from lexidb.db.revisions import Revision, find_revision
from lexidb.db.runs import FINISHED, find_run
from lexidb.db.user_sql import view_of_run
from lexidb.jobs.comparing import predicting
from lexidb.jobs.detecting import evaluating, inducing, running
from lexidb.jobs.editing import edits, history, updating
from lexidb.jobs.editing.revising import Revised
from lexidb.jobs.importing import import_file
from lexidb.jobs.managing import deleting, inspecting
from lexidb.jobs.managing.querying import streamed
from lexidb.jobs.publishing import exporting, reporting
from lexidb.jobs.reviewing import diffing
from lexidb.lexicon.changes import Difference, WordRow, word_rows
from lexidb.lexicon.names import distinct_columns
from lexidb.system.spreadsheets import unguarded

Words: TypeAlias = str | Path | pd.DataFrame
"""A file, or a table laid out in any way that a sheet may be."""

_COPY = "lexidb copy"
"""Each frame from `Dataset.table` is a copy of its own, with a mark under this name."""


def open(location: str | Path | None = None) -> "Project":
    """An SQLite file or a Postgres URL; by default LEXIDB_DB, else ./lexidb.sqlite."""
    return Project(Database(location))


@dataclass(frozen=True)
class Project:
    db: Database

    def __getitem__(self, name: str) -> "Dataset":
        return self.dataset(name)

    def dataset(self, name: str) -> "Dataset":
        """`NAME` follows the dataset as it changes, and `NAME@N` stays at one revision."""
        dataset = Dataset(self.db, name)
        dataset.find()
        return dataset

    def run(self, run: int | str = "latest") -> "Run":
        with self.db.read() as connection:
            return Run(self.db, find_run(connection, run, FINISHED).id)

    def import_words(self, words: Words, name: str | None = None, **options: Any) -> "Dataset":
        """With the keywords of `import_file`."""
        with _as_file(words, name or "words") as path:
            return Dataset(self.db, import_file(self.db, path, name=name, **options).dataset)

    def list(self, what: str = "datasets") -> pd.DataFrame:
        columns, rows = inspecting.listing(self.db, what)
        return pd.DataFrame(rows, columns=columns)

    def sql(self, query: str, parameters: Mapping[str, Any] | None = None) -> pd.DataFrame:
        with streamed(self.db, query, parameters) as (columns, rows):
            return pd.DataFrame(map(tuple, rows), columns=distinct_columns(columns))


@dataclass(frozen=True)
class Dataset:
    """Each verb takes the keywords of the function of its name."""

    db: Database
    name: str

    def find(self) -> Revision:
        with self.db.read() as connection:
            return find_revision(connection, self.name)

    @property
    def revision(self) -> int:
        return self.find().number

    def at(self, revision: int) -> "Dataset":
        return Project(self.db).dataset(f"{self.find().dataset}@{revision}")

    def words(self) -> pd.DataFrame:
        with self.db.read() as connection:
            state = load_state(connection, find_revision(connection, self.name))
        return pd.DataFrame(word_rows(state), columns=WordRow._fields)

    def table(self, **options: Any) -> pd.DataFrame:
        """Its TSV export, to edit and give to `update`."""
        with TemporaryDirectory() as folder:
            self.export("tsv", path := Path(folder) / "words.tsv", **options)
            cells = pd.read_csv(path, sep="\t", quoting=3, dtype=str, keep_default_na=False)
        table = cells.map(unguarded)
        table.attrs[_COPY] = uuid4().hex
        return table

    def update(self, words: Words, **options: Any) -> Revised:
        with _as_file(words, self.name) as path:
            if isinstance(words, pd.DataFrame):
                options.setdefault(
                    "place", Path(path.anchor, words.attrs.get(_COPY, ""), path.name)
                )
            return updating.update(self.db, self.name, path, **options)

    def edit(self, action: str, *arguments: str | int | Path, **options: Any) -> Revised:
        return edits.edit(self.db, self.name, action, *arguments, **options)

    def revert(self, revision: int, **options: Any) -> Revised:
        return history.revert(self.db, self.at(revision).name, **options)

    def log(self, word: str | int | None = None) -> pd.DataFrame:
        columns, rows = history.log_table(history.log(self.db, self.name, word))
        return pd.DataFrame(rows, columns=columns)

    def diff(self, since: int) -> pd.DataFrame:
        found = history.diff_revisions(self.db, self.at(since).name, self.name)
        return pd.DataFrame(found, columns=Difference._fields)

    def run(self, **options: Any) -> "Run":
        return Run(self.db, running.run(self.db, str(self.find()), **options))

    def induce(self, **options: Any) -> "Run":
        return Run(self.db, inducing.induce(self.db, str(self.find()), **options))

    def predict(self, **options: Any) -> "Run":
        return Run(self.db, predicting.predict(self.db, str(self.find()), **options))

    def reconstruct(self, **options: Any) -> "Run":
        return Run(self.db, predicting.reconstruct(self.db, str(self.find()), **options))

    def export(self, to: str, path: str | Path, **options: Any) -> exporting.Exported:
        return exporting.export(self.db, self.name, to, path, **options)

    def delete(self, **options: Any) -> None:
        deleting.delete_dataset(self.db, self.name, **options)


@dataclass(frozen=True)
class Run:
    db: Database
    id: int

    @property
    def dataset(self) -> Dataset:
        """At the revision that the run saw."""
        (row,) = self.table("runs").itertuples()
        return Dataset(self.db, f"{row.dataset}@{row.revision}")

    def table(self, view: str = "cognate_sets") -> pd.DataFrame:
        """Its rows of a view."""
        with self.db.read() as connection:
            query = view_of_run(connection, view)
        return Project(self.db).sql(query, {"run": self.id})

    def accept(self, **options: Any) -> Revised:
        return edits.edit(self.db, self.dataset.find().dataset, "accept", self.id, **options)

    def evaluate(self, judgements: str | None = None) -> "Run":
        return Run(self.db, evaluating.evaluate_run(self.db, self.id, judgements))

    def predict(self, **options: Any) -> "Run":
        return Run(self.db, predicting.predict(self.db, self.id, **options))

    def reconstruct(self, **options: Any) -> "Run":
        return Run(self.db, predicting.reconstruct(self.db, self.id, **options))

    def diff(self, other: "Run | str" = "gold", **options: Any) -> diffing.Diff:
        return diffing.diff(
            self.db, self.id, other.id if isinstance(other, Run) else other, **options
        )

    def export(self, to: str, path: str | Path, **options: Any) -> exporting.Exported:
        return exporting.export(self.db, self.id, to, path, **options)

    def report(self, path: str | Path, **options: Any) -> Path:
        return reporting.report(self.db, self.id, path, **options)

    def delete(self) -> None:
        deleting.delete_run(self.db, self.id)


@contextmanager
def _as_file(words: Words, name: str) -> Iterator[Path]:
    if not isinstance(words, pd.DataFrame):
        yield Path(words)
        return
    is_numbered = pd.api.types.is_integer_dtype(words.index) and words.index.name is None
    with TemporaryDirectory() as folder:
        path = Path(folder) / f"{''.join(filter(str.isalnum, name)) or 'words'}.csv"
        words.convert_dtypes().to_csv(path, index=not is_numbered)  # A gap makes 1 into 1.0.
        yield path
