"""A database, its datasets and its runs as objects, with tables as data frames."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias
from uuid import uuid4

import pandas as pd

from lexidb.db.engine import Database
from lexidb.db.load_state import load_state
from lexidb.db.models import StoredModel
from lexidb.db.revisions import Revision, find_revision
from lexidb.db.runs import FINISHED, find_run
from lexidb.db.summaries import AlignedWord
from lexidb.db.user_sql import view_of_run
from lexidb.jobs import training
from lexidb.jobs.comparing import laws, predicting
from lexidb.jobs.detecting import evaluating, inducing, repeating, running, sweeping
from lexidb.jobs.editing import edits, history, updating
from lexidb.jobs.editing.opening import StoredName
from lexidb.jobs.editing.revising import Revised
from lexidb.jobs.importing import ImportReport, checking, fetching, import_file, import_sample
from lexidb.jobs.importing.previewing import Preview, ReadingChoices, preview
from lexidb.jobs.managing import deleting, inspecting, querying, resuming
from lexidb.jobs.publishing import exporting, reporting
from lexidb.jobs.reviewing import asking, diffing, evidence
from lexidb.jobs.reviewing.ancestor import Ancestor, StoredLaws, stored_laws
from lexidb.jobs.reviewing.asking import Interview
from lexidb.jobs.reviewing.etymologies import Etymologies
from lexidb.jobs.reviewing.evidence import PairEvidence
from lexidb.jobs.reviewing.likely_cognates import LikelyCognate, likely_cognates
from lexidb.jobs.reviewing.meaning_sets import ReviewedMeaning, prepare_aligner, review_meaning
from lexidb.jobs.reviewing.meaning_sets import coloured as coloured
from lexidb.jobs.reviewing.overview import (
    ListedRevision,
    Newest,
    Overview,
    WordColumns,
    changes_of,
    newest,
    overview,
    revisions,
    word_columns,
)
from lexidb.jobs.reviewing.patterns import patterns_of
from lexidb.jobs.reviewing.summary import Relations, Summary, relations_of, summarise
from lexidb.lexicon.answers import Question
from lexidb.lexicon.changes import Difference, WordRow, word_rows
from lexidb.lexicon.names import Names, distinct_columns
from lexidb.readers.limits import check_size
from lexidb.system.spreadsheets import unguarded
from lexidb.writers import FORMATS

Words: TypeAlias = str | Path | pd.DataFrame
"""A file, or a table laid out in any way that a sheet may be."""

SUFFIXES = {name: own.suffix for name, own in FORMATS.items()}
"""The formats of `export`, each with the usual end of its file's name."""
check_upload = check_size
"""Raises if a file of some size is more than the importer takes."""

