"""Finished batches of a long run, kept on disk until the run is over."""

import hashlib
import os
import struct
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from etymon.errors import InputError
from etymon.io.cache import DAY, HOUR, cache_folder, remove_idle
from etymon.io.output import PathLike

_HEAD = struct.Struct("<QQ16s")  # a record's batch, size and digest
_SUFFIX = ".checkpoint"
_GRACE_SECONDS = 2
_KEPT_SECONDS, _LARGE_KEPT_SECONDS = 7 * DAY, HOUR
_ROOM_BYTES = 100_000_000


def clear_abandoned() -> None:
    """Remove from the cache what unfinished runs left a week ago, and past its first 100 MB an hour ago."""
    with suppress(OSError):
        used = 0
        for file in sorted(cache_folder().glob(f"*{_SUFFIX}"), key=lambda file: file.stat().st_size):
            used += file.stat().st_size
            remove_idle([file], _KEPT_SECONDS if used <= _ROOM_BYTES else _LARGE_KEPT_SECONDS)


class CheckpointFolder:
    """A folder with a file for each step of an unfinished run, named by the fingerprint of its data and options.

    A record that was cut off or damaged is done again. A ``with`` block that ends well removes the run's files.

    Args:
        folder: By default etymon's folder in the user's cache. Nothing is written there in a run's first two
            seconds, `clear_abandoned` follows a run that ends well, and a run that cannot write there goes on without.

    Attributes:
        resumed: The batches that earlier runs had finished.
    """

    def __init__(self, folder: PathLike | None = None) -> None:
        self._in_cache = folder is None
        self._folder = cache_folder() if folder is None else Path(folder)
        self._unsaved: dict[str, list[bytes]] = {}  # by the fingerprint of each step that has begun
        self._saves_from, self._failed = 0.0, False
        self.resumed = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        for fingerprint in self._unsaved if error_type is None else ():
            with suppress(OSError):
                self._file(fingerprint).unlink()
        if self._in_cache and error_type is None:
            clear_abandoned()

    def resume(self, fingerprint: str) -> dict[int, bytes]:
        file, self._unsaved[fingerprint] = self._file(fingerprint), []
        self._saves_from = self._saves_from or time.monotonic() + _GRACE_SECONDS * self._in_cache
        found, at = {}, 0
        try:
            content = file.read_bytes() if file.exists() else b""
            while at + _HEAD.size <= len(content):
                batch, size, _ = _HEAD.unpack_from(content, at)
                data = content[at + _HEAD.size : at + _HEAD.size + size]
                if not content.startswith(_record(fingerprint, batch, data), at):
                    break
                found[batch], at = data, at + _HEAD.size + size
            if at < len(content):
                os.truncate(file, at)
        except OSError as error:
            self._fail(error)
        self.resumed += len(found)
        return found

    def save(self, fingerprint: str, batch: int, data: bytes) -> None:
        if self._failed:
            return
        (records := self._unsaved[fingerprint]).append(_record(fingerprint, batch, data))
        if time.monotonic() >= self._saves_from:
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                with self._file(fingerprint).open("ab") as file:
                    file.write(b"".join(records))
            except OSError as error:
                self._fail(error)
            records.clear()

    def _file(self, fingerprint: str) -> Path:
        return self._folder / f"{fingerprint}{_SUFFIX}"

    def _fail(self, error: Exception) -> None:
        self._failed = True
        if not self._in_cache:
            raise InputError(
                f"cannot keep finished work here ({error})", "name another folder", self._folder
            ) from error


def _record(fingerprint: str, batch: int, data: bytes) -> bytes:
    owner = f"{fingerprint} {batch} ".encode()
    return _HEAD.pack(batch, len(data), hashlib.blake2b(owner + data, digest_size=16).digest()) + data
