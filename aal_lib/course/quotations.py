"""What can be quoted from a chapter that a course leaves out: its statements and equations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aal_lib.course import myst
from aal_lib.course.sources import Page


@dataclass(frozen=True)
class Quotation:
    page: Page
    labels: tuple[str, ...]  # a statement's own, and those of its equations
    text: str


def quotations(page: Page) -> Iterator[Quotation]:
    """In the page's order. No code runs where they go, so each ``{eval}`` has its stored value."""
    values = dict(page.notebook["metadata"].get("values", []))

    def evaluated(span: re.Match[str]) -> str:
        return values.get(span["text"], "…") if span["role"] == "eval" else span[0]

    for text in page.prose:
        for passage in _passages(text):
            yield Quotation(page, tuple(_labels(passage)), myst.spans(passage, evaluated))


def _passages(text: str) -> Iterator[str]:
    blocks = list(myst.blocks(text))
    sentence: list[str] = []
    for place, (token, source) in enumerate(blocks):
        box = myst.directive(token)
        if box and box.name.startswith("prf:") and box.name != "prf:proof":
            sentence = []
            yield source
        elif box and box.name != "math":
            sentence = []
            yield from _passages(box.body)
        else:
            # An equation comes with the paragraph that leads to it, and any that finishes it.
            sentence.append(source)
            after = blocks[place + 1][1] if place + 1 < len(blocks) else ""
            if not re.match(r"\$\$|[a-z]|[`:]{3,}\{math\}", after):
                passage, sentence = "\n\n".join(s for s in sentence if s[0] != "#"), []
                yield from [passage] if any(_labels(passage)) else []


def _labels(text: str) -> Iterator[str]:
    for token in myst.parse(text):
        if box := myst.directive(token):
            yield from filter(None, [box.label, *_labels(box.body)])
        elif token.type == "math_block_label":
            yield token.info
