"""Every call and command on the page for LingPy's users runs, and what it says of them is so."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

from benchmarks.detection import lexicon_in

PAGE = (Path(__file__).parent.parent / "docs/lingpy.md").read_text("utf-8")
WORDS = {
    "hand": "hænd:1 hant:1 hɑnt:1 mano:2",
    "night": "naɪt:3 naxt:3 nɑxt:3 nɔtːe:3",
    "water": "wɔːtər:4 vasər:4 ʋaːtər:4 akwa:5",
    "stone": "stoʊn:6 ʃtaɪn:6 steːn:6 pjɛtra:7",
    "fish": "fɪʃ:8 fɪʃ:8 vɪs:8 peʃe:8",
    "dog": "dɒg:9 hʊnt:10 hɔnt:10 kane:10",
}
SEED = "import random; random.seed(0)"
FINDINGS = """
import json
header = ["doculect", "concept", "cogid", "found"]
zeros = Wordlist({0: header, 1: ["A", "m", 0, 1], 2: ["B", "m", 0, 2]})
lex.cluster(method="edit-dist", threshold=0.1, ref="strict")
loose = len(lex.get_etymdict(ref="editid")) < len(lex.get_etymdict(ref="strict"))
recall = bcubes(zeros, "cogid", "found")[1]
print(json.dumps([len(back), ipa2tokens("tsai"), recall, loose]))
"""


def test_the_calls_and_the_commands_run(lite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = ["ID\tDOCULECT\tCONCEPT\tIPA\tCOGID"]
    for meaning, row in WORDS.items():
        for name, cell in zip(("English", "German", "Dutch", "Italian"), row.split(), strict=True):
            lines.append("\t".join((str(len(lines)), name, meaning, *cell.split(":"))))
    Path("words.tsv").write_text("\n".join(lines), "utf-8")
    (commands,) = re.findall(r"^```sh\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
    script, imports, back = re.findall(r"^```python\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
    rows = re.findall(r"^\| [^|]+ \| `([^`]+)` \| `(lexidb [^`]+)` \|$", PAGE, re.MULTILINE)
    assert len(rows) == PAGE.count("| `lexidb ") > 20

    for line in commands.splitlines():
        lite(*shlex.split(line)[1:])
    lite("export", "words", "--to", "cldf", "-o", "cldf")
    for _, line in rows:
        assert lite(*shlex.split(line)[1:]).text

    # In a process of its own, since LingPy sets up logging for the whole of one.
    calls = "\n".join([SEED, script, imports, *(call for call, _ in rows), back, FINDINGS])
    done = subprocess.run(
        [sys.executable, "-c", calls.replace("runs=1000", "runs=10")],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    assert json.loads(done.stdout.splitlines()[-1]) == [24, ["t", "s", "ai"], 0.5, True]
    Path("one.tsv").write_text("DOCULECT\tCONCEPT\tIPA\nA\tm\ttsai\n", "utf-8")
    assert lexicon_in("one.tsv").words.phonetic[0].segments == ("ts", "a", "i")
    assert len(lexicon_in("aligned.tsv").words) == 24
