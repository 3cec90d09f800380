"""From the core's findings to the laws of a page: in notation, in the order of the IPA chart, and numbered."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from etymon import _core
from etymon.rules.phonology import Phonology
from etymon.rules.rule import Rule, braced
from etymon.tasks.align.result import AlignedPair
from etymon.tasks.laws.result import ELSEWHERE, SECTIONS, Clause, Kind, Law, Section, Witness
from etymon.wordlist import GAP

_FEWEST_FOR_A_CLASS = 3

Stated: TypeAlias = Sequence[Any]
"""The fields of a `Law` as plain values, in which a witness is the number of its word pair and its columns."""


class _Draft(NamedTuple):
    """A finding, with its clauses in the order of the chart."""

    finding: _core.LawFinding
    clauses: list[_core.LawClause]
    source: str
    target: str

    @classmethod
    def of(cls, finding: _core.LawFinding, phonology: Phonology) -> "_Draft":
        speller = phonology.speller
        clauses = sorted(finding.clauses, key=lambda clause: [phonology.ranks[sound] for sound in clause.source])
        source = braced([speller.letters(clause.source) for clause in clauses])
        targets = [speller.letters(clause.result) for clause in clauses]
        if len(set(targets)) > 1:
            return cls(finding, clauses, source, braced(targets))
        if len(clauses) >= _FEWEST_FOR_A_CLASS and not finding.elsewhere and not finding.parts:
            own, spared = {clause.source[0] for clause in clauses}, set(finding.spared)
            fitting = (c.symbol for c in phonology.classes if c.symbol and own <= c.sounds and not spared & c.sounds)
            source = next(fitting, source)
        return cls(finding, clauses, source, targets[0])


def stated(findings: Sequence[_core.LawFinding], phonology: Phonology, sign: str) -> list[Stated]:
    """The laws in paragraphs by their source. A sound's elsewhere case closes the paragraph of its own laws."""
    texts, ranks = phonology.table.texts, phonology.ranks
    drafts = [_Draft.of(finding, phonology) for finding in findings]
    leading = [draft for draft in drafts if not draft.finding.elsewhere]
    governed = {sound for draft in leading for clause in draft.clauses for sound in clause.source}
    paragraphs = {draft.source for draft in leading}

    split = Counter[str]()
    for draft in drafts:
        split[draft.source] += draft.finding.follow * (draft.finding.reflexes > 1)

    def section(draft: _Draft) -> Section:
        if not draft.finding.elsewhere:
            return "Conditioned laws and clusters"
        if draft.finding.reflexes > 1:
            return "Splits without a condition"
        if draft.finding.follow <= max(draft.finding.fail, 1):
            return "No regular reflex"
        if draft.source in paragraphs:
            return "Conditioned laws and clusters"
        return "Unchanged" if draft.source == draft.target else "Other laws"

    def place(k: int) -> tuple[object, ...]:
        finding, clauses, source, target = drafts[k]
        charted = [ranks[sound] for sound in clauses[0].source] or [len(ranks)]
        weight = finding.follow if finding.elsewhere else finding.bits
        return SECTIONS.index(sections[k]), charted, len(clauses), source, finding.elsewhere, -weight, target

    def clause(found: _core.LawClause, environment: str) -> Stated:
        source, target = (" ".join([texts[sound] for sound in side]) or GAP for side in (found.source, found.result))
        return source, target, environment, found.examples, found.exceptions, found.ranking

    def law(k: int) -> Stated:
        finding, clauses, source, target = drafts[k]
        kind: Kind = "conditioned" if finding.conditions else "cluster"
        environment = description = whole = ""
        if finding.elsewhere:
            kind = "elsewhere" if any(own.source[0] in governed for own in clauses) else "unconditioned"
            environment = ELSEWHERE * (kind == "elsewhere")
        else:
            rule = finding.rule
            environment = Rule((), (), tuple(map(phonology.speller.environment, rule.where))).environment
            description = phonology.description(finding.conditions, rule)
            whole = f"in {source} {sign} {target}" + f" / {environment}" * bool(environment)
        own = [clause(one, environment) for one in clauses], [clause(one, whole) for one in finding.parts]
        after = sorted(numbers[earlier] for earlier in finding.after)
        others = split[source] - finding.follow if finding.reflexes > 1 else 0
        statement = source, sign, target, environment, description
        return (numbers[k], *statement, kind, sections[k], finding.bits), *own, after, others

    sections = list(map(section, drafts))
    numbers = {k: number for number, k in enumerate(sorted(range(len(drafts)), key=place), 1)}
    return list(map(law, numbers))


def witnessed(laws: Sequence[Stated], pairs: Sequence[AlignedPair]) -> tuple[Law, ...]:
    """The laws with the words of `pairs` as their witnesses."""

    def clause(fields: Stated) -> Clause:
        source, target, environment, *sites, ranking = fields
        examples, exceptions = (
            tuple([tuple.__new__(Witness, (pairs[pair], start, stop)) for pair, start, stop in own]) for own in sites
        )
        return Clause(source, target, environment, examples, exceptions, tuple(ranking))

    def law(fields: Stated) -> Law:
        head, rules, parts, after, others = fields
        whole: Stated = *head, tuple(map(clause, rules)), tuple(map(clause, parts)), tuple(after), others
        return Law(*whole)

    return tuple(map(law, laws))
