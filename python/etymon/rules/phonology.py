"""The natural classes of some sounds as the searches for laws take them, and their findings in notation and words."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from etymon import _core
from etymon.phonetics import Sound, SoundTable
from etymon.phonetics.sound import BACKNESSES, HEIGHTS, PLACES, TYPES
from etymon.rules.classes import Inventory
from etymon.rules.prose import prose
from etymon.rules.spelling import Speller

# In the order of the core's classes of syllables.
_SYLLABLES = (
    "when stressed",
    "when unstressed",
    "in an open syllable",
    "in a closed syllable",
    "before the stress",
    "after the stress",
    "when stressed in an open syllable",
    "when stressed in a closed syllable",
)
# The rows of the IPA chart, with the affricates after the stops.
_ROWS = {
    "stop": 0, "implosive": 1, "click": 2, "affricate": 3, "lateral affricate": 3, "nasal": 4, "trill": 5, "tap": 6,
    "fricative": 7, "sibilant": 7, "lateral fricative": 8, "approximant": 9, "lateral": 10,
}  # fmt: skip


def chart_rank(sound: Sound) -> tuple[object, ...]:
    """Sorts sounds as the IPA chart is read: consonants by manner, place and voicing, vowels by height and backness."""
    row = _ROWS.get(sound.manner, -HEIGHTS.get(sound.height, 0))
    column = BACKNESSES.get(sound.backness, -PLACES.get(sound.place, 0))
    marked = sound.voicing == "voiced" or sound.rounding == "rounded"
    return TYPES.index(sound.type), bool(sound.parts), row, column, marked, sound.levels, len(sound.text), sound.text


def in_chart_order(table: SoundTable) -> SoundTable:
    return replace(table, texts=tuple(sound.text for sound in sorted(table.phonetics, key=chart_rank)))


class Phonology:
    """Threads can share it.

    Args:
        sounds: Those of the table that conditions may name; by default all.
        taken: Names such as ``V`` to which a user's file gives a meaning of its own. Rules then list the sounds.
    """

    def __init__(self, table: SoundTable, sounds: Collection[int] | None = None, taken: Collection[str] = ()) -> None:
        inventory = Inventory.of(table)
        self.table = table
        self.classes = inventory.classes(frozenset(range(len(table.texts)) if sounds is None else sounds))
        charted = sorted(range(len(table.texts)), key=lambda sound: chart_rank(table.phonetics[sound]))
        self.ranks = {sound: rank for rank, sound in enumerate(charted)}
        usable = [named for named in (*self.classes, *inventory.types) if named.symbol.partition("[")[0] not in taken]
        self.speller = Speller(table, usable, self.ranks)
        weak = [
            k
            for k, sound in enumerate(table.phonetics)
            if (sound.type == "consonant" and (sound.manner == "approximant" or sound.place == "glottal"))
        ]
        self.core = _core.Phonology(
            table.core,
            [(sorted(named.sounds), named.bits) for named in self.classes],
            inventory.broad,
            weak,
        )

    def description(self, conditions: Sequence[_core.Condition], rule: _core.Rule) -> str:
        """The conditions of a rule in words."""
        sources = [element.sounds for one in rule.replacements for element in one.source]
        vowel = bool(sources) and all(self.table.phonetics[s].type == "vowel" for own in sources for s in own)
        phrases = []
        for negated in (False, True):
            named = {
                one.position: [part for c in one.classes for part in self.classes[c].alternatives or [self.classes[c]]]
                for one in conditions
                if one.negated == negated and one.position is not _core.Position.syllable
            }
            phrases += ["except " * negated + prose(named, vowel=vowel)] if named else []
        syllables = [_SYLLABLES[one.classes[0]] for one in conditions if one.position is _core.Position.syllable]
        return ", ".join(syllables + phrases)
