"""Builds a course that lacks some chapters, or its solutions, from the text of its notebooks."""

from functools import cache
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from aal_lib.course import sources
from aal_lib.course.excerpt import QUOTED, Excerpt


@cache
def course(root: Path) -> tuple[Excerpt, sources.Files]:
    """With the pages that are not built as they stand on disk."""
    try:
        files = sources.read(root)
        excerpt = Excerpt(files)
    except sources.SourceError as trouble:
        raise SphinxError(str(trouble)) from None
    return excerpt, (files if (root / sources.BARE).exists() else {}) | excerpt.changed


def prepare(app: Sphinx) -> None:
    """An earlier build may have left pages that the course no longer has."""
    for page in course(app.srcdir)[0].omitted:
        if not app.config.external_site_map.get(page.path):  # `make chapter` has its own contents
            copies = [f"_sources/{page.source}", f"notebooks/{page.file}"]
            for name in (f"{page.path}.html", f"downloads/{page.file}.js", *copies):
                Path(app.outdir, name).unlink(missing_ok=True)


def read(app: Sphinx, page: str, source: list[str]) -> None:
    name = Path(app.env.doc2path(page, base=False)).as_posix()
    if content := course(app.srcdir)[1].get(name):
        source[0] = content.decode()


def keep_numbers(app: Sphinx, env: BuildEnvironment) -> list[str]:
    for numbers in env.toc_fignumbers.get(QUOTED, {}).values():
        for anchor in numbers:
            if number := course(app.srcdir)[0].numbers.get(anchor.removeprefix("equation-")):
                numbers[anchor] = tuple(number.split("."))
    return []


def mend_copies(app: Sphinx, error: Exception | None) -> None:
    """Sphinx copies each source into the site from the disk, where it may have a solution."""
    for name, content in () if error else course(app.srcdir)[1].items():
        if (copy := Path(app.outdir, "_sources", name)).exists():
            copy.write_bytes(content)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("whole_book_address", "", "env")
    app.connect("builder-inited", prepare)
    app.connect("source-read", read)
    app.connect("env-get-updated", keep_numbers, priority=901)  # after the chapters' own
    app.connect("build-finished", mend_copies)
    return {"parallel_read_safe": True}
