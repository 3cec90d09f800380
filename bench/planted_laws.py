"""Plant sound laws in real words, and measure how many of them `find_laws` recovers.

    python bench/planted_laws.py FOLDER [--words N] [--rounds N] [--verbose]

FOLDER holds wordlists. In each round one language of each gives the parent words, and up to five laws drawn from
`PATTERNS` give the daughter words; 4% of the sounds that should change do not. F compares the words that have a law's
sound in its environment with those that the best law found lists, as examples or as exceptions.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple, TypeAlias

import etymon
from etymon.phonetics import Sound, describe
from etymon.wordlist import GAP

IRREGULAR = 0.04
FEWEST_WORDS = 10
LAWS = 5

Sounds: TypeAlias = Sequence[Sound]
Test: TypeAlias = Callable[[Sounds], bool]
"""Asked of the sounds on one side, the nearest first."""


def anything(_: Sounds) -> bool:
    return True


def edge(side: Sounds) -> bool:
    return not side


def near(*words: str) -> Test:
    """The nearest sound has all these words in its description."""
    return lambda side: bool(side) and set(words) <= {side[0].type, *side[0].description.replace("near-", "").split()}


def far(*words: str) -> Test:
    """So has the nearest vowel."""
    return lambda side: near(*words)([sound for sound in side if sound.type == "vowel"])


def coda(side: Sounds) -> bool:
    return edge(side) or near("consonant")(side)


class Pattern(NamedTuple):
    name: str
    changes: str  # source and target, parted by >
    left: Test
    right: Test


V, C = near("vowel"), near("consonant")
PATTERNS = (
    Pattern("voicing between vowels", "p>b t>d k>g", V, V),
    Pattern("lenition after vowels", "b>β d>ð g>ɣ", V, anything),
    Pattern("final devoicing", "b>p d>t g>k z>s", anything, edge),
    Pattern("voicing after nasals", "p>b t>d k>g", near("nasal"), anything),
    Pattern("palatalisation", "k>tʃ g>dʒ", anything, near("front", "vowel")),
    Pattern("assibilation", "t>s", anything, near("close", "vowel")),
    Pattern("rhotacism", "s>r", V, V),
    Pattern("debuccalisation", "s>h", edge, V),
    Pattern("initial, before back vowels", "k>q", edge, near("back")),
    Pattern("vocalisation", "l>w", V, coda),
    Pattern("vocalisation to a vowel", "l>u r>a", V, C),
    Pattern("glottalling", "t>ʔ p>ʔ k>ʔ", V, coda),
    Pattern("assimilation", "k>t p>t s>t", anything, near("alveolar", "stop")),
    Pattern("nasals to stops", "m>b n>d", edge, anything),
    Pattern("rounding after labials", "a>o ɑ>o i>y", near("bilabial"), anything),
    Pattern("final raising", "a>i ɑ>i", anything, edge),
    Pattern("dissimilation", "r>l", lambda side: any(sound.manner == "trill" for sound in side), anything),
    Pattern("syncope", "i>- u>- e>-", lambda side: C(side) and V(side[1:]), lambda side: C(side) and V(side[1:])),
    Pattern("loss of nasals before stops", "n>- m>- ŋ>-", anything, near("stop")),
    Pattern("hiatus", "->j", V, V),
    Pattern("umlaut", "a>e ɑ>æ u>y o>ø", anything, far("close", "front")),
    Pattern("harmony", "i>ɯ e>ɤ", far("back"), anything),
    Pattern("rounding harmony", "a>ɔ", far("rounded"), anything),
    Pattern("raising before nasals", "o>u e>i", anything, near("nasal")),
    Pattern("reduction", "a>ə ɑ>ə o>ə e>ə", far(), anything),
    Pattern("open syllables", "a>aː i>iː", anything, lambda side: C(side) and V(side[1:])),
    Pattern("apocope", "a>- e>- i>- o>- u>-", far(), edge),
    Pattern("loss of final nasals", "n>- m>-", anything, edge),
    Pattern("loss before consonants", "r>-", anything, C),
    Pattern("loss between vowels", "k>-", V, V),
    Pattern("initial loss", "h>- w>- j>-", edge, anything),
    Pattern("prothesis", "->e", edge, near("sibilant")),
    Pattern("glottal onset", "->ʔ", edge, V),
    Pattern("paragoge", "->ə", near("stop"), edge),
    Pattern("anaptyxis", "->ə", near("trill"), C),
)


def targets(pattern: Pattern, word: Sounds) -> dict[int, tuple[str, str]]:
    """What a pattern changes in a word, by slot: sound k is slot 2k + 1, and the even slots lie between sounds."""
    changes = dict(change.split(">") for change in pattern.changes.split())
    slots = ((slot, word[slot // 2].text if slot % 2 else GAP) for slot in range(2 * len(word) + 1))
    return {
        slot: (sound, changes[sound])
        for slot, sound in slots
        if sound in changes and pattern.left(word[: slot // 2][::-1]) and pattern.right(word[(slot + 1) // 2 :])
    }


def plant(words: list[Sounds], rng: random.Random) -> tuple[etymon.Wordlist, dict[tuple[str, str, str], set[str]]]:
    """The parent and daughter words, and the sets that each (pattern, source, target) applies to."""
    daughters = [[text for sound in word for text in (GAP, sound.text)] + [GAP] for word in words]
    truth: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    used: set[tuple[int, int]] = set()
    for pattern in rng.sample(PATTERNS, len(PATTERNS)):
        found = [(k, slot, change) for k, word in enumerate(words) for slot, change in targets(pattern, word).items()]
        clash = {key[1:] for key in truth} & {change for _, _, change in found} or used & {f[:2] for f in found}
        if clash or len(found) < FEWEST_WORDS or len({name for name, _, _ in truth}) == LAWS:
            continue
        for k, slot, (source, target) in found:
            used |= {(k, slot + step) for step in ((0,) if slot % 2 else (-1, 0, 1))}  # or it would be a substitution
            truth[pattern.name, source, target].add(str(k))
            daughters[k][slot] = target if rng.random() > IRREGULAR else source
    forms = []
    for k, (word, daughter) in enumerate(zip(words, daughters, strict=True)):
        for language, row in (("A", [sound.text for sound in word]), ("B", daughter)):
            if segments := tuple(text for text in row if text != GAP):
                sets = (etymon.Membership(str(k), 0, len(segments)),)
                forms.append(etymon.Form(f"{language}{k}", language, segments, sets))
    return etymon.Wordlist(("A", "B"), tuple(forms)), truth


def shuffled(wordlist: etymon.Wordlist, rng: random.Random) -> etymon.Wordlist:
    """The same words, with the daughters dealt out among the sets at random."""
    daughters = [form for form in wordlist.forms if form.language == "B"]
    dealt = (
        form._replace(sets=(form.sets[0]._replace(set=other.sets[0].set),))
        for form, other in zip(daughters, rng.sample(daughters, len(daughters)), strict=True)
    )
    return etymon.Wordlist(wordlist.languages, (*(form for form in wordlist.forms if form.language == "A"), *dealt))


def parent_words(wordlist: etymon.Wordlist, count: int, rng: random.Random) -> list[Sounds]:
    """Different words without tones or breaks, from as few languages as will give so many."""
    rank = {language: rng.random() for language in wordlist.languages}
    different = dict.fromkeys(form.segments for form in sorted(wordlist.forms, key=lambda form: rank[form.language]))
    words: list[Sounds] = [[describe(sound, wordlist.transcription) for sound in word] for word in different]
    return [word for word in words if len(word) > 2 and {s.type for s in word} == {"consonant", "vowel"}][:count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--words", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--verbose", action="store_true", help="print the laws of each round with an F below 0.9")
    args = parser.parse_args()
    scores, extra, by_chance = defaultdict(list), Counter[int](), 0
    for path in sorted(args.folder.glob("*.tsv")):
        family = etymon.read(path)
        for seed in range(args.rounds):
            rng = random.Random(f"{path.stem} {seed}")
            wordlist, truth = plant(parent_words(family, args.words, rng), rng)
            if not truth:
                continue
            found = etymon.find_laws(wordlist, "A", "B", jobs=1)
            by_chance += len(etymon.find_laws(shuffled(wordlist, rng), "A", "B", jobs=1).laws)
            rules = [rule for law in found.laws for rule in law.rules + law.parts]
            missed = []
            for (name, *change), sets in truth.items():
                covers = ({w.set for w in (*r.examples, *r.exceptions)} for r in rules if list(r[:2]) == change)
                score = max((2 * len(sets & cover) / (len(sets) + len(cover)) for cover in covers), default=0.0)
                if len(sets) >= FEWEST_WORDS:
                    scores[name].append(score)
                    missed += [f"{name} {'>'.join(change)} in {len(sets)}: {score:.2f}"] * (score < 0.9)
            planted = {key[1:] for key in truth}
            others = [law for law in found.conditioned if not planted & {r[:2] for r in law.rules + law.parts}]
            extra[len(others)] += 1
            if args.verbose and (missed or others):
                print(path.stem, seed, missed, "not planted:", others, *found.conditioned, sep="\n    ")
    for name, values in sorted(scores.items()):
        print(f"{name:30} F {mean(values):.3f} over {len(values)}")
    print(f"mean F {mean(score for values in scores.values() for score in values):.3f}")
    print("rounds by their conditioned laws that were not planted:", dict(sorted(extra.items())))
    print("laws found in all rounds with the daughters shuffled:", by_chance)


if __name__ == "__main__":
    main()
