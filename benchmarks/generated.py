"""Made-up word lists of any size, the same for the same seed."""

import random
from pathlib import Path

CONSONANTS, VOWELS = "bcdfghjklmnprstvwz", "aeiou"


def root(chance: random.Random, syllables: tuple[int, int] = (2, 4)) -> str:
    return "".join(
        chance.choice(CONSONANTS) + chance.choice(VOWELS) + chance.choice(["", "", *"nrs"])
        for _ in range(chance.randint(*syllables))
    )


def descendant(chance: random.Random, word: str) -> str:
    """The word with about one letter in five changed or lost."""
    letters = (
        chance.choice(["", *(VOWELS if letter in VOWELS else CONSONANTS)])
        if chance.random() < 0.2
        else letter
        for letter in word
    )
    return "".join(letters) or word


def family(path: Path, languages: int, meanings: int, seed: int = 0, roots: int = 3) -> Path:
    """A long table in which each word descends from one of a few roots of its meaning."""
    chance = random.Random(seed)
    rows = ["DOCULECT\tCONCEPT\tFORM\tCOGID"]
    for meaning in range(meanings):
        stock = [root(chance) for _ in range(roots)]
        for language in range(languages):
            which = chance.randrange(roots)
            word = descendant(chance, stock[which])
            rows.append(f"L{language}\tM{meaning}\t{word}\t{meaning * roots + which + 1}")
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")
    return path


def dictionaries(path: Path, languages: int, entries: int, seed: int = 0) -> Path:
    """Related dictionaries with regular sound changes. Each words its glosses in its own way.

    A third of the entries have no cognate, and a tenth have changed their meaning altogether.
    """
    chance = random.Random(seed)
    senses = [root(chance, (3, 3)) for _ in range(2 * entries)]
    stock = [(root(chance, (2, 3)), chance.sample(senses, 3)) for _ in range(entries)]
    rows = ["DOCULECT\tGLOSS\tFORM\tCOGID"]
    for language in range(languages):
        shifted = chance.sample(CONSONANTS, 4)
        laws = str.maketrans(dict(zip(shifted, chance.sample(CONSONANTS, 4), strict=True)))
        for number, (word, own) in enumerate(stock, 1):
            gloss = [own[0], *chance.sample(own[1:], chance.randrange(3)), chance.choice(senses)]
            if chance.random() < 1 / 3:
                word, number = root(chance, (2, 3)), entries + len(rows)
            elif chance.random() < 0.1:
                gloss = chance.sample(senses, 2)
            rows.append(f"L{language}\t{'; '.join(gloss)}\t{word.translate(laws)}\t{number}")
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")
    return path
