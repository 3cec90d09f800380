"""`derive`: an ancestor's words after an ordered list of sound changes, and how they compare with a daughter's."""

from collections.abc import Sequence
from itertools import chain, repeat

from etymon import _core
from etymon.errors import InputError, blaming, known
from etymon.recipes import recorded
from etymon.results import Provenance
from etymon.rules import Rules, parse_rules
from etymon.tasks.derive.cascade import Cascade
from etymon.tasks.derive.reflexes import Reflexes
from etymon.tasks.derive.result import Derivation, Derivations, named
from etymon.wordlist import Form, Wordlist

STAGE_COLUMN = "STAGE"
_NAMED = 5  # words in a note


@recorded
def derive(
    rules: Rules | str,
    wordlist: Wordlist,
    ancestor: str,
    daughter: str | None = None,
    *,
    start: str | None = None,
    stop: str | None = None,
) -> Derivations:
    """Take each word of `ancestor` through the rules, in order.

    Args:
        rules: What `read_rules` gave, or the text of such a file.
        daughter: The language whose words should come out.
        start: The stage of the file at which the words enter; by default its top.
        stop: The stage at which to stop; by default the end.
    """
    rules = parse_rules(rules) if isinstance(rules, str) else rules
    forms = _forms_of(wordlist, ancestor)
    reflexes = [] if daughter is None else [form for form in _forms_of(wordlist, daughter) if form.sets]
    if daughter == ancestor:
        raise InputError(f"{ancestor} is named twice", "name two languages", wordlist.source)
    sounds = frozenset(chain.from_iterable(form.segments for form in forms + reflexes))
    cascade = Cascade(rules, wordlist, sounds, stop)
    if start is not None and cascade.stage(start) > len(cascade.steps):
        raise InputError(f"the stage {start!r} comes after {stop!r}", "exchange the two", cascade.source)

    notes = list(wordlist.spelling_notes((ancestor, daughter or ancestor)))
    firsts = _firsts(cascade, wordlist, forms, 0 if start is None else cascade.stage(start), notes)
    derived, counts = cascade.derive([form.segments for form in forms], firsts)
    if daughter is None:
        words = tuple(map(Derivation._make, zip(forms, derived, firsts, repeat(None), repeat(None))))
    else:
        nearest = Reflexes(reflexes).nearest
        words = tuple(Derivation(*own, *nearest(*own[:2])) for own in zip(forms, derived, firsts, strict=True))
        if all(word.right is None for word in words):
            wordlist.require_cognates()
            raise InputError(f"{ancestor} and {daughter} share no cognate set", "choose another pair", wordlist.source)
    if lost := ["".join(word.form.segments) for word in words if not word.derived]:
        notes.append(f"the rules leave nothing of {_some(lost)}")
    for step in cascade.steps:
        if step.unshifted:
            kept = ", ".join(step.unshifted)
            notes.append(f"line {step.statement.line} leaves {kept} alone: no such sound has the new features")
    made = Provenance({"start": start, "stop": stop})
    return Derivations(
        rules, wordlist, ancestor, daughter, words, tuple(counts), tuple(notes), sounds, start, stop, made
    )


def _forms_of(wordlist: Wordlist, language: str) -> list[Form]:
    wordlist.language_id(language)
    forms = [form for form in wordlist.forms if form.language == language]
    if not forms:
        raise InputError(f"{language} has no words", "choose another language", wordlist.source)
    for form in forms:
        if not 0 < len(form.segments) <= _core.MAX_WORD_LENGTH:
            cause = f"the {language} word {form.id!r} has {len(form.segments)} segments"
            raise InputError(cause, f"a word needs 1 to {_core.MAX_WORD_LENGTH}", wordlist.source, form.line)
    return forms


def _firsts(cascade: Cascade, wordlist: Wordlist, forms: Sequence[Form], first: int, notes: list[str]) -> list[int]:
    """The step at which each word enters: the latest that `first`, its cell of STAGE or an ``enter:`` line gives."""
    firsts = [first] * len(forms)
    columns = [name.strip().upper() for name in wordlist.columns]
    if cascade.stages and STAGE_COLUMN in columns:
        column = columns.index(STAGE_COLUMN)
        for k, form in enumerate(forms):
            if column < len(form.cells) and (name := form.cells[column].strip()):
                with blaming(wordlist.source, form.line):
                    firsts[k] = max(first, cascade.stages[known(name, cascade.stages, "stage")])
    if late := {word: step for entry, step in cascade.entries for word in entry.words}:
        members = named(forms, late)
        for name, step in late.items():
            for k in members[name]:
                firsts[k] = max(firsts[k], step)
        if unmet := [name for name in late if not members[name]]:
            notes.append(f"'enter:' names {_some(unmet)}, but no word of the ancestor has that set or spelling")
    return [min(step, len(cascade.steps)) for step in firsts] if max(firsts) > len(cascade.steps) else firsts


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMED]) + f" and {len(names) - _NAMED} more" * (len(names) > _NAMED)
