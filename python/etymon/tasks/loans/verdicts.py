"""The verdict on each word of languages that are all compared with each other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.tasks.loans.evidence import Evidence
from etymon.tasks.loans.layers import Columns
from etymon.tasks.loans.matches import Matches, Values
from etymon.tasks.loans.reasons import Reasons
from etymon.tasks.loans.result import LEAST_LISTED
from etymon.tasks.loans.weighing import fitted_networks, weigh
from etymon.wordlist import GAP

NOT_COMPARED = "not compared"

_POSSIBLE = 0.1  # below this probability no source is named


class Verdicts(NamedTuple):
    """What was found for some forms of a wordlist, in plain values that can travel and be saved.

    Attributes:
        suspects: For each that may be a loan: its place among them, its donor, the id of its source if it has one,
            and what places it in a layer.
    """

    chances: list[float]
    reasons: list[str]
    suspects: list[tuple[int, str, str | None, str, Columns]]


def verdicts(evidence: Evidence, donors: Sequence[str], asked: Values) -> Verdicts:
    """For the forms at these places of the wordlist."""
    m, kin = evidence.matches, evidence.relatives
    places, sounds = {name: k for k, name in enumerate(m.names)}, dict(enumerate(m.sounds)) | {_core.GAP: GAP}
    chances, found = weigh(evidence, fitted_networks(), [places[name] for name in donors])
    chances = np.where(m.marked, 1, chances.astype(np.float64).round(3).clip(max=0.999))
    sources = _with_marked_donors(m, found.sources)
    reasons = Reasons(evidence, sources, found)
    forms, words = m.wordlist.forms, np.full(len(m.wordlist.forms), -1)
    words[m.forms] = np.arange(len(m.forms))
    words, against = words[asked], [*reasons.against(), NOT_COMPARED]
    own = np.append(chances, 0)[words]
    result = Verdicts(own.tolist(), [against[word] for word in words.tolist()], [])
    for place in np.flatnonzero((own >= _POSSIBLE) | (words < 0)).tolist():
        form, word = forms[asked[place]], int(words[place])
        if word < 0:
            result.chances[place] = float(form.loan)
            result.reasons[place] = "marked as a loan" if form.loan else NOT_COMPARED
            result.suspects.append((place, form.donor, None, form.donor, ()))
            continue
        other = forms[m.forms[source]] if (source := int(sources[word])) >= 0 else None
        origin = donor = form.donor or (other.language if other else "")
        result.reasons[place] = "marked as a loan; " * form.loan + reasons.of(word)
        if donor in places and kin.foreign[places[form.language], places[donor]]:
            # The languages of another group seldom differ enough to tell which of them lent a word.
            origin = m.names[kin.leaves[kin.group[places[donor]]][0]]
        columns = m.copies.columns(word, source) if other and own[place] >= LEAST_LISTED else []
        spelt = [(sounds[a], sounds[b]) for a, b in columns]
        result.suspects.append((place, donor, other.id if other else None, origin, spelt))
    return result


def _with_marked_donors(matches: Matches, sources: Values) -> Values:
    """The source of a loan is of the donor that the data names, if that is one of its languages."""
    sources, places = sources.copy(), {name: k for k, name in enumerate(matches.names)}
    for word in np.flatnonzero(matches.marked):
        donor = places.get(matches.wordlist.forms[matches.forms[word]].donor, -1)
        if donor >= 0 and (sources[word] < 0 or matches.languages[sources[word]] != donor):
            own = matches.of(slice(word, word + 1))
            alike = (matches.donors[own] == donor) & (matches.likeness[own] > 0)
            sources[word] = matches.sources[own][alike].max(initial=-1)
    return sources
