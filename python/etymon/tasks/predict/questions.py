"""Which words are asked for, and the cognates that each is to be predicted from."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from etymon.tasks.predict.result import Cognate
from etymon.wordlist import Wordlist


class Question(NamedTuple):
    language: str
    cognates: Sequence[Cognate]
    set: str = ""
    gloss: str = ""


def questions_of(table: Wordlist, cells: Iterable[tuple[str, str]]) -> list[Question]:
    """A question for each (set, language), with the set's words in the other languages."""
    cognates: defaultdict[str, list[Cognate]] = defaultdict(list)
    concepts: dict[str, str] = {}
    for word in table.encoded.words:
        if word.set:
            cognates[word.set].append(Cognate(word.form.language, word.segments))
            concepts.setdefault(word.set, word.form.concept)
    return [
        Question(
            language,
            [cognate for cognate in cognates[name] if cognate.language != language],
            name,
            table.set_glosses.get(name) or concepts.get(name, ""),
        )
        for name, language in cells
    ]


def gaps(table: Wordlist, languages: Iterable[str]) -> list[tuple[str, str]]:
    """The (set, language) cells of these languages that hold no word."""
    filled = {(word.set, word.form.language) for word in table.encoded.words}
    names = dict.fromkeys([*table.encoded.sets, *(name for name, _ in table.unknown)])
    return [
        (name, language) for language in dict.fromkeys(languages) for name in names if (name, language) not in filled
    ]
