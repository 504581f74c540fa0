"""From text to segments.

Whatever the input, segments are in NFC, hold no space, hyphen or stress mark, and either include a
sound or are none at all. Boundaries stand only between sounds, one at a time.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from lexidb.records import BOUNDARIES, Segments
from lexidb.sounds.classes import is_tone, is_vowel
from lexidb.sounds.letters import (
    PRENASALS,
    TIE_BARS,
    TONE_DIGITS,
    ascii_letters,
    is_letter,
    looks_phonetic,
    romanise,
    unify,
)


class Segmented(NamedTuple):
    segments: Segments
    transliterated: str = ""
    """The letters of other scripts that were replaced."""
    ignored: str = ""
    """The characters that were left out for making no sense where they stand."""


_ACCENT_TONES = {"\u0301": "⁵", "\u0300": "¹", "\u0304": "³", "\u030c": "¹⁵", "\u0302": "⁵¹"}
_ACCENT_TONES |= {"\u030b": "⁵", "\u030f": "¹"}
_SUPERSCRIPT = str.maketrans("0123456789", TONE_DIGITS)
_PUNCTUATION = 'ˈˌ.*?!"“”„«»‹›()[]{}<>⟨⟩/|‖‿·…,;~¡¿%†'
_WORD_BREAK = re.compile(r"\.{3,}|…|[\s#]")
_AFFRICATE = re.compile("[tʈ][\u032a\u0320]?(?=[sʃɕʂɬ])|[dɖ][\u032a\u0320]?(?=[zʒʑʐɮ])|p(?=f)")
_GLOTTAL_MARK = re.compile(r"(?<=[^\W\d_])\?(?=[^\W\d_])")
_CLICK_MARK = re.compile(r"(?:!|\|\|?)(?=[^\W\d_])")
_CLICKS = {"!": "ǃ", "|": "ǀ", "||": "ǁ"}
_LENGTH_DOT = re.compile("(?<=[aeiouæɑɔəɛɨɪʊʌ])([\u0300-\u036f]*)[·∙ꞏ]")
# Over the kinds of `_kind`. A modifier with nothing before it goes with the sound after it.
_SEGMENT = re.compile(
    r"T+|[+_]|(?:N(?=C)|[DN]+)?[CV](?:[MD]*=[CV]|[MD]|N(?!C))*|(?P<stray>[^.])|\."
)
_ASJP_SYMBOL = re.compile(r'[A-Za-z0-9!]["*]*|[~$]["*]*|.', re.DOTALL)
_ASJP_FALSE_FRIENDS = {"y": "j", "j": "dʒ", "c": "ts"}


def from_tokens(text: str, digits_are_tones: bool = True) -> Segmented:
    """Segments as the source gave them, between spaces. If digits are no tones, they are ASJP's."""
    tokens = [_token(token, digits_are_tones) for token in text.split()]
    return Segmented(
        _tidy([segment for segment, _ in tokens]), "".join([letters for _, letters in tokens])
    )


def from_ipa(text: str, accents_are_tones: bool = False) -> Segmented:
    """Segment a phonetic transcription. Accents that are no tones mark stress, or length (ā)."""
    text, transliterated = romanise(unify(text.lower()), phonetic=True)
    text = _CLICK_MARK.sub(lambda mark: _CLICKS[mark[0]], _LENGTH_DOT.sub(r"\1ː", text))
    text = _WORD_BREAK.sub("_", _GLOTTAL_MARK.sub("ʔ", text)).translate(_SUPERSCRIPT)
    text = _AFFRICATE.sub(rf"\g<0>{TIE_BARS[0]}", _read_apostrophes(text))
    segments: list[str] = []
    ignored = ""
    for match in _SEGMENT.finditer("".join(map(_kind, text))):
        kinds, piece = match[0], text[match.start() : match.end()]
        if match["stray"]:
            ignored += piece
        elif kinds in BOUNDARIES:
            segments.append(kinds)
        elif kinds != ".":
            segments += _sound_and_tone(piece, accents_are_tones)
    return Segmented(_tidy(segments), transliterated, ignored)


