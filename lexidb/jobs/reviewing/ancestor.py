"""A dataset's ancestor as it stands, without a stored run: its phonemes, forms and subgroups."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexidb.db.engine import Database
from lexidb.db.patterns import PatternRows
from lexidb.db.revisions import find_revision
from lexidb.db.runs import finished_runs
from lexidb.db.statements import load_statements
from lexidb.jobs.comparing.descent import Descent
from lexidb.jobs.comparing.innovations import find_innovations
from lexidb.jobs.comparing.prediction_rows import once_a_set
from lexidb.jobs.comparing.reconstruction import Reconstruction
from lexidb.jobs.comparing.sources import Basis
from lexidb.jobs.editing.ancestor.patterns import Nameable, NameReflexes
from lexidb.jobs.editing.opening import StoredName
from lexidb.jobs.law_texts import laws_of_run
from lexidb.jobs.patterns import described_patterns
from lexidb.jobs.reviewing.law_trials import LawTrials
from lexidb.jobs.reviewing.laws import Branch, Innovation, branches, described_innovations
from lexidb.lexicon.statements import LAWS, pattern_names
from lexidb.lexicon.trained import GAP
from lexidb.system.memory import collector_paused
from lexidb.writers.paper_tables import EXAMPLES, by_phoneme, place_of_sound


class ReviewedPattern(NamedTuple):
    number: int
    sites: int
    ancestor: str
    proto: str
    named: bool
    context: str | None
    reflexes: list[tuple[str, list[str]]]
    """Each with its languages, the commonest first."""
    meanings: list[str]
    """Of a few of its sets."""


class ReviewedForm(NamedTuple):
    label: str
    meaning: str
    word_id: int
    """One of its set's."""
    ancestor: str
    is_accepted: bool
    forms: list[tuple[str, float]]
    """The user's, or else the likeliest ones with their probabilities."""
    reflexes: list[tuple[str, list[str]]]
    """The daughters' words, each with its languages."""


class StoredLaws(NamedTuple):
    revision: int
    text: str
    run: int | None
    """The newest that has found some laws."""
    found: str


def stored_laws(db: Database, dataset: str) -> StoredLaws:
    with db.read() as connection:
        revision = find_revision(connection, dataset)
        text = load_statements(connection, revision).get(LAWS, "")
        runs = [x.id for x in finished_runs(connection, revision.dataset_id) if x.kind == "laws"]
        found = laws_of_run(connection, runs[-1]) if runs else ""
    return StoredLaws(revision.number, text, runs[-1] if runs else None, found)


class Ancestor:
    """By the sets of `run`, or else the judgements. Each part is worked out when asked for."""

    @collector_paused()
    def __init__(
        self, db: Database, dataset: str, run: int | None = None, proto: str | None = None
    ) -> None:
        with db.read() as connection:
            self.revision = revision = find_revision(connection, dataset)
            self._names = pattern_names(load_statements(connection, revision))
        basis = Basis.of(db, run or StoredName(revision))
        if basis.run:
            basis.run.check_dataset(revision)
        self._basis = basis = replace(basis, stated=revision)
        self._settings = basis.for_ancestor(proto, None, any_proto=True)
        self._compared = basis.compared(self._settings)
        self._found = Reconstruction(basis, self._compared, self._settings, completes=False)

    @property
    def names(self) -> list[str]:
        """There is one for each family."""
        return sorted(set(self._found.ancestor.values()))

    @property
    def notes(self) -> list[str]:
        return self._found.notes

    @cached_property
    def _rows(self) -> PatternRows:
        return self._found.comparison.pattern_rows()

    def patterns(self) -> list[ReviewedPattern]:
        """Those that recur, in the order of their proto-phonemes."""
        found = described_patterns(self._basis.selection.dataset, self._rows, self._found.phonemes)
        return [
            ReviewedPattern(
                *(own.number, own.sites, own.ancestor, own.proto, own.named, own.context),
                _grouped((sound, x) for x, sound in own.reflexes.items() if x != own.ancestor),
                list(dict.fromkeys(key.meaning for key in own.sets))[: 2 * EXAMPLES],
            )
            for own in by_phoneme(found)
            if len(own.reflexes) > 1 and set(own.reflexes.values()) != {GAP}
        ]

    def inventory(self) -> list[str]:
        """The sounds of the patterns, and any others that the user's own forms have."""
        cells = self._found.comparison.cells
        given = (cells.symbols[x] for x in cells.symbol[np.isin(cells.row, self._found.given)])
        sounds = {*given, *(own.sound for own in self._found.phonemes)}
        return sorted(sounds - {GAP}, key=place_of_sound)

    def naming(self, pattern: int, sound: str, context: str = "") -> NameReflexes:
        """The edit that names one of `patterns`."""
        ids = self._basis.selection.dataset.languages.id_of
        ancestors = [ids[name] for name in self._settings.predicted or ()]
        return Nameable(self._rows, self._names, ancestors).naming(pattern, sound, context)

    @cached_property
    def forms(self) -> list[ReviewedForm]:
        """In the order of the meanings."""
        found = self._found
        if not self._settings.by_accepted_forms:
            found = Reconstruction(self._basis, self._compared, self._settings)
        compared, cells = found.comparison, found.comparison.cells
        words, forms = compared.selection.lexicon.named_words(), {}
        for own in once_a_set(compared, [x for x in found.proposed if x.attested is None]):
            texts = (" ".join(cells.symbols[symbol] for symbol in x.symbols) for x in own.forms)
            forms[own.cognate_set] = list(
                zip(texts, (x.probability for x in own.forms), strict=True)
            )
        for row in found.given.tolist():
            if (number := int(cells.sets[row])) not in found.accepted_later:
                forms[number] = [(" ".join(compared.selection.words.segments[cells.words[row]]), 1)]
        accepted = {*cells.sets[found.given].tolist(), *found.accepted_later}
        members = defaultdict(list)
        for row in np.flatnonzero(~np.isin(cells.language, found.ancestors)).tolist():
            members[int(cells.sets[row])].append(int(cells.words[row]))
        meaning = compared.selection.words.meaning
        return [
            ReviewedForm(
                compared.labels[number],
                words[first := members[number][0]].meaning,
                int(compared.selection.word_ids[first]),
                found.ancestor[number],
                number in accepted,
                forms[number],
                _grouped((words[x].form, words[x].language) for x in members[number]),
            )
            for number in sorted(
                forms.keys() & members.keys(),
                key=lambda x: (meaning[members[x][0]], -len(members[x]), x),
            )
        ]

    @cached_property
    def laws(self) -> LawTrials:
        return LawTrials(Descent.of_reconstruction(self._found), self._basis.selection.dataset)

    @cached_property
    def innovations(self) -> tuple[list[Branch], list[Innovation], list[str]]:
        """The tree with those on its branches, those that conflict with it, and notes."""
        found = find_innovations(self._basis, self._found, ())
        every = described_innovations(found.rows, found.groups)
        tree = branches(found.trees.families, dict(enumerate(found.trees.languages)), every)
        return list(tree), [own for own in every if own.node_id is None], found.notes


def _grouped(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, list[str]]]:
    found = defaultdict(list)
    for key, language in pairs:
        found[key].append(language)
    return sorted(found.items(), key=lambda own: -len(own[1]))
