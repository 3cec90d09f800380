"""The file that holds any saved model: JSON with its kind, the version of that kind's layout, and a checksum.

The checksum is the SHA-256 of ``content`` as JSON without spaces or escaped letters, with its keys in the file's order.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from etymon.errors import InputError, known
from etymon.io.files import read_bytes
from etymon.io.output import PathLike, write_file
from etymon.phonetics import TRANSCRIPTIONS, CustomFeatures, Transcription
from etymon.version import __version__

T = TypeVar("T")

FORMAT = "etymon model"
_REMEDY = "restore it from a copy, or make and save the model again"


def write_model_file(
    path: PathLike, kind: str, version: int, content: Mapping[str, object], *, inputs: Iterable[PathLike] = ()
) -> None:
    """Write `content`, which JSON must be able to hold: its keys are strings and its numbers finite."""
    head = {"format": FORMAT, "kind": kind, "version": version, "written_by": __version__}
    write_file(path, _text({**head, "sha256": _checksum(content), "content": content}) + "\n", inputs=inputs)


def read_model_file(path: PathLike, kind: str, version: int, build: Callable[[dict[str, Any]], T]) -> T:
    """``build(content)`` for a sound file of this kind and version. What `build` trips over is reported as damage."""
    data = read_bytes(Path(path))
    try:
        file = json.loads(data)
    except (ValueError, RecursionError):
        file = None
        if FORMAT.encode() in data[:100]:
            raise InputError("the model file is damaged: it is not whole JSON", _REMEDY, path) from None
    if not isinstance(file, dict) or file.get("format") != FORMAT:
        raise InputError("this is not a saved model", "name a file that --save wrote", path)
    if file.get("kind") != kind:
        raise InputError(f"the file holds a {file.get('kind')!r}, not a {kind!r}", "name another file", path)
    if isinstance(file.get("version"), int) and file["version"] > version:
        cause = f"the file has format version {file['version']}, and etymon {__version__} reads only up to {version}"
        raise InputError(cause, "upgrade etymon", path)
    try:
        if file["version"] != version:
            raise ValueError(f"there is no format version {file['version']!r}")
        if file["sha256"] != _checksum(file["content"]):
            raise ValueError("its checksum does not fit its content")
        return build(file["content"])
    except ValueError as error:
        raise InputError(f"the model file is damaged: {error}", _REMEDY, path) from error
    except (LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError("the model file is damaged: a part is missing or of the wrong type", _REMEDY, path) from error


def read_names(values: Iterable[Any]) -> tuple[str, ...]:
    """For a `build`: stored names, which must all be text."""
    names = tuple(values)
    if not all(isinstance(name, str) for name in names):
        raise ValueError("a name is not text")
    return names


def read_phonetics(content: Mapping[str, Any]) -> tuple[Transcription, CustomFeatures]:
    """For a `build`: the transcription and the user's own features, which every kind of model stores alike."""
    given = content["custom_features"]
    custom = {sound: dict(zip(own, read_names(own.values()), strict=True)) for sound, own in given.items()}
    return known(content["transcription"], TRANSCRIPTIONS, "transcription"), custom


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def _checksum(content: object) -> str:
    return hashlib.sha256(_text(content).encode()).hexdigest()
