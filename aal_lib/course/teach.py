"""Set and mark homework, and make slides."""

import argparse
import io
import sys
from collections.abc import Callable
from pathlib import Path

from aal_lib.course.folder import command
from aal_lib.course.homework import SECONDS
from aal_lib.course.homework.files import Refusal
from aal_lib.course.slides.outline import OutlineError
from aal_lib.course.sources import SourceError


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may have letters that the terminal lacks
    try:
        options.run(options)
    except ModuleNotFoundError as error:
        sys.exit(f"aal-teach needs {error.name}. Install aal_lib with its extra, as in '.[teach]'.")
    except (Refusal, OutlineError, SourceError, OSError) as error:
        sys.exit(f"aal-teach: {error}")


# Each command imports what it needs, so that --help works with no extra installed.
def _homework(options: argparse.Namespace) -> None:
    from aal_lib.course.homework.setting import set_homework

    names = " ".join(options.questions).replace(",", " ").split()
    set_homework(options.folder, options.roster, options.chapters, names, options.id_column)


def _questions(options: argparse.Namespace) -> None:
    from aal_lib.course.homework import catalogue

    for chapter in catalogue.chapters(options.chapters):
        usual = [entry.name for entry in catalogue.usual(chapter)]
        print(f"Chapter {chapter}. A * marks those that are set unless you choose.")
        for entry in catalogue.entries(chapter):
            print(f"  {'*' if entry.name in usual else ' '} {entry.name:32} {entry.kind}")


def _mark(options: argparse.Namespace) -> None:
    from aal_lib.course.homework.marking import mark_class

    mark_class(options.folder, options.submissions, options.seconds, options.jobs)


def _gradescope(options: argparse.Namespace) -> None:
    from aal_lib.course.homework.gradescope import export

    export(options.folder.resolve())


def _slides(options: argparse.Namespace) -> None:
    from aal_lib.course.slides import deck
    from aal_lib.course.slides.pages import Pages

    site = options.site
    if not (site / "_static" / "slides.js").is_file():
        raise Refusal(
            f"{site} is no built site. Build the book, and name its _build/html in --site."
        )
    pages = Pages(site)
    for outline in options.outlines:
        print(f"Wrote {deck.write(outline, pages)}")
    serve = command(f"{Path(sys.executable).name} -m http.server -b 127.0.0.1 -d", site)
    print(f"Labs run when the site is served: {serve}")


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1 up")
    return int(text)


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="aal-teach", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(run: Callable[[argparse.Namespace], None], words: str) -> Callable[..., object]:
        one = commands.add_parser(run.__name__.strip("_"), help=words, description=words)
        one.set_defaults(run=run)
        return one.add_argument

    takes = add(_homework, "Write DIR/students/ID.ipynb and DIR/key/ID.ipynb for a class.")
    takes("folder", metavar="DIR", type=_path, help="run again on it to add late students")
    takes("--chapters", metavar="N", nargs="+", default=[])
    takes("--roster", metavar="FILE", type=_path, required=True, help="CSV or .xlsx, with headings")
    takes("--id-column", metavar="HEADING", default="", help="if the usual choice is wrong")
    takes("--questions", metavar="NAME", nargs="+", default=[], help="only these, in this order")

    takes = add(_questions, "List what a homework on these chapters can ask.")
    takes("chapters", metavar="N", nargs="+")

    takes = add(_mark, "Run the students' code, and write DIR/marks.csv and DIR/feedback.")
    takes("folder", metavar="DIR", type=_path)
    takes("submissions", metavar="SUBMISSIONS", type=_path, help="a folder or a zip of notebooks")
    takes("--seconds", type=_positive, default=SECONDS, help="for one cell (default %(default)s)")
    takes("--jobs", type=_positive, default=2, help="notebooks at once (default %(default)s)")

    takes = add(_gradescope, "Write DIR/autograder.zip, for Gradescope or otter run.")
    takes("folder", metavar="DIR", type=_path)

    takes = add(_slides, "Make a deck from each outline, in the slides folder of a built site.")
    takes("outlines", metavar="OUTLINE", type=_path, nargs="+")
    takes("--site", type=_path, default=Path("_build/html"), help="default: %(default)s")
    return parser
