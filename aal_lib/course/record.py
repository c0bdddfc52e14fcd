"""What the command wrote into a folder, so that it can tell its own files from anyone's work."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from aal_lib.course.sources import Files, SourceError

RECORD = ".aal-course.json"
FORMAT = 1


@dataclass
class Record:
    chapters: list[str] | None = None  # None is the whole book
    solutions: bool = True
    files: dict[str, str] = field(default_factory=dict)  # the SHA-256 of each, as it was written

    @classmethod
    def read(cls, folder: Path) -> "Record":
        path = folder / RECORD
        if not path.exists():
            return cls()
        try:
            stored = json.loads(path.read_bytes())
            newer = stored["format"] > FORMAT
            record = (
                None if newer else cls(stored["chapters"], stored["solutions"], {**stored["files"]})
            )
        except (ValueError, TypeError, KeyError):
            raise SourceError(
                f"{path} is damaged. Delete it, and every file that is there will be kept as it is."
            ) from None
        if record is None:
            raise SourceError(f"{folder} was written by a later release of aal_lib. Install that.")
        return record

    def save(self, folder: Path) -> None:
        stored = json.dumps({"format": FORMAT, **asdict(self)}, indent=1, sort_keys=True)
        _put(folder / RECORD, stored.encode())

    def untouched(self, name: str, content: bytes) -> bool:
        return self.files.get(name) == hashlib.sha256(content).hexdigest()

    def theirs(self, found: Files) -> Files:
        """The files that someone has changed or added."""
        return {name: its for name, its in found.items() if not self.untouched(name, its)}

    def place(self, name: str, content: bytes, found: Files) -> str:
        """The first of NAME, NAME.new, NAME.new-2, … that had this content, or holds no work."""
        path, later = PurePosixPath(name), count(1)
        while name in found and found[name] != content:
            if self.untouched(name, content) or self.untouched(name, found[name]):
                break
            name = f"{path.with_suffix('')}.new-{next(later)}".removesuffix("-1") + path.suffix
        return name

    def write(self, folder: Path, name: str, content: bytes) -> bool:
        """Write a file, unless it is there already or someone's work is in its place."""
        path = folder / name
        old = path.read_bytes() if path.exists() else None
        if old is not None and old != content and not self.untouched(name, old):
            return False
        if old != content:
            _put(path, content)
        self.files[name] = hashlib.sha256(content).hexdigest()
        return old != content

    def remove(self, folder: Path, name: str) -> bool:
        """Delete a file, if it is still as it was written."""
        if untouched := self.untouched(name, (folder / name).read_bytes()):
            (folder / name).unlink()
            del self.files[name]
        return untouched


def _put(path: Path, content: bytes) -> None:
    """A full disk or an interruption leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
