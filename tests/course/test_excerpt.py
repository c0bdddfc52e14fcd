"""A course of some chapters: which they are, and what becomes of references to the others."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from aal_lib.course import myst, selection, sources
from aal_lib.course.notebooks import edition
from aal_lib.course.sources import SourceError
from tests.course.small import fail
from tests.course.tiny import BOOK

ROOT = Path(__file__).parents[2]
OFFERED = [*map(str, range(1, 18)), "A"]
MINE = b"""# Mine

By {prf:ref}`lem-oil`.

```{prf:lemma}
:label: lem-mine
Mine.
```

```{prf:proof} lem-unused
It is plain.
```
"""
RECALL = (
    "Recall Chapter 1 (not in this course), “Ratios” (Chapter 1, not in this course), "
    "Chapter 2 (not in this course) and the oil (not in this course).\n"
    "The teeth are counted (Table 1.1, not in this course) in Exercise 1.1 (not in this course)."
)


def read(files):
    """The Markdown of each notebook."""
    return {
        name.removesuffix(".ipynb"): "\n\n".join(
            cell["source"] for cell in json.loads(its)["cells"] if cell["cell_type"] == "markdown"
        )
        for name, its in edition(files, fail).items()
    }


def with_my_chapter(files, name="20-mine"):
    toc = sources.contents(files)
    toc["parts"][0]["chapters"].insert(0, {"file": f"book/{name}"})
    return files | {"_toc.yml": yaml.dump(toc).encode(), f"book/{name}.md": MINE}


@pytest.mark.parametrize(
    "words", ["3 5 6 7 A", "a 7 03 5 6 6", "3,5,6,7,A", "3, 5-7, A", "3;5 – 07 a", "A 3 5-6 6-7"]
)
def test_chapters_are_named_as_people_type_them(words):
    assert selection.chosen(words.split(), OFFERED) == ["3", "5", "6", "7", "A"]


@pytest.mark.parametrize(
    "word", ["0", "18", "B", "3.5", "7-5", "5-", "-3", "1-2-3", "five", "", ","]
)
def test_a_word_that_names_no_chapter_is_refused(word):
    with pytest.raises(SourceError, match=f"'{word}' names no chapter. Choose from 1 2 "):
        selection.chosen([word], OFFERED)


def test_all_the_chapters_are_the_book_itself():
    assert selection.course(BOOK, selection.chosen(["all"], ["1", "2", "3", "A"]), True) == BOOK
    pages = read(BOOK | {"book/20-draft.ipynb": b"broken", "book/01-cogs-Copy1.md": b"# Copy"})
    assert pages == read(BOOK) and "## Routes" in pages["00-welcome"]


def test_a_reference_to_what_is_left_out_reads_as_words():
    pages = read(selection.course(BOOK, ["3"], True))
    assert pages["03-clocks"].startswith(f"# 3. Clocks\n\n{RECALL}")
    assert "**Theorem 3.1 (Ticking)**" in pages["03-clocks"]
    assert "```text\n{ref}`ch-cogs`\n```" in pages["03-clocks"]
    assert "Lemma 1.2 (not in this course) and [Definition 1.1](quoted" in pages["notation"]


def test_what_is_cited_is_quoted_with_what_it_cites():
    pages = read(selection.course(BOOK, ["3"], True))
    assert re.search(r"By \[Theorem 1.3\]\(quoted\S+ and \[\(1.2\)\]\(quoted", pages["03-clocks"])
    quoted = pages["quoted"]
    assert re.findall(r"\*\*(\w+ [\d.]+)", quoted) == ["Definition 1.1", "Theorem 1.3"]
    assert "at the ratio\n\n$$r = a / b , \\tag{1.1}$$\n\nwhere $a$ counts teeth." in quoted
    assert r"\tag{1.2}" in quoted and "Exercise 1.1 (not in this course) shows" in quoted
    assert "That is all" not in quoted and "Turn them" not in quoted
    assert "Theorem 3.1" in pages["results"] and "Theorem 1.3" not in pages["results"]


def test_the_first_page_describes_the_course():
    welcome = read(selection.course(BOOK, ["2", "3"], True))["00-welcome"]
    assert "Routes" not in welcome and "- [Chapter 2: Wheels](02-wheels.ipynb)" in welcome
    assert "Chapter 2 builds on Chapter 1, which is not in this course." in welcome


def test_the_address_of_a_public_book_becomes_that_of_the_whole():
    config = BOOK["_config.yml"].replace(b'""', b"https://example.org/b/", 1)
    files = selection.course(BOOK | {"_config.yml": config}, ["3"], True)
    assert sources.address(files, "book_address") == ""
    text = read(files)["03-clocks"]
    assert "[Chapter 1](https://example.org/b/book/01-cogs.html#ch-cogs) (not in this" in text
    assert "[Chapter 2](https://example.org/b/book/02-wheels.html) (not in this" in text


@pytest.mark.parametrize(("name", "number"), [("20-mine", 20), ("mine", 4), ("01-mine", 1)])
def test_an_instructors_chapter_moves_no_number(name, number):
    stray = {"book/A-oil-Copy1.md": BOOK["book/A-oil.md"].replace(b"helps", b"harms")}
    pages = read(with_my_chapter(selection.course(BOOK, ["3"], True), name) | stray)
    assert "It helps" in pages["quoted"]
    assert pages[name].startswith(f"# {number}. Mine") and f"**Lemma {number}.1**" in pages[name]
    assert pages["03-clocks"].startswith("# 3. Clocks")
    assert pages["quoted"].count("**Lemma A.1 (Oil)**") == 1
    assert "**Proof of [Lemma 1.2](quoted" in pages[name]


def test_contents_that_were_cut_by_hand_need_no_page_of_quotations():
    toc = BOOK["_toc.yml"].replace(b"{file: book/01-cogs}", b"")
    assert "By Theorem 1.3 (not in this course) and" in read(BOOK | {"_toc.yml": toc})["03-clocks"]


def test_only_references_change_in_the_real_book():
    for page in sources.pages(sources.read()):
        assert [myst.spans(text, lambda span: span[0]) for text in page.prose] == page.prose


def test_a_real_course_keeps_the_numbers_of_the_book():
    book = sources.read()
    whole, pages = read(book), read(selection.course(book, ["6", "11", "17", "A"], True))
    numbered = re.compile(r"\*\*\w+ \w+\.\d+[^*\n]*\*\*|\\tag\{[\w.]+\}|^# .*", re.MULTILINE)
    for name in pages.keys() - {"quoted", "glossary"}:
        assert numbered.findall(pages[name]) == numbered.findall(whole[name])
    quoted = numbered.findall(pages["quoted"])[1:]
    assert len(quoted) > 10 and {*quoted} < {*numbered.findall("\n".join(whole.values()))}
    assert "argument" not in pages and "label-your-table" in pages


def test_the_site_reads_as_the_notebooks_do(tmp_path):
    shutil.copytree(
        ROOT / "book", tmp_path / "book", ignore=shutil.ignore_patterns("*.ipynb", "*.md")
    )
    config = sources.config({"_config.yml": (ROOT / "_config.yml").read_bytes()})
    for name in ("answers", "labs"):  # they would download Python
        del config["sphinx"]["local_extensions"][name]
    files = with_my_chapter(selection.course(BOOK, ["3"], True))
    files = {name: its for name, its in files.items() if "/slides/" not in name}
    files |= {"_config.yml": yaml.dump(config).encode(), sources.BARE: b""}
    files["_build/html/book/01-cogs.html"] = b"From a build of the whole book"
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    line = [Path(sys.executable).with_name("jupyter-book"), "build", "--all", "-W", "-n", tmp_path]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    site = tmp_path / "_build/html"
    pages = {p.stem: re.sub("<.*?>", "", p.read_text("utf-8")) for p in site.glob("book/*.html")}
    for words in (
        RECALL,
        "3. Clocks",
        "20. Mine",
        "By Theorem 1.3 and (1.2)",
        "(3.1)#",
        "Exercise 3.1",
    ):
        assert words in pages["03-clocks"]
    boxes = re.findall(r"(?:Definition|Lemma|Theorem) [\w.]+(?= +\()|\([\d.]+\)#", pages["quoted"])
    assert boxes == ["Definition 1.1", "Lemma 1.2", "(1.1)#", "Theorem 1.3", "(1.2)#", "Lemma A.1"]
    assert "Lemma 20.1" in pages["results"] and "Theorem 1.3" not in pages["results"]
    assert "This course" in pages["00-welcome"] and "01-cogs" not in pages
    assert "Theorem 1.3" in (site / "_static/preview-index.js").read_text("utf-8")
    assert "Theorem 1.3 (Meshing)" in (site / "notebooks/quoted.ipynb").read_text("utf-8")
    assert [p for p in site.rglob("*") if p.is_file() and b"Use the key" in p.read_bytes()] == []
