"""Tell whether a person has typed in a file."""

import hashlib
import json
from pathlib import Path


def digest(content: bytes) -> str:
    """Hash some bytes."""
    return hashlib.sha256(content).hexdigest()


def fingerprint(notebook: dict) -> str:
    """Hash all that a person could have typed into a notebook. Running it changes nothing."""
    typed = []
    for cell in notebook["cells"]:
        if (source := "".join(cell["source"]).replace("\r\n", "\n")).strip():
            typed.append([cell["cell_type"], cell["metadata"].get("tags") or [], source])
    return digest(json.dumps(typed).encode())


def typed_in(path: Path) -> str:
    """Return the fingerprint of a notebook or a page, or "" if it cannot be read as one."""
    try:
        if path.suffix == ".ipynb":
            return fingerprint(json.loads(path.read_bytes()))
        return digest(path.read_bytes().replace(b"\r\n", b"\n"))
    except OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError:
        return ""
