"""Reading MyST, with the Markdown parser and the plugins that the build uses."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

_PARSER = (
    MarkdownIt("commonmark")
    .enable("table")
    .use(myst_block_plugin)
    .use(colon_fence_plugin)
    .use(dollarmath_plugin)
    .use(amsmath_plugin)
    .use(deflist_plugin)
    .disable("inline")  # only blocks are read from it
)
parse = cache(_PARSER.parse)  # an edition reads each cell several times
_REPLACED = ("fence", "colon_fence", "math_block", "amsmath", "myst_", "dl_open")
_LISTINGS = ("code", "code-block", "sourcecode", "eval-rst")
# The parser gives no positions within a line. Code and formulas match too, and so hide no role.
_SPAN = re.compile(
    r"(?:\{(?P<role>[\w:-]+)\})?(?P<ticks>`+)(?P<text>.+?)(?P=ticks)"
    r"|(?<!\\)\$[^$`]+\$"
    r"|(?P<image>!)?\[(?P<words>[^\[\]`]*)\]\((?P<target>[^()\s]+)\)"
    r"|(?P<footnote>\[\^\S+?\])",
    re.DOTALL,
)
Role = Callable[[str, str], str]


@dataclass(frozen=True)
class Directive:
    name: str
    title: str
    options: dict[str, str]
    body: str

    @property
    def label(self) -> str:
        return self.options.get("label") or self.options.get("name", "")


def directive(token: Token) -> Directive | None:
    """The directive that a token is, if any."""
    head = re.fullmatch(r"\{([\w:-]+)\}(.*)", token.info.strip())
    if not (token.type in ("fence", "colon_fence") and head):
        return None
    options, body = {}, token.content
    if fenced := re.match(r"(?s)---\n(.*?\n)---\n", body):
        body = re.sub(r"(?m)^(?=\w)", ":", fenced[1]) + body[fenced.end() :]
    while option := re.match(r":([\w-]+):(.*)\n", body):
        options[option[1]], body = option[2].strip(), body[option.end() :]
    return Directive(head[1], head[2].strip(), options, body.strip("\n"))


def blocks(text: str) -> Iterator[tuple[Token, str]]:
    """The first token and the source of each top-level block: a paragraph, a list, a directive."""
    lines = text.split("\n")
    starts = [(t, t.map[0]) for t in parse(text) if t.level == 0 and t.map]
    ends = [end for _, end in pairwise([*(line for _, line in starts), len(lines)])]
    for (token, start), end in zip(starts, ends, strict=True):
        yield token, "\n".join(lines[start:end]).rstrip()


def rewrite(text: str, block: Callable[[Token], str], role: Role) -> str:
    """Replace each fence, formula and target, at any depth, and each role between them."""
    lines, parts, done = text.split("\n"), [], 0
    for token in parse(text):
        if token.map and token.type.startswith(_REPLACED):
            start, end = token.map
            if done < start:
                parts.append(roles("\n".join(lines[done:start]), role))
            margin = re.split(r"[^\s>]", lines[start], maxsplit=1)[0]
            marker = re.match(r"([-*+]|\d+[.)]) +|", lines[start][len(margin) :])
            lead = margin + (marker[0] if marker else "")  # the block may open an item of a list
            for line in block(token).split("\n"):
                parts.append(lead + line)
                lead = margin.ljust(len(lead))
            done = end
    return "\n".join([*parts, roles("\n".join(lines[done:]), role)]).strip("\n")


def roles(text: str, role: Role) -> str:
    """Replace each role of a paragraph by ``role(its name, its text)``.

    A Markdown link, image or footnote counts as the role ``link``, ``image`` or ``footnote``.
    """

    def replaced(span: re.Match[str]) -> str:
        if span["target"]:
            return role("image" if span["image"] else "link", f"{span['words']} <{span['target']}>")
        if span["footnote"]:
            return role("footnote", span["footnote"])
        return role(span["role"], span["text"]) if span["role"] else span[0]

    return _SPAN.sub(replaced, text)


def target(text: str) -> tuple[str, str]:
    """The words, if any, and the label of a role's text, as in ``Chapter 3 <ch-circle>``."""
    named = re.fullmatch(r"(.*?)\s*<(.+)>", text, re.DOTALL)
    return (named[1], named[2]) if named else ("", text)


def spans(text: str, replace: Callable[[re.Match[str]], str]) -> str:
    """Replace each role, link, formula or code within a line, at any depth but in no listing.

    A match has the groups ``role`` and ``text``, or ``words`` and ``target``. The rest of the text
    stays as it was written.
    """
    lines, parts, done = text.split("\n"), [], 0
    for token in parse(text):
        if token.map and token.type.endswith("fence"):
            start, end = token.map
            head, *body = lines[start:end]
            if (box := directive(token)) and box.name not in _LISTINGS:
                fence, brace, title = head.partition("}")
                head = fence + brace + _SPAN.sub(replace, title)
                body[:-1] = [spans("\n".join(body[:-1]), replace)] if body[:-1] else []
            parts += [_SPAN.sub(replace, "\n".join(lines[done:start]))] if done < start else []
            parts, done = [*parts, head, *body], end
    parts += [_SPAN.sub(replace, "\n".join(lines[done:]))] if lines[done:] else []
    return "\n".join(parts)


def expressions(text: str) -> list[str]:
    """The Python of each ``{eval}``, in order."""
    return [span["text"] for span in _SPAN.finditer(text) if span["role"] == "eval"]


def without(names: tuple[str, ...], text: str) -> str:
    """The text less its directives of these names, at any depth."""
    lines = text.split("\n")
    for token in reversed(parse(text)):
        if token.map and (box := directive(token)):
            start, end = token.map
            inside = without(names, "\n".join(lines[start + 1 : end - 1])).split("\n")
            if box.name in names:
                del lines[start:end]
            elif end - start > 2:
                lines[start + 1 : end - 1] = inside
    return "\n".join(lines)
