"""Checks for exercises 14: logistic regression."""

import numpy as np
import pandas as pd

from helpers import load_penguins
from helpers.exercises import Choice, Task


def _outcomes(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    p = rng.uniform(0.02, 0.98, 60)
    return (rng.random(60) < p**1.5).astype(int), p


def _losses(y: np.ndarray, p: np.ndarray) -> np.ndarray:
    return -np.log(np.where(y == 1, p, 1 - p))


def _precision_recall(y: np.ndarray, flagged: np.ndarray) -> np.ndarray:
    return (y @ flagged) / np.array([flagged.sum(), y.sum()])


def _slope(penguins: pd.DataFrame, penalty: float = 0) -> float:
    """Return the logistic slope per 100 g, by Newton's method."""
    Z = np.vander(penguins["body_mass_g"] / 100 - 40, 2)
    y, b = (penguins["sex"] == "male").to_numpy(), np.zeros(2)
    for _ in range(20):
        p = 1 / (1 + np.exp(-Z @ b))
        ridge = np.diag([penalty, 0])
        b += np.linalg.solve(Z.T * p * (1 - p) @ Z + ridge, Z.T @ (y - p) - ridge @ b)
    return b[0]


def _few_of_one_species(rng: np.random.Generator) -> pd.DataFrame:
    """Return so few birds that a penalty would show. Their masses overlap by design."""
    adelie = load_penguins().dropna().query("species == 'Adelie'")
    adelie = adelie.sort_values("body_mass_g", kind="stable")
    overlap = [adelie.query("sex == 'male'")[:1], adelie.query("sex == 'female'")[-1:]]
    return pd.concat([adelie.sample(30, random_state=rng), *overlap], ignore_index=True)


def _through_the_origin(penguins: pd.DataFrame) -> float:
    import statsmodels.api as sm

    fit = sm.Logit(penguins["sex"] == "male", penguins["body_mass_g"] / 100).fit(disp=False)
    return np.exp(fit.params.iloc[0])


EXERCISES = [
    Choice(
        id="14-doubled-odds",
        solution="b",
        mistakes={
            "a": "That doubles the probability. It is the odds that double.",
            "c": "That adds to the probability. An odds ratio multiplies the odds.",
            "d": "The starting probability is given, and it is all you need: turn it into "
            "odds first.",
        },
        hints=[
            "A probability of one half is odds of 1 to 1. Double them.",
            "Odds of a to b are a probability of a / (a + b).",
        ],
        takeaway="Odds of 1 to 1 become 2 to 1, which is two chances in three.",
    ),
    Task(
        id="14-log-loss",
        inputs=_outcomes,
        solution=lambda y, p: _losses(y, p).mean(),
        mistakes={
            "The sign is wrong. The log of a probability is negative, and a loss isn't.": (
                lambda y, p: -_losses(y, p).mean()
            ),
            "Only the rows where y is 1 are charged. The others need a term too.": (
                lambda y, p: np.mean(y * _losses(y, p))
            ),
            "This is the total. Average it over the rows.": lambda y, p: _losses(y, p).sum(),
            "The two terms are swapped: where y is 1, the model gave it p.": lambda y, p: (
                _losses(1 - y, p).mean()
            ),
        },
        hints=[
            "What probability did the model give to what happened, when y is 0?",
            "np.where(y == 1, p, 1 - p) gives that probability for every row.",
        ],
    ),
    Task(
        id="14-precision-and-recall",
        inputs=lambda rng: (*_outcomes(rng), rng.uniform(0.2, 0.4)),
        solution=lambda y, p, threshold: _precision_recall(y, p > threshold),
        mistakes={
            "The two are swapped. Precision is a share of the rows that you flagged.": (
                lambda y, p, threshold: _precision_recall(y, p > threshold)[::-1]
            ),
            "This always cuts at one half. Use the threshold that is passed in.": (
                lambda y, p, threshold: _precision_recall(y, p > 0.5)
            ),
            "This flags the rows below the threshold.": (
                lambda y, p, threshold: _precision_recall(y, p < threshold)
            ),
            "The first number is the accuracy. Precision looks only at the flagged rows.": (
                lambda y, p, threshold: (
                    np.mean((p > threshold) == y),
                    _precision_recall(y, p > threshold)[1],
                )
            ),
            "This counts every right call as a hit. A hit is a flagged row that is a 1.": (
                lambda y, p, threshold: (
                    np.sum((p > threshold) == y) / np.array([np.sum(p > threshold), y.sum()])
                )
            ),
        },
        parts=("precision", "recall"),
        hints=[
            "Both have the same top: the rows that are flagged and really are 1.",
            "Precision divides by the number flagged. Recall divides by the number of 1s.",
        ],
    ),
    Task(
        id="14-odds-ratio",
        example=lambda: (load_penguins().dropna(),),
        inputs=lambda rng: (_few_of_one_species(rng),),
        solution=lambda penguins: np.exp(_slope(penguins)),
        mistakes={
            "This is the coefficient, which is in log odds. Undo the log.": _slope,
            "This is slightly shrunk, as scikit-learn's default penalty leaves it.": (
                lambda penguins: np.exp(_slope(penguins, penalty=1))
            ),
            "This is the odds ratio for a single gram.": (
                lambda penguins: np.exp(_slope(penguins) / 100)
            ),
            "This is the ratio for the odds of being female.": (
                lambda penguins: np.exp(-_slope(penguins))
            ),
            "This multiplies one gram's ratio by 100. Ratios compound: scale the "
            "coefficient first.": lambda penguins: 100 * np.exp(_slope(penguins) / 100),
            "This fit has no intercept. sm.Logit adds none, unless you pass it "
            "sm.add_constant(X).": (_through_the_origin),
        },
        hints=[
            'The response is penguins["sex"] == "male".',
            "Measure the mass in hundreds of grams, and fit sm.Logit with a constant.",
            "The odds ratio is np.exp of the slope.",
        ],
        takeaway="Each extra 100 g multiplies the odds of being male by {:.2f}.",
        rtol=0.002,
    ),
]
