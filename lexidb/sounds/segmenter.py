"""From text to segments.

Whatever the input, segments are in NFC, hold no space, hyphen or stress mark, and either include a
sound or are none at all. Boundaries stand only between sounds, one at a time.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from lexidb.lexicon.records import BOUNDARIES, Segments
from lexidb.sounds.accents import ACUTE, MACRON, TONES
from lexidb.sounds.classes import is_tone, is_vowel
from lexidb.sounds.digits import ANY_DIGIT
from lexidb.sounds.letters import (
    PRENASALS,
    TIE_BARS,
    TONE_DIGITS,
    ascii_letters,
    is_foreign,
    is_latin,
    is_letter,
    looks_phonetic,
    romanise,
    unify,
    without_zero_morphs,
)
from lexidb.sounds.marks import UNDECIDED, Marks


class Segmented(NamedTuple):
    segments: Segments
    transliterated: str = ""
    """The letters of other scripts that were replaced."""
    ignored: str = ""
    """The characters that were left out for making no sense where they stand."""


_SUPERSCRIPT = str.maketrans("0123456789", TONE_DIGITS)
_PUNCTUATION = 'ˈˌ.*?!"“”„«»‹›()[]{}<>⟨⟩/|‖‿·…,;~¡¿%†'
_WORD_BREAK = re.compile(r"\.{3,}|…|[\s#]")
_AFFRICATE = re.compile(
    "[tʈ][\u032a\u0320]?(?=[sʃɕʂɬθ])|[dɖ][\u032a\u0320]?(?=[zʒʑʐɮð])"
    "|p(?=[fɸ])|b(?=β)|c(?=ɕ|c\u0327)|ɟ(?=[ʝʑ])|q(?=χ)"
)
_INNER_QUESTION = re.compile(r"(?<=[\w\u0300-\u036f])\?(?=[^\W\d_])")
_QUESTION = re.compile(r"(?<=[\w\u0300-\u036f'ʼ])\?|\?(?=[^\W\d_])")
_DIGIT = re.compile("[0-9]")
_DIGIT_SOUNDS = {"7": "ʔ", "9": "ʕ", "2": "ʔ", "4": "ɾ", "5": "ɲ", "6": "ɓ", "8": "θ"}
_CLICK_MARK = re.compile(r"(?:!|\|\|?)(?=[^\W\d_])")
_CLICKS = {"!": "ǃ", "|": "ǀ", "||": "ǁ"}
_LENGTH_DOT = re.compile("(?<=[aeiouæɑɔəɛɨɪʊʌ])([\u0300-\u036f]*)[·∙ꞏ]")
_SHIFTING = re.compile("[ˀʰʱ]")
# Over the kinds of `_kind`. A modifier with nothing before it goes with the sound after it.
_SEGMENT = re.compile(
    r"T+|[+_]|(?:N(?=C)|[DN]+)?[CV](?:[MD]*=[CV]|[MD]|N(?!C))*|(?P<stray>[^.])|\."
)
_LONE_TOKENS = dict.fromkeys("+=←→", "+") | dict.fromkeys("_#", "_") | {"?": "ʔ", "|": "ǀ"}
_NO_SOUNDS = BOUNDARIES | {""}
_SILENCE = ("Ø", "∅")
_ASJP_SYMBOL = re.compile(r'[A-Za-z0-9!]["*]*|[~$]["*]*|.', re.DOTALL)
_ASJP_FALSE_FRIENDS = {"y": "j", "j": "dʒ", "c": "ts"}


def from_tokens(text: str, digits_are_tones: bool = True, clicks: bool = False) -> Segmented:
    """Segments as the source gave them, between spaces. If digits are no tones, they are ASJP's.

    Before a letter, ! is EDICTOR's mark of an irregular sound, unless the list has `clicks`.
    """
    sound, transliterated = _token_readers(digits_are_tones, clicks)
    tokens = text.split()
    letters = "" if text.isascii() else "".join(map(transliterated, tokens))
    return Segmented(_tidy(tuple(map(sound, tokens))), letters)


def from_ipa(text: str, marks: Marks = UNDECIDED, whole: bool = True) -> Segmented:
    """Segment a phonetic transcription or, if it is not `whole`, a stretch of one."""
    text, transliterated = romanise(_plain(text, marks), phonetic=True)
    text = _LENGTH_DOT.sub(lambda dot: dot[1] + "ː", _read_marks(text, marks))
    text = _CLICK_MARK.sub(lambda mark: _CLICKS[mark[0]], text)
    text = _DIGIT.sub(lambda digit: TONE_DIGITS[int(digit[0])], _WORD_BREAK.sub("_", text))
    text = _AFFRICATE.sub(
        lambda stop: stop[0] + TIE_BARS[0], _read_apostrophes(text, marks.apostrophes)
    )
    segments: list[str] = []
    ignored = ""
    for start, end, role in _stretches(_kinds(text)):
        if role == "stray":
            ignored += text[start:end]
        elif role in BOUNDARIES:
            segments.append(role)
        else:
            # Only a syllabic nasal bears a tone.
            accents = "" if marks.accents == "tone" and role == "beside a vowel" else marks.accents
            sound, tone = _sound_and_tone(text[start:end], accents)
            if accents == "tone" and not tone and _is_off_glide(sound, segments):
                segments.insert(-1, sound)  # The tone of ái follows the whole diphthong.
            else:
                segments += (sound, tone) if tone else (sound,)
    tidy = _tidy(segments) if whole else tuple(filter(None, segments))
    return Segmented(tidy, transliterated, ignored)


def from_spelling(text: str, marks: Marks = UNDECIDED) -> Segmented:
    """One segment a letter, in lower case and without diacritics."""
    if marks.digits != "tone" and all(letters := list(map(_spelt_alone, text))):
        return Segmented(tuple("".join(letters)))  # Most words are only Latin letters.
    text, transliterated = romanise(_plain(text, marks), phonetic=False)
    text = _WORD_BREAK.sub("_", _read_marks(text, marks))
    if marks.apostrophes != "sound" and marks.digits != "tone":
        return Segmented(_tidy("".join(map(_spelt, text))), transliterated)
    if marks.apostrophes == "sound":
        text = _read_apostrophes(text, "sound")
    segments: list[str] = []
    for char in text.translate(_SUPERSCRIPT) if marks.digits == "tone" else text:
        joins = is_tone(char) and segments and is_tone(segments[-1])
        if joins or (char == "ʼ" and marks.apostrophes == "sound" and segments):
            segments[-1] += char
        else:
            segments += char if is_tone(char) else _spelt(char)
    return Segmented(_tidy(segments), transliterated)


def from_asjp(text: str) -> Segmented:
    """Segment ASJPcode. Its symbols stay, but for the three that mean something else in IPA."""
    segments: list[str] = []
    ignored = ""
    for symbol in _ASJP_SYMBOL.findall(text):
        joined = {"~": 2, "$": 3}.get(symbol[0], 0)
        if joined and len(segments) >= joined and BOUNDARIES.isdisjoint(segments[-joined:]):
            segments[-joined:] = ["".join(segments[-joined:]) + symbol]
        elif symbol.isspace() or symbol == "-":
            segments.append("+" if symbol == "-" else "_")
        elif symbol.isascii() and (symbol[0].isalnum() or symbol[0] == "!"):
            segments.append(symbol)
        else:
            ignored += symbol
    return Segmented(without_false_friends(_tidy(segments)), "", ignored)


def without_false_friends(asjp: Segments) -> Segments:
    return tuple(
        s if s.strip('"*')[1:] else _ASJP_FALSE_FRIENDS.get(s[0], s[0]) + s[1:] for s in asjp
    )


def is_modifier(char: str) -> bool:
    """Whether a character is a diacritic, or a letter such as ʰ, that goes with a sound."""
    return _kind(char) in "MD" or char == ":"


def a_to_z(text: str) -> Segments:
    """The text in the 26 letters of the papers' experiments, its words joined."""
    letters = filter(is_letter, unicodedata.normalize("NFD", text.lower()))
    return tuple("".join(c if c.isascii() else ascii_letters(c) for c in letters))


def _plain(text: str, marks: Marks) -> str:
    """In lower case, with one way to write each symbol, and without what only numbers a word."""
    text = without_zero_morphs(text)
    return unify((ANY_DIGIT.sub("", text) if marks.digits == "none" else text).lower())


def _kinds(text: str) -> str:
    """Each character's `_kind`, but for two modifiers that go by where they stand."""
    kinds = "".join(map(_kind, text))
    for found in _SHIFTING.finditer(text):
        at = found.start()
        before, after = kinds[:at].rstrip("MD")[-1:], kinds[at + 1 : at + 2]
        if found[0] == "ˀ" and kinds[at - 1 : at] == "T" and after != "C":
            kinds = f"{kinds[:at]}T{kinds[at + 1 :]}"  # The tone ends in a glottal catch.
        elif found[0] != "ˀ" and (before, after) == ("V", "C"):
            kinds = f"{kinds[:at]}N{kinds[at + 1 :]}"  # Preaspiration goes with its consonant.
    return kinds


def _read_marks(text: str, marks: Marks) -> str:
    """Put sounds and boundaries for the question marks, digits and bars that stand for them."""
    if "?" in text:
        text = (_QUESTION if marks.questions == "sound" else _INNER_QUESTION).sub("ʔ", text)
    if marks.digits == "sound" and any(map(is_letter, text)):
        text = _DIGIT.sub(_digit_sound, text)
    return text.replace("|", "+") if marks.bars == "stem" else text


