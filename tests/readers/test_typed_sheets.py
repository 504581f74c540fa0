"""Cases 30 to 71, and real sheets as their authors typed them."""

import pytest
from lists import case, counts, noted, read, segments, word

from lexidb.errors import LexidbError, NeedsOption
from lexidb.readers import ReadOptions
from lexidb.sounds.classes import is_tone, sound_class


def groups(word_list, meaning):
    own = [[word_list.words[m.word] for m in s.members] for s in word_list.sets]
    return sorted(" ".join(w.form for w in words) for words in own if words[0].meaning == meaning)


def sounds(word_list):
    return dict(zip((w.form for w in word_list.words), segments(word_list), strict=True))


def loans(word_list):
    return [w.form for w in word_list.words if w.loan]


@pytest.mark.parametrize(
    ("number", "size", "sets", "example"),
    [
        (30, (4, 5, 20), 0, "Pelak eye mətə"),
        (31, (3, 4, 12), 6, "Kosu hand kamaj"),
        (32, (3, 5, 15), 8, "Merani stone ŋoro"),
        (33, (3, 6, 18), 10, "Kosu louse tuma"),
        (34, (4, 5, 20), 0, "Pelak rope taləj"),
        (35, (3, 4, 12), 6, "Kosu water danum"),
        (36, (3, 4, 12), 0, "Tavolu hand lima"),
        (37, (3, 5, 15), 0, "Kosu firewood kahuj"),
        (38, (3, 5, 15), 0, "Merani stone ŋoro"),
        (39, (3, 4, 12), 0, "Tavolu hand lima"),
        (40, (3, 4, 12), 6, "Tavolu hand lima"),
        (41, (3, 4, 12), 0, "Kosu water danum"),
        (42, (3, 4, 12), 6, "Kosu water danum"),
        (43, (3, 5, 15), 0, "KOSU eye mata7"),
        (44, (3, 5, 15), 0, "Tavolu hand lima"),
        (45, (3, 4, 12), 0, "Kosu eye mataʔ"),
        (46, (3, 4, 12), 0, "Merani eye mata"),
        (47, (3, 4, 12), 0, "Merani fire ahi"),
        (48, (3, 4, 13), 0, "Merani water vai,ranu"),
        (51, (3, 5, 15), 7, "Merani fire "),
        (52, (3, 4, 12), 0, "Merani hand rima"),
        (53, (3, 4, 9), 0, "Kosu hand "),
        (54, (3, 4, 9), 0, "Merani face "),
        (55, (3, 4, 15), 0, "Tavolu hand lima,taŋan"),
        (56, (3, 3, 11), 5, "Merani water vai,ranu"),
        (57, (3, 4, 12), 0, "Kosu hand |kamaj|"),
        (60, (3, 3, 9), 0, 'Merani water "vai"'),
        (61, (3, 3, 9), 0, "Merani table tepu"),
        (63, (3, 4, 12), 0, "Lesko day deň"),
        (64, (3, 5, 15), 0, "Dravna tooth zúb"),
        (65, (3, 4, 12), 0, "Hadri ear 7uðn"),
        (66, (3, 4, 12), 0, "Ixkal hair ¢o¢"),
        (67, (3, 5, 15), 0, "Tomek water ha?"),
    ],
)
def test_size_and_a_word(number, size, sets, example):
    word_list = read(case(number))
    language, meaning, forms = example.split(" ")
    assert (counts(word_list), len(word_list.sets)) == (size, sets)
    assert ",".join(word(word_list, language, meaning)) == forms


@pytest.mark.parametrize(
    ("number", "meaning", "expected"),
    [
        (31, "hand", ["kamaj", "lima rima"]),
        (32, "stone", ["vatu batu", "ŋoro"]),
        (35, "water", ["danum", "wai vai"]),
        (42, "water", ["danum", "wai vai"]),
        (51, "stone", ["ŋˈoro {ngoro}"]),
        (56, "hand", ["kamai kamaj", "lima rima"]),
        (56, "water", ["ranu danum", "wai vai"]),
    ],
)
def test_sets(number, meaning, expected):
    assert groups(read(case(number)), meaning) == expected


def test_other_header_rows_describe_the_languages():
    languages = read(case(30)).languages
    assert [x.name for x in languages] == ["Tavolu", "Merani", "Kosu", "Pelak"]
    assert sorted(languages[1].extra.values()) == ["Coast", "mrn"]


