"""A run's proto-phonemes, laws, derivations and innovations, as tables to read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from lexidb.db import laws as stored
from lexidb.db.derived import load_tree
from lexidb.db.engine import Database
from lexidb.db.laws import Rows, RunDerivation, RunGroup, RunInnovation, RunLaw, RunLawWord
from lexidb.db.runs import WITH_LAWS, find_run, finished_of_kind, load_as_run_saw
from lexidb.errors import Unsuitable, command
from lexidb.history.laws.derivation import Derivation
from lexidb.history.laws.notation import Law
from lexidb.history.laws.parsing import parse_laws
from lexidb.jobs.comparing.laws import TREE
from lexidb.jobs.patterns import described_laws
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names, choose_names
from lexidb.lexicon.records import Segments
from lexidb.lexicon.trees import FamilyTree
from lexidb.writers.publication import SoundLaw


class DerivedWord(NamedTuple):
    language: str
    meaning: str
    label: str
    ancestor: str
    derived: str
    attested: str | None
    """The segments of the language's word in the set."""
    follows: bool | None


class AppliedLaw(NamedTuple):
    position: int
    law: str
    form: str


class Innovation(NamedTuple):
    languages: list[str]
    kind: str
    change: str
    weight: float
    origins: int
    examples: int
    words: str
    node_id: int | None


class Branch(NamedTuple):
    """Of a tree, in the order in which it is drawn from top to bottom."""

    depth: int
    language: str | None
    innovations: list[Innovation]


class RunLaws:
    """Of a run of `laws` or `derive`, perhaps for just some of its languages."""

    def __init__(
        self,
        db: Database,
        run: int | str,
        language: Names = None,
        latest: Sequence[str] = WITH_LAWS,
    ) -> None:
        """`latest` has the kinds of run that "latest" may mean."""
        with db.read() as connection:
            self.run = find_run(connection, run, finished_of_kind(*latest))
        if self.run.kind not in WITH_LAWS or self.run.status != "finished":
            raise Unsuitable(f"Run {self.run.id} has no sound laws. {command('laws')} finds them.")
        self._db, self._asked = db, language

    @cached_property
    def languages(self) -> list[str]:
        return choose_names(self._asked, self.run.settings.daughters or (), "language")

    @cached_property
    def dataset(self) -> Lexicon:
        with self._db.read() as connection:
            return load_as_run_saw(connection, self.run)

    def laws(self) -> list[SoundLaw]:
        found = described_laws(self.dataset, self._laws, self._rows(RunLawWord), self._derivations)
        place = {name: at for at, name in enumerate(self.languages)}
        return sorted((x for x in found if x.language in place), key=lambda x: place[x.language])

    def words(self, meaning: str | None = None) -> list[DerivedWord]:
        found = WordDescriber(self.dataset)(self._derivations)
        known = self.dataset.meanings.id_of
        wanted = set(choose_names([meaning] if meaning else None, known, "meaning"))
        place = {name: at for at, name in enumerate(self.languages)}
        found = [x for x in found if x.language in place and x.meaning in wanted]
        return sorted(found, key=lambda own: place[own.language])

    def steps(self, word: DerivedWord) -> list[AppliedLaw]:
        texts = [own.law for own in self._laws if own.language == word.language]
        return steps_of(
            parse_laws("\n".join(["X:", *texts])).laws["X"], tuple(word.ancestor.split())
        )

    def innovations(self) -> list[Innovation]:
        """Branch by branch, and last those that conflict with the tree."""
        if self.run.kind != "laws":
            raise Unsuitable(f"Run {self.run.id} has no innovations. {command('laws')} finds them.")
        wanted = set(choose_names(self._asked, self.run.settings.languages, "language"))
        found = described_innovations(self._rows(RunInnovation), self._rows(RunGroup))
        return [own for own in found if wanted.intersection(own.languages)]

    def branches(self, innovations: Sequence[Innovation]) -> Iterator[Branch]:
        with self._db.read() as connection:
            families = load_tree(connection, self.run.id, TREE)
        return branches(families, self.dataset.languages.name_of, innovations)

    @cached_property
    def _laws(self) -> list[RunLaw]:
        return self._rows(RunLaw)

    @cached_property
    def _derivations(self) -> list[RunDerivation]:
        return self._rows(RunDerivation)

    def _rows(self, kind: type[Rows]) -> list[Rows]:
        with self._db.read() as connection:
            return stored.run_rows(connection, kind, self.run.id)


def described_innovations(
    rows: Iterable[RunInnovation], groups: Iterable[RunGroup]
) -> list[Innovation]:
    languages = defaultdict(list)
    for group, language in groups:
        languages[group].append(language)
    return [
        Innovation(
            languages[x.group_id],
            x.kind,
            x.change,
            x.weight,
            x.origins,
            x.examples,
            x.sets,
            x.node_id,
        )
        for x in rows
    ]


def branches(
    families: Iterable[FamilyTree], names: Mapping[int, str], innovations: Iterable[Innovation]
) -> Iterator[Branch]:
    """`names` are those of the trees' tips."""
    on_node, number = defaultdict(list), 0
    for own in innovations:
        on_node[own.node_id].append(own)
    for family in families:
        depths: list[int] = []
        for node in family.nodes:
            depths.append(depths[node.parent] + 1 if depths else 0)
            name = None if node.language is None else names[node.language]
            yield Branch(depths[-1], name, on_node[number := number + 1])


class WordDescriber:
    def __init__(self, dataset: Lexicon) -> None:
        ids = dataset.words.id.tolist()
        self._meaning = dict(zip(ids, dataset.meaning_names.tolist(), strict=True))
        self._sounds = dict(zip(ids, map(" ".join, dataset.segmented.segments), strict=True))

    def __call__(self, rows: Iterable[RunDerivation]) -> list[DerivedWord]:
        return [
            DerivedWord(
                row.language,
                self._meaning[row.word_id],
                row.label,
                row.ancestor,
                row.segments,
                self._sounds.get(row.attested_word_id or 0),
                None if row.follows is None else bool(row.follows),
            )
            for row in rows
        ]


def steps_of(laws: Sequence[Law], word: Segments) -> list[AppliedLaw]:
    stages = Derivation(laws, [word]).stages(0)
    return [AppliedLaw(at, str(laws[at - 1]), " ".join(form)) for at, form in stages]
