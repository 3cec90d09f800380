"""What the page can export: a document for a paper, the report, or the corrected wordlist."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from etymon import export
from etymon.errors import InputError, known
from etymon.io import write_wordlist
from etymon.io.drafts import drafts_in
from etymon.report.page import page
from etymon.report.parts import PARTS, title
from etymon.workbench.worker import Worker

_WORDLISTS = {
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".tsv": "text/tab-separated-values",
}


class Download(NamedTuple):
    """`ending` follows the name of the data, so that a download cannot be taken for it."""

    ending: str
    media_type: str
    content: bytes


def download(worker: Worker, kind: str, parts: Sequence[str]) -> Download:
    """It waits for the results of the newest decisions. `parts` are those of a document; none means all."""
    suffix = "." + known(kind, [own[1:] for own in (*export.FORMATS, ".html", *_WORDLISTS)], "export as")
    for name in parts:
        known(name, export.PARTS, "part of a document called")
    study = worker.finished(wait=suffix not in _WORDLISTS)
    if study is None:
        raise InputError("there is nothing to export", "correct how the sheet is read")
    if suffix in export.FORMATS:
        content = export.render(export.document_of(study, parts=parts or None), suffix)
        return Download(f"-grammar{suffix}", export.FORMATS[suffix], content)
    if suffix == ".html":
        made = page(title(study.source), {name: part.make(study) for name, part in PARTS.items()})
        return Download("-report.html", "text/html", made.html.encode(errors="replace"))
    with tempfile.TemporaryDirectory() as folder, drafts_in(Path(folder)) as drafts:
        write_wordlist(study.wordlist, drafts / f"words{suffix}")
        return Download(f"-corrected{suffix}", _WORDLISTS[suffix], (drafts / f"words{suffix}").read_bytes())
