"""Chapter 1: points in the plane, and the labellings that lines give them."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Self

import numpy as np

from aal_lib._core.checks import Bools, Floats
from aal_lib.labs import Button, Lab, Move, Panel, View
from aal_lib.labs._gap import chord, widest_gap
from aal_lib.labs.controls import Point
from aal_lib.theory.vc import radon_partition

NAMES, TRIES = "ABCD", 3
TRIANGLE = ((-0.7, -0.5), (0.7, -0.5), (0.0, 0.7))
SPOTS = ((0.8, 0.6), (0.0, -0.1), (-0.8, 0.4), (0.0, -0.9), (-0.5, 0.9), (0.5, 0.1), (0.9, -0.9))
LESSON = (
    "Your points now show a labelling that fails, with each group joined up. The two shapes "
    "meet at the ring, which a line would have to put on both its sides. Keep dragging: the "
    "groups change, but they always meet. Chapter 1 proves it."
)


@dataclass(frozen=True)
class Shattering(Lab):
    """Give three points all their labellings, and then try four."""

    points: tuple[Point, ...] = ((-0.7, 0.0), (0.0, 0.0), (0.7, 0.0))
    tries: int = 0  # with four points
    conceded: bool = False

    def lines(self) -> dict[tuple[bool, ...], tuple[Floats, float] | None]:
        """For each labelling, a line that gives it, if there is one."""
        x, found = np.array(self.points), {}
        for labels in product([False, True], repeat=len(x)):
            y = np.array(labels)
            aside = np.array([0, 1.0]), 1.25 if y[0] else -1.25
            found[labels] = widest_gap(x[y], x[~y]) if y.any() != y.all() else aside
        return found

    def view(self) -> View:
        x, lines = np.array(self.points), self.lines()
        board = Panel("Your points", x=(-1.3, 1.3), y=(-1.3, 1.3), height=300)
        board.box((-1.1, 1.1), (-1.1, 1.1), "faint", 0.3)
        for name, (a, b) in zip(NAMES, self.points, strict=False):
            board.text((a + 0.15, b + 0.15), name)
            board.handle(name, f"The point {name}", (a, b), step=0.1, within=(-1, 1))
        if self.conceded:
            group, meeting = radon_partition(x)
            for part, role in ((x[group], "positive"), (x[~group], "negative")):
                board.line([*part, part[0]], role, width=3)
                board.dots(part, role, 1.6)
            board.dots(meeting, "queried", 1.7)
            board.key(positive="positive", negative="negative", queried="in both")

        rows = len(lines) // 4
        sheet = Panel("Every labelling", x=(0, 12), y=(-3 * rows, 0))
        for k, (labels, line) in enumerate(lines.items()):
            _tile(sheet, np.array([3 * (k % 4) + 1.5, -3 * (k // 4) - 1.5]), x, labels, line)
        sheet.key(positive="positive", negative="negative", highlight="no line does this")

        missing = [labels for labels, line in lines.items() if line is None]
        readout = f"Lines give {len(lines) - len(missing)} of the {len(lines)} labellings. "
        if missing:
            names = " and ".join(n for n, y in zip(NAMES, missing[0], strict=False) if y)
            readout += f"No line parts {names} from the rest."
        else:
            readout += "The three points are shattered. Now add a fourth."
        if len(x) == 3:
            button = Button("add", "Add a fourth point", enabled=not missing)
        else:
            ready = self.tries >= TRIES and not self.conceded
            button = Button("concede", "It cannot be done", enabled=ready)
            readout += f" Positions still to try: {TRIES - self.tries}." * (self.tries < TRIES)
        return View(
            goal="Place three points so that lines give them all 8 labellings. Then do the same "
            "for the 16 labellings of four points, or decide that it cannot be done.",
            panels=[board, sheet],
            readout=readout,
            controls=[button],
            lesson=LESSON if self.conceded else "",
        )

    def act(self, name: str, value: Any) -> Self:
        if name == "add":
            return replace(self, points=(*self.points, self.free_spots()[0]))
        if name == "concede":
            return replace(self, conceded=True)
        points = tuple(value if n == name else p for n, p in zip(NAMES, self.points, strict=False))
        tried = len(points) == 4 and points != self.points
        return replace(self, points=points, tries=self.tries + tried)

    def free_spots(self) -> list[Point]:
        x = np.array(self.points)
        return [spot for spot in SPOTS if np.abs(x - spot).max(axis=1).min() > 0.15]

    def show_me(self) -> list[Move]:
        if self.tries >= TRIES:
            return [("concede", None)]
        if len(self.points) == 4:
            return [("D", self.free_spots()[self.tries])]
        if None not in self.lines().values():
            return [("add", None)]
        corners = zip(NAMES, TRIANGLE, self.points, strict=False)
        return [(name, corner) for name, corner, point in corners if corner != point][:1]


def _tile(
    sheet: Panel, centre: Floats, x: Floats, labels: Any, line: tuple[Floats, float] | None
) -> None:
    y: Bools = np.array(labels)
    corners = centre + 1.42 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    sheet.area(corners, "faint" if line else "highlight", 0.3 if line else 0.7)
    if line:
        sheet.line(centre + chord(*line, 1.42), width=1.2)
    sheet.dots(centre + x[y], "positive", 0.85)
    sheet.dots(centre + x[~y], "negative", 0.85)
