"""A proof or statement of the book, cut into the sentences that a lecture reveals one by one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from bs4 import Tag

from aal_lib.course.glossary import SENTENCE_END
from aal_lib.course.slides.outline import OutlineError

_ENDED = re.compile(r"[.?!][)”]?(\s|\\q?quad|\\square|\\end\{\w+\}|\\[])(])*$")


@dataclass
class Step:
    html: str
    text: str


def steps(box: Tag) -> list[Step]:
    """A sentence keeps the formulas through which it runs. Each item of a list is one step."""
    found: list[Step] = []
    running = False
    for block in box.find_all(recursive=False):
        if block.name in ("ol", "ul"):
            for place, item in enumerate(block.find_all("li", recursive=False), 1):
                html = f'<{block.name} start="{place}">{item}</{block.name}>'
                found.append(Step(html, item.get_text()))
            running = False
            continue
        pieces = _sentences(block) if block.name == "p" else [Step(str(block), block.get_text())]
        for piece in (p for p in pieces if p.text.strip()):
            heading = re.fullmatch(r"\s*<(strong|em)>.*</\1>\s*", piece.html, re.DOTALL)
            if found and (running or piece.text.strip() == r"\(\square\)"):
                found[-1] = Step(f"{found[-1].html} {piece.html}", f"{found[-1].text} {piece.text}")
            else:
                found.append(piece)
            running = bool(heading) or not _ENDED.search(piece.text)
    return found


def _sentences(paragraph: Tag) -> Iterator[Step]:
    sentence = Step("", "")
    for part in paragraph.children:
        if isinstance(part, Tag):
            sentence = Step(sentence.html + str(part), sentence.text + part.get_text())
            continue
        # The stop may belong to the formula before this text.
        before = sentence.text[-2:]
        first, *rest = SENTENCE_END.split(before + str(part))
        first = first[len(before) :]
        sentence = Step(sentence.html + escape(first), sentence.text + first)
        for words in rest:
            yield sentence
            sentence = Step(escape(words), words)
    yield sentence


def excerpt(whole: list[Step], start: str, stop: str) -> range:
    """The places from the step that holds the words ``start``, until that which holds ``stop``."""

    def place(words: str, first: int) -> int:
        texts = [_plain(step.text) for step in whole]
        holding = [k for k in range(first, len(whole)) if _plain(words) in texts[k]]
        if len(holding) != 1:
            listed = "".join(f"\n  {text[:70]}" for text in texts[first:])
            raise OutlineError(f'{len(holding)} of these steps hold "{words}", not one:{listed}')
        return holding[0]

    first = place(start, 0) if start else 0
    return range(first, place(stop, first + 1) if stop else len(whole))


def _plain(text: str) -> str:
    return " ".join(re.sub(r"\\[()]", "$", text).replace("’", "'").split())
