"""A homework as ``homework.json`` keeps it: the secret, and every paper as it was handed out.

Answers are stored with the questions, so that a later release marks what was really asked.
"""

import hmac
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import numpy as np

from aal_lib.course.homework import files
from aal_lib.course.homework.catalogue import Entry
from aal_lib.course.homework.files import Refusal
from aal_lib.course.homework.kinds import Code, Problem, Written
from aal_lib.exercises.questions import Number

FILE = "homework.json"


@dataclass(frozen=True)
class Part:
    """One column of the marks. ``kind`` is number, code or written, and says which fields count."""

    column: str
    problem: str
    opening: str  # the problem's title and setting, on its first part
    prompt: str
    kind: str
    marks: int
    solution: str
    answer: str = ""  # as a fraction or a decimal
    within: float = 0
    slips: dict[str, str] = field(default_factory=dict)
    function: str = ""
    starter: str = ""
    example: str = ""
    points: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Paper:
    id: str
    name: str
    code: str  # printed on it, so that a renamed file is still known
    parts: list[Part]

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@dataclass
class Homework:
    problems: dict[str, str]  # {name: its chapter}, in the order of the paper
    secret: str = field(default_factory=lambda: secrets.token_hex(32))
    papers: dict[str, Paper] = field(default_factory=dict)

    @property
    def title(self) -> str:
        *most, last = dict.fromkeys(self.problems.values())
        first = f"chapters {', '.join(most)} and" if most else "chapter"
        return f"Homework on {first} {last}"

    @property
    def columns(self) -> dict[str, int]:
        """The most that each part can earn."""
        return {part.column: part.marks for part in next(iter(self.papers.values())).parts}

    def rng(self, *purpose: str) -> np.random.Generator:
        return np.random.default_rng(int(self._digest(*purpose), 16))

    def _digest(self, *purpose: str) -> str:
        return hmac.new(self.secret.encode(), "\n".join(purpose).encode(), "sha256").hexdigest()

    def add(self, id: str, name: str, entries: list[Entry]) -> None:
        """Draw a paper. It depends on the secret and on this ID, and on no other student."""
        parts = [
            part
            for number, entry in enumerate(entries, 1)
            for part in _parts(number, entry.name, entry.draw(self.rng("paper", id, entry.name)))
        ]
        if self.papers and self.columns != {part.column: part.marks for part in parts}:
            raise Refusal("The problems have changed. Use the release of aal_lib that set them.")
        self.papers[id] = Paper(id, name, self._digest("code", id)[:12], parts)

    def save(self, folder: Path) -> None:
        files.save(folder / FILE, asdict(self))

    @classmethod
    def load(cls, folder: Path) -> "Homework":
        if not (folder / FILE).is_file():
            raise Refusal(f"{folder} has no {FILE}. Name the folder that aal-teach homework wrote.")
        record = files.load(folder / FILE)
        papers = {
            id: Paper(**paper | {"parts": [Part(**part) for part in paper["parts"]]})
            for id, paper in record.pop("papers").items()
        }
        return cls(**record, papers=papers)


def _parts(number: int, name: str, problem: Problem) -> list[Part]:
    opening = f"## {problem.title}\n\n{problem.setting}".strip() if problem.title else ""
    letters = ascii_lowercase if len(problem.parts) > 1 else [""]
    return [
        Part(f"q{number}{letter}", name, opening * (letter <= "a"), part.prompt, **_fields(part))
        for letter, part in zip(letters, problem.parts, strict=False)
    ]


def _fields(part: Number | Code | Written) -> dict[str, Any]:
    if isinstance(part, Written):
        scheme = {"marks": len(part.points), "points": part.points}
        return {"kind": "written", "solution": part.solution} | scheme
    if isinstance(part, Code):
        given = {"function": part.name, "starter": part.starter, "example": part.example}
        return {"kind": "code", "marks": part.marks, "solution": part.solution} | given
    slips = {str(value): said for value, said in part.slips.items()}
    key = {"answer": str(part.answer), "within": part.within, "slips": slips}
    return {"kind": "number", "marks": 1, "solution": part.solution} | key
