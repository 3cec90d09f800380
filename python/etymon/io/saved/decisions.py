"""The decisions file: TOML with the layout, the options, and a ``[[decision]]`` for each decision."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import MISSING, dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from etymon.errors import InputError, blaming, known, whole
from etymon.io.cache import cache_folder
from etymon.io.files import decode, read_bytes
from etymon.io.layout.stated import stated_layout
from etymon.io.output import PathLike, write_file
from etymon.io.saved.options import STUDY_OPTIONS, is_given, options_of, table_of_options
from etymon.layout import Layout
from etymon.recipes import digest_of
from etymon.study.decisions import WORD_FIELDS, Decision
from etymon.study.draft import WordId
from etymon.study.naming import WordName
from etymon.version import __version__

if TYPE_CHECKING:
    from etymon.study import Study

FORMAT, VERSION = "etymon decisions", 1

_KINDS = {kind.verb: kind for kind in Decision.__subclasses__() if kind.__module__ == Decision.__module__}
_OPENING = "# Decisions about a wordlist, applied from top to bottom. `etymon open` and --decisions read this file."
_WORD_KEYS = ("language", "spelling", "concept", "id", "homonym", "part")
_HEADING = re.compile(r"\s*\[\[\s*decision\s*\]\]")
_BARE_KEY = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")


@dataclass(frozen=True)
class SavedDecisions:
    """What a decisions file holds. Give its `reading()` to `read`, and itself to a `Study` as the decisions.

    Attributes:
        options: The keywords of `read` outside the layout, and ``ancestor``, ``tree`` (a file) and ``place``.
    """

    decisions: tuple[Decision, ...] = ()
    layout: Layout = field(default_factory=Layout)
    options: Mapping[str, Any] = field(default_factory=dict)

    def reading(self, **given: Any) -> dict[str, Any]:
        """The keywords of `read`. Those that are `given`, and not at their defaults, win over the saved ones."""
        saved = {name: value for name, value in self.options.items() if name not in STUDY_OPTIONS}
        own = {name: value for name, value in given.items() if name not in saved or is_given(name, value)}
        layout = Path(stated) if isinstance(stated := given.get("layout"), str) else stated
        return saved | own | {"layout": stated_layout(self.layout, stated_layout(layout, {}).stated())}

    def described(self, path: Path) -> str:
        """A note on the options, for a file at `path`."""
        return f"{path.name} keeps these options: {', '.join(_pairs(table_of_options(self.options, path.parent)))}"

    def __iter__(self) -> Iterator[Decision]:
        return iter(self.decisions)


def decisions_path(data: PathLike) -> Path:
    """Where `etymon open` keeps the decisions about a file or folder: beside it."""
    path = Path(os.path.abspath(data))  # noqa: PTH100 (`resolve` would follow a link, and `absolute` keeps ..)
    return path.with_name(f"{path.name}.decisions.toml")


def read_decisions(path: PathLike) -> SavedDecisions:
    """Read a decisions file. Whether its decisions apply to a wordlist is for the `Study` to say."""
    import tomllib

    text = decode(read_bytes(Path(path)), None, Path(path))
    try:
        file = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = f"the decisions cannot be read as TOML ({error})"
        raise InputError(cause, "mend that line, or restore a copy", path, int(line[1]) if line else 0) from None
    with blaming(path):
        if file.get("format") != FORMAT:
            raise InputError("this is no decisions file", f'name one that starts with format = "{FORMAT}"')
        if whole(file.get("version"), "the version", 1) > VERSION:
            cause = f"the file has format version {file['version']}, and etymon {__version__} reads up to {VERSION}"
            raise InputError(cause, "upgrade etymon")
        _keys(file, ("format", "version", "layout", "options", "decision"), "a decisions file")
        layout, tables = layout_of(file.get("layout", {})), file.get("decision", [])
        options = options_of(file.get("options", {}), Path(path).parent)
        if not isinstance(tables, list):
            raise InputError("the decisions are not a list", "start each with [[decision]], in double brackets")
    lines = (number for number, line in enumerate(text.split("\n"), 1) if _HEADING.match(line))
    decisions = []
    for table in tables:
        with blaming(path, next(lines, 0)):
            decisions.append(decision_of(table))
    return SavedDecisions(tuple(decisions), layout, options)


def write_decisions(
    study: "Study", path: PathLike, *, layout: Layout | None = None, options: Mapping[str, Any] | None = None
) -> None:
    """Write a study's decisions, with each word by its language, spelling and concept.

    Args:
        layout: The parts of the layout that you stated to `read`, if any.
        options: Its other keywords, and ``ancestor``, ``tree`` and ``place``. Profiles, features and trees are kept
            only where they are given as files.
    """
    named = tuple(decision.named(study.source) for decision in study.decisions)
    inputs = [file for file in study.source.files if file != Path(path)]
    save(SavedDecisions(named, layout or Layout(), options or {}), path, inputs)


def save(saved: SavedDecisions, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """When this returns, the file is on the disk."""
    blocks = [[_OPENING, *_pairs({"format": FORMAT, "version": VERSION})]]
    if stated := saved.layout.stated():
        blocks.append(["[layout]", *_pairs(stated)])
    if options := table_of_options(saved.options, Path(path).parent):
        blocks.append(["[options]", *_pairs(options)])
    blocks += [["[[decision]]", *_pairs(table_of(decision))] for decision in saved]
    write_file(path, "\n\n".join(map("\n".join, blocks)) + "\n", inputs=inputs, durable=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps two programs from writing one decisions file at once. Without a cache to keep the lock in, it does not."""
    from filelock import FileLock

    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):
            lock = cache_folder() / "locks" / digest_of(os.fsencode(path.resolve()))
            lock.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(lock))
        yield


