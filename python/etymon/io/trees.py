"""Trees as Newick and NEXUS files."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from etymon.errors import InputError, blaming
from etymon.io.files import decode, read_bytes
from etymon.io.output import PathLike, write_file
from etymon.io.phylo import nexus
from etymon.phylo import Tree
from etymon.phylo.matrix import MAX_DISTANCE

_TOKEN = re.compile(r"\[[^\]]*\]|'(?:[^']|'')*'|[^\s(),:;\[][^(),:;\[]*|\S")


def write_tree(tree: Tree, path: PathLike, *, inputs: Iterable[PathLike] = ()) -> None:
    """Write NEXUS if the name ends in .nex, .nexus or .nxs, and Newick otherwise."""
    if Path(path).suffix.lower() in nexus.SUFFIXES:
        numbers = [str(i) for i in range(1, len(tree.names) + 1)]
        table = ",\n    ".join(f"{key} {nexus.label(name)}" for key, name in zip(numbers, tree.names, strict=True))
        lines = ["TRANSLATE", f"  {table};", f"TREE etymon = [&R] {tree.newick(numbers)}"]
        text = nexus.document(tree.names, nexus.block("TREES", lines))
    else:
        text = tree.newick() + "\n"
    write_file(path, text, inputs=inputs)


def read_tree(path: PathLike, *, encoding: str | None = None) -> Tree:
    """The one tree of a Newick or NEXUS file. Underscores are kept, and a branch without a length has length 1."""
    text, names, line = decode(read_bytes(Path(path)), encoding, Path(path)), dict[str, str](), 1
    if nexus.is_nexus(text):
        trees = []
        for command, words, at in nexus.commands(text, "TREES"):
            if command == "TRANSLATE":
                pairs = re.findall(r"([^\s,]+) ('(?:[^']|'')*'|[^\s,]+)", " ".join(words))
                names = {key: nexus.unquoted(name) for key, name in pairs}
            elif command in ("TREE", "UTREE") and "=" in words:
                trees.append(" ".join(words[words.index("=") + 1 :]) + ";")
                line = at
        text = "".join(trees)
    return _parse(text, names, path, line)


@dataclass(eq=False)
class _Node:
    parent: "_Node | None"
    label: str | None = None
    length: float | None = None


def _parse(text: str, translation: Mapping[str, str], path: PathLike, first_line: int) -> Tree:
    """Newick, without recursion: the tree of a thousand languages can be deeper than Python's stack."""

    def refuse(cause: str, at: int) -> InputError:
        return InputError(
            cause, "give one tree in Newick, as in ((A,B),C);", path, first_line + text.count("\n", 0, at)
        )

    node, previous = _Node(None), ""
    leaves, groups = [node], []
    for match in _TOKEN.finditer(text):
        token = match[0].strip()
        if token[0] == "[" and token[-1] == "]":
            continue
        if previous == ";":
            raise refuse("there is more after the end of the tree", match.start())
        if previous == ":":
            try:
                node.length = float(token)
            except ValueError:
                node.length = math.nan
            if not abs(node.length) <= MAX_DISTANCE:
                raise refuse(f"{token!r} is no branch length", match.start())
        elif token == "(" and previous in ("", "(", ","):
            node = leaves[-1] = _Node(node)
        elif token == "," and node.parent:
            leaves.append(node := _Node(node.parent))
        elif token == ")" and node.parent:
            node = node.parent
            groups.append(node)
        elif token not in "(),:;[" and previous in ("", "(", ",", ")"):
            node.label = nexus.unquoted(token)
        elif not (token == ":" and node.length is None) and not (token == ";" and not node.parent):
            raise refuse(f"{token!r} is out of place", match.start())
        previous = token
    if node.parent or not groups or previous == ":":
        raise refuse("the tree is cut off" if leaves[-1].parent else "there is no tree", len(text.rstrip()))

    ids = {node: i for i, node in enumerate(leaves + groups)}
    names = tuple(translation.get(n.label or "", n.label or "") for n in leaves)
    support = _shares([group.label or "" for group in groups])
    with blaming(path, first_line):
        return Tree(
            names,
            tuple(ids[n.parent] if n.parent else -1 for n in ids),
            tuple(0.0 if not n.parent else 1.0 if n.length is None else n.length for n in ids),
            (None,) * len(leaves) + support if support else (),
        )


def _shares(labels: list[str]) -> tuple[float | None, ...]:
    """The labels of groups as support, if all are numbers up to 100: percent, or shares if they have decimals."""
    given = [label for label in labels if label]
    if not given or not all(re.fullmatch(r"\d+(\.\d*)?", label) and float(label) <= 100 for label in given):
        return ()
    whole = 1 if max(map(float, given)) <= 1 and "." in "".join(given) else 100
    return tuple(float(label) / whole if label else None for label in labels)
