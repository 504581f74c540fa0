"""The senses of a gloss."""

import re

ASIDE = re.compile(r"[(\[{（][^()\[\]{}（）]*(?:[)\]}）]|$)")
_BETWEEN = re.compile(r"[,;/，；、]|\s\d+[.)]\s")


def senses_of(gloss: str) -> list[str]:
    """`house; family (extended)` has the senses `house` and `family`."""
    bare = ASIDE.sub(" ", ASIDE.sub(" ", gloss.replace("_", " ")))
    return [own for part in _BETWEEN.split(bare) if (own := " ".join(part.split()))]
