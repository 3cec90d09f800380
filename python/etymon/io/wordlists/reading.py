"""What the readers of all formats share: the options, the notes, and the way from written words to sounds."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, starmap
from operator import attrgetter
from pathlib import Path
from sys import intern
from typing import Literal

from etymon import _core
from etymon.errors import InputError, known
from etymon.io.wordlists.cells import BLANK_WORDS, MAX_CELL_LENGTH, Entry, is_blank, is_plain, parse_cell
from etymon.io.wordlists.draft import Draft
from etymon.io.wordlists.statements import Statements
from etymon.phonetics import Profile, Transcription, detect_transcription, normalize, segment
from etymon.wordlist import BREAKS, GAP, Form, Note, Wordlist

MAX_LANGUAGES = 20_000
MAX_FORMS = 5_000_000
_SAMPLE = 1000  # cells that decide whether a file is segmented
_EVIDENCE = 40_000  # words that decide its transcription
_MARKS = frozenset(("", *BREAKS))
_RECONSTRUCTED = re.compile(r"(?i:proto|pre-)|\*|[Pp][A-Z]")
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!)|Err:5\d\d")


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


class Sounds(dict[str, str]):
    """The sound that each token of a segmented word stands for; empty for a token that is no sound."""

    def __missing__(self, token: str) -> str:
        sound = normalize(token)
        if "/" in sound.strip("/"):  # "source/sound"
            sound = sound.rpartition("/")[2]
        if sound in (GAP, "(", ")", "Ø", "∅"):
            sound = ""
        self[token] = sound = intern(sound)
        return sound


@dataclass
class Reading:
    """One run of a reader."""

    source: str
    options: Options
    files: list[Path] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    transcription: Transcription = "ipa"
    segmented: bool = True
    stated: Statements = field(default_factory=Statements)
    _sounds: Sounds = field(default_factory=Sounds)

    def note(self, text: str, line: int = 0, essential: bool = False) -> None:
        self.notes.append(Note(text, line, essential))

    def error(self, cause: str, remedy: str, line: int = 0) -> InputError:
        return InputError(cause, remedy, self.source, line)

    def choose_languages(self, languages: Iterable[str], others: Iterable[str] = ()) -> tuple[str, ...]:
        """The languages to read. `others` are columns that count as languages only if the user names them."""
        usual = tuple(dict.fromkeys(languages))
        choices = (*usual, *others)
        for name in filter(None, self.options.profiles):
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

    def decide_segmented(self, cells: Sequence[str], *, presumed: bool = False) -> bool:
        """Decide once whether `cells` have spaces between their sounds: by a vote, unless that is `presumed`."""
        if self.options.segmented is not None:
            self.segmented = self.options.segmented
            return self.segmented
        sample = cells[:: len(cells) // _SAMPLE + 1]
        spaced, solid, longest = 0, 0.0, 0
        for entry in chain.from_iterable(parse_cell(cell[:200]) for cell in sample):
            sizes = [_letters(piece) for piece in entry.text.split()]
            longest = max([longest, *sizes])
            if len(sizes) > 1 and min(sizes) <= 1 and max(sizes) <= 3:
                spaced += 1
            elif sum(sizes) >= 3:
                solid += 1
            elif sizes == [2]:  # weak evidence: "ai" may be one sound or two
                solid += 0.25
        self.segmented = (spaced > 0 or longest < 4) if presumed else spaced >= max(solid, 1)
        return self.segmented

    def decide_transcription(self, texts: Sequence[str], languages: Sequence[str]) -> None:
        """Take the user's or the file's transcription, or tell it from the words as the profiles respell them."""
        if given := self.options.transcription or self.stated.transcription:
            self.transcription = given
            return
        step = len(texts) // _EVIDENCE + 1
        sample = zip(texts[::step], map(self.profile, languages[::step]), strict=True)
        words = starmap(_respelled, sample) if self.options.profiles else texts[::step]
        self.transcription, evidence = detect_transcription(words)
        self.note(f"read as {self.transcription.upper()}: {evidence}" + f" in one word of {step}" * (step > 1))

    def entries(
        self, cells: Sequence[str], languages: Sequence[str], lines: Sequence[int], segmented: bool
    ) -> dict[int, list[Entry]]:
        """The entries of each cell that is more than a bare word, by its place. What is set aside is noted."""
        parsed = {}
        for place, cell in enumerate(cells):
            if len(cell) <= MAX_CELL_LENGTH and cell.isalpha() and cell not in BLANK_WORDS:
                continue  # most cells
            if cell and (len(cell) > MAX_CELL_LENGTH or not is_plain(cell) or is_blank(cell)):
                self.check_cell(cell, languages[place], lines[place])
                parsed[place] = parse_cell(cell, segmented)
                for entry in parsed[place]:
                    self.note_remarks(entry, languages[place], lines[place])
        return parsed

    def check_cell(self, cell: str, language: str, line: int) -> None:
        """Refuse a cell that is too long to be words, or that a spreadsheet has destroyed."""
        if len(cell) > MAX_CELL_LENGTH:
            cause = f"the {language} cell has {len(cell)} characters, and the limit is {MAX_CELL_LENGTH}"
            raise self.error(cause, "check for a missing delimiter", line)
        if _SPREADSHEET_ERROR.fullmatch(cell):
            cause = f"the {language} word is {cell}: a spreadsheet took it for a formula"
            raise self.error(cause, "restore the word in a cell formatted as text", line)

    def note_remarks(self, entry: Entry, language: str, line: int) -> None:
        if entry.warning:
            self.note(f"{language}: {entry.warning}", line, True)
        elif entry.text and entry.remarks:
            self.note(f"{language} {entry.text!r}: set aside {' '.join(entry.remarks)}", line)
        elif entry.remarks or (entry.gloss and not entry.text):
            remarks = " ".join(entry.remarks) or repr(entry.gloss)
            self.note(f"{language}: set aside {remarks}, which stands beside no word", line, True)

    def split(self, draft: Draft, segmented: Sequence[bool], *, keep_case: bool = False) -> None:
        """Fill in the segments of each text. A text that has only marks gets none, and a note."""
        sound, profiles = self._sounds.__getitem__, self.options.profiles
        capitalised = set() if keep_case or all(segmented) else self._capitalised(draft)
        for k, (text, spaced) in enumerate(zip(draft.texts, segmented, strict=True)):
            if spaced:
                sounds = tuple(map(sound, text.split()))
                if not _MARKS.isdisjoint(sounds):
                    sounds = without_stray_breaks(sounds)
            elif profiles and (profile := self.profile(draft.languages[k])):
                try:
                    sounds = without_stray_breaks(map(sound, profile.segment(text)))
                except InputError as error:
                    raise self.error(f"{draft.languages[k]}: {error.cause}", error.remedy, draft.lines[k]) from None
            else:
                sounds = segment(text.lower() if draft.languages[k] in capitalised else text, self.transcription)
            if not 0 < len(sounds) <= _core.MAX_WORD_LENGTH:
                if sounds:
                    cause = f"the {draft.languages[k]} word {text[:20]!r}... has {len(sounds)} segments"
                    remedy = f"the limit is {_core.MAX_WORD_LENGTH}; put commas between words and remarks in brackets"
                    raise self.error(cause, remedy, draft.lines[k])
                self.note(f"{draft.languages[k]} {text!r} has no sounds, and is set aside", draft.lines[k], True)
            draft.segments[k] = sounds

    def _capitalised(self, draft: Draft) -> set[str]:
        """The languages whose capitals are spelling: several letters, and unlike ``kVta`` starting or filling words."""
        initials: dict[str, set[str]] = defaultdict(set)
        symbolic = set()
        for text, language in zip(draft.texts, draft.languages, strict=True):
            if not text.islower() and text != text.lower():
                initials[language].update(filter(str.isupper, text))
                if not text.isupper() and any(word[1:] != word[1:].lower() for word in re.split(r"[\s\-]", text)):
                    symbolic.add(language)
        found = [
            name
            for name, letters in initials.items()
            if len(letters) > 2 and not (name in symbolic or _RECONSTRUCTED.match(name) or self.profile(name))
        ]
        for name in found:
            self.note(f"{name}: its capitals are read as small letters", 0, True)
        return set(found)

    def profile(self, language: str) -> Profile | None:
        """The orthography profile of a language, or the one for all."""
        return self.options.profiles.get(language, self.options.profiles.get(None))

    def sound(self, token: str) -> str:
        """The sound of one token of a segmented word, or nothing."""
        return self._sounds[token]

    def finish(self, wordlist: Wordlist) -> Wordlist:
        """Check the limits, and add what this reading knows."""
        forms = wordlist.forms
        if len(forms) > MAX_FORMS:
            raise self.error(f"the data has {len(forms)} words, and the limit is {MAX_FORMS}", "split it by family")
        if not forms and not wordlist.unknown:
            raise self.error("there are no words here", "check that rows of words follow the header")
        sounds: set[str] = set().union(*map(attrgetter("segments"), forms))
        if len(sounds) > _core.MAX_SOUNDS:
            cause = f"the data has {len(sounds)} different sounds, and the limit is {_core.MAX_SOUNDS}"
            raise self.error(cause, "check that the words are split into single sounds, or pass --unsegmented")
        if self.segmented and self.options.profiles and "form" not in wordlist.roles:
            raise self.error(
                "the words are already segmented, so a profile does not apply", "leave it out, or pass --unsegmented"
            )
        if self.segmented:
            self._note_unsplit(forms, {sound for sound in sounds if _letters(sound) >= 4 and "." not in sound})
        return replace(
            wordlist,
            transcription=self.transcription,
            unknown=(*wordlist.unknown, *(cell for cell in self.stated.unknown if cell[1] in wordlist.languages)),
            notes=tuple(sorted(self.notes, key=lambda note: note.line)),
            source=self.source,
            files=tuple(self.files),
            segmented=self.segmented,
        )

    def _note_unsplit(self, forms: Sequence[Form], suspects: set[str]) -> None:
        for form in forms if suspects else ():
            if len(form.segments) == 1 and form.segments[0] in suspects:
                text = f"{form.language} {form.text!r} is read as one sound, as the other words are segmented"
                self.note(text, form.line, True)


def _respelled(text: str, profile: Profile | None) -> str:
    try:
        return "".join(profile.segment(text)) if profile else text
    except InputError:
        return ""  # it is refused when it is split, where its line is known


def without_stray_breaks(sounds: Iterable[str]) -> tuple[str, ...]:
    """Drop empty tokens, and each ``+`` or ``_`` that does not stand between two sounds."""
    kept: list[str] = []
    for sound in sounds:
        if sound and (sound not in BREAKS or (kept and kept[-1] not in BREAKS)):
            kept.append(sound)
    return tuple(kept[:-1] if kept and kept[-1] in BREAKS else kept)


def _letters(text: str) -> int:
    return sum(unicodedata.category(character) in ("Ll", "Lu", "Lo") for character in text)
