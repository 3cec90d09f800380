"""The way from the text of cells to sounds, which the readers of all formats share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import chain, compress, count, filterfalse
from operator import attrgetter
from sys import intern

from etymon import _core
from etymon.errors import InputError, some
from etymon.io.wordlists.cells import BLANK_WORDS, MAX_CELL_LENGTH, CellWord, is_blank, is_plain, parse_cell
from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.form_columns import FormColumns
from etymon.io.wordlists.mixed_transcriptions import by_language, upa_beside_ipa
from etymon.io.wordlists.notation import respelled, with_letters_marked, with_tones_apart
from etymon.io.wordlists.spellings import note_spellings
from etymon.phonetics import Profile, describe, detect_transcription, normalize, segment
from etymon.phonetics.segmentation import is_vowel
from etymon.phonetics.transcription import ENOUGH_WORDS
from etymon.wordlist import BREAKS, GAP, Form

_SAMPLE = 1000  # cells that decide whether a file is segmented
_EVIDENCE = 40_000  # words that decide its transcription
_MARKS = frozenset(("", *BREAKS))
_OTHER_SCRIPT = re.compile("(?![βγδεθχφϑәө])[\u0370-\u1cff\u1f00-\u1fff\u3040-\u9fff\uac00-\ud7ff]")
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!)|Err:5\d\d")


class TokenSounds(dict[str, str]):
    """The sound that each token of a segmented word stands for; empty for a token that is no sound."""

    def __missing__(self, token: str) -> str:
        sound = normalize(token)
        if "/" in sound.strip("/"):  # "source/sound", perhaps in a group such as a.N/ŋ
            parts = sound.split(".") if sound.count("/") > 1 or "." not in sound.partition("/")[2] else [sound]
            targets = (part.rpartition("/")[2] for part in parts)  # a ? here is a sound that is not known
            sound = ".".join(filter(None, (target if target == "?" else self[target] for target in targets)))
        sound = sound.lstrip("*")
        if sound in (GAP, "(", ")", "Ø", "∅"):
            sound = ""
        self[token] = sound = intern(sound)
        return sound


def decide_segmented(reading: Reading, cells: Sequence[str], *, presumed: bool = False) -> bool:
    """Decide once whether `cells` have spaces between their sounds: by a vote, unless that is `presumed`."""
    if reading.options.segmented is not None:
        reading.segmented = reading.options.segmented
        return reading.segmented
    sample = cells[:: len(cells) // _SAMPLE + 1]
    spaced, solid, longest, letters = 0, 0.0, 0, cache(_letters)
    for entry in chain.from_iterable(parse_cell(cell[:200]) for cell in sample):
        sizes = list(map(letters, entry.text.split()))
        longest = max([longest, *sizes])
        if len(sizes) > 1 and min(sizes) <= 1 and max(sizes) <= 3:
            spaced += 1
        elif sum(sizes) >= 3:
            solid += 1
        elif sizes == [2]:  # weak evidence: "ai" may be one sound or two
            solid += 0.25
    reading.segmented = (spaced > 0 or longest < 4) if presumed else spaced >= max(solid, 1)
    return reading.segmented


def decide_transcription(reading: Reading, texts: Sequence[str], languages: Sequence[str]) -> None:
    """Take the user's or the file's transcription, or tell it from the words as the profiles respell them.

    Each language may have its own, or only a spelling.
    """
    if given := reading.options.transcription or reading.stated.transcription:
        reading.transcription = given
        return
    if reading.options.presumed:
        reading.transcription = reading.options.presumed
    else:
        _detect(reading, texts, languages)
    if not reading.segmented:
        note_spellings(reading, by_language(texts, languages))


def _detect(reading: Reading, texts: Sequence[str], languages: Sequence[str]) -> None:
    if reading.options.profiles:
        texts = list(map(_by_profile, texts, map(reading.profile, languages)))
    step = len(texts) // _EVIDENCE + 1
    usual, evidence, against = detect_transcription(texts[::step])
    mixed = upa_beside_ipa(by_language(texts, languages), usual) if against * step >= ENOUGH_WORDS else None
    reading.transcription, reading.in_upa = (usual, set()) if mixed is None else ("ipa", mixed)
    if reading.transcription == usual:
        reading.note(f"read as {usual.upper()}: {evidence}" + f" in one word of {step}" * (step > 1))


def parse_cells(
    reading: Reading, cells: Sequence[str], languages: Sequence[str], lines: Sequence[int], segmented: bool
) -> dict[int, list[CellWord]]:
    """The entries of each cell that is more than a bare word, by its place. What is set aside is noted."""
    marked = with_letters_marked(reading, cells, languages, lines, segmented)
    # Each different cell is looked at once, and most are letters alone.
    distinct = set(cells)
    odd = {cell for cell in filterfalse(str.isalpha, distinct) if cell and (not is_plain(cell) or is_blank(cell))}
    odd |= BLANK_WORDS
    if max(map(len, distinct), default=0) > MAX_CELL_LENGTH:
        odd |= {cell for cell in distinct if len(cell) > MAX_CELL_LENGTH}
    parsed = {}
    for place in sorted({*marked, *compress(count(), map(odd.__contains__, cells))}):
        check_cell(reading, cells[place], languages[place], lines[place])
        parsed[place] = parse_cell(marked.get(place, cells[place]), segmented)
        for entry in parsed[place]:
            note_remarks(reading, entry, languages[place], lines[place])
    return parsed


def check_cell(reading: Reading, cell: str, language: str, line: int) -> None:
    """Refuse a cell that is too long to be words, or that a spreadsheet has destroyed."""
    if len(cell) > MAX_CELL_LENGTH:
        cause = f"the {language} cell has {len(cell)} characters, and the limit is {MAX_CELL_LENGTH}"
        raise reading.error(cause, "check for a missing delimiter", line)
    if _SPREADSHEET_ERROR.fullmatch(cell):
        cause = f"the {language} word is {cell}: a spreadsheet took it for a formula"
        raise reading.error(cause, "restore the word in a cell formatted as text", line)


def note_remarks(reading: Reading, entry: CellWord, language: str, line: int) -> None:
    if entry.warning:
        reading.note(f"{language}: {entry.warning}", line, True)
    elif entry.text and entry.remarks:
        reading.note(f"{language} {entry.text!r}: set aside {' '.join(entry.remarks)}", line)
    elif entry.remarks or (entry.gloss and not entry.text):
        remarks = " ".join(entry.remarks) or repr(entry.gloss)
        reading.note(f"{language}: set aside {remarks}, which stands beside no word", line, True)


def split_words(reading: Reading, draft: FormColumns, segmented: Sequence[bool], *, keep_case: bool = False) -> None:
    """Fill in the segments of each text. A text that has only marks gets none, and a note."""
    sound, profiles, in_upa = TokenSounds().__getitem__, reading.options.profiles, reading.in_upa
    glottal = reading.options.question_marks != "doubt" and " ? " in f" {' '.join(compress(draft.texts, segmented))} "
    tokens = TokenSounds({"?": "ʔ"} if glottal else {}).__getitem__
    texts: Sequence[str] = draft.texts
    tonal, short = set[str](), []
    split, as_spaced = dict[str, tuple[str, ...]](), dict[str, tuple[str, ...]]()  # equal words share their sounds
    if not all(segmented):
        unspaced = ["" if spaced else text for text, spaced in zip(texts, segmented, strict=True)]
        texts, tonal = respelled(reading, unspaced, draft.languages, keep_case)
    for k, (text, spaced) in enumerate(zip(texts, segmented, strict=True)):
        if spaced:
            if (sounds := as_spaced.get(text := draft.texts[k])) is None:
                sounds = tuple(map(tokens, text.split()))
                as_spaced[text] = sounds = sounds if _MARKS.isdisjoint(sounds) else without_stray_breaks(sounds)
            if 0 < len(sounds) < 4 and len(sounds[0]) > 1:
                short.append(k)
        elif profiles and (profile := reading.profile(draft.languages[k])):
            try:
                sounds = without_stray_breaks(map(sound, profile.segment(text.lstrip("*"))))
            except InputError as error:
                own = compress(texts, (reading.profile(name) is profile for name in draft.languages))
                lacking = profile.lacking(word.lstrip("*") for word in set(own))
                remedy = f"add a row for each of {some(lacking, 60)}" if len(lacking) > 1 else error.remedy
                raise reading.error(f"{draft.languages[k]}: {error.cause}", remedy, draft.lines[k]) from None
        else:
            if in_upa and draft.languages[k] in in_upa:
                sounds = segment(text.lstrip("*"), "upa")
            else:
                sounds = split.get(text) or split.setdefault(text, segment(text.lstrip("*"), reading.transcription))
            if tonal and draft.languages[k] in tonal:
                sounds = with_tones_apart(sounds)
            if " " in text and reading.options.segmented is None and (parts := _spaced_out(text, reading)):
                reading.note(
                    f"{draft.languages[k]} {text!r} is read as segmented, unlike the other words", draft.lines[k]
                )
                sounds = without_stray_breaks(map(tokens, parts))
        if not 0 < len(sounds) <= _core.MAX_WORD_LENGTH:
            if sounds:
                cause = f"the {draft.languages[k]} word {text[:20]!r}... has {len(sounds)} segments"
                remedy = f"the limit is {_core.MAX_WORD_LENGTH}; put commas between words and remarks in brackets"
                raise reading.error(cause, remedy, draft.lines[k])
            reading.note(f"{draft.languages[k]} {text!r} has no sounds, and is set aside", draft.lines[k], True)
        draft.segments[k] = sounds
    if glottal:
        reading.note("the token ? is read as the glottal stop ʔ; to keep it, pass --question-marks doubt", 0, True)
    if short and reading.options.segmented is None:
        _split_unspaced(reading, draft, short)


def _kinds(text: str, reading: Reading) -> list[str]:
    """Whether each sound of a text is a consonant, a vowel, a tone or something else."""
    return [describe(sound, reading.transcription).type for sound in segment(text, reading.transcription)]


def _spaced_out(text: str, reading: Reading) -> list[str]:
    """The tokens of ``h a l`` among unsegmented words; nothing for a phrase of short words, such as ``i a``."""
    tokens = text.split()
    if len(tokens[0]) > 4 or len(tokens[-1]) > 4:
        return []
    kinds = [_kinds(token.lstrip("*"), reading) for token in tokens]
    single = all(len(own) <= 2 and len(set(own)) <= 1 for own in kinds)
    return tokens if single and ["consonant"] in kinds else []


def _split_unspaced(reading: Reading, draft: FormColumns, places: Sequence[int]) -> None:
    """Split ``hal`` among segmented words. ``ai`` or ``tʃ`` is one sound, and so is whatever is one in other words."""
    is_whole = cache(partial(_is_whole_word, reading=reading))
    long = (k for k in places if min(map(len, draft.segments[k]), default=0) > 1)
    found = {k for k in long if all(map(is_whole, draft.segments[k]))}
    known = set().union(*(sounds for k, sounds in enumerate(draft.segments) if k not in found)) if found else set()
    for k in sorted(found):
        sounds = segment(text := " ".join(draft.segments[k]), reading.transcription)
        if not known.issuperset(draft.segments[k]) and len(sounds) <= _core.MAX_WORD_LENGTH:
            draft.segments[k] = sounds
            reading.note(
                f"{draft.languages[k]} {text!r} has no spaces, and is read as {' '.join(sounds)!r}", draft.lines[k]
            )


def _is_whole_word(token: str, reading: Reading) -> bool:
    if "." in token or not is_vowel(token) or (_letters(token) < 2 and token.isalpha()):
        return False
    kinds = set(_kinds(token, reading))
    return "vowel" in kinds and not kinds.isdisjoint(("consonant", "tone"))


def check_sounds(reading: Reading, forms: Sequence[Form], written: bool) -> None:
    """Refuse too many sounds, and a profile that nothing was split by. `written` says that there are written forms."""
    for text in dict.fromkeys(text for profile in reading.options.profiles.values() for text in profile.notes):
        reading.note(text, 0, True)
    sounds: set[str] = set().union(*map(attrgetter("segments"), forms))
    if len(sounds) > _core.MAX_SOUNDS:
        cause = f"the data has {len(sounds)} different sounds, and the limit is {_core.MAX_SOUNDS}"
        raise reading.error(cause, "check that the words are split into single sounds, or pass --unsegmented")
    if foreign := set(filter(_OTHER_SCRIPT.match, sounds)):
        counts = Counter(
            [form.language for form in forms if form.segments[0] in foreign and form.segments[-1] in foreign]
        )
        sizes = Counter(map(attrgetter("language"), forms)) if counts else counts
        reading.spelled += [name for name, found in counts.items() if 2 * found > sizes[name]]
    if reading.segmented and reading.options.profiles and not written:
        raise reading.error(
            "the words are already segmented, so a profile does not apply", "leave it out, or pass --unsegmented"
        )
    if reading.segmented:
        _note_unsplit(reading, forms, {sound for sound in sounds if _letters(sound) >= 4 and "." not in sound})


def _note_unsplit(reading: Reading, forms: Sequence[Form], suspects: set[str]) -> None:
    for form in forms if suspects else ():
        if len(form.segments) == 1 and form.segments[0] in suspects:
            text = f"{form.language} {form.text!r} is read as one sound, as the other words are segmented"
            reading.note(text, form.line, True)


def _by_profile(text: str, profile: Profile | None) -> str:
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
