"""
The C++ core of etymon. Sounds, languages and sets are integers from 0; a gap is -1; costs are in bits. Anything out of range raises ValueError.
"""

from __future__ import annotations

import collections.abc
import enum
import typing

import numpy
import numpy.typing

__all__: list[str] = [
    "AGREEMENT_FEATURES",
    "Accent",
    "AlignedSets",
    "Batch",
    "COMPARISON_FEATURES",
    "Cascade",
    "ChangeAccount",
    "ChangeCode",
    "ChangePrior",
    "CircularOrder",
    "Code",
    "Condition",
    "ContextSearch",
    "Contexts",
    "Copies",
    "Corpus",
    "Direction",
    "DoubtOptions",
    "Element",
    "Entrants",
    "FamilyCounts",
    "FamilyHistory",
    "FamilyModel",
    "FeatureMatrix",
    "FeatureNames",
    "FoundChange",
    "Frame",
    "GAP",
    "Guesses",
    "Joining",
    "KinshipTest",
    "LanguagePredictor",
    "Lattice",
    "LawClause",
    "LawFinding",
    "Learning",
    "Lexicons",
    "MARKS",
    "MAX_CONCEPT_WORDS",
    "MAX_FIXED_COLUMNS",
    "MAX_GROUP_DEPTH",
    "MAX_LANGUAGES",
    "MAX_REPEAT_DEPTH",
    "MAX_RULE_LENGTH",
    "MAX_SET_SOUNDS",
    "MAX_SOUNDS",
    "MAX_WORDS",
    "MAX_WORD_LENGTH",
    "Method",
    "MinimumEvolution",
    "NETWORK_HEADS",
    "NETWORK_POOLED",
    "Network",
    "NullModel",
    "PairModel",
    "Phonology",
    "Piece",
    "Position",
    "ProtoStep",
    "Repeat",
    "Replacement",
    "Rule",
    "SOUND_FEATURES",
    "SearchOptions",
    "SetAlignment",
    "Slot",
    "SoundPrior",
    "SoundTable",
    "SplitSolver",
    "Stress",
    "Syllabifier",
    "SymbolCounts",
    "SymbolModel",
    "SymbolSearch",
    "TrainingSets",
    "Tree",
    "WORD_FEATURES",
    "WordComparer",
    "WordFits",
    "WordPairs",
    "WordScorer",
    "agreement_clues",
    "best_matches",
    "best_places",
    "count_bits",
    "departures",
    "estimate_missing",
    "find_laws",
    "find_patterns",
    "foreign_shapes",
    "group_words",
    "nml_regret",
    "proto_features",
    "surprise_of_diagonal",
    "with_itself",
]

class WordPairs:
    """
    The cognate word pairs that a pair model is trained on.
    """
    def __init__(
        self,
        sources: collections.abc.Sequence[numpy.typing.ArrayLike],
        targets: collections.abc.Sequence[numpy.typing.ArrayLike],
    ) -> None:
        """
        Each word is a sequence of sound ids.
        """
    def __len__(self) -> int: ...
    def __reduce__(self) -> tuple: ...

class Corpus:
    """
    A wordlist as integers. It is immutable, and can be pickled.
    """
    def __init__(
        self,
        sounds: numpy.typing.ArrayLike,
        lengths: numpy.typing.ArrayLike,
        languages: numpy.typing.ArrayLike,
        sets: numpy.typing.ArrayLike,
        concepts: numpy.typing.ArrayLike,
        language_count: typing.SupportsInt | typing.SupportsIndex,
    ) -> None:
        """
        `sounds` holds all words end to end; the other arrays have one entry a word, with -1 for no set or no concept.
        """
    def __len__(self) -> int: ...
    def __reduce__(self) -> tuple: ...
    def cognates(
        self, source: typing.SupportsInt | typing.SupportsIndex, target: typing.SupportsInt | typing.SupportsIndex
    ) -> numpy.typing.NDArray[numpy.int32]:
        """
        The ids of two languages' cognate words, one pair a row. Where a set has several words of a language, each is paired with the other language's nearest by edit distance.
        """
    def word_pairs(
        self, source: typing.SupportsInt | typing.SupportsIndex, target: typing.SupportsInt | typing.SupportsIndex
    ) -> WordPairs:
        """
        The words that `cognates` lists.
        """
    @property
    def concept_count(self) -> int: ...
    @property
    def concepts(self) -> numpy.typing.NDArray[numpy.int32]: ...
    @property
    def language_count(self) -> int: ...
    @property
    def languages(self) -> numpy.typing.NDArray[numpy.int32]: ...
    @property
    def lengths(self) -> numpy.typing.NDArray[numpy.int32]: ...
    @property
    def set_count(self) -> int: ...
    @property
    def sets(self) -> numpy.typing.NDArray[numpy.int32]: ...
    @property
    def sound_count(self) -> int: ...
    @property
    def sounds(self) -> numpy.typing.NDArray[numpy.int32]: ...

class FeatureNames:
    """
    The names of a network's inputs.
    """
    def __init__(
        self, by_option: collections.abc.Sequence[str], by_witness: collections.abc.Sequence[str] = []
    ) -> None: ...
    def __reduce__(self) -> tuple[type, tuple[list[str], list[str]]]: ...
    @property
    def by_option(self) -> list[str]: ...
    @property
    def by_witness(self) -> list[str]: ...

class Network:
    """
    Scores options from their features. It is immutable, and can be pickled.
    """
    def __init__(
        self,
        features: FeatureNames,
        witness: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        hidden: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        output: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    ) -> None:
        """
        Each layer is a matrix with a row for each input, and a last row of biases.
        """
    def __reduce__(self) -> tuple[type, tuple[FeatureNames, list[float], list[float], list[float]]]: ...
    def scores(
        self,
        by_option: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        by_witness: typing.Annotated[numpy.typing.ArrayLike, numpy.float32] | None = None,
    ) -> numpy.typing.NDArray[numpy.float32]:
        """
        A score for each option, from its row of features and its rows for equally many witnesses.
        """
    @property
    def features(self) -> FeatureNames: ...
    @property
    def layers(self) -> typing.Annotated[list[list[float]], "FixedSize(3)"]: ...

