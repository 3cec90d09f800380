"""Orthography profiles, from the tables that Lexibank and the `segments` package use."""

from pathlib import Path

from etymon.errors import InputError
from etymon.io.files import decode, read_bytes
from etymon.io.layout.names import find_roles
from etymon.phonetics import Profile


def read_profile(path: Path) -> Profile:
    """A TSV with the column Grapheme and, optionally, IPA. Without that, each grapheme is a sound.

    As in `segments`, an empty IPA cell is silence, and of two rows for one grapheme the first counts.
    """
    lines = decode(read_bytes(path), None, path).split("\n")
    rows = [(n, list(map(_unquoted, line.split("\t")))) for n, line in enumerate(lines, 1) if line.strip("\t")]
    header = rows[0][1] if rows else []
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
    return Profile(graphemes, notes=remarks)


def _unquoted(cell: str) -> str:
    """A cell as a spreadsheet quoted it. A quotation mark that stands alone is a grapheme."""
    return cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell
