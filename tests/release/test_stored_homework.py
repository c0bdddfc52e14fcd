"""A homework that an earlier release set and marked is marked again, and gains a late student."""

import shutil
from pathlib import Path

from aal_lib.course.teach import main
from tests.homework.classroom import table

STORED = Path(__file__).with_name("homework-format-1")


def test_its_papers_and_marks_all_carry_over(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "hw")
    (tmp_path / "class.csv").write_text("id,name\n0100,Bo Chen\n")
    main(["homework", str(folder), "--roster", str(tmp_path / "class.csv")])
    main(["mark", str(folder), str(STORED / "final.json")])
    rows = table(folder)
    assert rows.pop("0100")["total"] == "" and rows == table(STORED)
    assert [row["total"] for row in rows.values()] == ["15", "17.5"]
    assert "Two busy ends" in (folder / "feedback" / "0007.html").read_text(encoding="utf-8")
