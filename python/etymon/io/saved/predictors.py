"""Saving and loading a predictor. The counts are not stored: they follow from the aligned words."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from etymon import _core
from etymon.io.output import PathLike
from etymon.io.saved.model_files import read_model_file, read_names, read_phonetics, write_model_file
from etymon.phonetics import SoundTable
from etymon.recipes import recorded
from etymon.tasks.predict import Predictor
from etymon.tasks.predict.training_data import TrainingData

_KIND, _VERSION = "predictor", 1
_ARRAYS = ("sounds", "lengths", "languages", "sets")


def save_predictor(predictor: Predictor, path: PathLike, *, inputs: Iterable[PathLike] = ()) -> None:
    """Write a predictor, its training words included, as a file that `load_predictor` reads."""
    data = predictor.data
    content = {
        "languages": data.languages,
        "sounds": data.sounds.texts,
        "transcription": data.sounds.transcription,
        "custom_features": {sound: dict(values) for sound, values in data.sounds.custom.items()},
        "words": {name: getattr(data.corpus, name).tolist() for name in _ARRAYS},
        "columns": data.columns.tolist(),
    }
    write_model_file(path, _KIND, _VERSION, content, inputs=inputs)


@recorded
def load_predictor(path: PathLike) -> Predictor:
    """Read what `save_predictor` or ``etymon predict --save`` wrote. A damaged or newer file raises `InputError`."""
    return read_model_file(path, _KIND, _VERSION, _build)


def _build(content: dict[str, Any]) -> Predictor:
    languages, sounds = read_names(content["languages"]), read_names(content["sounds"])
    if len(set(languages)) < len(languages) or len(set(sounds)) < len(sounds) or len(sounds) > _core.MAX_SOUNDS:
        raise ValueError("it lists a language or a sound twice, or too many sounds")
    transcription, custom = read_phonetics(content)
    ids, lengths, speakers, sets = (content["words"][name] for name in _ARRAYS)
    corpus = _core.Corpus(ids, lengths, speakers, sets, [-1] * len(sets), len(languages))
    if corpus.sound_count > len(sounds):
        raise ValueError("a word has a sound that the file does not list")
    return Predictor(
        TrainingData(languages, SoundTable(sounds, transcription, custom), corpus, np.array(content["columns"]))
    )
