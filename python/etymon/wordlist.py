"""The one data model: forms, the cognate sets they belong to, and where each came from."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, compress, repeat
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.errors import InputError, known, some
from etymon.garbage_collection import garbage_collection_paused
from etymon.layout import Layout
from etymon.phonetics import Transcription, normalize, segment
from etymon.phonetics.features import CustomFeatures, FeatureTable, describe_with, feature_table
from etymon.phonetics.schemas import Schema
from etymon.phonetics.sound import Sound
from etymon.phonetics.table import SoundTable
from etymon.recipes import digest_of
from etymon.results import Provenance, Row, Tabular

__all__ = ["Form", "Membership", "Note", "Wordlist"]

GAP = "-"
BREAKS = ("+", "_")
"""The segments that part morphemes and words."""
_PROTO = re.compile(r"^\*|(?<![^\W_])(?i:proto)|^(PIE|PAN|PAn|PMP|POc|PPn|PGmc|PU|PFU|PST|PTB)$")
_NAMING_LANGUAGES = ("source", "target", "language", "languages", "pair", "pairs", "outgroup", "ancestor", "daughter")


def morphemes(segments: Sequence[str], breaks: Container[str] = BREAKS) -> list[tuple[int, int]]:
    """The start and stop of each stretch of a word between `breaks`."""
    places = [k for k, sound in enumerate(segments) if sound in breaks]
    return list(zip([0, *(k + 1 for k in places)], [*places, len(segments)], strict=True))


def typed_word(word: str | Sequence[str], transcription: Transcription) -> tuple[str, ...]:
    """The segments of a word that is given as its sounds, or as text with or without spaces between them."""
    if isinstance(word, str):
        word = word.split() if len(word.split()) > 1 else segment(word.strip(), transcription)
    segments = tuple(map(normalize, word))
    if not 1 <= len(segments) <= _core.MAX_WORD_LENGTH:
        raise InputError(f"a word has {len(segments)} segments", f"a word needs 1 to {_core.MAX_WORD_LENGTH}")
    if GAP in segments or "" in segments:
        raise InputError(f"the word {' '.join(segments)!r} has a gap or an empty segment", "give only its sounds")
    return segments


class Membership(NamedTuple):
    """The judgement that ``segments[start:stop]`` of a form belongs to a cognate set."""

    set: str
    start: int
    stop: int


class Form(NamedTuple):
    """One word of one language.

    Attributes:
        segments: NFC sounds, never empty; ``+`` parts morphemes and ``_`` words.
        sets: Nothing for a loan or an unjudged word, one whole-word membership, or one for each judged morpheme.
        concept: The meaning slot of a wordlist; empty in a dictionary.
        doubt: The source's question mark: ``?``, or ``?a`` for a mark shared with the other ``?a`` words of the set.
        text: The word as the source wrote it, with the asterisk of a reconstruction.
        line: Its line or row in the source, or 0.
        cells: Its cells under `Wordlist.columns`, kept to be written back.
        donor: The language that a loan is from, where the source names it.
    """

    id: str
    language: str
    segments: tuple[str, ...]
    sets: tuple[Membership, ...] = ()
    concept: str = ""
    gloss: str = ""
    doubt: str = ""
    loan: bool = False
    dialect: str = ""
    text: str = ""
    line: int = 0
    cells: tuple[str, ...] = ()
    donor: str = ""


class Note(NamedTuple):
    """Something that reading decided, set aside or found odd. An `essential` note is shown by every command."""

    text: str
    line: int = 0
    essential: bool = False

    def __str__(self) -> str:
        return f"line {self.line}: {self.text}" if self.line else self.text


class Grid(NamedTuple):
    """A wide table as its source had it, kept to be written back: a set for each row, a language for each column."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    sets: Sequence[str]
    languages: Mapping[str, int]


class Word(NamedTuple):
    """What gets aligned: a form, or the morpheme of it that belongs to a set."""

    form: Form
    set: str
    start: int
    stop: int

    @property
    def segments(self) -> tuple[str, ...]:
        return self.form.segments[self.start : self.stop]


