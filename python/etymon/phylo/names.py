"""The names of languages as phylogenetic programs can take them."""

import re
import unicodedata
from collections.abc import Sequence

_RESERVED = ("END", "ENDBLOCK")


def quoted(name: str) -> str:
    """A name as a word of Newick or NEXUS. A plain one stays bare, since many programs take quotes for letters."""
    return name if _is_plain(name) else "'" + name.replace("'", "''") + "'"


def plain_names(names: Sequence[str], *, marks: str = "-.", any_script: bool = False) -> list[str]:
    """Distinct names that IQ-TREE, MrBayes, BEAST and R all leave alone: ASCII letters, digits, ``_`` and `marks`.

    With `any_script`, letters stay as they are, for a file that is only drawn.
    """
    spellings = {name: _plain(name, marks, any_script) for name in names}
    plain, taken = {}, set[str]()
    for name in sorted(names, key=lambda name: (spellings[name] != name, name)):  # a plain name keeps its spelling
        spelling, copies = spellings[name], 1
        while spelling.casefold() in taken:
            copies += 1
            spelling = f"{spellings[name]}_{copies}"
        taken.add(spelling.casefold())
        plain[name] = spelling
    return [plain[name] for name in names]


def _is_plain(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z][A-Za-z0-9_.-]*", name)) and name.upper() not in _RESERVED


def _plain(name: str, marks: str, any_script: bool) -> str:
    if not any_script and not name.isascii():
        from anyascii import anyascii

        name = anyascii(name)
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in marks + "_" else " " for c in name)
    spelling = "_".join(kept.split())
    return spelling if spelling[:1].isalpha() and spelling.upper() not in _RESERVED else f"L{spelling}"
