import pytest

from aal_lib.exercises import check
from aal_lib.exercises._core import book_checkers


def crashes(*arguments):
    raise IndexError("one too far")


@pytest.mark.parametrize("name", book_checkers())
def test_a_crash_is_reported_with_its_input(name):
    verdict = check(crashes, name)
    assert verdict.status == "failed" and not verdict
    assert "On this input" in verdict.message and "IndexError: one too far" in verdict.message


@pytest.mark.parametrize("name", book_checkers())
@pytest.mark.parametrize("answer", [None, "yes", [], float("nan")])
def test_a_senseless_answer_fails_without_breaking_the_checker(name, answer):
    assert check(lambda *arguments: answer, name).status == "failed"


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="count_negatives"):
        check(crashes)
    with pytest.raises(TypeError, match="function"):
        check(3)
