"""Letters that some earlier program has already ruined by a wrong encoding."""

import re
from collections.abc import Sequence

from lexidb.readers.entry import Entry
from lexidb.readers.faults import Fault

_SECOND_BYTES = "€‚ƒ„†‡ˆ‰‹•˜™›Ÿ¡¢£¤¥¦§¨©«¬®¯°±µ¶¸»¼½¾¿"
_GARBLED = re.compile(
    f"[\ufffd\x80-\x9f]|[ÃÂÄÅÆÉÊËÌÎÐÑ][{_SECOND_BYTES}]|[ÃÊË][ªºŠšŽžŒœ´·”²³¹]|[a-z][ÄÅÉÊ][’”›ªšž]|√[©™®º∂§±]"
)
"""The replacement character, controls, and the pairs that UTF-8 turns into as Western text."""
_FIRST_LETTERS = frozenset("\ufffdÃÂÄÅÆÉÊËÌÎÐÑ√").union(map(chr, range(0x80, 0xA0)))


def garbled_words(entries: Sequence[Entry]) -> list[Fault]:
    texts = [f"{e.language}\t{e.meaning}\t{e.form}\t{e.ipa}\t{e.tokens}" for e in entries]
    if _FIRST_LETTERS.isdisjoint("".join(texts)):
        return []
    advice = "Retype them, or go back to the original file and read that with its --encoding"
    faults: dict[str, Fault] = {}
    for entry, text in zip(entries, texts, strict=True):
        if not _FIRST_LETTERS.isdisjoint(text) and _GARBLED.search(text):
            cell = next(filter(_GARBLED.search, text.split("\t")))
            faults.setdefault(
                cell, Fault(entry.line, f"{cell!r} has garbled letters. {advice}", True)
            )
    return list(faults.values())
