"""The result of `align`: the aligned sets, and what can be read from them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from etymon import _core
from etymon.numbering import Numbering
from etymon.results import Derived, Provenance, Row, Tabular
from etymon.tasks.align.fixed import FIXED_COLUMN, Fixed, fixed_alignments
from etymon.tasks.align.patterns import EncodedPatterns, Pattern, Site, find_patterns
from etymon.tasks.align.prior import SoundPrior, sound_prior
from etymon.wordlist import GAP, Word, Wordlist

T = TypeVar("T")


class AlignedSet(NamedTuple):
    """One cognate set. `words`, `rows` and `fixed` have an entry for each word, and `confidence` for each column."""

    name: str
    gloss: str
    words: tuple[Word, ...]
    rows: tuple[tuple[str, ...], ...]
    confidence: tuple[float, ...]
    fixed: tuple[bool, ...]

    def sites(self) -> Iterator[Site]:
        """Each column by language. A language with several words shows its commonest sound; spelling breaks a tie."""
        rows = defaultdict(list)
        for word, row in zip(self.words, self.rows, strict=True):
            rows[word.form.language].append(row)
        merged = (
            own[0] if len(own) == 1 else [Counter(column).most_common(1)[0][0] for column in zip(*own, strict=True)]
            for own in map(sorted, rows.values())
        )
        for k, column in enumerate(zip(*merged, strict=True)):
            yield Site(self.name, k, dict(zip(rows, column, strict=True)))


class AlignedPair(NamedTuple):
    """Two cognate words as their set's alignment has them, less the columns in which both have a gap."""

    source: Word
    target: Word
    source_row: tuple[str, ...]
    target_row: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Alignments(Tabular, Derived):
    """The multiple alignment of every cognate set of a wordlist.

    Attributes:
        prior: It numbers sounds as `wordlist.encoded` does.
        encoded: The alignments as integers, one for each of `wordlist.encoded.sets`.
    """

    wordlist: Wordlist
    prior: SoundPrior
    encoded: tuple[_core.SetAlignment, ...]
    fixed: Fixed
    provenance: Provenance

    def __repr__(self) -> str:
        return f"<Alignments of {len(self.encoded)} cognate sets>"

    @cached_property
    def core(self) -> _core.AlignedSets:
        """What the core's models take."""
        return _core.AlignedSets(self.wordlist.encoded.corpus, self.encoded)

    @cached_property
    def _members(self) -> list[list[int]]:
        """The encoded words of each set."""
        sets = self.wordlist.encoded.corpus.sets
        order, stops = np.argsort(sets, kind="stable").tolist(), np.cumsum(np.bincount(sets + 1)).tolist()
        return [order[start:stop] for start, stop in pairwise(stops)]

    @cached_property
    def word_rows(self) -> tuple[tuple[str, ...], ...]:
        """The row of each of `wordlist.encoded.words`. A word in no set has just its segments."""
        encoded = self.wordlist.encoded
        spelling = (*encoded.sounds, GAP).__getitem__
        rows: list[tuple[str, ...]] = [()] * len(encoded.words)
        for members, found in zip(self._members, self.encoded, strict=True):
            different = [tuple(map(spelling, row)) for row in found.rows]
            for w, row in zip(members, found.row_of, strict=True):
                rows[w] = different[row]
        return tuple(row or word.segments for row, word in zip(rows, encoded.words, strict=True))

    @cached_property
    def sets(self) -> tuple[AlignedSet, ...]:
        """The sets in the order of the source."""
        encoded = self.wordlist.encoded
        return tuple(
            AlignedSet(
                name,
                self.wordlist.set_glosses.get(name) or encoded.words[members[0]].form.concept,
                tuple(encoded.words[w] for w in members),
                tuple(self.word_rows[w] for w in members),
                tuple(found.confidence),
                tuple(w in self.fixed.words for w in members),
            )
            for name, members, found in zip(encoded.sets, self._members, self.encoded, strict=True)
        )

    @cached_property
    def _patterns(self) -> EncodedPatterns:
        return find_patterns(self.core, self.wordlist.encoded)

    @cached_property
    def patterns(self) -> tuple[Pattern, ...]:
        """The correspondence patterns, the commonest first."""
        found, encoded = self._patterns, self.wordlist.encoded
        languages, sounds, support = found.reflexes.T.tolist()
        languages = list(map(encoded.languages.__getitem__, languages))
        sounds = list(map((*encoded.sounds, GAP).__getitem__, sounds))
        columns = [tuple(aligned.sites()) for aligned in self.sets]
        sites = tuple(columns[k][column] for k, column in found.sites.tolist())

        def by_language(values: list[T], own: slice) -> dict[str, T]:
            return dict(zip(languages[own], values[own], strict=True))

        return tuple(
            Pattern(by_language(sounds, own), by_language(support, own), sites[places]) for own, places in found.parts()
        )

    def pairs(self, source: str, target: str) -> list[AlignedPair]:
        """The cognates of two languages, in the order of `Corpus.cognates`."""
        encoded, rows = self.wordlist.encoded, self.word_rows
        pairs = []
        for s, t in encoded.corpus.cognates(*map(self.wordlist.language_id, (source, target))).tolist():
            columns = (column for column in zip(rows[s], rows[t], strict=True) if column != (GAP, GAP))
            pairs.append(AlignedPair(encoded.words[s], encoded.words[t], *zip(*columns, strict=True)))
        return pairs

    def restricted_to(self, wordlist: Wordlist) -> "Alignments":
        """The same alignments for the same wordlist, of which some words have left their sets."""
        old, new = self.wordlist.encoded, wordlist.encoded
        left = {word.form.id for word in new.words if not word.set}
        ids = [*map(wordlist.sound_table.ids.__getitem__, old.sounds), _core.GAP]
        found = {}
        for name, members, aligned in zip(old.sets, self._members, self.encoded, strict=True):
            stay = [row for w, row in zip(members, aligned.row_of, strict=True) if old.words[w].form.id not in left]
            if stay and (len(stay) < len(members) or old.sounds != new.sounds):
                numbers = Numbering[int]()
                row_of, rows = numbers.of(stay), [aligned.rows[row] for row in numbers]
                filled = [k for k, column in enumerate(zip(*rows, strict=True)) if max(column) != _core.GAP]
                rows = [[ids[row[k]] for k in filled] for row in rows]
                aligned = _core.SetAlignment(rows, row_of.tolist(), [aligned.confidence[k] for k in filled])
            found[name] = aligned
        prior = self.prior if old.sounds == new.sounds else sound_prior(wordlist.sound_table)
        fixed = fixed_alignments(wordlist, FIXED_COLUMN if self.fixed.words else None)
        return Alignments(wordlist, prior, tuple(map(found.__getitem__, new.sets)), fixed, self.provenance)

    def pattern_rows(self) -> list[Row]:
        """One row a pattern. A reflex is followed by the number of sites that attest it; in the rest it is inferred."""
        found, encoded, taken = self._patterns, self.wordlist.encoded, {"pattern", "sites", "sets"}
        headings = [f"{name} (language)" if name in taken else name for name in encoded.languages]
        languages, sounds, support = found.reflexes.T
        width, spelling = len(encoded.sounds) + 1, (GAP, *encoded.sounds)
        different, places = np.unique(support.astype(np.int64) * width + sounds + 1, return_inverse=True)
        texts = np.array([f"{spelling[key % width]} ({key // width})" for key in different.tolist()], object)
        cells, columns = texts[places].tolist(), np.array(headings, object)[languages].tolist()
        sets = list(map(encoded.sets.__getitem__, found.sites[:, 0].tolist()))
        blank: Row = dict.fromkeys(["pattern", "sites", *headings, "sets"], "")
        rows = []
        for number, (own, sites) in enumerate(found.parts(), 1):
            row = blank.copy()
            row.update(zip(columns[own], cells[own], strict=True))
            row.update(pattern=number, sites=sites.stop - sites.start, sets=" ".join(dict.fromkeys(sets[sites])))
            rows.append(row)
        return rows

    def rows(self) -> list[Row]:
        return [
            {
                "set": aligned.name,
                "id": word.form.id,
                "language": word.form.language,
                "alignment": " ".join(row),
                "confidence": " ".join(f"{value:.2f}" for value in aligned.confidence),
                "fixed": fixed,
            }
            for aligned in self.sets
            for word, row, fixed in zip(aligned.words, aligned.rows, aligned.fixed, strict=True)
        ]
