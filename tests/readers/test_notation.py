"""Cases 85 to 91 and 94, and others of their kinds: what in a cell is a sound, and which."""

import pytest
from lists import case, counts, noted, read, segments, word

from lexidb.readers.cells import scored_part
from lexidb.sounds.classes import is_tone, sound_class

STEMS = [f"{c}{v}" for c in ("p", "tʰ", "k", "ŋ", "ʃ", "l") for v in "aiueo"]
ACUTE, GRAVE, MACRON = "\u0301", "\u0300", "\u0304"


def sounds(word_list):
    return dict(zip((w.form for w in word_list.words), segments(word_list), strict=True))


def listed(tmp_path, languages, header="IPA"):
    lines = [f"{x}\tm{i}\t{form}\n" for x, own in languages.items() for i, form in enumerate(own)]
    (tmp_path / "t.tsv").write_text(f"DOCULECT\tCONCEPT\t{header}\n" + "".join(lines), "utf-8")
    return read(tmp_path / "t.tsv")


def with_tones(word_list):
    return {w.language for w in word_list.words if any(map(is_tone, w.phonetic.segments))}


def accented(*accents):
    return [stem + accents[i % len(accents)] for i, stem in enumerate(STEMS)]


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (85, {"lā": "l a ³", "mɛ̂": "m ɛ ⁵¹", "θēiŋ": "θ e i ³ ŋ", "tȕ": "t u ¹"}),
        (86, {"su2ka": "s u k a", "nibe1": "n i b e"}),
        (87, {"jaɾ-0̸ ma": "j a ɾ _ m a", "niβak1": "n i β a k"}),
        (88, {"mat˧˦ˀ": "m a t ³⁴ˀ", "laŋ˧˦": "l a ŋ ³⁴"}),
        (89, {"ɾon[m]": "ɾ o n", "ɾin[f]": "ɾ i n", "( sɛːŋ 'fang')": "s ɛː ŋ", "wadi": "w a d i"}),
        (90, {"*ulaŋ": "u l a ŋ", "lusi [<*sulu]": "l u s i"}),
        (91, {"maʰtu": "m a ʰt u", "kʰiʰka": "kʰ i ʰk a"}),
    ],
)
def test_cases(number, expected):
    found = sounds(read(case(number)))
    assert {form: found[form] for form in expected} == expected


def test_what_is_not_scored_is_reported():
    assert {kind for _, kind in noted(read(case(89)))} == {"annotation"}
    assert noted(read(case(90))) == [(2, "unparsed segment"), (3, "unparsed segment")]
    assert any("Digits are read as no sounds" in x for x in read(case(86)).assumptions)


def test_a_glottalised_tone_is_a_tone():
    assert is_tone("³⁴ˀ") and sound_class("³⁴ˀ") == "rising" and not is_tone("ˀ")


@pytest.mark.parametrize(
    ("cell", "scored"),
    [
        ("lima(H)", "lima"),
        ("lima(pl)", "lima"),
        ("li(m)a", "lima"),
        ("daːča(n)", "daːčan"),
        ("k[ə]t", "kət"),
        ("mesa < Sp. mesa", "mesa"),
        ("ʃima <shima>", "ʃima"),
        ("lima pl. limat", "lima"),
        ("tapa 'to pound", "tapa"),
        ("kas `skin'", "kas"),
        ("tei 'ata'", "tei 'ata'"),
    ],
)
def test_annotations(cell, scored):
    assert scored_part(cell)[0] == scored


def test_in_a_list_of_tone_languages_few_accents_are_tones_too(tmp_path):
    languages = {f"Full{i}": accented(ACUTE, GRAVE, MACRON) for i in range(6)}
    languages |= {"Mid": accented(MACRON, MACRON, ""), "High": accented(ACUTE, "", "")}
    languages |= {"Both": accented(ACUTE, "", GRAVE, ""), "Low": accented(GRAVE, MACRON)}
    assert with_tones(listed(tmp_path, languages)) == set(languages)


