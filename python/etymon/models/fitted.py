"""A fitted model of two languages, put to work on new words."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from etymon import _core
from etymon.models.alphabet import Alphabet, Segments
from etymon.models.decision_trees import DecisionTree, decision_trees
from etymon.models.leave_one_out import chunks
from etymon.models.training import ModelOptions, model_from
from etymon.results import Provenance
from etymon.wordlist import GAP, typed_word


class ScoredAlignment(NamedTuple):
    """Two words as rows of one length.

    Attributes:
        bits: What the pair would add to the model's code.
        stand_ins: For the source and the target, each unseen sound and the known one that it was read as.
    """

    source: Segments
    target: Segments
    bits: float
    stand_ins: tuple[Mapping[str, str], Mapping[str, str]]


class _Side(NamedTuple):
    """The sounds of one language in the training words, and how many tokens they have."""

    ids: Mapping[str, int]
    tokens: int


def restored(
    rows: Sequence[Sequence[Sequence[int]]],
    trees: Sequence[Sequence[Sequence[int]]],
    options: ModelOptions,
    alphabet: Alphabet,
) -> _core.PairModel:
    """The core's model of what `PairModel.stored` gave."""
    words = [[[sound for sound in pair[side] if sound != _core.GAP] for pair in rows] for side in (0, 1)]
    pairs = _core.WordPairs(*words)
    if any(max(word) >= len(alphabet.sounds) for side in words for word in side):
        raise ValueError("an alignment has a sound that the file does not list")
    moves = [(t == _core.GAP) + 2 * (s == _core.GAP) for pair in rows for s, t in zip(*pair, strict=True)]
    return model_from(pairs, moves, options, alphabet, list(trees))


@dataclass(frozen=True, eq=False, repr=False)
class PairModel:
    """What `fit` learned. A word is given as a sequence of sounds, or as text that is split into them.

    A sound that the training words of its language lack is read as the nearest one that they have, and costs
    log2(N + 1) bits more, where N is the number of sounds in those words.
    """

    source: str
    target: str
    options: ModelOptions
    alphabet: Alphabet
    core: _core.PairModel
    provenance: Provenance = field(default_factory=Provenance)

    def stored(self) -> tuple[list[list[list[int]]], list[list[list[int]]]]:
        """What `core` follows from: the two rows of each alignment as ids, and the questions of each tree."""
        columns, lengths = self.core.alignments()
        rows = [columns[a:b].T.tolist() for a, b in pairwise(accumulate(lengths.tolist(), initial=0))]
        return rows, [[question for question, _, _ in nodes] for *_, nodes in self.core.trees()]

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"core": self.stored()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        rows, trees = state["core"]
        vars(self).update(state, core=restored(rows, trees, state["options"], state["alphabet"]))

    def __repr__(self) -> str:
        return f"<PairModel {self.source} : {self.target}, {self.options.model}, {self.bits:.1f} bits>"

    @property
    def bits(self) -> float:
        """The length of the code for the training words."""
        return self.core.bits

    @cached_property
    def trees(self) -> tuple[DecisionTree, ...]:
        """The decision trees of a context model; a symbol model has none."""
        return decision_trees(self.core, self.alphabet.table) if self.options.model == "context" else ()

    def align(self, source: str | Sequence[str], target: str | Sequence[str]) -> ScoredAlignment:
        """The cheapest alignment of two words, and its cost."""
        return self.align_all([(source, target)])[0]

    def align_all(self, pairs: Iterable[tuple[str | Sequence[str], str | Sequence[str]]]) -> list[ScoredAlignment]:
        """`align` for each pair. No pair affects another."""
        words = [
            [typed_word(word, self.alphabet.transcription) for word in (source, target)] for source, target in pairs
        ]
        (sources, source_stand_ins), (targets, target_stand_ins) = (
            self._encode([pair[side] for pair in words], side) for side in (0, 1)
        )
        found = []
        for first, last in chunks(len(words)):
            columns, costs = self.core.align(_core.WordPairs(sources[first:last], targets[first:last]))
            for pair, rows, bits in zip(words[first:last], self.alphabet.spelt(*columns), costs.tolist(), strict=True):
                upper, upper_bits, upper_used = self._restore(rows[0], pair[0], source_stand_ins, 0)
                lower, lower_bits, lower_used = self._restore(rows[1], pair[1], target_stand_ins, 1)
                found.append(ScoredAlignment(upper, lower, bits + upper_bits + lower_bits, (upper_used, lower_used)))
        return found

    def impute(self, source: str | Sequence[str]) -> Segments:
        """The model's guess at the cognate of a source word. `etymon.predict` guesses better, from all languages."""
        return self.impute_all([source])[0]

    def impute_all(self, sources: Iterable[str | Sequence[str]]) -> list[Segments]:
        """`impute` for each word."""
        words, _ = self._encode([typed_word(source, self.alphabet.transcription) for source in sources], 0)
        guessed = (word for first, last in chunks(len(words)) for word in self.core.impute(words[first:last]))
        return list(map(self.alphabet.word, guessed))

    @cached_property
    def _sides(self) -> list[_Side]:
        rows = [row[row != _core.GAP] for row in self.core.alignments()[0].T]
        return [_Side({self.alphabet.sounds[k]: k for k in np.unique(row).tolist()}, len(row)) for row in rows]

    def _encode(self, words: Sequence[Segments], side: int) -> tuple[list[list[int]], dict[str, str]]:
        ids = self._sides[side].ids
        unseen = sorted({sound for word in words for sound in word} - ids.keys())
        stand_ins = self.alphabet.nearest(unseen, list(ids)) if unseen else {}
        return [[ids[stand_ins.get(sound, sound)] for sound in word] for word in words], stand_ins

    def _restore(
        self, row: Segments, word: Segments, stand_ins: Mapping[str, str], side: int
    ) -> tuple[Segments, float, dict[str, str]]:
        """The row with the word's own sounds, the price of the unseen ones, and their stand-ins."""
        sounds, unseen = iter(word), [sound for sound in word if sound in stand_ins]
        return (
            tuple(cell if cell == GAP else next(sounds) for cell in row),
            len(unseen) * math.log2(self._sides[side].tokens + 1),
            {sound: stand_ins[sound] for sound in unseen},
        )
