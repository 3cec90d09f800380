"""The result of `reconstruct`: one history of the family, and the ways to read it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count

from etymon.errors import InputError, known
from etymon.phonetics import SoundTable, normalize
from etymon.phylo import Tree
from etymon.recipes import recorded
from etymon.results import Derived, Provenance, Row, Tabular
from etymon.rules import Rules
from etymon.tasks.reconstruct.ancestors import ancestors_of, languages_from
from etymon.tasks.reconstruct.branches import Branch, Branches, Descent, descent
from etymon.tasks.reconstruct.decisions import BranchName, Unused, parsed_rules, placed_rules
from etymon.tasks.reconstruct.forms import ProtoForm, Sounds
from etymon.tasks.reconstruct.table import ReflexTable, reflex_table
from etymon.wordlist import GAP, Form, Membership, Word, Wordlist

COLUMNS = ("COGID", "CONCEPT", "TOKENS", "PROBABILITIES", "ALTERNATIVES", "NODE", "LANGUAGES", "KNOWN")
CHANGE_COLUMNS = (
    "branch",
    "parent",
    "number",
    "change",
    "description",
    "count",
    "of",
    "also in",
    "examples",
    "sets",
    "exceptions",
)


@dataclass(frozen=True, eq=False, repr=False)
class ProtoLanguage(Derived):
    """The history of one family. `table` and each branch's changes are worked out when first used.

    Attributes:
        tree: Every node has a name. One with the name of a language of the data is that language.
        forms: One for each cognate set that the family has, in the order of the data.
    """

    wordlist: Wordlist
    tree: Tree
    forms: tuple[ProtoForm, ...]
    _rules: Mapping[str, Rules]
    _jobs: int | None

    def __repr__(self) -> str:
        return f"<ProtoLanguage {self.name}: {len(self.forms)} sets in {len(self.languages)} languages>"

    def __getitem__(self, name: str) -> ProtoForm:
        """The proto-form of a cognate set."""
        return self.by_set[name if name in self.by_set else known(name, self.by_set, "cognate set")]

    @cached_property
    def by_set(self) -> dict[str, ProtoForm]:
        return {form.set: form for form in self.forms}

    @property
    def name(self) -> str:
        return self.tree.name(self.tree.root)

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """The attested ones below the root, relatives side by side."""
        attested = set(self.wordlist.languages)
        return tuple(name for name in map(self.tree.name, self.tree.preorder[1:]) if name in attested)

    @cached_property
    def sound_table(self) -> SoundTable:
        """Of the sounds of all nodes."""
        sounds = set[str]().union(*set[Sounds]().union(*(form.rows.values() for form in self.forms))) - {GAP}
        return SoundTable(tuple(sorted(sounds)), self.wordlist.transcription, self.wordlist.features)

    @cached_property
    def table(self) -> ReflexTable:
        """The correspondences, with a row for each proto-sound."""
        return reflex_table(self.forms, self.name, self.languages, self.sound_table, self._jobs)

    @cached_property
    def branches(self) -> dict[str, Branch]:
        """By the name of the node or language that each leads to, from the root down."""
        tree, under = self.tree, languages_from(self.tree, set(self.languages))
        search = Branches(self.forms, tree, self.sound_table, self._rules, self._jobs)
        return {
            tree.name(node): Branch(tree.name(node), tree.name(tree.parents[node]), under[node], node, search)
            for node in tree.preorder[1:]
        }

    def words_of(self, node: str) -> dict[str, tuple[str, ...]]:
        """By set, the words that a node is known to have had."""
        older = {node, *ancestors_of(self.tree, self.tree.node(node))}
        return {
            form.set: word
            for form in self.forms
            if form.node in older and node in form.rows and (word := form.at(node))
        }

    def descent(self, word: Word) -> Descent:
        """How one of `wordlist.encoded.words` came about."""
        return descent(self[word.set], word, self.tree, self.branches, self.wordlist)


@dataclass(frozen=True, eq=False, repr=False)
class Reconstruction(Derived, Tabular):
    """The history of each family in the data. Its rows are the proto-forms.

    Attributes:
        families: The largest first. A language without relatives is in none.
        unused: The decisions that do not apply. `notes` has them too.
    """

    wordlist: Wordlist
    families: tuple[ProtoLanguage, ...]
    notes: tuple[str, ...]
    unused: tuple[Unused, ...]
    provenance: Provenance

    def __repr__(self) -> str:
        return f"<Reconstruction of {', '.join(family.name for family in self.families)}: {len(self.forms)} forms>"

    def __getitem__(self, name: str) -> ProtoForm:
        """The proto-form of a cognate set, in the first family that has it."""
        return next((family for family in self.families if name in family.by_set), self.families[0])[name]

    @property
    def family(self) -> ProtoLanguage:
        """The only one."""
        if len(self.families) > 1:
            raise InputError(f"the data has {len(self.families)} families", "take one of `families`")
        return self.families[0]

    @cached_property
    def forms(self) -> tuple[ProtoForm, ...]:
        """Of all families. A set with words in two has a form in each."""
        return tuple(form for family in self.families for form in family.forms)

    @cached_property
    def branches(self) -> dict[str, Branch]:
        """Of all families, by name."""
        return {name: branch for family in self.families for name, branch in family.branches.items()}

    @cached_property
    def family_of(self) -> dict[str, ProtoLanguage]:
        """By the name of a language below a root."""
        return {name: family for family in self.families for name in family.languages}

    @recorded
    def with_rules(self, rules: Mapping[BranchName, Rules | str]) -> "Reconstruction":
        """What `reconstruct` would give with these `rules` in place of its own. No search is made again."""
        placed, unused = placed_rules(parsed_rules(rules), [own.tree for own in self.families], self.wordlist.languages)
        families = tuple(replace(own, _rules=placed) for own in self.families)
        for old, new in zip(self.families, families, strict=True):
            vars(new).update(
                {name: vars(old)[name] for name in ("by_set", "sound_table", "table") if name in vars(old)}
            )
        lapsed = {str(one) for one in self.unused if one.kind == "rules"}
        notes = (*(note for note in self.notes if note not in lapsed), *map(str, unused))
        kept = (one for one in self.unused if one.kind != "rules")
        return Reconstruction(self.wordlist, families, notes, (*kept, *unused), Provenance(self.provenance.options))

    def descents(self, name: str, language: str | None = None) -> list[Descent]:
        """How the words came about that have this cognate set, or else this spelling, meaning or id."""
        wanted = self.family_of if language is None else [known(language, self.family_of, "language")]
        words = [word for word in self.wordlist.encoded.words if word.form.language in wanted]
        bare = normalize(name).lstrip("*").replace(" ", "")
        protos = {form.set for form in self.forms if "".join(form.segments) == bare}
        found = (
            [word for word in words if word.set == name]
            or [w for w in words if w.set in protos or bare in ("".join(w.form.segments), normalize(w.form.text))]
            or [w for w in words if name.casefold() in (w.form.concept.casefold(), w.form.gloss.casefold(), w.form.id)]
        )
        if not found or not bare:
            remedy = "name it by its cognate set, its sounds or its meaning"
            raise InputError(f"{language or 'the data'} has no word {name!r}", remedy, self.wordlist.source)
        if not any(word.set for word in found):
            why = "marked as a loan" if found[0].form.loan else "in no cognate set"
            raise InputError(f"{name!r} is {why}, so it has no proto-form", "choose another word", self.wordlist.source)
        return [self.family_of[w.form.language].descent(w) for w in found if w.set]

    def with_ancestors(self, nodes: Collection[str] | None = None) -> Wordlist:
        """The wordlist with the words of the inner nodes, or of those named, as further languages."""
        wordlist = self.wordlist
        inner = {own.tree.name(k): own for own in self.families for k in own.tree.preorder if k >= len(own.tree.names)}
        chosen = (
            inner
            if nodes is None
            else [known(name, inner, "node") for name in ([nodes] if isinstance(nodes, str) else nodes)]
        )
        taken = {form.id for form in chain(wordlist.forms, wordlist.wordless)}
        ids = (str(n) for n in count(len(taken) + 1) if str(n) not in taken)
        added = []
        for node in chosen:
            for name, word in inner[node].words_of(node).items():
                if node not in (form := inner[node][name]).words:
                    concepts = Counter(own.form.concept for own in form.words.values())
                    concept, sets = (
                        max(sorted(concepts), key=concepts.__getitem__, default=""),
                        (Membership(name, 0, len(word)),),
                    )
                    cells = ("",) * len(wordlist.columns)
                    added.append(Form(next(ids), node, word, sets, concept, text="*" + "".join(word), cells=cells))
        languages = tuple(dict.fromkeys([*wordlist.languages, *(form.language for form in added)]))
        return replace(
            wordlist, languages=languages, forms=(*wordlist.forms, *added), grid=None, provenance=Provenance()
        )

    def rows(self) -> list[Row]:
        return [
            {
                "COGID": form.set,
                "CONCEPT": form.gloss,
                "TOKENS": " ".join(form.segments),
                "PROBABILITIES": " ".join(f"{value:.2f}" for value in form.probabilities),
                "ALTERNATIVES": ", ".join(map(" ".join, form.alternatives())),
                "NODE": form.node,
                "LANGUAGES": form.witnesses,
                "KNOWN": form.known,
            }
            for form in self.forms
        ]

    def table_rows(self) -> list[Row]:
        """The rows of each family's table, under the columns of all."""
        if len(self.families) == 1:
            return self.family.table.rows()
        rows: list[Row] = [{"proto-language": own.name, **row} for own in self.families for row in own.table.rows()]
        columns = sorted(dict.fromkeys(chain(*rows)), key=("examples", "deviant words").__contains__)
        return [{name: row.get(name, "") for name in columns} for row in rows]

    def change_rows(self) -> list[Row]:
        """One row for each change of each branch."""
        rows = []
        for branch in self.branches.values():
            for change, row in zip(branch.changes.changes, branch.changes.rows(), strict=True):
                also = ", ".join(branch.parallels.get(change.number, ()))
                own: Row = {**row, "branch": branch.name, "parent": branch.parent, "also in": also}
                rows.append({name: own[name] for name in CHANGE_COLUMNS})
        return rows
