"""`reconstruct`: from cognate sets to the proto-language, and to every node between."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from itertools import count

from etymon.errors import InputError
from etymon.phylo import DistanceMatrix, Tree
from etymon.phylo.clades import Clades
from etymon.phylo.comparison import spelt_like
from etymon.phylo.matrix import listed
from etymon.recipes import recorded
from etymon.results import Progress, Provenance
from etymon.rules import Rules
from etymon.tasks.align import Alignments, align
from etymon.tasks.distances import measure_distances
from etymon.tasks.reconstruct.ancestors import family_tree, strangers_in
from etymon.tasks.reconstruct.decisions import BranchName, decided, parsed_rules, sentence
from etymon.tasks.reconstruct.families import related_groups
from etymon.tasks.reconstruct.forms import ProtoForm, proto_forms, split_sounds
from etymon.tasks.reconstruct.result import ProtoLanguage, Reconstruction
from etymon.tasks.reconstruct.rooting import shortest_root
from etymon.tasks.reconstruct.search import (
    FEWEST_KNOWN,
    Networks,
    Search,
    Step,
    expect,
    fitted_networks,
    learned,
    predictions,
)
from etymon.wordlist import Wordlist

MOST_LANGUAGES = 2000
_TICKS = 9


@recorded
def reconstruct(
    data: Wordlist | Alignments,
    *,
    tree: Clades = (),
    ancestor: str | None = None,
    outgroup: Sequence[str] = (),
    families: Sequence[Collection[str]] | None = None,
    forms: Mapping[str, str | Sequence[str]] | None = None,
    names: Mapping[str, str] | None = None,
    rules: Mapping[BranchName, Rules | str] | None = None,
    distances: DistanceMatrix | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Reconstruction:
    """The proto-forms, their table of correspondences, and the changes on every branch. Nothing is left to chance.

    Args:
        data: The cognate sets, or their alignments. Loans have no set, and so stay out.
        tree: A tree of all the languages, which is kept as it is; or a tree of some, or lists of languages, which
            the tree of the distances must then contain. A group with the name of a language is that language.
        ancestor: The language that holds the proto-forms already known. They stay, and teach the notation. It is the
            root unless `tree` says otherwise. Languages marked as proto-languages are placed without being named.
        outgroup: The languages on one side of the root.
        families: The groups of related languages; each gets a history of its own. By default they are those of
            `find_families`.
        forms: By set, your own word for the family's proto-language. It stays, and the nodes below are fitted to it.
        names: Your symbol for a proto-sound, by the one that it would have had.
        rules: Your rules for a branch, by a tuple of its languages or by its name. They stand in place of those found.
        distances: What `measure_distances` gave for this wordlist, if it is at hand.
    """
    wordlist = data.wordlist if isinstance(data, Alignments) else data
    outgroup = [outgroup] if isinstance(outgroup, str) else outgroup
    for name in (*outgroup, *([] if ancestor is None else [ancestor])):
        wordlist.language_id(name)
    if len(wordlist.languages) < 2:
        raise InputError("the data has one language", "give at least two", wordlist.source)
    if len(wordlist.languages) > MOST_LANGUAGES:
        cause = f"the data has {len(wordlist.languages):,} languages, and the limit is {MOST_LANGUAGES:,}"
        raise InputError(cause, "choose one family or branch", wordlist.source)
    wordlist.require_cognates()
    tree = spelt_like(tree, wordlist.languages) if isinstance(tree, Tree) else tree
    notes = strangers_in(tree, wordlist)
    groups = related_groups(wordlist, families, ancestor, notes, jobs)
    decisions = decided(wordlist, forms or {}, names or {})
    parsed, typed = parsed_rules(rules or {}), decisions.for_search()
    measure, ticks = cache(lambda: distances or measure_distances(wordlist, jobs=jobs)), count(1)
    trees = [family_tree(wordlist, own, tree, ancestor, outgroup, measure, root) for own, root in groups]
    alignments = data if isinstance(data, Alignments) else align(wordlist, jobs=jobs)

    def tick() -> None:
        if progress:
            progress(min(next(ticks), _TICKS * len(trees)), _TICKS * len(trees))

    found, sounds = [], set[str]()
    for (languages, root), own in zip(groups, trees, strict=True):
        search = learned(alignments, own, typed, jobs=jobs, tick=tick)
        regular = search.history.regularity() > 0.5
        if own.roots and not tree and regular and (better := shortest_root(alignments, own, jobs)):
            own = family_tree(wordlist, languages, better, ancestor, (), measure, root)
            search = learned(alignments, own, typed, jobs=jobs)
            first = listed(better.languages(better.children[better.root][0]))
            notes.append(f"The first to split off is ({first}): the changes are so regular that they show the root.")
        notes += [*own.notes, *[f"{own.root_note} Give an outgroup if you know better."] * bool(own.roots)]
        protos, remarks = forms_of(search, alignments, own, typed, fitted_networks(), jobs, tick)
        sounds.update(*(form.segments for form in protos if not form.known))
        found.append(ProtoLanguage(wordlist, own, decisions.applied_to(protos), {}, jobs))
        notes += remarks
    if lacking := sorted({*wordlist.encoded.sets}.difference(*(family.by_set for family in found))):
        notes.append(f"No language with relatives has a word in the sets {listed(lacking)}.")
    unused = tuple(decisions.unused({form.set for family in found for form in family.forms}, sounds))
    notes += [*map(sentence, wordlist.spelling_notes()), *map(str, unused)]
    options = {"ancestor": ancestor, "outgroup": "; ".join(outgroup) or None, "tree": "given" if tree else "found"}
    result = Reconstruction(wordlist, tuple(found), tuple(dict.fromkeys(notes)), unused, Provenance(dict(options)))
    return result.with_rules(parsed) if parsed else result


def forms_of(
    search: Search,
    alignments: Alignments,
    tree: Tree,
    typed: Mapping[str, Sequence[str]],
    networks: Networks,
    jobs: int | None = None,
    tick: Callable[[], None] = lambda: None,
) -> tuple[list[ProtoForm], list[str]]:
    """Finish the search that `learned` began on this tree; gives the proto-forms, and notes on them."""
    wordlist, root = alignments.wordlist, tree.name(tree.root)
    sets, leaves = wordlist.encoded.sets, set(tree.names)
    attested = {word.set for word in wordlist.encoded.words if word.form.language in leaves} - {""}
    given = {word.set for word in wordlist.encoded.words if word.form.language == root} & attested
    if len(given) >= FEWEST_KNOWN:
        expect(search, sets, predictions(alignments, root, sorted(attested - given), jobs))
    guided = len(given | attested.intersection(typed)) >= FEWEST_KNOWN
    for step in (Step.compare, Step.follow)[: 1 + guided]:
        search.history.choose(step, networks[step])
        tick()
    search.history.finish()
    tick()
    forms = list(proto_forms(search, wordlist, tree, typed))
    notes = [] if given else split_sounds(forms, search, tree)
    if len(tree.names) == 2 and not given:
        notes.append("With two languages, only mergers and the usual direction of change say which one has changed.")
    return forms, notes
