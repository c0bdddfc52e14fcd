"""The export, run by Otter's own entry point in the folders that Gradescope would make."""

import json
import subprocess
import sys
import zipfile

from aal_lib.course.teach import main
from tests.homework.classroom import answers, edited, hand_in, with_code

REWRITES_TESTS = "from otter.test_files import test_case\ntest_case.call_func = lambda *a: None"


def test_it_marks_the_senders_own_paper_and_shows_nothing_early(tmp_path):
    folder, machine = tmp_path / "hw", tmp_path / "autograder"
    (tmp_path / "class.csv").write_text("id,name\n0042,Zoe\n0007,Ann\n")
    options = ["--chapters", "5", "--questions", "index_from_both_sides", "labels_by_the_pair"]
    main(["homework", str(folder), "--roster", str(tmp_path / "class.csv"), *options])
    main(["gradescope", str(folder)])
    with zipfile.ZipFile(folder / "autograder.zip") as packed:
        packed.extractall(machine / "source")
    (wheel,) = (machine / "source" / "files").glob("*.whl")
    assert (
        f"source/files/{wheel.name}[teach]" in (machine / "source" / "environment.yml").read_text()
    )

    # Ann sends Zoe's notebook, with one of her own answers and one that is wrong for both.
    own = f"q1a = {answers(folder, '0007')['q1a']}"
    wrong = {column: f"{column} = -1" for column in ("q1b", "q1c", "q2c")}
    notebook = edited(folder / "key" / "0042.ipynb", q1a=own, q2a="", **wrong)
    hand_in(machine / "submission", "0042.ipynb", with_code(notebook, REWRITES_TESTS))
    (machine / "submission_metadata.json").write_text('{"users": [{"sid": "7"}]}')
    (machine / "results").mkdir()
    start = f"from otter.run.run_autograder import main; main({str(machine)!r})"
    done = subprocess.run([sys.executable, "-c", start], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    results = json.loads((machine / "results" / "results.json").read_text())
    scores = {test["name"]: test["score"] for test in results["tests"]}
    assert scores == {"q1a": 1, "q1b": 0, "q1c": 0, "q2a": 0, "q2b": 6, "q2c": 0}
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    assert "copied?" in done.stdout and "Zoe" not in json.dumps(results)

    # A sender who is not on the roster is told so at once.
    (machine / "submission_metadata.json").write_text('{"users": [{"sid": "99"}]}')
    subprocess.run([sys.executable, "-c", start], capture_output=True)
    (test,) = json.loads((machine / "results" / "results.json").read_text())["tests"]
    assert "has the ID 99" in test["output"] and "visibility" not in test
