"""A wordlist as a wide table: a cognate set in each row, a language in each column."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from etymon.errors import InputError
from etymon.io.layout.names import is_reserved
from etymon.io.wordlists.cells import parse_cell
from etymon.io.wordlists.source_columns import other_columns
from etymon.io.wordlists.wide_reader import NO_SET
from etymon.wordlist import Form, Note, Wordlist

Answers = Mapping[tuple[str, str], Sequence[str]]
"""The segments of a word, by its set and its language."""


def filled_table(wordlist: Wordlist, answers: Answers) -> list[Sequence[str]]:
    """The source's own table, with `answers` in their cells."""
    if wordlist.grid is None:
        raise InputError(
            "this is not a wide table", "give a set in each row and a language in each column", wordlist.source
        )
    header, rows, sets, places = wordlist.grid
    table = [list(row) for row in rows]
    row_of = dict(zip(sets, table, strict=True))
    for (name, language), segments in answers.items():
        if name not in row_of or language not in places:
            raise InputError(f"there is no cell for the set {name!r} in {language!r}", file=wordlist.source)
        row_of[name][places[language]] = " ".join(segments)
    return [header, *table]


def wide_table(wordlist: Wordlist) -> list[Sequence[str]]:
    """The header and rows, with segmented words. Words in no set go in rows with the id ``-``, by concept."""
    for language in wordlist.languages:
        if is_reserved(language):
            cause = f"a wide table would not read back a language named {language!r}"
            raise InputError(cause, "rename it, or write a LingPy wordlist", wordlist.source)
    words: dict[tuple[str, str], list[tuple[Form, int, int]]] = defaultdict(list)
    concepts: dict[str, str] = {}
    for form in wordlist.forms:
        for name, start, stop in form.sets or [(NO_SET, 0, len(form.segments))]:
            words[name, concepts.setdefault(name, form.concept) if form.sets else form.concept].append(
                (form, start, stop)
            )
    unknown = set(wordlist.unknown)
    for name, _ in wordlist.unknown:
        words.setdefault((name, concepts.get(name, "")), [])
    glosses = {row: wordlist.set_glosses.get(row[0]) or _shared_gloss(own, row[1]) for row, own in words.items()}
    shown = [True, wordlist.has_concepts, any(glosses.values())]
    table: list[Sequence[str]] = [[*_picked(["COGID", "CONCEPT", "GLOSS"], shown), *wordlist.languages]]
    for (name, concept), own in words.items():
        texts = defaultdict(list)
        for form, start, stop in own:
            texts[form.language].append(_word(form, start, stop, glosses[name, concept] or concept))
        cells = (", ".join(texts[of]) or ("?" if (name, of) in unknown else "-") for of in wordlist.languages)
        table.append([*_picked([name, concept, glosses[name, concept]], shown), *cells])
    return table


def _shared_gloss(words: Sequence[tuple[Form, int, int]], concept: str) -> str:
    """The commonest gloss of a row whose words all have one, unless the concept says it already."""
    glosses = Counter(form.gloss for form, _, _ in words)
    commonest = "" if not glosses or "" in glosses else glosses.most_common(1)[0][0]
    return "" if commonest == concept else commonest


def _picked(cells: Sequence[str], shown: Sequence[bool]) -> list[str]:
    return [cell for cell, wanted in zip(cells, shown, strict=True) if wanted]


def _word(form: Form, start: int, stop: int, row_gloss: str) -> str:
    """The part of a form that is in a set, with the rest in brackets."""
    before, word, after = (" ".join(form.segments[a:b]) for a, b in ((0, start), (start, stop), (stop, None)))
    gloss = form.gloss.translate(dict.fromkeys(map(ord, '"“”»'), "'")) if form.gloss != row_gloss else ""
    parts = (form.doubt, before and f"({before})", word, after and f"({after})", gloss and f"“{gloss}”")
    return " ".join(filter(None, parts))


def wide_losses(wordlist: Wordlist) -> list[Note]:
    """What a wide table cannot hold of this wordlist."""
    forms = wordlist.forms
    concepts: dict[str, str] = {}
    counts = {
        "mark as a loan": sum(form.loan for form in forms),
        "dialect": sum(bool(form.dialect) for form in forms),
        "tie between their sets": sum(len(form.sets) > 1 for form in forms),
        "sounds that are punctuation in a cell": sum(
            [entry.text for entry in parse_cell(text, True)] != [text] for text in (" ".join(f.segments) for f in forms)
        ),
        "morphemes outside each set, which stand in brackets": sum(
            any(m.stop - m.start < len(form.segments) for m in form.sets) for form in forms
        ),
        "concept, which is not the first of their set": sum(
            any(concepts.setdefault(m.set, form.concept) != form.concept for m in form.sets) for form in forms
        ),
    }
    losses = [f"{count} of the words lose their {what}" for what, count in counts.items() if count]
    if others := other_columns(wordlist):
        losses.append(f"the words lose their {', '.join(others)}")
    return [Note(f"in a wide table, {loss}; a LingPy wordlist or CLDF has room for it", 0, True) for loss in losses]