def _digit_sound(digit: re.Match[str]) -> str:
    """As typists of Mayan and Semitic languages use them, and ASJP."""
    before, after = digit.string[: digit.start()][-1:], digit.string[digit.end() :][:1]
    if digit[0] == "3":
        return "ʕ" if any(map(is_vowel, before + after)) else "ə"
    return _DIGIT_SOUNDS.get(digit[0], "")


def _is_off_glide(sound: str, before: Sequence[str]) -> bool:
    if len(before) < 2 or sound[0] not in "iuɪʊɯ" or not is_tone(before[-1]):
        return False
    return is_vowel(before[-2]) and before[-2][0] != sound[0]


@lru_cache(maxsize=1 << 16)
def _stretches(kinds: str) -> list[tuple[int, int, str]]:
    """Where each segment starts and ends, and what it is. Many words have the same `_kinds`."""

    def role(found: re.Match[str]) -> str:
        before, after = kinds[: found.start()].rstrip("MD"), kinds[found.end() :]
        if found["stray"] or found[0] in BOUNDARIES:
            return "stray" if found["stray"] else found[0]
        is_beside = "V" not in found[0] and (before.endswith("V") or after.startswith("V"))
        return "beside a vowel" if is_beside else "sound"

    return [(*found.span(), role(found)) for found in _SEGMENT.finditer(kinds) if found[0] != "."]


def _tidy(segments: Sequence[str]) -> Segments:
    if _NO_SOUNDS.isdisjoint(segments):
        return tuple(segments) if any(map(_is_sound, segments)) else ()
    kept: list[str] = []
    for segment in segments:
        if segment not in BOUNDARIES:
            if segment:
                kept.append(segment)
        elif kept and kept[-1] not in BOUNDARIES:
            kept.append(segment)
        elif kept and segment == "_":
            kept[-1] = segment
    if kept and kept[-1] in BOUNDARIES:
        kept.pop()
    return tuple(kept) if any(map(_is_sound, kept)) else ()


@cache
def _is_sound(segment: str) -> bool:
    return any(is_letter(char) or char in "!0123456789" for char in segment)


@cache
def _token_readers(digits_are_tones: bool, clicks: bool) -> list[Callable[[str], str]]:
    """For each of the two results of `_token`, a function that remembers it."""

    def result(which: int, token: str) -> str:
        return _token(digits_are_tones, clicks, token)[which]

    return [cache(partial(result, which)) for which in (0, 1)]


