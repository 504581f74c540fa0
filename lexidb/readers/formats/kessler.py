"""Kessler's comparanda.xml: eight languages in spelling and in phonetic form."""

from lexidb.lexicon.records import Gold, GoldSet, Meaning, Member, Transcription, Word, WordList
from lexidb.readers.cells import clean, without_notes
from lexidb.readers.entries.draft import Draft
from lexidb.readers.faults import Fault
from lexidb.readers.formats.xml_tree import Element, parse, root_tag
from lexidb.readers.limits import CELL_CHARACTERS
from lexidb.readers.source import Source
from lexidb.sounds.segmenter import a_to_z, from_tokens

OPTIONS = ()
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


def read(source: Source) -> WordList:
    draft = Draft(source, "kessler", citation=CITATION)
    words: list[Word] = []
    gold = Gold()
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
                positions[element.tag] = len(words)
                words.append(word)
        gold.sets += _pairs(draft, name, concept, positions)
    gold.judged.update(range(len(words)))
    draft.assumptions.append(
        "Spelling is scored, in the letters a to z, unless --notation phonetic is given. "
        "Loans count as cognates."
    )
    word_list = draft.word_list(words, gold)
    word_list.notation = source.options.notation or "spelling"
    return word_list


def _word(draft: Draft, meaning: str, element: Element) -> Word | None:
    details = _details(element)
    written, spoken = details.pop("ORTH", ""), details.pop("WORD_PHON", "")
    letters = a_to_z(without_notes(written[:CELL_CHARACTERS], keep_optional=False))
    sounds = from_tokens(spoken).segments
    if element.tag not in _LANGUAGES or not letters or not sounds:
        message = f"{element.tag} is not a known language with ORTH and a WORD's PHON"
        draft.faults.append(Fault(element.line, message))
        return None
    return Word(
        _LANGUAGES[element.tag],
        meaning,
        f"{meaning}-{element.tag.lower()}",
        clean(written),
        written,
        Transcription(written, letters),
        Transcription(" ".join(spoken.split()), sounds),
        details.pop("LOAN", "") == "yes",
        element.line,
        {name: text for name, text in details.items() if name not in _JUDGEMENTS},
    )


def _pairs(
    draft: Draft, meaning: str, concept: Element, positions: dict[str, int]
) -> list[GoldSet]:
    """A set of two for each pair that either side lists."""
    pairs = {}
    for attribute, doubtful in _JUDGEMENTS.items():
        for element in concept.all():
            for other in element.attributes.get(attribute, "").upper().replace(",", " ").split():
                if other not in _LANGUAGES:
                    draft.faults.append(Fault(element.line, f"{attribute} names {other.lower()!r}"))
                elif other != element.tag and {other, element.tag} <= positions.keys():
                    pairs[min(other, element.tag), max(other, element.tag)] = doubtful
    return [
        GoldSet("-".join(pair).lower(), [Member(positions[tag], doubtful) for tag in pair], meaning)
        for pair, doubtful in sorted(pairs.items())
    ]
