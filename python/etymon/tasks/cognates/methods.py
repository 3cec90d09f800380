"""Sorting units into sets, by description length, and what the classic measures share with that."""

import numpy as np

from etymon.numbering import numbered
from etymon.parallel import Runner
from etymon.phonetics import SoundTable
from etymon.results import Progress
from etymon.tasks.align.prior import sound_prior
from etymon.tasks.cognates.blocks import in_blocks
from etymon.tasks.cognates.calibration import fitted_calibration
from etymon.tasks.cognates.candidates import Floats
from etymon.tasks.cognates.detector import Detector
from etymon.tasks.cognates.grouping import EVEN_CHANCE, Groups, group_concepts
from etymon.tasks.cognates.units import Units

MDL = "mdl"

# The detector joins what is more likely cognate than not. The others' are the best of bench/tables/measures.py.
THRESHOLDS = {
    MDL: EVEN_CHANCE, "simard": 0.1, "dice": 0.1, "lcsr": 0.3, "levenshtein": 0.25, "substring": 0.25, "kessler": 0.55,
    "manhattan": 0.6, "euclidean": 0.5, "pearson": 0.6, "aline": 0.45, "aline-global": 0.4, "cogit": 0.6,
}  # fmt: skip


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


def grouped(units: Units, chances: Floats, threshold: float, jobs: int | None = 1) -> Groups:
    """The sets within each concept. Equal words have the highest score, whatever the method."""
    spellings = numbered([unit.sounds for unit in units.compared])
    equal = spellings.take(units.candidates.first) == spellings.take(units.candidates.second)
    chances = np.where(equal, np.float32(1), chances)
    return group_concepts(units.candidates, chances, units.kept, threshold, jobs)
