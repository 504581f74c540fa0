"""What an export holds: words, and the cognate sets of a run or of a version of the judgements."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexidb.evaluate.answers import Answers
from lexidb.evaluate.distances import Distances, language_distances
from lexidb.lexicon.columns import Flags, Objects, Table
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Segments
from lexidb.lexicon.stamps import Origin
from lexidb.lexicon.trees import FamilyTree, Node
from lexidb.writers import labels


class Loan(NamedTuple):
    probability: float
    donor: str
    source: str
    evidence: str
    source_id: int | None
    """The word_id of the source."""


class SetKey(NamedTuple):
    meaning: str
    """Of one of its words."""
    label: str


class Irregular(NamedTuple):
    language: str
    meaning: str
    form: str
    segment: str
    expected: str


class Pattern(NamedTuple):
    number: int
    sites: int
    context: str | None
    contrast: int | None
    reflexes: dict[str, str]
    """By language."""
    once: list[str]
    """The languages whose reflex only one site shows."""
    sets: list[SetKey]
    exceptions: list[Irregular]
    ancestor: str = ""
    proto: str = ""
    """The ancestor's sound, if it has been reconstructed."""
    named: bool = False
    """Whether that is by the user's name for it."""


class SoundLaw(NamedTuple):
    language: str
    position: int
    law: str
    examples: int
    exceptions: int
    first_examples: str
    first_exceptions: str


class Proposal(NamedTuple):
    language: str
    meaning: str
    label: str
    rank: int
    segments: str
    probability: float
    attested: str | None
    """The form that is there instead."""
    patterns: str


class Phylogeny(NamedTuple):
    families: list[FamilyTree]
    """One for each group that shows kinship. Their languages are positions in the lexicon."""
    notes: list[str]
    contradicted: list[bool] | None = None
    """For each of `nodes`, whether a reference tree rules its branch out."""

    def nodes(self) -> list[Node]:
        """Several families hang from a root that is nobody's ancestor."""
        first = self.families[0].nodes
        if len(self.families) == 1:
            return first
        found = [first[0]._replace(language=None)]
        for family in self.families:
            start = len(found)
            found.append(family.nodes[0]._replace(parent=0))
            found += [node._replace(parent=start + node.parent) for node in family.nodes[1:]]
        return found


@dataclass(frozen=True, eq=False)
class RunEvidence(Table):
    """What a run adds to its sets, with a row for each word."""

    alignments: Objects
    """An `AlignedRow` of sounds and gaps, without boundaries. Empty where nothing was aligned."""
    morpheme_rows: Objects
    """Each morpheme's row in the alignment of its set. None where that is the word's."""
    confidence: Objects
    given: Flags
    """Whether the run was given its judgement or, in an induction, its meaning."""
    segments: Objects
    """With a boundary wherever the run divided the word."""
    loans: Objects
    """A `Loan`, if the run takes the word for one."""
    regularity: Objects
    metathesis: Objects
    patterns: Objects
    """By the columns of the word's alignment, from 1."""

    @property
    def is_loan(self) -> Flags:
        return self.loans.astype(np.bool_)


@dataclass(frozen=True)
class Publication:
    title: str
    lexicon: Lexicon
    """It has the sets to write, and its notation says which segments."""
    evidence: RunEvidence | None = None
    gold: Lexicon | None = None
    """Beside a run's sets, the same words with the dataset's own judgements."""
    method: str = ""
    has_morphemes: bool = False
    """Whether the sets of morphemes are a run's, and not the dataset's."""
    has_patterns: bool = False
    """Whether any of a run's recur. Only formats that list them get the `patterns` too."""
    patterns: Sequence[Pattern] = ()
    proposals: Sequence[Proposal] = ()
    proto_forms: Sequence[Proposal] = ()
    """Those that head a dictionary's entries and a pattern's examples, where the user has none."""
    protos: Sequence[str] = ()
    """The languages whose words are the user's own proto-forms."""
    laws: Sequence[SoundLaw] = ()
    order: Sequence[str] = ()
    """Of the languages in a paper's tables. Any others follow."""
    outgroup: Sequence[str] = ()
    phylogeny: Phylogeny | None = None
    origin: Origin | None = None
    """Of an export of words, each of whose rows is stamped with it."""

    @cached_property
    def segments(self) -> list[Segments]:
        if self.evidence:
            return list(self.evidence.segments)
        return [own.segments for own in self.lexicon.transcriptions.tolist()]

    @property
    def loans(self) -> Flags:
        """The words that are marked as loans, or that the run takes for loans."""
        if self.evidence and self.gold:
            return self.evidence.is_loan | self.gold.loans
        return self.lexicon.loans

    @cached_property
    def word_sets(self) -> Lexicon:
        return labels.word_sets(self.lexicon)

    @cached_property
    def morpheme_sets(self) -> Lexicon:
        return labels.morpheme_sets(self.lexicon)

    def distances(self) -> tuple[list[str], Distances]:
        """The languages, and how far apart their judged words and certain pairs put them."""
        words = self.lexicon.in_order_of_words().segmented
        answers = (Answers.of(self.lexicon.judgements, group) for group in words.by_meaning)
        meanings = ((words.language[a.words], a.cognate.nonzero()) for a in answers)
        return list(words.languages), language_distances(len(words.languages), meanings)


def lost_links(lexicon: Lexicon) -> list[str]:
    """The note for a format that has no place for links."""
    if not (count := len(lexicon.links)):
        return []
    return [
        f"The format cannot express links between sets, so {count:,} are left out: "
        "words that only a link makes cognate are in different sets here."
    ]


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
