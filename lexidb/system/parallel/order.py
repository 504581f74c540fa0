"""Keeping results in the order of their tasks."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

Pool = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Works like `map`: lazy and in order, but perhaps on several threads or machines."""


def in_order(submit: Callable[[Any], Any], items: Iterable[Any], ahead: int) -> Iterator[Any]:
    """Futures one by one, with at most `ahead` tasks started, so that memory stays bounded."""
    started: deque[Any] = deque()
    for item in items:
        started.append(submit(item))
        if len(started) >= ahead:
            yield started.popleft()
    while started:
        yield started.popleft()
