"""The meanings whose words are seldom borrowed in any language, known by their English glosses."""

import re

# Swadesh's list of 100, with the 40 that Holman and others (2008) found the most stable set apart.
_MOST_STABLE = """blood bone breast come die dog drink ear eye fire fish full hand hear horn i knee leaf liver louse
mountain name new night nose one path person see skin star stone sun thou tongue tooth tree two water we"""
_STABLE = """all ash bark belly big bird bite black burn claw cloud cold dry earth eat egg fat feather fly foot give
good green hair head heart hot kill know lie long man many meat moon mouth neck not rain red root round sand say seed
sit sleep small smoke stand swim tail that this walk what white who woman yellow"""
_RANKS = dict.fromkeys(_STABLE.split(), 0.5) | dict.fromkeys(_MOST_STABLE.split(), 1.0)
_SYNONYMS = {"you": "thou", "road": "path", "ashes": "ash", "flesh": "meat", "grease": "fat", "fingernail": "claw"}
_GLOSS = re.compile(r"(?:(?:to|the|a) )?([a-z]+)\s*(?:$|[(,;/]|or )")


def basicness(gloss: str) -> float:
    """1 for the most stable meanings, 0.5 for the rest of the basic vocabulary, and 0 for any other."""
    found = _GLOSS.match(gloss.strip().lower())
    return _RANKS.get(_SYNONYMS.get(found[1], found[1]), 0.0) if found else 0.0
