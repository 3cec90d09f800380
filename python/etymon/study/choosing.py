"""Which language pairs, missing words and clades an analysis takes up."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, islice

import numpy as np
from numpy.typing import NDArray

from etymon.phylo import Tree
from etymon.phylo.clades import Clades
from etymon.tasks.related.result import Groups
from etymon.wordlist import Wordlist

MOST_PAIRS = 45
MOST_GAPS = 200
GAPS_OF_A_SET = 5
MOST_GAP_LANGUAGES = 6  # each needs a model of its own, which takes longer than many predictions


def choose_pairs(
    wordlist: Wordlist, tree: Tree, families: Groups, ancestors: Sequence[str] = ()
) -> list[tuple[str, str]]:
    """Every related pair of a few languages; of many, a pair across each of the tree's largest forks.

    An ancestor comes first in its pairs, and otherwise the language that has kept more.
    """
    corpus, ids = wordlist.encoded.corpus, {name: k for k, name in enumerate(wordlist.languages)}
    sounds, starts = corpus.sounds, np.append(0, np.cumsum(corpus.lengths))

    def bits(words: NDArray[np.int32]) -> float:
        """Those of the sounds by their frequencies. A loss or a merger lowers them."""
        counts = np.unique(np.concatenate([sounds[starts[w] : starts[w + 1]] for w in words]), return_counts=True)[1]
        return round(float(counts @ np.log2(counts.sum() / counts)), 6)

    def in_order(a: str, b: str) -> tuple[str, str]:
        first, second = map(bits, corpus.cognates(ids[a], ids[b]).T)
        return (b, a) if (b in ancestors, second) > (a in ancestors, first) else (a, b)

    return [in_order(*pair) for pair in _pairs(wordlist, tree, families, ancestors)]


def _pairs(wordlist: Wordlist, tree: Tree, families: Groups, ancestors: Sequence[str]) -> list[tuple[str, str]]:
    """A branch is represented by its language with the most cognates, since laws need many words."""
    family_of = {name: k for k, family in enumerate(families) for name in family}
    sets: dict[str, set[tuple[str, int]]] = {language: set() for language in wordlist.languages}
    for name, languages in _attested(wordlist).items():
        for language in languages if len(languages) > 1 else ():
            sets[language].add((name, family_of[language]))
    shared = ((a, b) for a, b in combinations(sets, 2) if not sets[a].isdisjoint(sets[b]))
    if len(pairs := list(islice(shared, MOST_PAIRS + 1))) <= MOST_PAIRS:
        return pairs
    speakers = dict(enumerate(tree.names))
    forks = []
    for node in range(len(tree.names), len(tree.parents)):
        first, *others = sorted((speakers[child] for child in tree.children[node]), key=lambda name: -len(sets[name]))
        speakers[node] = first
        forks += [(tree.members[node].bit_count(), first, other) for other in others if sets[first] & sets[other]]
    heirs = ((name, max(tree.names, key=lambda heir: len(sets[name] & sets[heir]))) for name in ancestors)
    descents = [(a, b) for a, b in heirs if a != b and sets[a] & sets[b]]
    return sorted([*descents, *((a, b) for _, a, b in sorted(forks, reverse=True))][:MOST_PAIRS])


def choose_gaps(wordlist: Wordlist) -> list[tuple[str, str]]:
    """The (set, language) cells marked ``?``, then some gaps of the best attested sets and languages.

    The gaps of a proto-language are for the reconstruction to fill.
    """
    attested = _attested(wordlist)
    shared = sorted(name for name in attested if len(attested[name]) > 1)
    fullest = sorted(shared, key=lambda name: -len(attested[name]))
    cognates = Counter(language for languages in attested.values() for language in languages)
    spoken = (name for name in wordlist.languages if name not in wordlist.proto_languages)
    lacking = (language for language in spoken if 0 < cognates[language] < len(attested))
    languages = sorted(lacking, key=lambda language: (-cognates[language], language))[:MOST_GAP_LANGUAGES]
    gaps = (
        (name, language)
        for name in fullest
        for language in islice((other for other in languages if other not in attested[name]), GAPS_OF_A_SET)
    )
    return list(dict.fromkeys([*wordlist.unknown, *islice(gaps, MOST_GAPS)]))


def _attested(wordlist: Wordlist) -> dict[str, set[str]]:
    """The languages of each set."""
    languages = defaultdict(set)
    for form in wordlist.forms:
        for membership in form.sets:
            languages[membership.set].add(form.language)
    return languages


def choose_clades(given: Clades, decided: Sequence[Sequence[str]], leaves: Collection[str]) -> Clades:
    """The clades that the tree of these leaves must have: those given at the start, and those decided on since."""
    if isinstance(given, Tree):
        if not decided:
            return given
        given = [given.languages(node) for node in range(len(given.names), given.root)]
    if isinstance(given, Mapping) and not decided:
        return {name: [one for one in own if one in leaves] for name, own in given.items()}
    clades = [*(given.values() if isinstance(given, Mapping) else given), *decided]
    return [kept for clade in clades if (kept := [name for name in clade if name in leaves])]
