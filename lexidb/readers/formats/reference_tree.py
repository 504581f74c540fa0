"""A tree in Newick, such as Glottolog's, with the languages of a word list found in it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from anyascii import anyascii

from lexidb.errors import BadFile
from lexidb.evaluate.trees import TreeShape
from lexidb.lexicon.arrays import NOWHERE
from lexidb.lexicon.names import header_key, listed
from lexidb.lexicon.records import Language
from lexidb.readers.source import Source

_GLOTTOCODE = re.compile(r"\b[a-z0-9]{4}\d{4}\b")
_Clade = tuple[str, list["_Clade"]]


def read_reference(path: Path, languages: Sequence[Language], taxa: Sequence[str]) -> TreeShape:
    """A language is found by its name, by its name in exports (`taxa`), or by its Glottocode."""
    parents, labels = _nodes(Source(path))
    inner, places = set(parents), defaultdict(list)
    for node, label in enumerate(labels):
        name = label.partition(" [")[0]
        keys = [label, _loose(name)] * (node not in inner) + _GLOTTOCODE.findall(label)
        for key in set(keys):
            places[key].append(node)
    at: list[list[int]] = [[] for _ in labels]
    for number, (language, taxon) in enumerate(zip(languages, taxa, strict=True)):
        keys = [language.name, taxon, language.glottocode or "", _loose(language.name)]
        if found := next((places[key] for key in keys if key and len(places[key]) == 1), None):
            at[found[0]].append(number)
    if sum(map(len, at)) < 4:
        tips = [label for node, label in enumerate(labels) if node not in inner]
        raise BadFile(
            f"To compare trees takes four languages that both have, by name or Glottocode. "
            f"{path.name} has {sum(map(len, at))} of these, among {listed(tips, 4)}."
        )
    return TreeShape(parents, at)


def _nodes(source: Source) -> tuple[list[int], list[str]]:
    """Several trees, one a family, hang from one root."""
    if not source.text.lstrip().startswith(("(", "[")):
        raise BadFile(f"{source.name} is no tree in Newick, which looks like ((A,B),(C,D));")
    try:
        waiting = [(tree, 0) for tree in _trees(source.text.strip())]
    except (ValueError, AssertionError) as error:
        raise BadFile(f"{source.name} is no tree in Newick: {error}.") from None
    parents, labels = [NOWHERE], [""]
    while waiting:
        (label, children), parent = waiting.pop()
        waiting += [(child, len(parents)) for child in children]
        parents.append(parent)
        labels.append(label)
    return parents, labels


def _trees(text: str) -> list[_Clade]:
    """From newick's tokens, in one pass. Its own parser copies them all again at each level."""
    from newick import NewickString, Node

    opened: list[list[_Clade]] = [[]]
    names, children, in_length = list[str](), list[_Clade](), False
    for token in NewickString(text.removesuffix(";") + ";"):
        mark = token.char
        if names[1:] or (mark == "(" and children) or (mark == "," and not opened[1:]):
            raise ValueError("Node names must not contain whitespace or punctuation")
        if mark == "(":
            opened.append([])
            names, in_length = [], False
        elif mark in (",", ")", ";"):
            if (mark == ";") != (len(opened) == 1):
                raise ValueError("different number of opening and closing braces")
            opened[-1].append(("".join(Node(x).unquoted_name or "" for x in names), children))
            names, children, in_length = [], opened.pop() if mark == ")" else [], False
        elif mark == ":":
            in_length = True
        elif not (in_length or mark.isspace() or mark[0] == "["):
            names.append(mark)
    return [tree for tree in opened[0] if any(tree)]


def _loose(name: str) -> str:
    return header_key(anyascii(name))
