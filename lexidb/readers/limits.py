"""The largest input that is read. Each limit is far above any published word list."""

from lexidb.errors import LexidbError

FILE_BYTES = 250_000_000
UNPACKED_BYTES = 500_000_000
SHEET_CELLS = 20_000_000
WORD_CHARACTERS = 1_000
WORD_SEGMENTS = 200
NAME_CHARACTERS = 500
WORDS_A_MEANING = 20_000


def check_size(name: str, size: int, *, unpacked: bool = False) -> None:
    limit = UNPACKED_BYTES if unpacked else FILE_BYTES
    if size > limit:
        raise LexidbError(
            f"{name} is too large: {size / 1e6:,.0f} MB{' unpacked' if unpacked else ''}, "
            f"and the limit is {limit / 1e6:,.0f} MB."
        )
