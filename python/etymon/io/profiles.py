"""Orthography profiles, from the tables that Lexibank and the `segments` package use."""

from pathlib import Path

from etymon.errors import InputError
from etymon.io.files import decode, read_bytes
from etymon.io.layout.names import find_roles
from etymon.phonetics import Profile


def read_profile(path: Path) -> Profile:
    """A UTF-8 TSV with the column Grapheme and, optionally, IPA. Without that, each grapheme is a sound."""
    rows = [(n, line.split("\t")) for n, line in enumerate(decode(read_bytes(path), None, path).split("\n"), 1) if line]
    header = rows[0][1] if rows else []
    roles = find_roles(header, {"grapheme": "grapheme graphemes", "sounds": "ipa clts bipa mapping segments"})
    if "grapheme" not in roles:
        raise InputError("the profile has no column Grapheme", "start with Grapheme, a tab and IPA", path, 1)
    graphemes: dict[str, str] = {}
    for line, cells in rows[1:]:
        padded = [*cells, *[""] * len(header)]
        grapheme, sounds = padded[roles["grapheme"]], padded[roles.get("sounds", roles["grapheme"])].strip()
        if not grapheme and not sounds:
            continue
        if not grapheme or not (sounds or grapheme.isspace()):
            raise InputError("the row lacks its grapheme or its sounds", "write NULL for a silent letter", path, line)
        if graphemes.setdefault(grapheme, sounds or "_") != (sounds or "_"):
            raise InputError(f"the grapheme {grapheme!r} has two readings", "keep one", path, line)
    return Profile(graphemes)
