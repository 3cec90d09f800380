"""Training a pair model on any two languages of a wordlist."""

from dataclasses import asdict, dataclass
from typing import Literal, TypeAlias, get_args

from etymon import _core
from etymon.errors import InputError, known
from etymon.results import DEFAULT_SEED, Provenance, task_seed
from etymon.wordlist import Wordlist

Model: TypeAlias = Literal["baseline", "codebook", "kinds"]
Code: TypeAlias = Literal["prequential", "nml"]
Search: TypeAlias = Literal["fast", "thesis", "greedy"]

MAX_RESTARTS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    """Which model is fitted, and how.

    Attributes:
        restarts: Independent runs, of which the best is kept. By default the fast search runs until three runs agree
            within 0.1% (at most eight), and the others run once.
    """

    model: Model = "kinds"
    code: Code = "prequential"
    search: Search = "fast"
    restarts: int | None = None
    seed: int = DEFAULT_SEED

    def __post_init__(self) -> None:
        known(self.model, get_args(Model), "model")
        known(self.code, get_args(Code), "code")
        known(self.search, get_args(Search), "search")
        if self.restarts is not None and not 1 <= self.restarts <= MAX_RESTARTS:
            raise InputError(f"restarts is {self.restarts}", f"give 1 to {MAX_RESTARTS}")

    def provenance(self) -> Provenance:
        options = asdict(self)
        return Provenance(options, options.pop("seed"))


class Trainer:
    """All that training needs, for any pair of languages given by id. Threads can share it, and it can be pickled."""

    def __init__(self, wordlist: Wordlist, options: ModelOptions) -> None:
        wordlist.require_cognates()
        self.corpus = wordlist.encoded.corpus
        self.languages = wordlist.languages
        self.options = options

    @property
    def symmetric(self) -> bool:
        """Whether the cost of two languages is the same whichever comes first."""
        return True

    def train(self, source: int, target: int, pairs: _core.WordPairs) -> _core.SymbolSearch:
        """The finished search on word pairs of two languages, whose names decide its seed."""
        options = self.options
        seed = task_seed(options.seed, self.languages[source], self.languages[target])
        schedule = _core.SearchOptions(_core.Method[options.search], seed=seed, restarts=options.restarts or 0)
        search = _core.SymbolSearch(pairs, _core.SymbolModel[options.model], _core.Code[options.code], schedule)
        while not search.advance():  # in chunks, so that Ctrl-C is heard
            pass
        return search

    def ncd(self, source: int, target: int) -> float | None:
        """The normalised compression distance (thesis eq. 25) on the words that two languages share; None if none."""
        if self.symmetric and self.languages[source] > self.languages[target]:
            source, target = target, source
        pairs = self.corpus.word_pairs(source, target)
        if not len(pairs):
            return None
        alone = _core.self_bits(pairs, _core.SymbolModel[self.options.model], _core.Code[self.options.code])
        return max(0.0, (self.train(source, target, pairs).bits - min(alone)) / max(alone))
