"""``aal-teach mark``: every submission of a class, and a report of whatever needs a person."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from aal_lib.course.homework import catalogue, feedback, files, roster, sandbox, submissions
from aal_lib.course.homework.files import Refusal
from aal_lib.course.homework.judging import Mark, Result, credit, judge
from aal_lib.course.homework.kernel import Limits
from aal_lib.course.homework.marks import TABLE, TOTAL, Marks
from aal_lib.course.homework.papers import Homework, Paper
from aal_lib.course.homework.submissions import Submission, made_for

REPORT = "report.txt"
CONTAINED = "Marking runs students' code. It runs in bubblewrap, without your files or the network."
EXPOSED = (
    "Marking runs students' code, WITH YOUR RIGHTS: it can read and change your files, the key "
    "among them.\nTo contain it, install bubblewrap (on Linux), or mark in a virtual machine."
)


def mark_class(folder: Path, place: Path, seconds: float, jobs: int) -> None:
    homework = Homework.load(folder)
    if folder.resolve().is_relative_to(place.resolve()):
        raise Refusal(f"{place} holds the homework itself. Give the submissions their own folder.")
    Marks.load(folder, homework)  # a slip in the table is reported before the long wait
    for part in next(iter(homework.papers.values())).parts:
        if part.kind == "code":
            catalogue.tests(homework.problems[part.problem], part.problem, part.function)
    sent: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions.read(place):
        paper = submissions.sender(submission, homework)
        sent[paper.id if paper else ""].append(submission)
    advice = "not marked, as its sender is unknown. Put their ID into its name"
    strays = [f"{submission.file}: {advice}" for submission in sent.pop("", [])]

    limits = Limits(seconds, [folder, place] if sandbox.works() else None)
    print(EXPOSED if limits.private is None else CONTAINED, flush=True)
    with ThreadPoolExecutor(jobs) as pool:
        found = pool.map(
            lambda id: result_of(sent[id], homework.papers[id], homework, limits), sent
        )
        results = dict(zip(sent, found, strict=True))

    marks = Marks.load(folder, homework)  # the instructor may have been typing meanwhile
    notes = {id: _merge(marks, id, results.get(id)) for id in homework.papers}
    marks.save(folder)
    feedback.write(folder, marks)
    lines = [f"{homework.papers[id]}: {note}" for id, its in notes.items() for note in its]
    lines += [*strays, *_summary(folder, marks)]
    report = "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
    files.replace(folder / REPORT, f"{report}\n".encode())
    print(report)


def result_of(sent: list[Submission], paper: Paper, homework: Homework, limits: Limits) -> Result:
    """With no marks, if the files leave a doubt about what to mark."""
    chosen, notes = _choose(sent, paper, homework)
    if not chosen:
        return Result(notes=notes)
    result = judge(chosen, paper, homework, limits)
    blank = [
        column for column, mark in result.marks.items() if mark.earned == 0 and not mark.answer
    ]
    if len(blank) == len(paper.parts) and not chosen.code:
        return Result(notes=[*notes, f"{chosen.file} answers nothing, and may be the wrong file"])
    for part in paper.parts:  # a proof may have come as a photograph
        if part.kind == "written" and part.column in blank and any(s.flaw for s in sent):
            result.marks[part.column] = Mark(None, "This is empty here. See the other files sent.")
            blank.remove(part.column)
    if blank:
        notes.append(f"no answer, and so 0: {' '.join(c for c in homework.columns if c in blank)}")
    result.notes[:0] = _copying(chosen, result, paper, homework) + notes
    return result


def _choose(
    sent: list[Submission], paper: Paper, homework: Homework
) -> tuple[Submission | None, list[str]]:
    notes = [f"broken: {s.file} {s.flaw}" for s in sent if s.flaw]
    notebooks = [s for s in sent if not s.flaw]
    usable = [s for s in notebooks if made_for(s, homework)] or [s for s in notebooks if not s.code]
    notes += [f"{s.file} is not a paper of this homework" for s in notebooks if s not in usable]
    if not usable:
        return None, [*notes, "nothing could be marked"]
    chosen, names = usable[0], " and ".join(s.file for s in usable)
    if any(other.cells != chosen.cells for other in usable):
        return None, [*notes, f"duplicate: {names} differ. Remove all but one, and mark again"]
    if len(usable) > 1:
        notes.append(f"duplicate: {names} are the same, and were marked once")
    elif PurePosixPath(chosen.file).name != f"{roster.stem(paper.id)}.ipynb":
        notes.append(f"renamed: marked from {chosen.file}")
    return chosen, notes


def _copying(submission: Submission, result: Result, paper: Paper, homework: Homework) -> list[str]:
    source = made_for(submission, homework)
    if source and source.id != paper.id:
        return [f"copied? {submission.file} is the paper of {source}. It was marked as their own"]
    given = {
        part.column: mark
        for part in paper.parts
        if part.kind == "number" and (mark := result.marks.get(part.column)) and mark.answer
    }
    if sum(not mark.earned for mark in given.values()) < 4:  # fewer could agree by chance
        return []
    return [
        f"copied? All {len(given)} of their numbers are right for the paper of {other}"
        for other in homework.papers.values()
        if all(
            credit(given[p.column].answer, p.answer, p.within) == 1
            for p in other.parts
            if p.column in given
        )
    ]


def _merge(marks: Marks, id: str, result: Result | None) -> list[str]:
    """Enter a student's new result, and give the notes on it. No earlier mark is blanked."""
    notes = list(result.notes) if result else ["missing: no file"]
    if result and result.marks:
        marks.enter(id, result)
    elif id in marks.results:
        notes.append(f"the marks from {marks.results[id].file}, in an earlier run, stay")
    for column, mark in marks.by_hand.get(id, {}).items():
        machine = marks.by_machine(id).get(column)
        if column == TOTAL:
            notes.append("their total was entered by hand, and stays. Clear it to have the sum")
        elif marks.outdated.get(id, {}).get(column) == mark:
            notes.append(f"the answer to {column} has changed since you gave it {mark:g}")
        elif machine not in (None, mark):
            notes.append(f"{column} has your {mark:g} in place of the machine's {machine:g}")
    return notes


def _summary(folder: Path, marks: Marks) -> list[str]:
    marked = [id for id, result in marks.results.items() if result.marks]
    waiting = sum(map(marks.waiting, marked))
    lines = [
        f"Marked {len(marked)} of {len(marks.homework.papers)} students. The table is "
        f"{folder / TABLE}, and each student's page is in {folder / 'feedback'}."
    ]
    if waiting:
        lines.append(
            f"Answers that wait for you: {waiting}. Read them in {folder / 'written'}, type your "
            "marks into the table's empty cells, and mark again."
        )
    return lines
