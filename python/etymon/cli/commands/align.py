"""`etymon align`."""

from __future__ import annotations

from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.console import columns, note, progress_bar, show, show_json, show_rows
from etymon.cli.data import data_options, study_of

_PATTERNS_SHOWN, _SETS_SHOWN = 20, 5


@click.command()
@data_options
@click.option("--fixed", metavar="NAME", default="FIXED", help="The column that marks the alignments to keep.")
@click.option("--realign", is_flag=True, help="Keep no alignment, even if it is marked.")
@click.option("--patterns", type=options.TABLE, help="Write all correspondence patterns to this table.")
@options.jobs
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    fixed: str,
    realign: bool,
    patterns: Path | None,
    jobs: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Align the words of every cognate set, and find the correspondence patterns."""
    options.check_outputs(wordlist.files, output, patterns)
    with progress_bar("Cognate sets") as progress:
        words = study_of(wordlist).wordlist
        alignments = etymon.align(words, fixed=None if realign else fixed, jobs=jobs, progress=progress)
    if alignments.fixed.cells:
        note(f"kept {len(alignments.fixed.cells):,} fixed alignments")
    if output:
        for remark in etymon.write_alignments(alignments, output):
            note(str(remark))
    if patterns:
        etymon.write_rows(alignments.pattern_rows(), patterns, inputs=wordlist.files)
    if as_json:
        show_json(_as_json(alignments))
    elif not output and not patterns:
        _show(alignments)


def _as_json(alignments: etymon.Alignments) -> object:
    sets = [
        {
            "set": aligned.name,
            "gloss": aligned.gloss,
            "confidence": [round(value, 4) for value in aligned.confidence],
            "words": [
                {"id": word.form.id, "language": word.form.language, "alignment": row, "fixed": fixed}
                for word, row, fixed in zip(aligned.words, aligned.rows, aligned.fixed, strict=True)
            ],
        }
        for aligned in alignments.sets
    ]
    patterns = [
        {
            "reflexes": pattern.reflexes,
            "support": pattern.support,
            "sites": [
                {"set": site.set, "column": site.column, "inferred": list(pattern.inferred(site))}
                for site in pattern.sites
            ],
        }
        for pattern in alignments.patterns
    ]
    return {"sets": sets, "patterns": patterns}


def _show(alignments: etymon.Alignments) -> None:
    for aligned in alignments.sets:
        lines = [[word.form.language, *row] for word, row in zip(aligned.words, aligned.rows, strict=True)]
        lines.append(["confidence, %", *(f"{100 * value:.0f}" for value in aligned.confidence)])
        show("\n  ".join([f"{aligned.name}  {aligned.gloss}".rstrip(), *columns(lines)]) + "\n")
    rows = alignments.pattern_rows()[:_PATTERNS_SHOWN]
    for row, pattern in zip(rows, alignments.patterns, strict=False):
        row["sets"] = " ".join(pattern.sets[:_SETS_SHOWN]) + " …" * (len(pattern.sets) > _SETS_SHOWN)
    if rows:
        show("The commonest correspondence patterns. In brackets: the sites that attest a sound; the rest infer it.")
        show_rows(rows)
