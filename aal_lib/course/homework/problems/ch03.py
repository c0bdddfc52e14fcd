"""The line and the circle."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from aal_lib.course.homework.kinds import Problem, Written
from aal_lib.course.homework.problems._writing import block, code, grid, listed, number
from aal_lib.exercises import Student

_BLANK_RUN = Written(
    r"""Now take any $N$ and $w$ with $1 \le w < N$, and any $\varepsilon < 1/N$. A learner may see
unlabelled points, toss coins, choose each query in the light of the earlier answers, and return
any classifier. It asks for at most $k$ labels. Prove that on one of the targets $h_1, \dots, h_N$
it reaches error at most $\varepsilon$ with probability at most $(kw + 1)/N$.""",
    r"""*The blank run.* Each part is spoiled under exactly $w$ targets. If $kw \ge N$ there is
nothing to prove. Otherwise some target fits any $k$ positive answers. Fix the learner's luck: its
unlabelled points and its coins. Run it, answering "positive" to every query, and let $g$ be its
answer. Let $T$ be the set of $i$ for which $h_i$ is negative at some query of this run. Then
$\lvert T\rvert \le kw$.

*The other targets.* Let the target be $h_i$ with $i \notin T$. The first query is that of the blank
run, and its answer is "positive". So the second query is the same too, and so on to the end. The
learner returns $g$.

*One guess suits one target.* As $w < N$, different targets spoil different sets of $w$ parts. Each
set has a part that the other lacks, so the two targets disagree on mass at least
$2/N > 2\varepsilon$. Wherever they disagree, $g$ is wrong about one of them. So $g$ has error at
most $\varepsilon$ on at most one target, and with this luck the learner succeeds on at most
$kw + 1$.

*Averaging.* This holds for every luck, so the $N$ probabilities of success add up to at most
$kw + 1$. The least of them is at most $(kw + 1)/N$.""",
    [
        "With the luck fixed, the queries of the run whose answers are all positive are negative "
        "for at most $kw$ targets.",
        "On every other target the learner makes the same queries, one after another, and gives "
        "the same answer.",
        r"Two targets disagree on mass at least $2/N > 2\varepsilon$, so that answer suits at most "
        "one.",
        "Averaging over the luck, the $N$ probabilities add up to at most $kw + 1$, which bounds "
        "the least.",
    ],
)


def leak_of_known_width(rng: np.random.Generator) -> Problem:
    n, close = int(rng.integers(33, 80)), rng.integers(1, 4)
    while True:
        w = int(rng.integers(5, 9))
        asked = sorted((rng.choice(n, 5, replace=False) + 1).tolist())
        gaps = np.diff([*asked, asked[0] + n])
        # Some queries rule out the same targets, and some of those targets wrap round.
        if (gaps < w).sum() == close and w not in gaps and asked[0] < w:
            spoiled = [tuple(x for x in asked if (x - i) % n < w) for i in range(1, n + 1)]
            groups = Counter(spoiled)
            if groups[()] > 3 and 5 * w < n:
                break
    shift = int(rng.integers(2, w))
    first = n - int(rng.integers(shift))
    second, blank = first + shift - n, groups[()]
    alike = grid(
        ["Negative at", "Targets"],
        *([listed(parts) if parts else "none", size] for parts, size in groups.items()),
    )
    return Problem(
        "A leak of known width",
        rf"""A ring has $N = {n}$ equally likely parts, numbered from 1 to $N$, and part $N$ is next
to part 1. A leak has spoiled exactly $w = {w}$ neighbouring parts. The target $h_i$ is negative on
the $w$ parts that start at part $i$ and go upwards, passing from $N$ to 1 if need be. It is
positive on all the others. One of $h_1, \dots, h_N$ is the truth.

