"""The etymological dictionary: each proto-form with its reflexes, and then the loans."""

import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from etymon.export.citing import cited, counted, form, gloss, starred_in
from etymon.export.document import Block, HangingParagraph, Line, Paragraph, Span, joined, line
from etymon.tasks.loans import Loan
from etymon.tasks.reconstruct import ProtoForm, ProtoLanguage
from etymon.wordlist import Form, Word, Wordlist

Remarks = Mapping[tuple[str, str], Sequence[str]]
"""By the id of a form and the name of one of its sets."""


def dictionary(family: ProtoLanguage, wordlist: Wordlist, remarks: Remarks) -> Iterator[Block]:
    """The sets that are found in two languages or more, in the alphabetical order of their headwords.

    The reflexes are those of `wordlist`, whose sets may still hold loans that the reconstruction has left out.
    """
    ranks = {name: rank for rank, name in enumerate(family.languages)}
    words = defaultdict(list)
    for word in wordlist.encoded.words:
        if word.form.language in ranks:
            words[word.set].append(word)
    shared, starred = [one for one in family.forms if len(one.words) > 1], starred_in(family)
    alone = len(family.forms) - len(shared)
    yield Paragraph(
        line(
            f"{counted(len(shared), 'cognate set')}, each with its name in square brackets. A headword belongs to "
            f"{family.name}, unless a younger language is named as the oldest that is known to have had it. "
            "A question mark stands before a doubtful reflex, and parentheses around a morpheme of another origin.",
            f" Left out, for being found in one language only: {counted(alone, 'set')}." * bool(alone),
        )
    )
    for one in sorted(shared, key=lambda one: (_alphabetical("".join(_headword(one))), one.gloss, one.set)):
        own = sorted(words[one.set], key=lambda word: (ranks[word.form.language], word.segments, word.form.id))
        reflexes = (
            line(f"{name} ", joined(", ", (_reflex(word, one, starred, remarks) for word in group)))
            for name, group in groupby(own, lambda word: word.form.language)
        )
        head = Span(form(_headword(one), "*" * (one.node in starred)).text, italic=True, bold=True)
        others = one.alternatives(2) if one.node == family.name and not one.known else []
        rivals = line(" (or ", joined(", ", (form(other, "*") for other in others)), ")") if others else ()
        node = f", {one.node}" * (one.node != family.name)
        yield HangingParagraph(
            [line(head, rivals, gloss(one.gloss), f"{node} [{one.set}]. ", joined("; ", reflexes), ".")]
        )


def loans(wordlist: Wordlist, found: Iterable[Loan]) -> Iterator[Block]:
    """The words that are marked as loans, and those `found` to be, by language and donor."""
    ranks = {name: rank for rank, name in enumerate(wordlist.languages)}
    guesses = [loan.form._replace(donor=loan.donor) for loan in found if not loan.form.loan]
    listed = [one for one in wordlist.forms if one.loan] + guesses
    listed.sort(key=lambda one: (ranks[one.language], not one.donor, one.donor, _alphabetical("".join(one.segments))))
    if guesses:
        yield Paragraph(line("A question mark stands before a possible loan that the data does not mark as one."))
    for language, own in groupby(listed, lambda one: one.language):
        lines = [
            line(f"From {donor}: " if donor else "Of unknown source: ", joined(", ", map(_loan, words)), ".")
            for donor, words in groupby(own, lambda one: one.donor)
        ]
        yield HangingParagraph([line(Span(language, bold=True)), *lines])


def _loan(word: Form) -> Line:
    return line("?\u00a0" * (not word.loan), form(word.segments), gloss(word.gloss or word.concept))


def _headword(proto: ProtoForm) -> Sequence[str]:
    return proto.segments if proto.node == proto.root else proto.at(proto.node)


def _reflex(word: Word, proto: ProtoForm, starred: Container[str], remarks: Remarks) -> Line:
    meaning = word.form.gloss or word.form.concept
    notes = [*filter(None, [word.form.dialect]), *remarks.get((word.form.id, word.set), ())]
    own = gloss(meaning) * (proto.gloss not in (meaning, word.form.concept))
    return line("?\u00a0" * bool(word.form.doubt), cited(word, starred), own, f" ({'; '.join(notes)})" * bool(notes))


def _alphabetical(text: str) -> tuple[str, str, str]:
    """A letter such as ŋ or á files with the plain letter that it resembles."""
    from anyascii import anyascii

    return "".join(filter(str.isalpha, anyascii(text).lower())), unicodedata.normalize("NFD", text), text
