import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import twins
from etymon import _core

CODES = ["prequential", "nml"]
MODELS = ["baseline", "codebook", "kinds"]


@pytest.mark.parametrize(("outcomes", "total"), [(1, 4), (2, 1), (2, 9), (3, 6), (5, 4), (4, 0)])
def test_regret_is_the_sum_over_all_sequences(outcomes, total):
    sequences = itertools.product(range(outcomes), repeat=total)
    brute = sum(math.prod(sequence.count(x) / total for x in sequence) for sequence in sequences)
    assert _core.nml_regret(outcomes, total) == pytest.approx(math.log2(brute))


def test_regret_of_large_alphabets():
    assert _core.nml_regret(8, 100) == pytest.approx(18.9686, abs=1e-4)
    assert _core.nml_regret(300, 700) == pytest.approx(math.log2(twins.regret(300, 700)))
    # Past the range of a double, the recurrence C(K+2) = C(K+1) + n/K C(K) still holds between logarithms.
    a, b, c = (_core.nml_regret(k, 50_000) for k in (9000, 9001, 9002))
    assert 2 ** (b - c) + 50_000 / 9000 * 2 ** (a - c) == pytest.approx(1)


@pytest.mark.parametrize("code", CODES)
def test_the_codes_are_complete(code):
    sequences = itertools.product(range(3), repeat=5)
    total = sum(2 ** -_core.count_bits([s.count(x) for x in range(3)], _core.Code[code]) for s in sequences)
    assert total == pytest.approx(1)


def test_counts_past_the_tables():
    counts = [9000, 12_000, 3]
    assert _core.count_bits(counts, _core.Code.prequential) == pytest.approx(twins.count_bits(counts, "prequential"))


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("model", MODELS)
@given(events=st.lists(st.tuples(st.integers(-1, 1), st.integers(-1, 2)), min_size=1, max_size=40))
def test_totals_follow_the_equations_and_steps_are_their_changes(model, code, events):
    counts = _core.SymbolCounts(2, 3, _core.SymbolModel[model], _core.Code[code])
    totals = [counts.bits]
    for event in events:
        step = counts.step_bits(*event)
        counts.add(*event)
        totals.append(counts.bits)
        assert step == pytest.approx(totals[-1] - totals[-2], abs=1e-9)
    assert counts.bits == pytest.approx(twins.symbol_bits(events, 2, 3, model, code))
    for event, total in zip(reversed(events), reversed(totals[:-1]), strict=True):
        counts.add(*event, -1)
        assert counts.bits == pytest.approx(total)


@pytest.mark.parametrize("event", [(2, 0, 1), (0, 3, 1), (-2, 0, 1), (0, 0, -1), (0, 0, 2**31 - 1)])
def test_impossible_events_are_refused(event):
    with pytest.raises(ValueError, match="must be from"):
        _core.SymbolCounts(2, 3, _core.SymbolModel.kinds, _core.Code.nml).add(*event)
