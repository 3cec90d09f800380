"""`etymon reconstruct`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, progress_bar, show, show_json
from etymon.cli.data import data_options, decided, study_of


@click.command()
@data_options
@options.known_history
@click.option("--outgroup", metavar="NAME", multiple=True, help="Root here; repeatable.  [default: the likeliest root]")
@click.option("--word", "names", multiple=True, help="Derive this word: a set, a form or a meaning; repeatable.")
@click.option("--language", metavar="NAME", help="With --word: only this language's.")
@click.option("--top", type=click.IntRange(min=0), default=20, help="How many proto-forms to show; a file has all.")
@click.option("--folder", type=click.Path(path_type=Path), help="Write everything here, with each branch's rule file.")
@click.option(
    "--wordlist",
    "extended",
    type=click.Path(path_type=Path),
    help="Write the words with those of every node: a LingPy table, or CLDF if it names a folder or a .json file.",
)
@options.jobs
@options.output_of("table", "document")
@click.option(
    "--part",
    "parts",
    type=click.Choice(["correspondences", "changes", "dictionary"]),
    multiple=True,
    help="With -o as a document: only this part; repeatable.",
)
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    tree_file: Path | None,
    ancestor: str | None,
    outgroup: tuple[str, ...],
    names: tuple[str, ...],
    language: str | None,
    top: int,
    folder: Path | None,
    extended: Path | None,
    jobs: int | None,
    output: Path | None,
    parts: tuple[str, ...],
    as_json: bool,
) -> None:
    """Reconstruct the proto-language, and what changed on every branch.

    It prints the table of correspondences, the best attested proto-forms, and the changes that define each subgroup.
    -o writes the proto-form of every cognate set as a table; as .docx, .tex or .md it writes the correspondences, the
    changes and an etymological dictionary.
    """
    from etymon.cli import reconstruct_page as page
    from etymon.io.output import check_folder
    from etymon.io.results.reconstruction import FILES
    from etymon.io.suffixes import is_document
    from etymon.io.trees import read_tree
    from etymon.tasks.reconstruct.result import COLUMNS

    inputs = [*wordlist.files, *([tree_file] if tree_file else [])]
    as_cldf = extended is not None and extended.suffix.lower() in ("", ".json")
    options.check_outputs(inputs, output)
    options.check_outputs(inputs, None if as_cldf else extended)
    if output and extended and output.resolve() == extended.resolve():
        raise etymon.InputError("-o and --wordlist name one file", "give each its own", output)
    if folder:
        check_folder(folder, FILES, inputs)
    if parts and not (output and is_document(output)):
        raise etymon.InputError("--part chooses among the parts of a document", "add -o with .docx, .tex or .md")
    if language is not None and not names:
        raise etymon.InputError("--language chooses among the words of --word", "add --word, or use --keep-language")
    tree = read_tree(tree_file) if tree_file else ()
    for name in outgroup:
        wordlist.language_id(name)
    study_of(wordlist)  # says which words are not used
    with progress_bar("Reconstructing") as progress:
        keywords: dict[str, Any] = {"tree": tree, "ancestor": ancestor, "jobs": jobs, "progress": progress}
        found = None
        if study := decided():  # it has the decisions on the tree, the proto-forms and the rules
            if tree or ancestor:
                study = etymon.Study(study.source, study.decisions, **keywords)
            found = study.decide(*[etymon.study.Outgroup(outgroup)] * bool(outgroup)).reconstruction
        found = found or etymon.reconstruct(wordlist, outgroup=outgroup, **keywords)
    descents = [own for name in names for own in found.descents(name, language)]
    for text in found.notes:
        note(text)
    if output and is_document(output):
        etymon.write_document(found, output, parts=parts, inputs=inputs)
    elif output:
        etymon.write_rows(found.rows(), output, inputs=inputs, header=COLUMNS)
    if extended:
        etymon.write_wordlist(found.with_ancestors(), extended, format="cldf" if as_cldf else "lingpy", inputs=inputs)
    if folder:
        etymon.write_reconstruction(found, folder, inputs=inputs)
    if as_json:
        show_json(page.as_json(found, descents) | asdict(found.provenance))
    elif descents:
        show("\n\n".join(map(str, descents)))
    elif not (output or extended or folder):
        show("\n".join(page.page(found, top)))
