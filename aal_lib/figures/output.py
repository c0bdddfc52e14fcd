"""How a drawing leaves a cell: as a picture under a kernel, as a file in a build.

A build sets AAL_PICTURES to a folder. Pictures are then written there, and a cell's output is a
``picture`` directive, which the book's Sphinx extension turns into a numbered figure.
"""

import hashlib
import io
import json
import logging
import os
from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from ipywidgets import Widget
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from aal_lib._core.live import show_live
from aal_lib.figures._flaws import flaws
from aal_lib.notebook.captions import NUMBERS, numbered

_DPI = 200  # twice the shown size, for sharp type on dense screens


def building() -> bool:
    return "AAL_PICTURES" in os.environ


def printing() -> bool:
    return os.environ.get("AAL_MEDIUM") == "latex"


def present(figure: Figure, alt: str, caption: str, name: str) -> None:
    """Show a figure under a kernel. Its alt text and caption are what the stored notebook keeps."""
    stand_in, caption = numbered(NUMBERS.get(name, ""), f"[{alt}]", caption, live=False)
    bundle = {"image/png": b64encode(encode(figure, "png")).decode(), "text/plain": stand_in}
    metadata = {"image/png": {"width": shown_size(figure)[0], "alt": alt}}
    display(bundle, metadata=metadata, raw=True)
    _caption(caption, name, live=False)


def present_live(widget: Widget, still: str, alt: str, caption: str, name: str) -> None:
    """Show a widget. The HTML ``still`` is what a saved notebook shows of it after a restart."""
    stand_in, caption = numbered(NUMBERS.get(name, ""), f"[{alt}]", caption, live=True)
    show_live(widget, stand_in, still)
    _caption(caption, name, live=True)


def _caption(caption: str, name: str, live: bool) -> None:
    if caption:  # its metadata tells the reader's edition that a figure stands here
        figure = {"name": name, "live": live}
        display({"text/markdown": caption}, metadata={"figure": figure}, raw=True)


def image(figure: Figure, alt: str, kind: str = "webp") -> str:
    """A figure as an HTML element that holds its pixels."""
    source = f"data:image/{kind};base64," + b64encode(encode(figure, kind)).decode()
    width = shown_size(figure)[0]
    return f'<img src="{source}" alt="{escape(alt)}" width="{width}" style="max-width:100%">'


def store(figure: Figure, status: str = "") -> dict[str, Any]:
    """Write one frame for the build, and describe it."""
    kind = "pdf" if printing() else "webp"
    file = _write(encode(figure, kind), kind)
    frame = {"file": file, "size": shown_size(figure), "status": status}
    found = [] if printing() else flaws(figure)
    return frame | {"flaws": found} if found else frame


def publish(picture: dict[str, Any], still: Figure, caption: str, name: str) -> None:
    """Hand a picture to the build, with the ``still`` that the site offers as a download.

    Its words travel in a file, where they cannot end a fence.
    """
    if name and not printing():
        picture = picture | {"drawing": _write(encode(still, "svg"), "svg")}
    manifest = _write(json.dumps(picture | {"caption": caption, "name": name}).encode(), "json")
    directive = {"text/markdown": f"```{{picture}} {manifest}\n```"}
    display(directive, metadata={"manifest": manifest}, raw=True)


def shown_size(figure: Figure) -> list[int]:
    return [round(inches * _DPI / 2) for inches in figure.get_size_inches()]


def encode(figure: Figure, kind: str) -> bytes:
    plt.close(figure)  # or a reader's pyplot figure would be shown a second time
    buffer = io.BytesIO()
    if kind == "pdf":
        # fontTools warns of the dates in matplotlib's TeX fonts, and any stderr fails a build.
        logging.getLogger("fontTools.ttLib.tables._h_e_a_d").setLevel(logging.ERROR)
        with plt.rc_context({"pdf.fonttype": 42}):
            figure.savefig(buffer, format="pdf", dpi=_DPI, metadata={"CreationDate": None})
    elif kind == "svg":
        with plt.rc_context({"svg.hashsalt": "aal"}):  # the same bytes in every build
            figure.savefig(buffer, format="svg", dpi=_DPI, metadata={"Date": None, "Creator": None})
    else:
        figure.set_dpi(_DPI)
        surface = FigureCanvasAgg(figure)
        surface.draw()
        pixels = Image.frombuffer("RGBA", surface.get_width_height(), surface.buffer_rgba())
        pixels.save(buffer, kind, lossless=True, method=1, quality=30, compress_level=3)
    return buffer.getvalue()


def _write(content: bytes, kind: str) -> str:
    name = f"{hashlib.sha256(content).hexdigest()[:16]}.{kind}"
    (Path(os.environ["AAL_PICTURES"]) / name).write_bytes(content)
    return name