def from_spelling(text: str) -> Segmented:
    """One segment a letter, in lower case and without diacritics."""
    text, transliterated = romanise(unify(text.lower()), phonetic=False)
    letters = "".join(map(_spelt, _WORD_BREAK.sub("_", text)))
    return Segmented(_tidy(letters), transliterated)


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
    renamed = [
        s if s.strip('"*')[1:] else _ASJP_FALSE_FRIENDS.get(s[0], s[0]) + s[1:] for s in segments
    ]
    return Segmented(_tidy(renamed), "", ignored)


def a_to_z(text: str) -> Segments:
    """The text in the 26 letters of the papers' experiments, its words joined."""
    letters = filter(is_letter, unicodedata.normalize("NFD", text.lower()))
    return tuple("".join(c if c.isascii() else ascii_letters(c) for c in letters))


def has_accent_tones(words: Iterable[str]) -> bool:
    """Whether a language's accents are tones: unlike stress, they often fall twice in a word."""
    accented = twice = 0
    for word in words:
        for part in [] if word.isascii() else unicodedata.normalize("NFD", word).split():
            count = sum(part.count(accent) for accent in "\u0301\u0300\u030c\u0302")
            accented += count > 0
            twice += count > 1
    return twice * 20 > accented


def _tidy(segments: Iterable[str]) -> Segments:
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


@lru_cache(maxsize=1 << 16)
def _is_sound(segment: str) -> bool:
    return any(is_letter(char) or char in "!0123456789" for char in segment)


@lru_cache(maxsize=1 << 16)
def _token(token: str, digits_are_tones: bool) -> tuple[str, str]:
    """One given segment in its standard shape (empty if silent), and any letters transliterated."""
    token = ".".join(part.rpartition("/")[2] for part in unify(token).split("."))
    if token in ("+", "=", "_", "#", "?", "|"):
        return {"=": "+", "#": "_", "?": "ʔ", "|": "ǀ"}.get(token, token), ""
    token, transliterated = romanise(token, phonetic=True, among_latin=token[:1] in "εαγδλφυӨ")
    if digits_are_tones:
        token = token.translate(_SUPERSCRIPT)
    token = token.lstrip('*"~$').removeprefix("'" if token[1:] else " ").replace("'", "ʼ")
    token = "".join(c for c in token if _kind(c) in "CVMDNT" or c in '"*~$!∼˞' or c.isdigit())
    return ("" if token in ("Ø", "∅") else unicodedata.normalize("NFC", token)), transliterated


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


def _read_apostrophes(text: str) -> str:
    """An apostrophe is ejection after a consonant, else stress before one, else a glottal stop.

    IPA's own ʼ is never stress.
    """
    if "'" not in text and "ʼ" not in text:
        return text
    chars = list(text)
    before = ""
    for i, char in enumerate(text):
        if char in "'ʼ":
            after = _kind(text[i + 1]) if i + 1 < len(text) else ""
            if before == "C":
                chars[i] = "ʼ"
            elif "V" in (after, before) and (after != "C" or char == "ʼ"):
                chars[i] = "ʔ"
            elif char == "'":
                chars[i] = "ˈ"
        elif _kind(char) not in "MD":
            before = _kind(char)
    return "".join(chars)


@lru_cache(maxsize=1 << 16)
def _sound_and_tone(piece: str, accents_are_tones: bool) -> tuple[str, ...]:
    sound = "".join(char for char in piece if char not in TIE_BARS)
    tone = ""
    if not is_tone(sound) and (is_vowel(sound) or (accents_are_tones and sound[0] in "mnŋ")):
        accents = [char for char in sound if char in _ACCENT_TONES]
        sound = "".join(char for char in sound if char not in _ACCENT_TONES)
        if accents_are_tones:
            tone = "".join(_ACCENT_TONES[accent] for accent in accents)
        elif "\u0304" in accents and "ː" not in sound:
            sound += "ː"
    return unicodedata.normalize("NFC", sound), tone


@cache
def _spelt(char: str) -> str:
    if _kind(char) in BOUNDARIES:
        return _kind(char)
    if not is_letter(char):
        return ""
    if char.isascii() or looks_phonetic(char) or char in "βθχð":
        return char.lower()
    return ascii_letters(char) or char
