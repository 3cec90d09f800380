"""Sorting units into sets, by description length or by one of the classic measures."""

import numpy as np

from etymon.discovery.measures.measure import Measure
from etymon.discovery.measures.semantic import Cogit
from etymon.discovery.measures.words import Scorer, Words
from etymon.numbering import numbered
from etymon.parallel import Runner
from etymon.phonetics import SoundTable
from etymon.results import Progress
from etymon.tasks.align.prior import sound_prior
from etymon.tasks.cognates.blocks import in_blocks
from etymon.tasks.cognates.calibration import fitted_calibration
from etymon.tasks.cognates.candidates import Floats
from etymon.tasks.cognates.detector import Detector
from etymon.tasks.cognates.grouping import EVEN_CHANCE, UNJUDGED, Groups, group_concepts
from etymon.tasks.cognates.meanings import join_across_meanings
from etymon.tasks.cognates.units import Units

MDL = "mdl"

# The detector joins what is more likely cognate than not. The others' are the best of bench/tables/measures.py.
THRESHOLDS = {
    MDL: EVEN_CHANCE, "simard": 0.1, "dice": 0.1, "lcsr": 0.3, "levenshtein": 0.25, "substring": 0.25, "kessler": 0.55,
    "manhattan": 0.6, "euclidean": 0.5, "pearson": 0.6, "aline": 0.45, "aline-global": 0.4, "cogit": 0.6,
}  # fmt: skip

_PAIRS_A_BLOCK = 200_000


def detector_for(units: Units, runner: Runner | None = None) -> Detector:
    prior = sound_prior(SoundTable(units.encoded.sounds, units.wordlist.transcription, units.wordlist.features))
    return Detector(units.encoded.corpus, prior, units.candidates, units.kept, runner or Runner())


def by_description_length(units: Units, threshold: float, runner: Runner, progress: Progress | None) -> Groups:
    def sort(part: Units, progress: Progress | None) -> Groups:
        chances = np.empty(0, np.float32)
        if len(part.candidates):
            chances = detector_for(part, runner).chances(fitted_calibration(), progress)
        return grouped(part, chances, threshold, runner.jobs)

    return in_blocks(units, sort, progress)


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


def grouped(units: Units, chances: Floats, threshold: float, jobs: int | None = 1) -> Groups:
    """The sets within each concept. Equal words have the highest score, whatever the method."""
    spellings = numbered([unit.sounds for unit in units.compared])
    chances = np.where(spellings[units.candidates.first] == spellings[units.candidates.second], np.float32(1), chances)
    return group_concepts(units.candidates, chances, units.kept, threshold, jobs)


def across_meanings(units: Units, scorer: Scorer, groups: Groups, threshold: float) -> Groups:
    """The same sets, or for COGIT those that related meanings share."""
    if not isinstance(scorer, Cogit):
        return groups
    kept = set(groups.labels[units.kept != UNJUDGED].tolist())
    labels = join_across_meanings(scorer, units.candidates.word_starts, groups.labels, kept, threshold)
    return groups._replace(labels=labels)
