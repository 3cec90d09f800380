"""A generated wordlist, written in each layout that linguists keep, reads back the same or is refused."""

import random
from collections import defaultdict
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

import etymon

LANGUAGES = ["Tavori", "Mirelu", "Sundak", "Keshti", "Olumba", "Parwe", "Hanito"]
BASIC = [
    "hand",
    "eye",
    "dog",
    "water",
    "stone",
    "to eat",
    "fish",
    "sun",
    "name",
    "word",
    "two",
    "night",
    "bark (of a tree)",
    "road",
    "number",
    "fire",
]
RARE = [
    "loom",
    "paddle",
    "widow",
    "sorghum",
    "granary",
    "pestle",
    "to plait",
    "eel",
    "fathom",
    "yam",
    "adze",
    "heron",
    "tide",
    "gourd",
    "soot",
    "weir",
]
CHANGES = ["pf", "td", "kʔ", "sh", "lr", "ae", "uo", "ie", "nŋ", "bv"]


class Sample(NamedTuple):
    """`words` and `classes` have a row for each meaning, and a cell for each language."""

    languages: list[str]
    meanings: list[str]
    words: list[list[str]]
    classes: list[list[str]]


def generate(seed, languages, meanings, replaced=0.3, gaps=0.05, glosses=BASIC):
    """Each language changes two sounds, and has a word of its own for the share `replaced` of the meanings."""
    rng = random.Random(seed)
    laws = [str.maketrans(dict(rng.sample(CHANGES, 2))) for _ in range(languages)]

    def root():
        return "".join(rng.choice("ptkbmnslwg") + rng.choice("aiu") for _ in range(rng.choice([2, 2, 3])))

    words, classes = [], []
    for k in range(meanings):
        roots = [first := root()]
        roots += [root() if rng.random() < replaced else first for _ in laws[1:]]
        kept = [k < 2 or rng.random() >= gaps for _ in laws]
        numbers = list(dict.fromkeys(one for one, keep in zip(roots, kept, strict=True) if keep))
        words.append([one.translate(law) * keep for one, law, keep in zip(roots, laws, kept, strict=True)])
        classes.append([str(numbers.index(one) + 1) if keep else "" for one, keep in zip(roots, kept, strict=True)])
    names = [*glosses, *(f"{a} {b}" for a in ("wild", "young", "dried", "sacred", "lesser") for b in RARE)]
    return Sample(LANGUAGES[:languages], names[:meanings], words, classes)


def woven(*rows):
    return [cell for cells in zip(*rows, strict=True) for cell in cells]


def turn(table):
    return [list(column) for column in zip(*table, strict=True)]


def lettered(row, first="A"):
    return [cell and chr(ord(first) + int(cell) - 1) for cell in row]


def from_zero(row):
    return [cell and str(int(cell) - 1) for cell in row]


def roman(row):
    return [cell and ["I", "II", "III", "IV", "V", "VI", "VII"][int(cell) - 1] for cell in row]


def inside(s, pattern, classes=list):
    return wide(s, cells=lambda w, c: [a and pattern.format(a, b) for a, b in zip(w, classes(c), strict=True)])


def wide(s, head=("Gloss",), label=lambda k, m: [m], names=None, cells=lambda w, c: w, tail=None, below=None):
    """A row for each meaning. `tail` is the name and cells of a last column, and `below` makes a row under each."""
    table = [[*head, *(names or s.languages), *([tail[0]] if tail else [])]]
    for k, (meaning, words, classes) in enumerate(zip(*s[1:], strict=True)):
        table.append([*label(k, meaning), *cells(words, classes), *([tail[1][k % len(tail[1])]] if tail else [])])
        table += [below(meaning, words, classes)] if below else []
    return table


def per_language(s, *patterns):
    return [pattern.format(name) for name in s.languages for pattern in patterns]


