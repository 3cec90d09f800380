"""Read a user's own features of sounds."""

from pathlib import Path

from etymon.errors import InputError
from etymon.io.files import decode, read_bytes
from etymon.io.output import PathLike
from etymon.io.tables.delimited import quoted_rows
from etymon.phonetics import TYPES, CustomFeatures, describe, normalize


def read_features(path: PathLike) -> CustomFeatures:
    """A ``Sound`` column and one column for each feature, for `feature_table`. An empty cell changes nothing."""
    header, rows = _table(Path(path))
    features: dict[str, dict[str, str]] = {}
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise InputError("the row has more cells than the header", "give each column a name", path, line)
        given = {name: cell for name, cell in zip(header, cells, strict=False) if cell}
        sound = given.pop("sound", "")
        if not sound:
            raise InputError("the row has no sound", "give one, or remove the row", path, line)
        if sound in features:
            raise InputError(f"the sound {sound!r} is listed twice", "keep one of its rows", path, line)
        if given.get("type", TYPES[0]) not in TYPES:
            raise InputError(f"there is no type {given['type']!r}", f"choose from {', '.join(TYPES)}", path, line)
        if "ipa" in given and describe(given["ipa"]).type == "unknown":
            raise InputError(f"{given['ipa']!r} is not a sound of the IPA", "correct it, or leave it out", path, line)
        features[sound] = given
    return features


def _table(path: Path) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header in lower case, and the other rows with their lines."""
    text = decode(read_bytes(path), None, path)
    delimiter, quote = (",", '"') if path.suffix.lower() == ".csv" else ("\t", None)
    rows = [
        (line, [normalize(cell).strip() for cell in cells])
        for line, cells in quoted_rows(text, delimiter, str(path), quote)
        if "".join(cells).strip() and not cells[0].startswith("# ")
    ]
    line, header = (rows[0][0], [name.lower() for name in rows[0][1]]) if rows else (0, [])
    while header and not header[-1]:
        header.pop()
    if "sound" not in header or "" in header or len(set(header)) < len(header):
        remedy = "give a table with tabs (or a .csv file) in which each column has a name of its own"
        raise InputError("expected a header with the column Sound", remedy, path, line)
    return header, rows[1:]
