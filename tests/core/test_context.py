import random

import numpy as np
import pytest

import twins
from context_twin import EDGE, GAP, Forest, Twin
from etymon import _core

# Type, then place and voicing of a consonant, and backness of a vowel. Sounds 6 and 7 have equal features.
K, G, P, B, H, FRONT, BACK, BACK2, TONE = range(9)
MATRIX = [[0, 0, 0, -1], [0, 0, 1, -1], [0, 1, 0, -1], [0, 1, 1, -1], [0, 2, 0, -1]]
MATRIX += [[1, -1, -1, 0], [1, -1, -1, 1], [1, -1, -1, 1], [2, -1, -1, -1]]
FEATURES = _core.FeatureMatrix(np.ravel(MATRIX), 4)
BOTH = pytest.mark.parametrize("contexts", ["full", "thesis"])


def family(count, seed=0):
    """k becomes h before a back vowel, p is voiced after a vowel, a last front vowel is lost, and tones arise."""
    rng, alignments = random.Random(seed), []
    for _ in range(count):
        word = [rng.choice(sounds) for sounds in [(K, K, G, P), (FRONT, FRONT, BACK, BACK2)] * rng.randint(1, 2)]
        columns = [(s, H if s == K and word[i + 1] != FRONT else B if s == P and i else s) for i, s in enumerate(word)]
        if word[-1] == FRONT:
            columns[-1] = (FRONT, GAP)
        alignments.append(columns + [(GAP, TONE)] * (word[0] == G and rng.random() < 0.8))
    return alignments


def sides(alignments):
    return [[[column[side] for column in columns if column[side] != GAP] for columns in alignments] for side in (0, 1)]


def given(alignments, contexts, code="prequential", trees=None):
    moves = [(t == GAP) + 2 * (s == GAP) for columns in alignments for s, t in columns]
    pairs = _core.WordPairs(*sides(alignments))
    return _core.PairModel(pairs, moves, FEATURES, _core.Contexts[contexts], _core.Code[code], trees)


def searched(words, contexts="full", code="prequential", features=FEATURES, work=10**6):
    options = _core.SearchOptions(_core.Method.fast)
    search = _core.ContextSearch(_core.WordPairs(*words), features, _core.Contexts[contexts], _core.Code[code], options)
    while not search.advance(work):
        pass
    return search.fitted()


def split(columns, lengths):
    return [list(map(tuple, part.tolist())) for part in np.split(columns, np.cumsum(lengths)[:-1])]


def forest_of(model, contexts, code="prequential"):
    alignments = split(*model.alignments())
    return Forest(Twin(*sides(alignments), MATRIX, contexts == "full"), model, alignments, code)


def questions_of(model):
    return [[question for question, _, _ in nodes] for *_, nodes in model.trees()]


@BOTH
@pytest.mark.parametrize("code", ["prequential", "nml"])
def test_a_decoder_that_sees_only_what_is_coded_finds_the_same_bits(contexts, code):
    words = sides(family(40))
    model = searched(words, contexts, code)
    assert sides(split(*model.alignments())) == words
    assert model.bits == pytest.approx(forest_of(model, contexts, code).bits())
    assert model.bits == pytest.approx(sum(model.parts.values()))


@pytest.mark.parametrize(("contexts", "code"), [("full", "prequential"), ("thesis", "nml")])
def test_each_node_asks_the_best_of_all_legal_questions(contexts, code):
    forest = forest_of(given(family(40), contexts, code), contexts, code)
    assert any(depth > 1 for _, _, depth in forest.events)
    for place, events in forest.events.items():
        best = min(forest.split_bits(place, question) for question in [[], *forest.twin.legal_questions(events[0][0])])
        assert forest.split_bits(place, forest.questions[place[0]][place[1]]) == pytest.approx(best)


