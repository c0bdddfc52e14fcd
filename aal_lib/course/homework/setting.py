"""``aal-teach homework``: a paper and a key for each student. No paper is ever changed."""

from pathlib import Path

from aal_lib.course.homework import catalogue, files, handout, papers, roster
from aal_lib.course.homework.catalogue import CODING, WRITTEN, Entry
from aal_lib.course.homework.files import Refusal
from aal_lib.course.homework.papers import Homework


def set_homework(
    folder: Path, roster_file: Path, chapters: list[str], questions: list[str], id_column: str
) -> None:
    people, heading = roster.read(roster_file, id_column)
    homework, entries = _homework(folder, chapters, questions)
    before = set(homework.papers)
    for id, name in people.items():
        if not _has_paper(homework, id, name, people):
            homework.add(id, name, entries)
    if not folder.exists():  # a folder of its own, perhaps inside a public repository
        files.replace(folder / ".gitignore", b"*\n")
    homework.save(folder)
    for paper in homework.papers.values():
        for room, worked in (("students", False), ("key", True)):
            if not (path := folder / room / f"{roster.stem(paper.id)}.ipynb").exists():
                files.replace(path, handout.notebook(homework.title, paper, worked))

    new = [paper for id, paper in homework.papers.items() if id not in before]
    print(f"{homework.title}, for {sum(homework.columns.values())} marks:")
    for number, entry in enumerate(entries, 1):
        print(f"  {number:2}. {entry.name}, {entry.kind}")
    if any(entry.kind in (CODING, WRITTEN) for entry in entries) and not catalogue.is_whole():
        print("This is the site's copy of aal_lib. Only the repository's has unpublished problems.")
    print(f"New papers: {len(new)}, with IDs from the column {heading}. Unchanged: {len(before)}.")
    for paper in new if before else ():
        print(f"  {paper}")
    print(f"Give each student their own file from {folder / 'students'}, and nothing else.")
    print(
        f"Keep {folder / papers.FILE}: it holds the secret and the answers, and marking needs it."
    )


def _homework(folder: Path, typed: list[str], questions: list[str]) -> tuple[Homework, list[Entry]]:
    chapters = catalogue.chapters(typed)
    if not (folder / papers.FILE).exists():
        if any(folder.glob("students/*")) or any(folder.glob("key/*")):
            raise Refusal(
                f"{folder} has papers but no {papers.FILE}. Restore it, or name a new DIR."
            )
        if not chapters:
            raise Refusal("Say which chapters the homework is on, as in --chapters 5 6.")
        chosen = _chosen(chapters, questions)
        return Homework({entry.name: chapter for entry, chapter in chosen}), [e for e, _ in chosen]
    homework = Homework.load(folder)
    its_chapters = list(dict.fromkeys(homework.problems.values()))
    other_chapters = chapters and not questions and set(chapters) != set(its_chapters)
    if other_chapters or (questions and set(questions) != set(homework.problems)):
        raise Refusal(f"{folder} holds other questions ({homework.title}). Name a new DIR.")
    return homework, [entry for entry, _ in _chosen(its_chapters, list(homework.problems))]


def _chosen(chapters: list[str], names: list[str]) -> list[tuple[Entry, str]]:
    if not names:  # the short questions come first
        usual = [(entry, chapter) for chapter in chapters for entry in catalogue.usual(chapter)]
        return sorted(usual, key=lambda pair: pair[0].kind != catalogue.SHORT)
    return [catalogue.find(name, chapters) for name in dict.fromkeys(names)]


def _has_paper(homework: Homework, id: str, name: str, people: dict[str, str]) -> bool:
    """Perhaps under an ID whose zeros or capitals a spreadsheet has since changed."""
    if id in homework.papers:
        return True
    for paper in homework.papers.values():
        if paper.id not in people and roster.same_id(paper.id, id) and paper.name == name:
            return True
        if roster.stem(paper.id).casefold() == roster.stem(id).casefold():
            raise Refusal(f"The ID of {name}, {id}, would name the same file as that of {paper}.")
    return False
