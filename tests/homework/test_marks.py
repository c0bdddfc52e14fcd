"""Marks entered by hand, numbers as students give them, and whose a file is. No code is run."""

import json
import zipfile
from fractions import Fraction

import numpy as np
import pytest

from aal_lib.course.homework import judging, marking, submissions, written
from aal_lib.course.homework.judging import Mark, Result
from aal_lib.course.homework.papers import Homework, Paper, Part
from aal_lib.course.teach import main
from aal_lib.exercises import apart
from tests.homework.classroom import hand_in, load, save_table, table

IDS = ["0042", "0007", "202600000001"]


@pytest.fixture
def mark(tmp_path, monkeypatch, capsys):
    """Marks a class in which the machine gives ``earned`` for q1a, q1b and q1c."""
    folder, people = tmp_path / "hw", tmp_path / "class.csv"
    people.write_text("id,name\n0042,Zoë Müller\n0007,Ann Lee\n202600000001,Bo Chen", "utf-8")
    options = ["--chapters", "6", "--questions", "a_few_keys", "--roster", str(people)]
    main(["homework", str(folder), *options])
    for id in IDS:
        hand_in(tmp_path / "sent", f"{id}.ipynb", load(folder / "key" / f"{id}.ipynb"))
    monkeypatch.setattr(marking.sandbox, "works", lambda: False)

    def run(earned=1, proof="A proof."):
        marks = {f"q1{k}": Mark(earned, "", "3") for k in "abc"} | {"q1d": Mark(None, "", proof)}
        monkeypatch.setattr(marking, "judge", lambda s, *_: Result(s.file, marks))
        capsys.readouterr()
        main(["mark", str(folder), str(tmp_path / "sent")])
        run.said = capsys.readouterr().out
        return table(folder)

    run.folder = folder
    return run


def marks_of(row):
    return [row[column] for column in ("q1a", "q1b", "q1c", "q1d", "total")]


def test_marks_by_hand_survive_a_spreadsheet_and_any_number_of_runs(mark):
    rows = mark()
    assert marks_of(rows["0042"]) == ["1", "1", "1", "", "3"] and "wait for you: 3" in mark.said
    rows["0042"] |= {"id": "42", "q1d": "2,5", "q1a": "0"}
    rows[IDS[2]] |= {"id": "2,026E+11", "q1d": "4"}
    changed = [row | {"Comment": "<Good>" * (id == "0042")} for id, row in reversed(rows.items())]
    save_table(mark.folder, changed, "cp1252", ";")
    for _ in range(2):
        rows = mark()
        assert list(rows) == IDS and rows["0042"]["Comment"] == "<Good>"
        assert marks_of(rows["0042"]) == ["0", "1", "1", "2.5", "4.5"]
        assert marks_of(rows[IDS[2]]) == ["1", "1", "1", "4", "7"]
    page = (mark.folder / "feedback" / "0042.html").read_text(encoding="utf-8")
    assert "4.5 of 7" in page and "&lt;Good&gt;" in page and "2.5 of 4, given by your" in page


def test_new_work_changes_the_machines_marks_and_not_the_instructors(mark):
    rows = mark()
    rows["0007"]["q1d"] = "3"
    save_table(mark.folder, rows.values())
    assert marks_of(mark(0, "A better proof.")["0007"]) == ["0", "0", "0", "3", "3"]
    mark(0, "A better proof.")
    assert "Ann Lee (0007): the answer to q1d has changed" in mark.said


def test_a_sheet_that_was_left_open_brings_back_no_old_mark(mark):
    stale = mark(0)
    mark(1)
    stale["0007"]["q1d"] = "2"
    save_table(mark.folder, stale.values())
    rows = mark(1)
    assert [row["total"] for row in rows.values()] == ["3", "5", "3"]
    rows["0042"] |= dict.fromkeys(["q1a", "q1b", "q1c"], "0")  # the old marks, but now meant
    save_table(mark.folder, rows.values())
    assert [mark(1)["0042"]["total"] for _ in range(2)] == ["0", "0"]
    assert "q1a has your 0 in place of the machine's 1" in mark.said


