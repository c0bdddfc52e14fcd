"""Checking a function that lives in another process, and so cannot reach its checker.

That process runs `attempt`, and the checker's runs `judge`. Only plain data comes back.
"""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from aal_lib.exercises import _core, _student
from aal_lib.exercises._core import Checker, Verdict
from aal_lib.exercises._twins import borrowed
from aal_lib.exercises._values import describe
from aal_lib.exercises._watch import Overtime, call_within

Reply = dict[str, Any]
ENDLESS = "endless"  # the status of a verdict on a function that did not finish
_BOXES = {"list": list, "tuple": tuple, "set": set}


class Other:
    """Stands for a value that is not plain data. It equals nothing."""

    def __init__(self, words: str) -> None:
        self.words = words

    def __repr__(self) -> str:
        return self.words


def pack(value: Any) -> Any:
    """A value as JSON."""
    if isinstance(value, np.ndarray):
        return {"array": pack(value.tolist()), "of": value.dtype.kind, "shape": value.shape}
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Decimal):
        value = float(value)
    if isinstance(value, Fraction):
        return {"fraction": [int(value.numerator), int(value.denominator)]}
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list | range | tuple | set | frozenset):
        box = "list" if isinstance(value, list | range) else "set"
        return {"tuple" if isinstance(value, tuple) else box: [pack(entry) for entry in value]}
    return {"other": describe(value)}


def unpack(data: Any) -> Any:
    match data:
        case {"array": entries, "of": kind, "shape": shape}:
            types = {"b": bool, "i": int, "u": int, "f": float}
            return np.array(unpack(entries), types.get(kind, object)).reshape(shape)
        case {"fraction": [int(above), int(below)]}:
            return Fraction(above, below)
        case {"other": str(words)}:
            return Other(words)
        case dict():
            ((box, entries),) = data.items()
            return _BOXES[box](map(unpack, entries))
    return data


def attempt(function: Callable[..., Any], arguments: list[Any]) -> Reply:
    called: set[str] = set()
    try:
        reply = {"answer": pack(call_within(_student.SECONDS, function, *arguments, called=called))}
    except NotImplementedError:
        reply = {"unwritten": True}
    except (Exception, SystemExit, Overtime) as error:
        reply = {"mishap": _student.mishap(error), ENDLESS: isinstance(error, Overtime)}
    return reply | {"called": sorted(called)}


def checker_of(name: str) -> Checker:
    """The checker of one of the book's exercises."""
    return _core.book_checkers()[name]


class _Distant(_student.Student):
    endless = False

    def _run(self, *arguments: Any) -> Any:
        reply = self._sitting.function(list(arguments))
        self._sitting.called.update(reply.get("called", ()))
        if reply.get("unwritten"):
            raise NotImplementedError
        if "mishap" in reply:
            self.endless = bool(reply.get(ENDLESS))
            raise _student.Refused(reply["mishap"])
        return unpack(reply["answer"])


def judge(
    call: Callable[[list[Any]], Reply],
    name: str,
    checker: Checker,
    rng: np.random.Generator,
) -> Verdict:
    """The verdict on the function ``name``. ``call`` has it attempted on a list of arguments."""
    sitting = _student.Sitting(call)
    student = _Distant(sitting)
    try:
        checker(student, rng)
    except _student.NotAttempted:
        return Verdict(name, "not attempted", "The function is not written.")
    except _student.Mistake as mistake:
        return Verdict(name, ENDLESS if student.endless else "failed", str(mistake))
    said = borrowed(name, sitting.called)
    return Verdict(name, "failed" if said else "passed", said)
