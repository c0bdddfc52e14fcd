"""The homework as an Otter-Grader autograder, which is what Gradescope runs.

Otter builds the machine and reports the scores. It would run its tests in the student's own
kernel, where a cell can rewrite them, so a plugin gives it the marks of our marker instead.
"""

import json
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

import nbformat
from otter.generate import main as generate
from otter.plugins import AbstractOtterPlugin
from otter.run.run_autograder.utils import OtterRuntimeError
from otter.test_files import ExceptionTestFile, TestCase
from otter.test_files.abstract_test import TestCaseResult

from aal_lib.course import sources
from aal_lib.course.homework import SECONDS, files, papers, roster, sandbox, submissions
from aal_lib.course.homework.judging import Mark
from aal_lib.course.homework.kernel import Limits
from aal_lib.course.homework.marking import result_of
from aal_lib.course.homework.papers import Homework, Paper
from aal_lib.course.sources import WHEEL
from aal_lib.course.wheel import wheel

FILE = "autograder.zip"
CONFIG = {
    "plugins": [f"{__name__}.Marker"],
    "show_hidden": True,
    "force_public_test_summary": False,
}


def export(folder: Path) -> None:
    homework = Homework.load(folder)
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        homework.save(Path())
        Path(WHEEL).write_bytes(wheel(sources.read(), unpublished=True))
        Path("requirements.txt").write_text(f"/autograder/source/files/{WHEEL}[teach]\n")
        Path("otter_config.json").write_text(json.dumps(CONFIG))
        Path("tests").mkdir()
        Path("tests", "none.py").write_text("OK_FORMAT = False\nname = 'none'\n")  # Otter needs one
        generate(output_path=FILE, files=[papers.FILE, WHEEL])
        content = Path(FILE).read_bytes()
    files.replace(folder / FILE, content)
    print(f"Wrote {folder / FILE}, for {len(homework.papers)} students. It holds the answers.")
    print(
        "Written questions are not in it: mark those by hand. After a late student, export again."
    )


class Marker(AbstractOtterPlugin):
    def before_execution(self, submission: Any) -> Any:
        return nbformat.v4.new_notebook()  # Otter runs none of the student's code

    def after_grading(self, results: Any) -> None:
        path = Path(self.submission_path)
        homework = Homework.load(path.parents[1] / "source" / "files")
        submission = submissions.parse(path.name, path.read_bytes())
        paper = self._sender(homework) or submissions.sender(submission, homework)
        if not paper:
            raise OtterRuntimeError(f"{path.name} is the paper of nobody on the roster.")
        limits = Limits(SECONDS, [path.parents[1]] if sandbox.works() else None)
        result = result_of([submission], paper, homework, limits)
        if not result.marks:
            raise OtterRuntimeError("; ".join(result.notes))
        print(*result.notes, sep="\n")  # only the staff see what is printed
        results.clear_results()
        for part in paper.parts:
            if part.kind != "written":
                results.results[part.column] = _test(
                    part.column, part.marks, result.marks[part.column]
                )

    def _sender(self, homework: Homework) -> Paper | None:
        """Gradescope says who sent the file, by student ID and by email."""
        users = self.submission_metadata.get("users", [])
        ids = [str(user[key]) for user in users for key in ("sid", "email") if user.get(key)]
        alike = [p for p in homework.papers.values() if any(roster.same_id(p.id, i) for i in ids)]
        fitting = [paper for paper in alike if paper.id in ids] or alike
        if users and len(fitting) != 1:
            raise OtterRuntimeError(f"No one student of the roster has the ID {' or '.join(ids)}.")
        return fitting[0] if users else None


def _test(name: str, marks: int, mark: Mark) -> Any:
    case = TestCase(name, None, True, marks, None, None)
    test = ExceptionTestFile(name, name, [case])
    said = mark.comment or f"{mark.answer} is not the answer."
    test.test_case_results = [TestCaseResult(case, said, mark.earned == marks)]
    test.update_score(mark.earned or 0)
    return test
