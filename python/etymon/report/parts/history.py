"""The parts of the page that tell a family's history: proto-forms, correspondences and changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from etymon.report.parts.family import nodes
from etymon.report.parts.values import Json, Results, percent, sounds
from etymon.tasks.changes.result import Etymology
from etymon.tasks.reconstruct import Branch, ProtoForm, ProtoLanguage, ProtoSound
from etymon.wordlist import BREAKS, GAP

_PARALLELS_NAMED = 3

_Rows = Mapping[tuple[str, str], tuple[str, ...]]
"""The aligned words by id and set."""


def history(results: Results) -> Json:
    """Each family's tree, and the proto-forms of the sets that several of its languages have."""
    found = results.reconstruction
    aligned, families = results.alignments, found.families if found else ()
    table = aligned.wordlist.sound_table.extended([sound for family in families for sound in family.sound_table.texts])
    words = zip(aligned.wordlist.encoded.words, aligned.word_rows, strict=True)
    rows = {(word.form.id, word.set): row for word, row in words}
    return {
        "families": [{"tree": nodes(family.tree), "forms": list(_forms(family, rows))} for family in families],
        "sounds": sounds(table),
        "notes": found.notes if found else (),
    }


def _forms(family: ProtoLanguage, aligned: _Rows) -> Iterator[Json]:
    """`rows` has the place in the tree and the row of each ancestor whose row is not that of its parent."""
    tree = family.tree
    inner = {
        tree.name(node): (place, tree.name(tree.parents[node]) if place else "")
        for place, node in enumerate(tree.preorder)
        if node >= len(tree.names)
    }

    def rows(form: ProtoForm) -> Iterator[tuple[int, str]]:
        for name in sorted(form.rows.keys() & inner.keys(), key=inner.__getitem__):
            place, parent = inner[name]
            if form.rows[name] != form.rows.get(parent):
                yield place, " ".join(form.rows[name])

    for form in family.forms:
        if form.node in inner:
            yield {
                "set": form.set,
                "node": inner[form.node][0],
                "rows": list(rows(form)),
                "columns": _columns(form, aligned),
                "sure": [] if form.known else [percent(own[0].probability) for own in form.options],
                "others": [] if form.known else list(map("".join, form.alternatives())),
            }


def _columns(form: ProtoForm, aligned: _Rows) -> list[int | None]:
    """For each column of a proto-form, that of the set's alignment; None for a sound that no language keeps."""
    columns: list[int | None] = [None] * len(form.options)
    for ours, theirs in {form.rows[name]: aligned[word.form.id, word.set] for name, word in form.words.items()}.items():
        if ours == theirs:
            return list(range(len(ours)))
        places = ([k for k, sound in enumerate(row) if sound != GAP and sound not in BREAKS] for row in (ours, theirs))
        for column, other in zip(*places, strict=False):
            columns[column] = other
    return columns


def table(results: Results) -> Json:
    families = results.reconstruction.families if results.reconstruction else ()
    return {
        "families": [
            {
                "name": family.name,
                "star": "" if _is_attested(family) else "*",
                "languages": family.table.languages,
                "sounds": [_row(row, family.table.languages) for row in family.table.sounds],
                "rare": [_row(row, family.table.languages) for row in family.table.rare],
            }
            for family in families
        ]
    }


def _is_attested(family: ProtoLanguage) -> bool:
    return family.name in family.wordlist.languages and family.name not in family.wordlist.proto_languages


def _row(row: ProtoSound, languages: Iterable[str]) -> Json:
    """A cell has its reflexes and its deviant words. Their sets are places in the row's `sets`."""
    places = {name: k for k, name in enumerate(row.sets)}
    deviants = defaultdict(list)
    for word in row.deviants:
        deviants[word.language].append((places[word.set], word.found, word.expected))
    reflexes = {
        language: [(one.sound, one.environment, [places[name] for name in one.sets]) for one in own if one.sets]
        for language, own in row.reflexes.items()
    }
    return {
        "sound": row.sound,
        "sets": row.sets,
        "examples": [form.set for form in row.examples],
        "cells": [(reflexes.get(language, ()), deviants.get(language, ())) for language in languages],
    }


def changes(results: Results) -> Json:
    found = results.reconstruction
    return {"branches": [_branch(branch) for branch in found.branches.values()] if found else []}


def _branch(branch: Branch) -> Json:
    parallels, found = branch.parallels, branch.changes
    after = defaultdict(list)
    for order in found.orderings:
        after[order.later].append((order.earlier, order.word.set, "".join(order.otherwise)))
    return {
        "name": branch.name,
        "parent": branch.parent,
        "languages": branch.languages,
        "rules": str(found.rules),
        "given": branch.given,
        "stress": found.stress,
        "notes": found.notes,
        "changes": [
            {
                "number": change.number,
                "rule": str(change.rule),
                "description": change.description,
                "morphology": change.morphology,
                "also": parallels.get(change.number, ())[:_PARALLELS_NAMED],
                "parallels": len(parallels.get(change.number, ())),
                "after": after[change.number],
                "examples": _sets(change.examples),
                "exceptions": _sets(change.exceptions),
            }
            for change in found.changes
        ],
        "regular": [word.set for word in found.words if word.right],
        "irregular": [word.set for word in found.words if not word.right],
        "late": [(word.set, word.skipped) for word in found.late],
        "steps": [_steps(word) for word in found.words if word.steps],
    }


def _sets(words: Iterable[Etymology]) -> list[str]:
    return [word.set for word in words]


def _steps(word: Etymology) -> list[object]:
    """Its set, and then in turn the number of a change and what that makes of the word."""
    found: list[object] = [word.set]
    for number, sounds_after in word.steps:
        found += number, "".join(sounds_after)
    return found
