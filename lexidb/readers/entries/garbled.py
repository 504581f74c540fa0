"""Letters that some earlier program has ruined by a wrong encoding, and control characters."""

import re
from collections.abc import Sequence

from lexidb.lexicon.records import Note
from lexidb.readers.entry import Entry
from lexidb.readers.faults import Fault, are_few

CONTROL = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f]")
_ANY_CONTROL = re.compile(f"{CONTROL.pattern}|[\x7f-\x9f]")
_HALF_A_LETTER = re.compile("[Â-Ñâ][\x80-\x9f]|á[\xa0-\xbf][\x80-\x9f]")
_FIELDS = ("language", "meaning", "form", "ipa", "tokens")

_SECOND_BYTES = "€‚ƒ„†‡ˆ‰‹•˜™›Ÿ¡¢£¤¥¦§¨©«¬®¯°±µ¶¸»¼½¾¿"
_GARBLED = re.compile(
    f"[\ufffd\x80-\x9f]|[ÃÂÄÅÆÉÊËÌÎÐÑ][{_SECOND_BYTES}]|[ÃÊË][ªºŠšŽžŒœ´·”²³¹]|[a-z][ÄÅÉÊ][’”›ªšž]|√[©™®º∂§±]"
)
"""The replacement character, controls, and the pairs that UTF-8 turns into as Western text."""
_FIRST_LETTERS = frozenset("\ufffdÃÂÄÅÆÉÊËÌÎÐÑ√").union(map(chr, range(0x80, 0xA0)))


def garbled_words(entries: Sequence[Entry]) -> list[Fault]:
    """One fault for each garbled text."""
    return list({fault.message: fault for _, fault in reversed(_garbled(entries))}.values())


def mended(entries: list[Entry], is_utf8: bool) -> tuple[list[Entry], list[Note], list[Fault]]:
    """The entries without control characters, and without those whose letters are garbled.

    That is only for slips. If many words are so, or the user chose the encoding, the whole file is
    in doubt.
    """
    texts = list(map(_text, entries))
    whole, notes = "".join(texts), []
    if _FIRST_LETTERS.isdisjoint(whole) and not _ANY_CONTROL.search(whole):
        return entries, [], []
    stray = [
        entry
        for entry, text in zip(entries, texts, strict=True)
        if _ANY_CONTROL.search(text) and not _HALF_A_LETTER.search(text)
    ]
    for entry in stray if is_utf8 and are_few(len(stray), len(entries)) else ():
        for name in _FIELDS:
            if _ANY_CONTROL.search(cell := getattr(entry, name)):
                notes.append(control_note(entry.line, cell))
                setattr(entry, name, _ANY_CONTROL.sub("", cell))
    found = _garbled(entries)
    if not is_utf8 or not are_few(len(found), sum(not text.isascii() for text in texts)):
        return entries, notes, garbled_words(entries)
    gone = {id(entry) for entry, _ in found}
    faults = [fault._replace(row=entry.quoted() or _text(entry)) for entry, fault in found]
    return [entry for entry in entries if id(entry) not in gone], notes, faults


def control_note(line: int, text: str) -> Note:
    message = f"A control character was taken out of {text[:200]!r}. Check that no letter is lost."
    return Note(line, "control character", message, text)


def _text(entry: Entry) -> str:
    return f"{entry.language}\t{entry.meaning}\t{entry.form}\t{entry.ipa}\t{entry.tokens}"


def _garbled(entries: Sequence[Entry]) -> list[tuple[Entry, Fault]]:
    advice = "Retype them, or go back to the original file and read that with its --encoding"
    found = []
    for entry in entries:
        if not _FIRST_LETTERS.isdisjoint(text := _text(entry)) and _GARBLED.search(text):
            cell = next(filter(_GARBLED.search, text.split("\t")))
            found.append(
                (entry, Fault(entry.line, f"{cell!r} has garbled letters. {advice}", True))
            )
    return found
