"""The main job: every result for one wordlist."""

from etymon.analysis.running import Analysis, analyze

__all__ = ["Analysis", "analyze"]
