"""docs/correcting.md does what it says."""

import re
import shlex
from pathlib import Path

import openpyxl

PAGE = Path(__file__).parents[2] / "docs" / "correcting.md"
STEP = re.compile(
    r"```sh\n(?P<commands>.*?)```"
    r"|Save this as `(?P<name>\S+)`:\s+```csv\n(?P<text>.*?)```"
    r"|\| in the meaning \| give \|[^\n]*\n[-|]+\n(?P<edits>.*?)\n\n",
    re.DOTALL,
)


def correct(edits):
    book = openpyxl.load_workbook("sets.xlsx")
    header, *rows = book["Words"].iter_rows()
    records = [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]
    label = {(r["CONCEPT"].value, r["DOCULECT"].value): r["COGID"] for r in records}
    for meaning, language, other in (re.findall(r"\w+", edit) for edit in edits.splitlines()):
        label[meaning, language].value = label[meaning, other].value
    book.save("sets.xlsx")
    return {word: cell.value for word, cell in label.items()}


def test_the_correction_loop_and_adding_a_language(lexidb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for step in STEP.finditer(PAGE.read_text("utf-8")):
        if step["name"]:
            Path(step["name"]).write_text(step["text"], "utf-8")
        elif step["edits"]:
            corrected = correct(step["edits"])
        for command in (step["commands"] or "").splitlines():
            lexidb(*shlex.split(command)[1:])

    def labels(query):
        return {(meaning, language): label for meaning, language, label in lexidb.sql(query)}

    gold = "SELECT meaning, language, label FROM gold_sets WHERE judgements = '{}'"
    last = "SELECT meaning, language, label FROM cognate_sets WHERE run_id = 4"
    assert len(labels(gold.format("original"))) == 600
    assert labels(gold.format("corrected")) == corrected
    assert corrected["eye", "French"] == corrected["eye", "English"]
    assert labels(last).items() > corrected.items()
    assert labels(last)["three", "Danish"] == corrected["three", "Swedish"]
    assert labels(gold.format("with-danish")) == labels(last)
    assert lexidb.sql("SELECT DISTINCT judgements FROM evaluations WHERE of_run_id = 1") == [
        ("corrected",)
    ]
    assert "--force" in lexidb.fails("export", "latest", "--to", "xlsx", "-o", "sets.xlsx")
