"""Chapter 5: distance, edges and splitting."""

from fractions import Fraction

import numpy as np

from aal_lib.exercises.questions import Choice, Number, Order, Prediction, question
from aal_lib.labs import Panel
from aal_lib.problems.finite import FiniteProblem
from aal_lib.problems.line import Intervals, Thresholds
from aal_lib.theory.splitting import split_share


@question
def distance_of_two_intervals(rng: np.random.Generator) -> Number:
    while True:  # until the answer and the three slips all differ
        a, c, b, d = np.sort(rng.choice(np.arange(1, 20), 4, replace=False)).tolist()
        union, overlap, gap = d - a, b - c, abs((b - a) - (d - c))
        if len({union - overlap, union, overlap, gap}) == 4:
            break
    one, other = np.array([[a, b], [c, d]]) / 20
    picture = Panel("The two intervals", y=(0, 3), height=50, across=("", [0, 0.5, 1]))
    for row, ends in ((2, one), (1, other)):
        picture.line([(end, row) for end in ends], "positive", width=5)
    return Number(
        f"Points are uniform on $[0,1]$. What is the distance $d$ between the intervals "
        f"$[{one[0]:g}, {one[1]:g}]$ and $[{other[0]:g}, {other[1]:g}]$?",
        round(Intervals().distance(one, other).item(), 2),
        f"They disagree between their left ends, on mass ${(c - a) / 20:g}$, and between their "
        f"right ends, on mass ${(d - b) / 20:g}$.",
        slips={
            union / 20: "That is where at least one is positive. Where both are, they agree.",
            overlap / 20: "That is where both are positive, so there they agree.",
            gap / 20: "That compares their lengths. Intervals of one length can be far apart.",
        },
        picture=picture,
        facts={"one": one, "other": other},
    )


@question
def cutting_the_diamond() -> Prediction:
    return Prediction(
        "The version space is the diamond of radius $0.15$ around $[0.25, 0.75]$, so its diameter "
        "is $0.3$. You ask the best query, and get the worse label. What is the diameter now?",
        "Still $0.3$.",
        "A query near one end of the interval says nothing about the other end, which can still "
        "move by $0.15$ either way.",
        {
            "$0.15$, half of what it was.": "That happens on the line. Here a query can halve the "
            "area of the diamond, and leave it as wide as before in the other direction.",
            "Between $0.15$ and $0.3$.": "The diameter is the distance of the farthest pair, and "
            "one side of every cut keeps a pair of opposite corners.",
        },
    )


@question
def share_of_a_query(rng: np.random.Generator) -> Number:
    n = int(rng.integers(5, 8))
    while True:  # until the answer and the three slips all differ
        ends = np.sort([rng.choice(np.arange(1, 10), 2, replace=False) for _ in range(n)]) / 10
        x = rng.integers(2, 8) / 10 + 0.05
        left, right = int((ends[:, 1] < x).sum()), int((ends[:, 0] > x).sum())
        few, many = sorted([left, right])
        if (
            len({n - many, many, n - few, n - few - many}) == 4
            and len(np.unique(ends, axis=0)) == n
        ):
            break
    share = split_share(Thresholds(), ends.ravel(), np.arange(2 * n).reshape(n, 2), [x])[0]
    picture = Panel("The edges and the query", y=(0, n + 1), height=110, across=("", [0, 0.5, 1]))
    for row, (a, b) in enumerate(ends, 1):
        picture.line([(a, row), (b, row)])
        picture.dots([(a, row), (b, row)], "hypothesis")
    picture.line([(x, 0), (x, n + 1)], "active", dashed=True)
    listed = ", ".join(rf"$\{{{a:g}, {b:g}\}}$" for a, b in ends)
    return Number(
        f"Here are {n} edges between thresholds: {listed}. What share does $x = {x:.2f}$ split?",
        Fraction(share).limit_denominator(n),
        f"A positive label leaves the {left} on the left of $x$, and a negative label the {right} "
        f"on its right. The worse label leaves {many} of the {n}.",
        slips={
            Fraction(many, n): "That is the share that survives. We count what goes.",
            Fraction(n - few, n): "That is what the luckier label removes.",
            Fraction(n - left - right, n): "You counted only the cut edges. An edge also goes "
            "when both its ends disagree with the label.",
        },
        picture=picture,
        facts={"ends": ends, "x": x},
    )


@question
def splitting_without_cutting() -> Choice:
    return Choice(
        "A query cuts none of ten edges. What is the largest share of them that it might split?",
        "$1/2$",
        "Five edges may have both ends positive, and five both ends negative. Either label then "
        "removes five. Any other division leaves a larger group for the worse label to keep.",
        {
            "$0$": "Cutting is not the only way. An edge also goes when both its ends disagree "
            "with the label.",
            "$1$": "A lucky label might remove all ten, but then the other would remove none. The "
            "share counts the worse label.",
            "$9/10$": "If one label removes nine uncut edges, the other removes only one.",
        },
    )


