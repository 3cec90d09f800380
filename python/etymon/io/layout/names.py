"""The names under which tables give their columns. Of several names for one role, the earliest listed wins."""

import re
from collections.abc import Mapping, Sequence

LONG = {
    "id": "id",
    "language": "doculect language taxon taxa doculects languages language_name language_id lect variety lang",
    "concept": "concept concepts gloss meaning concept_name parameter parameter_id concept_id concepticon_gloss "
    "english english_gloss translation",
    "tokens": "tokens segments tokenized_counterpart ipatokens",
    "form": "ipa phonemic phonetic form transcription word counterpart value entry words forms orthography "
    "reflex lexeme spelling",
    "alignment": "alignment",
    "cognates": "cogids partial_cognates partial_ids cogid cognate_id cognateset_id cognate_set cognacy cognate_class "
    "cognate cognates cog set_id set",
    "set names": "set_names",
    "slices": "segment_slices",
    "set gloss": "set_gloss",
    "gloss": "word_gloss",
    "doubt": "doubt doubtful doubt_mark",
    "loan": "loan",
    "dialect": "dialect",
}
"""A table with one form a row."""

WIDE = {
    "id": "cogid cognate_id cognateset_id cognate_set set_id set id # #id number № index etymon etymology",
    "concept": "concept concepts parameter parameter_id concept_id",
    "gloss": "gloss glosses meaning meanings translation sense english_gloss definition word item",
    "remarks": "note notes comment comments remark remarks source sources reference references literature page "
    "concepticon_id concepticon_gloss pos",
}
"""A table with one language a column: all the columns that are not listed here."""


_REMARK_WORDS = (
    "note notes comment comments remark remarks source sources reference references ref refs citation bibliography "
    "page pages gloss glosses meaning meanings translation definition semantic category domain pos speech etymology "
    "loan loans loanword borrowed borrowing checked status confidence date speaker informant concepticon swadesh url"
)
_ASPECTS = (
    "cog cogid cognate cognates cognacy cognateset cognateclass",
    "orthography orthographic spelling",
    "form forms word",
    "phonetic",
    "ipa phonemic transcription",
)
"""What a column may give of a language: its cognate classes, and then its words, from the least useful."""


def words_of(name: str) -> list[str]:
    """The words of a column's name, in lower case."""
    return re.findall(r"[^\W\d_]+", name.lower())


def is_remark(name: str) -> bool:
    """Whether a name such as ``Notes on Maori`` or ``Gloss (Spanish)`` is not that of a language."""
    return not set(words_of(name)).isdisjoint(_REMARK_WORDS.split())


def split_aspect(name: str) -> tuple[str, int | None]:
    """``Finnish (IPA)`` as the language and the place of its last word in `_ASPECTS`, if it is there."""
    match = re.fullmatch(r"(?:(.*?)[\s_(\-]+)?((?i:cognate[ _])?[A-Za-z]+)\)?", name)
    for rank, aspects in enumerate(_ASPECTS):
        if match and key(match[2]) in aspects.split():
            return match[1] or "", rank
    return name, None


def key(name: str) -> str:
    """A column's name without its case, spaces and punctuation."""
    return re.sub(r"[\s_.\-]", "", name).casefold()


def find_roles(header: Sequence[str], names: Mapping[str, str]) -> dict[str, int]:
    """The place in `header` of each role that it has."""
    places = {key(name): place for place, name in reversed(list(enumerate(header)))}
    found = {role: [places[k] for k in map(key, aliases.split()) if k in places] for role, aliases in names.items()}
    return {role: candidates[0] for role, candidates in found.items() if candidates}


def is_long(header: Sequence[str]) -> bool:
    """Whether a header is that of a table with one form a row."""
    return "language" in find_roles(header, LONG)


def is_partial(name: str) -> bool:
    """Whether a column of cognate ids has one id for each morpheme."""
    return key(name).endswith("ids") or key(name).startswith("partial")
