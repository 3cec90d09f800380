"""`predict`, and the `Predictor` that is trained once and asked many times."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain
from threading import Lock

from etymon import _core
from etymon.errors import InputError, known
from etymon.parallel import run_all
from etymon.phonetics import normalize, segment
from etymon.recipes import recorded
from etymon.results import Progress, Provenance
from etymon.tasks.align import Alignments, align
from etymon.tasks.align.prior import sound_prior
from etymon.tasks.predict.questions import Question, gaps, questions_of
from etymon.tasks.predict.result import (
    NO_COGNATE,
    NO_USABLE_COGNATE,
    UNKNOWN_LANGUAGE,
    Candidate,
    Cognate,
    Prediction,
    Predictions,
    Support,
)
from etymon.tasks.predict.training_data import TrainingData
from etymon.tasks.predict.weights import PredictionNetworks, fitted_networks
from etymon.wordlist import GAP, Wordlist

_LANGUAGES_KEPT = 16
_BATCH_WORK = 500  # in sounds of witnesses: a few hundredths of a second
_MOST_WITNESSES = 12
_shared_support = lru_cache(4096)(Support)  # most entries recur, and copies would keep the garbage collector busy


class Predictor:
    """Predicts words of the languages that it was trained on. Threads may share it.

    A pair of languages is counted when it is first needed. An answer depends on the training data and on the question's
    own cognates, never on other questions.
    """

    def __init__(
        self, data: TrainingData, *, networks: PredictionNetworks | None = None, kept: int = _LANGUAGES_KEPT
    ) -> None:
        """Use `train` or `etymon.io.load_predictor`. `networks` replaces the fitted weights.

        The models of the `kept` languages that were last asked for stay in memory, at some 10 to 50 MB each.
        """
        self.data, self.provenance = data, Provenance()
        self._networks = networks or fitted_networks()
        self._prior = sound_prior(data.sounds).core
        self._language_ids = {name: k for k, name in enumerate(data.languages)}
        self._target = lru_cache(kept)(partial(_core.LanguagePredictor, data.sets(), prior=self._prior))
        self._choosing = Lock()  # so that the threads that ask for a language share one model, and train it together

    @classmethod
    @recorded
    def train(cls, data: Wordlist | Alignments, *, jobs: int | None = None) -> "Predictor":
        """Learn from the cognate sets of a wordlist, or from their alignments if those are at hand."""
        return cls(TrainingData.of(data if isinstance(data, Alignments) else align(data, jobs=jobs)))

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle holds the training data, from which the counts follow."""
        networks = None if self._networks is fitted_networks() else self._networks
        return partial(Predictor, networks=networks), (self.data,), {"provenance": self.provenance}

    def __repr__(self) -> str:
        return f"<Predictor: {len(self.data.corpus)} words in {len(self.data.languages)} languages>"

    def word(self, language: str, cognates: Mapping[str, str | Sequence[str]]) -> Prediction:
        """The word of `language`, from a cognate by language: its segments, or text with or without spaces."""
        for name in (language, *cognates):
            known(name, self.data.languages, "language")
        given = [Cognate(name, self._segments(word)) for name, word in cognates.items() if name != language]
        return self.answer([Question(language, given)], jobs=1)[0]

    @recorded
    def fill(
        self,
        table: Wordlist,
        *,
        languages: Iterable[str] = (),
        cells: Iterable[tuple[str, str]] | None = None,
        jobs: int | None = None,
        progress: Progress | None = None,
    ) -> Predictions:
        """Predict cells of `table`, each from the other words of its set there; see `predict`."""
        names = [known(name, self.data.languages, "language") for name in _one_or_many(languages)]
        asked = [*(() if cells is None else cells), *gaps(table, names)]
        questions = questions_of(table, dict.fromkeys(asked if names or cells is not None else table.unknown))
        found = self.answer(questions, jobs=jobs, progress=progress)
        return Predictions(tuple(found), Provenance({"languages": ", ".join(names)}))

    def answer(
        self, questions: Sequence[Question], *, jobs: int | None = None, progress: Progress | None = None
    ) -> list[Prediction]:
        """The prediction for each question."""
        heard = (sound for question in questions for cognate in question.cognates for sound in cognate.segments)
        table = self.data.sounds.extended(sorted(set(heard)))
        sounds = table.texts
        if len(sounds) > _core.MAX_SOUNDS:
            cause = f"the data and the queries have {len(sounds)} different sounds, and the limit is {_core.MAX_SOUNDS}"
            raise InputError(cause, "check that the words are split into single sounds")
        prior = self._prior if table is self.data.sounds else sound_prior(table).core
        ids, spelling, batches = table.ids, (*sounds, GAP), _batches(questions)
        waiting = Counter(questions[batch[0]].language for batch in batches)
        begun: dict[int, _core.LanguagePredictor] = {}  # each stays until its last batch, whatever is `kept`

        def work(batch: list[int]) -> list[Prediction]:
            asked = [questions[q] for q in batch]
            if (language := self._language_ids.get(asked[0].language)) is None:
                return [Prediction(q.language, note=UNKNOWN_LANGUAGE, set=q.set, gloss=q.gloss) for q in asked]
            given = [[cognate for cognate in q.cognates if cognate.language in self._language_ids] for q in asked]
            queries = [[(self._language_ids[name], [ids[s] for s in word]) for name, word in row] for row in given]
            with self._choosing:
                target = begun.pop(language, None) or self._target(language)
                waiting[asked[0].language] -= 1
                if waiting[asked[0].language]:
                    begun[language] = target
            answers = target.answers(queries, prior, *self._networks)
            return [_spelled(q, row, *answer, spelling) for q, row, answer in zip(asked, given, answers, strict=True)]

        found = chain.from_iterable(run_all(work, batches, jobs=jobs, progress=progress))
        by_place = dict(zip(chain.from_iterable(batches), found, strict=True))
        return [by_place[q] for q in range(len(questions))]

    def _segments(self, word: str | Sequence[str]) -> tuple[str, ...]:
        if isinstance(word, str):
            word = word.split() if len(word.split()) > 1 else segment(word, self.data.sounds.transcription)
        segments = tuple(normalize(sound) for sound in word if sound != GAP)
        if not 0 < len(segments) <= _core.MAX_WORD_LENGTH or not all(segments):
            raise InputError(f"{' '.join(segments)!r} is not a word", f"give 1 to {_core.MAX_WORD_LENGTH} sounds")
        return segments


