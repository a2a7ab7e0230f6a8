"""The figures that each lesson must print.

They are written here, apart from the stored outputs, so that refreshing the outputs
cannot bless a wrong number. nbval ties the stored outputs to the code; this ties them to
the truth. Each entry is a pattern for the start of a line, and the numbers on that line.
"""

import re

import pytest

from scripts.prose import numbers_in, printed_text
from tests.support import LESSONS, code_cells, numbered, read

FIGURES = {
    "01": {"Ours:    3": "350.39", "Ours:      ": "0.7822"},
    "02": {"Guess for": "14.02", "sales =": "7.0326 0.04754", "By hand": "18.92"},
    "03": {"RSS =": "2102.53", "R²  =": "0.612"},
    "04": {"Gradient descent:": "7.0326 0.04754"},
    "05": {
        "Intercept:": "6.40 7.70",
        "Slope:  ": "0.042 0.053",
        "Intercept by the formula": "6.13 7.94",
    },
    "06": {
        "Intercept  ": "2.939",
        "TV  ": "0.046",
        "radio  ": "0.189",
        "newspaper  ": "-0.001",
        "Radio's slope": "4",
        "newspaper alone": "0.0547",
        "Correlation of radio": "0.354",
        r"TV +0\.6": "0.612",
        r"TV \+ radio  ": "0.897",
        r"TV \+ radio \+": "0.897",
        "R² with the interaction": "0.968",
        "Slope, all birds": "-0.085",
        "Slope, species": "0.200",
    },
    "06b": {"Intercept": "2.939", "TSS": "62 56 6", "Stall E": "0.84"},
    "07a": {"Durbin–Watson by hand": "0.25"},
    "07b": {r"VIF +1\.": "1.005 1.145 1.145", "Market": "131 0.273", "VIF by hand": "1789"},
    "08": {
        "The 10 neighbours": "13.55",
        "Degree 2, fit_polynomial": "2063.73",
        "Cars, degree 1": "0.606",
        "Cars, degree 2": "0.688",
    },
    "09": {
        "Training R²": "0.9634",
        "Test R²": "0.9635",
        "Integer codes": "0.46",
        "Log target": "0.9753",
    },
    "10": {
        "Degree  1: training": "2102.53",
        "Degree  2: training": "2063.73",
        "Degree  5: training": "2010.03",
        "Degree  9: training": "2004.07",
        "Degree 25: training": "1902.35",
        "Degree  1: validation": "10.205",
        "Degree  2: validation": "10.020",
        "Degree  3: validation": "10.430",
        "Degree  5: validation": "10.205",
        "Degree  9: validation": "10.418",
    },
    "11": {
        "At alpha 1, lasso dropped industry_Education$": "1",
        "Lasso, alpha 1000": "0.7719 23",
        "Scaled lasso, alpha 1000": "0.9103 16",
        "Ridge, alpha 1": "0.9635",
        "Elastic net, alpha 0.1": "0.8311",
        "Least squares on the": "19 0.903",
    },
    "12": {"OLS ": "0.99 0.4", "ridge ": "0.8", "lasso ": "0.8"},
    "13": {"Predicted sales": "15.44"},
    "14": {"75 of": "75 200 15", "TV 150.*class 0$": "0.436", "The new market, with": "0.98"},
    "16": {"Power with 50": "50 24", "That is": "1.9", "For 80% power": "80 224"},
    "17": {
        "The experiment": "1794 476 3113",
        "Against": "15992 -8498",
        "Survey, for who they are": "-2973",
        "Survey, and for past pay": "699",
        "Lottery, for a job": "961",
    },
    "18": {
        "Single-sex slope": "0.204 0.025",
        "Clustered, by statsmodels": "0.073",
        "Mixed model's slope": "0.078",
        "Found by HC3": "50",
    },
    "19": {"Bad loans": "57 25"},
    "20": {"Back from log1p": "60", "Poisson: ": "100", "No visit": "31 8"},
}


@pytest.mark.parametrize(
    ("lesson", "start", "expected"),
    [(lesson, *row) for lesson, rows in FIGURES.items() for row in rows.items()],
)
def test_the_lesson_prints(lesson, start, expected):
    output = "\n".join(map(printed_text, code_cells(read(numbered(LESSONS, lesson)))))
    line = re.search(f"^(?={start}).*", output, re.M)
    assert line, f"no line starts with {start!r}"
    printed = (float(number.replace(",", "").rstrip("%")) for number in numbers_in(line[0]))
    for figure in expected.split():  # in this order, at this rounding or finer
        half_unit = 0.5001 * 10.0 ** -len(figure.partition(".")[2])
        assert any(abs(value - float(figure)) <= half_unit for value in printed), line[0]
