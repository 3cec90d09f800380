"""A reconstruction as files: the proto-forms, the table, the wordlist with its ancestors, and each branch's rules."""

import re
from collections.abc import Callable, Collection
from functools import partial
from itertools import count
from pathlib import Path

from etymon.io.output import PathLike, write_file, write_folder
from etymon.io.tables.writing import write_rows
from etymon.io.wordlists.write import write_wordlist
from etymon.tasks.reconstruct import Reconstruction
from etymon.tasks.reconstruct.result import CHANGE_COLUMNS, COLUMNS

Writer = Callable[[Reconstruction, Path], object]

RULES_FOLDER = "changes"
FILES: dict[str, tuple[str, Writer]] = {
    "correspondences.tsv": (
        "the table of proto-sounds and their reflexes",
        lambda found, path: write_rows(
            rows := found.table_rows(), path, header=[*rows[0]] if rows else ["proto-sound"]
        ),
    ),
    "proto-forms.tsv": (
        "the proto-form of each set",
        lambda found, path: write_rows(found.rows(), path, header=COLUMNS),
    ),
    "changes.tsv": (
        f"the changes of each branch; their rule files are in {RULES_FOLDER}/",
        lambda found, path: write_rows(found.change_rows(), path, header=CHANGE_COLUMNS),
    ),
    "ancestors.tsv": (
        "the wordlist with the words of every node, for LingPy and EDICTOR",
        lambda found, path: write_wordlist(found.with_ancestors(), path),
    ),
    "ancestors.nwk": (
        "the tree with the names of its nodes",
        lambda found, path: write_file(path, "".join(own.tree.newick() + "\n" for own in found.families)),
    ),
}
"""By name: what each file holds, and its writer."""


def rule_files(found: Reconstruction) -> dict[str, str]:
    """The name of each branch's file: its own, as far as every disk allows that."""
    names: dict[str, str] = {}
    taken = {"con", "prn", "aux", "nul"}
    for branch in found.branches:
        stem = name = re.sub(r"[^\w–-]+", "_", branch).strip("_-")[:60] or "branch"
        numbers = count(2)
        while name.casefold() in taken:
            name = f"{stem}-{next(numbers)}"
        taken.add(name.casefold())
        names[branch] = f"{name}.txt"
    return names


def write_branch_rules(found: Reconstruction, folder: PathLike, inputs: Collection[PathLike]) -> None:
    """Into the folder `RULES_FOLDER` within `folder`."""
    texts = {name: str(found.branches[branch].changes.rules) for branch, name in rule_files(found).items()}
    writers = {name: partial(write_file, content=text) for name, text in texts.items()}
    write_folder(Path(folder, RULES_FOLDER), "rules", writers, inputs=inputs)


def write_reconstruction(found: Reconstruction, folder: PathLike, *, inputs: Collection[PathLike] = ()) -> None:
    """Write all of a reconstruction into a folder, in place of an earlier one. A file that was edited is set aside."""
    inputs = (*found.wordlist.files, *inputs)
    writers = {name: partial(write, found) for name, (_, write) in FILES.items()}
    write_folder(folder, "history", writers, inputs=inputs)
    write_branch_rules(found, folder, inputs)
