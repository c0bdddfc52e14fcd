"""Answering exercises in the book that `make html` built, served as `make serve` serves it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from aal_lib.exercises._core import book_checkers

ROOT = Path(__file__).parents[2]
SITE = Path(os.environ.get("AAL_SITE", ROOT / "_build" / "html"))
CIRCLE, SPLITTING = "book/03-line-and-circle.html", "book/05-splitting.html"
# The whole of localStorage, after typing into three boxes of release 1.1.0.
RELEASED = json.loads(Path(__file__).with_name("stored_by_1.1.0.json").read_bytes())
HEAD = "def count_negatives(pool, oracle):\n"
BACK = "\b"
# Typesetting is most of the cost of opening a page.
NO_MATHS = """Object.defineProperty(window, "MathJax", { configurable: true, set(options) {
  const value = { ...options, startup: { typeset: false } };
  Object.defineProperty(window, "MathJax", { value, writable: true });
} })"""
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, i = 0; size >= 1; i++) {
    try { localStorage.setItem(i, "x".repeat(size)); } catch { size /= 2; }
  }
}"""
SCRIPT = "text/javascript"
ECHO = """onmessage = ({ data: { job } }) => postMessage(job.lab
  ? { reply: { moves: [], html: "" } }
  : job.code !== "loading"
  ? { reply: { state: job.code, message: "Words.", printed: "line\\n".repeat(50) } }
  : { loading: "Fetching Python…", share: 0.5 })"""
FORBID_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); }
})"""
# Typed key by key: the editor indents, and one Backspace takes a level back.
SEARCH = (
    f"{HEAD}a, b = 0, len(pool)\nwhile a < b:\nm = (a + b) // 2\n"
    f"a, b = (a, m) if oracle(pool[m]) else (m + 1, b)\n{BACK}return a"
)


@pytest.fixture(scope="module")
def book():
    command = [sys.executable, ROOT / "scripts" / "serve.py", SITE, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def loaded(browser, book):
    """One page whose Python is shared, since starting it takes seconds."""
    errors = []
    with browser.new_context() as context:
        page = tab(context, book + CIRCLE)
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors


@pytest.fixture
def profile(browser):
    """A browser of one reader's own."""
    with browser.new_context() as context:
        yield context


def tab(context, address):
    expect.set_options(timeout=60_000)
    page = context.new_page()
    page.set_default_timeout(90_000)
    page.add_init_script(NO_MATHS)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(address)
    return page


class Box:
    def __init__(self, page, name="count_negatives"):
        self.editor = page.get_by_role("textbox", name=f"Your code for {name}")
        self.box = page.locator(".answer").filter(has=self.editor)
        self.status, self.printed = self.box.get_by_role("status"), self.box.get_by_role("log")

    def button(self, name):
        return self.box.get_by_role("button", name=name, exact=True)

    def verdict(self):
        expect(self.button("Stop")).to_be_hidden(timeout=180_000)
        return " ".join(self.status.inner_text().split())

    def check(self, code):
        self.editor.fill(code)
        self.button("Check").click()
        return self.verdict()

    def download(self, button, folder):
        with self.box.page.expect_download() as download:
            self.button(button).click()
        download.value.save_as(saved := folder / download.value.suggested_filename)
        return saved

    def load(self, content):
        said = self.box.locator(".work-said")
        said.evaluate("(said) => said.replaceChildren()")
        with self.box.page.expect_file_chooser() as chooser:
            self.button("Load saved work").click()
        chooser.value.set_files({"name": "w.json", "mimeType": "text/plain", "buffer": content})
        expect(said).not_to_be_empty()
        return said.inner_text()


def type_in(page, keys):
    page.keyboard.press("ControlOrMeta+a")
    for place, part in enumerate(keys.split(BACK)):
        if place:
            page.keyboard.press("Backspace")
        page.keyboard.type(part)


def test_python_loads_on_first_need_with_progress_and_again_after_a_failure(profile, book):
    page, fetched = tab(profile, "about:blank"), []
    page.on("request", lambda request: fetched.append(request.url))
    page.route("**/manifest.json", lambda route: route.fulfill(status=503), times=1)
    page.goto(book + SPLITTING)
    box, code = Box(page, "best_rho"), "def best_rho(shares, weights, tau):\n    return 2"
    assert fetched and not [url for url in fetched if "_python/" in url]
    assert "Python did not load" in box.check(code)
    box.button("Check").click()
    expect(box.box.get_by_role("progressbar")).to_be_visible(timeout=60_000)
    assert box.verdict().startswith("Not yet.")
    expect(box.box.get_by_role("progressbar")).to_be_hidden()

    assert "NameError" in box.check("unknown")
    assert sum(url.endswith(".wasm") for url in fetched) == 1
    assert sum(file.stat().st_size for file in (SITE / "_python").iterdir()) < 25e6
    page.reload()
    expect(box.editor).to_have_value("unknown")


