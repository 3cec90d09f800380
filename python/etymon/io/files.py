"""Getting the bytes and text of a user's file, within limits."""

import codecs
import io
import unicodedata
from pathlib import Path

import webencodings

from etymon.errors import InputError

MAX_BYTES = 500_000_000
"""Of one file, after unpacking."""


def read_bytes(path: Path) -> bytes:
    """The content of a file or pipe."""
    try:
        _check_size(path.stat().st_size, path)
        with path.open("rb") as file:
            data = file.read() if path.is_file() else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read: {error.strerror}", "check the name of the file", path) from error
    _check_size(len(data), path)
    return data


def _check_size(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the data is over the limit of {MAX_BYTES // 10**6} MB", "split it by family", path)


def unpack(data: bytes, path: Path) -> dict[str, bytes]:
    """The files in a zip archive, by name."""
    import lzma
    import zipfile
    import zlib

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = [member for member in archive.infolist() if not member.is_dir()]
        size = sum(member.file_size for member in members)
        files = {} if size > MAX_BYTES else {one.filename: archive.open(one).read(one.file_size) for one in members}
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError(f"the archive is damaged or locked ({error})", "save or copy it again", path) from error
    _check_size(size, path)
    return files


def decode(data: bytes, encoding: str | None, path: Path) -> str:
    """NFC text whose lines end in line feeds. A byte-order mark overrides `encoding`, whose default is UTF-8."""
    try:
        name = encoding or "utf-8"  # the web's names, and else Python's, such as latin-1 and utf_8
        codec = webencodings.lookup(name) or webencodings.lookup(
            codecs.lookup(name).name.replace("-le", "le").replace("-be", "be").removesuffix("-sig")
        )
        text: str = webencodings.decode(data, codec or name, errors="strict")[0]
    except LookupError:
        raise InputError(f"there is no encoding {encoding!r}", "use a name such as windows-1252 or utf-16") from None
    except UnicodeDecodeError as error:
        remedy = "save the file as UTF-8, or name its encoding, as in --encoding windows-1252"
        line = len(error.object[: error.start + 1].splitlines())
        raise InputError(f"the text is not valid {(encoding or error.encoding).upper()}", remedy, path, line) from None
    if "\0" in text:
        remedy = "give a table, CLDF or StarLing XML; for UTF-16 without a byte-order mark use --encoding utf-16le"
        raise InputError(
            "this is not UTF-8 text: it has a null byte", remedy, path, text.count("\n", 0, text.index("\0")) + 1
        )
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")  # most lines pass the quick check for NFC
    return "\n".join([unicodedata.normalize("NFC", line) for line in lines])
