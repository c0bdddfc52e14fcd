"""What a paper asks. All words are Markdown, with TeX between dollars and no roles."""

from dataclasses import dataclass

from aal_lib.exercises.apart import Checker
from aal_lib.exercises.questions import Number


@dataclass(frozen=True)
class Code:
    """A function to write. Each of its hidden ``tests`` earns its share of the ``marks``, or none.

    :param starter: The function's first line and docstring, and ``raise NotImplementedError``.
    :param example: Code for the handout that tries the function in public.
    :param tests: {what it tries, as the feedback says: a checker}.
    """

    prompt: str
    name: str
    starter: str
    example: str
    solution: str
    tests: dict[str, Checker]
    marks: int


@dataclass(frozen=True)
class Written:
    """An argument for a person to read. Each of the ``points`` that it makes earns a mark."""

    prompt: str
    solution: str
    points: list[str]


@dataclass(frozen=True)
class Problem:
    """A ``setting``, and the ``parts`` that ask about it."""

    title: str
    setting: str
    parts: list[Number | Code | Written]
