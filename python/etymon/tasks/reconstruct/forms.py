"""The proto-form of one cognate set, with the word that it became at every node below."""

import unicodedata
from collections.abc import Container, Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple

from etymon.phylo import Tree
from etymon.rules import without_stress
from etymon.tasks.reconstruct.ancestors import ancestors_of
from etymon.tasks.reconstruct.search import Search
from etymon.wordlist import BREAKS, GAP, Word, Wordlist

Sounds = tuple[str, ...]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ACCENTS = str.maketrans("", "", "\u0300\u0301")
_WORTH_NAMING = 0.25  # an alternative's probability over that of the chosen sound


class Option(NamedTuple):
    """A sound, or the gap, and the probability that an expert would write it in this place."""

    sound: str
    probability: float


_option = partial(tuple.__new__, Option)


class ProtoForm(NamedTuple):
    """The history of one cognate set.

    Attributes:
        segments: The word in the family's proto-language.
        node: The oldest language that is known to have had the word. Above it, `segments` is only what the word would
            have been if it is that old.
        known: Whether `segments` is the ancestor's word in the data, or one that the user typed.
        options: For each column of `rows`, what the proto-form has there, and then the alternatives.
        rows: The aligned word of each language and node, from the witnesses up to the root.
        words: The word that stands for each attested language.
    """

    set: str
    gloss: str
    segments: Sounds
    node: str
    known: bool
    options: tuple[tuple[Option, ...], ...]
    rows: Mapping[str, Sounds]
    words: Mapping[str, Word]

    def __str__(self) -> str:
        return f"*{''.join(self.segments)}" + f" ‘{self.gloss}’" * bool(self.gloss)

    def at(self, node: str) -> Sounds:
        """The word of a language or a node."""
        return self.words[node].segments if node in self.words else tuple(s for s in self.rows[node] if s != GAP)

    @property
    def root(self) -> str:
        """The name of the family's proto-language."""
        return next(reversed(tuple(self.rows)))

    @property
    def witnesses(self) -> int:
        """How many languages below the root have the word."""
        return len(self.words) - (self.root in self.words)

    @property
    def probabilities(self) -> tuple[float, ...]:
        """One for each of `segments`."""
        if self.known:
            return (1.0,) * len(self.segments)
        chosen = tuple(own[0].probability for own in self.options if own[0].sound != GAP)
        return chosen or (0.0,) * len(self.segments)  # a word of nothing but breaks

    def alternatives(self, most: int = 3) -> list[Sounds]:
        """The likeliest other proto-forms that differ in one place."""
        rivals = [
            (-odds, k, rival.sound)
            for k, own in enumerate(self.options)
            for rival in own[1:]
            if (odds := rival.probability / max(own[0].probability, 1e-9)) >= _WORTH_NAMING
        ]
        if not rivals:
            return []
        chosen, segments, words = [own[0].sound for own in self.options], self.segments, list[Sounds]()
        for _, k, sound in sorted(rivals):
            word = tuple([one for one in (*chosen[:k], sound, *chosen[k + 1 :]) if one != GAP])
            if word and word != segments and word not in words:
                words.append(word)
            if len(words) >= most:
                break
        return words[:most]


def proto_forms(search: Search, wordlist: Wordlist, tree: Tree, typed: Container[str]) -> Iterator[ProtoForm]:
    """The finished search in the user's names, in the order of the data's sets."""
    encoded, names = wordlist.encoded, [tree.name(node) for node in search.nodes]
    for own, top, nodes, members, rows, columns in sorted(search.history.lineages([GAP, *search.table.texts])):
        words = {names[node]: encoded.words[w] for node, w in zip(nodes, members, strict=True) if w >= 0}
        name, meanings = encoded.sets[own], [word.form.concept or word.form.gloss for word in words.values()]
        gloss = wordlist.set_glosses.get(name) or max(sorted(set(meanings)), key=meanings.count, default="")
        options = tuple([tuple(map(_option, column)) for column in columns])
        spelt = dict(zip(map(names.__getitem__, nodes), rows, strict=True))
        known = names[-1] in words or name in typed
        segments = words[names[-1]].segments if names[-1] in words else tuple([s for s in rows[-1] if s != GAP])
        segments = segments or next(iter(words.values())).segments
        yield ProtoForm(name, gloss, segments, names[-1 if known else top], known, options, spelt, words)


def split_sounds(forms: list[ProtoForm], search: Search, tree: Tree) -> list[str]:
    """Give each correspondence that no condition explains a proto-sound of its own, such as r₂; return notes."""
    notes, taken, root = [], set(search.table.texts), tree.name(tree.root)
    for place, *sounds in search.history.splits():
        node, (sound, reflex) = search.nodes[place], (search.table.texts[s] for s in sounds)
        if unaccented(sound) == unaccented(reflex):
            continue
        branch, path = tree.name(node), ancestors_of(tree, node)
        new = next(
            name for n in range(2, len(taken) + 3) if (name := f"{sound}{str(n).translate(_SUBSCRIPTS)}") not in taken
        )
        for k, form in enumerate(forms):
            if reflex not in form.rows.get(branch, ()):
                continue
            columns = [
                column
                for column, own in enumerate(form.rows[branch])
                if own == reflex and all(form.rows[name][column] == sound for name in path)
            ]
            if not columns or form.known:
                continue
            taken.add(new)
            rows = {
                **form.rows,
                **{n: tuple(new if c in columns else s for c, s in enumerate(form.rows[n])) for n in path},
            }
            options = tuple(
                (own[0]._replace(sound=new), *own[1:]) if c in columns else own for c, own in enumerate(form.options)
            )
            forms[k] = (form := form._replace(rows=rows, options=options))._replace(segments=form.at(root))
        if new in taken:
            notes.append(
                f"*{new} is a second sound: {branch} has {reflex} for it, and no condition tells it from *{sound}."
            )
    return notes


@cache
def unaccented(sound: str) -> str:
    """Without a mark of stress, or an accent on a vowel: sources write these in some words only."""
    letters = unicodedata.normalize("NFD", without_stress(sound)[0])
    return letters.translate(_ACCENTS) if letters[:1] in "aeiouyɨʉɯɪʊɛɔəæøœɑ" else letters


def unsplit(sound: str) -> str:
    """r for r₂."""
    return sound.rstrip("₀₁₂₃₄₅₆₇₈₉") or sound


def renamed(form: ProtoForm, names: Mapping[str, str], attested: Container[str]) -> ProtoForm:
    """The root has the new names. So has any node below it, for a sound that no language has."""
    root = form.root
    if form.known or names.keys().isdisjoint(option.sound for own in form.options for option in own):
        return form
    rows = {
        node: tuple(s if node in form.words or (node != root and s in attested) else names.get(s, s) for s in row)
        for node, row in form.rows.items()
    }
    options = []
    for own in form.options:
        chances: dict[str, float] = {}
        for sound, probability in own:
            name = names.get(sound, sound)
            chances[name] = chances.get(name, 0) + probability
        options.append(tuple(map(Option._make, chances.items())))
    return form._replace(segments=tuple(names.get(s, s) for s in form.segments), rows=rows, options=tuple(options))


def as_typed(form: ProtoForm, word: Sounds) -> ProtoForm:
    """The root's row in the user's own letters, which the search knew by their old names."""
    sounds = (sound for sound in word if sound not in BREAKS)
    row = tuple(GAP if sound == GAP else next(sounds) for sound in form.rows[form.root])
    options = tuple((Option(sound, 1.0),) for sound in row)
    return form._replace(segments=word, rows={**form.rows, form.root: row}, options=options)
