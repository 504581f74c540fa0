"""Tables as people save and type them."""

import csv
import io

import openpyxl
import pytest
from lists import counts, noted, read, segments, sets, write_table

from lexidb.errors import LexidbError
from lexidb.readers import ReadOptions

LONG = [
    ["ID", "Language", "Concept", "Form", "Cogid", "Note"],
    ["1", "French", "head", "tête", "1", ""],
    ["2", "German", "head", "Kopf", "2", "from Latin, perhaps"],
    ["3", "Old Norse", "head", "höfuð", "3", ""],
    ["4", "French", "to eat", "manger", "4", ""],
    ["5", "German", "to eat", "äßen", "5", 'said "essen"'],
    ["6", "Old Norse", "to eat", "eta", "5", ""],
]
WIDE = [
    ["Meaning", "French", "German", "German #", "Old Norse"],
    ["head", "tête", "Kopf, Haupt", "2, 3", "höfuð"],
    ["word", "mot", "Wort", "1", "orð"],
    ["five", "cinq", "fünf", "1", "?"],
]
EDITS = {
    "none": lambda rows: rows,
    "title": lambda rows: [["My list"], ["made by", "me"], [], *rows],
    "empty rows": lambda rows: [part for row in rows for part in (row, [], [""] * len(row))],
    "spaces": lambda rows: [[f" {cell}  " for cell in row] for row in rows],
    "capitals": lambda rows: [[cell.upper() for cell in rows[0]], *rows[1:]],
    "margins": lambda rows: [["", *row, ""] for row in rows],
    "header again": lambda rows: [*rows[:2], rows[0], *rows[2:]],
}
TEXTS = [
    (",", "utf-8", "\n", csv.QUOTE_MINIMAL),
    (";", "utf-8-sig", "\r\n", csv.QUOTE_MINIMAL),
    ("\t", "utf-16", "\r\n", csv.QUOTE_MINIMAL),
    ("\t", "utf-8-sig", "\r", csv.QUOTE_ALL),
    ("|", "utf-8", "\n", csv.QUOTE_ALL),
]


