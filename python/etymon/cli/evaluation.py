"""What the subcommands of `evaluate` share: reading the files to score, and showing, writing or drawing the result."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import etymon
from etymon.cli import options
from etymon.cli.console import progress_bar
from etymon.cli.data import Command
from etymon.cli.delivery import deliver

if TYPE_CHECKING:
    from etymon.plot.evaluation import Evaluation


def evaluation(command: Callable[..., Evaluation]) -> Command:
    """Give a command -o, --plot and --json for the result that it returns, and pass it a `progress` bar.

    Its files `found` and `queries` reach it as wordlists, and its options `words` and `measure` are dealt with here.
    """

    @functools.wraps(command)
    def wrapper(output: Path | None, picture: Path | None, as_json: bool, **arguments: Any) -> None:  # from click
        from etymon.io.wordlists.mixed_transcriptions import respelled_like

        words, measure = arguments.pop("words", None), arguments.pop("measure", "ned")
        inputs = arguments.pop("inputs", None) or arguments["wordlist"].files
        for name in filter(arguments.get, ("found", "queries")):
            table = etymon.read(arguments[name], transcription=arguments["wordlist"].transcription)
            arguments[name] = respelled_like(table, arguments["wordlist"])
            inputs += arguments[name].files
        options.check_outputs(inputs, output, words, picture=picture)
        with progress_bar("Evaluating") as progress:
            result = command(progress=progress, **arguments)
        if words and isinstance(result, etymon.Imputation):
            etymon.write_rows(result.word_rows(), words, inputs=inputs)
        if picture:
            etymon.plot.save(etymon.plot.evaluation_figure(result, measure), picture, inputs=inputs)
        rows = result.rows()
        json = as_json and {"rows": rows, "notes": result.notes, **asdict(result.provenance)}
        deliver(rows, output, json, notes=result.notes, inputs=inputs)

    return options.together(options.output, options.picture, options.as_json)(wrapper)
