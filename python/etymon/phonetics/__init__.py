"""Sounds: how text splits into them, and what their features are.

`segment` and `Profile` split a word. `describe` gives one sound's phonetics, class and description; its place, manner,
height and backness are keys of the numeric scales. `feature_table` gives a whole inventory's features as integers.
"""

from etymon.phonetics.description import describe as describe
from etymon.phonetics.features import NOT_APPLICABLE as NOT_APPLICABLE
from etymon.phonetics.features import CustomFeatures as CustomFeatures
from etymon.phonetics.features import FeatureTable as FeatureTable
from etymon.phonetics.features import feature_table as feature_table
from etymon.phonetics.orthography import Profile as Profile
from etymon.phonetics.schemas import SCHEMAS as SCHEMAS
from etymon.phonetics.schemas import Schema as Schema
from etymon.phonetics.segmentation import normalize as normalize
from etymon.phonetics.segmentation import segment as segment
from etymon.phonetics.sound import BACKNESSES as BACKNESSES
from etymon.phonetics.sound import HEIGHTS as HEIGHTS
from etymon.phonetics.sound import MANNERS as MANNERS
from etymon.phonetics.sound import PLACES as PLACES
from etymon.phonetics.sound import SOUND_CLASSES as SOUND_CLASSES
from etymon.phonetics.sound import TYPES as TYPES
from etymon.phonetics.sound import Sound as Sound
from etymon.phonetics.table import SoundTable as SoundTable
from etymon.phonetics.transcription import TRANSCRIPTIONS as TRANSCRIPTIONS
from etymon.phonetics.transcription import Transcription as Transcription
from etymon.phonetics.transcription import detect_transcription as detect_transcription

__all__ = ["FeatureTable", "Profile", "Sound", "describe", "feature_table", "segment"]
