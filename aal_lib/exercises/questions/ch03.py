"""Chapter 3: the line and the circle."""

from functools import cache

import numpy as np

from aal_lib.exercises.questions import Choice, Number, Order, Prediction, question
from aal_lib.labs import Panel, arc
from aal_lib.problems import tables
from aal_lib.theory.optimum import optimal_labels


@cache
def _search_cost(points: int) -> int:
    return optimal_labels(tables.thresholds(points))


@question
def rest_of_a_search(rng: np.random.Generator) -> Number:
    m, unknown = int(rng.integers(40, 61)), int(rng.choice([7, 9, 10, 11, 13, 14, 18, 21]))
    low = int(rng.integers(3, m - unknown - 3))
    high, labels = low + unknown + 1, _search_cost(unknown)
    picture = Panel("The sorted pool", x=(1, m), height=24, across=("", [low, high]))
    picture.dots([(j, 0.5) for j in range(1, m + 1) if j not in (low, high)], "unlabeled", 0.6)
    picture.dots((low, 0.5), "negative")
    picture.dots((high, 0.5), "positive")
    return Number(
        f"In a sorted pool of {m} points, number {low} is negative and number {high} is positive. "
        "The target is a threshold. In the worst case, how many more labels does binary search "
        "need to settle the whole pool?",
        labels,
        f"Only the {unknown} points between the two are unknown. In the worst case the labels "
        f"leave {', '.join(str(unknown >> j) for j in range(1, labels + 1))} of them in turn.",
        slips={
            unknown: "That many are unknown, but each answer implies the labels on one side.",
            m.bit_length(): "That is the cost of the whole pool. The two labels already imply "
            "all those outside them.",
            labels - 1: "That can still leave a point unknown, and it needs a label too.",
        },
        picture=picture,
        facts={"m": m, "low": low, "high": high},
    )


@question
def rows_and_columns() -> Choice:
    return Choice(
        "However its coins fall, a learner succeeds on at most 2 of 8 targets. What follows?",
        "On some target, its chance of success is at most $1/4$.",
        "Averaged over the coins, the eight chances add up to at most 2. They cannot all exceed "
        "$2/8$.",
        {
            "On every target, its chance of success is at most $1/4$.": "One column may be full. "
            "A learner that always names the first target is always right about that one.",
            "On some target, it fails however the coins fall.": "Different rows may succeed in "
            "different columns. A learner that guesses at random has a chance on every target.",
            "Nothing, since the coins may favour a different target each time.": "They may, but "
            "that only moves the successes between the columns. It adds none.",
        },
    )


@question
def same_answers(rng: np.random.Generator) -> Number:
    while True:  # until a slice is visited twice, and the answer and the slips all differ
        n, k = int(rng.integers(8, 13)), int(rng.integers(4, 7))
        asked = rng.integers(n, size=k)
        left = int((~tables.star(n).table[1:, asked].any(axis=1)).sum())
        if len({left, n - k, n - left}) == 3:
            break
    picture = Panel("The queries, all answered positive", x=(-2.4, 2.4), y=(-1.35, 1.35))
    picture.line(arc(0, 360), "unlabeled")
    for i in range(n):
        border, middle = arc(360 * i / n, 360 * (i + 0.5) / n)[[0, -1]]
        picture.line([0.3 * border, 1.08 * border], "unlabeled", width=1)
        picture.text(tuple(1.22 * middle), str(i + 1))
        visits = int((asked == i).sum())
        for j in range(visits):
            angle = 360 * (i + (j + 0.5) / visits) / n
            picture.dots(arc(angle, angle)[0], "positive")
    listed = ", ".join(f"$B_{{{i + 1}}}$" for i in asked)
    return Number(
        f"The circle has {n} slices, and $h_i$ is negative on $B_i$ alone. A learner asks about "
        f"points of {listed}, and every answer is positive. "
        rf"How many of the targets $h_1, \dots, h_{{{n}}}$ give exactly these answers?",
        left,
        f"The queries visit {n - left} different slices. A target whose slice is any of the other "
        f"{left} is positive on them all.",
        slips={
            n - k: "A second query in the same slice rules out nothing new.",
            n - left: "That many are ruled out. We count those that are left.",
        },
        picture=picture,
        facts={"n": n, "asked": asked},
    )


