"""What nbval does not check: that notebooks were run, and hold what the book promises."""

import ast
import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import aal_lib as aal
from aal_lib.exercises import check
from aal_lib.exercises._core import book_checkers
from aal_lib.notebook.names import reads_and_writes

BOOK = Path(__file__).parents[2] / "book"
NOTEBOOKS = {
    path.stem: json.loads(path.read_text(encoding="utf-8")) for path in sorted(BOOK.glob("*.ipynb"))
}
CHAPTERS = [name for name in NOTEBOOKS if not name.startswith(("00", "label-"))]


def cells(name, kind):
    return [cell for cell in NOTEBOOKS[name]["cells"] if cell["cell_type"] == kind]


def text(name, kind="markdown"):
    return "\n".join("".join(cell["source"]) for cell in cells(name, kind))


def coding_exercises(name):
    return re.findall(r"^check\((\w+)\)$", text(name, "code"), re.MULTILINE)


CODING = [(name, exercise) for name in CHAPTERS for exercise in coding_exercises(name)]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_cell_was_run_and_stores_only_text(name):
    code = cells(name, "code")
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell["outputs"]):
        assert output["output_type"] != "error" and output.get("name") != "stderr"
        assert set(output.get("data", {})) <= {"text/plain", "text/markdown"}
    assert "widgets" not in NOTEBOOKS[name]["metadata"]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_claims_in_words_and_uses_no_private_name(name):
    for node in ast.walk(ast.parse(text(name, "code"))):
        assert not isinstance(node, ast.Assert), "use claim, which lets a reader go on"
        if isinstance(node, ast.Attribute | ast.Import | ast.ImportFrom):
            assert not re.search(r"[. ]_[a-zA-Z]", ast.unparse(node))


def is_open(cell):
    return not {"hide-input", "remove-input"} & set(cell["metadata"].get("tags", []))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_an_open_cell_reads_alone(name):
    """Each name comes from an open cell, or the text has just given it, as code."""
    seen, prose, strangers = {"np", "aal", "check", "ranges"}, [], []
    for cell in NOTEBOOKS[name]["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            prose.append(re.sub(r"(?s)\{eval\}`.*?`|```python.*?```", "", source))
            continue
        reads, writes = reads_and_writes(source)
        if is_open(cell):
            given = re.findall(r"`(\w+)[^`\n]*`", " ".join(prose[-2:]))
            strangers += sorted(reads - seen - set(given))
            seen |= reads | writes
        else:
            seen -= writes - {"np", "aal", "check", "ranges"}
    assert strangers == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_an_open_cell_shows_its_experiment_without_claims(name):
    shown = ["".join(cell["source"]) for cell in cells(name, "code") if is_open(cell)]
    assert [source for source in shown if "claim(" in source] == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_number_is_rounded_to_significant_figures(name):
    """Rounding to thousands says "about 0" once a reader has made the experiment smaller."""
    assert re.findall(r"round\([^`\n]*-\d\)", text(name) + text(name, "code")) == []


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_has_the_common_shape(name):
    prose = text(name)
    headings = re.findall(r"^## (.+)$", prose, re.MULTILINE)
    assert headings[-3:] == ["Summary", "Exercises", "Further reading"]
    assert "Explorer(" in text(name, "code") and "**Try it.**" in prose
    graded = re.findall(r"\{exercise\} ★{1,3} .+\n:label: (\S+)", prose)
    solved = re.findall(r"\{solution\} (\S+)\n:class: dropdown", prose)
    assert graded == solved and len(graded) == prose.count("{exercise}") >= 4
    assert coding_exercises(name)


def test_all_fourteen_results_of_the_paper_stand_in_the_book():
    prose = "\n".join(map(text, CHAPTERS))
    numbers = re.findall(r":label: paper-(?:lemma|theorem|corollary|claim)-(\d+)\n", prose)
    assert sorted(map(int, numbers)) == list(range(1, 15))


def test_no_label_is_used_twice():
    """The build's two workers do not see each other's labels, so Sphinx may not warn."""
    prose = [*map(text, NOTEBOOKS), *(p.read_text(encoding="utf-8") for p in BOOK.glob("*.md"))]
    marks = r"^(?::label: |:name: |\$\$ \(|\()([\w-]+)(?:\)=?)?$"
    labels = re.findall(marks, "\n".join(prose), re.MULTILINE)
    for name in NOTEBOOKS:
        labels += re.findall(r'\bname="([\w-]+)"', text(name, "code"))
    assert "paper-lemma-1" in labels
    assert [label for label, uses in Counter(labels).items() if uses > 1] == []


def test_a_result_of_the_paper_is_cited_by_the_papers_number():
    """A bare reference would print the book's own count, such as Lemma 5.7 for Lemma 1."""
    for name in NOTEBOOKS:
        assert "{prf:ref}`paper-" not in text(name), name


def test_the_book_keeps_its_exercises():
    assert sum(text(name).count("{exercise}") for name in CHAPTERS) >= 110


def test_every_checker_has_one_starter():
    assert sorted(exercise for _, exercise in CODING) == sorted(book_checkers())


@pytest.mark.parametrize(("name", "exercise"), CODING)
def test_the_printed_solution_passes(name, exercise):
    blocks = re.findall(r"^```python\n(.*?)^```$", text(name), re.MULTILINE | re.DOTALL)
    (solution,) = [block for block in blocks if f"def {exercise}(" in block]
    namespace = {"np": np, "aal": aal}
    exec(solution, namespace)
    verdict = check(namespace[exercise])
    assert verdict, verdict.message


@pytest.mark.parametrize(("name", "exercise"), CODING)
def test_the_starter_is_not_attempted(name, exercise):
    (starter,) = [c for c in cells(name, "code") if c["source"][-1] == f"check({exercise})"]
    assert f"{exercise}: not attempted" in "".join(starter["outputs"][-1]["data"]["text/plain"])