def test_plain_stress_is_no_tone_even_there(tmp_path):
    languages = {f"Full{i}": accented(ACUTE, GRAVE, MACRON) for i in range(3)}
    stressed = [f"{stem}{ACUTE}ta" for stem in STEMS]
    assert with_tones(listed(tmp_path, languages | {"Stress": stressed})) == set(languages)


def test_one_language_gains_no_tones_among_many_without(tmp_path):
    odd = [f"{x}{ACUTE}ta{GRAVE * (i % 4 == 0)}kaː" for i, x in enumerate(STEMS)]
    languages = {f"Plain{i}": [f"{stem}taka" for stem in STEMS] for i in range(24)}
    assert with_tones(listed(tmp_path, {"Odd": odd})) == {"Odd"}
    assert not with_tones(listed(tmp_path, languages | {"Odd": odd}))
    assert with_tones(listed(tmp_path, languages | {"Sure": accented(ACUTE, GRAVE)})) == {"Sure"}


def test_digits_go_by_the_whole_list_too(tmp_path):
    few = [stem + "2" * (i % 5 == 0) for i, stem in enumerate(STEMS)]
    raised = [stem + "²" * (i % 15 == 0) for i, stem in enumerate(STEMS)]
    assert not with_tones(listed(tmp_path, {"Few": few, "Raised": raised, "Plain": STEMS}))
    toned = {"Few": few, "Raised": raised, "Full": accented("1", "2", "3")}
    assert with_tones(listed(tmp_path, toned)) == set(toned)


def test_one_language_in_ipa_leaves_the_others_in_spelling(tmp_path):
    languages = {f"Spelt{i}": ["château", "tsar", "Fuß", "yeux"] for i in range(8)}
    word_list = listed(tmp_path, languages | {"Heard": ["ʃaˈtoː", "tsʰaːɐ", "fuːs", "jøː"]}, "FORM")
    assert word_list.notation == "spelling"
    found = [" ".join(w.written("spelling").segments) for w in word_list.words]
    assert (found[1], found[-3]) == ("t s a r", "tsʰ aː ɐ")


def test_flex_markers():
    word_list = read(case(94))
    assert [(w.form, w.meaning) for w in word_list.words][:2] == [
        ("wari", "sun"),
        ("ulang", "moon"),
    ]
    assert counts(word_list) == (1, 3, 3)


@pytest.mark.parametrize("full", ["gn", "gf", "de", "g_Fre"])
def test_toolbox_takes_the_gloss_marker_that_is_filled(tmp_path, full):
    glosses = {"wari": "soleil", "ulang": "lune", "yera": "eau", "batu": "pierre"}
    records = [f"\\lx {form}\n\\ge\n\\{full} {gloss}\n" for form, gloss in glosses.items()]
    affix = f"\\lx -ku\n\\ps suffix\n\\ge my\n\\{full} mon\n"
    (tmp_path / "t.db").write_text("\n".join([*records, affix]), "utf-8")
    word_list = read(tmp_path / "t.db")
    assert {w.form: w.meaning for w in word_list.words} == glosses
    assert [note.kind for note in word_list.notes] == ["affix"]


def test_lift_recordings_and_affixes_are_no_words(tmp_path):
    def entry(form, gloss, kind):
        audio = '<form lang="seh-Zxxx-x-audio"><text>63512manja.wav</text></form>'
        return (
            f'<entry><lexical-unit>{audio}<form lang="seh"><text>{form}</text></form>'
            "</lexical-unit>"
            f'<trait name="morph-type" value="{kind}"/><pronunciation>{audio}</pronunciation>'
            f'<sense><gloss lang="en"><text>{gloss}</text></gloss></sense></entry>'
        )

    entries = [("manja", "hand", "stem"), ("dya", "eat", "bound root"), ("ku", "to", "prefix")]
    (tmp_path / "Sena.lift").write_text(
        f"<lift>{''.join(entry(*x) for x in entries)}</lift>", "utf-8"
    )
    word_list = read(tmp_path / "Sena.lift")
    assert sounds(word_list) == {"manja": "m a n j a", "dya": "d y a"}
    assert not word(word_list, "Sena", "to") and noted(word_list) == [(1, "affix")]
