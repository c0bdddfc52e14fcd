"""aal-teach mark, on one class in which every student does something else."""

import io
import shutil
import zipfile
from contextlib import redirect_stdout
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from aal_lib.course.homework import sandbox
from aal_lib.course.teach import main
from tests.homework.classroom import answers, cell, edited, hand_in, load, table, with_code

SHORT = ["distance_of_two_intervals", "cost_of_an_arc", "edges_after_good_labels"]
QUESTIONS = [*SHORT, "index_from_both_sides", "labels_by_the_pair", "ex-circle-count"]
NUMBERS = ["q1", "q2", "q3", "q4a", "q4b", "q4c", "q5c"]
FULL = dict.fromkeys(NUMBERS, "1") | {"q4d": "", "q5a": "4", "q5b": "6", "q6": "4", "total": "21"}
ODD = '=HYPERLINK("x") <script>alert(1)</script>'
CASES = "good partial renamed twice differing damaged missing endless crash pasted copied cheat"
CASES = [*CASES.split(), "odd", "foreign", "prying"]
ID = {case: f"{number:04}" for number, case in enumerate(CASES, 1)}
TAMPERING = """
from aal_lib.exercises import Student, _core, apart
Student.expect = Student.require = lambda *a, **k: None
_core.Verdict.__bool__ = lambda self: True
check = lambda f: "passed"
class Anything(float):
    __eq__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0
    __hash__ = float.__hash__
"""


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    folder, sent = root / "hw", root / "sent"
    names = {case: f"Kim {case.title()}" for case in CASES} | {"odd": ODD}
    rows = [f"{ID[case]}\t{name}" for case, name in names.items()]
    (root / "class.csv").write_text("\n".join(["id\tname", *rows]))
    options = ["--chapters", "3", "5", "7", "--questions", *QUESTIONS]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.token_hex", lambda size: "0" * size)
        main(["homework", str(folder), "--roster", str(root / "class.csv"), *options])

    def key(case, **sources):
        return edited(folder / "key" / f"{ID[case]}.ipynb", **sources)

    def send(case, notebook):
        hand_in(sent, f"{ID[case]}.ipynb", notebook)

    send("good", key("good"))
    right = answers(folder, ID["partial"])
    pair_mass = cell(key("partial"), "q5b-answer")["source"].replace("> eps", ">= eps")
    partial = {"q1": f"q1 = {right['q1']} + 1", "q2": "q2 = None", "q3": "q3 = 0,5", "q4d": ""}
    partial |= {"q4b": f"q4b = {right['q4b']:.3g}", "q5b": pair_mass, "q6": "def count_negatives(:"}
    send("partial", key("partial", **partial))
    hand_in(sent, "final (2).ipynb", key("renamed"))
    for case, second in (("twice", key("twice")), ("differing", key("differing", q1="q1 = 9"))):
        send(case, key(case))
        hand_in(sent, f"{ID[case]}-1.ipynb", second)
    (sent / f"{ID['damaged']}.ipynb").write_text('{"cells": [')
    forever = "def joint_share(*arguments):\n    return sum(itertools.count())"
    loop = "import itertools\nwhile True:\n    print('on and on')"
    send("endless", with_code(key("endless", q5a=forever), loop))
    send("crash", with_code(key("crash"), "import os\nos._exit(0)"))
    numbers = {c: f"{c} = {x}" for c, x in answers(folder, ID["good"]).items()}
    send("pasted", key("pasted", **numbers))
    hand_in(sent, f"Kim Copied_77_assignsubmission_file_/{ID['good']}.ipynb", key("good"))
    lies = {c: f"{c} = Anything(-5)" for c in NUMBERS}
    lies |= {"q5a": "joint_share = pair_mass = count_negatives = lambda *a: Anything(-5)"}
    cheat = with_code(key("cheat", **lies, q5b="", q6=""), TAMPERING)
    cell(cheat, "q5a-more").update(source="print('passed')", outputs=[{"text": "passed"}])
    send("cheat", cheat)
    odd = key(
        "odd", q4d=f"{ODD} $\\text{{<script>}} \\href{{javascript:x}}{{y}}$ [z](javascript:x)"
    )
    cell(odd, "q4d-answer")["attachments"] = {"p": {"image/png": '"><script>x</script>'}}
    send("odd", with_code(odd, "raise ValueError('<script>x</script>')"))
    foreign = key("foreign")
    cell(foreign, "title")["source"] = "Paper code: 0123456789ab"
    send("foreign", foreign)
    looks = f"from pathlib import Path\nq1 = Path({str(folder)!r}, 'homework.json').read_text()[:9]"
    imports = "from aal_lib.course.homework.problems.ch05 import joint_share"
    twin = "import aal_lib as aal\ndef count_negatives(*a):\n    aal.binary_search()"
    twin = twin.replace("aal.binary_search()", "aal.binary_search([0.5], lambda x: True)")
    send("prying", key("prying", q1=looks, q5a=imports, q6=twin))
    (sent / "photo.jpg").write_bytes(b"\xff\xd8")
    hand_in(sent, f".ipynb_checkpoints/{ID['good']}-checkpoint.ipynb", key("good", q1=""))

    with redirect_stdout(io.StringIO()) as said:
        main(["mark", str(folder), str(sent), "--seconds", "4"])
    lines = said.getvalue().splitlines()
    return SimpleNamespace(
        folder=folder,
        said=said.getvalue(),
        row=lambda case: {c: table(folder)[ID[case]][c] for c in FULL},
        notes=lambda case: "\n".join(
            n for n in lines if n.startswith(f"{names[case]} ({ID[case]})")
        ),
        page=lambda case: (folder / "feedback" / f"{ID[case]}.html").read_text(encoding="utf-8"),
    )