def layout_of(table: object) -> Layout:
    """The layout that a table of its parts states."""
    if not isinstance(table, dict):
        raise InputError("the layout is not a table", "start it with [layout]")
    return stated_layout(None, table)


def decision_of(table: object) -> Decision:
    """The decision that a table of the file states. The workbench's page sends the same tables, as JSON."""
    if not isinstance(table, dict) or not isinstance(table.get("do"), str):
        raise InputError("a decision does not say what to do", 'give it a line such as do = "move"')
    kind = _KINDS[known(table["do"], _KINDS, "decision called")]
    what = f"the decision {kind.verb!r}"
    given = _keys(table, ("do", *(part.name for part in fields(kind))), what)
    del given["do"]
    for name in (part.name for part in fields(kind) if part.default is MISSING and part.name not in given):
        raise InputError(f"{what} lacks {name!r}", f"add a line that starts with {name} =")
    given |= {name: _word(given[name]) for name in WORD_FIELDS if name in given}
    if "words" in given:
        given["words"] = list(map(_word, _items(given["words"], "words")))
    if "rows" in given:
        rows = [_keys(row, (*_WORD_KEYS, "row"), "a row") for row in _items(given["rows"], "rows")]
        texts = [row.pop("row", None) for row in rows]
        given["rows"] = list(zip(map(_word, rows), texts, strict=True))
    try:
        return kind(**given)
    except InputError as error:
        raise InputError(
            error.cause, "give text in quotation marks, a list in brackets, and true or false bare"
        ) from None


def table_of(decision: Decision) -> dict[str, Any]:
    """The reverse of `decision_of`. What is at its default is left out."""
    table: dict[str, Any] = {"do": decision.verb}
    for part in fields(decision):
        if (value := getattr(decision, part.name)) == part.default:
            continue
        if part.name == "rows":
            value = [_word_table(word) | {"row": row} for word, row in value]
        elif part.name == "words":
            value = list(map(_word_table, value))
        table[part.name] = _word_table(value) if part.name in WORD_FIELDS else value
    return table


def _keys(table: object, allowed: Sequence[str], what: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"{what} is not a table", 'write it like {language = "Finnish", spelling = "kala"}')
    return {known(key, allowed, f"key of {what} called"): value for key, value in table.items()}


def _items(value: object, what: str) -> list[Any]:
    if not isinstance(value, list) or not value:
        raise InputError(f"the {what} are not a list of one or more", "put them in brackets, parted by commas")
    return value


def _word(value: object) -> WordId:
    parts = {"id": value} if isinstance(value, str) else _keys(value, _WORD_KEYS, "a word")
    part, homonym = parts.pop("part", None), parts.pop("homonym", [1, 1])
    if not all(isinstance(text, str) for text in parts.values()):
        raise InputError("a word's language, spelling, concept and id must be text", "put them in quotation marks")
    if not isinstance(homonym, list) or len(homonym) != 2:
        raise InputError(f"a word has homonym = {homonym!r}", "write the first of two as [1, 2]")
    count = whole(homonym[1], "the number of homonyms", 1)
    word: str | WordName
    if "language" in parts and "spelling" in parts:
        word = WordName(**parts, homonym=(whole(homonym[0], "the place of a homonym", 1, count), count))
    elif list(parts) == ["id"]:
        word = parts["id"]
    else:
        raise InputError("a word lacks its language or its spelling", "give both, or only its id")
    return word if part is None else (word, whole(part, "the part of a word", 1) - 1)


def _word_table(word: WordId) -> dict[str, object]:
    if isinstance(word, tuple):
        return _word_table(word[0]) | {"part": word[1] + 1}
    if isinstance(word, str):
        return {"id": word}
    return {part.name: value for part in fields(word) if (value := getattr(word, part.name)) != part.default}


def _pairs(table: Mapping[str, object]) -> list[str]:
    return [f"{key if _BARE_KEY.fullmatch(key) else _toml(key)} = {_toml(value)}" for key, value in table.items()]


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(_pairs(value)) + "}"
    if isinstance(value, list | tuple):
        if value and isinstance(value[0], Mapping):
            return "[\n" + "".join(f"  {_toml(item)},\n" for item in value) + "]"
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(_toml(line)[1:-1] for line in value.split("\n")) + '"""'
    return json.dumps(value, ensure_ascii=False)