def test_every_printed_solution_passes_and_a_wrong_answer_fails(loaded, book):
    run = "([at, job]) => pagePython(at, job, () => {}, new AbortController().signal)"
    found = []
    for path in sorted(SITE.glob("book/*.html")):
        if "data-start=" not in (html := path.read_text(encoding="utf-8")):
            continue
        assert "run this cell again" not in html
        page = BeautifulSoup(html, "html.parser")
        for box in page.select(".answer[data-name]"):
            found.append(name := box["data-name"])
            (solution,) = [p.text for p in page.select(".solution pre") if f"def {name}(" in p.text]
            wrong = box["data-start"].replace("raise NotImplementedError", "return 0")
            trials = {"not attempted": box["data-start"], "failed": wrong, "passed": solution}
            for state, code in trials.items():
                job = {"name": name, "code": code, "given": box["data-given"], "earlier": {}}
                reply = loaded.evaluate(run, [f"{book}_python/", job])["reply"]
                assert reply["state"] == state, (name, reply)
    assert sorted(found) == sorted(book_checkers())


def test_errors_have_their_line_and_output_stays_text(loaded):
    box, markup = Box(loaded), "<img src=x><b>$x$</b>"
    said = box.check(f"print('first')\n{HEAD}    print({markup!r})\n    raise KeyError({markup!r})")
    assert f"KeyError: '{markup}' That was at line 4, in count_negatives" in said
    assert box.printed.inner_text().split("\n")[::2] == ["first", markup]
    assert box.box.locator("img, mjx-container").count() == 0
    assert re.search("SyntaxError.* line 2", box.check(f"{HEAD}    return (1"))
    expect(box.printed).to_be_hidden()
    assert "RecursionError" in box.check(f"{HEAD}    return count_negatives(pool, oracle)")
    assert "This page has numpy" in box.check("import scipy")
    assert "NameError: name 'm'" in box.check(f"{HEAD}    return pool[m]")
    assert "nobody types here" in box.check("input()")
    assert "ends the whole program" in box.check("exit()")
    box.check("help(len)")
    assert "number of items" in box.printed.inner_text()
    assert "on Booleans" in box.check(f"{HEAD}    return ((pool > 0) + (pool > 0)).sum()")


def test_what_passes_in_the_page_passes_when_downloaded(loaded, tmp_path):
    def downloaded():
        saved = box.download("Download", tmp_path)
        assert saved.name == "find_positive.py"
        return subprocess.run([sys.executable, saved], capture_output=True, text=True)

    first, box = Box(loaded), Box(loaded, "find_positive")
    assert re.search("imported for you: np, aal, check.* ceil", box.box.text_content())
    code = loaded.locator(".solution pre").filter(has_text="def find_positive(").text_content()
    first.editor.fill("def helper(x):\n    return ceil(x) + math.comb(2, 1) + np.ones(1)")
    future = "from __future__ import annotations\n"
    assert box.check(f"{future}check = helper(0.5)\n{code}").startswith("Passed.")
    ran = downloaded()
    assert ran.returncode == 0 and "find_positive: passed" in ran.stdout, ran.stderr

    first.editor.fill("x = 1\noracle = 2\ndef unfinished(:")
    assert box.check(code).startswith("Passed.") and downloaded().returncode == 0
    assert box.check("def find_positive(oracle):\n    return 0").startswith("Not yet.")
    ran = downloaded()
    assert ran.returncode == 1 and "find_positive: failed" in ran.stdout


