"""Random edits, merges, reverts and kills, beside a plain model: a list of dictionaries."""

import multiprocessing
import os
import random
import signal
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import combinations, count

import pytest
from edited_tables import WORDS, Table

import lexidb as api
from lexidb.db import store_revision

STEPS = 45


class Project:
    """In the model, a revision maps each word_id to its cells."""

    def __init__(self, location, source, seed):
        self.db, self.folder, self.random = (
            api.Database(location),
            source.parent,
            random.Random(seed),
        )
        api.import_file(self.db, source)
        rows = ((line + "\t").split("\t") for line in WORDS.splitlines()[1:])
        cells = ("DOCULECT", "CONCEPT", "FORM", "COGID", "NOTE")
        self.history = [{int(x[0]): dict(zip(cells, x[1:4] + x[5:7], strict=True)) for x in rows}]
        self.ids, self.numbers, self.copies = count(10), count(100), []

    def fresh(self):
        return "".join("ptkmnslrwh"[int(digit)] + "a" for digit in str(next(self.numbers)))

    def pick(self, values):
        return self.random.choice(sorted(values))

    def commit(self, words, revised):
        if revised.differences:
            self.history.append(words)
        else:
            assert plain(words) == plain(self.history[-1])
        assert revised.revision == len(self.history)

    def edit(self):
        words = deepcopy(self.history[-1])
        key = self.pick(words)
        word, kind = words[key], self.pick({"DOCULECT", "CONCEPT"})
        name, title = word[kind], {"DOCULECT": "language", "CONCEPT": "meaning"}[kind]
        others = {w[kind] for w in words.values()} - {name}
        match self.random.randrange(7):
            case 0:
                word["FORM"] = self.fresh()
                edit = "set", key, f"form={word['FORM']}"
            case 1:
                word["NOTE"] = self.pick({"", self.fresh()})
                edit = "set", key, f"note={word['NOTE']}"
            case 2:
                word["COGID"] = self.pick({w["COGID"] for w in words.values()})
                edit = "set", key, f"set={word['COGID']}"
            case 3 if len(words) > 5:
                del words[key]
                edit = "delete", "word", key
            case 4 | 5 as number if len(others) > 1:
                new = self.fresh().title() if number == 4 else self.pick(others)
                for own in words.values():
                    own[kind] = new if own[kind] == name else own[kind]
                edit = "rename" if number == 4 else "merge", title, name, new
                self.copies.clear()  # The model knows no names apart from words.
            case _:
                new = words[next(self.ids)] = word | {"FORM": self.fresh(), "COGID": "", "NOTE": ""}
                edit = "add", new["DOCULECT"], new["CONCEPT"], new["FORM"]
        self.commit(words, api.edit(self.db, "words", *edit))

    def export(self):
        path = self.folder / f"{self.fresh()}.tsv"
        api.export(self.db, "words", "tsv", path)
        self.copies.append((path, self.history[-1]))

    def merge(self):
        if not self.copies:
            return self.export()
        path, base = self.copies.pop(self.random.randrange(len(self.copies)))
        ours, side = self.history[-1], self.pick({"file", "dataset"})
        words, clashes = deepcopy(ours), False
        with Table(path) as table:
            for row in self.random.sample(table.rows, 3):
                key, cell = (
                    int(row["LEXIDB_ROW"].rpartition("w")[2]),
                    self.pick({"FORM", "NOTE", "COGID", ""}),
                )
                if not cell and len(words) > 5 and len(table.rows) > 5:
                    table.rows.remove(row)
                    clash = ours.get(key, base[key]) != base[key]
                    if side == "file" or not clash:
                        words.pop(key, None)
                else:
                    cell = cell or "NOTE"
                    row[cell] = str(next(self.numbers)) if cell == "COGID" else self.fresh()
                    clash = key not in ours or ours[key][cell] != base[key][cell]
                    if side == "file" or not clash:
                        words.setdefault(key, dict(base[key]))[cell] = row[cell]
                clashes |= clash
        try:
            revised = api.update(self.db, "words", path)
        except api.LexidbError as error:
            assert clashes or all("is given up" in x for x in str(error).splitlines()[1:-1])
            revised = api.update(self.db, "words", path, prefer=side)
        else:
            assert not clashes
        self.commit(words, revised)
        return None

    def revert(self):
        number = self.random.randrange(len(self.history))
        self.commit(self.history[number], api.revert(self.db, f"words@{number + 1}"))
        self.copies.clear()

    def kill(self):
        """After every row is written, and before the commit."""

        def die():
            store_revision.revision_of = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
            api.edit(self.db, "words", "delete", "word", self.pick(self.history[-1]))

        (victim := multiprocessing.get_context("fork").Process(target=die)).start()
        victim.join()
        assert victim.exitcode == -signal.SIGKILL

    def check_newest(self):
        words, pairs = plain(self.history[-1])
        rows = api.sql(self.db, "SELECT * FROM lexicon")
        assert {x["word_id"]: (x["language"], x["meaning"], x["form"]) for x in rows} == {
            key: cells[:3] for key, cells in words.items()
        }
        assert all(x["segments"].replace(" ", "") == x["form"] for x in rows)
        rows = api.sql(self.db, "SELECT word_a, word_b FROM gold_pairs")
        assert {tuple(row.values()) for row in rows} == pairs

    def check_history(self):
        for number, words in enumerate(self.history, 1):
            stored = api.Dataset(self.db, f"words@{number}").words()
            assert {
                x.word_id: (x.language, x.meaning, x.form, x.sets, x.extra.get("NOTE", ""))
                for x in stored.itertuples()
            } == plain(words)[0]


def plain(words):
    pairs = {
        (a, b)
        for (a, x), (b, y) in combinations(sorted(words.items()), 2)
        if x["COGID"] and (x["COGID"], x["CONCEPT"]) == (y["COGID"], y["CONCEPT"])
    }
    return {key: tuple(word.values()) for key, word in words.items()}, pairs


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("seed", range(int(os.environ.get("LEXIDB_TEST_SEEDS", 1))))
def test_the_database_agrees_with_the_model(db, source, seed):
    project = Project(db, source, 2 * seed + db.startswith("postgres"))
    steps = [project.edit, project.export, project.merge, project.revert, project.kill]
    for step in project.random.choices(steps, [10, 5, 6, 2, 1], k=STEPS):
        step()
        project.check_newest()
    project.check_history()


def test_two_writers_at_once_lose_nothing(db, source):
    api.import_file(api.Database(db), source)

    def work(key):
        own, path = api.Database(db), source.with_name(f"{key}.tsv")
        for turn in range(3):
            api.export(own, "words", "tsv", path, force=True)
            with Table(path) as table:
                table[key][f"TURN{turn}"] = "done"
            api.update(own, "words", path)
            api.edit(own, "words", "add", "Ana", "eye", "ta" * key + "ki" * turn)

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, (2, 3)))
    words = api.open(db)["words"]
    assert (words.revision, len(words.words())) == (13, 15)
    assert [len(cells) for cells in words.words().extra[1:3]] == [3, 3]