def test_loans():
    assert loans(read(case(43))) == ["wota"]
    assert [form[:4] for form in loans(read(case(51)))] == ["wˈot", "bˈat", "sˈim"]
    assert loans(read(case(61))) == ["taŋan", "mesa", "tepu", "wota"]
    assert loans(read(case(62), ReadOptions(columns={"loan": "Is_Foreign"}))) == ["taŋan", "wota"]


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (43, {"a7u": "a 7 u", "Nak3": "N a k 3", "kw~amay": "kw~ a m a j"}),
        (
            52,
            {"lima ‘hand, arm’": "l i m a", "maka 'face'": "m a k a", "danum “river”": "d a n u m"},
        ),
        (57, {"|lima|ŋku": "l i m a + ŋ k u", "|kamaj|": "k a m a j"}),
        (63, {"kámeń": "k a m e ń", "kámeň": "k a m e ň"}),
        (64, {"zúb": "z u b", "ˈbílá": "b iː l aː"}),
        (65, {"7uðn": "ʔ u ð n", "9ajn": "ʕ a j n"}),
        (66, {"¢o¢": "ts o ts", "tsots": "ts o ts", "¢ʼiʔ": "tsʼ i ʔ"}),
        (
            67,
            {
                "ja7": "j a ʔ",
                "ha?": "h a ʔ",
                "ja'": "j a ʔ",
                "te7el": "t e ʔ e l",
                "te?el": "t e ʔ e l",
            },
        ),
    ],
)
def test_sounds(number, expected):
    found = sounds(read(case(number)))
    assert {form: found[form] for form in expected} == expected
    assert not any(is_tone(s) or sound_class(s) == "ǃ" for x in found.values() for s in x.split())


def test_marks_are_reported_and_can_be_overruled():
    assert any('--marks "Lesko:accents=' in line for line in read(case(64)).assumptions)
    found = sounds(read(case(64), ReadOptions(marks=["accents=stress", "dravna:accents=tone"])))
    assert (found["zúb"], found["ˈbílá"]) == ("z u ⁵ b", "b i l a")
    with pytest.raises(LexidbError, match="Did you mean 'Lesko'"):
        read(case(64), ReadOptions(marks=["Lesco:accents=tone"]))


def test_a_profile_of_a_few_graphemes():
    word_list = read(case(68) / "words.tsv", ReadOptions(profile=case(68) / "profile.tsv"))
    expected = {"ŋ aː l i", "tʰ a ŋ i", "ʃ i m a + k u", "kʷ a ʃ a", "ts a n i", "ɛ̃ ŋ o"}
    assert counts(word_list) == (3, 3, 9) and expected < set(segments(word_list))


def test_cross_references_are_reported():
    assert noted(read(case(54))) == [(line, "cross-reference") for line in (3, 3, 5)]


def test_quotes_in_a_tsv_are_kept_unless_each_is_needed():
    assert [w.extra["NOTE"] for w in read(case(60)).words if w.extra] == ['"hand, arm"', '"face"']


@pytest.mark.parametrize(("number", "line"), [(58, 3), (59, 2)])
def test_a_stray_quote_is_named(number, line):
    with pytest.raises(LexidbError, match=f"line {line}: a quotation mark"):
        read(case(number))


@pytest.mark.parametrize(
    ("number", "line", "encoding", "forms"),
    [(69, 5, None, ""), (70, 2, "cp1252", "eyða þrír trý"), (71, 2, "cp1250", "kő tuľ tűz jeń")],
)
def test_bytes_that_leave_the_encoding_open_are_refused(number, line, encoding, forms):
    with pytest.raises(NeedsOption, match=f"line {line} is not in UTF-8.*encoding=.*xlsx"):
        read(case(number))
    if encoding:
        word_list = read(case(number), ReadOptions(encoding=encoding))
        assert counts(word_list) == (3, 4, 12)
        assert set(forms.split()) < {w.form for w in word_list.words}


def test_a_wrong_encoding_stores_no_garbled_letters():
    with pytest.raises(LexidbError, match="line 2: 'tÃªte' has garbled letters"):
        read(case(69), ReadOptions(encoding="cp1252"))


def test_ainu(data):
    word_list = read(data / "raw/ainu.xlsx")
    assert counts(word_list)[:2] == (19, 201) and 3950 < len(word_list.words) < 4050
    assert word(word_list, "Niikappu", "red") == ["húre"]


def test_kusunda(data):
    word_list = read(data / "raw/kusunda.tsv")
    assert counts(word_list) == (3, 230, 666)
    assert word(word_list, "Kamala", "twenty") == ["biːs"]


def test_aslian(data):
    word_list = read(data / "raw/aslian.xls")
    assert counts(word_list) == (32, 146, 4562) and len(word_list.judged) > 4500
    assert word(word_list, "Jahai_Rual", "old") == ["manɛh"]


def test_uralex(data):
    word_list = read(data / "raw/uralex.tsv")
    assert counts(word_list) == (27, 313, 9318)
    assert not any(w.form.startswith("[") for w in word_list.words)
    assert not any(map(is_tone, {s for own in segments(word_list) for s in own.split()}))
