"""The guide does what it says: its commands run, and print what it shows."""

import re
import shlex
from pathlib import Path

import openpyxl

GUIDE = Path(__file__).parents[1] / "docs" / "guide"
OWN_FOLDER = GUIDE / "4-colleagues.md"
STEP = re.compile(
    r"```sh\n(?P<commands>.*?)```"
    r"|```text\n(?P<shown>.*?)```"
    r"|[Ss]ave this as `(?P<name>\S+)`:\s+```\w+\n(?P<text>.*?)```"
    r"|cells of `(?P<book>\S+)`:\n\n[^\n]*\n[-|]+\n(?P<edits>.*?)\n\n",
    re.DOTALL,
)


def correct(name, edits):
    book = openpyxl.load_workbook(name)
    header, *rows = book["Words"].iter_rows()
    records = [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]
    cells = {(r["CONCEPT"].value, r["DOCULECT"].value): r for r in records}
    for meaning, language, column, text in (re.findall(r"[\w?-]+", x) for x in edits.splitlines()):
        cells[meaning, language][column].value = text
    book.save(name)


def follow(lexidb, page):
    printed = ""
    for step in STEP.finditer(page.read_text("utf-8")):
        if step["name"]:
            Path(step["name"]).write_text(step["text"], "utf-8")
        elif step["edits"]:
            correct(step["book"], step["edits"])
        elif step["shown"]:
            for line in step["shown"].splitlines():
                assert " ".join(line.split()) in " ".join(printed.split()), page.name
        else:
            printed = ""
            for command in step["commands"].splitlines():
                arguments = shlex.split(command, comments=True)[1:]
                if command.endswith("# refused"):
                    assert "'hound' in the dataset, 'dogge' in" in lexidb.fails(*arguments)
                else:
                    printed += lexidb(*arguments).text


def test_the_pages_can_be_followed_in_their_order(lite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for page in sorted(set(GUIDE.glob("*.md")) - {OWN_FOLDER}):
        follow(lite, page)
    assert lite.value("SELECT count(*) FROM predictions WHERE language = 'Proto'") > 0


def test_a_week_of_two_colleagues(lite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow(lite, OWN_FOLDER)
    gold = "SELECT meaning, language, label FROM gold_sets WHERE is_current = 1"
    labels = {(meaning, language): label for meaning, language, label in lite.sql(gold)}
    assert len(labels) == 609
    assert labels["dog", "English"] == labels["dog", "French"] == "68"
    assert labels["water", "Finnish"] != labels["water", "English"]
    assert labels["three", "Danish"] == labels["three", "Swedish"]
    assert labels["rock", "Danish"] == labels["rock", "English"]
    dog = "WHERE meaning = 'dog' AND language = 'English'"
    assert lite.value(f"SELECT segments FROM lexicon {dog}") == "h o u n d"
    assert lite.value(f"SELECT form FROM cognate_sets {dog} AND run_id = 1") == "dog"
    messages = dict(lite.sql("SELECT revision, message FROM revisions"))
    reverted = next(n for n, text in messages.items() if text.startswith("Revert"))
    assert messages[reverted] == f"Revert to revision {reverted - 2}"
    assert "--force" in lite.fails("export", "latest", "--to", "xlsx", "-o", "a.xlsx")
