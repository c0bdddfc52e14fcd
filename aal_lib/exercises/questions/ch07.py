"""Chapter 7: the upper bound."""

from fractions import Fraction

import numpy as np

from aal_lib.exercises.questions import Choice, Number, Order, Prediction, question
from aal_lib.theory.guarantees import cover_loss


@question
def when_split_returns() -> Choice:
    return Choice(
        r"The target is in $S$, and $\operatorname{split}(S, 0.1)$ returns twelve survivors. Which "
        "of them are sure to have error at most $0.1$?",
        "All twelve.",
        "The target fits every label, so it is a survivor. No edge is left, so every other "
        "survivor is within $0.1$ of it.",
        {
            "Only the one in the middle.": "No two survivors are more than $0.1$ apart, even at "
            "opposite ends, and the target is one of them.",
            "None: we are sure only of $0.2$.": "You went by way of a third hypothesis. The target "
            "is itself a survivor, so one step is enough.",
            "None, until only one is left.": "We need not identify the target. It is enough to be "
            "near it.",
        },
    )


@question
def edges_after_good_labels(rng: np.random.Generator) -> Number:
    parts, labels = int(rng.choice([3, 4, 5, 10])), int(rng.integers(2, 4))
    n, rho = int(rng.integers(2, 6)) * parts**labels, Fraction(1, parts)
    counts = [int(n * (1 - rho) ** j) for j in range(labels + 1)]
    return Number(
        rf"A call of split starts with {n:,} edges, and $\rho = {rho}$. Each of its first {labels} "
        "batches holds a good point. At most how many edges are left after them?",
        counts[-1],
        f"Each label leaves at most {1 - rho} of the edges that it meets: "
        f"{', then '.join(f'{count:,}' for count in counts[1:])}.",
        slips={
            n * (1 - labels * rho): "You took each share of the original edges. A good point "
            "removes its share only of those that are left.",
            n * rho**labels: r"The share $\rho$ is what goes, and $1 - \rho$ is what may stay.",
        },
        facts={"n": n, "parts": parts, "labels": labels},
    )


@question
def proof_of_lemma_4() -> Order:
    return Order(
        r"Prove that split ends within $L$ batches, with probability at least $1 - Le^{-m\tau}$.",
        steps={
            "mass": r"Whichever edges are left, the points that $\rho$-split them have mass at "
            r"least $\tau$.",
            "batch": r"A fresh batch misses all such points with probability at most $e^{-m\tau}$.",
            "union": r"Except with probability $Le^{-m\tau}$, none of the first $L$ batches "
            "misses them.",
            "shrink": r"If a batch holds a point that $\rho$-splits the edges, its label leaves at "
            r"most a share $1 - \rho$.",
            "end": r"So with that confidence, $L$ batches leave fewer than "
            r"$e^{-\rho L}\lvert Q_0\rvert \le 1$ edges: none.",
        },
        needs={"batch": ["mass"], "union": ["batch"], "end": ["union", "shrink"]},
        strays={
            r"A point that $\rho$-splits $Q_0$ also $\rho$-splits every later edge set.": "Once it "
            "has been asked, it splits nothing. Each edge set needs good points of its own."
        },
        why=r"Two strands meet: $\tau$ makes good batches likely, and $\rho$ makes them count.",
    )


@question
def batches_of_one() -> Prediction:
    return Prediction(
        "Lemma 4 gives a budget of $L$ batches. What happens if each batch is a single point?",
        "Most runs need more than $L$ batches.",
        r"Good points exist, but their mass may be as low as $\tau$, and then one draw seldom "
        "finds one.",
        {
            r"Nearly all end in time, since $L$ does not depend on $m$.": "The budget does not, "
            r"but the chance $Le^{-m\tau}$ of overrunning it does.",
            "Most runs end in time, but leave long edges.": "The procedure ends only when no long "
            "edge is left. Bad batches cost time, not accuracy.",
        },
    )


