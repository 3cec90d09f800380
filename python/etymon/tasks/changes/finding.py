"""`find_changes`: the shortest ordered list of sound changes that derives a daughter's words from its ancestor's."""

from collections.abc import Iterator
from dataclasses import replace

from etymon.errors import InputError
from etymon.recipes import recorded
from etymon.results import Provenance
from etymon.rules import Rules, parse_rules
from etymon.tasks.changes.result import Change, Changes
from etymon.tasks.changes.search import ChangeFinder, Pair, SearchOptions
from etymon.tasks.related import kinship_of_pairs
from etymon.wordlist import Wordlist

_FEWEST_TO_TEST = 6  # pairs; fewer cannot be shuffled in enough ways to tell
_SURE_BITS = 20  # of the test. A whole history stands on it, and true cognates give far more


@recorded
def find_changes(
    wordlist: Wordlist,
    ancestor: str,
    daughter: str,
    *,
    start: Rules | str | None = None,
    stress: str | None = None,
    strata: bool = True,
) -> Changes:
    """The ordered changes that lead from the words of `ancestor` to those of `daughter`. Nothing is left to chance.

    Args:
        start: Your own rules, from `read_rules` or as text. They stay, in their order, and the rest is added.
        stress: The ancestor's pattern of stress, such as ``latin`` or ``none``. By default it is taken as written, or
            else it is the pattern that explains the vowels best.
        strata: Whether to tell learned words and loans from inherited ones. If not, the majority decides.
    """
    finder, pairs = _prepared(wordlist, ancestor, daughter, start)
    notes = tuple(_doubts(wordlist, ancestor, daughter))
    found = finder.find(pairs, ancestor, daughter, SearchOptions(stress, strata, add=not notes))
    return replace(found, notes=notes, provenance=Provenance({"stress": stress, "strata": strata}))


def best_change(rules: Rules, wordlist: Wordlist, ancestor: str, daughter: str) -> Change | None:
    """The one change that would mend most, if any pays. It would come after ``number - 1`` of the rules."""
    finder, pairs = _prepared(wordlist, ancestor, daughter, rules)
    found = finder.find(pairs, ancestor, daughter, SearchOptions("none", one_change=True))
    return next((change for change in found.changes if not change.given), None)


def _doubts(wordlist: Wordlist, ancestor: str, daughter: str) -> Iterator[str]:
    """Why no change is sought. Any two lists of words can be made more alike by some rules."""
    (test,) = kinship_of_pairs(wordlist, [(ancestor, daughter)])
    sure = test.related and test.bits >= min(_SURE_BITS, test.meanings / 2)
    if not sure and test.meanings >= _FEWEST_TO_TEST:
        yield (
            f"the words of {ancestor} and {daughter} are not clearly more alike than chance allows "
            f"(p = {test.p:.2g}), so no change is stated; check that each word is in the right cognate set"
        )


def _prepared(
    wordlist: Wordlist, ancestor: str, daughter: str, start: Rules | str | None
) -> tuple[ChangeFinder, list[Pair]]:
    wordlist.require_cognates()
    if ancestor == daughter:
        raise InputError(f"{ancestor} is named twice", "name two languages", wordlist.source)
    pairs = [
        Pair(
            old.segments,
            new.segments,
            old.set,
            new.form.gloss or new.form.concept or wordlist.set_glosses.get(old.set, ""),
        )
        for old, new in wordlist.cognate_words(ancestor, daughter)
    ]
    sounds = {sound for form in wordlist.forms if form.language in (ancestor, daughter) for sound in form.segments}
    finder = ChangeFinder(
        replace(wordlist.sound_table, texts=tuple(sounds)), parse_rules(start) if isinstance(start, str) else start
    )
    return finder, pairs
