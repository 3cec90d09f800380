"""Files of ordered sound changes."""

from collections.abc import Iterable
from pathlib import Path

from etymon.io.files import decode, read_bytes
from etymon.io.output import PathLike, write_file
from etymon.recipes import recorded
from etymon.rules import Rules, parse_rules


@recorded
def read_rules(path: PathLike) -> Rules:
    """Read a file in the notation of docs/derive.md. It is UTF-8, or has a byte-order mark."""
    return parse_rules(decode(read_bytes(Path(path)), None, Path(path)), str(path))


def write_rules(rules: Rules, path: PathLike, *, inputs: Iterable[PathLike] = ()) -> None:
    """Write rules as `read_rules` reads them."""
    write_file(path, str(rules), inputs=inputs)
