"""Orthography profiles, from the tables that Lexibank and the `segments` package use."""

import re
from pathlib import Path

from etymon.errors import InputError
from etymon.io.files import decode, read_bytes
from etymon.io.layout.names import find_roles
from etymon.io.tables.delimited import quoted_rows
from etymon.phonetics import Profile

_HEADER = re.compile(r'^(.*[\t;,])?[ "]*graphemes?[ "]*([\t;,].*)?$', re.IGNORECASE | re.MULTILINE)


def read_profile(path: Path) -> Profile:
    """A TSV or CSV with the column Grapheme and, optionally, IPA. Without that, each grapheme is a sound.

    As in `segments`, an empty IPA cell is silence, and of two rows for one grapheme the first counts.
    """
    text = decode(read_bytes(path), None, path)
    start = _HEADER.search(text)
    delimiter = next((mark for mark in "\t;," if start and mark in start[0]), "\t")
    if delimiter == "\t":
        rows = [(n, list(map(_unquoted, line.split("\t")))) for n, line in enumerate(text.split("\n"), 1)]
    else:
        rows = [(n, list(cells)) for n, cells in quoted_rows(text, delimiter, str(path))]
    first = text.count("\n", 0, start.start()) + 1 if start else 1
    rows = [row for row in rows if row[0] >= first]
    header = rows[0][1]
    roles = find_roles(header, {"grapheme": "grapheme graphemes", "sounds": "ipa clts bipa mapping segments"})
    if "grapheme" not in roles:
        raise InputError("the profile has no column Grapheme", "start with Grapheme, a tab and IPA", path, 1)
    graphemes, remarks = dict[str, str](), list[str]()
    for line, cells in rows[1:]:
        padded = [*cells, *[""] * len(header)]
        grapheme, sounds = padded[roles["grapheme"]], padded[roles.get("sounds", roles["grapheme"])].strip()
        if not grapheme:
            if sounds not in ("", "NULL"):
                raise InputError(f"the sound {sounds!r} has no grapheme", "fill it in, or remove the row", path, line)
            continue
        if not sounds and not grapheme.isspace():
            remarks.append(f"{path.name}:{line}: {grapheme!r} has no sound, and is read as silent")
        sounds = sounds or ("_" if grapheme.isspace() else "NULL")
        if graphemes.setdefault(grapheme, sounds) != sounds:
            remarks.append(
                f"{path.name}:{line}: {grapheme!r} is repeated; its first reading, {graphemes[grapheme]!r}, counts"
            )
    for grapheme, sounds in list(graphemes.items()):
        if grapheme.strip() and not {"_", "+"}.intersection(sounds):  # a space that gives no break is stray
            graphemes.setdefault(grapheme.strip(), sounds)
    return Profile(graphemes, notes=remarks)


def _unquoted(cell: str) -> str:
    """A cell as a spreadsheet quoted it. A quotation mark that stands alone is a grapheme."""
    return cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell
