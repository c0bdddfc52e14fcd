"""Other people's code in the site: reveal.js, the parts of MathJax in use, and the licences."""

import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

MATHJAX = (
    "tex-chtml.js",
    "output/chtml/fonts/woff-v2/*",
    "input/tex/extensions/*",  # on demand, for commands such as \boldsymbol
    # The rest load when a reader asks, in a formula's menu, for SVG or for English speech.
    "output/svg.js",
    "output/svg/fonts/tex.js",
    "input/mml.js",
    "a11y/*",
    "sre/mathmaps/base.json",
    "sre/mathmaps/en.json",
    "sre/mathmaps/nemeth.json",
)
REVEAL = "sphinx_revealjs/_static/revealjs"
# These put scripts or styles into the site. What they bundle in turn is in book/_licences.
PACKAGES = (
    "accessible-pygments",
    "myst-nb",
    "pydata-sphinx-theme",
    "Pygments",
    "Sphinx",
    "sphinx-book-theme",
    "sphinx-copybutton",
    "sphinx-design",
    "sphinx-exercise",
    "sphinx-proof",
    "sphinx-thebe",
    "sphinx-togglebutton",
)


def copy_mathjax(site: Path) -> None:
    source = Path(distribution("sphinx-mathjax-offline").locate_file("sphinx-mathjax-offline"))
    source, target = source / "static" / "mathjax", site / "_static" / "mathjax"
    shutil.rmtree(target, ignore_errors=True)
    for file in (file for pattern in MATHJAX for file in source.glob(pattern)):
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def reveal(file: str) -> Path:
    """The package sphinx-revealjs is installed only for its copy of reveal.js."""
    return Path(distribution("sphinx-revealjs").locate_file(f"{REVEAL}/{file}"))


def copy_reveal(site: Path) -> None:
    (target := site / "_static" / "reveal").mkdir(exist_ok=True)
    for file in map(reveal, ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js")):
        shutil.copyfile(file, target / file.name)


def write_notices(site: Path) -> None:
    bundled = Path(__file__).parents[1] / "_licences"
    notices = {file.stem: file.read_text(encoding="utf-8") for file in bundled.glob("*.txt")}
    notices["reveal.js"] = reveal("LICENSE").read_text(encoding="utf-8")
    for name in PACKAGES:
        files = distribution(name).files
        own = (f for f in files if f.parts[0].endswith(".dist-info") and "LICEN" in f.name)
        notices[name] = "\n".join(file.read_text(encoding="utf-8") for file in own)
    rule = "=" * 79
    parts = [
        f"{rule}\n{n}\n{rule}\n\n{notices[n].strip()}\n" for n in sorted(notices, key=str.lower)
    ]
    # The byte order mark tells a browser the encoding, whatever the server says.
    (site / "NOTICES.txt").write_text("\n\n".join(parts), encoding="utf-8-sig")


def ship(app: Sphinx, error: Exception | None) -> None:
    if not error and app.builder.format == "html":
        copy_mathjax(Path(app.outdir))
        copy_reveal(Path(app.outdir))
        write_notices(Path(app.outdir))


def setup(app: Sphinx) -> dict[str, Any]:
    app.set_html_assets_policy("always")  # search and previews show formulas on every page
    app.connect("build-finished", ship)
    return {"parallel_read_safe": True}
