"""The context model as a decoder would see it: each context is built from what has been coded, and nothing else."""

import math
from collections import Counter, defaultdict
from functools import cache

from twins import count_bits

GAP, EDGE = -1, -2
STEP, SOURCE, TARGET = range(3)
STEP_TREE = (STEP, 0, (0, 1), False)
OWN = {SOURCE: 0, TARGET: 12}


class Twin:
    """A tree's key is (level, feature, values, relative), and a subject is (position, feature)."""

    def __init__(self, sources, targets, matrix, full):
        self.alphabets = [sorted({sound for word in side for sound in word}) for side in (sources, targets)]
        self.matrix, self.full, self.last = matrix, full, len(matrix[0])
        self.answers = cache(self.answers)

    def value(self, symbol, feature):
        if symbol < 0:
            return symbol - 1 if feature in (0, self.last) else -1
        return symbol if feature == self.last else self.matrix[symbol][feature]

    def answers(self, position, feature):
        return sorted({self.value(symbol, feature) for symbol in (*self.alphabets[position >= 12], GAP, EDGE)})

    def nearest(self, sounds):
        """The last sound, consonant and vowel."""
        return [([EDGE] + [s for s in sounds if kind in (None, self.matrix[s][0])])[-1] for kind in (None, 0, 1)]

    def known(self, level, before, symbol, after, written):
        """The subjects and their values. `after` is the rest of the source word, which only the full contexts have."""
        seen = dict(zip((1, 2, 3), self.nearest(before), strict=True))
        if self.full:
            seen[10] = [EDGE, EDGE, *before][-2]
            seen[11] = [EDGE, EDGE, *(s for s in before if self.matrix[s][0] == 1)][-2]
        if not (self.full and level == SOURCE):
            seen.update(zip((13, 14, 15), self.nearest(written), strict=True))
        if level == TARGET or (self.full and level == STEP):
            seen[0] = symbol
            if self.full:
                seen.update(zip((7, 8, 9), self.nearest(after[::-1]), strict=True))
            else:
                seen.update(zip((4, 5, 6), self.nearest([*before, symbol] if symbol >= 0 else before), strict=True))
        return {(p, f): self.value(s, f) for p, s in seen.items() for f in range(self.last + self.full)}

    def spell(self, level, symbol, candidates, known, source=GAP):
        """The (tree, context, outcome) of each decision that picks the symbol among the candidates."""
        for f in range(self.last + 1):
            values, own = sorted({self.value(c, f) for c in candidates}), self.value(symbol, f)
            if len(values) > 1:
                order, relative = list(values), self.full and source >= 0 and self.value(source, f) in values
                if relative:
                    k = order.index(self.value(source, f))
                    order[0], order[k] = order[k], order[0]
                context = known | {(OWN[level], g): self.value(symbol, g) for g in range(f)}
                context = {subject: v for subject, v in context.items() if len(self.answers(*subject)) > 2}
                yield (level, f, tuple(values), relative), context, order.index(own)
            candidates = [c for c in candidates if self.value(c, f) == own]

    def source_decisions(self, before, symbol, written):
        known = self.known(SOURCE, before, None, None, written)
        return list(self.spell(SOURCE, symbol, [*self.alphabets[0], EDGE], known))

    def column(self, before, rest, written, s, t):
        """The decisions of one column, (EDGE, EDGE) being the word end. `rest` is None with the thesis's contexts."""
        ahead = ([*rest, EDGE][0], rest[1:]) if self.full else (None, None)
        context = self.known(STEP, before, *ahead, written)
        found = [(STEP_TREE, {k: v for k, v in context.items() if len(self.answers(*k)) > 2}, int(s == GAP))]
        if s != GAP and not self.full:
            found += self.source_decisions(before, s, written)
        if s != EDGE:
            known = self.known(TARGET, before, s, rest if s == GAP else ahead[1], written)
            found += self.spell(TARGET, t, self.alphabets[1] + [GAP] * (s != GAP), known, s)
        return found

    def decisions(self, columns):
        source, found, before, written = [s for s, _ in columns if s != GAP], [], [], []
        if self.full:
            for i, symbol in enumerate([*source, EDGE]):
                found += self.source_decisions(source[:i], symbol, None)
        for s, t in [*columns, (EDGE, EDGE)]:
            found += self.column(before, source[len(before) :] if self.full else None, written, s, t)
            before, written = before + [s] * (s >= 0), written + [t] * (t >= 0)
        return found

    def branches(self, question):
        return 2 if len(question) == 3 else len(self.answers(*question))

    def branch(self, question, context):
        value = context[tuple(question[:2])]  # a question about something not yet coded fails here
        return int(value != question[2]) if len(question) == 3 else self.answers(*question).index(value)

    def legal_questions(self, context):
        return [[*subject, *value] for subject in context for value in ([], *([v] for v in self.answers(*subject)))]


class Forest:
    """The core's questions, with counts and costs worked out anew from the alignments."""

    def __init__(self, twin, model, alignments, code):
        self.twin, self.code = twin, code
        self.questions = {
            (level, feature, tuple(values), relative): [question for question, _, _ in nodes]
            for level, feature, values, relative, _, nodes in model.trees()
        }
        self.events = defaultdict(list)  # by (tree, node, depth)
        for columns in alignments:
            for tree, context, outcome in twin.decisions(columns):
                for place in self.route(tree, context):
                    self.events[place].append((context, outcome))

    def route(self, tree, context):
        questions, route = self.questions[tree], [(tree, 0, 0)]
        while question := questions[node := route[-1][1]]:
            first = 1 + sum(self.twin.branches(earlier) for earlier in questions[:node] if earlier)
            route.append((tree, first + self.twin.branch(question, context), len(route)))
        return route

    def leaf_bits(self, tree, events):
        counts = Counter(outcome for _, outcome in events)
        return count_bits([counts[k] for k in range(len(tree[2]))], self.code)

    def question_bits(self, place):
        return math.log2(len(self.twin.legal_questions(self.events[place][0][0])) - place[2])

    def bits(self):
        return sum(map(len, self.questions.values())) + sum(
            self.question_bits(place) if self.questions[place[0]][place[1]] else self.leaf_bits(place[0], events)
            for place, events in self.events.items()
        )

    def split_bits(self, place, question):
        """The cost of a node that asks the question and has only leaves below it, or is a leaf."""
        if not question:
            return self.leaf_bits(place[0], self.events[place])
        parts = [[] for _ in range(self.twin.branches(question))]
        for event in self.events[place]:
            parts[self.twin.branch(question, event[0])].append(event)
        return self.question_bits(place) + sum(1 + self.leaf_bits(place[0], part) for part in parts)

    def probability(self, decisions):
        """By the prequential code, with the counts held still."""
        product = 1.0
        for tree, context, outcome in decisions:
            outcomes = [seen for _, seen in self.events.get(self.route(tree, context)[-1], [])]
            product *= (outcomes.count(outcome) + 1) / (len(outcomes) + len(tree[2]))
        return product
