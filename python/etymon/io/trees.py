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
from etymon.io.suffixes import check_suffix
from etymon.phylo import Tree
from etymon.phylo.matrix import MAX_DISTANCE
from etymon.phylo.names import plain_names
from etymon.recipes import recorded

_TOKEN = re.compile(r"\[[^\]]*\]|'(?:[^']|'')*'|[^\s(),:;\[][^(),:;\[]*|\S")
_SHARE = r"\d+(?:\.\d*)?(?:[eE]-\d+)?"
_SUPPORT = re.compile(rf"(?:(.*?)/)??(?:{_SHARE}/)*({_SHARE})")  # 95, or IQ-TREE's 88.2/95 and Finnic/95
_ANNOTATION = re.compile(rf"[&,](?:support|posterior|prob)=({_SHARE})[],]")


def write_tree(tree: Tree, path: PathLike, *, plain: bool = False, inputs: Iterable[PathLike] = ()) -> list[str]:
    """Write NEXUS if the name ends in .nex, .nexus or .nxs, and Newick otherwise; return notes on the names.

    NEXUS has the plain names that the files of characters and distances have, and so has Newick with `plain`.
    """
    check_suffix(path, "tree")
    check_suffix(path, "tree")
    names = plain_names(tree.names)
    notes = nexus.renaming_notes(tree.names, names)
    if Path(path).suffix.lower() in nexus.SUFFIXES:
        numbers = [str(i) for i in range(1, len(names) + 1)]
        table = [f"  {key} {name}{',' * (key != numbers[-1])}" for key, name in zip(numbers, names, strict=True)]
        lines = ["TRANSLATE", *table, ";", f"TREE etymon = [&R] {tree.newick(numbers, decimals=True)}"]
        # On meeting a TAXA block, MrBayes would forget the characters that it has read.
        text = nexus.document(tree.names, names, nexus.block("TREES", lines), taxa=False)
    elif plain:
        text = tree.newick(names, decimals=True) + "\n"
    else:
        text = tree.newick(decimals=True) + "\n"
        notes = notes and ["For IQ-TREE, BEAST or MrBayes, write NEXUS or add --plain-names: some names are not plain."]
    write_file(path, text, inputs=inputs)
    return notes


@recorded
def read_tree(path: PathLike, *, encoding: str | None = None) -> Tree:
    """The one tree of a Newick or NEXUS file, with its support and the names of its groups.

    Underscores are kept, and a branch without a length has length 1.
    """
    text, names, line = decode(read_bytes(Path(path)), encoding, Path(path)), dict[str, str](), 1
    if nexus.is_nexus(text):
        trees, true = [], nexus.true_names(text)
        with blaming(path):
            blocks = nexus.blocks(text)
        for command, words, at in blocks.get("TREES", ()):
            if command == "TRANSLATE":
                pairs = [nexus.unquoted(word) for word in words if word != "," and word[0] != "["]
                names = dict(zip(pairs[::2], pairs[1::2], strict=False))
            elif command in ("TREE", "UTREE") and "=" in words:
                trees.append(" ".join(words[words.index("=") + 1 :]) + ";")
                line = at
        text, names = "".join(trees), true | {key: true.get(name, name) for key, name in names.items()}
    return _parse(text, names, path, line)


@dataclass(eq=False)
class _Node:
    parent: "_Node | None"
    label: str | None = None
    length: float | None = None
    support: str = ""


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
            if annotation := _ANNOTATION.search(token):
                node.support = annotation[1]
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
            if previous == ")" and (label := _SUPPORT.fullmatch(token)):
                node.label, node.support = label[1], label[2]
        elif not (token == ":" and node.length is None) and not (token == ";" and not node.parent):
            raise refuse(f"{token!r} is out of place", match.start())
        previous = token
    if node.parent or not groups or previous == ":":
        raise refuse("the tree is cut off" if leaves[-1].parent else "there is no tree", len(text.rstrip()))

    ids = {node: i for i, node in enumerate(leaves + groups)}
    names = tuple(translation.get(n.label or "", n.label or "") for n in leaves)
    support = _shares([group.support for group in groups])
    # Numbers that cannot be support, such as those of the nodes, are names.
    titles = tuple(group.label or ("" if support else group.support) for group in groups)
    with blaming(path, first_line):
        return Tree(
            names,
            tuple(ids[n.parent] if n.parent else -1 for n in ids),
            tuple(0.0 if not n.parent else 1.0 if n.length is None else n.length for n in ids),
            (None,) * len(leaves) + support if support else (),
            group_names=("",) * len(leaves) + titles if any(titles) else (),
        )


def _shares(labels: list[str]) -> tuple[float | None, ...]:
    """The numbers on groups as support: shares if none is over 1, percent if none is over 100."""
    most = max((float(label) for label in labels if label), default=math.inf)
    if most > 100:
        return ()
    return tuple(float(label) / (1 if most <= 1 else 100) if label else None for label in labels)
