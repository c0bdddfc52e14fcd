"""A page for each student, and one for each written question with everybody's answers."""

from html import escape
from pathlib import Path

from aal_lib.course.homework import files, markup, roster
from aal_lib.course.homework.handout import heading
from aal_lib.course.homework.judging import Mark, Result
from aal_lib.course.homework.marks import TABLE, Marks
from aal_lib.course.homework.papers import Paper, Part
from aal_lib.course.homework.tables import key


def write(folder: Path, marks: Marks) -> None:
    papers = list(marks.homework.papers.values())
    for paper in papers:
        files.replace(
            folder / "feedback" / f"{roster.stem(paper.id)}.html", _personal(paper, marks)
        )
    for place, part in enumerate(papers[0].parts):
        if part.kind == "written":
            files.replace(folder / "written" / f"{part.column}.html", _gathered(place, marks))


def _personal(paper: Paper, marks: Marks) -> bytes:
    """It names no other student, so it leaves out the instructor's notes."""
    result, earned = marks.results.get(paper.id, Result()), marks.earned(paper.id)
    total, waiting = marks.total(paper.id), marks.waiting(paper.id)
    if total is None:
        body = ["<p>No notebook of yours has been marked. Please speak to your instructor.</p>"]
    else:
        rest = f" Questions not yet marked: {waiting}." if waiting else ""
        body = [f"<p><b>{total:g} of {sum(marks.homework.columns.values())} marks.</b>{rest}</p>"]
    added = marks.added.get(paper.id, {}).items()
    body += [f"<p>{escape(text)}</p>" for name, text in added if key(name) == "comment"]
    body += [f"<p>In your notebook, {escape(trouble)}</p>" for trouble in result.troubles]
    for part in paper.parts if result.marks else ():
        mark, score = result.marks[part.column], earned.get(part.column)
        by_hand = ", given by your instructor" * (part.column in marks.by_hand.get(paper.id, {}))
        said = "not yet marked" if score is None else f"{score:g} of {part.marks}{by_hand}"
        body += [markup.words(part.opening), f"<h3>Question {part.column[1:]}: {said}</h3>"]
        body += [markup.question(part.prompt), _remarks(part, mark, score)]
    return markup.page(f"{marks.homework.title}: {paper}", body)


def _remarks(part: Part, mark: Mark, score: float | None) -> str:
    if part.kind == "code":
        return f'<div class="answer"><pre>{escape(mark.comment)}</pre></div>'
    if part.kind == "written":
        return _answer(mark) + ("" if score is None else _points(part))
    answer = f"<p>You answered <code>{escape(mark.answer)}</code>.</p>" if mark.answer else ""
    working = "" if score in (None, part.marks) else markup.words(part.solution)
    return f'<div class="answer">{answer}{markup.words(mark.comment)}</div>{working}'


def _answer(mark: Mark) -> str:
    pictures = "".join(f'<img src="{escape(p)}" alt="A pasted picture">' for p in mark.pictures)
    comment = f"<p><i>{escape(mark.comment)}</i></p>" if mark.comment else ""
    return f'<div class="answer">{comment}{markup.words(mark.answer)}{pictures}</div>'


def _points(part: Part) -> str:
    listed = "".join(f"\n- {point}" for point in part.points)
    return markup.words(f"Each of these points earns a mark:\n{listed}")


def _gathered(place: int, marks: Marks) -> bytes:
    papers = list(marks.homework.papers.values())
    first = papers[0].parts[place]
    body = [f"<p>Enter each mark in the column {first.column} of {TABLE}, and mark again.</p>"]
    body += [markup.words(first.prompt), _fold("Solution", markup.words(first.solution))]
    body += [_points(first)]
    for paper in papers:
        part, result = paper.parts[place], marks.results.get(paper.id, Result())
        score = marks.earned(paper.id).get(part.column)
        body.append(f"<h2>{escape(str(paper))}{'' if score is None else f': {score:g}'}</h2>")
        if part.column not in result.marks:
            body.append("<p>No notebook was marked.</p>")
            continue
        setting = "".join(p.opening for p in paper.parts if p.problem == part.problem)
        own = markup.words(f"{setting.partition(chr(10))[2]}\n\n{part.prompt}\n\n{part.solution}")
        mark = result.marks[part.column]
        body += [_answer(mark), _fold("As it was typed", f"<pre>{escape(mark.answer)}</pre>")]
        body += [_fold("This student's case, and its solution", own + _points(part))]
    return markup.page(f"{marks.homework.title}: {heading(first)}", body)


def _fold(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>{body}</details>"
