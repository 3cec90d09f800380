"""`analyze`: from a wordlist to every result."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from etymon.analysis.choosing import choose_gaps, choose_pairs
from etymon.errors import InputError, blaming
from etymon.phylo import DistanceMatrix, Network, Tree
from etymon.results import DEFAULT_SEED, Progress, Provenance, Row, Tabular
from etymon.tasks.align import Alignments, align
from etymon.tasks.cognates import Cognates, find_cognates
from etymon.tasks.distances import build_network, build_tree, measure_distances
from etymon.tasks.distances.pairs import Checkpoint
from etymon.tasks.doubts import Doubts, rank_doubts
from etymon.tasks.laws import Laws, find_laws_of_pairs
from etymon.tasks.predict import Predictions, predict
from etymon.thesis import CodeLengths, compare_code_lengths
from etymon.wordlist import Wordlist

MOST_NETWORK_LANGUAGES = 400
_STEPS, _TICKS = 8, 1000


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Tabular):
    """All that `analyze` found. Its rows say how much of each result there is.

    Attributes:
        wordlist: With the found cognate sets, if `cognates` were sought.
        network: None for a family too large to draw.
        laws: One entry for each language pair that was studied; `code_lengths` compares the models on the same.
        notes: What was found in place of being given, estimated, or left out.
    """

    wordlist: Wordlist
    cognates: Cognates | None
    alignments: Alignments
    distances: DistanceMatrix
    tree: Tree
    network: Network | None
    laws: tuple[Laws, ...]
    code_lengths: CodeLengths
    doubts: Doubts
    predictions: Predictions
    notes: tuple[str, ...]
    provenance: Provenance

    def __repr__(self) -> str:
        return f"<Analysis of {len(self.wordlist.forms)} forms in {len(self.wordlist.languages)} languages>"

    def rows(self) -> list[Row]:
        counts = {
            "languages": len(self.wordlist.languages),
            "words": len(self.wordlist.forms),
            "cognate sets": len(self.alignments.encoded),
            "language pairs studied": len(self.laws),
            "conditioned laws": sum(len(laws.conditioned) for laws in self.laws),
            "doubtful words": sum(entry.score > 0 for entry in self.doubts.entries),
            "predicted words": len(self.predictions.answers),
        }
        return [{"result": name, "count": number} for name, number in counts.items()]


def analyze(
    wordlist: Wordlist,
    *,
    pairs: Sequence[tuple[str, str]] = (),
    outgroup: Sequence[str] = (),
    resamples: int = 100,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: Checkpoint | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Run every step with its defaults. A wordlist with concepts and no cognate sets gets them first.

    Args:
        pairs: Language pairs to study, besides those chosen: all of a small family, 45 across a large one's tree.
        outgroup: Languages to root the tree on; by default it is rooted at its midpoint.
        resamples: For the tree's support values.
        scheduler: As in `measure_distances`, the one step that takes every pair of languages; likewise `checkpoint`.
    """
    outgroup = [outgroup] if isinstance(outgroup, str) else outgroup
    if any(isinstance(pair, str) or len(pair) != 2 for pair in pairs):
        raise InputError(f"{pairs!r} is not a list of language pairs", "write it like [('A', 'B')]")
    for name in (*outgroup, *(name for pair in pairs for name in pair)):
        wordlist.language_id(name)
    if len(wordlist.languages) < 2:
        raise InputError("the data has one language", "give at least two", wordlist.source)
    steps, notes = count(), list[str]()

    def step() -> Progress | None:
        before = next(steps)
        return progress and (lambda done, total: progress(int(_TICKS * (before + done / total)), _TICKS * _STEPS))

    cognates, sought = None, step()
    if not wordlist.has_cognates:
        cognates = find_cognates(wordlist, jobs=jobs, progress=sought)
        wordlist = cognates.wordlist
        notes += [
            f"The data has no cognate judgements, so they were found first: {cognates.set_count:,} sets, on which all "
            "other results rest.",
            *cognates.notes,
        ]
    alignments = align(wordlist, jobs=jobs, progress=step())
    distances = measure_distances(
        wordlist, resamples=resamples, seed=seed, jobs=jobs, scheduler=scheduler, checkpoint=checkpoint, progress=step()
    )
    with blaming(wordlist.source):
        tree = build_tree(distances, outgroup=outgroup, jobs=jobs, progress=step())
    notes += tree.notes
    network = build_network(distances) if len(distances) <= MOST_NETWORK_LANGUAGES else None
    if network is None:
        notes.append(f"Past {MOST_NETWORK_LANGUAGES} languages no network is drawn; `etymon network` builds one.")
    studied = list(dict.fromkeys([*((a, b) for a, b in pairs), *choose_pairs(wordlist, tree)]))
    laws = find_laws_of_pairs(wordlist, studied, alignments=alignments, jobs=jobs, progress=step())
    code_lengths = compare_code_lengths(wordlist, studied, seed=seed, jobs=jobs, progress=step())
    doubts = rank_doubts(alignments, jobs=jobs, progress=step())
    predictions = predict(alignments, cells=choose_gaps(wordlist), jobs=jobs, progress=step())
    named = {"pairs": "; ".join(" : ".join(pair) for pair in pairs), "outgroup": "; ".join(outgroup)}
    options = {"transcription": wordlist.transcription, **distances.provenance.options, **tree.provenance.options}
    return Analysis(
        wordlist,
        cognates,
        alignments,
        distances,
        tree,
        network,
        tuple(laws),
        code_lengths,
        doubts,
        predictions,
        tuple(notes),
        Provenance(options | {name: value for name, value in named.items() if value}, seed),
    )
