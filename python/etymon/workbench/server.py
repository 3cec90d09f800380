"""The local server: one page, its updates, its edits and its downloads. It serves no file."""

import json
import secrets
import socket
import sys
import threading
import unicodedata
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from etymon.errors import InputError, known, whole
from etymon.io.output import PathLike, inert
from etymon.io.saved.decisions import decision_of, decisions_path, layout_of
from etymon.phylo.clades import Clades
from etymon.report.page import page
from etymon.results import DEFAULT_SEED
from etymon.study.importing import import_all
from etymon.workbench.downloads import download
from etymon.workbench.editor import ConflictError, Editor
from etymon.workbench.guards import LOOPBACK, Guards
from etymon.workbench.updates import Updates
from etymon.workbench.worker import Worker

MAX_REQUEST_BYTES = 2_000_000

_SCRIPTS = ("client", "dialogs", "words", "alignment", "history", "sheet", "queue", "decisions")
_POLL_SECONDS = 10
_SWITCH_SECONDS = 0.0005  # after each of its many system calls, an edit waits this long for the thread of the results


class Workbench:
    """Serves the page of `etymon open` on this machine alone, from now until `close`. It is a context manager.

    Args:
        source: A file or folder, or a list of them. It is never written.
        decisions: The file in which every edit is kept; by default ``SOURCE.decisions.toml``.
        port: By default any that is free.
        ancestor: This and the arguments after it are as for a `Study`; `tree` may also be a file.
        reading: The other keywords of `read`.

    Attributes:
        address: The page, with the token that lets a browser in.
        decisions: The path of the decisions file.
    """

    def __init__(
        self,
        source: PathLike | Sequence[PathLike],
        *,
        decisions: PathLike | None = None,
        port: int = 0,
        ancestor: str | None = None,
        tree: Clades | PathLike = (),
        place: bool | None = None,
        resamples: int | None = None,
        seed: int = DEFAULT_SEED,
        jobs: int | None = None,
        **reading: Any,
    ) -> None:
        first = source[0] if isinstance(source, list | tuple) else source
        self.decisions = Path(decisions).absolute() if decisions else decisions_path(first)  # type: ignore[arg-type]
        self._name = decisions_path(first).name.removesuffix(".decisions.toml")  # type: ignore[arg-type]
        try:
            listener = socket.create_server((LOOPBACK, whole(port, "the port", 0, 65535)))
        except OSError as error:
            raise InputError(f"cannot listen on port {port}: {error.strerror}", "leave out --port") from None
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        import_all()
        self._updates = Updates()
        self._worker = Worker(self._updates)
        options = {
            "ancestor": ancestor,
            "tree": tree,
            "place": place,
            "resamples": resamples,
            "seed": seed,
            "jobs": jobs,
        }
        self._switch = sys.getswitchinterval()
        try:
            self._editor = Editor({"source": source, **reading}, self.decisions, options, self._worker)
        except BaseException:
            listener.close()
            raise
        sys.setswitchinterval(_SWITCH_SECONDS)
        script = "\n".join(_template(f"{name}.js") for name in _SCRIPTS)
        self._page = page(inert(self._name), {}, scripts=[script], styles=[_template("workbench.css")], live=True)
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/?token={token}"
        app = Guards(self._application(), port, token)
        config = uvicorn.Config(
            app, loop="asyncio", http="h11", ws="none", lifespan="off", proxy_headers=False, log_config=None
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), name="etymon server", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def wait(self) -> None:
        """Until the server is closed, or Ctrl-C."""
        while self._thread.is_alive():
            self._thread.join(1)  # on Windows, an endless wait cannot be interrupted

    def close(self) -> None:
        """Stop serving. There is nothing left to save."""
        self._server.should_exit = True
        self._worker.close()
        self._thread.join()
        sys.setswitchinterval(self._switch)

    def _application(self) -> Starlette:
        routes = [
            Route("/", self._serve_page),
            Route("/updates", self._serve_updates),
            Route("/download", self._serve_download),
            Route("/edit", self._edit, methods=["POST"]),
        ]
        app = Starlette(routes=routes, exception_handlers={InputError: _refused, HTTPException: _refused})
        app.router.redirect_slashes = False
        return app

    async def _serve_page(self, _: Request) -> Response:
        return HTMLResponse(self._page.html, headers={"Content-Security-Policy": self._page.policy})

    def _serve_updates(self, request: Request) -> Response:
        """Answers as soon as there is a part newer than the page's clock. Meanwhile the files are watched."""
        text = request.query_params.get("clock", "0")
        clock = whole(int(text) if text.isdecimal() and len(text) < 20 else text, "the clock", 0)
        for _ in range(_POLL_SECONDS * 2):
            if self._updates.wait(clock, 0.5) or self._server.should_exit:
                break
            self._editor.refresh()
        return Response(inert(self._updates.since(clock)), media_type="application/json")

    def _serve_download(self, request: Request) -> Response:
        query = request.query_params
        name, media_type, content = download(self._worker, query.get("as", ""), query.getlist("part"))
        disposition = f"attachment; filename*=UTF-8''{quote(inert(Path(self._name).stem) + name, safe='')}"
        return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})

    async def _edit(self, request: Request) -> Response:
        """``{"revision": N, ACTION: VALUE}``. The answer comes once the edit is on the disk."""
        body, editor = await _json_of(request), self._editor
        actions: dict[str, Callable[[int, Any], int]] = {
            "decide": lambda revision, tables: editor.decide(revision, list(map(decision_of, _listed(tables)))),
            "withdraw": lambda revision, place: editor.withdraw(revision, whole(place, "the decision's place", 0)),
            "layout": lambda revision, table: editor.lay_out(revision, layout_of(table)),
            "undo": lambda revision, _: editor.undo(revision),
            "redo": lambda revision, _: editor.redo(revision),
        }
        revision = whole(body.pop("revision", None), "the revision", 1)
        if len(body) != 1:
            raise InputError(f"an edit has {len(body)} actions", f"give one of {', '.join(actions)}")
        ((action, value),) = body.items()
        return JSONResponse(
            {"revision": await run_in_threadpool(actions[known(action, actions, "action")], revision, value)}
        )


