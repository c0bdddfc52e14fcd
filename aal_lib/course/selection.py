"""The sources of a course of some chapters, or of one without solutions."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

import yaml

from aal_lib.course import sources
from aal_lib.course.excerpt import QUOTED, Excerpt
from aal_lib.course.slides.outline import needs
from aal_lib.course.sources import Files, SourceError

# A page that belongs to some chapters stays if the course has all of one of these lists.
BELONGS = {
    "book/argument": [["3", "5", "6", "7"]],
    "book/label-your-table": [["13"], ["17"]],
}
QUOTED_PAGE = b"""\
(quoted)=
# Results from other chapters

This course leaves out some chapters of the book. Here are the statements and equations that it
cites from them, each under its number in the book. They come without their proofs, and in the
notation of their own chapters.
"""


def chapters(files: Files) -> list[str]:
    """The numbers and letters of the chapters in the contents, in their order."""
    return [page.chapter for page in sources.pages(files) if page.chapter and not page.is_section]


def chosen(words: Iterable[str], offered: list[str]) -> list[str]:
    """The ``offered`` chapters that these words name, as in "3", "03,5", "5-7", "a" or "all"."""
    text = re.sub(r"\s*[-–]\s*", "-", " ".join(words))
    found: set[str] = set()
    for word in re.findall(r"[^\s,;]+", text) or [text]:
        ends = [end.upper().lstrip("0") for end in word.split("-")]
        if ends == ["ALL"]:
            ends = [offered[0], offered[-1]]
        places = [offered.index(end) if end in offered else -1 for end in ends]
        if len(places) > 2 or not 0 <= places[0] <= places[-1]:
            raise SourceError(
                f"--chapters: {word!r} names no chapter. Choose from {' '.join(offered)}, "
                "or give a range such as 5-7, or all."
            )
        found.update(offered[places[0] : places[-1] + 1])
    return [mark for mark in offered if mark in found]


def course(book: Files, kept: list[str] | None, solutions: bool) -> Files:
    """Every source stays, and the contents say which are pages. ``kept`` is None for all."""
    files = dict(book) if solutions else sources.without_solutions(book)
    if kept is not None and kept != chapters(book):
        files = {f"{QUOTED}.md": QUOTED_PAGE} | files | {"_toc.yml": _contents(book, kept)}
    if (address := sources.address(book, "book_address")) and files != book:
        # That site's notebooks and wheel are not this course's.
        whole = sources.address(book, "whole_book_address") or address
        for setting, value in (("book_address", ""), ("whole_book_address", whole)):
            line = rf"(?m)^( +{setting}:) *\S*".encode()
            files["_config.yml"] = re.sub(line, rf'\1 "{value}"'.encode(), files["_config.yml"])
    return files


def fitted(ours: Files, theirs: Files) -> Files:
    """Our sources, made to fit the contents as ``theirs``, the edited files, leave them.

    An outline of slides goes if it needs something from a page that is left out.
    """
    if QUOTED.encode() in theirs.get("_toc.yml", b""):
        ours = {f"{QUOTED}.md": QUOTED_PAGE} | ours
    absent = Excerpt(ours | theirs).absent
    return {
        name: content
        for name, content in ours.items()
        if not (fnmatchcase(name, "book/slides/*.md") and needs(content.decode()) & absent.keys())
    }


def _contents(book: Files, kept: list[str]) -> bytes:
    toc, pages = sources.contents(book), sources.pages(book)
    gone = {page.path for page in pages if page.chapter and page.chapter not in kept}
    gone |= {page for page, lists in BELONGS.items() if not any({*its} <= {*kept} for its in lists)}
    for part in toc["parts"]:
        part["chapters"] = [e for e in part["chapters"] if e.get("file") not in {QUOTED, *gone}]
    toc["parts"][-1]["chapters"].insert(0, {"file": QUOTED})  # the last part is the back matter
    toc["parts"] = [part for part in toc["parts"] if part["chapters"]]
    return yaml.safe_dump(toc, sort_keys=False, allow_unicode=True).encode()
