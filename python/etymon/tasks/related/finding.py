"""`find_families`: the one test of kinship, and the short ways in which other tasks ask it."""

import weakref
from collections.abc import Sequence

from etymon.errors import InputError, blaming
from etymon.parallel import Checkpoint, Runner, run_all
from etymon.phylo.matrix import check_size
from etymon.recipes import recorded
from etymon.results import DEFAULT_SEED, Progress, Provenance
from etymon.tasks.related.judged import judged_families, judged_forms, linked_groups, parted_by_names
from etymon.tasks.related.lexicon import Vocabularies
from etymon.tasks.related.result import LEVEL, Families, Groups, Kinship, described, together
from etymon.tasks.related.search import FamilySearch, in_order, pair_tests
from etymon.wordlist import Wordlist

FEWEST_CONCEPTS = 20

_families: dict[int, Groups] = {}  # by the id of each wordlist, while it lives


@recorded
def find_families(
    wordlist: Wordlist,
    *,
    pairs: Sequence[tuple[str, str]] = (),
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: Checkpoint | None = None,
    progress: Progress | None = None,
) -> Families:
    """Group the languages whose words are more alike than chance allows, or that the user's cognate sets link.

    Args:
        pairs: Pairs of languages whose own tests are wanted. Their p-values are adjusted for the number of these.
        scheduler: As in `measure_distances`; likewise `checkpoint`.
    """
    pairs = _named(wordlist, pairs)
    if twice := [first for first, second in pairs if first == second]:
        raise InputError(f"{twice[0]} is named twice", "name two languages", wordlist.source)
    lexicon, runner = _lexicon(wordlist, seed), Runner(jobs, scheduler, checkpoint)
    alone, judged = in_order([name] for name in wordlist.languages), judged_families(wordlist)
    search = FamilySearch(lexicon, alone, runner, progress)
    families = search.families if judged == alone else FamilySearch(lexicon, judged, runner).families
    notes = list(wordlist.spelling_notes())
    if len(families) < len(search.families):
        shown = described(search.families)
        notes.append(f"the words alone show {shown}; your cognate sets link more, and all other commands keep to them")
    if len(parted := parted_by_names(families, wordlist)) > len(families):
        notes.append("some languages are alike beyond chance but in different named families, and so are kept apart")
        families = parted
    if not lexicon.by_concept:
        notes.append("without concepts the words of each set are compared; if chosen as alike, they make p too small")
    asked = lexicon.test_all([([first], [second]) for first, second in pairs], len(pairs), runner, progress)
    made = Provenance({"level": LEVEL, "meanings": "concepts" if lexicon.by_concept else "cognate sets"}, seed)
    return Families(families, search.families, search.links, tuple(asked), tuple(notes), made)


def has_too_few_concepts(wordlist: Wordlist) -> bool:
    """Whether even close relatives could hardly pass the test. The sets that were found are then taken on trust."""
    return 0 < len({form.concept for form in wordlist.forms} - {""}) < FEWEST_CONCEPTS


def untested_families(wordlist: Wordlist) -> Groups | None:
    """The families, where no test is needed or none could succeed: the groups that the cognate sets link."""
    if len(found := judged_families(wordlist)) == 1:
        return found
    if wordlist.has_cognates and has_too_few_concepts(wordlist):
        return linked_groups(wordlist.languages, ((own.set, f.language) for f in wordlist.forms for own in f.sets))
    return None


def families_of(wordlist: Wordlist, *, jobs: int | None = None) -> Groups:
    """The `families` of `find_families`, worked out once. Nothing is tested if the user's sets link all languages."""
    if id(wordlist) not in _families:
        if not (found := untested_families(wordlist)):
            found = judged_families(wordlist)
            if wordlist.has_concepts:  # without concepts, only shared sets can be compared
                search = FamilySearch(_lexicon(wordlist, DEFAULT_SEED), found, Runner(jobs))
                found = parted_by_names(search.families, wordlist)
        _families[id(wordlist)] = found
        weakref.finalize(wordlist, _families.pop, id(wordlist), None)
    return _families[id(wordlist)]


def are_related(wordlist: Wordlist, first: str, second: str) -> bool:
    """Whether two languages are of one family. The others are looked at only if these two leave a doubt."""
    ((first, second),) = _named(wordlist, [(first, second)])
    if id(wordlist) not in _families and wordlist.has_concepts:
        if together(judged_families(wordlist), first, second):
            return True
        if len({wordlist.families.get(name) or None for name in (first, second)} - {None}) > 1:
            return False
        tests = pair_tests(len(wordlist.languages), len(wordlist.languages))
        if Vocabularies(wordlist, [first, second], DEFAULT_SEED).test([first], [second], tests).related:
            return True
    return together(families_of(wordlist), first, second)


def kinship_of_pairs(wordlist: Wordlist, pairs: Sequence[tuple[str, str]], *, jobs: int | None = None) -> list[Kinship]:
    """For each pair by itself, whether its cognate sets show more than chance.

    Where the user has judged both languages, the words are shuffled among the sets that they share. Sets that etymon
    found are alike because it chose them, so for those the words are shuffled among all meanings.
    """
    pairs, judged = _named(wordlist, pairs), {form.language for form in judged_forms(wordlist)}
    lexicons = {
        by_sets: Vocabularies(wordlist, list(names), DEFAULT_SEED, by_sets=by_sets)
        for by_sets in (False, True)
        if (names := {name for pair in pairs if judged.issuperset(pair) == by_sets for name in pair})
    }
    return run_all(lambda pair: lexicons[judged.issuperset(pair)].test(pair[:1], pair[1:]), pairs, jobs=jobs)


def _lexicon(wordlist: Wordlist, seed: int) -> Vocabularies:
    with blaming(wordlist.source):
        check_size(len(wordlist.languages), what="a search for families")
    return Vocabularies(wordlist, wordlist.languages, seed)


def _named(wordlist: Wordlist, pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """The pairs, with the languages named as the wordlist names them."""
    return [(wordlist.languages[a], wordlist.languages[b]) for a, b in wordlist.language_pairs(pairs)]
