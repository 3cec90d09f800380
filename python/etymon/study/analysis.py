"""`analyze`: every result of a study at once."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from etymon.errors import InputError, blaming
from etymon.parallel import meanwhile
from etymon.recipes import recorded
from etymon.results import DEFAULT_SEED, Progress, Provenance, Row, Tabular
from etymon.study.decisions import Decision, Outgroup
from etymon.study.draft import Draft
from etymon.study.importing import import_all
from etymon.study.study import MOST_NETWORK_LANGUAGES, Study, usual_resamples
from etymon.tasks.related.result import described
from etymon.wordlist import Wordlist

if TYPE_CHECKING:
    from etymon import Alignments, CodeLengths, Cognates, Doubts, Families, Laws, Loans, Predictions, Reconstruction
    from etymon.parallel import Checkpoint
    from etymon.phylo import DistanceMatrix, Network, Tree
    from etymon.phylo.clades import Clades
    from etymon.tasks.related.result import Groups

# The steps, in rows. Two that do not rest on each other run side by side, so that the core works while Python is busy.
_SETS = ("cognates", "kinship", "families", "alignments")
_WORDS = ("predictions", "doubts")  # on `_SETS` alone
_DESCENT = ("loans", "inherited_alignments", "distances", "pairs")
_PAIRS = ("laws", "code_lengths")  # on `_DESCENT`, as `_HISTORY` is
_HISTORY = ("reconstruction", "tree", "network")
_STEPS = (*_SETS, *_DESCENT, *_HISTORY, *_PAIRS, *_WORDS)
_TICKS = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Tabular):
    """All that `analyze` found. Its rows say how much of each result there is.

    Attributes:
        wordlist: With the found cognate sets, if `cognates` were sought, and with the decisions.
        kinship: The tests that gave the `families`; None if the user's own sets link all languages.
        loans: The sure ones are in `wordlist` and `alignments` as they were, and stay out of the tree, the
            `reconstruction` and the laws.
        reconstruction: None if no two languages are related. It works out its table and changes when asked for them.
        network: None for a family too large to draw.
        laws: One entry for each language pair that was studied; `code_lengths` compares the models on the same.
        notes: What was found in place of being given, estimated, or left out.
    """

    wordlist: Wordlist
    cognates: Cognates | None
    kinship: Families | None
    families: Groups
    alignments: Alignments
    loans: Loans
    distances: DistanceMatrix
    tree: Tree
    network: Network | None
    reconstruction: Reconstruction | None
    laws: tuple[Laws, ...]
    code_lengths: CodeLengths
    doubts: Doubts
    predictions: Predictions
    notes: tuple[str, ...]
    provenance: Provenance

    @classmethod
    @recorded
    def of(cls, study: Study) -> Analysis:
        """Every result of a study. Those that it has at hand are not computed again."""
        results = {name: getattr(study, name) for name in _STEPS if name in cls.__annotations__}
        notes = [*study.notes, *study.tree.notes, *(study.reconstruction.notes if study.reconstruction else ())]
        if len(study.families) > 1:
            notes.append(
                f"Kinship is shown only within {described(study.families)}; no law or proto-form crosses them."
                if len(study.families[0]) > 1
                else "No two languages are alike beyond chance, so there is no tree, law or proto-form to state."
            )
        if found := sum(not loan.form.loan for loan in study.loans.sure):
            notes.append(f"Words found to be loans, and left out of the tree, the laws and the proto-forms: {found:,}.")
        if not study.options.resamples and not usual_resamples(len(study.source.languages)):
            notes.append("With so many languages the tree has no support values, unless --resamples asks for them.")
        if study.network is None:
            notes.append(f"Past {MOST_NETWORK_LANGUAGES} languages no network is drawn; `etymon network` builds one.")
        named = {"pairs": "; ".join(map(" : ".join, study.options.pairs)), "outgroup": "; ".join(study.outgroup)}
        options = {"transcription": study.source.transcription, **study.tree.provenance.options}
        made = Provenance(options | {name: value for name, value in named.items() if value}, study.options.seed)
        return cls(study.alignments.wordlist, notes=tuple(dict.fromkeys(notes)), provenance=made, **results)

    def __repr__(self) -> str:
        return f"<Analysis of {len(self.wordlist.forms)} forms in {len(self.wordlist.languages)} languages>"

    def rows(self) -> list[Row]:
        counts = {
            "languages": len(self.wordlist.languages),
            "words": len(self.wordlist.forms),
            "cognate sets": len(self.alignments.encoded),
            "families and isolates": len(self.families),
            "proto-forms": len(self.reconstruction.forms) if self.reconstruction else 0,
            "possible loans": len(self.loans.likely),
            "language pairs studied": len(self.laws),
            "conditioned laws": sum(len(laws.conditioned) for laws in self.laws),
            "doubtful words": sum(entry.score > 0 for entry in self.doubts.entries),
            "predicted words": len(self.predictions.answers),
        }
        return [{"result": name, "count": number} for name, number in counts.items()]


@recorded
def analyze(
    wordlist: Wordlist,
    *,
    decisions: Iterable[Decision] = (),
    pairs: Sequence[tuple[str, str]] = (),
    outgroup: Sequence[str] = (),
    ancestor: str | None = None,
    tree: Clades = (),
    place: bool | None = None,
    resamples: int | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: Checkpoint | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Run every step with its defaults. Words that have not been judged get cognate sets first. See `Study`.

    Args:
        outgroup: Languages to root the tree on.
    """
    rooting = [Outgroup(outgroup)] if outgroup else []
    with blaming(wordlist.source):  # refuse it before the work
        for decision in rooting:
            decision.apply(Draft(wordlist, {}))
    if len(wordlist.languages) < 2:
        raise InputError("the data has one language", "give at least two", wordlist.source)

    ticks, own, stopped = dict.fromkeys(_STEPS, 0), threading.local(), threading.Event()

    def report(done: int, total: int) -> None:
        if stopped.is_set():
            raise CancelledError
        ticks[own.step] = max(ticks[own.step], _TICKS * done // total)
        if progress:
            progress(sum(ticks.values()), _TICKS * len(ticks))

    def compute(steps: Sequence[str]) -> None:
        for own.step in steps:
            getattr(study, own.step)
            report(1, 1)

    study = Study(
        wordlist,
        [*decisions, *rooting],
        pairs=pairs,
        ancestor=ancestor,
        tree=tree,
        place=place,
        resamples=resamples,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        checkpoint=checkpoint,
        progress=report,
    )
    import_all()
    compute(_SETS)
    try:
        with meanwhile(partial(compute, _WORDS), jobs) as words:
            compute(_DESCENT)
            with meanwhile(partial(compute, _PAIRS), jobs) as of_pairs:
                compute(_HISTORY)
                of_pairs()
            words()
    finally:
        stopped.set()  # after an error or Ctrl-C, the other rows end too
    return Analysis.of(study)
