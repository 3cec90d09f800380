"""The verdicts on all words: at once, or for very many languages in blocks, which may run on a cluster."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from etymon.parallel import Runner
from etymon.phylo.tree import Tree
from etymon.results import Derived, Progress
from etymon.tasks.cognates.blocks import similar_blocks
from etymon.tasks.loans.evidence import Evidence
from etymon.tasks.loans.matches import Matches, Values
from etymon.tasks.loans.regularity import Regularity
from etymon.tasks.loans.relatives import Relatives
from etymon.tasks.loans.verdicts import Verdicts, verdicts
from etymon.tasks.loans.words import ComparedWords, JudgedSets


@dataclass(frozen=True)
class LoanSearch(Derived):
    """All that the verdicts depend on. It can be pickled, and threads can share it."""

    compared: ComparedWords
    judged: JudgedSets | None
    families: Sequence[Sequence[str]] | None
    tree: Tree | None
    donors: Sequence[str]

    def at_once(self, jobs: int, progress: Progress | None) -> tuple[Values, Verdicts]:
        """The places of all forms in the wordlist, and the verdicts on them."""
        return self._places(self.compared.names), self._verdicts(self.compared.names, (), jobs, progress)

    def in_blocks(
        self, size: int, most_guests: int, runner: Runner, progress: Progress | None
    ) -> Iterator[tuple[Values, Verdicts]]:
        """Blocks of similar languages, each with guests: the donors, and languages of other families and blocks."""
        wordlist, names = self.compared.wordlist, self.compared.names
        found = similar_blocks(self.compared.corpus, self.compared.prior.sounds.phonetics, size)
        blocks = [[names[k] for k in block] for block in found]
        blocks[0] += sorted({*names} - {*chain.from_iterable(blocks)})
        sizes = dict(zip(names, np.bincount(self._speakers, minlength=len(names)).tolist(), strict=True))
        fullest = sorted(names, key=lambda name: -sizes[name])
        of_families = {wordlist.families.get(name): name for name in reversed(fullest)}.values()
        of_blocks = [max(block, key=sizes.__getitem__) for block in blocks]
        guests = [*dict.fromkeys([*of_families, *of_blocks[:: len(blocks) // most_guests + 1]])][:most_guests]
        tasks = [(block, guests) for block in blocks]
        tree, columns = self.tree and (self.tree.names, self.tree.parents), self.judged and self.judged.columns
        key = runner.checkpoint and (repr((wordlist.digest, self.families, tree, self.donors, tasks)), columns)
        for k, own in runner.values(self, tasks, key, progress):
            yield self._places(blocks[k]), Verdicts(*own)

    def __call__(self, task: tuple[Sequence[str], Sequence[str]]) -> Verdicts:
        """For the forms of a block, which is compared with some guests too."""
        return self._verdicts(*task, 1, None)

    def _verdicts(self, own: Sequence[str], guests: Sequence[str], jobs: int, progress: Progress | None) -> Verdicts:
        matches = Matches(self.compared.among([*{*own, *guests, *self.donors}]), self.families, jobs, progress)
        evidence = Evidence(matches, Relatives(matches, self.tree), Regularity(matches, self.judged))
        return verdicts(evidence, self.donors, self._places(own))

    @cached_property
    def _speakers(self) -> Values:
        numbers = {name: k for k, name in enumerate(self.compared.names)}
        return np.array([numbers[form.language] for form in self.compared.wordlist.forms], np.int32)

    def _places(self, languages: Sequence[str]) -> Values:
        return np.flatnonzero(np.isin(self.compared.names, languages)[self._speakers])
