"""LingPy's LexStat-Infomap as a process: `python -m benchmarks.lexstat LIST RESULT.json`."""

import json
import random
import sys
from pathlib import Path

from lingpy import LexStat

if __name__ == "__main__":
    random.seed(0)
    words = LexStat(sys.argv[1])
    words.get_scorer(runs=1000)
    words.cluster(method="lexstat", threshold=0.55, cluster_method="infomap", ref="found")
    Path(sys.argv[2]).write_text(json.dumps({key: words[key, "found"] for key in words}))
