"""What a verdict says: of endless answers, of errors, and of an instructor's own exercise."""

import itertools
import sys

import numpy as np
import pytest

from aal_lib.exercises import _core, _student, _watch, check, exercise


def spins(*given):
    while True: pass  # noqa: E701  # fmt: skip


def stuck_search(pool, oracle):
    low, high = 0, len(pool)
    while low < high:
        low = (low + high) // 2


def swallows_everything(*given):
    while True:
        try:
            try:
                spins()
            except BaseException:
                continue
        except:  # noqa: E722
            continue


def generates(*given):
    return next(x for x in itertools.count() if x < 0)


def recurses_widely(*given, depth=200):
    return depth and recurses_widely(depth=depth - 1) + recurses_widely(depth=depth - 1)


def lives_in_numpy(*given):
    while np.unique(np.arange(1000)).any():
        continue


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(_student, "SECONDS", 0.02)


@pytest.mark.parametrize("name", _core.book_checkers())
def test_an_endless_answer_is_stopped_and_shown_its_input(impatient, name):
    verdict = check(spins, name)
    assert verdict.status == "failed"
    assert verdict.message.startswith("On this input:\n  ") and "did not finish" in verdict.message


@pytest.mark.parametrize(
    "endless", [stuck_search, swallows_everything, generates, recurses_widely, lives_in_numpy]
)
def test_every_kind_of_loop_is_stopped_and_leaves_no_trace(impatient, endless):
    before = sys.gettrace()
    message = check(endless, "count_negatives").message
    assert "did not finish" in message and "It was at line" in message
    assert sys.gettrace() is before


@pytest.mark.parametrize(("cpu", "finishes"), [(0, True), (60, False)])
def test_a_minute_without_the_processor_is_forgiven(monkeypatch, cpu, finishes):
    clock = {"wall": 0, "cpu": 0}
    monkeypatch.setattr(_watch, "monotonic", lambda: clock["wall"])
    monkeypatch.setattr(_watch, "process_time", lambda: clock["cpu"])

    def best_rho(shares, weights, tau):
        clock.update(wall=clock["wall"] + 60, cpu=clock["cpu"] + cpu)
        return max(rho for rho in shares if weights[shares >= rho].sum() >= tau)

    assert bool(check(best_rho)) == finishes


def test_a_loop_that_only_waits_is_stopped_within_ten_seconds(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(_watch, "monotonic", lambda: clock[0])
    monkeypatch.setattr(_watch, "process_time", lambda: 0)

    def waits(*given):
        while True:
            clock[0] += 0.1

    assert "did not finish" in check(waits, "chord").message and 5 < clock[0] < 9


def test_an_endless_answer_that_prints_shows_a_few_lines(impatient, capsys):
    def chord(*given):
        while True:
            print("again")

    assert "did not finish" in check(chord).message
    assert capsys.readouterr().out.splitlines()[1:] == ["again"] * 5 + ["… and more"]


def test_what_is_printed_belongs_to_the_failing_input(capsys):
    def best_rho(shares, weights, tau):
        print(f"{tau:g}")
        return shares.max()

    verdict = check(best_rho)
    _, tau = capsys.readouterr().out.splitlines()
    assert f"tau = {tau}\n" in verdict.message


def test_a_debuggers_prompts_are_not_held_back(capsys):
    def chord(*given):
        before = sys.gettrace()
        sys.settrace(lambda *event: None)
        print("(Pdb)")
        shown.append(capsys.readouterr().out)
        sys.settrace(before)

    shown = []
    check(chord)
    assert shown[0] == "(Pdb)\n"


def test_an_error_names_the_students_line_and_not_numpys():
    def count_negatives(pool, oracle):
        return np.stack([pool, []])

    line = count_negatives.__code__.co_firstlineno + 1
    ending = f"That was at line {line}, in count_negatives:\n  return np.stack([pool, []])"
    assert check(count_negatives).message.endswith(ending)


@pytest.mark.parametrize(
    ("name", "wrong", "words"),
    [
        ("halving_query", np.median, "one label removes"),
        ("count_negatives", lambda pool, oracle: [oracle(0), oracle(1)], "at most 1 label,"),
        ("count_negatives", lambda pool, oracle: 1e-9, "expected 0, but it returned 1e-09."),
        ("table_vc_dimension", lambda table: "0", "expected 0, but it returned '0'."),
        ("table_vc_dimension", lambda table: 10**400, "it returned 1.00e+400."),
        ("fewest_labels", lambda table: 1 + 1e-9, "In full, it has 1.000000001"),
        ("least_lambda", lambda p, q: (np.float64(4.5),), "expected 1, but it returned (4.5,)."),
        ("find_pole", lambda oracle: oracle(np.eye(3)), "one point at a time"),
        ("chord", lambda *given: sys.exit(), "it called exit()"),
    ],
)
def test_the_words_of_a_verdict(name, wrong, words):
    assert words in check(wrong, name).message


def test_the_reported_case_of_the_median_is_among_the_cases():
    seen = []
    check(lambda p: seen.append(p.tolist()) or np.sort(p.min(1))[len(p) // 2], "halving_query")
    assert [[0.1, 0.5], [0.2, 0.5], [0.5, 0.9]] in seen


def test_changing_an_argument_spoils_no_case_and_is_mentioned():
    def halving_query(pairs):
        pairs.sort(axis=1)
        return np.sort(pairs[:, 0])[len(pairs) // 2]

    verdict = check(halving_query)
    assert verdict and "changes its argument pairs" in verdict.message


@pytest.fixture
def own(monkeypatch):
    monkeypatch.setattr(_core, "_added", {})


def test_an_instructor_adds_an_exercise(own):
    @exercise("double")
    def doubling(student, rng):
        for x in range(4):
            student(x=x)
            student.expect(2 * x)

    assert repr(check(lambda x: x + x, "double")) == "double: passed. Right on every case."
    wrong = check(lambda x: x * x, "double")
    assert wrong.message == "On this input:\n  x = 1\nexpected 2, but it returned 1."


def test_an_instructors_mistakes_are_not_blamed_on_the_student(own):
    with pytest.raises(ValueError, match="the book has"):
        exercise("chord")
    with pytest.raises(TypeError, match="name must be"):
        exercise(spins)
    exercise("idle")(lambda student, rng: None)
    with pytest.raises(ValueError, match="never called"):
        check(spins, "idle")
    exercise("broken")(lambda student, rng: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        check(spins, "broken")
