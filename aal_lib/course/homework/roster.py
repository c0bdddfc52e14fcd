"""Who is in the class."""

import re
from pathlib import Path

from aal_lib.course.homework import tables
from aal_lib.course.homework.files import Refusal
from aal_lib.course.homework.tables import Row, key

LARGEST = 2000  # students
# Best first. Canvas, for one, has its own ID beside the university's.
IDS = ["sisuserid", "studentid", "studentnumber", "studentno", "idnumber", "orgdefinedid", "sid"]
IDS += ["matriculationnumber", "candidatenumber", "id", "userid", "sisloginid", "netid"]
IDS += ["username", "emailaddress", "email"]
NAMES = ["fullname", "studentname", "student", "name"]
FIRST = ["firstname", "givenname", "forename", "first"]
LAST = ["lastname", "surname", "familyname", "last"]
NOT_STUDENTS = {"pointspossible", "studenttest", "teststudent"}  # rows that Canvas adds


def stem(id: str) -> str:
    """The name of a student's files."""
    return re.sub(r"[^\w.@+-]|^[.-]", "_", id)


def read(path: Path, id_column: str = "") -> tuple[dict[str, str], str]:
    """{ID: name}, and the heading of the column that held the IDs."""
    choices = [key(id_column)] if id_column else IDS
    wanted = id_column or "one for the IDs, such as id or email (or name yours with --id-column)"
    header, body = tables.read(path, lambda row: any(key(c) in choices for c in row), wanted)
    keys = [key(heading) for heading in header]

    def columns(*groups: list[str]) -> list[int]:
        return [keys.index(k) for group in groups for k in [k for k in group if k in keys][:1]]

    named = columns(FIRST, LAST) if len(columns(FIRST, LAST)) == 2 else columns(NAMES, LAST)

    def name_of(row: Row) -> str:
        return " ".join(row[column] for column in named).strip()

    body = {line: row for line, row in body.items() if key(name_of(row)) not in NOT_STUDENTS}
    filled = [k for k in choices if k in keys and any(r[keys.index(k)] for r in body.values())]
    if not filled:
        raise Refusal(f"{path} lists no student with an ID.")
    if keys.count(filled[0]) > 1:
        raise Refusal(f"{path} has two columns called {header[keys.index(filled[0])]}.")
    column, people = keys.index(filled[0]), dict[str, str]()
    taken, has_names = dict[str, str](), any(map(name_of, body.values()))
    for line, row in body.items():
        id, name = row[column].removeprefix("#"), name_of(row)  # Brightspace writes #0042
        if not id and not name:
            continue
        if flaw := _flaw(id, name, header[column], has_names):
            raise Refusal(f"{path}, line {line}: {flaw}")
        twin = taken.setdefault(stem(id).casefold(), id)
        if people.setdefault(twin, name) != name or twin != id:
            raise Refusal(f"{path}, line {line}: {name} has the ID of {people[twin]}, {twin}.")
    if len(people) > LARGEST:
        raise Refusal(f"{path} lists {len(people)} students, and the limit is {LARGEST}.")
    return people, header[column]


def _flaw(id: str, name: str, heading: str, has_names: bool) -> str:
    if not id:
        return f"{name} has no {heading}. Fill it in, or choose another column with --id-column."
    if re.fullmatch(r"\d[.,]\d+E\+\d+", id, re.IGNORECASE):
        return f"a spreadsheet has rounded the ID to {id}. Export the roster again."
    if len(id.encode()) > 100:
        return "the ID is too long for the name of a file."
    if has_names and not name:
        return f"{id} has no name. Give one, or delete the row if it is no student's."
    return ""


def same_id(one: str, other: str) -> bool:
    """A spreadsheet drops leading zeros."""
    return one.lstrip("0").casefold() == other.lstrip("0").casefold()
