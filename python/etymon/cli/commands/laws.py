"""`etymon laws`."""

from __future__ import annotations

import shutil
from collections import Counter, defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import columns, note, show, show_json
from etymon.cli.data import data_options

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from etymon.tasks.laws.result import Rule

_WIDEST = 120
_EXCEPTIONS_IN_PLACE = 5
_COLUMNS = (28, 36, 0)  # the least widths of a law, its description and its figures
_INDENT = " " * 6


@click.command()
@data_options
@click.argument("source", metavar="A")
@click.argument("target", metavar="B")
@click.option("--ancestor", is_flag=True, help="A is the ancestor of B: write > in place of the colon.")
@click.option("--examples", type=click.IntRange(min=0), default=3, help="Examples to print for each law.")
@click.option("--brief", is_flag=True, help="Print one line for each law, without its words.")
@options.jobs
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    source: str,
    target: str,
    ancestor: bool,
    examples: int,
    brief: bool,
    jobs: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """State the sound laws between languages A and B.

    Each law has its environment in A's words, its count, the bits it saves, examples and every exception. -o writes
    them as a table.
    """
    from etymon.tasks.laws.result import COLUMNS

    found = etymon.find_laws(wordlist, source, target, ancestor=ancestor, jobs=jobs)
    for text in found.notes:
        note(f"no laws: {text}")
    if output:
        etymon.io.write_rows(found.rows(), output, inputs=wordlist.files, header=COLUMNS)
    if as_json:
        entries = [_entry(law, rule) for law in found.laws for rule in law.rules + law.parts]
        show_json({"laws": entries, "kinship": found.kinship, "notes": found.notes, **asdict(found.provenance)})
    elif not output and found.laws:
        show("\n".join(_page(found, examples, brief)))


def _entry(law: etymon.Law, rule: Rule) -> dict[str, object]:
    return {
        "source": rule.source,
        "target": rule.target,
        "environment": rule.environment,
        "sets": [witness.set for witness in rule.examples],
        "exceptions": [witness.set for witness in rule.exceptions],
        "number": law.number,
        "statement": law.statement,
        "description": law.description,
        "kind": law.kind,
        "regular": law.regular,
        "bits": law.bits,
        "after": law.after,
    }


def _page(found: etymon.Laws, examples: int, brief: bool) -> Iterator[str]:
    yield f"{found.source} {found.laws[0].sign} {found.target}, sound laws from {found.sets} cognate sets"
    for title, laws in found.sections:
        yield f"\n{title}"
        for k, law in enumerate(laws):
            if k and law.leading and law.source != laws[k - 1].source and not brief:
                yield ""
            if law.regular:
                yield _headline(law)
                yield from () if brief else _words(law, examples)
            else:
                yield from _scatter(law)
    deferred = [law for law in found.laws if law.regular and len(law.exceptions) > _EXCEPTIONS_IN_PLACE and not brief]
    yield from ["\nExceptions"] if deferred else []
    for law in deferred:
        yield f"{law.number:4}. {law.statement}"
        yield from _wrapped(_INDENT, _exceptions(law))


def _headline(law: etymon.Law) -> str:
    total = len(law.examples) + len(law.exceptions)
    unless = f"unless by {', '.join(map(str, law.after))}" if law.after else ""
    remarks = "; ".join(filter(None, [law.description, unless]))
    saving = f", saves {law.bits:.{int(law.bits < 10)}f} bits" if law.bits > 0 else ""
    cells = [law.statement, remarks, f"{len(law.examples)} of {total}{saving}"]
    return f"{law.number:4}. " + columns([cells, [" " * width for width in _COLUMNS]])[0]


def _words(law: etymon.Law, examples: int) -> Iterator[str]:
    if len(law.rules) > 1:
        shares = (f"{r.spelt[0]} {len(r.examples)} of {len(r.examples) + len(r.exceptions)}" for r in law.rules)
        yield from _wrapped(_INDENT, shares)
    yield from _wrapped(f"{_INDENT}e.g. ", (f" {law.sign} ".join(w.words) for w in law.best_examples(examples)))
    if len(law.exceptions) > _EXCEPTIONS_IN_PLACE:
        yield f"{_INDENT}but  {len(law.exceptions)} exceptions, listed at the end"
    else:
        yield from _wrapped(f"{_INDENT}but  ", _exceptions(law))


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
    return _wrapped(lead, (f"{reflex} {count}" for reflex, count in reflexes.most_common()))


def _wrapped(lead: str, items: Iterable[str]) -> Iterator[str]:
    """Lines of items parted by commas, of which none is split."""
    from rich.cells import cell_len

    width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    line = ""
    for item in items:
        if line and cell_len(f"{line}, {item},") > width:
            yield line + ","
            line = " " * cell_len(lead) + item
        else:
            line = f"{line}, {item}" if line else lead + item
    if line:
        yield line
