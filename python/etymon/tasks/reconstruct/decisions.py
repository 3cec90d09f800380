"""The user's decisions on a reconstruction: typed proto-forms, names of proto-sounds, and the rules of branches."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from etymon.errors import InputError
from etymon.phonetics import normalize
from etymon.phylo import Tree
from etymon.phylo.matrix import listed
from etymon.rules import Rules, parse_rules
from etymon.tasks.reconstruct.ancestors import languages_from
from etymon.tasks.reconstruct.forms import ProtoForm, Sounds, as_typed, renamed, unsplit
from etymon.wordlist import BREAKS, GAP, Wordlist, typed_word

BranchName: TypeAlias = str | tuple[str, ...]


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


class Unused(NamedTuple):
    """A decision that does not apply: the entry `key` of the argument `kind` of `reconstruct`, and why."""

    kind: Literal["forms", "names", "rules"]
    key: BranchName
    why: str

    def __str__(self) -> str:
        return sentence(self.why)


class Decided(NamedTuple):
    """The typed forms and the names, checked as far as that needs no result."""

    wordlist: Wordlist
    forms: Mapping[str, Sounds]
    names: Mapping[str, str]

    def for_search(self) -> dict[str, list[str]]:
        """The typed forms in the letters of the search."""
        old, attested = {new: old for old, new in sorted(self.names.items())}, set(self.wordlist.encoded.sounds)
        return {
            name: [s if s in attested and s not in old else unsplit(old.get(s, s)) for s in word if s not in BREAKS]
            for name, word in self.forms.items()
        }

    def applied_to(self, forms: Sequence[ProtoForm]) -> tuple[ProtoForm, ...]:
        attested = set(self.wordlist.encoded.sounds)
        forms = [renamed(form, self.names, attested) for form in forms] if self.names else forms
        return tuple(as_typed(form, self.forms[form.set]) if form.set in self.forms else form for form in forms)

    def unused(self, sets: Collection[str], sounds: Collection[str]) -> Iterator[Unused]:
        """`sounds` are the proto-sounds before they were renamed."""
        for name in self.forms:
            if name not in sets:
                yield Unused("forms", name, f"there is no cognate set {name!r} for the proto-form typed")
        for name in self.names:
            if name not in sounds:
                yield Unused("names", name, f"there is no proto-sound *{name} to rename")


def decided(wordlist: Wordlist, forms: Mapping[str, str | Sequence[str]], names: Mapping[str, str]) -> Decided:
    """Asterisks are dropped. What cannot be read is refused."""
    words = {}
    for name, word in forms.items():
        words[name] = typed_word(word.strip().lstrip("*") if isinstance(word, str) else word, wordlist.transcription)
        if all(sound in BREAKS for sound in words[name]):
            raise InputError(f"the proto-form of {name!r} has no sound", "type a word")
    letters = {normalize(old).lstrip("*"): normalize(new).strip().lstrip("*") for old, new in names.items()}
    for old, new in letters.items():
        if len(new.split()) != 1 or {old, new} & {GAP, *BREAKS}:
            raise InputError(f"*{old} cannot be called {new!r}", "give one symbol, such as ŕ or h₂")
    return Decided(wordlist, words, letters)


def parsed_rules(rules: Mapping[BranchName, Rules | str]) -> dict[BranchName, Rules]:
    return {key: parse_rules(own) if isinstance(own, str) else own for key, own in rules.items()}


def placed_rules(
    rules: Mapping[BranchName, Rules], trees: Sequence[Tree], languages: Collection[str]
) -> tuple[dict[str, Rules], list[Unused]]:
    """The rules by the name of the node that their branch leads to; and those for which no tree has a branch."""
    nodes: dict[BranchName, str] = {}
    for tree in trees if rules else ():
        for node, own in enumerate(languages_from(tree, set(languages))[:-1]):
            nodes |= {own: tree.name(node), tree.name(node): tree.name(node)}
    placed, unused = {}, []
    for key, own_rules in rules.items():
        if name := nodes.get(key if isinstance(key, str) else tuple(sorted(set(key)))):
            placed[name] = own_rules
        else:
            branch = key if isinstance(key, str) else f"of just {listed(key)}"
            unused.append(Unused("rules", key, f"there is no branch {branch} for the rules given"))
    return placed, unused
