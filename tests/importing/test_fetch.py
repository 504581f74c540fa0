import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from lists import CASES, case

from lexidb.jobs.importing.catalogue import catalogue


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves the cases on loopback under a catalogue of its own, and lists what is asked for."""
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=CASES)) as http:
        sha256 = hashlib.sha256(case(2).read_bytes()).hexdigest()
        files = {"good": case(2).name, "changed": case(3).name, "gone": "gone.tsv"}
        entries = (
            f'[{name}]\nurl = "http://127.0.0.1:{http.server_port}/{file}"\nsha256 = "{sha256}"\n'
            f'path = "{name}/list.tsv"\ndescription = ""\nlicence = "CC0"\ncitation = "Nobody."\n'
            for name, file in files.items()
        )
        (tmp_path / "catalogue.toml").write_text("".join(entries))
        monkeypatch.setenv("LEXIDB_CATALOGUE", str(tmp_path / "catalogue.toml"))
        monkeypatch.setenv("LEXIDB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield requests
        http.shutdown()


def test_a_dataset_is_downloaded_once(lexidb, server, tmp_path):
    assert "Licence: CC0" in lexidb("fetch", "good").stdout
    assert "Nothing new" in lexidb("fetch", "good").stdout
    assert len(server) == 1
    (tmp_path / "cache/good/list.tsv").write_text("damaged")
    lexidb("fetch", "good")
    assert len(server) == 2
    assert lexidb.sql("SELECT dataset, count(*) FROM lexicon GROUP BY dataset") == [("good", 8)]


def test_a_bad_download_is_neither_kept_nor_imported(lite, server, tmp_path):
    assert "SHA-256" in lite.fails("fetch", "changed")
    assert "404" in lite.fails("fetch", "gone")
    assert "Did you mean 'good'" in lite.fails("fetch", "goood")
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    assert lite.value("SELECT count(*) FROM lexicon") == 0


def test_the_catalogue_describes_the_public_files(lite, data):
    for name, dataset in catalogue().items():
        assert hashlib.sha256((data / dataset.path).read_bytes()).hexdigest() == dataset.sha256
        assert name in lite("fetch").stdout