@BOTH
def test_the_outcomes_of_a_step_sum_to_one(contexts):
    forest = forest_of(given(family(40), contexts), contexts)
    twin, (sources, targets) = forest.twin, forest.twin.alphabets
    for before, rest, written in [([], [K, BACK], []), ([K, BACK], [P], [H]), ([G, FRONT], [], [G, TONE])]:
        columns = [(GAP, t) for t in targets]
        for s in [*rest, EDGE][:1] if twin.full else [*sources, EDGE]:
            columns += [(EDGE, EDGE)] if s == EDGE else [(s, t) for t in (*targets, GAP)]
        steps = (twin.column(before, rest if twin.full else None, written, *column) for column in columns)
        assert sum(map(forest.probability, steps)) == pytest.approx(1)
        spellings = (twin.source_decisions(before, s, written) for s in (*sources, EDGE))
        assert sum(map(forest.probability, spellings)) == pytest.approx(1)


@BOTH
def test_the_lattice_finds_the_best_of_all_alignments(contexts):
    alignments = family(40)
    model = given(alignments, contexts)
    forest = forest_of(model, contexts)
    for source, target in [([K, BACK, P], [BACK, B]), ([G, FRONT], [TONE, G, TONE]), ([FRONT], [K, H])]:
        found, (bits,) = model.align(_core.WordPairs([source], [target]))
        (columns,) = split(*found)
        every = (
            [([*source, GAP][i], [*target, GAP][j]) for i, j in path]
            for path in twins.all_alignments(len(source), len(target))
        )
        best = max(forest.probability(forest.twin.decisions(other)) for other in every)
        assert forest.probability(forest.twin.decisions(columns)) == pytest.approx(best, rel=1e-9, abs=0)
        longer = given([*alignments, columns], contexts, trees=questions_of(model))
        assert bits == pytest.approx(longer.bits - model.bits)


@BOTH
def test_a_left_out_pair_leaves_nothing_in_the_counts(contexts):
    alignments = family(40)
    model = given(alignments, contexts)
    bits, guesses = model.left_out_bits(0, 5), model.impute_left_out(0, 5).words
    for w in range(5):
        others = given(alignments[:w] + alignments[w + 1 :], contexts, trees=questions_of(model))
        source, target = sides([alignments[w]])
        assert bits[w] == pytest.approx(others.align(_core.WordPairs(source, target))[1][0])
        assert [guesses[w]] == others.impute(source)


def test_a_law_with_a_right_hand_condition_is_learned():
    alignments = family(150)
    model = searched(sides(alignments))
    assert model.impute([[K, BACK, K, FRONT], [K, FRONT, P, BACK]]) == [[H, BACK, K], [K, FRONT, B, BACK]]
    assert searched(sides(alignments), work=1).bits == model.bits


def test_one_sound_and_the_longest_words_in_a_large_alphabet():
    rng = np.random.default_rng(0)
    features = _core.FeatureMatrix(np.zeros(500, int), 1)
    longest = [rng.integers(0, 500, (2, _core.MAX_WORD_LENGTH)).tolist() for _ in range(2)]
    for words in ([[[0]], [[0]]], longest):
        model = searched(words, features=features)
        assert sides(split(*model.alignments())) == words
        assert np.isfinite(model.left_out_bits(0, 1)).all()
        assert len(model.impute_left_out(0, 1).words) == 1


@pytest.mark.parametrize(
    ("tree", "message"),
    [([], "lacks some"), ([[], []], "no branch"), ([[12, 0], [], []], "may not"), ([[0, 0, 77], [], []], "an answer")],
)
def test_a_tree_that_is_not_one_is_refused(tree, message):
    trees = questions_of(given(family(10), "full"))
    with pytest.raises(ValueError, match=message):
        given(family(10), "full", trees=[tree, *trees[1:]])


def test_what_does_not_fit_the_model_is_refused():
    model, pairs = given(family(10), "full"), _core.WordPairs([[0]], [[0]])
    for call in (
        lambda: model.left_out_bits(0, 11),
        lambda: model.impute_left_out(-1, 3),
        lambda: model.impute([[TONE]]),
        lambda: model.align(_core.WordPairs([[K]], [[99]])),
        lambda: searched([[[99]], [[0]]]),
        lambda: _core.FeatureMatrix([-1, 0], 2),
        lambda: _core.Guesses([[-5]], [[0]]).errors(FEATURES),
        *(
            lambda moves=moves: _core.PairModel(pairs, moves, _core.SymbolModel.kinds, _core.Code.nml)
            for moves in ([], [1, 1], [0, 0], [3])
        ),
    ):
        with pytest.raises(ValueError, match=r"must be|does not|than the words"):
            call()
