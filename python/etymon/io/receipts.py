"""The record of what etymon wrote, by which it tells its own files from those that hold the user's work.

Every file gets a receipt in the cache: its SHA-256 digest, filed under its path. A folder of files also gets a hidden
list of their digests, which goes with it to another place or machine. A file without a record counts as the user's,
so a lost record costs a spare copy and never an edit.
"""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from etymon.io.cache import DAY, cache_folder, remove_idle

_KEPT_SECONDS = 365 * DAY


def digest_of(path: Path) -> str:
    """The digest of a file's bytes; empty if they cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def read_receipt(path: Path) -> str | None:
    """The digest of what etymon last wrote at `path`."""
    try:
        return _receipt(path).read_text("ascii", "replace")
    except OSError:
        return None


def write_receipt(path: Path, digest: str) -> None:
    """A cache that cannot be written is no error."""
    receipt = _receipt(path)
    with suppress(OSError):
        receipt.parent.mkdir(parents=True, exist_ok=True)
        _tidy(receipt.parent)
        receipt.write_text(digest, "ascii")


@cache
def _tidy(folder: Path) -> None:
    """Once in a run."""
    remove_idle(folder.iterdir(), _KEPT_SECONDS)


def _receipt(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()
    return cache_folder() / "written" / name[:2] / name[2:32]  # in small folders, which are quick to tidy


def list_name(kind: str) -> str:
    """Each kind of content has its own list, so that results and a CLDF data set can share a folder."""
    return f".etymon.{kind}.sha256"


def read_list(path: Path) -> dict[str, str]:
    """The digests by file name."""
    try:
        lines = path.read_text("utf-8", "surrogateescape").splitlines()
    except OSError:
        return {}
    return {name: digest for digest, _, name in (line.partition("  ") for line in lines)}


def write_list(path: Path, digests: Mapping[str, str]) -> None:
    """In the format that ``sha256sum --check`` reads."""
    lines = (f"{digest}  {name}\n" for name, digest in sorted(digests.items()))
    path.write_text("".join(lines), "utf-8", "surrogateescape", newline="\n")
