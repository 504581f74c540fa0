"""The largest input that is read. Each limit is far above any published word list."""

from math import ceil

from lexidb.errors import OverLimit

FILE_BYTES = 250_000_000
UNPACKED_BYTES = 500_000_000
TABLE_CELLS = 30_000_000
CELL_CHARACTERS = 2_000
WORD_SEGMENTS = 200
NAME_CHARACTERS = 500
WORDS_A_MEANING = 20_000
XML_DEPTH = 100


def check_cells(name: str, cells: int) -> None:
    if cells > TABLE_CELLS:
        raise OverLimit(f"{name} is too large: the limit is {TABLE_CELLS:,} cells.")


def check_synonyms(meaning: str, words: int) -> None:
    if words > WORDS_A_MEANING:
        raise OverLimit(
            f"{meaning!r} would have {words:,} words; the limit is {WORDS_A_MEANING:,}."
        )


def check_size(name: str, size: int, *, unpacked: bool = False) -> None:
    limit = UNPACKED_BYTES if unpacked else FILE_BYTES
    if size > limit:
        raise OverLimit(
            f"{name} is too large: {ceil(size / 1e6):,} MB{' unpacked' if unpacked else ''}, "
            f"and the limit is {limit / 1e6:,.0f} MB."
        )
