"""``marks.csv``, which the program and the instructor both write in.

A mark that differs from what the program wrote there was entered by hand, and stays.
"""

import math
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from aal_lib.course.homework import files, roster, tables
from aal_lib.course.homework.files import Refusal
from aal_lib.course.homework.judging import Mark, Result
from aal_lib.course.homework.papers import Homework
from aal_lib.course.homework.tables import key

TABLE, RECORD, TOTAL = "marks.csv", "marking.json", "total"
Row = dict[str, float]


@dataclass
class Marks:
    """All by student's ID.

    :param added: The columns that the instructor has added.
    :param outdated: Marks by hand whose answer has since changed.
    :param history: Each row that was ever written, with what the machine alone would have written.
    """

    homework: Homework
    results: dict[str, Result] = field(default_factory=dict)
    by_hand: dict[str, Row] = field(default_factory=dict)
    added: dict[str, dict[str, str]] = field(default_factory=dict)
    outdated: dict[str, Row] = field(default_factory=dict)
    history: dict[str, list[list[Row]]] = field(default_factory=dict)

    def by_machine(self, id: str) -> Row:
        marks = self.results.get(id, Result()).marks
        return {column: mark.earned for column, mark in marks.items() if mark.earned is not None}

    def earned(self, id: str) -> Row:
        """The marks that there are so far, by column."""
        return {
            c: x for c, x in (self.by_machine(id) | self.by_hand.get(id, {})).items() if c != TOTAL
        }

    def total(self, id: str) -> float | None:
        return (_summed(self.earned(id)) | self.by_hand.get(id, {})).get(TOTAL)

    def waiting(self, id: str) -> int:
        """How many parts a person has still to mark."""
        settled = TOTAL in self.by_hand.get(id, {})
        return 0 if settled else len(self.homework.columns) - len(self.earned(id))

    def enter(self, id: str, result: Result) -> None:
        earlier, self.results[id] = self.results.get(id, result), result
        for column, mark in self.by_hand.get(id, {}).items():
            if earlier.marks.get(column) != result.marks.get(column):
                self.outdated.setdefault(id, {})[column] = mark

    def save(self, folder: Path) -> None:
        columns = [*self.homework.columns, TOTAL]
        added = list(dict.fromkeys(heading for row in self.added.values() for heading in row))
        rows = [["id", "name", *columns, *added]]
        for id, paper in self.homework.papers.items():
            total = _summed(self.earned(id))
            row = self.earned(id) | total | self.by_hand.get(id, {})
            own = [self.added.get(id, {}).get(heading, "") for heading in added]
            rows.append(
                [id, paper.name, *(f"{row[c]:g}" if c in row else "" for c in columns), *own]
            )
            latest = [row, self.by_machine(id) | total]
            self.history[id] = [
                *(past for past in self.history.get(id, []) if past != latest),
                latest,
            ]
        tables.write(folder / TABLE, rows)
        record = {"results": {id: asdict(result) for id, result in self.results.items()}}
        files.save(folder / RECORD, record | {"outdated": self.outdated, "history": self.history})

    @classmethod
    def load(cls, folder: Path, homework: Homework) -> "Marks":
        record = files.load(folder / RECORD) if (folder / RECORD).exists() else {}
        results = {
            id: Result(**result | {"marks": {c: Mark(**m) for c, m in result["marks"].items()}})
            for id, result in record.pop("results", {}).items()
        }
        marks = cls(homework, results, **record)
        if (path := folder / TABLE).exists():
            header, body = tables.read(
                path, lambda row: {"id", "name"} <= set(map(key, row)), "id and name"
            )
            ours = ["id", "name", *homework.columns, TOTAL]
            header = [
                key(h) if key(h) in ours else h or f"column {k}" for k, h in enumerate(header, 1)
            ]
            if len(set(header)) < len(header):
                raise Refusal(f"{path} has two columns with the same heading.")
            for line, row in body.items():
                try:
                    marks._read(dict(zip(header, row, strict=True)))
                except Refusal as trouble:
                    raise Refusal(f"{path}, line {line}: {trouble}") from None
        return marks

    def _read(self, cells: dict[str, str]) -> None:
        id = self._whose(cells.pop("id"), cells.pop("name"))
        if id in self.by_hand:
            raise Refusal(f"{self.homework.papers[id]} has a second row.")
        limits = self.homework.columns | {TOTAL: math.inf}
        row = {c: _mark(text, c, most) for c, most in limits.items() if (text := cells.pop(c, ""))}

        # A sheet that was left open holds an older row, whose marks were not typed by hand.
        def likeness(past: list[Row]) -> tuple[bool, int]:
            agree = {column: _same(row.get(column), past[0].get(column)) for column in limits}
            return agree[TOTAL], sum(agree.values())

        _, machine = max(reversed(self.history.get(id, [[{}, {}]])), key=likeness)
        self.by_hand[id] = {c: x for c, x in row.items() if not _same(x, machine.get(c))}
        if _same(row.get(TOTAL), _summed({c: row[c] for c in row if c != TOTAL}).get(TOTAL)):
            self.by_hand[id].pop(TOTAL, None)
        self.added[id] = {h: x for h, x in cells.items() if x or not h.startswith("column ")}

    def _whose(self, id: str, name: str) -> str:
        """A spreadsheet may have dropped an ID's zeros, or rounded it to 1.23E+11."""
        papers = self.homework.papers.values()
        alike = [p for p in papers if roster.same_id(p.id, id) or ("E+" in id and p.name == name)]
        for fitting in (
            alike,
            [p for p in alike if p.name == name],
            [p for p in alike if p.id == id],
        ):
            if len(fitting) == 1:
                return fitting[0].id
        raise Refusal(
            f"no one student has the ID {id or '(blank)'}. Mend the ID, or delete the row."
        )


def _summed(row: Row) -> Row:
    return {TOTAL: round(sum(row.values()), 4)} if row else {}


def _same(one: float | None, other: float | None) -> bool:
    return one is other if one is None or other is None else abs(one - other) < 1e-3


def _mark(text: str, column: str, most: float) -> float:
    if not re.fullmatch(r"\d+([.,]\d*)?|[.,]\d+", text, re.ASCII):
        raise Refusal(
            f"{column} has {text}, which is no mark. Put words in a column called comment."
        )
    if (mark := float(text.replace(",", "."))) > most:
        raise Refusal(f"{column} has {text}, but is out of {most}. Put a bonus in {TOTAL}.")
    return mark
