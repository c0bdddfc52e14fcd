"""The homework's own files, which are written whole or not at all."""

import json
import tempfile
from pathlib import Path
from typing import Any

VERSION = 1


class Refusal(ValueError):
    """What the instructor must put right. No file has been changed."""


def replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        Path(folder, path.name).write_bytes(content)
        Path(folder, path.name).replace(path)


def save(path: Path, record: dict[str, Any]) -> None:
    """Only its owner may read it."""
    replace(path, json.dumps({"version": VERSION} | record, indent=1).encode())
    path.chmod(0o600)


def load(path: Path) -> dict[str, Any]:
    try:
        record = json.loads(path.read_bytes())
        version = record.pop("version")
    except (ValueError, KeyError, AttributeError, TypeError):
        raise Refusal(f"{path} is damaged. Restore it from a copy.") from None
    if version != VERSION:
        raise Refusal(f"{path} was written by a later release of aal_lib. Use that one.")
    return dict(record)
