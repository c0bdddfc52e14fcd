"""A question of the book, put to a room."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase

from aal_lib.exercises.questions import Choice, Number
from aal_lib.exercises.questions.kinds import SAYS, Question, written


@dataclass(frozen=True)
class Vote:
    """All in Markdown. ``mistakes`` holds what the lecturer can say of each wrong option."""

    prompt: str
    options: list[str]
    answer: str
    why: str
    mistakes: list[str]


def vote(question: Question) -> Vote:
    """A number is offered among its known slips, if it has two or more."""
    prompt = question.prompt
    if isinstance(question, Choice):
        options, right, wrong = question.options, [question.right], question.wrong
    elif isinstance(question, Number):
        said = _spelling(question)
        values = {said(x): x for x in (*question.slips, question.answer)}
        if len(values) < 3:
            return Vote(prompt, [], f"{said(question.answer)}.", question.why, [])
        options, right = sorted(values, key=values.__getitem__), [said(question.answer)]
        wrong = {o: question.slips[values[o]] for o in options if o not in right}
    else:
        options, right = question.options, question.sound_order
        prompt, wrong = f"{prompt} {SAYS['order']}", question.strays
    letter = dict(zip(options, ascii_uppercase, strict=False))
    answer = ("One sound order is " if len(right) > 1 else "") + ", ".join(
        map(letter.__getitem__, right)
    )
    mistakes = [f"Not {letter[o]}: {wrong[o]}" for o in options if o in wrong]
    return Vote(prompt, options, f"{answer}.", question.why, mistakes)


def _spelling(question: Number) -> Callable[[float | Fraction], str]:
    """All as fractions or all as decimals, so that its form does not give the answer away."""
    values = [question.answer, *question.slips]
    inexact = any(isinstance(x, float) and x % 1 for x in values)
    short = all(x * 1000 % 1 == 0 for x in values) and re.search(r"\d\.\d", question.prompt)
    return (lambda x: written(float(x))) if inexact or short else written
