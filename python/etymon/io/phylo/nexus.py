"""What the files of phylogenetic programs share: NEXUS blocks, and names for programs that cannot quote."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from etymon.phylo.tree import quoted

SUFFIXES = (".nex", ".nexus", ".nxs")
_TOKEN = re.compile(r"\[[^\]]*\]|'(?:[^']|'')*'|[;=]|[^\s;=\[]+")


def label(name: str) -> str:
    """A name as a NEXUS word; one that ends a block is quoted too."""
    return f"'{name}'" if name.upper() in ("END", "ENDBLOCK") else quoted(name)


def block(name: str, lines: Iterable[str]) -> str:
    return f"\nBEGIN {name};\n" + "".join(f"  {line}\n" for line in lines) + "END;\n"


def document(names: Sequence[str], *blocks: str) -> str:
    """A NEXUS file that lists the languages and goes on with `blocks`."""
    taxa = [f"DIMENSIONS NTAX={len(names)};", "TAXLABELS", *(f"  {label(name)}" for name in names), ";"]
    # TAXLABELS may not hold a number that is a language's place too; readers then take the names from the next block.
    numbered = {str(place) for place in range(1, len(names) + 1)}.intersection(names)
    return "#NEXUS\n" + ("" if numbered else block("TAXA", taxa)) + "".join(blocks)


def is_nexus(text: str) -> bool:
    return text.lstrip()[:6].upper() == "#NEXUS"


def commands(text: str, name: str) -> list[tuple[str, list[str], int]]:
    """The commands of the blocks called `name`: each one's name in capitals, its words as written, and its line."""
    found, words, inside = [], list[str](), False
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        if token[0].startswith("[") or token[0].upper() == "#NEXUS":
            continue
        if not words:
            line, counted = line + text.count("\n", counted, token.start()), token.start()
        if token[0] != ";":
            words.append(token[0])
        elif words:
            if words[0].upper() in ("BEGIN", "END", "ENDBLOCK"):
                inside = words[-1].upper() == name
            elif inside:
                found.append((words[0].upper(), words[1:], line))
            words = []
    return found


def unquoted(word: str) -> str:
    return word[1:-1].replace("''", "'") if len(word) > 1 and word[0] == word[-1] == "'" else word


def plain_names(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Distinct names of ASCII letters, digits and underscores, and a note that lists those that changed."""
    plain, taken = {}, set()
    for name in sorted(names, key=lambda name: _plain(name) != name):  # a name that is plain already keeps its spelling
        spelling, copies = _plain(name), 1
        while spelling.casefold() in taken:
            copies += 1
            spelling = f"{_plain(name)}_{copies}"
        taken.add(spelling.casefold())
        plain[name] = spelling
    changes = ", ".join(f"{name} as {plain[name]}" for name in names if plain[name] != name)
    return [plain[name] for name in names], [f"This format needs plain names; wrote {changes}."] if changes else []


def _plain(name: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    spelling = re.sub(r"\W+", "_", letters, flags=re.ASCII).strip("_")
    return spelling if spelling[:1].isalpha() else f"L{spelling}"
