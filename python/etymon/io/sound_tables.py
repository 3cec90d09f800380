"""Read a user's own tables about sounds: an orthography profile, or features."""

from collections.abc import Iterator
from pathlib import Path

from etymon.errors import InputError
from etymon.io.output import PathLike
from etymon.io.sheets import quoted_rows
from etymon.io.source import decode, read_bytes
from etymon.phonetics import TYPES, CustomFeatures, Profile, describe, normalize


def read_profile(path: PathLike) -> Profile:
    """An orthography profile, with the columns ``Grapheme`` and ``IPA``. Without ``IPA`` each grapheme is a sound."""
    rows = _keyed_rows(Path(path), "grapheme")
    return Profile({grapheme: cells.get("ipa", grapheme.strip("^$")) for _, grapheme, cells in rows})


def read_features(path: PathLike) -> CustomFeatures:
    """A ``Sound`` column and one column for each feature, for `feature_table`. An empty cell changes nothing."""
    features = {}
    for line, sound, cells in _keyed_rows(Path(path), "sound"):
        given = {feature: value for feature, value in cells.items() if value}
        if given.get("type", TYPES[0]) not in TYPES:
            raise InputError(f"there is no type {given['type']!r}", f"choose from {', '.join(TYPES)}", path, line)
        if "ipa" in given and describe(given["ipa"]).type == "unknown":
            raise InputError(f"{given['ipa']!r} is not a sound of the IPA", "correct it, or leave it out", path, line)
        features[sound] = given
    return features


def _keyed_rows(path: Path, key: str) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Each row's line, its cell under `key`, and its other cells by their headers in lower case."""
    text = decode(read_bytes(path), None, path)
    delimiter, quote = (",", '"') if path.suffix.lower() == ".csv" else ("\t", None)
    rows = [
        (line, [normalize(cell).strip() for cell in cells])
        for line, cells in quoted_rows(text, delimiter, str(path), quote)
        if "".join(cells).strip() and not cells[0].startswith("# ")
    ]
    header_line, header = (rows[0][0], [name.lower() for name in rows[0][1]]) if rows else (0, [])
    while header and not header[-1]:
        header.pop()
    if key not in header or "" in header or len(set(header)) < len(header):
        remedy = "give a table with tabs (or a .csv file) in which each column has a name of its own"
        raise InputError(f"expected a header with the column {key.title()}", remedy, path, header_line)
    seen: dict[str, int] = {}
    for line, cells in rows[1:]:
        if any(cells[len(header) :]):
            raise InputError("the row has more cells than the header", "give each column a name", path, line)
        row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
        name = row.pop(key)
        if not name:
            raise InputError(f"the row has no {key}", "give one, or remove the row", path, line)
        if seen.setdefault(name, line) != line:
            raise InputError(f"the {key} {name!r} is also on line {seen[name]}", "keep one of the rows", path, line)
        yield line, name, row
