"""Reading the files that came back, and telling whose each one is."""

import io
import json
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from aal_lib.course import sources
from aal_lib.course.homework import roster
from aal_lib.course.homework.files import Refusal
from aal_lib.course.homework.handout import CODE
from aal_lib.course.homework.papers import Homework, Paper

LARGEST = 25_000_000  # bytes in one notebook
MOST_ZIPPED = 40  # files in one student's zip


@dataclass(frozen=True)
class Cell:
    kind: str
    source: str
    id: str = field(default="", compare=False)
    pictures: list[str] = field(default_factory=list)  # pasted in, as data: addresses


@dataclass(frozen=True)
class Submission:
    """Only the cells' sources are read: no stored output is. ``flaw`` says why there are none."""

    file: str
    cells: list[Cell]
    flaw: str = ""

    @property
    def code(self) -> str:
        found = CODE.search("\n".join(cell.source for cell in self.cells))
        return found[1] if found else ""


def read(place: Path) -> list[Submission]:
    """Every file of a folder or of a zip, at any depth, or a single file."""
    if not place.exists():
        raise Refusal(f"There is no {place}.")
    found = [
        submission
        for name, content in _files(place)
        for submission in _unpacked(name, content)
        if not re.search(r"(^|/)(\.(?!/)|__MACOSX)", submission.file)
    ]
    if not found:
        raise Refusal(f"{place} holds no files.")
    return sorted(found, key=lambda submission: submission.file)


def _files(place: Path) -> Iterator[tuple[str, bytes]]:
    if place.is_file() and zipfile.is_zipfile(place):
        yield from _members(place)
        return
    for path in filter(Path.is_file, [place, *place.rglob("*")]):
        with path.open("rb") as file:
            name = path.name if path == place else path.relative_to(place).as_posix()
            yield name, file.read(LARGEST + 1)


def _members(archive: Path | IO[bytes]) -> Iterator[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(archive) as packed:
            for entry in (entry for entry in packed.infolist() if not entry.is_dir()):
                yield entry.filename, packed.open(entry).read(LARGEST + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise Refusal(f"The zip could not be opened: {error}") from None


def _unpacked(name: str, content: bytes) -> list[Submission]:
    """A student's own zip stands for the files in it, if they are few."""
    if name.lower().endswith(".zip") and len(content) <= LARGEST:
        with suppress(Refusal):
            members = list(islice(_members(io.BytesIO(content)), MOST_ZIPPED + 1))
            if 0 < len(members) <= MOST_ZIPPED:
                return [parse(f"{name}/{inner}", its) for inner, its in members]
        return [Submission(name, [], "is a zip that you will have to unpack")]
    return [parse(name, content)]


def parse(file: str, content: bytes) -> Submission:
    file = file.encode(errors="replace").decode()
    if len(content) > LARGEST:
        return Submission(file, [], f"is larger than {LARGEST // 10**6} MB")
    try:
        cells = [
            Cell(cell["cell_type"], _text(sources.text(cell)), str(cell.get("id")), _pictures(cell))
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        damaged = file.lower().endswith(".ipynb")
        return Submission(file, [], "is a damaged notebook" if damaged else "is not a notebook")
    return Submission(file, cells, "" if cells else "is an empty notebook")


def _text(source: str) -> str:
    """JSON can hold half a character, which no file or kernel would take."""
    return source.encode(errors="replace").decode().replace("\r\n", "\n").strip()


def _pictures(cell: sources.Cell) -> list[str]:
    return [
        f"data:{kind};base64,{_text(''.join(data))}"
        for attachment in (cell.get("attachments") or {}).values()
        for kind, data in attachment.items()
        if kind in ("image/png", "image/jpeg", "image/gif", "image/webp")
    ]


def made_for(submission: Submission, homework: Homework) -> Paper | None:
    """The paper whose code the notebook carries."""
    code = submission.code
    return next((paper for paper in homework.papers.values() if paper.code == code), None)


def sender(submission: Submission, homework: Homework) -> Paper | None:
    """The student whom the file's path names, or failing that, the one whose paper it is.

    A learning platform puts the sender's name into the path, so a name outranks an ID.
    """
    path, papers = PurePosixPath(submission.file), list(homework.papers.values())
    words, own = _words(str(path.with_suffix(""))), made_for(submission, homework)
    runs = {"".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, i + 9)}
    exact = {part.casefold().removesuffix(".zip") for part in (*path.parts, path.stem)}
    by_id = [paper for paper in papers if roster.stem(paper.id).casefold() in exact]
    # A short ID, such as 2, would be found in "homework (2)".
    inside = [p for p in papers if len(id := "".join(_words(p.id))) >= 4 and id in runs]
    for named in ([p for p in papers if runs & _spellings(p.name)], by_id, inside):
        if own in named:
            return own
        if len(named) == 1:
            return named[0]
    return own


def _words(text: str) -> list[str]:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(letters).casefold())


def _spellings(name: str) -> set[str]:
    """A name of two words or more, run together, with the family name first or last."""
    words = _words(name)
    return {"".join(words[k:] + words[:k]) for k in range(len(words))} if words[1:] else set()
