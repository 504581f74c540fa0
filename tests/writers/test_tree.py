"""`lexidb export --to newick`."""

import random
import re

import dendropy
import pytest
from exports import export
from lists import write_table

from benchmarks.detection import write_rows
from benchmarks.evolved import evolved_family
from benchmarks.phylogenies import Family
from lexidb.history import trees

BRANCHES = {
    "Romance": "Rumanian Vlach Italian Ladin Provencal French Walloon Sardinian Spanish Portuguese "
    "Brazilian Catalan",
    "Germanic": "German Penn Dutch Afrikaans Flemish Frisian Swedish Danish Riksmal Icelandic "
    "Faroese English Takitaki",
    "Slavic": "Slovenian Lusatian Czech Slovak Ukrainian Byelorussian Polish Russian Macedonian "
    "Bulgarian Serbocroatian",
    "Celtic": "Irish Welsh Breton",
}


def loaded(path):
    return dendropy.Tree.get(path=path, schema="newick", preserve_underscores=True)


def tips(node):
    return {leaf.taxon.label for leaf in node.leaf_iter()}


def halves(path):
    return sorted(map(tips, loaded(path).seed_node.child_nodes()), key=len)


@pytest.fixture
def sample(lite):
    lite("run", "sample")
    return lite


@pytest.mark.parametrize("source", ["latest", "sample"])
def test_branches_have_support_and_an_outgroup_roots_them(sample, tmp_path, source):
    options = "--without", "Finnish", "--outgroup"
    path, notes = export(sample, tmp_path, source, "newick", *options, "czech,Polish")
    support = {frozenset(tips(x)): x.label for x in loaded(path).internal_nodes()}
    assert halves(path)[0] == {"Czech", "Polish"} and "outgroup" not in notes
    assert int(support[frozenset(["French", "Italian", "Spanish"])]) > 70
    path, notes = export(sample, tmp_path, source, "newick", *options, "Czech,French")
    assert halves(path)[0] == {"Czech", "French"} and "only 0% of the resamplings" in notes


@pytest.mark.parametrize("source", ["latest", "mixed"])
def test_unrelated_languages_are_never_joined_in_silence(lite, tmp_path, source):
    families = [list(evolved_family(seed, size, 100)) for seed, size in ((1, 6), (2, 4), (3, 1))]
    lite("run", write_rows(tmp_path / "mixed.tsv", [x for own in families for x in own]))
    lite("edit", "mixed", "accept", 1)
    path, notes = export(lite, tmp_path, source, "newick", "--outgroup", "F3-0")
    assert halves(path) == [{x.language.replace("-", "_") for x in own} for own in families[::-1]]
    assert loaded(path).seed_node.label == "no_evidence_of_kinship"
    assert all(x.label is None for x in loaded(path).seed_node.child_nodes())
    assert "cannot show where their root is" in notes
    for to in ("newick", "nexus", "beast-xml", "distances"):
        assert "kinship between these 3 groups" in export(lite, tmp_path, source, to)[1]


def test_a_linguists_judgements_show_kinship_but_a_runs_do_not(lite, table, tmp_path):
    lite("run", table("Ana hand lima", "Bek hand kotu"), "--scorer", "lcsr", "--threshold", -1)
    lite("edit", "list", "accept", 1)
    assert "no evidence" in export(lite, tmp_path, "list", "newick")[1]
    lite("run", table("Ana hand lima 1", "Bek hand kotu 1", name="own"), "--keep-gold")
    assert not any(export(lite, tmp_path, source, "newick")[1] for source in ("own", 2))


def test_languages_that_are_all_alike_have_no_supported_branch(lite, tmp_path):
    rows = [f"L{x} | m{m} | k a | {m + 1}" for x in range(6) for m in range(9)]
    lite(
        "import",
        write_table(
            tmp_path / "same.tsv", "\n".join(["DOCULECT | CONCEPT | TOKENS | COGID", *rows])
        ),
    )
    tree = loaded(export(lite, tmp_path, "same", "newick")[0])
    assert max(int(node.label or 0) for node in tree.internal_nodes()) < 50