@dataclass(frozen=True)
class Encoded:
    """Words as the core sees them. Each id in `corpus` indexes one of the tuples; -1 is no set or no concept."""

    corpus: _core.Corpus
    words: tuple[Word, ...]
    sounds: tuple[str, ...]
    languages: tuple[str, ...]
    sets: tuple[str, ...]
    concepts: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Wordlist(Tabular):
    """The words of a language family, with or without cognate judgements.

    Attributes:
        languages: In the source's order; a language may have no forms.
        set_glosses: The meanings of cognate sets, where the source gives them.
        unknown: The (set, language) cells that the source marks with a lone ``?``.
        columns: The source's own column names, for a table with one form a row.
        source: The name of the source, for messages.
        files: Every file that was read. No output may replace one.
        segmented: Whether the source had split its words into sounds.
        roles: Which of `columns` gave the ``id``, ``language``, ``concept``, ``tokens``, ``cognates`` and so on.
        wordless: The rows under `columns` that hold no word, as forms without segments, kept to be written back.
        grid: The source, if it was a wide table.
        features: The user's own features of sounds.
        families: The family of each language, where the source names it.
        spelled: The languages that have only a spelling, and no transcription.
        respelled: Those that the source has in the UPA, and this wordlist in the IPA.
        aliases: The name of each language by another that may be given for it, such as its id in CLDF.
        layout: Where the source kept its words, if it was one table.
        placed: The ids of the forms whose sets `find_cognates` gave them, and not the user.
        provenance: How it was read, or made from another wordlist.
    """

    languages: tuple[str, ...]
    forms: tuple[Form, ...]
    transcription: Literal["ipa", "upa"] = "ipa"
    set_glosses: Mapping[str, str] = field(default_factory=dict)
    unknown: tuple[tuple[str, str], ...] = ()
    notes: tuple[Note, ...] = ()
    columns: tuple[str, ...] = ()
    source: str = ""
    files: tuple[Path, ...] = ()
    segmented: bool = True
    roles: Mapping[str, str] = field(default_factory=dict)
    wordless: tuple[Form, ...] = ()
    grid: Grid | None = None
    features: CustomFeatures = field(default_factory=dict)
    families: Mapping[str, str] = field(default_factory=dict)
    spelled: tuple[str, ...] = ()
    respelled: tuple[str, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    layout: Layout | None = None
    placed: frozenset[str] = field(default=frozenset(), compare=False)
    provenance: Provenance = field(default_factory=Provenance, compare=False)

    def __repr__(self) -> str:
        return f"<Wordlist: {len(self.forms)} forms in {len(self.languages)} languages>"

    @cached_property
    def digest(self) -> str:
        """A hash of all that a result can rest on. Where the words were read from plays no part."""
        forms = self.forms

        def each(name: str) -> Iterator[Any]:
            return map(attrgetter(name), forms)

        texts = ("\t".join(each(name)) for name in ("id", "language", "concept", "gloss", "doubt"))
        segments = "\t".join(map(" ".join, each("segments")))
        spelt = {own: repr([*map(tuple, own)]) for own in set(each("sets"))}
        sets = "".join(map(spelt.__getitem__, each("sets")))
        loans = [(form.id, form.donor) for form in compress(forms, each("loan"))]
        cells = "\n".join(map("\t".join, each("cells"))) if "alignment" in self.roles else ""
        features = {sound: dict(values) for sound, values in self.features.items()}
        rest = (self.languages, self.transcription, dict(self.set_glosses), self.unknown, dict(self.families), features)
        return digest_of(*texts, segments, sets, cells, repr((loans, self.spelled, self.reconstructed, rest)))

    def language_id(self, name: str) -> int:
        """The place of a language in `languages`; an unknown name is refused with the nearest ones."""
        return self.languages.index(known(self.aliases.get(name, name), self.languages, "language", self.source))

    def without_aliases(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Those arguments of a function or a command that name languages, with each language by its own name."""

        def named(value: Any) -> Any:
            if type(value) in (list, tuple):
                return type(value)(map(named, value))
            return self.aliases.get(value, value) if isinstance(value, str) else value

        return {key: named(value) for key, value in arguments.items() if key in _NAMING_LANGUAGES}

    def spelling_notes(self, languages: Container[str] | None = None) -> tuple[str, ...]:
        """A caution for a result that rests on the sounds of these languages, or of all, if some are only spelled."""
        names = [name for name in self.spelled if languages is None or name in languages]
        if not names:
            return ()
        text = f"only a spelling is given for {some(names, 10)}, so letters stand in for sounds"
        return (f"{text}; --profile can respell them",)

    def language_pairs(self, pairs: Iterable[tuple[str, str]]) -> list[tuple[int, int]]:
        """The ids of each pair of language names. One pair given in place of a list of them is refused."""
        ids = []
        for pair in pairs:
            if isinstance(pair, str) or len(pair) != 2:
                raise InputError(f"{pair!r} is not a pair of languages", "give a list such as [(source, target)]")
            ids.append((self.language_id(pair[0]), self.language_id(pair[1])))
        return ids

    @property
    def has_cognates(self) -> bool:
        return any(form.sets for form in self.forms)

    @property
    def has_concepts(self) -> bool:
        return any(form.concept for form in self.forms)

    @cached_property
    def reconstructed(self) -> tuple[str, ...]:
        """The languages most of whose words have an asterisk."""
        starred = Counter([form.language for form in self.forms if form.text[:1] == "*"])
        sizes = Counter(map(attrgetter("language"), self.forms)) if starred else starred
        return tuple(name for name in self.languages if 2 * starred[name] > sizes[name])

    @cached_property
    def proto_languages(self) -> tuple[str, ...]:
        """The languages that their names or their asterisks mark as reconstructed."""
        return tuple(name for name in self.languages if _PROTO.search(name) or name in self.reconstructed)

    def require_cognates(self) -> None:
        """Refuse a wordlist that has no cognate judgements."""
        if not self.has_cognates:
            remedy = "add a COGID column, or find them with `etymon cognates`"
            if self.layout and self.layout.rows == "meanings":
                remedy = "find them with `etymon cognates`, or pass --rows sets if the words of each row are cognate"
            raise InputError("the data has no cognate sets", remedy, self.source)

    def cognate_words(self, source: str, target: str) -> list[tuple[Word, Word]]:
        """The word pairs of two languages, in the order of `Corpus.cognates`; two languages with none are refused."""
        ids = self.encoded.corpus.cognates(self.language_id(source), self.language_id(target)).tolist()
        if not ids:
            raise InputError(f"{source} and {target} share no cognate set", "choose another pair", self.source)
        return [(self.encoded.words[s], self.encoded.words[t]) for s, t in ids]

    def describe(self, sound: str) -> Sound:
        """The phonetics of a sound as this wordlist means it: by its transcription and the user's own features."""
        return describe_with(sound, self.transcription, self.features)

    @cached_property
    def sound_table(self) -> SoundTable:
        """The table of `encoded.sounds`."""
        return SoundTable(self.encoded.sounds, self.transcription, self.features)

    @property
    def phonetics(self) -> tuple[Sound, ...]:
        """The phonetics of `encoded.sounds`."""
        return self.sound_table.phonetics

    def feature_table(self, schema: Schema = "full") -> FeatureTable:
        """The features of `encoded.sounds`."""
        return feature_table(self.encoded.sounds, self.transcription, schema=schema, custom=self.features)

    @cached_property
    def encoded(self) -> Encoded:
        """One word for each membership, and one for each form in no set, in the order of `forms`."""
        parts = ((form, *own) for form in self.forms for own in form.sets or [("", 0, len(form.segments))])
        return self.encode(map(tuple.__new__, repeat(Word), parts))  # twice as fast as calling Word

    @garbage_collection_paused()
    def encode(self, words: Iterable[Word]) -> Encoded:
        """Turn words of this wordlist into integers. Sounds are numbered in sorted order."""
        words = tuple(words)
        segments = [form.segments[start:stop] for form, _, start, stop in words]
        lengths = np.fromiter(map(len, segments), np.int32, len(words))
        for bad in np.flatnonzero((lengths == 0) | (lengths > _core.MAX_WORD_LENGTH))[:1]:
            form = words[bad].form
            cause = f"the {form.language} word {form.id!r} has {lengths[bad]} segments"
            raise InputError(cause, f"a word needs 1 to {_core.MAX_WORD_LENGTH}", self.source, form.line)
        tokens = list(chain.from_iterable(segments))
        sounds = tuple(sorted(set(tokens)))
        if len(sounds) > _core.MAX_SOUNDS:
            cause = f"the data has {len(sounds)} different sounds, and the limit is {_core.MAX_SOUNDS}"
            raise InputError(cause, "check that the words are split into single sounds", self.source)
        set_names, concept_names = [word.set for word in words], [word.form.concept for word in words]
        sets, concepts = (tuple(filter(None, dict.fromkeys(names))) for names in (set_names, concept_names))
        corpus = _core.Corpus(
            sounds=_numbered(tokens, sounds),
            lengths=lengths,
            languages=_numbered([word.form.language for word in words], self.languages),
            sets=_numbered(set_names, sets),
            concepts=_numbered(concept_names, concepts),
            language_count=len(self.languages),
        )
        return Encoded(corpus, words, sounds, self.languages, sets, concepts)

    def rows(self) -> list[Row]:
        return [
            {
                "id": form.id,
                "language": form.language,
                "concept": form.concept,
                "segments": " ".join(form.segments),
                "sets": " ".join(membership.set for membership in form.sets),
                "doubt": form.doubt,
                "loan": form.loan,
            }
            for form in self.forms
        ]


def _numbered(values: Sequence[str], names: Sequence[str]) -> NDArray[np.int32]:
    ids = {"": -1} | {name: i for i, name in enumerate(names)}
    try:
        return np.fromiter(map(ids.__getitem__, values), np.int32, len(values))
    except KeyError as error:
        raise InputError(f"a form names {error.args[0]!r}, which the wordlist does not list") from None
