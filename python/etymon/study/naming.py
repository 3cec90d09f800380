"""Naming a word by what it is, so that a decision finds it again after rows were inserted and the ids have shifted."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from etymon.errors import InputError
from etymon.wordlist import Form, Wordlist

_ROW_NUMBER = re.compile(r"(line-)?\d+")  # what a wide table without meanings has for concepts


@dataclass(frozen=True)
class WordName:
    """A word as the source has it, before any correction.

    Attributes:
        concept: Its concept, or else its gloss. Without one, any will do.
        id: It decides only between homonyms, if their number has changed and the source has ids of its own.
        homonym: Which it is of the words that are alike in all else, counted from 1, and how many those are.
    """

    language: str
    spelling: str
    concept: str = ""
    id: str = ""
    homonym: tuple[int, int] = (1, 1)

    def __str__(self) -> str:
        return f"{self.language} {self.spelling}" + f" ‘{self.concept}’" * bool(self.concept)


def _bare(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(text.split()))


class Lexicon:
    """The forms of a wordlist by id, and by language and spelling."""

    def __init__(self, wordlist: Wordlist) -> None:
        self._wide = wordlist.layout is not None and wordlist.layout.languages_in != "one-column"
        self._own_ids = wordlist.layout is None or "id" in wordlist.roles
        self._by_id = {form.id: form for form in wordlist.forms}
        self._spelled = defaultdict[tuple[str, str], list[Form]](list)
        for form in wordlist.forms:
            for spelling in {_bare("".join(form.segments)), _bare(form.text)}:
                self._spelled[form.language, spelling].append(form)

    def form(self, word: str | WordName) -> Form:
        """The form with this id or name."""
        if isinstance(word, str):
            if word not in self._by_id:
                raise InputError(f"no word has the id {word!r}", "`etymon check --json` lists the words")
            return self._by_id[word]
        found, (place, count) = self.matches(word), word.homonym
        if len(found) == count and 0 < place <= count:
            return found[place - 1]
        for form in (form for form in found if self._own_ids and form.id == word.id):
            return form
        if not found:
            raise InputError(f"the data has no word {word}", "decide again, or restore the word")
        raise InputError(f"the data has {word} {len(found)} times, not {count}", "decide again")

    def matches(self, word: WordName) -> list[Form]:
        spelled, concept = self._spelled.get((word.language, _bare(word.spelling)), []), _bare(word.concept)
        return [form for form in spelled if not concept or concept in (_bare(form.concept), _bare(form.gloss))]

    def name(self, word: str | WordName) -> str | WordName:
        """The name of the form with this id. A name stays as it is, and so does the id of no form."""
        if isinstance(word, WordName) or word not in self._by_id:
            return word
        form = self._by_id[word]
        concept = "" if self._wide and _ROW_NUMBER.fullmatch(form.concept) else form.concept
        parts = form.language, "".join(form.segments), concept or form.gloss
        alike = [other.id for other in self.matches(WordName(*parts))]
        return WordName(*parts, form.id, (alike.index(form.id) + 1, len(alike)))


_lexicons = WeakKeyDictionary[Wordlist, Lexicon]()


def lexicon_of(wordlist: Wordlist) -> Lexicon:
    """It is made once for a wordlist, since every edit applies all decisions anew."""
    if wordlist not in _lexicons:
        _lexicons[wordlist] = Lexicon(wordlist)
    return _lexicons[wordlist]
