"""What a language's main donor says of the words that match none of its words of the same meaning."""

import numpy as np

from etymon import _core
from etymon.parallel import run_all
from etymon.tasks.cognates.candidates import Floats, Ints
from etymon.tasks.loans.evidence import Evidence
from etymon.tasks.loans.matches import Values


def other_meanings(evidence: Evidence, donors: Values) -> tuple[Ints, Floats]:
    """Each word's nearest word of any meaning in its language's donor, if that is not -1, and how well it fits."""
    m = evidence.matches
    sources, saved = np.full(len(m.forms), -1, np.int32), np.zeros(len(m.forms), np.float32)

    def search(language: int) -> None:
        sources[m.members[language]] = m.copies.nearest(m.members[language], int(donors[language]))

    run_all(search, np.flatnonzero(donors >= 0).tolist(), jobs=m.jobs)
    words = np.flatnonzero(sources >= 0)
    # Naming one of the donor's words costs about log2 of their number.
    bits = evidence.bits[words] - np.log2(m.sizes[m.languages[sources[words]]])
    saved[words] = np.log1p(np.maximum(bits - 1.5 * m.copies.costs(words, sources[words]), 0))
    return sources, saved


def donor_shapes(evidence: Evidence, donors: Values, shares: Values) -> Floats:
    """The bits saved by coding each word like its language's loans, with all the donor's words taken for such."""
    m = evidence.matches
    if (donors < 0).all():
        return np.zeros(len(shares), np.float32)
    likeness = m.prior.match - m.prior.match.diagonal() / 2
    sounds, lengths, languages = [m.corpus.sounds], [m.corpus.lengths], [m.languages]
    owners = np.repeat(m.languages, lengths[0])
    for language in np.flatnonzero(donors >= 0):
        own = np.unique(sounds[0][owners == language])
        sounds.append(own[likeness[:, own].argmax(axis=1)][sounds[0][owners == donors[language]]])
        lengths.append(lengths[0][m.members[donors[language]]])
        languages.append(np.full(len(lengths[-1]), language, np.int32))
    size = sum(map(len, lengths))
    none = np.full(size, -1, np.int32)
    corpus = _core.Corpus(
        np.concatenate(sounds), np.concatenate(lengths), np.concatenate(languages), none, none, len(m.names)
    )
    found = m.shapes(np.pad(shares, (0, size - len(shares)), constant_values=1), corpus)
    return m.centred(found[: len(shares), 1]) * (donors >= 0)[m.languages]
