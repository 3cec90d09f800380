"""Fit the package's weights anew and replace its files: all, or those named.

    python bench/refit.py DATA [STEP ...] [--judge]

bench/training/data.py describes DATA. This needs the dependency group `training`, and an editable installation.
"""

import argparse
import time
from importlib import import_module
from pathlib import Path

from accuracy import report

# Modules of bench/training, each with a function `refit(data)`. A step may use the weights of those before it.
STEPS = ("alignment", "cognates", "loans", "prediction", "reconstruct")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=", ".join(STEPS))
    parser.add_argument("--judge", action="store_true", help="print each step's table too, from the same features")
    arguments = parser.parse_args()
    if unknown := {*arguments.steps} - {*STEPS}:
        parser.error(f"there is no step {min(unknown)}; choose from {', '.join(STEPS)}")
    for step in (step for step in STEPS if step in (arguments.steps or STEPS)):
        start = time.process_time()
        import_module(f"training.{step}").refit(arguments.data)
        print(f"Fitted {step} in {time.process_time() - start:.0f} s of processor time.\n", flush=True)
        if arguments.judge:
            report(arguments.data, [step], left_out=True)


if __name__ == "__main__":
    main()
