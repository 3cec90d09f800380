"""`etymon related`."""

from __future__ import annotations

from dataclasses import asdict, replace
from itertools import combinations
from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, progress_bar, show, show_json, show_rows
from etymon.cli.data import data_options

_MOST_FOR_ALL_PAIRS = 300


@click.command()
@data_options
@click.argument("pair", metavar="[A B]", nargs=-1)
@click.option("--all-pairs", is_flag=True, help="Test every two languages, not only those that settle the families.")
@click.option("--top", type=click.IntRange(min=0), default=20, help="With A B: the word pairs to show.")
@options.seed
@options.jobs
@options.scheduler
@options.checkpoint
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    pair: tuple[str, ...],
    all_pairs: bool,
    top: int,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    checkpoint: Path | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Tell which languages are related beyond chance.

    It prints the families and the tests that they rest on; with A and B, the test of those two and the words that
    carry it. -o writes the tests as a table.
    """
    from etymon.io.checkpoints import CheckpointFolder
    from etymon.phylo.matrix import check_size
    from etymon.tasks.related.result import COLUMNS

    if len(pair) not in (0, 2) or (pair and all_pairs):
        raise click.UsageError("Name two languages, or none; --all-pairs takes none.")
    if all_pairs:
        check_size(len(wordlist.languages), _MOST_FOR_ALL_PAIRS, "the table of all pairs")
    pairs = list(combinations(sorted(wordlist.languages) if all_pairs else pair, 2))
    with CheckpointFolder(checkpoint) as finished, progress_bar("Tests") as progress:
        found = etymon.find_families(
            wordlist, pairs=pairs, seed=seed, jobs=jobs, scheduler=scheduler, checkpoint=finished, progress=progress
        )
    if found.provenance.options["meanings"] == "cognate sets":  # here the sets are what is being tested
        found = replace(found, families=found.shown)
    for text in found.notes:
        note(text)
    if output:
        etymon.write_rows(found.rows(), output, inputs=wordlist.files, header=COLUMNS)
    if as_json:
        tests = {"links": list(map(_entry, found.links)), "pairs": list(map(_entry, found.pairs))}
        groups = {"families": found.families, "shown": found.shown}
        show_json({**groups, **tests, "notes": found.notes, **asdict(found.provenance)})
    elif not output:
        _show_pair(found, top) if pair else _show_families(found)


def _entry(test: etymon.Kinship) -> dict[str, object]:
    words = [
        {"meaning": pair.meaning, "ids": [pair.first.form.id, pair.second.form.id], "bits": pair.bits}
        | {"first": pair.first.segments, "second": pair.second.segments}
        for pair in test.words
    ]
    named = ("first", "second", "meanings", "p", "adjusted", "related")
    return {name: getattr(test, name) for name in named} | {"words": words}


def _show_families(found: etymon.Families) -> None:
    for number, family in enumerate((family for family in found.families if len(family) > 1), 1):
        show(f"Family {number}: {', '.join(family)}")
    if isolates := [family[0] for family in found.families if len(family) == 1]:
        show(f"Not shown to be related to any other: {', '.join(isolates)}")
    if rows := found.rows():
        show()
        show_rows([row | {name: f"{row[name]:.2g}" for name in ("p", "adjusted p")} for row in rows])


def _show_pair(found: etymon.Families, top: int) -> None:
    (test,) = found.pairs
    first, second = *test.first, *test.second
    verdict = "more alike than chance allows" if test.related else "not shown to be more alike than chance"
    show(f"The words of {first} and {second} are {verdict}: p = {test.p:.2g}, over {test.meanings:,} meanings.")
    if found.together(first, second) and not test.related:
        show("They are of one family all the same, through other languages or by judged cognate sets.")
    elif test.related and not found.together(first, second):
        show("That holds if this pair was chosen beforehand; as one of all the pairs in the data, it is not enough.")
    if words := test.words[:top]:
        show()
        spelt = ((pair, "".join(pair.first.segments), "".join(pair.second.segments)) for pair in words)
        show_rows(
            [{"meaning": pair.meaning, f"{first} ": a, f"{second} ": b, "bits": pair.bits} for pair, a, b in spelt]
        )
