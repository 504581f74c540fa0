"""Exports, as read by the programs that they are for."""

import logging

import dendropy
import openpyxl
import pytest
from exports import column, export, rows_of
from lists import case, write_table
from pycldf import Dataset

from benchmarks.detection import lexicon_in
from lexidb.sounds.aligned import AlignedRow
from lexidb.writers.alignments import with_boundaries

AWKWARD = """
    ID | DOCULECT | CONCEPT | FORM | TOKENS | COGNACY | Gloss | Note | NOTE | Source | a b/c
    x 1 | 1 | hand [n.] | =ni | n i + m a | A | arm | a | b | Smith [2 | <r>x</r>
    x 2 | End | hand [n.] | -ka | n i m a _ k a | A, B | | | | | =1+1
    x 3 | a'b; [c] | hand [n.] | +ta | n i m + a | B? | | | | | 1/2
    x 4 | a b c | hand [n.] | @po | p o | -A | | | | | 007
    x 5 | 1 | all | ko | k o | A | | | | |
    x 6 | End | all | go | g o | A | | | | |"""


@pytest.fixture
def awkward(lite, tmp_path):
    lite("run", write_table(tmp_path / "awkward.tsv", AWKWARD), "--scorer", "lcsr")
    return lite


@pytest.fixture(scope="module")
def lingpy():
    """LingPy sets up logging for the whole process, which other tests must not see."""
    root = logging.getLogger()
    level, handlers = root.level, root.handlers[:]
    import lingpy

    yield lingpy
    root.setLevel(level)
    root.handlers = handlers


def matrix_of(path):
    rows = dendropy.StandardCharacterMatrix.get(
        path=path, schema="nexus", preserve_underscores=True
    )
    return {taxon.label: row.symbols_as_string() for taxon, row in rows.items()}


def nexus_of_case(lite, tmp_path, number, to, *options):
    lite("import", case(number), "--name", "case")
    return export(lite, tmp_path, "case", to, *options)[0]


@pytest.mark.parametrize("source", ["latest", "awkward"])
def test_lingpy_loads_the_tsv(lingpy, awkward, source, tmp_path):
    loaded = lingpy.Alignments(str(export(awkward, tmp_path, source, "tsv")[0]), ref="cogid")
    assert (len(loaded), loaded.width, loaded.height) == (6, 4, 2)
    assert all(isinstance(loaded[i, "cogid"], int) for i in loaded)
    assert loaded[1, "cogid"] == loaded[2, "cogid"] != loaded[5, "cogid"]
    assert [loaded[1, name] for name in ("form", "source_gloss", "note")] == ["'=ni", "arm", "a"]


def test_lingpy_can_work_on_a_list_in_spelling(lingpy, lite, tmp_path):
    lite("run", "sample", "--scorer", "lcsr", "--languages", "English,German")
    path = export(lite, tmp_path, "latest", "tsv")[0]
    assert lingpy.Alignments(str(path)).msa["cogid"]
    loaded = lingpy.LexStat(str(path))
    assert not any(loaded[i, "duplicates"] for i in loaded)
    assert all(
        word.phonetic is None and "IPA" not in word.extra for word in lexicon_in(path).named_words()
    )


def test_boundaries_get_columns_of_their_own():
    rows = [AlignedRow.parse(row) for row in ("n i m a -", "- i m a k", "n i - a -")]
    words = [tuple(word.split()) for word in ("n i + m a", "i m a _ k", "n i + a")]
    assert [str(row) for row in with_boundaries(rows, words)] == [
        "n i + m - a - -",
        "- i - m - a _ k",
        "n i - - + a - -",
    ]


def test_an_alignment_is_its_tokens_with_gaps(awkward, tmp_path):
    rows = rows_of(export(awkward, tmp_path, "latest", "tsv")[0])
    assert len({(row["COGID"], len(row["ALIGNMENT"].split())) for row in rows[:3]}) == 1
    assert all(row["ALIGNMENT"].replace("-", "").split() == row["TOKENS"].split() for row in rows)


@pytest.mark.parametrize("source", ["latest", "awkward"])
def test_pycldf_validates_the_cldf(awkward, source, tmp_path):
    folder = export(awkward, tmp_path, source, "cldf")[0]
    dataset = Dataset.from_metadata(folder / "Wordlist-metadata.json")
    assert dataset.validate()
    forms = dataset.objects("FormTable")
    assert [form.language.name for form in forms[:4]] == ["1", "End", "a'b; [c]", "a b c"]
    assert forms[0].cldf.segments == ["n", "i", "+", "m", "a"]


def test_morphemes_are_slices_in_cldf(lite, tmp_path):
    lite("import", case(6), "--name", "case")
    dataset = Dataset.from_metadata(
        export(lite, tmp_path, "case", "cldf")[0] / "Wordlist-metadata.json"
    )
    slices = [row["Segment_Slice"] for row in dataset["CognateTable"]]
    assert slices == [["1:3"], ["5:7"], [], ["1:3"], ["5:7"]]


def test_text_stays_text_in_a_spreadsheet(awkward, tmp_path):
    sheet = openpyxl.load_workbook(export(awkward, tmp_path, "awkward", "xlsx")[0]).active
    cells = {cell.value: cell for row in sheet.iter_rows() for cell in row}
    for text in ("=ni", "-ka", "+ta", "@po", "=1+1", "1/2", "007", "<r>x</r>", "A, B"):
        assert (cells[text].data_type, cells[text].number_format) == ("s", "@")


