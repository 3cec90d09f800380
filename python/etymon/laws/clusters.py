"""Two laws that always act on neighbouring sounds are one law of clusters: n > ∅ / _ t and t > d / n _ are nt > d."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from etymon.laws.result import Rule, Witness
from etymon.wordlist import GAP

_SHARE = 0.75  # of each law's examples that must lie next to the other's


def cluster_rules(first: Sequence[Rule], second: Sequence[Rule], environment: str) -> tuple[Rule, ...]:
    """The rules of the clusters in which `first` acts just before `second`; none if they act apart too often."""
    if not any(GAP in rule[:2] for rule in (*first, *second)) or any(r.source == r.target for r in (*first, *second)):
        return ()
    examples = _joined([w for rule in first for w in rule.examples], [w for rule in second for w in rule.examples])
    if len(examples) < _SHARE * max(sum(len(rule.examples) for rule in rules) for rules in (first, second)):
        return ()
    targets = {source: target for (source, target), _ in reversed(Counter(w.sounds for w in examples).most_common())}
    # An exception to either law is an exception to the whole, so it stretches over the neighbouring source sound.
    grouped: dict[str, dict[str, Witness]] = defaultdict(dict)
    for rules, step in ((first, 1), (second, -1)):
        whole = all(rule.source == GAP for rule in (second if step == 1 else first))
        for rule in rules:
            for witness in (*rule.exceptions, *rule.examples):
                wide = witness if whole else _stretched(witness, step)
                grouped[wide.sounds[0]].setdefault(wide.set, wide)
    for witness in examples:
        grouped[witness.sounds[0]][witness.set] = witness
    found = []
    for source, by_set in grouped.items():
        target = targets.get(source) or Counter(w.sounds[1] for w in by_set.values()).most_common(1)[0][0]
        follow = tuple(w for w in by_set.values() if w.sounds[1] == target)
        found.append(Rule(source, target, environment, follow, tuple(w for w in by_set.values() if w not in follow)))
    if any(rule.source not in targets for rule in found):
        return ()
    return tuple(sorted(found, key=lambda rule: -len(rule.examples)))


def _joined(first: list[Witness], second: list[Witness]) -> list[Witness]:
    stops = {(id(w.pair), w.start): w.stop for w in second}
    return [w._replace(stop=stops[id(w.pair), w.stop]) for w in first if (id(w.pair), w.stop) in stops]


def _stretched(witness: Witness, step: int) -> Witness:
    row = witness.pair.source_row
    if step == 1:
        return witness._replace(stop=next((k + 1 for k in range(witness.stop, len(row)) if row[k] != GAP), len(row)))
    return witness._replace(start=next((k for k in reversed(range(witness.start)) if row[k] != GAP), 0))
