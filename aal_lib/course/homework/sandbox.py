"""Keeping students' code from the instructor's files and network, with bubblewrap."""

import os
import shutil
import site
import subprocess
import sys
import tempfile
from pathlib import Path

from aal_lib.course.sources import PACKAGE

SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache"]
PASSED_ON = ("PATH", "PYTHONPATH", "LD_LIBRARY_PATH", "LANG", "SYSTEMROOT")


def environment(home: Path) -> dict[str, str]:
    """It holds none of the instructor's tokens, and lets pip install nothing."""
    folders = ("HOME", "USERPROFILE", "IPYTHONDIR", "TMPDIR", "TEMP")
    fixed = {"PYTHONUSERBASE": site.getuserbase(), "PIP_NO_INDEX": "1", "OMP_NUM_THREADS": "1"}
    kept = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    return kept | dict.fromkeys(folders, str(home)) | fixed


def prefix(home: Path, private: list[Path]) -> list[str]:
    """The start of a command that can read only the system and Python, and write only at home."""
    libraries = [path for path in sys.path if path.endswith("-packages")]
    shown = [*SYSTEM, sys.base_prefix, sys.prefix, *libraries, str(PACKAGE)]
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    command += ["--dev", "/dev", "--proc", "/proc", "--unsetenv", "JPY_PARENT_PID"]
    for path in shown:
        command += ["--ro-bind-try", path, path]
    for folder in [Path(__file__).with_name("problems"), *map(Path.resolve, private)]:
        if any(folder.is_relative_to(path) for path in shown):
            command += ["--tmpfs"] if folder.is_dir() else ["--ro-bind", os.devnull]
            command.append(str(folder))
    return [*command, "--bind", str(home), str(home), "--chdir", str(home)]


def works() -> bool:
    """It may be installed and yet forbidden, as it is in most containers."""
    if not shutil.which("bwrap"):
        return False
    with tempfile.TemporaryDirectory() as home:
        trial = [*prefix(Path(home), []), sys.executable, "-c", "import aal_lib, ipykernel"]
        return not subprocess.run(
            trial, env=environment(Path(home)), capture_output=True
        ).returncode
