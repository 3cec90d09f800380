"""A `Study` of a wordlist, the decisions that steer it, and `analyze`, which asks it for every result.

The names are listed in ``__init__.pyi``, and imported on first use: most commands need no decision.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
