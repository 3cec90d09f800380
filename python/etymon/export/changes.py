"""The ordered sound changes of one language, or of every branch of a family."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from etymon.export.citing import form, gloss, numbered, some, starred_in
from etymon.export.document import Block, HangingParagraph, Heading, Line, Paragraph, joined, line
from etymon.phylo.matrix import listed
from etymon.tasks.changes import Change, Changes, Etymology
from etymon.tasks.changes.file import HEADINGS, summary
from etymon.tasks.reconstruct import ProtoLanguage

_EXAMPLES, _EXCEPTIONS = 3, 8
_NOTATION = (
    "A > B / X _ Y means that A became B between X and Y; # is the edge of a word, ∅ is nothing, and † marks a form "
    "that is expected but not found."
)


def changes(found: Changes, starred: Collection[str]) -> Iterator[Block]:
    """The words of the languages that are `starred` have an asterisk."""
    stress = f" The stress of {found.ancestor} is taken to follow the pattern ‘{found.stress}’." * bool(found.stress)
    yield Paragraph(line(f"The changes apply in this order, and {summary(found)}.{stress} {_NOTATION}"))
    yield from (Paragraph(line(note)) for note in found.notes)
    for morphology, own in groupby(found.changes, lambda change: change.morphology):
        yield from [Heading(1, HEADINGS[morphology])] * any(change.morphology for change in found.changes)
        yield from (_change(change, found, starred, _EXCEPTIONS, {}) for change in own)
    if found.orderings:
        yield Heading(1, "Order that the words require")
    for earlier, later, word, otherwise in sorted(found.orderings):
        example = _etymology(word, found, starred)
        yield HangingParagraph([line(f"({earlier}) before ({later}): ", example, ", not ", form(otherwise, "†"), ".")])
    if found.late:
        yield Heading(1, "Late words, such as learned words and loans")
    for change in found.changes:
        if late := sorted((w for w in found.late if change.number in w.skipped), key=lambda w: (w.inherited, w)):
            words = some([_etymology(word, found, starred) for word in late[:_EXCEPTIONS]], len(late))
            yield HangingParagraph([line(f"Without ({change.number}) {change.rule}: ", words, ".")])


def branches(family: ProtoLanguage, level: int) -> Iterator[Block]:
    """From the root down, each under a heading of this level."""
    starred = starred_in(family)
    yield Paragraph(line(f"The changes of each branch apply in their order. {_NOTATION}"))
    for branch in family.branches.values():
        yield Heading(level, f"{branch.parent} > {branch.name}")
        members = f"The ancestor of {', '.join(branch.languages)}. " * (branch.languages != (branch.name,))
        found, parallels = branch.changes, branch.parallels
        yield Paragraph(line(members, f"{summary(found)}." if found.changes else "No regular change was found."))
        yield from (_change(change, found, starred, _EXAMPLES, parallels) for change in found.changes)


def _change(
    change: Change, found: Changes, starred: Collection[str], most: int, parallels: Mapping[int, Sequence[str]]
) -> HangingParagraph:
    also = f"also in {listed(parallels[change.number])}" if parallels.get(change.number) else ""
    kind = "morphology" * change.morphology
    lines = [numbered(change.number, str(change.rule), change.description, kind, f"{change.share} words", also)]
    if change.examples:
        lines.append(line(joined("; ", (_etymology(w, found, starred) for w in change.best_examples(_EXAMPLES))), "."))
    if change.exceptions:
        words = [line(_etymology(w, found, starred), ", not ", form(w.derived, "†")) for w in change.exceptions[:most]]
        lines.append(line("Exceptions: ", some(words, len(change.exceptions)), "."))
    return HangingParagraph(lines)


def _etymology(word: Etymology, found: Changes, starred: Collection[str]) -> Line:
    older, younger = ("*" * (name in starred) for name in (found.ancestor, found.daughter))
    return line(form(word.ancestor, older), " > ", form(word.attested, younger), gloss(word.gloss))
