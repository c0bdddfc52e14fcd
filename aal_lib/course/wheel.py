"""The installed library as a wheel, since a written course has no project to build one from."""

import hashlib
from base64 import urlsafe_b64encode
from fnmatch import fnmatchcase
from importlib.metadata import distribution

from aal_lib import __version__
from aal_lib.course.archive import archive
from aal_lib.course.sources import PACKAGE, Files

UNPUBLISHED = "aal_lib/course/homework/problems/ch*"


def wheel(book: Files, unpublished: bool = False) -> bytes:
    """It carries the sources of this ``book``, and the homework problems only if asked to."""
    files = {
        f"aal_lib/{name.as_posix()}": path.read_bytes()
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file()
        and not {"__pycache__", "_sources"} & set((name := path.relative_to(PACKAGE)).parts)
    }
    files = {n: c for n, c in files.items() if unpublished or not fnmatchcase(n, UNPUBLISHED)}
    files |= {f"aal_lib/_sources/{name}": content for name, content in book.items()}
    info = f"aal_lib-{__version__}.dist-info"
    for part in ("METADATA", "WHEEL", "entry_points.txt"):
        files[f"{info}/{part}"] = (distribution("aal-lib").read_text(part) or "").encode()
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    return archive(files | {f"{info}/RECORD": "\n".join([*record, f"{info}/RECORD,,"]).encode()})


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
