"""The change that would mend most, as the search for changes finds it, put into the user's file."""

from dataclasses import replace

from etymon.phonetics import Transcription, segment
from etymon.rules import Rule, Rules, StageName
from etymon.rules.rule import Frame, Terms
from etymon.tasks.changes import best_change
from etymon.wordlist import Wordlist


def with_best_change(
    rules: Rules, wordlist: Wordlist, ancestor: str, daughter: str, start: str | None, stop: str | None
) -> tuple[Rules, int] | None:
    """The file with one more rule between the two stages, and its place among the statements; None if no rule pays."""
    statements = list(rules.statements)
    first = 0 if start is None else statements.index(StageName(start))
    last = len(statements) if stop is None else statements.index(StageName(stop))
    given = [one for k, one in enumerate(statements[:last]) if k >= first or not isinstance(one, Rule)]
    change = best_change(Rules(tuple(given), rules.source), wordlist, ancestor, daughter)
    if change is None:
        return None
    place = [*(k for k in range(first, last) if isinstance(statements[k], Rule)), last][change.number - 1]
    statements.insert(place, _self_contained(change.rule, wordlist.transcription))
    return Rules(tuple(statements), rules.source), place


def _self_contained(rule: Rule, transcription: Transcription) -> Rule:
    """With quotation marks on each sound that would otherwise need a line ``sounds:``."""

    def exact(terms: Terms) -> Terms:
        return tuple(
            replace(term, kind="quoted")
            if term.kind == "letters" and len(segment(term.text, transcription)) > 1
            else replace(term, options=tuple(map(exact, term.options)))
            for term in terms
        )

    where, unless = (
        tuple(tuple(Frame(*map(exact, frame)) for frame in one) for one in own) for own in (rule.where, rule.unless)
    )
    return Rule(exact(rule.source), exact(rule.result), where, unless)
