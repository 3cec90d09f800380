"""Found cognates as a wordlist file: the source's table with COGID, CONFIDENCE and, for morphemes, COGIDS."""

from dataclasses import replace

from etymon.io.layout.names import LONG, key
from etymon.io.output import PathLike
from etymon.io.wordlists.write import write_wordlist
from etymon.tasks.cognates.finding import Cognates
from etymon.wordlist import Note, Wordlist


def write_cognates(cognates: Cognates, path: PathLike) -> list[Note]:
    """Write the wordlist with its found sets. The source's own judgements stay, in columns named ``SOURCE_…``."""
    wordlist = _retire(cognates.wordlist)
    if cognates.partial:
        numbers: dict[str, str] = {}
        names = [form.sets[0].set if form.sets else "" for form in cognates.whole.forms]
        cells = [numbers.setdefault(name, str(len(numbers) + 1)) if name else "0" for name in names]
        blank = ("",) * len(wordlist.columns)
        wordlist = replace(
            wordlist,
            columns=(*wordlist.columns, "COGID"),
            forms=tuple(f._replace(cells=(*(f.cells or blank), c)) for f, c in zip(wordlist.forms, cells, strict=True)),
            wordless=tuple(form._replace(cells=(*(form.cells or blank), "0")) for form in wordlist.wordless),
            roles={**wordlist.roles, "cognates": "COGIDS"},
        )
    return write_wordlist(wordlist, path, columns={"CONFIDENCE": [f"{value:.3f}" for value in cognates.confidence]})


def _retire(wordlist: Wordlist) -> Wordlist:
    """Rename the columns that speak of the old sets, so that no reader takes them for the new ones'."""
    roles = ("cognates", "set names", "slices", "set gloss", "alignment")
    stale = {key(name) for role in roles for name in LONG[role].split()}
    columns = list(wordlist.columns)
    for place, name in enumerate(wordlist.columns):
        if key(name) in stale:
            while key(name) in map(key, columns):
                name = f"SOURCE_{name}"
            columns[place] = name
    left = {role: name for role, name in wordlist.roles.items() if role not in roles}
    return replace(wordlist, columns=tuple(columns), roles=left)