class Batch:
    """
    Choices with known answers: flat features, and three numbers for each choice.
    """
    def __reduce__(self) -> tuple: ...
    @property
    def by_option(self) -> numpy.typing.NDArray[numpy.float32]: ...
    @property
    def by_witness(self) -> numpy.typing.NDArray[numpy.float32]: ...
    @property
    def options(self) -> numpy.typing.NDArray[numpy.int32]: ...
    @property
    def right(self) -> numpy.typing.NDArray[numpy.int32]: ...
    @property
    def witnesses(self) -> numpy.typing.NDArray[numpy.int32]: ...

class Code(enum.Enum):
    """
    The code for counts.
    """

    nml: typing.ClassVar[Code]
    prequential: typing.ClassVar[Code]
    @classmethod
    def __new__(cls, value): ...

class Method(enum.Enum):
    """
    How alignments are searched.
    """

    fast: typing.ClassVar[Method]
    greedy: typing.ClassVar[Method]
    thesis: typing.ClassVar[Method]
    @classmethod
    def __new__(cls, value): ...

class SearchOptions:
    """
    `restarts` is the number of independent runs; 0 is one, or for the fast search as many as it takes for two to agree. `sweeps` is the sampling sweeps of a fast run.
    """
    def __init__(
        self,
        method: Method,
        *,
        seed: typing.SupportsInt | typing.SupportsIndex = 1,
        restarts: typing.SupportsInt | typing.SupportsIndex = 0,
        sweeps: typing.SupportsInt | typing.SupportsIndex = 20,
    ) -> None: ...
    def __reduce__(self) -> tuple: ...

class Lattice:
    """
    All alignments of two words. An alignment is one (source position, target position) row a column, with -1 for a gap.
    """
    def __init__(
        self,
        match: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        deletion: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        insertion: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    ) -> None:
        """
        Costs in bits, of shapes (n, m), (n,) and (m,). Gaps whose cost depends on the place in the other word have shapes (n, m + 1) and (n + 1, m).
        """
    def __reduce__(self) -> tuple: ...
    def best(self) -> tuple[float, numpy.typing.NDArray[numpy.int32]]:
        """
        The cheapest alignment's cost, and the alignment.
        """
    def bits(self) -> float:
        """
        -log2 of the summed probability of all alignments.
        """
    def posteriors(self) -> numpy.typing.NDArray[numpy.float64]:
        """
        The probability of each column, shape (n + 1, m + 1); index -1 is the gap.
        """
    def sample(self, seed: typing.SupportsInt | typing.SupportsIndex) -> numpy.typing.NDArray[numpy.int32]:
        """
        An alignment drawn in proportion to its probability.
        """

class Slot(enum.Enum):
    """
    The part that a sound plays in a syllable.
    """

    consonant: typing.ClassVar[Slot]
    geminate: typing.ClassVar[Slot]
    liquid: typing.ClassVar[Slot]
    long_nucleus: typing.ClassVar[Slot]
    morpheme_break: typing.ClassVar[Slot]
    obstruent: typing.ClassVar[Slot]
    short_nucleus: typing.ClassVar[Slot]
    tone: typing.ClassVar[Slot]
    word_break: typing.ClassVar[Slot]
    @classmethod
    def __new__(cls, value): ...

class Stress(enum.Enum):
    """
    A fixed pattern of stress.
    """

    antepenultimate: typing.ClassVar[Stress]
    first: typing.ClassVar[Stress]
    last: typing.ClassVar[Stress]
    latin: typing.ClassVar[Stress]
    none: typing.ClassVar[Stress]
    penultimate: typing.ClassVar[Stress]
    second: typing.ClassVar[Stress]
    @classmethod
    def __new__(cls, value): ...

class Repeat(enum.Enum):
    """
    How often an element of an environment occurs.
    """

    any: typing.ClassVar[Repeat]
    once: typing.ClassVar[Repeat]
    optional: typing.ClassVar[Repeat]
    @classmethod
    def __new__(cls, value): ...

class Accent(enum.Enum):
    """
    What a rule does to the stress of a sound.
    """

    kept: typing.ClassVar[Accent]
    stressed: typing.ClassVar[Accent]
    unstressed: typing.ClassVar[Accent]
    @classmethod
    def __new__(cls, value): ...

class Direction(enum.Enum):
    """
    The order in which a rule takes a word's places.
    """

    at_once: typing.ClassVar[Direction]
    leftward: typing.ClassVar[Direction]
    rightward: typing.ClassVar[Direction]
    @classmethod
    def __new__(cls, value): ...

class Syllabifier:
    """
    Finds the syllables of words, from the slot of each sound.
    """
    def __init__(self, slots: collections.abc.Sequence[Slot]) -> None: ...
    def __reduce__(self) -> tuple: ...

class Element:
    """
    One place of a pattern. The gap stands for the edge of the word.
    """
    def __init__(
        self,
        sounds: numpy.typing.ArrayLike,
        marks: typing.SupportsInt | typing.SupportsIndex = 0,
        without: typing.SupportsInt | typing.SupportsIndex = 0,
        repeat: Repeat = ...,
        syllable_edge: bool = False,
        options: collections.abc.Sequence[collections.abc.Sequence[Element]] = [],
    ) -> None: ...
    def __reduce__(self) -> tuple: ...
    @property
    def marks(self) -> int: ...
    @property
    def options(self) -> list[list[Element]]: ...
    @property
    def repeat(self) -> Repeat: ...
    @property
    def sounds(self) -> list[int]: ...
    @property
    def syllable_edge(self) -> bool: ...
    @property
    def without(self) -> int: ...

class Frame:
    """
    What stands before a place and after it, in spoken order.
    """
    def __init__(self, before: collections.abc.Sequence[Element], after: collections.abc.Sequence[Element]) -> None: ...
    def __reduce__(self) -> tuple: ...
    @property
    def after(self) -> list[Element]: ...
    @property
    def before(self) -> list[Element]: ...

