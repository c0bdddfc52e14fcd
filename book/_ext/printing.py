"""What the PDF needs: the parts and chapter numbers of the HTML book, less code, solutions last."""

from pathlib import Path
from typing import Any

import matplotlib
from answers import STARTER
from appendix import chapter_name, letter
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx_exercise.nodes import is_exercise_node, solution_node

from aal_lib.course.excerpt import QUOTED

PREAMBLE = r"""
\setmonofont{DejaVuSansMono}[Path=FONTS/, Extension=.ttf, Scale=0.82, UprightFont=*,
  BoldFont=*-Bold, ItalicFont=*-Oblique, BoldItalicFont=*-BoldOblique]
\usepackage{etoolbox,needspace}
\BeforeBeginEnvironment{sphinxadmonition}{\Needspace{6\baselineskip}}
\pretocmd{\section}{\Needspace{12\baselineskip}}{}{}
\setcounter{tocdepth}{1}
\newcommand{\lettered}{\appendix\setcounter{secnumdepth}{1}% Sphinx would number these from 1.1
  \gdef\thefigure{\thechapter.\arabic{figure}}\gdef\thetable{\thechapter.\arabic{table}}%
  \gdef\theequation{\thechapter.\arabic{equation}}}
\newcommand{\optionalrule}[1]{\noindent{\small\sffamily\bfseries #1}\enspace
  \leaders\hrule height 0.65ex depth -0.5ex\hfill\kern0pt\par}
\newcommand{\optionalbegins}[1]{\par\Needspace{5\baselineskip}\optionalrule{Optional #1}\nobreak}
\newcommand{\optionalends}[1]{\par\nobreak\optionalrule{End of the optional #1}\medskip}
"""


def tex(text: str) -> nodes.raw:
    return nodes.raw("", f"\n{text}\n", format="latex")


def see_page(words: str, label: str) -> nodes.raw:
    """A link that also serves on paper."""
    return tex(
        rf"\par\nobreak\hfill\hyperref[{label}]{{\small {words} page~\pageref*{{{label}}}.}}"
    )


