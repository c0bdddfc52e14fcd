"""Chapter 6: the lower bound."""

from fractions import Fraction
from itertools import combinations
from math import prod

import numpy as np

from aal_lib.exercises.questions import Choice, Number, Order, Prediction, question
from aal_lib.learners.adversary import Adversary
from aal_lib.problems.finite import FiniteProblem


@question
def what_the_adversary_keeps(rng: np.random.Generator) -> Number:
    pairs = np.array(list(combinations(range(7), 2)))
    while True:  # until the label of most hypotheses keeps fewer edges, and all slips differ
        votes, edges = rng.permutation(7) < rng.integers(3, 5), pairs[rng.permutation(21) < 7]
        minus, cut, plus = np.bincount(votes[edges].sum(axis=1), minlength=3).tolist()
        few, many = sorted([minus, plus])
        if (plus > minus) != (votes.sum() > 3) and len({few, many, 7 - many, 7 - cut}) == 4:
            break
    adversary = Adversary(FiniteProblem(votes[:, None]), range(7), edges)
    label = "positive" if adversary(0) else "negative"
    positives = ", ".join(f"$h_{h + 1}$" for h in np.flatnonzero(votes))
    listed = ", ".join(rf"$\{{h_{a + 1}, h_{b + 1}\}}$" for a, b in edges)
    return Number(
        f"The adversary holds seven hypotheses, and the edges {listed}. It is asked about a point "
        f"that is positive on {positives}, and on no others. How many edges does it keep?",
        len(adversary.edges),
        f"A positive label keeps {plus}, and a negative label {minus}. So it says {label}, "
        "though most of the hypotheses say otherwise.",
        slips={
            few: "That is for the label of most hypotheses. The adversary counts edges.",
            7 - many: "That is the number that it loses.",
            7 - cut: "Those are all the uncut edges, and one answer cannot keep both groups.",
        },
        facts={"votes": votes, "edges": edges},
    )


@question
def edges_that_the_lemma_promises(rng: np.random.Generator) -> Number:
    parts = rng.choice([4, 5, 6, 10], 3, replace=False).tolist()
    n, shares = prod(parts), [Fraction(1, part) for part in parts]
    lost = [int(n * share) for share in shares]
    return Number(
        f"The adversary starts with {n} edges. Three points split shares {shares[0]}, {shares[1]} "
        f"and {shares[2]} of these, and a learner asks about all three. How many edges does the "
        "lemma on the adversary promise that it keeps?",
        n - sum(lost),
        f"The queries cost at most {lost[0]}, {lost[1]} and {lost[2]} edges, whatever their order.",
        slips={
            n * prod(1 - share for share in shares): "You took each share of what was left. The "
            "shares are of the original set, and the three losses may not overlap at all.",
            n - max(lost): "Each of the three queries can cost edges, not only the best.",
        },
        facts={"n": n, "parts": parts},
    )


@question
def one_key_in_the_pool() -> Prediction:
    return Prediction(
        "The adversary defends the seven spokes. The pool holds every ordinary point, and one key, "
        r"which is positive on $h_4, \dots, h_7$. How many labels remove all the spokes?",
        "Four.",
        "At worst the key is negative, and removes four spokes. The other three cost a label each.",
        {
            "Seven, as with no key.": "The adversary must answer the key too, and even its better "
            "answer loses four spokes.",
            "Six: the key saves one.": "The key costs one label, but it does the work of four.",
            "Three, as with all the keys.": "After the key three spokes stand, and no point of "
            "this pool is sure to remove more than one.",
        },
    )


@question
def proof_of_the_lower_bound() -> Order:
    return Order(
        r"A set is not splittable, and $\tau < 1/2$. A learner always draws under $1/\tau$ points, "
        r"and asks about under $1/\rho$ of them. Show that at least a quarter of its lucks fail on "
        "some target.",
        steps={
            "witness": "Take a set $Q$ of long edges whose good points, those of share at least "
            r"$\rho$, have mass below $\tau$.",
            "luck": "With probability at least $1/4$, the learner draws no good point. Fix such a "
            "luck.",
            "game": "With that luck, an edge of $Q$ survives all the adversary's answers.",
            "replay": "With either end of that edge as target, the learner returns the same $g$.",
            "far": r"That $g$ is more than $\varepsilon/2$ from one of the two ends.",
        },
        needs={"luck": ["witness"], "game": ["luck"], "replay": ["game"], "far": ["replay"]},
        strays={
            r"No point at all splits a share $\rho$ of $Q$.": "Good points may exist, as the keys "
            "do. They are only rare, which is why the theorem counts unlabelled points."
        },
        why="The edges are chosen before the luck, and the target after it.",
    )


@question
def which_budget_is_ruled_out() -> Choice:
    return Choice(
        r"A set is not $(\rho, \varepsilon, \tau)$-splittable for $\rho = 1/100$ and "
        r"$\tau = 1/1000$. Which budget does Theorem 2 show to be too small?",
        "900 points and 90 labels.",
        r"The theorem bites only when the points are below $1/\tau$ and the labels are below "
        r"$1/\rho$, both together.",
        {
            "100,000 points and 20 labels.": "So large a pool may hold the rare good queries, and "
            "then 20 labels may be plenty.",
            "200 points and 200 labels.": "At a share just below $1/100$ each, 200 labels may "
            "remove every edge, with no good query at all.",
            "Any with under 1,000 points, or under 100 labels.": "The learner must pay in one "
            "currency or the other. It need not pay in both.",
        },
    )


@question
def a_lower_bound_is_about_some_target() -> Choice:
    return Choice(
        "A star has 100 long spokes. A learner that never fails on it has just found its target "
        "with one label. What follows?",
        "The target was not the centre.",
        "The first query fell in the target's own set $D_i$. A lower bound is about some target: "
        "on the centre, this learner buys at least 100 labels.",
        {
            "Corollary 3 is contradicted.": "The corollary makes one target dear. It does not say "
            "that every target is.",
            "The learner had a very large pool.": "It needed only one well-placed point. On a true "
            "star, no pool lowers the cost of the dearest target.",
            "This learner is cheap on every target.": "One run shows the cost of one target, with "
            "one luck. The bound is on the dearest.",
        },
    )