class Piece:
    """
    A sound of a result. The gap copies the sound at `place` in the source.
    """
    def __init__(
        self,
        sound: typing.SupportsInt | typing.SupportsIndex,
        place: typing.SupportsInt | typing.SupportsIndex = -1,
        accent: Accent = ...,
    ) -> None: ...
    def __reduce__(self) -> tuple: ...
    @property
    def accent(self) -> Accent: ...
    @property
    def place(self) -> int: ...
    @property
    def sound(self) -> int: ...

class Replacement:
    """
    Some sounds, and what they become.
    """
    def __init__(self, source: collections.abc.Sequence[Element], result: collections.abc.Sequence[Piece]) -> None: ...
    def __reduce__(self) -> tuple: ...
    @property
    def result(self) -> list[Piece]: ...
    @property
    def source(self) -> list[Element]: ...

class Rule:
    """
    A sound change. An environment is a list of frames that must all hold.
    """
    def __init__(
        self,
        replacements: collections.abc.Sequence[Replacement],
        where: collections.abc.Sequence[collections.abc.Sequence[Frame]],
        unless: collections.abc.Sequence[collections.abc.Sequence[Frame]],
    ) -> None: ...
    def __reduce__(self) -> tuple: ...
    @property
    def replacements(self) -> list[Replacement]: ...
    @property
    def unless(self) -> list[list[Frame]]: ...
    @property
    def where(self) -> list[list[Frame]]: ...

