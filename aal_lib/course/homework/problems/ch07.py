"""The upper bound."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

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
    typed,
)
from aal_lib.exercises import Student

_ONE_POOL = Written(
    r"""Now let $S$ be any set of $N \ge 2$ hypotheses that is
$(\rho, \varepsilon, \tau)$-splittable, with $\rho, \tau > 0$, and let $0 < \delta < 1$. The learner
draws one pool of

$$m \ge \frac{1}{\tau}\Bigl(N\ln 2 + \ln\frac{1}{\delta}\Bigr)$$

independent points, and follows the same rule. Prove that, with probability at least $1-\delta$, the
pool is such that for *every* target in $S$ the learner stops with no edge left, after at most
$L = \lceil 2\ln N/\rho \rceil$ labels, and every survivor has error at most $\varepsilon$.

*Hint.* The book's proof for split needs each batch to be independent of the edges that are left,
and this pool is not. But the edges are determined by the set of survivors. How many such sets can
there be?""",
    r"""*One fixed set.* For $V \subseteq S$, let $Q(V)$ be the edges of $V$ that are longer than
$\varepsilon$. Fix $V$ before the pool is drawn. As $S$ is splittable, the points that $\rho$-split
$Q(V)$ have mass at least $\tau$. So the pool holds none of them with probability at most
$(1-\tau)^m \le e^{-m\tau} \le \delta/2^N$.

*All sets at once.* There are $2^N$ sets $V$. By the union bound, with probability at least
$1-\delta$ the pool holds, for every $V$, a point that $\rho$-splits $Q(V)$. This event does not
mention the target. Suppose that it occurs, and take any target in $S$.

*The labels.* At each step the edges left are $Q(V)$, where $V$ is the set of survivors. If there
are any, the best point of the pool has a share of at least $\rho > 0$. So the learner buys a label,
which multiplies the number of edges by at most $1-\rho < e^{-\rho}$. It starts with fewer than
$N^2$ edges, so after $L$ labels it would have fewer than $N^2e^{-\rho L} \le 1$. Hence it stops
within $L$ labels, with no edge left.

*The error.* The target fits every label, so it survives. No edge is left, so every survivor is
within $\varepsilon$ of it.""",
    [
        "For one set of survivors, fixed in advance, the pool lacks a good point with probability "
        r"at most $e^{-m\tau}$.",
        r"A union bound over the $2^N$ subsets gives one event, of probability at least "
        r"$1-\delta$, that serves every step and every target.",
        r"On it each label leaves at most a share $1-\rho$ of the edges, and "
        r"$N^2e^{-\rho L} \le 1$, so none is left after $L$.",
        r"The target survives, and no survivor is more than $\varepsilon$ from it.",
    ],
)


class _Step(NamedTuple):
    """A label bought. Thresholds and points are in hundredths."""

    x: float
    edges: int  # before it
    worst: list[int]  # the most edges that each point of the pool could leave
    survivors: list[int]


def _far(thresholds: list[int], eps: int) -> int:
    return sum(v - u > eps for u, v in combinations(thresholds, 2))


def _run(alive: list[int], eps: int, pool: list[float], target: int) -> list[_Step]:
    """The steps of the rule, or none if it meets a tie or a pool with no useful point."""
    steps = []
    while edges := _far(alive, eps):
        sides = [([w for w in alive if w <= x], [w for w in alive if w > x]) for x in pool]
        worst = [max(_far(side, eps) for side in both) for both in sides]
        if min(worst) == edges or worst.count(min(worst)) > 1:
            return []
        best = worst.index(min(worst))
        alive = sides[best][target > pool[best]]
        steps.append(_Step(pool[best], edges, worst, alive))
    return steps


def one_pool_for_every_query(rng: np.random.Generator) -> Problem:
    while True:
        ws = sorted((rng.choice(99, 10, replace=False) + 1).tolist())
        pool = sorted((rng.choice(np.arange(5, 95), 4, replace=False) + 0.5).tolist())
        eps, target = int(rng.integers(12, 31)), int(rng.choice(ws))
        steps = _run(ws, eps, pool, target)
        if len(steps) == 2 and len(last := steps[1].survivors) > 1 and last[-1] - last[0] != eps:
            break
    first, second = steps
    sure = first.edges - min(first.worst)
    cut = sum(u < first.x < v and v - u > eps for u, v in combinations(ws, 2))
    partners = [sum(v - u > eps for v in ws) for u in ws]

    def decimals(values: list[int]) -> str:
        return listed(f"{w / 100:.2f}" for w in values)

    def counts(step: _Step) -> str:
        return grid(["Point", *(x / 100 for x in pool)], ["Edges left, at worst", *step.worst])

    def outcome(step: _Step) -> str:
        label = "positive" if step.x >= target else "negative"
        return f"The label of {step.x / 100} is {label}, which leaves {decimals(step.survivors)}."

    return Problem(
        "One pool for every query",
        rf"""Points are uniform on $[0,1]$, and the threshold $w$ calls $x$ positive when $x \ge w$.
