"""Running the command again: edits reach the notebooks, and nobody's work is lost."""

import json
import shutil
from pathlib import Path

import pytest

from aal_lib.course import folder, running, sources
from aal_lib.course.record import RECORD
from aal_lib.course.sources import SourceError
from tests.course.tiny import BOOK, CLOCKS, notebook, wheels

HANDOUT, SOURCE = "notebooks/02-wheels.ipynb", "book/02-wheels.ipynb"


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "read", lambda: dict(BOOK))
    folder.write(tmp_path, ["2", "3"])
    return tmp_path


def contents(course):
    return {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}


def handouts(course):
    return {path.stem for path in course.glob("notebooks/0[1-9]*")}


def reword(course, words):
    (course / SOURCE).write_bytes(wheels(words=words))
    folder.write(course)


def test_a_second_run_changes_nothing(course, capsys):
    before = contents(course)
    folder.write(course)
    assert contents(course) == before and "Wrote 0 files" in capsys.readouterr().out
    assert handouts(course) == {"02-wheels", "03-clocks"}
    assert [path.name for path in course.glob("book/slides/*")] == ["clocks.md"]


def test_an_edit_of_the_prose_reaches_the_handout_with_no_run(course, monkeypatch):
    monkeypatch.setattr(running, "run", None)
    edited = json.loads(wheels(words="As {prf:ref}`lem-oil` says, it has"))
    del edited["metadata"]["values"]  # as some editors save it
    (course / SOURCE).write_text(json.dumps(edited))
    folder.write(course)
    assert b"says, it has 12 spokes" in (course / HANDOUT).read_bytes()
    assert b"Lemma A.1 (Oil)" in (course / "notebooks/quoted.ipynb").read_bytes()
    assert json.loads((course / SOURCE).read_bytes()) == edited


def test_edited_code_is_run_and_a_failure_writes_nothing(course):
    (course / "book/count.txt").write_text("36")
    (course / SOURCE).write_bytes(wheels("spokes = int(open('count.txt').read())"))
    folder.write(course)
    assert b"A wheel has 36 spokes" in (course / HANDOUT).read_bytes()

    (course / SOURCE).write_bytes(wheels("from aal_lib.notebook import claim\nclaim(False, 'No.')"))
    before = contents(course)
    with pytest.raises(SourceError, match=r"02-wheels.ipynb, cell 2: .*No\."):
        folder.write(course, ["1", "2"])
    assert contents(course) == before


def test_a_students_work_stays_and_each_new_version_goes_beside_it(course, capsys):
    first, second = (course / f"notebooks/02-wheels.{end}.ipynb" for end in ("new", "new-2"))
    (course / HANDOUT).write_text("my work")
    folder.write(course)
    assert not first.exists()
    reword(course, "One")
    assert "The new version is 02-wheels.new.ipynb" in capsys.readouterr().out
    reword(course, "Two")
    assert b"Two 12" in first.read_bytes() and not second.exists()
    first.write_text("more work")
    folder.write(course)
    assert not second.exists()
    reword(course, "Three")
    assert b"Three 12" in second.read_bytes() and (course / HANDOUT).read_text() == "my work"

    (course / HANDOUT).unlink()
    folder.write(course)
    assert b"Three 12" in (course / HANDOUT).read_bytes() and not second.exists()
    assert first.read_text() == "more work"


def test_other_chapters_replace_only_what_nobody_changed(course, capsys):
    (course / HANDOUT).write_text("my work")
    folder.write(course, ["1"])
    assert handouts(course) == {"01-cogs", "02-wheels"}
    assert (course / HANDOUT).read_text() == "my work"
    assert "02-wheels.ipynb. The course no longer needs" in capsys.readouterr().out
    assert [path.name for path in course.glob("book/slides/*")] == ["cogs.md"]
    (course / "_toc.yml").unlink()
    folder.write(course)
    assert "Its chapters are 1." in capsys.readouterr().out
    folder.write(course, ["all"])
    assert (course / "_toc.yml").read_bytes() == BOOK["_toc.yml"]
    assert list(course.rglob("quoted.*")) == []


def test_contents_that_were_edited_decide_the_chapters(course):
    toc, line = course / "_toc.yml", "  - file: book/03-clocks\n"
    (course / "book/20-mine.md").write_text("# Mine\n\nSee {ref}`ch-cogs`.")
    toc.write_text(toc.read_text().replace(line, f"{line}  - file: book/20-mine\n"))
    folder.write(course, ["2", "3"])
    assert b"# 20. Mine" in (course / "notebooks/20-mine.ipynb").read_bytes()
    before = contents(course)
    with pytest.raises(SourceError, match=r"add '- file: book/01-cogs'; remove \S+ file: book/02"):
        folder.write(course, ["1", "3"])
    assert contents(course) == before
    toc.write_text(toc.read_text().replace("02-wheels", "01-cogs"))
    folder.write(course, ["1", "3"])
    assert handouts(course) == {"01-cogs", "03-clocks"}


