"""The `Study`: a wordlist, the user's decisions, and every result that follows from them."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

import etymon  # its functions are imported on first use, so a study pays only for the results that are asked for
from etymon.errors import InputError, blaming, whole
from etymon.recipes import recipe_of, stamped, with_recipe
from etymon.results import DEFAULT_SEED, Progress, Provenance, Row, Tabular
from etymon.study import placing
from etymon.study.cache import Aspect, Cached, result
from etymon.tasks.align.fixed import marked_rows
from etymon.wordlist import Wordlist

if TYPE_CHECKING:
    from etymon.parallel import Checkpoint
    from etymon.phylo.clades import Clades
    from etymon.study.decisions import Decision
    from etymon.study.draft import HistoryDecisions, Lapsed
    from etymon.tasks.related.result import Groups

T = TypeVar("T")

MOST_NETWORK_LANGUAGES = 400


def usual_resamples(languages: int) -> int:
    """100, or as many as take the time of 100 for 300 languages. Under 10 would say nothing, so then there are none."""
    affordable = 100 * 300**2 // max(languages, 300) ** 2
    return affordable if affordable >= 10 else 0


class StudyOptions(NamedTuple):
    """What shapes the results, besides the words and the decisions. `Study` describes them."""

    pairs: tuple[tuple[str, str], ...]
    ancestor: str | None
    tree: Clades
    place: bool | None
    resamples: int
    seed: int


class _Decided(NamedTuple):
    wordlist: Wordlist
    outgroup: tuple[str, ...] = ()
    clades: tuple[Sequence[str], ...] = ()
    lapsed: tuple[Lapsed, ...] = ()
    verdicts: tuple[tuple[str, bool], ...] = ()
    history: HistoryDecisions | None = None


class Study(Cached, Tabular):
    """A wordlist and the user's decisions. Each result is computed when it is first asked for.

    A study does not change: `decide` and `revise` give a new one, which takes over every result that the difference
    does not touch. Its results always equal those of a fresh study with the same decisions. Its rows are the decisions.

    Args:
        source: The wordlist as it was read. `wordlist` is the same after the decisions.
        pairs: Language pairs to study, besides those chosen: all of a small family, 45 across a large one's tree.
        ancestor: The language that holds the proto-forms already known, as in `reconstruct`.
        tree: The tree, or some of its clades.
        place: Whether words in no cognate set are put into sets. By default those are that have not been judged yet.
        resamples: For the tree's support values. The default is 100, and fewer for over 300 languages.
        scheduler: As in `measure_distances`, for the steps that split by concept or by pair; likewise `checkpoint`.
        progress: Told how far the result is that is being computed.
    """

    recorded = True  # so `remake` may call it

    def __init__(
        self,
        source: Wordlist,
        decisions: Iterable[Decision] = (),
        *,
        pairs: Sequence[tuple[str, str]] = (),
        ancestor: str | None = None,
        tree: Clades = (),
        place: bool | None = None,
        resamples: int | None = None,
        seed: int = DEFAULT_SEED,
        jobs: int | None = None,
        scheduler: str | None = None,
        checkpoint: Checkpoint | None = None,
        progress: Progress | None = None,
    ) -> None:
        pairs = tuple((source.languages[a], source.languages[b]) for a, b in source.language_pairs(pairs))
        ancestor = None if ancestor is None else source.languages[source.language_id(ancestor)]
        self.source, self.decisions = source, _checked(decisions)
        resamples = usual_resamples(len(source.languages)) if resamples is None else resamples
        self.options = StudyOptions(pairs, ancestor, tree, place, whole(resamples, "resamples", 0), seed)
        self._run: dict[str, Any] = {"jobs": jobs, "progress": progress}
        self._cluster: dict[str, Any] = {"scheduler": scheduler, "checkpoint": checkpoint}
        self._entries = {}

    def decide(self, *decisions: Decision) -> Self:
        """The study with these decisions after its own."""
        return self.revise([*self.decisions, *decisions])

    def revise(self, decisions: Iterable[Decision]) -> Self:
        """The study with these decisions in place of its own; ``revise(study.decisions[:-1])`` undoes the last."""
        other = copy.copy(self)
        other.decisions, other._entries = _checked(decisions), dict(self._entries)
        return other

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def __getstate__(self) -> dict[str, object]:
        """A pickle has the results at hand, and not the threads, cluster or progress bar of this process."""
        return vars(self) | {"_run": {"jobs": None, "progress": None}, "_cluster": {}}

    def __repr__(self) -> str:
        return f"<Study of {len(self.source.forms)} forms, with {len(self.decisions)} decisions>"

    @property
    def provenance(self) -> Provenance:
        recipe = recipe_of(Study, {"source": self.source, "decisions": self.decisions, **self.options._asdict()})
        return with_recipe(Provenance(seed=self.options.seed), recipe)

    def _part(self, made: T, name: str) -> T:
        """A result with the recipe that it is this attribute of the study."""
        return stamped(made, {**(self.provenance.recipe or {}), "part": name})

    def rows(self) -> list[Row]:
        why = {lapse.decision: lapse.error.cause for lapse in self.lapsed}
        return [{"decision": str(decision), "lapsed": why.get(decision, "")} for decision in self.decisions]

    # What is found once, from the source. Decisions correct it.

    @result()
    def cognates(self) -> etymon.Cognates | None:
        """The sets found for the source's unjudged words, if it has any. Decisions correct them, and move no other."""
        source, place = self.source, self.options.place
        if place is False:
            return None
        words = placing.blank_words(source) if place else placing.unjudged_words(source)
        if source.has_cognates and not words:
            return None
        return self._part(placing.place(source, words, **self._run, **self._cluster), "cognates")

    @result("cognates")
    def _untested_families(self) -> Groups | None:
        from etymon.tasks.related.finding import untested_families

        found = untested_families(self._found)
        return (self.source.languages,) if found and len(found) == 1 else found

    @result("_untested_families")
    def kinship(self) -> etymon.Families | None:
        """The tests that group the languages into families. None if the user's own sets link them all.

        It is None too for so few concepts that the test could hardly succeed. The sets found are then taken on trust.
        """
        if self._untested_families:
            return None
        return etymon.find_families(self.source, seed=self.options.seed, **self._run, **self._cluster)

    @result("_untested_families", "kinship")
    def _found_families(self) -> Groups:
        return self.kinship.families if self.kinship else self._untested_families or ()

    @property
    def _too_few_concepts(self) -> bool:
        if self.cognates is None:
            return False
        from etymon.tasks.related.finding import has_too_few_concepts

        return has_too_few_concepts(self.source)

    @property
    def _found(self) -> Wordlist:
        return self.cognates.wordlist if self.cognates else self.source

    @result("cognates")
    def _found_alignments(self) -> etymon.Alignments:
        return etymon.align(self._found, **self._run)

    @result("_found_alignments", "_found_families")
    def _found_loans(self) -> etymon.Loans:
        return etymon.find_loans(self._found_alignments, families=self._found_families, **self._run, **self._cluster)

    @result("cognates")
    def _within_families(self) -> Wordlist:
        if not self.cognates or not self.kinship:
            return self._found
        from etymon.tasks.related import within_families

        return within_families(self._found, self.kinship.families)

    # What the decisions make of that.

    @result("_within_families", "decisions")
    def _decided(self) -> _Decided:
        wordlist = self._within_families
        if not self.decisions and wordlist is self.source:
            return _Decided(wordlist)
        from etymon.study.draft import Draft, Lapsed

        fixed = marked_rows(self.source)
        draft = Draft(wordlist, fixed)
        draft.release([form.id for form in placing.blank_words(self.source) if draft.forms[form.id].sets], "was placed")
        for decision in self.decisions:
            try:
                decision.apply(draft)
            except InputError as error:
                draft.lapsed.append(Lapsed(decision, error))
        finished, verdicts = draft.finished(fixed), tuple(draft.verdicts.items())
        return _Decided(finished, draft.outgroup, draft.clades, tuple(draft.lapsed), verdicts, draft.history)

    @result("_decided")
    def wordlist(self) -> Wordlist:
        """The source with the found sets and the decisions. Any function that is given it follows them too."""
        return self.source if self._decided.wordlist is self.source else self._part(self._decided.wordlist, "wordlist")

    @property
    def outgroup(self) -> tuple[str, ...]:
        return self._decided.outgroup

    @property
    def clades(self) -> tuple[Sequence[str], ...]:
        return self._decided.clades

    @property
    def proto_forms(self) -> Mapping[str, tuple[str, ...]]:
        """Those that the user typed, by set."""
        return history.forms if (history := self._decided.history) else {}

    @property
    def sound_names(self) -> Mapping[str, str]:
        """The user's symbol for a proto-sound, by the one that it would have had."""
        return history.names if (history := self._decided.history) else {}

    @property
    def branch_rules(self) -> Mapping[tuple[str, ...], str]:
        """The user's rules, by the languages that their branch leads to."""
        return history.rules if (history := self._decided.history) else {}

    @property
    def _verdicts(self) -> tuple[tuple[str, bool], ...]:
        return self._decided.verdicts

    @property
    def ancestors(self) -> tuple[str, ...]:
        """The language that was named as the ancestor, and those that are marked as proto-languages."""
        return tuple(dict.fromkeys(filter(None, (self.options.ancestor, *self.source.proto_languages))))

    @result("_found_families", "wordlist")
    def families(self) -> Groups:
        """Every language once, the largest family first. No law, proto-form or support crosses two families."""
        from etymon.study.correcting import corrected_families

        return corrected_families(self._found_families, self.wordlist)

    @result("_found_loans", "_everything", "_verdicts")
    def loans(self) -> etymon.Loans:
        """They are sought once, in the source. Decisions correct them, and change no other word's probability."""
        from etymon.study.correcting import corrected_loans

        found = self._found_loans
        if self.wordlist is not self._found or self._verdicts:
            found = corrected_loans(found, self.wordlist, dict(self._verdicts))
        return self._part(found, "loans")

    @result("wordlist", "loans")
    def inherited(self) -> Wordlist:
        """`wordlist` with the sure loans out of their sets: what the tree, the laws and the proto-forms rest on."""
        marked = self.loans.marked_in(self.wordlist)
        return marked if marked is self.wordlist else self._part(marked, "inherited")

    # What a result may rest on. It names the narrowest of these that covers what it reads of the wordlist.

    @result("wordlist")
    def _everything(self) -> Aspect[Wordlist]:
        return Aspect(self.wordlist, _everything)

    @result("wordlist")
    def _words(self) -> Aspect[Wordlist]:
        return Aspect(self.wordlist, _words)

    @result("wordlist")
    def _fixed(self) -> Aspect[Wordlist]:
        return Aspect(self.wordlist, marked_rows)

    @result("inherited")
    def _inherited_words(self) -> Aspect[Wordlist]:
        return Aspect(self.inherited, _words)

    @result("inherited")
    def _all_inherited(self) -> Aspect[Wordlist]:
        return Aspect(self.inherited, _everything)

    # The results.

    @result("_everything")
    def alignments(self) -> etymon.Alignments:
        return self._found_alignments if self.wordlist is self._found else etymon.align(self.wordlist, **self._run)

    @result("alignments", "_all_inherited")
    def inherited_alignments(self) -> etymon.Alignments:
        if self.inherited is self.wordlist:
            return self.alignments
        return self._part(self.alignments.restricted_to(self.inherited), "inherited_alignments")

    @result("_inherited_words", "_fixed", "families")
    def distances(self) -> etymon.phylo.DistanceMatrix:
        options: dict[str, Any] = {"resamples": self.options.resamples, "seed": self.options.seed, **self._cluster}
        return etymon.measure_distances(self.inherited, families=self.families, **options, **self._run)

    @result("distances", "outgroup", "clades")
    def _tree_of_distances(self) -> etymon.phylo.Tree:
        return self._tree_with(())

    @result("_tree_of_distances", "_reconstruction_without_rules")
    def _root_clades(self) -> list[tuple[str, ...]]:
        from etymon.study.correcting import root_clades

        found = self._reconstruction_without_rules
        return root_clades(self._tree_of_distances, [family.tree for family in found.families]) if found else []

    @result("_tree_of_distances", "_root_clades")
    def tree(self) -> etymon.phylo.Tree:
        """Rooted as `reconstruction` is. Its leaves are the daughters, and no `ancestors`."""
        return self._tree_with(self._root_clades) if self._root_clades else self._tree_of_distances

    def _tree_with(self, more_clades: Sequence[Sequence[str]]) -> etymon.phylo.Tree:
        from etymon.study.choosing import choose_clades

        daughters = [name for name in self.distances.names if name not in self.ancestors]
        distances = self.distances
        if self.ancestors and len(daughters) > 1:
            distances = distances.select(daughters)
        clades = choose_clades(self.options.tree, [*self.clades, *more_clades], distances.names)
        outgroup = [name for name in self.outgroup if name in distances.names]
        with blaming(self.source.source):
            return etymon.build_tree(distances, outgroup=outgroup, clades=clades, **self._run)

    @result("inherited_alignments", "_tree_of_distances", "families", "pairs", "proto_forms", "sound_names")
    def _reconstruction_without_rules(self) -> etymon.Reconstruction | None:
        from etymon.tasks.reconstruct.reconstructing import MOST_LANGUAGES

        if not self.pairs or len(self.source.languages) > MOST_LANGUAGES:
            return None
        # A given tree may say where the ancestors stand. Without any, the changes may show a better root.
        settled = self.clades or (self.options.tree and not self.ancestors)
        return etymon.reconstruct(
            self.inherited_alignments,
            tree=self._tree_of_distances if settled else self.options.tree,
            ancestor=self.options.ancestor,
            outgroup=() if settled else self.outgroup,
            families=self.families,
            forms=self.proto_forms,
            names=self.sound_names,
            distances=self.distances,
            **self._run,
        )

    @result("_reconstruction_without_rules", "branch_rules")
    def reconstruction(self) -> etymon.Reconstruction | None:
        """None if no two languages are related, or they are too many."""
        found = self._reconstruction_without_rules
        return found.with_rules(dict(self.branch_rules.items())) if found and self.branch_rules else found

    @result("distances")
    def network(self) -> etymon.phylo.Network | None:
        """None for a family too large to draw."""
        return etymon.build_network(self.distances) if len(self.distances) <= MOST_NETWORK_LANGUAGES else None

    @result("_inherited_words", "_tree_of_distances", "families")
    def pairs(self) -> tuple[tuple[str, str], ...]:
        """The language pairs of `laws` and `code_lengths`."""
        from etymon.study.choosing import choose_pairs

        chosen = choose_pairs(self.inherited, self._tree_of_distances, self.families, self.ancestors)
        named = (pair for pair in self.options.pairs if self.inherited.cognate_words(*pair))
        return tuple(dict.fromkeys([*named, *chosen]))

    @result("inherited_alignments", "pairs")
    def laws(self) -> tuple[etymon.Laws, ...]:
        aligned = self.inherited_alignments
        found: dict[tuple[str, str], etymon.Laws] = {}
        for descent in (False, True):
            if pairs := [(a, b) for a, b in self.pairs if self._descends(b, a) == descent]:
                laws = etymon.find_laws_of_pairs(
                    aligned.wordlist, pairs, ancestor=descent, alignments=aligned, **self._run, **self._cluster
                )
                found.update(zip(pairs, laws, strict=True))
        return tuple(found[pair] for pair in self.pairs)

    def _descends(self, language: str, ancestor: str) -> bool:
        """Whether that is sure without a tree: of several ancestors, any may be that of another branch."""
        return language != ancestor and (ancestor == self.options.ancestor or self.ancestors == (ancestor,))

    def laws_of(self, source: str, target: str, *, ancestor: bool = False) -> etymon.Laws:
        """The laws of any two languages, as `find_laws` gives them."""

        def find() -> etymon.Laws:
            aligned = self.alignments
            return etymon.find_laws(aligned.wordlist, source, target, ancestor=ancestor, alignments=aligned)

        self.wordlist.require_cognates()
        self.wordlist.cognate_words(source, target)  # refuse before aligning
        return self._kept(("laws", source, target, ancestor), ("alignments",), find)

    @result("_inherited_words", "pairs")
    def code_lengths(self) -> etymon.CodeLengths:
        """The thesis's models of each pair. They are compared by the alignments that they find, so none is fixed."""
        if not self.pairs:
            return self._part(etymon.CodeLengths((), (), Provenance()), "code_lengths")
        return etymon.compare_code_lengths(
            self.inherited, self.pairs, seed=self.options.seed, **self._run, **self._cluster
        )

    @result("alignments")
    def doubts(self) -> etymon.Doubts:
        return etymon.rank_doubts(self.alignments, **self._run)

    @result("alignments")
    def predictor(self) -> etymon.Predictor:
        return etymon.Predictor.train(self.alignments, jobs=self._run["jobs"])

    @result("predictor")
    def predictions(self) -> etymon.Predictions:
        """The cells marked ``?``, and some gaps of the fullest sets."""
        from etymon.study.choosing import choose_gaps

        once = etymon.Predictor(self.predictor.data, kept=0)  # it frees each model once that is done with
        once.provenance = self.predictor.provenance
        return once.fill(self.wordlist, cells=choose_gaps(self.wordlist), **self._run)

    @property
    def lapsed(self) -> tuple[Lapsed, ...]:
        """The decisions that do not apply, each with the reason."""
        return self._decided.lapsed

    @property
    def unused(self) -> tuple[Lapsed, ...]:
        """The decisions that only `reconstruction` can show not to apply: their set, sound or branch is not there."""
        from etymon.study.draft import Lapsed

        history = self._decided.history
        if not history or not history.deciders or not self.reconstruction:
            return ()
        found = ((history.deciders.get((one.kind, one.key)), one.why) for one in self.reconstruction.unused)
        return tuple(Lapsed(decision, InputError(why)) for decision, why in found if decision)

    @property
    def notes(self) -> tuple[str, ...]:
        """What was found in place of being given, the words that are not used, and the lapsed decisions."""
        untested = "With so few concepts kinship cannot be told from chance, and is assumed."
        return (
            *placing.placing_notes(self.source, self.cognates),
            *[untested] * self._too_few_concepts,
            *map(str, self.lapsed),
        )


def _everything(wordlist: Wordlist) -> object:
    """For results that hold forms."""
    return [getattr(wordlist, field.name) for field in fields(wordlist) if field.compare]


def _words(wordlist: Wordlist) -> object:
    """The words and their sets, without question marks or alignments."""
    return [form._replace(doubt="", cells=()) for form in wordlist.forms], wordlist.unknown


def _checked(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    for decision in (decisions := tuple(decisions)):
        if not isinstance(decision, etymon.study.Decision):
            raise InputError(f"{decision!r} is not a decision", "give one such as etymon.study.MoveWord('12', '40')")
    return decisions
