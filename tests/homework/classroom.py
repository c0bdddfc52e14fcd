"""A class, and the things that its students do to their notebooks."""

import csv
import json


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def cell(notebook, id):
    (found,) = [c for c in notebook["cells"] if c["id"] == id]
    return found


def edited(path, **sources):
    """The notebook, with a new source in the answer cell of each of these columns."""
    notebook = load(path)
    for column, source in sources.items():
        cell(notebook, f"{column}-answer")["source"] = source
    return notebook


def with_code(notebook, source, place=2):
    code = {"cell_type": "code", "id": f"own-{place}", "metadata": {}, "source": source}
    notebook["cells"].insert(place, code | {"outputs": [], "execution_count": None})
    return notebook


def hand_in(folder, name, notebook):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(json.dumps(notebook), encoding="utf-8")


def table(folder):
    """{ID: row} of marks.csv."""
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def save_table(folder, rows, encoding="utf-8", delimiter=","):
    rows = list(rows)
    with (folder / "marks.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def answers(folder, id):
    """{column: right number} of a student's paper, read from its key."""
    lines = [c["source"] for c in load(folder / "key" / f"{id}.ipynb")["cells"]]
    pairs = [line.split(" = ") for line in lines if line[0] == "q"]
    return {column: eval(value) for column, value in pairs}
