"""A paper as a notebook: blank to hand out, or worked as its key."""

import re

from aal_lib.course import cells, sources
from aal_lib.course.homework.papers import Paper, Part
from aal_lib.course.notebooks import METADATA
from aal_lib.course.sources import Cell

CODE = re.compile(r"Paper code: ([0-9a-f]{12})")
PLACEHOLDER = "*Double-click here, and write your answer. You can add cells below this one.*"
INSTRUCTIONS = """\
This paper is yours alone: its numbers differ from your neighbour's. It has {marks} marks.

- Give a whole number exactly, and any other as a fraction, such as `3/7`, or to three significant
  figures. You may compute it. But in Python `0.9 - 0.73 > 0.17`, so compare whole numbers or
  `Fraction`s where a tie matters.
- A function is marked on hidden cases, of the kinds that its question describes.
- Write an argument in words, with formulas between dollar signs.

Hand in this notebook under its own name. To mark it, all its cells are run afresh, in order, with
some seconds for each and no other file."""
IMPORTS = "from fractions import Fraction\n\nimport numpy as np"
CLOSING = """\
## Before you hand in

Choose **Kernel > Restart Kernel and Run All Cells**, see that the cell below lists the numbers that
you mean, and save."""


def heading(part: Part) -> str:
    return f"Question {part.column[1:]} ({part.marks} mark{'s' * (part.marks > 1)})"


def notebook(title: str, paper: Paper, worked: bool = False) -> bytes:
    record = {"metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    return sources.dump(record | {"cells": its_cells(title, paper, worked)})


def its_cells(title: str, paper: Paper, worked: bool = False) -> list[Cell]:
    # Every mark of punctuation is an entity, so that a name is never Markdown, HTML or TeX.
    owner = re.sub(r"[^\w\s(),.'-]|_", lambda mark: f"<span>&#{ord(mark[0])};</span>", str(paper))
    advice = INSTRUCTIONS.format(marks=sum(part.marks for part in paper.parts))
    top = f"# {title}{': key' * worked}\n\nFor {owner}. Paper code: {paper.code}\n\n{advice}"
    written = [_given("title", top), cells.code("imports", IMPORTS, [], False)]
    for part in paper.parts:
        if part.opening:
            written.append(_given(f"{part.column}-opening", part.opening))
        written.append(_given(part.column, f"### {heading(part)}\n\n{part.prompt}"))
        written += _answer(part, worked)
    if numbers := [part.column for part in paper.parts if part.kind == "number"]:
        listing = f'for name in "{" ".join(numbers)}".split():\n'
        listing += '    print(name, "=", globals().get(name))'
        written += [_given("closing", CLOSING), cells.code("listing", listing, [], False)]
    return written


def _given(id: str, text: str) -> Cell:
    return cells.markdown(id, text) | {"metadata": {"editable": False, "deletable": False}}


def _answer(part: Part, worked: bool) -> list[Cell]:
    id, more = f"{part.column}-answer", f"{part.column}-more"
    if part.kind == "written":
        points = "".join(f"\n- {point}" for point in part.points)
        solved = f"{part.solution}\n\nEach of these points earns a mark:\n{points}"
        return [cells.markdown(id, solved if worked else PLACEHOLDER)]
    if part.kind == "code":
        function = part.solution if worked else part.starter
        return [cells.code(id, function, [], False), cells.code(more, part.example, [], False)]
    if not worked:
        return [cells.code(id, f"{part.column} = None  # your answer", [], False)]
    answer = cells.code(id, f"{part.column} = {part.answer}", [], False)
    return [answer, cells.markdown(more, part.solution)]
