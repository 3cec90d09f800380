"""Write the wordlist of a simulated language family, and its true tree.

    python bench/simulate.py OUT.tsv --languages 640 --concepts 105

Languages split at random. Along each branch words are replaced, at rates that differ among concepts and lineages;
sounds change regularly, often only in some environment; a few words change irregularly; and words are borrowed from
nearby languages. Each language leaves some concepts unrecorded. The tree goes beside the wordlist, as OUT.nwk.
"""

import argparse
import math
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

# Each sound with what it may turn into; nothing is a loss.
CONSONANTS = {
    "p": "b f pʰ", "pʰ": "f p", "b": "p v m", "f": "h v", "v": "w b f", "w": "v -", "m": "n b", "t": "d ts tʰ s",
    "tʰ": "θ t", "θ": "t f s", "d": "t r z l", "ts": "s tʃ", "s": "ʃ h z", "z": "r s ʒ", "n": "ŋ l ɲ -", "ɲ": "j n",
    "l": "r w j", "r": "l z -", "tʃ": "ʃ ts", "ʃ": "s x ʒ", "ʒ": "j z ʃ", "j": "ʒ -", "k": "g x tʃ kʰ ʔ", "kʰ": "x k",
    "g": "k ɣ ʒ", "ɣ": "w j -", "x": "h k ʃ", "ŋ": "n g", "h": "- ʔ", "ʔ": "-",
}  # fmt: skip
VOWELS = {
    "i": "e ɨ -", "e": "i ɛ ə", "ɛ": "e a", "a": "ɛ ɔ ə", "ɔ": "o a", "o": "u ɔ ø", "u": "o y ɨ -", "y": "i u",
    "ø": "e y", "ə": "a e -", "ɨ": "i ə -",
}  # fmt: skip
OUTCOMES = {sound: outcomes.split() for sound, outcomes in (CONSONANTS | VOWELS).items()}
FRONT = {"i", "e", "ɛ", "y", "ø"}
SHAPES = ("CV", "CVC", "CVC", "VCV", "CVCV", "CVCV", "CVCVC", "CVCCV", "CVCVCV")
MARKS = ("", "ː", "ˤ", "\u0303", "\u0324", "\u0330", "\u0325", "ˑ", "\u0303ː", "\u0330ː")
ENVIRONMENTS = ("any", "initial", "final", "medial", "before front", "before consonant")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Rates are for the whole depth of the tree."""

    languages: int = 30
    concepts: int = 150
    replacements: float = 0.8  # of an average concept
    rate_shape: float = 1.0  # of the gamma distribution of the concepts' rates
    sound_changes: float = 20
    irregular: float = 0.5  # changes of a single word
    borrowed: float = 0.15  # the share of replacements that are loans
    missing: float = 0.05  # the share of concepts that an average language leaves unrecorded
    length: int = 1  # the words are so many times as long
    variants: int = 1  # of each sound, by diacritics, up to 10
    seed: int = 1


class Word(NamedTuple):
    cognate: int
    sounds: tuple[str, ...]


@dataclass(eq=False)
class Lineage:
    words: list[Word]
    place: complex
    paces: tuple[float, float]  # of words and of sounds
    length: float = 0
    name: str = ""
    daughters: list["Lineage"] = field(default_factory=list)

    def newick(self) -> str:
        return (self.name or f"({','.join(d.newick() for d in self.daughters)})") + f":{self.length:.5f}"


class Family:
    """A family that has evolved to the present."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.random, self.cognates = settings, random.Random(settings.seed), 0
        shape = settings.rate_shape
        self.rates = [self.random.gammavariate(shape, 1 / shape) for _ in range(settings.concepts)]
        self.root = Lineage([self.coin(list(OUTCOMES)) for _ in self.rates], 0j, (1, 1))
        self.living = [self.root]
        waits = [self.random.expovariate(count) for count in range(2, settings.languages + 1)]  # a Yule process
        depth = sum(waits)
        for wait in waits:
            self.split(self.living.pop(self.random.randrange(len(self.living))))
            for lineage in self.living:
                self.evolve(lineage, wait / depth)
        for number, lineage in enumerate(self.random.sample(self.living, len(self.living)), 1):
            lineage.name = f"L{number:04}"

    def coin(self, inventory: list[str]) -> Word:
        """A new word."""
        consonants = [sound for sound in inventory if sound in CONSONANTS] or ["t"]
        vowels = [sound for sound in inventory if sound in VOWELS] or ["a"]
        shape = "".join(self.random.choice(SHAPES) for _ in range(self.settings.length))
        self.cognates += 1
        return Word(self.cognates, tuple(self.random.choice(vowels if slot == "V" else consonants) for slot in shape))

    def split(self, parent: Lineage) -> None:
        for _ in range(2):
            words, sounds = (math.sqrt(pace) * self.random.lognormvariate(0, 0.35) for pace in parent.paces)
            step = complex(self.random.gauss(0, 1), self.random.gauss(0, 1)) / math.sqrt(len(self.living) + 1)
            parent.daughters.append(Lineage(list(parent.words), parent.place + step, (words, sounds)))
        self.living += parent.daughters

    def events(self, mean: float) -> range:
        """As many as a Poisson process gives."""
        count = 0
        while (mean := mean - self.random.expovariate(1)) > 0:
            count += 1
        return range(count)

    def evolve(self, lineage: Lineage, time: float) -> None:
        settings, words, pick = self.settings, lineage.words, self.random.choice
        lineage.length += time
        for _ in self.events(time * lineage.paces[0] * settings.replacements * len(words)):
            (concept,) = self.random.choices(range(len(words)), self.rates)
            if self.random.random() < settings.borrowed:
                others = (other for other in self.living if other is not lineage)
                donor = pick(sorted(others, key=lambda other: abs(other.place - lineage.place))[:3])
                words[concept] = donor.words[concept]
            else:
                words[concept] = self.coin([sound for _ in range(10) for sound in pick(words).sounds])
        for _ in self.events(time * lineage.paces[1] * settings.sound_changes):
            sound = pick(pick(words).sounds)
            law = sound, pick(OUTCOMES[sound]), pick(ENVIRONMENTS)
            words[:] = [changed(word, *law) for word in words]
        for _ in self.events(time * settings.irregular * len(words)):
            concept = self.random.randrange(len(words))
            sound = pick(words[concept].sounds)
            words[concept] = changed(words[concept], sound, pick(OUTCOMES[sound]), "any")

    def write(self, path: Path) -> None:
        """The wordlist, and the tree beside it."""
        lines = ["ID\tDOCULECT\tCONCEPT\tTOKENS\tCOGID"]
        for lineage in sorted(self.living, key=lambda lineage: lineage.name):
            missing = min(self.settings.missing * self.random.expovariate(1), 0.9)
            for concept, word in enumerate(lineage.words):
                if self.random.random() >= missing:
                    tokens = " ".join(sound + MARKS[word.cognate % self.settings.variants] for sound in word.sounds)
                    lines.append(f"{len(lines)}\t{lineage.name}\tc{concept}\t{tokens}\t{word.cognate}")
        path.write_text("\n".join(lines) + "\n", "utf-8")
        path.with_suffix(".nwk").write_text(self.root.newick() + ";\n", "utf-8")


