"""Any other text file or workbook: a long table or a wide one."""

from lexidb.readers import long_table, wide_table
from lexidb.readers.source import Source
from lexidb.readers.table import find_table
from lexidb.records import WordList


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> WordList:
    table = find_table(source)
    shape = source.options.format
    is_long = shape == "long" or (shape != "wide" and long_table.recognises(source, table))
    return (long_table if is_long else wide_table).read(source, table)
