"""The package as a reader gets it: from a wheel or a git URL, far from any checkout."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from aal_lib.course.homework.judging import credit
from tests.homework.classroom import answers, cell, edited, hand_in, load, save_table, table

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    # Nothing in the environment may lead back to the checkout.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def install(source, folder):
    """A new environment with the package, which borrows this one's third-party libraries."""
    run(sys.executable, "-m", "venv", "env", cwd=folder)
    python = folder / "env" / "bin" / "python"
    run(python, "-m", "pip", "install", "--no-deps", source, cwd=folder)
    (packages,) = folder.glob("env/lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = run(python, "-c", "import aal_lib; print(aal_lib.__file__)", cwd=folder)
    assert where.startswith(str(packages))
    return python


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=folder)
    return install(next(folder.glob("*.whl")), folder)


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    return install(f"git+{ROOT.as_uri()}", tmp_path_factory.mktemp("git"))


@pytest.mark.parametrize("origin", ["from_wheel", "from_git"])
def test_the_sources_are_written_out_whole(origin, request, tmp_path):
    run(request.getfixturevalue(origin), "-m", "aal_lib", "course", cwd=tmp_path)
    course = tmp_path / "course"
    written = {str(path.relative_to(course)) for path in course.rglob("*") if path.is_file()}
    tracked = run("git", "ls-files", "book", "_config.yml", "_toc.yml", cwd=ROOT)
    sources = {name for name in written if not name.startswith("notebooks/")}
    assert sources == {*tracked.split(), ".aal-course.json"}
    assert "notebooks/03-line-and-circle.ipynb" in written


def test_a_notebook_runs_alone_in_an_empty_folder(from_wheel, tmp_path):
    name = "03-line-and-circle.ipynb"
    (tmp_path / name).write_bytes((ROOT / "book" / name).read_bytes())
    report = run(from_wheel, "-m", "pytest", "--nbval", "--nbval-current-env", name, cwd=tmp_path)
    assert " passed" in report


def test_the_written_sources_build(from_wheel, tmp_path):
    run(from_wheel, "-m", "aal_lib", ".", cwd=tmp_path)
    # One page shows that the configuration, extensions and assets came along.
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/00-welcome\n")
    builder = "from jupyter_book.cli.main import main; main()"
    run(from_wheel, "-c", builder, "build", "--all", ".", cwd=tmp_path)
    site = tmp_path / "_build" / "html"
    assert "playBoard" in (site / "book" / "00-welcome.html").read_text(encoding="utf-8")
    assert list(site.glob("downloads/*.whl")) and (site / "notebooks" / "00-welcome.ipynb").exists()
    assert list(site.glob("_pictures/*.webp")) and (site / "_static" / "explorer.js").exists()


def test_a_class_is_set_and_marked_from_the_wheel_alone(from_wheel, tmp_path):
    teach, folder, sent = from_wheel.with_name("aal-teach"), tmp_path / "hw", tmp_path / "sent"
    people = "Spring;;\n\nSurname;First name;Student ID\n"
    people += "Good;Zoë;001\nPart;Al;002\nCopy;Bo;003\nBroke;Cy;004\nGone;Di;005\n"
    (tmp_path / "class.csv").write_text(people, encoding="cp1252")
    run(teach, "homework", "hw", "--chapters", "5", "6", "--roster", "class.csv", cwd=tmp_path)
    good = load(folder / "key" / "001.ipynb")
    hand_in(sent, "001.ipynb", good)
    slip = cell(good, "q7b-answer")["source"].replace("> eps", ">= eps")
    hand_in(sent, "002.ipynb", edited(folder / "key/002.ipynb", q1="q1 = 7", q6d="", q7b=slip))
    hand_in(sent, "003.ipynb", good)
    (sent / "004.ipynb").write_text("{")
    said = run(teach, "mark", "hw", "sent", cwd=tmp_path)

    right, own = answers(folder, "001"), answers(folder, "003")
    full = dict.fromkeys(right, 1) | {"q7a": 4, "q7b": 6, "q9a": 4, "q9b": 6}
    expected = {
        "001": full,
        "002": full | {"q1": 0, "q6d": 0, "q7b": 4},
        "003": full | {c: credit(f"{x:.12g}", str(own[c]), 0) for c, x in right.items()},
        "004": {},
        "005": {},
    }

    def marks(row):
        return {c: float(x) for c, x in row.items() if x and c not in ("id", "name")}

    rows = table(folder)
    totalled = {id: its and its | {"total": sum(its.values())} for id, its in expected.items()}
    assert {id: marks(row) for id, row in rows.items()} == totalled
    assert totalled["003"]["total"] < totalled["001"]["total"] - 3
    assert rows["001"]["name"] == "Zoë Good" and len(list(folder.glob("feedback/*.html"))) == 5
    for note in ("Bo Copy (003): copied?", "Cy Broke (004): broken", "Di Gone (005): missing"):
        assert note in said

    rows["001"]["q6d"] = "3"
    save_table(folder, rows.values())
    run(teach, "mark", "hw", sent / "004.ipynb", cwd=tmp_path)
    assert marks(table(folder)["001"]) == full | {"q6d": 3, "total": sum(full.values()) + 3}