The class is the ten thresholds {decimals(ws)}. An edge joins every two survivors that are more than
$\varepsilon = {eps / 100:.2f}$ apart.

The procedure split draws a fresh batch for every query. A thrifty learner draws just one pool,
here {listed(x / 100 for x in pool)}, and uses it again and again. At each step it finds the point
of the pool that is sure to remove the most edges, whichever label it gets. It buys that label, and
drops the hypotheses that disagree with it. It stops when no point of the pool is sure to remove an
edge, as happens when none is left. If you compute, work in whole hundredths.""",
        [
            number(
                "How many edges are there at the start?",
                first.edges,
                "Count, for each threshold in order, those that are more than "
                rf"$\varepsilon$ to its right: {listed(partners)}.",
                (
                    _far(ws, eps - 1),
                    r"A pair at distance exactly $\varepsilon$ is not an edge. "
                    "Rounding can hide that from a program.",
                ),
                (2 * first.edges, "That counts each edge from both its ends."),
                (45 - first.edges, "That counts the pairs that are close."),
            ),
            number(
                "How many edges is the learner's first query sure to remove?",
                sure,
                "A positive label leaves the edges wholly to the left of the point, and a negative "
                f"one those wholly to its right. The best point is {first.x / 100}, which leaves "
                f"at most {min(first.worst)} of the {first.edges}.\n\n{counts(first)}",
                (min(first.worst), "That is how many may be left."),
                (cut, "That counts only the cut edges. Those on the far side go too."),
            ),
            number(
                f"The target is {target / 100:.2f}. Run the learner until it stops. What is the "
                "diameter of the set of survivors?",
                Fraction(last[-1] - last[0], 100),
                f"{outcome(first)} Then the count of edges is {second.edges}.\n\n{counts(second)}"
                f"\n\n{outcome(second)} No edge joins these, so the learner stops.",
                (
                    Fraction(first.survivors[-1] - first.survivors[0], 100),
                    "That is the diameter after one label, when an edge is still left.",
                ),
                (Fraction(eps, 100), "That is a bound on the diameter. Find the survivors."),
            ),
            _ONE_POOL,
        ],
    )


def best_buy(
    table: np.ndarray, edges: np.ndarray, batch: list[int], prices: np.ndarray
) -> int | None:
    """The column in batch that is sure to remove the most edges for its price, or None."""
    best, best_value = None, 0.0
    for x in batch:
        ends = table[edges, x]  # the labels at the two ends of each edge
        left = max(ends.all(axis=1).sum(), (~ends).all(axis=1).sum())
        value = (len(edges) - left) / prices[x]
        if value > best_value:
            best, best_value = x, value
    return best


def priced_rounds(
    table: np.ndarray,
    lengths: list[int],
    batches: list[list[int]],
    prices: np.ndarray,
    oracle: Callable[[int], bool],
) -> list[int]:
    """The row numbers of the survivors, in increasing order, after one round for each length."""
    distances = (table[:, None] != table).sum(axis=2)
    alive, unused = np.ones(len(table), dtype=bool), iter(batches)
    for length in lengths:
        edges = np.argwhere(np.triu(distances > length) & alive & alive[:, None])
        while len(edges):
            batch = next(unused)
            ends = table[edges][:, :, batch]
            left = np.maximum(ends.all(axis=1).sum(axis=0), (~ends).all(axis=1).sum(axis=0))
            values = (len(edges) - left) / prices[batch]
            if values.max() > 0:
                x = batch[values.argmax()]  # the earliest of the best
                alive &= table[:, x] == oracle(x)
                edges = edges[alive[edges].all(axis=1)]
    return np.flatnonzero(alive).tolist()


def _prices(rng: np.random.Generator, count: int) -> np.ndarray:
    """Close enough to compete, and such that ratios of small counts to them never tie."""
    return rng.choice([101, 149, 211, 307], count)


def _offer(rng: np.random.Generator) -> Case:
    return {
        "table": rng.random((7, 9)) < 0.4,
        "edges": rng.permutation(list(combinations(range(7), 2)))[:10],
        "batch": rng.permutation(9)[:4].tolist(),
        "prices": _prices(rng, 9),
    }


def _plain_offer(rng: np.random.Generator, rival: str) -> Case | None:
    """A case with one best point, which is not the one that the rival rule would choose."""
    case = _offer(rng)
    table, edges, batch, prices = case.values()
    best = best_buy(**case)
    cut = (table[edges[:, 0]] != table[edges[:, 1]]).sum(axis=0)
    rivals = {
        "most removed": best_buy(table, edges, batch, np.ones(9)),
        "cheapest": min(batch, key=lambda x: prices[x]),
        "most cut for the price": max(batch, key=lambda x: cut[x] / prices[x]),
    }
    unique = best is not None and best == best_buy(table, edges, batch[::-1], prices)
    return case if unique and best != rivals[rival] else None


def _one_best(student: Student, rng: np.random.Generator) -> None:
    for rival in "most removed", "cheapest", "most cut for the price":
        compare(student, best_buy, partial(_plain_offer, rng, rival), 3)


def _ties_and_nothing(student: Student, rng: np.random.Generator) -> None:
    table = np.array([[0, 0, 1, 0], [1, 1, 1, 0], [0, 0, 1, 1]], dtype=bool)
    prices = np.full(4, rng.integers(1, 9))
    for batch, best in ([2, 3], None), ([2, 0, 1], 0), ([3, 1, 0], 1), ([2], None):
        student(table=table, edges=np.array([[0, 1]]), batch=batch, prices=prices)
        student.expect(best)


def _purchases(case: Case, target: int) -> list[int]:
    """The columns that the rounds buy, in order, or none if the batches run out."""
    bought = []

    def oracle(x: int) -> bool:
        bought.append(x)
        return case["table"][target, x]

    try:
        priced_rounds(**case, oracle=oracle)
    except StopIteration:
        return []
    return bought


def _market(rng: np.random.Generator, lengths: list[int]) -> tuple[Case, int]:
    """A case of the rounds in which prices matter and several labels are bought, and its target."""
    while True:
        table, target = rng.random((12, 10)) < 0.3, int(rng.integers(12))
        batches = [rng.permutation(10)[:3].tolist() for _ in range(10)]
        case = {"table": table, "lengths": lengths, "batches": batches, "prices": _prices(rng, 10)}
        bought = _purchases(case, target)
        rivals: list[Case] = [{"prices": np.ones(10)}]
        rivals += [{"lengths": lengths[-1:]}] * (len(lengths) > 1)
        if len(bought) > 2 and all(
            _purchases(case | r, target) not in ([], bought) for r in rivals
        ):
            return case, target


def _play(student: Student, case: Case, target: int) -> None:
    row, bought = case["table"][target].tolist(), _purchases(case, target)
    asked: list[Any] = []
    student(**case, oracle=student.oracle(row.__getitem__, 20, asked), hidden={"target": target})
    said = f"it asked about {[int(x) for x in asked]}"
    student.require(asked == bought, f"the queries {bought}", said)
    student.expect(priced_rounds(**case, oracle=row.__getitem__))


def _one_round(student: Student, rng: np.random.Generator) -> None:
    _all_useful(student, rng, [2])


def _several_rounds(student: Student, rng: np.random.Generator) -> None:
    _all_useful(student, rng, [5, 3, 1])


def _all_useful(student: Student, rng: np.random.Generator, lengths: list[int]) -> None:
    """Four cases in which a label is bought from every batch that is taken."""
    played = 0
    while played < 4:
        case, target = _market(rng, lengths)
        bought = _purchases(case, target)
        if _purchases(case | {"batches": case["batches"][: len(bought)]}, target) == bought:
            _play(student, case, target)
            played += 1


def _idle(student: Student, rng: np.random.Generator) -> None:
    for _ in range(3):
        case, target = _market(rng, [5, 2])
        case["table"] = np.column_stack([case["table"], np.ones(12, dtype=bool)])
        case["prices"] = np.append(case["prices"], 1)
        case["batches"].insert(1, [10])
        _play(student, case | {"lengths": [11, 5, 5, 2]}, target)
    _play(student, case | {"lengths": [10], "batches": []}, target)


def labels_with_prices(rng: np.random.Generator) -> Problem:
    while True:
        case, target = _market(rng, [5, 3, 1])
        # Different primes above the number of edges, so that no two ratios tie.
        primes = [p for p in range(67, 400) if all(p % q for q in range(2, 20))]
        case["prices"] = prices = rng.choice(primes, 10, replace=False)
        if len(bought := _purchases(case, target)) > 2:
            break
    data = block(
        typed(case["table"]),
        f"prices = np.array({prices.tolist()})",
        "batches = [",
        *(f"    {str(case['batches'][i : i + 5])[1:-1]}," for i in (0, 5)),
        "]",
        f"lengths, target = {case['lengths']}, {target}",
    )
    blind = _purchases(case | {"prices": np.ones(10)}, target)
    at_once = _purchases(case | {"lengths": [1]}, target)
    slips = [
        (blind, "That is the bill of a learner that ignores the prices when it chooses."),
        (at_once, "That is the bill for the last round alone. Take the longest edges first."),
    ]
    return Problem(
        "Labels with prices",
        """Some labels cost more than others: a blood test is cheaper than a scan. So change the
