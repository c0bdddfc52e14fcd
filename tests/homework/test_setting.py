"""aal-teach homework."""

import io
import re
import zipfile

import nbformat
import numpy as np
import pytest

from aal_lib.course import sources
from aal_lib.course.homework import catalogue
from aal_lib.course.homework.papers import Homework
from aal_lib.course.teach import main
from aal_lib.course.wheel import wheel
from aal_lib.exercises import apart
from tests.homework.classroom import answers, cell, load

CLASS = "id,name\n0042,Zoë Müller\n0007,Ann Lee\n"


def set_for(tmp_path, people, *options, folder="hw"):
    (tmp_path / "class.csv").write_text(people, encoding="utf-8")
    main(["homework", str(tmp_path / folder), "--roster", str(tmp_path / "class.csv"), *options])
    return tmp_path / folder


def notebooks(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.ipynb")
    }


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return set_for(tmp_path_factory.mktemp("whole"), CLASS, "--chapters", "3", "5,6", "07")


def test_each_student_gets_a_valid_notebook_and_a_key(whole):
    assert set(notebooks(whole)) == {
        f"{r}/{id}.ipynb" for r in ("students", "key") for id in ("0042", "0007")
    }
    for path in whole.rglob("*.ipynb"):
        nbformat.validate(load(path))
    assert (whole / ".gitignore").read_text() == "*\n"
    ours, theirs = answers(whole, "0042"), answers(whole, "0007")
    assert sum(ours[column] != theirs[column] for column in ours) > len(ours) / 2


def test_no_handout_holds_an_answer_or_the_secret(whole):
    homework = Homework.load(whole)
    for id, paper in homework.papers.items():
        handout, key = (load(whole / room / f"{id}.ipynb") for room in ("students", "key"))
        text, worked = ("\n".join(c["source"] for c in n["cells"]) for n in (handout, key))
        assert homework.secret not in str(handout) + str(key)
        assert not any(c.get("outputs") for c in handout["cells"])
        assert {part.kind for part in paper.parts} == {"number", "code", "written"}
        for part in paper.parts:
            for words in (part.solution, *part.points):
                assert words in worked and words not in text
            if part.kind == "number":
                assert cell(handout, f"{part.column}-answer")["source"].startswith(
                    f"{part.column} = None"
                )


def test_the_sites_wheel_holds_no_unpublished_problem():
    names = [e.name for n in "3567" for e in catalogue.usual(n) if e.kind == catalogue.UNPUBLISHED]
    assert len(names) == 8

    def found(**options):
        with zipfile.ZipFile(io.BytesIO(wheel(sources.read(), **options))) as packed:
            assert any(name.endswith("entry_points.txt") for name in packed.namelist())
            everything = b"".join(map(packed.read, packed.namelist()))
        return [name for name in names if name.encode() in everything]

    assert found() == [] and found(unpublished=True) == names


def test_another_secret_gives_other_papers(whole, tmp_path):
    again = set_for(tmp_path, CLASS, "--chapters", "3", "5", "6", "7")
    assert answers(again, "0042") != answers(whole, "0042")


def test_a_late_student_changes_nobody_elses_paper(tmp_path):
    folder = set_for(tmp_path, CLASS, "--chapters", "6")
    (folder / "students" / "0007.ipynb").write_text("the instructor's own edit")
    before = notebooks(folder)
    (folder / "students" / "0042.ipynb").unlink()
    # The spreadsheet has dropped the zeros, the rows have moved, and one student has left.
    set_for(tmp_path, "id,name\n0001,Bo Chen\n42,Zoë Müller\n", "--chapters", "6")
    after = notebooks(folder)
    assert set(after) - set(before) == {"students/0001.ipynb", "key/0001.ipynb"}
    assert before.items() <= after.items()
    assert list(Homework.load(folder).papers) == ["0042", "0007", "0001"]


def test_a_set_homework_is_never_replaced(tmp_path):
    folder = set_for(tmp_path, CLASS, "--chapters", "6")
    before = notebooks(folder)
    for options in (["--chapters", "5"], ["--questions", "a_few_keys"]):
        with pytest.raises(SystemExit, match="holds other questions"):
            set_for(tmp_path, CLASS, *options)
    (folder / "homework.json").unlink()
    with pytest.raises(SystemExit, match=r"has papers but no homework\.json"):
        set_for(tmp_path, CLASS, "--chapters", "6")
    assert notebooks(folder) == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "which chapters"),
        (["--chapters", "18"], "'18' names no chapter"),
        (["--chapters", "6", "--questions", "share_of_a_query"], "aal-teach questions 6"),
    ],
)
def test_a_bad_choice_writes_nothing(tmp_path, options, cause):
    with pytest.raises(SystemExit, match=cause):
        set_for(tmp_path, CLASS, *options)
    assert not (tmp_path / "hw").exists()


def test_a_name_is_not_markup(tmp_path):
    people = "id,name\n1,<img src=x> *a* $b$ [c](d)\n"
    folder = set_for(tmp_path, people, "--chapters", "6", "--questions", "a_few_keys")
    line = cell(load(folder / "students" / "1.ipynb"), "title")["source"].splitlines()[2]
    assert "img src" in line and not set(re.sub("</?span>", "", line)) & set("<>*$[]")


@pytest.mark.parametrize("chapter", [*map(str, range(1, 18)), "A"])
def test_every_chapter_can_be_set_and_its_solutions_pass_on_fresh_cases(chapter):
    rng = np.random.default_rng(1)
    kinds = {type(part).__name__ for e in catalogue.usual(chapter) for part in e.draw(rng).parts}
    assert kinds == {"Number", "Code", "Written"}
    for entry in (e for e in catalogue.entries(chapter) if e.kind == catalogue.CODING):
        (code,), names = entry.draw(rng).parts, {}
        exec(code.solution, names)
        (checker,) = catalogue.tests(chapter, entry.name, code.name).values()
        verdict = apart.judge(
            lambda a, f=names[code.name]: apart.attempt(f, a), code.name, checker, rng
        )
        assert verdict, verdict
        assert ".ipynb" not in code.prompt
