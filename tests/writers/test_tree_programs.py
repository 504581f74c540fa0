"""The programs that make trees, each on the export that is meant for it."""

import os
import re
import shutil
import subprocess

import pytest
from command_line import CommandLine
from commonnexus import Nexus
from exports import export
from lists import case, write_table

AWKWARD = """
    DOCULECT | CONCEPT | TOKENS | COGNACY
    1 | hand [n.] -- $(x) | n i m a | A
    End | hand [n.] -- $(x) | n i m a | A, B
    a'b; [c] <&> | hand [n.] -- $(x) | n i m a | B?
    Русский | hand [n.] -- $(x) | p o | -A
    1 | all | k o | A
    End | all | g o | A
    Русский | all | t u | C"""


def run(program, *arguments, folder, **variables):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run(
        [program, *map(str, arguments)],
        cwd=folder,
        env=os.environ | variables,
        input="",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=200,
    )
    assert done.returncode == 0, done.stdout[-2000:]
    assert not re.search("Error|ERROR|Exception", done.stdout), done.stdout[-2000:]
    return done.stdout


@pytest.fixture(scope="module", params=["IE-CoR", "awkward"])
def exported(request, tmp_path_factory):
    """Exports the dataset in a format. Gives the file and the number of languages."""
    folder = tmp_path_factory.mktemp("programs")
    lexidb = CommandLine(str(folder / "lexidb.sqlite"))
    if request.param == "awkward":
        source, count, outgroup = write_table(folder / "awkward.tsv", AWKWARD), 4, "End"
    else:
        source, count, outgroup = request.getfixturevalue("data") / "cldf/iecor", 160, "Hittite"
    lexidb("import", source, "--name", "list")

    def write(to):
        options = ["--outgroup", outgroup] * (to == "beast-xml")
        return export(lexidb, folder, "list", to, *options)[0], count

    return write


def test_commonnexus_and_iq_tree_read_the_standard_nexus(exported, tmp_path):
    path, count = exported("nexus")
    nexus = Nexus.from_file(path)
    matrix = nexus.characters.get_matrix()
    assert len(matrix) == count and list(matrix) == list(nexus.taxa)
    assert {state for row in matrix.values() for state in row.values()} == {"0", "1", None}
    options = "-m", "GTR2+FO", "-t", "BIONJ", "-n", 0, "-blfix", "-pre", "job"
    said = run("iqtree2", "-s", path, *options, folder=tmp_path)
    assert f"{count} sequences with {len(next(iter(matrix.values())))} columns" in said
    assert (tmp_path / "job.treefile").read_text().count(",") == count - 1


def test_mrbayes_executes_its_nexus(exported, tmp_path):
    path, count = exported("nexus-mrbayes")
    commands = "begin mrbayes;\nset autoclose=yes;\nmcmc ngen=2 nruns=1 nchains=1;\nend;\n"
    (tmp_path / "job.nex").write_bytes(path.read_bytes() + commands.encode())
    said = run("mb", "job.nex", folder=tmp_path)
    assert f"{count} taxa" in said and "Analysis completed" in said


def test_beast_reads_its_nexus(exported, tmp_path):
    path, count = exported("nexus-beast")
    if not shutil.which("beast2-mcmc"):
        pytest.skip("BEAST is not installed")
    jars = "/usr/share/beast2-mcmc/*:/usr/share/java/*"  # Where Debian has them.
    arguments = f"-Duser.home={tmp_path}", "-cp", jars, "beast.base.parser.NexusParser", path
    said = run("java", *arguments, folder=tmp_path)
    assert said.count("<sequence ") == count and 'totalcount="2"' in said


def test_beast_runs_the_analysis_and_corrects_each_meaning(exported, tmp_path):
    path, count = exported("beast-xml")
    text = path.read_text("utf-8").replace('chainLength="10000000"', 'chainLength="5"')
    (tmp_path / "job.xml").write_text(text, "utf-8")
    home = f"-Duser.home={tmp_path}"
    said = run(
        "beast2-mcmc", "-java", "-seed", 1, "job.xml", folder=tmp_path, JAVA_TOOL_OPTIONS=home
    )
    assert -1e7 < float(re.search(r"End likelihood: (\S+)", said)[1]) < 1e3
    assert f"ntax={count}" in (tmp_path / "job.trees").read_text()
    rows = re.findall(r'value="([01?]+)"/>', text[: text.index("</data>")])
    ranges = [
        (int(a), int(b)) for a, b in re.findall(r'filter="(\d+)-(\d+)" ascertained="true"', text)
    ]
    assert [first for first, _ in ranges] == [1, *(last + 1 for _, last in ranges[:-1])]
    assert ranges[-1][1] == len(rows[0])
    for first, last in ranges:
        assert all(row[first - 1] == "0" or set(row[first - 1 : last]) == {"?"} for row in rows)


def test_an_analysis_takes_three_languages(lite, tmp_path):
    lite("import", case(14), "--name", "case")
    options = "--to", "beast-xml", "-o", tmp_path / "x", "--without", "Cor"
    assert "at least 3" in lite.fails("export", "case", *options)
