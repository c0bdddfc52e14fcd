"""What the site offers to take away: the reader's notebooks, the wheel, and a zip of both."""

import io
import json
import re
from base64 import b64encode
from pathlib import Path, PurePosixPath
from typing import Any

from docutils import nodes
from myst_nb.ext.eval import EvalRoleAny
from PIL import Image
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from sphinx.util.osutil import relative_uri

from aal_lib.course import running, sources
from aal_lib.course.archive import archive
from aal_lib.course.notebooks import edition
from aal_lib.course.sources import WHEEL
from aal_lib.course.wheel import wheel

COURSE = "active-learning"
INSTRUCTIONS = r"""You need Python 3.11 or later. In a terminal, go into this folder and run:

    python3 -m venv .venv
    .venv/bin/pip install -r requirements.txt
    .venv/bin/jupyter lab notebooks

On Windows:

    py -m venv .venv
    .venv\Scripts\pip install -r requirements.txt
    .venv\Scripts\jupyter lab notebooks

Open 00-welcome.ipynb, and choose Run > Run All Cells. Next time, the last command is enough.
"""


class Eval(EvalRoleAny):
    """``{eval}``, which also keeps its value for the reader's edition."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        shown, messages = super().run()
        env = self.document.settings.env
        value = "".join(node.astext() for node in shown)
        env.metadata[env.docname].setdefault("evaluated", []).append([self.text, value])
        return shown, messages


class BookFile(SphinxRole):
    """A link to the zip, or with the text ``wheel`` to the wheel."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        name = WHEEL if self.text == "wheel" else self.text
        if self.env.app.builder.format != "html":
            return [nodes.literal("", name), nodes.Text(" (from this page of the book's site)")], []
        address = relative_uri(self.env.docname, f"downloads/{name}")
        return [nodes.raw("", f'<a href="{address}" download>{name}</a>', format="html")], []


def executed(app: Sphinx, page: str) -> bytes:
    """A notebook as this build ran it, with the outputs that a live kernel would have given."""
    path = Path(app.env.mystnb_config.output_folder) / f"{page}.ipynb"
    notebook, kept = json.loads(path.read_bytes()), app.env.metadata[page]
    notebook["metadata"]["values"] = kept.get("evaluated", [])
    for cell in notebook["cells"]:
        outputs = []
        for output in cell.get("outputs", []):
            still = kept.get("stills", {}).get(output.get("metadata", {}).get("manifest"))
            outputs += figure(still, Path(app.outdir) / "_pictures") if still else [output]
        cell["outputs"] = outputs
    return sources.dump(notebook)


def figure(still: dict[str, Any], folder: Path) -> list[dict[str, Any]]:
    png = io.BytesIO()
    Image.open(folder / still["file"]).save(png, "png")
    picture = {
        "data": {
            "image/png": b64encode(png.getvalue()).decode(),
            "text/plain": f"[{still['alt']}]",
        },
        "metadata": {"image/png": {"width": still["size"][0], "alt": still["alt"]}},
    }
    caption = {
        "data": {"text/markdown": still["caption"]},
        "metadata": {"figure": {"name": still["name"], "live": still["live"]}},
    }
    return [output | {"output_type": "display_data"} for output in (picture, caption)]


def write(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    book = sources.read(Path(app.srcdir))
    ran = {f"{p}.ipynb": executed(app, p) for p in app.env.found_docs if f"{p}.ipynb" in book}
    try:
        written = edition(book | ran, logging.getLogger(__name__).warning)
    except sources.SourceError as trouble:
        raise SphinxError(str(trouble)) from None
    notebooks = {f"notebooks/{name}": content for name, content in written.items()}
    library = wheel(running.renewed(book, ran))
    course = notebooks | {
        WHEEL: library,
        "README.txt": INSTRUCTIONS.encode(),
        "requirements.txt": f"./{WHEEL}\njupyterlab>=4.2\n".encode(),
    }
    site = notebooks | {
        f"downloads/{WHEEL}": library,
        f"downloads/{COURSE}.zip": archive({f"{COURSE}/{n}": c for n, c in course.items()}),
        ".nojekyll": b"",  # or GitHub Pages would leave out _static
    }
    # From file:// a browser opens a linked notebook as text, and lets no script fetch it.
    for name, content in notebooks.items():
        arguments = json.dumps([PurePosixPath(name).name, content.decode()])
        site[f"downloads/{PurePosixPath(name).name}.js"] = f"saveNotebook(...{arguments});".encode()
    if repository(app):  # what Binder installs
        site |= {
            "requirements.txt": f"./downloads/{WHEEL}\n".encode(),
            "runtime.txt": b"python-3.12",
        }
    for name, content in site.items():
        path = Path(app.outdir) / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)


def repository(app: Sphinx) -> str:
    """OWNER/NAME, if the book's address is on GitHub Pages."""
    address = re.fullmatch(
        r"https://(([\w-]+)\.github\.io)(?:/([\w.-]+))?/?", app.config.book_address
    )
    return f"{address[2]}/{address[3] or address[1]}" if address else ""


def buttons(app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
    """Offer the reader's notebook where the theme would offer the source."""
    header, name = context["header_buttons"], f"{PurePosixPath(page).name}.ipynb"
    if context.get("page_source_suffix") == ".ipynb":
        script = context["pathto"](f"downloads/{name}.js", 1)
        notebook = {"type": "javascript", "javascript": f"fetchNotebook('{script}')"}
        offers = [notebook | {"text": "This notebook", "icon": "fas fa-file-code"}]
    else:
        offers = []
    course = context["pathto"](f"downloads/{COURSE}.zip", 1)
    offers.append(link("All notebooks", "fas fa-file-zipper", course))
    for group in header:
        if group.get("label") == "download-buttons":
            group["buttons"][:-1] = offers  # the last one prints
    if not (repo := repository(app)):
        return
    header.insert(
        0, link("", "fab fa-github", f"https://github.com/{repo}") | {"tooltip": "Repository"}
    )
    if context.get("page_source_suffix") == ".ipynb":
        colab = f"https://colab.research.google.com/github/{repo}/blob/gh-pages/notebooks/{name}"
        binder = f"https://mybinder.org/v2/gh/{repo}/gh-pages?urlpath=lab/tree/notebooks/{name}"
        launchers = [
            link("Colab", "_static/images/logo_colab.png", colab),
            link("Binder", "_static/images/logo_binder.svg", binder),
        ]
        launch = {"type": "group", "tooltip": "Run this notebook online", "icon": "fas fa-rocket"}
        header.insert(0, launch | {"buttons": launchers, "label": "launch-buttons"})


def link(text: str, icon: str, url: str) -> dict[str, str]:
    return {"type": "link", "text": text, "icon": icon, "url": url}


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("book_address", "", "html")
    app.add_role("eval", Eval(), override=True)
    app.add_role("book-file", BookFile())
    app.add_js_file("downloads.js", loading_method="defer")
    app.connect("html-page-context", buttons, priority=502)  # after the theme's
    app.connect("build-finished", write)
    return {"parallel_read_safe": True}
