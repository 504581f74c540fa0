"""What a paper or a dictionary adds to the sets: proto-forms, proto-phonemes and sound laws."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lexidb.db.derived import load_tree
from lexidb.db.engine import Database
from lexidb.db.laws import RunDerivation, RunLaw, RunLawWord, RunPhoneme, run_rows
from lexidb.db.patterns import run_patterns, run_predictions
from lexidb.db.revisions import Revision
from lexidb.db.runs import WITH_LAWS, StoredRun, finished_runs
from lexidb.db.statements import load_statements
from lexidb.errors import Unsuitable, command
from lexidb.history.roles import Roles
from lexidb.jobs.comparing.descent import Descent
from lexidb.jobs.comparing.laws import TREE, by_language
from lexidb.jobs.comparing.reconstruction import Reconstruction
from lexidb.jobs.comparing.sources import Basis
from lexidb.jobs.comparing.subgroups import daughter_trees
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.patterns import described_laws, described_patterns, described_predictions
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names, in_given_order
from lexidb.lexicon.settings import RunSettings
from lexidb.lexicon.statements import LAWS
from lexidb.writers.publication import Pattern, Proposal, Publication, SoundLaw

_RECONSTRUCTING = ("reconstruct", "laws")


@dataclass(frozen=True)
class History:
    """What is exported shows what `result` has stored. The rest is inferred here."""

    db: Database
    publication: Publication
    dataset: Lexicon
    source: StoredRun | Revision
    """Of the sets."""
    result: StoredRun | None
    """A run of predictions or laws, if it is that which is exported."""
    witnesses: Names

    def __post_init__(self) -> None:
        if self.result and self.result.status != "finished":
            raise Unsuitable(
                f"Run {self.result.id} has not finished. If it was stopped, "
                f"{command('resume', self.result.id)} finishes it."
            )

    def for_dictionary(self) -> Publication:
        if not self._is_aligned:
            return replace(self.publication, protos=Roles.of(self.dataset).protos)
        if self._stored:
            settings, forms = self._stored.settings, self._proposals(self._stored)
        else:
            settings = self._basis.for_ancestor(None, self.witnesses, any_proto=False)
            forms = self._proto_forms(self._reconstructed(settings))
        protos = [*(settings.predicted or ()), *settings.proto_languages]
        return replace(self.publication, protos=protos, proto_forms=forms)

    def for_paper(self, languages: Names) -> Publication:
        """The languages follow the ancestor as they are named or, if none are, as in the tree."""
        found = self.publication
        if self.result and self.result.kind != "derive":
            found = replace(found, proposals=self._proposals(self.result))
        if not self._is_aligned:
            return found
        patterns = self._patterns()
        forms = found.proposals if self._stored else self._proto_forms(self._reconstruction)
        codes = {own.name: own.glottocode for own in self.dataset.languages.records().values()}
        order = in_given_order(languages, codes, "language", codes) if languages else self._tips()
        first = sorted({own.ancestor for own in patterns}.difference(order))
        return replace(
            found, patterns=patterns, proto_forms=forms, laws=self._laws(), order=first + order
        )

    @property
    def _is_aligned(self) -> bool:
        evidence, has_sets = self.publication.evidence, self.publication.lexicon.words.judged.any()
        return bool(has_sets) and (
            evidence is None or any(row.cells for row in evidence.alignments)
        )

    @property
    def _stored(self) -> StoredRun | None:
        return self.result if self.result and self.result.kind in _RECONSTRUCTING else None

    @cached_property
    def _basis(self) -> Basis:
        if self.result:
            return Basis.of_result(self.db, self.result)
        if isinstance(self.source, StoredRun):
            return Basis.of(self.db, self.source.id)
        selection = Selection.of(self.source, self.dataset, preferred="phonetic")
        return Basis(self.db, None, selection, self.source)

    @cached_property
    def _reconstruction(self) -> Reconstruction:
        if self.result and self.result.kind != "predict":
            return self._reconstructed(self.result.settings)
        return self._reconstructed(self._basis.for_ancestor(None, self.witnesses, any_proto=True))

    def _reconstructed(self, settings: RunSettings) -> Reconstruction:
        completes = self.result is not None and self.result.kind == "reconstruct"
        return Reconstruction(self._basis, self._basis.compared(settings), settings, completes)

    def _proposals(self, run: StoredRun) -> list[Proposal]:
        with self.db.read() as connection:
            return described_predictions(self.dataset, run_predictions(connection, run.id))

    def _proto_forms(self, found: Reconstruction) -> list[Proposal]:
        return described_predictions(self.dataset, list(found.prediction_rows()))

    def _patterns(self) -> list[Pattern]:
        if self._stored:
            with self.db.read() as connection:
                rows = run_patterns(connection, self._stored.id)
                phonemes = run_rows(connection, RunPhoneme, self._stored.id)
        else:
            rows, phonemes = (
                self._reconstruction.comparison.pattern_rows(),
                self._reconstruction.phonemes,
            )
        return described_patterns(self.dataset, rows, phonemes)

    def _tips(self) -> list[str]:
        if found := self._run_of_laws:
            with self.db.read() as connection:
                families = load_tree(connection, found.id, TREE)
            if families:
                return [
                    self.dataset.languages.name_of[x] for own in families for x in own.languages
                ]
        compared = self._reconstruction.comparison
        ancestors = [compared.cells.languages[own] for own in self._reconstruction.ancestors]
        return daughter_trees(self._basis, compared, ancestors).order

    @cached_property
    def _run_of_laws(self) -> StoredRun | None:
        """The exported one, or else the newest that went by just these sets and statements."""
        if self.result and self.result.kind in WITH_LAWS:
            return self.result
        basis = self._basis
        with self.db.read() as connection:
            runs = finished_runs(connection, basis.stated.dataset_id)
        wanted = "laws", basis.run and basis.run.id, basis.selection.revision, basis.stated.number
        found = [x for x in runs if (x.kind, x.of_run_id, x.seen, x.settings.stated_at) == wanted]
        return found[-1] if found else None

    def _laws(self) -> Sequence[SoundLaw]:
        """The exported run's, or else the user's own, or else those that were found."""
        run = self._run_of_laws
        with self.db.read() as connection:
            text = load_statements(connection, self._basis.stated).get(LAWS)
            if run and (run is self.result or not text):
                laws, words = (
                    run_rows(connection, RunLaw, run.id),
                    run_rows(connection, RunLawWord, run.id),
                )
                return described_laws(
                    self.dataset, laws, words, run_rows(connection, RunDerivation, run.id)
                )
        if not text or (self.result and self.result.settings.subgroup):
            return []
        descent = Descent.of_reconstruction(self._reconstruction)
        chosen = by_language(text, "Your laws", self.dataset.languages.name.tolist())
        derived = (descent.derived(language, own) for language, own in chosen.items())
        return [law for own in derived for law in described_laws(self.dataset, *own[:3])]
