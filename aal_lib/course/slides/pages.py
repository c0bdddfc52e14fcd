"""Finding a statement, figure or proof in the built site, and copying it for a slide."""

import copy
import difflib
import re
from pathlib import Path
from urllib.parse import urljoin

from bs4 import BeautifulSoup, SoupStrainer, Tag

from aal_lib.course.slides.outline import OutlineError


class Pages:
    def __init__(self, site: Path) -> None:
        self.site = site
        self._parsed: dict[Path, BeautifulSoup] = {}
        self._files = {
            label: path
            for path in sorted(site.glob("book/**/*.html"), reverse=True)
            for label in re.findall(r' id="([\w-]+)"', path.read_text(encoding="utf-8"))
        }

    def name(self, label: str) -> str:
        """As in "Lemma 5.7", "Figure 5.3" or "(5.1)". A section goes by its heading."""
        element = self._find(label)
        if element.name in ("section", "span"):
            named = element.find_next(re.compile(r"^h\d$"))
        else:
            named = element.select_one(".caption-number, .eqno")
        return named.get_text().strip(" #") if named else label

    def address(self, label: str) -> str:
        """From the folder of the decks."""
        id = self._id(label)
        return f"../{self._files[id].relative_to(self.site).as_posix()}#{id}"

    def shown(self, label: str) -> Tag:
        element = self._find(label)
        if element.name not in ("figure", "div"):
            raise OutlineError(f"{label} is not a statement, figure, lab, equation or exercise")
        return self._copy(element, label)

    def proof(self, label: str) -> Tag:
        """The proof that names this statement, or else the one that follows it."""
        statement = self._find(label)
        if (named := f"proof-of-{label}") in self._files:
            return self._copy(self._find(named), named)
        after = statement.find_next("div", class_=["proof", "proof-text"])
        if not after or "proof" in after["class"] or str(after["id"]).startswith("proof-of-"):
            raise OutlineError(f"the book has no proof under {label}")
        return self._copy(after, label)

    def _id(self, label: str) -> str:
        for id in (label, f"equation-{label}"):
            if id in self._files:
                return id
        near = "".join(f". Is it {n}?" for n in difflib.get_close_matches(label, self._files, 1))
        raise OutlineError(f"nothing in this site has the label {label}{near}")

    def _find(self, label: str) -> Tag:
        id = self._id(label)
        if (path := self._files[id]) not in self._parsed:
            text, article = path.read_text(encoding="utf-8"), SoupStrainer("article")
            self._parsed[path] = BeautifulSoup(text, "html.parser", parse_only=article)
        if not (element := self._parsed[path].find(id=id)):
            raise OutlineError(f"nothing in this site has the label {label}")
        return element

    def _copy(self, element: Tag, label: str) -> Tag:
        element, page = copy.copy(element), self.address(label).removeprefix("..")
        for extra in element.select(".headerlink, .to-proof, .proof-heading, .lab-field"):
            extra.decompose()
        for part in element.select("[id]:not(svg *)"):
            del part["id"]
        for section in element.select("section"):  # reveal.js would take it for a slide
            section.name, section["class"] = "div", "content"
        for link in element.select("a.internal"):
            link["href"] = ".." + urljoin(page, str(link["href"]))
        return element
