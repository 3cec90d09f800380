"""Noticing that another program has changed a file."""

from collections.abc import Iterable
from pathlib import Path


def versions(files: Iterable[Path]) -> list[tuple[int, int] | None]:
    """For each file a value that changes when it is saved. A folder has none, since the files in it count."""

    def version(path: Path) -> tuple[int, int] | None:
        try:
            return (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None
        except OSError:
            return None

    return list(map(version, files))
