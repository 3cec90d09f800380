"""Basic meanings in the languages that wordlists are mostly glossed in, by which a column of meanings is known."""

import re
from collections.abc import Sequence
from functools import cache

_BASIC = (
    "i you we one two three four five all ash ashes bark belly big bird bite black blood bone breast burn cloud cold "
    "come die dog drink dry ear earth eat egg eye father feather fire fish fly foot give good hair hand head hear "
    "heart horn kill knee know leaf liver long louse moon mother mountain mouth name neck new night nose person rain "
    "red road root sand see skin sleep small smoke star stone sun tail tongue tooth tree water white woman "
    "animal back bad blow breathe child claw count cut day dig dirty dust fall far fat fear flower fog fruit full "
    "grass green guts heavy here hold house hunt husband ice lake laugh left leg live meat narrow near old path "
    "right river rope rotten round salt say sea seed sew sharp short sing sit sky snake snow spit stand stick swim "
    "that there they thick thin think this thou throw tie walk warm wash wet what when where who wide wife wind wing "
    "wipe worm year yellow six seven eight nine ten finger shoulder elbow face lip chin nail brother sister daughter "
    "horse cow pig goat sheep rat mosquito spider bee frog monkey deer bear rice knife axe arrow boat door roof "
    "thunder lightning rainbow mud forest milk honey cook run cry buy steal sweet bitter "
    # Spanish, Portuguese, French, German, Russian
    "agua fuego ojo oreja nariz boca diente lengua cabeza sangre hueso perro pez pájaro árbol hoja piedra luna "
    "estrella lluvia noche mujer hombre comer beber dormir huevo camino tierra corazón "
    "água fogo olho orelha dente cabeça sangue osso peixe árvore folha pedra estrela chuva noite mulher homem mão "
    "eau feu oeil œil oreille nez bouche dent tête chien poisson oiseau arbre feuille pierre soleil lune étoile pluie "
    "nuit femme homme manger boire "
    "wasser feuer auge ohr nase mund zahn zunge kopf blut knochen hund fisch vogel baum blatt stein sonne mond stern "
    "regen nacht frau essen trinken "
    "вода огонь глаз ухо нос рот зуб язык голова кровь кость собака рыба птица дерево лист камень солнце луна рука "
)
_MARKED = re.compile(r"^to [a-z]{3,}$|\((?:n|v|adj|of a .*)\.?\)$")
_MEANING = re.compile(r"[\W\d_]*(?:(?:to|the|an?|be) )?([^\W\d_]+)")


@cache
def _basic() -> frozenset[str]:
    return frozenset(_BASIC.split())


def is_meaning(cell: str) -> bool:
    """Whether a cell starts with a basic meaning, like ``01_hand``, or is marked as a gloss, like ``to plait``."""
    word = _MEANING.match(cell[:40].lower())
    return word is not None and (word[1] in _basic() or _MARKED.search(cell[:80]) is not None)


def count_meanings(cells: Sequence[str]) -> int:
    """The basic meanings among cells; 0 unless they are more than the words of any other language hold by chance."""
    filled = {cell for cell in cells if len(cell) > 2 and cell[1] != " "}
    found = sum(cell in _basic() if cell.isalpha() and cell.islower() else is_meaning(cell) for cell in filled)
    return found if found >= 2 and (2 * found >= len(filled) or (found >= 4 and 7 * found >= len(filled))) else 0


def are_meanings(cells: Sequence[str]) -> bool:
    """Whether cells are the meanings of a wordlist."""
    return count_meanings(cells) > 0
