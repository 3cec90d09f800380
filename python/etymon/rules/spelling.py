"""The core's rules in the notation, so that the text means the same on any data."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from etymon import _core
from etymon.phonetics import SoundTable, segment
from etymon.phonetics.segmentation import MORPHEME_BREAK, WORD_BREAK
from etymon.rules import rule as syntax
from etymon.rules.classes import Inventory, NaturalClass
from etymon.rules.features import BUILT_IN, TYPE_SYMBOLS, Features
from etymon.rules.letters import KnownSounds, plain
from etymon.rules.parsing import LETTERS, is_stray_mark
from etymon.rules.rule import Rule, Rules, Statement, Term, Terms, all_terms
from etymon.rules.shifting import shifted

_DENIED = {"stressed": "unstressed", "checked": "free", "heavy": "light"}
_KEYWORDS = ("and", "or", "except", "unless", "elsewhere")
_FEWEST_FOR_A_CLASS = 4  # {p, t, k} is plainer than C[voiceless stop]
_SHIFTS = [value for feature, values in BUILT_IN.items() for value in values if feature not in ("type", "stress")]


class Speller:
    """Writes rules over the sounds of `table`, which holds every sound that a word can have at any stage.

    A set of sounds that equals one of `classes` gets its name. By default they are all the table's natural classes.
    Sounds are listed by their `ranks`, or else by their ids.
    """

    def __init__(
        self, table: SoundTable, classes: Sequence[NaturalClass] | None = None, ranks: Mapping[int, int] | None = None
    ) -> None:
        if classes is None:
            classes = Inventory.of(table).classes(frozenset(range(len(table.texts))))
        self.table, self._features = table, Features(table)
        self._ranks = ranks or {}
        self._unions: dict[frozenset[int], Term] = {}
        self._letters: dict[tuple[int, ...], str] = {}
        self._sets: dict[tuple[frozenset[int], bool], Term] = {}
        self._ambiguous: dict[tuple[str, bool], bool] = {}
        self._classes: dict[frozenset[int], Term] = {}
        for named in classes:
            symbol, _, features = named.symbol.partition("[")
            if symbol in TYPE_SYMBOLS and named.sounds != {table.ids.get(named.symbol)}:
                self._classes.setdefault(named.sounds, Term("class", symbol, tuple(features[:-1].split())))
        spoken = frozenset(k for k, sound in enumerate(table.phonetics) if sound.type in TYPE_SYMBOLS["X"])
        self._classes.setdefault(spoken, Term("class", "X"))
        self._unions = {  # such as {V[front], j}
            named.sounds: Term("group", options=tuple((self._set(part.sounds, False),) for part in parts))
            for named in classes
            if (parts := named.alternatives) and any(len(part.sounds) > 1 for part in parts)
        }
        self._sets.clear()

    @cached_property
    def _alphabet(self) -> KnownSounds:
        return KnownSounds(self.table)

    def rules(self, statements: Iterable[Statement | _core.Rule]) -> Rules:
        """A whole file. After its first comments it declares the sounds whose letters could be read otherwise."""
        written = [self.rule(one) if isinstance(one, _core.Rule) else one for one in statements]
        used: dict[str, None] = {}
        for rule in (one for one in written if isinstance(one, Rule)):
            frames = [term for own in rule.where + rule.unless for frame in own for side in frame for term in side]
            for terms, matched in ((rule.source + tuple(frames), True), (rule.result, False)):
                letters = (term.text for term in all_terms(terms) if term.kind == "letters")
                used |= dict.fromkeys(text for text in letters if self._is_ambiguous(text, matched))
        head = next((k for k, one in enumerate(written) if not isinstance(one, syntax.Comment)), len(written))
        return Rules((*written[:head], *[syntax.Sounds(tuple(used))] * bool(used), *written[head:]))

    def _is_ambiguous(self, text: str, matched: bool) -> bool:
        if (text, matched) not in self._ambiguous:
            self._ambiguous[text, matched] = text in self.table.ids and (
                segment(text, self.table.transcription) != (text,)
                or self._alphabet.spellings(text) != [plain(text)]
                or (matched and self._alphabet.readings(text) != [(text,)])
            )
        return self._ambiguous[text, matched]

    def rule(self, rule: _core.Rule) -> Rule:
        """One rule. Only `rules` adds the declaration that a sound of several letters may need."""
        where, unless = (tuple(map(self.environment, own)) for own in (rule.where, rule.unless))
        return Rule(*self.sides(rule.replacements), where, unless)

    def environment(self, frames: Sequence[_core.Frame]) -> syntax.Environment:
        return tuple(syntax.Frame(self._terms(one.before), self._terms(one.after)) for one in frames) or (
            syntax.Frame(),
        )

    def letters(self, sounds: Sequence[int]) -> str:
        """Some sounds in a row, without spaces unless one needs quotation marks."""
        if (key := tuple(sounds)) not in self._letters:
            terms = [self._sound(sound, True) for sound in sounds]
            self._letters[key] = (" " * any(term.kind != "letters" for term in terms)).join(map(str, terms))
        return self._letters[key] or syntax.NOTHING

    def sides(self, replacements: Sequence[_core.Replacement]) -> tuple[Terms, Terms]:
        """What stands before the arrow, and after it."""
        sources = [one.source for one in replacements]
        pieces = {tuple([(piece.sound, piece.accent) for piece in one.result]) for one in replacements}
        copies = any(sound == _core.GAP for result in pieces for sound, _ in result)
        marks = {(one[0].marks, one[0].without) if len(one) == 1 else None for one in sources}
        shared = marks.pop() if len(marks) == 1 and not copies else None
        # A large class with one result is not spelt out member by member.
        sides = [self._side(one) for one in (replacements[:1] if shared and len(pieces) == 1 else replacements)]
        results = [result for _, result in sides]
        if len(replacements) == 1:
            return sides[0]
        result = results[0] if len(set(results)) == 1 else (Term("group", options=tuple(results)),)
        if not shared:
            listed = Term("group", options=tuple(results))
            return (Term("group", options=tuple(source for source, _ in sides)),), (listed,) if copies else result
        whole = _core.Element([sound for one in sources for sound in one[0].sounds], *shared)
        if len(set(results)) == 1:
            return (self._term(whole, source=True),), result
        if frozenset(whole.sounds) in self._classes and (name := self._shift(replacements)):
            return (self._term(whole, source=True),), (Term("class", features=(name,)),)
        members = tuple((self._term(_core.Element(one[0].sounds), source=True),) for one in sources)
        return (Term("group", features=_marks(whole), options=members),), result

    def _shift(self, replacements: Sequence[_core.Replacement]) -> str:
        """The one feature that makes each result from its source, if there is one and the list is long."""
        texts = self.table.texts
        if any(len(one.result) != 1 or one.result[0].accent is not _core.Accent.kept for one in replacements):
            return ""
        pairs = [(texts[s], texts[one.result[0].sound]) for one in replacements for s in one.source[0].sounds]
        shared = set.intersection(*(set(self._features[new].values()) for _, new in pairs))
        for name in (name for name in _SHIFTS if name in shared and " " not in name):
            if len(pairs) >= _FEWEST_FOR_A_CLASS and all(shifted(a, [name], self._features) == b for a, b in pairs):
                return name
        return ""

    def _side(self, replacement: _core.Replacement) -> tuple[Terms, Terms]:
        """A sound that is copied is numbered, unless it is a single one."""
        elements = replacement.source
        source, result = [self._term(element, source=True) for element in elements], []
        for k, piece in enumerate(replacement.result):
            place = piece.place if piece.place >= 0 else min(k, len(elements) - 1)
            if piece.sound != _core.GAP or len(elements[place].sounds) == 1:
                term = self._sound(piece.sound if piece.sound != _core.GAP else elements[place].sounds[0], True)
            else:
                if source[place].kind != "class":
                    named = self._classes.get(frozenset(elements[place].sounds))
                    source[place] = _with(named, _marks(elements[place])) if named else source[place]
                source[place] = replace(source[place], index=place + 1)
                term = replace(source[place], features=()) if source[place].kind == "class" else source[place]
            result.append(_with(term, () if piece.accent is _core.Accent.kept else (piece.accent.name,)))
        return tuple(source), tuple(result)

    def _terms(self, elements: Sequence[_core.Element]) -> Terms:
        """``…`` that stays within a syllable is told by the bracket beside it."""
        starts = _core.MARKS["syllable-initial"]
        terms = [self._term(one) for one in elements if not (one.syllable_edge and one.without)]
        inside = Term("class", "X", ("non-syllable-initial",), repeat="any")
        if inside in terms and any(one.without == starts for one in elements):
            edge = Term("sign", syntax.SYLLABLE_EDGE)
            k, bracket = (0, syntax.SYLLABLE_START) if terms[0] == edge else (-1, syntax.SYLLABLE_END)
            if terms[k] == edge:
                terms[k] = Term("sign", bracket)
                return tuple(Term("sign", syntax.ANYTHING) if term == inside else term for term in terms)
        return tuple(terms)

    def _term(self, element: _core.Element, *, source: bool = False) -> Term:
        if element.syllable_edge:
            term = Term("sign", syntax.SYLLABLE_EDGE)
        elif element.options:
            term = Term("group", options=tuple(map(self._terms, element.options)))
        else:
            term = _with(self._set(frozenset(element.sounds), source), _marks(element))
        if element.repeat is _core.Repeat.any:
            return Term("sign", syntax.ANYTHING) if term == Term("class", "X") else replace(term, repeat="any")
        return replace(term, repeat="optional") if element.repeat is _core.Repeat.optional else term

    def _set(self, sounds: frozenset[int], source: bool) -> Term:
        if (sounds, source) not in self._sets:
            self._sets[sounds, source] = self._listed(sounds, source)
        return self._sets[sounds, source]

    def _listed(self, sounds: frozenset[int], source: bool) -> Term:
        """A class, or the largest classes among the sounds and then the rest."""
        named = self._classes.get(sounds)
        if named and len(sounds) >= (_FEWEST_FOR_A_CLASS if source and named.features else 2):
            return named
        if sounds in self._unions and not source:
            return self._unions[sounds]
        members, rest = [], set(sounds)
        inside = (one for one in self._classes if one < sounds) if len(sounds) > _FEWEST_FOR_A_CLASS else ()
        for inner in sorted(inside, key=len, reverse=True):
            if len(inner & rest) >= _FEWEST_FOR_A_CLASS and 2 * len(inner & rest) > len(str(self._classes[inner])):
                members.append(self._classes[inner])
                rest -= inner
        singles = [self._sound(sound, source) for sound in sorted(rest, key=lambda own: self._ranks.get(own, own))]
        members = singles[:1] + members + singles[1:] if _core.GAP in rest else members + singles
        return members[0] if len(members) == 1 else Term("group", options=tuple((one,) for one in members))

    def _sound(self, sound: int, source: bool) -> Term:
        if sound == _core.GAP:
            return Term("quoted", WORD_BREAK) if source else Term("sign", syntax.EDGE)
        return _term_of(self.table.texts[sound])


@lru_cache(maxsize=_core.MAX_SOUNDS)
def _term_of(sound: str) -> Term:
    if sound == MORPHEME_BREAK:
        return Term("sign", sound)
    typed = LETTERS.fullmatch(sound) and not any("A" <= letter <= "Z" or letter in ":ˈˌ" for letter in sound)
    odd = sound.startswith(_KEYWORDS) or is_stray_mark(sound[0]) or "Ṽ" in sound
    return Term("letters" if typed and not odd else "quoted", sound)


def _with(term: Term, features: tuple[str, ...]) -> Term:
    return replace(term, features=term.features + features) if features else term


def _marks(element: _core.Element) -> tuple[str, ...]:
    if not element.marks and not element.without:
        return ()
    held = [name for name, mark in _core.MARKS.items() if element.marks & mark]
    return (*held, *(_DENIED.get(name, f"non-{name}") for name, mark in _core.MARKS.items() if element.without & mark))
