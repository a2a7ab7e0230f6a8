"""Checks for exercises 05: the bootstrap."""

import numpy as np
import pandas as pd

from helpers import bootstrap_ols, load_penguins
from helpers.exercises import Choice, Task
from helpers.exercises.samples import some_rows


def _means(values: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return rng.choice(values, (4000, len(values))).mean(axis=1)


def _draws(penguins: pd.DataFrame) -> pd.DataFrame:
    return bootstrap_ols(
        penguins["flipper_length_mm"], penguins["body_mass_g"], n_resamples=20_000
    )


def _ends(penguins: pd.DataFrame, name: str, tail: float = 2.5) -> np.ndarray:
    return np.percentile(_draws(penguins)[name], [tail, 100 - tail])


EXERCISES = [
    Choice(
        id="05-what-it-promises",
        solution="c",
        mistakes={
            "a": "That describes single markets. An interval for the slope is about the "
            "line, and single markets scatter far more.",
            "b": "That is a claim about cause. Every resample inherits any confounder.",
            "d": "That treats our own estimate as the truth. A new sample's slope has its "
            "own error on top of ours, so it lands inside less often than that.",
        },
        hints=[
            "Recall the figure with a hundred intervals and one horizontal line.",
            "In that figure, what did 95% count?",
        ],
        takeaway="The 95% belongs to the method, over many samples.",
    ),
    Task(
        id="05-percentile-interval",
        inputs=lambda rng: (rng.gamma(2, 3, 4000) + 1, rng.choice([0.5, 0.8, 0.9]).item()),
        solution=lambda draws, level: np.quantile(draws, [0.5 - level / 2, 0.5 + level / 2]),
        mistakes={
            "This cuts the whole left-over share off each end. Split it between the "
            "two.": lambda draws, level: np.quantile(draws, [1 - level, level]),
            "np.percentile counts from 0 to 100, and it was given shares from 0 to 1.": (
                lambda draws, level: np.percentile(draws, [0.5 - level / 2, 0.5 + level / 2])
            ),
            "This is always the 95% interval. Use the level that is passed in.": (
                lambda draws, level: np.percentile(draws, [2.5, 97.5])
            ),
            "This is the mean give or take some standard deviations. Read off percentiles.": (
                lambda draws, level: draws.mean() + np.array([-1.96, 1.96]) * draws.std()
            ),
            "This picks from the draws as they come. Sort them first, or use np.quantile.": (
                lambda draws, level: draws[
                    (len(draws) * np.array([(1 - level) / 2, (1 + level) / 2])).astype(int)
                ]
            ),
        },
        parts=("low", "high"),
        hints=[
            "If the interval keeps a share `level`, how much is left for each tail?",
            "np.quantile(draws, [a, b]) takes shares between 0 and 1.",
        ],
        rtol=0.01,
    ),
    Task(
        id="05-standard-error",
        inputs=lambda rng: (rng.gamma(3, rng.uniform(5, 50), rng.integers(40, 90)), rng),
        solution=lambda values, rng: values.std() / np.sqrt(len(values)),
        mistakes={
            "Every resample has the same mean, which happens when they are drawn without "
            "replacement, or when one resample is used throughout.": lambda values, rng: 0,
            "This is the spread of the values. The spread of their mean is wanted.": (
                lambda values, rng: values.std()
            ),
            "This is the variance of the resampled means, not their standard deviation.": (
                lambda values, rng: _means(values, rng).var()
            ),
            "This is too small, as when resamples are longer than the sample. Each should "
            "have len(values) entries.": lambda values, rng: values.std() / np.sqrt(2000),
            "This is the average of the resampled means. How much do they vary?": (
                lambda values, rng: values.mean()
            ),
            "This divides by the root of n once more. The means' spread is the standard "
            "error.": (lambda values, rng: values.std() / len(values)),
        },
        hints=[
            "rng.choice(values, size=len(values)) draws one resample, with replacement.",
            "Collect the means of 2,000 resamples in a list.",
            "The standard error is the standard deviation of that list.",
        ],
        rtol=0.12,
    ),
    Task(
        id="05-slope-interval",
        example=lambda: (load_penguins().dropna(),),
        inputs=lambda rng: (
            some_rows(load_penguins().dropna(), rng).iloc[:: rng.integers(2, 6)],
        ),
        solution=lambda penguins: _ends(penguins, "flipper_length_mm"),
        mistakes={
            "This is the intercept's interval. Pick the slope's column.": (
                lambda penguins: _ends(penguins, "Intercept")
            ),
            "This is too narrow, as a 90% interval would be. How much is in each tail?": (
                lambda penguins: _ends(penguins, "flipper_length_mm", tail=5)
            ),
            "This pools the intercepts and the slopes. Pick the slope's column.": (
                lambda penguins: np.percentile(_draws(penguins), [2.5, 97.5])
            ),
            "These are the intervals of both coefficients. Pick the slope's column.": (
                lambda penguins: _draws(penguins).quantile([0.025, 0.975])
            ),
        },
        parts=("low", "high"),
        hints=[
            "bootstrap_ols(predictor, response) gives a column for each coefficient.",
            "The slope's column has the predictor's name.",
            "Cut 2.5% off each end of that column.",
        ],
        takeaway="For all the penguins: {:.0f} to {:.0f} g per mm of flipper.",
        advice="Is it from the bootstrap, and of the slope?",
        atol=lambda ends: 0.055 * np.ptp(ends),  # five times what the draws' luck explains
    ),
]
