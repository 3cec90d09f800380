"""Read the nouns of Princeton WordNet from its database files."""

from pathlib import Path

from etymon.errors import InputError
from etymon.io.output import PathLike
from etymon.recipes import recorded

DEBIAN_WORDNET = Path("/usr/share/wordnet")
_FILES = ("index.noun", "data.noun", "noun.exc", "index.verb", "index.adj", "index.adv")
_PLURALS = (
    (b"s", b""), (b"ses", b"s"), (b"xes", b"x"), (b"zes", b"z"), (b"ches", b"ch"), (b"shes", b"sh"), (b"men", b"man"),
    (b"ies", b"y"),
)  # fmt: skip
_REMEDY = "name the folder of WordNet's database files, such as the one that Debian's wordnet-base installs"


class WordNet:
    """Noun synsets and their links. A synset's id is its byte offset in data.noun, which is parsed on demand."""

    def __init__(self, folder: PathLike) -> None:
        self.files = tuple(Path(folder) / name for name in _FILES)
        try:
            index, self._data, exceptions, *others = (file.read_bytes() for file in self.files)
        except OSError as error:
            raise InputError(f"cannot read: {error.strerror}", _REMEDY, error.filename) from error
        self._index, self._irregular = _entries(index), _entries(exceptions)
        self._not_nouns = {word for other in others for word in _entries(other)}
        if not self._index:
            raise InputError("the index lists no nouns", _REMEDY, self.files[0])

    def noun(self, word: str) -> str | None:
        lemmas = self._lemmas(word)
        if lemmas:
            return lemmas[0].decode(errors="replace")
        return None if word.encode(errors="replace") in self._not_nouns else word

    def senses(self, term: str) -> frozenset[int]:
        found: set[int] = set()
        for lemma in self._lemmas(term):
            try:
                fields = self._index[lemma].split()  # the part of speech, the number of synsets, ..., their offsets
                found.update(map(int, fields[-int(fields[1]) :]))
            except (ValueError, IndexError):
                raise InputError(f"the entry for {term!r} is damaged", _REMEDY, self.files[0]) from None
        return frozenset(found)

    def hypernyms(self, term: str) -> frozenset[int]:
        found: set[int] = set()
        fresh = self.senses(term)
        while fresh := self._linked(fresh, b"@") - found:
            found |= fresh
        return frozenset(found)

    def wholes(self, term: str) -> frozenset[int]:
        return self._linked(self.senses(term), b"#")

    def _lemmas(self, term: str) -> list[bytes]:
        """The nouns that a term can be: its irregular singulars, its regular ones, and itself."""
        own = term.replace(" ", "_").encode(errors="replace")
        plural = len(own) > 3 and not own.endswith(b"ss")  # "gas" and "boss" are no plurals of "Ga" and "Bos"
        regular = [
            own.removesuffix(ending) + singular for ending, singular in _PLURALS if plural and own.endswith(ending)
        ]
        return [lemma for lemma in [*self._irregular.get(own, b"").split(), *regular, own] if lemma in self._index]

    def _linked(self, synsets: frozenset[int], symbol: bytes) -> frozenset[int]:
        found = set()
        for offset in synsets:
            # The offset, two fields, the number of words in hex, two fields a word, the number of links, four a link.
            fields = self._data[offset : self._data.find(b"|", offset)].split()
            try:
                if int(fields[0]) != offset:
                    raise ValueError(offset)
                links = fields[5 + 2 * int(fields[3], 16) :]
                found |= {int(links[k + 1]) for k in range(0, len(links), 4) if links[k].startswith(symbol)}
            except (ValueError, IndexError):
                raise InputError(f"there is no synset at byte {offset}", _REMEDY, self.files[1]) from None
        return frozenset(found)


def _entries(data: bytes) -> dict[bytes, bytes]:
    """The rest of each line by its first field. The licence's lines start with a space, so have none."""
    return {word: rest for word, _, rest in (line.partition(b" ") for line in data.splitlines()) if word}


@recorded
def read_wordnet(folder: PathLike | None = None) -> WordNet | None:
    """WordNet from `folder`. With no folder, Debian's ``wordnet-base``, or None if that is not installed."""
    if folder is None:
        return WordNet(DEBIAN_WORDNET) if (DEBIAN_WORDNET / _FILES[0]).exists() else None
    return WordNet(folder)
