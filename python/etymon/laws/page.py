"""From the core's findings to the laws of a page: named, joined into clusters, ordered and numbered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from etymon import _core
from etymon.alignment.result import AlignedPair
from etymon.laws.classes import NaturalClass
from etymon.laws.clusters import cluster_rules
from etymon.laws.notation import Conditions, Position, notation, prose
from etymon.laws.result import ELSEWHERE, Kind, Law, Rule, Witness, sides
from etymon.wordlist import GAP

_FEWEST_FOR_A_CLASS = 3


@dataclass(frozen=True)
class Page:
    """What the numbers in the findings stand for. The last of `sounds` is the gap."""

    pairs: Sequence[AlignedPair]
    sounds: Sequence[str]
    vowels: frozenset[str]
    classes: Sequence[NaturalClass]
    sign: str

    def laws(self, findings: Sequence[_core.LawFinding]) -> tuple[Law, ...]:
        conditions = [{p: [self.classes[c] for c in classes] for p, classes in f.conditions} for f in findings]
        governed = {rule.source for finding in findings if finding.conditions for rule in finding.rules}
        laws = {k: self._law(k, finding, conditions[k], governed) for k, finding in enumerate(findings)}
        home = {k: k for k in laws}
        for a, b in permutations([k for k in laws if conditions[k]], 2):
            if b in laws and a in laws and (law := self._cluster(laws[a], laws[b], conditions[a], conditions[b])):
                laws[a], home[b] = law, a
                del laws[b]
        ordered = _in_order(list(laws.values()))
        numbers = {law.number: number for number, law in enumerate(ordered, 1)}
        return tuple(
            replace(law, number=n, after=tuple(sorted({numbers[home[k]] for k in law.after} - {n})))
            for n, law in enumerate(ordered, 1)
        )

    def _law(self, number: int, finding: _core.LawFinding, conditions: Conditions, governed: set[int]) -> Law:
        subjects = {rule.source for rule in finding.rules}
        kind: Kind = "conditioned" if conditions else "elsewhere" if subjects & governed else "unconditioned"
        environment = notation(conditions) if conditions else ELSEWHERE if kind == "elsewhere" else ""
        found = (self._rule(rule, environment) for rule in finding.rules)
        rules = tuple(sorted(found, key=lambda rule: -len(rule.examples)))
        source, target = sides(rules)
        if conditions and len(rules) >= _FEWEST_FOR_A_CLASS and len({rule.target for rule in rules}) == 1:
            spared = set(finding.spared)
            source = next((c.symbol for c in self.classes if subjects <= c.sounds and not spared & c.sounds), source)
        description = prose(conditions, vowel=all(rule.source in self.vowels for rule in rules))
        after = tuple(finding.after)
        return Law(number, source, self.sign, target, environment, description, kind, finding.bits, rules, (), after)

    def _rule(self, rule: _core.LawRule, environment: str) -> Rule:
        examples, exceptions = (
            tuple(Witness(self.pairs[pair], start, stop) for pair, start, stop in sites)
            for sites in (rule.examples, rule.exceptions)
        )
        target = " ".join(self.sounds[sound] for sound in rule.target) or GAP
        return Rule(self.sounds[rule.source], target, environment, examples, exceptions)

    def _cluster(self, first: Law, second: Law, left: Conditions, right: Conditions) -> Law | None:
        if first.parts or second.parts:
            return None
        # A condition on the other half of the cluster is dropped, and one beyond it moves a place nearer.
        conditions: dict[Position, Sequence[NaturalClass]] = {}
        for own, other, near, far in (
            (right, first, Position.before, Position.second_before),
            (left, second, Position.after, Position.second_after),
        ):
            moves: dict[Position, Position | None] = {} if other.rules[0].source == GAP else {near: None, far: near}
            for position, classes in own.items():
                if moved := moves.get(position, position):
                    conditions.setdefault(moved, classes)
        if first.rules[0].source == GAP:
            conditions = {p: c for p, c in conditions.items() if p != Position.after or p in right}
        environment = notation(conditions) if conditions else ""
        if not (rules := cluster_rules(first.rules, second.rules, environment)):
            return None
        source, target = sides(rules)
        return replace(
            first,
            source=source,
            target=target,
            environment=environment,
            description=prose(conditions, vowel=False),
            bits=first.bits + second.bits,
            rules=rules,
            parts=first.rules + second.rules,
            after=first.after + second.after,
        )


def _in_order(laws: list[Law]) -> list[Law]:
    """Conditioned laws in paragraphs by their source, the weightiest first; then the rest, the irregular last.

    A sound's elsewhere case closes its paragraph, unless a later paragraph has a law for that sound too.
    """
    paragraphs: dict[str, list[Law]] = {}
    for law in sorted((law for law in laws if law.kind == "conditioned"), key=lambda law: -law.bits):
        paragraphs.setdefault(law.source, []).append(law)
    last = {rule.source: key for key, own in paragraphs.items() for law in own for rule in law.parts or law.rules}
    rest = []
    for law in laws:
        if law.kind == "elsewhere" and law.regular and last.get(law.rules[0].source) == law.source:
            paragraphs[law.source].append(law)
        elif law.kind != "conditioned":
            rest.append(law)
    rest.sort(key=lambda law: (not law.regular, law.regular and law.unchanged, -len(law.examples), law.source))
    return [law for own in paragraphs.values() for law in own] + rest
