"""The problems that can be set: generated questions, unpublished problems and exercises."""

import importlib
import importlib.util
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from aal_lib.course import selection, sources
from aal_lib.course.homework.files import Refusal
from aal_lib.course.homework.kinds import Checker, Code, Problem, Written
from aal_lib.course.notebooks import edition
from aal_lib.course.sources import Cell
from aal_lib.exercises import apart
from aal_lib.exercises.questions import Number, bank
from aal_lib.figures import output
from aal_lib.figures.panels import printed

SHORT, UNPUBLISHED = "a short question", "an unpublished problem"
CODING, WRITTEN = "a coding exercise, solved on the site", "a written exercise, solved on the site"
POINTS = "\n\nA full answer makes these points:\n\n"
BOOK_TEST = "hidden cases"
_LINK = re.compile(r"\[([^][]*)\]\([\w-]*(\.ipynb|#cell-id=)[^\s)]*\)")
_BOX = re.compile(r"(?s)\*\*(Exercise \S+) \(★* ?(.*?)\)\*\*\s+(.*)")
_SOLUTION = re.compile(r"(?s)<details><summary>Solution.*?</summary>(.*)</details>")


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str
    draw: Callable[[np.random.Generator], Problem]


def entries(chapter: str) -> list[Entry]:
    return [*_generated(chapter), *_unpublished(chapter), *_exercises(chapter)]


def usual(chapter: str) -> list[Entry]:
    """Its generated questions and unpublished problems, or for want of those, two exercises."""
    if own := _unpublished(chapter):
        return [*_generated(chapter), *own]
    first = {entry.kind: entry for entry in reversed(list(_exercises(chapter)))}
    return [*_generated(chapter), *(first[kind] for kind in (CODING, WRITTEN) if kind in first)]


def find(name: str, among: list[str]) -> tuple[Entry, str]:
    """The problem with this name, and its chapter."""
    for chapter in among:
        # Only an exercise needs the notebooks to be read, which takes seconds.
        exercises = _exercises(chapter) if name.startswith("ex-") else []
        for entry in [*_generated(chapter), *_unpublished(chapter), *exercises]:
            if entry.name == name:
                return entry, chapter
    raise Refusal(f"{name} is not among those of: aal-teach questions {' '.join(among)}")


def is_whole() -> bool:
    """Whether this copy of the library has the unpublished problems."""
    return any(map(_unpublished, _pages()))


def chapters(typed: list[str]) -> list[str]:
    return selection.chosen(typed, list(_pages())) if typed else []


def tests(chapter: str, problem: str, function: str) -> dict[str, Checker]:
    """The hidden tests of a part, which are the same in every student's case."""
    if problem.startswith("ex-"):
        return {BOOK_TEST: apart.checker_of(function)}
    for entry in _unpublished(chapter):
        if entry.name == problem:
            parts = entry.draw(np.random.default_rng(0)).parts
            return next(p.tests for p in parts if isinstance(p, Code) and p.name == function)
    raise Refusal(f"This copy of aal_lib lacks the problem {problem}. Use the one that set it.")


@cache
def _pages() -> dict[str, sources.Page]:
    return {p.chapter: p for p in sources.pages(sources.read()) if p.chapter and not p.is_section}


def _module(chapter: str) -> str:
    return f"ch{chapter.zfill(2) if chapter.isdecimal() else chapter}"


def _generated(chapter: str) -> list[Entry]:
    return [
        Entry(name, SHORT, partial(_short, maker))
        for name, maker in bank.makers().items()
        if maker.__module__.endswith(f".{_module(chapter)}")
        and bank.is_generated(name)
        and isinstance(bank.case(name, 0), Number)
    ]


def _short(maker: Callable[..., Any], rng: np.random.Generator) -> Problem:
    question = maker(rng)
    if question.picture:
        drawing = printed([question.picture])
        picture = output.image(drawing, question.picture.title, "png")
        question = replace(question, prompt=f"{question.prompt}\n\n{picture}")
    return Problem("", "", [question])


def _unpublished(chapter: str) -> list[Entry]:
    name = f"{__package__}.problems.{_module(chapter)}"
    problems = importlib.import_module(name).PROBLEMS if importlib.util.find_spec(name) else []
    return [Entry(draw.__name__, UNPUBLISHED, draw) for draw in problems]


@cache
def _notebooks() -> sources.Files:
    return edition(sources.read(), warn=lambda _: None)


def _exercises(chapter: str) -> Iterator[Entry]:
    """Those that have a checker or marking points, in the plain words of the reader's edition."""
    page = _pages()[chapter]
    source = "\n".join(map(sources.text, page.notebook["cells"]))
    labels = re.findall(r"\{exercise\}.*\n:label: (\S+)", source)
    cells = json.loads(_notebooks()[page.file])["cells"]
    starts = [k for k, cell in enumerate(cells) if "> **Exercise " in cell["source"][:200]]
    for label, start, end in zip(labels, starts, [*starts[1:], len(cells)], strict=True):
        if problem := _exercise(cells[start:end]):
            kind = CODING if isinstance(problem.parts[0], Code) else WRITTEN
            yield Entry(label, kind, partial(lambda fixed, _rng: fixed, problem))


def _exercise(cells: list[Cell]) -> Problem | None:
    box, *rest = [_LINK.sub(r"\1", cell["source"]) for cell in cells]
    head = _BOX.fullmatch(re.sub("(?m)^> ?", "", box))
    solution = next((fold[1].strip() for fold in map(_SOLUTION.fullmatch, rest) if fold), "")
    if not head or not solution:
        return None
    title, prompt = f"{head[2]} ({head[1]} of the book)", head[3]
    if starter := re.fullmatch(r"(?s)(.*NotImplementedError)\s+(check\((\w+)\))", rest[0]):
        given = starter[1][: starter[1].index("def ")]
        blocks = re.findall(r"(?ms)^```python\n(.*?)\n^```$", solution)
        solved = given + next(block for block in blocks if f"def {starter[3]}(" in block)
        code = Code(prompt, starter[3], starter[1], starter[2], solved, {}, 4)
        return Problem(title, "", [code])
    solution, _, points = solution.partition(POINTS)
    listed = re.findall(r"(?m)^- (.*)", points)
    return Problem(title, "", [Written(prompt, solution, listed)]) if listed else None
