"""etymon's folder in the user's cache, which holds only what may be lost."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

HOUR, DAY = 3600, 24 * 3600


def cache_folder() -> Path:
    """It need not exist, and may be impossible to make."""
    import platformdirs

    return platformdirs.user_cache_path("etymon", appauthor=False)


def idle_seconds(path: Path) -> float:
    """The time since a file was last changed."""
    return time.time() - path.lstat().st_mtime


def remove_idle(files: Iterable[Path], seconds: float) -> None:
    """Remove those that nothing has changed for so long. Another run may be doing the same."""
    for file in files:
        with suppress(OSError):
            if idle_seconds(file) > seconds:
                file.unlink()
