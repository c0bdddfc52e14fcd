"""Tables as spreadsheets and learning platforms save them."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import openpyxl
from bs4 import UnicodeDammit

from aal_lib.course.homework.files import Refusal, replace

Row = list[str]
LARGEST = 20_000_000  # bytes
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\u200b\ufeff]")


def key(heading: str) -> str:
    """A heading without its case, spaces and punctuation, or Blackboard's number in brackets."""
    return re.sub(r"\[.*\]|[\W_]", "", heading.casefold())


def read(path: Path, is_header: Callable[[Row], bool], wanted: str) -> tuple[Row, dict[int, Row]]:
    """The header, and the rows below it by line number. Empty rows and a title are passed over."""
    if path.stat().st_size > LARGEST:
        raise Refusal(f"{path} is larger than {LARGEST // 10**6} MB.")
    found = []
    for rows in _readings(path):
        rows = [[_clean(cell) for cell in row] for row in rows]
        tops = [k for k, row in enumerate(rows) if is_header(row)]
        if tops:  # a title may look like a header, but has fewer cells
            top = max(tops, key=lambda k: sum(map(bool, rows[k])))
            found.append((rows, top))
    if not found:
        raise Refusal(f"{path} needs a row of headings with {wanted}. Save it as CSV or .xlsx.")
    rows, top = max(found, key=lambda reading: sum(map(bool, reading[0][reading[1]])))
    header, body = rows[top], {}
    for line, row in enumerate(rows[top + 1 :], top + 2):
        if any(row[len(header) :]):
            raise Refusal(
                f"{path}, line {line}: there are more cells than headings. Give each column a "
                "heading, and put quotes round a cell that holds the separator."
            )
        if any(row) and row != header:
            body[line] = (row + [""] * len(header))[: len(header)]
    return header, body


def _readings(path: Path) -> Iterator[list[Row]]:
    """Each sheet of a workbook, or the text cut at each separator in turn."""
    try:
        if path.suffix.lower() == ".xlsx":
            for sheet in openpyxl.load_workbook(path, data_only=True):
                yield [[_shown(cell) for cell in row] for row in sheet.iter_rows()]
            return
        text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252"]).unicode_markup
        for separator in ",;\t|":
            lines = io.StringIO(text or "", newline="")
            yield list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except (csv.Error, zipfile.BadZipFile) as error:
        raise Refusal(f"{path} could not be read as a table: {error}.") from None


def _shown(cell: Any) -> str:
    """A sheet may keep 0042 as the number 42, with the format 0000."""
    text = "" if cell.value is None else str(cell.value)
    return text.zfill(cell.number_format.count("0")) if not cell.number_format.strip("0") else text


def _clean(cell: str) -> str:
    """Without the marks by which a spreadsheet is told that this is text: ="007" and '007."""
    cell = " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", cell)).split())
    return re.sub(r"""^="(.*)"$|^'(?=[-+=@\d])""", r"\1", cell)


def write(path: Path, rows: list[Row]) -> None:
    """No cell can be taken for a formula. The byte order mark tells Excel the encoding."""
    text = io.StringIO()
    csv.writer(text).writerows([re.sub(r"^(?=[-+=@])", "'", cell) for cell in row] for row in rows)
    replace(path, text.getvalue().encode("utf-8-sig"))
