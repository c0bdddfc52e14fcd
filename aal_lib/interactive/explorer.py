"""A figure with sliders: live under a kernel, drawn in advance for the built book."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from html import escape
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure

from aal_lib.figures import output
from aal_lib.interactive._snapshot import Snapshot
from aal_lib.interactive.controls import _control

__all__ = ["Explorer"]

_PLAY_INTERVAL = 900  # milliseconds a step


class Explorer:
    """Shows ``draw(**values)`` with one slider for each keyword, when it ends a notebook cell.

    ``draw`` returns a matplotlib Figure, or a Figure and a line of plain text to print under it.
    Each keyword gives a list of values or a :class:`Control`; a list named ``step`` can also be
    stepped and played. ``caption``, ``alt`` and ``name`` are as for ``figures.show``.
    The built book holds a picture for every combination of values, so keep them few. The printed
    book shows the starting positions with played controls at their ends, unless ``still`` gives
    other positions by keyword. A shown explorer keeps the notebook's variables as they were
    then, so a later cell may reuse their names.
    """

    def __init__(
        self,
        draw: Callable[..., Figure | tuple[Figure, str]],
        /,
        *,
        caption: str = "",
        alt: str = "An interactive figure",
        name: str = "",
        still: dict[str, int] | None = None,
        **controls: Any,
    ) -> None:
        if not callable(draw):
            raise TypeError(f"draw must be a function that returns a Figure, not {draw!r}")
        if not controls:
            raise ValueError("controls are missing: give one as a keyword, such as eps=[0.1, 0.05]")
        if unknown := set(still or {}) - set(controls):
            raise ValueError(f"still names {sorted(unknown)}, which are not controls")
        self._draw, self._caption, self._alt, self._name = draw, caption, alt, name
        self._controls = {key: _control(key, declared) for key, declared in controls.items()}
        self._start = {key: control.start for key, control in self._controls.items()}
        ends = {key: -1 for key, control in self._controls.items() if control.play}
        self._still = self._start | ends | (still or {})

    def _choose(self, positions: dict[str, int]) -> tuple[dict[str, Any], dict[str, Any]]:
        """The values at these positions, and for each control its position and its last one."""
        values: dict[str, Any] = {}
        places = {}
        for key, control in self._controls.items():
            settings = control.settings(values)
            position = min(positions[key], len(settings) - 1) % len(settings)
            values[key], places[key] = settings[position], (position, len(settings) - 1)
        return values, places

    def _frame(self, values: dict[str, Any]) -> tuple[Figure, str]:
        drawn = self._draw(**values)
        figure, status = drawn if isinstance(drawn, tuple) else (drawn, "")
        if not isinstance(figure, Figure) or not isinstance(status, str):
            raise TypeError(f"draw must return a Figure, or a Figure and a string, not {drawn!r}")
        return figure, status

    def _tree(self, values: dict[str, Any]) -> dict[str, Any]:
        """Every frame that extends these values, nested one level a control."""
        if len(values) == len(self._controls):
            return output.store(*self._frame(values))
        key, control = list(self._controls.items())[len(values)]
        settings = control.settings(values)
        return {
            "readouts": [control.readout(value) for value in settings],
            "children": [self._tree(values | {key: value}) for value in settings],
        }

    def _publish(self) -> None:
        values, _ = self._choose(self._still)
        still, status = self._frame(values)
        picture: dict[str, Any]
        if output.printing():
            shown = [f"{c.label}: {c.readout(values[k])}" for k, c in self._controls.items()]
            note = f"Shown with {'; '.join(shown)}. {status}"
            picture = {"frames": output.store(still, status), "note": note}
        else:
            picture = {"alt": self._alt, "frames": self._tree({}), "interval": _PLAY_INTERVAL}
            picture["controls"] = [
                {"label": c.label, "start": c.start, "play": c.play}
                for c in self._controls.values()
            ]
        output.publish(picture, still, self._caption, self._name)

    @cached_property
    def widget(self) -> widgets.VBox:
        """The live ipywidgets: a row for each control, then the picture."""
        keep = Snapshot().keep
        self._draw = keep(self._draw)
        for key, c in self._controls.items():
            self._controls[key] = replace(c, values=keep(c.values), format=keep(c.format))
        sliders = {
            key: widgets.IntSlider(
                description=control.label,
                readout=False,
                continuous_update=False,
                style={"description_width": "11em"},
                layout={"width": "24em"},
            )
            for key, control in self._controls.items()
        }
        readouts = {key: widgets.Label() for key in sliders}
        picture = widgets.HTML()

        def go(positions: dict[str, int]) -> None:
            values, places = self._choose(positions)
            for key, slider in sliders.items():
                slider.unobserve(observers[key], "value")
                position, slider.max = places[key]
                slider.value = position
                slider.observe(observers[key], "value")
                readouts[key].value = self._controls[key].readout(values[key])
            picture.value = self._html(*self._frame(values))

        def moved(key: str, _change: Any) -> None:
            # A slider at its end stays there when another control changes its range.
            go(
                {
                    k: -1 if k != key and 0 < s.value == s.max else s.value
                    for k, s in sliders.items()
                }
            )

        observers = {key: partial(moved, key) for key in sliders}
        for key, slider in sliders.items():
            slider.observe(observers[key], "value")
        go(self._start)
        rows = [
            widgets.HBox([slider, *(_transport(slider) if control.play else []), readouts[key]])
            for (key, slider), control in zip(sliders.items(), self._controls.values(), strict=True)
        ]
        return widgets.VBox([*rows, picture])

    def _html(self, figure: Figure, status: str) -> str:
        style = f"line-height:1.4;max-width:{output.shown_size(figure)[0]}px"
        words = f'<p role="status" style="{style}">{escape(status)}</p>'
        return output.image(figure, self._alt) + words

    def _ipython_display_(self) -> None:
        if output.building():
            self._publish()
        else:
            still = self.widget.children[-1].value
            output.present_live(self.widget, still, self._alt, self._caption, self._name)


def _transport(slider: widgets.IntSlider) -> list[widgets.Widget]:
    """Buttons that step a slider back, step it forward, and play it."""

    def step(by: int, _button: Any) -> None:
        slider.value += by

    buttons = []
    for by, text in ((-1, "Back"), (1, "Next")):
        buttons.append(widgets.Button(description=text, layout={"width": "4.5em"}))
        buttons[-1].on_click(partial(step, by))
    play = widgets.Play(slider.value, max=slider.max, interval=_PLAY_INTERVAL, show_repeat=False)
    widgets.jsdlink((slider, "max"), (play, "max"))
    widgets.jslink((slider, "value"), (play, "value"))
    return [*buttons, play]
