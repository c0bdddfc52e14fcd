"""A deck for each outline in ``book/slides``, and the role that links to one."""

from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole
from sphinx.util.osutil import relative_uri

from aal_lib.course.slides import deck
from aal_lib.course.slides.outline import OutlineError
from aal_lib.course.slides.pages import Pages


def outlines(app: Sphinx) -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(app.srcdir, "book", "slides").glob("*.md"))}


class Deck(ReferenceRole):
    """Plain words on paper, and in a course that lacks the deck."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        if self.env.app.builder.format != "html" or self.target not in outlines(self.env.app):
            return [nodes.Text(self.title)], []
        address = relative_uri(self.env.docname, f"slides/{self.target}.html")
        return [nodes.raw("", f'<a href="{address}">{escape(self.title)}</a>', format="html")], []


def write(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    for old in Path(app.outdir, "slides").glob("*.html"):
        if old.stem not in outlines(app):
            old.unlink()
    pages = Pages(Path(app.outdir))
    for outline in outlines(app).values():
        try:
            deck.write(outline, pages)
        except OutlineError as trouble:
            logging.getLogger(__name__).warning(str(trouble))


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_role("deck", Deck())
    app.connect("build-finished", write)
    return {"parallel_read_safe": True}
