"""`find_laws`: the list of conditioned sound laws that describes one language's words from another's most briefly."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from etymon import _core
from etymon.errors import InputError
from etymon.parallel import run_all
from etymon.recipes import recorded
from etymon.results import Progress, Provenance
from etymon.rules.phonology import Phonology
from etymon.tasks.align import Alignments, align
from etymon.tasks.align.result import AlignedPair
from etymon.tasks.laws.result import Law, Laws
from etymon.tasks.laws.stating import stated
from etymon.tasks.related import Kinship, are_related, families_of, kinship_of_pairs
from etymon.wordlist import GAP, Wordlist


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
    return _find(wordlist, [(source, target)], ancestor, alignments, jobs, None)[0]


@recorded
def find_laws_of_pairs(
    wordlist: Wordlist,
    pairs: Sequence[tuple[str, str]],
    *,
    ancestor: bool = False,
    alignments: Alignments | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Laws]:
    """`find_laws` for each (source, target), side by side and with the family aligned once."""
    return _find(wordlist, pairs, ancestor, alignments, jobs, progress)


def laws_of_words(pairs: Sequence[AlignedPair], phonology: Phonology) -> tuple[Law, ...]:
    """The laws from an ancestor that is not in the wordlist. Each pair is a set, and kinship is taken for granted."""
    pairs = [pair for pair in pairs if all(set(row) - {GAP} for row in pair[2:])]
    if not pairs:
        return ()
    words = [[(sound, k) for k, sound in enumerate(row) if sound != GAP] for pair in pairs for row in pair[2:]]
    sounds = [phonology.table.ids[sound] for word in words for sound, _ in word]
    places = np.arange(len(words))
    corpus = _core.Corpus(sounds, list(map(len, words)), places % 2, places // 2, np.full(len(words), -1), 2)
    aligned = _core.AlignedSets(corpus, [column for word in words for _, column in word])
    return stated(_core.find_laws(aligned, 0, 1, phonology.core), pairs, phonology, ">")


def _find(
    wordlist: Wordlist,
    pairs: Sequence[tuple[str, str]],
    ancestor: bool,
    alignments: Alignments | None,
    jobs: int | None,
    progress: Progress | None,
) -> list[Laws]:
    _check(wordlist, pairs, alignments)
    aligned, corpus = alignments or align(wordlist, jobs=jobs), wordlist.encoded.corpus
    speakers = np.repeat(corpus.languages, corpus.lengths)
    phonology = cache(lambda own: Phonology(wordlist.sound_table, np.unique(corpus.sounds[speakers == own]).tolist()))
    if len(pairs) > 1:
        families_of(wordlist, jobs=jobs)  # once for all pairs

    def laws_of(task: tuple[tuple[str, str], Kinship]) -> Laws:
        (source, target), kinship = task
        words, ids = aligned.pairs(source, target), (wordlist.language_id(source), wordlist.language_id(target))
        sets, made = len({pair.source.set for pair in words}), Provenance({"ancestor": ancestor})
        if not (kinship.related and are_related(wordlist, source, target)):
            note = f"the cognate sets of {source} and {target} ({sets}) are too few or too unlike to tell from chance"
            return Laws(source, target, (), sets, kinship.bits, (note,), made)
        own = phonology(ids[0])
        laws = stated(_core.find_laws(aligned.core, *ids, own.core), words, own, ">" if ancestor else ":")
        return Laws(source, target, laws, sets, kinship.bits, wordlist.spelling_notes((source, target)), made)

    tasks = list(zip(pairs, kinship_of_pairs(wordlist, pairs, jobs=jobs), strict=True))
    if len(tasks) == 1 and not progress:
        return [laws_of(tasks[0])]  # in this thread, where the search hears Ctrl-C
    return run_all(laws_of, tasks, jobs=jobs, progress=progress)


def _check(wordlist: Wordlist, pairs: Sequence[tuple[str, str]], alignments: Alignments | None) -> None:
    """Each pair of languages must have something to compare."""
    wordlist.require_cognates()
    for (source, target), (first, second) in zip(pairs, wordlist.language_pairs(pairs), strict=True):
        wordlist.cognate_words(source, target)
        if first == second:
            raise InputError(f"{source} is named twice", "name two languages", wordlist.source)
    if alignments is not None and alignments.wordlist is not wordlist:
        raise InputError("the alignments are those of another wordlist", "pass what `align` gave for this one")
