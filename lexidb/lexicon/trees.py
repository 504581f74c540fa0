"""Family trees, as they are stored and written."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Node(NamedTuple):
    """In a list of them, parents come before their children, and the root is first."""

    parent: int
    length: float
    language: int | None
    support: float | None = None


class FamilyTree(NamedTuple):
    nodes: list[Node]
    resamplings: int = 0
    by_likelihood: int = 0

    @classmethod
    def of_one(cls, language: int) -> "FamilyTree":
        return cls([Node(-1, 0.0, language)])

    @property
    def languages(self) -> list[int]:
        return [node.language for node in self.nodes if node.language is not None]

    def numbered(self, numbers: Sequence[int] | Mapping[int, int]) -> "FamilyTree":
        """With another number for each language."""
        nodes = [
            node if node.language is None else node._replace(language=numbers[node.language])
            for node in self.nodes
        ]
        return self._replace(nodes=nodes)
