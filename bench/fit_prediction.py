"""Fit the weights of `etymon predict`, and judge them on families that they were not fitted on.

    fit_prediction.py DATA            errors and calibration of the weights in the package
    fit_prediction.py DATA --unseen   the same, with weights fitted anew without the family that is judged
    fit_prediction.py DATA --write    fit on all families, and replace the package's weights

DATA holds reflexes/NAME/{training,test,solutions}-{0.10,0.50}.tsv as in SIGTYP 2022, and further wordlists to fit on.
Weights are fitted by withholding sets of the training tables; the tests and solutions are used only to judge.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from prediction_network import Floats, Lessons, initial, trained
from rapidfuzz.distance import Levenshtein

import etymon
from etymon import _core
from etymon.tasks.predict.evidence import Evidence, evidence_of
from etymon.tasks.predict.weights import WEIGHT_FILES, fitted_judges

OTHER_TABLES = ("trees/*.tsv", "cognates/*.tsv", "uralic/starling.tsv")
WITHHELD = (0.1, 0.1, 0.1, 0.1, 0.2, 0.5, 0.5, 0.75)  # of a table's sets, in each round
TARGETS = 8  # languages in a round
WORDS = {True: 36, False: 12}  # of a language in a round: for the tables of reflexes, and for the others
BINS = (0, 0.1, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 1)
SOUND_SHAPES, WORD_SHAPES = _core.PredictionJudges.shapes


class Exercise(NamedTuple):
    """Words of one language that its model has not seen, with their cognates."""

    sets: _core.TrainingSets
    language: int
    phonetics: _core.PredictionPhonetics
    queries: list[list[tuple[int, list[int]]]]
    truths: list[list[int]]

    def lessons(self, judges: _core.PredictionJudges | None = None) -> Iterator[Lessons]:
        target = _core.LanguagePredictor(self.sets, self.language, self.phonetics)
        for query, truth in zip(self.queries, self.truths, strict=True):
            found = Lessons(*target.lessons([query], [truth], self.phonetics, judges))
            yield found._replace(by_witness=found.by_witness.astype(np.float16))  # half the memory


def exercises(evidence: Evidence, words_each: int) -> Iterator[Exercise]:
    random, corpus, phonetics = np.random.default_rng(1), evidence.corpus, evidence.phonetics()
    sounds, lengths, languages, sets = corpus.sounds, corpus.lengths, corpus.languages, corpus.sets
    words = [word.tolist() for word in np.split(sounds, np.cumsum(lengths)[:-1])]
    members = defaultdict(list)
    for w, name in enumerate(sets.tolist()):
        members[name].append(w)
    related = np.array([name >= 0 and len(members[name]) > 1 for name in sets.tolist()])
    for share in WITHHELD:
        kept = (random.random(corpus.set_count) >= share)[sets] | (sets < 0)
        tokens = np.repeat(kept, lengths)
        rest = _core.Corpus(
            sounds[tokens], lengths[kept], languages[kept], sets[kept], corpus.concepts[kept], corpus.language_count
        )
        aligned = _core.TrainingSets(rest, evidence.columns[tokens])
        for language in random.permutation(corpus.language_count)[:TARGETS].tolist():
            asked = random.permutation(np.flatnonzero(~kept & related & (languages == language)))[:words_each]
            queries = [
                [(int(languages[v]), words[v]) for v in members[sets[w]] if languages[v] != language] for w in asked
            ]
            yield Exercise(aligned, language, phonetics, queries, [words[w] for w in asked])


def families(data: Path) -> dict[str, list[Exercise]]:
    """By the name of the data set, which may have tables in several folders."""
    found: defaultdict[str, list[Exercise]] = defaultdict(list)
    tables = [(path.parent.name, path, True) for path in sorted(data.glob("reflexes/*/training-0.10.tsv"))]
    tables += [(path.stem, path, False) for pattern in OTHER_TABLES for path in sorted(data.glob(pattern))]
    for name, path, reflexes in tables:
        found[name] += exercises(evidence_of(etymon.align(etymon.read(path))), WORDS[reflexes])
    return found


def parcels(course: Sequence[Exercise], judges: _core.PredictionJudges | None = None) -> list[Lessons]:
    """The lessons of each word."""
    return [parcel for exercise in course for parcel in exercise.lessons(judges) if len(parcel.right)]


def fit_sounds(lessons: Sequence[Lessons]) -> Floats:
    return trained(initial(SOUND_SHAPES, 1), SOUND_SHAPES, lessons, epochs=5, rate=0.01, decay=0.02)


def fit_words(course: Sequence[Exercise], sounds: Floats) -> Floats:
    start = initial(WORD_SHAPES, 2)
    start[WORD_SHAPES[1][1] - WORD_SHAPES[2][0]] = 1  # the first feature of a word: its log probability by sounds
    lessons = parcels(course[::3], _core.PredictionJudges(sounds, start))
    return trained(start, WORD_SHAPES, lessons, epochs=6, rate=0.003, decay=0.3, batch=64)


class Course(NamedTuple):
    """What one data set teaches. Its lessons on whole words need the weights for sounds, so they are made later."""

    exercises: list[Exercise]
    on_sounds: list[Lessons]


def fit(courses: Mapping[str, Course], without: Sequence[str] = ()) -> tuple[Floats, Floats]:
    taken = [course for name, course in courses.items() if name not in without]
    sounds = fit_sounds([parcel for course in taken for parcel in course.on_sounds])
    return sounds, fit_words([exercise for course in taken for exercise in course.exercises], sounds)


class Outcome(NamedTuple):
    language: str
    error: float  # the edit distance over the longer length, which is close to SIGTYP's
    probability: float


def outcomes(folder: Path, share: str, judges: _core.PredictionJudges) -> list[Outcome]:
    training, test, solutions = (
        etymon.read(folder / f"{part}-{share}.tsv") for part in ("training", "test", "solutions")
    )
    truths = {(form.sets[0].set, form.language): form.segments for form in solutions.forms}
    predictor = etymon.Predictor(evidence_of(etymon.align(training)), judges=judges)
    return [
        Outcome(p.language, Levenshtein.normalized_distance(p.segments, truths[p.set, p.language]), p.probability or 0)
        for p in predictor.fill(test, cells=truths)
    ]


def report(share: str, found: Mapping[str, list[Outcome]]) -> None:
    print(f"\n{share} of the sets withheld: NED")
    errors = {
        name: mean(mean(o.error for o in own if o.language == language) for language in {o.language for o in own})
        for name, own in found.items()
    }
    for name, error in (errors | {"mean": mean(errors.values())}).items():
        print(f"{name:28}{error:.4f}")
    print("probability  answers  mean given  right")
    everything = [outcome for own in found.values() for outcome in own]
    places = np.digitize([outcome.probability for outcome in everything], BINS[1:-1])
    for k in np.unique(places):
        own = [outcome for outcome, place in zip(everything, places, strict=True) if place == k]
        given, right = mean(o.probability for o in own), mean(o.error == 0 for o in own)
        print(f"{BINS[k]:.2f} - {BINS[k + 1]:.2f}  {len(own):7}  {given:10.3f}  {right:5.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--unseen", action="store_true")
    parser.add_argument(
        "--folds", type=int, help="with --unseen: leave out this many groups of families, not each alone"
    )
    arguments = parser.parse_args()
    material = families(arguments.data) if arguments.write or arguments.unseen else {}
    courses = {name: Course(own, parcels(own)) for name, own in material.items()}
    if arguments.write:
        for path, weights in zip(WEIGHT_FILES, fit(courses), strict=True):
            np.savetxt(path, weights, "%.4f", header="Written by bench/fit_prediction.py.")
        return
    folders = sorted(arguments.data.glob("reflexes/*"))
    folds = arguments.folds or len(folders)
    found: dict[str, dict[str, list[Outcome]]] = {"0.10": {}, "0.50": {}}
    for group in (folders[k::folds] for k in range(folds)):
        left_out = [folder.name for folder in group]
        judges = _core.PredictionJudges(*fit(courses, left_out)) if arguments.unseen else fitted_judges()
        for share, by_name in found.items():
            by_name |= {folder.name: outcomes(folder, share, judges) for folder in group}
    for share, by_name in found.items():
        report(share, by_name)


if __name__ == "__main__":
    main()