@question
def proof_of_lemma_6() -> Order:
    return Order(
        r"Prove that the stand-in $h_0$ survives $M$ points, with probability at least "
        r"$1 - M\varepsilon_0$.",
        steps={
            "one": r"A random point falls in the sliver with probability at most $\varepsilon_0$.",
            "all": r"Except with probability $M\varepsilon_0$, none of the first $M$ points is in "
            "the sliver.",
            "safe": "Outside the sliver, the target's label agrees with $h_0$.",
            "end": "So with that confidence, whichever of the $M$ points are queried, $h_0$ fits "
            "their labels.",
        },
        needs={"all": ["one"], "end": ["all", "safe"]},
        strays={
            r"Each query falls in the sliver with probability at most $\varepsilon_0$.": "A query "
            "is not a random point. The learner chooses it, and may favour the sliver."
        },
        why="The proof never asks how the queries are chosen, so it holds for any learner.",
    )


@question
def risk_to_the_stand_in(rng: np.random.Generator) -> Number:
    labels, m = int(rng.choice([4, 5, 8, 10])), int(rng.choice([20, 25, 40, 50]))
    eps0 = Fraction(1, int(rng.choice([2000, 5000, 10_000])))
    return Number(
        rf"A learner draws {labels} batches of {m} points, and buys one label from each. Its cover "
        rf"has $\varepsilon_0 = {eps0}$. What bound does the paper's Lemma 6 give on the chance of "
        "losing the stand-in?",
        Fraction(cover_loss(labels * m, float(eps0))).limit_denominator(10_000),
        rf"It draws $M = {labels * m}$ points, and the bound is $M\varepsilon_0$.",
        slips={
            labels
            * eps0: "You counted the labels. Queries are chosen, so every point drawn counts.",
            m * eps0: "That is for one batch. The stand-in must survive them all.",
        },
        facts={"labels": labels, "m": m, "eps0": eps0},
    )


@question
def first_query_of_the_blind_rule() -> Prediction:
    return Prediction(
        "The target is $0.62$, and a batch has 100 uniform points. The code does not know that "
        "thresholds are ordered. Where will its first query fall?",
        "Close to $0.5$.",
        "The first round's edges are longer than $1/2$, so each spans the middle. A point there "
        "cuts them all.",
        {
            "Close to the target, $0.62$.": "No label has been bought, so the first query cannot "
            "depend on the target.",
            "Anywhere: it is a random point.": "The batch is random, but the query is the best of "
            "its 100 points.",
            "Close to $0$ or $1$, where long edges end.": "A point near an end cuts few edges, and "
            "its worse label leaves all the others.",
        },
    )


@question
def proof_of_theorem_7() -> Order:
    return Order(
        "Suppose that no round is slow, and that none of the first $M$ points separates $h_0$ from "
        "$h^*$. Carry the induction of Theorem 7 through round $t$.",
        steps={
            "start": r"By induction, $S_{t-1}$ holds $h_0$ and has diameter at most $2\Delta_t$, "
            "after at most $(t-1)L$ batches.",
            "ball": r"By the triangle inequality, $S_{t-1}$ lies in $B(h^*, 4\Delta_t)$.",
            "split": r"The set $S_{t-1}$ is $(\rho, \Delta_t, \tau)$-splittable.",
            "short": r"Round $t$ ends within $L$ batches, and leaves diameter at most $\Delta_t$.",
            "alive": "At most $M$ points have been drawn by the end of round $t$, so $S_t$ holds "
            "$h_0$.",
        },
        needs={"ball": ["start"], "split": ["ball"], "short": ["split"], "alive": ["short"]},
        strays={
            "The target fits every label, so $S_t$ holds $h^*$.": "The target need not be in the "
            "cover at all. That is why we follow the stand-in."
        },
        why="The stand-in's survival so far makes this round short, and that makes it survive this "
        "round. Going one round at a time breaks the circle.",
    )
