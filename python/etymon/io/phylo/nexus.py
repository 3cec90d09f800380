"""What the files of phylogenetic programs share: NEXUS blocks, and plain names in place of the true ones."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from etymon.errors import InputError
from etymon.phylo.matrix import listed
from etymon.phylo.names import quoted

SUFFIXES = (".nex", ".nexus", ".nxs")
_TRUE_NAME = re.compile(r"\[etymon name (\S+) (\S+)\]")
_NUMBERS = re.compile(r" [\d. ]{40,} ")


class Command(NamedTuple):
    """Its name in capitals; its words as written, less comments other than ``[&...]``; and its line."""

    name: str
    words: list[str]
    line: int


def block(name: str, lines: Iterable[str]) -> str:
    return f"\nBEGIN {name};\n" + "".join(f"  {line}\n" for line in lines) + "END;\n"


def document(names: Sequence[str], plain: Sequence[str], *blocks: str, taxa: bool = True) -> str:
    """A NEXUS file that lists the languages by their `plain` names, has `blocks`, and ends with the true names."""
    lines = [f"DIMENSIONS NTAX={len(names)};", "TAXLABELS", *(f"  {quoted(name)}" for name in plain), ";"]
    changed = ((short, name) for name, short in zip(names, plain, strict=True) if name != short)
    comments = "".join(f"[etymon name {quote(short)} {quote(name)}]\n" for short, name in changed)
    return "#NEXUS\n" + block("TAXA", lines) * taxa + "".join(blocks) + comments


def true_names(text: str) -> dict[str, str]:
    """What the plain names of a file that `document` made stand for."""
    return {unquote(short): unquote(name) for short, name in _TRUE_NAME.findall(text)}


def renaming_notes(names: Sequence[str], plain: Sequence[str]) -> list[str]:
    changes = [f"{name} as {short}" for name, short in zip(names, plain, strict=True) if name != short]
    return [f"This format needs plain names; wrote {listed(changes)}."] if changes else []


def is_nexus(text: str) -> bool:
    return text.lstrip()[:6].upper() == "#NEXUS"


def blocks(text: str) -> dict[str, list[Command]]:
    """The commands of each kind of block."""
    from commonnexus import Nexus

    runs: list[str] = []

    def set_aside(run: re.Match[str]) -> str:  # commonnexus reads letter by letter, and a matrix has millions
        runs.append(run[0])
        return f" \0{len(runs) - 1} "

    try:
        commands = Nexus(_NUMBERS.sub(set_aside, text.replace("\xa0", " ")))
    except (AssertionError, IndexError, ValueError):
        cause = "this is not valid NEXUS, most likely for a stray apostrophe"
        raise InputError(cause, "quote such a name and double its apostrophe, as in 'K''iche'", line=1) from None
    found: dict[str, list[Command]] = {}
    inside, line = "", 1 + text.count("\n", 0, text.index("#"))
    for command in commands:
        words, first, joined = list[str](), 0, False
        for token in command[:-1]:
            kind, written = token.type.name, str(token)
            if kind == "WORD" and written[0] == "\0":
                words += runs[int(written[1:])].split()
            elif kind != "WHITESPACE" and (kind != "COMMENT" or (written[1] == "&" and words)):
                first = first or line
                part = kind != "COMMENT" and written not in ("=", ",")  # NEXUS parts 1e-3 and Komi-Zyrian; we do not
                words.append(words.pop() + written if joined and part else written)
                joined = part
            elif kind == "WHITESPACE":
                joined = False
            line += written.count("\n")
        if command.is_beginblock or command.is_endblock:
            inside = words[-1].upper()
        elif words:
            found.setdefault(inside, []).append(Command(words[0].upper(), words[1:], first))
    return found


def unquoted(word: str) -> str:
    return word[1:-1].replace("''", "'") if len(word) > 1 and word[0] == word[-1] == "'" else word