class Print(SphinxPostTransform):
    default_priority = 900  # after references are resolved
    formats = ("latex",)

    def run(self, **options: Any) -> None:
        if self.document.next_node(addnodes.start_of_file) is None:
            return
        self.arrange_parts(self.take_answers() + self.take_solutions())
        self.link_exercises()
        self.link_proofs()
        for cell in list(self.document.findall(nodes.container)):
            if "cell_input" in cell["classes"] and "tag_hide-input" in cell.parent["classes"]:
                cell.parent.remove(cell)
            elif "cell_output" in cell["classes"] and STARTER.fullmatch(cell.parent[0].astext()):
                cell.parent.remove(cell)  # it asks the reader to run the cell

    def take_answers(self) -> list[nodes.section]:
        """Number the questions, and move their answers into a chapter of their own."""
        chapter = nodes.section("", nodes.title("", "Answers to the questions"))
        for page in list(self.document.findall(addnodes.start_of_file)):
            boxes = [box for box in page.findall(nodes.admonition) if "question" in box]
            if page.next_node(addnodes.start_of_file) or not boxes:
                continue
            mark = self.env.toc_secnumbers.get(page["docname"], {}).get("") or ()
            for count, box in enumerate(boxes, 1):
                name, number = box["question"], ".".join(map(str, [*mark, count]))
                box[0] += nodes.Text(f" {number}")
                answer = box.pop()
                answer[0][:0] = [nodes.strong("", f"{number}."), nodes.Text(" ")]
                box += see_page("Answer on", f"answer:{name}")
                chapter += [tex(rf"\medskip\phantomsection\label{{answer:{name}}}"), answer]
        return [chapter] if len(chapter) > 1 else []

    def take_solutions(self) -> list[nodes.section]:
        """Move the solutions, if there are any, into a chapter of their own."""
        chapter = nodes.section("", nodes.title("", "Solutions"))
        exercises = {box["label"]: box for box in self.document.findall(is_exercise_node)}
        for page in list(self.document.findall(addnodes.start_of_file)):
            name = page["docname"]
            if not (solutions := list(page.findall(solution_node))):
                continue
            title = f"{chapter_name(self.env, name)}. {self.env.titles[name].astext()}"
            section = nodes.section("", nodes.title("", title))
            for solution in solutions:
                label = solution["target_label"]
                exercises[label][-1] += see_page("Solution on", f"solution:{label}")
                solution[-1].insert(0, tex(rf"\phantomsection\label{{solution:{label}}}"))
                solution[-1] += see_page("Exercise on", f"asked:{label}")
                solution.parent.remove(solution)
                section += solution
            self.keep_numbers(section, name)
            # The writer finds a label by the file that it believes itself to be in.
            chapter += addnodes.start_of_file("", section, docname=name)
        return [chapter] if len(chapter) > 1 else []

    def keep_numbers(self, moved: nodes.section, page: str) -> None:
        numbers = self.env.toc_fignumbers.get(page, {}).get("displaymath", {})
        for formula in list(moved.findall(nodes.math_block)):
            if number := numbers.get(f"equation-{formula.get('label')}"):
                command = rf"\gdef\theequation{{{'.'.join(map(str, number))}}}"
                formula.parent.insert(formula.parent.index(formula), tex(command))

    def link_proofs(self) -> None:
        for line in list(self.document.findall(nodes.paragraph)):
            if "to-proof" in line["classes"]:
                page, anchor = self.env.get_domain("std").anonlabels[line["anchor"]]
                line.parent.replace(line, see_page("Proof on", f"{page}:{anchor}"))

    def link_exercises(self) -> None:
        """LaTeX has no counter for exercises, so it would print each reference as ??."""
        for box in self.document.findall(is_exercise_node):
            # Inside the box, since sphinx-exercise's label can stay behind on the page before.
            box[-1].insert(0, tex(rf"\phantomsection\label{{asked:{box['label']}}}"))
        for link in list(self.document.findall(addnodes.number_reference)):
            label = link.get("refid") or link["refuri"].partition("#")[2]
            if label in self.env.sphinx_exercise_registry:
                markup = rf"\hyperref[asked:{label}]{{{link.astext()}}}"
                link.replace_self(nodes.raw("", markup, format="latex"))

    def arrange_parts(self, solutions: list[nodes.section]) -> None:
        """Sphinx would drop the first page's title, and number its sections as chapters."""
        welcome = self.document.next_node(nodes.section)
        book = nodes.section("", nodes.title("", "Book"), tex(r"\setcounter{secnumdepth}{-2}"))
        self.document.replace(welcome, book)
        book += welcome
        parts = [c for c in welcome.findall(nodes.compound) if "toctree-wrapper" in c["classes"]]
        trees = self.env.get_doctree(self.config.root_doc).findall(addnodes.toctree)
        for part, tree in zip(parts, trees, strict=True):
            part.parent.remove(part)
            depth, title = 1 if tree["numbered"] else -2, tree["caption"].split(". ")[-1]
            opening = rf"\setcounter{{secnumdepth}}{{{depth}}}\part{{{title}}}"
            if letter(tree["includefiles"][0]):  # the part has no number, and its chapters letters
                opening = rf"\setcounter{{secnumdepth}}{{-2}}\part{{{title}}}"
                opening += r"\lettered"
            book += [tex(opening), part]
        parts[-1][:0] = solutions  # the last part is the back matter
        for page in book.findall(addnodes.start_of_file):
            number = self.env.toc_secnumbers.get(page["docname"], {}).get("") or ()
            if len(number) == 1:  # LaTeX would count the chapters that are there
                before = number[0] - 1 if isinstance(number[0], int) else ord(number[0]) - ord("A")
                page.insert(0, tex(rf"\setcounter{{chapter}}{{{before}}}"))
            elif page["docname"] == QUOTED:
                self.keep_numbers(page, QUOTED)
            elif page["docname"] == "book/bibliography":  # LaTeX gives it a heading of its own
                section = page.next_node(nodes.section)
                page.replace(section, section.children[1:])


def configure(app: Sphinx, config: Config) -> None:
    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf").as_posix()
    config.latex_domain_indices = False
    config.latex_elements |= {
        "papersize": "a4paper",
        "pointsize": "11pt",
        "extraclassoptions": "oneside",
        "fncychap": "",
        "figure_align": "H",  # the prose speaks of each figure as the next thing on the page
        "preamble": PREAMBLE.replace("FONTS", fonts),
        "tableofcontents": r"\renewcommand{\contentsname}{Contents}\sphinxtableofcontents",
        "makeindex": "",
        "printindex": "",
    }


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_post_transform(Print)
    app.connect("config-inited", configure, priority=100)
    return {"parallel_read_safe": True}
