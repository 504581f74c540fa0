"""The server as a process: who it answers, what files it takes, and what a crash leaves."""

import io
import json
import os
import socket
import stat
import threading
import time
import zipfile
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import httpx
import psutil
import pytest
from lists import case
from workbench.lists_to_review import ids, make_list, stored_sets

import lexidb
from benchmarks.serving import serving
from lexidb.writers import FORMATS


def client_of(server):
    return httpx.Client(base_url=server.address, trust_env=False, timeout=120)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    dataset, _ = make_list(project := lexidb.open(folder / "list.sqlite"), folder)
    with serving(dataset.db.name) as server, client_of(server) as client:
        yield client, project


def uploaded(client, *files):
    token = client.post("api/uploads").json()["upload"]
    for name, content in files:
        assert client.put(
            "api/uploads", params={"upload": token, "name": name}, content=content
        ).is_success
    return {"upload": token}


def preview(client, path, **choices):
    upload = uploaded(client, (path.name, path.read_bytes()))
    return client.post("api/preview", params=upload, json=choices).json()


def until(test):
    deadline = time.monotonic() + 120
    while not (found := test()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def note(seen, words, text):
    return {"seen": seen, "fields": {"words": words, "values": {"note": text}}}


def test_only_its_own_page_with_its_key_is_answered(shared):
    client, project = shared
    url, before = urlsplit(str(client.base_url)), project["list"].revision
    assert url.hostname == "127.0.0.1" and len(url.path) > 32
    own, edit = f"http://{url.netloc}", note(before, [1], "Intruder")
    for start in (own, f"{own}/{url.path[2:-1]}", f"{own}{url.path[:-1]}x", f"{own}/é"):
        assert client.get(f"{start}/api/words?list=list").status_code == 403
        assert client.post(f"{start}/api/edit?list=list", json=edit).status_code == 403
        assert url.path not in client.get(f"{start}/").text
    strangers = [
        "http://other.test",
        "null",
        f"http://127.0.0.1:{url.port + 1}",
        f"https://{url.netloc}",
    ]
    for headers in [*({"Origin": x} for x in strangers), {"Host": f"other.test:{url.port}"}]:
        assert client.get("api/words?list=list", headers=headers).status_code == 403
        assert client.post("api/edit?list=list", json=edit, headers=headers).status_code == 403
    assert project["list"].revision == before
    page = client.get(own + url.path[:-1], headers={"Origin": own}, follow_redirects=True)
    assert page.is_success and "frame-ancestors 'none'" in page.headers["content-security-policy"]
    assert "access-control-allow-origin" not in page.headers and "set-cookie" not in page.headers


@pytest.mark.parametrize(
    "edit",
    [
        {},
        {"undo": {}, "delete": {"words": [1]}},
        {"undo": {"revision": 10**30}},
        {"undo": {"revision": -1}},
        {"undo": {"revision": 0}},
        {"delete": {"words": []}},
        {"delete": {"words": [10**30]}},
        {"delete": {"words": list(range(100_000))}},
        {"correct": {"action": "burn", "words": [1]}},
        {"correct": {"action": "move", "words": [1]}},
        {"correct": {"action": "merge", "words": [1, 6]}},
        {"correct": {"action": "split", "words": [[1, 9]]}},
        {"correct": {"action": "split", "words": [1], "run": 10**30}},
        {"align": {"words": [1, 2], "rows": ["l i m a"]}},
        {"align": {"words": [], "rows": []}},
        {"fields": {"words": [1], "values": {"form": ""}}},
        {"fields": {"words": [1], "values": {"form": "a" * 5000}}},
        {"fields": {"words": [1], "values": {"note": "a" * 50_000}}},
        {"fields": {"words": [1], "values": {"note": "a\0b"}}},
        {"fields": {"words": [1], "values": {"note": "a\ud800"}}},
        {"fields": {"words": [1], "values": {"language": "Nobody"}}},
        {"add": {"language": "", "meaning": "hand", "form": "a", "new": ["language"]}},
        {"add": {"language": "Ana", "meaning": "hand", "form": "?"}},
        {"rename": {"kind": "language", "name": "Ana", "new_name": "Bek"}},
        {"segment": {"profile": "profile.tsv"}},
    ],
)
def test_a_bad_edit_gets_a_message_and_stores_nothing(shared, edit):
    client, project = shared
    before = project["list"].revision
    answer = client.post(
        "api/edit?list=list",
        content=json.dumps({"seen": before} | edit),
        headers={"content-type": "application/json"},
    )
    assert 400 <= answer.status_code < 500, answer.text
    assert answer.json()["message"] and "\ufdd0" not in answer.text
    assert project["list"].revision == before


def test_no_request_names_a_path(shared, tmp_path):
    client, project = shared
    (secret := tmp_path / "secret.tsv").write_text("DOCULECT\tCONCEPT\tIPA\nA\tb\tkonfidential\n")
    for name in (str(secret), "../list.sqlite"):
        assert client.post("api/preview", params={"upload": name}, json={}).status_code == 404
        assert client.get("api/download", params={"download": name}).status_code == 404
        assert client.post("api/run", params={"list": name}, json={}).status_code == 404
        assert (
            client.post("api/export", params={"list": "list"}, json={"to": name}).status_code == 404
        )
    upload = uploaded(client, (str(secret), b"DOCULECT\tCONCEPT\tIPA\nA\tb\tka\n"))
    found = client.post("api/preview", params=upload, json={}).json()
    assert (found["name"], found["words"][0]["form"]) == ("secret.tsv", "ka")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(f"{tmp_path}/forms.csv", "ID,Language_ID,Parameter_ID,Form\n1,A,b,ka\n")
    upload = uploaded(client, ("list.zip", packed.getvalue()))
    assert client.post("api/preview", params=upload, json={}).json()["counts"]["words"] == 1
    assert "konfidential" in secret.read_text() and list(tmp_path.iterdir()) == [secret]
    (tmp_path / "named@1").write_text(secret.read_text())
    named = project.import_words(case(13), str(tmp_path / "named"))
    assert named.run(scorer="lcsr").dataset.find() == named.find()
    assert "secret" not in set(project.list().dataset)


def test_an_upload_past_the_importers_limit_is_refused_before_it_is_sent(shared):
    client, _ = shared
    answer = client.post("api/uploads/check", params={"name": "big.tsv", "size": 250_000_001})
    assert (answer.status_code, "the limit is 250 MB" in answer.text) == (413, True)
    url, token = urlsplit(str(client.base_url)), uploaded(client)["upload"]
    with socket.create_connection((url.hostname, url.port)) as line:
        head = f"PUT {url.path}api/uploads?upload={token}&name=a HTTP/1.1\r\nHost: {url.netloc}\r\n"
        line.sendall(f"{head}Content-Length: 250000001\r\n\r\n".encode())
        assert line.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    "path",
    sorted(x for x in case(1).parent.iterdir() if x.is_file() and x.suffix != ".md"),
    ids=lambda x: x.name,
)
def test_a_preview_says_what_the_importer_would(shared, path, tmp_path):
    client, _ = shared
    found = preview(client, path)
    try:
        words = lexidb.open(tmp_path / "none.sqlite").check(path).records.lexicon
    except lexidb.LexidbError:
        assert found["error"]["message"] and " --" not in found["error"]["message"]
        return
    assert (found["error"], found["counts"]["words"]) == (None, len(words)) and found["words"]
    assert " --" not in " ".join([*found["assumptions"], *(text for _, text in found["notes"])])
    # Whoever changes a role and changes it back must have the same list.
    if tables := [own["layout"] for own in found["sheets"] if own["is_read"]]:
        again = preview(client, path, tables=tables, cells=found["cells"])
        assert (again["error"], again["words"]) == (None, found["words"])


