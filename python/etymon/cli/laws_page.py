"""Sound laws as a page for the terminal."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

import etymon
from etymon.cli.console import columns, wrapped

_EXCEPTIONS_IN_PLACE = 5
_COLUMNS = (28, 36, 0)  # the least widths of a law, its description and its figures
_INDENT = " " * 6


def page(found: etymon.Laws, examples: int, brief: bool) -> Iterator[str]:
    yield f"{found.source} {found.laws[0].sign} {found.target}, sound laws from {found.sets} cognate sets"
    deferred = []
    for title, laws in found.sections:
        yield f"\n{title}"
        spaced = title in ("Conditioned laws and clusters", "Splits without a condition") and not brief
        for k, (_, members) in enumerate(groupby(laws, lambda law: law.source)):
            yield from [""] * (spaced and k > 0)
            paragraph = list(members)
            for law in paragraph:
                if not law.regular:
                    yield from _scatter(law)
                    continue
                yield _headline(law)
                yield from () if brief else _examples(law, examples)
                if brief or (law.others and law is not paragraph[-1]):  # the reflexes of a split share them
                    continue
                if len(law.exceptions) > _EXCEPTIONS_IN_PLACE:
                    yield f"{_INDENT}but  {len(law.exceptions)} exceptions, listed at the end"
                    deferred.append(law)
                else:
                    yield from wrapped(f"{_INDENT}but  ", _exceptions(law))
    yield from ["\nExceptions"] if deferred else []
    for law in deferred:
        yield f"{law.number:4}. {law.statement}"
        yield from wrapped(_INDENT, _exceptions(law))


def _headline(law: etymon.Law) -> str:
    unless = f"unless by {', '.join(map(str, law.after))}" if law.after else ""
    remarks = "; ".join(filter(None, [law.description, unless]))
    saving = f", saves {law.bits:.{int(law.bits < 10)}f} bits" if law.bits > 0 else ""
    cells = [law.statement, remarks, f"{len(law.examples)} of {law.total}{saving}"]
    return f"{law.number:4}. " + columns([cells, [" " * width for width in _COLUMNS]])[0]


def _examples(law: etymon.Law, count: int) -> Iterator[str]:
    if len(law.rules) > 1:
        shares = (f"{r.spelt[0]} {len(r.examples)} of {len(r.examples) + len(r.exceptions)}" for r in law.rules)
        yield from wrapped(_INDENT, shares)
    yield from wrapped(f"{_INDENT}e.g. ", (f" {law.sign} ".join(w.words) for w in law.best_examples(count)))


def _exceptions(law: etymon.Law) -> Iterator[str]:
    """Each with its set, grouped by what stands in the place of the expected reflex."""
    sign, by_reflex = f" {law.sign} ", defaultdict(list)
    for witness in law.exceptions:
        reflex = sign.join(witness.spelt) if len(law.rules) > 1 else witness.spelt[1]
        by_reflex[reflex].append(f"{sign.join(witness.words)} ({witness.set})")
    for reflex, (first, *others) in sorted(by_reflex.items(), key=lambda entry: -len(entry[1])):
        yield from (f"{reflex} in {first}", *others)


def _scatter(law: etymon.Law) -> Iterator[str]:
    reflexes = Counter(witness.spelt[1] for witness in (*law.examples, *law.exceptions))
    lead = f"{law.number:4}. {law.source} {law.environment}".rstrip() + f" {law.sign} "
    return wrapped(lead, (f"{reflex} {count}" for reflex, count in reflexes.most_common()))
