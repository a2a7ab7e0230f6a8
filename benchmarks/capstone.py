"""Each capstone notebook, from start-up to report, on tables small and large."""

import tempfile
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd

from benchmarks.measuring import duration, heading, one_core, row, run_command
from helpers import data_file, load_salaries
from helpers.locations import NOTEBOOKS

N_ROWS = 20_000


def _sales() -> pd.DataFrame:
    """Invent a wide table, with dates, 500 stores, categories of up to 150 levels, and gaps."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(N_ROWS, 20))).add_prefix("x")
    for n_levels in 3, 5, 8, 12, 50, 150:
        table[f"c{n_levels}"] = [f"level {k}" for k in rng.integers(n_levels, size=N_ROWS)]
    table["store"] = rng.integers(500, size=N_ROWS)
    table["day"] = pd.Timestamp("2020") + pd.to_timedelta(rng.integers(1400, size=N_ROWS), "D")
    level, noise = rng.normal(size=500)[table["store"]], rng.normal(size=N_ROWS)
    table["y"] = np.exp(0.3 * table["x0"] + 0.2 * (table["x1"] * table["x2"] + level + noise))
    table.loc[::7, "x3"] = table.loc[::11, "c8"] = None
    return table


def _time(name: str, lesson: str, table: pd.DataFrame, **settings: object) -> None:
    [path] = NOTEBOOKS.glob(f"{lesson}_*.ipynb")
    notebook = nbformat.read(path, as_version=4)
    [cell] = [cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", [])]
    settings = {"DATA": "table.csv", "TARGET": "y", **settings}
    cell.source += "".join(f"\n{setting} = {value!r}" for setting, value in settings.items())
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(Path(folder, "table.csv"), index=False)
        nbformat.write(notebook, Path(folder, path.name))
        seconds, megabytes = run_command(["jupyter-execute", path.name], cwd=folder)
    row(
        lesson,
        f"{name}, {len(table):,} × {table.shape[1]}",
        duration(seconds),
        f"{megabytes:.0f}",
    )


def main() -> None:
    """Run them on one core. The predicting ones also predict every row as a new one."""
    salaries = load_salaries().rename(columns={"salary": "y"})
    houses = pd.read_csv(data_file("lab3_houses.csv"))[:200].rename(columns={"price": "y"})
    heading("Lesson", "Table", "Time", "MB")
    with one_core():
        for name, table, effect_of in [
            ("houses", houses, "area"),
            ("salaries", salaries[:N_ROWS], "remote_work"),
            ("salaries", salaries[:180_000], "remote_work"),  # near 15c's limit
            ("sales", _sales(), "x0"),
        ]:
            is_high = table["y"] > table["y"].quantile(0.8)
            adjust_for = list(table.columns.drop(["y", effect_of]))
            adjust_for = [c for c in adjust_for if c not in ("c50", "c150", "store", "day")]
            _time(name, "15", table, NEW="table.csv")
            _time(name, "15b", table.assign(y=is_high), NEW="table.csv")
            _time(name, "15c", table, EFFECT_OF=effect_of, ADJUST_FOR=adjust_for)