@question
def proof_of_the_slices() -> Order:
    return Order(
        r"Prove that a learner with $k$ labels succeeds with probability at most $(k+1)/N$ on one "
        r"of $N < 1/\varepsilon$ slices.",
        {
            "blank": "Fix the luck, and answer every query with “positive”. Let $T$ hold the "
            "slices that the learner visits, and let $g$ be its answer.",
            "few": "The slices are disjoint, so $T$ has at most $k$ members.",
            "same": "If the target's slice is outside $T$, the learner hears only “positive”, and "
            "returns $g$.",
            "one": r"Any two targets disagree on mass more than $2\varepsilon$, so no classifier "
            "suits two of them.",
            "count": "With this luck, the learner succeeds on at most $k+1$ targets.",
            "average": "Averaged over the luck, the $N$ chances of success add up to at most "
            "$k+1$, so one is at most $(k+1)/N$.",
        },
        {
            "few": ["blank"],
            "same": ["blank"],
            "count": ["few", "same", "one"],
            "average": ["count"],
        },
        {
            "Each query lands in the negative slice with probability $1/N$, independently of "
            "the others.": "That is true of random queries. This learner chooses its own, and may "
            "take care never to visit a slice twice."
        },
        "At most $k$ targets are visited, and the one answer $g$ suits at most one of the rest.",
    )


@question
def escape_from_the_slices() -> Choice:
    return Choice(
        r"There are 100 slices and $\varepsilon = 0.005$. Which change would let a learner with "
        "10 labels succeed on every one of them, nine times in ten?",
        r"Raising $\varepsilon$ to $0.02$.",
        r"Now $N < 1/\varepsilon$ fails. The answer $h_0$ has error $0.01$ on every slice, and "
        "costs no label.",
        {
            "Drawing a billion unlabelled points.": "They are part of the luck, which the proof "
            "fixes. They look the same whichever slice is negative.",
            "Tossing coins to choose the queries.": "The count holds for each fall of the coins, "
            "and so it holds on average.",
            "Returning a classifier that is not an arc.": "The proof lets $g$ be any classifier. "
            "None is close to two of the targets.",
        },
    )


@question
def hunt_or_search() -> Prediction:
    return Prediction(
        "We run this learner on a pool of 64 points, once for an arc of mass $0.4$ and once for "
        "an arc of mass $0.08$. Which step will buy most of the labels?",
        "The search for the long arc, and the hunt for the short one.",
        "The hunt waits for the rarer label, which takes about $1/i(h)$ queries. The two searches "
        "take at most 6 each, whatever the arc.",
        {
            "The search, for both arcs.": "Halving is cheap. For the short arc, only about one "
            "random point in 12 is positive, and the hunt must wait for one.",
            "The hunt, for both arcs.": "For the long arc, both labels usually turn up within "
            "three or four queries.",
            "The hunt for the long arc, and the search for the short one.": "A short arc is hard "
            "to hit. Once it is hit, its ends are no harder to pin down than any others.",
        },
    )


@question
def cost_of_an_arc(rng: np.random.Generator) -> Number:
    wait, halvings = int(rng.choice([20, 25, 40, 50, 100, 200])), int(rng.integers(9, 13))
    positive, m = 1 - 1 / wait, 2**halvings
    return Number(
        f"The target is positive on an arc of mass ${positive:g}$, and the pool has {m:,} points. "
        "What is the bound on the circle learner's expected number of labels?",
        wait + 1 + 2 * halvings,
        f"The rarer label is the negative one, with mass $1/{wait}$. So the hunt costs at most "
        f"${wait} + 1$ on average, and each of the two searches at most {halvings}.",
        slips={
            1 / positive + 1 + 2 * halvings: "The hunt waits for the rarer label, and here that "
            "is the negative one.",
            wait + 1 + halvings: "An arc has two ends, and each needs a search.",
            m: "That is a bound, but the other term of the minimum is smaller.",
        },
        facts={"positive": positive, "m": m},
    )
