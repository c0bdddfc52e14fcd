"""The marks of one notebook, against one student's paper."""

import math
from contextlib import closing
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from aal_lib.course.homework import catalogue, written
from aal_lib.course.homework.kernel import Kernel, Limits, Unmarkable
from aal_lib.course.homework.papers import Homework, Paper, Part
from aal_lib.course.homework.submissions import Submission
from aal_lib.exercises import apart
from aal_lib.exercises.questions.numbers import readings

LONGEST = 2000  # characters of a comment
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
                    mark = _written(written.answer(part, submission, paper, homework))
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
    if share := credit(typed, part.answer, part.within):
        return Mark(share * part.marks, "That is right to two figures only." * (share < 1), typed)
    slips = [said for slip, said in part.slips.items() if credit(typed, slip, part.within)]
    return Mark(0, "".join(slips[:1]), typed)


def credit(typed: str, answer: str, within: float) -> float:
    """1 if it is exact, or right to three figures of what is not whole. A half for two figures."""
    value, earned = float(Fraction(answer)), 0.0
    unit = 10.0 ** (math.floor(math.log10(abs(value))) - 2) if value % 1 else 0  # of the third
    for number, _ in readings(typed):
        error = abs(number - value) - 1e-9 * abs(value)
        is_cut = number == float(f"{number:.3g}") and 0 < abs(value) - abs(number) < 0.999 * unit
        if error <= max(unit / 2, within) or (is_cut and error < unit):
            return 1
        if number == float(f"{number:.2g}") and error <= 5 * unit:
            earned = 0.5
    return earned


def _code(part: Part, kernel: Kernel, homework: Homework, notes: list[str]) -> Mark:
    tests = catalogue.tests(homework.problems[part.problem], part.problem, part.function)
    call, lines, passed = partial(kernel.call, part.function), list[str](), 0
    for name, checker in tests.items():
        rng = homework.rng("cases", part.function, name)
        verdict = apart.judge(call, part.function, checker, rng)
        if verdict.status == "not attempted" and not lines:
            return Mark(0, f"After your cells were run, {part.function} was not written.")
        if verdict.status == apart.ENDLESS:
            notes.append(f"endless: {part.function} did not finish the test “{name}”")
        passed += bool(verdict)
        said = verdict.message[:LONGEST].encode(errors="replace").decode()
        lines.append(f"Passed: {name}." if verdict else f"Failed: {name}.\n{said}")
    return Mark(part.marks * passed / len(tests), "\n\n".join(lines), part.function)


def _written(answer: written.Answer) -> Mark:
    if answer.text or answer.pictures:
        return Mark(None, answer.doubt, answer.text, answer.pictures)
    if answer.doubt:
        raise Unmarkable(answer.doubt)
    return Mark(0, "Nothing was written under this question.")
