"""Training a pair model on any two languages of a wordlist."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from numbers import Integral
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from etymon import _core
from etymon.errors import InputError, known, whole
from etymon.models import leave_one_out
from etymon.models.inventory import Inventory
from etymon.phonetics import Schema
from etymon.results import DEFAULT_SEED, Provenance, task_seed
from etymon.wordlist import Wordlist

Model: TypeAlias = Literal["baseline", "codebook", "kinds", "context"]
Code: TypeAlias = Literal["prequential", "nml"]
Search: TypeAlias = Literal["fast", "thesis", "greedy"]
Contexts: TypeAlias = Literal["full", "thesis"]

MAX_RESTARTS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    """Which model is fitted, and how.

    Attributes:
        search: The context model starts from the alignments that this search finds for the kinds model.
        restarts: Independent runs, of which the best is kept. By default the fast search runs until three runs agree
            within 0.1% (at most eight), and the others run once.
        schema: The features of the context model and of NFED.
        contexts: What the context model's trees may ask: the thesis's look only to the left.
    """

    model: Model = "kinds"
    code: Code = "prequential"
    search: Search = "fast"
    restarts: int | None = None
    schema: Schema = "full"
    contexts: Contexts = "full"
    seed: int = DEFAULT_SEED

    def __post_init__(self) -> None:
        known(self.model, get_args(Model), "model")
        known(self.code, get_args(Code), "code")
        known(self.search, get_args(Search), "search")
        known(self.schema, get_args(Schema), "feature schema")
        known(self.contexts, get_args(Contexts), "set of contexts")
        if self.restarts is not None:
            whole(self.restarts, "restarts", 1, MAX_RESTARTS)
        if not isinstance(self.seed, Integral):
            raise InputError(f"the seed is {self.seed!r}", "give a whole number")

    def provenance(self) -> Provenance:
        options = asdict(self)
        return Provenance(options, options.pop("seed"))


def model_from(
    pairs: _core.WordPairs,
    moves: ArrayLike,
    options: ModelOptions,
    inventory: Inventory,
    trees: Sequence[Sequence[Sequence[int]]] | None = None,
) -> _core.PairModel:
    """The model of given alignments, with no search. A context model's trees are grown, unless they are given."""
    code = _core.Code[options.code]
    if options.model == "context":
        return _core.PairModel(pairs, moves, inventory.matrix(), _core.Contexts[options.contexts], code, trees)
    return _core.PairModel(pairs, moves, _core.SymbolModel[options.model], code)


class Trainer:
    """All that training needs, for any pair of languages given by id. Threads can share it, and it can be pickled."""

    def __init__(self, wordlist: Wordlist, options: ModelOptions) -> None:
        wordlist.require_cognates()
        self.corpus = wordlist.encoded.corpus
        self.languages = wordlist.languages
        self.inventory = Inventory.of(wordlist, options.schema)
        self.options = options

    @property
    def symmetric(self) -> bool:
        """Whether the cost of two languages is the same whichever comes first. NED and NFED never are."""
        return self.options.model != "context"

    def train(self, source: int, target: int, pairs: _core.WordPairs) -> _core.PairModel:
        """The model that the search finds for word pairs of two languages, whose names decide its seed."""
        options, code = self.options, _core.Code[self.options.code]
        seed = task_seed(options.seed, self.languages[source], self.languages[target])
        schedule = _core.SearchOptions(_core.Method[options.search], seed=seed, restarts=options.restarts or 0)
        search = (
            _core.ContextSearch(pairs, self.inventory.matrix(), _core.Contexts[options.contexts], code, schedule)
            if options.model == "context"
            else _core.SymbolSearch(pairs, _core.SymbolModel[options.model], code, schedule)
        )
        while not search.advance():  # in chunks, so that Ctrl-C is heard
            pass
        return search.fitted()

    def alone(self, pairs: _core.WordPairs) -> list[_core.PairModel]:
        """For the source and the target: the model of its words, each aligned with itself."""
        return [model_from(*_core.with_itself(pairs, side), self.options, self.inventory) for side in (False, True)]

    def ncd(self, source: int, target: int) -> float | None:
        """The normalised compression distance (thesis eq. 25) on the words that two languages share; None if none."""
        if self.symmetric and self.languages[source] > self.languages[target]:
            source, target = target, source
        pairs = self.corpus.word_pairs(source, target)
        if not len(pairs):
            return None
        return float(_ncd(self.train(source, target, pairs).bits, *(model.bits for model in self.alone(pairs))))

    def word_ncds(self, source: int, target: int) -> NDArray[np.float64]:
        """The NCD of each word pair of ``corpus.cognates(source, target)``, left out of the counts (thesis 4.6)."""
        pairs = self.corpus.word_pairs(source, target)
        if not len(pairs):
            return np.zeros(0)
        return _ncd(*map(leave_one_out.word_bits, [self.train(source, target, pairs), *self.alone(pairs)]))


def _ncd(together: ArrayLike, source: ArrayLike, target: ArrayLike) -> NDArray[np.float64]:
    distance = np.subtract(together, np.minimum(source, target)) / np.maximum(source, target)
    return np.asarray(np.maximum(distance, 0.0), np.float64)
