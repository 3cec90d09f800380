"""Print the accuracy tables of docs/figures.md: all, or those named.

    python bench/accuracy.py DATA [TABLE ...] [--shipped]

bench/training/data.py describes DATA. "Left out" fits the weights anew without the family that is judged.
"""

import argparse
import pkgutil
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import tables

TABLES = [module.name for module in pkgutil.iter_modules(tables.__path__)]


def report(data: Path, names: Iterable[str], *, left_out: bool) -> None:
    for name in names:
        module = import_module(f"tables.{name}")
        print(f"## {name}\n\n{module.__doc__}\n", flush=True)
        for table in module.tables(data, left_out):
            print(table, end="\n\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument("--shipped", action="store_true", help="judge only the package's weights, which is quick")
    arguments = parser.parse_args()
    if unknown := {*arguments.tables} - {*TABLES}:
        parser.error(f"there is no table {min(unknown)}; choose from {', '.join(TABLES)}")
    report(arguments.data, arguments.tables or TABLES, left_out=not arguments.shipped)


if __name__ == "__main__":
    main()
