"""Reading users' files and writing results."""

from etymon.io.oddities import Check, check
from etymon.io.reader import read, read_example
from etymon.io.tables import write_rows
from etymon.io.writer import write_wordlist

__all__ = ["Check", "check", "read", "read_example", "write_rows", "write_wordlist"]
