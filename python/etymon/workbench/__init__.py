"""The report's page, live: a local server on which the user corrects a `Study` and sees what follows."""

from etymon.workbench.server import Workbench

__all__ = ["Workbench"]
