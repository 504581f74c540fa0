"""What an export holds: words, and the cognate sets of a run or of a version of the judgements."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lexidb.evaluate.answers import Answers
from lexidb.evaluate.distances import Distances, language_distances
from lexidb.lexicon.arrays import corpus
from lexidb.lexicon.records import Gold, GoldSet, Segments, Transcription, Word, WordList
from lexidb.sounds.aligned import AlignedRow

if TYPE_CHECKING:
    from lexidb.history.trees import Family
    from lexidb.history.trees.rooting import Node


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
    families: list["Family"]
    """One for each group that shows kinship. Their languages are positions in the records."""
    notes: list[str]
    contradicted: list[bool] | None = None
    """For each of `nodes`, whether a reference tree rules its branch out."""

    def nodes(self) -> list["Node"]:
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


@dataclass(frozen=True)
class Evidence:
    """What a run adds to its sets. The lists have an item for each word."""

    method: str
    alignments: list[AlignedRow]
    """Sounds and gaps, without boundaries. Empty where the run aligned nothing."""
    morpheme_rows: list[list[str | None]]
    """Each morpheme's row in the alignment of its set. None where that is the word's."""
    confidence: list[float | None]
    gold: Gold
    """The dataset's own judgements, for comparison."""
    segments: list[Segments]
    """With a boundary wherever the run divided the word."""
    loans: list[Loan | None]
    """For the words that the run takes for loans."""
    has_morphemes: bool
    """Whether the sets of morphemes are the run's, and not the dataset's."""
    regularity: list[float | None]
    metathesis: list[int | None]
    patterns: list[dict[int, int]]
    """By the columns of the word's alignment, from 1."""
    marked: list[bool]
    """Whether the dataset marks it as a loan."""

    def only(self, positions: Sequence[int]) -> "Evidence":
        return replace(
            self,
            alignments=[self.alignments[i] for i in positions],
            morpheme_rows=[self.morpheme_rows[i] for i in positions],
            confidence=[self.confidence[i] for i in positions],
            gold=only_judgements(self.gold, positions),
            segments=[self.segments[i] for i in positions],
            loans=[self.loans[i] for i in positions],
            regularity=[self.regularity[i] for i in positions],
            metathesis=[self.metathesis[i] for i in positions],
            patterns=[self.patterns[i] for i in positions],
            marked=[self.marked[i] for i in positions],
        )


@dataclass(frozen=True)
class Content:
    title: str
    records: WordList
    """Its `gold` holds the sets to write, and its `notation` says which segments."""
    evidence: Evidence | None = None
    patterns: Sequence[Pattern] = ()
    proposals: Sequence[Proposal] = ()
    outgroup: Sequence[str] = ()
    phylogeny: Phylogeny | None = None

    def transcription(self, word: Word) -> Transcription:
        return word.written(self.records.notation)

    def segments(self) -> list[Segments]:
        if self.evidence:
            return self.evidence.segments
        return [self.transcription(word).segments for word in self.records.words]

    def distances(self) -> tuple[list[str], Distances]:
        """The languages, and how far apart their judged words and certain pairs put them."""
        listed = corpus(self.title, self.records, self.records.notation)
        words = listed.words
        answers = (Answers.of(listed, group) for group in words.by_meaning)
        meanings = ((words.language[a.words], a.cognate.nonzero()) for a in answers)
        return list(words.languages), language_distances(len(words.languages), meanings)


def only_words(records: WordList, positions: Sequence[int]) -> WordList:
    """The list with just some words, and the languages, meanings and sets that they need."""
    words = [records.words[position] for position in positions]
    languages, meanings = {w.language for w in words}, {w.meaning for w in words}
    return replace(
        records,
        languages=[x for x in records.languages if x.name in languages],
        meanings=[x for x in records.meanings if x.name in meanings],
        words=words,
        gold=only_judgements(records.gold, positions),
    )


def only_judgements(gold: Gold, positions: Sequence[int]) -> Gold:
    moved = {position: i for i, position in enumerate(positions)}
    sets: list[GoldSet] = []
    number = {}
    for old, gold_set in enumerate(gold.sets):
        if members := [replace(m, word=moved[m.word]) for m in gold_set.members if m.word in moved]:
            number[old] = len(sets)
            sets.append(replace(gold_set, members=members))
    links = [
        replace(link, set_a=number[link.set_a], set_b=number[link.set_b])
        for link in gold.links
        if link.set_a in number and link.set_b in number
    ]
    return Gold({moved[word] for word in gold.judged if word in moved}, sets, links)


def lost_links(gold: Gold) -> list[str]:
    """The note for a format that has no place for links."""
    if not gold.links:
        return []
    return [
        f"The format cannot express links between sets, so {len(gold.links):,} are left out: "
        "words that only a link makes cognate are in different sets here."
    ]


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
