"""Data with some languages in the IPA and others in the UPA, which are respelled, since a letter has one reading."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

from etymon.errors import some
from etymon.phonetics import Transcription, describe
from etymon.phonetics.description import upa_in_ipa
from etymon.phonetics.transcription import clear_transcription, has_sign_of_upa
from etymon.wordlist import Form, Note, Wordlist


def by_language(texts: Iterable[str], languages: Iterable[str]) -> dict[str, list[str]]:
    words = defaultdict(list)
    for text, language in zip(texts, languages, strict=True):
        words[language].append(text)
    return words


def upa_beside_ipa(words: Mapping[str, Sequence[str]], usual: Transcription) -> set[str] | None:
    """The languages in the UPA, or None if none is clearly in another transcription than the `usual` one."""
    clear = {language: clear_transcription(own) or usual for language, own in words.items()}
    if set(clear.values()) <= {usual}:
        return None
    return {language for language, transcription in clear.items() if transcription == "upa"}


def in_ipa(wordlist: Wordlist, languages: Collection[str], others: Iterable[Form]) -> Wordlist:
    """The wordlist with these languages, which are in the UPA, respelled to go with the `others`.

    A reconstruction keeps its notation, and its letters get their UPA readings as features.
    """
    counts = Counter(chain.from_iterable(form.segments for form in others))

    @cache
    def respelled(sound: str) -> str:
        new = upa_in_ipa(sound)
        return new.replace("ɑ", "a") if counts["a"] > counts["ɑ"] else new  # as broad transcriptions write it

    def with_both(token: str) -> str:
        return token if "/" in token or respelled(token) == token else f"{token}/{respelled(token)}"

    def converted(form: Form) -> Form:
        cells = (" ".join(map(with_both, cell.split())) if k in spaced else cell for k, cell in enumerate(form.cells))
        return form._replace(segments=tuple(map(respelled, form.segments)), cells=tuple(cells))

    names = {wordlist.roles.get("alignment"), wordlist.roles.get("tokens") if wordlist.segmented else None}
    spaced = {k for k, name in enumerate(wordlist.columns) if name in names}
    kept = {name for name in languages if name in wordlist.proto_languages}
    changed = {name for name in languages if name not in kept and name not in wordlist.spelled}
    letters = {sound for form in wordlist.forms if form.language in kept for sound in form.segments}
    features = {
        sound: {"ipa": respelled(sound)}
        for sound in sorted(letters - counts.keys())
        if has_sign_of_upa(sound) and describe(sound, "upa") != describe(sound, "ipa")
    }
    notes = [
        Note(f"{some(listed)}: read as UPA{how}; --transcription reads all languages alike", 0, True)
        for own, how in ((changed, ", and respelled in the IPA of the other languages"), (kept, ""))
        if (listed := [name for name in wordlist.languages if name in own])
    ]
    return replace(
        wordlist,
        forms=tuple(converted(form) if form.language in changed else form for form in wordlist.forms),
        transcription="ipa",
        respelled=tuple(name for name in wordlist.languages if name in changed),
        features={**features, **wordlist.features},
        notes=(*notes, *wordlist.notes),
    )


def respelled_like(table: Wordlist, data: Wordlist) -> Wordlist:
    """A second table, such as one of queries, in which the `respelled` languages of `data` are in the IPA too."""
    if not data.respelled:
        return table
    words = by_language(("".join(form.segments) for form in table.forms), (form.language for form in table.forms))
    languages = {name for name in data.respelled if name in words and clear_transcription(words[name]) != "ipa"}
    return in_ipa(table, languages, data.forms)
