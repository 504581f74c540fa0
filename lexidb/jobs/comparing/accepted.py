"""Proto-forms that the user has accepted, for the sets of a run that did not go by them."""

from collections import Counter, defaultdict
from typing import NamedTuple

from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.statements import accepted_ancestors
from lexidb.jobs.comparing.sources import Basis
from lexidb.jobs.detecting.comparison import ComparedSets, certain_sets
from lexidb.lexicon.records import Segments


class AcceptedForm(NamedTuple):
    language: str
    sounds: Segments


def accepted_since(basis: Basis, comparison: ComparedSets) -> dict[int, AcceptedForm]:
    """Each is for the set that has most of the words that she has judged cognate with it."""
    with basis.db.read() as connection:
        if not (basis.run and (ancestors := accepted_ancestors(connection, basis.stated))):
            return {}
        newest = load_lexicon(connection, basis.stated)
    cells, ids = comparison.cells, newest.words.id.tolist()
    row_of = {key: row for row, key in enumerate(comparison.word_ids.tolist())}
    fellows, forms = defaultdict[object, Counter[int]](Counter), {}
    for word, key in certain_sets(newest.judgements).items():
        if newest.words.language[word] in ancestors:
            forms[word] = key
        elif ids[word] in row_of:
            fellows[key][int(cells.sets[row_of[ids[word]]])] += 1
    found, seen = {}, comparison.selection.words.sounds
    for word, key in forms.items():
        sounds, row = newest.segmented.sounds[word], row_of.get(ids[word])
        for number, _ in fellows[key].most_common(1):
            if row is None or cells.sets[row] != number or seen[cells.words[row]] != sounds:
                found[number] = AcceptedForm(newest.language_names[word], sounds)
    return found
