"""Finding each word's transcription among the columns of its row, and the languages that have only a spelling."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from etymon.io.layout.names import LONG, key, words_of
from etymon.io.tables.delimited import Sheet
from etymon.io.wordlists.cells import is_blank, is_plain, parse_cell
from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.spellings import PHONETIC

_SEGMENTS = frozenset(("segments", "tokens"))
_TRANSCRIPTIONS = ("phonemic", "ipa", "phonetic", "phon", "transcription", "upa")  # the most useful first
_SPELLINGS = frozenset(("orthography", "orthographic", "spelling"))
_NAME_PARTS = _SEGMENTS.union(_TRANSCRIPTIONS, ("form", "item", "word"))


def with_transcriptions(
    sheet: Sheet, roles: Mapping[str, int], columns: Mapping[str, list[str]], names: Sequence[str], reading: Reading
) -> tuple[list[str], list[str]]:
    """The tokens and the written word of each row.

    A row without tokens takes them from a column such as ``Phonemic_Segments``, or else its word from one such as
    ``item_IPA``. A language that has none of these keeps its spelling, and is listed in `Reading.spelled`.
    """
    tokens, written = (columns.get(role) or sheet.column(None) for role in ("tokens", "form"))
    if "form" not in roles or all(tokens):
        return tokens, written
    title = set(words_of(sheet.header[roles["form"]]))
    transcribed = not title.isdisjoint(_TRANSCRIPTIONS)
    others = [] if transcribed or reading.options.form_column else _other_columns(sheet.header, roles)
    if transcribed and (reading.options.form_column or all(written)):
        return tokens, written
    if not (transcribed or others or any(tokens) or title & _SPELLINGS):
        return tokens, written
    profiled = set(filter(reading.profile, set(names)))
    bare = [row for row, name in enumerate(names) if not tokens[row] and name not in profiled]
    if transcribed:
        written, bare = _with_spellings(sheet, written, names, bare)
        reading.spelled += _only_spelled(written, names, bare, surely=False)
        return tokens, written

    tokens, written, used = list(tokens), list(written), []
    for place, segmented in others:
        cells = sheet.column(place)
        blank = {"?", *filter(is_blank, set(cells))}
        found = {row: cells[row] for row in bare if written[row] and cells[row] not in blank}
        if not segmented:
            found |= _own_variants(found, written, names, columns.get("concept") or names)
        for row, cell in found.items():
            (tokens if segmented else written)[row] = cell
        bare = [row for row in bare if row not in found]
        used += [f"{sheet.header[place]!r} ({len(found):,})"] * bool(found)
    if used:
        left = sum(bool(written[row]) for row in bare)
        text = f"words are read from {' and '.join(used)}, and {left:,} from {sheet.header[roles['form']]!r}"
        reading.note(f"{text}; --form-column chooses one column for all", 0, True)
    if used or any(tokens) or title & _SPELLINGS:
        reading.spelled += _only_spelled(written, names, bare, surely=bool(title & _SPELLINGS))
    return tokens, written


def _other_columns(header: Sequence[str], roles: Mapping[str, int]) -> list[tuple[int, bool]]:
    """The place of each column of transcriptions, the most useful first, and whether it is segmented."""
    found = []
    for place, parts in enumerate(map(words_of, header)):
        ranks = [rank for rank, name in enumerate(_TRANSCRIPTIONS) if name in parts]
        if ranks and _NAME_PARTS.issuperset(parts) and place not in roles.values():
            found.append((_SEGMENTS.isdisjoint(parts), ranks[0], place))
    return [(place, not unsegmented) for unsegmented, _, place in sorted(found)]


def _own_variants(
    found: Mapping[int, str], written: Sequence[str], names: Sequence[str], concepts: Sequence[str]
) -> dict[int, str]:
    """Where variants have a row each and share one cell of transcriptions, each takes the one that is most like it."""
    rows = defaultdict(list)
    for row, cell in found.items():
        if not is_plain(cell):
            rows[names[row], concepts[row], cell].append(row)
    own: dict[int, str] = {}
    for (_, _, cell), sharing in rows.items():
        if len(sharing) > 1 and len(variants := [entry.written for entry in parse_cell(cell) if entry.text]) > 1:
            own |= _matched({row: written[row] for row in sharing}, variants)
    return own


def _matched(spellings: Mapping[int, str], variants: Sequence[str]) -> dict[int, str]:
    if len(spellings) == len(variants):
        return dict(zip(spellings, variants, strict=True))
    from rapidfuzz.process import extract

    return {row: extract(spelling, variants, limit=1)[0][0] for row, spelling in spellings.items()}


def _with_spellings(
    sheet: Sheet, written: Sequence[str], names: Sequence[str], rows: Sequence[int]
) -> tuple[list[str], list[int]]:
    """Give a language that has no transcription at all the words of the next column of forms; and its rows."""
    without_tokens = set(rows)
    transcribed = {name for row, name in enumerate(names) if written[row] or row not in without_tokens}
    rows, filled = [row for row in rows if names[row] not in transcribed], list(written)
    keys = list(map(key, sheet.header))
    for name in LONG["form"].split() if rows else ():
        cells = sheet.column(keys.index(name) if name in keys else None)
        for row in rows:
            filled[row] = filled[row] or cells[row]
    return filled, rows


def _only_spelled(written: Sequence[str], names: Sequence[str], rows: Collection[int], *, surely: bool) -> list[str]:
    """The languages that have most of their words in `rows`, unless those are reconstructed or look transcribed."""
    words = defaultdict(list)
    for row in rows:
        if written[row]:
            words[names[row]].append(written[row])
    sizes = Counter(name for name, word in zip(names, written, strict=True) if word)
    return [
        name
        for name, own in words.items()
        if 2 * len(own) > sizes[name] and 2 * sum(word.startswith("*") for word in own) < len(own)
        if surely or 10 * sum(map(bool, map(PHONETIC.search, own))) < len(own)
    ]
