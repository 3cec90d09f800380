"""The parts of the page that compare two languages."""

from collections.abc import Iterable

from etymon.report.parts.values import Json, Results
from etymon.tasks.laws import Laws
from etymon.tasks.laws.result import Witness
from etymon.thesis.trials import MODELS

_BRIEF = ("Unchanged", "No regular reflex")
"""The headings whose laws stand without examples."""


def laws(results: Results) -> Json:
    return {"pairs": list(map(_pair, results.laws))}


def _pair(laws: Laws) -> Json:
    """A witness is three numbers: the place of its word pair in `words`, and its columns' start and stop."""
    words: dict[tuple[str, str, str], int] = {}

    def flat(witnesses: Iterable[Witness]) -> list[int]:
        numbers: list[int] = []
        for witness in witnesses:
            source, target = witness.pair[:2]
            place = words.setdefault((source.set, source.form.id, target.form.id), len(words))
            numbers += place, witness.start, witness.stop
        return numbers

    listed = [
        {
            "number": law.number,
            "heading": heading,
            "statement": law.statement,
            "sign": law.sign,
            "description": law.description,
            "after": law.after,
            "bits": round(law.bits),
            "shown": [example.words for example in law.best_examples()] if heading not in _BRIEF else [],
            "examples": flat(law.examples),
            "exceptions": flat(law.exceptions),
        }
        for heading, members in laws.sections
        for law in members
    ]
    return {"languages": (laws.source, laws.target), "laws": listed, "words": list(words), "notes": laws.notes}


def models(results: Results) -> Json:
    return {
        "pairs": [
            {
                "languages": (pair.source, pair.target),
                "words": pair.word_pairs,
                "bits": [(name, round(bits), name in MODELS) for name, bits in pair.bits.items()],
            }
            for pair in results.code_lengths.pairs
        ]
    }
