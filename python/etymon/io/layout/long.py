"""Finding the layout of a table with a word in each row: by the names of its columns, or else by their content."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean
from string import ascii_uppercase

from etymon.errors import known
from etymon.io.layout import content
from etymon.io.layout.header import headless
from etymon.io.layout.likeness import likeness, outline
from etymon.io.layout.meanings import are_meanings
from etymon.io.layout.names import (
    CLASSES,
    GLOSSES,
    LONG,
    RECONSTRUCTION,
    REMARKS,
    WORDS,
    aspect_of,
    find_roles,
    is_partial,
    key,
    role_of,
    words_of,
)
from etymon.io.layout.stated import column_names, place_of
from etymon.io.tables.delimited import NumberedRow, Sheet
from etymon.io.wordlists.context import Reading
from etymon.layout import Layout

_WORD_ROLES = ("tokens", "form", "alignment")
_SAME_ROLES = {"words": "form", "classes": "cognates", "set": "cognates"}
_TOP = 20  # the rows among which the header is
_CONTRAST = 0.22  # in likeness, between cognates and other words of one meaning
_UNJUDGED = ("", "0")


def long_header(rows: Sequence[NumberedRow], reading: Reading) -> int | None:
    """The place of the header among the first rows, if they are of a table with a word in each row."""
    stated = reading.options.layout
    if stated.languages_in in ("columns", "rows"):
        return None
    tabular = [k for k, (line, cells) in enumerate(rows[:_TOP]) if sum(map(bool, cells)) > 1]
    if stated.header:
        tabular = [k for k, (line, _) in enumerate(rows) if line == stated.header]
    named = {name for name, role in stated.columns.items() if role == "language"}
    for k in tabular:
        header = [name.strip() for name in rows[k][1]]
        roles = find_roles(header, LONG)
        if "language" in roles and "form" not in roles and _by_aspect(header, WORDS):
            roles["form"] = 0
        if "language" not in roles and not named:
            continue
        meanings = are_meanings([name for name in header if not role_of(name, LONG)])
        if named.intersection(header) or ("language" in roles and not (named or meanings)):
            place = roles["language"] if not named else header.index(min(named.intersection(header)))
            names = [cells[place] for _, cells in rows[k + 1 :] if len(cells) > place]
            repeats = len(set(names)) < 0.6 * len(names) and not meanings
            meanings |= "form" in roles and header.count(header[roles["form"]]) > 2  # one under each meaning
            if repeats or (not meanings and {*_WORD_ROLES, "concept"} & roles.keys()) or reading.options.form_column:
                return k
    if not tabular:
        return None
    widest = max(tabular[:5], key=lambda k: sum(map(bool, rows[k][1])))
    if stated.languages_in or reading.options.form_column or any(map(_is_long_role, stated.columns.values())):
        return widest
    body = [cells for _, cells in rows[widest + 1 :] if len(cells) == len(rows[widest][1])]
    plausible = len(rows[widest][1]) < min(_TOP, len(body)) and not are_meanings(rows[widest][1])
    return widest if plausible and _crossed(list(zip(*body, strict=True))) else None


def _is_long_role(role: str) -> bool:
    return role in ("form", "tokens", "cognates")


def _by_aspect(header: Sequence[str], aspects: Sequence[str]) -> list[int]:
    """The columns with names such as ``Phonetic form`` or ``item_IPA``, from the best of these aspects."""
    ranks = {k: aspect_of(name) for k, name in enumerate(header) if not key(name).startswith("source")}
    return sorted((k for k in ranks if ranks[k] in aspects), key=lambda k: -aspects.index(ranks[k]))


def _crossed(columns: Sequence[Sequence[str]]) -> tuple[int, int] | None:
    """Two columns of text that repeat, and cross as languages and meanings do: each pair of their values comes once."""
    repeating = [
        k
        for k, column in enumerate(columns)
        if 20 * (column.count("") + column.count("-")) <= len(column)
        and 1 < len(values := set(column)) <= 0.55 * len(column)
        and not all(map(aspect_of, values))  # rows labelled like "form" and "cognate"
        and not content.is_phonetic(content.sample(column))
        and content.kind_of(content.filled(content.sample(column))) in ("words", "prose")
    ]
    for a, b in combinations(repeating[:6], 2):
        pairs = len(set(zip(columns[a], columns[b], strict=True)))
        sizes = len(set(columns[a])), len(set(columns[b]))
        if pairs >= 0.7 * len(columns[a]) and pairs >= 0.5 * sizes[0] * sizes[1] and pairs >= 1.5 * max(sizes):
            return a, b
    return None


def long_roles(sheet: Sheet, reading: Reading) -> dict[str, int]:
    """The place of each role's column: as stated, or by its name, or by its content."""
    stated = {
        place_of(name, sheet.header, reading.source): known(
            _SAME_ROLES.get(role, role), (*LONG, "skip"), "role of a column", reading.source
        )
        for name, role in reading.options.layout.columns.items()
    }
    free = ["" if k in stated else name for k, name in enumerate(sheet.header)]
    roles = find_roles(free, LONG)
    for role in ("tokens", "form", "cognates", "concept"):  # a column that cannot be what it is named gives way
        while role in roles and _is_unfit(role, sheet, roles[role], free):
            free[roles.pop(role)] = ""
            roles |= find_roles(free, {role: LONG[role]})
    for name in (sheet.header[place] for place in roles.values()):
        if sum(key(other) == key(name) for other in free) > 1:
            raise reading.error(f"two columns are named {name!r}", "rename or remove one", sheet.header_line)
    _prefer_judged(roles, sheet, free, reading, "cognates" in stated.values())
    if "language" not in roles and "dialect" in roles and "language" not in stated.values():
        roles["language"] = roles.pop("dialect")
    if "form" in stated.values():
        roles.pop("tokens", None)
    roles = with_chosen_columns(
        roles | {role: k for k, role in stated.items() if role != "skip"}, sheet.header, reading
    )
    unknown = [
        k
        for k, name in enumerate(sheet.header)
        if k not in roles.values()
        and k not in stated
        and (not role_of(name, LONG) or aspect_of(name) in WORDS)
        and not name.startswith(("SOURCE_", "ORIGINAL_"))
    ]
    if "form" not in roles and not ("tokens" in roles and all(sheet.columns[roles["tokens"]])):
        _find_words(roles, sheet, unknown)
    _find_labels(roles, sheet, [k for k in unknown if k not in roles.values()], reading)
    if roles.keys().isdisjoint(_WORD_ROLES):
        _find_last_words(roles, sheet, [k for k in unknown if k not in roles.values()], reading)
    _refuse_other_shapes(roles, sheet, reading)
    if "cognates" not in roles and reading.options.layout.classes != "none":
        _find_classes(roles, sheet, [k for k in unknown if k not in roles.values()])
    if reading.options.layout.classes == "none":
        roles.pop("cognates", None)
    return roles