def test_dendropy_reads_the_beast_nexus_and_the_tree(awkward, tmp_path):
    path = export(awkward, tmp_path, "latest", "nexus-beast")[0]
    matrix = dendropy.StandardCharacterMatrix.get(path=path, schema="nexus")
    tree = dendropy.Tree.get(path=export(awkward, tmp_path, "latest", "newick")[0], schema="newick")
    assert "CHARSTATELABELS" not in path.read_text("utf-8")  # BEAST refuses it with binary data.
    assert len(matrix) == 4 and len(matrix.character_subsets) == 2
    assert set(tree.taxon_namespace.labels()) == set(matrix.taxon_namespace.labels())
    assert all(edge.length >= 0 for edge in tree.edges() if edge.tail_node)


def test_a_language_whose_word_is_unjudged_is_unknown(lite, tmp_path):
    matrix = matrix_of(nexus_of_case(lite, tmp_path, 2, "nexus-beast"))
    assert matrix == {"Ana": "??01", "Bek": "??01", "Cor": "01??", "Dun": "01??"}


@pytest.mark.parametrize(
    ("options", "rows"),
    [([], "10 10 01 01"), (["--loans", "missing"], "1 1 ? ?"), (["--loans", "merge"], "1 1 1 1")],
)
def test_loans_are_an_option(lite, tmp_path, options, rows):
    path = nexus_of_case(lite, tmp_path, 3, "nexus-mrbayes", *options)
    assert [line.split()[1] for line in _matrix_lines(path)] == rows.split()


def test_a_marked_loan_in_its_sources_set_is_no_shared_inheritance(lite, tmp_path):
    rows = ["Ana | two | dua | 1 |", "Bek | two | dua | 1 | yes", "Cor | two | ni | 2 | yes"]
    text = "\n".join(["DOCULECT | CONCEPT | FORM | COGID | LOAN", *rows])
    lite("import", write_table(tmp_path / "list.tsv", text))
    for options, states in (([], "10 ?? 01"), (["--loans", "keep"], "10 10 01")):
        path = export(lite, tmp_path, "list", "nexus-mrbayes", *options)[0]
        assert [line.split()[1] for line in _matrix_lines(path)] == states.split()


def test_doubt_is_unknown_and_a_word_may_be_in_two_sets(lite, tmp_path):
    assert list(matrix_of(nexus_of_case(lite, tmp_path, 5, "nexus-beast")).values()) == [
        *("010", "011", "001", "0?0")
    ]


def test_names_stay_distinct_and_lead_back(lite, tmp_path):
    names = ["Greek (Old)", "Greek, Old", "K'iche'", "Русский", "Чешский"]
    nexus = nexus_of_case(lite, tmp_path, 12, "nexus-beast")
    taxa = list(matrix_of(nexus))
    assert len(set(taxa)) == 5 and all(taxon.isascii() and taxon.isidentifier() for taxon in taxa)
    text = nexus.read_text("utf-8")
    assert all(f" Taxon {t} is {name}\n" in text for t, name in zip(taxa, names, strict=True))
    assert len({line.split()[1] for line in text.splitlines() if "CHARSET" in line}) == 3
    tree, distances = (export(lite, tmp_path, "case", to)[0] for to in ("newick", "distances"))
    loaded = dendropy.Tree.get(path=tree, schema="newick", preserve_underscores=True)
    assert sorted(loaded.taxon_namespace.labels()) == sorted(taxa)
    assert [line.split()[0] for line in distances.read_text().splitlines()[1:]] == taxa
    for path in (nexus, tree, distances):
        beside = path.with_name(f"{path.name}.names.tsv")
        assert (column(beside, "LABEL"), column(beside, "LANGUAGE")) == (taxa, names)


def test_languages_with_no_meaning_in_common(lite, tmp_path):
    matrix = matrix_of(nexus_of_case(lite, tmp_path, 14, "nexus-beast"))
    assert matrix == {"Ana": "??01", "Bek": "0101", "Cor": "01??"}
    path, notes = export(lite, tmp_path, "case", "distances")
    assert path.read_text().splitlines()[1].split() == ["Ana", "0.000000", "0.000000", "NaN"]
    assert "Ana and Cor" in notes
    assert "Ana and Cor" in export(lite, tmp_path, "case", "newick")[1]
    path = export(lite, tmp_path, "case", "newick", "--without", "Cor")[0]
    assert path.read_text() == "(Ana:0.000000,Bek:0.000000);\n"


def test_a_set_that_spans_meanings_has_a_column_in_each(lite, tmp_path):
    path = nexus_of_case(lite, tmp_path, 16, "nexus-mrbayes")
    assert [line.split()[1] for line in _matrix_lines(path)] == ["101", "011", "??1"]
    assert " Column 2 is arm: set 2\n" in path.read_text()


def test_exported_distances_are_those_of_the_view(lexidb, tmp_path):
    lexidb("run", "sample", "--scorer", "lcsr", "--languages", "English,German,Polish,Finnish")
    lines = export(lexidb, tmp_path, 1, "distances")[0].read_text().splitlines()
    rows = {name: list(map(float, cells)) for name, *cells in map(str.split, lines[1:])}
    stored = lexidb.sql("SELECT language_a, language_b, distance FROM distances")
    assert (lines[0], len(stored)) == ("4", 12)
    assert all(abs(rows[a][list(rows).index(b)] - distance) < 1e-6 for a, b, distance in stored)


def _matrix_lines(path):
    return path.read_text().partition("MATRIX")[2].partition(";")[0].strip().splitlines()
