"""Finding a written answer among a notebook's cells, wherever the student has put it."""

import re
from collections import defaultdict
from dataclasses import dataclass

from aal_lib.course.homework import handout
from aal_lib.course.homework.papers import Homework, Paper, Part
from aal_lib.course.homework.submissions import Cell, Submission, made_for

_HEADING = re.compile(r"#+ Question (\d+[a-z]?)\b")
_PASTED = re.compile(r"!\[[^]]*\]\(attachment:[^)]*\)")
ELSEWHERE = "Nothing is under this question. These words are elsewhere in the notebook."


@dataclass(frozen=True)
class Answer:
    text: str
    pictures: list[str]
    doubt: str


def answer(part: Part, submission: Submission, paper: Paper, homework: Homework) -> Answer:
    """What stands between this question and the next, or failing that, any prose of no proof's."""
    papers = [paper, made_for(submission, homework) or paper]
    given = {cell["source"] for p in papers for cell in handout.its_cells(homework.title, p)}
    key = handout.its_cells(homework.title, paper, worked=True)  # an instructor may try that
    given |= {cell["source"] for cell in key if not cell["id"].endswith("-answer")}
    kinds = {other.column: other.kind for other in paper.parts}
    under: dict[str, list[Cell]] = defaultdict(list)
    current, seen = "", set()
    for cell in submission.cells:
        heading = _HEADING.match(cell.source) if cell.kind == "markdown" else None
        current = cell.id if cell.id in kinds else f"q{heading[1]}" if heading else current
        seen.add(current)
        if (cell.source and cell.source not in given) or cell.pictures:
            under[current].append(cell)
    if own := under[part.column]:
        return _joined(own, "")
    others = [cells for column, cells in under.items() if kinds.get(column) != "written"]
    if loose := [cell for cells in others for cell in cells if cell.kind != "code"]:
        return _joined(loose, ELSEWHERE)
    return _joined([], "" if part.column in seen else "its heading is gone")


def _joined(cells: list[Cell], doubt: str) -> Answer:
    texts = [f"````\n{c.source}\n````" if c.kind == "code" else c.source for c in cells]
    text = _PASTED.sub("", "\n\n".join(texts).replace(handout.PLACEHOLDER, "")).strip()
    return Answer(text, [picture for cell in cells for picture in cell.pictures], doubt)
