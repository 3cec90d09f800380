"""Sorting units into sets by one of the classic measures."""

import numpy as np

from etymon.discovery.measures.measure import Measure
from etymon.discovery.measures.semantic import Cogit
from etymon.discovery.measures.words import Scorer, Words
from etymon.results import Progress
from etymon.tasks.cognates.candidates import Floats
from etymon.tasks.cognates.grouping import UNJUDGED, Groups
from etymon.tasks.cognates.meanings import join_across_meanings
from etymon.tasks.cognates.methods import grouped
from etymon.tasks.cognates.units import Units

_PAIRS_A_BLOCK = 200_000


def by_measure(units: Units, measure: Measure, threshold: float, progress: Progress | None) -> Groups:
    units.check_size()
    scorer = scorer_for(units, measure)
    return across_meanings(units, scorer, grouped(units, similarities(units, scorer, progress), threshold), threshold)


def scorer_for(units: Units, measure: Measure) -> Scorer:
    words = Words([word.segments for word in units.encoded.words])
    return measure.prepare(
        words, [unit.concept for unit in units.compared], units.wordlist.transcription, units.wordlist.features
    )


def similarities(units: Units, scorer: Scorer, progress: Progress | None = None) -> Floats:
    """A measure's score for each of the candidates."""
    scores = np.empty(len(units.candidates), np.float32)
    for done, batch in enumerate(units.candidates.batches, 1):
        for concept in units.candidates.concepts(batch):
            words = np.arange(concept.words.start, concept.words.stop)
            blocks = np.array_split(words, concept.size**2 // _PAIRS_A_BLOCK + 1)
            matrix = np.concatenate([scorer.block(rows, words) for rows in blocks])
            scores[concept.pairs] = matrix[concept.first, concept.second]
        if progress:
            progress(done, len(units.candidates.batches))
    return scores


def across_meanings(units: Units, scorer: Scorer, groups: Groups, threshold: float) -> Groups:
    """The same sets, or for COGIT those that related meanings share."""
    if not isinstance(scorer, Cogit):
        return groups
    kept = set(groups.labels[units.kept != UNJUDGED].tolist())
    labels = join_across_meanings(scorer, units.candidates.word_starts, groups.labels, kept, threshold)
    return groups._replace(labels=labels)
