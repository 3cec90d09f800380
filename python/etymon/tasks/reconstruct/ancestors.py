"""The tree of a history: the daughters as its leaves, each known ancestor at its node, and a name for every node."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from dataclasses import replace

from etymon.errors import InputError, blaming
from etymon.phylo import DistanceMatrix, Tree, join_tree
from etymon.phylo.clades import Clades
from etymon.phylo.matrix import listed
from etymon.phylo.rooting import pruned, root_at_outgroup
from etymon.wordlist import Wordlist

ROOT = "Proto"

_STRAYS = 0.03  # of a subgroup's proto-forms may have their reflexes outside it only
_TELLING = 0.15  # of all sets must lack the subgroup, or its proto-forms would not tell it from the family


def family_tree(
    wordlist: Wordlist,
    languages: Collection[str],
    given: Clades,
    ancestor: str | None,
    outgroup: Sequence[str],
    measure: Callable[[], DistanceMatrix],
    root: str = ROOT,
) -> Tree:
    """The tree of one family's `languages`. A node with the name of a language is that language.

    `measure` is only called if the tree is not all given. `root` names a root that has no name; "" is as for any group.
    """
    sets: dict[str, set[str]] = {name: set() for name in sorted(languages)}
    for word in wordlist.encoded.words:
        if word.set and word.form.language in sets:
            sets[word.form.language].add(word.set)
    protos = {name for name in (ancestor, *wordlist.proto_languages) if name and name in sets}
    if protos >= sets.keys():  # with no attested language, the proto-languages of branches are the daughters
        protos &= {ancestor}
    ancestor, outgroup = ancestor if ancestor in protos else None, [name for name in outgroup if name in sets]
    others = set(wordlist.languages) - sets.keys()
    below = _placed_by(given, sets.keys(), protos)
    if ancestor and (ancestor not in below or (isinstance(given, Tree) and given.name(given.root) == ancestor)):
        below[ancestor] = set(sets)
    daughters = [name for name in sets if name not in protos and name not in below and sets[name]]
    if len(daughters) < (1 if protos or below else 2):
        cause = f"{'only ' + daughters[0] if daughters else 'no daughter language'} has words in cognate sets"
        raise InputError(cause, "give two related languages, or one and its ancestor", wordlist.source)
    with blaming(wordlist.source):
        tree, notes = _daughters_tree(daughters, _without(given, below.keys() | protos | others), outgroup, measure)

    nodes = {name: _lowest(tree, members) for name, members in below.items() if sets[name]}
    for name in [name for name, node in nodes.items() if node is None]:
        raise InputError(f"no descendant of {name} has cognates", "put it above its daughters", wordlist.source)
    placed = {name: node for name, node in nodes.items() if node is not None}
    found = _place(
        tree, [name for name in sets if name in protos - below.keys() and sets[name]], sets, measure, ancestor
    )
    for name, node in found.items():
        group = "all the other languages" if node == tree.root else listed(tree.languages(node))
        notes.append(f"{name} is taken for the ancestor of {group}; a tree that names a node so puts it elsewhere.")
    # Of two ancestors at one node, that with more descendants among the given ones is the older.
    order = sorted(placed | found, key=lambda name: (name == ancestor, len(below.get(name, ())), name))
    whole = _with_ancestors(tree, [(name, (placed | found)[name]) for name in order])
    return replace(_named(whole, wordlist.languages, root), notes=tuple(notes), roots=tree.roots)


def strangers_in(given: Clades, wordlist: Wordlist) -> list[str]:
    """A note on the languages of a tree that the data lacks. A tree that has no other is refused."""
    if not isinstance(given, Tree) or not (
        strangers := [name for name in given.names if name not in wordlist.languages]
    ):
        return []
    if len(strangers) == len(given.names):
        cause = f"the tree names none of the data's languages: it has {listed(strangers)}"
        raise InputError(cause, f"spell them as the data does: {listed(sorted(wordlist.languages))}", wordlist.source)
    return [f"The tree names {listed(strangers)}, which the data lacks."]


def _placed_by(given: Clades, languages: Collection[str], protos: Collection[str]) -> dict[str, set[str]]:
    """The descendants of each language that names a group, and of each proto-language that hangs from one."""
    if not isinstance(given, Tree):
        named = given.items() if isinstance(given, Mapping) else ()
        return {name: set(members) for name, members in named if name in languages}
    under: list[set[str]] = [set() for _ in given.parents]
    for node, parent in enumerate(given.parents[:-1]):
        under[parent] |= under[node] | {given.name(node)}
    below = {
        name: under[given.parents[node]] - {name}
        for node, name in enumerate(given.names[: given.root])
        if name in protos
    }
    return below | {given.name(n): under[n] for n in range(len(given.names), len(under)) if given.name(n) in languages}


def _without(given: Clades, ancestors: Collection[str]) -> Clades:
    if isinstance(given, Tree):
        return given

    def kept(members: Collection[str]) -> Collection[str]:
        return members if isinstance(members, str) else [name for name in members if name not in ancestors]

    return {name: kept(own) for name, own in given.items()} if isinstance(given, Mapping) else list(map(kept, given))


def _daughters_tree(
    daughters: Sequence[str], given: Clades, outgroup: Sequence[str], measure: Callable[[], DistanceMatrix]
) -> tuple[Tree, list[str]]:
    outgroup = outgroup if set(daughters) - set(outgroup) else ()
    if isinstance(given, Tree) and set(daughters) <= set(given.names):
        tree = replace(pruned(given, daughters), notes=())
        return root_at_outgroup(tree, outgroup) if outgroup else tree, []
    if len(daughters) == 1:
        return Tree(tuple(daughters), (-1,), (0.0,)), []
    tree = join_tree(
        replace(measure().select(daughters), resamples=(), notes=()), outgroup=outgroup, clades=given, jobs=1
    )
    return tree, [*tree.notes]


def _lowest(tree: Tree, languages: Collection[str]) -> int | None:
    """The lowest node with all those of the languages that the tree has."""
    wanted = sum(1 << k for k, name in enumerate(tree.names) if name in languages)
    return next(node for node, own in enumerate(tree.members) if own & wanted == wanted) if wanted else None


def _place(
    tree: Tree,
    protos: Sequence[str],
    sets: Mapping[str, set[str]],
    measure: Callable[[], DistanceMatrix],
    ancestor: str | None,
) -> dict[str, int]:
    """A proto-language goes up from its nearest daughter to the first group that has reflexes of nearly all its words.

    That may be the root. It goes there too if its words say nothing of the group and no other ancestor stands higher.
    """
    under: list[set[str]] = [sets[name] for name in tree.names] + [set() for _ in tree.parents[len(tree.names) :]]
    for node, parent in enumerate(tree.parents[:-1] if protos else ()):
        under[parent] |= under[node]
    nodes, untold = {}, []
    for name in protos:
        node, own = tree.root, sets[name] & under[tree.root]
        if len(tree.names) > 2:
            nearest = measure().select([name, *tree.names]).symmetric().values[0, 1:].argsort(kind="stable")[:2]
            node = _lowest(tree, [tree.names[k] for k in nearest]) or tree.root
            while len(own - under[node]) > _STRAYS * len(own):
                node = tree.parents[node]
        nodes[name] = node
        untold += [name] * (len(under[tree.root] - under[node]) < _TELLING * len(under[tree.root]))
    if untold and not ancestor and tree.root not in nodes.values():
        nodes[max(untold, key=lambda name: tree.members[nodes[name]].bit_count())] = tree.root
    return nodes


def _with_ancestors(tree: Tree, ancestors: Sequence[tuple[str, int]]) -> Tree:
    """The first ancestor of a group takes its node. Any other, and that of one language, gets a new node above."""
    at = defaultdict(list)
    for name, node in ancestors:
        at[node].append(name)
    leaves, taken = len(tree.names), {name for name, _ in ancestors}
    names, parents, lengths, highest = [""] * leaves, [-1] * leaves, [0.0] * leaves, list(range(len(tree.parents)))
    shares: dict[int, float | None] = {}

    def add(name: str, children: Sequence[int]) -> int:
        for child in children:
            parents[child] = len(parents)
        names.append(name)
        parents.append(-1)
        lengths.append(0.0)
        return len(parents) - 1

    for node in range(len(tree.parents)):
        if node >= leaves:
            name = at[node].pop(0) if at[node] else "" if tree.name(node) in taken else tree.name(node)
            highest[node] = add(name, [highest[child] for child in tree.children[node]])
        lengths[highest[node]], shares[highest[node]] = tree.lengths[node], tree.support[node] if tree.support else None
        for name in at[node]:
            highest[node] = add(name, [highest[node]])
    support = tuple(map(shares.get, range(len(parents)))) if tree.support else ()
    return Tree(tree.names, tuple(parents), tuple(lengths), support, group_names=tuple(names))


def _named(tree: Tree, languages: Collection[str], root: str) -> Tree:
    """Finnic gets Proto-Finnic. Proto-Erzya–Mari+3 has a language of its first and last branch, and three more."""
    names, taken = list(tree.group_names), set(languages)
    for node in range(len(tree.names), len(names)):
        if names[node] in languages:
            continue
        ends = "–".join(sorted(min(tree.languages(tree.children[node][k])) for k in (0, -1)))
        ends += f"+{others}" if (others := tree.members[node].bit_count() - 2) > 0 else ""
        name = names[node] or (root if node == tree.root else "") or ends
        name = name if name.lower().startswith(ROOT.lower()) else f"{ROOT}-{name}"
        while name in taken:
            name += "′"
        taken.add(name)
        names[node] = name
    return replace(tree, group_names=tuple(names))


def ancestors_of(tree: Tree, node: int) -> list[str]:
    """The names of the nodes above one, upwards."""
    names = []
    while (node := tree.parents[node]) >= 0:
        names.append(tree.name(node))
    return names


def languages_from(tree: Tree, languages: Container[str]) -> list[tuple[str, ...]]:
    """For each node, those of the languages that are at it or below, in the order of their names."""
    under = [[name] * (name in languages) for name in map(tree.name, range(len(tree.parents)))]
    for node, parent in enumerate(tree.parents[:-1]):
        under[parent] += under[node]
    return [tuple(sorted(own)) for own in under]
