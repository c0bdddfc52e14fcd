"""An instructor's pages are converted, or refused with their place."""

import pytest

from aal_lib.course import myst
from aal_lib.course.sources import SourceError
from tests.course.small import convert

PICTURE = {"book/art/cat.png": b"cat"}
CAT = '<img src="data:image/png;base64,Y2F0"'


def text(notebook):
    return "\n\n".join(cell["source"] for cell in notebook["cells"])


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (
            "```{image} art/cat.png\n:alt: A cat\n:width: 80px\n```",
            f'{CAT} alt="A cat" width="80">',
        ),
        ("![A cat](/book/art/cat.png)", f'{CAT} alt="A cat">'),
        (
            "```{figure} art/cat.png\n---\nname: cat\n---\nA $c$.\n```\n{numref}`Cat %s <cat>`",
            f'{CAT} alt="">\n\n**Figure 1.1.** A $c$.\n\n[Cat 1.1](#cell-id=cell-1)',
        ),
        (
            "```{math}\n:label: sum\na + b % why\n= c\n```\n{eq}`sum`",
            "$$a + b = c \\tag{1.1}$$\n\n[(1.1)](#cell-id=cell-1)",
        ),
        ("\\begin{align*}\na &> b\n\\end{align*}", "$$\\begin{align*} a &> b \\end{align*}$$"),
        ("```{code-block} python\nx = '{ref}`y`'\n```", "````python\nx = '{ref}`y`'\n````"),
        (
            "```{list-table} Sizes\n:header-rows: 1\n"
            "* - a\n  - b\n* - $|Q|$\n  - two\n    lines\n```",
            "**Table 1.1.** Sizes\n\n| a | b |\n| --- | --- |\n| $\\|Q\\|$ | two lines |",
        ),
        ("```{note} Mind\nthe gap.\n```", "> **Note**\n> \n> Mind\n> the gap."),
        ("1. ```{tip}\n   Ask.\n   ```", "1. > **Tip**\n   > \n   > Ask."),
        (
            "{math}`x` {kbd}`<` {doc}`index` [Go](index.md)",
            "$x$ <kbd>&lt;</kbd> [Start](index.ipynb) [Go](index.ipynb)",
        ),
        (
            "$[a, b](x)$ `[a](b)` [c](https://example.org)",
            "$[a, b](x)$ `[a](b)` [c](https://example.org)",
        ),
    ],
)
def test_it_is_converted(source, shown):
    assert f"\n\n{shown}\n\n" in text(convert(source, files=PICTURE)["one.ipynb"])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("```{tab-set}\nx\n```", "{tab-set}"),
        ("````{note}\n```{raw} html\nx\n```\n````", "{raw}"),
        ("```{eval-rst}\n.. note:: x\n```", "reStructuredText"),
        ("```{figure} dog.png\n```", "dog.png"),
        ("```{list-table}\n* - a\n  - b\n* - c\n```", "{list-table}"),
        ("{download}`x.pdf`", "{download}"),
        ("A claim.[^why]", "footnote"),
        ("term\n: meaning", "definition list"),
        ("\\begin{align}\na &= b\n\\end{align}", "numbered"),
    ],
)
def test_it_is_refused_with_its_place(source, cause):
    with pytest.raises(SourceError, match=r"^book/one\.ipynb, cell 3: ") as refusal:
        convert("Fine.", source)
    assert cause in str(refusal.value)


def test_a_reference_that_leads_nowhere_is_reported_once():
    heard = []
    convert("{ref}`gone` and [notes](notes.pdf)", warn=heard.append)
    assert heard == [
        f"book/one.ipynb, cell 2: nothing has the label {x}" for x in ("gone", "notes.pdf")
    ]


CONTENTS = """
root: book/index.md
defaults: {numbered: 1}
parts:
- caption: Course
  chapters:
  - file: book/one.ipynb
    sections: [{file: book/under.md}, {url: "https://example.org", title: Forum}]
  - glob: book/week*
- caption: Appendix
  chapters: [{file: book/A-last}]
"""
LEMMA = "```{prf:lemma}\nTrue.\n```"


def test_the_contents_give_the_pages_and_numbers_of_the_site():
    names = ["under", "week2", "week1", "A-last"]
    files = {f"book/{n}.md": f"---\norphan: no\n---\n# {n}\n{LEMMA}".encode() for n in names}
    written = convert(LEMMA, toc=CONTENTS, files=files)
    pages = {
        "one": "1. One",
        "under": "under",
        "week1": "2. week1",
        "week2": "3. week2",
        "A-last": "A. A-last",
    }
    for (name, title), number in zip(
        pages.items(), ["1.1", "1.2", "2.1", "3.1", "A.1"], strict=True
    ):
        assert text(written[f"{name}.ipynb"]).startswith(f"# {title}\n\n> **Lemma {number}**")
    assert "\n  - [under](under.ipynb)" in text(written["index.ipynb"])
    assert "[Forum](https://example.org)" in text(written["index.ipynb"])


@pytest.mark.parametrize("entry", ["book/absent", "book/old/one"])
def test_a_missing_page_or_a_second_of_one_name_is_refused(entry):
    toc = f"root: book/index\nchapters: [{{file: book/one}}, {{file: {entry}}}]"
    with pytest.raises(SourceError, match=rf"_toc\.yml: .*{entry}"):
        convert(toc=toc, files={"book/old/one.md": b"# Old"})


def test_optional_parts_are_marked_at_both_ends():
    section = "## A\n```{optional} More.\n```\nx\n### B\ny\n## C"
    passage = f"````{{optional}} Why.\n{LEMMA}\n````\nz"
    cells = [cell["source"][:12] for cell in convert(section, passage)["one.ipynb"]["cells"]]
    start, end = "▸ **Optional", "◂ *The optio"
    assert cells[1:-1] == [
        "## A",
        start,
        "x",
        "### B",
        "y",
        end,
        "## C",
        start,
        "> **Lemma 1.",
        end,
        "z",
    ]


def test_a_solution_is_removed_at_any_depth():
    source = "`````{optional} More.\nAsk.\n````{solution} ex\nSecret.\n````\n`````\nEnd."
    assert myst.without(("solution",), source) == "`````{optional} More.\nAsk.\n`````\nEnd."
