"""Writing a file whole or not at all, and never over an input."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from etymon.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse a path that is an input or cannot be a file. Call it before long work, to fail early."""
    target = Path(path)
    if target.is_dir():
        raise InputError("this is a folder", "name a file to write", path)
    if not target.resolve().parent.is_dir():
        raise InputError(f"the folder {target.parent} does not exist", "create it, or write elsewhere", path)
    if target.exists() and any(Path(source).exists() and target.samefile(source) for source in inputs):
        raise InputError("the output would replace an input", "choose another name", path)


def write_file(path: PathLike, content: str | bytes, *, inputs: Iterable[PathLike] = ()) -> None:
    """Write `content` (text as UTF-8) beside `path`, then move it into place."""
    check_output(path, inputs)
    data = content.encode() if isinstance(content, str) else content
    target = Path(path)
    if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
        target.write_bytes(data)
        return
    target = target.resolve()
    draft = target.with_name(f".etymon-{secrets.token_hex(6)}.part")
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror}", "choose another place", path) from error
    finally:
        draft.unlink(missing_ok=True)