def second_row(table, row, place=1):
    return [*table[:place], [*row, *[""] * (len(table[0]) - len(row))], *table[place:]]


def spelt(words):
    return [word.replace("ʔ", "q").replace("ŋ", "ng").replace("k", "c") for word in words]


def long(s, header, row, by_language=False):
    cells = [(k, j) for k in range(len(s.meanings)) for j in range(len(s.languages)) if s.words[k][j]]
    cells.sort(key=lambda cell: cell[::-1] if by_language else cell)
    return [header.split(","), *(row(s.languages[j], s.meanings[k], s.words[k][j], s.classes[k][j]) for k, j in cells)]


def said_once(table, place):
    return [
        [cell * (j != place or k < 2 or cell != table[k - 1][j]) for j, cell in enumerate(row)]
        for k, row in enumerate(table)
    ]


def by_sets(s, head, label):
    table = [[*head, *s.languages]]
    for meaning, words, classes in zip(*s[1:], strict=True):
        for name in sorted(set(filter(None, classes))):
            own = [word * (other == name) for word, other in zip(words, classes, strict=True)]
            table.append([*label(len(table), meaning, name), *own])
    return table


def stacked(table, step):
    half = 1 + (len(table[0]) - 1) // step // 2 * step
    blocks = [[row[:half] for row in table], [[row[0], *row[half:]] for row in table]]
    width = max(len(block[0]) for block in blocks)
    return [[*row, *[""] * (width - len(row))] for row in [*blocks[0], [], *blocks[1]]]


def numbered(k, meaning):
    return [str(k + 1), meaning]


def beside(s, *patterns, **options):
    return wide(s, names=per_language(s, *patterns), cells=woven, **options)


def under(s, mark=lambda meaning: [""], classes=list, **options):
    return wide(s, below=lambda meaning, _, own: [*mark(meaning), *classes(own)], **options)


