"""`measure_distances`: the matrix of all language pairs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeAlias, Unpack, get_args

from etymon.errors import InputError, blaming, known, whole
from etymon.models.training import ModelKeywords, ModelOptions, spelt_out
from etymon.parallel import Checkpoint, Runner
from etymon.phylo import DistanceMatrix
from etymon.phylo.matrix import Remark, check_size
from etymon.recipes import recorded
from etymon.results import Cell, Progress, Provenance
from etymon.tasks.distances.lexical import LexicalMeasure
from etymon.tasks.distances.pairs import PairMeasure, measure_pairs
from etymon.tasks.distances.sparse import assemble
from etymon.tasks.distances.units import SamplingUnits
from etymon.tasks.distances.words import erosion
from etymon.tasks.related import described, families_of
from etymon.thesis.distances import ModelMeasure
from etymon.wordlist import Wordlist

MeasureName: TypeAlias = Literal["mdl", "cognates", "ncd", "ned", "nfed"]


@recorded
@spelt_out
def measure_distances(
    wordlist: Wordlist,
    *,
    measure: MeasureName | None = None,
    min_overlap: int | None = None,
    resamples: int = 0,
    families: Sequence[Sequence[str]] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: Checkpoint | None = None,
    progress: Progress | None = None,
    **keywords: Unpack[ModelKeywords],
) -> DistanceMatrix:
    """The distance of every two languages. The notes say which were estimated from the others.

    Args:
        measure: ``mdl`` is the information lost in words and sounds together, and ``cognates`` the share of concepts
            without a cognate. ``ncd``, ``ned`` and ``nfed`` fit the pair model that `model` to `contexts` describe
            (see `ModelOptions`). The default is ``mdl``, or ``ncd`` if one of those options is changed.
        min_overlap: A pair with fewer concepts in common is estimated, if both its languages have pairs with twice
            as many. The default is 20, or 5 cognates where a model is fitted.
        resamples: How often to draw the concepts anew, so that a tree of these distances has support values.
        families: Those of `find_families`, if they are at hand. A tree of these distances keeps them apart.
        scheduler: The address of a Dask scheduler, to run on in place of `jobs` threads. The result is the same.
        checkpoint: Where to keep finished work, so that an interrupted run goes on where it stopped.
    """
    options = ModelOptions(**keywords)
    seed = options.seed
    modelled = options != ModelOptions(seed=seed)
    measure = known(measure or ("ncd" if modelled else "mdl"), get_args(MeasureName), "measure")
    if min_overlap is not None:
        whole(min_overlap, "the least overlap", 1)
    if len(wordlist.languages) < 2:
        raise InputError("the data has one language", "give at least two", wordlist.source)
    with blaming(wordlist.source):
        check_size(len(wordlist.languages))
    units = SamplingUnits(wordlist, resamples, seed)
    families = families_of(wordlist, jobs=jobs) if families is None else tuple(map(tuple, families))
    if sorted(name for family in families for name in family) != sorted(wordlist.languages):
        raise InputError("the families are not those of this data", "name each language once", wordlist.source)
    settings: dict[str, Cell] = {"measure": measure, "units": "concepts" if units.concepts else "cognate sets"}
    notes = [] if measure == "cognates" else [f"{text[0].upper()}{text[1:]}." for text in wordlist.spelling_notes()]
    work: PairMeasure
    if measure == "mdl" or measure == "cognates":
        if modelled:
            raise InputError(f"the measure {measure} fits no pair model", "drop the model's options, or choose ncd")
        work = LexicalMeasure(wordlist, units, sounds=measure == "mdl")
        if units.without_concept:
            notes.append(f"Words without a concept do not count towards the distances: {units.without_concept}.")
    else:
        work = ModelMeasure(wordlist, units, options, measure)
        settings |= work.trainer.options.provenance().options

    names, least = wordlist.languages, min_overlap or work.min_overlap
    measured = measure_pairs(work, names, units.samples, Runner(jobs, scheduler, checkpoint), progress)
    matrix = assemble(names, measured, least, {family[0] for family in families if len(family) == 1})
    provenance = Provenance({**settings, "min_overlap": least, "resamples": resamples}, seed)
    if len(families) > 1:
        remark = Remark(_across, families)
        notes.append(remark.text)
        matrix = replace(matrix, families=families, remarks=(remark, *matrix.remarks))
    if isinstance(work, LexicalMeasure) and work.sounds:
        matrix = replace(matrix, erosion=dict(zip(names, erosion(work.corpus), strict=True)))
    return replace(matrix, provenance=provenance, notes=(*notes, *matrix.notes))


def _across(families: Sequence[Sequence[str]]) -> str:
    if len(families) < 2:
        return ""
    return f"No kinship is shown between {described(families)}, so the distances across them mean little."
