"""A smoke test in stock Firefox, through Marionette, the remote control that is built into it."""

import json
import shutil
import socket
import subprocess
import time

import pytest

from aal_lib.exercises.questions import bank
from tests.browser.test_slides import FLAWS, MODEL

PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "general.smoothScroll": False}
END_KEY, TAB_KEY = "\ue010", "\ue004"


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "Firefox never got there"
        time.sleep(0.2)
    return value


class Firefox:
    """Marionette's messages are JSON, each after its length and a colon."""

    def __init__(self, stream):
        self.stream = stream
        self.receive()  # its greeting
        self.call("NewSession")
        self.call("SetTimeouts", implicit=60_000, script=60_000)

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or pytest.fail("Firefox quit"), b":"))
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result.get("value")

    def visit(self, url):
        self.call("Navigate", url=url)
        self.run("return MathJax.startup.promise.then(() => true)")

    def run(self, script, *arguments):
        return self.call("ExecuteScript", script=script, args=arguments)

    def on(self, selector, command, **parameters):
        element = self.call("FindElement", using="css selector", value=selector)
        self.run("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", element)
        (identity,) = element.values()
        return self.call(command, id=identity, **parameters)

    def text(self, selector):
        return self.on(selector, "GetElementText")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "This test needs Firefox. On Debian: apt-get install firefox-esr"
    profile = tmp_path_factory.mktemp("firefox")
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            announced = profile / "MarionetteActivePort"
            port = int(until(lambda: announced.exists() and announced.read_text()))
            with socket.create_connection(("127.0.0.1", port), timeout=180) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()


def test_mathematics_a_slider_and_a_game(firefox, disk):
    firefox.visit(disk + "book/03-line-and-circle.html")
    count = "return document.querySelectorAll(arguments[0]).length"
    assert firefox.run(count, "mjx-container") > 100
    assert firefox.run(count, "mjx-merror, .math:not(:has(mjx-container))") == 0

    image = "#fig-binary-search img"
    before = firefox.on(image, "GetElementProperty", name="src")
    firefox.on("#fig-binary-search input[aria-label=query]", "ElementSendKeys", text=END_KEY)
    assert firefox.on(image, "GetElementProperty", name="src") != before
    until(lambda: firefox.on(image, "GetElementProperty", name="naturalWidth"))

    while firefox.run(count, ".aal-point[data-state=unknown]"):
        firefox.on(".aal-point[data-state=unknown]", "ElementClick")
    assert "One candidate is left" in firefox.text(".aal-game [role=status]")


@pytest.mark.parametrize("name", ["03-line-and-circle", "07-upper-bound"])
def test_an_idle_page_is_still_at_every_width(firefox, served, stillness, name):
    firefox.visit(served + "book/bibliography.html")
    # In a frame, since Firefox's own window is never as narrow as a phone.
    load = """const frame = Object.assign(document.createElement("iframe"), { src: arguments[0] });
    document.body.replaceChildren(frame);
    return new Promise((loaded) => (frame.onload = loaded))
      .then(() => frames[0].MathJax.startup.promise).then(() => true);"""
    firefox.run(load, f"{name}.html")
    resize = """frames[0].frameElement.style =
      `width: ${arguments[0]}px; height: 800px; max-width: none; flex: none; border: 0`;"""
    unfold = """frames[0].document.querySelectorAll("details").forEach((d) => (d.open = true));"""
    for width in (1280, 320, 360, 390, 768, 1024, 1440, 1920):
        assert firefox.run(f"{resize} return ({stillness})(frames[0])", width), width
        sizes = "const { scrollWidth, clientWidth } = frames[0].document.documentElement;"
        window, spill = firefox.run(
            f"{sizes} return [frames[0].innerWidth, scrollWidth - clientWidth]"
        )
        assert (window, spill) == (width, 0)
        firefox.run(unfold)


def test_a_search_and_a_preview(firefox, disk):
    firefox.visit(disk + "book/results.html")
    firefox.on(".list-of-results a", "ElementSendKeys", text=TAB_KEY)
    until(lambda: firefox.run("return document.activeElement.text") in firefox.text(".preview"))
    firefox.on(".bd-header-article .search-button", "ElementClick")
    firefox.on(".search-dialog input", "ElementSendKeys", text="Lemma 11")
    until(lambda: "“Lemma 11”" in firefox.text(".search-dialog [role=status]"))
    assert "Lemma 11 of the paper" in firefox.text(".search-dialog li a")


def test_an_exercise(firefox, served):
    firefox.visit(served + "book/03-line-and-circle.html")
    box = ".answer[data-name=count_negatives]"
    listings = "return [...document.querySelectorAll('.solution pre')].map((e) => e.textContent)"
    (solution,) = [code for code in firefox.run(listings) if "def count_negatives(" in code]
    wrong = solution[: solution.index("\n", solution.index("def count_negatives("))] + " return 0"
    for answer, verdict in {wrong: "Not yet.", solution: "Passed."}.items():
        # As if pasted: the editor indents what is typed.
        paste = """const editor = document.querySelector(arguments[0]);
        editor.value = arguments[1];
        editor.dispatchEvent(new Event("input", { bubbles: true }));"""
        firefox.run(paste, f"{box} textarea", answer)
        firefox.on(f"{box} .answer-check", "ElementClick")
        until(lambda start=verdict: firefox.text(f"{box} [role=status]").startswith(start))


def test_a_lab_and_a_question(firefox, served):
    firefox.visit(served + "book/05-splitting.html")
    lab = ".lab[data-lab*=ThresholdEdges]"
    until(lambda: firefox.on(lab, "GetElementAttribute", name="data-live"))
    firefox.on(f"{lab} svg", "GetElementRect")
    handle = f"{lab} .lab-handle"
    x, y, width = firefox.run(
        """const handle = document.querySelector(arguments[0]);
        const box = handle.getBoundingClientRect();
        return [box.x + 22, box.y + 22, handle.ownerSVGElement.clientWidth].map(Math.round);""",
        handle,
    )
    steps = [
        {"type": "pointerMove", "x": x, "y": y},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerMove", "x": x - width // 4, "y": y, "duration": 100},
        {"type": "pointerUp", "button": 0},
    ]
    firefox.call("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
    until(lambda: "Done." in firefox.text(f"{lab} [role=status]"))
    firefox.on(f"{lab} [data-name=undo]", "ElementClick")
    until(lambda: "The query 0.8 " in firefox.text(f"{lab} [role=status]"))

    answer = bank.case("share_of_a_query", 0).answer
    firefox.on("#q-share-of-a-query input", "ElementSendKeys", text=f"{answer}\ue007")
    until(lambda: firefox.text("#q-share-of-a-query [role=status]").startswith("Right."))


def test_a_deck_fits(firefox, disk):
    firefox.call("Navigate", url=f"{disk}slides/{MODEL}.html")
    until(lambda: firefox.run("return document.querySelector('.reveal.ready') !== null"))
    for place in range(firefox.run("return Reveal.getTotalSlides()")):
        assert firefox.run(f"Reveal.slide({place}); return ({FLAWS})()") == []
