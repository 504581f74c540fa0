"""The notation of laws, and the applier beside a plain one made of regular expressions."""

import random
import re

import pytest

from lexidb.errors import BadLaws
from lexidb.history.laws.derivation import Derivation
from lexidb.history.laws.parsing import parse_laws

CLASSES = {
    "C": "[ptksmnl]",
    "V": "[aiu]",
    "[+nasal]": "[mn]",
    "[+stop]": "[ptk]",
    "V[+high]": "[iu]",
    "{p, s, a}": "[psa]",
}
SOUNDS = "ptksmnlaiu"


def derived(laws, word):
    found = parse_laws(f"X:\n{laws}").laws["X"]
    return " ".join(Derivation(found, [tuple(word.split())]).forms[0])


def random_term(chance, may_repeat=True):
    """As a law has it, and as a regular expression."""
    text, pattern = chance.choice([*CLASSES.items(), *zip(SOUNDS, SOUNDS, strict=True)])
    ways = [(text, pattern)] * 4 + [(f"({text})", f"{pattern}?"), (f"{text}*", f"{pattern}*")]
    return chance.choice([*ways, ("...", ".*")] if may_repeat else ways[:1])


def random_context(chance):
    before, after = ([random_term(chance) for _ in range(chance.randrange(3))] for _ in range(2))
    before[:0], after[len(after) :] = ([("#", x)] * (chance.random() < 0.25) for x in "^$")
    if not before + after:
        after = [random_term(chance, may_repeat=False)]
    text = " ".join([*(x for x, _ in before), "_", *(x for x, _ in after)])
    return text, "".join(x for _, x in before) + "$", "".join(x for _, x in after)


def random_law(chance):
    """Its text, and a function that applies it."""
    target = [random_term(chance, may_repeat=False) for _ in range(chance.choice((0, 1, 1, 2)))]
    result = chance.choices("eoh", k=chance.randrange(not target, 3))
    contexts = [random_context(chance) for _ in range(chance.randrange(not target, 3))]
    unless = [random_context(chance) for _ in range(chance.random() < 0.3)]
    text = f"{' '.join(x for x, _ in target) or '∅'} > {' '.join(result) or '∅'}"
    text += " / " * bool(contexts) + " or ".join(own[0] for own in contexts)
    text += "".join(f" unless {own[0]}" for own in unless)

    def apply(word):
        def holds(own, first, end):
            return re.search(own[1], word[:first]) and re.match(own[2], word[end:])

        found, at = "", 0
        while at <= len(word):
            end = at + len(target)
            is_met = re.match("".join(x for _, x in target), word[at:]) and (
                not contexts or any(holds(own, at, end) for own in contexts)
            )
            if is_met := is_met and not any(holds(own, at, end) for own in unless):
                found += "".join(result)
            found += "" if is_met and target else word[at : at + 1]
            at = end if is_met and target else at + 1
        return found

    return text, apply


@pytest.mark.parametrize("seed", range(4))
def test_the_applier_agrees_with_a_plain_one(seed, monkeypatch):
    for name, more in (("C", "h"), ("V", "eo")):
        monkeypatch.setitem(CLASSES, name, CLASSES[name][:-1] + more + "]")
    chance, changed = random.Random(seed), 0
    for _ in range(150):
        texts, steps = zip(*(random_law(chance) for _ in range(chance.randint(1, 3))), strict=True)
        words = ["".join(chance.choices(SOUNDS, k=chance.randint(1, 7))) for _ in range(25)]
        laws = parse_laws("\n".join(["X:", *texts])).laws["X"]
        assert parse_laws("\n".join(["X:", *map(str, laws)])).laws["X"] == laws
        expected = words
        for step in steps:
            expected = list(map(step, expected))
        found = Derivation(laws, list(map(tuple, words))).forms
        assert list(map("".join, found)) == expected, texts
        changed += sum(map(str.__ne__, words, expected))
    assert changed > 1000


@pytest.mark.parametrize(
    ("laws", "word", "form"),
    [
        ("t > s / _ i\ns > h", "t i s a", "h i h a"),
        ("s > h\nt > s / _ i", "t i s a", "s i h a"),
        ("i > e\nt > s / _ i", "t i", "t e"),
        ("{p, t, k} > {b, d, g} / V _ V", "p a t a k a", "p a d a g a"),
        ("[+stop] > [+voice] / V _ V", "p a t a k a", "p a d a g a"),
        ("V > [+long] / _ #", "m a t a", "m a t aː"),
        ("a > e / _ C* i", "a n t i k a", "e n t i k a"),
        ("V r > r V / C _ C", "g a r d", "g r a d"),
        ("C > ∅ / _ .", "p a k t a r a n", "p a t a r a"),
        ("V[-stress] > ə", "t ˈa t a", "t ˈa t ə"),
        ("a > o", "t ˈa t a", "t ˈo t o"),
        ("¹ > ² / [+voice +stop] V _", "b a ¹ p a ¹", "b a ² p a ¹"),
        ("t > d / V _ V", "m a ¹ + t a", "m a ¹ + d a"),
        ("t > d / + _", "t a t a + t a", "d a t a + d a"),
        ("C > ∅ / _ @", "a t t a k t a", "a t a k t a"),
        ("N = {m, n}\nN > ŋ / _ k", "a n k a m a", "a ŋ k a m a"),
        ("*t -> *s / _ *i  // as in Tongan", "t i", "s i"),
        ("a > a a", "p a", "p a a"),
        ("a > o / a _", "a a a", "a o o"),
        ("k > x unless s _", "s k a k", "s k a x"),
    ],
)
def test_the_notation(laws, word, form):
    assert derived(laws, word) == form


def test_every_mistake_is_reported_by_its_line():
    text = "t > s\nX:\n  t > s / i\n  t s\n  [+nasl] > m\n\n  {p, t} > {b, d, g}\n  a > e / _ {i"
    with pytest.raises(BadLaws) as error:
        parse_laws(text, "a.laws")
    assert [own.line for own in error.value.mistakes] == [1, 3, 4, 5, 7, 8]
    assert "a.laws, line 5" in error.value.message and "nasal" in error.value.message


def test_no_laws_run_without_end():
    with pytest.raises(BadLaws, match="line 10: With this law a word would have more"):
        derived("a > a a\n" * 400, "a")
    with pytest.raises(BadLaws, match="line 502"):
        derived("a > e\n" * 501, "a")
    assert derived("a > e / _ " + "(a) a* ... " * 6 + "t", "a " * 300) == " ".join("a" * 300)