splitting learner's rule. The **value** of a point is the number of edges that its label is sure to
remove, whichever label it is, divided by its price. From each batch, buy the point of most value.

A class is a boolean array `table`, with a row for each hypothesis and a column for each point. The
label of column `x` costs `prices[x]`, which is positive. A batch is a non-empty list of column
numbers. Use numpy and plain Python, and not the book's library.""",
        [
            code(
                "Write `best_buy`. The array `edges` has shape $(k, 2)$ with $k \\ge 1$, and each "
                "of its rows holds the two row numbers of an edge. Return the column number of the "
                "point of most value in `batch`. On a tie, take the one that comes first in the "
                "batch. If every value is 0, return `None`.",
                best_buy,
                """
                table = np.array([[0, 0, 1], [1, 0, 1], [1, 1, 1]], dtype=bool)
                edges = np.array([[0, 1], [0, 2]])
                assert best_buy(table, edges, [1, 0], np.array([3, 2, 1])) == 0
                assert best_buy(table, edges, [1, 0], np.array([5, 2, 1])) == 1
                assert best_buy(table, edges, [2], np.array([5, 2, 1])) is None
                """,
                {
                    "batches with one best point": _one_best,
                    "ties, and batches with no useful point": _ties_and_nothing,
                },
            ),
            code(
                """Write `priced_rounds`. At first every row survives. Make one round for each
entry of `lengths`, in order. In a round, an edge joins every two survivors that differ in more than
that many columns. While an edge is left, repeat these steps.

1. Take the next unused batch from `batches`. No batch is used twice, even in different rounds.
2. Find its best buy `x`, as in (a). If there is none, buy nothing from this batch.
3. Otherwise call `oracle(x)`, once, and drop the rows that disagree with the label, and their
   edges.

Return the list of the row numbers that survive the last round, in increasing order. There will be
enough batches. The tests also look at which labels you buy. You may call `best_buy`.""",
                priced_rounds,
                """
                table = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]], dtype=bool)
                batches, prices = [[0, 1], [0], [2]], np.array([1, 1, 1])
                assert priced_rounds(table, [1], batches, prices, lambda x: x < 2) == [2, 3]
                assert priced_rounds(table, [1, 0], batches, prices, lambda x: x < 2) == [2]
                """,
                {
                    "one round": _one_round,
                    "several rounds": _several_rounds,
                    "useless batches, and rounds with no edge": _idle,
                },
            ),
            number(
                "Run `priced_rounds` on your own data, with an oracle that answers "
                f"`table[target, x]`. What is the total price of the labels bought?\n\n{data}",
                int(prices[bought].sum()),
                f"It buys columns {listed(bought)}, which cost {listed(prices[bought])}.",
                *((int(prices[columns].sum()), said) for columns, said in slips if columns),
            ),
        ],
    )


PROBLEMS = [one_pool_for_every_query, labels_with_prices]
