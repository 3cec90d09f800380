"""The page of the report, which needs no other file."""

import base64
import hashlib
import html
import json
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from string import Template
from typing import NamedTuple

_SHARED = ("elements", "page", "lists", "lexicon", "history", "entries", "evidence", "tree", "distances")
_SECTIONS = ("about", "family", "table", "patterns", "pairs", "changes", "dictionary", "loans", "doubts", "method")


class Page(NamedTuple):
    """The page, and the content security policy that it states."""

    html: str
    policy: str


def page(
    title: str,
    parts: Mapping[str, object] | Iterable[tuple[str, object]],
    *,
    scripts: Sequence[str] = (),
    styles: Sequence[str] = (),
    live: bool = False,
) -> Page:
    """The page with these of `PARTS`. Further `scripts` see its functions; a `live` one may ask its own server."""
    own = [_template(f"{name}.js") for name in _SHARED + _SECTIONS]
    script = "\n".join(['"use strict";', *own, *(f"{{\n{text}\n}}" for text in scripts), "start();"])
    style = "\n".join([_template("report.css"), *styles])
    policy = f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src {_digest(style)}"
    policy += f"; script-src {_digest(script)}" + "; connect-src 'self'" * live
    named = parts.items() if isinstance(parts, Mapping) else parts
    data = "{" + ",".join(f"{_json(name)}:{_json(value)}" for name, value in named) + "}"
    values = {"title": html.escape(title), "policy": policy, "style": style, "parts": data, "script": script}
    return Page(Template(_template("report.html")).substitute(values), policy)


def _json(value: object) -> str:
    """Text that cannot end the element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False, check_circular=False)
    return text.replace("<", "\\u003c")


def _template(name: str) -> str:
    return (files("etymon.report") / "templates" / name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
