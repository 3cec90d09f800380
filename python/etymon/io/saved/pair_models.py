"""Saving and loading the model of a language pair. The counts are not stored: they follow from the alignments.

In version 1, a sound's id is its place in ``sounds``. ``features`` has the ``names``, the ``values`` of each, and a
``matrix`` with a row for each sound, in which -1 is "not applicable"; ``custom_features`` serve for unseen sounds.
``alignments`` has two rows of ids for each pair, with -1 for a gap. Loading works out ``bits`` again, and compares.

``trees`` has the nodes of each tree, breadth first: ``[]`` for a leaf, ``[position, feature]`` for a general question,
and ``[position, feature, value]`` for a binary one. Positions index `etymon.models.decision_trees.POSITIONS`, the
feature after the last is the sound itself, and the values -2 and -3 are the gap and the word edge. Branches are "yes"
then "no", or the values that the side's sounds have, ascending. The step tree comes first. The others follow in the
order in which they are first needed to part the source sounds, the target sounds with the gap, and those without it,
each "kept or changed" tree after its plain one.
"""

import math
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import numpy as np

from etymon.io.output import PathLike
from etymon.io.saved.model_files import read_model_file, read_names, read_phonetics, write_model_file
from etymon.models.alphabet import Alphabet
from etymon.models.fitted import PairModel, restored
from etymon.models.training import ModelOptions
from etymon.phonetics import FeatureTable
from etymon.recipes import recorded

_KIND, _VERSION = "pair model", 1


def save_model(model: PairModel, path: PathLike, *, inputs: Iterable[PathLike] = ()) -> None:
    """Write a fitted model, its training words included, as a file that `load_model` reads."""
    alphabet, table = model.alphabet, model.alphabet.table
    rows, trees = model.stored()
    content = {
        "source": model.source,
        "target": model.target,
        "options": asdict(model.options) | {"seed": int(model.options.seed)},
        "bits": model.bits,
        "transcription": alphabet.transcription,
        "sounds": alphabet.sounds,
        "features": {"names": table.names, "values": table.values, "matrix": table.matrix.tolist()},
        "custom_features": {sound: dict(values) for sound, values in alphabet.custom.items()},
        "alignments": rows,
        "trees": trees,
    }
    write_model_file(path, _KIND, _VERSION, content, inputs=inputs)


@recorded
def load_model(path: PathLike) -> PairModel:
    """Read what `save_model` or ``etymon fit --save`` wrote. A damaged or newer file raises `InputError`."""
    return read_model_file(path, _KIND, _VERSION, _build)


def _build(content: dict[str, Any]) -> PairModel:
    options = ModelOptions(**content["options"])
    table = _table(read_names(content["sounds"]), content["features"])
    transcription, custom = read_phonetics(content)
    alphabet = Alphabet(table.sounds, transcription, options.schema, custom, table)
    core = restored(content["alignments"], content["trees"], options, alphabet)
    if not math.isclose(core.bits, content["bits"], rel_tol=1e-9):
        raise ValueError(f"its alignments cost {core.bits:.3f} bits, not the {content['bits']:.3f} that it states")
    source, target = read_names([content["source"], content["target"]])
    return PairModel(source, target, options, alphabet, core, options.provenance())


def _table(sounds: tuple[str, ...], features: dict[str, Any]) -> FeatureTable:
    names, values = read_names(features["names"]), tuple(map(read_names, features["values"]))
    matrix = np.array(features["matrix"], np.int32)
    if len(set(sounds)) != len(sounds) or matrix.shape != (len(sounds), len(names)) or len(values) != len(names):
        raise ValueError("its features do not fit its sounds")
    if (matrix >= [len(choices) for choices in values]).any():
        raise ValueError("a sound has a value that its feature does not list")
    return FeatureTable(sounds, names, values, matrix)
