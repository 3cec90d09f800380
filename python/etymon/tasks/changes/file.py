"""The file of the changes that were found, with their evidence in comments."""

from collections.abc import Iterator, Sequence

from etymon.rules import Comment, Rule, Rules, Statement, Stress
from etymon.tasks.changes.result import Change, Changes

HEADINGS = {False: "Sound changes", True: "Morphology: endings and affixes, not sound changes"}


def rule_file(found: Changes, steps: Sequence[Change | None], start: Rules) -> Iterator[Statement]:
    """The statements of `start`, with the new changes among them. `steps` has None for a line of stress in `start`."""
    yield Comment(f"From {found.ancestor} to {found.daughter}, in order: {summary(found)}.")
    if found.stress:
        yield Stress(found.stress)
    own = list(start.statements)
    # A comment stays with the line below it, and what is defined before the first rule stays before all rules.
    first = next((k for k, one in enumerate(own) if isinstance(one, Rule | Stress)), len(own))
    while first and isinstance(own[first - 1], Comment):
        first -= 1
    yield from own[:first]
    rest, heading = iter(own[first:]), ""
    for change in steps:
        if change is None or change.given:
            for statement in rest:
                yield statement
                if isinstance(statement, Rule | Stress):
                    break
            continue
        if not own and heading != HEADINGS[change.morphology]:
            heading = HEADINGS[change.morphology]
            yield from (Comment(), Comment(heading), Comment())
        label = ("Added" + " as morphology" * change.morphology + ": ") * bool(own)
        remarks = [change.description, change.share + "".join(f", as {word}" for word in change.examples[:1])]
        yield Comment(f"{change.number}. {label}{'; '.join(filter(None, remarks))}")
        yield change.rule
    yield from rest


def summary(found: Changes) -> str:
    """How many words come out right."""
    inherited = [word for word in found.words if not word.skipped]
    right = f"{sum(word.right for word in inherited)} of {len(inherited)}"
    if late := len(found.words) - len(inherited):
        return f"{right} inherited words come out right, and {late} more came late"
    return f"{right} words come out right"
