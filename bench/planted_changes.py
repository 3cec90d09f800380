"""How many of a planted family's changes `reconstruct` finds on the right branch, and how many that it finds are true.

    python bench/planted_changes.py FOLDER [--tree]

The folder has words.tsv, proto.tsv, tree.nwk and changes.txt, which lists the changes under the languages of each
branch. Changes are compared by what they do, not by how they are written. The true proto-forms are sent down the true
changes, and each change leaves a list of edits: a set, a sound and what it becomes. So does each change that was found.
A planted change is found if the branch with the same languages has at least half of its edits. A found change is true
if at least half of its edits are planted on that branch.
"""

import argparse
import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from rapidfuzz.distance import Levenshtein

import etymon
from etymon.io.trees import read_tree

Edits = set[tuple[str, str, str]]
Languages = frozenset[str]


def edits(name: str, old: Sequence[str], new: Sequence[str]) -> Edits:
    """A loss or an insertion has "" on one side."""
    return {
        (name, old[edit.src_pos] if edit.tag != "insert" else "", new[edit.dest_pos] if edit.tag != "delete" else "")
        for edit in Levenshtein.editops(list(old), list(new))
    }


class Planted:
    """A line such as ``k g > tʃ dʒ / _F``, in which 0 is nothing, and an outcome may be several sounds."""

    def __init__(self, line: str, classes: dict[str, list[str]]) -> None:
        self.text = line.split("\t")[0]
        sources, outcomes, left, right = re.split(" > | / |_", self.text)
        known = sorted({sound for members in classes.values() for sound in members}, key=len, reverse=True)

        def sounds(text: str) -> list[str]:
            return re.findall("|".join([*known, "[^0]"]), text)

        def pattern(side: str) -> str:
            parts = re.findall(r"\[.*?\]|.", side)
            members = {part: classes.get(part) or sounds(part.strip("[]")) for part in parts}
            return "".join(p if p in "*+" else f"(?:(?:{'|'.join(members[p])}) )" for p in parts)

        self.pairs = [(sounds(a), sounds(b)) for a, b in zip(sources.split(), outcomes.split(), strict=True)]
        self.left, self.right = re.compile(f" {pattern(left)}$"), re.compile(pattern(right))

    def applied(self, word: Sequence[str]) -> list[str]:
        """Environments are read in the word as it was."""
        found, k = [], 0
        while k <= len(word):
            for source, outcome in self.pairs:
                before, after = (
                    " ".join(part) for part in (["", "#", *word[:k], ""], [*word[k + len(source) :], "# "])
                )
                if list(word[k : k + len(source)]) == source and self.left.search(before) and self.right.match(after):
                    found += [*outcome, *word[k : k + (not source)]]
                    k += max(len(source), 1)
                    break
            else:
                found += word[k : k + 1]
                k += 1
        return found


def planted_changes(folder: Path, holders: dict[str, set[str]]) -> Iterator[tuple[Languages, str, Edits]]:
    """Each with its edits in the sets that the branch has kept."""
    with (folder / "proto.tsv").open(encoding="utf-8") as file:
        words = {row["COGID"]: row["TOKENS"].split() for row in csv.DictReader(file, delimiter="\t")}
    classes, branch, stages = {}, Languages(), {Languages().union(*holders.values()): words}
    for line in (folder / "changes.txt").read_text("utf-8").splitlines():
        if definition := re.fullmatch("# (.) = (.*)", line):
            classes[definition[1]] = definition[2].split()
        elif line.startswith("["):
            branch = Languages(line.strip("[]").split())
            stages[branch] = stages[min((own for own in stages if branch < own), key=len)]
        elif line and not line.startswith("#"):
            change, old = Planted(line, classes), stages[branch]
            new = stages[branch] = {name: change.applied(word) for name, word in old.items()}
            kept = [name for name in old if holders.get(name, set()) & branch]
            yield branch, change.text, Edits().union(*(edits(name, old[name], new[name]) for name in kept))


def found_changes(found: etymon.Reconstruction) -> Iterator[tuple[Languages, str, Edits]]:
    made: dict[tuple[str, str], Edits] = {}
    for word in found.wordlist.encoded.words:
        descent = found.family.descent(word)
        for stage in descent.stages:
            old = descent.form.at(found.branches[stage.node].parent)
            for rule, new in stage.steps:
                made.setdefault((stage.node, str(rule)), set()).update(edits(word.set, old, new))
                old = new
    for branch in found.branches.values():
        for text in (str(change.rule) for change in branch.changes.changes):
            yield Languages(branch.languages), text, made.get((branch.name, text), set())


def compared(folder: Path, *, tree: bool = False) -> list[list[tuple[Languages, str, bool]]]:
    """The planted changes and the found ones, each with whether the other side has it."""
    wordlist = etymon.read(folder / "words.tsv")
    found = etymon.reconstruct(wordlist, tree=read_tree(folder / "tree.nwk") if tree else ())
    holders = {form.set: set(form.words) for form in found.forms}
    older = {name: {word.set for word in own.changes.words} for name, own in found.branches.items()}
    evidence = {Languages(own.languages): older[name] for name, own in found.branches.items()}
    planted = [
        (branch, text, {edit for edit in own if edit[0] in evidence.get(branch, holders)})
        for branch, text, own in planted_changes(folder, holders)
    ]
    sides = planted, list(found_changes(found))

    def among(branch: Languages, own: Edits, others: Sequence[tuple[Languages, str, Edits]]) -> bool:
        shared = own & Edits().union(*(theirs for place, _, theirs in others if place == branch))
        return bool(own) and 2 * len(shared) >= len(own)

    return [[(branch, text, among(branch, own, sides[1 - k])) for branch, text, own in sides[k]] for k in (0, 1)]


def planted_scores(folder: Path) -> list[float]:
    """Recall and precision, with no tree given."""
    return [sum(right for *_, right in side) / len(side) for side in compared(folder)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tree", action="store_true", help="give the true tree")
    arguments = parser.parse_args()
    for title, side in zip(
        ("planted are found", "found are true"), compared(arguments.folder, tree=arguments.tree), strict=True
    ):
        print(f"{sum(right for *_, right in side)} of {len(side)} changes {title}. Not so:")
        for branch, text, right in side:
            if not right:
                print(f"  [{' '.join(sorted(branch))}] {text}")


if __name__ == "__main__":
    main()
