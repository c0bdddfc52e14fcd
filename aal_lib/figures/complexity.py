"""Drawings of the random first phase, of covers made from samples, and of the two bounds."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from aal_lib._core.checks import Array
from aal_lib.figures._hypotheses import triangle
from aal_lib.figures.style import COLOUR, LINE, canvas, curve, labelled, legend, mark
from aal_lib.learners.run import Run

__all__ = ["covers_by_mass", "random_phase", "two_regions"]


def random_phase(
    ball: Array, survivors: Array, target: Any, run: Run, diameters: Sequence[float], width: float
) -> Figure:
    """Intervals that survive some of a run's labels, beside the diameter after 0, 1, … of them."""
    figure, (plane, ax) = canvas(3.9, columns=2, width_ratios=(5, 3))
    triangle(plane)
    square: dict[str, Any] = {"ls": "none", "marker": "s", "mew": 0}
    plane.plot(*ball.T, color="#A9DBC9", ms=3.6, **square)
    plane.plot(*survivors.T, color=COLOUR["ink"], ms=1.7, **square)
    plane.fill([], [], color="#A9DBC9", label="B(h*, 4Δ*)")
    mark(plane, "hypothesis", [], [], marker="s", ms=3, label="version space")
    mark(plane, "target", *target, mec="white", mew=0.6, label="target")
    steps = run.steps[: len(diameters) - 1]
    x = np.array([step.point for step in steps])
    labelled(plane, [step.label for step in steps], x, x, named=True)
    curve(ax, "passive", range(len(diameters)), diameters, clip_on=False)
    ax.axhline(width, **LINE["upper"], label="4Δ*")
    ax.set(xlim=(0, run.labels + 0.5), ylim=(0, 1.05), xlabel="random labels", ylabel="diameter")
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    legend(figure)
    return figure


def covers_by_mass(cdf: Callable[[Array], Array], covers: dict[str, Array]) -> Figure:
    """Named covers of the thresholds, on the graph of the mass to the left of x.

    The heaviest stretch between two members, or between a member and an end, is shaded.
    """
    figure, axes = canvas(3.5, columns=len(covers), sharey=True, squeeze=False)
    x = np.linspace(0, 1, 501)
    for ax, (name, cover) in zip(axes[0], covers.items(), strict=True):
        posts = np.concatenate([[0], np.sort(cdf(cover)), [1]])
        widest = np.diff(posts).argmax()
        low, high = posts[widest : widest + 2]
        ax.axhspan(low, high, color=COLOUR["highlight"], alpha=0.6, lw=0, label="heaviest gap")
        ax.plot(x, cdf(x), color=COLOUR["unlabeled"], lw=1.2, label="the distribution")
        mark(ax, "hypothesis", cover, cdf(cover), ms=4, clip_on=False, label="member")
        ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="threshold", title=f"{name}: gap {high - low:.2f}")
        ax.set_xticks([0, 0.5, 1])
    axes[0, 0].set_ylabel("mass to its left")
    legend(figure)
    return figure


def two_regions() -> Figure:
    """A sketch of the budgets of points and labels that must fail, and of those that suffice."""
    figure, ax = canvas(3.5)
    ax.add_patch(Rectangle((0, 0), 4.3, 3.8, fc=COLOUR["negative"], alpha=0.15, lw=0))
    ax.add_patch(Rectangle((5.7, 6.2), 4.3, 3.8, fc=COLOUR["positive"], alpha=0.15, lw=0))
    curve(ax, "lower", [0, 4.3, 4.3], [3.8, 3.8, 0])
    curve(ax, "upper", [5.7, 5.7, 10], [10, 6.2, 6.2])
    for x, y, text in (
        (2.15, 1.9, "every learner fails\non some target\n(ρ at scale 2ε)"),
        (7.85, 8.1, "one learner succeeds\non every target\n(ρ at scale ε/2)"),
        (2.15, 8.1, "no promise\neither way"),
        (7.85, 1.9, "no promise\neither way"),
    ):
        ax.text(x, y, text, ha="center", va="center")
    ax.set(xlim=(0, 10), ylim=(0, 10), xlabel="unlabeled points n", ylabel="labels k")
    ax.set_xticks([4.3, 5.7], ["1/(4τ)", "M(ρ)"])
    ax.set_yticks([3.8, 6.2], ["1/(4ρ)", "K(ρ)"])
    return figure
