"""Brackets and partial cognates in ALIGNMENT and PATTERNS, read as EDICTOR 3.2 reads them."""

import json
import re
from collections import defaultdict

import pytest
from edited_tables import Table
from exports import column, export, rows_of
from lists import case, write_table
from pycldf import Dataset

COMPOUNDS = """
    ID | DOCULECT | CONCEPT | TOKENS | COGIDS | ALIGNMENT
    1 | Ana | tear | m i k + w a i | 71 52 | m i k - + w a i
    2 | Bek | tear | v a i + m i t a | 52 71 | v a i + m i t ( a )
    3 | Cor | tear | m i | 71 | m i - -
    4 | Ana | water | w a i | 52 | w a i
    5 | Bek | water | v a i | 52 | v a i
    6 | Cor | water | a i | 52 | - a i
    7 | Ana | eye | m i k | 71 | m i k -
    8 | Cor | eye | m i | 71 | m i - -
    9 | Ana | sun | l a | 80 | l a
    10 | Ana | moon | b u | 81 | b u
    11 | Ana | star | f e | 82 | f e
    12 | Ana | fire | a p | 83 | a p
"""


def sites(row):
    """EDICTOR numbers the columns that are outside brackets."""
    return re.sub(r"\(.*?\)", "", row).split()


def morpheme_sets(rows, header="ALIGNMENT"):
    found = defaultdict(list)
    for row in rows:
        pieces = zip(*(row[x].split(" + ") for x in (header, "TOKENS")), strict=True)
        for label, (aligned, tokens) in zip(row["COGIDS"].split(), pieces, strict=True):
            assert [x for x in aligned.split() if x not in "-()"] == tokens.split()
            found[label].append(aligned)
    return found


def proto_forms(cli):
    return dict(cli.sql("SELECT meaning, segments FROM predictions WHERE rank = 1"))


@pytest.mark.parametrize("through_a_run", [True, False])
def test_bracketed_columns_make_no_patterns_and_no_proto_sounds(lexidb, through_a_run):
    if through_a_run:
        lexidb("run", case(95), "--keep-gold")
    lexidb("reconstruct", 1 if through_a_run else case(95))
    assert proto_forms(lexidb) == {"yam": "k a r i", "dog": "p a r u"}
    assert not lexidb.sql("SELECT * FROM patterns WHERE segment IN ('t', 'm', '-')")
    assert not lexidb.sql("SELECT * FROM correspondences WHERE sound_a IN ('t', 'm', '-')")


@pytest.mark.parametrize("to", ["tsv", "cldf"])
def test_the_users_brackets_are_exported(lite, tmp_path, to):
    lite("run", case(95), "--keep-gold")
    path = export(lite, tmp_path, 1, to)[0]
    if to == "cldf":
        rows = list(Dataset.from_metadata(path / "Wordlist-metadata.json")["CognateTable"])
        found = [(" ".join(row["Alignment"]), len(row["Patterns"])) for row in rows]
    else:
        found = [(row["ALIGNMENT"], len(row["PATTERNS"].split())) for row in rows_of(path)]
    assert found == [(row, 4) for row in column(case(95), "ALIGNMENT")]
    assert "k a l i ( - - )" in lite("show", 1, "--meaning", "yam").stdout


def test_a_bracketed_prefix_leaves_the_sites_their_positions(lite, tmp_path):
    text = re.sub(r"(\w \w \w \w) (\(.*\))", r"\2 \1", case(95).read_text("utf-8"))
    text = re.sub(r"\t(\w \w \w \w) (\w \w)\t", r"\t\2 \1\t", text)
    (path := tmp_path / "prefixes.tsv").write_text(text, "utf-8")
    lite("run", path, "--keep-gold")
    rows = rows_of(export(lite, tmp_path, 1, "tsv")[0])
    assert rows[1]["ALIGNMENT"] == "( - - ) k a l i"
    pattern = rows[1]["PATTERNS"].split()[2]
    found = lite.sql(f"SELECT language, segment FROM patterns WHERE pattern_id = {pattern}")
    assert dict(found) == {"Orvi": "r", "Pelu": "l", "Quen": "r"}


def test_an_affix_that_lexidb_sets_aside_is_in_brackets(lite, tmp_path):
    rows = ["DOCULECT | CONCEPT | COGID | TOKENS"]
    for meaning, stem in {"eye": "m a t a k", "five": "l i m a n", "louse": "k u t u r"}.items():
        rows += [f"Ana | {meaning} | 1 | {stem}", f"Bek | {meaning} | 1 | {stem}"]
        rows += [f"Cor | {meaning} | 1 | {stem}{' + s o' * (meaning == 'eye')}"]
    lite("run", write_table(tmp_path / "affix.tsv", "\n".join(rows)), "--keep-gold")
    rows = rows_of(export(lite, tmp_path, 1, "tsv")[0])
    assert [row["ALIGNMENT"] for row in rows[1:3]] == ["m a t a k ( - - - )", "m a t a k ( + s o )"]
    assert len(rows[2]["PATTERNS"].split()) == len(sites(rows[2]["ALIGNMENT"]))


def test_rows_that_cannot_be_kept_are_named(lite, tmp_path):
    text = case(95).read_text("utf-8").replace("k a l i ( - - )", "k a l i")
    (path := tmp_path / "odd.tsv").write_text(text.replace("p a l u (", "p a l o ("), "utf-8")
    lite("run", path, "--keep-gold")
    notes = [x for (x,) in lite.sql("SELECT message FROM run_note WHERE kind = 'alignments'")]
    assert "other sounds" in notes[0] and "Pelu palu (ID 5)" in notes[0]
    assert "not as wide" in notes[1] and "Pelu kali (ID 2)" in notes[1]