def _token(digits_are_tones: bool, clicks: bool, token: str) -> tuple[str, str]:
    """One given segment in its standard shape (empty if silent), and any letters transliterated."""
    parts = unify(token.replace("0\u0338", "∅")).split(".")
    token = ".".join(_grouped_sound(part, clicks) for part in parts)
    if token in _LONE_TOKENS:
        return _LONE_TOKENS[token], ""
    token, transliterated = romanise(token, phonetic=True, among_latin=token[:1] in "εαγδλφυӨ")
    if digits_are_tones:
        token = token.translate(_SUPERSCRIPT)
    token = token.lstrip('*"~$').removeprefix("'" if token[1:] else " ").replace("'", "ʼ")
    token = "".join(c for c in token if _kind(c) in "CVMDNT" or c in '"*~$!∼˞' or c.isdigit())
    return unicodedata.normalize("NFC", token), transliterated


def _grouped_sound(part: str, clicks: bool) -> str:
    """`a/b` is b, and Ø is silence. But `!t/Ø` is a t that only the patterns are to pass over."""
    written, _, meant = part.rpartition("/")
    if meant in _SILENCE:
        meant = written if written.startswith("!") else ""
        clicks = False
    return meant[1:] if not clicks and meant[:1] == "!" and is_letter(meant[1:2] or "!") else meant


@cache
def _kind(char: str) -> str:
    """Consonant, Vowel, Mark, moDifier, preNasal, Tone, tie (=), + or _, break (.), stray (?)."""
    for kind, members in (
        ("T", TONE_DIGITS),
        ("N", PRENASALS),
        ("=", TIE_BARS),
        ("+", "+-="),
        ("_", "_"),
        (".", _PUNCTUATION),
        ("D", "˞"),
    ):
        if char in members:
            return kind
    if is_letter(char):
        return "V" if is_vowel(char) else "C"
    return {"Mn": "M", "Lm": "D"}.get(unicodedata.category(char), "?")


def _read_apostrophes(text: str, meaning: str) -> str:
    """An apostrophe is ejection after a consonant, else stress before one, else a glottal stop.

    IPA's own ʼ is never stress, nor is any where they are known to be sounds.
    """
    if "'" not in text and "ʼ" not in text:
        return text
    if meaning in ("stress", "none"):
        text = text.replace("'", "ˈ")
    chars = list(text)
    before = ""
    for i, char in enumerate(text):
        if char in "'ʼ":
            after = _kind(text[i + 1]) if i + 1 < len(text) else ""
            if before == "C":
                chars[i] = "ʼ"
            elif meaning == "sound" or ("V" in (after, before) and (after != "C" or char == "ʼ")):
                chars[i] = "ʔ"
            elif char == "'":
                chars[i] = "ˈ"
        elif _kind(char) not in "MD":
            before = _kind(char)
    return "".join(chars)


@lru_cache(maxsize=1 << 16)
def _sound_and_tone(piece: str, meaning: str) -> tuple[str, str]:
    """Accents that are no tones mark stress, or length: the macron always, and maybe the acute."""
    sound = "".join(char for char in piece if char not in TIE_BARS)
    tone = ""
    if not is_tone(sound) and (is_vowel(sound) or (meaning == "tone" and sound[0] in "mnŋ")):
        accents = [char for char in sound if char in TONES]
        sound = "".join(char for char in sound if char not in TONES)
        if meaning == "tone":
            tone = "".join(TONES[accent] for accent in accents)
        elif MACRON in accents or (meaning == "length" and ACUTE in accents):
            sound += "ː" * ("ː" not in sound)
    return unicodedata.normalize("NFC", sound), tone


@cache
def _spelt_alone(char: str) -> str:
    """Empty, unless it is a Latin letter, with or without diacritics, whatever stands beside it."""
    text = unify(char.lower())
    is_plain = is_letter(text[:1] or " ") and is_latin(text[0]) and not any(map(is_foreign, text))
    return "".join(map(_spelt, text)) * (is_plain and is_letter(char))


@cache
def _spelt(char: str) -> str:
    if _kind(char) in BOUNDARIES:
        return _kind(char)
    if not is_letter(char):
        return ""
    if char.isascii() or looks_phonetic(char) or char in "βθχð":
        return char.lower()
    return ascii_letters(char) or char
