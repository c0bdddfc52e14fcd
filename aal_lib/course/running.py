"""Running a source notebook, for the outputs and values that its reader's edition shows."""

import json
import os
import re
from pathlib import Path

from aal_lib.course import myst, sources
from aal_lib.course.notebooks import METADATA
from aal_lib.course.sources import Files, Notebook, SourceError

TEXT = ("text/plain", "text/markdown")


def program(notebook: Notebook) -> list[tuple[str, str]]:
    """All that the outputs and values come from: each code cell and ``{eval}``, in order."""
    steps = []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            steps.append(("code", sources.text(cell)))
        else:
            steps += [("eval", expression) for expression in myst.expressions(sources.text(cell))]
    return steps


def with_outputs(notebook: Notebook, twin: Notebook) -> Notebook:
    """The notebook with the outputs and values of one that has the same program."""
    outputs = (cell["outputs"] for cell in twin["cells"] if cell["cell_type"] == "code")
    cells = [
        c | {"outputs": next(outputs)} if c["cell_type"] == "code" else c for c in notebook["cells"]
    ]
    values = {"values": twin["metadata"].get("values", [])}
    return notebook | {"cells": cells, "metadata": notebook["metadata"] | values}


def run(source: Notebook, path: Path) -> Notebook:
    """The notebook at ``path`` as it runs on this Python, less its pictures and widgets.

    The same program gives the same bytes. An error or a false claim is a SourceError.
    """
    try:
        import ipykernel  # noqa: F401
        import nbformat
        from jupyter_client.kernelspec import KernelSpecManager
        from jupyter_client.manager import AsyncKernelManager
        from nbclient import NotebookClient, exceptions
    except ModuleNotFoundError:
        raise SourceError(f"{path} has to be run. First: pip install nbclient ipykernel") from None

    notebook, values, number = nbformat.reads(json.dumps(source), as_version=4), [], 0
    # Any other kernel that is installed under this name may lack the library.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, manager, timeout=600, coalesce_streams=True)
    environment = {"OMP_NUM_THREADS": "1", **os.environ, "AAL_STRICT": "1"}
    client.extra_arguments = ["--log-level=ERROR"]
    try:
        with client.setup_kernel(cleanup_kc=True, cwd=path.parent, env=environment):
            for number, cell in enumerate(notebook.cells):
                client.execute_cell(cell, number)
                for expression in myst.expressions(cell.source) * (cell.cell_type == "markdown"):
                    probe = nbformat.v4.new_code_cell(f"print({expression}, end='')")
                    client.execute_cell(probe, number, store_history=False)
                    notebook.cells[number] = cell  # the client put the probe in its place
                    values.append([expression, "".join(out.text for out in probe.outputs)])
    except exceptions.CellExecutionError as error:
        raise SourceError(f"{path}, cell {number + 1}: {error.ename}: {error.evalue}") from None
    except (exceptions.CellTimeoutError, exceptions.DeadKernelError) as error:
        cause = re.split(r"\.\s", str(error))[0]
        raise SourceError(f"{path}, cell {number + 1}: {cause}") from None

    notebook.metadata = nbformat.from_dict(METADATA | {"values": values})
    notebook.nbformat_minor = 5
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": cell.metadata["tags"]} if cell.metadata.get("tags") else {}
    return text_only(json.loads(nbformat.writes(notebook)))


def text_only(notebook: Notebook) -> Notebook:
    """Takes the pictures and widgets out of a notebook's outputs."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if data := output.get("data"):
                output["data"] = {kind: data[kind] for kind in TEXT if kind in data}
                output["metadata"] = {k: v for k, v in output["metadata"].items() if k == "figure"}
        if "outputs" in cell:
            cell["outputs"] = [output for output in cell["outputs"] if output.get("data", True)]
    return notebook


def renewed(files: Files, ran: Files) -> Files:
    """The sources, where each whose code is not the installed book's has the outputs of ``ran``."""
    book, files = sources.read(), dict(files)
    for name in ran:
        source, twin = sources.load(files, name), sources.load(ran, name)
        stored = program(sources.load(book, name)) if name in book else []
        if program(source) == program(twin) and program(source) != stored:
            files[name] = sources.dump(with_outputs(source, text_only(twin)))
    return files
