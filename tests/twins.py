"""Slow, obvious versions of the core's mathematics, written from the equations."""

import math
from collections import Counter
from functools import cache


def log_factorial(n):
    return math.log2(math.factorial(n))


@cache
def regret(outcomes, total):
    """C(K, n) by Kontkanen and Myllymäki's recurrence."""
    if outcomes == 1 or total == 0:
        return 1.0
    if outcomes == 2:
        return sum(math.comb(total, h) * h**h * (total - h) ** (total - h) for h in range(total + 1)) / total**total
    return regret(outcomes - 1, total) + total / (outcomes - 2) * regret(outcomes - 2, total)


def count_bits(counts, code):
    k, n = len(counts), sum(counts)
    if n == 0:
        return 0.0
    if code == "nml":
        return -sum(c * math.log2(c / n) for c in counts if c) + math.log2(regret(k, n))
    return log_factorial(n + k - 1) - log_factorial(k - 1) - sum(map(log_factorial, counts))


def symbol_bits(events, sources, targets, model, code, gap=-1):
    """The total for a list of (source, target) events, where (gap, gap) is the word end."""

    def with_codebook(counts, size):
        return math.log2(size + 1) + math.log2(math.comb(size, len(counts))) + count_bits(counts, code)

    counts, size = Counter(events), (sources + 1) * (targets + 1)
    if model == "baseline":
        return count_bits([*counts.values(), *[0] * (size - len(counts))], code)
    if model == "codebook":
        return with_codebook(list(counts.values()), size)
    bits, totals = 0.0, [counts[gap, gap]]
    for gaps, kind_size in (((False, False), sources * targets), ((False, True), sources), ((True, False), targets)):
        of_kind = [n for (s, t), n in counts.items() if (s == gap, t == gap) == gaps]
        bits += with_codebook(of_kind, kind_size)
        totals.append(sum(of_kind))
    return bits + count_bits(totals, code)


def all_alignments(n, m):
    """Every alignment of n source with m target positions, as tuples of (i, j) columns with -1 for a gap."""
    if n == m == 0:
        yield ()
    for di, dj in ((1, 1), (1, 0), (0, 1)):
        if n >= di and m >= dj:
            for rest in all_alignments(n - di, m - dj):
                yield (*rest, (n - 1 if di else -1, m - 1 if dj else -1))
