"""Which language pairs and missing words an analysis takes up, where there are too many for all."""

from collections import Counter, defaultdict
from itertools import combinations, islice

import etymon
from etymon.wordlist import Wordlist

MOST_PAIRS = 45
MOST_GAPS = 200
GAPS_OF_A_SET = 5
MOST_GAP_LANGUAGES = 6  # each needs a model of its own, which takes longer than many predictions


def choose_pairs(wordlist: Wordlist, tree: "etymon.phylo.Tree") -> list[tuple[str, str]]:
    """Every pair of a small family; in a large one, a pair across each of the tree's largest forks.

    A branch is represented by its language with the most cognates, since laws need many words.
    """
    sets: dict[str, set[str]] = {language: set() for language in wordlist.languages}
    for name, languages in _attested(wordlist).items():
        for language in languages if len(languages) > 1 else ():
            sets[language].add(name)
    shared = ((a, b) for a, b in combinations(sets, 2) if not sets[a].isdisjoint(sets[b]))
    if len(pairs := list(islice(shared, MOST_PAIRS + 1))) <= MOST_PAIRS:
        return pairs
    speakers = dict(enumerate(tree.names))
    forks = []
    for node in range(len(tree.names), len(tree.parents)):
        first, *others = sorted((speakers[child] for child in tree.children[node]), key=lambda name: -len(sets[name]))
        speakers[node] = first
        forks += [(tree.members[node].bit_count(), first, other) for other in others if sets[first] & sets[other]]
    return sorted((a, b) for _, a, b in sorted(forks, reverse=True)[:MOST_PAIRS])


def choose_gaps(wordlist: Wordlist) -> list[tuple[str, str]]:
    """The (set, language) cells marked ``?``, then some gaps of the best attested sets, in the best attested languages."""
    attested = _attested(wordlist)
    fullest = sorted((name for name in attested if len(attested[name]) > 1), key=lambda name: -len(attested[name]))
    cognates = Counter(language for languages in attested.values() for language in languages)
    lacking = (language for language in wordlist.languages if 0 < cognates[language] < len(attested))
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
