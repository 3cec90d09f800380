"""Time every feature through the command line and through Python, with peak memory.

    python bench/run.py [WORDLIST ...] [--only FEATURE] [--simulated NAME] [--against PROGRAM]

Each feature runs on simulated families (small, medium, and the medium one with ten times the concepts, languages, word
length or sounds) and on each real WORDLIST, which needs concepts and cognate sets. "command" is the whole process.
"call" is the function alone, once the wordlist is read and the modules are imported; for `read` it is the reading.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable, Sized
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar

import etymon
from etymon import Wordlist
from simulate import Family, Settings
from timing import Usage, measure

P = ParamSpec("P")
R = TypeVar("R")

SIMULATED = {
    "small": Settings(languages=8, concepts=100),
    "medium": Settings(languages=30, concepts=200),
    "concepts": Settings(languages=30, concepts=2000),
    "languages": Settings(languages=300, concepts=200),
    "length": Settings(languages=30, concepts=200, length=10),
    "sounds": Settings(languages=30, concepts=200, variants=10),
}


class Feature(NamedTuple):
    """A command's words after DATA, with A and B for two languages; and the same work as a call that gives results."""

    arguments: str
    call: Callable[[Wordlist, str, str], Sized]
    output: str = "out.tsv"


def analyze_whole(wordlist: Wordlist) -> Sized:
    """With what a reconstruction works out only when it is asked."""
    found = etymon.analyze(wordlist)
    return (
        [*found.reconstruction.table_rows(), *found.reconstruction.change_rows()]
        if found.reconstruction
        else found.laws
    )


FEATURES = {
    "read": Feature("convert", lambda w, a, b: etymon.read(w.source).forms),
    "check": Feature("check", lambda w, a, b: etymon.check(w).rows(), ""),
    "fit": Feature("fit A B", lambda w, a, b: etymon.fit(w, a, b).alignments),
    "context": Feature("fit A B --model context", lambda w, a, b: etymon.fit(w, a, b, model="context").alignments),
    "align": Feature("align", lambda w, a, b: etymon.align(w).sets),
    "laws": Feature("laws A B", lambda w, a, b: etymon.find_laws(w, a, b).laws),
    "changes": Feature("changes A B", lambda w, a, b: str(etymon.find_changes(w, a, b).rules), "out.txt"),
    "reconstruct": Feature("reconstruct", lambda w, a, b: etymon.reconstruct(w).forms),
    "loans": Feature("loans", lambda w, a, b: etymon.find_loans(w).entries),
    "doubts": Feature("doubts", lambda w, a, b: etymon.rank_doubts(w).entries),
    "predict": Feature("predict --language A", lambda w, a, b: etymon.predict(w, languages=[a]).answers),
    "cognates": Feature("cognates", lambda w, a, b: etymon.find_cognates(w).confidence),
    "lookalikes": Feature("lookalikes A B", lambda w, a, b: etymon.lookalikes(w, a, b).rows()),
    "ncd": Feature("distances --measure ncd", lambda w, a, b: etymon.measure_distances(w, measure="ncd")),
    "related": Feature("related", lambda w, a, b: etymon.find_families(w).links),
    "tree": Feature("tree", lambda w, a, b: etymon.build_tree(w).names, "out.nwk"),
    "network": Feature("network", lambda w, a, b: etymon.build_network(w).splits, "out.nex"),
    "analyze": Feature("analyze", lambda w, a, b: analyze_whole(w), "results"),
}


def time_call(name: str, path: Path) -> float:
    """The seconds of one call. A first call on the embedded example pays for the imports."""
    example = etymon.read_example()
    forms = tuple(form._replace(concept=form.sets[0].set) for form in example.forms[:200])
    source = str(Path(etymon.__file__).with_name("data") / "uralic.tsv")
    FEATURES[name].call(Wordlist(example.languages, forms, source=source), *example.languages[:2])
    wordlist = etymon.read(path)
    start = time.perf_counter()
    result = FEATURES[name].call(wordlist, *wordlist.languages[:2])
    seconds = time.perf_counter() - start
    if not len(result):
        raise SystemExit(f"{name} found nothing in {path}")
    return seconds


def aside(work: Callable[P, R], *arguments: P.args, **named: P.kwargs) -> R:
    """Do it in another process. This one must stay small, since a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(work, *arguments, **named).result()


def outline(path: Path) -> tuple[int, tuple[str, ...]]:
    wordlist = etymon.read(path)
    return len(wordlist.forms), wordlist.languages


def simulate(settings: Settings, path: Path) -> None:
    Family(settings).write(path)


def run(command: list[object], output: str) -> Usage:
    with tempfile.TemporaryDirectory() as folder:
        return measure([*command, "-o", Path(folder, output)] if output else command)


def table(label: str, path: Path, names: list[str], against: str | None) -> None:
    words, languages = aside(outline, path)
    pair = dict(zip("AB", languages, strict=False))
    print(f"\n{label}: {words:,} words of {len(languages)} languages")
    print(f"{'':12}{'command, s':>12}{'CPU':>7}{'MB':>7}", end="")
    print(f"{'other, s':>10}{'CPU':>7}{'MB':>7}" if against else f"{'call, s':>10}{'MB':>7}")
    for name in names:
        command, *rest = (pair.get(word, word) for word in FEATURES[name].arguments.split())

        whole = run([sys.executable, "-m", "etymon", command, path, *rest], FEATURES[name].output)
        print(f"{name:12}{whole.seconds:12.2f}{whole.processor_seconds:7.2f}{whole.megabytes:7.0f}", end="")
        if not against:
            call = measure([sys.executable, __file__, "--call", name, path])
            print(f"{float(call.stdout):10.3f}{call.megabytes:7.0f}", end="")
        elif f"  {command} " in measure([against, "--help"]).stdout:
            other = run([against, command, path, *rest], FEATURES[name].output)
            print(f"{other.seconds:10.2f}{other.processor_seconds:7.2f}{other.megabytes:7.0f}", end="")
        print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wordlists", nargs="*", type=Path, metavar="WORDLIST")
    parser.add_argument("--only", action="append", choices=FEATURES, help="repeatable")
    parser.add_argument("--simulated", action="append", choices=[*SIMULATED, "none"], help="repeatable")
    parser.add_argument("--against", metavar="PROGRAM", help="another etymon to time, in place of the calls")
    parser.add_argument("--call", choices=FEATURES, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.call:
        print(time_call(arguments.call, *arguments.wordlists))
        return
    print(f"etymon --help: {min(measure([sys.executable, '-m', 'etymon', '--help']).seconds for _ in range(5)):.3f} s")
    names = arguments.only or list(FEATURES)
    with tempfile.TemporaryDirectory() as folder:
        for label, settings in SIMULATED.items():
            if label in (arguments.simulated or SIMULATED):
                aside(simulate, settings, path := Path(folder, "simulated.tsv"))
                table(label, path, names, arguments.against)
        for path in arguments.wordlists:
            table(path.name, path, names, arguments.against)


if __name__ == "__main__":
    main()
