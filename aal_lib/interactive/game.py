"""A game in which the reader buys labels: the same script under a kernel and in the book."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure
from traitlets import Dict

from aal_lib.figures import output
from aal_lib.figures.style import COLOUR, canvas
from aal_lib.interactive._boards import BOARDS, DEEP
from aal_lib.theory.optimum import optimal_labels

__all__ = ["Game"]


def _asset(name: str) -> str:
    return files("aal_lib.interactive").joinpath(name).read_text(encoding="utf-8")


@dataclass(frozen=True)
class Game:
    """Lets the reader be the learner, when it ends a notebook cell.

    ``board`` is ``"line"`` (a hidden threshold), ``"circle"`` (a hidden slice), ``"edges"``
    (a graph of edges, against the adversary) or ``"liar"`` (a hidden threshold, and answers that
    may be wrong). ``caption`` and ``name`` are as for ``figures.show``. The printed book shows the
    starting position.
    """

    board: str
    caption: str = ""
    name: str = ""

    def __post_init__(self) -> None:
        if self.board not in list(BOARDS):
            raise ValueError(f"board must be one of {', '.join(BOARDS)}, not {self.board!r}")

    @cached_property
    def _data(self) -> dict[str, Any]:
        data = asdict(BOARDS[self.board]())
        problem = data.pop("problem")
        colours = "".join(f"--{role}:{colour};" for role, colour in COLOUR.items())
        colours += f"--deep:{DEEP};"
        return data | {
            "table": ["".join(map(str, row)) for row in problem.table.astype(int)],
            "optimum": int(optimal_labels(problem)),
            "style": f".aal-game{{{colours}}}{_asset('game.css')}",
        }

    @cached_property
    def widget(self) -> widgets.VBox:
        """The live widget."""
        import anywidget  # slow to load, and only a few chapters need it

        class Table(anywidget.AnyWidget):
            _esm = _asset("game.js") + (
                "export default { render: ({ model, el }) => playBoard(el, model.get('board')) };"
            )
            board = Dict().tag(sync=True)

        return widgets.VBox([Table(board=self._data)])

    def _html(self) -> str:
        data = escape(json.dumps(self._data, separators=(",", ":")))
        return (
            f'<div data-board="{data}"></div><script>(() => {{{_asset("game.js")}'
            "const root = document.currentScript.previousElementSibling;"
            "playBoard(root, JSON.parse(root.dataset.board));})();</script>"
        )

    def _still(self) -> Figure:
        height = self._data["height"]
        figure, ax = canvas(5 * height / 100)
        ax.set(xlim=(0, 100), ylim=(height, 0), aspect="equal")
        ax.set_axis_off()
        for shape in self._data["shapes"]:
            x, y = zip(*shape["corners"], strict=True)
            if shape["text"]:
                ax.text(x[0], y[0], shape["text"], color=shape["colour"], ha="center", va="center")
            else:
                ax.fill(x, y, color=shape["colour"], lw=0)
        ring = {"boxstyle": "circle,pad=0.2", "fc": "white", "ec": COLOUR["unlabeled"]}
        for number, (left, top) in enumerate(self._data["points"], start=1):
            ax.text(left, top, str(number), ha="center", va="center", bbox=ring)
        return figure

    def _ipython_display_(self) -> None:
        still, alt = self._still(), self._data["alt"]
        if not output.building():
            output.present_live(self.widget, output.image(still, alt), alt, self.caption, self.name)
            return
        note = "The game can be played in the HTML book and in the notebook."
        more = {"note": note} if output.printing() else {"alt": alt, "html": self._html()}
        output.publish({"frames": output.store(still)} | more, still, self.caption, self.name)
