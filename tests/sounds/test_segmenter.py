import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexidb.lexicon.records import BOUNDARIES
from lexidb.sounds import segmenter
from lexidb.sounds.classes import CLASSES, is_tone, plain, sound_class
from lexidb.sounds.features import basic_sound
from lexidb.sounds.marks import Marks, find_marks
from lexidb.sounds.profile import OrthographyProfile

AWKWARD = "atsʃgɡnŋᵑⁿʰʼ'ˈˌː:.-+_ /!?|()*\"~$͜͡˥˩⁵5730Øвоβεé́̃¨\t\u00a0\u200b水कि"
TEXT = st.text(AWKWARD, max_size=12) | st.text(max_size=12)
SEGMENTERS = [
    segmenter.from_tokens,
    lambda text: segmenter.from_tokens(text, digits_are_tones=False),
    segmenter.from_ipa,
    lambda text: segmenter.from_ipa(text, Marks("tone", "tone", "stress", "none", "stem")),
    lambda text: segmenter.from_ipa(text, Marks("length", "sound", "sound", "sound", "click")),
    lambda text: segmenter.from_spelling(text, Marks("", "sound", "sound", "sound", "stem")),
    lambda text: segmenter.from_spelling(text, Marks(digits="tone")),
    segmenter.from_spelling,
    segmenter.from_asjp,
    OrthographyProfile({"ts": "ts", "^a": "ʔ a", "g": ""}.items()).segment,
]


@settings(max_examples=800)
@given(TEXT)
def test_any_text_gives_well_formed_segments(text):
    for segment_text in SEGMENTERS:
        segments = segment_text(text).segments
        assert " ".join(segments).split() == list(segments)
        assert not set("".join(segments)) & set("-ˈˌ")
        assert all(s == unicodedata.normalize("NFC", s) for s in segments)
        assert all(sound_class(s) in CLASSES for s in segments)
        if segments:
            assert any(s not in BOUNDARIES and not is_tone(s) for s in segments)
            assert segments[0] not in BOUNDARIES and segments[-1] not in BOUNDARIES


@given(TEXT)
def test_composed_and_decomposed_text_are_alike(text):
    for segment_text in (segmenter.from_tokens, segmenter.from_ipa, segmenter.from_spelling):
        forms = [segment_text(unicodedata.normalize(form, text)) for form in ("NFC", "NFD")]
        assert forms[0].segments == forms[1].segments


@given(TEXT)
def test_anything_has_a_class_and_a_plain_form(text):
    assert sound_class(text) in CLASSES
    assert plain(plain(text)) == plain(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("t̪sʰaːŋ", "t̪sʰ aː ŋ"),
        ("ⁿdaᵐba", "ⁿd a ᵐb a"),
        ("k͡pãⁿ", "kp ãⁿ"),
        ("ʰta", "ʰt a"),
        ("ku'ani", "k u ʔ a n i"),
        ("'taga", "t a g a"),
        ("ha?ir", "h a ʔ i r"),
        ("*lima?", "l i m a"),
        ("ma55 ti˨˩", "m a ⁵⁵ _ t i ²¹"),
        ("-ka=ni-", "k a + n i"),
        ("māter", "m aː t e r"),
        ("βεθa", "β ɛ θ a"),
        ("шесть", "ʃ e s tʲ"),
        ("сeрдце", "s e r d ts e"),
        ("pɸabβa", "pɸ a bβ a"),
        ("ʇacça", "ǀ a cç a"),
        ("¢ʼi", "tsʼ i"),
    ],
)
def test_ipa(text, expected):
    assert " ".join(segmenter.from_ipa(text).segments) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ˈɡ o: t͡s", "g oː ts"),
        ("!e/i h₂/ Ø/¹ a.i", "i ¹ ai"),
        ("l - a ( - ) + + b #", "l a + b"),
        ("m a 55", "m a ⁵⁵"),
        ("t' ɔ́ː", "tʼ ɔ́ː"),
        ("!t/Ø a !k a/Ø.u", "t a k u"),
        ("k a ← m a → t u", "k a + m a + t u"),
    ],
)
def test_given_segments(text, expected):
    assert " ".join(segmenter.from_tokens(text).segments) == expected


