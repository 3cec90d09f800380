"""From the core's findings to the laws of a page: named, ordered and numbered."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import starmap

from etymon import _core
from etymon.rules.classes import Inventory, NaturalClass
from etymon.rules.rule import braced
from etymon.tasks.align.result import AlignedPair
from etymon.tasks.laws.notation import notation, prose
from etymon.tasks.laws.result import ELSEWHERE, Kind, Law, Rule, Witness
from etymon.wordlist import GAP

_FEWEST_FOR_A_CLASS = 3


@dataclass(frozen=True)
class Page:
    """What the numbers in the findings stand for. `boundaries` leads back from `with_substitutions` to `pairs`."""

    pairs: Sequence[AlignedPair]
    boundaries: Mapping[int, Sequence[int]]
    inventory: Inventory
    classes: Sequence[NaturalClass]
    sign: str

    def laws(self, findings: Sequence[_core.LawFinding]) -> tuple[Law, ...]:
        governed = {s for finding in findings if not finding.elsewhere for rule in finding.rules for s in rule.source}
        ordered = _in_order([self._law(k, finding, governed) for k, finding in enumerate(findings)])
        numbers = {law.number: number for number, law in enumerate(ordered, 1)}
        exceptions = {law.number: law.exceptions for law in ordered}
        return tuple(
            replace(
                law,
                number=numbers[law.number],
                after=tuple(sorted({numbers[k] for k in law.after})),
                disputed=frozenset(witness for k in law.after for witness in exceptions[k]),
            )
            for law in ordered
        )

    def _law(self, number: int, finding: _core.LawFinding, governed: set[int]) -> Law:
        conditions = {
            position: [named for c in classes for named in self.classes[c].alternatives or [self.classes[c]]]
            for position, classes in finding.conditions
        }
        subjects = {sound for rule in finding.rules for sound in rule.source}
        kind: Kind = "conditioned" if conditions else "cluster"
        if finding.elsewhere:
            kind = "elsewhere" if subjects & governed else "unconditioned"
        environment = notation(conditions) if conditions else ELSEWHERE if kind == "elsewhere" else ""
        charted = sorted(finding.rules, key=lambda rule: [self.inventory.ranks[sound] for sound in rule.source])
        rules = tuple(self._rule(rule, environment) for rule in charted)
        targets = [rule.spelt[1] for rule in rules]
        source, target = (
            braced([r.spelt[0] for r in rules]),
            braced(targets[: 1 if len(set(targets)) == 1 else None]),
        )
        if kind == "conditioned" and not finding.parts and len(rules) >= _FEWEST_FOR_A_CLASS and target == targets[0]:
            spared = set(finding.spared)
            fitting = (c.symbol for c in self.classes if c.symbol and subjects <= c.sounds and not spared & c.sounds)
            source = next(fitting, source)
        description = prose(conditions, vowel=bool(subjects) and subjects <= self.inventory.vowels)
        whole = f"in {source} {self.sign} {target}" + (f" / {environment}" if environment else "")
        parts, after = tuple(self._rule(part, whole) for part in finding.parts), tuple(finding.after)
        return Law(number, source, self.sign, target, environment, description, kind, finding.bits, rules, parts, after)

    def _rule(self, rule: _core.LawRule, environment: str) -> Rule:
        examples, exceptions = (tuple(starmap(self._witness, sites)) for sites in (rule.examples, rule.exceptions))
        return Rule(self._spaced(rule.source), self._spaced(rule.target), environment, examples, exceptions)

    def _witness(self, pair: int, start: int, stop: int) -> Witness:
        if old := self.boundaries.get(pair):
            start, stop = old[start], old[stop]
        return Witness(self.pairs[pair], start, stop)

    def _spaced(self, sounds: Iterable[int]) -> str:
        return " ".join(self.inventory.sounds[sound] for sound in sounds) or GAP


def _in_order(laws: list[Law]) -> list[Law]:
    """Laws in paragraphs by their source, the weightiest first; then the plain correspondences, the irregular last.

    A sound's elsewhere case closes its paragraph, unless a later paragraph has a law for that sound too.
    """
    paragraphs: dict[str, list[Law]] = {}
    for law in sorted((law for law in laws if law.kind in ("conditioned", "cluster")), key=lambda law: -law.bits):
        paragraphs.setdefault(law.source, []).append(law)
    last = {rule.source: key for key, own in paragraphs.items() for law in own for rule in law.rules + law.parts}
    rest = []
    for law in laws:
        if law.kind == "elsewhere" and law.environment != ELSEWHERE:
            paragraphs.setdefault(law.source, []).append(law)
        elif law.kind == "elsewhere" and law.regular and last.get(law.source) == law.source:
            paragraphs[law.source].append(law)
        elif law.kind in ("elsewhere", "unconditioned"):
            rest.append(law)
    rest.sort(key=lambda law: (not law.regular, law.regular and law.unchanged, -len(law.examples), law.source))
    return [law for own in paragraphs.values() for law in own] + rest