def save(path, rows, separator=",", encoding="utf-8", line_end="\n", quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(path)
    return path


def content(word_list):
    words = [(w.source_id, w.language.lower(), w.meaning, w.form) for w in word_list.words]
    return words, segments(word_list), sets(word_list)


@pytest.fixture
def table(tmp_path):
    return lambda text, **options: read(
        write_table(tmp_path / "t.tsv", text), ReadOptions(**options)
    )


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("rows", [LONG, WIDE], ids=["long", "wide"])
def test_however_it_is_saved_a_table_gives_the_same_words(tmp_path, rows, edit):
    expected = content(read(save(tmp_path / "clean.csv", rows)))
    assert len(expected[0]) == (6 if rows is LONG else 9)
    edited = EDITS[edit](rows)
    for style in TEXTS:
        assert content(read(save(tmp_path / "again.txt", edited, *style))) == expected, style
    assert content(read(save_workbook(tmp_path / "again.xlsx", words=edited))) == expected


def test_every_bad_line_is_named_at_once(table):
    with pytest.raises(LexidbError) as error:
        table("""
            ID | DOCULECT | CONCEPT | IPA
            1 | Ana | hand | lima
            1 | Bek | hand | rima
            3 |     | hand | nima
            4 | Dun | hand | li | ma
            5 | Eno |      | lema
        """)
    assert [line.split(":")[0].strip() for line in str(error.value).splitlines()[1:]] == [
        f"line {number}" for number in (3, 4, 5, 6)
    ]


@pytest.mark.parametrize("second", ['Bek,hand,"rima', "Bek,hand,rima"])
def test_a_stray_quote_swallows_no_row(tmp_path, second):
    path = tmp_path / "t.csv"
    path.write_text(f'Language,Concept,Form\nAna,hand,"lima\n{second}\nCor,hand,nima\n')
    with pytest.raises(LexidbError, match="line 2: a quotation mark"):
        read(path)


def test_lines_are_counted_through_a_cell_of_several_lines(tmp_path):
    rows = [
        ["Language", "Concept", "Form", "Note"],
        ["A", "x", "li", "a\n# b"],
        ["B", "x", "?", ""],
    ]
    word_list = read(save(tmp_path / "t.csv", rows))
    assert word_list.words[0].extra == {"Note": "a\n# b"}
    assert noted(word_list) == [(4, "missing")]


def test_a_commented_row_and_a_title_are_noted(table):
    text = "Title\nID|DOCULECT|CONCEPT|IPA\n#1|Ana|hand|lima\n2|Bek|hand|rima\nTotal: 2"
    assert noted(table(text)) == [(1, "title"), (3, "comment"), (5, "missing")]


def test_nothing_in_a_row_is_lost(table):
    word_list = table("""
        DOCULECT|CONCEPT|FORM|IPA|TOKENS|COGID|COGIDS|LOAN|GLOTTOCODE|CONCEPTICON_ID|NOTE|NOTE
        Ana|hand|Hand (f.)|ˈhant|ˈh a n t/d|1|5|yes|anaa1234|1277|one|two
    """)
    (word,) = word_list.words
    assert (word.raw, word.phonetic.text, word.loan) == ("Hand (f.)", "ˈh a n t/d", True)
    assert word.phonetic.segments == word.spelling.segments == tuple("hand")
    assert {"ˈhant", "5", "one", "two"} < set(word.extra.values())
    assert word_list.languages[0].glottocode == "anaa1234"
    assert word_list.meanings[0].concepticon_id == "1277"
    assert [(s.label, s.makes_pairs) for s in word_list.sets] == [("1", True), ("5", False)]


def test_labels_change_neither_words_nor_segments(tmp_path):
    without = [row[:4] + row[5:] for row in LONG]
    shuffled = [LONG[0]] + [[*row[:4], "-9?", row[5]] for row in LONG[1:]]
    found = [
        content(read(save(tmp_path / "t.csv", rows)))[:2] for rows in (LONG, without, shuffled)
    ]
    assert found[0] == found[1] == found[2]


def test_labels_as_spreadsheets_write_them(table):
    labels = ["1", "1.0", "1.00E+00", "１", "NA", "#N/A", "0.0", "I, me:3", "2 3"]
    rows = "".join(f"L{i}|hand|lima|{label}\n" for i, label in enumerate(labels))
    expected = [("1", "1 2 3 4"), ("I, me:3", "8"), ("2", "9"), ("3", "9")]
    assert sets(table("DOCULECT|CONCEPT|IPA|COGID\n" + rows)) == expected


def test_cogid_restarts_when_most_labels_recur(table):
    word_list = table("DOCULECT|CONCEPT|IPA|COGID\nA|hand|li|1\nB|hand|ka|2\nA|eye|ma|1\nB|eye|o|2")
    assert [word_list.lexicon.meanings.name_of[s.meaning] for s in word_list.sets] == [
        "hand",
        "hand",
        "eye",
        "eye",
    ]


def test_a_name_typed_in_two_ways_is_one_unless_both_are_used_alike(table):
    word_list = table("""
        DOCULECT|CONCEPT|FORM
        K'iche'|May|a
        K'iche'|may|b
        k’iche’|hand|c
        Bek|May|d
        Bek|may|e
    """)
    assert counts(word_list) == (2, 3, 5)
    assert noted(word_list) == [(4, "name variant")]


def test_what_forms_are_written_in(table):
    assert segments(table("Meaning|A|B\nx|tʃʰa|shaː")) == ["tʃʰ a", "s h aː"]
    assert segments(table("Meaning|A|B\nx|Tsa|shá")) == ["t s a", "s h a"]
    assert segments(table("Meaning|A|B\nx|Tsa|shá", notation="phonetic")) == ["ts a", "s h a"]
    assert segments(table("Meaning|A|B\nx|ts a|m a t a")) == ["ts a", "m a t a"]
    uncut = table("DOCULECT|CONCEPT|TOKENS\nA|x|kuri ni\nB|x|k u r i")
    assert segments(uncut) == ["k u r i _ n i", "k u r i"]
    assert noted(uncut) == [(2, "not segmented")]


def test_an_orthography_profile(table, tmp_path):
    profile = write_table(tmp_path / "p.tsv", "Grapheme|IPA\nng|ŋ\na|a\nh|NULL")
    word_list = table("Meaning|A|B\nx|Ngah|ax", profile=profile)
    assert segments(word_list) == ["ŋ a", "a x"]
    assert noted(word_list) == [(2, "not in profile")]


@pytest.mark.parametrize("header", ["", "Meaning|Form\n", "English|Ana\n", "gloss|IPA\n"])
def test_one_language(table, header):
    word_list = table(header + "hand|lima, kai\neye|mata", language="Ana")
    assert [(w.language, w.meaning, w.form) for w in word_list.words] == [
        ("Ana", "hand", "lima"),
        ("Ana", "hand", "kai"),
        ("Ana", "eye", "mata"),
    ]


def test_one_language_needs_its_name(table):
    for text in ("Meaning|Form\nhand|lima", "hand|lima\neye|mata"):
        with pytest.raises(LexidbError, match="language='NAME'"):
            table(text)


def test_words_without_meanings(table):
    for text in ("FORM\nlima\nmata", "lima\nmata"):
        assert counts(table(text, language="Ana", no_meanings=True)) == (1, 2, 2)


def test_unknown_headers_are_named_by_the_user(table):
    text = "Sprache|Bedeutung|Wort\nA|Hand|li\nB|Hand|ri\nA|Auge|ma\nB|Auge|mo"
    columns = {"language": "sprache", "meaning": "Bedeutung", "form": "Wort"}
    assert counts(table(text, columns=columns)) == (2, 2, 4)
    with pytest.raises(LexidbError, match=r"no column 'Wrot'.*'Wort'"):
        table(text, columns=columns | {"form": "Wrot"})


def test_wide_layouts(table, tmp_path):
    word_list = table("""
        Nr | English | no      | no # | Bek  | Notes
        1  | hand    | ha, neve| 0, 2 | rima | left too
           |         | labb    | 3    | rima |
    """)
    assert [(w.language, w.meaning, w.form) for w in word_list.words] == [
        ("no", "hand", "ha"),
        ("no", "hand", "neve"),
        ("Bek", "hand", "rima"),
        ("no", "hand", "labb"),
    ]
    assert sets(word_list) == [("2", "2"), ("3", "4")]
    assert word_list.meanings[0].extra == {"Nr": "1", "Notes": "left too"}
    assert counts(table("Language|hand|eye|I\nAna|li|ma|na\nBek|ri|mo|")) == (2, 3, 5)
    unknown = tmp_path / "t.csv"
    unknown.write_text("English;Ana;Bek\nhand;li'a, k'a;'ri\neye;ma;mo\n")
    assert counts(read(unknown)) == (2, 2, 5)


@pytest.mark.parametrize(
    ("title", "corner"),
    [
        ("My list, 2024", "English"),
        ("My list, 2024,", ""),
        ("Meaning, by language,", "Meaning"),
        (",Words", "Gloss"),
    ],
)
def test_a_title_of_several_cells_is_no_header(tmp_path, title, corner):
    (tmp_path / "t.csv").write_text(f"{title}\n{corner},Ana,Bek\nhand,li,ri\neye,ma,mo\n")
    word_list = read(tmp_path / "t.csv")
    assert [language.name for language in word_list.languages] == ["Ana", "Bek"]
    assert noted(word_list) == [(1, "title")]


def test_sheets(tmp_path):
    path = save_workbook(tmp_path / "t.xlsx", about=[["By", "me"]], long=LONG, wide=WIDE)
    assert read(path).format == "long table"
    assert any("not read: 'about', 'wide'" in line for line in read(path).assumptions)
    assert read(path, ReadOptions(sheet="Wide")).format == "wide table"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no table"),
        (b"ID,DOCULECT,CONCEPT,IPA\n", "no words"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "damaged, or is no workbook"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"ID,DOCULECT,CONCEPT,IPA\n<msa>\n1,A,x,li\n", "line 2: this block has no </msa>"),
        (b"DOCULECT,CONCEPT,IPA\nA,x," + b"a" * 201, "line 2: a word of 201 segments"),
        (b"DOCULECT,CONCEPT,IPA\nA,x," + b"a" * 500_000, "line 2: a word of 500,000 characters"),
        (b"DOCULECT,CONCEPT,IPA\n" + b"A,x,a\n" * 20_001, "20,000 words a meaning"),
    ],
    ids=range(8),
)
def test_refusals_name_their_cause(tmp_path, content, cause):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(LexidbError, match=cause):
        read(tmp_path / "t.csv")


