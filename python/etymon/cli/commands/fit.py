"""`etymon fit`."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import columns, show, show_json
from etymon.cli.data import data_options

if TYPE_CHECKING:
    from etymon.models.training import Code, Model, Search


@click.command()
@data_options
@click.argument("source", metavar="A")
@click.argument("target", metavar="B")
@options.model
@options.code
@options.search
@options.restarts
@options.seed
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    source: str,
    target: str,
    model: Model,
    code: Code,
    search: Search,
    restarts: int | None,
    seed: int,
    output: Path | None,
    as_json: bool,
) -> None:
    """Fit a model to the cognates of languages A and B.

    Prints the cost by part, the correspondence table and the alignments; -o writes the alignments as a table.
    """
    found = etymon.fit(wordlist, source, target, model=model, code=code, search=search, restarts=restarts, seed=seed)
    if output:
        etymon.io.write_rows(found.rows(), output, inputs=wordlist.files)
    if as_json:
        show_json(
            {
                "bits": found.bits,
                "parts": found.parts,
                "seconds": found.seconds,
                "correspondences": [entry._asdict() for entry in found.correspondences],
                "alignments": [[pair.source, pair.target] for pair in found.alignments],
                **asdict(found.provenance),
            }
        )
    elif not output:
        _show(found)


def _show(found: etymon.PairFit) -> None:
    parts = ", ".join(f"{name} {bits:.1f}" for name, bits in found.parts.items() if bits)
    show(f"{found.source} : {found.target}, {len(found.alignments)} word pairs in {found.bits:.1f} bits ({parts})")
    targets = defaultdict(list)
    for entry in found.correspondences:
        targets[entry.source].append(f"{entry.target} {entry.columns}")
    show("\nCorrespondences")
    show("\n".join(columns([[sound, ":", ", ".join(entries)] for sound, entries in sorted(targets.items())])))
    show("\nAlignments")
    rows = [columns([pair.source, pair.target], space=" ") for pair in found.alignments]
    lines = []
    for pair, (upper, lower) in zip(found.alignments, rows, strict=True):
        lines += [[pair.source_word.set, found.source, upper], ["", found.target, lower]]
    show("\n".join(columns(lines)))
