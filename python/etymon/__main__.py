"""``python -m etymon``."""

from etymon.cli import main

main()
