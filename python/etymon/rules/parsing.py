"""`parse_rules`: the text of a file of sound changes into its statements."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from etymon import _core
from etymon.errors import blaming
from etymon.phonetics import normalize
from etymon.recipes import recorded
from etymon.rules import rule as syntax
from etymon.rules.features import TYPE_SYMBOLS
from etymon.rules.rule import Environment, Frame, Rule, Rules, Statement, Term, Terms, mistake

MAX_LINES = 20_000
MAX_RULE_CHARACTERS = 2000
_DEEPEST = 4  # groups within groups

_LETTER = r"""(?!σ\[)[^\s{}()\[\],/_\#+*<>→⟶⇒=|;".$…∅Ø!\-0-9₀\x00-\x1f\x7f]"""
LETTERS = re.compile(rf"(?:{_LETTER})+")
"""What can be typed as a sound without quotation marks, capitals aside."""

_TOKEN = re.compile(
    rf"""(?P<space>\s+)
    |(?P<comment>;.*)
    |(?P<arrow>-+>|=>|[>→⟶⇒]|(?<=\s):(?=\s))
    |(?P<direction>\(?\s*(?:{"|".join(syntax.DIRECTIONS).replace(" ", "[ -]")})\s*\)?)
    |(?P<unless>//|!|(?:except|unless)(?![a-z]))
    |(?P<elsewhere>elsewhere(?![a-z]))
    |(?P<sign>σ\[|\]σ|\.\.\.|[\#+.$…])
    |(?P<features>\[[^\[\]]*\])
    |(?P<quoted>"(?:[^"]|"")+")
    |(?P<place>_+)
    |(?P<nothing>[∅Ø]|0(?![0-9])|(?<![^\s{{,>])-(?![^\s}},/]))
    |(?P<mark>[{{}}(),/|*₀])
    |(?P<digits>[0-9]+)
    |(?P<letters>(?:(?![A-Z]){_LETTER})+|[A-Z])""",
    re.VERBOSE,
)
_SIGNS = {"...": syntax.ANYTHING, "$": syntax.SYLLABLE_EDGE}
_INDEX = re.compile("[1-9₁-₉]|0")
_DECLARATION = re.compile(r"(format|sounds|stress|stage|enter)\s*:\s*([^;]*?)\s*(?:;.*|(?<=\s)#\s.*)?$", re.IGNORECASE)
_DEFINITION = re.compile(r"([^\s=>/]+)\s*=(?!>)")
_NAME = re.compile(r"[A-Z][A-Za-z]*")
_LABEL = re.compile(r"(?:[0-9]+[.)]\s+)?(?:([A-Z][a-z]{2}[^:>→/_=\[{;]*):\s+(?![-=>→]))?")
_STRESS_NAMES = {"initial": "first", "final": "last", "penult": "penultimate", "antepenult": "antepenultimate"}
_PROSE = ("before", "after", "between", "when", "initially", "medially", "finally", "everywhere")
_STRAYS = {
    "-": "write the edge of a word as #, as in m > ∅ / _ #",
    "<": "write the older sound first, with >",
    "[": "close the features with ]",
    '"': 'close the sound with "',
    "=": "name a class on a line of its own, as in N = m, n",
}


class _Token(NamedTuple):
    kind: str
    text: str
    column: int
    attached: bool  # no space stands before it


@recorded
def parse_rules(text: str, source: str = "") -> Rules:
    """Read the notation of docs/derive.md. A mistake is refused with its line and column, and `source` as the file."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    statements: list[Statement] = []
    names = set(TYPE_SYMBOLS)
    for number, line in enumerate(lines[: len(lines) - (not lines[-1])], 1):
        with blaming(source or "rules", number):
            if number > MAX_LINES:
                raise mistake(0, f"the file has over {MAX_LINES:,} lines", "check that it is a file of sound changes")
            if statement := _statement(normalize(line).rstrip().replace("Ṽ", "V\u0303"), names):
                statements.append(replace(statement, line=number))
    return Rules(tuple(statements), source)


def _statement(line: str, names: set[str]) -> Statement | None:
    start = len(line) - len(line.lstrip())
    if line[start : start + 1] in ("", "#", ";"):
        return syntax.Comment(line[start + 1 :].removeprefix(" "))
    if declared := _DECLARATION.match(" ".join(line.split())):
        column = len(line) - len(line.partition(":")[2].lstrip()) + 1
        return _declaration(declared[1].lower(), declared[2], column)
    if len(line.partition(";")[0]) > MAX_RULE_CHARACTERS:
        raise mistake(MAX_RULE_CHARACTERS, "the line is too long", "split the rule, or name its classes")
    if defined := _DEFINITION.match(line, start):
        if _NAME.fullmatch(name := defined[1]):
            term = _Parser(line, defined.end(), names).members()
            names.add(name)
            return syntax.Definition(name, term)
        if "[" not in name:
            raise mistake(start + 1, f"{name!r} cannot name a class", "use the letters A to z, and a capital first")
    label = _LABEL.match(line, start)
    assert label
    return replace(_Parser(line, label.end(), names).rule(), name=(label[1] or "").strip())


def _declaration(keyword: str, value: str, column: int) -> Statement | None:
    if not value:
        raise mistake(column, f"nothing follows '{keyword}:'", "complete the line, or remove it")
    if keyword == "format":
        if value != str(syntax.FORMAT):
            raise mistake(column, f"the file is of format {value}, and this is {syntax.FORMAT}", "upgrade etymon")
        return None
    if keyword == "sounds":
        return syntax.Sounds(tuple(value.replace(",", " ").split()))
    if keyword == "enter":
        return syntax.Entry(tuple(word.strip() for word in value.split(",") if word.strip()))
    if keyword == "stage":
        return syntax.StageName(value)
    pattern = _STRESS_NAMES.get(value.lower(), value.lower())
    if pattern in ("written", "as written"):  # as it is without a declaration
        return None
    if pattern not in _core.Stress.__members__:
        choices = ", ".join(_core.Stress.__members__)
        raise mistake(column, f"there is no pattern of stress {value!r}", f"choose from {choices}")
    return syntax.Stress(pattern)


def is_stray_mark(letter: str) -> bool:
    """Whether a sound cannot start with this character."""
    return letter in ":ː" or bool(unicodedata.combining(letter))


def _tokens(line: str, at: int, names: Collection[str]) -> Iterator[_Token]:
    attached, previous = False, ""
    while at < len(line):
        found = _TOKEN.match(line, at)
        if not found:
            raise mistake(at + 1, f"{line[at]!r} has no meaning here", _STRAYS.get(line[at], "remove it"))
        kind, text = found.lastgroup or "", found[0]
        on_class = attached and previous in ("class", "features", "}", "index", "diacritic")
        if on_class and _INDEX.match(line, at):
            kind, text = ("mark", "₀") if line[at] == "0" else ("index", line[at])
        elif on_class and line[at] in (":", *syntax.DIACRITICS):
            kind, text = "diacritic", line[at]
        elif kind == "letters" and is_stray_mark(line[at]):
            raise mistake(at + 1, f"the mark ◌{line[at]} stands on no sound", "write a feature, as in V[long]")
        elif capitals := _NAME.match(line, at):
            name = max((name for name in names if capitals[0].startswith(name)), key=len, default="")
            if re.match("[a-z]{3}", line[at + max(len(name), 1) :]):
                remedy = f"define it above, as in {capitals[0]} = p, t, k; or part a class from sounds with a space"
                raise mistake(at + 1, f"there is no class {capitals[0]!r}", remedy)
            if name:
                kind, text = "class", name
            elif marks := re.match("[A-Z][\u0300-\u036fʰ-˿₁-₉:]*", line[at:]):  # a sound such as *R or *S₁
                text = marks[0]
        kind = text if kind == "mark" else kind
        if kind not in ("space", "comment"):
            yield _Token(kind, text, at + 1, attached)
        at, attached, previous = at + len(text), kind != "space", kind


class _Parser:
    """Recursive descent over one line."""

    def __init__(self, line: str, start: int, names: Collection[str]) -> None:
        if remarked := re.fullmatch(r"([^_/#>→=]*[>→=][^_/#]*)\s#\s[^_]*", line):
            line = remarked[1]  # without an environment, # can only start a comment
        self.tokens = [*_tokens(line, start, names), _Token("end", "", len(line) + 1, False)]
        self.at = 0

    @property
    def next(self) -> _Token:
        return self.tokens[self.at]

    def take(self, *kinds: str) -> _Token | None:
        if self.next.kind not in kinds:
            return None
        self.at += 1
        return self.tokens[self.at - 1]

    def expect(self, kind: str, what: str, remedy: str) -> None:
        if not self.take(kind):
            found = repr(self.next.text) if self.next.text else "the end of the line"
            raise mistake(self.next.column, f"expected {what}, and found {found}", remedy)

    def rule(self) -> Rule:
        first = self.next
        source = self.side()
        if self.next is first and first.kind == "arrow":
            raise mistake(first.column, "nothing stands before the arrow", "write ∅ or 0 for an insertion")
        self.expect("arrow", ">", "write a change as in k > tʃ / _ i, and start a comment with #")
        arrow = self.at
        result = self.side()
        if self.at == arrow and self.next.kind == "end":
            raise mistake(self.next.column, "nothing follows the arrow", "write ∅ or 0 for a loss")
        for term in result[1:]:
            if term.kind == "letters" and term.text in _PROSE:
                raise mistake(term.column, f"{term.text!r} is no part of the notation", "write as in k > tʃ / _ i")
        if self.next.kind == "arrow":
            raise mistake(self.next.column, "the rule has a second arrow", "give each change a line of its own")
        where = self.environments() if self.take("/") and self.next.kind not in ("elsewhere", "unless") else ()
        self.take("elsewhere")
        if self.next.kind == "," and self.tokens[self.at + 1].kind in ("unless", "direction"):
            self.at += 1
        unless = self.environments() if self.take("unless", "/") else ()
        direction = " ".join(re.findall("[a-z]+", order.text)) if (order := self.take("direction")) else ""
        self.expect("end", "the end of the rule", "write a change as in k > tʃ / _ i, with / before the environment")
        if not source and not result:
            raise mistake(first.column, "the rule changes nothing into nothing", "name a sound on one side")
        return Rule(source, result, where, unless, direction)

    def members(self) -> Term:
        """The right side of a definition."""
        column = self.next.column
        options = self.options(0)
        self.expect("end", "the end of the class", "write a class as in N = m, n or N = C[nasal]")
        if not all(options):
            raise mistake(column, "the class has an empty member", "write a class as in N = m, n or N = C[nasal]")
        return _listed(options, column)

    def side(self) -> Terms:
        """A source or a result. A list needs no braces here."""
        column = self.next.column
        options = [self.sequence(0)]
        while self.next.kind == "," and self.tokens[self.at + 1].kind not in ("unless", "direction"):
            self.at += 1
            options.append(self.member(0))
        return options[0] if len(options) == 1 else (Term("group", options=tuple(options), column=column),)

    def environments(self) -> tuple[Environment, ...]:
        found = [[self.frame()]]
        while joint := self.joint():
            self.at += 1
            if joint == "and":
                found[-1].append(self.frame())
            else:
                found.append([self.frame()])
        return tuple(map(tuple, found))

    def joint(self) -> str:
        """``and`` or ``or`` if one comes next. They are letters unless another _ follows."""
        if self.next.kind in (",", "|"):
            return "or" * (self.tokens[self.at + 1].kind not in ("unless", "direction"))
        if self.next.kind == "letters" and self.next.text in ("and", "or"):
            depth = 0
            for token in self.tokens[self.at :]:
                depth += (token.kind in ("{", "(")) - (token.kind in ("}", ")"))
                if token.kind in ("place", "unless", "/") or (depth == 0 and token.kind in (",", "|")):
                    return self.next.text * (token.kind == "place")
        return ""

    def frame(self) -> Frame:
        before = self.sequence(0)
        self.expect("place", "_", "mark the place of the change with _, as in / V _ V")
        after = self.sequence(0, until_joint=True)
        if self.next.kind == "place":
            raise mistake(self.next.column, "the environment has a second _", "part two environments with a comma")
        for edge, word in pairwise(after):
            if edge.text == syntax.EDGE and word.kind == "letters" and re.fullmatch("[a-z]{3,}", word.text):
                remedy = "start a comment after a rule with ; and part the sounds of a next word with spaces"
                raise mistake(edge.column, "# is the edge of a word here, but a comment seems to follow", remedy)
        return Frame(before, after)

    def options(self, depth: int) -> tuple[Terms, ...]:
        """Members parted by commas, or by spaces if there is no comma."""
        options = [self.member(depth)]
        while self.take(",", "|"):
            options.append(self.member(depth))
        return tuple(options) if len(options) > 1 or not options[0] else self.by_spaces(options[0])

    def by_spaces(self, terms: Terms) -> tuple[Terms, ...]:
        attached = {token.column for token in self.tokens if token.attached}
        starts = [k for k, term in enumerate(terms) if k == 0 or term.column not in attached]
        return tuple(terms[start:stop] for start, stop in zip(starts, [*starts[1:], None], strict=True))

    def member(self, depth: int) -> Terms:
        first = self.next
        terms = self.sequence(depth)
        if self.next is first:
            raise mistake(first.column, "a member of the list is missing", "write ∅ or 0 for nothing")
        return terms

    def sequence(self, depth: int, *, until_joint: bool = False) -> Terms:
        terms: list[Term] = []
        while not (until_joint and self.joint()):
            if self.next.kind == "*" and self.tokens[self.at + 1].attached:  # the star of a reconstructed sound
                self.at += 1
            if nothing := self.take("nothing"):
                if terms or self.next.kind in ("letters", "class", "quoted", "digits"):
                    raise mistake(nothing.column, f"{nothing.text} stands beside a sound", "part a list with commas")
            elif term := self.atom(depth):
                terms.append(self.suffixed(term))
            else:
                break
        return tuple(terms)

    def atom(self, depth: int) -> Term | None:
        column = self.next.column
        if self.next.text == "ˈ" and self.tokens[self.at + 1].kind == "class":
            self.at += 2
            term = self.suffixed(Term("class", self.tokens[self.at - 1].text, column=column))
            return replace(term, features=(*term.features, "stressed"))
        if token := self.take("letters", "digits"):
            return Term("letters", token.text, column=column)
        if token := self.take("quoted"):
            return Term("quoted", token.text[1:-1].replace('""', '"'), column=column)
        if token := self.take("class"):
            return Term("class", token.text, column=column)
        if token := self.take("sign"):
            return Term("sign", _SIGNS.get(token.text, token.text), column=column)
        if token := self.take("features"):
            return Term("class", features=_features(token), column=column)
        if not (token := self.take("{", "(")):
            return None
        if depth >= _DEEPEST:
            raise mistake(column, "the brackets lie too deep within each other", "write the rule as several")
        if token.kind == "{":
            options = self.options(depth + 1)
            self.expect("}", "}", f"close the {{ of column {column}")
            return _listed(options, column)
        listed = [self.member(depth + 1)]
        while self.take(",", "|"):
            listed.append(self.member(depth + 1))
        self.expect(")", ")", f"close the ( of column {column}")
        if [*map(len, listed)] == [1] and listed[0][0].repeat == "once":
            return replace(listed[0][0], repeat="optional", column=column)
        return Term("group", options=tuple(listed), repeat="optional", column=column)

    def suffixed(self, term: Term) -> Term:
        """The term with the index, features and star that are attached to it."""
        while self.next.attached and (term.kind != "sign" or term.repeat == "optional"):
            if token := self.take("index"):
                if term.kind not in ("class", "group") or term.index:
                    raise mistake(token.column, "only a class takes a number, and of one digit", "write as in C₁ or C1")
                term = replace(term, index=unicodedata.digit(token.text))
            elif token := self.take("diacritic"):
                term = replace(term, features=(*term.features, token.text.replace(":", "ː")))
            elif self.next.kind == "features" and set(term.features) <= syntax.DIACRITICS.keys():
                term = replace(term, features=term.features + _features(self.next))
                self.at += 1
            elif token := self.take("*", "₀"):
                term = replace(term, repeat="any")
            else:
                break
        return term


def _listed(options: tuple[Terms, ...], column: int) -> Term:
    """A list of one member is that member, unless it is a run of letters such as ``{aeiou}``."""
    alone = [*map(len, options)] == [1] and options[0][0].kind != "letters"
    return options[0][0] if alone else Term("group", options=options, column=column)


def _features(token: _Token) -> tuple[str, ...]:
    text = " ".join(token.text[1:-1].replace(",", " ").replace("−", "-").split())
    names = re.sub(r"(?<![^ ])([-+!αβγ@]) ", r"\1", text).replace(" = ", "=").split()
    if not names:
        raise mistake(token.column, "the brackets hold no feature", "write as in V[front]")
    return tuple(names)
