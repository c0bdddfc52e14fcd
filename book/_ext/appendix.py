"""A chapter takes its number, and an appendix its letter, from the name of its file."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from aal_lib.course.sources import marks, named_mark


def letter(page: str) -> str:
    return mark if (mark := named_mark(page)).isalpha() else ""


def chapter_name(env: BuildEnvironment, page: str) -> str:
    """As in "Chapter 7" or "Appendix A"."""
    return f"{'Appendix' if letter(page) else 'Chapter'} {env.toc_secnumbers[page][''][0]}"


def renumber(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Sphinx has counted the chapters that are there, and each appendix as one more."""
    counted = {p: its[""][0] for p, its in env.toc_secnumbers.items() if len(its[""] or ()) == 1}
    others = [p.name for p in Path(app.srcdir).glob("book/*") if p.suffix in (".md", ".ipynb")]
    ours = [int(mark) if mark.isdigit() else mark for mark in marks(list(counted), others)]
    first = dict(zip(counted.values(), ours, strict=True))
    for page, numbers in env.toc_secnumbers.items():
        numbers |= {key: (first[n[0]], *n[1:]) for key, n in numbers.items() if n}
        for title in (env.titles[page], *env.tocs[page].findall(nodes.reference)):
            if n := title.get("secnumber"):
                title["secnumber"] = [first[n[0]], *n[1:]]
    for kinds in env.toc_fignumbers.values():
        for numbers in kinds.values():
            numbers |= {key: (first[n[0]], *n[1:]) for key, n in numbers.items() if len(n) > 1}
    return []


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("env-get-updated", renumber, priority=900)
    return {"parallel_read_safe": True}
