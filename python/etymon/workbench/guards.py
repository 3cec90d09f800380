"""Who may ask the server: only its own page, opened from the start-up address."""

import secrets
from urllib.parse import parse_qs

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"

_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
]


class Guards:
    """Middleware that answers 403 unless the Host, the Origin and the token are right.

    The Host stops a web site that points its own name at this machine; the Origin stops one that posts here. The token
    is in each address and not in a cookie, since a browser gives a cookie to every port of a host.
    """

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = [f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        refusal = self._refusal(scope)
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> str:
        headers = Headers(scope=scope)
        if (host := headers.get("host")) not in self._hosts:
            return f"the Host is not this server's; ask it at {self._hosts[0]}"
        if any(origin != f"http://{host}" for origin in headers.getlist("origin")):
            return "the Origin is not this server's; only its own page may ask it"
        tokens = parse_qs(scope["query_string"].decode("latin-1")).get("token", [""])
        if not secrets.compare_digest(tokens[0].encode(), self._token):
            return (
                "the token is missing or wrong; use the whole address that `etymon open` printed when it last started"
            )
        return ""
