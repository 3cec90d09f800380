"""The one way in: tell the format of a source from its content, and read it."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from etymon.errors import InputError, known
from etymon.garbage_collection import garbage_collection_paused
from etymon.io.features import read_features
from etymon.io.files import decode, read_bytes
from etymon.io.layout.long import long_header
from etymon.io.layout.rectangle import Rectangle
from etymon.io.layout.stated import stated_layout
from etymon.io.output import PathLike
from etymon.io.profiles import read_profile
from etymon.io.tables.delimited import NumberedRow, of_one_width, split_rows, text_rows, under_header
from etymon.io.wordlists.cldf_tables import find_dataset
from etymon.io.wordlists.context import Options, Reading
from etymon.io.wordlists.long_reader import read_long
from etymon.io.wordlists.mixed_transcriptions import in_ipa, upa_beside_ipa
from etymon.io.wordlists.segmentation import check_sounds
from etymon.layout import Layout
from etymon.phonetics import TRANSCRIPTIONS, CustomFeatures, Profile, Transcription, detect_transcription, normalize
from etymon.recipes import recorded
from etymon.wordlist import Note, Wordlist

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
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
    layout: PathLike | Layout | None = None,
    header: int | None = None,
    languages_in: Literal["columns", "rows", "one-column"] | None = None,
    rows: Literal["sets", "meanings"] | None = None,
    classes: Literal["after", "before", "under", "above", "inside", "none"] | None = None,
    columns: Mapping[str, str] | None = None,
    skip_lines: Sequence[int] = (),
) -> Wordlist:
    """Read a wordlist. What reading decided or set aside is in its `notes`.

    Args:
        source: A wide table or a LingPy wordlist (TSV, CSV, xlsx, ods), StarLing XML, a CLDF folder or metadata file,
            a DataFrame, or rows: dictionaries, or lists of which the first is the header. The files in a list of paths
            are joined by language and concept.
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
        layout: A `Layout` of the table, or its file. What it leaves out is told from the content.
        header: This and the arguments after it state single parts of the layout.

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
    if isinstance(layout, str | os.PathLike):
        files.append(layout := Path(layout))
    parts = {"header": header, "languages_in": languages_in, "rows": rows, "classes": classes, "columns": columns}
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
        layout=stated_layout(layout, parts | {"skip_lines": skip_lines}),
        sounds=frozenset(own),
    )
    if isinstance(source, str | os.PathLike):
        source = [source]
    with garbage_collection_paused():
        if isinstance(source, list | tuple) and source and all(isinstance(one, str | os.PathLike) for one in source):
            paths = list(dict.fromkeys(find_dataset(Path(one)) for one in source))
            wordlist = _read_files(paths, options) if len(paths) > 1 else _read_file(paths[0], options)
        else:
            from etymon.io.tables.spreadsheets import memory_rows

            reading = Reading("<table>", options)
            wordlist = _read_table(memory_rows(source, reading), reading)
    return replace(wordlist, features={**wordlist.features, **own}, files=(*wordlist.files, *files))


def _read_files(paths: Sequence[Path], options: Options) -> Wordlist:
    stems = Counter(path.stem for path in paths)
    named = {path.stem if stems[path.stem] == 1 else str(path): path for path in paths}
    joined = _joined({name: partial(_read_file, path) for name, path in named.items()}, options)
    return replace(joined, source=" + ".join(map(str, paths)))


def _joined(readers: Mapping[str, Callable[[Options], Wordlist]], options: Options) -> Wordlist:
    """Read the parts of one data set and join them. One that shows no transcription clearly takes the others'."""
    from etymon.io.wordlists.joining import join, only_chosen

    each = replace(options, keep_languages=(), drop_languages=(), is_part=True)
    parts = {name: reader(each) for name, reader in readers.items()}
    if len({part.transcription for part in parts.values()}) > 1:
        words = {name: ["".join(form.segments) for form in part.forms] for name, part in parts.items()}
        usual = detect_transcription(chain.from_iterable(words.values())).transcription
        mixed = upa_beside_ipa(words, usual)
        for name, part in parts.items():
            own: Transcription = usual if mixed is None else "upa" if name in mixed else "ipa"
            if part.transcription != own:
                parts[name] = readers[name](replace(each, presumed=own))
        others = [form for name, part in parts.items() if name not in (mixed or ()) for form in part.forms]
        parts |= {name: in_ipa(parts[name], parts[name].languages, others) for name in mixed or ()}
    joined = join(parts, same_sets=options.set_ids == "global")
    reading = Reading(joined.source, options)
    wordlist = only_chosen(joined, reading.choose_languages(joined.languages))
    reading.check_size(wordlist)
    return wordlist


