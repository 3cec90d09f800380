"""`find_cognates`: cognate sets for a wordlist that has concepts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING

from etymon.errors import InputError, known
from etymon.parallel import Checkpoint, Runner, thread_count
from etymon.recipes import recorded
from etymon.results import Cell, Progress, Provenance, Row, Tabular
from etymon.tasks.cognates.methods import MDL, THRESHOLDS, by_description_length
from etymon.tasks.cognates.units import Units, boundaries_of
from etymon.wordlist import Form, Membership, Wordlist

if TYPE_CHECKING:  # the classic measures are imported only if one is chosen
    from etymon.discovery.measures import Measure

MARKED_SHARE = 0.2
"""With boundaries in this share of its words, a wordlist is taken to mark its morphemes throughout."""


@dataclass(frozen=True, eq=False, repr=False)
class Cognates(Tabular):
    """Cognate sets as found.

    Attributes:
        wordlist: The input with the found sets in place of its own: those of the morphemes, if `partial`.
        whole: The same with the sets of whole words, whether `partial` or not.
        confidence: For each form, from 0 to 1: how clearly it belongs where it is, or its least clear morpheme does.
    """

    wordlist: Wordlist
    whole: Wordlist
    confidence: tuple[float, ...]
    partial: bool
    notes: tuple[str, ...]
    provenance: Provenance

    def __repr__(self) -> str:
        return f"<Cognates: {len(self.wordlist.forms)} forms in {self.set_count} sets>"

    @property
    def set_count(self) -> int:
        return len({membership.set for form in self.wordlist.forms for membership in form.sets})

    def rows(self) -> list[Row]:
        return [
            {
                "id": form.id,
                "concept": form.concept,
                "language": form.language,
                "segments": " ".join(form.segments),
                "set": whole.sets[0].set if whole.sets else "",
                **({"morphemes": " ".join(membership.set for membership in form.sets)} if self.partial else {}),
                "confidence": confidence,
            }
            for form, whole, confidence in zip(self.wordlist.forms, self.whole.forms, self.confidence, strict=True)
        ]


@recorded
def find_cognates(
    wordlist: Wordlist,
    *,
    method: str | Measure = MDL,
    keep: bool = False,
    partial: bool | None = None,
    threshold: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: Checkpoint | None = None,
    progress: Progress | None = None,
) -> Cognates:
    """Sort the words of each concept into cognate sets. Nothing in it is left to chance.

    Args:
        method: ``mdl``, the detector by description length, or a similarity measure.
        keep: Keep the wordlist's own sets, learn from them, and place only the other words. Marked loans stay in
            no set either way.
        partial: Whether to sort morphemes too. By default they are sorted if a fifth of the words have boundaries,
            and with `keep` if the kept judgements are of morphemes.
        threshold: The least mean probability, or similarity, of two groups that are joined. Each method has a default.
        scheduler: As in `measure_distances`, for the method ``mdl``; likewise `checkpoint`.
    """
    measure = None
    if method != MDL:
        from etymon.discovery.measures import METHODS, Measure

        measure = Measure.of(method if isinstance(method, Measure) else known(method, (MDL, *METHODS), "method"))
    name = measure.method if measure else MDL
    threshold = THRESHOLDS[name] if threshold is None else threshold
    if not 0 < threshold < 1:
        raise InputError(f"the threshold is {threshold}", "give a number between 0 and 1")
    if measure and scheduler:
        raise InputError(f"the method {name} runs on this machine only", "drop the scheduler, or choose mdl")
    runner = Runner(thread_count(jobs), scheduler, checkpoint)
    if not wordlist.has_concepts:
        cause = "the data has no concepts, and cognates are sought among words of one meaning"
        remedy = "add a CONCEPT column that gives the meaning of each word"
        if wordlist.layout and wordlist.layout.rows == "sets" and any(wordlist.set_glosses.values()):
            cause, remedy = "each row is a cognate set already", "to sort the words of each anew, pass --rows meanings"
        raise InputError(cause, remedy, wordlist.source)
    partial, notes = _choose_units(wordlist, keep, partial)

    remarks: set[str] = set()

    def find(morphemes: bool) -> tuple[Wordlist, tuple[float, ...]]:
        units = Units(wordlist, partial=morphemes, keep=keep)
        if not units.compared:
            return _with_sets(units, [], [])
        if units.too_large and not measure:
            remarks.add("there are too many pairs of words to compare all, so sets were found in blocks of languages")
        if measure:
            from etymon.tasks.cognates.classic import by_measure

            groups = by_measure(units, measure, threshold, progress)
        else:
            groups = by_description_length(units, threshold, runner, progress)
        return _with_sets(units, groups.labels.tolist(), groups.confidence.tolist())

    found, confidence = find(partial)
    options: dict[str, Cell] = measure.options if measure else {"method": MDL}
    provenance = Provenance(options | {"keep": keep, "partial": partial, "threshold": threshold})
    notes += measure.notes if measure else remarks
    return Cognates(found, find(False)[0] if partial else found, confidence, partial, tuple(notes), provenance)


def _choose_units(wordlist: Wordlist, keep: bool, partial: bool | None) -> tuple[bool, list[str]]:
    """Whether morphemes are sorted, and what the user should be told about how the data is taken."""
    forms, boundaries, notes = wordlist.forms, boundaries_of(wordlist), []
    marked = sum(not boundaries.isdisjoint(form.segments) for form in forms) if boundaries else 0
    parts = (m.stop - m.start < len(f.segments) or len(f.sets) > 1 for f in forms for m in f.sets)
    judged_in_parts = keep and any(parts)
    if judged_in_parts and partial is False:
        cause = "the judgements to keep are of morphemes"
        raise InputError(cause, "allow partial cognates, or do not keep them", wordlist.source)
    if partial is None:
        partial = judged_in_parts if keep and wordlist.has_cognates else marked >= MARKED_SHARE * len(forms)
        if marked and not partial:
            notes.append(f"{marked:,} words with marked morphemes were compared whole; --partial sorts morphemes too")
    elif partial and not marked:
        notes.append("no word has a morpheme boundary (+), so each is one morpheme")
    if wordlist.has_cognates and not keep:
        notes.append("the data's own cognate sets were not used; --keep keeps them and places only the other words")
    if lone := sum(not form.concept for form in forms):
        notes.append(f"{lone:,} words have no concept, and were compared with no other")
    return partial, notes


def _with_sets(units: Units, labels: list[int], confidence: list[float]) -> tuple[Wordlist, tuple[float, ...]]:
    """The wordlist with these sets, and each form's confidence. New sets take the free numbers, in order of rows."""
    wordlist = units.wordlist
    every = [*units.compared, *units.apart]
    labels = [*labels, *range(-1, -1 - len(units.apart), -1)]
    values = [*(round(value, 3) for value in confidence), *(float(bool(unit.kept)) for unit in units.apart)]
    names = {label: unit.kept for unit, label in zip(every, labels, strict=True) if unit.kept}
    taken = set(names.values())
    free = (name for name in map(str, count(1)) if name not in taken)

    sets: list[tuple[Membership, ...]] = [()] * len(wordlist.forms)
    least, shared = [1.0] * len(sets), dict[tuple[int, int, int], tuple[Membership]]()
    places = [(unit.form, unit.start, unit.stop) for unit in every]
    for k in sorted(range(len(every)), key=places.__getitem__):
        (form, start, stop), label = places[k], labels[k]
        own = shared.get((label, start, stop))
        if own is None:
            name = names.get(label) or names.setdefault(label, next(free))
            own = shared[label, start, stop] = (Membership(name, start, stop),)
        sets[form] += own
        least[form] = min(least[form], values[k])
    at = Form._fields.index("sets")  # `_replace` would take longer than all the rest
    forms = [
        tuple.__new__(Form, (*form[:at], own, *form[at + 1 :])) for form, own in zip(wordlist.forms, sets, strict=True)
    ]
    glosses = {name: gloss for name, gloss in wordlist.set_glosses.items() if name in taken}
    unknown = tuple(cell for cell in wordlist.unknown if cell[0] in taken)
    new = wordlist.placed.union(wordlist.forms[unit.form].id for unit in units.compared if not unit.kept)
    found = replace(wordlist, forms=tuple(forms), set_glosses=glosses, unknown=unknown, grid=None, placed=new)
    return found, tuple(least)
