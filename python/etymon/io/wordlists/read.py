"""The one way in: tell the format of a source from its content, and read it."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from etymon.errors import known
from etymon.io.features import read_features
from etymon.io.files import decode, read_bytes
from etymon.io.garbage_collection import garbage_collection_paused
from etymon.io.layout.names import is_long
from etymon.io.layout.orientation import column_of_languages, transposed
from etymon.io.output import PathLike
from etymon.io.profiles import read_profile
from etymon.io.tables.delimited import Sheet, text_sheet
from etymon.io.wordlists.cldf_tables import find_dataset
from etymon.io.wordlists.context import Options, Reading
from etymon.io.wordlists.long_reader import read_long
from etymon.io.wordlists.segmentation import (
    check_sounds,
)
from etymon.io.wordlists.wide_reader import read_wide
from etymon.phonetics import TRANSCRIPTIONS, CustomFeatures, Profile, Transcription, normalize
from etymon.recipes import recorded
from etymon.wordlist import Note, Wordlist

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
_XML = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s]*<(\?xml|!|root\b|data\b|record\b)")
_JSON = re.compile(r'\s*\{\s*"')


@recorded
def read(
    source: PathLike | Iterable[Any],
    *,
    transcription: Transcription | None = None,
    encoding: str | None = None,
    profile: PathLike | Profile | None = None,
    profiles: Mapping[str, PathLike | Profile] | None = None,
    features: PathLike | CustomFeatures | None = None,
    segmented: bool | None = None,
    sheet: str | None = None,
    form_column: str | None = None,
    cognate_column: str | None = None,
    set_ids: Literal["auto", "global", "concept"] = "auto",
    dialects: bool = False,
    keep_languages: Sequence[str] = (),
    drop_languages: Sequence[str] = (),
    question_marks: Literal["auto", "doubt", "glottal"] = "auto",
    capitals: Literal["auto", "keep", "lower"] = "auto",
) -> Wordlist:
    """Read a wordlist. What reading decided or set aside is in its `notes`.

    Args:
        source: A wide table or a LingPy wordlist (TSV, CSV, xlsx, ods), StarLing XML, a CLDF folder or metadata file,
            a DataFrame, or rows: dictionaries, or lists of which the first is the header.
        transcription: How letters are read. By default the words' own symbols decide.
        encoding: Of a text file without a byte-order mark. The default is UTF-8.
        profile: An orthography profile, or its file, that splits and respells the words of all languages.
        profiles: Profiles for single languages.
        features: Your own features of sounds, or their file.
        segmented: Whether spaces part the sounds of the words. By default it is decided once for the source.
        sheet: The sheet of a workbook. The default is the first that holds a table.
        form_column: The column of words, in a table with one form a row.
        cognate_column: Its column of cognate ids.
        set_ids: Whether those ids hold across the table or start again for each concept.
        dialects: Treat each dialect as a language, named like ``MRD_E``.
        keep_languages: Read only these.
        drop_languages: Leave these out.
        question_marks: Whether a ``?`` that touches a word marks doubt or writes a glottal stop.
        capitals: Whether capitals are sounds of their own, as in Harvard-Kyoto, or are read as small letters.

    Raises:
        InputError: With the file, the line, the cause and a remedy.
    """
    given: dict[str | None, PathLike | Profile] = {None: profile} if profile else {}
    given.update((profiles or {}).items())
    files = [Path(file) for file in given.values() if not isinstance(file, Profile)]
    if isinstance(features, str | os.PathLike):
        files.append(Path(features))
        features = read_features(features)
    own = {normalize(sound): given for sound, given in (features or {}).items()}
    options = Options(
        transcription and known(transcription, TRANSCRIPTIONS, "transcription"),
        encoding,
        {name: one if isinstance(one, Profile) else read_profile(Path(one)) for name, one in given.items()},
        segmented,
        sheet,
        form_column,
        cognate_column,
        known(set_ids, ("auto", "global", "concept"), "kind of set ids"),
        dialects,
        [keep_languages] if isinstance(keep_languages, str) else keep_languages,
        [drop_languages] if isinstance(drop_languages, str) else drop_languages,
        question_marks=known(question_marks, ("auto", "doubt", "glottal"), "reading of question marks"),
        capitals=known(capitals, ("auto", "keep", "lower"), "reading of capitals"),
    )
    if not isinstance(source, str | os.PathLike):
        from etymon.io.tables.spreadsheets import memory_sheet

        reading = Reading("<table>", options, files)
        return _finish(_read_sheet(memory_sheet(source, reading), reading), reading, own)
    path = find_dataset(Path(source))
    reading = Reading(str(path), options, [path, *files])
    if path.name == "forms.csv" and path.with_name("cognates.csv").exists():
        reading.note("cognates.csv is not read, as no CLDF metadata file describes it", 0, True)
    with garbage_collection_paused():
        return _finish(_read_file(path, reading), reading, own)


def _finish(wordlist: Wordlist, reading: Reading, features: CustomFeatures) -> Wordlist:
    check_sounds(reading, wordlist.forms, "form" in wordlist.roles)
    return replace(reading.finish(wordlist), features=features)


def _read_file(path: Path, reading: Reading) -> Wordlist:
    """The readers of other formats than text tables are imported when they are needed."""
    data = read_bytes(path)
    if data.startswith(_WORKBOOK_SIGNATURES):
        from etymon.io.tables.spreadsheets import workbook_sheet

        return _read_sheet(workbook_sheet(data, path, reading), reading)
    opening = data[:4096].replace(b"\0", b"")  # so that UTF-16 looks the same
    if _XML.match(opening) or path.suffix.lower() == ".xml":
        from etymon.io.wordlists.starling import read_starling

        return read_starling(data, reading)
    text = decode(data, reading.options.encoding, path)
    del data
    if _JSON.match(text) or path.suffix.lower() == ".json":
        from etymon.io.wordlists.cldf import read_cldf

        return read_cldf(text, path, reading)
    sheet = text_sheet(text, reading)
    del text
    return _read_sheet(sheet, reading)


def _read_sheet(sheet: Sheet, reading: Reading) -> Wordlist:
    if not reading.options.form_column and (place := column_of_languages(sheet)) is not None:
        sheet = transposed(sheet, place, reading)
    elif is_long(sheet.header):
        return read_long(sheet, reading)
    if reading.options.form_column or reading.options.cognate_column:
        cause = "the table has no column of languages, so it has no column of words or cognate ids to choose"
        raise reading.error(cause, "name that column DOCULECT or LANGUAGE", sheet.header_line)
    return read_wide(sheet, reading)


@recorded
def read_example() -> Wordlist:
    """The embedded example: well-known Uralic cognate sets, model-written and illustrative."""
    example = read(Path(__file__).parents[2] / "data" / "uralic.tsv")
    caution = Note("the example is model-written and illustrative; check a dictionary before citing a form", 0, True)
    return replace(example, source="Uralic example", notes=(caution, *example.notes))
