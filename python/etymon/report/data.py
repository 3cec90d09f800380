"""What the report's script shows, as JSON values. Languages, sounds and sets are named by their places in lists."""

from collections import Counter

from etymon.plot.correspondences import bubble_axes
from etymon.study import Analysis
from etymon.tasks.laws import Law, Laws
from etymon.tasks.laws.result import Witness
from etymon.tasks.predict import Prediction
from etymon.thesis.code_lengths import PairLengths
from etymon.thesis.trials import MODELS
from etymon.wordlist import GAP, Word

MOST_PATTERNS = 300
MOST_DOUBTS = 1000

Json = dict[str, object]


class PageData:
    """Numbers the things of an analysis once, so that laws, patterns and doubts can point into the alignments."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        wordlist, sets = analysis.wordlist, analysis.alignments.sets
        self._languages = {name: k for k, name in enumerate(wordlist.languages)}
        self._sounds = {sound: k for k, sound in enumerate((GAP, *wordlist.encoded.sounds))}
        self._sets = {aligned.name: k for k, aligned in enumerate(sets)}
        self._rows = {_key(word): k for aligned in sets for k, word in enumerate(aligned.words)}

    def whole(self) -> Json:
        analysis = self._analysis
        phonetics = ([s.text, s.sound_class, s.description] for s in analysis.wordlist.phonetics)
        return {
            "languages": analysis.wordlist.languages,
            "order": [self._languages[name] for name in dict.fromkeys([*analysis.tree.order, *self._languages])],
            "sounds": [[GAP, "gap", "gap"], *phonetics],
            "sets": self._alignments(),
            "pairs": [self._pair(*of) for of in zip(analysis.laws, analysis.code_lengths.pairs, strict=True)],
            "firstPair": self._first_pair(),
            "patterns": self._patterns(),
            "doubts": self._doubts(),
            "predictions": [self._prediction(found) for found in analysis.predictions],
        }

    def _first_pair(self) -> int:
        """The first that the user named, or else the one whose conditions save most."""
        saved = [sum(law.bits for law in laws.conditioned) for laws in self._analysis.laws]
        return 0 if "pairs" in self._analysis.provenance.options else saved.index(max(saved))

    def _alignments(self) -> list[Json]:
        return [
            {
                "name": aligned.name,
                "gloss": aligned.gloss,
                "confidence": [round(100 * value) for value in aligned.confidence],
                "words": [
                    [self._languages[word.form.language], [self._sounds[sound] for sound in row], word.form.doubt]
                    for word, row in zip(aligned.words, aligned.rows, strict=True)
                ],
            }
            for aligned in self._analysis.alignments.sets
        ]

    def _pair(self, laws: Laws, lengths: PairLengths) -> Json:
        pairs = self._analysis.alignments.pairs(laws.source, laws.target)
        places = {(_key(pair.source), _key(pair.target)): k for k, pair in enumerate(pairs)}
        counts = Counter(column for pair in pairs for column in zip(pair.source_row, pair.target_row, strict=True))
        axes = bubble_axes([column for column, _ in counts.most_common()], self._analysis.wordlist.transcription)

        def witness(found: Witness) -> list[int]:
            return [places[_key(found.pair.source), _key(found.pair.target)], found.start, found.stop]

        def entry(law: Law) -> Json:
            return {
                "number": law.number,
                "statement": law.statement,
                "description": law.description,
                "after": law.after,
                "bits": round(law.bits),
                "shown": [f" {law.sign} ".join(example.words) for example in law.best_examples()],
                "examples": list(map(witness, law.examples)),
                "exceptions": list(map(witness, law.exceptions)),
            }

        return {
            "languages": [self._languages[laws.source], self._languages[laws.target]],
            "words": [
                [self._sets[p.source.set], self._rows[_key(p.source)], self._rows[_key(p.target)]] for p in pairs
            ],
            "axes": [[self._sounds[sound] for sound in axis] for axis in axes],
            "bubbles": [[self._sounds[s], self._sounds[t], n] for (s, t), n in counts.most_common()],
            "laws": list(map(entry, laws.laws)),
            "sections": [[title, [law.number - 1 for law in members]] for title, members in laws.sections],
            "models": [[name, round(bits), name not in MODELS] for name, bits in lengths.bits.items()],
            "notes": laws.notes,
        }

    def _patterns(self) -> list[Json]:
        return [
            {
                "reflexes": {
                    self._languages[name]: [self._sounds[sound], pattern.support[name]]
                    for name, sound in pattern.reflexes.items()
                },
                "sites": [[self._sets[site.set], site.column] for site in pattern.sites],
            }
            for pattern in self._analysis.alignments.patterns[:MOST_PATTERNS]
            if len(pattern.sites) > 1
        ]

    def _doubts(self) -> list[Json]:
        return [
            {
                "set": self._sets[entry.word.set],
                "row": self._rows[_key(entry.word)],
                "score": round(entry.score, 1),
                "expected": "".join(entry.expected),
                "reason": entry.reason,
            }
            for entry in self._analysis.doubts.entries[:MOST_DOUBTS]
            if entry.score > 0
        ]

    def _prediction(self, found: Prediction) -> Json:
        return {
            "set": self._sets.get(found.set),
            "name": found.set,
            "language": found.language,
            "candidates": [["".join(segments), round(100 * p)] for segments, p in found.candidates[:3]],
            "cognates": [[language, "".join(segments)] for language, segments in found.cognates[:3]],
            "note": found.note,
        }


def _key(word: Word) -> tuple[str, str, int]:
    return word.form.id, word.set, word.start
