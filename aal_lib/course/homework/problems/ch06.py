"""The lower bound."""

from collections.abc import Callable
from itertools import combinations
from math import floor, log
from typing import Any

import numpy as np

from aal_lib.course.homework.kinds import Problem, Written
from aal_lib.course.homework.problems._writing import block, code, grid, listed, number, typed
from aal_lib.exercises import Student

Learner = Callable[[list[bool]], Any]

_FEW_KEYS = Written(
    r"""Now prove in general that a few keys are not enough. Let $S$ be any set of hypotheses, and
let $Q$ be a finite, non-empty set of edges in $S$, all longer than $\varepsilon$. Some points, of
total mass $\tau$, are called keys.
A key splits a share of at most $\sigma$ of $Q$, and any other point a share of at most $\rho$. A
learner draws $n$ points, and asks for the labels of at most $k$ of them, never the same one twice.
Let $r \ge 0$ be a whole number with $k\rho + r\sigma < 1$.

Prove that, with probability at least $1 - n\tau/(r+1)$, the learner's luck (its draws and its
coins) is such that its error exceeds $\varepsilon/2$ on some target in $S$.

You may use the lemma in (b), and Markov's inequality: if $R \ge 0$ and $a > 0$, then
$\Pr(R \ge a) \le \mathbb{E}R/a$.""",
    r"""*Few keys.* Let $R$ count the keys among the $n$ draws. Each draw is a key with probability
$\tau$, so $\mathbb{E}R = n\tau$, and Markov's inequality gives $\Pr(R \ge r+1) \le n\tau/(r+1)$.
So $R \le r$ with probability at least $1 - n\tau/(r+1)$. Fix any such luck.

*The game.* Let the adversary answer, holding $Q$ and the ends of its edges. As it repeats no query,
the learner asks about at most $r$ keys and $k$ other points. So their shares add up to at most
$r\sigma + k\rho < 1$. By the lemma some edge $\{h, h'\}$ survives. Let $g$ be the learner's answer.

*The replay.* With the same luck, let the target be $h$. The first query is the same as in the
game. So is its label, as $h$ fits all the adversary's answers. Hence the second query is the same,
and so on, and the learner returns $g$. The same holds for the target $h'$.

*One end fails.* By the triangle inequality, $d(g,h) + d(g,h') \ge d(h,h') > \varepsilon$. So with
this luck the error exceeds $\varepsilon/2$ on $h$ or on $h'$.""",
    [
        r"The draws hold $n\tau$ keys on average, so at most $r$ with probability at least "
        r"$1 - n\tau/(r+1)$.",
        r"With such a luck fixed, and no query repeated, the shares add up to at most "
        r"$k\rho + r\sigma$, so an edge survives the adversary.",
        "With either end of that edge as an honest target, the run and its answer are the same.",
        r"By the triangle inequality, that answer is more than $\varepsilon/2$ from one end.",
    ],
)


