"""What is sorted into cognate sets: whole words or morphemes, with the judgements that are to be kept."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from etymon.errors import InputError
from etymon.numbering import numbered
from etymon.tasks.cognates.candidates import Candidates, Ints, size_error
from etymon.tasks.cognates.grouping import UNJUDGED
from etymon.wordlist import Encoded, Form, Word, Wordlist, morphemes


class Unit(NamedTuple):
    """A stretch of ``wordlist.forms[form]``. It sorts by concept and language, and then whatever the order of rows.

    Attributes:
        sounds: Its segments, less boundaries.
        kept: The name of the set that the user gave it, if that is to stay.
    """

    concept: str
    language: str
    sounds: tuple[str, ...]
    form: int
    start: int
    stop: int
    kept: str


class Units:
    """The units of a wordlist in sorted order: `compared` have a concept, and `apart` are compared with nothing.

    A marked loan is neither: it stays in no set.
    """

    def __init__(self, wordlist: Wordlist, *, partial: bool, keep: bool) -> None:
        self.wordlist = wordlist
        boundaries = boundaries_of(wordlist)
        self.compared: list[Unit] = []
        self.apart: list[Unit] = []
        for k, form in enumerate(wordlist.forms):
            if form.loan and not (keep and form.sets):
                continue
            for name, start, stop in _stretches(form, boundaries, partial, keep):
                sounds = form.segments[start:stop]
                if not boundaries.isdisjoint(sounds):
                    sounds = tuple(sound for sound in sounds if sound not in boundaries) or sounds
                unit = Unit(form.concept, form.language, sounds, k, start, stop, name)
                (self.compared if form.concept else self.apart).append(unit)
        self.compared.sort()

    def among(self, places: NDArray[np.integer]) -> Self:
        """Only these of `compared`, in rising order."""
        part = object.__new__(type(self))
        part.wordlist, part.compared, part.apart = self.wordlist, [self.compared[k] for k in places.tolist()], []
        part.check_size()
        return part

    @cached_property
    def too_large(self) -> InputError | None:
        """Why all pairs of words would not fit in memory."""
        return size_error(self.wordlist, Counter(unit.concept for unit in self.compared).items())

    def check_size(self) -> None:
        if self.too_large:
            raise self.too_large

    @cached_property
    def encoded(self) -> Encoded:
        """`compared`, as the core sees them."""

        def word(unit: Unit) -> Word:
            form = self.wordlist.forms[unit.form]
            bare = form if form.segments == unit.sounds else form._replace(segments=unit.sounds)
            return Word(bare, unit.kept, 0, len(unit.sounds))

        return self.wordlist.encode(map(word, self.compared))

    @cached_property
    def candidates(self) -> Candidates:
        self.check_size()
        return Candidates(numbered([unit.concept for unit in self.compared]))

    @cached_property
    def kept(self) -> Ints:
        """For each of `compared`, a number for its kept set, or `UNJUDGED`."""
        names = [unit.kept for unit in self.compared]
        return np.where(list(map(bool, names)), numbered(names), UNJUDGED).astype(np.int32)


def boundaries_of(wordlist: Wordlist) -> set[str]:
    """The segments of a wordlist that part morphemes or words."""
    sounds = set(chain.from_iterable(map(attrgetter("segments"), wordlist.forms)))
    return {sound for sound in sounds if wordlist.describe(sound).type == "boundary"}


def _stretches(form: Form, boundaries: set[str], partial: bool, keep: bool) -> Sequence[tuple[str, int, int]]:
    """The kept name, start and stop of each unit. A whole word is named by its morphemes' sets, if all have one."""
    given = form.sets if keep else ()
    if not (partial or given):
        return [("", 0, len(form.segments))]
    unjudged = [
        ("", start, stop)
        for start, stop in morphemes(form.segments, boundaries)
        if start < stop and not any(judged.start < stop and start < judged.stop for judged in given)
    ]
    if partial:
        return [*given, *unjudged]
    return [("" if unjudged else " ".join(membership.set for membership in given), 0, len(form.segments))]
