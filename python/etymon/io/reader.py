"""The one way in: tell the format of a source from its content, and read it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from etymon.errors import known
from etymon.io.columns import is_long
from etymon.io.long import read_long
from etymon.io.output import PathLike
from etymon.io.reading import Options, Reading
from etymon.io.sheets import text_sheet
from etymon.io.source import decode, read_bytes
from etymon.io.wide import read_wide
from etymon.phonetics import TRANSCRIPTIONS, Transcription
from etymon.wordlist import Wordlist


def read(
    source: PathLike,
    *,
    transcription: Transcription | None = None,
    encoding: str | None = None,
    segmented: bool | None = None,
    sheet: str | None = None,
    form_column: str | None = None,
    cognate_column: str | None = None,
    set_ids: Literal["auto", "global", "concept"] = "auto",
    dialects: bool = False,
    keep_languages: Sequence[str] = (),
    drop_languages: Sequence[str] = (),
) -> Wordlist:
    """Read a wordlist. What reading decided or set aside is in its `notes`.

    Args:
        source: A wide table or a LingPy wordlist (TSV, CSV, xlsx, ods), StarLing XML, a CLDF folder or metadata file,
            a DataFrame, or rows: dictionaries, or lists of which the first is the header.
        transcription: How letters are read. By default the words' own symbols decide.
        encoding: Of a text file without a byte-order mark. The default is UTF-8.
        segmented: Whether spaces part the sounds of the words. By default it is decided once for the source.
        sheet: The sheet of a workbook. The default is the first that holds a table.
        form_column: The column of words, in a table with one form a row.
        cognate_column: Its column of cognate ids.
        set_ids: Whether those ids hold across the table or start again for each concept.
        dialects: Treat each dialect as a language, named like ``MRD_E``.
        keep_languages: Read only these.
        drop_languages: Leave these out.

    Raises:
        InputError: With the file, the line, the cause and a remedy.
    """
    options = Options(
        transcription and known(transcription, TRANSCRIPTIONS, "transcription"),
        encoding,
        segmented,
        sheet,
        form_column,
        cognate_column,
        known(set_ids, ("auto", "global", "concept"), "kind of set ids"),
        dialects,
        [keep_languages] if isinstance(keep_languages, str) else keep_languages,
        [drop_languages] if isinstance(drop_languages, str) else drop_languages,
    )
    path = Path(source)
    reading = Reading(os.fspath(source), options, [path])
    table = text_sheet(decode(read_bytes(path), encoding, path), reading)
    return reading.finish(read_long(table, reading) if is_long(table.header) else read_wide(table, reading))


def read_example() -> Wordlist:
    """The embedded example: well-known Uralic cognate sets, model-written and illustrative."""
    return read(Path(__file__).parents[1] / "data" / "uralic.tsv")