def a_few_keys(rng: np.random.Generator) -> Problem:
    while True:
        n, sizes = int(rng.integers(55, 91)), rng.integers(7, 16, 3).tolist()
        starts = sorted((rng.choice(n - 15, 3, replace=False) + 1).tolist())
        a, b, c = (range(s, s + size) for s, size in zip(starts, sizes, strict=True))
        if b[0] < a[-1] < b[-1] < c[0]:
            break
    hit = {*a, *b}
    inside, outside = int(rng.choice(b)), int(rng.choice(sorted({*range(1, n + 1)} - hit)))
    left, rest = n - len(hit) - 1, n - sum(sizes)
    key_mass = int(rng.integers(4, 31)) / 10_000
    tau = round(3 * key_mass, 4)
    pool = floor(log(1 / 2) / log(1 - tau))
    keys = grid(
        ["Key", "$a$", "$b$", "$c$"],
        ["$h_i$ is positive for $i$ from", *(f"{key[0]} to {key[-1]}" for key in (a, b, c))],
    )
    return Problem(
        "A few keys are not enough",
        rf"""At most one of $N = {n}$ wells is polluted. The hypothesis $h_0$ says that none is, and
is negative everywhere. For $i = 1, \dots, N$, the hypothesis $h_i$ says that well $i$ is. There are
$N$ ordinary points $x_1, \dots, x_N$, a sample from each well, and $h_i$ is positive on $x_i$ and
on no other of these. There are also three rare points, the *keys*, which mix the water of several
wells. Each range below includes both its ends.

{keys}

Each key has mass {key_mass:g}, and the ordinary points share the rest equally. Take
$\varepsilon = 0.01$. The adversary defends the set $Q$ of the $N$ spokes $\{{h_0, h_i\}}$, which
are all longer than that. It answers each query with the label that keeps more of the surviving
edges.""",
        [
            number(
                f"A learner asks about $a$, $b$, $x_{{{inside}}}$ and $x_{{{outside}}}$, in that "
                "order. How many edges survive?",
                left,
                "A positive label would rule out $h_0$ and so remove every spoke. The adversary "
                f"therefore always says negative. The two keys remove spokes {a[0]} to {b[-1]}, "
                f"which is {len(hit)} of them. Spoke {inside} has then gone already, and the last "
                "query removes one more.",
                (n - len(a) - len(b) - 2, "That is what the lemma promises. No edge goes twice."),
                (left - 1, f"Spoke {inside} had gone before $x_{{{inside}}}$ was asked about."),
                (n - left, "That is the number of edges removed."),
            ),
            number(
                r"""The lemma on the adversary says that after any queries it still has at least
$(1 - s)\lvert Q\rvert$ edges, where $s$ is the sum of the shares of the original $Q$ that those
queries split. A learner holds every point, keys and all, and never asks about a point twice. What
is the largest $k$ for which this lemma alone promises that an edge survives any $k$ queries?""",
                rest + 2,
                f"The keys split {listed(sizes)} of the {n} spokes, and an ordinary point splits "
                "one. The largest sum comes from the three keys and $k - 3$ ordinary points. It is "
                f"below 1 exactly when ${sum(sizes)} + (k - 3) < {n}$.",
                (rest + 3, "With that many the shares can add up to 1, and nothing is promised."),
                (rest - 1, "The three keys are queries too."),
                (n - len({*hit, *c}) + 2, "That allows for the overlap, and the lemma does not."),
                ((n - 1) // max(sizes), "Each key can be asked about only once."),
            ),
            number(
                "Now the learner must find its points by drawing them independently. What is the "
                "largest number of draws for which the chance of seeing no key is at least $1/2$?",
                pool,
                f"The keys have mass {tau:g}, so $n$ draws miss them with chance "
                rf"$(1 - {tau:g})^n$. That is at least $1/2$ when "
                rf"$n \le \ln(1/2)/\ln(1 - {tau:g})$.",
                (pool + 1, "With that many, the chance has just fallen below $1/2$."),
                (floor(log(1 / 2) / log(1 - key_mass)), "There are three keys to miss."),
                (floor(0.5 / tau), "That is the union bound. The exact chance is a power."),
            ),
            _FEW_KEYS,
        ],
    )


def mistakes(target: np.ndarray, k: int, learner: Learner) -> int:
    """On how many points the learner's answer is wrong, after k honest labels from target."""
    labels: list[bool] = []
    for _ in range(k):
        labels.append(bool(target[learner(labels)]))
    return int((np.array(learner(labels)) != target).sum())


def defeat(table: np.ndarray, edges: np.ndarray, gap: int, k: int, learner: Learner) -> int:
    """The number of a row on which the learner makes more than gap / 2 mistakes."""
    labels: list[bool] = []
    for _ in range(k):
        ends = table[edges, learner(labels)]  # the labels at the two ends of each edge
        positive, negative = edges[ends.all(axis=1)], edges[~ends.any(axis=1)]
        labels.append(len(positive) > len(negative))
        edges = positive if labels[-1] else negative
    answer = np.array(learner(labels))
    # The ends of a surviving edge are more than gap apart, so one is far from the answer.
    return int(max(edges[0], key=lambda row: (table[row] != answer).sum()))


def _learner(table: np.ndarray, k: int, order: np.ndarray) -> Learner:
    """It asks about the first open column in an order that each positive label rotates.

    Its answer is the first row that fits.
    """

    def learner(labels: list[bool]) -> Any:
        rows = table
        for t in range(k):
            turned = np.roll(order, sum(labels[:t]))
            x = turned[(rows != rows[0]).any(axis=0)[turned].argmax()]
            if t == len(labels):
                return int(x)
            fits = rows[:, x] == labels[t]
            rows = rows[fits] if fits.any() else rows
        return rows[0].tolist()

    return learner


def _replay(student: Student, rng: np.random.Generator, k: int, wrong: int) -> None:
    while True:
        table = rng.random((12, 9)) < 0.5
        learner, target = _learner(table, k, rng.permutation(9)), table[rng.integers(12)]
        adapts = k < 2 or learner([True]) != learner([False])
        if adapts and mistakes(target, k, learner) == wrong:
            break
    student(target=target, k=k, learner=student.oracle(learner, 50))
    student.expect(wrong)


def _replays(student: Student, rng: np.random.Generator) -> None:
    for k, wrong in (1, 3), (1, 5), (2, 1), (2, 4), (3, 2), (3, 3):
        _replay(student, rng, k, wrong)


def _odd_replays(student: Student, rng: np.random.Generator) -> None:
    for k, wrong in (0, 0), (0, 4), (2, 0), (4, 1):
        _replay(student, rng, k, wrong)


def _duel(
    student: Student, table: np.ndarray, edges: np.ndarray, k: int, learner: Learner, once: bool
) -> None:
    """Play twice, the second time with rows and ends reversed, so that no place is always right."""
    gap = int((table[edges[:, 0]] != table[edges[:, 1]]).sum(axis=1).min()) - 1
    for rows, pairs in (table, edges), (table[::-1].copy(), len(table) - 1 - edges[:, ::-1]):
        calls: list[Any] = []
        row = student(
            table=rows, edges=pairs, gap=gap, k=k, learner=student.oracle(learner, 200, calls)
        )
        beaten = [i for i, target in enumerate(rows) if mistakes(target, k, learner) > gap / 2]
        student.require(
            np.isscalar(row) and row in beaten,
            f"a row that the learner gets wrong in more than gap / 2 columns, such as {beaten[0]}",
        )
        student.require(
            not once or len(calls) <= k + 1,
            f"at most {k + 1} calls of the learner",
            f"it made {len(calls)}",
        )


def _star(student: Student, rng: np.random.Generator, k: int, once: bool, twist: bool) -> None:
    """A star with k + 1 spokes, where the learner fails just once: on the centre if k is odd.

    With a twist, the centre has both labels, and most rows are copies of the first tip to be tried.
    """
    table = np.eye(k + 2, k + 1, -1, dtype=bool).repeat(3, axis=1)
    order = rng.permutation(table.shape[1])
    if twist:
        table = np.vstack([table, table[[order[0] // 3 + 1] * (k + 2)]])
        table ^= np.arange(table.shape[1]) % 3 == 0
        table[:, order[0]] ^= table[0, order[0]] ^ bool(k % 2)
    while True:
        places = rng.permutation(len(table))
        rows = table[places.argsort()]
        learner = _learner(rows, k, order)
        beaten = [i for i, target in enumerate(rows) if mistakes(target, k, learner)]
        moves = 2 * beaten[0] != len(rows) - 1  # when the rows are reversed
        if moves and (beaten[0] == places[0]) == k % 2:
            break
    edges = np.array([[places[0], places[i]] for i in rng.permutation(k + 1) + 1])
    _duel(student, rows, edges, k, learner, once)


def _stars(student: Student, rng: np.random.Generator) -> None:
    for k in 1, 2, 3:
        _star(student, rng, k, once=False, twist=False)


def _stars_in_one_game(student: Student, rng: np.random.Generator) -> None:
    for k in 3, 4, 6:
        _star(student, rng, k, once=True, twist=False)


def _any_edges(student: Student, rng: np.random.Generator) -> None:
    for k in 2, 3:
        _star(student, rng, k, once=True, twist=True)
    for _ in range(3):
        # Each column sets one row apart, and a row is an end of 3 of the 12 edges: k may be 3.
        table = np.eye(8, dtype=bool)[rng.permutation(8)] ^ (rng.random(8) < 0.5)
        cube = [(i, j) for i, j in combinations(range(8), 2) if (i ^ j).bit_count() == 1]
        learner = _learner(table, 3, rng.permutation(8))
        _duel(student, table, rng.permutation(cube), 3, learner, once=True)


def catch_the_learner_out(rng: np.random.Generator) -> Problem:
    table, asks = rng.random((14, 16)) < 0.5, rng.permutation(16)[:2].tolist()
    answers = [next(h for h in table if (h[asks] == target[asks]).all()) for target in table]
    wrong = (table != answers).sum(axis=1)
    data = block(
        typed(table),
        f"asks, k = {asks}, 2\n\n",
        "def learner(labels):",
        "    if len(labels) < k:",
        "        return asks[len(labels)]",
        "    return next(row for row in table.tolist() if [row[x] for x in asks] == list(labels))",
    )
    return Problem(
        "Catch the learner out",
        """The lower bound says that a learner with too few labels fails on some target. Its proof
tells you how to find that target, and here you will turn the proof into a program.

A class is a boolean array `table`, with a row for each hypothesis and a column for each point. A
learner has a budget of `k` labels, and its luck has been fixed, so it is just a function. You call
`learner(labels)` with the list of the labels that it has received so far, starting from `[]`.

- While the list has fewer than `k` entries, it returns the column that it asks about next.
- When the list has `k` entries, it returns its answer: a list with a boolean for every column.

The learner remembers nothing between calls. Use numpy and plain Python, and not the book's
library.""",
        [
            code(
                "Write `mistakes`, which plays an honest game. The boolean array `target` holds "
                "the true label of every column. Return the number of columns on which the "
                "learner's answer is wrong. The budget may be 0.",
                mistakes,
                """
                def copycat(labels):  # asks about column 1, and gives every column that label
                    return [labels[0]] * 3 if labels else 1

                assert mistakes(np.array([False, True, False]), 1, copycat) == 2
                assert mistakes(np.array([True, False, False]), 1, copycat) == 1
                """,
                {
                    "learners whose queries depend on the labels": _replays,
                    "a budget of 0, a perfect answer and a longer game": _odd_replays,
                },
            ),
            code(
                """Write `defeat`. Each row of the array `edges` holds the two row numbers of an
edge. You are promised that the ends of every edge differ in more than `gap` columns, and that the
shares of `edges` that any `k` columns split add up to less than 1. Rows of the table may repeat.
Return the number of a row on which, as an honest target, the learner makes more than `gap / 2`
mistakes. If there are several, any will do.

Trying every target earns some marks. For full marks, play just one game: call `learner` at most
`k + 1` times.""",
                defeat,
                """
                def hopeful(labels):  # asks about column 0, and hopes that column 1 is negative
                    return [labels[0], False] if labels else 0

                table = np.array([[0, 0], [1, 0], [0, 1]], dtype=bool)
                assert defeat(table, np.array([[0, 1], [0, 2]]), 0, 1, hopeful) == 2
                """,
                {
                    "stars with a negative centre, in any number of games": _stars,
                    "the same, in one game": _stars_in_one_game,
                    "any centre, repeated rows and other edge sets, in one game": _any_edges,
                },
            ),
            number(
                "Here are a class and a learner of your own. Take each row in turn as the target. "
                f"How many mistakes does the learner make in all?\n\n{data}",
                int(wrong.sum()),
                f"Row by row, `mistakes` gives {listed(wrong)}. Two labels have four outcomes, so "
                "the learner has at most four answers to share among all the targets.",
                (int(wrong.max()), "That is the worst target alone. Add up over all of them."),
                (int((wrong > 0).sum()), "That counts targets. Count the wrong columns of each."),
            ),
        ],
    )


PROBLEMS = [a_few_keys, catch_the_learner_out]
