"""The homework problems. Each number is worked out afresh from the words that a student reads."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, count, product

import numpy as np
import pytest

import aal_lib as aal
from aal_lib.course.homework.kinds import Code, Written
from aal_lib.course.homework.problems import ch03, ch05, ch06, ch07
from aal_lib.exercises import Student
from aal_lib.exercises._student import Mistake, NotAttempted
from aal_lib.exercises.questions import Number

CHAPTERS = ch03, ch05, ch06, ch07
PROBLEMS = {draw.__name__: draw for chapter in CHAPTERS for draw in chapter.PROBLEMS}
SEEDS = range(3)


@cache
def cases(name):
    return [PROBLEMS[name](np.random.default_rng(seed)) for seed in range(60)]


def run(*sources):
    names = {"np": np, "Fraction": Fraction}
    for source in sources:
        exec(source, names)
    return names


def between(text, start, end):
    """The numbers between these two phrases."""
    part = " ".join(text.split()).split(start, 1)[1].split(end, 1)[0]
    return [Fraction(n) for n in re.findall(r"\d+(?:[./]\d+)?", part)]


def whole(text, start, end):
    return [int(n) for n in between(text, start, end)]


def data(problem):
    return run(problem.parts[-1].prompt.split("```python")[1].split("```")[0])


def distance(g, h, masses):
    return sum(m for a, b, m in zip(g, h, masses, strict=True) if a != b)


def removed(edges, points):
    """The fewest of these pairs of rows that any labels of the points remove."""
    return min(
        sum(any(h[x] != y for h in edge for x, y in zip(points, ys, strict=True)) for edge in edges)
        for ys in product((0, 1), repeat=len(points))
    )


def leak_of_known_width(problem):
    (n,), (w,) = whole(problem.setting, "$N =", "$"), whole(problem.setting, "$w =", "$")
    asked = whole(problem.setting, "labels of parts", "whatever")
    spoiled = {i: set(([*range(1, n + 1)] * 2)[i - 1 : i - 1 + w]) for i in range(1, n + 1)}
    i, j = whole(problem.parts[0].prompt, "mass", "disagree")
    seen = [parts & set(asked) for parts in spoiled.values()]
    yield Fraction(len(spoiled[i] ^ spoiled[j]), n)
    yield seen.count(set())
    yield sum(Fraction(1, n * seen.count(labels)) for labels in seen)


def search_with_no_end(problem):
    oracle, k = data(problem)["oracle"], problem.parts[-1].answer
    yield next(x for x in count(k - 5) if oracle(x - 1) and not oracle(x))


def index_from_both_sides(problem):
    masses = between(problem.setting, "| Mass", "$")
    rows = [whole(problem.setting + "$", f"$h_{i}$", "$")[:6] for i in range(1, 6)]
    (eps,) = between(problem.setting, r"\varepsilon =", "$")
    (x,) = whole(problem.parts[1].prompt, "$x_", "$")
    (rho,) = between(problem.parts[2].prompt, "not $(", ",")
    edges = [pair for pair in combinations(rows, 2) if distance(*pair, masses) > eps]
    shares = [Fraction(removed(edges, [j]), len(edges)) for j in range(6)]
    assert sum(masses) == 1
    yield max(distance(g, h, masses) for g in rows for h in rows)
    yield shares[x - 1]
    yield sum(mass for mass, share in zip(masses, shares, strict=True) if share >= rho)


def labels_by_the_pair(problem):
    given = data(problem)
    masses, pairs = given["weights"].tolist(), combinations(given["table"].tolist(), 2)
    edges = [pair for pair in pairs if distance(*pair, masses) > given["eps"]]
    yield sum(
        masses[x] * masses[y]
        for x, y in product(range(len(masses)), repeat=2)
        if removed(edges, [x, y]) >= given["rho"] * len(edges)
    )


def a_few_keys(problem):
    (n,), ends = whole(problem.setting, "$N =", "$"), whole(problem.setting, "$ from |", "Each")
    (mass,) = between(problem.setting, "has mass", ",")
    keys = [[ends[j] <= i <= ends[j + 1] for j in (0, 2, 4)] for i in range(n + 1)]
    table = np.hstack([keys, np.eye(n + 1, n, -1)]).astype(bool)
    wells = aal.FiniteProblem(table, [float(mass)] * 3 + [float(1 - 3 * mass) / n] * n)
    assert wells.distance(0, wells.hypotheses[1:]).min() > 0.01
    adversary = aal.Adversary(wells, wells.hypotheses, [(0, i + 1) for i in range(n)])
    for x in 0, 1, *(i + 2 for i in whole(problem.parts[0].prompt, "$b$", "in that")):
        adversary(x)
    yield len(adversary.edges)
    losses = sorted(np.minimum(table.sum(axis=0), n).tolist(), reverse=True)
    yield max(k for k in range(n) if sum(losses[:k]) < n)
    yield next(m for m in count() if float(1 - 3 * mass) ** (m + 1) < 1 / 2)


def catch_the_learner_out(problem):
    given = data(problem)
    rows, learner = given["table"].tolist(), given["learner"]
    answers = [learner([h[learner([])], h[learner([h[learner([])]])]]) for h in rows]
    yield sum(distance(g, h, [1] * len(h)) for g, h in zip(answers, rows, strict=True))


def one_pool_for_every_query(problem):
    ws, pool = between(problem.setting, "ten", "An edge"), between(problem.setting, "here", "uses")
    (eps,) = between(problem.setting, r"\varepsilon =", "$")
    (target,) = between(problem.parts[2].prompt, "target", "Run")
    for step in count():
        pairs = [(u, v) for u, v in combinations(ws, 2) if abs(u - v) > eps]
        edges = [[[x >= w for x in pool] for w in pair] for pair in pairs]
        sure = [removed(edges, [j]) for j in range(len(pool))]
        if step == 0:
            yield from (len(edges), max(sure))
        if max(sure) == 0:
            break
        (x,) = (x for x, gain in zip(pool, sure, strict=True) if gain == max(sure))
        ws = [w for w in ws if (x >= w) == (x >= target)]
    assert target in ws
    yield max(ws) - min(ws)


def rounds(table, lengths, batches, prices, oracle, restart=False, always=False):
    """The rounds as the handout words them, or with one of two faults."""
    rows, unused = dict(enumerate(table.tolist())), iter(batches)
    for length in lengths:
        unused = iter(batches) if restart else unused
        while edges := [
            pair
            for pair in combinations(rows.values(), 2)
            if distance(*pair, [1] * table.shape[1]) > length
        ]:
            x = max(next(unused), key=lambda x: removed(edges, [x]) / len(edges) / prices[x])
            if always or removed(edges, [x]):
                label = oracle(x)
                rows = {i: h for i, h in rows.items() if h[x] == label}
    return list(rows)


def labels_with_prices(problem):
    given, paid = data(problem), []

    def oracle(x):
        paid.append(given["prices"][x])
        return given["table"][given["target"], x]

    rounds(*(given[name] for name in ("table", "lengths", "batches", "prices")), oracle)
    yield sum(paid)


def numbers(problem):
    return [part for part in problem.parts if isinstance(part, Number)]


def shape(part):
    if isinstance(part, Code):
        return part
    return len(part.points) if isinstance(part, Written) else type(part)


def test_each_chapter_has_a_proof_and_a_program():
    assert len(PROBLEMS) == 2 * len(CHAPTERS)
    for chapter in CHAPTERS:
        pencil, coding = (cases(draw.__name__)[0].parts for draw in chapter.PROBLEMS)
        assert [type(part) for part in pencil] == [Number] * 3 + [Written]
        assert [type(part) for part in coding] == [Code, Code, Number]
        assert len(pencil[-1].points) in (3, 4)
        assert all(part.marks == 2 * len(part.tests) in (4, 6) for part in coding[:2])


@pytest.mark.parametrize("name", PROBLEMS)
def test_students_get_the_same_shape_and_a_seed_gives_the_same_case(name):
    first = cases(name)[0]
    assert PROBLEMS[name](np.random.default_rng(0)) == first
    for problem in cases(name):
        assert problem.title == first.title
        assert list(map(shape, problem.parts)) == list(map(shape, first.parts))


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_numbers_follow_from_the_handout(name):
    for problem in cases(name)[:20]:
        assert [part.answer for part in numbers(problem)] == list(globals()[name](problem))


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_number_is_seldom_guessed_or_shared(name):
    for parts in zip(*map(numbers, cases(name)), strict=True):
        assert all(type(p.answer) in (int, Fraction) and p.answer not in p.slips for p in parts)
        assert all(part.judge(str(part.answer))[0] for part in parts)
        assert not any(part.judge(guess)[0] for part in parts for guess in ("0", "1", "1/2"))
        # Two figures of a fraction are accepted, so those are what a friend would pass on.
        copies = Counter(
            str(p.answer) if p.answer % 1 == 0 else f"{float(p.answer):#.2g}" for p in parts
        )
        hits = sum(n * part.judge(copy)[0] for copy, n in copies.items() for part in parts)
        assert (hits - len(parts)) / (len(parts) * (len(parts) - 1)) < 1 / 6


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_words_are_plain_markdown(name):
    for problem in cases(name)[:10]:
        words = [problem.setting, *(part.prompt for part in problem.parts)]
        words += [part.solution for part in problem.parts if not isinstance(part, Code)]
        words += [said for part in numbers(problem) for said in part.slips.values()]
        for text in words:
            assert text.count("$") % 2 == 0
            assert not re.search(r"\}`|(Lemma|Theorem|Corollary) \d|np\.int|[\a\b\f\r\t\v]", text)


CODE = {
    part.name: part
    for draw in (chapter.PROBLEMS[1] for chapter in CHAPTERS)
    for part in draw(np.random.default_rng(0)).parts
    if isinstance(part, Code)
}


def passed(name, function, seed):
    """A 1 for each test that the function passes, and a 0 for each that it fails."""
    marks = ""
    for checker in CODE[name].tests.values():
        try:
            checker(Student(function), np.random.default_rng(seed))
            marks += "1"
        except (Mistake, NotAttempted):
            marks += "0"
    return marks


@pytest.mark.parametrize("name", CODE)
def test_the_solution_earns_everything_and_passes_the_example(name):
    part = CODE[name]
    solution = run(part.solution, part.example)[name]
    assert "assert" in part.example
    assert all("0" not in passed(name, solution, seed) for seed in SEEDS)


@pytest.mark.parametrize("name", CODE)
def test_the_starter_and_constants_earn_nothing(name):
    lazy = [lambda *_, c=c: c for c in (None, 0, 1, 2, 0.5, [], (0, 1))]
    for seed, function in enumerate([run(CODE[name].starter)[name], *lazy]):
        assert "1" not in passed(name, function, seed)


def altered(name, old, new):
    assert old in CODE[name].solution
    return run(CODE[name].solution.replace(old, new))[name]


def scan(oracle):
    return next(x for x in count() if not oracle(x))


def stretch_by(search):
    def stretch(n, known, oracle):
        before, after = (search(lambda x, s=s: not oracle((known + s * x) % n)) for s in (-1, 1))
        return (known - before + 1) % n, before + after - 1

    return stretch


def cut_share(table, edges, points):
    return (table[edges[:, 0]] != table[edges[:, 1]])[:, points].any(axis=1).mean()


def plain_share(table, edges, points):
    return Fraction(removed(table[edges].tolist(), points), len(edges))


def try_every_target(table, edges, gap, k, learner):
    return next(i for i, h in enumerate(table) if ch06.mistakes(h, k, learner) > gap / 2)


def keep_most_rows(table, edges, gap, k, learner):
    alive, labels = np.arange(len(table)), []
    for _ in range(k):
        votes = table[alive, learner(labels)]
        labels.append(votes.mean() > 1 / 2)
        alive = alive[votes == labels[-1]]
    return alive[(table[alive] != learner(labels)).sum(axis=1).argmax()]


ATTEMPTS = [
    ("first_spoiled", scan, "10"),
    ("first_spoiled", altered("first_spoiled", "0, 0", "0, 2**40"), "10"),
    ("first_spoiled", altered("first_spoiled", "0, 0", "1, 1"), "00"),
    ("spoiled_stretch", stretch_by(ch03.first_spoiled), "111"),
    ("spoiled_stretch", stretch_by(scan), "110"),
    (
        "spoiled_stretch",
        stretch_by(altered("first_spoiled", "2 * high + 1", "4 * high + 3")),
        "101",
    ),
    ("spoiled_stretch", altered("spoiled_stretch", " % n", ""), "101"),
    ("spoiled_stretch", lambda n, known, oracle: (known, 1), "000"),
    ("joint_share", plain_share, "11"),
    ("joint_share", lambda table, edges, points: plain_share(table, edges, points[:2]), "10"),
    ("joint_share", altered("joint_share", ", default=0", ""), "10"),
    ("joint_share", cut_share, "00"),
    ("pair_mass", altered("pair_mass", "> eps", ">= eps"), "110"),
    ("pair_mass", altered("pair_mass", ">= rho", "> rho"), "110"),
    ("pair_mass", altered("pair_mass", "return 1.0", "return 0.0"), "110"),
    ("pair_mass", lambda t, w, eps, rho: ch05.pair_mass(t, 0 * w + w.mean(), eps, rho), "10."),
    ("mistakes", lambda target, k, learner: ch06.mistakes(target, k, learner) or None, "10"),
    ("mistakes", altered("mistakes", ".sum()", ".mean()"), "00"),
    ("mistakes", altered("mistakes", "!=", "=="), "00"),
    ("defeat", try_every_target, "100"),
    ("defeat", keep_most_rows, "110"),
    ("defeat", altered("defeat", "len(positive) > len(negative)", "False"), "110"),
    ("defeat", altered("defeat", "max(", "min("), "000"),
    ("defeat", lambda table, edges, *_: edges[0, 0], "000"),
    ("defeat", lambda table, edges, *_: np.bincount(edges.ravel()).argmax(), "000"),
    ("best_buy", altered("best_buy", " / prices[x]", ""), "01"),
    ("best_buy", altered("best_buy", "value > best", "value >= best"), "10"),
    ("best_buy", altered("best_buy", "left = max(", "left = np.add("), "01"),
    ("best_buy", lambda table, edges, batch, prices: batch[0], "00"),
    ("priced_rounds", rounds, "111"),
    ("priced_rounds", lambda *given: rounds(*given, always=True), "110"),
    ("priced_rounds", lambda *given: rounds(*given, restart=True), "100"),
    ("priced_rounds", lambda table, lengths, *rest: rounds(table, lengths[-1:], *rest), "100"),
    ("priced_rounds", lambda table, *_: list(range(len(table))), "000"),
]


@pytest.mark.parametrize(("name", "function", "marks"), ATTEMPTS)
def test_an_attempt_earns_what_it_deserves(name, function, marks):
    for seed in SEEDS:
        assert re.fullmatch(marks, passed(name, function, seed))


def test_the_label_budgets_can_be_kept_on_every_target():
    def cost(function, *arguments, sound):
        asked = []
        return function(*arguments, lambda x: asked.append(x) or sound(x)), len(asked)

    for k in range(300):
        answer, labels = cost(ch03.first_spoiled, sound=lambda x, k=k: x < k)
        assert answer == k and labels <= 2 * np.ceil(np.log2(k + 1)) + 3
    for length, function in product(
        range(1, 35), [ch03.spoiled_stretch, stretch_by(ch03.first_spoiled)]
    ):
        for known in range(length):
            answer, labels = cost(function, 3 * length, known, sound=lambda x, m=length: x >= m)
            assert answer == (0, length) and labels <= 4 * np.ceil(np.log2(length + 1)) + 6


def test_some_edge_has_two_busy_ends():
    for n in 2, 3, 4, 5:
        pairs = list(combinations(range(n), 2))
        for edges in (q for size in range(len(pairs)) for q in combinations(pairs, size + 1)):
            ends = Counter(end for edge in edges for end in edge)
            assert max(min(ends[g], ends[h]) for g, h in edges) * (n - 1) >= len(edges)
