"""The decks, as a lecturer shows and prints them."""

import re
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.labs import reach_the_goal

DECKS = sorted(path.stem for path in (Path(__file__).parents[2] / "book" / "slides").glob("*.md"))
MODEL = "two-weeks-2-splitting"
PROJECTOR = {"width": 1024, "height": 768}  # so that each slide is scaled
# What is wrong with the slide on view, once all its steps are shown.
FLAWS = """() => {
  const slide = Reveal.getCurrentSlide(), words = slide.querySelector(".words"), flaws = [];
  while (Reveal.nextFragment());
  const box = (selector) => slide.querySelector(selector)?.getBoundingClientRect();
  const stage = box(".stage"), picture = box("img, .lab-panels, .aal-field");
  const texts = document.createTreeWalker(words, NodeFilter.SHOW_TEXT), range = new Range();
  const wordless = [...words.querySelectorAll("mjx-math, input")];
  const boxes = wordless.map((e) => e.getBoundingClientRect());
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.closest("svg, .aal-field, .lab-bar, .lab-note")) continue;
    range.selectNode(texts.currentNode);
    if (texts.currentNode.data.trim()) boxes.push(...range.getClientRects());
  }
  const within = (a, b) => a.left > b.left - 4 && a.right < b.right + 4 && a.bottom < b.bottom + 4;
  const apart = (a, b) => a.left > b.right - 2 || a.top > b.bottom - 2;
  const shown = boxes.filter((b) => b.width);
  if (!shown.every((b) => within(b, stage))) flaws.push("words are cut off");
  if (picture && !(within(picture, stage) && picture.height > 100)) flaws.push("no picture");
  if (picture && !shown.every((b) => apart(b, picture))) flaws.push("words lie on the picture");
  if (words.querySelector("mjx-merror") || /\\\\[([]|\\$/.test(words.innerText)) flaws.push("TeX");
  if (stage.bottom > innerHeight || stage.right > innerWidth) flaws.push("it is off the screen");
  const size = parseFloat(getComputedStyle(words.querySelector(".lab-readout") ?? words).fontSize);
  if (size < (words.querySelector(".lab") ? 14 : 23)) flaws.push(`its type is ${size}px`);
  return flaws.map((flaw) => `${slide.querySelector("h1, h2").textContent}: ${flaw}`);
}"""


def show(visit, site, deck):
    page = visit(site, f"slides/{deck}.html", viewport=PROJECTOR)
    page.wait_for_selector(".reveal.ready")
    return page


def go_to(page, selector):
    page.locator(selector).first.evaluate(
        "e => Reveal.slide(Reveal.getIndices(e.closest('section')).h, 0, -1)"
    )
    return page.locator("section.present")


@pytest.mark.parametrize("deck", DECKS)
def test_every_slide_fits_with_no_network_and_prints_on_one_page(visit, disk, deck):
    page = show(visit, disk, deck)
    count = page.evaluate("Reveal.getTotalSlides()")
    flaws = [
        flaw for k in range(count) for flaw in page.evaluate(f"Reveal.slide({k}); ({FLAWS})()")
    ]
    assert flaws == [] and count > 20
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == count


@pytest.mark.parametrize(
    "deck", [pytest.param(d, marks=[pytest.mark.exhaustive] * (d != MODEL)) for d in DECKS]
)
def test_each_lab_reaches_its_goal_on_its_slide_and_still_fits(visit, served, deck):
    page = show(visit, served, deck)
    names = [lab.evaluate("e => e.closest('figure').id") for lab in page.locator(".lab").all()]
    assert names
    for name in names:
        reach_the_goal(go_to(page, f"#{name}").locator(".lab"))
        assert page.evaluate(FLAWS) == []


def test_a_proof_and_a_verdict_wait_for_a_click(visit, disk):
    page = show(visit, disk, MODEL)
    steps = go_to(page, ".steps").locator(".step")
    for shown in range(steps.count()):
        expect(steps.nth(shown)).to_be_hidden()
        page.keyboard.press("Space")
        expect(steps.nth(shown)).to_be_visible()
    verdict = go_to(page, ".vote").locator(".verdict")
    expect(verdict).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(verdict).to_be_visible()


def test_a_clicker_turns_the_page_after_a_slider_was_moved(visit, disk):
    page = show(visit, disk, MODEL)
    slide = go_to(page, ".explorer")
    before, place = (
        slide.locator("img").get_attribute("src"),
        page.evaluate("Reveal.getIndices().h"),
    )
    slide.get_by_role("slider").first.press("End")
    assert slide.locator("img").get_attribute("src") != before
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == place + 1


def test_the_speakers_window_has_notes_with_minutes_and_formulas(visit, served):
    page = show(visit, served, MODEL)
    go_to(page, "aside mjx-container")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text(re.compile(r"Minutes \d+ to \d+"))
    expect(notes.locator("math").first).to_be_visible()


def test_a_slide_that_an_instructor_overfills_is_shrunk(visit, served, built):
    html = (built / "slides" / f"{MODEL}.html").read_text(encoding="utf-8")
    more = '<p class="fragment">More words.</p>' * 20
    page = visit(served, "NOTICES.txt")
    body = html.replace('<div class="words">', f'<div class="words">{more}', 1)
    page.route("**/own.html", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.goto(f"{served}slides/own.html")
    page.wait_for_selector(".reveal.ready")
    (flaw,) = page.evaluate(FLAWS)
    assert "its type is" in flaw


def test_the_instructors_page_leads_to_every_deck(built):
    page = (built / "book" / "instructors.html").read_text(encoding="utf-8")
    assert sorted(set(re.findall(r'href="\.\./slides/([\w-]+)\.html"', page))) == DECKS


def test_each_figure_downloads_under_its_own_name_as_a_drawing(built):
    with_pixels = set()
    for path in built.glob("book/*.html"):
        for figure in BeautifulSoup(path.read_text("utf-8"), "html.parser").select(
            "figure.picture"
        ):
            assert figure.select_one("a[download]")["href"] == f"../figures/{figure['id']}.svg"
            drawing = ET.parse(built / "figures" / f"{figure['id']}.svg")
            assert drawing.findall(".//{*}path")
            with_pixels |= {figure["id"]} if drawing.findall(".//{*}image") else set()
    digits = {"fig-digit-pile", "fig-digit-queries", "fig-suspects", "fig-tired-answers"}
    assert with_pixels == digits | {"fig-interval-cost"}  # its colour bar
