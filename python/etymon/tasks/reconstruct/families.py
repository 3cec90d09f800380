"""Which languages get a proto-language together."""

from collections import Counter
from collections.abc import Collection, Sequence

from etymon.errors import InputError
from etymon.phylo.matrix import listed
from etymon.tasks.reconstruct.ancestors import ROOT
from etymon.tasks.related import families_of
from etymon.tasks.related.judged import linked_groups
from etymon.wordlist import Wordlist


def related_groups(
    wordlist: Wordlist,
    families: Sequence[Collection[str]] | None,
    ancestor: str | None,
    notes: list[str],
    jobs: int | None,
) -> list[tuple[list[str], str]]:
    """The languages of one family that cognate sets link, the largest group first, each with a name for its root."""
    family_of = _family_of(wordlist, families_of(wordlist, jobs=jobs) if families is None else families, ancestor)
    members = ((word.set, word.form.language) for word in wordlist.encoded.words if word.set)
    links = (((name, family_of[language]), language) for name, language in members if language in family_of)
    groups = [list(own) for own in linked_groups(wordlist.languages, links) if len(own) > 1]
    if not groups:
        if len({(word.set, word.form.language) for word in wordlist.encoded.words if word.set}) > len(
            wordlist.encoded.sets
        ):
            cause = "no cognate set has words of two related languages"
            raise InputError(cause, "`etymon related` shows which are related", wordlist.source)
        raise InputError(
            "no cognate set has words of two languages", "check the column of cognate ids", wordlist.source
        )
    if alone := sorted({*wordlist.languages}.difference(*groups)):
        notes.append(f"Left out, sharing no cognate set with a relative: {listed(alone)}.")
    labels = [{wordlist.families[name] for name in own if wordlist.families.get(name)} for own in groups]
    uses = Counter(label for own in labels for label in own)
    roots = [min(own) if len(own) == 1 and uses[min(own)] == 1 else ROOT * (len(groups) == 1) for own in labels]
    return list(zip(groups, roots, strict=True))


def _family_of(wordlist: Wordlist, families: Sequence[Collection[str]], ancestor: str | None) -> dict[str, str]:
    """An ancestor without a family joins that with which it shares most words."""
    found: dict[str, str] = {}
    for k, own in enumerate(families):
        if isinstance(own, str):
            raise InputError(f"{own!r} is not a list of languages", "write families like [['A', 'B'], ['C', 'D']]")
        for name in (wordlist.languages[wordlist.language_id(name)] for name in own):
            if found.setdefault(name, str(k)) != str(k):
                raise InputError(f"{name} is in two families", "name it once")
    words = wordlist.encoded.words
    for name in {ancestor or "", *wordlist.proto_languages} - {"", *found}:
        sets = {word.set for word in words if word.form.language == name} - {""}
        shared = Counter(
            found[word.form.language] for word in words if word.set in sets and word.form.language in found
        )
        found |= {name: max(sorted(shared), key=shared.__getitem__)} if shared else {}
    return found
