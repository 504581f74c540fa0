"""Editing an exported table as a colleague would."""

import csv

import openpyxl

WORDS = """ID	DOCULECT	CONCEPT	FORM	TOKENS	COGID	NOTE
1	Ana	hand	lima	l i m a	1	five
2	Bek	hand	rima	r i m a	1
3	Cor	hand	taŋan	t a ŋ a n	2
4	Ana	eye	mata	m a t a	3
5	Bek	eye	maka	m a k a	3
6	Cor	eye	mataʔ	m a t a ʔ	4
7	Ana	water	wai	w ai	5
8	Bek	water	vai	v ai	5
9	Cor	water	danum	d a n u m	6
"""


class Table:
    """A TSV or CSV file, or a sheet of a workbook, which is saved when the block ends."""

    def __init__(self, path, sheet="Words"):
        self.path, self._sheet = path, sheet
        tabs = {"delimiter": "\t", "quoting": csv.QUOTE_NONE, "quotechar": None}
        self._dialect = tabs if path.suffix == ".tsv" else {}
        if path.suffix == ".xlsx":
            self._book = openpyxl.load_workbook(path)
            values = self._book[sheet].iter_rows(values_only=True)
            header, *rows = (["" if x is None else str(x) for x in row] for row in values)
            self.rows = [dict(zip(header, row, strict=True)) for row in rows]
            return
        with path.open(encoding="utf-8", newline="") as file:
            self.rows = list(csv.DictReader(file, restval="", **self._dialect))

    def of(self, language, meaning):
        return next(x for x in self.rows if (x["DOCULECT"], x["CONCEPT"]) == (language, meaning))

    def __getitem__(self, key):
        return next(row for row in self.rows if row["ID"] == str(key))

    def __delitem__(self, key):
        self.rows.remove(self[key])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        headers = list(dict.fromkeys(name for row in self.rows for name in row))
        if self.path.suffix == ".xlsx":
            place = self._book.sheetnames.index(self._sheet)
            del self._book[self._sheet]
            sheet = self._book.create_sheet(self._sheet, place)
            for row in [
                headers,
                *([row.get(name) or None for name in headers] for row in self.rows),
            ]:
                sheet.append(row)
            self._book.save(self.path)
            return
        with self.path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, headers, **self._dialect)
            writer.writeheader()
            writer.writerows(self.rows)


def pairs(cli):
    return sorted(cli.sql("SELECT word_a, word_b FROM gold_pairs"))


def word(cli, word_id, columns="form, segments"):
    (row,) = cli.sql(f"SELECT {columns} FROM lexicon WHERE word_id = {word_id}")
    return row
