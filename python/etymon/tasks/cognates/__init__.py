"""Finding cognates."""

from etymon.tasks.cognates.finding import Cognates, find_cognates

__all__ = ["Cognates", "find_cognates"]
