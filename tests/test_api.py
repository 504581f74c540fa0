"""What a program, such as a server, relies on: typed errors, typed edits and explanations."""

import ast
import pickle
import re
from collections import Counter
from pathlib import Path

import pytest
from edited_tables import WORDS

import lexidb
from lexidb import edits, errors
from lexidb.cli.wording import with_flags

PACKAGE = Path(lexidb.__file__).parent


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.tsv").write_text(WORDS, "utf-8")
    project = lexidb.open("lite.sqlite")
    project.import_words("words.tsv")
    return project


def sources():
    return {path: ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}


def test_every_error_has_a_type_and_only_the_command_line_spells_flags():
    for path, tree in sources().items():
        for node in (x for x in ast.walk(tree) if isinstance(x, ast.Raise) and x.exc):
            assert not ast.unparse(node.exc).startswith("LexidbError("), path
            texts = (x.value for x in ast.walk(node) if isinstance(x, ast.Constant))
            spelt = [x for x in texts if re.search(r"(^| )--[a-z]|`lexidb ", str(x))]
            assert "cli" in path.parts or not spelt, path


def test_a_class_name_stands_for_one_thing():
    nodes = (node for tree in sources().values() for node in tree.body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(
    ("kind", "mistake"),
    [
        (errors.NotFound, lambda x: x["nothing"]),
        (errors.NotFound, lambda x: x.run(7)),
        (errors.NotFound, lambda x: x["words"].edit(edits.Delete("word", 999))),
        (errors.AlreadyExists, lambda x: x["words"].export("tsv", "words.tsv")),
        (errors.AlreadyExists, lambda x: x["words"].edit(edits.Rename("language", "Ana", "Bek"))),
        (errors.BadArgument, lambda x: x["words"].run(min_coverage=3)),
        (errors.BadArgument, lambda x: x["words"].edit(edits.SplitWords("12"))),
        (errors.BadArgument, lambda x: x["words"].edit(edits.MergeSets("12"))),
        (errors.BadArgument, lambda x: x["words"].edit(edits.ConfirmSets([]))),
        (errors.BadArgument, lambda x: x["words"].edit(edits.AcceptRun(1), replace=True)),
        (errors.OverLimit, lambda x: x["words"].edit(edits.AddWord("Ana", "hand", "ka" * 9000))),
        (errors.Unsuitable, lambda x: x["words"].run(languages="Ana")),
    ],
)
def test_a_mistake_has_its_type(project, kind, mistake):
    with pytest.raises(kind):
        mistake(project)
    assert project["words"].revision == 1


def test_each_face_words_an_error_for_itself(project, lite):
    with pytest.raises(errors.BadArgument, match=r"^`min_coverage` is a share") as raised:
        project["words"].run(min_coverage=3)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    assert "--min-coverage is a share" in lite.fails("run", "words", "--min-coverage", 3)
    said = errors.Message(f"Try {errors.command('import', 'my list.tsv', name='x', append=True)}.")
    assert said == "Try `import_file('my list.tsv', name='x', append=True)`."
    assert with_flags(said) == "Try `lexidb import 'my list.tsv' --name x --append`."
    said = errors.Message(errors.option("columns", {"form": "A", "meaning": "B"}))
    assert with_flags(said) == "--column form=A --column meaning=B"


@pytest.mark.parametrize("inner", ["x", "[1]", '["", [], {}]', '["a", 1, 2]', "[" * 5000])
def test_a_users_text_that_looks_like_a_mention_does_no_harm(project, lite, inner):
    with pytest.raises(errors.NotFound, match="no dataset named"):
        project[f"\ufdd0{inner}\ufdd1"]
    assert with_flags(errors.NotFound(f"\ufdd0{inner}\ufdd1 is absent.")).endswith("is absent.")


@pytest.mark.parametrize(
    ("operation", "words"),
    [
        (edits.SetFields(1, {"form": "limu", "note": "a=b"}), "set 1 form=limu note=a=b"),
        (edits.AddWord("Ana", "hand", "kai"), "add Ana hand kai"),
        (edits.MoveWord("Ana:hand", "new"), "move Ana:hand new"),
        (edits.SplitWords([1, 3]), "split 1 3"),
        (edits.MergeSets(["Ana:hand", "Ana:eye"]), "merge-sets Ana:hand Ana:eye"),
        (edits.RenameSet("Ana:hand", "five"), "rename set Ana:hand five"),
        (edits.Delete("language", "Bek"), "delete language Bek"),
        (edits.Merge("meaning", "eye", into="hand"), "merge meaning eye hand"),
    ],
)
def test_an_edit_as_an_object_is_the_edit_of_the_command_line(project, operation, words):
    dataset = project["words"]
    expected = dataset.edit(*words.split(), dry_run=True).differences
    assert dataset.edit(operation).differences == expected != []


def test_a_change_for_another_revision_stores_nothing(lexidb, tmp_path):
    from lexidb import open as open_project

    (path := tmp_path / "words.tsv").write_text(WORDS, "utf-8")
    dataset = open_project(lexidb.db).import_words(path)
    table = dataset.table()
    table.loc[1, "FORM"] = "rimu"
    dataset.edit(edits.SetFields(1, {"form": "limu"}), expected_revision=1)
    for change in (
        lambda seen: dataset.edit(edits.SetFields(1, {"form": "lime"}), expected_revision=seen),
        lambda seen: dataset.update(table, expected_revision=seen),
        lambda seen: dataset.revert(1, expected_revision=seen),
    ):
        newest = dataset.revision
        with pytest.raises(errors.StaleRevision) as raised:
            change(newest - 1)
        assert (raised.value.expected, raised.value.newest) == (newest - 1, dataset.revision)
        assert change(newest).revision == newest + 1
    assert "is at revision 5" in lexidb.fails("revert", "words@2", "--expected-revision", 4)


def test_a_clash_names_both_values(project):
    dataset = project["words"]
    table = dataset.table()
    table.loc[0, "FORM"] = "lime"
    dataset.edit(edits.SetFields(1, {"form": "limu"}))
    with pytest.raises(errors.Clashing, match="`prefer='file'`") as raised:
        dataset.update(table)
    assert raised.value.clashes[0][1:4] == ("form", "'limu'", "'lime'")


def test_python_explains_what_the_command_line_does(project, lite):
    run = project.run(lexidb.run(project.db, "sample"))

    def shown(*arguments):
        return lite("show", *arguments, "--format", "json").json()

    def same(frame, rows):
        return frame.astype(object).where(frame.notna(), None).to_dict("records") == rows

    assert same(run.sets("night"), shown(1, "--meaning", "night"))
    assert same(run.loans(), shown(1, "--loans"))
    assert same(run.word_families(), shown(1, "--word-families"))
    assert same(run.patterns("night"), shown(1, "--patterns", "--meaning", "night"))
    assert same(project["sample"].languages(), shown("sample"))
    pair = shown(1, "--meaning", "night", "--pair", "English", "German")
    assert run.explain("English", "German", "night").columns == [tuple(x.values()) for x in pair]
    assert run.summary().sets == run.table().set_id.nunique()
    assert len(run.kinship().pairs) == 45
    assert project["sample"].check().name == "sample"
    project.save_rows("SELECT '=' || :x AS cell", "rows.csv", {"x": "ni"})
    assert Path("rows.csv").read_text("utf-8-sig") == "cell\n'=ni\n"
