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

    from etymon.laws.result import Rule

_WIDEST = 120
_INDENT = " " * 6


@click.command()
@data_options
@click.argument("source", metavar="A")
@click.argument("target", metavar="B")
@click.option("--ancestor", is_flag=True, help="A is the ancestor of B: write > in place of the colon.")
@click.option("--examples", type=click.IntRange(min=0), default=3, help="Examples to print for each law.")
@click.option("--brief", is_flag=True, help="Print one line for each law, without its words.")
@options.seed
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
    seed: int,
    jobs: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """State the sound laws between languages A and B.

    Each law has its environment in A's words, its count, the bits it saves, examples and every exception. -o writes
    them as a table.
    """
    found = etymon.find_laws(wordlist, source, target, ancestor=ancestor, jobs=jobs)
    for text in found.notes:
        note(f"no laws: {text}")
    if output:
        etymon.io.write_rows(found.rows(), output, inputs=wordlist.files)
    if as_json:
        entries = [_entry(law, rule) for law in found.laws for rule in law.parts or law.rules]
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
    heading = previous = ""
    for law in found.laws:
        if law.kind == "conditioned" or (law.regular and law.source == previous):
            title = "Conditioned laws"
        else:
            title = "No regular reflex" if not law.regular else "Unchanged" if law.unchanged else "Other laws"
        if title != heading:
            yield f"\n{title}"
        elif law.source != previous and law.kind == "conditioned" and not brief:
            yield ""
        heading, previous = title, law.source
        if law.regular:
            yield _headline(law)
            yield from () if brief else _words(law, examples)
        else:
            yield from _scatter(law)


def _headline(law: etymon.Law) -> str:
    total = len(law.examples) + len(law.exceptions)
    unless = f"unless by {', '.join(map(str, law.after))}" if law.after else ""
    remarks = "; ".join(filter(None, [law.description, unless]))
    figures = f"{len(law.examples)} of {total}" + (f", saves {law.bits:.0f} bits" if law.bits >= 1 else "")
    return f"{law.number:4}. " + columns([[law.statement, f"({remarks})" if remarks else "", figures]])[0]


def _words(law: etymon.Law, examples: int) -> Iterator[str]:
    from etymon.laws.result import spelt

    if len(law.rules) > 1:
        shares = (f"{spelt(r.source)} {len(r.examples)} of {len(r.examples) + len(r.exceptions)}" for r in law.rules)
        yield from _wrapped(_INDENT, shares)
    yield from _wrapped(f"{_INDENT}e.g. ", (f" {law.sign} ".join(w.words) for w in law.best_examples(examples)))
    by_reflex = defaultdict(list)
    for witness in law.exceptions:
        sounds = witness.sounds if len(law.rules) > 1 else witness.sounds[1:]
        by_reflex[f" {law.sign} ".join(map(spelt, sounds))].append(
            f" {law.sign} ".join(witness.words) + f" ({witness.set})"
        )
    ranked = sorted(by_reflex.items(), key=lambda entry: -len(entry[1]))
    cited = (word if k else f"{reflex} in {word}" for reflex, words in ranked for k, word in enumerate(words))
    yield from _wrapped(f"{_INDENT}but  ", cited)


def _scatter(law: etymon.Law) -> Iterator[str]:
    from etymon.laws.result import spelt

    reflexes = Counter(spelt(witness.sounds[1]) for witness in (*law.examples, *law.exceptions))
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
