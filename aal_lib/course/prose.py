"""MyST's boxes, formulas and references as plain Markdown, with the site's numbers.

Whatever has no case here is an error, so that nothing is mangled in silence.
"""

import mimetypes
import posixpath
import re
from base64 import b64encode
from html import escape

from markdown_it.token import Token

from aal_lib.course import glossary, myst
from aal_lib.course.citations import cite
from aal_lib.course.outline import Outline, Place
from aal_lib.course.sources import WHEEL, Files, Page, SourceError

VALUE = "\0"  # marks the place of each {eval}
END_OF_OPTIONAL = "◂ *The optional part ends here.*"
RESULTS = ("Theorem", "Proposition", "Lemma", "Corollary")
NOTES = [
    "admonition",
    "attention",
    "caution",
    "danger",
    "error",
    "hint",
    "important",
    "note",
    "seealso",
    "tip",
    "warning",
]
REFERENCES = ("ref", "numref", "eq", "prf:ref")
OBJECTS = ("attr", "class", "func", "meth", "mod", "obj")
TAGS = {"sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup", "kbd": "kbd"}
OUTSIDE = re.compile(r"[a-z]+:")  # as in https:, data: and attachment:


class Prose:
    """Converts one page, block by block. ``cell`` is the id of the cell being written."""

    def __init__(self, page: Page, outline: Outline, files: Files) -> None:
        self.page, self.outline, self.cell = page, outline, ""
        self.where = page.source  # for messages
        self.last = ""  # the name of the last numbered thing, for a label that stands before it
        self._files = files

    def convert(self, text: str) -> str:
        return myst.rewrite(text, self._block, self._role)

    def number(self, counter: str, label: str = "") -> str:
        if label in self.outline.quoted:
            return self.outline.quoted[label]
        self.outline.counts[self.page.chapter, counter] += 1
        return f"{self.page.chapter}.{self.outline.counts[self.page.chapter, counter]}".lstrip(".")

    def enter(self, label: str, name: str, title: str = "") -> None:
        self.outline.places[label] = Place(self.page.file, self.cell, name, title)

    def link(self, label: str, text: str = "") -> str:
        if place := self.outline.places.get(label):
            return place.link(text)
        self.outline.dangling.append(f"{self.where}: nothing has the label {label}")
        return text or f"`{label}`"

    def define(self, markdown: str, name: str = "") -> None:
        """Enter the terms of converted text in the glossary, under a statement's ``name``."""
        if self.page.chapter:
            link = Place(self.page.file, self.cell, name or f"Chapter {self.page.chapter}").link()
            for term, words in glossary.definitions(markdown.replace(VALUE, "…")):
                self.outline.senses[term, link] = words

    def refusal(self, what: str) -> SourceError:
        return SourceError(f"{self.where}: the reader's notebooks cannot show {what}")

    def _block(self, token: Token) -> str:
        if box := myst.directive(token):
            return self._directive(box)
        if token.type.startswith("math_block"):
            return self._formula(token.content, token.info)
        if token.type == "amsmath":
            if not token.meta["numbered"]:  # the plugin's word for the star
                raise self.refusal("a numbered LaTeX environment. Write $$ … $$ (label)")
            return self._formula(token.content, "")
        if token.type == "dl_open":
            raise self.refusal("a definition list. Write a list or a table")
        if token.type.endswith("fence"):
            return f"{token.markup}{token.info}\n{token.content}{token.markup}"
        if token.type == "myst_target":
            self.enter(token.content, self.last)
        return ""

    def _formula(self, tex: str, label: str) -> str:
        # On one line, since Jupyter would read the > of a quoted line as mathematics.
        formula = " ".join(re.sub(r"(?<!\\)%.*", "", tex).split())
        if label:
            self.enter(label, f"({(number := self.number('equation', label))})")
            formula += rf" \tag{{{number}}}"
        return f"$${formula}$$"

    def _directive(self, box: myst.Directive) -> str:
        match box.name:
            case "math":
                tex = f"{box.title} {box.body}"
                split = rf"\begin{{split}} {tex} \end{{split}}" if r"\\" in tex else tex
                return self._formula(split, box.label)
            case "code" | "code-block" | "sourcecode":
                caption = self._caption(box, "Listing", box.options.get("caption", ""))
                return f"{caption}````{box.title}\n{box.body}\n````"
            case "image":
                return self._image(box.title, box.options.get("alt", ""), box.options.get("width"))
            case "figure":
                picture = self._image(
                    box.title, box.options.get("alt", ""), box.options.get("width")
                )
                return f"{picture}\n\n{self._caption(box, 'Figure', box.body)}".strip()
            case "table":
                return self._caption(box, "Table", box.title) + self.convert(box.body)
            case "list-table":
                return self._caption(box, "Table", box.title) + self._table(box)
            case "list-of-results":
                return self._results()
            case "solution":
                exercise = self.outline.places.get(box.title)
                summary = f"Solution to {exercise.name}" if exercise else "Solution"
                return _folded(summary, self.convert(box.body))
            case "hints":
                hints, nested = re.split(r"(?m)^\d+\. +", box.body)[1:], ""
                for place, hint in reversed(list(enumerate(hints))):
                    words = f"{self.convert(hint)}\n\n{nested}".strip()
                    nested = _folded("Another hint" if place else "Hint", words)
                return nested
            case "progress":
                return "*Only the book's site keeps this count. Notebooks do not.*"
            case "dropdown":
                return _folded(myst.roles(box.title, self._role), self.convert(box.body))
            case "optional":
                return f"{self.optional(box)}\n\n{self.convert(box.body)}\n\n{END_OF_OPTIONAL}"
            case "prf:proof":
                return self._proof(box)
            case name if name == "exercise" or name.startswith("prf:"):
                return self._statement(box)
            case "admonition":
                return _quoted(myst.roles(box.title, self._role), self.convert(box.body))
            case name if name in NOTES:
                return _quoted(name.capitalize(), self.convert(f"{box.title}\n{box.body}"))
        raise self.refusal(f"the directive {{{box.name}}} here")

    def optional(self, box: myst.Directive) -> str:
        return f"▸ **Optional on a first reading.** {myst.roles(box.title, self._role)}"

    def _proof(self, box: myst.Directive) -> str:
        heading = "**Proof.**"
        if box.title:
            self.enter(f"proof-of-{box.title}", "the proof")
            words = ""
            if box.title.startswith("paper-"):  # such a result goes by the paper's number
                words = box.title.removeprefix("paper-").replace("-", " ").capitalize()
            heading = f"**Proof of {self.link(box.title, words)}.**"
        body = self.convert(box.body)
        self.define(body)
        opens_with_block = re.match(r"\$\$|- |\d+\. |\|", body)
        return heading + ("\n\n" if opens_with_block else " ") + body

    def _statement(self, box: myst.Directive) -> str:
        counter, _, kind = box.name.partition(":")  # all statements of a chapter share one count
        name, title = (kind or counter).capitalize(), myst.roles(box.title, self._role)
        if "nonumber" not in box.options:
            name += f" {self.number(counter, box.label)}"
        self.enter(box.label or name, name, title or name)
        body = self.convert(box.body)
        by_title = kind in ("definition", "algorithm") and title and not glossary.terms(box.body)
        if by_title and self.page.chapter:
            link = Place(self.page.file, self.cell, name).link()
            self.outline.senses[title, link] = glossary.untagged(body.replace(VALUE, "…"))
        elif kind:
            self.define(body, name)
        if (proof := f"proof-of-{box.label}") in self.outline.places:
            body += f"\n\n{self.link(proof, 'Go to the proof.')}"
        return _quoted(f"{name} ({title})" if title else name, body)

    def _caption(self, box: myst.Directive, kind: str, words: str) -> str:
        if not words:
            return ""
        self.last = f"{kind} {self.number(kind.lower(), box.label)}"
        self.enter(box.label or self.last, self.last)
        return f"**{self.last}.** {self.convert(words)}\n\n"

    def _table(self, box: myst.Directive) -> str:
        rows = [re.split(r"(?m)^ *[-*] ", row)[1:] for row in re.split(r"(?m)^[-*] ", box.body)[1:]]
        cells = [cell.strip() for row in rows for cell in row]
        if not cells or re.search(r"\n\s*\n|```", " ".join(cells)) or len(set(map(len, rows))) > 1:
            raise self.refusal(
                "this {list-table}. Give each row the same number of one-paragraph cells"
            )
        if not int(box.options.get("header-rows", 0)):
            rows.insert(0, [""] * len(rows[0]))
        rows.insert(1, ["---"] * len(rows[0]))
        lines = [[" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in rows]
        return self.convert("\n".join(f"| {' | '.join(line)} |" for line in lines))

    def _image(self, address: str, alt: str, width: str | None = None) -> str:
        """A local picture travels inside the notebook."""
        if address.startswith("attachment:"):
            raise self.refusal(
                "a picture that is pasted into a cell. Save it as a file under book/"
            )
        if not OUTSIDE.match(address):
            name, kind = self._resolved(address), mimetypes.guess_type(address)[0] or ""
            if name not in self._files or not kind.startswith("image/"):
                raise self.refusal(f"the picture {address}, which is no image file under book/")
            address = f"data:{kind};base64,{b64encode(self._files[name]).decode()}"
        size = f' width="{escape(width.removesuffix("px"))}"' if width else ""
        return f'<img src="{escape(address)}" alt="{escape(alt)}"{size}>'

    def _resolved(self, address: str) -> str:
        joined = posixpath.join(posixpath.dirname(self.page.path), address)
        return posixpath.normpath(joined).lstrip("/")

    def _role(self, role: str, text: str) -> str:
        words, label = myst.target(text)
        match role.removeprefix("py:"):
            case "eval":
                return VALUE
            case "math":
                return f"${text}$"
            case "code" | "literal" | "file":
                return f"`{text}`"
            case "cite" | "cite:p" | "cite:t":
                return self._citation([key.strip() for key in text.split(",")], role != "cite:t")
            case "book-file":  # only the site has these
                return f"`{WHEEL if text == 'wheel' else text}` (from this page of the book's site)"
            case "deck":
                return words or label
            case "image":
                return self._image(label, words)
            case "link" if OUTSIDE.match(label):
                return f"[{words}]({label})"
            case "link" | "doc":
                page = self._resolved(re.sub(r"\.(md|ipynb)$", "", label))
                return self.link(page if page in self.outline.places else label.lstrip("#"), words)
            case name if name in TAGS:
                return f"<{TAGS[name]}>{escape(text)}</{TAGS[name]}>"
            case name if name in OBJECTS:
                shown = label.rpartition(".")[2] if label.startswith("~") else label
                return self.link(label.lstrip("~"), f"`{words or shown}`")
            case name if name in REFERENCES:
                place = self.outline.places.get(label)
                number = place.name.rpartition(" ")[2] if place else ""
                return self.link(label, re.sub(r"%s|\{number\}", number, words))
        raise self.refusal(f"the footnote {text}" if role == "footnote" else f"the role {{{role}}}")

    def _citation(self, keys: list[str], in_brackets: bool) -> str:
        entries = self.outline.records.entries
        self.outline.cited.update(key for key in keys if key in entries)
        links = [self.link(k, cite(entries[k], in_brackets) if k in entries else "") for k in keys]
        return f"({'; '.join(links)})" if in_brackets else ", ".join(links)

    def _results(self) -> str:
        rows = [
            f"| {place.link()} | {place.title} |"
            for label, place in self.outline.places.items()
            if place.name.startswith(RESULTS) and place.title and label not in self.outline.quoted
        ]
        return "\n".join(["| Result | Name |", "|:--|:--|", *rows])


def _quoted(heading: str, body: str) -> str:
    return re.sub("(?m)^", "> ", f"**{heading}**\n\n{body}")


def _folded(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"
