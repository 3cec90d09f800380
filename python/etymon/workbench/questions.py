"""The queue: what etymon has settled without being sure, each with the probability that it is right.

A question has a `key`, by which `settled` says that the user has answered it.
"""

from collections import Counter

from etymon.study import (
    CorrectWord,
    Decision,
    FixAlignment,
    MarkDoubt,
    MarkLoan,
    MoveWord,
    SplitSet,
    Study,
)
from etymon.study.naming import lexicon_of

SURE = 0.8
"""From this probability on, nothing is asked."""
_JUDGED_BITS = 4  # before its sounds are looked at, a word in a set is taken to be right by 16 to 1

Questions = list[dict[str, object]]


def _question(kind: str, key: str, sure: float, why: str, **about: object) -> dict[str, object]:
    return {"kind": kind, "key": key, "sure": round(sure, 4), "why": why, **about}


def sets(study: Study) -> Questions:
    """The words that etymon put into their sets."""
    if study.cognates is None:
        return []
    found = []
    wordlist = study.wordlist
    sizes = Counter(word.set for word in wordlist.encoded.words)
    for form, given, sure in zip(wordlist.forms, study.source.forms, study.cognates.confidence, strict=True):
        if sure < SURE and form.sets and not given.sets:
            name = max((own.set for own in form.sets), key=sizes.__getitem__)
            kind, did = ("word", "put it there") if sizes[name] > 1 else ("alone", "found none")
            why = f"etymon {did}, and is {sure:.0%} sure"
            found.append(_question(kind, f"word {form.id}", sure, why, set=name, word=form.id))
    return found


def words(study: Study) -> Questions:
    """The words that fit their sets badly."""
    found = []
    for doubt in study.doubts.entries:
        if (sure := 1 / (1 + 2 ** min(doubt.score - _JUDGED_BITS, 60))) >= SURE:
            break
        why = f"its cognates lead one to expect {''.join(doubt.expected)}: {doubt.reason}"
        name = doubt.word.form.id
        found.append(_question("word", f"word {name}", sure, why, set=doubt.word.set, word=name))
    return found


def alignments(study: Study) -> Questions:
    return [
        _question(
            "alignment", f"alignment {one.name}", sure, f"etymon is {sure:.0%} sure of the weakest column", set=one.name
        )
        for one in study.alignments.sets
        if (sure := min(one.confidence)) < SURE and len(one.words) > 1 and not all(one.fixed)
    ]


def loans(study: Study) -> Questions:
    """The likely loans that still count as inherited, since they are not sure."""
    return [
        _question(
            "loan",
            f"loan {loan.form.id}",
            1 - loan.probability,
            f"{loan.probability:.0%} likely: {loan.reason}",
            word=loan.form.id,
            donor=loan.donor,
        )
        for loan in study.loans.likely
        if not loan.sure
    ]


def forms(study: Study) -> Questions:
    """The proto-forms of the sets that go back to the root."""
    found = []
    for form in study.reconstruction.forms if study.reconstruction else ():
        if form.node == form.root and (sure := min(form.probabilities, default=1)) < SURE:
            others = " or ".join(f"*{''.join(word)}" for word in form.alternatives())
            why = f"etymon is {sure:.0%} sure of its weakest sound" + f"; it might be {others}" * bool(others)
            found.append(
                _question("proto-form", f"proto-form {form.set}", sure, why, set=form.set, sounds=form.segments)
            )
    return found


def groups(study: Study) -> Questions:
    tree, found = study.tree, []
    for node, sure in enumerate(tree.support):
        if sure is not None and sure < SURE and len(tree.names) <= node < tree.root:
            languages, why = tree.languages(node), f"{sure:.0%} of the resampled wordlists have this group"
            found.append(_question("clade", _group(languages), sure, why, languages=languages))
    return found


def _group(languages: tuple[str, ...]) -> str:
    return "clade " + "\t".join(sorted(languages))


def settled(study: Study, applied: list[Decision]) -> list[str]:
    """The keys of the questions that these decisions answer, and ``root`` if one of them roots the tree."""
    lexicon, keys = lexicon_of(study.source), []
    sets = {form.id: form.sets for form in study.wordlist.forms}
    for decision in applied:
        ids = [lexicon.form(word).id for word in decision.forms()]
        if isinstance(decision, MoveWord | MarkDoubt | CorrectWord | SplitSet):
            keys += [f"word {name}" for name in (ids if isinstance(decision, SplitSet) else ids[:1])]
        elif isinstance(decision, MarkLoan):
            keys += [f"loan {ids[0]}", *[f"word {ids[0]}"] * decision.loan]
        elif isinstance(decision, FixAlignment):
            keys += {f"alignment {own.set}" for name in ids for own in sets[name]}
    keys += [*(f"proto-form {name}" for name in study.proto_forms), *(_group(tuple(own)) for own in study.clades)]
    return sorted({*keys, *["root"] * bool(study.outgroup)})