def test_spelling_has_a_segment_a_letter():
    assert "".join(segmenter.from_spelling("Fuß d'Œuf ŋā-νερό").segments) == "fuss_doeuf_ŋa+nɛro"
    assert "".join(segmenter.from_spelling("Νερό").segments) == "nero"
    assert "".join(segmenter.a_to_z("t'áá 'áƚtso ıß")) == "taaaltsoiss"


@pytest.mark.parametrize(
    ("words", "meaning", "first"),
    [
        ("tágà ba", {"accents": "tone"}, "t a ⁵ g a ¹"),
        ("má mà kâ tǐ", {"accents": "tone"}, "m a ⁵"),
        ("ńdà kámeń tàlà", {"accents": "tone"}, "n ⁵ d a ¹"),
        ("kálá mútú líma", {"accents": "tone"}, "k a ⁵ l a ⁵"),
        ("tága limá ká-bá", {"accents": "stress"}, "t a g a"),
        ("šěč žǎš ǧaš", {"accents": "stress"}, "š e č"),
        ("ˈbílá ˈzub", {"accents": "length"}, "b iː l aː"),
        ("ma55 ti21 ka33", {"digits": "tone"}, "m a ⁵⁵"),
        ("ma7 ti2 kan8", {"digits": "tone"}, "m a ⁷"),
        ("ja7 te7 tun", {"digits": "sound"}, "j a ʔ"),
        ("3ajn sab3a ras", {"digits": "sound"}, "ʕ a j n"),
        ("mata1 mata2 lima kutu api", {"digits": "none"}, "m a t a"),
        ("ha? te?el", {"questions": "sound"}, "h a ʔ"),
        ("lima? mataʔ kutu", {"questions": "none"}, "l i m a"),
        ("ma'ta ka'a ku'", {"apostrophes": "sound"}, "m a ʔ t a"),
        ("an'ta 'ama ka'a 'lima ku'tu", {"apostrophes": "stress"}, "a n t a"),
        ("ma|kan| |moe|", {"bars": "stem"}, "m a + k a n"),
        ("|am ||ui", {"bars": "click"}, "ǀ a m"),
    ],
)
def test_a_languages_words_show_what_its_marks_stand_for(words, meaning, first):
    marks = find_marks({"Ana": words.split()}, phonetic=True)["Ana"]
    assert marks.decided() == meaning
    assert " ".join(segmenter.from_ipa(words.split()[0], marks).segments) == first


def test_one_accent_twice_in_a_word_is_no_tone_where_the_other_languages_have_none():
    found = find_marks({"A": ["árnyék", "kövér"], "B": ["kala"], "C": ["tuli"]}, phonetic=True)
    assert found["A"].accents == "stress"


@pytest.mark.parametrize(
    ("sound", "group", "basic"),
    [("ǧ", "dʒ", "dʒ"), ("pɸ", "f", "f"), ("bβ", "v", "v"), ("ʇ", "ǃ", "ǃ"), ("ń", "ɲ", "ɲ")],
)
def test_sounds_are_classed_as_in_clts(sound, group, basic):
    assert (sound_class(sound), basic_sound(sound).symbol) == (group, basic)


def test_classes_and_plain_forms():
    segments = ["tʃʰ", "ᵑg", "mb", "kw~", "ç", "ãː", "ai", "š", "3", "²¹⁴", "⁵⁵", "gǃ", "_", "§"]
    classes = "tʃ g b k ʃ a a ʃ ə rising high ǃ + ?"
    assert " ".join(map(sound_class, segments)) == classes
    assert [plain(s) for s in ("tʃʰ", "ᵑg", "ã́ː", "⁵⁵")] == ["tʃ", "g", "a", "⁵⁵"]


def test_a_profile_takes_the_longest_grapheme():
    profile = OrthographyProfile(
        {"s": "z", "sch": "ʃ", "u": "uː", "h$": "", "^a": "ʔ a", "a": "a"}.items()
    )
    assert profile.segment("Schuh").segments == ("ʃ", "uː")
    assert profile.segment("aus").segments == ("ʔ", "a", "uː", "z")
    assert profile.segment("sax") == (("z", "a", "x"), "", "x")


def test_a_profile_reads_as_pylexibank_does():
    profile = OrthographyProfile(
        [("^a", "ʔ a"), ("a", "a"), ("a", "e"), ("h$", ""), ("h", "x"), ("h a", "ɦ")]
    )
    assert " ".join(profile.segment("aah hah").segments) == "ʔ a a x _ x a"
    assert " ".join(profile.segment("hah ah").segments) == "x a ɦ"
