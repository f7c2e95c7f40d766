"""Model files: versioned, checksummed JSON, written whole or not at all."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

VERSION = 1
MAX_BYTES = 1 << 30


def checksum(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def write(path: str | os.PathLike[str], kind: str, content: object) -> None:
    document = {"heresy": kind, "version": VERSION, "sha256": checksum(content), "content": content}
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.heresy")
    try:
        with draft.open("x", encoding="ascii") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.write(json.dumps(document, separators=(",", ":"), allow_nan=False) + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def read(path: str | os.PathLike[str], kind: str) -> Any:
    """The content that `write` was given. ValueError says what is wrong with any other file."""
    if os.path.getsize(path) > MAX_BYTES:
        raise ValueError(f"{path} is not a heresy {kind}: it is over {MAX_BYTES >> 30} GB")
    try:
        document = json.loads(Path(path).read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is cut short, or is not a heresy {kind}: {error}") from None
    if not isinstance(document, dict) or not {"heresy", "version", "content"} <= document.keys():
        raise ValueError(f"{path} is not a heresy {kind}")
    if document["version"] != VERSION:
        raise ValueError(
            f"{path} has format version {document['version']!r:.20}, and this release reads "
            f"version {VERSION}; upgrade heresy-inquisitor to open a newer file"
        )
    if document["heresy"] != kind:
        raise ValueError(f"{path} holds a {document['heresy']!r:.20}, not a {kind!r}")
    if document.get("sha256") != checksum(document["content"]):
        raise ValueError(f"{path} was edited or damaged: its checksum does not match")
    return document["content"]