def test_marks_encoding_and_segmentation_can_be_corrected(shared):
    client, _ = shared
    assert "“Encoding: cp1252”" in preview(client, case(70))["error"]["message"]
    assert preview(client, case(70), encoding="cp1252")["error"] is None
    zero = preview(client, case(2))["cells"] | {"zero": "set"}
    assert "0" in {x["sets"] for x in preview(client, case(2), cells=zero)["words"]}
    path = case(67)
    read = [preview(client, path, marks=[f"apostrophes={x}"])["words"] for x in ("sound", "none")]
    as_sound, as_nothing = (sum("ʔ" in x["segments"] for x in words) for words in read)
    assert as_sound > as_nothing
    profile = [[x[0], "ɸ" if x[0] == "a" else x[1]] for x in preview(client, path)["graphemes"]]
    segments = " ".join(x["segments"] for x in preview(client, path, profile=profile)["words"])
    assert "ɸ" in segments and "a" not in segments


@pytest.mark.parametrize("to", [*FORMATS, "report"])
def test_every_export_can_be_downloaded(shared, to):
    client, project = shared
    if "sample" not in set(project.list().dataset):
        project.sample().run(scorer="lcsr", languages="English,German,Dutch,Swedish")
    made = client.post("api/export?list=sample", json={"to": to, "run": project.run().id}).json()
    file = client.get("api/download", params={"download": made["download"]})
    assert "attachment" in file.headers["content-disposition"]
    content = file.content
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    assert b"Swedish" in content


