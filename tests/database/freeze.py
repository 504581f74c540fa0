"""Freezes a database and exports of the present format. Run it once for each format."""

import gzip
import json
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import lexidb
from lexidb.db.migrate import formats
from lexidb.jobs.detecting import running
from lexidb.jobs.managing.inspecting import listing

WORDS = """ID	DOCULECT	CONCEPT	IPA	COGID	NOTE
1	Ana	hand	lima	1	=five
2	Bek	hand	rima	1
3	Cor	hand	ɲima	1?
4	Ana	eye	mata	2
5	Bek	eye	maka	2, 3
6	Cor	eye	ka	3
7	Ana	hill	monte	7
8	Bek	hill	munt	-7
9	Cor	hill	?
10	Ana	tear	wai+mata	4
11	Bek	tear	vai+maka	4
12	Ana	mother	mama	5
13	Bek	mother	mama	5
14	Cor	mother	mama	5
15	Ana	meat	mis	6
16	Bek	meat	mis	6
17	Cor	meat	bis	6
18	Ana	moon	mun	8
19	Bek	moon	mun	8
20	Cor	moon	mun	8
"""
FAMILY = "DOCULECT\tCONCEPT\tIPA\tCOGID\n" + "".join(
    f"{name}\t{stem}\t{onset}{stem}\t{stem}\n"
    for name, onset in (("Proto", "p"), ("Ana", "f"), ("Bek", "f"), ("Cor", "p"), ("Dun", "b"))
    for stem in ("ata", "ima", "ulu", "ani")
)


def fill(db, folder):
    (folder / "list.tsv").write_text(WORDS, "utf-8")
    (folder / "edited.tsv").write_text(WORDS.replace("1?", "1"), "utf-8")
    lexidb.run(db, folder / "list.tsv")
    lexidb.run(db, "list", scorer="lcsr", keep_gold=True)
    lexidb.train(db, "list", "p")
    lexidb.train(db, "list", "h", kind="hmm")
    lexidb.induce(db, "list", new_languages="Cor")
    lexidb.sweep(db, "list", lexidb.Grid(["pam:p"], [1], thresholds=[0.5]))
    lexidb.import_file(db, folder / "edited.tsv", name="list", judgements="checked")
    lexidb.evaluate_run(db, 1)
    lexidb.reconstruct(db, 1)
    lexidb.report(db, 1, folder / "report.html")
    (folder / "two.csv").write_text(
        "DOCULECT,GLOSS,FORM\nAna,house,hus\nBek,house; home,huis\n", "utf-8"
    )
    lexidb.run(db, folder / "two.csv")
    (folder / "family.tsv").write_text(FAMILY, "utf-8")
    found = lexidb.laws(db, folder / "family.tsv", proto="Proto")
    lexidb.edit(db, "family", "name-pattern", found, 1, "a", author="a")
    lexidb.edit(db, "family", "laws", found, author="a")
    (folder / "my.laws").write_text("Ana, Bek:\n  p > f\n", "utf-8")
    lexidb.edit(db, "family", "laws", folder / "my.laws", author="a")
    lexidb.derive(db, "family", proto="Proto")
    lexidb.edit(db, "list", "set", 1, "form=limu", "set=", author="a")
    lexidb.edit(db, "list", "answer", 12, 13, "yes", author="a")
    lexidb.edit(db, "list", "rename", "language", "Bek", "Beku", author="b")
    lexidb.edit(db, "list", "rename", "meaning", "hill", "mountain", author="b")
    (folder / "list.tsv").write_text(WORDS.replace("munt", "mont"), "utf-8")
    lexidb.update(db, "list", folder / "list.tsv", author="a")
    lexidb.export(db, lexidb.run(db, "list", scorer="lcsr"), "tsv", folder / "sets.tsv")
    lexidb.delete_run(db, "latest")
    with (
        patch.object(running, "STORE_AFTER_SECONDS", 0),
        patch.object(running, "contradictions", side_effect=KeyboardInterrupt),
        suppress(KeyboardInterrupt),
    ):
        lexidb.run(db, "list")


def freeze(target):
    with TemporaryDirectory() as folder, patch.dict(os.environ, LEXIDB_AUTHOR="a"):
        path = Path(folder) / "frozen.sqlite"
        db = lexidb.Database(path)
        fill(db, Path(folder))
        views = {v: lexidb.sql(db, f"SELECT * FROM {v}") for v, _ in listing(db, "views").rows}
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("UPDATE run SET host = 'elsewhere'")
            connection.execute("INSERT INTO past_gold_link VALUES (2, 3, 1, 1, 2)")
            connection.execute("VACUUM")
        for suffix, content in (
            ("sqlite", path.read_bytes()),
            ("json", json.dumps(views).encode()),
        ):
            (target / f"{formats()[-1]}.{suffix}.gz").write_bytes(gzip.compress(content, mtime=0))


def freeze_files(target):
    """A database with files that are out with colleagues. Those named `merged` have come back."""
    with TemporaryDirectory() as name, patch.dict(os.environ, LEXIDB_AUTHOR="a"):
        (folder := Path(name) / "files").mkdir()
        (source := folder / "list.tsv").write_text(WORDS, "utf-8")
        db = lexidb.Database(path := folder / "lexidb.sqlite")
        lexidb.run(db, source)
        lexidb.run(db, "list", scorer="lcsr", threshold=0.6)
        for to in ("tsv", "xlsx", "cldf"):
            for of, stem in (("list", "words"), (1, "run"), (2, "deleted")):
                lexidb.export(db, of, to, folder / f"{stem}.{to}")
        lexidb.export(db, 1, "tsv", folder / "part.tsv", languages="Ana,Bek", meanings="hand,eye")
        lexidb.delete_run(db, 2)
        header, *rows = (folder / "run.tsv").read_text("utf-8").splitlines()
        rows[0] = rows[0].replace("lima", "limu", 1)
        rows[-1] = rows[-1].replace(f"\t{rows[-1].split(chr(9))[6]}\t", "\t99\t", 1)
        (folder / "merged.tsv").write_text("\n".join([header, *rows, "\tDun\teye\tmota"]), "utf-8")
        lexidb.update(db, "list", folder / "merged.tsv")
        head = {"lexidb_decisions": 1, "dataset": "list", "revision": 1, "run": 1, "by": ""}
        head |= {"digest": lexidb.open(path)["list@1"].find().digest}
        sets = [
            {"label": "meat-1", "word_ids": [14, 15, 16]},
            {"label": "new set 1", "word_ids": []},
        ]
        for stem, key in (("decisions", 14), ("merged", 16)):
            decisions = [{"word_id": key, "set": 1, "note": "od"}]
            (folder / f"{stem}.json").write_text(
                json.dumps(head | {"decisions": decisions, "sets": sets})
            )
        lexidb.update(db, "list", folder / "merged.json")
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("UPDATE run SET host = 'elsewhere'")
            connection.execute("VACUUM")
        shutil.make_archive(str(target / f"{formats()[-1]}.files"), "zip", folder)


if __name__ == "__main__":
    freeze(Path(__file__).parent / "frozen")
    freeze_files(Path(__file__).parent / "frozen")
