"""An outline: Markdown with a heading for each slide, and lines that name parts of the book."""

import re
from dataclasses import dataclass, field

_HEADING = re.compile(r"##? +(.+)")
_NOTES = re.compile(r"Notes(?: \((\d+(?:\.\d+)?) min\))?: *(.*)")
_CUE = re.compile(
    r'@(show|proof|vote) +([\w-]+)(?: +from +["“](.+?)["”])?(?: +until +["“](.+?)["”])?|@(pause)'
)


class OutlineError(ValueError):
    """Something in an outline that cannot go on a slide."""


@dataclass(frozen=True)
class Cue:
    """A line that begins with @. It may quote from one sentence until, but not with, another."""

    verb: str
    label: str
    start: str
    stop: str


@dataclass
class Slide:
    title: str
    line: int
    body: list[str | Cue] = field(default_factory=lambda: [""])
    notes: str | None = None
    minutes: float = 0


def parse(text: str) -> list[Slide]:
    slides: list[Slide] = []
    fenced = False
    for number, line in enumerate(text.splitlines(), 1):
        fenced ^= line.startswith("```")
        plain = "" if fenced else line.rstrip()
        if heading := _HEADING.fullmatch(plain):
            slides.append(Slide(heading[1], number))
        elif not slides:
            if line.strip():
                raise OutlineError(
                    f"line {number}: an outline begins with its title, as in # Edges"
                )
        elif (slide := slides[-1]).notes is not None:
            if plain.startswith("@"):
                raise OutlineError(f"line {number}: put {plain} above the slide's notes")
            slide.notes += f"\n{line}"
        elif notes := _NOTES.fullmatch(plain):
            slide.minutes, slide.notes = float(notes[1] or 0), notes[2]
        elif re.match(r"(?i)notes? *[(:]", plain):  # or they would be shown to the room
            raise OutlineError(f"line {number}: begin notes with Notes: or Notes (3 min):")
        elif cue := _CUE.fullmatch(plain):
            slide.body += [Cue(cue[1] or cue[5], cue[2] or "", cue[3] or "", cue[4] or ""), ""]
        elif plain.startswith("@"):
            raise OutlineError(
                f"line {number}: {plain} is none of @show LABEL, @proof LABEL, @vote NAME and "
                '@pause. A label may be followed by from "WORDS", until "WORDS", or both'
            )
        else:
            slide.body[-1] = f"{slide.body[-1]}{line}\n"
    if not slides:
        raise OutlineError("line 1: the outline is empty")
    return slides


def needs(text: str) -> set[str]:
    """The labels of the book that an outline shows or refers to."""
    shown = re.findall(r"(?m)^@(?:show|proof) +([\w-]+)", text)
    return {*shown, *re.findall(r"\{ref\}`(?:[^`]*<)?([\w-]+)>?`", text)}
