"""What the names of columns suggest. Of several names for one role, the earliest listed wins."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache

_MEANINGS_ABROAD = (
    "bedeutung glosse glosa significado sentido sens signification glose arti makna значение перевод 词义 词项"
)

LONG = {
    "id": "id",
    "language": "doculect language taxon taxa doculects languages language_name language_id lect variety lang "
    "sprache lengua idioma língua langue bahasa язык 语言",
    "concept": "concept concepts gloss meaning concept_name parameter parameter_id concept_id concepticon_gloss "
    f"english english_gloss translation glosses meanings feature_id feature concepto {_MEANINGS_ABROAD}",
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
    "doubt": "doubt doubtful doubt_mark uncertain",
    "loan": "loan loanword borrowed borrowing is_loan",
    "donor": "donor donor_language loan_source borrowed_from",
    "dialect": "dialect",
    "family": "family language_family",
}
"""A table with one form a row."""

WIDE = {
    "set": "cogid cognate_id cognateset_id cognate_set set_id set set_no set_number etymon_id etymology_id",
    "id": "id # #id number № index",
    "concept": "concept concepts parameter parameter_id concept_id concepto",
    "gloss": f"gloss glosses meaning meanings translation sense english_gloss definition word item {_MEANINGS_ABROAD}",
}
"""A table with one language a column."""

CLASSES, GLOSSES, REMARKS = "classes", "gloss", "skip"
WORDS = ("spelling", "romanization", "value", "form", "phonetic", "ipa")
"""The ways in which a column may give words, from the least useful."""

_ASPECTS = {
    REMARKS: "note notes comment comments remark remarks source sources reference references ref refs citation "
    "bibliography literature page pages semantic category domain pos speech loan loans loanword borrowed borrowing "
    "field topic section type "
    "checked status confidence date speaker informant consultant concepticon url audio recording pinyin tone tones "
    "frequency etymology scientific example examples plural anmerkung anmerkungen quelle notas fuente remarques",
    CLASSES: "# cog cogn cogid cognate cognates cognacy cognateset cognateclass class classes set code",
    GLOSSES: "gloss glosses meaning meanings translation definition concept swadesh prompt stimulus",
    "ipa": "ipa phonemic transcription tokens segments",
    "phonetic": "phonetic pronunciation",
    "romanization": "romanization romanisation transliteration",
    "spelling": "orthography orthographic spelling orth ortho script",
    "form": "form forms word words reflex item lexeme",
    "value": "value",
}
_ASPECT_OF = {word: aspect for aspect, words in _ASPECTS.items() for word in words.split()}
_FILLERS = ("id", "no", "nr", "number", "of", "on", "in", "for")

GLOSS_LANGUAGES = (
    "english", "eng", "spanish", "español", "castellano", "french", "français", "portuguese", "português", "german",
    "deutsch", "indonesian", "malay", "swahili", "tokpisin", "bislama", "vietnamese",
)  # fmt: skip
"""Languages in which meanings are often given."""
OTHER_SCRIPTS = ("russian", "русский", "chinese", "mandarin", "hindi", "nepali", "thai", "japanese")
"""More of them. In Latin letters they are transcribed, and so are languages of the list."""

ABOUT_LANGUAGES = re.compile(
    r"iso(639\d?)?(code)?|glottocode|(language)?(code|id)|subgroup|branch|lat(itude)?|lon(gitude)?|notes|comments?"
    r"|totals?|sources|references?|informants?|consultants?|locality|abbreviation"
)
"""The `key` of a label that is no meaning, beside cells that say something of each language."""

RECONSTRUCTION = re.compile(r"(?i:proto|etym(on|a|ology)$|reconstruct)|\*")
"""The start of the name of a column of proto-forms."""


def plain_name(name: str) -> str:
    """The name of a language or a meaning, whatever its case, its spaces and a stray stop or comma at its end."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(" .,;:") or name


def words_of(name: str) -> list[str]:
    """The words of a column's name, in lower case."""
    return re.findall(r"[^\W\d_]+|#(?!\d)", name.lower())


def aspect_of(name: str) -> str:
    """What a name such as ``Basic orthography`` or ``Notes on Maori`` says that a column gives, if anything."""
    found = {_ASPECT_OF.get(word) for word in words_of(name)}
    return next((aspect for aspect in _ASPECTS if aspect in found), "")


def split_aspect(name: str) -> tuple[str, str]:
    """``Finnish (IPA)`` or ``cog_Finnish`` as the language, if any, and the aspect, if any."""
    if not (aspect := aspect_of(name)):
        return name, ""
    parts = list(re.finditer(r"[^\W_]+|#", name))
    own = [part for part in parts if part[0].lower() not in _ASPECT_OF and part[0].lower() not in _FILLERS]
    language = name[own[0].start() : own[-1].end()] if own else ""
    return language + ")" * (language.count("(") > language.count(")")), aspect


def key(name: str) -> str:
    """A column's name without its case, spaces and punctuation."""
    return re.sub(r"[\s_.\-]", "", name).casefold()


@cache
def _keys(aliases: str) -> tuple[str, ...]:
    return tuple(map(key, aliases.split()))


def find_roles(header: Sequence[str], names: Mapping[str, str]) -> dict[str, int]:
    """The place in `header` of each role that it has."""
    places = {key(name): place for place, name in reversed(list(enumerate(header)))}
    found = {role: [places[k] for k in _keys(aliases) if k in places] for role, aliases in names.items()}
    return {role: candidates[0] for role, candidates in found.items() if candidates}


def role_of(name: str, names: Mapping[str, str]) -> str:
    """The role that one name has, if any."""
    own = key(name)
    return next((role for role, aliases in names.items() if own in _keys(aliases)), "")


def is_reserved(name: str) -> bool:
    """Whether a wide table's column of this name would be taken for something else than a language of that name."""
    return bool(role_of(name, WIDE) or aspect_of(name.replace("#", ""))) or role_of(name, LONG) == "language"


def is_partial(name: str) -> bool:
    """Whether a column of cognate ids has one id for each morpheme."""
    return key(name).endswith("ids") or key(name).startswith("partial")
