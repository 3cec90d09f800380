"""The folder of public data: its files, which of them are of one family, and folds of whole families.

alignment/NAME.tsv   wordlists with a gold ALIGNMENT column
ancestors/NAME/      words.tsv with cognate sets, and proto.tsv with COGID and TOKENS; if a program has planted the
                     changes, also changes.txt and tree.nwk
cognates/NAME.tsv    wordlists with gold cognate sets
trees/NAME.tsv       more of them, each beside its reference tree NAME.nwk
doubts/NAME.tsv      wordlists with cognate sets, which need no concepts
loans/NAME.tsv       wordlists with a column LOAN: 1, 0, or empty where that is not known
reflexes/NAME/       {training,test,solutions}-{0.10,0.50}.tsv, as in SIGTYP 2022
search/NAME.tsv      tables of two languages
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import etymon

# A data set that is not listed is a family of its own. Sino-Tibetan and the gold alignments go by branch.
_RELATIVES = {
    "Austronesian": "austronesian abvdphilippines chuukic micronesian",
    "Bai": "allenbai bai",
    "Bodish": "abrahammonpa backstromnorthernpakistan dhakalsouthwesttibetic",
    "Indo-European": "indoeuropean iecor listsamplesize latin norse romance",
    "Japonic": "japanese hattorijaponic robbeetsjaponic",
    "Sinitic": "chinese sagartst wikihan",
    "Turkic": "savelyevturkic turkic",
    "Uralic": "obugrian starling uralex",
    "Uto-Aztecan": "aztecan davletshinaztecan utoaztecan",
}
_FAMILIES = {name: family for family, names in _RELATIVES.items() for name in names.split()}


def family(name: str) -> str:
    return _FAMILIES.get(name, name)


def files(data: Path, *patterns: str) -> dict[str, Path]:
    """The files or folders that match, by the names of their data sets."""
    found = {path.stem: path for pattern in patterns for path in sorted(data.glob(pattern))}
    if not found:
        raise SystemExit(f"{data} has no {' or '.join(patterns)}; see bench/training/data.py")
    return found


@cache
def read(path: Path) -> etymon.Wordlist:
    return etymon.read(path)


def folds(names: Iterable[str], count: int) -> list[set[str]]:
    """The families of these data sets in at most `count` groups, with about as many data sets in each."""
    sizes = Counter(map(family, sorted(names)))
    groups: list[set[str]] = [set() for _ in range(min(count, len(sizes)))]
    for name, _ in sizes.most_common():
        min(groups, key=lambda group: sum(sizes[member] for member in group)).add(name)
    return groups