An inspector asks for the labels of parts {listed(asked)}, all chosen in advance. She then names
one of the targets that fit all five labels, each with the same chance.""",
        [
            number(
                f"On what mass do $h_{{{first}}}$ and $h_{{{second}}}$ disagree? Give a fraction.",
                Fraction(2 * shift, n),
                f"The second stretch is the first moved on by {shift} parts, round the end of the "
                f"ring. So each spoils {shift} parts that the other does not.",
                (Fraction(shift, n), "The two stretches differ at both ends."),
                (Fraction(2 * w, n), "The stretches overlap, and there the targets agree."),
                (Fraction(w - shift, n), "That is the overlap, where they agree."),
            ),
            number(
                "Suppose that all five labels are positive. How many targets fit them?",
                blank,
                f"From each query to the next, round the ring, lie {listed(gaps - 1)} parts that "
                f"were not asked about. A run of $u$ such parts has room for $u - {w - 1}$ "
                "stretches, or for none if that is not positive.",
                (n - 5 * w, "Some targets are negative at two of the queries. Count them once."),
                (n - 5, f"A positive label rules out the {w} targets that spoil that part."),
                (n - blank, "That is the number of targets that are ruled out."),
            ),
            number(
                "Let the target be drawn uniformly from the $N$. What is the probability that the "
                "inspector names it? Give a fraction. (*Hint.* Group the targets by the five "
                "labels that they give.)",
                Fraction(len(groups), n),
                "In a group of $u$ targets that give the same labels, each is named with chance "
                "$1/u$ when it is the truth. So every group adds $1/N$, whatever its size, and "
                f"there are {len(groups)} groups.\n\n{alike}",
                (Fraction(len(groups) - 1, n), "Did you count the group with no negative label?"),
                (Fraction(6, n), "A target can be negative at two queries, which makes a group."),
                (Fraction(1, blank), "That is her chance once all five labels are positive."),
                (Fraction(n - blank + 1, n), "A negative label need not tell her the target."),
            ),
            _BLANK_RUN,
        ],
    )


def first_spoiled(oracle: Callable[[int], bool]) -> int:
    """The least x >= 0 where oracle(x) is False."""
    low, high = 0, 0  # every part before low is sound
    while oracle(high):
        low, high = high + 1, 2 * high + 1
    while low < high:  # the answer is in low, ..., high
        middle = (low + high) // 2
        if oracle(middle):
            low = middle + 1
        else:
            high = middle
    return low


def spoiled_stretch(n: int, known: int, oracle: Callable[[int], bool]) -> tuple[int, int]:
    """The first part of the spoiled stretch, going upwards round the ring, and its length."""

    def reach(step: int) -> int:
        """How many spoiled parts follow the known one in this direction."""
        low, high = 0, 1  # a spoiled offset, and then a sound one
        while not oracle((known + step * high) % n):
            low, high = high, 2 * high  # the sound stretch is too long to be jumped
        while high - low > 1:
            middle = (low + high) // 2
            if oracle((known + step * middle) % n):
                high = middle
            else:
                low = middle
        return low

    before, after = reach(-1), reach(1)
    return (known - before) % n, before + 1 + after


_PLENTY = 100  # labels, in the tests that do not count them


def _part(x: int, end: float) -> int:
    if x != int(x) or not 0 <= x < end:
        raise ValueError
    return int(x)


def _row(student: Student, k: int, budget: int) -> None:
    oracle = student.oracle(lambda x: _part(x, np.inf) < k, budget)
    student(oracle=oracle, hidden={"first spoiled part": k})
    student.expect(k)


def _short_rows(student: Student, rng: np.random.Generator) -> None:
    for k in 0, 1, 2, 3, 4, 7, 8, int(rng.integers(9, 16)):
        _row(student, k, _PLENTY)


def _cheap_rows(student: Student, rng: np.random.Generator) -> None:
    for k in 0, 1, *rng.integers([4, 200, 10**6], [8, 1000, 10**7]).tolist():
        _row(student, k, 2 * k.bit_length() + 3)


def _ring(student: Student, n: int, first: int, length: int, offset: int, budget: int) -> None:
    oracle = student.oracle(lambda x: (_part(x, n) - first) % n >= length, budget)
    hidden = {"first": first, "length": length}
    student(n=n, known=(first + offset) % n, oracle=oracle, hidden=hidden)
    student.expect((first, length))


def _plain_rings(student: Student, rng: np.random.Generator) -> None:
    for length in 3, 5, 6:
        first, offset = rng.integers([20, 1], [30, length - 1]).tolist()
        _ring(student, 60, first, length, offset, _PLENTY)


def _awkward_rings(student: Student, rng: np.random.Generator) -> None:
    third = int(rng.integers(5, 9))
    n = 3 * third
    for case in (0, 1, 0), (n - 1, 1, 0), (n - 2, third, 0), (n - 2, third, third - 1):
        _ring(student, n, *case, _PLENTY)
    for length in range(2, 17):  # strides that grow too fast jump over all the sound parts
        _ring(student, 3 * length, int(rng.integers(3 * length)), length, 0, _PLENTY)


def _cheap_rings(student: Student, rng: np.random.Generator) -> None:
    for length in 1, *rng.integers([4, 300], [8, 1000]).tolist():
        first, offset = rng.integers([10**8, length // 3], [9 * 10**8, length // 2 + 1]).tolist()
        _ring(student, 10**9, first, length, offset, 4 * length.bit_length() + 6)


def search_with_no_end(rng: np.random.Generator) -> Problem:
    a, b = rng.integers([11, 10**15], [100, 9 * 10**15]).tolist()
    k = bisect_left(range(10**8), b, key=lambda x: x * x + a * x)
    return Problem(
        "A search with no end in sight",
        r"""Binary search pays for the size of the pool, wherever the target is. Here you will pay
