"""Reading users' files and writing results."""

from etymon.io.reader import read, read_example
from etymon.io.tables import write_rows
from etymon.io.writer import write_wordlist

__all__ = ["read", "read_example", "write_rows", "write_wordlist"]
