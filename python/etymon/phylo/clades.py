"""Groups of languages that a tree must have."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from etymon.errors import InputError, known
from etymon.phylo.comparison import spelt_like
from etymon.phylo.matrix import listed
from etymon.phylo.rooting import root_beside
from etymon.phylo.tree import Tree

Clades: TypeAlias = Tree | Mapping[str, Collection[str]] | Sequence[Collection[str]]
"""Lists of languages, with or without names; or a tree, which leaves the languages that it lacks free."""


@dataclass(frozen=True)
class Constraint:
    """Clades as sets of languages, with bit ``i`` for ``languages[i]``.

    Attributes:
        bound: The languages that the clades speak of. The others may go anywhere, also into a clade.
        clades: The name of each, or nothing, the smaller clades first. The last is `bound` itself.
        parents: Of each language, then of each clade, as the core takes them; -1 for a free language and the root.
        outgroup: One of the clades, or 0.
    """

    languages: tuple[str, ...]
    bound: int
    clades: Mapping[int, str]
    parents: tuple[int, ...]
    outgroup: int

    def names_of(self, members: int) -> tuple[str, ...]:
        return _names(members, self.languages)

    def cuts(self, clade: int, groups: Sequence[int]) -> bool:
        """Whether a clade spans several of some groups, and lacks a language of one of those."""
        touched = [group for group in groups if group & clade]
        return len(touched) > 1 and sum(touched) & self.bound != clade

    def root_test(self) -> Callable[[int], bool]:
        """Tells whether a root on the branch above some languages lies outside all clades."""
        widest = list(range(len(self.parents)))
        for node in reversed(range(len(self.parents) - 1)):
            if self.parents[node] not in (-1, len(self.parents) - 1):
                widest[node] = widest[self.parents[node]]
        members = [*(1 << i for i in range(len(self.languages))), *self.clades]

        def inside(side: int) -> bool:
            clade = members[widest[side.bit_length() - 1]]
            return side not in (0, clade) and not side & ~clade

        return lambda side: not inside(side & self.bound) and not inside(self.bound & ~side)

    def broken_by(self, tree: Tree, *, rooted: bool) -> list[str]:
        """The clades that a tree of the same languages lacks, each by its name or its members."""
        sides = {members & self.bound for members in tree.members}
        if not rooted:
            sides |= {side ^ self.bound for side in sides}
        # Without a root, the outgroup and the rest are one branch; with one, it is enough to name the outgroup.
        lacking = {clade for clade in self.clades if clade not in sides}
        if self.outgroup in lacking:
            lacking.discard(self.outgroup ^ self.bound)
        return [name or _members(clade, self.languages) for clade, name in self.clades.items() if clade in lacking]

    def imposed_on(self, tree: Tree) -> Tree:
        """Given a tree with all the clades' branches, move its root out of any clade, and name them."""
        sides = {members & self.bound for members in tree.members}
        if around := self.outgroup or next((clade for clade in reversed(list(self.clades)) if clade not in sides), 0):
            tree = root_beside(tree, around, self.bound)
        unused = {clade: name for clade, name in self.clades.items() if name}
        if not unused:
            return tree
        groups = [unused.pop(members & self.bound, "") for members in tree.members[len(tree.names) :]]
        return replace(tree, group_names=("",) * len(tree.names) + tuple(groups))


def constraint(
    languages: tuple[str, ...], placed: tuple[str, ...], clades: Clades, outgroup: Sequence[str]
) -> Constraint:
    """What `clades` and `outgroup` ask of a tree of `placed`, which are some or all of `languages`."""
    bits = dict.fromkeys(languages, 0) | {name: 1 << i for i, name in enumerate(placed)}

    def mask(names: Collection[str]) -> int:
        if isinstance(names, str):
            raise InputError(f"{names!r} is not a list of languages", "write clades like [['A', 'B'], ['C', 'D']]")
        return sum(bits[name if name in bits else known(name, bits, "language")] for name in dict.fromkeys(names))

    bound, outside = (1 << len(placed)) - 1, mask(outgroup)
    if isinstance(clades, Tree):
        clades = spelt_like(clades, languages)
        if sum(name in bits for name in clades.names) < 2:
            cause = f"the tree of {listed(clades.names)} has no two of the languages {listed(languages)}"
            raise InputError(cause, "spell the names alike in both")
        below = [bits.get(name, 0) for name in clades.names] + [0] * (len(clades.parents) - len(clades.names))
        for node, parent in enumerate(clades.parents[:-1]):
            below[parent] |= below[node]
        named = [(below[node], clades.name(node)) for node in range(len(clades.names), len(below))]
        if below[-1] & ~outside:
            bound = below[-1] | outside
    elif isinstance(clades, Mapping):
        named = [(mask(members), name) for name, members in clades.items()]
    else:
        named = [(mask(members), "") for members in clades]
    if outgroup:
        if outside in (0, bound):
            raise InputError("the outgroup leaves nothing on one side of the root", "name some languages, but not all")
        named += [(outside, ""), (bound ^ outside, "")]
    names: dict[int, str] = {}
    for clade, name in sorted([*named, (bound, "")], key=lambda item: item[0].bit_count()):
        if clade.bit_count() > 1 or clade == bound:
            names[clade] = names.get(clade) or name
    return Constraint(placed, bound, names, _parents(list(names), placed), outside)


def _parents(clades: Sequence[int], languages: Sequence[str]) -> tuple[int, ...]:
    """Each clade in turn takes in the languages and smaller clades that have no parent yet."""
    parents = [-1] * (len(languages) + len(clades))
    orphans = {1 << i: i for i in range(len(languages))}
    for node, clade in enumerate(clades, len(languages)):
        for members in [members for members in orphans if members & clade]:
            if members & ~clade:
                cause = f"the groups ({_members(members, languages)}) and ({_members(clade, languages)}) overlap"
                raise InputError(cause, "give clades and an outgroup that fit one tree")
            parents[orphans.pop(members)] = node
        orphans[clade] = node
    return tuple(parents)


def _members(clade: int, languages: Sequence[str]) -> str:
    return listed(_names(clade, languages))


def _names(members: int, languages: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name, bit in zip(languages, f"{members:b}"[::-1], strict=False) if bit == "1")