def test_a_downloaded_cldf_is_merged_again_as_a_zip(db, tmp_path):
    dataset, _ = make_list(lexidb.open(db), tmp_path)
    with serving(db) as server, client_of(server) as client:
        made = client.post("api/export?list=list", json={"to": "cldf"}).json()
        file = client.get("api/download", params={"download": made["download"]})
        with (
            zipfile.ZipFile(io.BytesIO(file.content)) as old,
            zipfile.ZipFile(packed := io.BytesIO(), "w") as new,
        ):
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(b"kotu", b"kodu"))
        query = uploaded(client, ("list.zip", packed.getvalue())) | {"list": "list"}
        assert client.post("api/update", params=query, json={"dry_run": True}).json()["count"]
        assert dataset.revision == 1
        client.post("api/update", params=query, json={"dry_run": False, "expected_revision": 1})
    assert ids(dataset, "kodu") == [3]


def test_a_kill_among_edits_loses_none_that_was_answered_and_stores_no_half(db, tmp_path):
    dataset, run = make_list(lexidb.open(db), tmp_path)
    words = ids(dataset, "lima", "lime", "kotu", "kote", "sar")
    for delay in (0.004, 0.011):
        with serving(db) as server, client_of(server) as client:
            answered = dataset.revision
            with pytest.raises(httpx.TransportError):
                for step in range(10_000):
                    if step == 3:
                        threading.Timer(delay, server.process.kill).start()
                    edit = note(answered, words, str(answered + 1))
                    answered = client.post("api/edit?list=list", json=edit).json()["revision"]
        assert dataset.revision in (answered, answered + 1)
        assert dataset.word_columns().extra[:5] == [{"NOTE": str(dataset.revision)}] * 5
    with serving(db) as server, client_of(server) as client:
        last = dataset.revision
        client.post("api/edit?list=list", json={"seen": last, "undo": {}})
        merge = {"action": "merge", "words": words, "run": run}
        client.post("api/edit?list=list", json={"seen": last + 1, "correct": merge})
    assert dataset.word_columns().extra[:5] == [{"NOTE": str(last - 1)}] * 5
    assert stored_sets(dataset, "hand") == ["lima lime kotu kote sar"]


def test_a_run_can_be_cancelled_and_resumed_and_blocks_no_edit(db, data):
    dataset = lexidb.open(db).import_words(data / "train/austronesian.tsv", "list")
    with serving(db) as server, client_of(server) as client:

        def running():
            return client.get("api/status?list=list").json()["running"]

        assert client.post("api/run?list=list", json={}).is_success
        assert "is at work" in client.post("api/run?list=list", json={}).text
        until(lambda: running()["stage"] != "Starting")
        (worker,) = (
            x
            for x in psutil.Process(server.process.pid).children()
            if "spawn_main" in " ".join(x.cmdline())
        )
        assert client.get(
            "api/meaning", params={"list": "list", "meaning": dataset.overview().meanings[0].name}
        ).is_success
        assert client.post("api/cancel").json()["status"] == "cancelled" and not worker.is_running()
        assert [x.status for x in dataset.overview().runs] == ["interrupted"]
        client.post("api/resume?list=list&run=1")
        assert client.post("api/edit?list=list", json=note(1, [1], "Meanwhile")).is_success
        until(lambda: running()["status"] != "running")
        assert (running()["status"], running()["run"], dataset.revision) == ("finished", 1, 2)
        client.post("api/run?list=list", json={"languages": ["Nobody"]})
        assert "There is no language 'Nobody'" in until(lambda: running()["error"])


def test_it_listens_on_this_computer_alone_and_hands_its_key_over_privately(tmp_path, lite):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    environment = os.environ | {"BROWSER": str(browser), "HOME": str(tmp_path)}
    with serving(lite.db, "--port", "0", env=environment) as server, client_of(server) as client:
        url = urlsplit(server.address)
        opened = until(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text())
        door = Path(url2pathname(urlsplit(opened.strip()).path))
        assert url.path not in opened and server.address in door.read_text()
        assert stat.S_IMODE(door.parent.stat().st_mode) == 0o700
        assert client.get("").is_success and not door.exists()
        sockets = [own for own in psutil.net_connections() if own.pid == server.process.pid]
        assert [x.laddr for x in sockets if x.status == "LISTEN"] == [("127.0.0.1", url.port)]
        assert f"cannot use port {url.port}" in lite.fails("serve", "--port", url.port)
        assert client.get("api/lists").json()["lists"] == []
    assert server.process.returncode == 0 and not Path(lite.db).exists()


def test_a_database_password_is_never_shown(postgres):
    with (
        serving(postgres.replace("@", ":hunter2@"), stderr=-2) as server,
        client_of(server) as client,
    ):
        assert "hunter2" not in client.get("api/lists").text
        server.process.terminate()
        assert "hunter2" not in server.address + server.process.stdout.read()
