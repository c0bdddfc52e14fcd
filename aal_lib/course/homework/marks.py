"""``marks.csv``, which the program and the instructor both write in.

A mark that differs from what the program last gave was entered by hand, and stays.
"""

import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from aal_lib.course.homework import files, roster, tables
from aal_lib.course.homework.files import Refusal
from aal_lib.course.homework.judging import Mark, Result
from aal_lib.course.homework.papers import Homework
from aal_lib.course.homework.tables import key

TABLE, RECORD, TOTAL = "marks.csv", "marking.json", "total"


@dataclass
class Marks:
    """By ID: what the program found, the marks entered by hand, and any columns that were added."""

    homework: Homework
    results: dict[str, Result] = field(default_factory=dict)
    by_hand: dict[str, dict[str, float]] = field(default_factory=dict)
    added: dict[str, dict[str, str]] = field(default_factory=dict)

    def earned(self, id: str) -> dict[str, float]:
        """The marks that there are so far, by column."""
        automatic = self.results.get(id, Result()).marks
        found = {c: mark.earned for c, mark in automatic.items() if mark.earned is not None}
        return {c: x for c, x in (found | self.by_hand.get(id, {})).items() if c != TOTAL}

    def total(self, id: str) -> float | None:
        return self.by_hand.get(id, {}).get(TOTAL, self._sum(id))

    def _sum(self, id: str) -> float | None:
        return round(sum(self.earned(id).values()), 4) if self.earned(id) else None

    def save(self, folder: Path) -> None:
        columns = self.homework.columns
        added = list(dict.fromkeys(heading for row in self.added.values() for heading in row))
        rows = [["id", "name", *columns, TOTAL, *added]]
        for id, paper in self.homework.papers.items():
            marks = [*map(self.earned(id).get, columns), self.total(id)]
            own = [self.added.get(id, {}).get(heading, "") for heading in added]
            rows.append([id, paper.name, *("" if x is None else f"{x:g}" for x in marks), *own])
        tables.write(folder / TABLE, rows)
        results = {id: asdict(result) for id, result in self.results.items()}
        sums = {id: self._sum(id) for id in self.homework.papers}
        files.save(folder / RECORD, {"results": results, "sums": sums})

    @classmethod
    def load(cls, folder: Path, homework: Homework) -> "Marks":
        marks, sums = cls(homework), {}
        if (folder / RECORD).exists():
            record = files.load(folder / RECORD)
            sums = record["sums"]
            for id, result in record["results"].items():
                found = {column: Mark(**mark) for column, mark in result["marks"].items()}
                marks.results[id] = Result(**result | {"marks": found})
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
                    marks._read(dict(zip(header, row, strict=True)), sums)
                except Refusal as trouble:
                    raise Refusal(f"{path}, line {line}: {trouble}") from None
        return marks

    def _read(self, row: dict[str, str], sums: dict[str, float | None]) -> None:
        id = self._whose(row.pop("id"), row.pop("name"))
        if id in self.by_hand:
            raise Refusal(f"{self.homework.papers[id]} has a second row.")
        automatic, self.by_hand[id] = self.earned(id), {}
        for column, most in self.homework.columns.items():
            mark = _number(row.pop(column, ""), column)
            if mark is not None and mark > most:
                raise Refusal(
                    f"{column} has {mark:g}, but is out of {most}. Put a bonus in {TOTAL}."
                )
            if mark is not None and not _same(mark, automatic.get(column)):
                self.by_hand[id][column] = mark
        total = _number(row.pop(TOTAL, ""), TOTAL)
        if total is not None and not (_same(total, sums.get(id)) or _same(total, self._sum(id))):
            self.by_hand[id][TOTAL] = total
        self.added[id] = {h: text for h, text in row.items() if text or not h.startswith("column ")}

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


def _same(one: float, other: float | None) -> bool:
    return other is not None and abs(one - other) < 1e-3


def _number(text: str, column: str) -> float | None:
    if text and not re.fullmatch(r"\d+([.,]\d*)?|[.,]\d+", text, re.ASCII):
        raise Refusal(
            f"{column} has {text}, which is no mark. Put words in a column called comment."
        )
    return float(text.replace(",", ".")) if text else None
