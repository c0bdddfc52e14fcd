"""The book's source files, held as {path from the project's root: content}."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from aal_lib import __version__
from aal_lib.course import myst

Files = dict[str, bytes]
Notebook = dict[str, Any]
Cell = dict[str, Any]

ANSWERS = ("solution", "final-number")  # the directives that give an exercise away
_ANSWER = re.compile("|".join(rf"\{{{name}\}}" for name in ANSWERS).encode())
BARE = "NO-SOLUTIONS.txt"  # marks the folder of a course that has none
PACKAGE = Path(__file__).parents[1]
WHEEL = f"aal_lib-{__version__}-py3-none-any.whl"


class SourceError(ValueError):
    """Something in the sources that the reader's edition cannot carry over."""


@dataclass(frozen=True)
class Page:
    """One page of the table of contents. A Markdown page is a notebook of one cell."""

    source: str  # as in book/03-line-and-circle.ipynb
    chapter: str  # "3", "A" in the appendix, and "" outside the numbered parts
    is_section: bool  # a page under a chapter, whose count of figures and results it continues
    part: str
    notebook: Notebook

    @property
    def path(self) -> str:
        return self.source.rpartition(".")[0]

    @property
    def prose(self) -> list[str]:
        """The MyST of each cell that has any."""
        return [text(cell) for cell in self.notebook["cells"] if cell["cell_type"] == "markdown"]

    @property
    def file(self) -> str:
        """Its name in the reader's edition."""
        return f"{PurePosixPath(self.path).name}.ipynb"


def read(root: Path | None = None) -> Files:
    """The sources under ``root``, by default those that came with the package."""
    # A wheel carries them inside the package; in a checkout they lie beside it.
    root = root or (PACKAGE / "_sources" if (PACKAGE / "_sources").is_dir() else PACKAGE.parent)
    files = on_disk(root, "book")
    return without_solutions(files) if (root / BARE).exists() else files


def on_disk(root: Path, *folders: str) -> Files:
    """The two files of settings, and all that these folders hold."""
    paths = [root / "_config.yml", root / "_toc.yml"]
    paths += [path for folder in folders for path in sorted((root / folder).rglob("*"))]
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in paths
        if path.is_file() and path.parent.name not in ("__pycache__", ".ipynb_checkpoints")
    }


def named_mark(name: str) -> str:
    """The "3" of book/03-line-and-circle, or the "A" of book/A-sharper-bounds. Otherwise ""."""
    named = re.match(r"(\d\d|[A-Z])-", PurePosixPath(name).name)
    return named[1].lstrip("0") if named else ""


def marks(chapters: list[str], others: Iterable[str]) -> list[str]:
    """The number or letter of each chapter, which is the one in its file's name.

    If it has none, or an earlier chapter has taken it, it gets a number past all that are in use,
    also by the ``others``. So leaving a chapter out or putting one in changes no other's number.
    """
    used = [int(mark) for mark in map(named_mark, [*chapters, *others]) if mark.isdigit()]
    spare, found = count(max(used, default=0) + 1), []
    for mark in map(named_mark, chapters):
        found.append(mark if mark and mark not in found else str(next(spare)))
    return found


def pages(files: Files) -> list[Page]:
    """The site's pages, in its order and with its chapter numbers."""
    toc = contents(files)
    entries = [
        (name, is_section, toc.get("defaults", {}) | part | part.get("options", {}))
        for part in toc.get("parts", [toc])
        for name, is_section in _entries(files, part)
    ]
    chapters = [name for name, below, options in entries if options.get("numbered") and not below]
    numbers = iter(marks(chapters, _stems(files)))
    found = [_page(files, toc["root"], "", False, "")]
    for name, is_section, options in entries:
        if not is_section:
            chapter = next(numbers) if options.get("numbered") else ""
        found.append(_page(files, name, chapter, is_section, options.get("caption", "")))
    for place, page in enumerate(found):
        if twin := next((other for other in found[:place] if other.file == page.file), None):
            raise SourceError(f"_toc.yml: {twin.source} and {page.source} need different names")
    return found


