"""The package as a reader gets it: from a wheel or a git URL, far from any checkout."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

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
