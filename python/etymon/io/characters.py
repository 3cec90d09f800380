"""Cognate sets as a NEXUS matrix of presence and absence."""

from typing import Literal, TypeAlias, get_args

import numpy as np

from etymon.errors import known
from etymon.io.output import PathLike, write_file
from etymon.io.phylo import nexus
from etymon.io.suffixes import check_suffix
from etymon.phylo.names import plain_names
from etymon.wordlist import Wordlist

Program: TypeAlias = Literal["any", "beast", "mrbayes"]


def write_characters(wordlist: Wordlist, path: PathLike, *, program: Program = "any") -> list[str]:
    """Write one character for each cognate set of each concept; return notes on names that had to change.

    A language has 1 if it has a word of the set, 0 if it has other judged words or a loan for the concept, and ?
    if it has none. In a dictionary without concepts, an absent word is 0 and a word marked unknown is ?.

    Args:
        program: ``beast`` starts each concept with the empty character that BEAST 2 uses to correct for sets that no
            language attests; ``mrbayes`` asks MrBayes for the same correction.
    """
    check_suffix(path, "nexus")
    check_suffix(path, "nexus")
    known(program, get_args(Program), "program")
    wordlist.require_cognates()
    by_concept, places = wordlist.has_concepts, {name: i for i, name in enumerate(wordlist.languages)}
    members: dict[str, dict[str, list[int]]] = {}
    attested: dict[str, list[int]] = {}
    for form in wordlist.forms:
        concept = form.concept if by_concept else ""
        if form.sets or form.loan:
            attested.setdefault(concept, []).append(places[form.language])
        for membership in form.sets:
            members.setdefault(concept, {}).setdefault(membership.set, []).append(places[form.language])
    unknown: dict[str, list[int]] = {}
    for name, language in wordlist.unknown:
        unknown.setdefault(name, []).append(places[language])

    columns, labels, spans = [], list[str](), []
    concepts = plain_names([concept or "sets" for concept in members], marks="")
    for title, (concept, sets) in zip(concepts, members.items(), strict=True):
        absent, first = np.full(len(places), b"?"), len(labels) + 1
        absent[attested[concept]] = b"0"
        if program == "beast":
            columns.append(absent)
            labels.append(f"{title} ascertainment")
        for name, languages in sets.items():
            columns.append(column := absent.copy())
            column[unknown.get(name, [])] = b"?"
            column[languages] = b"1"
            labels.append(f"{title} {name}")
        spans.append(f"CHARSET {title} = {first}-{len(labels)};")

    names = plain_names(wordlist.languages)
    width = max(map(len, names))
    rows = [f"{name:{width}}  {row.tobytes().decode()}" for name, row in zip(names, np.array(columns).T, strict=True)]
    head = [f"DIMENSIONS NTAX={len(names)} NCHAR={len(labels)};"]
    labels = plain_names(labels, marks="")
    if program == "mrbayes":  # it knows neither CHARSTATELABELS nor ASSUMPTIONS
        head += ["FORMAT DATATYPE=RESTRICTION MISSING=? GAP=-;", *(f"[{k} {x}]" for k, x in enumerate(labels, 1))]
        tail = nexus.block("MRBAYES", [*spans, "LSET CODING=NOABSENCESITES RATES=GAMMA;"])
    else:
        head += ['FORMAT DATATYPE=STANDARD MISSING=? GAP=- SYMBOLS="01";', "CHARSTATELABELS"]
        head += [f"  {k} {label}{',' * (k < len(labels))}" for k, label in enumerate(labels, 1)] + [";"]
        tail = nexus.block("ASSUMPTIONS", spans)
    write_file(path, "#NEXUS\n" + nexus.block("DATA", [*head, "MATRIX", *rows, ";"]) + tail, inputs=wordlist.files)
    return nexus.renaming_notes(wordlist.languages, names)
