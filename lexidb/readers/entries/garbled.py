"""Letters that some earlier program has ruined by a wrong encoding, and control characters."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from lexidb.errors import NeedsOption, option
from lexidb.lexicon.records import Note
from lexidb.readers.entry import Entries, quoted
from lexidb.readers.faults import Fault, Remarks, are_few

CONTROL = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f]")
_ANY_CONTROL = re.compile(f"{CONTROL.pattern}|[\x7f-\x9f]")
_HALF_A_LETTER = re.compile("[Â-Ñâ][\x80-\x9f]|á[\xa0-\xbf][\x80-\x9f]")
_FIELDS = ("language", "meaning", "form", "ipa", "tokens")

_SECOND_BYTES = "€‚ƒ„†‡ˆ‰‹•˜™›Ÿ¡¢£¤¥¦§¨©«¬®¯°±µ¶¸»¼½¾¿"
_GARBLED = re.compile(
    f"[\ufffd\x80-\x9f]|[ÃÂÄÅÆÉÊËÌÎÐÑ][{_SECOND_BYTES}]|[ÃÊË][ªºŠšŽžŒœ´·”²³¹]|[a-z][ÄÅÉÊ][’”›ªšž]|√[©™®º∂§±]"
)
"""The replacement character, controls, and the pairs that UTF-8 turns into as Western text."""
_SUSPECT = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffdÃÂÄÅÆÉÊËÌÎÐÑ√]")
"""All that the patterns above find has one of these."""


def garbled(line: int, text: str) -> Fault | None:
    """The fault of a text, or of the first of several between tabs that has one."""
    cell = next(filter(_GARBLED.search, text.split("\t")), None)
    advice = (
        f"Retype them, or go back to the original file and read that with its {option('encoding')}"
    )
    return Fault(line, f"{cell!r} has garbled letters. {advice}", NeedsOption) if cell else None


def once_each(faults: Iterable[Fault | None]) -> list[Fault]:
    """The first of the faults of each garbled text."""
    return list({fault.message: fault for fault in reversed(list(faults)) if fault}.values())


def mended(entries: Entries, is_utf8: bool, remarks: Remarks) -> Entries:
    """The entries without control characters, and without those whose letters are garbled.

    That is only for slips. If many words are so, or the user chose the encoding, the whole file is
    in doubt.
    """
    columns = {name: getattr(entries, name).copy() for name in _FIELDS}
    doubted = [own for own in columns.values() if _SUSPECT.search("".join(own.tolist()))]
    rows = sorted({at for own in doubted for at, cell in enumerate(own) if _SUSPECT.search(cell)})

    def text(at: int) -> str:
        return "\t".join(own[at] for own in columns.values())

    stray = [
        at for at in rows if _ANY_CONTROL.search(x := text(at)) and not _HALF_A_LETTER.search(x)
    ]
    for at in stray if is_utf8 and are_few(len(stray), len(entries)) else ():
        for own in columns.values():
            if _ANY_CONTROL.search(own[at]):
                remarks.notes.append(control_note(int(entries.line[at]), own[at]))
                own[at] = _ANY_CONTROL.sub("", own[at])
    whole = replace(entries, **columns)
    found = {at: fault for at in rows if (fault := garbled(int(entries.line[at]), text(at)))}
    if not found:
        return whole
    cells = zip(*(getattr(entries, name) for name in _FIELDS), strict=True)
    if not is_utf8 or not are_few(len(found), sum(not "".join(x).isascii() for x in cells)):
        remarks.faults += once_each(found.values())
        return whole
    remarks.faults += [
        x._replace(row=quoted(entries.row[at]) or text(at)) for at, x in found.items()
    ]
    return whole[np.delete(np.arange(len(whole)), list(found))]


def control_note(line: int, text: str) -> Note:
    message = f"A control character was taken out of {text[:200]!r}. Check that no letter is lost."
    return Note(line, "control character", message, text)
