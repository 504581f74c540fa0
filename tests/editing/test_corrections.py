"""A correction is stored as it was meant, whichever file it comes in."""

import json
import shutil

import pytest
from command_line import CommandLine
from edited_tables import Table

import lexidb as api

TABLES = ["tsv", "xlsx"]
every_file = pytest.mark.parametrize("to", [*TABLES, "json"])


@pytest.fixture(scope="module")
def sample_run(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "ran.sqlite"
    api.run(api.Database(path), "sample", jobs=1)
    return path


class Desk:
    """A copy of a database with a run, and files in which its sets are corrected."""

    def __init__(self, ran, folder, to, dataset, **part):
        self.cli = CommandLine(str(shutil.copy(ran, folder)))
        self.dataset, self.folder, self.to = api.open(self.cli.db)[dataset], folder, to
        self._part, self._run = part, 1

    def hand_out(self, name="a", run=1):
        path, self._run = self.folder / f"{name}.{self.to}", run
        if self.to != "json":
            api.export(self.dataset.db, run, self.to, path, **self._part)
        return path

    def shown(self, meaning):
        query = "SELECT * FROM cognate_sets WHERE run_id = :run AND meaning = :meaning"
        rows = api.sql(self.dataset.db, query, {"run": self._run, "meaning": meaning})
        return {row["word_id"]: row["label"] for row in rows}

    def move(self, path, meaning, moves):
        """Each word goes to the set of another, or to a new one for None.

        A word is given by its ID or by its language.
        """
        words = self.dataset.words()
        ids = {x.language: x.word_id for x in words[words.meaning == meaning].itertuples()}
        moves = {ids.get(x, x): ids.get(y, y) for x, y in moves.items()}
        if self.to != "json":
            with Table(path) as table:
                rows = {int(x["LEXIDB_ROW"].rpartition("w")[2]): x for x in table.rows}
                labels = {key: row["COGID"] for key, row in rows.items()}
                for key, host in moves.items():
                    rows[key]["COGID"] = labels.get(host, "90000")
            return
        labels, sets = self.shown(meaning), {"new set 1": []}
        for key, label in labels.items():
            sets.setdefault(label, []).append(key)
        places = {key: [*sets].index(labels.get(host, "new set 1")) for key, host in moves.items()}
        decisions = [{"word_id": key, "set": place} for key, place in places.items()]
        seen = api.Run(self.dataset.db, self._run).dataset.find()
        head = {"lexidb_decisions": 1, "dataset": seen.dataset, "run": self._run, "by": ""}
        head |= {"revision": seen.number, "digest": seen.digest, "decisions": decisions}
        listed = [{"label": label, "word_ids": keys} for label, keys in sets.items()]
        path.write_text(json.dumps(head | {"sets": listed}))

    def update(self, path, *options):
        return self.cli("update", self.dataset.name, path, *options).stdout

    def refusal(self, path):
        revision = self.dataset.revision
        message = self.cli.fails("update", self.dataset.name, path)
        assert self.dataset.revision == revision
        return message

    def sets(self, meaning, by="language"):
        words = self.dataset.words()
        return {getattr(x, by): x.sets for x in words[words.meaning == meaning].itertuples()}

    def forms(self, language, meaning):
        query = "SELECT form, segments FROM lexicon WHERE language = :x AND meaning = :y"
        rows = api.sql(self.dataset.db, query, {"x": language, "y": meaning})
        return [tuple(row.values()) for row in rows]


@pytest.fixture
def sample(sample_run, tmp_path, to):
    return Desk(sample_run, tmp_path, to, "sample")


@every_file
def test_correcting_one_word_leaves_an_earlier_correction_alone(sample):
    sample.cli("edit", "sample", "move", "Finnish:night", "English:night")
    sample.cli("run", "sample", "--jobs", 1)
    sample.move(path := sample.hand_out(run=2), "night", {"Czech": None})
    assert ": 1 change." in sample.update(path)
    sets = sample.sets("night")
    assert sets["Finnish"] == sets["English"] != sets["Czech"]
    # The run has Finnish apart from English, so to put Polish with just one of them is unclear.
    sample.move(path := sample.hand_out("b", run=2), "night", {"Polish": "Finnish"})
    assert "in one set with English 'night'" in sample.refusal(path)


@every_file
@pytest.mark.parametrize("host", [None, "German", "French"])
def test_two_copies_of_a_run_keep_both_corrections(sample, host):
    sample.cli("edit", "sample", "split", "French:dog", "Italian:dog")
    sample.cli("run", "sample", "--jobs", 1)
    a, b = sample.hand_out("a", run=2), sample.hand_out("b", run=2)
    sample.move(a, "dog", {"French": "German", "Italian": "German"})
    sample.move(b, "dog", {"Spanish": host})
    assert ": 2 changes." in sample.update(a)
    sample.update(b)
    sets = sample.sets("dog")
    assert sets["French"] == sets["Italian"] == sets["German"]
    assert (sets["Spanish"] == sets["German"]) == bool(host)


@every_file
def test_a_correction_that_the_dataset_had_already_is_not_undone_in_silence(sample):
    a, b, c = map(sample.hand_out, "abc")
    sample.move(a, "dog", {"French": "German", "Italian": "German"})
    sample.move(b, "dog", {"Spanish": "Polish"})
    sample.move(c, "dog", {"French": None})
    assert "Nothing changes" not in sample.update(a) and sample.dataset.revision == 1
    assert ": 1 change." in sample.update(b)
    assert "French 'chien'" in sample.refusal(c)


@every_file
def test_a_merge_that_would_undo_anothers_split_is_left_out_as_a_whole(sample):
    path = sample.hand_out()
    sample.cli("edit", "sample", "split", "Dutch:dog", "Swedish:dog")
    sets = sample.sets("dog")
    sample.move(path, "dog", {"Polish": "German", "Czech": "German"})
    assert "Dutch 'hond'" in sample.refusal(path)
    sample.update(path, "--prefer", "dataset")
    assert sample.sets("dog") == sets


@every_file
def test_a_file_is_merged_after_its_run_is_deleted(sample):
    sample.move(path := sample.hand_out(), "night", {"Czech": None})
    sample.cli("delete", "run", 1)
    assert ": 1 change." in sample.update(path)


@pytest.mark.parametrize("to", TABLES)
@pytest.mark.parametrize("source", [1, "sample"])
class TestOneFileAgainAndAgain:
    def test_a_form_is_changed_twice_and_back(self, sample, source):
        path = sample.hand_out(run=source)
        for form in ("hound", "dog", "hound", "hund", "dog"):
            with Table(path) as table:
                table.of("English", "dog")["FORM"] = form
            sample.update(path)
            assert sample.forms("English", "dog") == [(form, " ".join(form))]
        assert sample.dataset.diff(1).empty
        assert "Nothing changes" in sample.update(path)

    def test_a_row_is_added_corrected_and_deleted(self, sample, source):
        with Table(path := sample.hand_out(run=source)) as table:
            label = table.of("German", "dog")["COGID"]
            table.rows.append(
                {"DOCULECT": "Danish", "CONCEPT": "dog", "FORM": "hnud", "COGID": label}
            )
        sample.update(path)
        with Table(path) as table:
            table.of("Danish", "dog")["FORM"] = "hund"
        sample.update(path)
        assert sample.forms("Danish", "dog") == [("hund", "h u n d")]
        assert sample.sets("dog")["Danish"] == sample.sets("dog")["German"]
        with Table(path) as table:
            table.rows.pop()
        sample.update(path)
        assert sample.dataset.diff(1).empty

    def test_a_move_is_changed_and_taken_back(self, sample, source):
        path = sample.hand_out(run=source)
        for host in ("English", "Finnish", "Dutch"):
            sample.move(path, "dog", {"German": host})
            assert ": 1 change." in sample.update(path)
            assert sample.sets("dog")["German"] == sample.sets("dog")[host]

    def test_a_filtered_file_deletes_no_language_or_meaning(self, sample, source):
        with Table(path := sample.hand_out(run=source)) as table:
            table.of("English", "dog")["FORM"] = "hound"
            whole = table.rows
            table.rows = [x for x in whole if x["DOCULECT"] != "Finnish" and x["CONCEPT"] != "eye"]
        shown = sample.update(path)
        assert ": 2 changes." in shown and "the language Finnish, or of the meaning eye" in shown
        with Table(path) as table:
            filtered, table.rows = table.rows, whole
        assert "Nothing changes" in sample.update(path)
        with Table(path) as table:
            table.rows = filtered
        sample.update(path, "--allow-deletions")
        assert len(sample.dataset.words()) == 9 * 59

    def test_a_cleared_form_is_refused(self, sample, source):
        with Table(path := sample.hand_out(run=source)) as table:
            table.of("English", "dog")["FORM"] = ""
        assert "English 'dog' for 'dog' has no FORM now" in sample.refusal(path)


@pytest.mark.parametrize("to", TABLES)
@pytest.mark.parametrize("column", ["GOLD_LABEL", "CONFIDENCE", "PATTERNS", "LEXIDB_NOTATION"])
def test_an_edit_that_cannot_be_stored_is_refused_by_name(sample, column):
    with Table(path := sample.hand_out()) as table:
        table.of("German", "dog")[column] = "7"
        table.of("English", "dog")["FORM"] = "hound"
    message = sample.refusal(path)
    assert f"{column} of German 'Hund' for 'dog'" in message and f"--ignore {column}" in message
    assert ": 2 changes." in sample.update(path, "--ignore", column)
    assert "Nothing changes" in sample.update(path)


@pytest.mark.parametrize("to", TABLES)
def test_a_runs_sets_never_become_judgements_when_its_columns_are_taken_out(sample):
    sample.move(path := sample.hand_out(), "night", {"Czech": None})
    sample.cli("delete", "run", 1)
    with Table(path) as table:
        for row in table.rows:
            del row["LEXIDB_ROW"]
    assert ": 1 change." in sample.update(path)
    with Table(path) as table:
        table.rows = [
            {x: row[x] for x in ("ID", "DOCULECT", "CONCEPT", "FORM", "COGID")}
            for row in table.rows
        ]
    assert "the sets of run 1" in sample.refusal(path)


@pytest.mark.parametrize("to", ["tsv"])
def test_labels_that_a_program_has_numbered_anew_are_no_corrections(sample):
    with Table(path := sample.hand_out()) as table:
        table.of("Czech", "night")["COGID"] = "500"
        for row in table.rows:
            row["COGID"] = str(int(row["COGID"]) + 1)
    assert ": 1 change." in sample.update(path)
    sample.move(path, "night", {"Czech": "Polish"})
    sample.update(path)
    assert sample.dataset.diff(1).empty


@pytest.mark.parametrize(("to", "label"), [("tsv", "dog-2"), ("xlsx", "68")])
def test_a_set_can_be_named_by_any_label_that_the_file_shows_for_it(sample, label):
    with Table(path := sample.hand_out()) as table:
        table.of("English", "dog")["COGID"] = label
    assert ": 1 change." in sample.update(path)
    assert sample.sets("dog")["English"] == "68"


@pytest.mark.parametrize("to", TABLES)
def test_clearing_a_runs_label_does_not_clear_a_judgement(sample):
    with Table(path := sample.hand_out()) as table:
        table.of("German", "dog")["COGID"] = ""
    assert "no label in the file" in sample.refusal(path)


def test_the_experts_sets_for_white(data, tmp_path):
    """One test for all three kinds of file, since the run of IE-CoR takes a while."""
    api.run(db := api.Database(ran := tmp_path / "ran.sqlite"), data / "cldf/iecor", jobs=1)
    rows = api.sql(db, "SELECT language, word_id FROM lexicon WHERE meaning = 'white'")
    ids = dict(row.values() for row in rows)
    western, classical = ids["Armenian: Western"], ids["Armenian: Classical"]
    for to in (*TABLES, "json"):
        (folder := tmp_path / to).mkdir()
        desk = Desk(ran, folder, to, "iecor", meanings=["white"])
        shown, first = desk.shown("white"), desk.sets("white", "word_id")
        hosts, movers = (
            [x for x in shown if shown[x] == shown[y]] for y in (classical, ids["Vedic: Early"])
        )
        assert western not in hosts and len({first[x] for x in hosts}) == 4 and movers[1:]

        desk.move(path := desk.hand_out("spitak"), "white", {western: classical})
        assert "Armenian: Classical 'spitak' (666)" in desk.update(path)
        assert desk.dataset.revision == 1 and first[western] == first[classical]

        blanc = [key for key in first if first[key] == first[ids["French"]]]
        assert len(blanc) == 19 < list(shown.values()).count(shown[ids["French"]])
        desk.move(path := desk.hand_out("blanc"), "white", dict.fromkeys(blanc))
        assert "no difference" in desk.update(path) and desk.dataset.revision == 1

        desk.move(path := desk.hand_out("merged"), "white", dict.fromkeys(movers, classical))
        desk.update(path)
        sets = desk.sets("white", "word_id")
        assert len({sets[key] for key in (*movers, *hosts)}) == 1
        assert all(sets[key] == first[key] for key in first.keys() - {*movers, *hosts})