@question
def order_of_play() -> Choice:
    return Choice(
        r"Which of these says that $S$ is $(\rho, \varepsilon, \tau)$-splittable?",
        r"Each set of long edges is $\rho$-split by some points of mass $\tau$.",
        "The opponent moves first, and you choose your points after seeing the edges.",
        {
            r"Some points of mass $\tau$ each $\rho$-split every set of long edges.": "That makes "
            "you move first, which is far harder. On the line, the opponent would put one edge "
            "wholly to one side of a point of yours.",
            r"Some set of long edges is $\rho$-split by points of mass $\tau$.": "That lets you "
            "choose the edges too. Even the slices have an easy set: a single edge.",
            r"Each set of long edges is $\rho$-split by at least one point.": "That point might "
            r"be too rare ever to be drawn. The good points must have mass $\tau$.",
        },
    )


@question
def one_easy_edge_set() -> Choice:
    return Choice(
        "You try one set of long edges. Half of all points split a share of exactly $3/4$, and "
        r"the others split less. What have you proved about the index at $\tau = 1/2$?",
        "It is at most $3/4$.",
        "The opponent can choose these edges, and may have far harder ones. One edge set bounds "
        "the index from above only, however easy it is.",
        {
            "It is at least $3/4$.": "That needs every edge set to be as easy. The opponent "
            "chooses the edges, and need not choose these.",
            "It is exactly $3/4$.": "The index belongs to the hardest edge set, and you have seen "
            "only one.",
            "Nothing at all.": r"A $\rho$ must suit every edge set, and so it must suit this one.",
        },
    )


@question
def bound_from_a_witness(rng: np.random.Generator) -> Number:
    m, k, pairs = 5, int(rng.integers(5, 9)), np.transpose(np.triu_indices(6, 1))
    while True:  # until every edge is long, and the answer differs from both slips
        problem, j = FiniteProblem(rng.random((6, m)) < 0.4), int(rng.integers(2, 5))
        edges = rng.choice(pairs, k, replace=False)
        removed = np.rint(k * split_share(problem, problem.hypotheses, edges, problem.points))
        ranked = [Fraction(int(count), k) for count in sorted(removed, reverse=True)]
        if ranked[0] > ranked[j - 1] > ranked[-1] and len(np.unique(problem.table, axis=0)) == 6:
            break
    listed = ", ".join(f"${count:.0f}/{k}$" for count in removed)
    return Number(
        f"There are {m} equally likely points. Of one set of long edges, they split the shares "
        rf"{listed}. What is the best upper bound that this gives on the index at "
        rf"$\tau = {j}/{m}$?",
        ranked[j - 1],
        f"A mass of ${j}/{m}$ takes {j} points. The best {j} all reach ${ranked[j - 1]}$, and no "
        "larger share is reached by so many.",
        slips={
            ranked[
                0
            ]: r"The points that split so much have mass below $\tau$, so you can say more.",
            ranked[-1]: r"Not every point has to be good, only points of mass $\tau$.",
        },
        facts={"table": problem.table, "edges": edges, "points": j},
    )


@question
def proof_of_lemma_1() -> Order:
    return Order(
        r"Prove that points of mass at least $\alpha\varepsilon$ will $\rho$-split any non-empty "
        r"set of long edges, where $\rho = (1-\alpha)\varepsilon$.",
        {
            "define": r"Let $Y$ be the share of the edges that a random point cuts, and let "
            r"$p = \mathbb{P}(Y \ge \rho)$.",
            "mean": r"Each edge is cut with probability more than $\varepsilon$, so "
            r"$\mathbb{E}Y > \varepsilon$.",
            "cap": r"$Y \le 1$, and $Y < \rho$ with probability $1-p$, so "
            r"$\mathbb{E}Y \le p + \rho$.",
            "mass": r"$p > \varepsilon - \rho = \alpha\varepsilon$.",
            "cut": r"Either label removes a cut edge, so a point with $Y \ge \rho$ does "
            r"$\rho$-split the edges.",
            "end": r"The points that $\rho$-split the edges have mass more than "
            r"$\alpha\varepsilon$.",
        },
        {
            "mean": ["define"],
            "cap": ["define"],
            "cut": ["define"],
            "mass": ["mean", "cap"],
            "end": ["mass", "cut"],
        },
        {
            r"By Markov's inequality, $p \le \mathbb{E}Y/\rho$.": "That is true, but it says that "
            "good points are few. We need to show that they are many."
        },
        "A quantity with a large mean, which can never be huge, must often be fairly large.",
    )


@question
def what_a_search_proves() -> Choice:
    return Choice(
        r"A class is too large to solve. At $\varepsilon = 0.1$ and $\tau = 0.05$, a program "
        "scores a million of its edge sets exactly, and the lowest score is $0.25$. Which "
        "statement about the index is proved?",
        "It lies between $0.05$ and $0.25$.",
        r"The hardest set found is a witness for the upper end. The lower end is Lemma 1, with "
        r"$\alpha = 1/2$, and owes nothing to the search.",
        {
            "It is $0.25$, or very close to that.": "A million is a tiny part of all edge sets, "
            "and a hard one, such as a star, can be very rare among them.",
            "It lies between $0.25$ and $1$.": "The index is the lowest score of all, so further "
            "search can only bring the figure down.",
            "It lies between $0.1$ and $0.25$.": r"Lemma 1 promises $\varepsilon - \tau$, and not "
            r"$\varepsilon$.",
        },
    )
