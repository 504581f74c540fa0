"""The manual's examples run, and it covers every command, view and table."""

import re
import shlex
from pathlib import Path

import pytest

import lexidb as api
from lexidb.cli import COMMANDS
from lexidb.db.tables import metadata

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def run_commands(cli, name):
    lines = [line for block in blocks(name, "sh") for line in block.splitlines()]
    assert lines
    for line in lines:
        assert cli(*shlex.split(line, comments=True)[1:]).stdout


def test_each_worked_query_finds_rows(lexidb):
    run_commands(lexidb, "queries")
    queries = blocks("queries", "sql")
    assert len(queries) >= 12
    for query in queries:
        assert lexidb.sql(query), query


@pytest.mark.parametrize(
    "name", ["commands", "kinship", "etyma", "detector", "scorers", "evaluation"]
)
def test_the_commands_of_a_page_run(lite, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_commands(lite, name)


def test_the_python_example_runs_and_every_name_is_documented(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("".join(blocks("python", "python")), {})
    for name in dir(api):
        assert callable(getattr(api, name))
        assert re.search(rf"`(lexidb\.)?{name}`", page("python")), name


@pytest.mark.parametrize("command", [*COMMANDS, "db upgrade"])
def test_every_command_is_documented_and_has_an_example(lite, command):
    assert f"| `lexidb {command}" in page("commands")
    assert f"Example: lexidb {command}" in lite(*command.split(), "--help").stdout


def test_the_schema_page_has_every_view_and_table(lite):
    schema = page("schema")
    for row in lite("list", "views", "--format", "json").json():
        (line,) = re.findall(rf"^\| `{row['view']}` \|.*\|(.*)\|$", schema, re.MULTILINE)
        assert set(re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", line))) <= set(
            row["columns"].split(", ")
        )
    assert all(re.search(rf"\b{table}\b", schema) for table in metadata.tables)


def test_links_lead_somewhere():
    for path in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")
        ):
            linked = path.parent / target if target else path
            assert linked.exists(), (path.name, target)
            if anchor:
                titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
                assert anchor in [title.lower().replace(" ", "-") for title in titles], (
                    path.name,
                    anchor,
                )
