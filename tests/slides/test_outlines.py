"""From an outline to a deck, on a tiny site, and the shape of the book's own outlines."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from aal_lib.course import selection, sources
from aal_lib.course.slides import outline
from aal_lib.course.slides.votes import vote
from aal_lib.course.teach import main
from aal_lib.exercises.questions import Choice, Number, bank

OUTLINES = sorted((Path(__file__).parents[2] / "book" / "slides").glob("*.md"))
PAGE = r"""<article><section id="top"><h1>Edges</h1>
<div class="proof lemma admonition" id="lem-a"><p class="admonition-title">
<span class="caption-number">Lemma 5.1 </span> (Halves)</p><section><p>Let it be
<a class="internal" href="#top">long</a>. Then it is cut.</p></section></div>
<div class="proof-text" id="proof-1"><p><em class="proof-heading">Proof.</em> Take
<span class="unbroken"><span class="math">\(x. Y\)</span>.</span> By Hsu et al. We have</p>
<div class="math" id="equation-eq-a"><span class="eqno">(5.1)</span>\[a &lt; b,\]</div>
<p>which is small. <strong>Last step.</strong> It ends. <span class="math">\(\square\)</span></p>
</div><div class="proof definition admonition" id="def-b"><section><p>No proof.</p></section></div>
<figure id="fig-c"><a href="c.webp"><img src="c.webp"></a><figcaption>
<span class="caption-number">Figure 5.2</span> Its caption.
<a download href="../figures/fig-c.svg"></a></figcaption></figure></section></article>"""


@pytest.fixture
def deck(tmp_path):
    for name, text in {"book/05.html": PAGE, "_static/slides.js": ""}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)

    def build(text):
        (tmp_path / "mine.md").write_bytes(f"\ufeff# Mine\r\n\r\n## One\r\n{text}".encode())
        main(["slides", str(tmp_path / "mine.md"), "--site", str(tmp_path)])
        return BeautifulSoup((tmp_path / "slides/mine.html").read_text("utf-8"), "html.parser")

    return build


def texts(page, selector):
    return [" ".join(element.get_text().split()) for element in page.select(selector)]


def test_a_proof_is_cut_at_the_ends_of_its_sentences(deck):
    first = r"Take \(x. Y\)."
    second = r"By Hsu et al. We have (5.1)\[a < b,\] which is small."
    third = r"Last step. It ends. \(\square\)"
    assert texts(deck("@proof lem-a"), ".step.fragment") == [first, second, third]
    page = deck('@proof lem-a until "Hsu"\n## Two\n@proof lem-a from “Hsu” until "ends"')
    assert texts(page, ".step") == [first, second]
    assert texts(page, ".kicker") == ["Proof of Lemma 5.1", "Proof of Lemma 5.1, continued"]


def test_statements_figures_and_numbers_come_from_the_book(deck):
    page = deck(
        '@show lem-a\n@show fig-c\n{ref}`eq-a`, {ref}`top`\n## Two\n@show lem-a from "Then"'
    )
    assert texts(page, ".content") == ["Let it be long. Then it is cut.", "Then it is cut."]
    assert texts(page, ".admonition-title")[1] == "Lemma 5.1 (Halves), in part"
    assert texts(page, ".words a") == ["long", "(5.1)", "Edges"]
    assert page.select_one(".words a")["href"] == "../book/05.html#top"
    assert page.img["src"] == "../figures/fig-c.svg" and "Its caption" in texts(page, "aside")[1]
    assert len(page.select("section")) == 3  # any other would be a slide too


def test_own_words_stay_text_and_notes_keep_the_time(deck):
    page = deck(
        "<script>x</script>\n\n1. A\n2. B\n@pause\nC\nNotes (2.5 min): D\n## Two\nNotes (1 min):"
    )
    assert texts(page, "main script") == [] and texts(page, ".fragment") == ["A", "B", "C"]
    assert texts(page, "aside") == ["", "Minutes 0 to 2.5.D", "Minutes 2.5 to 3.5."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@show lem-aa", "line 3: nothing in this site has the label lem-aa. Is it lem-a"),
        ("@show top", "is not a statement"),
        ("@proof def-b", "no proof under def-b"),
        ('@proof lem-a from "Suppose"', '0 of these steps hold "Suppose"'),
        ("@vote nothing", "no question is called nothing"),
        ("@shwo lem-a", "line 4: @shwo lem-a is none of"),
        ("Note (3 minutes): secret", "begin notes with"),
        ("Notes: x\n@show lem-a", "above the slide's notes"),
        ("@show fig-c\n@show fig-c", "room for one picture"),
        ("![A photo](absent.png)", "absent.png is no picture"),
        ("{cite}`x`", "no role"),
    ],
)
def test_a_fault_is_named_with_its_line(deck, text, cause):
    with pytest.raises(SystemExit, match=rf"mine\.md, .*{cause}"):
        deck(text)


@pytest.mark.parametrize("name", bank.makers())
def test_the_letter_that_a_vote_reveals_is_the_right_option(name):
    question = bank.case(name, 0)
    ballot = vote(question)
    if not ballot.options:
        assert question.judge(ballot.answer.rstrip("."))[0]
        return
    chosen = [ballot.options[ord(k) - 65] for k in re.findall(r"\b[A-Z]\b", ballot.answer)]
    if isinstance(question, Choice | Number):
        assert [option for option in ballot.options if question.judge(option)[0]] == chosen
    else:
        assert question.judge(chosen)[0]


@pytest.mark.parametrize("path", OUTLINES, ids=lambda path: path.stem)
def test_each_outline_is_a_timed_lecture_with_votes_and_a_proof(path):
    slides = outline.parse(path.read_text(encoding="utf-8"))
    verbs = [cue.verb for slide in slides for cue in slide.body if isinstance(cue, outline.Cue)]
    assert all(slide.notes and slide.minutes for slide in slides)
    assert 74 <= sum(slide.minutes for slide in slides) <= 78
    assert verbs.count("vote") >= 2 and "proof" in verbs


def test_a_course_of_the_four_central_chapters_keeps_the_two_short_plans():
    course = selection.fitted(selection.course(sources.read(), list("3567"), solutions=False), {})
    short = [path for path in OUTLINES if not path.stem.startswith("paper")]
    assert len(short) == 5 and {f"book/slides/{path.name}" for path in short} < course.keys()
    assert "book/slides/paper-7-the-sphere.md" not in course
