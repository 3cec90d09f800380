"""A measure by name, and the matrix of its similarities over a list of words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from etymon.discovery.measures.orthographic import Dice, EditRatio, Simard
from etymon.discovery.measures.phonetic import SALIENCES, FeatureEdits, aline, substring
from etymon.discovery.measures.semantic import WORDNET_LEVELS, Cogit, Thesaurus
from etymon.discovery.measures.words import Ids, Matrix, Scorer, Words
from etymon.errors import InputError, known
from etymon.parallel import run_all
from etymon.phonetics import CustomFeatures, Transcription
from etymon.phonetics.features import describe_with
from etymon.results import Cell

ORTHOGRAPHIC = ("simard", "dice", "lcsr", "levenshtein", "substring")
METHODS = (*ORTHOGRAPHIC, "kessler", "manhattan", "euclidean", "pearson", "aline", "aline-global", "cogit")
MAX_MATRIX_WORDS = 10_000
_MAX_SALIENCE = 1000
_CELLS_A_TASK = 10_000_000  # of the alignment lattice: some tens of milliseconds


@dataclass(frozen=True)
class Measure:
    """One of `METHODS` with its settings.

    Attributes:
        saliences: For ALINE and COGIT, the weights that differ from `SALIENCES`.
        wordnet: For COGIT, from `etymon.io.wordnet.read_wordnet`. Without it only identity is seen in glosses.
        semantic_weight: For COGIT, the share of the score that comes from the glosses.
    """

    method: str = "aline"
    saliences: Mapping[str, float] = field(default_factory=dict, kw_only=True)
    wordnet: Thesaurus | None = field(default=None, kw_only=True)
    semantic_weight: float = field(default=0.2, kw_only=True)

    def __post_init__(self) -> None:
        known(self.method, METHODS, "similarity measure")
        for feature, salience in self.saliences.items():
            known(feature, SALIENCES, "feature of ALINE")
            if not 0 <= salience <= _MAX_SALIENCE:
                raise InputError(f"the salience of {feature} is {salience}", f"give 0 to {_MAX_SALIENCE}")
        if not 0 <= self.semantic_weight <= 1:
            raise InputError(f"the semantic weight is {self.semantic_weight}", "give 0 to 1")

    @staticmethod
    def of(method: "str | Measure") -> "Measure":
        return method if isinstance(method, Measure) else Measure(method)

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should be told about the scores."""
        if self.method == "cogit" and not self.wordnet:
            return (f"without WordNet these levels were off: {', '.join(WORDNET_LEVELS)}",)
        return ()

    @property
    def options(self) -> dict[str, Cell]:
        """The settings that bear on the method, for a `Provenance`."""
        options: dict[str, Cell] = {"method": self.method}
        if self.method in ("aline", "aline-global", "cogit"):
            options |= {f"salience of {feature}": salience for feature, salience in self.saliences.items()}
        if self.method == "cogit":
            options |= {"wordnet": self.wordnet is not None, "semantic_weight": self.semantic_weight}
        return options

    def prepare(
        self,
        words: Words,
        glosses: Sequence[str] | None,
        transcription: Transcription,
        features: CustomFeatures | None = None,
    ) -> Scorer:
        """Do once what all pairs of `words` share."""
        phonetics = partial(describe_with, transcription=transcription, custom=features or {})
        match self.method:
            case "simard":
                return Simard(words)
            case "dice":
                return Dice(words)
            case "lcsr" | "levenshtein":
                return EditRatio(words, subsequence=self.method == "lcsr")
            case "substring":
                return substring(words)
            case "aline" | "aline-global":
                return aline(words, phonetics, self.saliences, local=self.method == "aline")
            case "cogit":
                if glosses is None or len(glosses) != len(words.segments):
                    raise InputError("COGIT compares meanings too", "give one gloss for each word")
                phonetic = aline(words, phonetics, self.saliences, local=True)
                return Cogit(phonetic, glosses, self.wordnet, self.semantic_weight)
            case _:
                return FeatureEdits(words, phonetics, self.method)


def row_batches(words: Words, rows: Ids, columns: Ids) -> list[Ids]:
    """`rows` cut into tasks of about equal work against `columns`."""
    cells = np.cumsum(words.lengths[rows] + 1) * int((words.lengths[columns] + 1).sum())
    return np.split(rows, np.flatnonzero(np.diff(cells // _CELLS_A_TASK)) + 1)


def similarity_matrix(
    words: Sequence[Sequence[str]],
    *,
    method: str | Measure = "aline",
    glosses: Sequence[str] | None = None,
    transcription: Transcription = "ipa",
    jobs: int | None = None,
) -> Matrix:
    """The similarity in [0, 1] of every two segmented words: symmetric, with 1 on the diagonal."""
    if len(words) > MAX_MATRIX_WORDS:
        cause = f"there are {len(words)} words to compare, and the limit is {MAX_MATRIX_WORDS}"
        raise InputError(cause, "compare them in groups")
    encoded = Words(words)
    scorer = Measure.of(method).prepare(encoded, glosses, transcription)
    ids = np.arange(len(words))
    matrix = np.empty((len(ids), len(ids)))

    def fill(rows: Ids) -> None:
        start, stop = rows[0], rows[-1] + 1
        block = scorer.block(rows, ids[start:])
        square = block[:, : len(rows)]
        square[:] = np.maximum(square, square.T)  # the two directions can round differently
        matrix[start:stop, start:], matrix[start:, start:stop] = block, block.T

    batches = row_batches(encoded, ids, ids)
    if len(batches) > 1:
        run_all(fill, batches, jobs=jobs)
    elif len(ids):
        fill(ids)
    np.fill_diagonal(matrix, 1)
    return matrix
