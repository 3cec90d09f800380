"""The context model's trees, in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, get_args

from etymon import _core
from etymon.phonetics import FeatureTable
from etymon.results import Row, Tabular

Level: TypeAlias = Literal["step", "source", "target"]

POSITIONS = (
    *("source", "previous source sound", "previous source consonant", "previous source vowel"),
    *("closest source sound", "closest source consonant", "closest source vowel"),
    *("next source sound", "next source consonant", "next source vowel"),
    *("second previous source sound", "second previous source vowel"),
    *("target", "previous target sound", "previous target consonant", "previous target vowel"),
)
"""In the order of the core's `Position`."""

KEPT = "(kept)"
_NOT_SOUNDS = {-1: "(none)", -2: "(gap)", -3: "(word edge)"}
_STEPS = ("no insertion", "insertion")


class TreeNode(NamedTuple):
    """A question with a branch for each answer, or a leaf with counts.

    Attributes:
        position: Which symbol the question is about; empty in a leaf.
        value: What a binary question, with the branches ``yes`` and ``no``, asks for; None in a general question.
        branches: Each answer, and the place of its node in `DecisionTree.nodes`.
        counts: A leaf's outcomes, the most frequent first; ``(kept)`` is the source sound's value.
    """

    position: str
    feature: str
    value: str | None
    branches: tuple[tuple[str, int], ...]
    counts: Mapping[str, int]

    def condition(self, answer: str) -> str:
        """What is known on one of its branches."""
        subject = self.position if self.feature == "sound" else f"{self.position}: {self.feature}"
        return (
            f"{subject} = {answer}"
            if self.value is None
            else f"{subject} {'=' if answer == 'yes' else '≠'} {self.value}"
        )

    @property
    def outcomes(self) -> str:
        return ", ".join(f"{value} {count}" for value, count in self.counts.items())


class OutlineRow(NamedTuple):
    """A node, and the conditions on the way to it from the root."""

    conditions: tuple[str, ...]
    node: TreeNode


@dataclass(frozen=True, repr=False)
class DecisionTree(Tabular):
    """One tree of a context model. It prints as an outline, and its rows are its leaves.

    Attributes:
        level: ``source`` or ``target`` for a feature of that side; the ``step`` tree says where sounds are inserted.
        values: Those that the sound's earlier features leave open.
        relative: Whether it serves the columns whose source sound has one of `values`, which is then kept or changed.
        bits: The cost of its questions and of its leaves' counts.
        nodes: Breadth first, from the root.
    """

    level: Level
    feature: str
    values: tuple[str, ...]
    relative: bool
    bits: float
    nodes: tuple[TreeNode, ...]

    @property
    def title(self) -> str:
        if self.level == "step":
            return "insertions"
        return f"{self.level} {self.feature} ({', '.join(self.values)}){', kept or changed' if self.relative else ''}"

    @property
    def asks(self) -> bool:
        """Whether it is more than one leaf."""
        return len(self.nodes) > 1

    def outline(self) -> list[OutlineRow]:
        """The nodes depth first, less the leaves that no word reaches."""
        found, waiting = [], [OutlineRow((), self.nodes[0])]
        while waiting:
            conditions, node = branch = waiting.pop()
            if node.branches or node.counts:
                found.append(branch)
            waiting += [OutlineRow((*conditions, node.condition(a)), self.nodes[k]) for a, k in reversed(node.branches)]
        return found

    def rows(self) -> list[Row]:
        return [
            {"conditions": "; ".join(conditions), "events": sum(node.counts.values()), "outcomes": node.outcomes}
            for conditions, node in self.outline()
            if node.counts
        ]

    def __repr__(self) -> str:
        return f"<DecisionTree of {self.title}: {len(self.nodes)} nodes>"

    def __str__(self) -> str:
        lines = []
        for conditions, node in self.outline():
            text = conditions[-1] if conditions else f"{self.title}, {self.bits:.1f} bits"
            lines.append("  " * len(conditions) + text + (f"  →  {node.outcomes}" if node.counts else ""))
        return "\n".join(lines)


def decision_trees(model: _core.PairModel, table: FeatureTable) -> tuple[DecisionTree, ...]:
    """The trees that some word reaches, in the order of the code's levels and features."""
    features, names = (*table.names, "sound"), (*table.values, table.sounds)

    def named(feature: int, values: Sequence[int]) -> tuple[str, ...]:
        return tuple(_NOT_SOUNDS[value] if value < 0 else names[feature][value] for value in values)

    trees = []
    for level, feature, values, relative, bits, described in sorted(model.trees(), key=lambda tree: tree[:2]):
        outcomes, nodes, first = named(feature, values) if level else _STEPS, [], 1
        for question, branches, counts in described:
            if not question:
                ranked = sorted(zip((KEPT, *outcomes), counts, strict=True), key=lambda count: -count[1])
                nodes.append(TreeNode("", "", None, (), {value: count for value, count in ranked if count}))
                continue
            position, asked, *value = question
            answers = ("yes", "no") if value else named(asked, branches)
            children = tuple((answer, first + k) for k, answer in enumerate(answers))
            wanted = named(asked, value)[0] if value else None
            nodes.append(TreeNode(POSITIONS[position], features[asked], wanted, children, {}))
            first += len(answers)
        name = features[feature] if level else ""
        trees.append(DecisionTree(get_args(Level)[level], name, outcomes, relative, bits, tuple(nodes)))
    return tuple(tree for tree in trees if tree.asks or tree.nodes[0].counts)
