"""Run notebooks and store their text outputs, the same bytes every time.

python scripts/refresh.py [book/03-line-and-circle.ipynb ...]
"""

import json
import sys
from pathlib import Path

from aal_lib.course import running, sources

if __name__ == "__main__":
    book = Path(__file__).parents[1] / "book"
    for path in [Path(name) for name in sys.argv[1:]] or sorted(book.glob("*.ipynb")):
        try:
            path.write_bytes(sources.dump(running.run(json.loads(path.read_bytes()), path)))
        except sources.SourceError as error:
            sys.exit(f"{error.__context__ or ''}\n{error}")  # the traceback of the cell comes first
        print(f"refreshed {path}")
