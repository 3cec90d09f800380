"""The verdict on each word of languages that are all compared with each other."""

from collections.abc import Sequence

import numpy as np

from etymon import _core
from etymon.tasks.loans.evidence import Evidence
from etymon.tasks.loans.layers import Placed
from etymon.tasks.loans.matches import Matches, Values
from etymon.tasks.loans.reasons import Reasons
from etymon.tasks.loans.result import LEAST_LISTED, Loan
from etymon.tasks.loans.weighing import fitted_networks, weigh
from etymon.wordlist import GAP, Form

NOT_COMPARED = "not compared"

_POSSIBLE = 0.1  # below this probability no source is named


def verdicts(evidence: Evidence, donors: Sequence[str]) -> list[Placed]:
    """One for each form of the wordlist."""
    m, kin = evidence.matches, evidence.relatives
    places, sounds = {name: k for k, name in enumerate(m.names)}, dict(enumerate(m.sounds)) | {_core.GAP: GAP}
    chances, found = weigh(evidence, fitted_networks(), [places[name] for name in donors])
    chances = np.where(m.marked, 1, chances.astype(np.float64).round(3).clip(max=0.999)).tolist()
    sources = _with_marked_donors(m, found.sources)
    reasons = Reasons(evidence, sources, found)
    forms, glosses, words = m.wordlist.forms, m.wordlist.set_glosses, np.full(len(m.wordlist.forms), -1)
    words[m.forms] = np.arange(len(m.forms))

    def verdict(form: Form, word: int) -> Placed:
        gloss = form.concept or form.gloss or (glosses.get(form.sets[0].set, "") if form.sets else "")
        if word < 0:
            reason = "marked as a loan" if form.loan else NOT_COMPARED
            return Placed(Loan(form, float(form.loan), form.donor, None, gloss, reason), form.donor)
        chance, source = chances[word], int(sources[word])
        if chance < _POSSIBLE:
            return Placed(Loan(form, chance, "", None, gloss, reasons.against(word)))
        other = forms[m.forms[source]] if source >= 0 else None
        donor = form.donor or (other.language if other else "")
        loan = Loan(form, chance, donor, other, gloss, "marked as a loan; " * form.loan + reasons.of(word))
        if chance < LEAST_LISTED:
            return Placed(loan)
        if donor in places and kin.foreign[places[form.language], places[donor]]:
            # The languages of another group seldom differ enough to tell which of them lent a word.
            donor = m.names[kin.leaves[kin.group[places[donor]]][0]]
        columns = m.copies.columns(word, source) if other else []
        return Placed(loan, donor, [(sounds[a], sounds[b]) for a, b in columns])

    return list(map(verdict, forms, words.tolist()))


def _with_marked_donors(matches: Matches, sources: Values) -> Values:
    """The source of a loan is of the donor that the data names, if that is one of its languages."""
    sources, places = sources.copy(), {name: k for k, name in enumerate(matches.names)}
    for word in np.flatnonzero(matches.marked):
        donor = places.get(matches.wordlist.forms[matches.forms[word]].donor, -1)
        if donor >= 0 and (sources[word] < 0 or matches.languages[sources[word]] != donor):
            sources[word] = matches.word[donor, word] if matches.likeness[donor, word] > 0 else -1
    return sources
