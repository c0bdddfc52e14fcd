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
_EXERCISE = re.compile(rb"```\{exercise\}|> \*\*Exercise \w+\.")
_SOLUTION = re.compile(rb"```\{solution\}|<summary>Solution to")


def write(folder: Path, chapters: Iterable[str] | None = None, no_solutions: bool = False) -> None:
    """Everything is made before anything is written, so an error leaves the folder as it was."""
    record, book = Record.read(folder), sources.read()
    found = sources.on_disk(folder, "book", "notebooks")
    theirs = {n: its for n, its in record.theirs(found).items() if not n.startswith("notebooks/")}
    record.solutions = _has_solutions(folder, record, no_solutions)
    if chapters is not None:
        record.chapters = selection.chosen(chapters, selection.chapters(book))
    ours = selection.course(book, record.chapters, record.solutions)
    if chapters is not None and "_toc.yml" in theirs:
        _check_contents(folder, ours, theirs)
    if record.chapters == selection.chapters(book):
        record.chapters = None  # so that it gains the chapters of a later release
    if QUOTED.encode() in theirs.get("_toc.yml", b""):
        ours.setdefault(f"{QUOTED}.md", selection.QUOTED_PAGE)
    for name in selection.unteachable(ours | theirs):
        ours.pop(name, None)
    files = ours | (theirs if record.solutions else sources.without_solutions(theirs))

    # With no record of what a notebook was, nothing says whether there is a newer one.
    unknown = {name for name in found if name not in record.files}
    for page in sources.pages(files):
        if page.source in theirs and page.source.endswith(".ipynb"):
            wanted = f"notebooks/{page.file}" not in unknown
            files[page.source] = _current(folder, page.source, files, ours, wanted)
    handouts = {f"notebooks/{name}": its for name, its in edition(files, _warn).items()}
    places = {n: n if n in unknown else record.place(n, its, found) for n, its in handouts.items()}

    files_now = {} if record.solutions else {BARE: REMINDER}
    files_now |= ours | {places[name]: content for name, content in handouts.items()}
    stale = [name for name in found if name not in {*files_now, *handouts, *files, *unknown}]
    try:
        written = [name for name, its in files_now.items() if record.write(folder, name, its)]
        removed = [name for name in stale if record.remove(folder, name)]
    finally:
        if record.files:
            record.save(folder)

    for name, content in (ours | handouts).items():
        if name not in found or found[name] == content or name in written:
            continue
        if places.get(name, name) != name:
            print(f"Kept your {folder / name}. The new version is {Path(places[name]).name}.")
        elif name in handouts and name in unknown:
            print(f"Kept your {folder / name}. To get the current version, rename it and repeat.")
        else:
            print(f"Kept your {folder / name}, which you have changed.")
    for name in sorted({*stale} - {*removed}):
        print(f"Kept your {folder / name}, which the course no longer needs.")
    print(_summary(folder, files, record, len(written), len(removed)))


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
