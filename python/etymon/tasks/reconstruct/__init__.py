"""Proto-forms, the table of correspondences, and the changes on every branch."""

from etymon.tasks.reconstruct.branches import Branch, Descent, Stage
from etymon.tasks.reconstruct.decisions import Unused
from etymon.tasks.reconstruct.forms import Option, ProtoForm
from etymon.tasks.reconstruct.reconstructing import reconstruct
from etymon.tasks.reconstruct.reflexes import Reflex
from etymon.tasks.reconstruct.result import ProtoLanguage, Reconstruction
from etymon.tasks.reconstruct.table import ProtoSound, ReflexTable

__all__ = [
    "Branch",
    "Descent",
    "Option",
    "ProtoForm",
    "ProtoLanguage",
    "ProtoSound",
    "Reconstruction",
    "Reflex",
    "ReflexTable",
    "Stage",
    "Unused",
    "reconstruct",
]