def _template(name: str) -> str:
    return (files("etymon.workbench") / "templates" / name).read_text("utf-8")


def _listed(tables: object) -> list[object]:
    if not isinstance(tables, list) or not tables:
        raise InputError("the decisions are not a list of one or more", "give each as in the decisions file")
    return tables


async def _json_of(request: Request) -> dict[str, Any]:
    """Its text is in NFC, as it will be when the decisions file is read again."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "an edit must be sent as application/json")
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > MAX_REQUEST_BYTES:
                raise HTTPException(413, f"an edit may have {MAX_REQUEST_BYTES:,} bytes at most")
        body = _composed(json.loads(data))
    except (ValueError, RecursionError, ClientDisconnect) as error:
        raise InputError(f"the edit is not whole JSON in UTF-8 ({type(error).__name__})") from None
    if not isinstance(body, dict):
        raise InputError("the edit is not a JSON object", 'send one like {"revision": 1, "undo": true}')
    return body


def _composed(value: Any) -> Any:
    if isinstance(value, dict):
        return {_composed(key): _composed(item) for key, item in value.items()}
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value.encode().decode())  # half a surrogate pair is refused
    return list(map(_composed, value)) if isinstance(value, list) else value


def _refused(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return PlainTextResponse(inert(str(error)), 409 if isinstance(error, ConflictError) else 400)
    texts = {404: "there is no such page; this server has only its own", 405: f"this page takes no {request.method}"}
    return PlainTextResponse(texts.get(error.status_code, error.detail), error.status_code, error.headers)
