"""What a table has no cell for, stated in comments such as ``# transcription: upa``."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from urllib.parse import quote, unquote

from etymon.io.wordlists.mixed_transcriptions import by_language, upa_beside_ipa
from etymon.phonetics import Transcription, detect_transcription
from etymon.phonetics.transcription import ENOUGH_WORDS
from etymon.wordlist import Wordlist

_STATEMENT = re.compile(
    r"# ?(transcription|all languages|unknown word|spelling only|concepts): *(.*?)\s*", re.IGNORECASE
)


@dataclass
class Statements:
    """What the comments of a file have said."""

    transcription: Transcription | None = None
    languages: list[str] = field(default_factory=list)
    unknown: list[tuple[str, str]] = field(default_factory=list)
    spelled: list[str] = field(default_factory=list)
    has_concepts: bool = False

    def take(self, comment: str) -> None:
        """Any other comment is ignored."""
        if not (match := _STATEMENT.fullmatch(comment)):
            return
        subject, values = match[1].lower(), list(map(unquote, match[2].split()))
        if subject == "all languages":
            self.languages = values
        elif subject == "concepts":
            self.has_concepts = values == ["listed"]
        elif subject == "spelling only":
            self.spelled = values
        elif subject == "unknown word" and len(values) == 2:
            self.unknown.append((values[0], values[1]))
        elif subject == "transcription" and match[2].lower() in ("ipa", "upa"):
            self.transcription = "upa" if match[2].lower() == "upa" else "ipa"


def transcription_statement(wordlist: Wordlist) -> list[str]:
    """Nothing where the symbols themselves tell the transcription, and every language has one."""
    forms = wordlist.forms
    usual, _, against = detect_transcription(map("".join, set(map(attrgetter("segments"), forms))))
    mixed = None
    if against >= ENOUGH_WORDS:
        words = by_language(("".join(form.segments) for form in forms), map(attrgetter("language"), forms))
        mixed = upa_beside_ipa(words, usual)
    if mixed is None:
        told = usual == wordlist.transcription
    else:  # reading would respell all but these
        told = wordlist.transcription == "ipa" and mixed <= {*wordlist.proto_languages, *wordlist.spelled}
    spelled = [f"# spelling only: {_spelled(wordlist.spelled)}"] * bool(wordlist.spelled)
    return [f"# transcription: {wordlist.transcription}"] * (not told) + spelled


def language_statement(wordlist: Wordlist) -> list[str]:
    """Nothing where the words name all the languages in their order."""
    named = tuple(dict.fromkeys(form.language for form in wordlist.forms))
    return [] if named == wordlist.languages else [f"# all languages: {_spelled(wordlist.languages)}"]


def concept_statement(wordlist: Wordlist) -> list[str]:
    """Nothing unless the concepts are the glosses of the sets, as those that stand in for a dictionary's are."""
    glosses = wordlist.set_glosses
    alike = all(form.concept == glosses.get(form.sets[0].set) for form in wordlist.forms if form.sets)
    return ["# concepts: listed"] * (bool(glosses) and alike)


def unknown_statements(wordlist: Wordlist) -> list[str]:
    """The set and the language of each lone ``?``."""
    return [f"# unknown word: {_spelled(cell)}" for cell in wordlist.unknown]


def _spelled(names: Iterable[str]) -> str:
    return " ".join(re.sub(r"""[\s%,;|"']""", lambda match: quote(match[0]), name) for name in names)
