"""The parts of the live page: those of the report, the queue's questions, and the list of decisions."""

from collections.abc import Callable
from typing import NamedTuple

from etymon.report.parts import PARTS
from etymon.study import Study, WordName
from etymon.study.naming import lexicon_of
from etymon.workbench import questions


class LivePart(NamedTuple):
    """Like a `Part` of the report, but made from a study alone."""

    needs: tuple[str, ...]
    make: Callable[[Study], object]


def _decisions(study: Study) -> object:
    """Each as its sentence, the languages that it concerns, and why it does not apply."""
    lapses = {id(lapse.decision): lapse for lapse in reversed(study.lapsed)}
    listed, applied = [], []
    for decision in study.decisions:
        named = vars(decision).get("languages", ())
        languages = {word.language for word in decision.forms() if isinstance(word, WordName)}
        languages.update([named] if isinstance(named, str) else named)
        lapse = lapses.get(id(decision))
        listed.append((str(decision), sorted(languages), f"This {lapse.verdict}." if lapse else ""))
        applied += [decision] * (lapse is None)
    lexicon = lexicon_of(study.source)
    last = [lexicon.form(word).id for decision in applied[-1:] for word in decision.forms()[:1]]
    return {
        "list": listed,
        "lastWord": next(iter(last), None),
        "settled": questions.settled(study, applied),
        "forms": study.proto_forms,
        "rules": list(study.branch_rules.items()),
    }


def _unused(study: Study) -> object:
    return [(str(lapse.decision), f"This {lapse.verdict}.") for lapse in study.unused]


LIVE_PARTS = {name: LivePart(*part) for name, part in PARTS.items()} | {
    "decisions": LivePart(("wordlist", "decisions"), _decisions),
    "unused decisions": LivePart(("reconstruction", "decisions"), _unused),
    "unsure sets": LivePart(("wordlist",), questions.sets),
    "unsure words": LivePart(("doubts",), questions.words),
    "unsure alignments": LivePart(("alignments",), questions.alignments),
    "unsure loans": LivePart(("loans",), questions.loans),
    "unsure forms": LivePart(("reconstruction",), questions.forms),
    "unsure groups": LivePart(("tree",), questions.groups),
}

AT_ONCE = ("words", "decisions")
"""The parts that show an edit. They are made before it is answered."""


def has_sets(study: Study) -> bool:
    """Whether the decisions can be applied without a search."""
    return study.ready("cognates") and (study.cognates is None or study.ready("kinship"))
