"""Keeping Python's garbage collector out of the way of large tables."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """Tables and results are millions of objects without cycles; searching them for cycles would double the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            if not gc.get_freeze_count():  # count the new objects as old, or the next pass would visit them all
                gc.freeze()
                gc.unfreeze()
            gc.enable()
