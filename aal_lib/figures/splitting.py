"""Drawings of balls, cuts and edges in a space of intervals, and of the splitting index."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from aal_lib._core.checks import Array
from aal_lib.figures._hypotheses import disagreements
from aal_lib.figures.style import COLOUR, LINE, canvas, curve, labelled, legend, mark
from aal_lib.theory.index import Corner

__all__ = ["area_argument", "ball", "candidates", "cut", "frontier"]


def _plane(ax: Axes) -> None:
    """The triangle of all intervals [a, b]."""
    ax.fill([0, 1, 0], [0, 1, 1], fc="none", ec=COLOUR["unlabeled"], lw=1)
    ax.set(xlim=(0, 1), ylim=(0, 1.01), aspect="equal", xlabel="left end a", ylabel="right end b")
    ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])


def _region(ax: Axes, members: Array, colour: str, size: float) -> None:
    ax.plot(*members.T, ls="none", marker="s", ms=size, mew=0, color=colour)


def _cut(ax: Axes, x: float) -> None:
    ax.add_patch(Rectangle((0, x), x, 1 - x, fc=COLOUR["positive"], alpha=0.13, lw=0))
    ax.plot([0, x, x], [x, x, 1], color=COLOUR["positive"], lw=1.2)


def candidates(intervals: Array, questions: dict[str, float]) -> Figure:
    """Candidate intervals, with the label that each gives to each named point."""
    figure, ax = canvas(3.1)
    rows, (a, b) = np.arange(1, len(intervals) + 1), intervals.T
    ax.barh(rows, b - a, 0.5, a, color=COLOUR["positive"], alpha=0.3)
    for name, x in questions.items():
        ax.axvline(x, color=COLOUR["ink"], lw=0.8)
        ax.text(x, 0.2, f"question {name}", ha="center", va="bottom")
        labelled(ax, (a <= x) & (x <= b), x, rows, named=True)
    ax.set(xlim=(0, 1), ylim=(len(rows) + 0.6, 0.3), yticks=rows)
    ax.set(xlabel="point x", ylabel="candidate")
    legend(figure)
    return figure


def ball(centre: Any, members: Array, examples: Array) -> Figure:
    """A ball of intervals as a region of the (a, b) plane, and some of its members as bars."""
    figure, (plane, bars) = canvas(3.7, columns=2)
    _plane(plane)
    _region(plane, members, "#B5D4E6", 2.2)
    mark(plane, "hypothesis", *examples.T, ms=4, clip_on=False, label="members shown")
    mark(plane, "target", *centre)
    plane.set_title("The ball, among all intervals")
    disagreements(bars, centre, examples)
    bars.set_title("Some of its members")
    legend(figure)
    return figure


def cut(members: Array, x: float, positive: Array, farthest: Sequence[Array]) -> Figure:
    """A set of intervals cut by the point x, with the farthest pair on each side."""
    figure, (plane, close) = canvas(3.8, columns=2)
    for ax, size in ((plane, 2.2), (close, 5.2)):
        _plane(ax)
        _cut(ax, x)
        _region(ax, members[positive], "#7FB8D8", size)
        _region(ax, members[~positive], "#EFB38A", size)
    plane.text(x / 2 if x > 0.15 else 0.02, 0.94, "$+$", color=COLOUR["positive"], size=15)
    mark(plane, "queried", x, x, ms=9)
    plane.annotate("$(x, x)$", (x, x), (8, -12), textcoords="offset points")
    for pair in farthest:
        close.plot(*pair.T, **LINE["edge"], marker="D", ms=5, label="farthest pair")
    low, high = members.min(axis=0) - 0.04, members.max(axis=0) + 0.04
    close.set(xticks=np.arange(11) / 10, yticks=np.arange(11) / 10, ylabel="")
    close.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), title="The version space, enlarged")
    plane.set_title("All intervals")
    for colour, name in (("#7FB8D8", "call x positive"), ("#EFB38A", "call x negative")):
        plane.fill([], [], color=colour, label=name)
    legend(figure)
    return figure


def area_argument(cut_shares: Array, eps: float, alpha: float) -> Figure:
    """The proof of Lemma 1, from the share of the edges that equally likely points each cut."""
    figure, ax = canvas(3.6)
    tau, rho = alpha * eps, (1 - alpha) * eps
    mass, heights = np.linspace(0, 1, len(cut_shares)), np.sort(cut_shares)[::-1]
    ax.fill_between(mass, heights, color=COLOUR["positive"], alpha=0.18, lw=0)
    ax.plot(mass, heights, color=COLOUR["positive"], label="the curve: area > ε", zorder=3)
    outline = [0, 1, 1, tau, tau, 0], [0, 0, rho, rho, 1, 1]
    look = {"fc": "none", "ec": COLOUR["passive"], "hatch": "///", "lw": 1.2}
    ax.fill(*outline, label="the L: area < ε", **look)
    ax.plot(tau, rho, "o", color=COLOUR["ink"], zorder=5, label="(αε, (1 − α)ε)")
    ax.set(xlim=(0, 1), ylim=(0, 1.03), ylabel="share of the edges cut")
    ax.set_xlabel("mass of points, best first")
    legend(figure)
    return figure


def frontier(
    corners: Sequence[Corner], eps: float, tau: float, ends: Array, shares: Array
) -> Figure:
    """The frontier with one τ marked, and the witness for that τ.

    ``ends`` has shape (k, 2, m): the labels that both ends of each edge give to each point.
    """
    figure, (ax, table) = canvas(3.7, columns=2, width_ratios=(6, 5))
    taus, rhos = [0, *(c.tau for c in corners)], [float(c.rho) for c in (corners[0], *corners)]
    ax.fill_between(taus, rhos, step="pre", color=COLOUR["positive"], alpha=0.18, lw=0)
    curve(ax, "exact", taus, rhos, "frontier", drawstyle="steps-pre")
    curve(ax, "lower", [0, eps], [eps, 0], "Lemma 1")
    mark(ax, "queried", tau, next(r for t, r in zip(taus, rhos, strict=True) if t >= tau - 1e-9))
    ax.set(xlim=(0, max(0.82, float(tau) + 0.07)), ylim=(-0.04, max(0.6, max(rhos) + 0.07)))
    ax.set(xlabel="τ", ylabel="ρ", title="Splittable below")
    k, _, m = ends.shape
    row, x = np.indices((k, m))
    same = ends[:, 0] == ends[:, 1]
    labelled(table, ends[:, 0][same], x[same], row[same])
    table.plot(x[~same], row[~same], "x", color=COLOUR["ink"], ms=7, label="cut")
    mark(table, "positive", [], [], label="both +")
    mark(table, "negative", [], [], label="both −")
    table.set_xticks(range(m), [str(Fraction(s).limit_denominator(k)) for s in shares])
    table.set_yticks(range(k), [str(i + 1) for i in range(k)])
    table.set(xlim=(-0.6, m - 0.4), ylim=(k - 0.4, -0.6), title="A hardest edge set")
    table.set(xlabel="share split by each point", ylabel="edge")
    legend(figure, 5)
    return figure