_AS_FOUND = ReadingChoices()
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

    def preview(self, path: str | Path, choices: ReadingChoices = _AS_FOUND) -> Preview:
        """How a file would be read, beside its own first rows."""
        return preview(self.db, Path(path), choices)

    def import_previewed(
        self, path: str | Path, choices: ReadingChoices = _AS_FOUND, **options: Any
    ) -> ImportReport:
        with choices.as_options(Path(path)) as reading:
            return import_file(self.db, path, options=reading, **options)

    def sample(self, judged: bool = True) -> "Dataset":
        """The list that comes with lexidb, with its judgements or without. It is imported once."""
        return Dataset(self.db, import_sample(self.db, judged).dataset)

    def prepare(self) -> None:
        """Do now what the first `Dataset.review` would otherwise wait for."""
        prepare_aligner()

    def fetch(self, name: str, **options: Any) -> "Dataset":
        return Dataset(self.db, fetching.fetch(self.db, name, **options).dataset)

    def check(self, words: Words, **options: Any) -> checking.CheckReport:
        with _as_file(words, "words") as path:
            return checking.check(self.db, path, **options)

    def train(self, datasets: Any, name: str, **options: Any) -> StoredModel:
        return training.train(self.db, datasets, name, **options)

    def model(self, name: str, version: int | None = None, power: int = 1) -> pd.DataFrame:
        """For each symbol, the others that it scores best against."""
        return _frame(*inspecting.describe_model(self.db, name, version, power)[1])

    def delete_model(self, name: str, version: int | None = None) -> None:
        deleting.delete_model(self.db, name, version)

    def resume(self, run: int | str = "latest", **options: Any) -> "Run":
        return Run(self.db, resuming.resume(self.db, run, **options))

    def list(self, what: str = "datasets") -> pd.DataFrame:
        return _frame(*inspecting.listing(self.db, what))

    def sql(self, query: str, parameters: Mapping[str, Any] | None = None) -> pd.DataFrame:
        with querying.streamed(self.db, query, parameters) as (columns, rows):
            return pd.DataFrame(map(tuple, rows), columns=distinct_columns(columns))

    def save_rows(self, query: str, path: str | Path, *arguments: Any, **options: Any) -> None:
        querying.save_rows(self.db, query, path, *arguments, **options)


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

    def languages(self) -> pd.DataFrame:
        return _frame(*inspecting.describe_dataset(self.db, self.name)[1])

    def overview(self) -> Overview:
        """Its languages, its runs, and how much of each meaning is left to review."""
        return overview(self.db, self.name)

    def newest(self) -> Newest:
        """The numbers of its last revision and its last finished run."""
        return newest(self.db, self.name)

    def review(self, meaning: str, **options: Any) -> ReviewedMeaning:
        """A meaning's aligned sets: the judgements, and the proposals of `run` for the rest."""
        return review_meaning(self.db, self.name, meaning, **options)

    def word_columns(self, **options: Any) -> WordColumns:
        return word_columns(self.db, self.name, **options)

    def revisions(self) -> list[ListedRevision]:
        return revisions(self.db, self.name)

    def changes(self, revision: int) -> list[Difference]:
        """What one revision changed."""
        return changes_of(self.db, self.name, revision)

    def check(self, **options: Any) -> checking.CheckReport:
        return checking.check(self.db, self.name, **options)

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

    def edit(
        self, action: edits.Edit | str, *arguments: str | int | Path, **options: Any
    ) -> Revised:
        return edits.edit(self.db, self.name, action, *arguments, **options)

    def revert(self, revision: int, **options: Any) -> Revised:
        return history.revert(self.db, self.at(revision).name, **options)

    def log(self, word: str | int | None = None) -> pd.DataFrame:
        return _frame(*history.log_table(history.log(self.db, self.name, word)))

    def diff(self, since: int) -> pd.DataFrame:
        found = history.diff_revisions(self.db, self.at(since).name, self.name)
        return pd.DataFrame(found, columns=Difference._fields)

    def run(self, **options: Any) -> "Run":
        return Run(self.db, running.run(self.db, StoredName(self.find()), **options))

    def sweep(self, grid: sweeping.Grid, **options: Any) -> "Run":
        return Run(self.db, sweeping.sweep(self.db, StoredName(self.find()), grid, **options))

    def induce(self, **options: Any) -> "Run":
        return Run(self.db, inducing.induce(self.db, StoredName(self.find()), **options))

    def predict(self, **options: Any) -> "Run":
        return Run(self.db, predicting.predict(self.db, StoredName(self.find()), **options))

    def reconstruct(self, **options: Any) -> "Run":
        return Run(self.db, predicting.reconstruct(self.db, StoredName(self.find()), **options))

    def laws(self, **options: Any) -> "Run":
        return Run(self.db, laws.laws(self.db, StoredName(self.find()), **options))

    def ancestor(self, run: int | None = None, proto: str | None = None) -> Ancestor:
        """Its phonemes, forms and innovations, and trials of laws. Nothing is stored."""
        return Ancestor(self.db, self.name, run, proto)

    def stored_laws(self) -> StoredLaws:
        """The text of the user's laws, and of those that were found last."""
        return stored_laws(self.db, self.name)

    def derive(self, **options: Any) -> "Run":
        return Run(self.db, laws.derive(self.db, StoredName(self.find()), **options))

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

    def summary(self) -> Summary:
        return summarise(self.db, self.id)

    def kinship(self) -> Relations | None:
        return relations_of(self.db, self.summary().run)

    def sets(self, meaning: str) -> pd.DataFrame:
        """The aligned sets that hold a word of the meaning, the largest first."""
        found = evidence.aligned_sets(self.db, self.id, meaning)
        return _frame(AlignedWord._fields, [word for words in found for word in words])

    def explain(self, a: int | str, b: int | str, meaning: str | None = None) -> PairEvidence:
        """Each word is a word_id or, within `meaning`, a language or a form."""
        return evidence.explain_pair(self.db, self.id, str(a), str(b), meaning)

    def cognates(
        self, word: int | str, meaning: str | None = None, language: Names = None
    ) -> pd.DataFrame:
        """A word's likeliest cognates in any meaning. It is named as for `explain`."""
        found = likely_cognates(self.db, self.id, str(word), meaning, language)
        return _frame(LikelyCognate._fields, found)

    def ask(self, **options: Any) -> pd.DataFrame:
        """Questions. Fill in the column `answer`, and give the table to `Dataset.update`."""
        return _frame(Question._fields, asking.ask(self.db, self.id, **options).questions)

    def interview(self, loans: bool = False) -> Interview:
        """Its `ask` gives the next questions quickly, each time that some have been answered."""
        return asking.interview(self.db, self.id, loans)

    def again(self, **options: Any) -> "Run":
        """A run like this one on the newest revision, which keeps the user's judgements."""
        return Run(self.db, repeating.run_again(self.db, self.id, **options))

    def loans(self, meaning: str | None = None) -> pd.DataFrame:
        return _frame(*Etymologies(self.db, self.id, meaning).loans())

    def morphemes(self, meaning: str | None = None) -> pd.DataFrame:
        return _frame(*Etymologies(self.db, self.id, meaning).morpheme_sets())

    def word_families(self, meaning: str | None = None) -> pd.DataFrame:
        return _frame(*Etymologies(self.db, self.id, meaning).word_families())

    def patterns(self, meaning: str | None = None) -> pd.DataFrame:
        return _frame(*patterns_of(self.db, self.id, meaning)[1:3])

    def accept(self, **options: Any) -> Revised:
        return edits.edit(self.db, self.dataset.find().dataset, "accept", self.id, **options)

    def evaluate(self, judgements: str | None = None) -> "Run":
        return Run(self.db, evaluating.evaluate_run(self.db, self.id, judgements))

    def predict(self, **options: Any) -> "Run":
        return Run(self.db, predicting.predict(self.db, self.id, **options))

    def reconstruct(self, **options: Any) -> "Run":
        return Run(self.db, predicting.reconstruct(self.db, self.id, **options))

    def laws(self, **options: Any) -> "Run":
        return Run(self.db, laws.laws(self.db, self.id, **options))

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


def _frame(columns: Sequence[str], rows: Sequence[Any]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=columns)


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