only for the target that you meet, so that easy targets are cheap.

Parts are numbered by whole numbers from 0. The call `oracle(x)` buys the label of part `x`: it is
`True` if the part is sound, and `False` if it is spoiled. Every call counts, even a repeat. Use
plain Python, and not the book's library. We write $\lg$ for $\log_2$.""",
        [
            code(
                r"""A row of parts $0, 1, 2, \dots$ has no last part. The first $k \ge 0$ are sound,
and all the rest are spoiled. Nobody knows a bound on $k$. Write `first_spoiled`, which returns $k$.
For full marks, buy at most $2\lceil \lg(k+1) \rceil + 3$ labels.

*Hint.* First hunt for any spoiled part, with strides that grow. Then search.""",
                first_spoiled,
                """
                assert first_spoiled(lambda x: x < 5) == 5
                assert first_spoiled(lambda x: False) == 0
                """,
                {
                    "short runs of sound parts, and none": _short_rows,
                    "within the label budget, for small k and large": _cheap_rows,
                },
            ),
            code(
                r"""Now parts $0, \dots, n-1$ lie round a ring, with $n-1$ next to 0. One unbroken
stretch of $\ell$ parts is spoiled, where $1 \le \ell \le n/3$. Finding it could take about $n$
labels, but you are told one spoiled part, `known`. Write `spoiled_stretch`, which returns the pair
`(first, length)`: the spoiled parts are `first`, `first + 1` and so on, modulo $n$, and `length`
is $\ell$. The oracle takes only the numbers from 0 to $n-1$. For full marks, buy at most
$4\lceil \lg(\ell+1) \rceil + 6$ labels, however large $n$ is. You may call `first_spoiled`, but
take care that no stride jumps over all the sound parts.""",
                spoiled_stretch,
                """
                assert spoiled_stretch(12, 5, lambda x: x not in (4, 5, 6)) == (4, 3)
                assert spoiled_stretch(12, 0, lambda x: x not in (11, 0)) == (11, 2)
                """,
                {
                    "a stretch in the middle of a small ring": _plain_rings,
                    "one part, a third of the ring, a known part at one end": _awkward_rings,
                    "within the label budget, on a huge ring": _cheap_rings,
                },
            ),
            number(
                "What does `first_spoiled` return for your own row?\n\n"
                + block("def oracle(x):", f"    return x * x + {a} * x < {b}"),
                k,
                f"Part {k - 1} is sound and part {k} is spoiled. The search finds them with "
                f"{2 * k.bit_length()} labels.",
                (k - 1, "That is the last sound part. The numbers start from 0."),
                (k + 1, "The part before that one is spoiled too."),
            ),
        ],
    )


PROBLEMS = [leak_of_known_width, search_with_no_end]
