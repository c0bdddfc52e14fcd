"""The four kinds of question. Their words are Markdown, with TeX between dollars and no roles."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from graphlib import TopologicalSorter
from typing import Any

from aal_lib.exercises.questions.numbers import matches, readings
from aal_lib.labs import Panel

Verdict = tuple[bool | None, str]  # right, wrong or neither, and what to tell the reader
# The page says these too.
SAYS = {
    "right": "Right.",
    "wrong": "Not quite.",
    "unread": "That could not be read as a number. Write it as 12, 0.6, 3/5 or 60%.",
    "again": "Check your working, and try again.",
    "order": "Put these steps in order. One does not belong.",
    "early": "Your step # uses something that has not been shown yet.",
    "short": "The order is sound so far, but a step is missing.",
}


def written(value: float | Fraction) -> str:
    """Exactly, if it is a fraction or is whole, and otherwise to three figures."""
    exact = isinstance(value, Fraction) or value % 1 == 0
    return str(Fraction(value)) if exact else f"{value:.3g}"


def _shuffled(entries: list[Any], prompt: str) -> list[Any]:
    """In an order that looks random, and is the same in every edition."""
    keys = random.Random(prompt)
    return sorted(entries, key=lambda _: keys.random())


@dataclass(frozen=True)
class Choice:
    """One ``right`` option and ``why``, among ``wrong`` ones given as {option: its mistake}."""

    prompt: str
    right: str
    why: str
    wrong: dict[str, str]
    picture: Panel | None = None

    @property
    def options(self) -> list[str]:
        return _shuffled([self.right, *self.wrong], self.prompt)

    def judge(self, option: str) -> Verdict:
        return option == self.right, self.wrong.get(option, self.why)

    @property
    def solution(self) -> str:
        return f"{self.right}\n\n{self.why}"


@dataclass(frozen=True)
class Prediction(Choice):
    """A choice about the experiment that follows it. The site hides the result until it is made.

    A wrong guess is explained, and is not counted as a miss.
    """


@dataclass(frozen=True)
class Number:
    """An ``answer``, the working (``why``), and known ``slips`` as {value: what went wrong}.

    An answer may be off by ``within``. ``facts`` holds a generated case, for its tests.
    """

    prompt: str
    answer: float | Fraction
    why: str
    slips: dict[Any, str] = field(default_factory=dict)
    picture: Panel | None = None
    within: float = 0
    facts: dict[str, Any] = field(default_factory=dict)

    def judge(self, typed: str) -> Verdict:
        if not readings(typed):
            return None, SAYS["unread"]
        if matches(typed, float(self.answer), self.within):
            return True, self.why
        slips = (w for value, w in self.slips.items() if matches(typed, float(value), self.within))
        return False, next(slips, SAYS["again"])

    @property
    def solution(self) -> str:
        return f"The answer is {written(self.answer)}. {self.why}"


@dataclass(frozen=True)
class Order:
    """A proof to put in order. Every order in which each step follows those that it needs is right.

    :param steps: {key: the step}. Keys are never shown.
    :param needs: {key: the keys of the steps that it uses}.
    :param strays: {a step that does not belong: why not}.
    """

    prompt: str
    steps: dict[str, str]
    needs: dict[str, Sequence[str]]
    strays: dict[str, str]
    why: str
    picture: Panel | None = None

    @property
    def options(self) -> list[str]:
        return _shuffled([*self.steps.values(), *self.strays], self.prompt)

    def before(self, option: str) -> list[str]:
        """The steps that must come before this one."""
        keys = [key for key, step in self.steps.items() if step == option]
        return [self.steps[need] for key in keys for need in self.needs.get(key, ())]

    def judge(self, chosen: Sequence[str]) -> Verdict:
        for place, step in enumerate(chosen):
            if step in self.strays:
                return False, self.strays[step]
            if not set(self.before(step)) <= set(chosen[:place]):
                return False, SAYS["early"].replace("#", str(place + 1))
        return (True, self.why) if len(set(chosen)) == len(self.steps) else (False, SAYS["short"])

    @property
    def sound_order(self) -> list[str]:
        order = TopologicalSorter({key: self.needs.get(key, ()) for key in self.steps})
        return [self.steps[key] for key in order.static_order()]

    @property
    def solution(self) -> str:
        steps = [f"{n}. {step}" for n, step in enumerate(self.sound_order, 1)]
        return "\n\n".join(["One sound order:", "\n".join(steps), self.why])


Question = Choice | Number | Order
