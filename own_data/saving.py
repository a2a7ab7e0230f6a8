"""Write results to disk, without ever replacing a person's own work."""

import hashlib
import pickle
from itertools import count
from pathlib import Path

import pandas as pd

_LEDGER = ".written"  # a fingerprint of each file that we wrote in this folder


def save(path: Path, content: bytes) -> None:
    """Write a file. One that is in the way is kept under another name, unless it is ours."""
    path.parent.mkdir(parents=True, exist_ok=True)
    ledger, draft = path.with_name(_LEDGER), path.with_name(f".{path.name}.draft")
    ours = set(ledger.read_text(encoding="ascii").split()) if ledger.exists() else set()
    try:
        if path.exists() and _fingerprint(path.read_bytes()) not in ours:
            kept = _set_aside(path, "yours")
            print(f"{path.name} was yours, or had your changes. It is now {kept!r}.")
        ledger.write_text("\n".join(sorted({*ours, _fingerprint(content)})), encoding="ascii")
        draft.write_bytes(content)
        draft.replace(path)
    except PermissionError:
        raise PermissionError(
            f"{path} cannot be written. If it is open in Excel, close it and run this again."
        ) from None
    print(f"Saved {path.as_posix()}")


def retire(path: Path) -> None:
    """Rename a result that this run will not renew, so that it cannot pass for a new one."""
    if path.exists():
        print(f"{path.name} is from an earlier run. It is now {_set_aside(path, 'earlier')!r}.")


def _set_aside(path: Path, label: str) -> str:
    names = (path.with_stem(f"{path.stem} ({label} {k})") for k in count(1))
    return path.rename(next(name for name in names if not name.exists())).name


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def save_model(path: Path, model: object) -> None:
    """Save a fitted pipeline, for ``joblib.load``."""
    save(path, pickle.dumps(model))


def save_predictions(path: Path, rows: pd.DataFrame, results: pd.DataFrame) -> None:
    """Save rows with their results beside them, as a CSV file that is safe to open in Excel."""
    table = rows.rename(columns={name: f"{name} (as given)" for name in results}).join(results)
    for name in table.select_dtypes(["str", "object", "category"]):
        table[name] = table[name].astype(object).map(_as_text)
    save(path, table.rename(columns=_as_text).to_csv(index=False).encode("utf-8-sig"))


def _as_text(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
