"""python -m benchmarks [PART...]: by default every part, one after another."""

import sys
from importlib import import_module

PARTS = ("accuracy", "kernels", "scale", "faults")

if __name__ == "__main__":
    parts = sys.argv[1:] or PARTS
    if not set(parts) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    for part in parts:
        import_module(f"benchmarks.{part}").main()