UNJUDGED = {
    "plain": wide,
    "ids": lambda s: wide(s, ("ID", "CONCEPT"), numbered),
    "no corner": lambda s: wide(s, ("",)),
    "two unnamed": lambda s: wide(s, ("", ""), numbered),
    "English": lambda s: wide(s, ("No.", "English"), numbered),
    "Swadesh item": lambda s: wide(s, ("Swadesh no", "Swadesh item"), numbered),
    "prompt": lambda s: wide(s, ("Prompt",)),
    "German heads": lambda s: wide(s, ("Nr", "Bedeutung"), numbered, tail=("Anmerkungen", ["", "selten", ""])),
    "gloss last": lambda s: wide(s, (), lambda k, m: [], tail=("Meaning", s.meanings)),
    "catalogue": lambda s: wide(s, ("Code", "IDS", "Gloss"), lambda k, m: [f"SW{k + 1:03}", f"4.{k}1", m]),
    "shelf marks": lambda s: wide(s, ("Gloss", "Card"), lambda k, m: [m, f"{['KB', 'LX'][k % 2]}-{k}"]),
    "Chinese glosses": lambda s: wide(s, ("Gloss", "汉语"), lambda k, m: [m, chr(0x4E00 + 9 * k)]),
    "Hindi glosses": lambda s: wide(s, ("English", "Hindi"), lambda k, m: [m, "क" + chr(0x915 + k % 30)]),
    "Russian glosses": lambda s: wide(s, ("Gloss", "Russian"), lambda k, m: [m, "ро" + chr(0x430 + k % 30) + "а"]),
    "parts of speech": lambda s: wide(s, ("Gloss", "Wortart"), lambda k, m: [m, ["n", "v", "adj"][k % 3]]),
    "noun classes": lambda s: wide(s, ("Gloss", "Class"), lambda k, m: [m, ["1/2", "9/10", "5/6"][k % 3]]),
    "fields": lambda s: wide(s, ("Field", "Gloss"), lambda k, m: [["kinship", "nature"][k // 2 % 2], m]),
    "remarks": lambda s: wide(s, tail=("misc", ["check", "", "loan from Malay?", ""])),
    "unnamed remarks": lambda s: wide(s, tail=("", ["", "ask again in the morning", ""])),
    "dates": lambda s: wide(s, tail=("Elicited", ["2019-07-03", "2019-07-04"])),
    "recordings": lambda s: wide(s, tail=("File", [f"rec_{k}.wav" for k in range(99)])),
    "title": lambda s: second_row(second_row(wide(s), ["Survey of 1998"], 0), [], 1),
    "metadata": lambda s: second_row(second_row(wide(s), ["Collector", "J. Doe"], 0), ["Year", "1998"], 1),
    "metadata, no corner": lambda s: second_row(second_row(wide(s, ("",)), ["Collector:", "J. Doe"], 0), [], 1),
    "numbers over names": lambda s: second_row(wide(s), ["", *map(str, range(1, len(s.languages) + 1))], 0),
    "branches": lambda s: second_row(wide(s), ["", "Western", "", "Eastern"], 0),
    "branches filled": lambda s: second_row(wide(s, ("",)), ["", "West", "West", *["East"] * (len(s[0]) - 2)], 0),
    "codes": lambda s: second_row(wide(s), ["", *(name[:3].lower() for name in s.languages)]),
    "ISO": lambda s: second_row(wide(s), ["ISO 639-3", *(name[2:5][::-1] for name in s.languages)]),
    "villages": lambda s: second_row(wide(s), ["Village", *(name[::-1].title() for name in s.languages)]),
    "sources": lambda s: second_row(wide(s), ["Source", *(f"Doe {1990 + k}" for k in range(len(s[0])))]),
    "totals": lambda s: [*wide(s), ["Count", *["12"] * len(s.languages)]],
    "sections": lambda s: second_row(second_row(wide(s), ["BODY PARTS"]), ["NATURE"], 4),
    "header again": lambda s: second_row(wide(s), ["Gloss", *s.languages], 3),
    "spelling and IPA": lambda s: wide(s, names=per_language(s, "{}", "{} IPA"), cells=lambda w, c: woven(spelt(w), w)),
    "IPA first": lambda s: wide(s, names=per_language(s, "ipa_{}", "orth_{}"), cells=lambda w, c: woven(w, spelt(w))),
    "bare IPA": lambda s: wide(s, names=per_language(s, "{}", "IPA"), cells=lambda w, c: woven(spelt(w), w)),
    "two header rows": lambda s: second_row(
        wide(s, names=per_language(s, "{}", ""), cells=lambda w, c: woven(spelt(w), w)),
        ["", *per_language(s, "Orthography", "Phonemic")],
    ),
    "IPA under each name": lambda s: second_row(wide(s), ["", *per_language(s, "IPA")]),
    "pages": lambda s: wide(
        s,
        names=per_language(s, "{}", "p."),
        cells=lambda w, c: woven(w, [str(sum(map(ord, x + "!")) % 97 + 7 * k) for k, x in enumerate(w)]),
    ),
    "notes for each": lambda s: wide(
        s, names=per_language(s, "{}", "{} notes"), cells=lambda w, c: woven(w, ["rare" * (x == "2") for x in c])
    ),
    "turned": lambda s: turn(wide(s, ("Language",))),
    "turned, no corner": lambda s: turn(wide(s, ("",))),
    "turned, gloss corner": lambda s: turn(wide(s)),
    "turned sites": lambda s: turn(second_row(wide(s, ("Site",)), ["No", *map(str, range(len(s[0])))], 0)),
    "turned, numbered meanings": lambda s: turn(wide(s, ("", "Variety"), numbered)),
    "turned with places": lambda s: turn(
        second_row(
            second_row(wide(s, ("Language",)), ["Family", *["Oru"] * len(s[0])]), ["Lat", *["-8.25"] * len(s[0])]
        )
    ),
    "turned with notes": lambda s: turn([*wide(s, ("Doculect",)), ["Notes", *["from an old list"] * len(s[0])]]),
    "turned, spelling and IPA": lambda s: turn(
        wide(
            s,
            ("Language", ""),
            lambda k, m: [m, "spelling"],
            cells=lambda w, c: spelt(w),
            below=lambda m, w, c: ["", "IPA", *w],
        )
    ),
    "stacked": lambda s: stacked(turn(wide(s, ("Language",))), 1),
    "long": lambda s: long(s, "Language,Gloss,Word", lambda a, m, w, c: [a, m, w]),
    "long in Spanish": lambda s: long(s, "Lengua,Glosa,Palabra", lambda a, m, w, c: [a, m, w]),
    "long survey": lambda s: long(s, "Village,Prompt,Response", lambda a, m, w, c: [a, m, w], True),
    "long items": lambda s: long(s, "Dialect,Item,Transcription", lambda a, m, w, c: [a, m, w]),
    "long, gloss once": lambda s: said_once(long(s, "Gloss,Language,Form", lambda a, m, w, c: [m, a, w]), 0),
    "long, language once": lambda s: said_once(long(s, "Language,Gloss,Form", lambda a, m, w, c: [a, m, w], True), 0),
    "long, Word is the meaning": lambda s: long(s, "Language,Word,Item", lambda a, m, w, c: [a, m, w]),
    "long in any case": lambda s: long(
        s, "Language,Gloss,IPA", lambda a, m, w, c: [a.upper() if m == s.meanings[0] else a, m, w]
    ),
}
JUDGED = {
    "#": lambda s: beside(s, "{}", "{} #", head=("Number", "Word"), label=numbered),
    "bare #": lambda s: beside(s, "{}", "#"),
    "cog": lambda s: beside(s, "{}", "{}_cog"),
    "class": lambda s: beside(s, "{}", "Class"),
    "unknown name": lambda s: beside(s, "{}", "K"),
    "unnamed": lambda s: beside(s, "{}", ""),
    "same name": lambda s: beside(s, "{}", "{}"),
    "letters": lambda s: wide(s, names=per_language(s, "{}", ""), cells=lambda w, c: woven(w, lettered(c))),
    "small letters": lambda s: wide(
        s, names=per_language(s, "{}", "set"), cells=lambda w, c: woven(w, lettered(c, "a"))
    ),
    "before": lambda s: wide(s, names=per_language(s, "cog", "{}"), cells=lambda w, c: woven(c, w)),
    "block of classes": lambda s: wide(s, names=s.languages * 2, cells=lambda w, c: w + c),
    "form and class": lambda s: second_row(beside(s, "{}", ""), ["", *per_language(s, "form", "cognate class")]),
    "inside": lambda s: wide(s, cells=lambda w, c: [a and f"{a} ({b})" for a, b in zip(w, c, strict=True)]),
    "inside, bare": lambda s: wide(s, cells=lambda w, c: [f"{a} {b}" for a, b in zip(w, c, strict=True)]),
    "inside, letters": lambda s: wide(
        s, cells=lambda w, c: [a and f"{a} [{b}]" for a, b in zip(w, lettered(c), strict=True)]
    ),
    "inside, number first": lambda s: inside(s, "{1} {0}"),
    "inside, brackets first": lambda s: inside(s, "({1}) {0}"),
    "inside, letter first": lambda s: inside(s, "{1}: {0}", lettered),
    "inside, small letters": lambda s: inside(s, "{} ({})", lambda c: lettered(c, "a")),
    "inside, bare letters": lambda s: inside(s, "{} {}", lettered),
    "inside, #": lambda s: inside(s, "{} #{}"),
    "inside, next line": lambda s: inside(s, "{}\n{}"),
    "under": under,
    "under, Roman": lambda s: under(s, classes=roman),
    "under, kinds of rows": lambda s: under(
        s, lambda m: [m, "cognate"], head=("Gloss", "Type"), label=lambda k, m: [m, "form"]
    ),
    "block of classes below": lambda s: [*wide(s), *wide(s, cells=lambda w, c: c)],
    "Roman sets": lambda s: by_sets(s, ("Gloss", "Etymon"), lambda k, m, c: [m, *roman([c])]),
    "long, groups": lambda s: long(s, "Lect,Item,Phonetic,Group", lambda a, m, w, c: [a, m, w, *lettered([c], "a")]),
    "under, from 0": lambda s: under(s, classes=from_zero),
    "under, letters": lambda s: under(s, classes=lettered),
    "under, small letters": lambda s: under(s, classes=lambda c: lettered(c, "a")),
    "under, labelled": lambda s: under(s, lambda m: ["cognacy"]),
    "under, gloss again": lambda s: under(s, lambda m: [m]),
    "under, numbered": lambda s: under(s, lambda m: ["", ""], head=("No", "English"), label=numbered),
    "above": lambda s: wide(s, cells=lambda w, c: c, below=lambda m, w, c: ["", *w]),
    "turned": lambda s: turn(under(s, lambda m: ["cognacy"], head=("Language",))),
    "turned, mirrored": lambda s: [row[::-1] for row in turn(under(s, lambda m: ["cog"], head=("Language",)))],
    "turned, unnamed": lambda s: turn(under(s, head=("",))),
    "turned, suffix": lambda s: turn(under(s, lambda m: [f"{m}_cog"], head=("Taxon",))),
    "turned, letters": lambda s: turn(under(s, classes=lettered, head=("Language",))),
    "turned, two rows": lambda s: turn(
        under(s, lambda m: ["", "class"], head=("", "Lect"), label=lambda k, m: [m, "form"])
    ),
    "turned, class rows": lambda s: turn(beside(s, "{}", "", head=("Language",))),
    "stacked": lambda s: stacked(turn(under(s, head=("WORD",))), 2),
    "lettered sets": lambda s: by_sets(s, ("Meaning", "Set"), lambda k, m, c: [m, *lettered([c])]),
    "lettered sets, gloss once": lambda s: said_once(by_sets(s, ("Gloss", "Cognate"), lambda k, m, c: [m, c]), 0),
    "set ids": lambda s: by_sets(s, ("COGID", "Gloss"), lambda k, m, c: [str(k), m]),
    "long": lambda s: long(s, "Language,Meaning,Form,Cognacy", lambda *cells: list(cells)),
    "long, from 0": lambda s: long(
        s, "Language,Meaning,Form,Cognate class", lambda a, m, w, c: [a, m, w, *from_zero([c])]
    ),
    "long, letters": lambda s: long(s, "lang,mng,item,cogn_set", lambda a, m, w, c: [a, m, w, *lettered([c], "a")]),
    "long, Class": lambda s: long(s, "Language,Gloss,IPA,Class", lambda *cells: list(cells)),
    "long, named sets": lambda s: long(s, "Doculect,Concept,IPA,CogSet", lambda a, m, w, c: [a, m, w, f"{m}-{c}"]),
}
SHAPES = {
    **{f"words, {name}": one for name, one in UNJUDGED.items()},
    **{f"classes, {n}": o for n, o in JUDGED.items()},
}
SAMPLES = [
    *((seed, 3 + seed % 5, 40 + seed, replaced) for seed, replaced in enumerate([0.1, 0.3, 0.6, 0.3])),
    *((seed, 3 + seed % 2, seed, 0.4) for seed in (5, 8, 12)),
    (7, 5, 36, 0.3, 0.05, RARE),
]


def partition(pairs):
    groups = defaultdict(set)
    for name, word in pairs:
        groups[name].add(word)
    return set(map(frozenset, groups.values()))


def outcome(s, table, judged):
    """``right``, ``refused`` or the first thing that differs."""
    try:
        wordlist = etymon.read(table)
    except etymon.InputError as error:
        return f"refused: {error}"
    cells = [
        ((meaning, name), (language, meaning, word))
        for meaning, words, classes in zip(*s[1:], strict=True)
        for language, word, name in zip(s.languages, words, classes, strict=True)
        if word
    ]
    words = [(form.language, form.concept or form.gloss, "".join(form.segments)) for form in wordlist.forms]
    if sorted(words) != sorted(word for _, word in cells):
        return f"words: {sorted(set(words) ^ {word for _, word in cells})[:4]} {wordlist.layout.summary()}"
    sets = partition((one.set, word) for form, word in zip(wordlist.forms, words, strict=True) for one in form.sets)
    if sets != partition(cells) and (judged or sets):
        return f"sets: {wordlist.layout.summary()}"
    if [form[:5] for form in wordlist.forms] != [form[:5] for form in etymon.read(table, layout=wordlist.layout).forms]:
        return f"the layout does not restate the reading: {wordlist.layout}"
    return "right"


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_reads_back_or_is_refused(shape):
    found = [outcome(s, SHAPES[shape](s), shape.startswith("classes")) for s in (generate(*one) for one in SAMPLES)]
    assert [one for one in found if one != "right" and not one.startswith("refused")] == []
    assert found[:4] == ["right"] * 4


@given(st.integers(0, 10**6), st.integers(3, 7), st.integers(30, 60), st.sampled_from(sorted(SHAPES)))
def test_no_wordlist_is_read_differently(seed, languages, meanings, shape):
    s = generate(seed, languages, meanings, replaced=0.15 + seed % 5 / 10)
    found = outcome(s, SHAPES[shape](s), shape.startswith("classes"))
    assert found == "right" or found.startswith("refused")


@pytest.mark.parametrize("replaced", [0, 0.05, 0.2, 1])
@pytest.mark.parametrize("head", [("Gloss",), ("ID", "Gloss")])
def test_a_list_of_meanings_is_no_table_of_sets(replaced, head):
    s = generate(1, 5, 60, replaced, gaps=0.01)
    dialects = s._replace(
        words=[
            [row[0] if own == "1" else w for w, own in zip(row, c, strict=True)] for row, c in zip(*s[2:], strict=True)
        ]
    )
    wordlist = etymon.read(wide(dialects, head, lambda k, m: [str(k), m][-len(head) :]))
    assert (wordlist.layout.rows, wordlist.has_cognates, wordlist.has_concepts) == ("meanings", False, True)
    with pytest.raises(etymon.InputError, match="--rows sets"):
        wordlist.require_cognates()
    assert etymon.read(wide(dialects), rows="sets").has_cognates


def test_a_table_of_sets_stays_one():
    s = generate(2, 6, 60, 0.3)
    inherited = [[word * (own == "1") for word, own in zip(*row, strict=True)] for row in zip(*s[2:], strict=True)]
    tables = [
        wide(s._replace(words=inherited)),
        by_sets(s, ("Gloss",), lambda k, m, c: [m]),
        wide(s, ("ID",), lambda k, m: [k]),
    ]
    assert [etymon.read(table).layout.rows for table in tables] == ["sets"] * 3
    assert etymon.read_example().layout.rows == "sets"
    assert not etymon.read(tables[0], rows="meanings").has_cognates


@pytest.mark.parametrize("shape", ["words, plain", "words, turned", "classes, set ids", "words, long", "classes, #"])
def test_ids_stay_when_a_word_is_added(shape):
    s = generate(3, 4, 40, gaps=0)
    more = s._replace(words=[[f"{s.words[0][0]}, bobo", *s.words[0][1:]], *s.words[1:]])
    before, after = (
        {(f.id, f.language, f.segments) for f in etymon.read(SHAPES[shape](one)).forms} for one in (s, more)
    )
    assert len(after - before) == 1 and before < after
