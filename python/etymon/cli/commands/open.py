"""`etymon open`."""

from pathlib import Path
from typing import Any

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, show, show_json
from etymon.cli.data import unread_data_options


@click.command()
@unread_data_options
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The port on this machine; 0 takes a free one.")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser.")
@options.known_history
@options.study
@options.as_json
def command(
    reading: dict[str, Any],
    decisions: Path | None,
    tree_file: Path | None,
    browser: bool,
    as_json: bool,
    **keywords: Any,
) -> None:
    """Correct the analysis in your browser, and see what follows.

    DATA is never written. Each edit is saved at once in DATA.decisions.toml, or in the file of --decisions, which the
    other commands accept too. That file also keeps the options for reading, --ancestor, --tree and --place.
    """
    import threading
    import webbrowser

    workbench = etymon.Workbench(decisions=decisions, tree=tree_file or (), **reading, **keywords)
    if as_json:
        show_json({"address": workbench.address, "decisions": str(workbench.decisions)})
    else:
        show(workbench.address)
    note(f"Your edits are saved in {workbench.decisions}. Leave this window open while you work; Ctrl-C stops etymon.")
    if browser:  # some browsers return only when they are closed
        threading.Thread(target=webbrowser.open, args=(workbench.address,), daemon=True).start()
    workbench.wait()
