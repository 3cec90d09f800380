"""What the readers of all formats share: the options, the notes and the limits."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from etymon.errors import InputError, known
from etymon.io.layout.names import plain_name
from etymon.io.wordlists.comments import Statements
from etymon.layout import Layout
from etymon.phonetics import Profile, Transcription
from etymon.wordlist import Note, Wordlist

MAX_LANGUAGES = 20_000
MAX_FORMS = 5_000_000


@dataclass(frozen=True)
class Options:
    """The arguments of `etymon.read`."""

    transcription: Transcription | None = None
    encoding: str | None = None
    profiles: Mapping[str | None, Profile] = field(default_factory=dict)
    segmented: bool | None = None
    sheet: str | None = None
    form_column: str | None = None
    cognate_column: str | None = None
    set_ids: Literal["auto", "global", "concept"] = "auto"
    dialects: bool = False
    keep_languages: Sequence[str] = ()
    drop_languages: Sequence[str] = ()
    question_marks: Literal["auto", "doubt", "glottal"] = "auto"
    capitals: Literal["auto", "keep", "lower"] = "auto"
    layout: Layout = field(default_factory=Layout)
    sounds: frozenset[str] = frozenset()
    """Those that the user's features describe."""
    is_part: bool = False
    """Of several that are joined, so a language that an option names may be in another."""
    presumed: Transcription | None = None
    """The transcription of a part, as all the parts together show it."""


@dataclass
class Reading:
    """One run of a reader."""

    source: str
    options: Options
    files: list[Path] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    transcription: Transcription = "ipa"
    in_upa: set[str] = field(default_factory=set)
    """The languages that are in the UPA, where the source is in the IPA."""
    segmented: bool = True
    stated: Statements = field(default_factory=Statements)
    sheet: str = ""
    spelled: list[str] = field(default_factory=list)
    aliases: Mapping[str, str] = field(default_factory=dict)

    def note(self, text: str, line: int = 0, essential: bool = False) -> None:
        self.notes.append(Note(text, line, essential))

    def error(self, cause: str, remedy: str, line: int = 0) -> InputError:
        return InputError(cause, remedy, self.source, line)

    def is_own_letter(self, symbol: str, language: str) -> bool:
        """Whether the user's features or profile make a sound of a symbol."""
        profile = self.profile(language)
        return symbol in self.options.sounds or (profile is not None and profile.is_sound(symbol))

    def choose_languages(self, languages: Iterable[str], others: Iterable[str] = ()) -> tuple[str, ...]:
        """The languages to read. `others` are columns that count as languages only if the user names them."""
        usual = tuple(dict.fromkeys(languages))
        choices = (*usual, *others)
        if aliases := {key: name for key, name in self.aliases.items() if key not in choices}:
            self.options = replace(
                self.options,
                profiles={name and aliases.get(name, name): one for name, one in self.options.profiles.items()},
                keep_languages=[aliases.get(name, name) for name in self.options.keep_languages],
                drop_languages=[aliases.get(name, name) for name in self.options.drop_languages],
            )
        for name in () if self.options.is_part else filter(None, self.options.profiles):
            known(name, choices, "language", self.source)
        keep, drop = (
            {known(unicodedata.normalize("NFC", name), choices, "language", self.source) for name in names}
            for names in (self.options.keep_languages, self.options.drop_languages)
        )
        chosen = tuple(name for name in (choices if keep else usual) if name not in drop and (name in keep or not keep))
        if len(chosen) > MAX_LANGUAGES:
            cause = f"the data has {len(chosen)} languages, and the limit is {MAX_LANGUAGES}"
            raise self.error(cause, "check that the right column names the language")
        return chosen

    def profile(self, language: str) -> Profile | None:
        """The orthography profile of a language, or the one for all."""
        return self.options.profiles.get(language, self.options.profiles.get(None))

    def check_size(self, wordlist: Wordlist) -> None:
        """Refuse too many words, or none."""
        forms = wordlist.forms
        if len(forms) > MAX_FORMS:
            raise self.error(f"the data has {len(forms)} words, and the limit is {MAX_FORMS}", "split it by family")
        if not forms and not wordlist.unknown:
            raise self.error("there are no words here", "check that rows of words follow the header")

    def finish(self, wordlist: Wordlist) -> Wordlist:
        """Check the limits, and add what this reading knows."""
        self.check_size(wordlist)
        spelled = {*wordlist.spelled, *self.spelled, *self.stated.spelled}
        wordlist = replace(
            wordlist,
            spelled=tuple(name for name in wordlist.languages if name in spelled and not self.profile(name)),
            aliases={key: name for key, name in self.aliases.items() if key not in wordlist.languages},
        )
        firsts: dict[str, str] = {}
        for name in wordlist.languages:
            if (first := firsts.setdefault(plain_name(name), name)) != name:
                self.note(
                    f"{first!r} and {name!r} are read as two languages; if they are one, name them alike", 0, True
                )
        self.notes[:0] = (Note(text, 0, True) for text in wordlist.spelling_notes())
        return replace(
            wordlist,
            transcription=self.transcription,
            unknown=(*wordlist.unknown, *(cell for cell in self.stated.unknown if cell[1] in wordlist.languages)),
            notes=tuple(sorted(self.notes, key=lambda note: note.line)),
            source=self.source,
            files=tuple(self.files),
            segmented=self.segmented,
        )
