"""Cases 78 to 84, and others of their kinds: judgements without labels, and grouped columns."""

import pytest
from lists import case, counts, noted, read, segments, word, write_table

from lexidb.readers import ReadOptions


def groups(word_list):
    return sorted(
        " ".join(sorted(word_list.words[m.word].form for m in own.members))
        for own in word_list.sets
    )


def warnings(word_list):
    return [note.message for note in word_list.notes if note.kind == "unused judgements"]


def edited(tmp_path, number, change):
    """A case with each of its rows of cells changed."""
    path = case(number)
    rows = [
        line.split("," if path.suffix == ".csv" else "\t")
        for line in path.read_text("utf-8").splitlines()
    ]
    text = "".join("\t".join(row) + "\n" for row in change(rows))
    (tmp_path / "t.tsv").write_text(text, "utf-8")
    return tmp_path / "t.tsv"


@pytest.mark.parametrize(
    ("number", "size", "judged", "sets", "example"),
    [
        (78, (5, 6, 30), 30, 15, "fɛd vetu ges waɾi"),
        (79, (4, 6, 23), 23, 11, "wadi waɾi weɾi"),
        (80, (4, 8, 31), 31, 16, "koli koɾi"),
        (81, (2, 8, 16), 0, 0, None),
        (82, (3, 8, 24), 24, 12, "batan bateng"),
        (83, (5, 6, 30), 0, 0, None),
        (84, (3, 12, 27), 27, 11, "ulan ulaŋ ʔulaŋ"),
    ],
)
def test_cases(number, size, judged, sets, example):
    word_list = read(case(number))
    assert (counts(word_list), len(word_list.judged)) == (size, judged)
    assert len(groups(word_list)) == sets and (not example or example in groups(word_list))
    assert not warnings(word_list)


def test_a_languages_other_columns_are_kept_with_its_words():
    first = read(case(81)).words[0]
    assert (first.language, first.form) == ("Orvi", "waɾi")
    assert first.extra == {"Value": "waɾi (K91:14)", "Source": "K91:14"}
    word_list = read(case(82))
    assert segments(word_list)[0] == "w a ɾ i"
    assert word_list.words[0].extra["root"] == "waɾi"
    assert word_list.words[0].extra["References"] == "Notebook A: 18"


def test_each_word_has_the_gloss_beside_it():
    word_list = read(case(84))
    assert word(word_list, "Quen", "month") == ["ʔulaŋ"]
    assert word(word_list, "Pelu", "blood") == ["daɾaʔ"]


@pytest.mark.parametrize(
    "headers",
    [
        "Orvi|Gloss|Pelu|Gloss|Quen|Gloss",
        "Orvi form|Orvi meaning|Pelu form|Pelu meaning|Quen form|Quen meaning",
        "Form (Orvi)|Gloss (Orvi)|Form (Pelu)|Gloss (Pelu)|Form (Quen)|Gloss (Quen)",
    ],
)
@pytest.mark.parametrize("first", ["Set", "No"])
def test_glosses_beside_the_words_under_other_headers(tmp_path, first, headers):
    path = edited(tmp_path, 84, lambda rows: [[first, *headers.split("|")], *rows[1:]])
    word_list = read(path)
    assert groups(word_list) == groups(read(case(84)))
    assert word(word_list, "Quen", "month") == ["ʔulaŋ"]


def test_the_header_at_the_foot_is_reported():
    assert noted(read(case(83))) == [(8, "title")]


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: [[row[0], *row[2:]] for row in rows],
        lambda rows: [[row[0] * (row[1] in ("Set", "A")), *row[2:]] for row in rows],
        lambda rows: [rows[0], *([row[0], str(i), *row[2:]] for i, row in enumerate(rows[1:], 1))],
        lambda rows: [rows[0], *sorted(rows[1:], key=lambda row: row[1])],
        lambda rows: list(
            zip(["Language", *rows[0][2:]], *([x[0], *x[2:]] for x in rows[1:]), strict=True)
        ),
    ],
    ids=["no labels", "meanings once", "numbers", "sorted by label", "turned"],
)
def test_a_row_for_each_set(tmp_path, change):
    word_list = read(edited(tmp_path, 79, change))
    assert (counts(word_list), groups(word_list)) == ((4, 6, 23), groups(read(case(79))))


def test_the_column_of_sets_can_be_named(tmp_path):
    path = edited(tmp_path, 79, lambda rows: [["Meaning", "Reihe", *rows[0][2:]], *rows[1:]])
    word_list = read(path, ReadOptions(columns={"cognates": "Reihe"}))
    assert groups(word_list) == groups(read(case(79)))
    assert {own.label for own in word_list.sets} == {"A", "B", "C"}


def test_rows_of_synonyms_are_no_sets(tmp_path):
    def change(rows):
        return [
            *rows[:2],
            ["", "", "nalu", "nalo", "", "", ""],
            *rows[2:4],
            ["", "", "", "ti", "di", "", ""],
            *rows[4:-1],
        ]

    word_list = read(edited(tmp_path, 83, change))
    assert (len(word_list.words), groups(word_list), warnings(word_list)) == (34, [], [])


