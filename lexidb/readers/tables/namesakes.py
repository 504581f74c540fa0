"""Rows or columns of a wide sheet that have one name, and may yet be two meanings or languages."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexidb.readers.layout.contents import NO_TEXT, Line, shape


class Heading(NamedTuple):
    name: str
    details: Mapping[str, str]
    """Its other headings, such as a number, a word class or a village."""
    words: int
    has_labels: bool


def with_other_names(headings: Sequence[Heading]) -> Sequence[Heading]:
    """A row that lacks its gloss, but has a new one in another language, is no row of synonyms."""
    if all(heading.name for heading in headings):
        return headings
    named = [heading for heading in headings if heading.name]
    for column in dict.fromkeys(name for heading in named for name in heading.details):
        texts = Counter(heading.details.get(column, "") for heading in headings)
        glosses = Line([heading.details.get(column, "") for heading in named])
        if glosses.is_text and glosses.fill > 0.9 and len(glosses.values) > 0.9 * len(glosses):
            others = (heading.details.get(column, "") for heading in headings)
            return [
                heading._replace(name=heading.name or (text if texts[text] == 1 else ""))
                for heading, text in zip(headings, others, strict=True)
            ]
    return headings


def tell_apart(headings: Sequence[Heading], are_languages: bool, are_columns: bool) -> list[str]:
    """A name for each. Namesakes are one, as rows of synonyms are, unless something shows two."""
    places = defaultdict(list)
    for place, heading in enumerate(headings):
        places[heading.name].append(place)
    repeated = [own for name, own in places.items() if own[1:] and name]
    is_rare = len(repeated) <= max(1, 0.2 * len(places))
    uses = Counter(name for heading in headings for name in heading.details)
    names = [heading.name for heading in headings]
    for own in repeated if is_rare or are_languages or are_columns else ():
        first, number = headings[own[0]], 1
        for before, place in pairwise(own):
            this = headings[place]
            differing = [
                name
                for name, text in this.details.items()
                if first.details.get(name, text) != text and uses[name] > 0.8 * len(headings)
            ]
            telling = [x for x in differing if shape(this.details[x]) not in NO_TEXT]
            is_full = this.words >= 0.7 * first.words
            is_new = all(headings[i].details != this.details for i in own if i < place)
            is_far = is_rare and place > before + 1 and (differing or this.has_labels)
            if is_full and telling and is_new:
                names[place] = f"{this.name} ({this.details[telling[0]]})"
                if are_languages:
                    names[own[0]] = f"{first.name} ({first.details[telling[0]]})"
            elif is_full and (are_columns or is_far):
                number += 1
                names[place] = f"{this.name} ({number})"
            elif place == before + 1 or this.details == headings[before].details:
                names[place] = names[before]
    return names
