"""A tree drawn with box characters, for the terminal."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from etymon.phylo.tree import Tree

_JOINTS = {  # by whether a line goes up, down and right from a fork
    (False, True, True): "┌┬",
    (True, False, True): "└┴",
    (True, True, True): "├┼",
    (True, True, False): "│┤",
}


def sketch(tree: "Tree", *, width: int = 60) -> str:
    """The tree with its branches to scale in about `width` columns, and its languages on every other line."""
    leaves = [node for node in tree.preorder if node < len(tree.names)]
    rows = {node: 2 * k for k, node in enumerate(leaves)}
    for node in range(len(leaves), len(tree.parents)):
        rows[node] = (rows[tree.children[node][0]] + rows[tree.children[node][-1]]) // 2
    scale = width / (max(tree.depths) or 1)
    columns = {tree.root: 0}
    labels = {
        node: " ".join([*tree.name(node).split(), *tree.support_label(node).split()]) if node >= len(leaves) else ""
        for node in tree.preorder
    }
    for node in tree.preorder[1:]:
        least = columns[tree.parents[node]] + 1 + len(labels[node])
        columns[node] = max(round(tree.depths[node] * scale), least)

    grid = [[" "] * (max(columns.values()) + 1) for _ in range(2 * len(leaves) - 1)]
    for node in tree.preorder:
        row, column = rows[node], columns[node]
        if node != tree.root:
            start = columns[tree.parents[node]] + 1
            grid[row][start : column + 1] = labels[node].rjust(column - start, "─") + "─"
        if branches := [rows[child] for child in tree.children[node]]:
            for line in range(branches[0], branches[-1] + 1):
                joints = _JOINTS.get((line > branches[0], line < branches[-1], line in branches), "──")
                grid[line][column] = joints[line == row]
    lines = ["".join(line).rstrip() for line in grid]
    for node in leaves:
        lines[rows[node]] += " " + " ".join(tree.names[node].splitlines())
    return "\n".join(lines)
