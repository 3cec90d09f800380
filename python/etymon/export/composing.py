"""Which parts a result has, and their order in one document."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from etymon.errors import InputError, known
from etymon.export.changes import branches, changes
from etymon.export.citing import counted
from etymon.export.correspondences import correspondences
from etymon.export.dictionary import Remarks, dictionary, loans
from etymon.export.document import Block, Document, Heading, Paragraph, line
from etymon.export.laws import laws, title_of
from etymon.study import Analysis, Study
from etymon.tasks.changes import Changes
from etymon.tasks.laws import Laws
from etymon.tasks.reconstruct import ProtoLanguage, Reconstruction
from etymon.version import __version__

Result: TypeAlias = Study | Analysis | Reconstruction | Changes | Laws

_TITLES = {
    "correspondences": "Sound correspondences",
    "changes": "Sound changes",
    "laws": "Sound laws of language pairs",
    "dictionary": "Etymological dictionary",
}
PARTS = tuple(_TITLES)
"""In the order of the document."""


def document_of(
    result: Result, parts: Collection[str] | None = None, *, starred: Collection[str] | None = None
) -> Document:
    """The document of a result. A `Study` computes only what these parts need.

    Args:
        parts: Some of `PARTS`; by default all that the result has. A reconstruction has all but the laws.
        starred: For `Changes` or `Laws`, the languages whose words take an asterisk, such as a wordlist's
            `proto_languages`. By default the ancestor of changes does, and a word that has one in the data.
    """
    if not isinstance(result, Result):
        raise InputError(
            f"a {type(result).__name__} makes no document", "give a study, a reconstruction, changes or laws"
        )
    own = ["changes"] if isinstance(result, Changes) else ["laws"] if isinstance(result, Laws) else list(PARTS)
    own = [part for part in own if part != "laws" or not isinstance(result, Reconstruction)]
    chosen = {
        known(part, own, "part of this document") for part in ([parts] if isinstance(parts, str) else parts or own)
    }
    if isinstance(result, Changes):
        title = f"Sound changes from {result.ancestor} to {result.daughter}"
        return Document(title, list(changes(result, [result.ancestor] if starred is None else starred)))
    if isinstance(result, Laws):
        return Document(f"Sound laws, {title_of(result)}", list(laws(result, starred or (), brief=False)))

    wordlist = result.wordlist
    about = (
        f"Made by etymon {__version__} from {counted(len(wordlist.forms), 'word')} of "
        f"{counted(len(wordlist.languages), 'language')}"
    )
    blocks: list[Block] = [Paragraph(line(about, f" in {Path(wordlist.source).name}" * bool(wordlist.files), "."))]
    if not isinstance(result, Reconstruction) and result.cognates:
        blocks.append(Paragraph(line("The words that the data leaves unjudged were put into cognate sets by etymon.")))
    for part in (part for part in PARTS if part in chosen):
        blocks += [Heading(1, _TITLES[part])] * (len(chosen) > 1)
        blocks += _part(result, part, 1 + (len(chosen) > 1))
    return Document("Comparative phonology and etymologies" if len(chosen) > 1 else _TITLES[chosen.pop()], blocks)


def _part(result: Study | Analysis | Reconstruction, part: str, level: int) -> Iterator[Block]:
    """Its headings start at this level."""
    if part == "laws" and not isinstance(result, Reconstruction):
        yield from () if result.laws else [Paragraph(line("No pair of related languages was studied."))]
        for found in result.laws:
            yield Heading(level, title_of(found))
            yield from laws(found, result.wordlist.proto_languages, brief=True)
        return
    history = result if isinstance(result, Reconstruction) else result.reconstruction
    families = history.families if history else ()
    remarks = _remarks(result) if part == "dictionary" and families and not isinstance(result, Reconstruction) else {}
    writers: dict[str, Callable[[ProtoLanguage], Iterable[Block]]] = {
        "correspondences": correspondences,
        "changes": lambda family: branches(family, level + (len(families) > 1)),
        "dictionary": lambda family: dictionary(family, result.wordlist, remarks),
    }
    yield from () if families else [Paragraph(line("No kinship is shown, so nothing is reconstructed."))]
    for family in families:
        yield from [Heading(level, family.name)] * (len(families) > 1)
        yield from writers[part](family)
    if part == "dictionary":
        borrowed = list(loans(result.wordlist, () if isinstance(result, Reconstruction) else result.loans.likely))
        yield from [Heading(level, "Loans"), *borrowed] if borrowed else ()


def _remarks(result: Study | Analysis) -> Remarks:
    """What the program suspects of words that are still in their sets."""
    remarks = defaultdict(list)
    for loan in result.loans.likely:
        for membership in loan.form.sets:
            remarks[loan.form.id, membership.set].append("perhaps a loan" + f" from {loan.donor}" * bool(loan.donor))
    for doubt in result.doubts.entries:
        if doubt.score > 0:
            remarks[doubt.word.form.id, doubt.word.set].append("irregular")
    return remarks
