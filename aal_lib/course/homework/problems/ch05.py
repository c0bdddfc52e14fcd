"""Distance, edges and splitting."""

from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from aal_lib.course.homework.kinds import Problem, Written
from aal_lib.course.homework.problems._writing import (
    Case,
    block,
    code,
    compare,
    grid,
    listed,
    number,
    shares_of,
    typed,
)
from aal_lib.exercises import Student

_BUSY_ENDS = Written(
    r"""One edge set bounds the index only from above. Now bound it from below, for every finite
class under every distribution. Let $S$ be any set of $N \ge 2$ hypotheses, and let $Q$ be any
non-empty set of edges in $S$, all longer than $\varepsilon$. Call a hypothesis *busy* if it is an
end of at least $\lvert Q\rvert/(N-1)$ edges of $Q$.

Prove that some edge of $Q$ has two busy ends. Deduce that $S$ is
$\bigl(\frac{1}{N-1}, \varepsilon, \varepsilon\bigr)$-splittable.

*Hint.* If no edge has, find at most $N-1$ hypotheses, none of them busy, that between them touch
every edge.""",
    r"""*Two busy ends.* Suppose that every edge has an end that is not busy. Then the set $C$ of
the hypotheses that are not busy touches every edge. If $C$ is all of $S$, drop any one member: an
edge has two ends, so the rest still touch every edge. Now $C$ has between 1 and $N-1$ members, and
each touches fewer than $\lvert Q\rvert/(N-1)$ edges. Together they touch fewer than
$\lvert Q\rvert$, a contradiction. So some edge $\{h, h'\}$ has two busy ends.

*Good points.* Let $x$ be any point at which $h$ and $h'$ disagree. Whichever label $x$ gets, it
rules out one of the two, and so removes every edge at that end. That end is busy, so at least a
share $1/(N-1)$ of $Q$ goes. Such points have mass $d(h, h') > \varepsilon$.

*Every edge set.* Take any set of edges in $S$. If none is long, every point splits the empty set.
Otherwise the argument applies to the long ones. So $S$ is
$\bigl(\frac{1}{N-1}, \varepsilon, \varepsilon\bigr)$-splittable.""",
    [
        "If no edge has two busy ends, at most $N-1$ hypotheses that are not busy touch every "
        "edge, even when none is busy.",
        r"They touch fewer than $\lvert Q\rvert$ edges, which is a contradiction.",
        "At a point that cuts an edge with two busy ends, *either* label removes all the edges "
        "at one of those ends.",
        r"Such points have mass above $\varepsilon$, and the argument covers every edge set.",
    ],
)


def index_from_both_sides(rng: np.random.Generator) -> Problem:
    rho, pairs = Fraction(3, 5), np.array(list(combinations(range(5), 2)))
    # {long edges: how many a point removes}. The share is drawn first, so that none is common.
    choices = {7: [2, 3, 4, 5], 8: [2, 3, 5, 6], 9: [3, 4, 6, 7]}
    count = int(rng.choice(list(choices)))
    asked = Fraction(int(rng.choice(choices[count])), count)
    while True:
        table, mass = rng.random((5, 6)) < 0.5, shares_of(100, 6, 5, rng)  # in hundredths
        lengths = (table[pairs[:, 0]] != table[pairs[:, 1]]) @ mass
        eps = np.sort(lengths)[-count - 1]  # one pair is just too short
        edges = pairs[lengths > eps]
        if len(edges) != count or not lengths.all() or (table == table[0]).all(axis=0).any():
            continue
        plus, minus = (side[edges].all(axis=1).sum(axis=0).tolist() for side in (table, ~table))
        shares = [1 - Fraction(max(left), count) for left in zip(plus, minus, strict=True)]
        cut = [1 - Fraction(sum(left), count) for left in zip(plus, minus, strict=True)]
        good = [j for j in range(6) if shares[j] >= rho]
        tau, widest = int(mass[good].sum()), int(lengths.max())
        by_cuts = int(mass[[share >= rho for share in cut]].sum())
        plain = {tau, widest} & {50, 60, 100, eps}
        if asked in shares and len(good) > 1 and by_cuts != tau and not plain:
            break

    x, names = shares.index(asked), [f"$x_{j + 1}$" for j in range(6)]
    labels = grid(
        ["Point", *names],
        ["Mass", *(f"{m / 100:.2f}" for m in mass)],
        *([f"$h_{i + 1}$", *row] for i, row in enumerate(table.astype(int))),
    )
    written = {(i, j): f"$h_{i + 1}h_{j + 1}$" for i, j in pairs}
    distances = grid(["Pair", *written.values()], ["Distance", *(d / 100 for d in lengths)])
    counts = grid(
        ["Point", *names], ["Left by 1", *plus], ["Left by 0", *minus], ["Share", *shares]
    )
    return Problem(
        "The index from both sides",
        rf"""A class has five hypotheses on six points, which are not equally likely. In the table,
1 is positive and 0 is negative.

{labels}

Take $\varepsilon = {eps / 100}$. An opponent chooses the set $Q$ of *all* the edges that are
longer than $\varepsilon$. The *share* of $Q$ that a point splits is the fraction of $Q$ that its
label is sure to remove, and the point *$\rho$-splits* $Q$ if that is at least $\rho$.""",
        [
            number(
                "Find the distance between every two hypotheses, and keep your list. What is the "
                "diameter of the class?",
                Fraction(widest, 100),
                "A distance is the total mass of the columns in which two rows differ, and the "
                f"diameter is the largest.\n\n{distances}",
                (
                    Fraction(int((table[:, None] != table).sum(axis=2).max()), 6),
                    "The points are not equally likely. Add up their masses.",
                ),
            ),
            number(
                f"What share of $Q$ does the point {names[x]} split? Give a fraction.",
                shares[x],
                f"The {count} edges of $Q$ are {listed(written[i, j] for i, j in edges)}. A pair "
                rf"at distance exactly $\varepsilon$ is not among them. At {names[x]}, the label 1 "
                f"leaves {plus[x]} and the label 0 leaves {minus[x]}. Count on the label that "
                "leaves more.",
                (cut[x], "That counts only cut edges. A label also removes those on the far side."),
                (1 - shares[x], "That is the share that may survive, not the share removed."),
                (
                    1 - Fraction(min(plus[x], minus[x]), count),
                    "That counts on the better label, and you do not choose the label.",
                ),
            ),
            number(
                rf"This $Q$ is a witness that the class is not $({rho}, \varepsilon, \tau)$-"
                r"splittable exactly when $\tau$ exceeds a certain number. What is that number?",
                Fraction(tau, 100),
                f"It is the mass of the points that ${rho}$-split $Q$, which are "
                f"{listed(names[j] for j in good)}.\n\n{counts}",
                (Fraction(by_cuts, 100), "A point's share can be more than the share it cuts."),
                (Fraction(len(good), 6), "Add up the masses of the good points. They differ."),
                (Fraction(100 - tau, 100), "That is the mass of the points that split too little."),
            ),
            _BUSY_ENDS,
        ],
    )


