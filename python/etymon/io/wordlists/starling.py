"""StarLing XML: a record for each etymology, with a field of free text for each language (thesis 3.1 and 4.6)."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.form_columns import FormColumns
from etymon.io.wordlists.notation import with_glottal_stops
from etymon.io.wordlists.segmentation import (
    check_cell,
    decide_transcription,
    note_remarks,
    split_words,
)
from etymon.io.wordlists.starling_fields import FieldWord, parse_field, plain_text
from etymon.wordlist import Wordlist

_NOT_A_LANGUAGE = re.compile(
    r"NUM|.*NUM(BER)?\d*|PROTO.*|.*MEAN.*|WORD|QUALITY|FU|SAMOYED|SAMM\d*|HELIMSKI|UEW.*|LIT(ERAT.*)?|REF(ER.*|S)?"
    r"|COMM(ENT.*)?|NOTES?|.*ETYM.*|SOURCES?|PAGES?|BIBL.*",
    re.IGNORECASE,
)
_DESCRIBES_NO_LANGUAGE = re.compile(r"meaning|comment|reference|etymolog|\bnotes?\b|number|literature", re.IGNORECASE)


class _Field(NamedTuple):
    text: str
    line: int


class _Record(NamedTuple):
    id: str
    fields: dict[str, _Field]


def read_starling(data: bytes, reading: Reading) -> Wordlist:
    """Each record is a cognate set. Forms are numbered from 1."""
    root = _parse(data, reading)
    records = _records(root, reading)
    languages = _languages(root, records, reading)
    found: list[tuple[_Record, str, int, FieldWord]] = []
    unknown = []
    fields = [(name, *record.fields[name]) for record in records for name in languages if name in record.fields]
    for language, text, line in fields:
        check_cell(reading, text, language, line)
    names, texts, lines = [one[0] for one in fields], [one[1] for one in fields], [one[2] for one in fields]
    respelled = iter(map(with_glottal_stops(reading, texts, names, lines).get, count(), texts))
    for record in records:
        indexes = _indexes()
        for language in filter(record.fields.__contains__, languages):
            text, line = next(respelled), record.fields[language].line
            if text == "?":
                unknown.append((record.id, language))
            for reflex in parse_field(text, indexes):
                note_remarks(reading, reflex, language, line)
                if reflex.text:
                    found.append((record, language, line, reflex))
    words = [
        (place, reflex, dialect)
        for place, (_, _, _, reflex) in enumerate(found)
        for dialect in reflex.dialects(apart=reading.options.dialects)
    ]
    rows = [place for place, _, _ in words]
    draft = FormColumns.of(
        rows, [reflex.written for _, reflex, _ in words], [found[k][1] for k in rows], [found[k][2] for k in rows]
    )
    reading.segmented = False
    decide_transcription(reading, draft.texts, draft.languages)
    split_words(reading, draft, [False] * len(rows), keep_case=True)
    draft.name([found[k][0].id for k in rows])
    draft.put_whole_words(found[k][0].id for k in rows)
    varieties: dict[str, dict[str, None]] = defaultdict(dict)
    for k, (_, reflex, dialect) in enumerate(words):
        draft.glosses[k], draft.doubts[k], draft.dialects[k] = reflex.gloss, reflex.doubt, dialect
        language = draft.languages[k]
        if dialect and reading.options.dialects:
            draft.languages[k] = f"{language}_{dialect}"
            reading.in_upa.update([draft.languages[k]] * (language in reading.in_upa))
        varieties[language][draft.languages[k]] = None
    meanings = {record.id: record.fields.get("MEANING") for record in records}
    return Wordlist(
        tuple(dict.fromkeys(name for language in languages for name in varieties.get(language, [language]))),
        draft.forms(),
        set_glosses={name: " ".join(plain_text(field.text).split()) for name, field in meanings.items() if field},
        unknown=() if reading.options.dialects else tuple(unknown),
    )


def _indexes() -> Iterator[str]:
    """?a, ?b, ... ?z, ?a1, ..."""
    return (f"?{letter}{lap or ''}" for lap in count() for letter in "abcdefghijklmnopqrstuvwxyz")


def _parse(data: bytes, reading: Reading) -> Any:
    from lxml import etree

    try:
        parser = etree.XMLParser(resolve_entities=False, no_network=True, encoding=reading.options.encoding)
        root = etree.fromstring(data, parser)
    except LookupError:
        raise reading.error(f"there is no encoding {reading.options.encoding!r}", "name another") from None
    except etree.XMLSyntaxError as error:
        remedy = "export or copy the file again, whole; if it is not UTF-8, pass --encoding"
        raise reading.error(f"the XML is broken or cut off ({error.msg})", remedy, error.lineno or 0) from None
    for entity in root.iter(etree.Entity):
        cause = f"the XML uses the entity {entity.text}, which is not expanded"
        raise reading.error(cause, "write out its text", entity.getparent().sourceline)
    return root


def _records(root: Any, reading: Reading) -> list[_Record]:
    records = []
    first_lines: dict[str, int] = {}
    for place, element in enumerate(root.iter("{*}record"), 1):
        fields: dict[str, _Field] = {}
        for field in element.iterchildren("{*}field"):
            name = field.get("name", "").strip()
            text = unicodedata.normalize("NFC", " ".join("".join(field.itertext()).split()))
            if text and not name:
                raise reading.error("a field has no name", 'write <field name="...">', field.sourceline)
            if text:
                earlier = fields.get(name)
                fields[name] = (
                    _Field(f"{earlier.text}; {text}", earlier.line) if earlier else _Field(text, field.sourceline)
                )
        name = element.get("id", "").strip() or fields.get("NUMBER", _Field(str(place), 0)).text
        if name in first_lines:
            cause = f"the record id {name!r} is repeated from line {first_lines[name]}"
            raise reading.error(cause, "give each record its own", element.sourceline)
        first_lines[name] = element.sourceline
        records.append(_Record(name, fields))
    if not records:
        raise reading.error("the XML has no <record> elements", "give an export of a StarLing database")
    return records


def _languages(root: Any, records: Sequence[_Record], reading: Reading) -> tuple[str, ...]:
    """The fields that hold words: by their names, by the file's list of fields, and by what they contain."""
    declared: Mapping[str, Any] = {field.get("name"): field for field in root.iterfind(".//{*}fields/{*}field")}
    values: dict[str, list[str]] = defaultdict(list)
    for record in records:
        for name, field in record.fields.items():
            values[name].append(field.text)

    def holds_words(name: str) -> bool:
        if _NOT_A_LANGUAGE.fullmatch(name):
            return False
        if name in declared:
            kind, description = (declared[name].findtext(f"{{*}}{part}", "") for part in ("type", "description"))
            if kind.strip() == "numeric" or _DESCRIBES_NO_LANGUAGE.search(description):
                return False
        sample = values[name][:50]
        return 2 * sum(map(_is_citation, sample)) <= len(sample)

    names = [name for name in dict.fromkeys([*declared, *values]) if name in values]
    usual = list(filter(holds_words, names))
    languages = reading.choose_languages(usual, [name for name in names if name not in usual])
    if others := [name for name in names if name not in usual and name not in languages]:
        reading.note(f"fields not read as languages (see --keep-language): {', '.join(others)}", 0, True)
    return languages


def _is_citation(text: str) -> bool:
    """Whether a field is a number, a page reference or a list of abbreviations such as "Fi Md Ko"."""
    bare = re.sub(r"""\([^()]*\)|"[^"]*"|'[^']*'""", "", text[:300]).strip()
    return re.fullmatch(r"[\d\s.,]+|[A-Z][a-z]( ?[A-Z][a-z])+|.*\d\d.*", bare) is not None