def test_a_solution_that_an_instructor_adds_is_not_handed_out(course):
    shutil.rmtree(course)
    folder.write(course, no_solutions=True)
    (course / "book/03-clocks.ipynb").write_bytes(notebook(CLOCKS.replace("Wind it", "Set it")))
    (course / sources.BARE).unlink()
    for again in (False, True):
        folder.write(course, no_solutions=again)
        handout = (course / "notebooks/03-clocks.ipynb").read_bytes()
        assert b"Set it" in handout and b"Use the key" not in handout
    assert (course / sources.BARE).exists()


def test_a_later_release_renews_only_what_nobody_changed(course, monkeypatch):
    (course / "book/notation.md").write_text("# My symbols")
    later = {SOURCE: wheels(words="Now"), "book/notation.md": b"# Signs"}
    monkeypatch.setattr(sources, "read", lambda: BOOK | later)
    folder.write(course)
    assert b"Now 12" in (course / HANDOUT).read_bytes()
    assert (course / "book/notation.md").read_text() == "# My symbols"


def test_with_no_record_nothing_is_replaced(course, capsys):
    (course / RECORD).unlink()
    (course / SOURCE).write_bytes(wheels(words="Now"))
    before = contents(course)
    folder.write(course)
    assert before.items() < contents(course).items()
    assert "02-wheels.ipynb. To get the current version, rename it" in capsys.readouterr().out
    (course / HANDOUT).rename(course / "notebooks/mine.ipynb")
    folder.write(course)
    assert b"Now 12" in (course / HANDOUT).read_bytes()
    assert handouts(course) == {"02-wheels", "03-clocks"}


def test_a_course_of_another_release_only_gains_what_is_missing(course, monkeypatch, capsys):
    monkeypatch.setattr(sources, "read", lambda: BOOK | {"book/_ext/lists.py": b"new"})
    (course / "book/_ext").mkdir()
    (course / "book/_ext/lists.py").write_text("old")
    (course / SOURCE).write_bytes(notebook("```{scratch-table}\n```"))
    for name in (RECORD, HANDOUT):
        (course / name).unlink()
    before = contents(course)
    for _ in range(2):
        folder.write(course)
        assert before.items() < contents(course).items()
        assert "Another release wrote" in capsys.readouterr().out
    assert b"12 spokes" in (course / HANDOUT).read_bytes()
    with pytest.raises(SourceError, match="name a new DIR"):
        folder.write(course, ["1"])


def test_the_sites_wheel_carries_the_values_of_edited_code(course):
    edited, ran = wheels("spokes = 36"), wheels("spokes = 36").replace(b'"12"', b'"36"')
    renewed = running.renewed(BOOK | {SOURCE: edited}, {SOURCE: ran})
    assert sources.load(renewed, SOURCE)["metadata"]["values"] == [["spokes", "36"]]
    assert running.renewed(BOOK, {SOURCE: wheels().replace(b'"12"', b'"13"')}) == BOOK


def test_a_record_of_format_1_still_opens(course):
    """It says that the handout was written as "old", in a course of Chapter 2 with no solutions."""
    shutil.copy(Path(__file__).parents[1] / "release/course-format-1.json", course / RECORD)
    (course / HANDOUT).write_text("old")
    (course / "_toc.yml").unlink()
    folder.write(course)
    assert b"12 spokes" in (course / HANDOUT).read_bytes() and (course / sources.BARE).exists()
    assert b"03-clocks" not in (course / "_toc.yml").read_bytes()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (RECORD, b"{", "is damaged"),
        (RECORD, b'{"format": 2}', "later release"),
        (SOURCE, b"my notes", "02-wheels.ipynb is not a notebook"),
        ("_toc.yml", b"root: [", "_toc.yml: "),
        ("_toc.yml", b"", "needs a first page"),
        ("book/notation.md", "# Café".encode("cp1252"), "notation.md: save it as UTF-8"),
    ],
)
def test_a_spoiled_file_is_named_and_nothing_is_written(course, name, content, message):
    (course / name).write_bytes(content)
    before = contents(course)
    with pytest.raises(SourceError, match=message):
        folder.write(course)
    assert contents(course) == before
