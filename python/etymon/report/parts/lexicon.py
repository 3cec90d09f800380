"""The parts of the page that list words."""

import math
from itertools import takewhile

from etymon.io import check
from etymon.report.parts.values import Json, Results, percent, sounds, title
from etymon.wordlist import GAP, Word

MOST_NOTES = MOST_PATTERNS = 200
_CANDIDATES = _COGNATES = 3


def about(results: Results) -> Json:
    """What was read, and how it was analysed."""
    checked, made = check(results.wordlist), results.provenance
    notes = sorted(checked.notes, key=lambda note: not note.essential)
    return {
        "title": title(results.wordlist),
        "transcription": results.wordlist.transcription.upper(),
        "notes": results.notes,
        "languages": checked.rows(),
        "reading": [(str(note), note.essential) for note in notes[:MOST_NOTES]],
        "readingLeft": max(len(notes) - MOST_NOTES, 0),
        "version": made.version,
        "options": [(name, str(value)) for name, value in {**made.options, "seed": made.seed}.items() if value],
    }


def words(results: Results) -> Json:
    """Each set as its name, its gloss and its words. A word in no set stands alone, under an empty name."""
    wordlist = results.wordlist
    languages = {name: k for k, name in enumerate(wordlist.languages)}
    sets: dict[str, tuple[str, str, list[object]]] = {}
    lone = []
    for word in wordlist.encoded.words:
        form, own = word.form, sets.get(word.set)
        if own is None:
            own = word.set, wordlist.set_glosses.get(word.set) or form.concept or form.gloss, []
            if word.set:
                sets[word.set] = own
            else:
                lone.append(own)
        entry = form.id, languages[form.language], " ".join(word.segments)
        own[2].append((*entry, more) if (more := _particulars(word, own[1])) else entry)
    return {"languages": wordlist.languages, "sounds": sounds(wordlist.sound_table), "sets": [*sets.values(), *lone]}


def _particulars(word: Word, gloss: str) -> Json:
    """What most words lack."""
    form = word.form
    more: Json = {}
    if word.stop - word.start < len(form.segments) or len(form.sets) > 1:
        more |= {"whole": " ".join(form.segments), "morpheme": form.sets.index(word[1:])}
    as_segments = form.text.count(" ") == len(form.segments) - 1 > 0
    if form.text and not as_segments and form.text != "".join(form.segments):
        more["written"] = form.text
    if (meaning := form.concept or form.gloss) and meaning != gloss:
        more["meaning"] = meaning
    if form.doubt:
        more["doubt"] = form.doubt
    if form.loan:
        more |= {"loan": True, "donor": form.donor}
    return more


def alignments(results: Results) -> Json:
    """For each set: its name, the confidence of its columns, its different rows, and the row of each word."""
    aligned = results.alignments
    encoded = aligned.wordlist.encoded
    spell = (*encoded.sounds, GAP).__getitem__
    return {
        "sets": [
            (
                name,
                list(map(percent, found.confidence)),
                [" ".join(map(spell, row)) for row in found.rows],
                found.row_of,
            )
            for name, found in zip(encoded.sets, aligned.encoded, strict=True)
        ],
        "fixed": sorted({encoded.words[w].form.id for w in aligned.fixed.words}),
    }


def patterns(results: Results) -> Json:
    """The commonest that recur: each as its sound in each language, and the set and column of each of its sites."""
    aligned = results.alignments
    recurring = [pattern for pattern in aligned.patterns if len(pattern.sites) > 1]
    return {
        "languages": aligned.wordlist.languages,
        "patterns": [
            (
                [pattern.reflexes.get(name, "") for name in aligned.wordlist.languages],
                [site[:2] for site in pattern.sites],
            )
            for pattern in recurring[:MOST_PATTERNS]
        ],
        "recurring": len(recurring),
    }


def loans(results: Results) -> Json:
    found = results.loans
    return {
        "words": [
            {
                "id": loan.form.id,
                "chance": round(loan.probability, 3),
                "sure": loan.sure,
                "donor": loan.donor,
                "source": loan.source and loan.source.id,
                "reason": loan.reason,
                "layer": loan.layer,
            }
            for loan in found.likely
        ],
        "sought": bool(found.entries),
        "layers": [(layer.language, layer.number, layer.donor, layer.marks) for layer in found.layers],
        "notes": found.notes,
    }


def doubts(results: Results) -> Json:
    """The words that fit their sets worse than they fit their own language."""
    return {
        "words": [
            (entry.word.set, entry.word.form.id, round(entry.score, 1), "".join(entry.expected), entry.reason)
            for entry in takewhile(lambda entry: entry.score > 0, results.doubts.entries)
        ]
    }


def predictions(results: Results) -> Json:
    return {
        "words": [
            {
                "set": found.set,
                "language": found.language,
                "candidates": [
                    ("".join(segments), math.floor(100 * p) / 100) for segments, p in found.candidates[:_CANDIDATES]
                ],
                "cognates": [(language, "".join(segments)) for language, segments in found.cognates[:_COGNATES]],
                "note": found.note,
            }
            for found in results.predictions
        ]
    }
