"""How long a class of sixty takes to set and to mark, with the default settings.

python benchmarks/marking.py

The paper is on chapters 5 and 6. Fifty-four students hand in their key, three add a cell that
never ends, and three a function that never ends. It fails if the target or a total is missed.
"""

import csv
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

STUDENTS, TARGET = 60, 600  # seconds
ENDLESS = ["while True: pass", "def pair_mass(*arguments):\n    while True: pass"] * 3


def teach(folder: Path, *arguments: str) -> float:
    start = time.perf_counter()
    command = [Path(sys.executable).with_name("aal-teach"), *arguments]
    said = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    print(said.partition("\n")[0])
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class.csv").write_text("id\n" + "\n".join(f"{k:03}" for k in range(STUDENTS)))
        setting = teach(folder, "homework", "hw", "--chapters", "5", "6", "--roster", "class.csv")
        (folder / "sent").mkdir()
        for k, key in enumerate(sorted(folder.glob("hw/key/*.ipynb"))):
            notebook = json.loads(key.read_bytes())
            notebook["cells"] += [{"cell_type": "code", "source": s} for s in ENDLESS[k : k + 1]]
            (folder / "sent" / key.name).write_text(json.dumps(notebook))
        marking = teach(folder, "mark", "hw", "sent")
        with (folder / "hw" / "marks.csv").open(encoding="utf-8-sig") as table:
            totals = Counter(float(row["total"]) for row in csv.DictReader(table))
    print(f"Setting took {setting:.0f} s, and marking {marking:.0f} s of the {TARGET} allowed.")
    print(f"Totals: {dict(totals)}")
    if marking > TARGET or totals != {max(totals): STUDENTS - 3, max(totals) - 6: 3}:
        sys.exit("Missed.")


if __name__ == "__main__":
    main()
