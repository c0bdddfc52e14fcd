"""Pages that stand alone, with no script: formulas are MathML, and what students wrote is text."""

import re
from functools import cache
from html import escape, unescape
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 17px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }}
h2 {{ margin-top: 2rem; padding-top: 1rem; border-top: 1px solid #aaa; font-size: 1.15rem; }}
pre, table, .math.block, .amsmath {{ display: block; overflow-x: auto; overflow-wrap: normal; }}
pre {{ font-size: 14px; white-space: pre-wrap; }}
img {{ max-width: 100%; }}
th, td {{ padding: 0.1rem 0.6rem; }}
math {{ font-size: 1.1em; }}
.answer {{ padding: 0.1rem 1rem; border-left: 4px solid #0072b2; background: #eef5fa; }}
</style>
<main>
<h1>{title}</h1>
{body}
</main>
</html>
"""  # noqa: E501
_OURS = re.compile(r'\n\n(<img src="data:image/png;base64,[^<>]*>)$')  # a question's own picture


def page(title: str, body: list[str]) -> bytes:
    return PAGE.format(title=escape(title), body="\n".join(body)).encode(errors="replace")


def words(markdown: str) -> str:
    return str(_markdown().render(markdown))


def question(markdown: str) -> str:
    text, *picture = _OURS.split(markdown)
    return words(text) + "".join(picture)


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["link", "image", "autolink", "reference", "entity"])
    parser.use(amsmath_plugin, renderer=lambda tex: _formula(tex, {"display_mode": True}))
    return parser.use(dollarmath_plugin, renderer=_formula, allow_labels=False, double_inline=True)


def _formula(tex: str, options: dict[str, Any]) -> str:
    try:
        root = convert_to_element(tex, display="block" if options["display_mode"] else "inline")
    except Exception:  # it has a class of error for each way in which TeX can be wrong
        return f"<code>${escape(tex)}$</code>"
    for element in root.iter():
        element.text = unescape(element.text or "")  # and the serialiser escapes it all again
        if element.text in ("|", "/"):  # MathML would space these as it does a plus
            element.attrib.update(lspace="0", rspace="0", stretchy="false")
        for name in ("href", "style", "class"):
            element.attrib.pop(name, None)
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)
