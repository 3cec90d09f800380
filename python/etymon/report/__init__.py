"""The report and the files beside it."""

from etymon.report.folder import write_analysis

__all__ = ["write_analysis"]
