"""No call from Python crashes the core: each argument of each call is made wrong in turn, in many ways.

A wrong call must be refused, or give a result without NaN whose own methods work in their turn.
"""

import copy
import gc
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from itertools import chain

import numpy as np
import pytest

from etymon import _core as core
from etymon.tasks.predict.weights import fitted_networks
from etymon.tasks.reconstruct.search import fitted_networks as proto_networks
from family_helpers import sound_table

CLASSES = [c for c in vars(core).values() if isinstance(c, type) and not issubclass(c, Enum)]
NUMBERS = [-(2**31), -2, -1, 0, 1, 2, 3, 4, 101, 3999, 4000, 2**31 - 1, 2**64, 0.5, 1e300, math.nan, math.inf]
WORDS = [[0, 1, 2], [0, 1], [2, 1, 0], [2, 1, 2, 1], [1], [0, 1]]
KINDS = [0, 1, 0]


def corpus_arguments(words):
    sets = [w // 2 for w in range(len(words))]
    return [list(chain(*words)), list(map(len, words)), [w % 2 for w in range(len(words))], sets, sets, 2]


def prior_arguments(kinds):
    tables = map(np.zeros, [(len(kinds), len(kinds)), len(kinds), (64, 64), (64, 16), (16, 2)])
    return [sound_table(kinds), *tables]


def calls_of(words, kinds):
    """Right arguments for each constructor and function, and for each method by its name."""
    size, flat = len(kinds), list(chain(*words))
    corpus, prior = core.Corpus(*corpus_arguments(words)), core.SoundPrior(*prior_arguments(kinds))
    sources, targets = words[::2], words[1::2]
    pairs, count = core.WordPairs(sources, targets), len(sources)
    moves = [move for s, t in zip(sources, targets, strict=True) for move in [1] * len(s) + [2] * len(t)]
    rows = [value for sound, kind in enumerate(kinds) for value in (kind, sound)]
    features, options = core.FeatureMatrix(rows, 2), core.SearchOptions(core.Method.fast)
    symbols, contexts = [core.SymbolModel.kinds, core.Code.nml], [features, core.Contexts.full, core.Code.prequential]
    trees = [[[0, 0], *[[]] * (len(set(kinds)) + 2)]]
    trees += [[[]]] * (len(core.PairModel(pairs, moves, *contexts).trees()) - 1)
    learning = core.Learning(*[1.0] * 9)
    family = core.FamilyModel(corpus, prior, [], learning)
    columns = [k for word in words for k in range(len(word))]
    aligned, table, null = core.AlignedSets(corpus, columns), sound_table(kinds), core.NullModel(corpus, prior)
    sets = core.TrainingSets(aligned, table)
    layers = [np.zeros((2, 32)), np.zeros((32, 4)), np.zeros(6)]
    distances, clades = 1 - np.eye(size + 1), [size + 1, size + 1, *[size + 2] * size, -1]
    slots = [core.Slot.short_nucleus if kind else core.Slot.consonant for kind in kinds]
    element, piece = core.Element([-1, size - 1]), core.Piece(size - 1)
    frame, replacement = core.Frame([element], []), core.Replacement([element], [piece, core.Piece(-1, 0)])
    steps = [([core.Rule([replacement], [[frame]], [])], core.Direction.leftward, None)]
    entering = [flat, [0] * len(flat), list(map(len, words)), [0] * len(words)]
    phonology = [sound_table(kinds), [([-1], 1.0), ([0], 2.0)], features, [0]]
    changes = [table, np.full((size + 1, size + 1), 0.1), list(range(size))]
    history = [aligned, core.Tree([2, 2, -1], [0, 1, -1]), core.ChangePrior(*changes), list(range(count)), [words[0]]]
    makers = [
        (core.AlignedSets, [corpus, columns]),
        (core.AlignedSets, [corpus, family.align(0, count)]),
        (core.SetAlignment, [[[0, -1]], [0], [1.0, 1.0]]),
        (core.SoundTable, [features, kinds, kinds, 0]),
        (core.Cascade, [core.Syllabifier(slots), steps]),
        (core.Element, [[0], 1, 2, core.Repeat.any, False, [[element]]]),
        (core.Entrants, entering),
        (core.Frame, [[element], [element]]),
        (core.Piece, [0, 0, core.Accent.kept]),
        (core.Replacement, [[element], [piece]]),
        (core.Rule, [[replacement], [[frame]], [[frame]]]),
        (core.Syllabifier, [slots]),
        (core.ChangeCode, [core.Phonology(*phonology), core.Syllabifier(slots), prior]),
        (core.ChangePrior, changes),
        (core.CircularOrder, [distances]),
        (core.ContextSearch, [pairs, *contexts, options]),
        (core.ContextSearch, [core.SymbolSearch(pairs, *symbols, options), *contexts]),
        (core.Copies, [corpus, prior]),
        (core.Corpus, corpus_arguments(words)),
        (core.DoubtOptions, [0.1] * 7),
        (core.FamilyHistory, history),
        (core.FamilyModel, [corpus, prior, columns, learning]),
        (core.FeatureMatrix, [rows, 2]),
        (core.FeatureNames, [["a"], ["b"]]),
        (core.WordFits, [aligned, prior, core.DoubtOptions(*[0.1] * 7)]),
        (core.Guesses, [sources, targets]),
        (core.Joining, [distances, "bionj", clades]),
        (core.KinshipTest, [corpus, prior]),
        (core.LanguagePredictor, [sets, 1, prior]),
        (core.Lattice, [np.ones((2, 3)), np.ones(2), np.ones(3)]),
        (core.Learning, [1.0] * 9),
        (core.Lexicons, [corpus, [0] * len(words), table, columns]),
        (core.MinimumEvolution, [distances, clades]),
        (core.Network, [core.FeatureNames(["a"], ["b"]), *layers]),
        (core.PairModel, [pairs, moves, *symbols]),
        (core.PairModel, [pairs, moves, *contexts, trees]),
        (core.Phonology, phonology),
        (core.NullModel, [corpus, prior]),
        (core.SearchOptions, [core.Method.thesis]),
        (core.SoundPrior, prior_arguments(kinds)),
        (core.SplitSolver, [[0, 0, 1], [1, 2, 2], 3]),
        (core.SymbolCounts, [size, size, *symbols]),
        (core.SymbolSearch, [pairs, *symbols, options]),
        (core.TrainingSets, [aligned, table]),
        (core.Tree, [[2, 2, -1], [0, 1, -1]]),
        (core.WordComparer, [null, family]),
        (core.WordPairs, [sources, targets]),
        (core.WordScorer, [words, 1 - np.eye(size), [0.0] * size, -1.0, 1.0, 2.0, True]),
        (core.agreement_clues, [[3, 1], [0, 0, 1, 1], *[[0.5] * 3] * 3]),
        (core.count_bits, [[1, 0, 2], core.Code.nml]),
        (core.departures, [core.WordFits(aligned, prior, core.DoubtOptions(*[0.1] * 7)), 0, [0.5] * len(words), 0.0]),
        (core.estimate_missing, [distances]),
        (core.find_laws, [aligned, 0, 1, core.Phonology(*phonology)]),
        (core.find_patterns, [aligned, [0, 1], list(range(size + 1)), list(range(count))]),
        (core.best_matches, [corpus, [0.5] * len(words) ** 2, 0.0]),
        (core.best_places, [[0, 1], [0.5, 0.5], 2, 1]),
        (core.foreign_shapes, [corpus, table, [0.5] * len(words)]),
        (core.group_words, [[3, 1], [0.5] * 3, [-1, 0, 0, 1], 0.5]),
        (core.nml_regret, [2, 5]),
        (core.proto_features, [core.ProtoStep.follow]),
        (core.surprise_of_diagonal, [np.eye(3), 1]),
        (core.with_itself, [pairs, True]),
    ]
    queries = [[(0, words[0])]]
    methods = {
        "Cascade.derive": [core.Entrants(*entering)],
        "Cascade.faults": [core.Entrants(*entering), flat, list(map(len, words)), features],
        "Cascade.trace": [core.Entrants(*entering)],
        "ChangeCode.search": [[4 * sound for sound in flat], list(map(len, words)), steps, None, *[True] * 4, False],
        "ContextSearch.advance": [1000],
        "Copies.columns": [0, 1],
        "Copies.costs": [[0], [1]],
        "Copies.nearest": [[0], 1],
        "Corpus.cognates": [0, 1],
        "Corpus.word_pairs": [0, 1],
        "FamilyHistory.choose": [core.ProtoStep.follow, proto_networks()[core.ProtoStep.follow]],
        "FamilyHistory.examples": [core.ProtoStep.compare, targets],
        "FamilyHistory.expect": [[[(word, 0.5)] for word in targets]],
        "FamilyHistory.lineages": [["a"] * (size + 1)],
        "FamilyModel.align": [0, count],
        "FamilyModel.count": [0, count],
        "FamilyModel.learned": [[family.count(0, count)]],
        "WordFits.of": [0, [0.5] * len(words), 0.0],
        "Guesses.errors": [features],
        "KinshipTest.test": [[0], [1], 1],
        "LanguagePredictor.answers": [queries, prior, *fitted_networks()],
        "LanguagePredictor.examples": [queries, [words[1]], prior, fitted_networks().sounds],
        "Lattice.sample": [1],
        "Lexicons.tally": [[0], [1], np.ones((1, 2)), True],
        "Network.scores": [np.ones((2, 1)), np.ones((2, 3, 1))],
        "PairModel.align": [pairs],
        "PairModel.impute": [sources],
        "PairModel.impute_left_out": [0, count],
        "PairModel.left_out_bits": [0, count],
        "SplitSolver.solve": [np.ones(3)],
        "SymbolCounts.add": [0, 0, 1],
        "SymbolCounts.step_bits": [0, 0],
        "SymbolSearch.advance": [1000],
        "WordComparer.clues": [[0], [1], [0.5]],
        "WordScorer.align": [0, 1],
        "WordScorer.scores": [[0], [0, 1]],
    }
    return makers, methods, family


MAKERS, METHODS, FAMILY = calls_of(WORDS, KINDS)


def objects_in(value):
    if isinstance(value, list | tuple):
        return [found for item in value for found in objects_in(item)]
    return [value] if type(value) in CLASSES else []


def strangers():
    """The objects of a smaller family and of a larger one."""
    for words, kinds in ([[0], [0]], [0]), ([[0, 4, 1], [3, 2], [4], [4, 1]] * 2, [0, 1, 0, 1, 0]):
        makers, methods, _ = calls_of(words, kinds)
        yield from objects_in([makers, list(methods.values())])


STRANGERS = list(dict.fromkeys(strangers()))


def wrong_values(right):
    yield from (None, "a")
    if isinstance(right, np.ndarray):
        yield from (right[:0], right[1:], right[..., 1:], right[None], right.ravel(), 1.0)
        for number in (-1, 0, 1e-300, 1e9, 1e300, math.nan, math.inf, -math.inf):
            yield np.full_like(right, number)
            if right.ndim == 2:
                yield np.where(np.eye(*right.shape), right, number)
    elif isinstance(right, list | tuple):
        yield from (right[:0], right[1:], right * 2, right[::-1], [right], 1)
        for k in range(len(right)) if len(right) < 4 else (0, len(right) - 1):
            for wrong in wrong_values(right[k]):
                yield [*right[:k], wrong, *right[k + 1 :]]
    elif isinstance(right, int | float):
        yield from NUMBERS
    elif type(right) in CLASSES:
        yield type(right).__new__(type(right))
        yield from (other for other in STRANGERS if type(other) is type(right))
    else:
        yield 99


def members(cls):
    """The functions behind a class's methods and properties."""
    named = {name: member for name, member in vars(cls).items() if name[0] != "_" or name == "__len__"}
    return {name: getattr(member, "fget", None) or getattr(cls, name) for name, member in named.items()}


def use(value, call):
    """Look for NaN in a result, and call all its methods: those that read it before `advance` too."""
    if isinstance(value, float | np.ndarray):
        assert not np.isnan(value).any(), call
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            use(item, call)
    elif type(value) in CLASSES:
        found = members(type(value))
        for name in [*reversed(found), *found] if "advance" in found else found:
            attempt(found[name], [value, *METHODS.get(f"{type(value).__name__}.{name}", [])], call)


def attempt(function, arguments, call):
    try:
        result = function(*arguments)
    except (ValueError, TypeError, RuntimeError):  # the last is pybind11's, for uninitialised training sets
        return
    # A distance that cannot be estimated stays NaN, and `learned` and `copy` would go on without end.
    if function.__name__ not in ("estimate_missing", "learned", "copy"):
        use(result, call)


def spoil(function, arguments):
    use(function(*arguments), "the right call")
    for k, right in enumerate(arguments):
        for wrong in wrong_values(right):
            attempt(function, [*arguments[:k], wrong, *arguments[k + 1 :]], (function.__name__, k, wrong))


def test_every_call_of_the_core_is_listed():
    results = {core.Batch, core.FamilyCounts, core.LawFinding, core.LawClause}
    results |= {core.ChangeAccount, core.Condition, core.FoundChange}
    public = {v for name, v in vars(core).items() if callable(v) and name[0] != "_" and not isinstance(v, type(Enum))}
    assert {maker for maker, _ in MAKERS} == public - results


@pytest.mark.filterwarnings("ignore:overflow encountered in cast")
@pytest.mark.parametrize(("maker", "arguments"), MAKERS, ids=[maker.__name__ for maker, _ in MAKERS])
def test_wrong_arguments(maker, arguments):
    spoil(maker, arguments)
    if maker in CLASSES:
        made = FAMILY if maker is core.FamilyModel else maker(*arguments)
        for name, function in members(maker).items():
            spoil(function, [made, *METHODS.get(f"{maker.__name__}.{name}", [])])


@pytest.mark.parametrize("cls", CLASSES)
def test_none_and_an_uninitialised_object_are_no_self(cls):
    for name, function in members(cls).items():
        for wrong in (None, cls.__new__(cls)):
            with pytest.raises(TypeError):
                function(wrong, *METHODS.get(f"{cls.__name__}.{name}", []))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_only_a_corpus_an_alignment_and_a_network_can_be_pickled(protocol):
    for made in objects_in([maker(*arguments) for maker, arguments in MAKERS]):
        if isinstance(made, core.Corpus):
            assert pickle.loads(pickle.dumps(made, protocol)).sounds.tolist() == list(chain(*WORDS))
        elif isinstance(made, core.SetAlignment):
            assert pickle.loads(pickle.dumps(made, protocol)).rows == made.rows
        elif isinstance(made, core.Network):
            assert pickle.loads(pickle.dumps(made, protocol)).layers == made.layers
        elif isinstance(made, core.FeatureNames):
            assert pickle.loads(pickle.dumps(made, protocol)).by_option == made.by_option
        else:
            for refused in (copy.copy, lambda value: pickle.dumps(value, protocol)):
                with pytest.raises(TypeError, match="cannot pickle"):
                    refused(made)


def test_objects_outlive_their_arguments_and_can_be_shared_by_threads():
    made = [maker(*arguments) for maker, arguments in calls_of(WORDS, KINDS)[0]]
    gc.collect()
    with ThreadPoolExecutor(4) as pool:
        for value in made:
            list(pool.map(use, [value] * 8, range(8)))


@pytest.mark.parametrize(("length", "done"), [(4, True), (100, False)])
def test_long_words_count_as_more_work_so_that_ctrl_c_is_heard(length, done):
    words = np.random.default_rng(1).integers(0, 3, (2, 10, length)).tolist()
    options = core.SearchOptions(core.Method.fast)
    search = core.SymbolSearch(core.WordPairs(*words), core.SymbolModel.kinds, core.Code.prequential, options)
    assert search.advance(5000) is done


def test_an_unaligned_array_is_read():
    """Without a copy, this fails under UBSan."""
    counts = np.frombuffer(b"\0" + np.array([1, 0, 2], np.int64).tobytes(), np.int64, offset=1)
    assert core.count_bits(counts, core.Code.nml) == core.count_bits([1, 0, 2], core.Code.nml)