def test_the_users_rows_of_morphemes_are_kept_across_meanings(lexidb, tmp_path):
    path = write_table(tmp_path / "compounds.tsv", COMPOUNDS)
    lexidb("run", path, "--keep-gold")
    found = morpheme_sets(rows_of(export(lexidb, tmp_path, 1, "tsv")[0]))
    assert {label: found[label] for label in ("71", "52")} == {
        "71": ["m i k ( - )", "m i t ( a )", "m i - ( - )", "m i k ( - )", "m i - ( - )"],
        "52": ["w a i", "v a i", "w a i", "v a i", "- a i"],
    }


@pytest.mark.parametrize("options", [[], ["--keep-gold"]])
def test_each_burmish_morpheme_set_has_rows_of_one_width(data, lite, tmp_path, options):
    path = data / "partial/train/burmish.tsv"
    meanings = tmp_path / "meanings.txt"
    meanings.write_text("\n".join(list(dict.fromkeys(column(path, "CONCEPT")))[:60]), "utf-8")
    lite("run", path, "--meanings", meanings, *options)
    rows = rows_of(export(lite, tmp_path, 1, "tsv")[0])
    sets = morpheme_sets(rows)
    assert sum(len(own) > 1 for own in sets.values()) > 50
    assert all(len({len(row.split()) for row in own}) == 1 for own in sets.values())
    patterns = defaultdict(set)
    for row in rows:
        pieces = (row[header].split(" + ") for header in ("ALIGNMENT", "PATTERNS"))
        for label, aligned, own in zip(row["COGIDS"].split(), *pieces, strict=True):
            assert len(own.split()) == len(sites(aligned))
            patterns[label].add(own)
    assert all(len(own) == 1 for own in patterns.values())


def test_an_export_by_morphemes_is_read_back_with_its_rows(lite, tmp_path):
    lite("run", write_table(tmp_path / "compounds.tsv", COMPOUNDS), "--keep-gold")
    first = export(lite, tmp_path, 1, "tsv")[0]
    lite("import", first, "--name", "again")
    lite("run", "again", "--keep-gold")
    assert not lite.sql("SELECT message FROM run_notes WHERE kind = 'alignments'")
    assert column(export(lite, tmp_path, 2, "tsv")[0], "ALIGNMENT") == column(first, "ALIGNMENT")


def test_with_judgements_of_whole_words_the_morphemes_have_a_column_of_their_own(lite, tmp_path):
    text = re.sub(r"\| (\d\d)[ \d]*\|.*", r"| \1", COMPOUNDS).replace("COGIDS | ALIGNMENT", "COGID")
    lite("run", write_table(tmp_path / "whole.tsv", text))
    rows = rows_of(export(lite, tmp_path, 1, "tsv")[0])
    widths = {(row["COGID"], len(row["ALIGNMENT"].split())) for row in rows}
    assert len(widths) == len({row["COGID"] for row in rows})
    sets = morpheme_sets(rows, "MORPHEME_ALIGNMENT")
    assert all(len({len(row.split()) for row in own}) == 1 for own in sets.values())


@pytest.mark.parametrize("deleted", [False, True])
def test_an_edited_row_of_a_morpheme_is_stored_with_the_rest_of_its_set(lite, tmp_path, deleted):
    text = re.sub(r" \| [^|]*$", "", COMPOUNDS, flags=re.MULTILINE)
    lite("run", write_table(tmp_path / "list.tsv", text), "--keep-gold")
    path = export(lite, tmp_path, 1, "tsv")[0]
    if deleted:
        lite("delete", "run", 1)
    assert lite("update", "list", path).stdout.startswith("Nothing changes")
    with Table(path) as table:
        table[8]["ALIGNMENT"] = "m - i -"
        expected = {row["ID"]: row["ALIGNMENT"] for row in table.rows if "71" in row["COGIDS"]}
    lite("update", "list", path)
    rows = rows_of(export(lite, tmp_path, "list", "tsv")[0])
    assert {row["ID"]: row["ALIGNMENT"] for row in rows if row["ALIGNMENT"]} == expected


@pytest.mark.parametrize(
    ("stated", "licence"),
    [
        ("https://creativecommons.org/licenses/by/4.0/", None),
        ({"name": "CC0", "url": "https://example.org/cc0"}, "https://example.org/cc0"),
    ],
)
def test_the_sources_licence_is_passed_on(lexidb, tmp_path, stated, licence):
    def metadata(folder):
        return folder / "Wordlist-metadata.json"

    lexidb("import", case(96), "--name", "plain")
    source = metadata(export(lexidb, tmp_path, "plain", "cldf")[0])
    described = json.loads(source.read_text("utf-8"))
    assert "dc:license" not in described
    source.write_text(json.dumps(described | {"dc:license": stated}), "utf-8")
    lexidb("import", source, "--name", "licensed")
    lexidb("run", "licensed")
    table = export(lexidb, tmp_path, "licensed", "tsv")[0]
    assert lexidb("update", "licensed", table).stdout.startswith("Nothing changes")
    lexidb("import", table, "--name", "again")
    for name in ("licensed", 1, "again"):
        written = metadata(export(lexidb, tmp_path, name, "cldf")[0]).read_text("utf-8")
        assert json.loads(written)["dc:license"] == (licence or stated)
