"""A reconstruction for the terminal, and as JSON."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from etymon.cli.console import columns
from etymon.phylo.matrix import listed
from etymon.tasks.reconstruct import Branch, Descent, ProtoLanguage, ProtoSound, Reconstruction

_DEVIANTS, _EXAMPLES, _NEW_WORDS, _PARALLELS = 2, 2, 4, 3


def _width() -> int:
    return max(shutil.get_terminal_size((120, 24)).columns, 60)


def _stacked(row: ProtoSound, languages: Sequence[str]) -> Iterator[list[str]]:
    """A row's lines: the general reflexes, and under them the conditioned ones."""
    cells = [
        [str(reflex) for reflex in sorted(row.reflexes.get(name, ()), key=lambda one: bool(one.environment))]
        for name in languages
    ]
    for k in range(max(1, *map(len, cells))):
        yield [f"*{row.sound}" if k == 0 else "", *(cell[k] if k < len(cell) else "" for cell in cells)]


def table(found: ProtoLanguage) -> Iterator[str]:
    """As many languages side by side as the terminal holds, and then the examples and the deviant words."""
    own, waiting = found.table, list(found.table.languages)
    yield f"Correspondences: {len(own.sounds)} sounds of {found.name}"
    while waiting:
        room, shown = _width() - 6, list[str]()
        for name in waiting:
            room -= 2 + max(len(name), *(len(str(x)) for row in own.sounds for x in row.reflexes.get(name, ())), 0)
            if room < 0 and shown:
                break
            shown.append(name)
        waiting = waiting[len(shown) :]
        yield ""
        yield from columns([["", *shown], *(line for row in own.sounds for line in _stacked(row, shown))])
    yield ""
    lines = [["", "Sets", "Examples", "Deviant words"]]
    for row in own.sounds:
        more = f" and {len(row.deviants) - _DEVIANTS} more" * (len(row.deviants) > _DEVIANTS)
        deviants = ", ".join(map(str, row.deviants[:_DEVIANTS])) + more
        lines.append([f"*{row.sound}", str(len(row.sets)), ", ".join(map(str, row.examples[:_EXAMPLES])), deviants])
    yield from columns(lines, [False, True, False, False])
    if own.rare:
        rare = ", ".join(f"*{row.sound} ({len(row.sets)})" for row in own.rare)
        yield from textwrap.wrap(f"In too few sets for a row: {rare}.", _width())


def forms(found: ProtoLanguage, top: int) -> Iterator[str]:
    """The best attested proto-forms."""
    best = sorted(found.forms, key=lambda form: (form.node != found.name, -len(form.words)))[:top]
    reaching = sum(form.node == found.name for form in found.forms)
    yield f"Proto-forms: {reaching:,} of {len(found.forms):,} sets go back to {found.name}; -o writes all"
    lines = [["Set", "Form", "Meaning", "Languages", "Goes back to", "Least sure", "Or"]]
    for form in best:
        chance, sound = min(zip(form.probabilities, form.segments, strict=True))
        word, doubt = "".join(form.segments), "" if form.known else f"{sound} {min(chance, 0.99):.0%}"
        others = "(known)" if form.known else ", ".join("*" + "".join(word) for word in form.alternatives())
        lines.append([form.set, f"*{word}", form.gloss, str(form.witnesses), form.node, doubt, others])
    yield from columns(lines, [False, False, False, True, False, False, False]) if best else ()


def branch(own: Branch) -> Iterator[str]:
    members = f" ({listed(own.languages)})" * (own.languages != (own.name,))
    yield f"{own.parent} > {own.name}{members}"
    lines = []
    for change in own.changes.changes:
        others = own.parallels.get(change.number, ())
        also = ", ".join(others[:_PARALLELS]) + f" and {len(others) - _PARALLELS} more" * (len(others) > _PARALLELS)
        examples = ", ".join(map(str, change.examples[:_EXAMPLES]))
        lines.append([f"  {change.rule}", change.share, examples + f"  [also in {also}]" * bool(others)])
    yield from columns(lines, [False, True, False]) if lines else ["  no regular change"]
    if own.new_words:
        best = sorted(own.new_words, key=lambda form: -len(form.words))[:_NEW_WORDS]
        words = [
            f"{'*' * (own.name not in form.words)}{''.join(form.at(own.name))} ‘{form.gloss}’".removesuffix(" ‘’")
            for form in best
        ]
        yield f"  only here ({len(own.new_words)}): {', '.join(words)}"


def page(found: Reconstruction, top: int) -> Iterator[str]:
    for k, family in enumerate(found.families):
        yield from [""] * bool(k)
        yield from table(family)
        yield ""
        yield from forms(family, top)
        yield ""
        yield "Changes, branch by branch"
        for own in family.branches.values():
            yield ""
            yield from branch(own)


def _family_json(found: ProtoLanguage) -> dict[str, Any]:
    def sound(row: ProtoSound) -> dict[str, Any]:
        return {
            "sound": row.sound,
            "sets": row.sets,
            "reflexes": {name: [reflex._asdict() for reflex in own] for name, own in row.reflexes.items()},
            "deviants": [word._asdict() for word in row.deviants],
            "examples": [form.set for form in row.examples],
        }

    return {
        "name": found.name,
        "tree": found.tree.newick(),
        "table": list(map(sound, found.table.sounds)),
        "rare": list(map(sound, found.table.rare)),
        "forms": [
            {
                "set": form.set,
                "gloss": form.gloss,
                "segments": form.segments,
                "probabilities": form.probabilities,
                "alternatives": form.alternatives(),
                "node": form.node,
                "known": form.known,
                "options": [dict(own) for own in form.options],
                "alignment": form.rows,
            }
            for form in found.forms
        ],
        "branches": [
            {
                "name": own.name,
                "parent": own.parent,
                "languages": own.languages,
                "rules": str(own.changes.rules),
                "changes": [row | {"also in": own.parallels.get(k, ())} for k, row in enumerate(own.changes.rows(), 1)],
                "new words": [form.set for form in own.new_words],
            }
            for own in found.branches.values()
        ],
    }


def as_json(found: Reconstruction, descents: Sequence[Descent]) -> dict[str, Any]:
    return {
        "families": list(map(_family_json, found.families)),
        "words": [
            {
                "id": own.word.form.id,
                "language": own.word.form.language,
                "set": own.form.set,
                "regular": own.regular,
                "stages": [
                    stage._asdict() | {"steps": [(str(rule), word) for rule, word in stage.steps]}
                    for stage in own.stages
                ],
            }
            for own in descents
        ],
        "notes": found.notes,
    }