def test_batches_of_meanings_are_no_sets(tmp_path):
    def change(rows):
        return [
            ["Set", *rows[0][1:]],
            *([str(1 + i // 3), *x[1:]] for i, x in enumerate(rows[1:-1])),
        ]

    word_list = read(edited(tmp_path, 83, change))
    assert not groups(word_list) and "Set" in warnings(word_list)[0]


def test_a_string_of_the_wrong_length_is_reported(tmp_path):
    def change(rows):
        rows[2][2] = "aba"
        return rows

    word_list = read(edited(tmp_path, 80, change))
    assert len(word_list.judged) == 27
    assert "'aba' has 3 classes for 4 languages" in warnings(word_list)[0]


def test_strings_for_other_languages_are_no_words_and_no_labels(tmp_path):
    word_list = read(edited(tmp_path, 80, lambda rows: [row[:-1] for row in rows]))
    assert (counts(word_list), groups(word_list)) == ((3, 8, 24), [])
    assert "Scores" in warnings(word_list)[0]


def test_labels_in_a_table_beside_the_words(tmp_path):
    def change(rows):
        return [
            rows[0] + rows[0][2:],
            *(a + b[2:] for a, b in zip(rows[1::2], rows[2::2], strict=True)),
        ]

    assert groups(read(edited(tmp_path, 78, change))) == groups(read(case(78)))


def test_a_star_is_no_class(tmp_path):
    def change(rows):
        return [["*" if cell == "2" and not row[0] else cell for cell in row] for row in rows]

    assert len(read(edited(tmp_path, 78, change)).judged) == 27


def long_table(tmp_path, header, label):
    """Case 80 with a row for each word. `label` makes a cell of a language's place and class."""
    top, *rows = (line.split("\t") for line in case(80).read_text("utf-8").splitlines())
    lines = [
        f"{top[3 + i]}|{row[1]}|{form}|{label(i, row[2])}"
        for row in rows
        for i, form in enumerate(row[3:])
        if form != "-"
    ]
    return read(
        write_table(tmp_path / "t.tsv", "\n".join([f"DOCULECT|CONCEPT|IPA|{header}", *lines]))
    )


@pytest.mark.parametrize("header", ["COGID", "COGNACY", "Klasse"])
def test_zero_is_a_class_under_any_header(tmp_path, header):
    word_list = long_table(tmp_path, header, lambda i, classes: ord(classes[i]) - ord("a"))
    assert groups(word_list) == groups(read(case(80)))


@pytest.mark.parametrize(
    ("label", "judged"),
    [
        (lambda i, x: (ord(x[i]) - 96) * (i > 0), 23),
        (lambda i, x: (ord(x[i]) - 96) * (x.count(x[i]) > 1), 25),
    ],
    ids=["a language is unjudged", "zero has no cognate"],
)
def test_zero_that_is_no_class_is_said_to_be_unjudged(tmp_path, label, judged):
    word_list = long_table(tmp_path, "COGNACY", label)
    assert len(word_list.judged) == judged
    assert "0 is read as unjudged" in " ".join([*word_list.assumptions, *warnings(word_list)])


def test_unused_judgements_come_first_in_the_summary(lite, tmp_path):
    path = write_table(
        tmp_path / "t.tsv",
        "DOCULECT|CONCEPT|IPA|COGID|COGNACY\nA|hand|lima|1|1\nB|hand|rima|1|2\nA|eye|mata|2|1",
    )
    for command in ("check", "import"):
        lines = lite(command, path).stdout.splitlines()
        assert lines[1].startswith("Warning, line 1: The column COGNACY looks like cognate")


def test_two_dialects_with_a_shared_name_stay_two(tmp_path):
    def change(rows):
        return [
            ["No", "Concept", "Ana north", "Ana south", "Bek north", "Bek south", "Cor"],
            *rows[1:-1],
        ]

    assert counts(read(edited(tmp_path, 83, change))) == (5, 6, 30)


@pytest.mark.parametrize("number", [78, 79, 80, 82, 84])
def test_a_saved_layout_gives_the_same(lite, tmp_path, number):
    lite("check", case(number), "--save-layout", tmp_path / "layout.toml")
    again, first = (
        read(case(number), ReadOptions(layout=tmp_path / "layout.toml")),
        read(case(number)),
    )
    assert again.lexicon == first.lexicon


def test_a_word_that_moves_to_another_row_changes_its_set(lite, tmp_path):
    def bare(rows):
        return [[row[0], *row[2:]] for row in rows]

    def moved(rows):
        rows = bare(rows)
        rows[1][4], rows[2][4] = "-", "wadi"
        return [rows[0], ["sun", "-", "nalo", "-", "-"], *rows[1:]]

    lite("import", edited(tmp_path, 79, bare))
    lite("update", "t", edited(tmp_path, 79, moved))
    pairs = lite.sql(
        "SELECT a.form AS x, b.form AS y FROM gold_pairs JOIN lexicon a ON a.word_id = word_a "
        "JOIN lexicon b ON b.word_id = word_b WHERE a.meaning = 'sun'"
    )
    assert sorted(map(sorted, pairs)) == [["kuməŋ", "wadi"], ["waɾi", "weɾi"]]
