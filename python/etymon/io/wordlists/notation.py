"""Marks that mean one thing in one tradition and another in the next, judged from all the words of a language.

A question mark is doubt or a glottal stop; an apostrophe a quotation mark, a letter or stress; a capital spelling or
a sound; a digit a tone or part of a laryngeal.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress

from etymon.io.wordlists.cells import SINGLE_QUOTED, as_letters, pieces
from etymon.io.wordlists.context import Reading
from etymon.phonetics.segmentation import is_vowel

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_INNER_QUESTION = re.compile(rf"(?<={_LETTER}|[:\-])\?(?=-?{_LETTER})")
_EDGE_QUESTION = re.compile(rf"(?<![^\s,;/~*\-])\?(?=({_LETTER}))|([^\W\d_ːˑ])[\u0300-\u036fːˑ:]*\?(?!-?{_LETTER})")
_INDEXED_DOUBT = re.compile(r"(?<![^\s,;])\?[a-z]\d*(?= \w)|(?<=\w )\?[a-z]\d*(?![^\s,;])")
_ATTACHED_INDEX = re.compile(r"(?<=\w)\?[a-z]\d*(?![^\s,;])")
_SPACED_QUESTION = re.compile(r"(?<=[^\s,;~/] )\?(?= [^\s,;~/(\[\"])")
_TOUCHING = re.compile(r"\?[^\s,;)]|[^\s(]\?")
_QUESTION_OPTION = "--question-marks glottal or --question-marks doubt"
_PROFILE_LETTERS = "?{}~\"'<>="  # which codes such as X-SAMPA use for sounds

_RECONSTRUCTED = re.compile(r"(?i:proto|pre-)|\*|[Pp][A-Z]")
_CODE_CAPITALS = frozenset("AEIOUDGHJLMNRSTZ")  # those that Harvard-Kyoto and X-SAMPA commonly use for sounds
_ENOUGH_CAPITALS = 20  # a code would by now have put one inside a word
_LARYNGEAL = re.compile(r"(?<=[hH])[1-4](?!\d)")
_SUBSCRIPTS = re.compile(r"([₀-₉]+)")


def with_letters_marked(
    reading: Reading, cells: Sequence[str], languages: Sequence[str], lines: Sequence[int], segmented: bool
) -> dict[int, str]:
    """The cells in which punctuation writes a sound, by their places, with that punctuation marked by `as_letters`."""
    text = "\t".join(cells)
    if not (reading.options.profiles or "?" in text or "'" in text or "NA" in text):
        return {}
    columns = _columns(cells, languages)
    questions = _Questions(reading, columns, lines, segmented) if "?" in text else None
    changed: dict[int, str] = {}
    for language, column in columns.items():
        if profile := reading.profile(language):
            column |= _with_profile_letters(column, [mark for mark in _PROFILE_LETTERS if profile.is_sound(mark)])
        if questions:
            column |= questions.glottal_stops(language, column)
        if "'" in text and not segmented:
            column |= _with_apostrophes(reading, language, column, lines)
        if "NA" in text:
            column |= _with_word_na(reading, language, column)
        changed |= {place: cell for place, cell in column.items() if cell is not cells[place]}
    return changed


def with_glottal_stops(
    reading: Reading, cells: Sequence[str], languages: Sequence[str], lines: Sequence[int]
) -> dict[int, str]:
    """Likewise for question marks alone, which become ʔ."""
    columns = _columns(cells, languages)
    questions = _Questions(reading, columns, lines, segmented=False)
    return {k: cell for name, column in columns.items() for k, cell in questions.glottal_stops(name, column).items()}


def _columns(cells: Sequence[str], languages: Sequence[str]) -> dict[str, dict[int, str]]:
    columns: dict[str, dict[int, str]] = defaultdict(dict)
    for place in compress(range(len(cells)), cells):
        columns[languages[place]][place] = cells[place]
    return columns


def _with_profile_letters(column: Mapping[int, str], marks: Sequence[str]) -> dict[int, str]:
    if not marks:
        return {}
    run = f"[{re.escape(''.join(marks))}]+"
    attached = re.compile(rf"(?<=\w){run}|{run}(?=\w)")
    return {
        k: attached.sub(lambda found: as_letters(found[0]), cell) for k, cell in column.items() if not cell.isalpha()
    }


def _outside_remarks(cell: str) -> str:
    bare = cell.startswith("[")
    return "".join(p.raw if p.kind in ("text", "mark", "comma") else f" {p.text * bare} " for p in pieces(cell))


class _Questions:
    """Tells the question marks that are glottal stops. One inside a word is, and shows what those at the edges are."""

    def __init__(
        self, reading: Reading, columns: Mapping[str, Mapping[int, str]], lines: Sequence[int], segmented: bool
    ) -> None:
        self._reading, self._lines, self._segmented = reading, lines, segmented
        self._choice = reading.options.question_marks
        self._words = {
            language: {
                place: _outside_remarks(cell)
                for place, cell in column.items()
                if _TOUCHING.search(cell) or (segmented and "?" in cell and cell != "?")
            }
            for language, column in columns.items()
        }
        everything = "\n".join(cell for words in self._words.values() for cell in words.values())
        # Where the file has "kala ?a", "kala?a" is the same doubt, typed without its space.
        self._indexed = self._choice == "auto" and bool(_INDEXED_DOUBT.search(everything))
        self._in_file = len(self._inner(everything))

    def _inner(self, text: str) -> list[str]:
        if self._segmented:
            return _SPACED_QUESTION.findall(text)
        return _INNER_QUESTION.findall(_ATTACHED_INDEX.sub("", text) if self._indexed else text)

    def glottal_stops(self, language: str, column: Mapping[int, str]) -> dict[int, str]:
        words = {place: word for place, word in self._words[language].items() if "?" in column[place]}
        if self._choice == "doubt" or not words:
            return {}
        inner = len(self._inner("\n".join(words.values())))
        edges = self._choice == "glottal" or self._at_edges(language, column, words, inner)
        if not (inner or edges):
            return {}
        if self._segmented:
            pattern = re.compile(r"(?<=[^\s,;~/] )\?(?![^\s,;])|(?<![^\s,;])\?(?= [^\s,;~/])")
        else:
            pattern = re.compile(rf"(?<={_LETTER}|[:\d])\?|\?(?={_LETTER})") if edges else _INNER_QUESTION
        changed = {}
        for place in words:
            cell = column[place]
            kept = {found.start() for one in (_INDEXED_DOUBT, _ATTACHED_INDEX) for found in one.finditer(cell)}
            stops = {found.start() for found in pattern.finditer(cell)} - (kept if self._indexed else set())
            if stops:
                changed[place] = "".join("ʔ" if k in stops else letter for k, letter in enumerate(cell))
        if changed and self._choice == "auto":
            where = "" if edges else " inside a word"
            text = f"{language}: ?{where} is read as the glottal stop ʔ; if it marks doubt, pass --question-marks doubt"
            self._reading.note(text, self._lines[min(changed)], True)
        return changed

    def _at_edges(self, language: str, column: Mapping[int, str], words: Mapping[int, str], inner: int) -> bool:
        """A glottal stop stands beside a vowel, in a language that has no ʔ or a file that clearly mixes the two."""
        if self._segmented:
            return inner > 0
        if self._in_file < 3 and any("ʔ" in cell for cell in column.values()):
            return False
        found = [
            (place, bool(first), is_vowel((first or last).lower()))
            for place, word in words.items()
            for first, last in _EDGE_QUESTION.findall(_INDEXED_DOUBT.sub("", word))
        ]
        by_consonant = sum(not vowel for _, _, vowel in found)
        if not found or by_consonant > inner:
            return False
        both_edges = len({first for _, first, _ in found}) == 2
        if inner or self._in_file or (len(found) >= 3 and both_edges and 2 * len(found) > len(column)):
            return True
        example, line = column[found[0][0]], self._lines[found[0][0]]
        if len(found) >= 3 and 10 * len(found) >= len(column):
            cause = f"the ? of {len(found)} {language} words, such as {example!r}, may be doubt or a glottal stop"
            raise self._reading.error(cause, f"pass {_QUESTION_OPTION}", line)
        text = (
            f"{language} {example!r}: ? is read as doubt; for a glottal stop, write ʔ or pass --question-marks glottal"
        )
        self._reading.note(text, line, True)
        return False


def _with_apostrophes(
    reading: Reading, language: str, column: Mapping[int, str], lines: Sequence[int]
) -> dict[int, str]:
    """``kala 'fish'`` is a gloss, but ``ka 'ala'`` is two words in a language whose words start with apostrophes."""
    quoting = {place: cell for place, cell in column.items() if "'" in cell and re.search(r"\s'\w+'", cell)}
    if not quoting:
        return {}
    rest = " ".join(re.sub(rf"(?<=\s){SINGLE_QUOTED}|\(.*?\)", "", cell) for cell in column.values())
    starts_words, alphabet = bool(re.search(r"(?<![^\s,;])'\w", rest)), set(rest)
    changed, unclear = dict[int, str](), []
    for place, cell in quoting.items():
        quoted = re.findall(r"(?<=\s)'\w+'", cell)
        if fitting := [word for word in quoted if is_vowel(word[1]) and is_vowel(word[-2])]:
            unclear.append(place)
        for word in fitting if starts_words else ():
            if len(set(word) - alphabet) <= (len(rest) < 200):  # a few words may well lack a letter
                changed[place] = changed.get(place, cell).replace(word, as_letters(word))
    if changed:
        place = min(changed)
        reading.note(f"{language}: the apostrophes of {column[place]!r} are read as letters", lines[place], True)
    if unclear := [place for place in unclear if place not in changed]:
        text = f"{language} {column[unclear[0]]!r}: the quoted part is read as a gloss; for glottal stops, write ʔ or ʻ"
        reading.note(text, lines[unclear[0]], True)
    return changed


def _with_word_na(reading: Reading, language: str, column: Mapping[int, str]) -> dict[int, str]:
    """``NA`` is a word among words in capitals, unless it is as common as R's mark of a missing value."""
    places = [place for place, cell in column.items() if cell == "NA"]
    if not places or 2 * (sum(map(str.isupper, column.values())) - len(places)) <= len(column) - len(places):
        return {}
    is_word = len(places) <= max(2, len(column) // 100)
    reading.note(
        f"{language}: NA is read as {'a word, like the others in capitals' if is_word else 'no word'}", 0, True
    )
    return dict.fromkeys(places, as_letters("NA")) if is_word else {}


def respelled(
    reading: Reading, texts: Sequence[str], languages: Sequence[str], keep_case: bool
) -> tuple[Sequence[str], set[str]]:
    """The words as `segment` should see them, and the languages whose subscript digits are tones."""
    everything = "\n".join(texts)
    capitals = not keep_case and reading.options.capitals != "keep" and everything != everything.lower()
    if not capitals and not re.search("['1-4₀-₉]", everything):
        return texts, set()
    places: dict[str, list[int]] = defaultdict(list)
    for place, language in enumerate(languages):
        places[language].append(place)
    changed, tonal = list(texts), set()
    for language, own in places.items():
        words = [texts[place] for place in own]
        if reading.profile(language) or not any(words):
            continue
        text = written = "\0".join(words)
        if capitals and text != text.lower() and _capitals_are_spelling(reading, language, words):
            text = text.lower()
        if "'" in text and _apostrophes_are_stress(words):
            reading.note(f"{language}: its apostrophes are read as marks of stress", 0, True)
            text = text.replace("'", "ˈ")
        if _has_laryngeals(text):
            reading.note(f"{language}: h1, h2 and h3 are read as the laryngeals h₁, h₂ and h₃, not as tones")
            text = _LARYNGEAL.sub(lambda digit: chr(ord("₀") + int(digit[0])), text)
        elif _subscripts_are_tones(text, len(words)):
            tonal.add(language)
        if text != written:
            for place, word in zip(own, text.split("\0"), strict=False):
                changed[place] = word
    return changed, tonal


def with_tones_apart(sounds: Iterable[str]) -> tuple[str, ...]:
    return tuple(part for sound in sounds for part in _SUBSCRIPTS.split(sound) if part)


def _capitals_are_spelling(reading: Reading, language: str, texts: Sequence[str]) -> bool:
    """They are if they only start or fill words, unlike ``kVta``, and do not look like those of an ASCII code."""
    if reading.options.capitals == "lower":
        return True
    words = [text for text in texts if text != text.lower()]
    if _RECONSTRUCTED.match(language) or any(word.startswith("*") for word in words):
        return False
    if any(part[1:] != part[1:].lower() for word in words if not word.isupper() for part in re.split(r"[\s\-]", word)):
        return False
    letters = set(filter(str.isupper, "".join(words)))
    nearly_all = 10 * len(words) >= 9 * sum(map(bool, texts))
    if len(letters) > 2 and (nearly_all or len(words) >= _ENOUGH_CAPITALS or len(letters - _CODE_CAPITALS) > 1):
        reading.note(
            f"{language}: its capitals are read as small letters; if they are sounds, pass --capitals keep", 0, True
        )
        return True
    text = f"{language}: capitals, as in {words[0]!r}, are read as sounds of their own; if not, pass --capitals lower"
    reading.note(text, 0, len(words) > 2)
    return False


def _apostrophes_are_stress(texts: Sequence[str]) -> bool:
    """Stress is marked once in most words, never at the end, and also before a word's first consonant."""
    words = " ".join(texts).split()
    marked = [word for word in words if "'" in word]
    onsets = {word[1] for word in marked if word[0] == "'" and word[1:2].isalpha() and not is_vowel(word[1])}
    once = all(word.count("'") == 1 and word[-1] != "'" for word in marked)
    return bool(onsets) and once and 2 * len(marked) > len(words)


def _has_laryngeals(text: str) -> bool:
    """Whether every digit follows an h, and not only at the ends of words that are attested."""
    if not _LARYNGEAL.search(text) or re.search("[0-9]", _LARYNGEAL.sub("", text)):
        return False
    return bool(re.search(r"\*|[hH][1-4][^\0\s]", text))


def _subscripts_are_tones(text: str, words: int) -> bool:
    """Unlike an index, as in ``h₂`` or ``t₁``, a tone has two digits, or stands in most words."""
    runs = re.findall("(?<![hH₀-₉])[₀-₉]+", text)
    return any(len(run) > 1 for run in runs) or (len(runs) > 1 and 2 * len(runs) > words)