def changed(word: Word, sound: str, outcome: str, environment: str) -> Word:
    """The word after a sound law; it keeps at least two sounds."""
    if sound not in word.sounds:
        return word
    padded = ("#", *word.sounds, "#")

    def applies(k: int) -> bool:
        before, after = padded[k - 1], padded[k + 1]
        holds = (True, before == "#", after == "#", "#" not in (before, after), after in FRONT, after in CONSONANTS)
        return padded[k] == sound and holds[ENVIRONMENTS.index(environment)]

    sounds = tuple(new for k in range(1, len(padded) - 1) if (new := outcome if applies(k) else padded[k]) != "-")
    return Word(word.cognate, sounds) if len(sounds) >= 2 else word


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", type=Path)
    for name, kind in Settings.__annotations__.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=kind, default=getattr(Settings, name))
    arguments = vars(parser.parse_args())
    output = arguments.pop("output")
    if arguments["languages"] < 2 or arguments["concepts"] < 1:
        parser.error("a family needs at least two languages and one concept")
    if not (1 <= arguments["length"] <= 15 and 1 <= arguments["variants"] <= len(MARKS)):
        parser.error(f"the length is from 1 to 15, and the variants from 1 to {len(MARKS)}")
    Family(Settings(**arguments)).write(output)


if __name__ == "__main__":
    main()