def _read_file(path: Path, options: Options) -> Wordlist:
    """The readers of other formats than text tables are imported when they are needed."""
    reading = Reading(str(path), options, [path])
    if path.name == "forms.csv" and path.with_name("cognates.csv").exists():
        reading.note("cognates.csv is not read, as no CLDF metadata file describes it", 0, True)
    data = read_bytes(path)
    if data.startswith(WORKBOOK_SIGNATURES):
        return _read_workbook(data, path, reading)
    opening = data[:4096].replace(b"\0", b"")  # so that UTF-16 looks the same
    if _XML.match(opening) or path.suffix.lower() == ".xml":
        from etymon.io.wordlists.starling import read_starling

        return _finish(read_starling(data, reading), reading)
    text = decode(data, options.encoding, path)
    del data
    if _JSON.match(text) or path.suffix.lower() == ".json":
        from etymon.io.wordlists.cldf import read_cldf

        return _finish(read_cldf(text, path, reading), reading)
    rows = text_rows(text, reading)
    del text
    return _read_table(rows, reading, text=True)


def _read_workbook(data: bytes, path: Path, reading: Reading) -> Wordlist:
    """The sheets that hold words are joined if they have one layout and each adds languages or meanings."""
    from etymon.io.tables.spreadsheets import workbook_tables
    from etymon.io.wordlists.joining import sheets_of_words

    def read_sheet(name: str, options: Options) -> Wordlist:
        return _read_table(tables[name], replace(reading, options=options, notes=list(reading.notes), sheet=name))

    tables = dict(workbook_tables(data, path, reading))
    if len(tables) == 1:
        return read_sheet(next(iter(tables)), reading.options)
    each = replace(reading.options, keep_languages=(), drop_languages=(), is_part=True)
    found, refusals = {}, []
    for name in tables:
        try:
            found[name] = read_sheet(name, each)
        except InputError as error:
            refusals.append((name, error))
    names = sheets_of_words(found) if found else [refusals[0][0]]
    if any(len(tables[name]) > 2 * len(tables[names[0]]) for name, _ in refusals):
        names = [max((name for name, _ in refusals), key=lambda name: len(tables[name]))]
    if others := [name for name in tables if name not in names]:
        text = f"of {len(tables)} sheets, {', '.join(map(repr, others))} {'is' if len(others) == 1 else 'are'} not read"
        reading.note(f"{text}; choose another with --sheet", 0, True)
    if len(names) == 1:
        return read_sheet(names[0], reading.options)
    return _joined({name: partial(read_sheet, name) for name in names}, reading.options)


def _read_table(rows: Iterable[NumberedRow], reading: Reading, *, text: bool = False) -> Wordlist:
    top, rest = split_rows(rows, reading, text=text)
    if (start := long_header(top, reading)) is not None:
        return _finish(read_long(under_header(top, start, rest, reading), reading), reading)
    if reading.options.cognate_column:
        cause = "the table has no column of languages, so it has no column of cognate ids to choose"
        raise reading.error(cause, "name that column DOCULECT, or pass --column NAME=set", top[0][0])
    from etymon.io.wordlists.wide_reader import read_wide

    return _finish(read_wide(Rectangle.of(of_one_width([*top, *rest], reading)), reading), reading)


def _finish(wordlist: Wordlist, reading: Reading) -> Wordlist:
    check_sounds(reading, wordlist.forms, "form" in wordlist.roles)
    wordlist = reading.finish(wordlist)
    if reading.in_upa:
        return in_ipa(wordlist, reading.in_upa, (f for f in wordlist.forms if f.language not in reading.in_upa))
    return wordlist


@recorded
def read_example() -> Wordlist:
    """The embedded example: well-known Uralic cognate sets, model-written and illustrative."""
    example = read(Path(__file__).parents[2] / "data" / "uralic.tsv")
    caution = Note("the example is model-written and illustrative; check a dictionary before citing a form", 0, True)
    return replace(example, source="Uralic example", notes=(caution, *example.notes))
