"""A small sheet of meanings by languages, and a client of a workbench that a test has started."""

import http.client
import json
from importlib.resources import files
from urllib.parse import urlsplit

LANGUAGES = ["Finnish", "Estonian", "Erzya", "Komi", "Hungarian"]


def write_sheet(path, rows=40, before=()):
    """The first rows of the example, with Mari as a column too many. `before` are rows to put above them."""
    header, *lines = [
        line.split("\t") for line in (files("etymon") / "data/uralic.tsv").read_text("utf-8").splitlines()[1:]
    ]
    places = [header.index(name) for name in ["GLOSS", *LANGUAGES, "Mari"]]
    table = [["Meaning", *LANGUAGES, "Mari"], *before, *([line[k] for k in places] for line in lines[:rows])]
    path.write_text("".join("\t".join(row) + "\n" for row in table), "utf-8")
    return path


class Client:
    """What the page does, without a browser."""

    def __init__(self, address):
        self.url, self.parts, self._clock = urlsplit(address), {}, 0

    def request(self, path, body=None, *, query=None, method=None, **headers):
        connection = http.client.HTTPConnection(self.url.hostname, self.url.port, timeout=120)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if body is not None:
            headers.setdefault("Content-Type", "application/json")
            body = body if isinstance(body, bytes) else json.dumps(body)
        target = f"{path}{'&' if '?' in path else '?'}{self.url.query if query is None else query}"
        connection.request(method or ("GET" if body is None else "POST"), target, body, headers)
        answer = connection.getresponse()
        try:
            return answer.status, answer.read(), answer.headers
        finally:
            connection.close()

    def until(self, condition):
        for _ in range(2000):
            if self.parts and condition(self.parts):
                return self.parts
            update = json.loads(self.request(f"/updates?clock={self._clock}")[1])
            assert update["parts"], "nothing more comes"
            self._clock = update["clock"]
            self.parts = {name: part for name, part in (self.parts | update["parts"]).items() if part is not None}
        raise AssertionError("the updates do not end")

    def finished(self):
        return self.until(lambda parts: parts["work"]["finished"])

    def decisions(self, at_least=0):
        """Their texts. A sheet that is read anew has no list of decisions until its words are in their sets."""
        parts = self.until(lambda parts: "decisions" in parts and len(parts["decisions"]["list"]) >= at_least)
        return [text for text, *_ in parts["decisions"]["list"]]

    def edit(self, status=200, **action):
        """Gives the text of the answer."""
        revision = self.until(bool)["status"]["revision"]
        found, text, _ = self.request("/edit", {"revision": revision, **action})
        assert status is None or found == status, text
        if found == 200:
            self.until(lambda parts: parts["status"]["revision"] >= json.loads(text)["revision"])
        return text.decode()

    def decide(self, do, status=200, **fields):
        return self.edit(status, decide=[{"do": do, **fields}])