def joint_share(table: np.ndarray, edges: np.ndarray, points: list[int]) -> float:
    """The share of the edges that the labels of all these points are sure to remove."""
    left: dict[tuple, int] = {}  # for each list of labels, the edges that survive it
    for i, j in edges:
        labels = tuple(table[i, points])
        if labels == tuple(table[j, points]):
            left[labels] = left.get(labels, 0) + 1
    return 1 - max(left.values(), default=0) / len(edges)


def pair_mass(table: np.ndarray, weights: np.ndarray, eps: float, rho: float) -> float:
    """The chance that two independent points have a joint share of rho or more."""
    distances = (table[:, None] != table) @ weights
    edges = np.argwhere(np.triu(distances > eps))
    if len(edges) == 0:
        return 1.0
    ends, chance = table[edges], 0.0
    for x in range(len(weights)):
        for y in range(len(weights)):
            outcomes = [(a, b) for a in (False, True) for b in (False, True)]
            left = max((ends[:, :, [x, y]] == both).all(axis=(1, 2)).sum() for both in outcomes)
            if 1 - left / len(edges) >= rho:
                chance += weights[x] * weights[y]
    return float(chance)


def _subtle(rng: np.random.Generator, points: list[int]) -> Case | None:
    """A case in which an edge that no point cuts is removed even by the worst labels."""
    table = rng.random((10, 6)) < 0.4
    edges = rng.permutation(list(combinations(range(10), 2)))[: rng.integers(8, 20)]
    cut = (table[edges[:, 0]] != table[edges[:, 1]])[:, points].any(axis=1).mean()
    case = {"table": table, "edges": edges, "points": points}
    return case if joint_share(table, edges, points) > cut + 1e-9 else None


def _two_points(student: Student, rng: np.random.Generator) -> None:
    compare(student, joint_share, lambda: _subtle(rng, rng.permutation(6)[:2].tolist()), 8)


def _any_points(student: Student, rng: np.random.Generator) -> None:
    table, edges = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1]], bool), np.array([[0, 1], [2, 0]])
    for points, share in ([2], 0.0), ([0, 1], 1.0):
        student(table=table, edges=edges, points=points)
        student.expect(share)
    x, y, z = rng.permutation(6)[:3].tolist()
    for points in [x], [y, y], [x, y, z]:
        compare(student, joint_share, partial(_subtle, rng, points), 3)


def _class(rng: np.random.Generator, weights: np.ndarray, eps: float, rho: float) -> Case:
    table = rng.random((7, len(weights))) < 0.35
    return {"table": table, "weights": weights, "eps": eps, "rho": rho}


