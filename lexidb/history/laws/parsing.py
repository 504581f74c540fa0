"""From a file of laws to each language's laws. Every mistake is reported, with its line."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from lexidb.errors import BadLaws, Mistake, suggestion
from lexidb.history.laws.notation import (
    ANYTHING,
    EDGE,
    NOTHING,
    PLAIN,
    RESERVED,
    SAME,
    SIGNS,
    SYLLABLE,
    WORDS,
    Context,
    Law,
    Output,
    SoundClass,
    Term,
)
from lexidb.lexicon.names import name_key
from lexidb.sounds.distinctive import CHANGEABLE, FEATURES, Feature, features_of
from lexidb.sounds.segmenter import from_tokens
from lexidb.sounds.stress import stress_of

MOST_CHARACTERS, MOST_LAWS, MOST_LAWS_IN_ALL = 2_000_000, 500, 100_000
MOST_SOUNDS, MOST_CONTEXTS, MOST_ELEMENTS, MOST_CHOICES = 8, 12, 20, 200
_MOST_MISTAKES = 20
_QUOTED = r'"(?:[^"]|"")+"'
_TOKEN = re.compile(rf"{_QUOTED}|\[[^\[\]]*\]|\.\.\.|(?<=[^\s{{(,>/_])\*|{PLAIN}|[^\s*]")
_COMMENT = re.compile(rf'((?:{_QUOTED}|[^"])*?)//')
_NAME = re.compile(rf"\s*({_QUOTED}|[^,]+)")
_DEFINITION = re.compile(r"(\w+)\s*=(?!>)(.*)")
_ARROW = re.compile(rf"({_QUOTED})|[-=]+>|[→⟶⇒]")
_FEATURE = re.compile(r"\s*([-+−–]?)\s*([^\s,+−–-]+)\s*,?\s*")
_SPELLINGS = {"…": ANYTHING, "$": SYLLABLE, "&": "and", "|": "or", "Ø": NOTHING, "0": NOTHING}
_FEATURE_SPELLINGS = {
    **{"voiced": "voice", "rounded": "round", "stressed": "stress", "syllabic": "vowel"},
    **{"plosive": "stop", "length": "long", "consonantal": "consonant"},
    **{name.replace("ized", "ised"): name for name in FEATURES},
}


class LawFile(NamedTuple):
    laws: dict[str, list[Law]]
    """By language, in the order in which the file first names them."""
    headings: dict[str, int]
    """The line on which it does."""


class _Wrong(Exception):
    """What is wrong with one line."""


def parse_laws(text: str, name: str = "The laws") -> LawFile:
    if len(text) > MOST_CHARACTERS:
        raise BadLaws(name, [Mistake(1, f"The limit is {MOST_CHARACTERS:,} characters.")])
    file, mistakes = _File(), list[Mistake]()
    for number, line in enumerate(re.split("\r\n|[\r\n]", text), 1):
        comment = _COMMENT.match(line) if "//" in line else None
        try:
            file.read((comment[1] if comment else line).strip(" \t\ufeff\u00a0"), number)
        except _Wrong as error:
            mistakes.append(Mistake(number, str(error)))
            if len(mistakes) == _MOST_MISTAKES:
                break
    if mistakes:
        raise BadLaws(name, mistakes)
    return file.found


def parse_context(text: str) -> tuple[Context, ...]:
    """Contexts by themselves, as they would follow the slash of a law."""
    try:
        return _Line(text.strip().removeprefix("/"), {}).contexts("or")
    except _Wrong as error:
        raise BadLaws("The context", [Mistake(1, str(error))]) from None


class _File:
    def __init__(self) -> None:
        self.found, self._classes = LawFile({}, {}), dict[str, Term]()
        self._languages: list[str] | None = None
        self._names, self._count = dict[str, str](), 0

    def read(self, line: str, number: int) -> None:
        if not line.strip():
            return
        if line.endswith(":") and not re.search("[>→=]", re.sub(_QUOTED, "", line)):
            names = filter(None, (_unquoted(own.strip()) for own in _NAME.findall(line[:-1])))
            self._languages = list(
                dict.fromkeys(self._names.setdefault(name_key(own), own) for own in names)
            )
            for name in self._languages:
                self.found.laws.setdefault(name, [])
                self.found.headings.setdefault(name, number)
            if not self._languages:
                raise _Wrong("Put the name of a language before the colon.")
        elif definition := _DEFINITION.fullmatch(line):
            self._define(*definition.groups())
        else:
            self._add(_Line(line, self._classes).law(number))

    def _define(self, name: str, members: str) -> None:
        if not name[0].isupper():
            raise _Wrong(
                "The name of a class starts with a capital, as in N = {m, n}. A law has > in it."
            )
        if name in RESERVED:
            raise _Wrong(f"{name} has a fixed meaning. Give your class another name.")
        inner = members.strip()
        line = _Line(inner if inner[:1] == "{" else f"{{{inner}}}", self._classes)
        self._classes[name] = line.element()
        line.end()

    def _add(self, law: Law) -> None:
        if self._languages is None:
            self._languages = []
            raise _Wrong("Say first whose laws these are, with a line such as: Tongan:")
        self._count += len(self._languages)
        if self._count > MOST_LAWS_IN_ALL:
            raise _Wrong(f"All languages together have at most {MOST_LAWS_IN_ALL:,} laws.")
        for name in self._languages:
            self.found.laws[name].append(law)
            if len(self.found.laws[name]) == MOST_LAWS + 1:
                raise _Wrong(f"A language has at most {MOST_LAWS} laws, and {name} has more.")


class _Line:
    def __init__(self, text: str, classes: Mapping[str, Term]) -> None:
        text = _ARROW.sub(lambda x: x[1] or " > ", text.replace("…", " ... "))
        self._tokens = [
            (_SPELLINGS.get(x[0], x[0]), bool(text[x.start() - 1 : x.start()].strip()))
            for x in reversed(list(_TOKEN.finditer(re.sub("(?<=[CV}\\]])₀", "*", text))))
        ]
        """From the last, each with whether it is written directly after the one before it."""
        self._classes = classes

    def law(self, number: int) -> Law:
        if all(token != ">" for token, _ in self._tokens):
            raise _Wrong(
                "This is neither a law, such as t > s / _ i, nor a language, such as Tongan:"
            )
        target = self._sequence()
        self._expect(">")
        result = self._sequence()
        contexts: tuple[Context, ...] = ()
        if self._next in ("/", "unless"):
            link = "or" if self._take() == "/" else "unless"
            contexts = self.contexts(self._take() if self._next == "unless" else link)
        self.end()
        if not (target and result):
            raise _Wrong(f"A law has sounds on both sides of >. Write {NOTHING} for no sound.")
        target, result = (() if x == (Term.of(NOTHING),) else x for x in (target, result))
        _check_change(target, result, contexts)
        return Law(target, _outcomes(target, result), contexts, number)

    def contexts(self, link: str) -> tuple[Context, ...]:
        found = []
        while True:
            before = self._sequence()
            if self._next != "_":
                raise _Wrong("A context needs _ to show where the sound stands, as in / V _ V.")
            self._take()
            found.append(_checked(Context(before, self._sequence(), link)))
            if self._next not in (*WORDS, ","):
                break
            word = self._take().replace(",", "or")
            if link == "unless" and word == "and":
                raise _Wrong("After `unless`, each context is an exception. Join them with `or`.")
            link = "unless" if link == "unless" else word
        self.end()
        if len(found) > MOST_CONTEXTS:
            raise _Wrong(f"A law has at most {MOST_CONTEXTS} contexts.")
        return tuple(found)

    def end(self) -> None:
        if self._next == ">":
            raise _Wrong("A law has just one >. Write each change on a line of its own.")
        if self._next == ",":
            raise _Wrong("Put sounds that change alike in braces, as in {i, u} > ∅.")
        if self._tokens:
            raise _Wrong(f"{self._next} is out of place here.")

    def element(self) -> Term:
        if self._next == "(":
            self._take()
            found = Term(self._choices(), "optional")
            if self._next != ")":
                raise _Wrong("Round brackets hold one optional sound, as in (C).")
            self._take()
            return found
        choices = self._choices()
        return Term(choices, "any" if self._next == "*" and self._take() else "once")

    @property
    def _next(self) -> str:
        return self._tokens[-1][0] if self._tokens else ""

    def _take(self) -> str:
        return self._tokens.pop()[0]

    def _expect(self, token: str) -> None:
        if self._next != token:
            self.end()
        self._take()

    def _sequence(self) -> tuple[Term, ...]:
        found = []
        while self._next not in ("", ">", "/", "_", ",", *WORDS):
            found.append(self.element())
        return tuple(found)

    def _choices(self) -> tuple[SoundClass, ...]:
        if self._next == "{":
            self._take()
            found: tuple[SoundClass, ...] = ()
            while self._next != "}" and len(found) <= MOST_CHOICES:
                if self._next in ("", ">", "/", "_"):
                    raise _Wrong("A { has no } to close it.")
                found += self._with_features(self._single())
                if self._next == ",":
                    self._take()
                elif self._next != "}" and self._next not in ("", ">", "/", "_"):
                    raise _Wrong("Put commas between the sounds of a set, as in {p, t, k}.")
            if not 0 < len(found) <= MOST_CHOICES:
                raise _Wrong(f"A set has from 1 to {MOST_CHOICES} sounds.")
            self._take()
            return self._with_features(found)
        return self._with_features(self._single())

    def _single(self) -> tuple[SoundClass, ...]:
        token = self._take() if self._tokens else "the end of the line"
        if token in (*SIGNS, "C", "V"):
            return (SoundClass(kind=token),)
        if token in self._classes:
            return self._classes[token].choices
        if token[0] == "[" and token[1:]:
            return (SoundClass(features=_features(token)),)
        if token == "[":
            raise _Wrong("A [ has no ] to close it.")
        if not re.fullmatch(f"{_QUOTED}|{PLAIN}", token):
            raise _Wrong(f"A sound was expected, and not {token}.")
        return (SoundClass(_segment(token)),)

    def _with_features(self, choices: tuple[SoundClass, ...]) -> tuple[SoundClass, ...]:
        if not (self._next[:1] == "[" and self._next[1:] and self._tokens[-1][1]):
            return choices
        if any(own.kind in SIGNS for own in choices):
            return choices
        more = _features(self._take())
        return tuple(own._replace(features=own.features + more) for own in choices)


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def _segment(token: str) -> str:
    """As the importer would store it, but with its stress mark."""
    if token == NOTHING or token[0] == '"':
        return unicodedata.normalize("NFC", _unquoted(token))
    if len(token) > 1 and (set(token[1:]) & set("CV") or (token[0] in "CV" and token.isalpha())):
        raise _Wrong(f"Put spaces between the sounds of {token}, as in V C V.")
    if re.fullmatch(r"[A-Z][A-Za-z]{2,}:?", token):
        raise _Wrong(
            f"{token} is neither a sound nor a class. A class is defined above the law, as in "
            "Nasal = {m, n}, and the name of a language stands on a line of its own."
        )
    found = from_tokens(f"a {token}", clicks=True).segments[1:]  # A tone alone would be no word.
    if len(found) != 1 or token.endswith("-"):
        raise _Wrong(f"{token} is not one sound. The edge of a word is written #.")
    return stress_of(token) + found[0]


def _features(token: str) -> tuple[Feature, ...]:
    found = []
    if _FEATURE.sub("", token[1:-1]).strip():
        raise _Wrong(f"{token} is no list of features, such as [+stop -voice].")
    for sign, typed in _FEATURE.findall(token[1:-1]):
        name = _FEATURE_SPELLINGS.get(typed.lower(), typed.lower())
        if name not in FEATURES:
            raise _Wrong(f"There is no feature {typed!r}.{suggestion(typed, FEATURES)}")
        found.append(Feature(name, sign in ("", "+")))
    return tuple(found)


def _checked(context: Context) -> Context:
    for outwards in (context.before[::-1], context.after):
        if len(outwards) > MOST_ELEMENTS:
            raise _Wrong(f"A context has at most {MOST_ELEMENTS} sounds on each side.")
        if any(own.segment == NOTHING for element in outwards for own in element.choices):
            raise _Wrong(f"{NOTHING} cannot stand in a context. Write (C) for an optional sound.")
        if Term.named(EDGE) in outwards[:-1]:
            raise _Wrong("Nothing can stand beyond #, which is the edge of the word.")
    return context


def _check_change(
    target: tuple[Term, ...], result: tuple[Term, ...], contexts: tuple[Context, ...]
) -> None:
    if max(len(target), len(result)) > MOST_SOUNDS:
        raise _Wrong(f"A law has at most {MOST_SOUNDS} sounds on each side of >.")
    for element in (*target, *result):
        if element.times != "once" or any(map(element.names, SIGNS)):
            raise _Wrong(f"{element} can stand only in a context, after the slash.")
    lone = (
        *(own for x in target for own in x.choices),
        *(x.choices[0] for x in result if not x.choices[1:]),
    )
    if any(own.segment == NOTHING for own in lone):
        raise _Wrong(f"{NOTHING} stands alone on its side of >.")
    sides = [element for own in contexts for element in (*own.before, *own.after)]
    if not target and not (result and sides):
        raise _Wrong(f"An insertion needs a sound and a context, as in {NOTHING} > ʔ / # _ V.")
    if not target and any(element.names(SAME) for element in sides):
        raise _Wrong(f"{SAME} is the sound that changes, and an insertion has none.")


def _outcomes(target: tuple[Term, ...], result: tuple[Term, ...]) -> tuple[Output, ...]:
    """Each set or class of the result is paired with the element of the target that it is of."""
    found = list[Output]()
    for place, element in enumerate(result):
        first = element.choices[0]
        if unfit := [x for x, _ in first.features if x not in CHANGEABLE and element not in target]:
            raise _Wrong(f"A law cannot change the feature {unfit[0]}. Name the new sounds.")
        if first.segment and not element.choices[1:]:
            found.append(Output(element))
            continue
        fitting = [at for at, own in enumerate(target) if _is_source(own, element)]
        fitting = [at for at in fitting if target[at] == element] or fitting
        unused = [at for at in fitting if at not in [own.source for own in found]] or fitting
        if len(result) == len(target) and place in unused:
            unused = [place]
        if not unused and element.choices[1:]:
            raise _Wrong(
                f"{element} needs a set of as many sounds before >, as in {{p, t}} > {{b, d}}."
            )
        if not unused or (unused[1:] and not (first.kind or element.choices[1:])):
            raise _Wrong(
                f"It is not clear which sound becomes {element}. Name its class on both sides, "
                "as in V n > V[+nasal]."
            )
        found.append(Output(element, unused[0]))
    return tuple(found)


def _is_source(source: Term, written: Term) -> bool:
    if written.choices[1:]:
        is_listed = all(own.segment for own in written.choices)
        return source == written or (is_listed and len(source.choices) == len(written.choices))
    kind = {"C": "consonant", "V": "vowel"}.get(written.choices[0].kind)
    return kind is None or all(
        own.kind == written.choices[0].kind or kind in features_of(own.segment)
        for own in source.choices
    )