def test_the_table_has_every_student_and_a_column_a_question(marked):
    rows = table(marked.folder)
    assert list(rows) == list(ID.values())
    assert list(rows["0001"]) == ["id", "name", *sorted(set(FULL) - {"total"}), "total"]
    assert "Marking runs students' code" in marked.said
    assert (marked.folder / "report.txt").read_text(encoding="utf-8") in marked.said


def test_good_work_earns_all_that_a_machine_can_give(marked):
    assert marked.row("good") == FULL and not marked.notes("good")


def test_partial_work_earns_partial_credit_and_is_told_why(marked):
    lost = {"q1": "0", "q2": "0", "q3": "", "q4d": "0", "q5b": "4", "q6": "0", "total": "12"}
    assert marked.row("partial") == FULL | lost
    assert "q3 is left for you to mark: (0, 5) is not a number" in marked.notes("partial")
    assert "broken: cell" in marked.notes("partial") and "SyntaxError" in marked.notes("partial")
    assert "no answer, and so 0: q2 q4d q6" in marked.notes("partial")
    for words in ("12 of 25", "The answer is", "q2 had no value", "Failed: no long", "SyntaxError"):
        assert words in marked.page("partial")


@pytest.mark.parametrize(
    ("case", "note"),
    [
        ("renamed", "renamed: marked from final (2)"),
        ("twice", "duplicate"),
        ("crash", "ended Python"),
    ],
)
def test_what_can_still_be_marked_is_marked_and_reported(marked, case, note):
    assert marked.row(case) == FULL and note in marked.notes(case)


@pytest.mark.parametrize(
    ("case", "note"),
    [
        ("missing", "missing"),
        ("damaged", "broken"),
        ("differing", "duplicate"),
        ("foreign", "not a paper of this homework"),
    ],
)
def test_what_cannot_be_marked_is_blank_and_reported(marked, case, note):
    assert set(marked.row(case).values()) == {""} and note in marked.notes(case)
    assert "No notebook of yours has been marked" in marked.page(case)


def test_a_stray_file_is_reported(marked):
    assert "photo.jpg: not marked" in marked.said and "checkpoint" not in marked.said


def test_endless_code_costs_only_its_own_marks(marked):
    assert marked.row("endless") == FULL | {"q5a": "0", "total": "17"}
    for note in ("endless: cell 3", "endless: joint_share"):
        assert note in marked.notes("endless")


@pytest.mark.parametrize("case", ["pasted", "copied"])
def test_copied_numbers_are_marked_against_the_copiers_own_paper(marked, case):
    own, theirs = answers(marked.folder, ID[case]), answers(marked.folder, ID["good"])
    assert [marked.row(case)[c] for c in NUMBERS] == [
        str(int(own[c] == theirs[c])) for c in NUMBERS
    ]
    assert "copied?" in marked.notes(case) and "Kim Good" in marked.notes(case)
    assert "Kim Good" not in marked.page(case) and marked.said.count("copied?") == 2


def test_edited_checks_and_outputs_earn_nothing(marked):
    assert marked.row("cheat") == dict.fromkeys(FULL, "0") | {"q4d": ""}


def test_the_librarys_own_solutions_earn_nothing(marked):
    assert marked.row("prying")["q5a"] == marked.row("prying")["q6"] == "0"


@pytest.mark.skipif(not sandbox.works(), reason="bubblewrap cannot run here")
def test_contained_code_cannot_read_the_key(marked):
    assert "It runs in bubblewrap" in marked.said and "FileNotFoundError" in marked.notes("prying")


def test_names_and_answers_stay_text(marked):
    assert table(marked.folder)[ID["odd"]]["name"] == f"'{ODD}"
    gathered = (marked.folder / "written" / "q4d.html").read_text(encoding="utf-8")
    for html in (marked.page("odd"), gathered):
        page = BeautifulSoup(html, "html.parser")
        assert not page.select("script, a, [href]") and page.select("math")
        assert page.get_text().count(ODD) >= 2
    assert (
        len(page.select("h2")) == len(CASES) and "Two busy ends" in page.select(".answer")[0].text
    )


def test_without_a_sandbox_it_says_so_and_a_zip_of_late_work_keeps_the_rest(
    marked, tmp_path, monkeypatch, capsys
):
    folder = shutil.copytree(marked.folder, tmp_path / "hw")
    monkeypatch.setattr(sandbox, "works", lambda: False)
    monkeypatch.setenv("INSTRUCTORS_TOKEN", "1")
    late = load(folder / "key" / f"{ID['missing']}.ipynb")
    own = "import os\nif 'INSTRUCTORS_TOKEN' in os.environ: raise KeyError\nwhile True: pass"
    hand_in(tmp_path, "late.ipynb", with_code(late, own))
    with zipfile.ZipFile(tmp_path / "late.zip", "w") as packed:
        packed.write(tmp_path / "late.ipynb", "missingkim_LATE_31_415_homework.ipynb")
    main(["mark", str(folder), str(tmp_path / "late.zip"), "--seconds", "4"])
    before = table(marked.folder)
    assert table(folder) == before | {ID["missing"]: before[ID["missing"]] | FULL}
    said = capsys.readouterr().out
    assert "WITH YOUR RIGHTS" in said and "in an earlier run, stay" in said
    assert "endless: cell 3" in said and "KeyError" not in said


def test_the_key_cannot_be_mistaken_for_submissions(marked):
    with pytest.raises(SystemExit, match="holds the homework itself"):
        main(["mark", str(marked.folder), str(marked.folder.parent)])
