"""The marks of one notebook, against one student's paper."""

import math
import re
from contextlib import closing
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from aal_lib.course.homework import catalogue, handout
from aal_lib.course.homework.kernel import Kernel, Limits, Unmarkable
from aal_lib.course.homework.papers import Homework, Paper, Part
from aal_lib.course.homework.submissions import Submission, made_for
from aal_lib.exercises import apart
from aal_lib.exercises.questions.numbers import readings

LONGEST = 2000  # characters of a comment
_HEADING = re.compile(r"#+ Question (\d+[a-z]?)\b")
_EXPECTED = ("raised NotImplementedError", "raised AssertionError")  # from a starter or an example


@dataclass(frozen=True)
class Mark:
    """``earned`` is None until a person gives a mark. ``answer`` is the student's, as text."""

    earned: float | None
    comment: str = ""
    answer: str = ""
    pictures: list[str] = field(default_factory=list)


@dataclass
class Result:
    """``notes`` are for the instructor alone. ``troubles``, with cells, are for the student too."""

    file: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)


def judge(submission: Submission, paper: Paper, homework: Homework, limits: Limits) -> Result:
    result = Result(submission.file)
    numbered = enumerate(submission.cells, 1)
    kernel = Kernel({k: cell.source for k, cell in numbered if cell.kind == "code"}, limits)
    with closing(kernel):
        # The numbers come first, since a function may change them or end the kernel.
        for part in sorted(paper.parts, key=lambda part: part.kind != "number"):
            try:
                if part.kind == "written":
                    mark = _written(part, submission, paper, homework)
                elif part.kind == "code":
                    mark = _code(part, kernel, homework, result.notes)
                else:
                    mark = _number(part, kernel.value(part.column))
            except (Unmarkable, Exception) as reason:  # one submission must not stop the rest
                mark = Mark(None, "This could not be marked by machine.")
                result.notes.append(f"{part.column} is left for you to mark: {reason}")
            result.marks[part.column] = mark
    for number, trouble in kernel.troubles.items():
        if not trouble.startswith(_EXPECTED):
            start = submission.cells[number - 1].source.partition("\n")[0][:40]
            result.troubles.append(f"cell {number} ({start}) {trouble}")
            kind = "endless" if trouble.startswith("did not finish") else "broken"
            result.notes.append(f"{kind}: {result.troubles[-1]}")
    return result


def _number(part: Part, value: Any) -> Mark:
    if value is None:
        return Mark(0, f"After your cells were run, {part.column} had no value.")
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    typed = f"{value:.12g}" if isinstance(value, float) else str(value)[:LONGEST]
    if not readings(typed):
        raise Unmarkable(f"{typed[:80]} is not a number")
    if fits(typed, part.answer, part.within):
        return Mark(part.marks, "", typed)
    slips = [said for slip, said in part.slips.items() if fits(typed, slip, part.within)]
    return Mark(0, "".join(slips[:1]), typed)


def fits(typed: str, answer: str, within: float) -> bool:
    """A whole answer must be exact. Another may be cut at three figures, or rounded to two."""
    value = float(Fraction(answer))
    third = 10.0 ** (math.floor(math.log10(abs(value))) - 2) if value % 1 else 0
    for number, _ in readings(typed):
        slack = 5 * third if number == float(f"{number:.2g}") else 0.999 * third
        if abs(number - value) <= max(slack, within) + 1e-9 * abs(value):
            return True
    return False


def _code(part: Part, kernel: Kernel, homework: Homework, notes: list[str]) -> Mark:
    tests = catalogue.tests(homework.problems[part.problem], part.problem, part.function)
    call, lines, passed = partial(kernel.call, part.function), list[str](), 0
    for name, checker in tests.items():
        rng = homework.rng("cases", part.function, name)
        verdict = apart.judge(call, part.function, checker, rng)
        if verdict.status == "not attempted" and not lines:
            return Mark(0, f"After your cells were run, {part.function} was not written.")
        if verdict.status == apart.ENDLESS:
            notes.append(f"endless: {part.function} did not finish its test on {name}")
        passed += bool(verdict)
        said = verdict.message[:LONGEST].encode(errors="replace").decode()
        lines.append(f"Passed: {name}." if verdict else f"Failed: {name}.\n{said}")
    return Mark(part.marks * passed / len(tests), "\n\n".join(lines), part.function)


def _written(part: Part, submission: Submission, paper: Paper, homework: Homework) -> Mark:
    """All that the student has put between this question and the next."""
    papers = [paper, made_for(submission, homework) or paper]
    given = {cell["source"] for p in papers for cell in handout.its_cells(homework.title, p)}
    columns = {other.column for other in paper.parts}
    current, found, own = "", False, []
    for cell in submission.cells:
        heading = _HEADING.match(cell.source) if cell.kind == "markdown" else None
        current = cell.id if cell.id in columns else f"q{heading[1]}" if heading else current
        found |= current == part.column
        if current == part.column and (cell.source not in given or cell.pictures):
            own.append(cell)
    if not found:
        raise Unmarkable("its heading is gone, so look for the answer in the notebook")
    texts = [
        c.source if c.kind == "markdown" else f"````\n{c.source}\n````" for c in own if c.source
    ]
    answer = "\n\n".join(texts).replace(handout.PLACEHOLDER, "").strip()
    pictures = [picture for cell in own for picture in cell.pictures]
    if answer or pictures:
        return Mark(None, "", answer, pictures)
    return Mark(0, "Nothing was written under this question.")
