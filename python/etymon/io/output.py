"""The one place that writes files: whole or not at all, never over an input, and never over the user's work.

A file in the way is replaced only if it is as etymon wrote it. Any other is first renamed ``NAME.kept-1.SUFFIX``, and
the logger ``etymon`` says so.
"""

import logging
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeAlias

from etymon.errors import InputError
from etymon.io.drafts import drafts_in, is_draft
from etymon.io.receipts import digest_of, list_name, read_list, read_receipt, write_list, write_receipt

PathLike: TypeAlias = str | os.PathLike[str]

_log = logging.getLogger("etymon")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_PROBE_BYTES = 4096


def inert(text: str) -> str:
    r"""Spell out what a terminal would obey, as ``\u001b``, and the bytes of a name that is not UTF-8.

    In JSON the spelling means the same as the character.
    """
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse a path that is an input or cannot be a file. Call it before long work, to fail early."""
    target = Path(path)
    with _refusing(path):
        if target.is_dir():
            raise InputError("this is a folder", "name a file to write", path)
        if not Path(os.path.realpath(target)).parent.is_dir():
            raise InputError(f"the folder {target.parent} does not exist", "create it, or write elsewhere", path)
        if _is_among(target, inputs):
            raise InputError("the output would replace an input", "choose another name", path)


def check_room(path: PathLike) -> None:
    """Refuse a file or folder that cannot be made, on a full or read-only disk say, by trying it in a draft."""
    with _refusing(path):
        if not _is_stream(Path(path)):
            target = Path(os.path.realpath(path))
            with drafts_in(next(folder for folder in (target, *target.parents) if folder.is_dir())) as drafts:
                (drafts / (target.name or "root")).write_bytes(bytes(_PROBE_BYTES))


def write_file(path: PathLike, content: str | bytes, *, inputs: Iterable[PathLike] = (), durable: bool = False) -> None:
    """Write `content` beside `path`, then move it into place. Text is written as UTF-8, and made `inert`.

    Args:
        durable: Wait until it is on the disk, so that it outlasts a power cut.
    """
    data = inert(content).encode() if isinstance(content, str) else content
    target = Path(path)
    if is_draft(target):  # `write_folder` moves it
        target.write_bytes(data)
        return
    check_output(path, inputs)
    with _refusing(path):
        if _is_stream(target):
            target.write_bytes(data)
            return
        target = target.resolve() if target.is_symlink() else target
        with drafts_in(target.parent) as drafts:
            (drafts / target.name).write_bytes(data)
            if durable:
                with (drafts / target.name).open("r+b") as file:
                    os.fsync(file.fileno())
            _move_in(drafts / target.name, target)
        if durable:
            _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network disks cannot
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def check_folder(
    folder: PathLike, names: Iterable[str], inputs: Collection[PathLike] = (), *, revised: Collection[str] = ()
) -> None:
    """Refuse a folder in which `write_folder` could not write files of these names."""
    with _refusing(folder):
        if Path(folder).is_dir():
            for name in names:
                check_output(Path(folder, name), () if name in revised else inputs)
        elif Path(folder).exists():
            raise InputError("this is a file", "name a folder to write", folder)


def write_folder(
    folder: PathLike,
    kind: str,
    writers: Mapping[str, Callable[[Path], object]],
    *,
    inputs: Collection[PathLike] = (),
    revised: Collection[str] = (),
    suspects: Collection[str] = (),
) -> None:
    """Write files that belong together, in place of those that the last call of this `kind` wrote in the folder.

    All are written aside and then moved in, in their order, so a failure leaves the earlier files as they were.

    Args:
        writers: For each file's name, the function that writes it at a path.
        revised: The names of files that hold all that their input holds, and so may take its place. It is set aside.
        suspects: The names that count as the last call's if the folder has lost its list of those.
    """
    folder = Path(folder)
    check_folder(folder, writers, inputs, revised=revised)
    with _refusing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with drafts_in(folder) as drafts:
            for name, write in writers.items():
                try:
                    write(drafts / name)
                except InputError as error:
                    place = error.file.replace(str(drafts), str(folder))
                    raise InputError(error.cause, error.remedy, place, error.line) from None
            earlier = read_list(folder / list_name(kind)) or dict.fromkeys(suspects, "")
            listed = [path for path in sorted(folder.iterdir()) if path.name in earlier and path.is_file()]
            read = [path for path in listed if _is_among(path, inputs)]
            digests = {path.name: earlier[path.name] for path in read}
            write_list(drafts / list_name(kind), digests | {name: digest_of(drafts / name) for name in writers})
            for path in listed:
                if path.name not in writers and path not in read:
                    _remove_stale(path, earlier[path.name], keep=bool(read))
            for name in writers:
                _move_in(drafts / name, folder / name, earlier.get(name), is_input=_is_among(folder / name, inputs))
            (drafts / list_name(kind)).replace(folder / list_name(kind))


def _move_in(draft: Path, target: Path, listed: str | None = None, *, is_input: bool = False) -> None:
    digest = digest_of(draft)
    if target.is_file():
        with suppress(OSError):  # some disks have no permissions
            draft.chmod(target.stat().st_mode)
        found = digest_of(target)
        reason = _why_keep(target, found, listed)
        if reason and (is_input or found != digest):  # an input's edits would pass for etymon's from now on
            _set_aside(target, reason)
        elif is_input and found != digest:
            _set_aside(target, "was read as input")
    draft.replace(target)
    write_receipt(target, digest)


def _remove_stale(path: Path, listed: str, *, keep: bool) -> None:
    """With `keep`, the new files were made from the earlier ones, whose own input may be gone."""
    if reason := _why_keep(path, digest_of(path), listed) or ("is of an earlier run" if keep else ""):
        _set_aside(path, reason)
    else:
        path.unlink()


def _why_keep(path: Path, digest: str, listed: str | None) -> str:
    """Nothing for a file that is empty, or as etymon wrote it."""
    if digest and digest == listed:
        return ""
    records = {listed, read_receipt(path)} - {None, ""}
    if digest in records or not path.stat().st_size:
        return ""
    return "has changed since etymon wrote it" if records else "is not on record as written by etymon"


def _set_aside(path: Path, reason: str) -> None:
    digest = digest_of(path)
    names = (path.with_name(f"{path.stem}.kept-{number}{path.suffix}") for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name) or (digest and digest_of(name) == digest))
    path.replace(kept)
    _log.warning("%s %s, so it is kept as %s", path, reason, kept)


def _is_among(path: Path, inputs: Iterable[PathLike]) -> bool:
    return path.exists() and any(Path(source).exists() and path.samefile(source) for source in inputs)


def _is_stream(path: Path) -> bool:
    """A pipe or a device, which cannot be replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def _refusing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        # Windows denies the replacing of a file that another program has open.
        remedy = "close any program that has it open" if isinstance(error, PermissionError) else "make room"
        raise InputError(f"cannot write: {error.strerror}", f"{remedy}, or choose another place", path) from error
