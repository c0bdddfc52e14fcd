"""Showing figures and source code, under a kernel and in the built book."""

import ast
import inspect
import textwrap
from typing import Any

from matplotlib.figure import Figure

from aal_lib._core.checks import instance
from aal_lib.figures import output
from aal_lib.notebook import say

__all__ = ["show", "show_source"]


def show(figure: Figure, *, caption: str, alt: str, name: str = "") -> None:
    """Show a figure with a caption (Markdown) and alt text. ``name`` labels it for references."""
    instance("figure", figure, Figure)
    if output.building():
        output.publish({"frames": output.store(figure), "alt": alt}, figure, caption, name)
    else:
        output.present(figure, alt, caption, name)


def show_source(*functions: Any) -> None:
    """Show the library's own code for the given functions or classes, less their docstrings."""
    listings = []
    for function in functions:
        source = textwrap.dedent(inspect.getsource(function))
        lines, node = source.splitlines(), ast.parse(source).body[0]
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            del lines[node.body[0].lineno - 1 : node.body[0].end_lineno]
        listings.append("\n".join(lines))
    say("```python\n", "\n\n\n".join(listings), "\n```")
