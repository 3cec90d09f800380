"""Who may ask the server, and what a bad request gets. Every request goes to the server that the test starts."""

import os
import signal
import subprocess
import sys

import pytest

import etymon
from etymon.workbench.server import MAX_REQUEST_BYTES
from workbench_helpers import Client, write_sheet

GOOD = {"revision": 1, "decide": [{"do": "doubt", "word": "Finnish-fish"}]}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    sheet = write_sheet(tmp_path_factory.mktemp("data") / "sheet.tsv", 8)
    with etymon.Workbench(sheet, rows="sets", resamples=0, jobs=1) as workbench:
        client = Client(workbench.address)
        client.finished()
        yield workbench, client, sheet


@pytest.fixture
def client(served):
    """Afterwards, nothing has changed."""
    workbench, client, sheet = served
    before = sheet.read_bytes()
    yield client
    assert Client(workbench.address).until(bool)["status"]["revision"] == 1
    assert sheet.read_bytes() == before and list(sheet.parent.iterdir()) == [sheet]


def test_it_listens_on_loopback_alone(served):
    workbench, client, _ = served
    listening = [one.getsockname() for server in workbench._server.servers for one in server.sockets]
    assert listening == [("127.0.0.1", client.url.port)]


def test_the_page_is_served_with_its_policy(client):
    for host in ("127.0.0.1", "localhost"):
        status, page, headers = client.request("/", Host=f"{host}:{client.url.port}")
        assert status == 200 and b"<title>sheet.tsv" in page
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert (headers["X-Frame-Options"], headers["Cache-Control"]) == ("DENY", "no-store")
    assert "Set-Cookie" not in headers and "Access-Control-Allow-Origin" not in headers


REQUESTS = [("/", None), ("/updates", None), ("/download?as=tsv", None), ("/edit", GOOD), ("/other", None)]


@pytest.mark.parametrize(("path", "body"), REQUESTS)
def test_every_request_needs_the_token_the_host_and_the_origin(client, path, body):
    token, port = client.url.query, client.url.port
    wrong = [("token", {"query": query}) for query in ("", "token=", token[:-1], token + "x", "token=%C3%A4%FF")]
    wrong += [("Host", {"Host": host}) for host in (f"site.invalid:{port}", "127.0.0.1", f"127.0.0.1.invalid:{port}")]
    wrong += [("Origin", {"Origin": name}) for name in ("http://site.invalid", "null", f"http://127.0.0.1:{port + 1}")]
    for cause, keywords in wrong:
        status, text, _ = client.request(path, body, **keywords)
        assert status == 403 and text.decode().startswith(f"the {cause} is"), keywords


def test_each_start_has_its_own_token(served):
    with etymon.Workbench(served[2], resamples=0, jobs=1) as other:
        assert Client(other.address).request("/", query=served[1].url.query)[0] == 403


@pytest.mark.parametrize("path", ["/sheet.tsv", "/../sheet.tsv", "/%2e%2e/sheet.tsv", "/templates/client.js", "/edit/"])
def test_no_file_is_served(client, served, path):
    for asked in (path, served[2].as_posix()):
        assert client.request(asked)[:2] == (404, b"there is no such page; this server has only its own")


def decision(**table):
    return {"revision": 1, "decide": [table]}


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b"{", 400, "not whole JSON"),
        (b"\xff", 400, "not whole JSON"),
        pytest.param(b"[" * 100_000, 400, "not whole JSON", id="deep"),
        pytest.param(b" " * (MAX_REQUEST_BYTES + 1), 413, "bytes at most", id="large"),
        ([], 400, "not a JSON object"),
        ({"undo": True}, 400, "the revision is None"),
        ({"revision": 1}, 400, "has 0 actions"),
        ({"revision": 1, "delete": 1}, 400, "there is no action 'delete'"),
        ({"revision": 1, "redo": True}, 400, "nothing to redo"),
        ({"revision": 1, "withdraw": 0}, 400, "there is no decision 1"),
        ({"revision": 1, "decide": {}}, 400, "not a list"),
        ({"revision": 1, "layout": []}, 400, "not a table"),
        ({"revision": 1, "layout": {"columns": {"Saami": "skip"}}}, 400, "there is no column 'Saami'"),
        ({"revision": 1, "layout": {"rows": ["sets"]}}, 400, "there is no value"),
        ({**GOOD, "revision": 2}, 409, "changed meanwhile"),
        ({**GOOD, "decide": [*GOOD["decide"], {"do": "move", "word": "?"}]}, 400, "no word has the id '?'"),
        (decision(do="move", word=3), 400, "a word is not a table"),
        (decision(do="loan", word="Finnish-fish", donor="\ud800"), 400, "not whole JSON"),
        (decision(do="correct", word="Finnish-fish", segments=""), 400, "has 0 segments"),
        (decision(do="correct", word="Finnish-fish", segments="a " * 5000), 400, "has 5000 segments"),
        (decision(do="align", rows=[{"id": "Finnish-fish", "row": "k o"}]), 400, "does not spell"),
        (decision(do="proto-form", word="Finnish-fish", segments=["+"]), 400, "has no sound"),
        (decision(do="rename", sound="k", name=""), 400, "cannot be called"),
        (decision(do="rules", languages=["Komi"], rules="a > o\nk >> / /"), 400, "line 2: "),
        (decision(do="rules", languages=[], rules=""), 400, "for no language"),
        (decision(do="clade", languages=["Komi", "Saami"]), 400, "there is no language 'Saami'"),
    ],
)
def test_a_bad_edit_gets_its_cause_and_changes_nothing(client, body, status, message):
    found, text, _ = client.request("/edit", body)
    assert found == status and message in text.decode()


def test_other_bad_requests(client):
    assert client.request("/edit", GOOD, Content_Type="text/plain")[0] == 415
    assert client.request("/edit")[:2] == (405, b"this page takes no GET")
    assert client.request("/", method="DELETE")[0] == 405
    assert client.request("/updates?clock=-1")[:2] == (400, b"the clock is '-1'; give a whole number from 0")
    for query in ("as=../sheet.tsv", "as=md&part=index", ""):
        status, text, _ = client.request(f"/download?{query}")
        assert status == 400 and text.startswith(b"there is no ")


def test_what_cannot_be_opened_is_refused_at_once(run, served, tmp_path):
    _, client, sheet = served
    (tmp_path / "empty.tsv").touch()
    for arguments, message in [
        ([tmp_path / "missing.tsv"], "cannot read"),
        ([tmp_path / "empty.tsv"], "there is no data here"),
        ([sheet, "--decisions", sheet], "would replace an input"),
        ([sheet, "--decisions", tmp_path / "no/d.toml"], "does not exist"),
        ([sheet, "--port", client.url.port], "cannot listen on port"),
    ]:
        assert message in run("open", *arguments, "--no-browser", status=2).stderr


@pytest.mark.process
@pytest.mark.skipif(sys.platform == "win32", reason="the browser is a shell script, and Ctrl-C a signal")
def test_the_command_opens_the_browser_and_stops_at_ctrl_c(served, tmp_path):
    (browser := tmp_path / "browser").write_text('#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o700)
    command = [sys.executable, "-m", "etymon", "open", served[2], "-j1"]
    environment = os.environ | {"BROWSER": str(browser)}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment
    ) as process:
        try:
            address = process.stdout.readline()
            assert process.stdout.readline() == f"opened {address}"
            assert Client(address.strip()).request("/")[0] == 200
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130 and "Traceback" not in process.stderr.read()
        finally:
            process.kill()
