"""The ``picture`` directive: a figure, explorer or game that a notebook drew during the build."""

import json
import os
import shutil
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

FOLDER, DRAWINGS = "_pictures", "figures"


def manifest(file: str) -> dict[str, Any]:
    return json.loads((Path(os.environ["AAL_PICTURES"]) / file).read_text(encoding="utf-8"))


def first_frame(picture: dict[str, Any]) -> dict[str, Any]:
    frame = picture["frames"]
    for control in picture.get("controls", []):
        frame = frame["children"][min(control["start"], len(frame["children"]) - 1)]
    return frame


def flaws(frames: dict[str, Any], settings: str = "") -> Iterator[str]:
    for readout, child in zip(frames.get("readouts", []), frames.get("children", []), strict=True):
        yield from flaws(child, f"{settings} [{readout}]")
    for flaw in frames.get("flaws", []):
        yield f"{settings}: {flaw} ({FOLDER}/{frames['file']})"


class Picture(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        picture = manifest(self.arguments[0])
        text, name = picture.pop("caption"), picture.pop("name")
        for flaw in flaws(picture["frames"]):
            logging.getLogger(__name__).warning(f"{name}{flaw}", location=self.env.docname)
        # The reader's edition shows the first frame, under the same words.
        still = first_frame(picture) | {"caption": text, "name": name, "alt": picture.get("alt")}
        still["live"] = "controls" in picture or "html" in picture
        self.env.metadata[self.env.docname].setdefault("stills", {})[self.arguments[0]] = still
        words, messages = self.state.inline_text(" ".join(text.split("\n")), self.lineno)
        caption = nodes.caption("", "", *words)
        if drawing := picture.pop("drawing", ""):
            caption += self.download(drawing, name)
        if self.env.app.builder.format == "latex":
            body = self.printed(picture, caption)
        else:
            body = nodes.raw("", picture.get("html") or self.html(picture), format="html")
        figure = nodes.figure("", body, caption, classes=["picture"], align="center")
        if name:
            self.options["name"] = name
            self.add_name(figure)
        return [figure, *messages]

    def download(self, drawing: str, name: str) -> nodes.raw:
        """The link has no text of its own, so that what quotes the caption does not quote it."""
        site, file = Path(self.env.app.outdir), f"{DRAWINGS}/{nodes.make_id(name)}.svg"
        shutil.copyfile(site / FOLDER / drawing, site / file)
        address, label = relative_uri(self.env.docname, file), "Download this figure as SVG"
        link = f'<a class="drawing" href="{address}" download aria-label="{label}"></a>'
        return nodes.raw("", link, format="html")

    def printed(self, picture: dict[str, Any], caption: nodes.caption) -> nodes.Node:
        frame = picture["frames"]
        if "note" in picture:
            caption += nodes.emphasis("", f" {picture['note']}")
        graphic = rf"\includegraphics[width=0.8\linewidth]{{{FOLDER}/{frame['file']}}}"
        return nodes.raw("", graphic, format="latex")

    def html(self, picture: dict[str, Any]) -> str:
        folder = relative_uri(self.env.docname, f"{FOLDER}/")
        frame = first_frame(picture)
        width, height = frame["size"]
        source = folder + frame["file"]
        image = (
            f'<img src="{source}" alt="{escape(picture["alt"])}" class="dark-light"'
            f' width="{width}" height="{height}">'
        )
        if "controls" not in picture:
            return f'<a href="{source}">{image}</a>'
        data = escape(json.dumps(picture | {"folder": folder}, separators=(",", ":")))
        status = f'<p class="explorer-status" role="status">{escape(frame["status"])}</p>'
        return f'<div class="explorer" data-explorer="{data}">{image}{status}</div>'


def prepare(app: Sphinx) -> None:
    """Tell the kernels, which inherit this environment, where to draw and for which medium."""
    for folder in (Path(app.outdir, DRAWINGS), Path(app.outdir, FOLDER)):
        if app.fresh_env_used:
            shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
    pictures = str(Path(app.outdir, FOLDER))
    os.environ.update(AAL_PICTURES=pictures, AAL_MEDIUM=app.builder.format, AAL_STRICT="1")


def tidy(app: Sphinx, _error: Exception | None) -> None:
    """The manifests have been read, and the drawings copied to their own names."""
    for file in Path(app.outdir, FOLDER).iterdir():
        if file.suffix in (".json", ".svg"):
            file.unlink()


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("picture", Picture)
    app.connect("builder-inited", prepare)
    app.connect("build-finished", tidy)
    return {"parallel_read_safe": True}