def with_chosen_columns(roles: Mapping[str, int], header: Sequence[str], reading: Reading) -> dict[str, int]:
    """Give the columns that the user named as those of the words and of the cognate ids their roles."""
    chosen = dict(roles)
    if reading.options.form_column:
        chosen = {role: at for role, at in chosen.items() if role not in ("tokens", "alignment")}
        chosen["form"] = place_of(reading.options.form_column, header, reading.source)
    if reading.options.cognate_column:
        chosen["cognates"] = place_of(reading.options.cognate_column, header, reading.source)
    return chosen


def _cells(sheet: Sheet, place: int) -> list[str]:
    return content.filled(map(str.strip, content.sample(sheet.columns[place])))


def _is_unfit(role: str, sheet: Sheet, place: int, free: Sequence[str]) -> bool:
    if not any(map(str.strip, sheet.columns[place])):
        return role != "form" or len(_by_aspect(free, WORDS)) > 1
    if role == "concept":  # numbers, beside the meanings that they stand for
        rival = find_roles([name * (k != place) for k, name in enumerate(free)], {role: LONG[role]})
        return bool(rival) and all(map(content.is_number, _cells(sheet, place))) and key(free[place]) != "concept"
    cells = _cells(sheet, place)
    if role == "cognates":
        return content.kind_of(cells) == "answers" and any(len(cell) > 1 and cell.isalpha() for cell in cells)
    if role != "form":
        return False
    roles = find_roles(free, LONG)
    if "concept" not in roles and "language" in roles and len(_by_aspect(free, WORDS)) > 1:  # Word may be the meaning
        return bool(_crossed([sheet.columns[place], sheet.columns[roles["language"]]]))
    return len(cells) > 3 and content.kind_of(cells) in ("classes", "numbers")


