"""The sound features against CLTS's descriptions, StarLing's inventory and UraLex's two transcriptions."""

import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from etymon.phonetics import Sound, describe, feature_table, segment
from tables import Table

# CLTS's words in this project's; a word that maps to nothing is implied by the others.
WORDS = {
    "consonant": "", "mid-long": "half-long", "flat": "level", "short": "level",
    "with-sibilant-release": "sibilant-release",
} | {f"with-{tone}_tone": f"{tone}-tone" for tone in ("high", "mid", "low", "rising", "falling")}  # fmt: skip
PHRASES = {
    "sibilant fricative": "sibilant",
    "sibilant affricate": "affricate",
    "lateral approximant": "lateral",
}


def records(path: Path, delimiter: str = "\t") -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(filter(str.strip, file), delimiter=delimiter))


def agrees(sound: Sound, name: str) -> bool:
    """Whether every word of the CLTS name is in the description, and no other."""
    if name.startswith("from "):
        parts = name.removeprefix("from ").rsplit(" ", 1)[0].split(" to ")
        kind = " vowel" if name.endswith("diphthong") else ""
        return len(parts) == len(sound.parts) and all(
            agrees(ours, theirs + kind) for ours, theirs in zip(sound.parts, parts, strict=True)
        )
    for phrase, ours in PHRASES.items():
        name = name.replace(phrase, ours)
    words = [WORDS.get(word, word) for word in name.split()]
    if "devoiced" in words:
        words = ["voiceless" if word == "voiced" else word for word in words]
    if words[-1] == "tone":
        pitches = [word.split("-", 1)[1] for word in words[1:-1]]
        shapes = ("dipping", "peaking") if words[0] == "contour" else (words[0],)
        return sound.description in [f"{shape} tone {' to '.join(pitches)}" for shape in shapes]
    return set(words) - {""} == set(sound.description.split())


def clts(data: Path) -> tuple[int, int]:
    rows = records(data / "sounds.tsv")
    wrong = [row for row in rows if not agrees(describe(row["SEGMENT"]), row["CLTS_NAME"])]
    return sum(int(row["COUNT"]) for row in rows), sum(int(row["COUNT"]) for row in wrong)


def starling(data: Path) -> tuple[int, int]:
    cells = (
        cell for row in records(data / "uralic/starling.tsv") for key, cell in row.items() if key not in ("ID", None)
    )
    counts = Counter(sound for cell in cells if cell for sound in segment(cell, "upa"))
    return counts.total(), sum(n for sound, n in counts.items() if describe(sound, "upa").type == "unknown")


def uralex(data: Path) -> tuple[int, int]:
    pairs: Counter[tuple[str, str]] = Counter()
    for row in records(data / "cldf/uralex/forms.csv", ","):
        for upa, ipa in zip(row["item_UPA"].split(","), row["item_IPA"].split(","), strict=False):
            first, second = segment(upa, "upa"), segment(ipa, "ipa")
            if len(first) == len(second):
                pairs.update(zip(first, second, strict=True))
    pairs = Counter({pair: n for pair, n in pairs.items() if describe(pair[1]).type != "boundary"})
    rows = zip(
        feature_table([upa for upa, _ in pairs], "upa").matrix.tolist(),
        feature_table([ipa for _, ipa in pairs], "ipa").matrix.tolist(),
        strict=True,
    )
    return pairs.total(), sum(pairs[pair] for pair, (a, b) in zip(pairs, rows, strict=True) if a != b)


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    found = {"Described as in CLTS": clts(data), "Known, in StarLing": starling(data), "UPA as IPA": uralex(data)}
    rows = [(name, f"{tokens:,}", f"{1 - wrong / tokens:.2%}") for name, (tokens, wrong) in found.items()]
    yield Table(["Sounds", "Tokens", "Share"], rows, means=False)
