"""What looks odd in a wordlist: doubtful letters, and languages that have too little to compare."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, islice

import numpy as np

from etymon.io.layout.names import key, plain_name
from etymon.recipes import recorded
from etymon.results import Provenance, Row, Tabular
from etymon.wordlist import Form, Note, Wordlist

LITTLE_OVERLAP = 10
"""Two languages that share fewer cognate sets than this are reported."""

_RARE, _ENOUGH_FOR_RARE = 2, 2000  # a symbol is rare if it occurs twice or less among 2,000 or more
_LISTED = 5
_FIRST_WORDS = 9
_WORD = re.compile(r"\b[a-z]{2,}\b")
_WORDING = 5  # the first words of a note, less its particulars, tell its kind
_PARTICULARS = re.compile(r"""(?<!\w)'.*?'(?!\w)|".*?"|\(.*?\)|\[.*?\]|(?<=set aside ).*""")
_LOOK_ALIKES = (
    *("aаα", "cс", "eе", "hһ", "iі", "jј", "kкκ", "oоο", "pрρ", "sѕ", "vν", "xх", "yу", "əǝә", "ɛεє", "ɣγ", "ɸφф"),
    *("ʒӡȝ", "ɜз", "βß", "θϑ", "ɵө", "ŋη", "ː:", "ʼ'’ʹ′", "ʔɁ?"),
)


@dataclass(frozen=True)
class Check(Tabular):
    """What was read, with a row for each language, and `notes` on what was decided, set aside or found odd."""

    wordlist: Wordlist
    notes: tuple[Note, ...]
    provenance: Provenance = field(default_factory=Provenance)

    def rows(self) -> list[Row]:
        return [
            {
                "language": language,
                "words": len(forms),
                "sets": len({membership.set for form in forms for membership in form.sets}),
                "in no set": sum(not form.sets for form in forms),
                "doubtful": sum(bool(form.doubt) for form in forms),
                "sounds": len(set(chain.from_iterable(form.segments for form in forms))),
                "first word": " ".join(forms[0].segments) if forms else "",
            }
            for language, forms in _by_language(self.wordlist).items()
        ]

    def first_words(self) -> list[Row]:
        """The first words as they were read, from the first few rows or meanings."""
        forms = self.wordlist.forms
        firsts = [list(islice(group, 3)) for _, group in islice(groupby(forms, lambda f: f.concept or f.sets[:1]), 6)]
        return [
            {
                "line": form.line,
                "language": form.language,
                "meaning": form.concept or form.gloss,
                "written": form.text,
                "sounds": " ".join(form.segments),
                "sets": " ".join(one.set for one in form.sets) + form.doubt + "loan" * form.loan,
            }
            for form in islice(chain.from_iterable(firsts), _FIRST_WORDS)
        ]

    def kinds(self) -> list[list[Note]]:
        """The notes grouped by what they say, whichever words, languages and numbers they say it of."""
        names = {word for language in self.wordlist.languages for word in _WORD.findall(language)}
        kinds = defaultdict(list)
        for note in self.notes:
            words = _WORD.findall(_PARTICULARS.sub(" ", note.text[:500]))
            kinds[tuple(islice((word for word in words if word not in names), _WORDING))].append(note)
        return sorted(kinds.values(), key=lambda notes: not notes[0].essential)


@recorded
def check(wordlist: Wordlist) -> Check:
    """Look a wordlist over. The notes are those of reading and those found here, in the order of their lines."""
    notes = [*wordlist.notes, *_odd_sounds(wordlist), *_odd_languages(wordlist), *_little_overlap(wordlist)]
    provenance = Provenance({"transcription": wordlist.transcription})
    return Check(wordlist, tuple(sorted(notes, key=lambda note: note.line)), provenance)


def _by_language(wordlist: Wordlist) -> dict[str, list[Form]]:
    forms: dict[str, list[Form]] = {language: [] for language in wordlist.languages}
    for form in wordlist.forms:
        forms[form.language].append(form)
    return forms


def _odd_sounds(wordlist: Wordlist) -> Iterator[Note]:
    """One note for each odd symbol or sound, at the first line that has it."""
    counts = Counter(chain.from_iterable(form.segments for form in wordlist.forms))
    symbols: Counter[str] = Counter()
    holders = defaultdict(list)
    for sound, count in counts.items():
        for symbol in dict.fromkeys(unicodedata.normalize("NFD", sound)):
            symbols[symbol] += count
            holders[symbol].append(sound)
    findings: dict[str, list[str]] = {}
    for group in _LOOK_ALIKES:
        usual, *others = sorted(group, key=lambda symbol: -symbols[symbol])
        for symbol in filter(symbols.get, others):
            findings[f"{_named(symbol)} looks like the commoner {_named(usual)}, but is another sound"] = holders.pop(
                symbol
            )
    explained = set(chain.from_iterable(findings.values()))
    for sound in [sound for sound in counts if sound not in explained]:
        phonetics = wordlist.describe(sound)
        if phonetics.type == "unknown" or phonetics.unread:
            what = f"the mark {_named(phonetics.unread[0])}" if phonetics.unread else _named(sound)
            finding = f"{what} is not known in {wordlist.transcription.upper()}, and gives a sound of its own"
            findings.setdefault(finding, []).append(sound)
            explained.add(sound)
    for symbol, sounds in holders.items() if counts.total() >= _ENOUGH_FOR_RARE else ():
        if symbols[symbol] <= _RARE and explained.isdisjoint(sounds):
            findings[f"{_named(symbol)} is rare"] = sounds

    places = defaultdict(list)
    suspects = set(chain.from_iterable(findings.values()))
    for form in wordlist.forms if suspects else ():
        for sound in suspects.intersection(form.segments):
            places[sound].append(form)
    for finding, sounds in findings.items():
        first, *rest = sorted(
            {form.id: form for sound in sounds for form in places[sound]}.values(), key=lambda f: f.line
        )
        lines = [str(line) for line in dict.fromkeys(form.line for form in rest)]
        more = f"; {len(rest)} more, on line{'s' * (len(lines) > 1)} {_some(lines)}" if rest else ""
        yield Note(f"{first.language} {first.text or ' '.join(first.segments)!r}: {finding}{more}", first.line)


def _named(symbol: str) -> str:
    if len(symbol) > 1:
        return repr(symbol)
    shown = "◌" + symbol if unicodedata.combining(symbol) else symbol
    return f"{shown} (U+{ord(symbol):04X} {unicodedata.name(symbol, 'unnamed').lower()})"


def _some(items: Sequence[str]) -> str:
    return ", ".join(items[:_LISTED]) + (", ..." if len(items) > _LISTED else "")


def _odd_languages(wordlist: Wordlist) -> Iterator[Note]:
    names: dict[str, str] = {}
    lexicons: dict[frozenset[object], list[str]] = defaultdict(list)
    for language, forms in _by_language(wordlist).items():
        if plain_name(other := names.setdefault(key(language), language)) != plain_name(language):
            yield Note(f"{other!r} and {language!r} are read as two languages", forms[0].line if forms else 0)
        lexicons[frozenset((form.segments, form.sets) for form in forms)].append(language)
    for lexicon, languages in lexicons.items():
        if not lexicon:
            yield Note(f"there are no words of {', '.join(languages)}")
        elif len(languages) > 1 and len(lexicon) > 1:
            yield Note(f"{' and '.join(languages)} have the same words")


def _little_overlap(wordlist: Wordlist) -> Iterator[Note]:
    """For each language, the later ones with which it shares few sets."""
    if not wordlist.has_cognates:
        yield Note("there are no cognate sets; `etymon cognates` finds them")
        return
    numbers = {language: number for number, language in enumerate(wordlist.languages)}
    members = defaultdict(set)
    sets_of = defaultdict(set)
    for form in wordlist.forms:
        for membership in form.sets:
            members[membership.set].add(numbers[form.language])
            sets_of[numbers[form.language]].add(membership.set)
    if len(members) < LITTLE_OVERLAP:
        yield Note(f"there are fewer than {LITTLE_OVERLAP} cognate sets, so every pair of languages has little overlap")
    arrays = {name: np.fromiter(languages, np.int32) for name, languages in members.items()}
    attested = np.zeros(len(numbers), bool)
    attested[list({numbers[form.language] for form in wordlist.forms})] = True
    threshold = LITTLE_OVERLAP if len(members) >= LITTLE_OVERLAP else 1
    for language in np.flatnonzero(attested).tolist():
        partners = [arrays[name] for name in sets_of[language]] or [np.zeros(0, np.int32)]
        shared = np.bincount(np.concatenate(partners), minlength=len(numbers))
        few = np.flatnonzero((shared < threshold) & attested)
        if len(few := few[few > language]):
            fewest = few[np.argsort(shared[few], kind="stable")][: _LISTED + 1]
            listed = _some([f"{wordlist.languages[other]} ({shared[other]})" for other in fewest])
            others = f"{len(few)} languages: " if len(few) > _LISTED else ""
            yield Note(f"{wordlist.languages[language]} shares few cognate sets with {others}{listed}")
