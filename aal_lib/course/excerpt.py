"""A course whose contents leave out some pages of the book.

Those pages stay in book/, so that a reference to one still has a name and a number. The site and
the notebooks are both made from the MyST that is written here. No source is changed on disk.
"""

import posixpath
import re
from contextlib import suppress
from functools import partial
from itertools import groupby

from pybtex.database import BibliographyData

from aal_lib.course import myst, sources
from aal_lib.course.outline import Outline, Place
from aal_lib.course.page import Writer
from aal_lib.course.prose import REFERENCES
from aal_lib.course.quotations import Quotation, quotations
from aal_lib.course.sources import Files, Page, SourceError
from aal_lib.figures.routes import CHAPTERS

QUOTED = "book/quoted"
ABSENT = "not in this course"
WHOLE_BOOK = "whole-book"  # the tag of the first page's cells that hold for the whole book only
# These list the results of the whole book, and quoting them all would bury the few that are used.
INDEXES = ("book/instructors", "book/extending", "book/notation", "book/reading-the-paper")
_PROOF = re.compile(r"(?m)^\W*\{prf:proof\} +(\S+)")


class Excerpt:
    """``changed`` holds the pages that read differently, and ``numbers`` what is quoted."""

    def __init__(self, files: Files) -> None:
        self.pages, self.omitted = sources.pages(files), sources.unlisted(files)
        self.changed: Files = {}
        self.numbers: dict[str, str] = {}
        self.absent: dict[str, tuple[Page, Place]] = {}  # by label
        if not self.omitted:
            return
        self._address = sources.address(files, "whole_book_address")
        self._present = {k: v for page in self.pages for k, v in places(page, files).items()}
        for page in reversed(self.omitted):  # so that a chapter wins over a stray copy of it
            with suppress(SourceError):  # a reference into a broken draft is then warned of
                found = places(page, files).items()
                self.absent |= {k: (page, v) for k, v in found if k not in self._present}
        home = next((page for page in self.pages if page.path == QUOTED), None)
        quoted = self._cited() if home else []
        self.numbers = {k: self.absent[k][1].number for its in quoted for k in its.labels}
        for page in self.pages:
            if any(self._marked(page, text) != text for text in page.prose):
                marked = partial(self._marked, page)
                self.changed[page.source] = sources.edited(files, page.source, marked)
        if home:
            ending = self._quoting(quoted)
            self.changed[home.source] = (files | self.changed)[home.source] + ending.encode()
        first = self.pages[0].source
        lacking = {page.chapter for page in self.omitted} - {page.chapter for page in self.pages}
        if first.endswith(".ipynb") and lacking & CHAPTERS.keys():
            self.changed[first] = self._welcome(sources.load(files | self.changed, first))

    def _label(self, page: Page, span: re.Match[str]) -> tuple[str, str]:
        """The words and the label of a reference. Any other span has no label."""
        if span["role"] in REFERENCES:
            return myst.target(span["text"])
        if span["role"] != "doc" and (not span["target"] or span["image"]):
            return "", ""
        words, label = myst.target(span["text"]) if span["role"] else span.group("words", "target")
        path = posixpath.join(posixpath.dirname(page.path), re.sub(r"\.(md|ipynb)$", "", label))
        path = posixpath.normpath(path).lstrip("/")
        return words, path if path in self.absent else label.lstrip("#")

    def _references(self, page: Page, text: str) -> list[str]:
        labels = _PROOF.findall(text)

        def note(span: re.Match[str]) -> str:
            labels.append(self._label(page, span)[1])
            return span[0]

        myst.spans(text, note)
        return labels

    def _cited(self) -> list[Quotation]:
        """What the course cites, and what that cites in turn, in the order of the book."""
        quotable = [
            its
            for page in self.omitted
            for its in quotations(page)
            if all(k in self.absent and self.absent[k][0] is page for k in its.labels)
        ]
        by_label = {label: its for its in quotable for label in its.labels}
        texts = [(p, text) for p in self.pages if p.path not in INDEXES for text in p.prose]
        cited: set[str] = set()
        while texts:
            for label in self._references(*texts.pop()):
                if label in by_label and label not in cited:
                    cited.update(by_label[label].labels)
                    texts.append((by_label[label].page, by_label[label].text))
        return [its for its in quotable if cited.intersection(its.labels)]

    def _marked(self, page: Page, text: str) -> str:
        """The text with words in place of each reference that has nothing to lead to."""

        def replace(span: re.Match[str]) -> str:
            words, label = self._label(page, span)
            if label not in self.absent or label in self.numbers:
                return span[0]
            home, place = self.absent[label]
            words, remark = re.sub(r"%s|\{number\}", place.number, words), ABSENT
            if not words and label == home.path and home.chapter:
                words = chapter_name(home.chapter)
            elif not words and not re.fullmatch(r"(\w+ )?\(?\w*\.?\d+\)?", place.name):  # a heading
                words = f"“{place.name}”"
                remark = f"{chapter_name(home.chapter)}, {ABSENT}" if home.chapter else ABSENT
            anchor = f"equation-{label}" if span["role"] == "eq" else label
            words = self._link(words or place.name, home, "" if label == home.path else anchor)
            before, after = span.string[: span.start()], span.string[span.end() :]
            in_brackets = before.endswith("(") and after.startswith(")")
            return f"{words}, {remark}" if in_brackets else f"{words} ({remark})"

        return myst.spans(text, replace)

    def _link(self, words: str, page: Page, anchor: str = "") -> str:
        url = f"{self._address}/{page.path}.html#{anchor}".rstrip("#")
        return f"[{words}]({url})" if self._address else words

    def _title(self, page: Page) -> str:
        """As in "Chapter 5: Splitting"."""
        place = (
            self.absent[page.path][1] if page.path in self.absent else self._present.get(page.path)
        )
        title = place.name.removeprefix(f"{page.chapter}. ") if place else page.file
        return f"{chapter_name(page.chapter)}: {title}" if page.chapter else title

    def _quoting(self, quoted: list[Quotation]) -> str:
        parts = [] if quoted else ["As it stands, the course cites none."]
        for page, its in groupby(quoted, lambda quotation: quotation.page):
            parts.append(f"## From {self._title(page)}")
            if self._address:
                parts.append(f"Read these in their place, in {self._link('the whole book', page)}.")
            parts += [self._marked(page, quotation.text) for quotation in its]
        return "\n" + "\n\n".join(parts) + "\n"

    def _welcome(self, notebook: sources.Notebook) -> bytes:
        """The course's own chapters take the place of the routes through the book."""
        words = self._about()
        for place, cell in enumerate(notebook["cells"]):
            if WHOLE_BOOK in cell.get("metadata", {}).get("tags", []):
                blank = {"cell_type": "markdown", "metadata": {}, "source": words}
                notebook["cells"][place] = blank | ({"id": cell["id"]} if "id" in cell else {})
                words = ""
        return sources.dump(notebook)

    def _about(self) -> str:
        chapters = [page for page in self.pages if page.chapter and not page.is_section]
        book = f"[a longer book]({self._address})" if self._address else "a longer book"
        lines = [
            "## This course\n",
            f"This course is a part of {book}, and keeps the book's numbers.\n",
            *(f"- {{doc}}`{self._title(page)} </{page.path}>`" for page in chapters),
            "\nYou need basic probability, linear algebra and a little numpy.",
            *gaps([page.chapter for page in chapters]),
            "A first reading can skip the passages marked *optional*.\n",
        ]
        if home := next(
            (page for page in self.pages if page.path == QUOTED and self.numbers), None
        ):
            lines.append(
                "Where the course cites a statement of another chapter, you can read it in "
                f"{{doc}}`{self._title(home)} </{QUOTED}>`."
            )
        return "\n".join([*lines, f"A reference to anything that is left out says “{ABSENT}”."])


def places(page: Page, files: Files) -> dict[str, Place]:
    """What each label of one page names. The page's own path counts as a label."""
    outline = Outline(BibliographyData())
    Writer(page, outline, files).write("")
    return outline.places


def chapter_name(mark: str) -> str:
    return f"{'Chapter' if mark.isdigit() else 'Appendix'} {mark}"


def gaps(chapters: list[str]) -> list[str]:
    """A sentence for each chapter that builds on one that is not among them."""
    return [
        f"{chapter_name(mark)} builds on {' and '.join(map(chapter_name, lacking))}, which "
        f"{'are' if lacking[1:] else 'is'} {ABSENT}."
        for mark in chapters
        if mark in CHAPTERS
        if (lacking := [need for need in CHAPTERS[mark][2].split() if need not in chapters])
    ]
