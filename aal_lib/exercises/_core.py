"""Finding an exercise's checker, and turning what it finds into a verdict.

Each module ``_chNN`` holds one chapter's checkers, written as `exercise` describes. Every
function that it defines is one, and names its exercise, unless it begins with an underscore.
"""

import importlib
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from aal_lib.exercises._student import Mistake, NotAttempted, Replay, Sitting, Student
from aal_lib.exercises._twins import borrowed
from aal_lib.exercises._values import describe
from aal_lib.exercises._watch import debugging

Checker = Callable[[Student, np.random.Generator], str | None]

_added: dict[str, Checker] = {}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What :func:`check` found: a ``status`` (passed, failed or not attempted) and a ``message``.

    It is true only if the function passed.
    """

    name: str
    status: str
    message: str

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        return f"{self.name}: {self.status}. {self.message}"


def check(function: Callable[..., Any], name: str | None = None) -> Verdict:
    """Try ``function`` on the seeded cases of the exercise that has its name, or the given one.

    A wrong function gives a failed verdict that shows a small failing input, not an exception.
    So does one that spends five seconds on a single input, unless a debugger is running.
    Of what the function prints, only the beginning of the last input's share is shown.
    """
    if not callable(function):
        raise TypeError(
            f"function must be your function itself, not its result {describe(function)}"
        )
    sitting = Sitting(function)
    try:
        return judge(sitting, name or getattr(function, "__name__", ""))
    finally:
        print(sitting.last_printed(), end="")


def judge(sitting: Sitting, name: str) -> Verdict:
    checkers, student = book_checkers() | _added, Student(sitting)
    if name not in checkers:
        raise ValueError(f"name must be one of {', '.join(checkers)}; {name!r} is no exercise")
    try:
        praise = checkers[name](student, np.random.default_rng(0))
    except NotAttempted:
        return Verdict(name, "not attempted", "Write the function, then run this cell again.")
    except Mistake as mistake:
        said = borrowed(name, sitting.called)
        said = said or f"{mistake}{_hint(checkers[name], sitting, student.calls)}"
        return Verdict(name, "failed", said)
    if said := borrowed(name, sitting.called):
        return Verdict(name, "failed", said)
    if not student.calls:
        raise ValueError(f"the checker of {name} never called the student's function")
    return Verdict(name, "passed", (praise or "Right on every case.") + sitting.remark())


def _hint(checker: Checker, failed: Sitting, case: int) -> str:
    """A word on Booleans, if the function added some in the case that it failed."""
    if failed.endless or debugging():
        return ""
    replay = Replay(failed, case)
    with suppress(Mistake, NotAttempted):
        checker(replay, np.random.default_rng(0))
    return replay.sums.hint()


def exercise(name: str) -> Callable[[Checker], Checker]:
    """A decorator that gives :func:`check` an exercise of your own, for functions called ``name``.

    It decorates a *checker*: a function of a :class:`Student` and a seeded numpy generator, which
    tries its cases from small to large. It may return a sentence for the verdict of a pass.
    """
    if not (isinstance(name, str) and name.isidentifier()):
        raise TypeError(
            f'name must be the name of the function to write, as in @exercise("f"), not {name!r}'
        )
    if name in book_checkers():
        raise ValueError(f"name must be new, but the book has an exercise called {name}")

    def add(checker: Checker) -> Checker:
        _added[name] = checker
        return checker

    return add


@cache
def book_checkers() -> dict[str, Checker]:
    """The book's own checkers."""
    found: dict[str, Checker] = {}
    for file in pkgutil.iter_modules([str(Path(__file__).parent)], f"{__package__}."):
        if file.name.startswith(f"{__package__}._ch"):
            for name, value in vars(importlib.import_module(file.name)).items():
                if getattr(value, "__module__", "") == file.name and not name.startswith("_"):
                    found[name] = value
    return found