class FeatureMatrix:
    """
    The discrete features of sounds.
    """
    def __init__(self, values: numpy.typing.ArrayLike, features: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        One row of `features` values for each sound, end to end. Feature 0 is the type; -1 is no value.
        """
    def __reduce__(self) -> tuple: ...

class SoundTable:
    """
    The type, class, base letter and features of each sound.
    """
    def __init__(
        self,
        features: FeatureMatrix,
        classes: numpy.typing.ArrayLike,
        bases: numpy.typing.ArrayLike,
        word_break: typing.SupportsInt | typing.SupportsIndex = -1,
    ) -> None: ...
    def __reduce__(self) -> tuple: ...

class SetAlignment:
    """
    The multiple alignment of one cognate set. It can be pickled.
    """
    def __init__(
        self,
        rows: collections.abc.Sequence[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]],
        row_of: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
        confidence: collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex],
    ) -> None: ...
    def __reduce__(self) -> tuple: ...
    @property
    def confidence(self) -> list[float]:
        """
        From 0 to 1, for each column.
        """
    @property
    def row_of(self) -> list[int]:
        """
        The row of each word of the set, in the corpus's order.
        """
    @property
    def rows(self) -> list[list[int]]:
        """
        The different rows, with -1 for a gap.
        """

class AlignedSets:
    """
    A corpus with each of its sets aligned. It is immutable.
    """
    @typing.overload
    def __init__(self, corpus: Corpus, sets: collections.abc.Sequence[SetAlignment]) -> None: ...
    @typing.overload
    def __init__(self, corpus: Corpus, columns: numpy.typing.ArrayLike) -> None:
        """
        `columns` gives each sound of the corpus its column in the alignment of its set.
        """
    def __reduce__(self) -> tuple: ...
    @property
    def columns(self) -> numpy.typing.NDArray[numpy.int32]: ...

class WordScorer:
    """
    Best alignment scores of words under fixed distances of sounds.
    """
    def __init__(
        self,
        words: collections.abc.Sequence[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]],
        distances: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        penalties: collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex],
        gap: typing.SupportsFloat | typing.SupportsIndex,
        match: typing.SupportsFloat | typing.SupportsIndex,
        merge: typing.SupportsFloat | typing.SupportsIndex | None,
        local: bool,
    ) -> None:
        """
        Two sounds score `match` less their distance and penalties; one against two likewise from `merge`.
        """
    def __reduce__(self) -> tuple: ...
    def align(
        self, source: typing.SupportsInt | typing.SupportsIndex, target: typing.SupportsInt | typing.SupportsIndex
    ) -> tuple[float, list[typing.Annotated[list[int], "FixedSize(4)"]]]:
        """
        The best score, and each column as the start and stop in the source and in the target.
        """
    def own_scores(self) -> numpy.typing.NDArray[numpy.float64]:
        """
        The score of each word against itself.
        """
    def scores(
        self, rows: numpy.typing.ArrayLike, columns: numpy.typing.ArrayLike
    ) -> numpy.typing.NDArray[numpy.float64]:
        """
        The score of each word of `rows` against each of `columns`.
        """

class Position(enum.Enum):
    """
    Where a condition of a sound law looks.
    """

    after: typing.ClassVar[Position]
    anywhere_after: typing.ClassVar[Position]
    anywhere_before: typing.ClassVar[Position]
    before: typing.ClassVar[Position]
    consonant_after: typing.ClassVar[Position]
    consonant_before: typing.ClassVar[Position]
    onset: typing.ClassVar[Position]
    second_after: typing.ClassVar[Position]
    second_before: typing.ClassVar[Position]
    second_vowel_after: typing.ClassVar[Position]
    second_vowel_before: typing.ClassVar[Position]
    syllable: typing.ClassVar[Position]
    tone: typing.ClassVar[Position]
    vowel_after: typing.ClassVar[Position]
    vowel_before: typing.ClassVar[Position]
    @classmethod
    def __new__(cls, value): ...

class Phonology:
    """
    The natural classes of some sounds. It is immutable.
    """
    def __init__(
        self,
        table: SoundTable,
        classes: collections.abc.Sequence[tuple[numpy.typing.ArrayLike, typing.SupportsFloat | typing.SupportsIndex]],
        broad: FeatureMatrix,
        weak: numpy.typing.ArrayLike,
    ) -> None:
        """
        Each class has its sounds, with the gap for the edge of the word, and its cost in bits; the cheapest come first. Changes are parallel by the `broad` features. `weak` are the glides and glottals.
        """
    def __reduce__(self) -> tuple: ...

class Condition:
    """
    The sound at a position is of one of the classes, or of none.
    """
    def __reduce__(self) -> tuple: ...
    @property
    def classes(self) -> list[int]: ...
    @property
    def negated(self) -> bool: ...
    @property
    def position(self) -> Position: ...

class SymbolModel(enum.Enum):
    """
    How the events of a symbol model are coded.
    """

    baseline: typing.ClassVar[SymbolModel]
    codebook: typing.ClassVar[SymbolModel]
    kinds: typing.ClassVar[SymbolModel]
    @classmethod
    def __new__(cls, value): ...

class SymbolCounts:
    """
    A count matrix and its cost. An event is a source and a target sound, either of which may be the gap; two gaps are the word end.
    """
    def __init__(
        self,
        source_sounds: typing.SupportsInt | typing.SupportsIndex,
        target_sounds: typing.SupportsInt | typing.SupportsIndex,
        model: SymbolModel,
        code: Code,
    ) -> None: ...
    def __reduce__(self) -> tuple: ...
    def add(
        self,
        source: typing.SupportsInt | typing.SupportsIndex,
        target: typing.SupportsInt | typing.SupportsIndex,
        change: typing.SupportsInt | typing.SupportsIndex = 1,
    ) -> None:
        """
        Count an event in, or out if `change` is negative.
        """
    def step_bits(
        self, source: typing.SupportsInt | typing.SupportsIndex, target: typing.SupportsInt | typing.SupportsIndex
    ) -> float:
        """
        The change in `bits` if the event were added.
        """
    @property
    def bits(self) -> float: ...
    @property
    def matrix(self) -> numpy.typing.NDArray[numpy.int32]:
        """
        A copy of the counts, with the gap in the first row and column.
        """

class Entrants:
    """
    Words end to end, with each sound's stress and each word's first step.
    """
    def __init__(
        self,
        sounds: numpy.typing.ArrayLike,
        stress: numpy.typing.ArrayLike,
        lengths: numpy.typing.ArrayLike,
        first: numpy.typing.ArrayLike,
    ) -> None: ...
    def __reduce__(self) -> tuple: ...

class Cascade:
    """
    An ordered list of changes.
    """
    def __init__(
        self,
        syllabifier: Syllabifier,
        steps: collections.abc.Sequence[tuple[collections.abc.Sequence[Rule], Direction, Stress | None]],
    ) -> None:
        """
        A step is rules that act as one, with their direction, or else a pattern of stress.
        """
    def __reduce__(self) -> tuple: ...
    def derive(
        self, entrants: Entrants
    ) -> tuple[
        numpy.typing.NDArray[numpy.int32],
        numpy.typing.NDArray[numpy.uint16],
        list[int],
        list[int],
        tuple[int, int] | None,
    ]:
        """
        The derived sounds, their stress, the words' lengths, the number of words that each step changed, and the word and step that stopped the work by growing too long, if any.
        """
    def faults(
        self,
        entrants: Entrants,
        sounds: numpy.typing.ArrayLike,
        lengths: numpy.typing.ArrayLike,
        features: FeatureMatrix,
    ) -> list[tuple[int, list[int], list[int], list[int], int]]:
        """
        Where the derived words differ from these attested ones: the word; the ancestor's, the derived and the attested sounds; and the step at fault, or -1.
        """
    def trace(self, entrants: Entrants) -> list[list[tuple[int, list[int], list[int]]]]:
        """
        For each word the step, sounds and marks as it enters (step -1), and after each step that changes it.
        """

class LawClause:
    """
    What a law says of one source. A site is a word pair of `Corpus.cognates`, and the start and stop of its columns.
    """
    def __reduce__(self) -> tuple: ...
    @property
    def examples(self) -> list[typing.Annotated[list[int], "FixedSize(3)"]]: ...
    @property
    def exceptions(self) -> list[typing.Annotated[list[int], "FixedSize(3)"]]: ...
    @property
    def ranking(self) -> list[int]:
        """
        The numbers of the examples, the clearest first.
        """
    @property
    def result(self) -> list[int]: ...
    @property
    def source(self) -> list[int]: ...

class LawFinding:
    """
    A law, or a sound's reflex outside all laws.
    """
    def __reduce__(self) -> tuple: ...
    @property
    def after(self) -> list[int]: ...
    @property
    def bits(self) -> float: ...
    @property
    def clauses(self) -> list[LawClause]: ...
    @property
    def conditions(self) -> list[Condition]: ...
    @property
    def elsewhere(self) -> bool: ...
    @property
    def fail(self) -> int: ...
    @property
    def follow(self) -> int: ...
    @property
    def parts(self) -> list[LawClause]: ...
    @property
    def reflexes(self) -> int: ...
    @property
    def rule(self) -> Rule:
        """
        Of a law; not of what a sound is elsewhere.
        """
    @property
    def spared(self) -> list[int]: ...

class Contexts(enum.Enum):
    """
    What the context model's trees may ask.
    """

    full: typing.ClassVar[Contexts]
    thesis: typing.ClassVar[Contexts]
    @classmethod
    def __new__(cls, value): ...

class Guesses:
    """
    Guessed words, which may be empty, beside the true ones.
    """
    def __init__(
        self,
        guessed: collections.abc.Sequence[numpy.typing.ArrayLike],
        truth: collections.abc.Sequence[numpy.typing.ArrayLike],
    ) -> None: ...
    def __reduce__(self) -> tuple: ...
    def errors(self, features: FeatureMatrix) -> numpy.typing.NDArray[numpy.float64]:
        """
        A row for each word: the edit distance, that by features, and the true length.
        """
    @property
    def words(self) -> list[list[int]]: ...

class PairModel:
    """
    A fitted model of a language pair. It is made by a search, or from given alignments: their `moves` end to end, 0 for a match, 1 for a deletion and 2 for an insertion.
    """
    @typing.overload
    def __init__(self, pairs: WordPairs, moves: numpy.typing.ArrayLike, model: SymbolModel, code: Code) -> None: ...
    @typing.overload
    def __init__(
        self,
        pairs: WordPairs,
        moves: numpy.typing.ArrayLike,
        features: FeatureMatrix,
        contexts: Contexts,
        code: Code,
        trees: collections.abc.Sequence[
            collections.abc.Sequence[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]]
        ]
        | None = None,
    ) -> None:
        """
        Without `trees`, the questions of each one breadth first, they are grown.
        """
    def __len__(self) -> int: ...
    def __reduce__(self) -> tuple: ...
    def align(
        self, pairs: WordPairs
    ) -> tuple[
        tuple[numpy.typing.NDArray[numpy.int32], numpy.typing.NDArray[numpy.int32]], numpy.typing.NDArray[numpy.float64]
    ]:
        """
        The cheapest alignments of new words, and the bits that each pair alone would add.
        """
    def alignments(self) -> tuple[numpy.typing.NDArray[numpy.int32], numpy.typing.NDArray[numpy.int32]]:
        """
        The columns of all alignments, one (source, target) row each, and the number of columns of each pair.
        """
    def impute(self, sources: collections.abc.Sequence[numpy.typing.ArrayLike]) -> list[list[int]]:
        """
        Guess the target word of each source word.
        """
    def impute_left_out(
        self, first: typing.SupportsInt | typing.SupportsIndex, last: typing.SupportsInt | typing.SupportsIndex
    ) -> Guesses:
        """
        Guess the target words of the model's own pairs in a range, each taken out.
        """
    def left_out_bits(
        self, first: typing.SupportsInt | typing.SupportsIndex, last: typing.SupportsInt | typing.SupportsIndex
    ) -> numpy.typing.NDArray[numpy.float64]:
        """
        The bits of the model's own pairs in a range, each taken out and realigned.
        """
    def trees(self) -> list[tuple[int, int, list[int], bool, float, list[tuple[list[int], list[int], list[int]]]]]:
        """
        The decision trees, as context/description.hpp lays them out; none for a symbol model.
        """
    @property
    def bits(self) -> float: ...
    @property
    def parts(self) -> dict[str, float]:
        """
        `bits` split by what they describe.
        """

class SymbolSearch:
    """
    The search for a symbol model's cheapest alignments.
    """
    def __init__(self, pairs: WordPairs, model: SymbolModel, code: Code, options: SearchOptions) -> None: ...
    def __reduce__(self) -> tuple: ...
    def advance(self, work: typing.SupportsInt | typing.SupportsIndex = 100000) -> bool:
        """
        Sweep until about `work` pairs of short words are realigned, and return whether the search is over.
        """
    def fitted(self) -> PairModel:
        """
        A copy of the model as it stands.
        """
    @property
    def bits(self) -> float: ...

class ContextSearch:
    """
    The search for the context model's trees and alignments.
    """
    @typing.overload
    def __init__(
        self, pairs: WordPairs, features: FeatureMatrix, contexts: Contexts, code: Code, options: SearchOptions
    ) -> None: ...
    @typing.overload
    def __init__(self, start: SymbolSearch, features: FeatureMatrix, contexts: Contexts, code: Code) -> None:
        """
        From a search of the kinds model, which may be over.
        """
    def __reduce__(self) -> tuple: ...
    def advance(self, work: typing.SupportsInt | typing.SupportsIndex = 100000) -> bool:
        """
        Sweep until about `work` pairs of short words are realigned, and return whether the search is over.
        """
    def fitted(self) -> PairModel:
        """
        A copy of the model as it stands.
        """
    @property
    def bits(self) -> float: ...

class Lexicons:
    """
    The languages' words by unit: by concept, or by cognate set.
    """
    def __init__(
        self, corpus: Corpus, units: numpy.typing.ArrayLike, sounds: SoundTable, fixed: numpy.typing.ArrayLike
    ) -> None:
        """
        `units` has an entry for each word, -1 to leave it out. `fixed` is as for FamilyModel.
        """
    def __reduce__(self) -> tuple: ...
    def tally(
        self,
        firsts: numpy.typing.ArrayLike,
        seconds: numpy.typing.ArrayLike,
        weights: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        sounds: bool,
    ) -> numpy.typing.NDArray[numpy.float64]:
        """
        Weighted sums over units, as [pair, tally, sample]. The tallies: units of the first language, of the second, of both, with a cognate; the share of sets retained; and, with `sounds`, the share of the cognates' bits that is lost.
        """

class SoundPrior:
    """
    The log weights of alignment steps, before any counting.
    """
    def __init__(
        self,
        sounds: SoundTable,
        match: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        gap: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        role_match: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        role_gap: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        runs: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    ) -> None:
        """
        For S sounds, the tables are S x S, S, 64 x 64, 64 x 16 and 16 x 2.
        """
    def __reduce__(self) -> tuple: ...

class Learning:
    """
    How far a family's counts move the prior, and how pairs are joined.
    """
    def __init__(
        self,
        class_power: typing.SupportsFloat | typing.SupportsIndex,
        class_strength: typing.SupportsFloat | typing.SupportsIndex,
        sound_power: typing.SupportsFloat | typing.SupportsIndex,
        sound_strength: typing.SupportsFloat | typing.SupportsIndex,
        gap_power: typing.SupportsFloat | typing.SupportsIndex,
        gap_strength: typing.SupportsFloat | typing.SupportsIndex,
        fixed_weight: typing.SupportsFloat | typing.SupportsIndex,
        gap_weight: typing.SupportsFloat | typing.SupportsIndex,
        column_bonus: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...
    def __reduce__(self) -> tuple: ...

class FamilyCounts:
    """
    The expected steps in a run of sets.
    """
    def __reduce__(self) -> tuple: ...

class FamilyModel:
    """
    The prior, corrected by a family's counts. It is immutable.
    """
    def __init__(self, corpus: Corpus, prior: SoundPrior, fixed: numpy.typing.ArrayLike, learning: Learning) -> None:
        """
        The prior alone. `fixed` is empty, or gives each sound of the corpus its fixed column or -1.
        """
    def __reduce__(self) -> tuple: ...
    def align(
        self, first: typing.SupportsInt | typing.SupportsIndex, last: typing.SupportsInt | typing.SupportsIndex
    ) -> list[SetAlignment]:
        """
        Align the sets in range(first, last).
        """
    def count(
        self, first: typing.SupportsInt | typing.SupportsIndex, last: typing.SupportsInt | typing.SupportsIndex
    ) -> FamilyCounts:
        """
        Count the sets in range(first, last).
        """
    def fixed_likelihood(self) -> tuple[float, list[numpy.typing.NDArray[numpy.float64]]]:
        """
        The log probability of the fixed alignments, and its gradient by the prior's five tables.
        """
    def learned(self, parts: collections.abc.Sequence[FamilyCounts]) -> FamilyModel:
        """
        The model of these counts, which cover all sets in order.
        """
    def pooled_counts(self) -> numpy.typing.NDArray[numpy.float64]:
        """
        How often two sounds answer to one another, a set counting once. The last row and column are the gap.
        """

class Joining:
    """
    A binary tree in the making. The languages are its first nodes.
    """
    def __init__(
        self,
        distances: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
        method: str,
        clades: numpy.typing.ArrayLike = (),
    ) -> None:
        """
        `clades` is a tree to keep to: the parent of each language (-1 if it is free), then of each clade.
        """
    def __reduce__(self) -> tuple: ...
    def advance(self) -> bool:
        """
        Work for about a tenth of a second, and say whether all is done.
        """
    @property
    def lengths(self) -> list[float]: ...
    @property
    def parents(self) -> list[int]: ...

class MinimumEvolution:
    """
    A balanced minimum evolution tree in the making.
    """
    def __init__(
        self, distances: typing.Annotated[numpy.typing.ArrayLike, numpy.float64], clades: numpy.typing.ArrayLike = ()
    ) -> None: ...
    def __reduce__(self) -> tuple: ...
    def advance(self) -> bool:
        """
        Work for about a tenth of a second, and say whether all is done.
        """
    @property
    def lengths(self) -> list[float]: ...
    @property
    def parents(self) -> list[int]: ...

class CircularOrder:
    """
    NeighborNet's order of the languages, in the making.
    """
    def __init__(self, distances: typing.Annotated[numpy.typing.ArrayLike, numpy.float64]) -> None: ...
    def __reduce__(self) -> tuple: ...
    def advance(self) -> bool:
        """
        Work for about a tenth of a second, and say whether all is done.
        """
    @property
    def order(self) -> list[int]: ...

class SplitSolver:
    """
    The normal equations of circular splits, each [start, stop).
    """
    def __init__(
        self,
        starts: numpy.typing.ArrayLike,
        stops: numpy.typing.ArrayLike,
        languages: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...
    def __reduce__(self) -> tuple: ...
    def advance(self) -> bool:
        """
        Work for about a tenth of a second, and say whether all is done.
        """
    def solve(
        self, sums: typing.Annotated[numpy.typing.ArrayLike, numpy.float64]
    ) -> numpy.typing.NDArray[numpy.float64]:
        """
        The least-squares weights, given for each split the sum of the distances across it.
        """
    @property
    def work(self) -> float:
        """
        About the multiplications that factoring takes.
        """

class DoubtOptions:
    """
    The constants of the codes that judge a word.
    """
    def __init__(
        self,
        noise: typing.SupportsFloat | typing.SupportsIndex,
        shared_error: typing.SupportsFloat | typing.SupportsIndex,
        pooled_strength: typing.SupportsFloat | typing.SupportsIndex,
        source_strength: typing.SupportsFloat | typing.SupportsIndex,
        place_strength: typing.SupportsFloat | typing.SupportsIndex,
        gap_strength: typing.SupportsFloat | typing.SupportsIndex,
        bigram_strength: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...
    def __reduce__(self) -> tuple: ...

class WordFits:
    """
    Codes each word from its cognates, with its set left out of the counts.
    """
    def __init__(self, sets: AlignedSets, prior: SoundPrior, options: DoubtOptions) -> None: ...
    def __reduce__(self) -> tuple: ...
    def of(
        self,
        language: typing.SupportsInt | typing.SupportsIndex,
        trust: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        least: typing.SupportsFloat | typing.SupportsIndex,
    ) -> tuple[
        numpy.typing.NDArray[numpy.int32],
        numpy.typing.NDArray[numpy.float64],
        numpy.typing.NDArray[numpy.int32],
        numpy.typing.NDArray[numpy.float64],
    ]:
        """
        The words of a language that have a cognate, and for each its cost given its cognates less its cost alone. Then the steps that surprise by `least` bits: the word, the place in it, the sounds found and expected; and their bits. `trust` weighs each word as a witness; if it is empty, all count fully and no steps are given.
        """

class FoundChange:
    """
    A change, and the numbers of the words for and against it.
    """
    def __reduce__(self) -> tuple: ...
    @property
    def bits(self) -> float: ...
    @property
    def conditions(self) -> list[Condition]: ...
    @property
    def conditions_key(self) -> tuple:
        """
        It is equal for equal conditions, and can be hashed.
        """
    @property
    def examples(self) -> list[int]: ...
    @property
    def exceptions(self) -> list[int]: ...
    @property
    def given(self) -> bool: ...
    @property
    def mappings(self) -> tuple:
        """
        The sounds of each source and of its result, as tuples.
        """
    @property
    def morphology(self) -> bool: ...
    @property
    def rule(self) -> Rule: ...

class ChangeAccount:
    """
    Ordered changes, and what they do to each different pair of words.
    """
    def __reduce__(self) -> tuple: ...
    def fates(
        self, texts: tuple, numbers: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]
    ) -> tuple:
        """
        Columns with an entry for each pair that was given: the derived word, whether it is right, the probability that it is inherited, the changes skipped, and the steps. Sounds are named by `texts`, and changes by `numbers`, where 0 leaves one out.
        """
    @property
    def changes(self) -> list[FoundChange]: ...
    @property
    def orderings(self) -> list[tuple[int, int, int, list[int]]]:
        """
        The earlier and the later change, the word that shows it, and how that would come out otherwise.
        """
    @property
    def stress(self) -> Stress: ...
    @property
    def word_of(self) -> list[int]:
        """
        The number of each pair that was given.
        """

class ChangeCode:
    """
    The costs of changes and faults over some sounds. It is immutable.
    """
    def __init__(self, phonology: Phonology, syllabifier: Syllabifier, prior: SoundPrior) -> None: ...
    def __reduce__(self) -> tuple: ...
    def search(
        self,
        sounds: numpy.typing.ArrayLike,
        lengths: numpy.typing.ArrayLike,
        given: collections.abc.Sequence[tuple[collections.abc.Sequence[Rule], Direction, Stress | None]],
        stress: Stress | None,
        strata: bool,
        affixes: bool,
        thorough: bool,
        add: bool,
        one_change: bool,
    ) -> ChangeAccount:
        """
        The words are an ancestor's and its descendant in turn, and each sound is 4 times its id plus its stress. `given` steps stay in the list.
        """

class TrainingSets:
    """
    Aligned sets, made ready for prediction.
    """
    def __init__(self, sets: AlignedSets, sounds: SoundTable) -> None: ...
    def __reduce__(self) -> tuple: ...

class LanguagePredictor:
    """
    Predicts the words of one language. Threads may share it.
    """
    def __init__(
        self, sets: TrainingSets, language: typing.SupportsInt | typing.SupportsIndex, prior: SoundPrior
    ) -> None: ...
    def __reduce__(self) -> tuple: ...
    def answers(
        self,
        queries: collections.abc.Sequence[
            collections.abc.Sequence[tuple[typing.SupportsInt | typing.SupportsIndex, numpy.typing.ArrayLike]]
        ],
        prior: SoundPrior,
        sounds: Network,
        words: Network,
    ) -> list[tuple[list[tuple[list[int], float]], typing.Annotated[list[list[int]], "FixedSize(4)"]]]:
        """
        A query lists (language, word). Its answer lists (word, probability), and then, for each cognate used and each sound of the first word: the cognates' places in the query, their sounds, the columns with both sounds, and the columns with theirs.
        """
    def examples(
        self,
        queries: collections.abc.Sequence[
            collections.abc.Sequence[tuple[typing.SupportsInt | typing.SupportsIndex, numpy.typing.ArrayLike]]
        ],
        truths: collections.abc.Sequence[numpy.typing.ArrayLike],
        prior: SoundPrior,
        sounds: Network | None = None,
    ) -> Batch:
        """
        Choices of a next sound or, given the network for sounds, of a whole word, to fit weights on.
        """

class Tree:
    """
    A rooted tree of languages. It is immutable.
    """
    def __init__(self, parents: numpy.typing.ArrayLike, languages: numpy.typing.ArrayLike) -> None:
        """
        Each node comes after its children. -1 is the root's parent, and the language of a node that has none.
        """
    def __reduce__(self) -> tuple: ...

class ProtoStep(enum.Enum):
    """
    The steps in which proto-forms are chosen.
    """

    compare: typing.ClassVar[ProtoStep]
    follow: typing.ClassVar[ProtoStep]
    @classmethod
    def __new__(cls, value): ...

class ChangePrior:
    """
    What is known of sounds beforehand.
    """
    def __init__(
        self,
        table: SoundTable,
        changes: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        plain: numpy.typing.ArrayLike,
    ) -> None: ...
    def __reduce__(self) -> tuple: ...

class FamilyHistory:
    """
    A word for every node of every cognate set, found in a few steps.
    """
    def __init__(
        self,
        aligned: AlignedSets,
        tree: Tree,
        prior: ChangePrior,
        sets: numpy.typing.ArrayLike,
        typed: collections.abc.Sequence[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]],
        jobs: typing.SupportsInt | typing.SupportsIndex = 1,
    ) -> None: ...
    def __reduce__(self) -> tuple: ...
    def bits(self) -> float: ...
    def choose(self, step: ProtoStep, network: Network) -> None: ...
    def copy(self) -> FamilyHistory: ...
    def examples(
        self,
        step: ProtoStep,
        truths: collections.abc.Sequence[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]],
    ) -> Batch: ...
    def expect(
        self,
        predictions: collections.abc.Sequence[
            collections.abc.Sequence[
                tuple[
                    collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
                    typing.SupportsFloat | typing.SupportsIndex,
                ]
            ]
        ],
    ) -> None:
        """
        For each set of the corpus, words that are predicted for the root, with their probabilities.
        """
    def finish(self) -> None: ...
    def learn(self) -> bool:
        """
        One round of the search for the shortest description; returns whether it was the last.
        """
    def lineages(
        self, texts: collections.abc.Sequence[str]
    ) -> list[tuple[int, int, list[int], list[int], list[tuple[str, ...]], list[list[tuple[str, float]]]]]:
        """
        For each set: its id, its witnesses' common ancestor, its nodes, their words (-1 for none) and aligned rows, and for each column the root's sound and its rivals with their probabilities.
        """
    def regularity(self) -> float: ...
    def splits(self) -> list[tuple[int, int, int]]:
        """
        The node, proto-sound and reflex of each split that has no condition.
        """

class NullModel:
    """
    What each language's phonotactics say of its words.
    """
    def __init__(self, corpus: Corpus, prior: SoundPrior) -> None: ...
    def __reduce__(self) -> tuple: ...

class WordComparer:
    """
    Measures the evidence that words are cognate. It is immutable.
    """
    def __init__(self, null: NullModel, family: FamilyModel) -> None: ...
    def __reduce__(self) -> tuple: ...
    def clues(
        self,
        first: numpy.typing.ArrayLike,
        second: numpy.typing.ArrayLike,
        weights: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    ) -> numpy.typing.NDArray[numpy.float32]:
        """
        A row for each pair of words. Adjacent pairs of two languages share their counts, by these weights.
        """

class KinshipTest:
    """
    The permutation test on a corpus's concepts. It is immutable.
    """
    def __init__(self, corpus: Corpus, prior: SoundPrior) -> None: ...
    def __reduce__(self) -> tuple: ...
    def test(
        self,
        firsts: numpy.typing.ArrayLike,
        seconds: numpy.typing.ArrayLike,
        seed: typing.SupportsInt | typing.SupportsIndex,
    ) -> tuple[float, int, list[tuple[int, int, float]]]:
        """
        Of two groups of languages: -log2 of the p-value, the number of meanings compared, and the two words and the bits of each meaning that adds to the statistic.
        """

class Copies:
    """
    Takes words for copies of other languages' words. It is immutable.
    """
    def __init__(self, corpus: Corpus, prior: SoundPrior) -> None: ...
    def __reduce__(self) -> tuple: ...
    def columns(
        self, word: typing.SupportsInt | typing.SupportsIndex, source: typing.SupportsInt | typing.SupportsIndex
    ) -> list[tuple[int, int]]:
        """
        The aligned sounds of the source and the word.
        """
    def costs(
        self, words: numpy.typing.ArrayLike, sources: numpy.typing.ArrayLike
    ) -> numpy.typing.NDArray[numpy.float32]:
        """
        The bits of the changes that make each word from its source.
        """
    def nearest(
        self, words: numpy.typing.ArrayLike, donor: typing.SupportsInt | typing.SupportsIndex
    ) -> numpy.typing.NDArray[numpy.int32]:
        """
        Each word's cheapest source in the donor language, or -1.
        """

def agreement_clues(
    sizes: numpy.typing.ArrayLike,
    languages: numpy.typing.ArrayLike,
    log_odds: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    chances: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    retention: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
) -> numpy.typing.NDArray[numpy.float32]:
    """
    A row for each pair of words of concepts of these sizes: what the other words say of it.
    """

def best_matches(
    corpus: Corpus,
    strengths: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    least: typing.SupportsFloat | typing.SupportsIndex,
) -> tuple[numpy.typing.NDArray[numpy.int32], numpy.typing.NDArray[numpy.int32], numpy.typing.NDArray[numpy.int32]]:
    """
    Each word's strongest pair with each other language: the word, the other word, and the pair's place.
    """

def best_places(
    groups: numpy.typing.ArrayLike,
    values: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    count: typing.SupportsInt | typing.SupportsIndex,
    most: typing.SupportsInt | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.int32]:
    """
    A row for each group with the places of its greatest values, filled up with -1.
    """

def count_bits(counts: numpy.typing.ArrayLike, code: Code) -> float:
    """
    The cost of counts, one for each outcome.
    """

def departures(
    fits: WordFits,
    language: typing.SupportsInt | typing.SupportsIndex,
    trust: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    least: typing.SupportsFloat | typing.SupportsIndex,
) -> numpy.typing.NDArray[numpy.float64]:
    """
    The steps of `WordFits.of` that surprise by `least` bits: the word, the sounds found and expected, the place (-1 first, 1 last) and the bits.
    """

def estimate_missing(
    distances: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
) -> numpy.typing.NDArray[numpy.float64]:
    """
    Fill in each NaN of a symmetric matrix for which a third language is measured against both.
    """

def find_laws(
    aligned: AlignedSets,
    source: typing.SupportsInt | typing.SupportsIndex,
    target: typing.SupportsInt | typing.SupportsIndex,
    phonology: Phonology,
) -> list[LawFinding]:
    """
    The laws from one language to another, and then what each sound is elsewhere.
    """

def find_patterns(
    aligned: AlignedSets,
    languages: numpy.typing.ArrayLike,
    sounds: numpy.typing.ArrayLike,
    sets: numpy.typing.ArrayLike,
) -> tuple[numpy.typing.NDArray[numpy.int32], numpy.typing.NDArray[numpy.int32], numpy.typing.NDArray[numpy.int32]]:
    """
    Given the alphabetical rank of each name, with the gap's after the sounds': the numbers of each pattern's reflexes and sites, then all reflexes (language, sound, support) and sites (set, column).
    """

def foreign_shapes(
    corpus: Corpus,
    sounds: SoundTable,
    shares: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    jobs: typing.SupportsInt | typing.SupportsIndex = 1,
) -> numpy.typing.NDArray[numpy.float32]:
    """
    For each word its bits as a native word, and those saved as a loan. `shares` say which are loans.
    """

def group_words(
    sizes: numpy.typing.ArrayLike,
    chances: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    kept: numpy.typing.ArrayLike,
    threshold: typing.SupportsFloat | typing.SupportsIndex,
) -> tuple[numpy.typing.NDArray[numpy.int32], numpy.typing.NDArray[numpy.float32]]:
    """
    The label and the confidence of each word of concepts of these sizes, by average linkage.
    """

def nml_regret(
    outcomes: typing.SupportsInt | typing.SupportsIndex, total: typing.SupportsInt | typing.SupportsIndex
) -> float:
    """
    log2 C(K, n), the regret of NML.
    """

def proto_features(step: ProtoStep) -> FeatureNames:
    """
    The inputs of a step's network.
    """

def surprise_of_diagonal(
    scores: typing.Annotated[numpy.typing.ArrayLike, numpy.float64], seed: typing.SupportsInt | typing.SupportsIndex
) -> float:
    """
    -log2 of the share of the pairings of rows with columns whose sum is at least the diagonal's.
    """

def with_itself(pairs: WordPairs, target: bool) -> tuple[WordPairs, numpy.typing.NDArray[numpy.int32]]:
    """
    The words of one side, each paired with itself, and the moves that align them.
    """

AGREEMENT_FEATURES: FeatureNames
COMPARISON_FEATURES: FeatureNames
GAP: int = -1
MARKS: dict = {
    "checked": 4,
    "coda": 512,
    "first-syllable": 16,
    "half-stressed": 2,
    "heavy": 8,
    "last-syllable": 32,
    "onset": 256,
    "posttonic": 128,
    "pretonic": 64,
    "stressed": 1,
    "syllable-initial": 1024,
}
MAX_CONCEPT_WORDS: int = 3000
MAX_FIXED_COLUMNS: int = 1000
MAX_GROUP_DEPTH: int = 6
MAX_LANGUAGES: int = 20000
MAX_REPEAT_DEPTH: int = 2
MAX_RULE_LENGTH: int = 20
MAX_SET_SOUNDS: int = 30000
MAX_SOUNDS: int = 4000
MAX_WORDS: int = 5000000
MAX_WORD_LENGTH: int = 100
NETWORK_HEADS: int = 2
NETWORK_POOLED: int = 30
SOUND_FEATURES: FeatureNames
WORD_FEATURES: FeatureNames
