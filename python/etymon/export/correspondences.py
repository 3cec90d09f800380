"""The table of correspondences, and the evidence for each of its rows."""

from collections.abc import Iterator

from etymon.export.citing import counted, form, gloss, some, starred_in
from etymon.export.document import Block, HangingParagraph, Line, Paragraph, Span, Table, joined, line
from etymon.tasks.reconstruct import ProtoLanguage, ProtoSound

_DEVIANTS = 4
_UNBROKEN = 6  # the spaces of an environment at which no line ends


def correspondences(family: ProtoLanguage) -> Iterator[Block]:
    """An attested ancestor's sounds and words have no asterisk."""
    table, star = family.table, "*" * (family.name in starred_in(family))
    if not table.sounds:
        yield Paragraph(line("There are too few cognate sets for a table."))
        return
    yield Paragraph(
        line(
            f"Each row is a sound of {family.name}. A reflex with a number holds in that environment, and one without "
            "holds elsewhere. ∅ is a loss, and an empty cell means that no word shows the reflex."
        )
    )
    numbers: dict[str, int] = {}
    rows = [
        [line(form([row.sound], star)), *(_cell(row, name, numbers) for name in table.languages)]
        for row in table.sounds
    ]
    yield Table(["", *table.languages], rows)
    if numbers:
        notes = (
            line(Span(f"({number})", bold=True), f" {where}".replace(" ", "\u00a0", _UNBROKEN))
            for where, number in numbers.items()
        )
        yield Paragraph(
            line("Environments, with _ for the sound and # for the edge of a word: ", joined("; ", notes), ".")
        )
    for row in table.sounds:
        examples = joined(", ", (line(form(one.segments, star), gloss(one.gloss)) for one in row.examples))
        lines = [line(Span(star + row.sound, True, True), f" in {counted(len(row.sets), 'set')}, as ", examples, ".")]
        deviants = [
            line(f"{one.language} ", form(one.word), f" ({one.found} for {one.expected})")
            for one in row.deviants[:: max(len(row.deviants) // _DEVIANTS, 1)][:_DEVIANTS]  # from all over the family
        ]
        yield HangingParagraph(
            [*lines, line("Exceptions: ", some(deviants, len(row.deviants)), ".")] if deviants else lines
        )
    if table.rare:
        rare = joined(", ", (line(form([row.sound], star), f" ({len(row.sets)})") for row in table.rare))
        yield Paragraph(line("In too few sets for a row: ", rare, "."))


def _cell(row: ProtoSound, language: str, numbers: dict[str, int]) -> Line:
    """An environment that is new to `numbers` gets the next one."""
    conditions: dict[str, list[int]] = {}
    for sound, environment, _ in sorted(row.reflexes.get(language, ()), key=lambda one: bool(one.environment)):
        own = conditions.setdefault(sound, [])
        own.append(numbers.setdefault(environment, len(numbers) + 1) if environment else 0)
    notes = {sound: f"\u00a0({','.join(map(str, sorted(set(own))))})" * all(own) for sound, own in conditions.items()}
    return joined(", ", (line(form([sound]), note) for sound, note in notes.items()))
