"""Checks for exercises 07a: assumptions."""

import numpy as np

from helpers import fit_ols, load_auto
from helpers.exercises import Choice, Task
from helpers.exercises.samples import points, slope_of, some_rows


def _sandwich(x: np.ndarray, y: np.ndarray, power: int = 0) -> float:
    """Return the slope's robust standard error: HC0, or HC3 for a power of 2."""
    weights, fit = np.linalg.pinv(np.vander(x, 2))[0], fit_ols(x, y)
    return np.sqrt(weights**2 @ (fit.resid**2 / (1 - fit.leverage(x)) ** power))


def _spread(x: np.ndarray) -> float:
    return np.sum((x - x.mean()) ** 2)


EXERCISES = [
    Choice(
        id="07a-what-a-fan-harms",
        solution="d",
        mistakes={
            "a": "On the bench, the slope still averaged its true value when the noise "
            "fanned out. Bias comes from a wrong shape or a confounder.",
            "b": "Many rows rescue you from errors that are not normal. They do not "
            "repair a formula that assumes the wrong thing.",
            "c": "Those rows are real, only noisier. Dropping the large misses would make "
            "the interval more overconfident still.",
        },
        hints=[
            "The bench printed two numbers for fanning errors. Which one went wrong?",
            "Which step of the analysis assumes a single size of noise?",
        ],
        takeaway="A fan spares the slope, and spoils its usual standard error.",
    ),
    Task(
        id="07a-durbin-watson",
        inputs=lambda rng: (np.cumsum(rng.normal(size=30)) + rng.normal(size=30),),
        solution=lambda e: np.linalg.norm(e[1:] - e[:-1]) ** 2 / (e @ e),
        mistakes={
            "This divides two means. There is one step fewer than there are residuals, "
            "so use sums.": lambda e: np.mean(np.diff(e) ** 2) / np.mean(e**2),
            "The steps are added before they are squared, so they cancel.": (
                lambda e: np.diff(e).sum() ** 2 / (e @ e)
            ),
            "This wraps around, and counts a step from the last residual to the first.": (
                lambda e: np.sum((e - np.roll(e, 1)) ** 2) / (e @ e)
            ),
            "The bottom sum leaves out the first residual. It runs over all of them.": (
                lambda e: np.sum(np.diff(e) ** 2) / (e[1:] @ e[1:])
            ),
            "This takes steps between the squares. Take the steps, and then square them.": (
                lambda e: np.diff(e**2).sum() / (e @ e)
            ),
        },
        hints=[
            "np.diff gives the step from each value to the next.",
            "Square the steps and add them. Then do the same to the residuals, and divide.",
        ],
    ),
    Task(
        id="07a-robust-error",
        inputs=points,
        solution=_sandwich,
        mistakes={
            "This is the usual standard error, with one size of noise for all rows.": (
                lambda x, y: fit_ols(x, y).bse.iloc[1]
            ),
            "This is the variance. A standard error is its square root.": (
                lambda x, y: _sandwich(x, y) ** 2
            ),
            "This is HC3, which also enlarges each residual. The formula given is HC0.": (
                lambda x, y: _sandwich(x, y, power=2)
            ),
            "The root covers the bottom of the fraction too. Only the top is under it.": (
                lambda x, y: _sandwich(x, y) * np.sqrt(_spread(x))
            ),
            "The top of the fraction has lost its square root.": lambda x, y: (
                _sandwich(x, y) ** 2 * _spread(x)
            ),
            "This multiplies two sums. Multiply row by row, and then add up.": lambda x, y: (
                np.sqrt(fit_ols(x, y).ssr / _spread(x))
            ),
            "These misses are from the mean of y. Residuals are from the fitted line.": (
                lambda x, y: np.linalg.norm((x - x.mean()) * (y - y.mean())) / _spread(x)
            ),
            "This uses x itself, where the formula has its deviations from the mean.": (
                lambda x, y: np.linalg.norm(x * fit_ols(x, y).resid) / (x @ x)
            ),
        },
        hints=[
            "You need two arrays: the deviations of x, and the residuals.",
            "fit_ols(x, y).resid gives the residuals.",
            "Only the top of the fraction is under the square root.",
        ],
    ),
    Task(
        id="07a-elasticity",
        example=lambda: (load_auto(),),
        inputs=lambda rng: (some_rows(load_auto(), rng),),
        solution=lambda cars: slope_of(np.log(cars["weight"]), np.log(cars["mpg"])),
        mistakes={
            "This slope is in mpg per pound. Per cents call for logs.": (
                lambda cars: slope_of(cars["weight"], cars["mpg"])
            ),
            "Only mpg is logged, so this is a relative change per pound.": (
                lambda cars: slope_of(cars["weight"], np.log(cars["mpg"]))
            ),
            "Only weight is logged, so the response is still in mpg.": (
                lambda cars: slope_of(np.log(cars["weight"]), cars["mpg"])
            ),
            "This is 100 times too large. The slope is already per cent for per cent.": (
                lambda cars: 100 * slope_of(np.log(cars["weight"]), np.log(cars["mpg"]))
            ),
            "This is the change when weight is multiplied by e. The slope needs no "
            "converting.": (
                lambda cars: (
                    100 * np.expm1(slope_of(np.log(cars["weight"]), np.log(cars["mpg"])))
                )
            ),
        },
        hints=[
            "Which transformation turned percentages into equal steps?",
            "Both the predictor and the response are wanted in per cents.",
        ],
        takeaway="One per cent more weight goes with a change of {:.2f} per cent in mpg.",
        rtol=0.015,  # compounding one per cent exactly is right too
    ),
]
