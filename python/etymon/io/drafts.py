"""Hidden folders in which files are written before they are moved into place, and those that killed runs have left."""

import os
import platform
import re
import secrets
import shutil
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from etymon.io.cache import DAY, idle_seconds

_DRAFTS = re.compile(r"\.etymon-[a-z0-9_]{8}(?P<machine>\.[0-9a-f]{8})?")
_MACHINE = f".{zlib.crc32(os.fsencode(platform.node())):08x}"


@contextmanager
def drafts_in(folder: Path) -> Iterator[Path]:
    """A new folder inside `folder`, which is removed when the block ends."""
    _clear_leftovers(folder)
    drafts = folder / f".etymon-{secrets.token_hex(4)}{_MACHINE}"
    with _locked(folder, shared=True):
        try:
            drafts.mkdir()
            yield drafts
        finally:
            shutil.rmtree(drafts, ignore_errors=True)


def is_draft(path: Path) -> bool:
    """Whether a file lies in such a folder."""
    return _DRAFTS.fullmatch(path.parent.name) is not None


def _clear_leftovers(folder: Path) -> None:
    """A run with drafts holds a shared lock on their parent, which ends with its process, however that ends.

    So if the parent can be locked alone, the drafts seen before are nobody's. A lock says nothing of another machine
    that shares the disk, and Windows has none: there, drafts are left for a day.
    """
    found = [(path, match) for path in folder.glob(".etymon-*") if (match := _DRAFTS.fullmatch(path.name))]
    if not found:
        return
    with _locked(folder, shared=False) as alone:
        pass
    for path, match in found:
        with suppress(OSError):
            if (alone and match["machine"] in (None, _MACHINE)) or idle_seconds(path) > DAY:
                shutil.rmtree(path)


@contextmanager
def _locked(folder: Path, *, shared: bool) -> Iterator[bool]:
    """Whether the lock was got. A shared one waits a moment, which is all that `_clear_leftovers` takes."""
    with ExitStack() as stack:
        held = False
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
                for _ in range(20 if shared else 1):
                    try:
                        fcntl.flock(handle, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
                    except BlockingIOError:
                        time.sleep(0.01 * shared)
                    else:
                        held = True
                        break
        yield held