def test_by_keyboard_alone_and_offline_then_reset(loaded):
    box, press = Box(loaded), loaded.keyboard.press
    box.check("")
    box.button("Check").focus()
    press("Shift+Tab")
    press("Tab")  # someone who is only passing is not trapped
    expect(box.button("Check")).to_be_focused()
    press("Shift+Tab")
    type_in(loaded, SEARCH)
    typed = box.editor.input_value()
    press("Shift+Tab")
    assert box.editor.input_value().endswith("\nreturn a")
    press("Home")
    press("Tab")
    assert box.editor.input_value() == typed
    loaded.context.set_offline(True)
    press("Control+Enter")
    said = box.verdict()
    loaded.context.set_offline(False)
    assert said.startswith("Passed.")
    press("Escape")
    press("Tab")
    expect(box.button("Check")).to_be_focused()

    box.button("Reset").press("Enter")
    expect(box.editor).to_have_value(re.compile("NotImplementedError"))
    assert box.verdict() == ""
    box.button("Undo reset").press("Enter")
    expect(box.editor).to_have_value(typed)


def test_an_endless_loop_is_stopped_and_the_page_lives(loaded):
    box = Box(loaded)
    said = box.check(f"{HEAD}    while True: print('again')")
    assert re.search(r"pool = \[.*did not finish.*line 2", said)
    assert box.printed.inner_text().split("\n")[1:7] == ["again"] * 5 + ["… and more"]

    # This loop never comes back to Python, so only the page can end it.
    box.editor.fill(f"import itertools\n{HEAD}    return all(itertools.repeat(1))")
    box.button("Check").click()
    Box(loaded, "find_positive").editor.fill("# typed meanwhile")
    expect(box.button("Stop")).to_be_visible()
    assert re.search(r"pool = \[.*did not finish, and was stopped", box.verdict())

    box.button("Check").click()
    box.button("Stop").click()
    assert box.verdict() == "Stopped."
    assert "expected 1, but it returned 0" in box.check(f"{HEAD}    return 0")


def test_a_box_in_use_is_accessible(profile, book, violations):
    profile.add_init_script(FORBID_STORAGE)
    page = tab(profile, book + SPLITTING)
    # Each box in another state, with a stand-in for Python that replies with the text it is given.
    page.route("**/python-worker.js", lambda route: route.fulfill(body=ECHO, content_type=SCRIPT))
    passed, failed = Box(page, "share_split"), Box(page, "best_rho")
    assert passed.check("passed").startswith("Passed.")
    assert failed.check("failed").startswith("Not yet.")
    work = {"format": "aal-work", "version": 1, "work": {"answer/best_rho": [{"text": "other"}]}}
    assert "Both versions" in failed.load(json.dumps(work).encode())
    passed.box.locator("summary").click()
    assert not violations(page, within=".answer")
    passed.editor.fill("loading")
    passed.button("Check").click()
    expect(passed.box.get_by_role("progressbar")).to_be_visible()
    assert not violations(page, within=".answer")


def test_two_tabs_show_one_answer_and_a_tab_that_missed_a_change_destroys_nothing(profile, book):
    one, two = (Box(tab(profile, book + CIRCLE)) for _ in range(2))
    one.editor.fill("# good")
    expect(two.editor).to_have_value("# good")
    two.editor.press("End")
    two.editor.press(" ")
    expect(one.editor).to_have_value("# good ")
    expect(one.button("Show the other")).to_be_hidden()

    # A tab is told nothing of its own writing, as if it had slept through another's.
    unheard = """() => {
      const key = Object.keys(localStorage).find((key) => key.includes("count_negatives"));
      localStorage[key] = localStorage[key].replace("good", "better");
    }"""
    two.box.evaluate(unheard)
    two.editor.press("!")
    two.button("Show the other").click()
    expect(one.editor).to_have_value("# better ")
    two.button("Keep only this one").click()
    expect(one.button("Show the other")).to_be_hidden()
    two.button("Reset").click()
    two.box.page.reload()
    expect(two.editor).to_have_value(re.compile("NotImplementedError"))


def test_a_page_from_the_back_forward_cache_shows_the_newer_answer(browser, book):
    with browser.browser_type.launch(
        executable_path=shutil.which("chromium"),
        ignore_default_args=["--disable-back-forward-cache"],
    ) as caching:
        page = tab(caching.new_context(), book + CIRCLE)
        Box(page).editor.fill("# old")
        page.evaluate("""addEventListener("pageshow", ({ persisted }) => {
          const { value } = document.querySelector(".answer textarea");
          localStorage.shown = JSON.stringify([persisted, value]);
        })""")
        page.goto(f"{book}{CIRCLE}?again")
        other = tab(page.context, book + CIRCLE)
        Box(other).editor.fill("# new")
        expect(Box(page).editor).to_have_value("# new")
        page.evaluate("setTimeout(() => history.back())")  # Playwright cannot follow it there
        shown = other.wait_for_function("localStorage.shown").json_value()
        assert json.loads(shown) == [True, "# new"]


