"""Testing an ordered list of sound changes on an ancestor's words."""

from etymon.tasks.derive.deriving import derive
from etymon.tasks.derive.result import Derivation, Derivations, Failure, Idle, Step, Suggestion

__all__ = ["Derivation", "Derivations", "Failure", "Idle", "Step", "Suggestion", "derive"]
