"""Time and memory of reading generated wordlists of up to 350,000 forms: `python bench/reading.py FOLDER`."""

import random
import sys
from pathlib import Path

from timing import measure

SOUNDS = "p t k b d g m n ŋ s ʃ l r w j kʰ tʃ a e i o u aː ə ɛ ɔ"
CONCEPTS, SETS_PER_CONCEPT = 175, 40
READ = """
import sys, time, etymon
wordlist = etymon.read(sys.argv[1])
assert len(wordlist.forms) == int(sys.argv[2]) and all(form.sets for form in wordlist.forms)
print(time.process_time())
"""


def generate(path: Path, forms: int, column: str) -> None:
    """A LingPy wordlist of random words, segmented if `column` is TOKENS."""
    rng, sounds = random.Random(1), SOUNDS.split()
    with path.open("w", encoding="utf-8") as file:
        file.write(f"ID\tDOCULECT\tCONCEPT\t{column}\tCOGID\n")
        for n in range(forms):
            language, concept = divmod(n, CONCEPTS)
            word = (" " if column == "TOKENS" else "").join(rng.choices(sounds, k=rng.randint(3, 9)))
            number = concept * SETS_PER_CONCEPT + rng.randint(1, SETS_PER_CONCEPT)
            file.write(f"{n + 1}\tL{language}\tconcept {concept}\t{word}\t{number}\n")


def report(path: Path, forms: int) -> None:
    """Read in a process of its own, so that the figures include the imports."""
    usage = measure([sys.executable, "-c", READ, path, forms])
    print(f"{path.name:20} {usage.seconds:.2f} s ({float(usage.stdout):.2f} s of CPU), {usage.megabytes:.0f} MB")


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for forms, column in ((87_500, "TOKENS"), (175_000, "TOKENS"), (350_000, "TOKENS"), (350_000, "IPA")):
        path = folder / f"{column.lower()}-{forms}.tsv"
        generate(path, forms, column)
        report(path, forms)
    convert = ["convert", str(folder / "tokens-350000.tsv"), "-o", str(folder / "cldf-350000")]
    measure([sys.executable, "-m", "etymon", *convert])
    report(folder / "cldf-350000", 350_000)


if __name__ == "__main__":
    main()
