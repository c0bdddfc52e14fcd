"""Every page as a notebook, with links to its neighbours."""

import warnings
from collections.abc import Callable
from itertools import groupby

from pybtex.database import parse_string

from aal_lib import __version__
from aal_lib.course import cells, sources
from aal_lib.course.excerpt import Excerpt
from aal_lib.course.outline import Outline, Place
from aal_lib.course.page import Writer
from aal_lib.course.sources import WHEEL, Files, Page

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3", "file_extension": ".py"},
}


def edition(files: Files, warn: Callable[[str], object] = warnings.warn) -> Files:
    """{file name: notebook} for every page of the book with these sources.

    A reference that leads nowhere goes to ``warn``. What cannot be shown raises a SourceError.
    """
    excerpt = Excerpt(files)
    files = files | excerpt.changed
    config, pages = sources.config(files), sources.pages(files)
    bibtex = "".join(files[name].decode() for name in config.get("bibtex_bibfiles", []))
    outline = Outline(parse_string(bibtex, "bibtex"), excerpt.numbers)
    advice = _advice(sources.address(files, "book_address"))
    for _ in range(2):  # the first pass fills the outline
        outline.counts.clear()
        outline.dangling.clear()
        written = [Writer(page, outline, files).write(advice) for page in pages]
    for message in outline.dangling:
        warn(message)
    written[0].append(cells.markdown("neighbours", _contents(pages, outline, files)))
    for place, its in enumerate(written[1:], 1):
        its.append(cells.markdown("neighbours", _neighbours(pages, place, outline)))
    notebooks = {}
    for page, its in zip(pages, written, strict=True):
        notebook = {"cells": its, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
        # A link within a notebook names no file, so that a renamed copy keeps to itself.
        notebooks[page.file] = sources.dump(notebook).replace(f"]({page.file}#".encode(), b"](#")
    return notebooks


def _advice(address: str) -> str:
    need = f"This notebook needs the book's library, aal_lib {__version__} or later."
    run = "Run this line in a new cell, then restart the kernel: %pip install"
    if address:
        return f"{need} {run} {address}/downloads/{WHEEL}"
    return (
        f"{need} It is not on PyPI: download {WHEEL} from the book's page 'Run the notebooks', "
        f"and put it beside this notebook. {run} {WHEEL}"
    )


def _link(page: Page, outline: Outline) -> str:
    return outline.places.get(page.path, Place(page.file, "", page.file)).link()


def _contents(pages: list[Page], outline: Outline, files: Files) -> str:
    lines = ["## Contents"]
    for part, its in groupby(pages[1:], lambda page: page.part):
        lines += ["", f"**{part}**" if part else "", ""]
        lines += [f"{'  ' * page.is_section}- {_link(page, outline)}" for page in its]
    if outside := sources.outside_links(files):
        lines += ["", "**Elsewhere**", "", *(f"- [{title}]({url})" for title, url in outside)]
    return "\n".join(lines)


def _neighbours(pages: list[Page], place: int, outline: Outline) -> str:
    links = [
        f"Previous: {_link(pages[place - 1], outline)}",
        f"[Contents]({pages[0].file}#cell-id=neighbours)",
        *(f"Next: {_link(page, outline)}" for page in pages[place + 1 : place + 2]),
    ]
    return "---\n\n" + " · ".join(links)