def unlisted(files: Files) -> list[Page]:
    """The pages in book/ that the contents leave out."""
    found = []
    for stem in sorted(set(_stems(files)) - {page.path for page in pages(files)}):
        with suppress(SourceError):  # a broken draft is no part of the course
            found.append(_page(files, stem, named_mark(stem), False, ""))
    return found


def contents(files: Files) -> dict[str, Any]:
    toc = _yaml(files, "_toc.yml")
    if "root" not in toc:
        raise SourceError("_toc.yml: it needs a first page, as in root: book/00-welcome")
    return toc


def config(files: Files) -> dict[str, Any]:
    return _yaml(files, "_config.yml")


def address(files: Files, setting: str) -> str:
    """The web address that a setting holds, with no slash at its end, or ""."""
    return (config(files).get("sphinx", {}).get("config", {}).get(setting) or "").rstrip("/")


def outside_links(files: Files) -> list[tuple[str, str]]:
    """The title and address of each entry of the contents that is no page of the book."""

    def links(node: dict[str, Any]) -> Iterator[tuple[str, str]]:
        if "url" in node:
            yield node.get("title", node["url"]), node["url"]
        for child in node.get("parts", []) + _children(node):
            yield from links(child)

    return list(links(contents(files)))


def without_solutions(files: Files) -> Files:
    return files | {
        name: edited(files, name, partial(myst.without, ANSWERS))
        for name in files
        if name.endswith((".md", ".ipynb")) and _ANSWER.search(files[name])
    }


def edited(files: Files, name: str, edit: Callable[[str], str]) -> bytes:
    """A page's file, after ``edit`` has had its MyST."""
    if name.endswith(".md"):
        return edit(_decoded(files, name)).encode()
    notebook = load(files, name)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = edit(text(cell)).splitlines(keepends=True)
    return dump(notebook)


def load(files: Files, name: str) -> Notebook:
    try:
        notebook = json.loads(files[name])
        return notebook | {"cells": notebook["cells"]}
    except (ValueError, TypeError, KeyError) as error:
        raise SourceError(f"{name} is not a notebook ({error})") from None


def text(cell: Cell) -> str:
    return "".join(cell["source"])


def dump(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n").encode()


def _decoded(files: Files, name: str) -> str:
    try:
        return files[name].decode("utf-8-sig")
    except UnicodeDecodeError:
        raise SourceError(f"{name}: save it as UTF-8") from None


def _yaml(files: Files, name: str) -> dict[str, Any]:
    try:
        settings = yaml.safe_load(files[name])
    except yaml.YAMLError as error:
        raise SourceError(f"{name}: {error}") from None
    return settings if isinstance(settings, dict) else {}


def _stems(files: Files) -> list[str]:
    return [page[1] for name in files if (page := re.fullmatch(r"(book/[^/]+)\.(md|ipynb)", name))]


def _children(node: dict[str, Any]) -> list[dict[str, Any]]:
    return node.get("chapters", []) + node.get("sections", [])


def _entries(files: Files, node: dict[str, Any], below: bool = False) -> Iterator[tuple[str, bool]]:
    for entry in _children(node):
        if "glob" in entry:
            names = (n.rpartition(".")[0] for n in files if n.endswith((".md", ".ipynb")))
            yield from ((name, below) for name in sorted(names) if fnmatchcase(name, entry["glob"]))
        elif "file" in entry:
            yield entry["file"], below
            yield from _entries(files, entry, below=True)


def _page(files: Files, name: str, chapter: str, is_section: bool, part: str) -> Page:
    stem = name.removesuffix(".ipynb").removesuffix(".md")
    if f"{stem}.ipynb" in files:
        return Page(f"{stem}.ipynb", chapter, is_section, part, load(files, f"{stem}.ipynb"))
    if f"{stem}.md" not in files:
        raise SourceError(f"_toc.yml: {name} is not a notebook or a Markdown file under book/")
    words = "\n".join(_decoded(files, f"{stem}.md").splitlines())
    cell = {"cell_type": "markdown", "source": re.sub(r"(?s)\A---\n.*?\n---\n", "", words)}
    return Page(f"{stem}.md", chapter, is_section, part, {"cells": [cell], "metadata": {}})
