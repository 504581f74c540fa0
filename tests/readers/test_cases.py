"""The awkward files in tests/cases."""

import pytest
from lists import case, counts, noted, read, segments, sets

from lexidb.errors import LexidbError
from lexidb.lexicon.tables import GLOBAL
from lexidb.readers import ReadOptions
from lexidb.sounds.classes import is_tone


@pytest.mark.parametrize(
    ("number", "size", "gold"),
    [
        (2, (4, 2, 8), [("1", "1 2"), ("2", "7 8")]),
        (3, (4, 1, 4), [("7", "1 2"), ("-7", "3 4")]),
        (4, (3, 2, 6), [("1", "1 2"), ("2", "3"), ("1", "4 6"), ("2", "5")]),
        (5, (4, 1, 4), [("1", "1 2 4?"), ("2", "2 3")]),
        (6, (3, 1, 3), [("1", "1.1 2.1"), ("2", "1.2 3.2"), ("3", "3.1")]),
        (7, (4, 1, 4), [("1", "1.1 4.1"), ("2", "1.2 2.1 3.2"), ("3", "3.1")]),
        (8, (4, 1, 4), []),
        (9, (7, 1, 7), []),
        (11, (4, 1, 4), []),
        (12, (5, 3, 7), [("1", "1 2"), ("2", "3"), ("3", "4 5"), ("4", "1000"), ("5", "1001")]),
        (13, (4, 2, 7), [("13", "1 2"), ("14", "3"), ("20", "5 6")]),
        (14, (3, 2, 4), [("1", "1 2"), ("2", "3 4")]),
        (16, (3, 2, 5), [("1", "1 2 4 5"), ("2", "3")]),
        (17, (3, 1, 3), [("1", "1 2 3")]),
        (19, (3, 4, 12), []),
        (22, (2, 2, 5), [("1", "1 2"), ("2", "3"), ("1", "4")]),
        (23, (2, 2, 4), []),
        (25, (3, 2, 4), [("s1", "a a b?")]),
        (26, (3, 1, 3), [("W", "a b"), ("M", "a c")]),
        (28, (2, 1, 2), []),
    ],
)
def test_counts_and_sets(number, size, gold):
    word_list = read(case(number))
    assert counts(word_list) == size
    assert sets(word_list) == gold
    assert word_list.judged == {m.word for s in word_list.sets for m in s.members}


def test_a_duplicate_id_is_named_with_both_lines():
    with pytest.raises(LexidbError, match="line 4: ID 2 is already the ID of line 3"):
        read(case(1))


def test_only_a_row_with_too_many_cells_is_an_error():
    with pytest.raises(LexidbError, match=r"stored:\n  line 4: 6 cells for 5 headers$"):
        read(case(18))


def test_negative_labels_mark_loans():
    word_list = read(case(3))
    assert [word.loan for word in word_list.words] == [False, False, True, True]
    assert [s.loan for s in word_list.sets] == [False, True]


def test_the_scope_of_labels_is_told():
    assert any("per meaning" in line for line in read(case(4)).assumptions)
    spanning = read(case(16))
    assert [s.meaning for s in spanning.sets] == [GLOBAL, GLOBAL]
    assert [n.message for n in spanning.notes] == ["Label 1 spans 2 meanings: 'arm', 'hand'."]


def test_morpheme_faults_are_noted():
    expected = [(3, "empty morpheme"), (4, "empty morpheme"), (5, "morpheme count")]
    assert noted(read(case(7))) == expected


def test_words_without_sounds_are_noted():
    word_list = read(case(8))
    assert [word.source_id for word in word_list.words] == ["1", "4", "5", "7"]
    expected = [(3, "no sounds"), (4, "no sounds"), (6, "stray symbol"), (7, "missing")]
    assert noted(word_list) == expected
    assert "tie bar" in word_list.notes[2].message


def test_segmentation():
    found = segments(read(case(9)))
    assert all(sum(not is_tone(s) for s in word.split()) == 4 for word in found)
    assert found[:3] == ["t a ᵑg a", "t a g a", "ts aː g a"]
    assert found[2] == found[3] and found[4] == found[5]
    assert found[6] == "tʼ a g a"


def test_other_scripts_are_transliterated_for_scoring_only():
    word_list = read(case(11))
    assert [word.form for word in word_list.words] == ["вода", "vɔda", "νερό", "vоda"]
    assert segments(word_list) == ["v o d a", "v ɔ d a", "n e r o", "v o d a"]
    assert noted(word_list) == [(line, "transliterated") for line in (2, 4, 5)]


def test_lingpy_conventions():
    word_list = read(case(17))
    assert segments(word_list) == ["l i m a", "r i m a + n", "n ia m"]
    assert [word.extra.get("_MY_NOTE") for word in word_list.words] == ['said "lima', None, "#3"]
    assert word_list.words[1].phonetic.text == "r i m a h₂/ + n"


def test_wide_cells():
    words = read(case(19)).words
    assert {"nan", "NA", "null", "kai (left, rare)", "ma(t)a"} < {word.form for word in words}
    assert words[0].raw == words[1].raw == "lima, kai (left, rare)"
    assert [word.form for word in words if word.loan] == ["tika [loan]"]
    legacy = read(case(20), ReadOptions(encoding="cp1252"))
    assert counts(legacy) == (2, 3, 6)
    assert {"tête", "Fuß", "fünf"} < {word.form for word in legacy.words}


def test_cells_that_a_spreadsheet_changed_are_named():
    word_list = read(case(22))
    assert [(w.meaning, w.form) for w in word_list.words[2::2]] == [
        ("hand", "kai"),
        ("true", "=ni"),
    ]
    formula, date = word_list.notes
    assert "D4" in formula.message and "E4" in date.message


def test_asjp():
    word_list = read(case(23))
    assert segments(word_list) == ["kw~ a*", 't" 3', "m a n o", "ndy$ a _ 7 i"]
    assert [word.loan for word in word_list.words] == [False, False, True, False]
    assert word_list.languages[1].extra["iso_code"] == "bbb"
    assert word_list.languages[0].extra["longitude"] == "20.25"


def test_cldf_details():
    assert segments(read(case(25)))[-1] == "n i m a"
    slices = [[m.segment_slice for m in s.members] for s in read(case(26)).sets]
    assert slices == [["1:3", "1:3"], ["5:8", "1:4"]]