def test_a_named_encoding_is_used(tmp_path):
    path = save(tmp_path / "t.csv", [["Meaning", "A", "B"], ["x", "ręka", "a"]], encoding="cp1250")
    assert read(path, ReadOptions(encoding="cp1250")).words[0].form == "ręka"
    with pytest.raises(LexidbError, match="line 2 is not in UTF-8"):
        read(path, ReadOptions(encoding="utf-8"))


def test_an_exports_own_columns_are_read_back(table):
    word_list = table("""
        ID|DOCULECT|CONCEPT|FORM|TOKENS|COGID|LEXIDB_LABEL|LEXIDB_SOURCE_ID|LEXIDB_NOTATION
        1|Ana|hand|LI MA|l i m a|5|5=A, 8?|a|spelling
        2|Bek|hand|KAI|k a i|6|6=8|b|spelling
        3|Cor|hand|RIMA|r i m a|5|6=8|c|spelling
        4|Dun|hand|SOP|s o p|8|6=8|d|spelling
        5|Ana|eye|MATA|m a t a|7|7=A|e|spelling
    """)
    assert sets(word_list) == [("A", "a c"), ("8", "a? b"), ("new8", "d"), ("A", "e")]
    assert (word_list.notation, segments(word_list)[0]) == ("spelling", "l i m a")
    assert not any(word.extra or word.phonetic for word in word_list.words)
