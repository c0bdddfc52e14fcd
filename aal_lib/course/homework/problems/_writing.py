"""What the problems share: making their parts, and drawing cases that tell right from wrong."""

import inspect
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from aal_lib.course.homework.kinds import Checker, Code
from aal_lib.exercises import Student
from aal_lib.exercises.questions import Number

Case = dict[str, Any]  # a function's arguments, in order


def number(prompt: str, answer: int | Fraction, why: str, *slips: tuple[Any, str]) -> Number:
    """A part with these (value, mistake) slips, less any that happen to give the answer."""
    return Number(prompt, answer, why, {value: said for value, said in slips if value != answer})


def code(
    prompt: str, solution: Callable[..., Any], example: str, tests: dict[str, Checker]
) -> Code:
    """A part that asks for ``solution``. Its annotations go, as a handout lacks their names."""
    source = re.sub(
        r"def (\w+)\((.*?)\) -> .*?:\n",
        lambda line: f"def {line[1]}({', '.join(re.findall(r'([a-z_]+):', line[2]))}):\n",
        inspect.getsource(solution),
        flags=re.DOTALL,
    )
    first_line, docstring, _ = source.split('"""', 2)
    starter = f'{first_line}"""{docstring}"""\n    raise NotImplementedError'
    example = inspect.cleandoc(example)
    return Code(prompt, solution.__name__, starter, example, source.rstrip(), tests, 2 * len(tests))


def compare(
    student: Student, solution: Callable[..., Any], draw: Callable[[], Case | None], count: int
) -> None:
    """Try ``count`` cases whose answers all differ. ``draw`` gives None for a case to skip."""
    seen: list[Any] = []
    while len(seen) < count:
        case = draw()
        if case is not None and (answer := solution(**case)) not in seen:
            seen.append(answer)
            student(**case)
            student.expect(answer)


def shares_of(total: int, count: int, least: int, rng: np.random.Generator) -> np.ndarray:
    """``count`` uneven whole numbers, none below ``least``, that add up to ``total``."""
    return least + rng.multinomial(total - least * count, rng.dirichlet([2] * count))


def listed(values: Iterable[Any]) -> str:
    *most, last = map(str, values)
    return f"{', '.join(most)} and {last}" if most else last


def grid(*rows: Iterable[Any]) -> str:
    """A Markdown table, whose first row is its head."""
    head, *body = ([str(entry) for entry in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, [":-:"] * len(head), *body])


def typed(table: np.ndarray) -> str:
    """Code that makes this boolean table."""
    rows = "".join(f"    {row},\n" for row in table.astype(int).tolist())
    return f"table = np.array([\n{rows}], dtype=bool)"


def block(*lines: str) -> str:
    return "\n".join(["```python", *lines, "```"])
