"""An outline as a page for reveal.js. The site's ``_static/slides.js`` lays each slide out."""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from bs4 import Tag

from aal_lib.course.slides.markdown import renderer
from aal_lib.course.slides.outline import Cue, OutlineError, Slide, parse
from aal_lib.course.slides.pages import Pages
from aal_lib.course.slides.steps import excerpt, steps
from aal_lib.course.slides.votes import vote
from aal_lib.exercises.questions import bank
from aal_lib.labs import markup

STYLES = ["reveal/reveal.css", "lab.css", "slides.css"]
SCRIPTS = ["reveal/reveal.js", "reveal/notes.js", "book.js", "explorer.js", "python.js", "lab.js"]
SCRIPTS += ["labs.js", "slides.js", "mathjax/tex-chtml.js"]
PAGE = """<!doctype html>
<html lang="en" class="print-pdf">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
{assets}
</head>
<body><main class="reveal"><div class="slides">
{slides}
</div></main></body>
</html>
"""
KEYS = "Space: next · F: full screen · S: notes and timer · Print from the browser for a PDF"
# A browser may break a line between a formula and the stop or bracket that touches it.
_STOP = re.compile(r'\(?<span class="math inline">[^<]*</span>[-.,;:?!)”]+')


def write(outline: Path, pages: Pages) -> Path:
    """Write the deck of an outline into the site that holds the ``pages``, and give its path."""
    try:
        slides = parse(outline.read_text(encoding="utf-8-sig"))
        html = _page(slides, pages, outline.parent)
    except (OutlineError, UnicodeError) as error:
        raise OutlineError(f"{outline}, {error}") from None
    path = pages.site / "slides" / f"{outline.stem}.html"
    path.parent.mkdir(exist_ok=True)
    path.write_text(html, encoding="utf-8")
    return path


def _page(slides: list[Slide], pages: Pages, folder: Path) -> str:
    sections: list[str] = []
    minute = 0.0
    for slide in slides:
        try:
            sections.append(_Section(pages, folder).html(slide, minute, is_title=not sections))
        except OutlineError as error:
            raise OutlineError(f"slide at line {slide.line}: {error}") from None
        minute += slide.minutes
    assets = [f'<link rel="stylesheet" href="../_static/{name}">' for name in STYLES]
    assets += [f'<script defer src="../_static/{name}"></script>' for name in SCRIPTS]
    title = escape(slides[0].title)
    return PAGE.format(title=title, assets="\n".join(assets), slides="\n".join(sections))


@dataclass
class _Section:
    """One slide, and what its cues add to its notes and its footer."""

    pages: Pages
    folder: Path
    notes: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.markdown = renderer(self.pages, self.folder)

    def html(self, slide: Slide, minute: float, is_title: bool) -> str:
        body = "".join(self._words(p) if isinstance(p, str) else self._cue(p) for p in slide.body)
        body += "</div>" * sum(isinstance(p, Cue) and p.verb == "pause" for p in slide.body)
        if len(re.findall(r'<figure |<img src="data:', body)) > 1:
            raise OutlineError("a slide has room for one picture")
        body = _STOP.sub(r'<span class="unbroken">\g<0></span>', body)
        clock = f"<p><b>Minutes {minute:g} to {minute + slide.minutes:g}.</b></p>"
        own = self.markdown.render(slide.notes or "")
        notes = "".join([clock if slide.minutes else "", own, *self.notes])
        level, footer = ("h1", KEYS) if is_title else ("h2", " · ".join(self.sources))
        return (
            f'<section data-timing="{slide.minutes * 60:g}"><div class="slide">'
            f"<{level}>{self.markdown.renderInline(slide.title)}</{level}>\n"
            f'<div class="stage"><div class="words">{body}</div></div>\n'
            f'<footer>{footer}</footer></div><aside class="notes">{notes}</aside></section>'
        )

    def _words(self, text: str) -> str:
        """The items of a numbered list appear one by one."""
        tokens = self.markdown.parse(text)
        for token in tokens:
            if token.type == "list_item_open" and token.info:
                token.attrSet("class", "fragment")
        return str(self.markdown.renderer.render(tokens, self.markdown.options, {}))

    def _cue(self, cue: Cue) -> str:
        if cue.verb == "pause":
            return '<div class="fragment">'
        if cue.verb == "vote":
            return self._vote(cue.label)
        name = self.pages.name(cue.label)
        kind = "Equation " * name.startswith("(")
        source = f'<a href="{self.pages.address(cue.label)}">{kind}{name}</a>'
        if source not in self.sources:
            self.sources.append(source)
        if cue.verb == "proof":
            return self._proof(cue, name)
        shown = self.pages.shown(cue.label)
        if shown.name == "figure":
            return self._figure(shown)
        if text := shown.select_one(".content"):
            whole = steps(text)
            part = excerpt(whole, cue.start, cue.stop)
            if len(part) < len(whole):
                quoted = "".join(f'<div class="sentence">{whole[k].html}</div>' for k in part)
                title = str(shown.p).replace("</p>", ", in part</p>")
                return f'<div class="admonition">{title}<div class="content">{quoted}</div></div>'
        del shown["id"]
        return str(shown)

    def _proof(self, cue: Cue, name: str) -> str:
        whole = steps(self.pages.proof(cue.label))
        part = excerpt(whole, cue.start, cue.stop)
        items = "".join(f'<div class="step fragment">{whole[place].html}</div>' for place in part)
        heading = f"Proof of {name}{', continued' if part[0] else ''}"
        return f'<div class="steps"><p class="kicker">{heading}</p>{items}</div>'

    def _figure(self, figure: Tag) -> str:
        for caption in figure.select("figcaption"):
            for download in caption.select("a[download]"):
                for still in figure.select(":scope > a > img"):
                    still["src"] = download["href"]  # sharp at any size
                download.decompose()
            self.notes.append(caption.extract().decode_contents())
        for link in figure.select(":scope > a"):
            link.unwrap()
        figure["data-prevent-swipe"] = ""
        return str(figure)

    def _vote(self, name: str) -> str:
        if name not in bank.makers():
            raise OutlineError(f"no question is called {name}")
        question = bank.case(name, 0)
        ballot, words = vote(question), self.markdown.render
        verdict = words(f"**{ballot.answer}** {ballot.why}")
        self.notes += [verdict, *map(words, ballot.mistakes)]
        options = "".join(f"<li>{self.markdown.renderInline(o)}</li>" for o in ballot.options)
        picture = question.picture and (
            f'<figure class="lab-picture"><div class="lab-panels">{markup.svg(question.picture)}'
            "</div></figure>"
        )
        return (
            f'<div class="vote">{words(ballot.prompt)}{picture or ""}'
            f'<ol class="options">{options}</ol>'
            f'<div class="fragment verdict">{verdict}</div></div>'
        )
