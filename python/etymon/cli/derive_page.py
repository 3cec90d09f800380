"""Derived words as a page for the terminal, and as JSON."""

from collections.abc import Sequence

from etymon.cli.console import columns
from etymon.rules.rule import NOTHING
from etymon.tasks.derive import Derivation, Derivations, Failure, Suggestion
from etymon.wordlist import GAP

_EXAMPLES = 3


def _spelt(sounds: Sequence[str] | None) -> str:
    return "".join(sounds or NOTHING).replace("_", " ")


def summary(found: Derivations) -> str:
    share = f"{found.right:,} of {found.compared:,} words come out right ({found.right / found.compared:.0%})"
    others = len(found.words) - found.compared
    return (
        f"{found.ancestor} to {found.daughter}: {share}"
        + f"; {others:,} more {'has' if others == 1 else 'have'} no cognate" * bool(others)
    )


def comparison(found: Derivations, suggestion: Suggestion | None, top: int) -> list[str]:
    lines = [summary(found)]
    if found.failures[:top]:
        lines += ["", "Failures, by sound and rule"]
        for failure in found.failures[:top]:
            lines += _failure(failure)
        if len(found.failures) > top:
            lines.append(f"  and {len(found.failures) - top:,} rarer kinds, which --top shows")
    return lines + [""] * bool(found.idle) + idle(found) + (_suggested(suggestion) if suggestion else [])


def _suggested(suggestion: Suggestion) -> list[str]:
    place = f"before line {suggestion.before.line}" if suggestion.before else "at the end"
    lines = ["", f"The change that would mend most, {place}", f"  {suggestion.rule}"]
    effects = ("makes right", "brings nearer", "makes wrong")
    for effect, words in zip(effects, (suggestion.mended, suggestion.nearer, suggestion.broken), strict=True):
        examples = [f"{_spelt(word.form.segments)} > {_spelt(word.attested)}" for word in words[:_EXAMPLES]]
        lines += [f"    {effect} {len(words):,}: {'; '.join(examples)}"] * bool(words)
    return lines


def _failure(failure: Failure) -> list[str]:
    cause = f"   line {failure.rule.line}: {failure.rule}" if failure.rule else ""
    words = [
        f"{_spelt(word.form.segments)} > *{_spelt(word.derived)}, not {_spelt(word.attested)} ({word.set})"
        for word in failure.words[:_EXAMPLES]
    ]
    alone = f" (the only fault in {failure.alone:,})" * bool(failure.alone)
    return [f"{len(failure.words):>6,}  {failure}{alone}{cause}", " " * 8 + "; ".join(words)]


def idle(found: Derivations) -> list[str]:
    lines = [
        f"  line {rule.line}: {rule}" + f"   (no word has {', '.join(absent)})" * bool(absent)
        for rule, absent in found.idle
    ]
    return ["Rules that never apply", *lines] if lines else []


def steps(found: Derivations, word: Derivation) -> list[str]:
    meaning = word.form.concept or word.form.gloss
    head = _spelt(word.form.segments) + f" ‘{meaning}’" * bool(meaning) + f" ({word.set})" * bool(word.set)
    rows = [
        [_spelt(sounds), f"line {rule.line}" if rule else "", str(rule or "enters late" * bool(word.skipped))]
        for rule, sounds in found.steps(word)
    ]
    if word.attested:
        rows.append([_spelt(word.attested), "right" if word.right else "wrong", f"attested in {found.daughter}"])
    return [head, *(f"  {line}" for line in columns(rows))]


def as_json(found: Derivations, suggestion: Suggestion | None, chosen: Sequence[Derivation]) -> dict[str, object]:
    """The words are those `chosen`, with their steps, or else all."""

    def entry(word: Derivation) -> dict[str, object]:
        own = {"id": word.form.id, "set": word.set, "ancestor": word.form.segments, "derived": word.derived}
        stages = found.steps(word) if chosen else []
        listed = [{"line": rule and rule.line, "rule": rule and str(rule), "sounds": sounds} for rule, sounds in stages]
        return own | {"attested": word.attested, "right": word.right} | ({"steps": listed} if chosen else {})

    failures = [
        {name: getattr(failure, name) or GAP for name in ("ancestor", "derived", "attested")}
        | {"line": failure.rule and failure.rule.line, "sets": [w.set for w in failure.words], "alone": failure.alone}
        for failure in found.failures
    ]
    return {
        "right": found.right,
        "compared": found.compared,
        "words": [entry(word) for word in chosen or found.words],
        "rules": [{"line": rule.line, "rule": str(rule), "words": count} for rule, count in found.applications],
        "failures": failures,
        "suggestion": suggestion
        and {"rule": str(suggestion.rule), "before": suggestion.before and suggestion.before.line}
        | {name: [word.set for word in getattr(suggestion, name)] for name in ("mended", "nearer", "broken")},
        "notes": found.notes,
    }
