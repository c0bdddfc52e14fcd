"""The README and the back matter must keep up with the library."""

import doctest
import re
from pathlib import Path

import pytest

import aal_lib as aal
from aal_lib.course.reference import reference

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "book" / "library.md").read_text(encoding="utf-8")
IMPORTS, *EXAMPLES = re.findall(r"^```pycon\n(.*?)^```$", REFERENCE, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "book/extending.md"])
def test_printed_code_runs_and_its_assertions_hold(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"^```python\n(.*?)^```$", text, re.MULTILINE | re.DOTALL))
    assert "assert " in code
    exec(code, {})


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_of_the_reference_runs_alone_and_prints_what_it_shows(example):
    test = doctest.DocTestParser().get_doctest(IMPORTS + example, {}, "library.md", None, 0)
    assert any(step.want for step in test.examples)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_each_top_level_name_and_each_link_has_an_entry_in_the_reference():
    entries = dict(reference(REFERENCE))
    pages = [*(ROOT / "book").glob("*.md"), *(ROOT / "book").glob("*.ipynb")]
    text = "".join(page.read_text(encoding="utf-8") for page in pages) + "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "aal_lib").rglob("*.py")
    )
    links = set(re.findall(r"(?:func|class|meth|mod)[}:]`(?:~|[^`<]*<)?(aal_lib[\w.]*)", text))
    assert len(links) > 20
    assert (links | {f"aal_lib.{name}" for name in aal.__all__}) - set(entries) == set()