def _prefer_judged(roles: dict[str, int], sheet: Sheet, free: Sequence[str], reading: Reading, stated: bool) -> None:
    """Partial cognates that are only begun give way to whole words that are judged."""
    if stated or reading.options.cognate_column or not is_partial(sheet.header[roles.get("cognates", 0)]):
        return
    whole = find_roles(["" if is_partial(name) else name for name in free], {"cognates": LONG["cognates"]})
    if "cognates" in roles and whole:
        places = roles["cognates"], whole["cognates"]
        parts, words = (sum(bool(cell.strip("0 ")) for cell in sheet.columns[place]) for place in places)
        if parts < words:
            roles["cognates"], other = places[::-1] if 10 * parts < 9 * words else places
            names = [sheet.header[place] for place in (*places, roles["cognates"], other)]
            text = f"{names[0]} judges {parts} rows and {names[1]} {words}, and {names[2]} is read"
            reading.note(f"{text}; or pass --cognate-column {names[3]}", 0, True)


def _find_words(roles: dict[str, int], sheet: Sheet, unknown: Sequence[int]) -> None:
    """Of the columns with names such as ``Lexical item`` that hold words, the fullest, and of those the best."""
    found = [
        k
        for k in _by_aspect([name * (k in unknown) for k, name in enumerate(sheet.header)], WORDS)
        if {"id", "no", "type", "set", "proto"}.isdisjoint(words_of(sheet.header[k]))
        and content.kind_of(cells := _cells(sheet, k)) == "words"
        and not are_meanings(cells)
        and not _crossed([sheet.columns[k], sheet.columns[roles.get("language", k)]])
    ]
    if found:
        roles["form"] = min(found, key=lambda k: sheet.columns[k].count(""))


def _find_labels(roles: dict[str, int], sheet: Sheet, unknown: Sequence[int], reading: Reading) -> None:
    """Columns of languages and meanings under other names: they cross, and the meanings are basic or named so."""
    if "language" in roles and "concept" in roles:
        return
    unknown = [k for k in unknown if not RECONSTRUCTION.match(sheet.header[k])]
    samples = {k: _cells(sheet, k) for k in unknown}
    texts = [k for k in unknown if content.kind_of(samples[k]) in ("words", "prose")]
    if "concept" not in roles:
        named = [k for k in texts if aspect_of(sheet.header[k]) == GLOSSES and not content.is_phonetic(samples[k])]
        repeating = [
            k for k in texts if len(set(sheet.columns[k])) < 0.6 * len(sheet.lines) or not aspect_of(sheet.header[k])
        ]
        basic = [k for k in repeating if are_meanings(samples[k]) and not content.is_phonetic(samples[k])]
        if found := basic or named:
            roles["concept"] = min(found, key=lambda k: fmean(map(len, samples[k])))
    for role, other in (("language", "concept"), ("concept", "language")):
        if role not in roles and other in roles:
            places = [k for k in unknown if k != roles[other] and aspect_of(sheet.header[k]) not in (CLASSES, REMARKS)]
            crossing = [k for k in places if _crossed([sheet.columns[k], sheet.columns[roles[other]]])]
            if len(crossing) == 1:
                roles[role] = crossing[0]
    if "language" not in roles:
        cause = "the table seems to have a word in each row, but no column is named for the languages"
        remedy = "pass --column NAME=language and --column NAME=concept, or else --languages-in columns"
        raise reading.error(cause, remedy, sheet.header_line)


def _find_last_words(roles: dict[str, int], sheet: Sheet, unknown: Sequence[int], reading: Reading) -> None:
    """With no column named for them, the words are in the only one that can hold them."""
    found = [
        k for k in unknown if content.kind_of(cells := _cells(sheet, k)) == "words" and 4 * len(set(cells)) > len(cells)
    ]
    found = [
        k for k in found if aspect_of(sheet.header[k]) not in (REMARKS, GLOSSES) and not are_meanings(_cells(sheet, k))
    ]
    if len(found) != 1:
        cause = f"the table has a column {sheet.header[roles['language']]!r} of languages, but none of words"
        remedy = "name it with --form-column; if each language is one row, pass --languages-in rows"
        raise reading.error(cause, remedy, sheet.header_line)
    roles["form"] = found[0]


def _refuse_other_shapes(roles: Mapping[str, int], sheet: Sheet, reading: Reading) -> None:
    """A header that is itself a row of words, and meanings that stand as headings among the languages."""
    names = sheet.columns[roles["language"]]
    title, stated = sheet.header[roles["language"]], reading.options.layout
    if key(title).endswith("s") and "".join(names).isdecimal() and "language" not in stated.columns.values():
        remedy = f"give each word's language under DOCULECT; if these numbers name them, pass --column {title}=language"
        raise reading.error(
            f"the column {title!r} seems to count languages, not to name them", remedy, sheet.header_line
        )
    if stated.header:
        return
    if title in names[: _TOP * 50] and not role_of(title, LONG):
        raise headless(sheet.header_line, reading)
    if "concept" not in roles and are_meanings(
        [row[roles["language"]] for row in sheet.rows[:2000] if sum(map(bool, row)) == 1]
    ):
        cause = "meanings stand as headings in the column of languages"
        raise reading.error(cause, "give them a column of their own, named CONCEPT", sheet.lines[0])


