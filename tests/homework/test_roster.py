"""A roster gives the same class however it was saved, or a message that names the cause."""

import openpyxl
import pytest

from aal_lib.course.homework import roster
from aal_lib.course.homework.files import Refusal

CLASS = {"0042": "Zoë Müller", "0007": "Ann Lee"}
PLAIN = "id,name\n0042,Zoë Müller\n0007,Ann Lee\n"


def read(tmp_path, text, encoding="utf-8", **options):
    (path := tmp_path / "class.csv").write_bytes(text.encode(encoding))
    return roster.read(path, **options)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_encoding_separator_and_line_ending(tmp_path, encoding, separator, ending):
    assert read(tmp_path, PLAIN.replace(",", separator).replace("\n", ending), encoding) == CLASS


SAVED = {
    "a title, and empty rows": "Class list, spring\n\n,\n NAME , Student ID \n\n"
    "Zoë  Müller, 0042\n,\nAnn Lee,0007 \n,\n",
    "a title that looks like a heading": "Email\n" + PLAIN,
    "a separator line": "sep=;\n" + PLAIN.replace(",", ";"),
    "IDs kept as text": 'id,name\n"=""0042""",Zoë Müller\n\'0007,Ann Lee\n',
    "a student in two sections": PLAIN + "id,name\n0007,Ann Lee\n",
    "Canvas": "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)\n,,,,,Manual Posting\n"
    "    Points Possible,,,,,10.00\nZoë Müller,91,0042,zm,A,\nAnn Lee,92,0007,al,A,\n"
    '"Student, Test",93,,f00,A,\n',
    "Moodle": "First name,Surname,ID number,Email address\n"
    "Zoë,Müller,0042,z@example.org\nAnn,Lee,0007,a@example.org\n",
    "Blackboard": '"Last Name"\t"First Name"\t"Username"\t"Student ID"\n'
    '"Müller"\t"Zoë"\t"zm"\t"0042"\n"Lee"\t"Ann"\t"al"\t"0007"\n',
    "Brightspace": "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n"
    "#0042,Müller,Zoë,#\n#0007,Lee,Ann,#\n",
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_as_people_and_platforms_save_it(tmp_path, text):
    assert read(tmp_path, text) == CLASS


def test_a_workbook_keeps_the_zeros_that_it_shows(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Class"], ["ID", "Name"], [42, "Zoë Müller"], ["0007", "Ann Lee"]):
        book.active.append(row)
    book.active["A3"].number_format = "0000"
    book.save(tmp_path / "class.xlsx")
    assert roster.read(tmp_path / "class.xlsx") == (CLASS, "ID")


def test_an_empty_column_of_ids_gives_way_to_the_next(tmp_path):
    assert read(tmp_path, "name,ID number,email\nAnn,,a@example.org\n") == {"a@example.org": "Ann"}


def test_names_are_optional_and_the_ids_column_can_be_named(tmp_path):
    assert read(tmp_path, "Kennung\n0042\n", id_column="kennung") == {"0042": ""}
    assert read(tmp_path, "id,name\n0042,\n") == {"0042": ""}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "row of headings"),
        ("0042,Zoë Müller\n", "row of headings"),
        ("id,name\n", "no student"),
        ("id,name,id\n1,A,2\n", "two columns called id"),
        (PLAIN + ",Bo Chen\n", "line 4: Bo Chen has no id"),
        (PLAIN + "Total: 2,\n", "line 4: Total: 2 has no name"),
        (PLAIN + "0042,Bo Chen\n", "line 4: Bo Chen has the ID of Zoë Müller"),
        ("id,name\nab,A\nAB,B\n", "line 3: B has the ID of A"),
        (PLAIN + "0001,Chen, Bo\n", "line 4: there are more cells"),
        (PLAIN + "2.02501E+11,Bo Chen\n", "rounded the ID"),
        ("id\n" + "\n".join(map(str, range(2001))), "the limit is 2000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_ambiguous_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize("id", ["../up", "CS/21/042", "..", "-rf", "a\\b"])
def test_an_id_names_a_plain_file(id):
    assert not set(roster.stem(id)) & set("/\\") and roster.stem(id)[0] not in ".-"
