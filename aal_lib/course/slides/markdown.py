"""An outline's own words as HTML."""

import mimetypes
import re
from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from aal_lib.course.slides.outline import OutlineError
from aal_lib.course.slides.pages import Pages


def renderer(pages: Pages, folder: Path) -> MarkdownIt:
    """References lead into the ``pages``. Pictures come from the ``folder``, and are embedded."""

    def reference(_renderer: Any, tokens: list[Token], place: int, *_: Any) -> str:
        role, text = tokens[place].meta["name"], tokens[place].content
        if role != "ref":
            raise OutlineError(f"write {{ref}}`{text}`: an outline has no role {{{role}}}")
        named = re.fullmatch(r"(.*?)\s*<(.+)>", text)
        words, label = named.groups() if named else (pages.name(text), text)
        words = re.sub(r" (?=(A\.)?\d)", "\xa0", escape(words))  # a number stays with its word
        return f'<a href="{pages.address(label)}">{words}</a>'

    def image(_renderer: Any, tokens: list[Token], place: int, *_: Any) -> str:
        name = unquote(str(tokens[place].attrs["src"]))
        kind = mimetypes.guess_type(name)[0] or ""
        if not ((folder / name).is_file() and kind.startswith("image/")):
            raise OutlineError(f"{name} is no picture in {folder}")
        data = b64encode((folder / name).read_bytes()).decode()
        return f'<img src="data:{kind};base64,{data}" alt="{escape(tokens[place].content)}">'

    def formula(tex: str, options: dict[str, Any]) -> str:
        return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"

    markdown = MarkdownIt("commonmark", {"html": False, "typographer": True})
    markdown.enable(["table", "smartquotes"]).use(myst_role_plugin)
    markdown.use(dollarmath_plugin, renderer=formula, double_inline=True)
    markdown.add_render_rule("myst_role", reference)
    markdown.add_render_rule("image", image)
    return markdown