def _find_classes(roles: dict[str, int], sheet: Sheet, unknown: Sequence[int]) -> None:
    """A column is one of cognate classes if it is named so, or if the words that share a value in it are alike."""
    places = [k for k in unknown if aspect_of(sheet.header[k]) != REMARKS or RECONSTRUCTION.match(sheet.header[k])]
    named = [k for k in places if any(word.startswith(("cog", "kogn")) for word in words_of(sheet.header[k]))]
    named = [k for k in named if content.kind_of(_cells(sheet, k)) not in ("nothing", "answers", "prose")]
    for k in [k for k in places if aspect_of(sheet.header[k]) == CLASSES and "concept" in roles and not named]:
        groups = defaultdict(list)
        for concept, cell in zip(sheet.columns[roles["concept"]], sheet.column(k), strict=True):
            groups[concept].append(cell)
        named += [k] * (content.count_from_first(groups.values()) and len(set(sheet.columns[k])) > 1)
    etyma = [k for k in places if RECONSTRUCTION.match(sheet.header[k]) and "concept" not in roles]
    named = named or [k for k in etyma if len(set(filter(None, sheet.columns[k]))) < sum(map(bool, sheet.columns[k]))]
    labels = [
        k
        for k in places
        if content.kind_of(_cells(sheet, k)) in ("classes", "numbers") or RECONSTRUCTION.match(sheet.header[k])
    ]
    contrasts = {k: _contrast(sheet, roles, k) for k in (named or labels)}
    if named or max(contrasts.values(), default=0) > _CONTRAST:
        roles["cognates"] = max(contrasts, key=contrasts.__getitem__)
    elif counted := [k for k in labels if contrasts[k] > _CONTRAST / 4 and _counts_classes(sheet, roles, k)]:
        roles["cognates"] = counted[0]


def _counts_classes(sheet: Sheet, roles: Mapping[str, int], place: int) -> bool:
    """Whether labels run without a gap from 1 or A in each meaning, and not in each language as with synonyms."""
    labels, concepts = [cell.upper() for cell in sheet.column(place)], sheet.column(roles.get("concept"))
    meanings, slots = defaultdict(set), defaultdict(set)
    for label, concept, language in zip(labels, concepts, sheet.columns[roles["language"]], strict=True):
        if len(label) == 1:
            meanings[concept].add(label)
            slots[concept, language].add(label)
    runs = sum(
        "".join(sorted(own)) in ("123456789"[: len(own)], ascii_uppercase[: len(own)]) for own in meanings.values()
    )
    return 10 * runs > 9 * len(meanings) >= 36 and 20 * sum(own.isdisjoint("1A") for own in slots.values()) > len(slots)


def _contrast(sheet: Sheet, roles: Mapping[str, int], place: int) -> float:
    """Among words of one meaning, how much more alike those with one value are than those with two."""
    words = sheet.columns[next(roles[role] for role in _WORD_ROLES if role in roles)]
    values, languages = sheet.column(place), sheet.columns[roles["language"]]
    if 1.2 * len(set(languages)) > len(set(zip(languages, values, strict=True))):  # it numbers languages or branches
        return 0.0
    groups = defaultdict(list)
    for k, concept in enumerate(sheet.column(roles.get("concept"))):
        if values[k] not in _UNJUDGED:
            groups[concept].append(k)
    scores: tuple[list[float], list[float]] = [], []
    for rows in content.sample(list(groups.values()), 60):
        for a, b in combinations(content.sample(rows, 8), 2):
            scores[values[a] == values[b]].append(likeness(outline(words[a]), outline(words[b])))
    return fmean(scores[1]) - fmean(scores[0]) if all(scores) and len(scores[0]) > 2 else 0.0


def described(sheet: Sheet, roles: Mapping[str, int], reading: Reading) -> Layout:
    """The layout of a table whose columns have these roles."""
    names, own = column_names(sheet.header), {place: role for role, place in roles.items()}
    return Layout(
        sheet.header_line,
        "one-column",
        columns={names[k]: own[k] for k in sorted(own)},
        skip_lines=reading.options.layout.skip_lines,
    )
