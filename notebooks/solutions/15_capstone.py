"""Checks for exercises 15: find the flaw."""

import numpy as np
import pandas as pd

from helpers.exercises import Choice, Task
from helpers.exercises.samples import r_squared


def _patients(rng: np.random.Generator) -> tuple[pd.DataFrame]:
    dose = rng.uniform(10, 100, 40)
    table = pd.DataFrame({"dose": dose, "relief": 0.3 * dose + rng.normal(0, 4, 40)})
    table["phone"] = 5550100.0 + table.index
    for name, rows in zip(table, rng.permutation(40)[:15].reshape(3, 5)):
        table.loc[rows, name] = np.nan
    return (table,)


def _dose_slope(table: pd.DataFrame) -> float:
    return np.polyfit(table["dose"], table["relief"], 1)[0]


def _genes(rng: np.random.Generator) -> tuple[pd.DataFrame, pd.DataFrame]:
    table = pd.DataFrame(rng.normal(size=(50, 80))).add_prefix("gene_")
    table["growth"] = rng.normal(size=50)
    return table[:30], table[30:]


def _gene_score(
    choose: pd.DataFrame, fit: pd.DataFrame, score: pd.DataFrame, signed: bool = False
) -> float:
    correlations = choose.corr()["growth"].drop("growth")
    gene = (correlations if signed else correlations.abs()).idxmax()
    line = np.polyfit(fit[gene], fit["growth"], 1)
    return r_squared(score["growth"], np.polyval(line, score[gene]))


def _ledger(rng: np.random.Generator) -> tuple[pd.DataFrame]:
    month = np.arange(rng.integers(30, 48), 0, -1)
    orders = 300 * np.sqrt(month) + rng.normal(0, 30, len(month))
    return (pd.DataFrame({"month": month, "orders": orders}),)


def _mae(past: pd.DataFrame, future: pd.DataFrame) -> float:
    line = np.polyfit(past["month"], past["orders"], 1)
    return np.mean(abs(future["orders"] - np.polyval(line, future["month"])))


EXERCISES = [
    Choice(
        id="15-too-good",
        solution="c",
        mistakes={
            "a": "Least squares needs no scaling. Its predictions ignore the units.",
            "b": "The score is from held-out rows, and overfitting would have lowered it.",
            "d": "A random split is fine for separate sales, and a fifth of this table is "
            "hundreds of houses.",
        },
        hints=[
            "Picture a house that is not sold yet. Can you fill in all her columns?",
            "Read the line that makes each new column.",
        ],
        takeaway="A column made from the target passes every test, and is useless.",
    ),
    Task(
        id="15-dose-slope",
        inputs=_patients,
        solution=lambda table: _dose_slope(table.query("dose == dose and relief == relief")),
        mistakes={
            "This is still Ben's number. After his two dropna calls, is the tenth dose "
            "from the same patient as the tenth relief?": lambda table: np.polyfit(
                table["dose"].dropna(), table["relief"].dropna(), 1
            )[0],
            "The pairs are right now, but this also drops patients who only lack a "
            "phone number.": lambda table: _dose_slope(table.dropna()),
            "This treats a missing value as zero, which invents patients.": (
                lambda table: _dose_slope(table.fillna(0))
            ),
            "This fills the gaps with means, which invents patients and flattens the slope.": (
                lambda table: _dose_slope(table.fillna(table.mean()))
            ),
        },
        hints=[
            "Which rows does each of his dropna calls remove?",
            "Drop whole rows, once. DataFrame.dropna takes a subset of columns to look at.",
        ],
    ),
    Task(
        id="15-best-gene-score",
        inputs=_genes,
        solution=lambda train, test: _gene_score(train, train, test),
        mistakes={
            "This is still Cleo's number. The fit sees only training rows, but does "
            "every step?": lambda train, test: _gene_score(
                pd.concat([train, test]), train, test
            ),
            "Now the test rows alone pick the gene, which is worse.": (
                lambda train, test: _gene_score(test, train, test)
            ),
            "The gene is chosen fairly, but this is its training score.": (
                lambda train, test: _gene_score(train, train, train)
            ),
            "This picks the most positive correlation. A negative one can be stronger.": (
                lambda train, test: _gene_score(train, train, test, signed=True)
            ),
        },
        hints=[
            "Follow `test` through her code. Where is it first used?",
            "Choosing a column is part of the fitting.",
        ],
    ),
    Task(
        id="15-forecast-error",
        inputs=_ledger,
        solution=lambda ledger: _mae(ledger[6:], ledger[:6]),
        mistakes={
            "This is still Dev's number. Which months are in his `future`?": (
                lambda ledger: _mae(ledger[:-6], ledger[-6:])
            ),
            "These are the right test months, but the line was fitted to them too.": (
                lambda ledger: _mae(ledger, ledger[:6])
            ),
            "This fits the latest six months, and scores all the earlier ones.": (
                lambda ledger: _mae(ledger[:6], ledger[6:])
            ),
        },
        hints=[
            "His code would be right for some tables. Look at the rows of this one.",
            "Don't rely on the order in which rows arrive. Sort them.",
        ],
    ),
]
