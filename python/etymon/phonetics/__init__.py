"""Sounds: how text splits into them, and what their features are."""

from etymon.phonetics.segmentation import normalize as normalize
from etymon.phonetics.segmentation import segment as segment
from etymon.phonetics.transcription import TRANSCRIPTIONS as TRANSCRIPTIONS
from etymon.phonetics.transcription import Transcription as Transcription
from etymon.phonetics.transcription import detect_transcription as detect_transcription

__all__ = ["segment"]
