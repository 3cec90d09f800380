"""Ordered sound changes as a page of a historical grammar, for the terminal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from etymon.cli.console import columns, printable, wrapped

if TYPE_CHECKING:
    from etymon.tasks.changes import Change, Changes, Etymology

_INDENT = " " * 6


def page(found: Changes, examples: int, most: int) -> Iterator[str]:
    """No list has more than `most` words; without `examples` there is one line for each change, and nothing else."""
    from etymon.tasks.changes.file import HEADINGS, summary

    yield f"{found.ancestor} > {found.daughter}: {summary(found)}"
    yield from [f"The stress of {found.ancestor} is taken to follow the pattern '{found.stress}'."] * bool(found.stress)
    width = max((len(change.share) for change in found.changes), default=0)
    for morphology, changes in groupby(found.changes, lambda change: change.morphology):
        yield f"\n{HEADINGS[morphology]}"
        for change in changes:
            share = "" if examples else f"{change.share:>{width}}  "
            yield printable(f"{change.number:4}. {share}{change.rule}")
            if examples:
                yield printable(_INDENT + _remarks(change))
                yield from wrapped(f"{_INDENT}e.g. ", map(str, change.best_examples(examples)))
                yield from wrapped(f"{_INDENT}but  ", _some([_exception(word) for word in change.exceptions], most))
    if examples and found.orderings:
        yield "\nOrder that the words require"
        yield from columns(
            [
                [f"{earlier:4} before {later}", f"{word}, not †{''.join(otherwise)}"]
                for earlier, later, word, otherwise in sorted(found.orderings)
            ]
        )
    if examples and found.late:
        yield "\nLate words, such as learned words and loans, under each change that they skipped"
        skipping = defaultdict(list)
        for word in sorted(found.late, key=lambda word: (word.inherited, word)):
            for number in word.skipped:
                skipping[number].append(str(word))
        for number, words in sorted(skipping.items()):
            yield f"{number:4}. {found.changes[number - 1].rule}: {len(words)}"
            yield from wrapped(_INDENT, _some(words, most))


def _remarks(change: Change) -> str:
    saving = f"saves {change.bits:.0f} bits" * (change.bits >= 1)
    return "; ".join(filter(None, ["yours" if change.given else change.description, f"{change.share} words", saving]))


def _exception(word: Etymology) -> str:
    return f"{word} ({word.set}; not †{''.join(word.derived)})"


def _some(items: Sequence[str], most: int) -> list[str]:
    return [*items[:most], f"and {len(items) - most} more"] if len(items) > most + 1 else list(items)