def test_a_total_by_hand_stays_until_it_is_cleared(mark):
    rows = mark()
    rows["0007"]["total"] = "1"
    rows["0042"] |= {"q1d": "2", "total": "5"}  # as a formula would give
    save_table(mark.folder, rows.values())
    for earned, total in ((1, "5"), (0, "2")):
        rows = mark(earned)
        assert (rows["0007"]["total"], rows["0042"]["total"]) == ("1", total)
        assert mark.said.count("total was entered by hand") == 1
    rows["0007"]["total"] = ""
    save_table(mark.folder, rows.values())
    assert mark()["0007"]["total"] == "3"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"q1d": "good"}, "line 3: q1d has good, which is no mark"),
        ({"q1d": "40"}, "out of 4"),
        ({"q1d": "nan"}, "no mark"),
        ({"id": "9"}, "no one student has the ID 9"),
        ({"id": "0042"}, "second row"),
    ],
)
def test_a_slip_in_the_table_is_named_and_nothing_is_written(mark, change, cause):
    rows = mark()
    rows["0007"] |= change
    save_table(mark.folder, rows.values())
    before = (mark.folder / "marks.csv").read_bytes()
    with pytest.raises(SystemExit, match=cause):
        mark()
    assert (mark.folder / "marks.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("answer", "right", "rough", "wrong"),
    [
        ("1/3", [Fraction(1, 3), 0.333, 0.33341, np.float32(1 / 3), "33.3%"], [0.33], [0.3, 0.334]),
        ("2/3", [2 / 3, 0.667, 0.666], [0.67], [0.66, 0.7, -0.666]),
        ("0.3203", [0.320, "0,320", np.array([0.3203])], [], [329 / 1024, 0.319]),
        ("1/8", [0.125], [0.12, 0.13], [0.1, 0.124, 0.126]),
        ("1250", [1250, 1250.0, np.int64(1250), "1,250"], [], [1251, 1249.6, 1300, 10**30]),
        ("3/5", [0.1 * 6, 0.6], [], [0.61, 0.599, 1, -0.6]),
    ],
)
def test_a_number_may_be_given_in_any_form(answer, right, rough, wrong):
    part = Part("q1", "", "", "", "number", 1, "", answer)
    for values, earned in ((right, 1), (rough, 0.5), (wrong, 0)):
        for value in values:
            sent = apart.unpack(json.loads(json.dumps(apart.pack(value))))
            assert judging._number(part, sent).earned == earned, value


def test_a_proof_in_the_wrong_place_is_left_for_a_person(mark, tmp_path):
    homework = Homework.load(mark.folder)
    paper, notebook = homework.papers["0007"], load(mark.folder / "students" / "0007.ipynb")

    def found():
        submission = submissions.parse("", json.dumps(notebook).encode())
        return judging._written(written.answer(paper.parts[3], submission, paper, homework))

    assert found().earned == 0
    notebook["cells"].insert(1, {"cell_type": "markdown", "source": ["My ", "proof."]})
    assert found() == Mark(None, written.ELSEWHERE, "My proof.")
    notebook["cells"].insert(-2, {"cell_type": "markdown", "source": "In a new cell."})
    assert found() == Mark(None, "", "In a new cell.")


def test_a_students_zip_is_opened_and_a_bad_one_stops_nothing(mark, tmp_path):
    sent = tmp_path / "sent"
    with zipfile.ZipFile(sent / "work.zip", "w") as packed:
        packed.write(sent / "0007.ipynb", "hw/mine.ipynb")
        packed.writestr("hw/0007-notes.ipynb", '{"cells": [{"cell_type": "code", "source": ""}]}')
    (sent / "0007.ipynb").unlink()
    (sent / "0042.zip").write_text("cut short")
    assert [row["total"] for row in mark().values()] == ["3", "3", "3"]
    assert "work.zip/hw/mine.ipynb" in mark.said and "0042.zip is a zip that you" in mark.said


@pytest.mark.parametrize(
    ("file", "code", "sender"),
    [
        ("1.ipynb", "", "1"),
        ("1 (2).ipynb", "1", "1"),
        ("homework (2).ipynb", "", None),
        ("2.ipynb", "1", "2"),
        ("2/homework.ipynb", "1", "2"),
        ("hw_0042_attempt_2.ipynb", "", "0042"),
        ("mullerzoe_17_2_1.ipynb", "1", "0042"),
        ("Joann Lee_17_assignsubmission_file_/1.ipynb", "1", "2"),
        ("Ann Lee/x.ipynb", "3", "3"),  # two students have this name
        ("Ann Lee/x.ipynb", "", None),
    ],
)
def test_whose_file_it_is(file, code, sender):
    names = {"1": "Ann Lee", "2": "Joann Lee", "3": "Lee, Ann", "0042": "Zoë Müller"}
    papers = {id: Paper(id, name, id.zfill(12), []) for id, name in names.items()}
    cells = [submissions.Cell("markdown", f"Paper code: {code.zfill(12)}" if code else "")]
    found = submissions.sender(submissions.Submission(file, cells), Homework({}, "", papers))
    assert found == papers.get(sender)
