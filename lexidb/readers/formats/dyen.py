"""The Comparative Indo-European Database of Dyen, Kruskal and Black, in its card format."""

import re
from dataclasses import dataclass, field

from lexidb.lexicon.columns import objects
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.records import Note, Transcription
from lexidb.lexicon.tables import LinkTable, MemberTable
from lexidb.readers.cells import scored_part
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entries.sets import SetsInFile
from lexidb.readers.entry import Entries, Entry
from lexidb.readers.faults import Fault
from lexidb.readers.source import Source
from lexidb.sounds.segmenter import a_to_z

CITATION = (
    "Dyen, Isidore, Joseph B. Kruskal and Paul Black. 1992. An Indoeuropean classification: a "
    "lexicostatistical experiment. Transactions of the American Philosophical Society 82(5)."
)
_START = re.compile(r"^a 001 \S.*\n\s*b +\d{3}\s*$", re.MULTILINE)
_MEANING = re.compile(r"a (\d{3}) (\S.*)")
_CLASS = re.compile(r"b +(\d{3})")
_LINK = re.compile(r"c +(\d{3}) +([23]) +(\d{3})")
_FORM = re.compile(r"  (\d{3}) (\d\d) (\S.{0,14})(?: (.{0,200}))?")
_NO_FORM, _UNIQUE = "000", "001"


def recognises(source: Source) -> bool:
    return not source.is_workbook and "a 001 " in source.text and bool(_START.search(source.text))


def read(source: Source) -> ReadFile:
    start = _START.search(source.text)
    skipped = source.text.count("\n", 0, start.start()) if start else 0
    cards = _Cards(Draft(source, "dyen", citation=CITATION))
    for number, line in enumerate(source.lines[skipped:], skipped + 1):
        if line.strip():
            cards.add(number, line.rstrip().replace("\xa0", " "))
    cards.end_meaning()
    _check_complete(cards, source)
    cards.draft.assumptions.append(
        "A word is scored by its cell's first form, without notes, in the letters a to z."
    )
    members = MemberTable.of_rows(sorted(cards.members))
    sets = SetsInFile(cards.classes, members, LinkTable.of_rows(cards.joined))
    entries, phonetic = Entries.of_entries(cards.draft.entries), [None] * len(cards.spellings)
    return cards.draft.result(entries, objects(cards.spellings), objects(phonetic), sets)


@dataclass
class _Cards:
    draft: Draft
    spellings: list[Transcription] = field(default_factory=list)
    classes: list[tuple[str, str, bool, bool]] = field(default_factory=list)
    members: list[tuple[int, int, bool, int, str]] = field(default_factory=list)
    joined: list[tuple[int, int, bool]] = field(default_factory=list)
    """These three are the rows of `SetsInFile`."""
    numbers: list[str] = field(default_factory=list)
    """Of the meanings so far."""
    meaning: str = ""
    label: str = ""
    sets: dict[str, int] = field(default_factory=dict)
    links: list[tuple[int, str, str, bool]] = field(default_factory=list)
    lists: dict[str, int] = field(default_factory=dict)
    """The line of each list's card for this meaning."""

    def add(self, number: int, line: str) -> None:
        if card := _MEANING.fullmatch(line):
            self.end_meaning()
            self.numbers.append(card[1])
            self.meaning = card[2]
        elif (card := _CLASS.fullmatch(line)) and self.meaning:
            self._start_class(card[1])
        elif (card := _LINK.fullmatch(line)) and self.label:
            self.links.append((number, card[1], card[3], card[2] == "3"))
        elif (card := _FORM.fullmatch(line)) and self.label:
            self._add_form(number, card)
        else:
            self._fault(number, f"{line[:60]!r} is no meaning, class, relationship or form here")

    def end_meaning(self) -> None:
        linked = set()
        for number, first, second, doubtful in self.links:
            if unknown := [label for label in (first, second) if label not in self.sets]:
                self._fault(number, f"{self.meaning} has no class {unknown[0]}")
            elif (first, second) not in linked:
                linked.add((first, second))
                self.joined.append((self.sets[first], self.sets[second], doubtful))
        self.label, self.sets, self.links, self.lists = "", {}, [], {}

    def _start_class(self, label: str) -> None:
        self.label = label
        if label not in (_NO_FORM, _UNIQUE, *self.sets):
            self.classes.append((self.meaning, label, False, True))
            self.sets[label] = len(self.classes)

    def _add_form(self, number: int, card: re.Match[str]) -> None:
        language, cell = card[3].strip(), card[4] or ""
        text = scored_part(cell, keep_optional=False)[0]
        letters = a_to_z(text)
        if card[1] != self.numbers[-1]:
            self._fault(number, f"a form for meaning {card[1]} under meaning {self.numbers[-1]}")
        elif self.lists.setdefault(card[2], number) != number:
            self._fault(number, f"{language} already has a form on line {self.lists[card[2]]}")
        elif self.label == _NO_FORM:
            message = f"Skipped: class 000, {language} has no fit word for {self.meaning}."
            self.draft.notes.append(Note(number, "missing", message, card[0]))
        elif not letters:
            self._fault(number, f"{language} is in class {self.label} but has no form")
        else:
            names = f"{card[1]}-{card[2]}", language, self.meaning
            self.draft.entries.append(Entry(number, *names, cell.strip(), raw=cell, judged=True))
            self.spellings.append(Transcription(text, letters))
            if self.label != _UNIQUE:
                doubtful = self.label[0] in "14"  # Classes 100-199 and 400-499.
                self.members.append((self.sets[self.label], len(self.spellings), doubtful, 0, ""))

    def _fault(self, number: int, message: str) -> None:
        self.draft.faults.append(Fault(number, message))


def _check_complete(cards: _Cards, source: Source) -> None:
    """Find a file that was cut short. Its introduction says how many meanings it has."""
    promised = re.search(r"divided into (\d+)\s+blocks", source.text)
    last_cards = sum(
        1 for line in source.lines if line.startswith(f"  {(cards.numbers or [''])[-1]} ")
    )
    languages = len({entry.language for entry in cards.draft.entries})
    if promised and (len(cards.numbers) < int(promised[1]) or last_cards < languages):
        message = f"the file ends early, in meaning {len(cards.numbers)} of {promised[1]}"
        cards.draft.faults.append(Fault(source.text.rstrip().count("\n") + 1, message))