@recorded
def predict(
    data: Wordlist | Alignments,
    queries: Wordlist | None = None,
    *,
    languages: Iterable[str] = (),
    cells: Iterable[tuple[str, str]] | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Predictions:
    """Predict missing words from their cognates: by default each ``?`` of the table. Nothing is left to chance.

    Args:
        data: The cognate sets to learn from, or their alignments.
        queries: The table to fill, if it is not `data` itself. Nothing is learned from it.
        languages: Predict every gap of these languages instead.
        cells: Predict these (set, language) cells instead.
        jobs: The number of threads; the default is one for each core.
    """
    wordlist = data.wordlist if isinstance(data, Alignments) else data
    names = [known(name, wordlist.languages, "language", wordlist.source) for name in _one_or_many(languages)]
    predictor = Predictor(TrainingData.of(data if isinstance(data, Alignments) else align(data, jobs=jobs)), kept=0)
    return predictor.fill(queries or wordlist, languages=names, cells=cells, jobs=jobs, progress=progress)


def _one_or_many(languages: Iterable[str]) -> Iterable[str]:
    return [languages] if isinstance(languages, str) else languages


def _batches(questions: Sequence[Question]) -> list[list[int]]:
    """The places of the questions, in runs that have one language, language by language."""
    runs: defaultdict[str, list[list[int]]] = defaultdict(list)
    room: defaultdict[str, int] = defaultdict(int)
    for q, (language, cognates, *_) in enumerate(questions):
        if room[language] <= 0:
            runs[language].append([])
            room[language] = _BATCH_WORK
        runs[language][-1].append(q)
        room[language] -= 10 + sum(len(cognate.segments) for cognate in cognates[:_MOST_WITNESSES])
    return list(chain.from_iterable(runs.values()))


def _spelled(
    question: Question,
    given: Sequence[Cognate],
    words: Sequence[tuple[Sequence[int], float]],
    links: Sequence[Sequence[int]],
    spelling: Sequence[str],
) -> Prediction:
    """The core's answer in the user's names."""
    candidates = tuple(Candidate(tuple(map(spelling.__getitem__, word)), probability) for word, probability in words)
    places, sounds, columns, out_of = links
    length = len(words[0][0]) if words else 0
    entries = tuple(
        map(_shared_support, [given[k].language for k in places], [spelling[s] for s in sounds], columns, out_of)
    )
    support = tuple(entries[position::length] for position in range(length))
    used = tuple(given[k] for k in dict.fromkeys(places))
    strangers = sorted({name for name, _ in question.cognates} - {name for name, _ in given})
    notes = [] if words else [NO_USABLE_COGNATE if question.cognates else NO_COGNATE]
    notes += [f"the data has no language {name!r}" for name in strangers]
    return Prediction(question.language, candidates, support, used, "; ".join(notes), question.set, question.gloss)
