"""`etymon fit`."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import etymon
from etymon.cli import options
from etymon.cli.console import columns, show, show_json
from etymon.cli.data import data_options


@click.command()
@data_options
@click.argument("source", metavar="A")
@click.argument("target", metavar="B")
@options.model
@options.training
@click.option(
    "--save", type=options.Output("json"), help="Write the model to this file, to align and score new words with."
)
@click.option(
    "--plot", type=options.FILE, help="Draw the correspondences, or the context model's trees (SVG, PDF or PNG)."
)
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    source: str,
    target: str,
    save: Path | None,
    plot: Path | None,
    output: Path | None,
    as_json: bool,
    **training: Any,
) -> None:
    """Fit a model to the cognates of languages A and B.

    Prints the cost by part, the correspondence table, the context model's trees and the alignments; -o writes the
    alignments as a table.
    """
    options.check_outputs(wordlist.files, output, save, picture=plot)
    found = etymon.fit(wordlist, source, target, **training)
    if save:
        etymon.save_model(found.model, save, inputs=wordlist.files)
    if plot:
        if training["model"] == "context":
            trees = [tree for tree in found.model.trees if tree.level != "source" and tree.asks]
            etymon.plot.decision_trees(trees, ax := etymon.plot.new_axes(*etymon.plot.decision_trees_size(trees)))
        else:
            etymon.plot.bubbles(found, ax := etymon.plot.new_axes(7, 7))
        etymon.plot.save(ax, plot, inputs=wordlist.files)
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
    for tree in found.model.trees:
        if tree.asks:
            show(f"\n{tree}")
    show("\nAlignments")
    rows = [columns([pair.source, pair.target], space=" ") for pair in found.alignments]
    lines = []
    for pair, (upper, lower) in zip(found.alignments, rows, strict=True):
        lines += [[pair.source_word.set, found.source, upper], ["", found.target, lower]]
    show("\n".join(columns(lines)))
