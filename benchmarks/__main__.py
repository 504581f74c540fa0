"""python -m benchmarks [PART...]: by default every part, one after another."""

import subprocess
import sys
from importlib import import_module

PARTS = (
    "accuracy",
    "overlap",
    "questions",
    "morphemes",
    "loans",
    "marked_loans",
    "etyma",
    "kinship",
    "alignments",
    "predictions",
    "ancestors",
    "laws",
    "trees",
    "report",
    "workbench",
    "mixtures",
    "many_families",
    "commands",
    "start_up",
    "kernels",
    "scale",
    "importing",
    "layouts",
    "editing",
    "faults",
)

if __name__ == "__main__":
    parts = sys.argv[1:] or PARTS
    if not set(parts) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    if len(parts) == 1:
        import_module(f"benchmarks.{parts[0]}").main()
    else:  # Each in a new process: a child's peak memory is never less than its parent's.
        for part in parts:
            subprocess.run([sys.executable, "-m", "benchmarks", part], check=True)