def test_a_simulated_family_is_found_in_any_order_of_rows_and_on_any_threads(
    lite, tmp_path, monkeypatch
):
    monkeypatch.setattr(trees, "RESAMPLINGS", 20)
    family, reference, found = Family(2), tmp_path / "true.nwk", []
    reference.write_text(family.root.newick() + ";")
    rows = family.rows()
    for cores in (1, 3):
        monkeypatch.setattr("lexidb.system.parallel.cores", lambda cores=cores: cores)
        lite("import", write_rows(tmp_path / f"{cores}.tsv", rows, True), "--name", f"on-{cores}")
        found.append(export(lite, tmp_path, f"on-{cores}", "newick", "--reference", reference))
        random.Random(0).shuffle(rows)
    assert found[0][0].read_text() == found[1][0].read_text()
    assert float(re.search(r"quartet distance (\S+),", found[0][1])[1]) < 0.05


@pytest.mark.parametrize(
    ("reference", "says"),
    [
        ("((English,German),(French,Spanish),Czech);", "distance 0.000.* 2 of its 2 groups"),
        (
            "\ufeff[x]((ENGLISH:1, 'french':2)9,\r\n(German,Spanish),Other);\r\n",
            "distance 1.000.*lacks",
        ),
        ("(('English [stan1293][eng]-l-',German)Germanic,French);\n(Finnish);", "distance 0.000"),
        ("(English,German,French,Spanish);", "no groups"),
    ],
)
def test_a_reference_tree_is_compared(sample, tmp_path, reference, says):
    (path := tmp_path / "reference.nwk").write_bytes(reference.encode())
    assert re.search(says, export(sample, tmp_path, 1, "newick", "--reference", path)[1])


@pytest.mark.parametrize(
    ("reference", "cause"),
    [("((A,B),(C,English));", "has 1 of these"), ("((A,B),C;", "no tree"), ("#NEXUS", "no tree")],
)
def test_a_reference_that_is_of_no_use_is_refused(lite, tmp_path, reference, cause):
    lite("run", "sample", "--scorer", "lcsr")
    (path := tmp_path / "reference.nwk").write_text(reference)
    options = "--to", "newick", "-o", tmp_path / "out", "--reference", path
    assert cause in lite.fails("export", 1, *options)


def test_a_reference_may_name_languages_by_their_glottocodes(lite, tmp_path, data):
    lite("import", data / "cldf" / "kessler", "--name", "kessler")
    (path := tmp_path / "glottolog.nwk").write_text(
        "((('Kent [kent1253]')'x [stan1293][eng]-l-','y [stan1295]')'Germanic [germ1287]',"
        "(stan1290)lati1261,gheg1238);"
    )
    notes = export(lite, tmp_path, "kessler", "newick", "--reference", path)[1]
    assert "over 5 languages: quartet distance 0.000" in notes


def test_a_default_run_on_dyen_finds_the_branches_of_indo_european(
    lite, data, tmp_path, monkeypatch
):
    monkeypatch.setattr(trees, "RESAMPLINGS", 20)
    lite("run", data / "dyen" / "iedata-with-intro.txt")
    tree = dendropy.Tree.get(path=export(lite, tmp_path, "latest", "newick")[0], schema="newick")
    groups = [{leaf.taxon.label for leaf in node.leaf_iter()} for node in tree]
    found = {}
    for branch, names in BRANCHES.items():
        members = {label for label in groups[0] if label.split()[0].title() in names.split()}
        found[branch] = len(members), members in groups
    assert found == {
        "Romance": (16, True),
        "Germanic": (15, True),
        "Slavic": (23, True),
        "Celtic": (7, True),
    }
