"""Several wordlists as one, joined by language and concept."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from etymon.io.layout.content import sample
from etymon.io.layout.likeness import likeness, outline
from etymon.io.layout.names import plain_name
from etymon.io.wordlists.source_columns import other_columns
from etymon.wordlist import Form, Note, Wordlist

_AGREEING = 0.8  # the share of the ids in two files that have one meaning in both, if they number their sets alike
_COGNATE = 0.6  # the mean likeness of their words


def join(parts: Mapping[str, Wordlist], same_sets: bool) -> Wordlist:
    """Join wordlists, each with a short name. With `same_sets`, an id names one cognate set in all of them."""
    languages, concepts = _Spellings(), _Spellings()
    extra = {name: other_columns(part) for name, part in parts.items()}
    columns = tuple(dict.fromkeys(column for own in extra.values() for column in own))
    forms: list[Form] = []
    notes: list[Note] = []
    glosses: dict[str, str] = {}
    unknown: list[tuple[str, str]] = []
    for name, part in parts.items():
        notes += [note._replace(text=f"{name}: {note.text}") for note in part.notes]
        notes += [Note(f"{name}: {line}", 0, True) for line in (part.layout.summary() if part.layout else ())]
        names = {language: languages[language] for language in part.languages}
        own = [
            form._replace(
                language=names[form.language],
                concept=concepts[form.concept],
                cells=tuple(extra[name][column][k] if column in extra[name] else "" for column in columns),
            )
            for k, form in enumerate(part.forms)
        ]
        prefix = ""
        if forms:
            notes += _unmatched(forms, own, name)
            prefix = "" if same_sets else _prefix_of_sets(forms, own, name, notes)
            own = _new_words(forms, own, name, prefix, notes)
        forms += own
        glosses = {prefix + key: gloss for key, gloss in part.set_glosses.items()} | glosses
        unknown += [(prefix + key, names[language]) for key, language in part.unknown]
    first = next(iter(parts.values()))
    return replace(
        first,
        languages=tuple(dict.fromkeys(languages.values())),
        forms=tuple(forms),
        set_glosses=glosses,
        unknown=tuple(dict.fromkeys(unknown)),
        notes=tuple(notes),
        columns=columns,
        roles={role: name for part in parts.values() for role, name in part.roles.items() if name in columns},
        files=tuple(dict.fromkeys(Path(file) for part in parts.values() for file in part.files)),
        segmented=all(part.segmented for part in parts.values()),
        features={sound: own for part in parts.values() for sound, own in part.features.items()},
        families={languages[name]: family for part in parts.values() for name, family in part.families.items()},
        spelled=tuple(dict.fromkeys(languages[name] for part in parts.values() for name in part.spelled)),
        respelled=tuple(dict.fromkeys(languages[name] for part in parts.values() for name in part.respelled)),
        wordless=(),
        grid=None,
        layout=None,
    )


def only_chosen(wordlist: Wordlist, languages: tuple[str, ...]) -> Wordlist:
    """The wordlist of these of its languages."""
    chosen = set(languages)
    return replace(
        wordlist,
        languages=languages,
        forms=tuple(form for form in wordlist.forms if form.language in chosen),
        unknown=tuple(cell for cell in wordlist.unknown if cell[1] in chosen),
        spelled=tuple(name for name in wordlist.spelled if name in chosen),
    )


def sheets_of_words(sheets: Mapping[str, Wordlist]) -> list[str]:
    """The first sheet of a workbook that is not small, and those that continue it with other languages or meanings."""
    most = max(len(sheet.forms) for sheet in sheets.values())
    first = next(name for name, sheet in sheets.items() if 3 * len(sheet.forms) > most)
    names, languages, concepts = [], set(sheets[first].languages), {form.concept for form in sheets[first].forms}
    for name, sheet in sheets.items():
        own = {form.concept for form in sheet.forms}
        same_languages = 2 * len(languages.intersection(sheet.languages)) > len(sheet.languages)
        same_concepts = 2 * len(concepts & own) > len(own)
        if name == first or (sheet.has_concepts and same_languages != same_concepts):
            names.append(name)
            languages.update(sheet.languages)
            concepts |= own
    return names


class _Spellings(dict[str, str]):
    """The first spelling of each name, of all that have one `plain_name`."""

    def __init__(self) -> None:
        self.firsts: dict[str, str] = {}

    def __missing__(self, name: str) -> str:
        self[name] = self.firsts.setdefault(plain_name(name.replace("_", " ")), name)
        return self[name]


def _unmatched(earlier: Sequence[Form], own: Sequence[Form], name: str) -> list[Note]:
    known, concepts = {form.concept for form in earlier}, dict.fromkeys(form.concept for form in own)
    new = [concept for concept in concepts if concept not in known]
    if not new or {form.language for form in own} <= {form.language for form in earlier}:
        return []
    text = f"{name}: {len(new)} of its {len(concepts)} meanings are in no earlier file, such as {new[0]!r}"
    return [Note(f"{text}; meanings are joined only if they are spelt alike", 0, True)]


def _members(forms: Iterable[Form]) -> dict[str, list[Form]]:
    members = defaultdict(list)
    for form in forms:
        for membership in form.sets:
            members[membership.set].append(form)
    return members


def _prefix_of_sets(earlier: Sequence[Form], own: Sequence[Form], name: str, notes: list[Note]) -> str:
    """Nothing if the ids that a file shares with earlier ones have the same meanings there, and like words."""
    theirs, ours = _members(earlier), _members(own)
    shared = sample([key for key in ours if key in theirs])
    if not shared:
        return ""
    agree = fmean(not {f.concept for f in ours[key]}.isdisjoint(f.concept for f in theirs[key]) for key in shared)
    alike = fmean(likeness(*(outline("".join(sets[key][0].segments)) for sets in (ours, theirs))) for key in shared)
    if agree >= _AGREEING and alike >= _COGNATE:
        notes.append(Note(f"{name}: its cognate sets are joined to the earlier ones with the same ids", 0, True))
        return ""
    text = f"{name}: its cognate sets are kept apart, as their ids have other words in the earlier files"
    notes.append(Note(f"{text}; to join them, pass --set-ids global", 0, True))
    return f"{name}:"


def _new_words(earlier: Sequence[Form], own: Sequence[Form], name: str, prefix: str, notes: list[Note]) -> list[Form]:
    """The words that earlier files lack, with ids and sets that are their own."""
    taken = {form.id for form in earlier}
    known = {(form.language, form.concept, form.segments, sets) for form in earlier for sets in (form.sets, ())}
    new = []
    for form in own:
        sets = tuple(one._replace(set=prefix + one.set) for one in form.sets)
        if (form.language, form.concept, form.segments, sets) not in known:
            plain = form.id not in taken and not form.id.isdecimal()
            new.append(form._replace(id=form.id if plain else f"{'_'.join(name.split())}:{form.id}", sets=sets))
    if len(new) < len(own):
        notes.append(
            Note(f"{name}: {len(own) - len(new)} words are in an earlier file too, and are read once", 0, True)
        )
    return new
