"""Which columns of a wide table are languages, told by their names and by what they hold."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from etymon.io.layout.names import WIDE, is_remark, key, split_aspect
from etymon.io.tables.delimited import Sheet
from etymon.io.wordlists.cells import is_blank, parse_cell
from etymon.io.wordlists.context import Reading

_SAMPLE = 200  # rows that show what a column holds
_RIVALS = 12  # languages that a possible column of glosses is compared with
_CHANCE = 0.55  # over the root of the rows: the most resemblance that chance is likely to give
_ALIKE = 0.08  # the resemblance above chance that shows related words
_GLOSS_LANGUAGES = ("english", "spanish", "french", "portuguese", "german", "russian", "indonesian", "chinese")
_ANSWERS = {"yes", "no", "y", "n", "x", "true", "false", "ok", "✓", "✔", "?"}
_CITATION = re.compile(r"[A-Z]\S* \(?\d{2,}|\bpp?\. ?\d|https?://")
_SPELT = re.compile(r"[A-Za-z'-]{3,}[.:!]?")
_PHONETIC = re.compile(r"[ɐ-˿æðθŋ]")


class Columns(NamedTuple):
    """The places of each language's words, of its cognate classes where it has them, and of unnamed glosses."""

    words: dict[str, int]
    classes: dict[str, int]
    gloss: int | None


def language_columns(sheet: Sheet, roles: Mapping[str, int], reading: Reading) -> Columns:
    """Each column that is left out gets a note."""
    used = {place for role, place in roles.items() if role != "remarks"}
    places, classes, others = _by_name(sheet, used, reading)
    step = len(sheet.lines) // _SAMPLE + 1
    samples = {name: [cell.strip()[:200] for cell in sheet.columns[place][::step]] for name, place in places.items()}
    for name in _without_words(samples):
        others[name] = places.pop(name)
    gloss = _gloss_column({name: samples[name] for name in places}, "gloss" in roles or "concept" in roles)
    if gloss:
        others[gloss] = places.pop(gloss)
    languages = reading.choose_languages(places, others)
    for name in others:
        if name not in languages:
            verdict = "is read as meanings, not" if name == gloss else "is not read"
            text = f"the column {name!r} {verdict} as a language; see --keep-language"
            reading.note(text, sheet.header_line, True)
    places = others | places
    return Columns({name: places[name] for name in languages}, classes, others.get(gloss))


def _by_name(sheet: Sheet, used: set[int], reading: Reading) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
    """The columns of words, of cognate classes and of other things. ``Finnish IPA`` wins over ``Finnish``."""
    reserved = {key(name) for names in WIDE.values() for name in names.split()}
    pair = "target" in map(key, sheet.header)  # then "source" is a language
    places: dict[str, int] = {}
    classes: dict[str, int] = {}
    others: dict[str, int] = {}
    ranks: dict[str, int] = {}
    numbers = [
        k for k, name in enumerate(sheet.header) if not name and k not in used and _are_numbers(sheet.columns[k])
    ]
    paired = numbers if len(numbers) > 1 and all(b - a == 2 for a, b in pairwise(numbers)) else []
    for place, name in enumerate(sheet.header):
        if place in used or not (name or any(sheet.column(place))):
            continue
        language, aspect = split_aspect(name)
        if aspect is not None and not language and places:  # a bare "IPA" or "Cog" belongs to the language before it
            language = next(reversed(places))
        if place in paired and places:
            classes[next(reversed(places))] = place
        elif aspect == 0 and language in places:
            classes[language] = place
        elif place in numbers:
            others[f"column {place + 1}"] = place
        elif not name:
            raise reading.error(f"column {place + 1} has no name", "name its language, or remove it", sheet.header_line)
        elif (key(name) in reserved or is_remark(name) or aspect == 0) and not (pair and key(name) == "source"):
            others[name] = place
        else:
            language, rank = language or name, aspect or 2
            if ranks.get(language) == rank:
                raise reading.error(f"two columns are named {name!r}", "rename or merge them", sheet.header_line)
            if ranks.get(language, 0) > rank or (language in places and not any(sheet.column(place))):
                others[name] = place
                continue
            if language in places:
                earlier = sheet.header[places[language]]
                others[f"{earlier} (spelling)" if earlier == language else earlier] = places[language]
            places[language], ranks[language] = place, rank
    return places, classes, others


def _are_numbers(cells: Sequence[str]) -> bool:
    return all(re.fullmatch(r"[\d\s.,:/%\-–]*", cell) for cell in cells) and any(map(str.isdigit, "".join(cells)))


def _without_words(samples: Mapping[str, Sequence[str]]) -> list[str]:
    """The columns of numbers or of yes and no, and those of citations or sentences where the others have none."""
    filled = {name: [cell for cell in cells if not is_blank(cell)] for name, cells in samples.items()}
    prose = {name: sum(map(_is_prose, cells)) / len(cells) for name, cells in filled.items() if cells}
    usual = sorted(prose.values())[len(prose) // 2] if prose else 0
    return [
        name
        for name, share in prose.items()
        if _are_numbers(filled[name])
        or (len(filled[name]) > 2 and {"?"} != {cell.lower() for cell in filled[name]} <= _ANSWERS)
        or (share >= 0.5 and usual < 0.2)
    ]


def _is_prose(cell: str) -> bool:
    if " " not in cell:
        return cell.startswith("http")
    for entry in parse_cell(cell):
        words = entry.text.split()
        if _CITATION.search(entry.text) or (len(words) > 2 and sum(map(bool, map(_SPELT.fullmatch, words))) > 1):
            return True
    return False


def _gloss_column(samples: Mapping[str, Sequence[str]], has_glosses: bool) -> str:
    """A column such as ``English`` gives the meanings if it is in spelling, and unlike the words of all the others."""
    for k, (name, cells) in enumerate(samples.items()):
        if key(name) != "english" and (k or has_glosses or key(name) not in _GLOSS_LANGUAGES):
            continue
        words = [word for cell in cells for word in cell.split()]
        if len(samples) < 3 or len(cells) < 3 or not words or _PHONETIC.search("".join(words)):
            continue
        if key(name) != "chinese" and 2 * sum(len(word) == 1 for word in words) > len(words):  # segmented
            continue
        rivals = [other for title, other in samples.items() if title != name][:_RIVALS]
        own = max(_resemblance(cells, other) for other in rivals)
        theirs = max(_resemblance(a, b) for a, b in combinations(rivals, 2))
        unlike = own < _ALIKE or own < min(theirs / 2, _CHANCE / len(cells) ** 0.5)
        if unlike and (key(name) == "english" or theirs > 3 * _ALIKE):
            return name
    return ""


def _resemblance(left: Sequence[str], right: Sequence[str]) -> float:
    """The mean Dice overlap of the letters of two words in one row, less that of words in different rows."""
    pairs = [
        (set(a.lower()), set(b.lower())) for a, b in zip(left, right, strict=True) if not (is_blank(a) or is_blank(b))
    ]
    if len(pairs) < 2:
        return 0.0

    def overlap(shift: int) -> float:
        shifted = pairs[shift:] + pairs[:shift]
        return sum(2 * len(a & b) / (len(a) + len(b)) for (a, _), (_, b) in zip(pairs, shifted, strict=True))

    shifts = range(1, min(len(pairs), 4))
    return (overlap(0) - sum(map(overlap, shifts)) / len(shifts)) / len(pairs)
