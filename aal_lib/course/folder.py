"""Write the course into a folder, or bring its notebooks up to date with your edits to DIR/book.

A file that anyone has changed is never overwritten.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from aal_lib.course import running, selection, sources
from aal_lib.course.excerpt import QUOTED, gaps
from aal_lib.course.notebooks import edition
from aal_lib.course.record import Record
from aal_lib.course.sources import BARE, Files, SourceError

REMINDER = b"This course has no solutions. While this file is here, a repair adds none.\n"
FOREIGN = (
    "Another release wrote {}, and every file that was there is kept. Its site builds with that\n"
    "release. For this one's, and for edits to reach the notebooks, name a new DIR."
)
_EXERCISE = re.compile(rb"```\{exercise\}|> \*\*Exercise \w+\.")
_SOLUTION = re.compile(rb"```\{solution\}|<summary>Solution to")


def write(folder: Path, chapters: Iterable[str] | None = None, no_solutions: bool = False) -> None:
    """Everything is made before anything is written, so an error leaves the folder as it was."""
    record, book = Record.read(folder), sources.read()
    found = sources.on_disk(folder, "book", "notebooks")
    unknown = found.keys() - record.files.keys()
    # Another release's sources are written for its own extensions, and these cannot read them.
    foreign = any(n.startswith("book/_ext/") and found[n] != book.get(n, found[n]) for n in unknown)
    if foreign and chapters is not None:
        raise SourceError(f"Another release wrote {folder}. To choose chapters, name a new DIR.")
    changed = {} if foreign else record.theirs(found)
    theirs = {name: its for name, its in changed.items() if not name.startswith("notebooks/")}

    record.solutions = _has_solutions(folder, record, no_solutions)
    if chapters is not None:
        record.chapters = selection.chosen(chapters, selection.chapters(book))
    if record.chapters == selection.chapters(book):
        record.chapters = None  # so that it gains the chapters of a later release
    ours = selection.course(book, record.chapters, record.solutions)
    if chapters is not None and "_toc.yml" in theirs:
        _check_contents(folder, ours, theirs)
    ours = selection.fitted(ours, theirs)
    files = ours | (theirs if record.solutions else sources.without_solutions(theirs))

    # With no record of what a notebook was, nothing says whether there is a newer one.
    for page in sources.pages(files):
        if page.source in theirs and page.source.endswith(".ipynb"):
            wanted = f"notebooks/{page.file}" not in unknown
            files[page.source] = _current(folder, page.source, files, ours, wanted)
    handouts = {f"notebooks/{name}": its for name, its in edition(files, _warn).items()}
    places = {n: n if n in unknown else record.place(n, its, found) for n, its in handouts.items()}

    due = ({} if record.solutions else {BARE: REMINDER}) | ours
    due |= {places[name]: content for name, content in handouts.items()}
    stale = sorted(found.keys() - {*due, *handouts, *files, *unknown})
    try:
        written = [name for name, content in due.items() if record.write(folder, name, content)]
        removed = [name for name in stale if record.remove(folder, name)]
    finally:
        if record.files:
            record.save(folder)

    kept = {n: "The course no longer needs it." for n in stale if n not in removed}
    for name, content in (ours | handouts).items():
        if found.get(name, content) == content or name in written:
            continue
        if places.get(name, name) != name:
            kept[name] = f"The new version is {Path(places[name]).name}."
        elif name in handouts and name in unknown:
            kept[name] = "To get the current version, rename it and repeat."
        else:
            kept[name] = "You have changed it."
    lines = [f"Kept your {folder / name}. {reason}" for name, reason in kept.items()]
    summary = _summary(folder, files, record, len(written), len(removed))
    print(*([FOREIGN.format(folder)] if foreign else lines), summary, sep="\n")


def _has_solutions(folder: Path, record: Record, none_wanted: bool) -> bool:
    if not record.solutions or (folder / BARE).exists():
        return False
    paths = [path for part in ("book", "notebooks") for path in (folder / part).rglob("*.ipynb")]
    contents = {path: path.read_bytes() for path in sorted(paths) if path.is_file()}
    chapters = [path for path, its in contents.items() if _EXERCISE.search(its)]  # checkpoints too
    solved = [path for path in chapters if _SOLUTION.search(contents[path])]
    if none_wanted and solved:
        raise SourceError(f"{solved[0]} has solutions. For a course with none, name a new DIR.")
    return not none_wanted and bool(solved or not chapters)


def _check_contents(folder: Path, ours: Files, theirs: Files) -> None:
    """Contents that someone has edited say which chapters there are, and no option changes them."""
    wanted, listed = (
        {p.path for p in sources.pages(its) if p.chapter} for its in (ours, ours | theirs)
    )
    of_the_book = {name.rpartition(".")[0] for name in ours}
    steps = [f"add '- file: {path}'" for path in sorted(wanted - listed)]
    steps += [f"remove '- file: {path}'" for path in sorted(listed & of_the_book - wanted)]
    if steps and f"{QUOTED}.md" in ours and QUOTED.encode() not in theirs["_toc.yml"]:
        steps.append(f"add '- file: {QUOTED}' to its back matter")
    if steps:
        raise SourceError(
            f"{folder / '_toc.yml'} has other chapters, and is yours to change. "
            f"Name a new DIR, or do this in that file and repeat the command: {'; '.join(steps)}."
        )


def _current(folder: Path, name: str, files: Files, ours: Files, wanted: bool) -> bytes:
    """An edited chapter, with outputs that belong to the code that it now has."""
    notebook = sources.load(files, name)
    if name in ours and running.program(twin := sources.load(ours, name)) == running.program(
        notebook
    ):
        return sources.dump(running.with_outputs(notebook, twin))
    if not (wanted and running.program(notebook)):
        return files[name]
    print(f"Running {folder / name}, whose code is not the book's.", flush=True)
    return sources.dump(running.run(notebook, folder / name))


def _warn(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)


def _summary(folder: Path, files: Files, record: Record, written: int, removed: int) -> str:
    chapters = selection.chapters(files)
    lab = command("jupyter lab", folder / "notebooks")
    site = command("jupyter-book build --all", folder)
    line = f"Wrote {written} file{'s' * (written != 1)} into {folder}"
    line += "" if record.solutions else ", with no solutions"
    line += f", and removed {removed} that the course no longer needs." if removed else "."
    return "\n".join(
        [
            line,
            *([f"Its chapters are {' '.join(chapters)}."] if record.chapters else []),
            *gaps(chapters),
            f"Run the notebooks (needs jupyterlab):  {lab}",
            f"Build the site (needs the book extra): {site}",
        ]
    )


def command(program: str, path: Path, system: str = os.name) -> str:
    quoted = subprocess.list2cmdline([path]) if system == "nt" else shlex.quote(str(path))
    return f"{program} {quoted}"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m aal_lib",
        usage="%(prog)s DIR [--chapters N [N ...]] [--no-solutions]",
        description=__doc__,
    )
    parser.add_argument("folder", metavar="DIR", type=Path, help="created if it does not exist")
    parser.add_argument(
        "--chapters",
        metavar="N",
        nargs="+",
        action="extend",
        help="only these, as in 3 5-7 A, under the book's numbers; DIR remembers them",
    )
    parser.add_argument("--no-solutions", action="store_true", help="leave out every solution")
    options = parser.parse_args()
    try:
        write(options.folder.expanduser(), options.chapters, options.no_solutions)
    except SourceError as error:
        parser.error(str(error))
    except OSError as error:
        parser.error(f"DIR must be a folder that you can write to: {error}")
