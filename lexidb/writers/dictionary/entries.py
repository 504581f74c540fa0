"""The entries of an etymological dictionary: each etymon with its proto-form and its reflexes."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from lexidb.lexicon.names import header_key, sort_key
from lexidb.lexicon.senses import senses_of
from lexidb.writers.publication import Publication


class Reflex(NamedTuple):
    subgroup: str
    language: str
    form: str
    gloss: str
    is_loan: bool
    is_doubtful: bool
    note: str


class DictionaryEntry(NamedTuple):
    headword: str
    """A proto-form or, if there is none, the first reflex."""
    source: str
    """The proto-language that the list has the headword under, if it does."""
    is_proposed: bool
    gloss: str
    label: str
    reflexes: list[Reflex]


def entries(publication: Publication) -> tuple[list[DictionaryEntry], int]:
    """By their headwords. Also gives how many words are in none, since they have no cognate."""
    lexicon, loans = publication.lexicon, publication.loans
    words, languages = lexicon.named_words(), lexicon.languages.records().values()
    subgroups = {own.name: _cell(own.extra, "subgroup") for own in languages}
    for word in words:
        subgroups[word.language] = subgroups[word.language] or _cell(word.extra, "subgroup")
    groups = list(dict.fromkeys(subgroups.values()))
    place = {name: (groups.index(own), at) for at, (name, own) in enumerate(subgroups.items())}
    proposed = {
        (meaning, own.label): own.segments.replace(" ", "")
        for own in publication.proto_forms
        for meaning in (own.meaning, "")
        if own.rank == 1
    }
    found, listed = [], set[int]()
    for etymon in publication.word_sets.cognate_sets():
        members = sorted(
            {m.word: m for m in etymon.members}.values(),
            key=lambda m: place[words[m.word].language],
        )
        if len(members) < 2:
            continue
        listed.update(m.word for m in members)
        reflexes = [
            Reflex(
                subgroups[(word := words[m.word]).language],
                word.language,
                word.form,
                word.meaning,
                bool(loans[m.word]),
                m.doubtful,
                _cell(word.extra, "note"),
            )
            for m in members
        ]
        senses = Counter(sense for own in reflexes for sense in senses_of(own.gloss) or [own.gloss])
        entry = DictionaryEntry(
            reflexes[0].form, "", False, senses.most_common(1)[0][0], etymon.label, reflexes
        )
        if given := next((x for x in reflexes if x.language in publication.protos), None):
            headword = "*" + given.form.removeprefix("*")
            entry = entry._replace(headword=headword, source=given.language, gloss=given.gloss)
        elif guess := proposed.get((reflexes[0].gloss if etymon.meaning else "", etymon.label)):
            entry = entry._replace(headword=f"*{guess}", is_proposed=True)
        found.append(entry)
    found.sort(key=lambda own: (sort_key(own.headword), own.gloss, own.label))
    return found, len(words) - len(listed)


def _cell(cells: Mapping[str, str], key: str) -> str:
    return next((text for header, text in cells.items() if header_key(header) == key), "")