@pytest.mark.parametrize("storage", ["full", "forbidden"])
def test_without_storage_work_is_kept_and_the_page_says_so(profile, book, storage, tmp_path):
    if storage == "forbidden":
        profile.add_init_script(FORBID_STORAGE)
    page = tab(profile, book + CIRCLE)
    box = Box(page)
    if storage == "full":
        box.editor.fill("# short")
        page.evaluate(FILL_STORAGE)
    box.editor.fill(code := "# longer than there is room for")
    page.reload()
    page.goto(book + "book/running.html")
    page.go_back()
    expect(box.editor).to_have_value(code)
    expect(box.box).to_contain_text("storage is full or forbidden")
    expect(box.button("Show the other")).to_be_hidden()
    assert code in box.download("Save all my work", tmp_path).read_text(encoding="utf-8")


def test_what_release_1_1_stored_appears_wherever_its_exercise_now_is(profile, book):
    (cover,) = [text for key, text in RELEASED.items() if key.endswith("greedy_cover")]
    (table,) = [text for key, text in RELEASED.items() if key.endswith("0 0 0 0")]
    others = {
        "answer /book/01-random-labels.html share_split": "# it has moved",
        "answer /another/book/05-splitting.html best_rho": "# another book's",
    }
    page = tab(profile, book + "book/running.html")
    page.evaluate("(items) => void Object.assign(localStorage, items)", RELEASED | others)
    page.goto(book + SPLITTING)
    expect(page.locator(".lab[data-lab*=Opponent] textarea")).to_have_value(table)
    expect(Box(page, "share_split").editor).to_have_value("# it has moved")
    box = Box(page, "best_rho")
    expect(box.editor).to_have_value(RELEASED["answer /book/05-splitting.html best_rho"])
    expect(box.button("Show the other")).to_be_hidden()
    box.button("Reset").click()
    page.reload()
    expect(box.editor).to_have_value(re.compile("NotImplementedError"))
    assert "# another book's" in page.evaluate("Object.values(localStorage)")
    (now,) = [p for p in SITE.glob("book/*.html") if b'data-name="greedy_cover"' in p.read_bytes()]
    page.goto(f"{book}book/{now.name}")
    expect(Box(page, "greedy_cover").editor).to_have_value(cover)


def test_two_books_on_one_origin_do_not_mix(profile, book):
    def second(route):
        route.fulfill(path=SITE / route.request.url.partition("/second/")[2].partition("?")[0])

    profile.route("**/second/**", second)
    Box(tab(profile, book + CIRCLE)).editor.fill("# the first book's")
    box = Box(tab(profile, f"{book}second/{CIRCLE}"))
    expect(box.editor).to_have_value(re.compile("NotImplementedError"))


def test_work_moves_to_another_browser_in_one_file(profile, visit, book, disk, tmp_path):
    page = tab(profile, disk + SPLITTING)
    page.locator(".lab[data-lab*=Opponent] textarea").fill("01\n11")
    page.goto(disk + CIRCLE)
    box = Box(page)
    assert "make serve" in box.check("# ρ, from home")
    assert box.box.get_by_role("link", name="notebook").get_attribute("href") == "running.html"
    saved = box.download("Save all my work", tmp_path).read_bytes()
    assert json.loads(saved)["work"]["answer/count_negatives"] == [{"text": "# ρ, from home"}]

    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    page = visit(book, CIRCLE, **phone)
    box = Box(page)
    box.editor.fill("# on the bus")
    for content, words in {
        b"": "not a file of work",
        b'{"cells": []}': "not a file of work",
        saved[:-20]: "cut short",
        saved.replace(b'"version": 1', b'"version": 2'): "newer edition",
    }.items():
        assert re.match(f"Nothing was loaded from w.json. .*{words}", box.load(content))
    assert re.match("Loaded 1 piece.*Both versions are kept", box.load(saved))
    assert box.load(saved) == "This browser already had 2 pieces of work."
    expect(box.editor).to_have_value("# on the bus")
    box.button("Show the other").tap()
    expect(box.editor).to_have_value("# ρ, from home")

    for button in box.box.get_by_role("button").all():
        place = button.bounding_box()
        assert place["height"] >= 44 and place["x"] + place["width"] <= 390
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.emulate_media(media="print")
    assert page.locator(".answer").first.inner_text().strip() == "# ρ, from home"
