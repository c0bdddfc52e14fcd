"""Showing a lab: live under a kernel, as markup in the site, and as its first picture in print."""

from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from aal_lib._core.checks import instance
from aal_lib._core.palette import COLOUR, ON_DARK
from aal_lib.figures import output
from aal_lib.figures.panels import printed
from aal_lib.labs import Lab, View, markup
from aal_lib.labs.play import Player, recipe

__all__ = ["show_lab"]

_RENDER = """
export default {
  render({ model, el }) {
    el.innerHTML = model.get("start");
    el.dataset.lmSuppressShortcuts = "true";
    const me = Math.random(); // one lab may be on view twice
    let answered;
    model.on("msg:custom", ({ from, reply, error }) => from === me && answered(reply, error));
    const ask = (moves) =>
      new Promise((resolve, reject) => {
        answered = (reply, error) => (error ? reject(new Error(error)) : resolve(reply));
        model.send({ from: me, moves });
      });
    runLab(el.firstElementChild, ask);
  },
};"""


def show_lab(lab: Lab, *, caption: str, name: str = "") -> None:
    """Show a ``lab`` at its start. ``caption`` and ``name`` are as for ``figures.show``."""
    instance("lab", lab, Lab)
    view = lab.view()
    alt = f"A lab. {view.goal} {view.readout}"
    if not output.building():
        picture = output.image(printed(view.panels), alt)
        still = f"<p><b>Goal.</b> {escape(view.goal)}</p>{picture}"
        output.present_live(_widget(lab, view), still, alt, caption, name)
        return
    drawing = printed(view.panels)
    first: dict[str, Any] = {"frames": output.store(drawing), "alt": alt}
    if output.printing():
        first["note"] = f"A lab, to play in the HTML book or the notebook. Its goal: {view.goal}"
    else:
        note = "This is the starting picture. The lab needs Python: run this chapter’s notebook."
        first["html"] = _box(view, note, f' data-lab="{escape(recipe(lab))}"')
    output.publish(first, drawing, caption, name)


def script() -> str:
    return files("aal_lib.interactive").joinpath("lab.js").read_text(encoding="utf-8")


def style() -> str:
    def colours(palette: dict[str, str], paper: str) -> str:
        return (
            "".join(f"--{role}:{colour};" for role, colour in palette.items()) + f"--paper:{paper}"
        )

    rules = files("aal_lib.interactive").joinpath("lab.css").read_text(encoding="utf-8")
    dark = ':is([data-theme="dark"], [data-jp-theme-light="false"]) :is(.lab, .lab-picture)'
    return (
        f".lab, .lab-picture {{{colours(COLOUR, 'white')}}}\n"
        f"{dark} {{{colours(ON_DARK, '#14181E')}}}\n{rules}"
    )


def _box(view: View, note: str = "", attributes: str = "") -> str:
    return (
        f'<div class="lab"{attributes}><div class="lab-view">{markup.html(view)}</div>'
        f'<p class="lab-note" aria-live="polite">{note}</p></div>'
    )


@cache
def _widget_class() -> Any:
    import anywidget  # slow to load, and a build does not need it
    from traitlets import Unicode

    class LabWidget(anywidget.AnyWidget):
        _esm, _css = script() + _RENDER, style()
        start = Unicode().tag(sync=True)

    return LabWidget


def _widget(lab: Lab, view: View) -> Any:
    widget, player = _widget_class()(start=_box(view)), Player(lab)

    def answer(_widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        try:
            widget.send({"from": message["from"], "reply": player.play(message["moves"])})
        except (
            Exception
        ) as error:  # Jupyter would hide it in a log, and the lab would wait for ever
            widget.send({"from": message["from"], "error": f"This lab failed: {error!r}"})

    widget.on_msg(answer)
    return widget
