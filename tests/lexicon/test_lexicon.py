"""The tables of columns, against plain lists of rows."""

import random
from dataclasses import replace

import numpy as np
import pytest
from word_lists import made_up

from lexidb.lexicon.arrays import APART, CERTAIN, DOUBTFUL, UNKNOWN
from lexidb.lexicon.rows import CognateSet, Member
from lexidb.lexicon.settings import RunSettings
from lexidb.lexicon.state import State, word_table


def random_lexicon(seed):
    chance = random.Random(seed)
    rows = [(chance.choice("ABCDE"), chance.choice("xyz"), f"w{i}") for i in range(24)]
    sets = [
        CognateSet(str(label), 0, False, chance.random() < 0.8, [])
        for label in range(chance.randint(1, 8))
    ]
    for own in sets:
        own.members.extend(Member(x, chance.random() < 0.2) for x in chance.sample(range(24), 3))
    links = [(a, a + 1, chance.random() < 0.5) for a in range(len(sets) - 1) if seed % 2]
    return made_up(rows, sets, links), sets, links


def plain_level(sets, links, a, b):
    """By the definition of a gold pair."""
    places = [
        [(at, m.doubtful) for at, own in enumerate(sets) for m in own.members if m.word == word]
        for word in (a, b)
    ]
    routes = [
        one or other or doubt
        for x, one in places[0]
        for y, other in places[1]
        for *ends, doubt in [(x, x, False), *links]
        if sorted(ends) == sorted((x, y)) and sets[x].makes_pairs and sets[y].makes_pairs
    ]
    if routes:
        return DOUBTFUL if all(routes) else CERTAIN
    return APART if all(places) else UNKNOWN


@pytest.mark.parametrize("seed", range(20))
def test_a_subset_has_the_words_and_the_pairs_of_the_whole(seed):
    whole, sets, links = random_lexicon(seed)
    rows = np.flatnonzero(np.random.default_rng(seed).random(24) < 0.5)
    for part in (whole.subset(rows), whole.subset(rows).without_empty_sets().in_order_of_words()):
        assert part.named_words() == [whole.named_words()[row] for row in rows]
        assert set(part.languages.name) == {word.language for word in part.named_words()}
        words = part.segmented
        assert [words.meanings[own] for own in words.meaning] == list(part.meaning_names)
        for group in words.by_meaning:
            levels = part.judgements.levels(group)
            for (i, j), level in np.ndenumerate(levels):
                assert i == j or level == plain_level(sets, links, *rows[group[[i, j]]])


def test_a_set_stays_linked_when_the_other_end_has_no_word_in_the_subset():
    sets = [CognateSet(str(word), 0, False, True, [Member(word)]) for word in range(3)]
    whole = made_up([(name, "m", "a") for name in "ABC"], sets, [(0, 1, False)])
    gold = whole.subset(whole.is_of(["A", "C"])).judgements
    assert [gold.is_linked(word) for word in range(2)] == [True, False]


def test_words_that_are_made_unjudged_leave_their_sets():
    whole, *_ = random_lexicon(0)
    kept = np.arange(24) < 12
    part = whole.judged_only(kept)
    assert part.words.judged.tolist() == (whole.words.judged & kept).tolist()
    assert list(part.members.rows()) == [row for row in whole.members.rows() if row[1] <= 12]


def test_rows_and_columns_say_the_same():
    whole, sets, links = random_lexicon(1)
    assert whole.cognate_sets() == sets and whole.links_by_position() == links
    state = State.of(whole)
    assert word_table(state.words) == whole.words
    assert {name.label: words for name, words in state.members().items()} == {
        own.label: {member.word + 1 for member in own.members} for own in sets
    }


@pytest.mark.parametrize("key", [0, 6, 99])
def test_an_unknown_id_is_never_taken_for_its_neighbour(key):
    words = random_lexicon(0)[0].words[np.array([0, 2, 9])]
    assert words.position([10, 1]).tolist() == [2, 0]
    with pytest.raises(LookupError):
        words.position([key])


def test_a_run_stores_just_the_settings_of_its_kind():
    plain = RunSettings(["A", "B"], "phonetic")
    assert plain.as_data() == {"languages": ["A", "B"], "notation": "phonetic", "seed": 0}
    induction = replace(plain, options={}, constraints="none", k=2)
    assert RunSettings.from_data(induction.as_data()) == induction
    assert "partition" not in induction.as_data()
