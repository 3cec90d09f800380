"""Importing all that a `Study` may need, before several threads use it."""

import importlib

_TASKS = ("align", "cognates", "distances", "doubts", "laws", "loans", "predict", "reconstruct", "related")
_OTHERS = ("phylo", "thesis", "study.choosing", "study.correcting", "study.draft")


def import_all() -> None:
    """A study imports each task on first use. That is for one thread only.

    If one thread imports a package while another imports a module of it, Python gives one of them a half-made module.
    """
    for name in (*(f"tasks.{task}" for task in _TASKS), *_OTHERS):
        importlib.import_module(f"etymon.{name}")