def _telling(case: Case, **change: Any) -> Case | None:
    """The case, if its answer is neither 0 nor 1 and this change would alter it."""
    answer = pair_mass(**case)
    return case if 0 < answer < 1 and answer != pair_mass(**(case | change)) else None


# Masses are multiples of 1/32, so their sums are exact. No distance is 0.3, and no share 0.77.
def _equal_masses(student: Student, rng: np.random.Generator) -> None:
    even = np.full(4, 1 / 4)
    compare(student, pair_mass, lambda: _telling(_class(rng, even, 0.3, 0.77), eps=0), 4)


def _unequal_masses(student: Student, rng: np.random.Generator) -> None:
    def draw() -> Case | None:
        case = _class(rng, shares_of(32, 4, 1, rng) / 32, 0.3, 0.77)
        return _telling(case, weights=np.full(4, 1 / 4))

    compare(student, pair_mass, draw, 5)


def _boundaries(student: Student, rng: np.random.Generator) -> None:
    def draw() -> Case:
        return _class(rng, shares_of(8, 4, 1, rng) / 8, 3 / 8, 3 / 4)

    student(**_class(rng, np.full(4, 1 / 4), 1.0, 3 / 4))
    student.expect(1.0)
    compare(student, pair_mass, lambda: _telling(draw(), eps=3 / 8 - 1e-6), 2)
    compare(student, pair_mass, lambda: _telling(draw(), rho=3 / 4 + 1e-6), 2)


def labels_by_the_pair(rng: np.random.Generator) -> Problem:
    while True:
        table, counts = rng.random((9, 8)) < 0.3, shares_of(32, 8, 1, rng)
        chance = Fraction(pair_mass(table, counts / 32, 0.25, 0.875))
        if 0.26 < chance < 0.86 and abs(chance - 0.5) > 0.01 and len(np.unique(table, axis=0)) == 9:
            break
    edges = int(((table[:, None] != table) @ counts > 8).sum()) // 2
    data = block(
        typed(table), f"weights = np.array({counts.tolist()}) / 32", "eps, rho = 0.25, 0.875"
    )
    return Problem(
        "Labels by the pair",
        r"""A laboratory takes a week to reply, so you send it several points at once, and get all
their labels together. How much of the work is such a parcel sure to do?

An edge *survives* if both its ends agree with every one of the labels. You do not choose the
labels, so count on the combination that leaves the most edges. The **joint share** of the points
is the fraction of the edges that this worst combination removes.

A class is a boolean array `table`, with a row for each hypothesis and a column for each point.
Use numpy and plain Python, and not the book's library.""",
        [
            code(
                "Write `joint_share`. The array `edges` has shape $(k, 2)$ with $k \\ge 1$, and "
                "each of its rows holds the two row numbers of an edge. The list `points` holds "
                "one or more column numbers, which may repeat.",
                joint_share,
                """
                table = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], dtype=bool)
                edges = np.array([[0, 1], [2, 3], [0, 2], [0, 3]])
                assert joint_share(table, edges, [0]) == 0.75
                assert joint_share(table, edges, [0, 1]) == 1
                """,
                {
                    "two different points": _two_points,
                    "one point, three, a repeat, and shares of 0 and 1": _any_points,
                },
            ),
            code(
                r"""Write `pair_mass`. Column `x` has probability `weights[x]`. The distance of two
rows is the probability of the columns in which they differ. Let $Q$ be all the pairs of rows whose
distance is more than `eps`. Two points are drawn independently, so they may
be the same. Return the probability that their joint share of $Q$ is at least `rho`. If $Q$ is
empty, return 1. Compute it exactly, and do not simulate. The tests use numbers for which you need
not worry about rounding.""",
                pair_mass,
                """
                table = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0]], dtype=bool)
                weights = np.array([0.5, 0.25, 0.25])
                assert pair_mass(table, weights, 0.125, 1.0) == 0.25  # needs columns 0 and 1
                assert pair_mass(table, weights, 0.375, 1.0) == 0.75  # needs column 0
                """,
                {
                    "equally likely points": _equal_masses,
                    "points of unequal mass": _unequal_masses,
                    "no long edge, a length of exactly eps, a share of exactly rho": _boundaries,
                },
            ),
            number(
                f"What does `pair_mass` give for your own class? Give four decimals.\n\n{data}",
                chance,
                f"There are {edges} long edges. Add up `weights[x] * weights[y]` over the ordered "
                "pairs of columns whose joint share of them is at least `rho`.",
                (
                    Fraction(pair_mass(table, counts / 32, 0.249, 0.875)),
                    "An edge of length exactly `eps` is not long.",
                ),
                (
                    Fraction(pair_mass(table, counts / 32, 0.25, 0.8751)),
                    "A joint share of exactly `rho` is enough.",
                ),
            ),
        ],
    )


PROBLEMS = [index_from_both_sides, labels_by_the_pair]
