"""A book of three chapters and an appendix, with every kind of reference between them."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from aal_lib.course.notebooks import METADATA

CONFIG = b'sphinx:\n  config:\n    book_address: ""\n    whole_book_address: ""\n'
TOC = """
format: jb-book
root: book/00-welcome
parts:
- {caption: I. First, numbered: 1, chapters: [{file: book/01-cogs}]}
- {caption: II. Second, numbered: 1, chapters: [{file: book/02-wheels}, {file: book/03-clocks}]}
- {caption: Appendix, numbered: 1, chapters: [{file: book/A-oil}]}
- {caption: Back matter, chapters: [{file: book/notation}, {file: book/results}]}
"""
COGS = r"""(ch-cogs)=
# Cogs

```{prf:definition} Cog
:label: def-cog
A wheel with teeth.
```

```{prf:lemma} Unused
:label: lem-unused
Nobody cites this.
```

(sec-ratios)=
## Ratios

Two cogs turn at the ratio

$$
r = a / b ,
$$ (eq-ratio)

where $a$ counts teeth.

That is all about ratios.

```{prf:theorem} Meshing
:label: thm-mesh
Two {prf:ref}`cogs <def-cog>` that obey {eq}`eq-ratio` mesh, as {ref}`ex-count` shows:

$$
r > 0 .
$$ (eq-mesh)
```

```{prf:proof}
Turn them.
```

```{table} Teeth
:name: tab-teeth
| a | b |
|---|---|
| 1 | 2 |
```

```{exercise}
:label: ex-count
Count the teeth.
```
"""
CLOCKS = r"""(ch-clocks)=
# Clocks

Recall {ref}`Chapter 1 <ch-cogs>`, {ref}`sec-ratios`, {doc}`02-wheels` and [the oil](A-oil.md).
The teeth are counted ({numref}`tab-teeth`) in {ref}`ex-count`.

```{prf:theorem} Ticking
:label: thm-tick
By {prf:ref}`thm-mesh` and {eq}`eq-mesh`, a **clock** ticks.

$$
t = 1 .
$$ (eq-tick)
```

```text
{ref}`ch-cogs`
```

```{exercise}
:label: ex-wind
Wind it.
```

```{solution} ex-wind
Use the key.
```
"""


def notebook(*cells):
    """Each cell is Markdown, or a cell already."""
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return nbformat.writes(new_notebook(cells=cells, metadata=METADATA)).encode()


def wheels(code="spokes = 12", words="A wheel has"):
    """Its stored value is that of the first code, whatever the code is now."""
    written = notebook("# Wheels", new_code_cell(code), f"{words} {{eval}}`spokes` spokes.")
    stored = nbformat.reads(written, as_version=4)
    stored.metadata["values"] = [["spokes", "12"]]
    return nbformat.writes(stored).encode()


ROUTES = new_markdown_cell("## Routes\n\nRead all.", metadata={"tags": ["whole-book"]})
BOOK = {
    "_config.yml": CONFIG,
    "_toc.yml": TOC.encode(),
    "book/00-welcome.ipynb": notebook("# Welcome", ROUTES),
    "book/01-cogs.md": COGS.encode(),
    "book/02-wheels.ipynb": wheels(),
    "book/03-clocks.ipynb": notebook(CLOCKS),
    "book/A-oil.md": b"# Oil\n\n```{prf:lemma} Oil\n:label: lem-oil\nIt helps.\n```\n",
    "book/notation.md": b"# Notation\n\nSee {prf:ref}`lem-unused` and {prf:ref}`def-cog`.\n",
    "book/results.md": b"# Results\n\n```{list-of-results}\n```\n",
    "book/slides/cogs.md": b"# Cogs\n\n@show thm-mesh\n",
    "book/slides/clocks.md": b"# Clocks\n\n@show thm-tick\n",
}
