"""Sound changes as linguists write them: the one type of rule, its notation, and natural classes.

`parse_rules` reads the notation and `str` writes it. `compile_rules` turns rules into the core's, over the sounds of
some data, and a `Speller` turns the core's into these.
"""

from etymon.rules.compiling import Compiled, compile_rules
from etymon.rules.parsing import parse_rules
from etymon.rules.rule import Comment, Definition, Entry, Frame, Rule, Rules, Sounds, StageName, Statement, Stress, Term
from etymon.rules.spelling import Speller
from etymon.rules.syllables import syllabifier, with_stress, without_stress

__all__ = [
    "Comment",
    "Compiled",
    "Definition",
    "Entry",
    "Frame",
    "Rule",
    "Rules",
    "Sounds",
    "Speller",
    "StageName",
    "Statement",
    "Stress",
    "Term",
    "compile_rules",
    "parse_rules",
    "syllabifier",
    "with_stress",
    "without_stress",
]
