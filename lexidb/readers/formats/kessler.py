"""Kessler's comparanda.xml: eight languages in spelling and in phonetic form."""

from dataclasses import replace

from lexidb.lexicon.columns import objects
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.records import Meaning, Transcription
from lexidb.lexicon.tables import MemberTable
from lexidb.readers.cells import clean, without_notes
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entries.sets import SetsInFile
from lexidb.readers.entry import Entries, Entry
from lexidb.readers.faults import Fault
from lexidb.readers.formats.xml_tree import Element, parse, root_tag
from lexidb.readers.limits import CELL_CHARACTERS
from lexidb.readers.source import Source
from lexidb.sounds.segmenter import a_to_z, from_tokens

CITATION = "Kessler, Brett. 2001. The significance of word lists. Stanford: CSLI Publications."
_LANGUAGES = {
    "ALB": "Albanian",
    "ENG": "English",
    "FRE": "French",
    "GER": "German",
    "HAW": "Hawaiian",
    "LAT": "Latin",
    "NAV": "Navajo",
    "TUR": "Turkish",
}
_JUDGEMENTS = {"COGN_POSS": True, "COGN_PROB": False}
"""Whether each is doubtful. The later one wins where the two sides of a pair disagree."""


def _details(element: Element) -> dict[str, str]:
    """What the element and its parts say, by names such as STEM_PHON."""
    details = dict(element.attributes)
    for child in element.all():
        if child.tag not in _LANGUAGES:
            details |= {f"{child.tag}_{name}": text for name, text in child.attributes.items()}
            details[child.tag] = child.text()
    return {name: text for name, text in details.items() if text}


def recognises(source: Source) -> bool:
    return root_tag(source) == "COMPARANDA"


def read(source: Source) -> ReadFile:
    draft = Draft(source, "kessler", citation=CITATION)
    words, sets, members = [], [], []
    for concept in parse(source).all():
        details = _details(concept)
        name = clean(details.pop("ID", ""))
        if concept.tag != "CONCEPT" or not name or name in draft.meanings:
            draft.faults.append(Fault(concept.line, "a CONCEPT with an ID of its own is expected"))
            continue
        draft.meanings[name] = Meaning(name, extra=details)
        positions = {}
        for element in concept.all():
            if element.tag != "NOTE" and (word := _word(draft, name, element)):
                words.append(word)
                positions[element.tag] = len(words)
        for pair, doubtful in sorted(_pairs(draft, concept, positions).items()):
            sets.append((name, "-".join(pair).lower(), False, True))
            members += [(len(sets), positions[tag], doubtful, 0, "") for tag in pair]
    draft.assumptions.append(
        "Spelling is scored, in the letters a to z, unless --notation phonetic is given. "
        "Loans count as cognates."
    )
    spelling, phonetic = (objects(word[side] for word in words) for side in (0, 1))
    found = SetsInFile(sets, MemberTable.of_rows(members))
    file = draft.result(Entries.of_entries(draft.entries), spelling, phonetic, found)
    notation = source.options.notation or "spelling"
    return replace(file, lexicon=replace(file.lexicon, notation=notation))


def _word(draft: Draft, meaning: str, element: Element) -> tuple[Transcription, ...]:
    """Add its entry, and give its spelling and its phonetic form."""
    details = _details(element)
    written, spoken = details.pop("ORTH", ""), details.pop("WORD_PHON", "")
    letters = a_to_z(without_notes(written[:CELL_CHARACTERS], keep_optional=False))
    sounds = from_tokens(spoken).segments
    if element.tag not in _LANGUAGES or not letters or not sounds:
        message = f"{element.tag} is not a known language with ORTH and a WORD's PHON"
        draft.faults.append(Fault(element.line, message))
        return ()
    names = f"{meaning}-{element.tag.lower()}", _LANGUAGES[element.tag], meaning
    entry = Entry(element.line, *names, clean(written), raw=written, judged=True)
    entry.loan = details.pop("LOAN", "") == "yes"
    entry.extra = {name: text for name, text in details.items() if name not in _JUDGEMENTS}
    draft.entries.append(entry)
    return Transcription(written, letters), Transcription(" ".join(spoken.split()), sounds)


def _pairs(
    draft: Draft, concept: Element, positions: dict[str, int]
) -> dict[tuple[str, str], bool]:
    """Each pair that either side lists, and whether it is doubtful. It makes a set of two."""
    pairs = {}
    for attribute, doubtful in _JUDGEMENTS.items():
        for element in concept.all():
            for other in element.attributes.get(attribute, "").upper().replace(",", " ").split():
                if other not in _LANGUAGES:
                    draft.faults.append(Fault(element.line, f"{attribute} names {other.lower()!r}"))
                elif other != element.tag and {other, element.tag} <= positions.keys():
                    pairs[min(other, element.tag), max(other, element.tag)] = doubtful
    return pairs
