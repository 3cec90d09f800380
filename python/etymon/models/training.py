"""Training a pair model on any two languages of a wordlist."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from numbers import Integral
from typing import Literal, ParamSpec, TypeAlias, TypedDict, TypeVar, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from etymon import _core
from etymon.errors import InputError, known, whole
from etymon.models import leave_one_out
from etymon.models.alphabet import Alphabet
from etymon.phonetics import Schema
from etymon.results import DEFAULT_SEED, Cell, Provenance, task_seed
from etymon.wordlist import Wordlist

Model: TypeAlias = Literal["baseline", "codebook", "kinds", "context"]
Code: TypeAlias = Literal["prequential", "nml"]
Search: TypeAlias = Literal["fast", "thesis", "greedy"]
Contexts: TypeAlias = Literal["full", "thesis"]

P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S", _core.SymbolSearch, _core.ContextSearch)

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

    def provenance(self, **others: Cell) -> Provenance:
        """With `others` beside these options, or in their place."""
        options = asdict(self)
        seed = options.pop("seed")
        return Provenance(options | others, seed)


class SearchKeywords(TypedDict, total=False):
    """`ModelOptions` as the keywords of a public function that names its models otherwise."""

    code: Code
    search: Search
    restarts: int | None
    schema: Schema
    contexts: Contexts
    seed: int


class ModelKeywords(SearchKeywords, total=False):
    model: Model


def spelt_out(function: Callable[P, T]) -> Callable[P, T]:
    """Put `ModelOptions` with their defaults in the place of ``**keywords``, for `help` and `recorded` to see."""
    *own, _ = (signature := inspect.signature(function)).parameters.values()
    names = (SearchKeywords if "models" in signature.parameters else ModelKeywords).__annotations__
    added = [one for one in inspect.signature(ModelOptions).parameters.values() if one.name in names]
    vars(function)["__signature__"] = signature.replace(parameters=[*own, *added])
    return function


def model_from(
    pairs: _core.WordPairs,
    moves: ArrayLike,
    options: ModelOptions,
    alphabet: Alphabet,
    trees: Sequence[Sequence[Sequence[int]]] | None = None,
) -> _core.PairModel:
    """The model of given alignments, with no search. A context model's trees are grown, unless they are given."""
    code = _core.Code[options.code]
    if options.model == "context":
        return _core.PairModel(pairs, moves, alphabet.matrix(), _core.Contexts[options.contexts], code, trees)
    return _core.PairModel(pairs, moves, _core.SymbolModel[options.model], code)


class Trainer:
    """All that training needs, for any pair of languages given by id. Threads can share it, and it can be pickled."""

    def __init__(self, wordlist: Wordlist, options: ModelOptions) -> None:
        wordlist.require_cognates()
        self.corpus = wordlist.encoded.corpus
        self.languages = wordlist.languages
        self.alphabet = Alphabet.of(wordlist, options.schema)
        self.options = options

    @property
    def symmetric(self) -> bool:
        """Whether the cost of two languages is the same whichever comes first. NED and NFED never are."""
        return self.options.model != "context"

    def train(self, source: int, target: int, pairs: _core.WordPairs | None = None) -> _core.PairModel:
        """The model that the search finds for two languages' cognates, or for these `pairs`. Their names seed it."""
        pairs = self.corpus.word_pairs(source, target) if pairs is None else pairs
        return self._searches(source, target, pairs, [self.options.model])[0].fitted()

    def bits(self, source: int, target: int, models: Sequence[Model]) -> list[float]:
        """Those of what `train` finds, for each of these models."""
        return [
            search.bits for search in self._searches(source, target, self.corpus.word_pairs(source, target), models)
        ]

    def _searches(
        self, source: int, target: int, pairs: _core.WordPairs, models: Sequence[Model]
    ) -> list[_core.SymbolSearch | _core.ContextSearch]:
        options, code = self.options, _core.Code[self.options.code]
        seed = task_seed(options.seed, self.languages[source], self.languages[target])
        schedule = _core.SearchOptions(_core.Method[options.search], seed=seed, restarts=options.restarts or 0)
        done: dict[tuple[Model, _core.Code], _core.SymbolSearch] = {}

        def symbols(model: Model, code: _core.Code) -> _core.SymbolSearch:
            if (model, code) not in done:
                done[model, code] = _finished(_core.SymbolSearch(pairs, _core.SymbolModel[model], code, schedule))
            return done[model, code]

        def contexts() -> _core.ContextSearch:
            start = symbols("kinds", _core.Code.prequential)
            return _finished(_core.ContextSearch(start, self.alphabet.matrix(), _core.Contexts[options.contexts], code))

        return [contexts() if model == "context" else symbols(model, code) for model in models]

    def alone(self, pairs: _core.WordPairs) -> list[_core.PairModel]:
        """For the source and the target: the model of its words, each aligned with itself."""
        return [model_from(*_core.with_itself(pairs, side), self.options, self.alphabet) for side in (False, True)]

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


def _finished(search: S) -> S:
    while not search.advance():  # in chunks, so that Ctrl-C is heard
        pass
    return search


def _ncd(together: ArrayLike, source: ArrayLike, target: ArrayLike) -> NDArray[np.float64]:
    distance = np.subtract(together, np.minimum(source, target)) / np.maximum(source, target)
    return np.asarray(np.maximum(distance, 0.0), np.float64)
