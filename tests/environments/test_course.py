"""The short road as a course of its own, built for real."""

import json
import re
import subprocess
import sys
from pathlib import Path

from bs4 import BeautifulSoup

from aal_lib.course import sources
from aal_lib.course.excerpt import places

ROOT = Path(__file__).parents[2]


def test_four_chapters_build_with_no_warning_under_the_numbers_of_the_book(tmp_path):
    subprocess.run([sys.executable, "-m", "aal_lib", tmp_path, "--chapters", *"3567"], check=True)
    if (ROOT / "_build/runtime").is_dir():  # saves a download
        (tmp_path / "_build").mkdir()
        (tmp_path / "_build/runtime").symlink_to(ROOT / "_build/runtime")
    line = [Path(sys.executable).with_name("jupyter-book"), "build", "--all", "-W", "-n", tmp_path]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    check(tmp_path / "_build/html")


def check(site):
    book = sources.read()
    names = {k: v.name for page in sources.pages(book) for k, v in places(page, book).items()}
    shown = {}
    for path in [*site.glob("book/0[1-9]*.html"), site / "book/quoted.html"]:
        page = BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for box in page.select("div.proof[id], div.exercise[id], figure[id], div.math[id]"):
            number = box.select_one(".caption-number, .eqno").get_text().strip("# ")
            shown[box["id"].removeprefix("equation-")] = number
    assert len(shown) > 60 and {"lem-sauer", "eq-vc-size", "paper-theorem-7"} < shown.keys()
    assert shown == {label: names[label] for label in shown}
    tasks = json.loads(re.search(r"\[\{.*\]", (site / "_static/tasks.js").read_text("utf-8"))[0])
    assert [chapter["title"][:2] for chapter in tasks] == ["3.", "5.", "6.", "7."]
