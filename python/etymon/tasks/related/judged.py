"""What the user's own cognate sets say of kinship, and keeping found sets within families."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import count

from etymon.tasks.related.result import Groups
from etymon.tasks.related.search import in_order
from etymon.wordlist import Form, Wordlist

_CONFIDENCE = re.compile(r"([01]\.\d{3})?")


def judged_forms(wordlist: Wordlist) -> list[Form]:
    """The forms whose sets are the user's, and not the detector's.

    A file of `etymon cognates` is known by its confidences. A language that was judged before has 1.000 throughout.
    """
    forms = [form for form in wordlist.forms if form.sets and form.id not in wordlist.placed]
    for place, name in enumerate(wordlist.columns):
        if name.upper() in ("CONFIDENCE", "COGNATE_CONFIDENCE"):
            cells = [(form.language, form.cells[place].strip()) for form in forms if form.cells]
            if all(map(_CONFIDENCE.fullmatch, {cell for _, cell in cells})):
                found = {language for language, cell in cells if cell not in ("", "1.000")}
                forms = [form for form in forms if form.language not in found]
    return forms


def judged_families(wordlist: Wordlist) -> Groups:
    """The groups of languages that the user's sets link, directly or through others."""
    return linked_groups(wordlist.languages, ((own.set, f.language) for f in judged_forms(wordlist) for own in f.sets))


def linked_groups(languages: Sequence[str], links: Iterable[tuple[Hashable, str]]) -> Groups:
    """The languages in groups, where two that are paired with one key belong together."""
    groups = {name: [name] for name in languages}
    first: dict[Hashable, str] = {}
    for key, language in links:
        kept, merged = groups[first.setdefault(key, language)], groups[language]
        if kept is not merged:
            kept += merged
            groups.update(dict.fromkeys(merged, kept))
            if len(kept) == len(groups):
                break
    return in_order(group for name, group in groups.items() if group[0] == name)


def parted_by_names(families: Groups, wordlist: Wordlist) -> Groups:
    """Languages that the data puts in different families are alike by borrowing, unless the user's sets link them."""
    named = wordlist.families
    if len({*named.values()} - {""}) < 2:
        return families
    links: list[tuple[Hashable, str]] = [(group, name) for group in judged_families(wordlist) for name in group]
    for k, family in enumerate(families):
        labels = Counter(filter(None, map(named.get, family)))
        usual = max(sorted(labels), key=labels.__getitem__, default="")
        links += [((k, named.get(name) or usual), name) for name in family]
    return linked_groups(wordlist.languages, links)


def within_families(wordlist: Wordlist, families: Sequence[Sequence[str]]) -> Wordlist:
    """The wordlist with each set that crosses these families cut into one for each. The first keeps the set's name."""
    if len(families) < 2:
        return wordlist
    family_of = {name: k for k, family in enumerate(families) for name in family}
    spread: defaultdict[str, set[int]] = defaultdict(set)
    for form in wordlist.forms:
        for membership in form.sets:
            spread[membership.set].add(family_of[form.language])
    free = (name for name in map(str, count(1)) if name not in spread)
    names = {(name, family): next(free) for name in sorted(spread) for family in sorted(spread[name])[1:]}
    if not names:
        return wordlist

    def cut(form: Form) -> Form:
        family = family_of[form.language]
        return form._replace(sets=tuple(own._replace(set=names.get((own.set, family), own.set)) for own in form.sets))

    return replace(wordlist, forms=tuple(map(cut, wordlist.forms)), grid=None)
