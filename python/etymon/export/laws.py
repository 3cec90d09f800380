"""The sound laws of a pair of languages."""

from collections import Counter
from collections.abc import Collection, Iterator

from etymon.export.citing import cited, counted, gloss, numbered, some
from etymon.export.document import Block, HangingParagraph, Heading, Line, Paragraph, joined, line
from etymon.tasks.laws.result import Law, Laws, Witness

_EXAMPLES, _EXCEPTIONS = 3, 8


def title_of(found: Laws) -> str:
    """Such as ``Finnish : Estonian``."""
    return f"{found.source} {found.laws[0].sign if found.laws else ':'} {found.target}"


def laws(found: Laws, starred: Collection[str], *, brief: bool) -> Iterator[Block]:
    """If `brief`, there are no headings and no exceptions, and the unchanged sounds have no examples."""
    where = f" The environments are those in {found.source}." * bool(found.laws)
    yield Paragraph(line(f"The two share {counted(found.sets, 'cognate set')}.{where}"))
    yield from (Paragraph(line(f"{'Note' if found.laws else 'No laws'}: {note}")) for note in found.notes)
    for title, own in found.sections:
        yield from () if brief else [Heading(1, title)]
        if title == "No regular reflex":
            yield HangingParagraph([line(f"{title}: " * brief, "; ".join(map(_scatter, own)), ".")])
        elif title == "Unchanged" and brief:
            yield HangingParagraph([line(f"{title}: ", "; ".join(f"{law.source}, {_share(law)}" for law in own), ".")])
        else:
            yield from (_law(law, starred, brief) for law in own)


def _law(law: Law, starred: Collection[str], brief: bool) -> HangingParagraph:
    unless = f"unless by {', '.join(f'({number})' for number in law.after)}" * bool(law.after)
    lines = [numbered(law.number, law.statement, law.description, unless, f"{_share(law)} cases")]
    if examples := law.best_examples(_EXAMPLES):
        lines.append(line(joined("; ", (_pair(witness, law, starred) for witness in examples)), "."))
    if law.exceptions and not brief:
        words = [_pair(witness, law, starred) for witness in law.exceptions[:_EXCEPTIONS]]
        lines.append(line("Exceptions: ", some(words, len(law.exceptions)), "."))
    return HangingParagraph(lines)


def _share(law: Law) -> str:
    return f"{len(law.examples)} of {law.total}"


def _pair(witness: Witness, law: Law, starred: Collection[str]) -> Line:
    source, target = witness.pair.source, witness.pair.target
    first, second = (word.form.gloss or word.form.concept for word in (source, target))
    own = gloss(first) * (first != second and bool(second))
    return line(cited(source, starred), own, f" {law.sign} ", cited(target, starred), gloss(second or first))


def _scatter(law: Law) -> str:
    reflexes = Counter(witness.spelt[1] for witness in (*law.examples, *law.exceptions))
    found = ", ".join(f"{reflex} ({count})" for reflex, count in reflexes.most_common())
    return f"{law.source} {law.environment}".rstrip() + f" {law.sign} {found}"
