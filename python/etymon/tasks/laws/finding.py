"""`find_laws`: the list of conditioned sound laws that describes one language's words from another's most briefly."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from etymon import _core
from etymon.errors import InputError
from etymon.parallel import Checkpoint, Runner
from etymon.phonetics import SoundTable
from etymon.recipes import recorded
from etymon.results import Derived, Progress, Provenance
from etymon.rules.phonology import Phonology
from etymon.tasks.align import Alignments, align
from etymon.tasks.laws.result import Laws
from etymon.tasks.laws.stating import Stated, stated, witnessed
from etymon.tasks.related import are_related, families_of, kinship_of_pairs
from etymon.wordlist import Wordlist


@recorded
def find_laws(
    wordlist: Wordlist,
    source: str,
    target: str,
    *,
    ancestor: bool = False,
    alignments: Alignments | None = None,
    jobs: int | None = None,
) -> Laws:
    """The sound laws that lead from the words of `source` to their cognates in `target`. Nothing is left to chance.

    Args:
        ancestor: Whether `source` is the ancestor of `target`, so that laws are written with ``>`` and not ``:``.
        alignments: What `align` gave for this wordlist, if it is at hand.
        jobs: The number of threads for aligning; the default is one for each core.
    """
    return _find(wordlist, [(source, target)], ancestor, alignments, Runner(jobs), None)[0]


@recorded
def find_laws_of_pairs(
    wordlist: Wordlist,
    pairs: Sequence[tuple[str, str]],
    *,
    ancestor: bool = False,
    alignments: Alignments | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: Checkpoint | None = None,
    progress: Progress | None = None,
) -> list[Laws]:
    """`find_laws` for each (source, target), side by side and with the family aligned once.

    Args:
        scheduler: As in `measure_distances`; likewise `checkpoint`.
    """
    return _find(wordlist, pairs, ancestor, alignments, Runner(jobs, scheduler, checkpoint), progress)


@dataclass
class _Search(Derived):
    """The laws of two languages, given by id. It can be pickled, and threads can share it."""

    corpus: _core.Corpus
    alignments: Sequence[_core.SetAlignment]
    table: SoundTable
    sign: str

    @cached_property
    def aligned(self) -> _core.AlignedSets:
        return _core.AlignedSets(self.corpus, self.alignments)

    @cached_property
    def _phonology(self) -> Callable[[int], Phonology]:
        table, sounds, speakers = self.table, self.corpus.sounds, np.repeat(self.corpus.languages, self.corpus.lengths)
        return cache(lambda own: Phonology(table, np.unique(sounds[speakers == own]).tolist()))

    def __call__(self, pair: tuple[int, int]) -> list[Stated]:
        phonology = self._phonology(pair[0])
        return stated(_core.find_laws(self.aligned, *pair, phonology.core), phonology, self.sign)


def _find(
    wordlist: Wordlist,
    pairs: Sequence[tuple[str, str]],
    ancestor: bool,
    alignments: Alignments | None,
    runner: Runner,
    progress: Progress | None,
) -> list[Laws]:
    _check(wordlist, pairs, alignments)
    aligned = alignments or align(wordlist, jobs=runner.jobs)
    if len(pairs) > 1:
        families_of(wordlist, jobs=runner.jobs)  # once for all pairs
    kinships = kinship_of_pairs(wordlist, pairs, jobs=runner.jobs)

    def laws_of(k: int, laws: Sequence[Stated] | None) -> Laws:
        source, target = pairs[k]
        words = aligned.pairs(source, target)
        sets, notes = len({pair.source.set for pair in words}), wordlist.spelling_notes((source, target))
        if laws is None:
            notes = (
                f"the cognate sets of {source} and {target} ({sets}) are too few or too unlike to tell from chance",
            )
        made = Provenance({"ancestor": ancestor})
        return Laws(source, target, witnessed(laws or (), words), sets, kinships[k].bits, notes, made)

    related = [k for k, pair in enumerate(pairs) if kinships[k].related and are_related(wordlist, *pair)]
    tasks = wordlist.language_pairs([pairs[k] for k in related])
    search = _Search(wordlist.encoded.corpus, aligned.encoded, wordlist.sound_table, ">" if ancestor else ":")
    search.aligned = aligned.core
    if len(tasks) == 1 and runner == Runner(runner.jobs) and not progress:
        searched: Iterable[tuple[int, list[Stated]]] = [(0, search(tasks[0]))]  # in this thread, which hears Ctrl-C
    else:
        searched = runner.values(search, tasks, (search, tasks), progress)
    found = {related[k]: laws_of(related[k], laws) for k, laws in searched}
    return [found[k] if k in found else laws_of(k, None) for k in range(len(pairs))]


def _check(wordlist: Wordlist, pairs: Sequence[tuple[str, str]], alignments: Alignments | None) -> None:
    """Each pair of languages must have something to compare."""
    wordlist.require_cognates()
    for (source, target), (first, second) in zip(pairs, wordlist.language_pairs(pairs), strict=True):
        wordlist.cognate_words(source, target)
        if first == second:
            raise InputError(f"{source} is named twice", "name two languages", wordlist.source)
    if alignments is not None and alignments.wordlist is not wordlist:
        raise InputError("the alignments are those of another wordlist", "pass what `align` gave for this one")
