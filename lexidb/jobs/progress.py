"""How a job tells its caller how far it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with what is being done, how much is done, and of how much (None if unknown)."""


def silent(stage: str, done: int, total: int | None) -> None:
    """Show nothing."""
