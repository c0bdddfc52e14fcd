"""Every checker, on answers of the kinds that students write."""

import contextlib
import tomllib
from pathlib import Path

import numpy as np
import pytest

from aal_lib.exercises import check
from aal_lib.exercises._core import book_checkers

ANSWERS = tomllib.loads(Path(__file__).with_name("answers.toml").read_text(encoding="utf-8"))
SLIPS = [(name, slip) for name, answer in ANSWERS.items() for slip in answer["slips"]]
WITH_ORACLE = [name for name, answer in ANSWERS.items() if "oracle" in answer["right"]]
WITH_RESULT = [name for name in ANSWERS if name != "remove_all_edges"]
REAL_VALUED = [
    *("find_positive", "find_centre", "share_split", "best_rho", "halving_query"),
    *("interval_splitting_mass", "find_pole", "shadow_angle", "least_lambda"),
    *("sample_by_rejection", "coefficient", "committee_diameter", "chord", "reweigh"),
    *("weighted_errors", "lie_chances"),
]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # the students' own


def written(name, old="", new=""):
    source, namespace = ANSWERS[name]["right"], {"np": np}
    assert not old or source.count(old) == 1
    exec(source.replace(old, new), namespace)
    return namespace[name]


def failure(function, name):
    verdict = check(function, name)
    assert verdict.status == "failed"
    assert verdict.message.startswith("On this input:\n  ")
    assert [mark for mark in ("np.float", "np.int", "np.True", "np.False", " 1 labels", "., but")
            if mark in verdict.message] == []  # fmt: skip
    return verdict.message


def test_every_exercise_has_answers():
    assert set(ANSWERS) == set(book_checkers())


@pytest.mark.parametrize("name", ANSWERS)
def test_a_plain_right_answer_passes(name):
    """In single precision too, where the result is a real number."""
    right = written(name)
    rounding = np.float32 if name in REAL_VALUED else lambda result: result
    verdict = check(lambda *given: rounding(right(*given)), name)
    assert verdict, verdict.message


@pytest.mark.parametrize(("name", "slip"), SLIPS)
def test_a_slip_fails(name, slip):
    assert "did not finish" not in failure(written(name, *ANSWERS[name]["slips"][slip]), name)


@pytest.mark.parametrize("name", WITH_RESULT)
def test_printing_for_returning_gets_a_hint(name):
    def prints(*given):
        print(42)

    assert "Printing an answer does not return it" in failure(prints, name)


@pytest.mark.parametrize("name", WITH_RESULT)
def test_a_right_answer_as_text_fails(name):
    right = written(name)
    failure(lambda *given: np.asarray(right(*given)).astype(str).tolist(), name)


@pytest.mark.parametrize("name", ANSWERS)
def test_strange_results_fail_and_break_nothing(name):
    ragged, endless = [[1], [1, 2]], []
    endless.append(endless)
    strange = [
        10**400,
        [10**400] * 3,
        10**5000,
        1j,
        ragged,
        endless,
        {1: 2},
        len,
        object(),
        -np.inf,
    ]
    for result in [*strange, np.full((2, 2), 0.5), np.array([None]), iter([1])]:
        failure(lambda *given, result=result: result, name)


@pytest.mark.parametrize("name", WITH_ORACLE)
@pytest.mark.parametrize("caught", [Exception, BaseException])
def test_overspending_cannot_be_caught(name, caught):
    right = written(name)

    def spends(*given):
        def twice(oracle, point):
            label = oracle(point)
            with contextlib.suppress(caught):
                oracle(point)
            return label

        with contextlib.suppress(caught):
            return right(*[(lambda x, o=g: twice(o, x)) if callable(g) else g for g in given])

    assert "asked for more" in failure(spends, name)
