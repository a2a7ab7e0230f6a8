"""The course's tables. notebooks/reference/data.md gives their columns, origin and terms."""

from pathlib import Path

import numpy as np
import pandas as pd

from helpers.locations import DATA


def data_file(name: str) -> Path:
    """Return the path of one of the course's CSV files, such as ``"ames.csv"``."""
    names = sorted(path.name for path in DATA.glob("*.csv"))
    if name not in names:
        raise FileNotFoundError(f"The course has no {name!r}. Pick one of {names}.")
    return DATA / name


def load_advertising() -> pd.DataFrame:
    """Load the advertising budgets and sales of 200 markets, numbered from 1.

    ``TV``, ``radio`` and ``newspaper`` are in thousands of dollars, and ``sales`` is in
    thousands of units.
    """
    return pd.read_csv(data_file("Advertising.csv"), index_col=0).rename_axis("market")


def load_anscombe() -> pd.DataFrame:
    """Load Anscombe's quartet: 11 rows of the pairs ``x1``, ``y1`` to ``x4``, ``y4``."""
    return pd.read_csv(data_file("anscombe.csv"))


def load_auto() -> pd.DataFrame:
    """Load 392 cars of 1970-82, with ``mpg``, ``horsepower``, ``weight`` (lb) and more."""
    return pd.read_csv(data_file("auto.csv"))


def load_penguins() -> pd.DataFrame:
    """Load the measurements of 344 Antarctic penguins. A few cells are missing."""
    return pd.read_csv(data_file("penguins.csv"))


def load_ames() -> pd.DataFrame:
    """Load 2,930 house sales in Ames, Iowa: ``Sale_Price`` (dollars) and 73 predictors."""
    # "None" is a category here (no veneer, no shed), not a missing value.
    return pd.read_csv(data_file("ames.csv"), keep_default_na=False)


def load_credit() -> pd.DataFrame:
    """Load 4,454 loans, each with a ``Status`` of good or bad. Some cells are missing."""
    return pd.read_csv(data_file("credit.csv"))


def load_job_training() -> pd.DataFrame:
    """Load an experiment on 445 men. ``treat`` is 1 for training; ``re78`` is 1978's pay."""
    return pd.read_csv(data_file("job_training.csv"))


def load_job_survey() -> pd.DataFrame:
    """Load 15,992 untrained men from a survey, with the columns of ``load_job_training``."""
    return pd.read_csv(data_file("job_survey.csv"))


def load_exams() -> pd.DataFrame:
    """Load 4,059 pupils in 65 London schools, with scores on entry and at the final exam."""
    return pd.read_csv(data_file("exams.csv"))


def load_road_casualties() -> pd.DataFrame:
    """Load the car ``drivers`` killed or badly hurt in Britain in each month of 1969-84."""
    return pd.read_csv(data_file("road_casualties.csv"))


def load_liver() -> pd.DataFrame:
    """Load 418 patients with a liver disease. Many of their laboratory results are missing."""
    return pd.read_csv(data_file("liver.csv"))


def load_ships() -> pd.DataFrame:
    """Load 34 groups of cargo ships, with their damage ``incidents`` and months in service."""
    return pd.read_csv(data_file("ships.csv"))


# The truth behind the salary table. The order of the levels is part of the recipe.
_JOB_PAY = {
    "Data Scientist": 85_000,
    "Software Engineer": 80_000,
    "Machine Learning Engineer": 100_000,
    "Data Analyst": 60_000,
    "Product Manager": 95_000,
    "DevOps Engineer": 88_000,
    "AI Engineer": 110_000,
    "Business Analyst": 62_000,
    "Cloud Engineer": 90_000,
    "Backend Developer": 78_000,
    "Frontend Developer": 72_000,
    "Cybersecurity Analyst": 87_000,
}
_EDUCATION_PAY = {
    "High School": 0,
    "Diploma": 5_000,
    "Bachelor": 10_000,
    "Master": 20_000,
    "PhD": 30_000,
}
_INDUSTRY_PAY = {
    "Technology": 0,
    "Finance": 0,
    "Healthcare": 0,
    "Retail": 0,
    "Education": 0,
    "Manufacturing": 0,
    "Consulting": 0,
    "Telecom": 0,
    "Media": 0,
    "Government": 0,
}
_SIZE_FACTOR = {"Startup": 0.9, "Small": 0.95, "Medium": 1, "Large": 1.1, "Enterprise": 1.2}
_LOCATION_FACTOR = {
    "USA": 1.3,
    "Canada": 1.2,
    "UK": 1.15,
    "Germany": 1.1,
    "India": 0.7,
    "Australia": 1,
    "Singapore": 1,
    "Netherlands": 1,
    "Sweden": 1,
    "Remote": 1,
}
_REMOTE_PAY = {"Yes": 5_000, "No": 0, "Hybrid": 0}


def load_salaries() -> pd.DataFrame:
    """Build the synthetic table of 250,000 salaries. No row is a real person.

    ``salary`` is a sum of amounts (job, experience, education, skills, remote work and
    certifications), times a factor for location and one for company size, plus normal
    noise with a standard deviation of 5,000. Industry has no effect.
    """
    n_rows = 250_000
    random = np.random.RandomState(42)
    columns = {}

    def category(name: str, effects: dict) -> np.ndarray:
        codes = random.choice(len(effects), n_rows)
        columns[name] = pd.array(list(effects), dtype="str").take(codes)
        return np.array(list(effects.values()))[codes]

    def count(name: str, low: int, high: int) -> np.ndarray:
        columns[name] = random.randint(low, high, n_rows).astype(np.int64)
        return columns[name]

    pay = category("job_title", _JOB_PAY)
    pay += 2_500 * count("experience_years", 0, 21)
    pay += category("education_level", _EDUCATION_PAY)
    pay += 800 * count("skills_count", 1, 20)
    pay += category("industry", _INDUSTRY_PAY)
    size = category("company_size", _SIZE_FACTOR)
    location = category("location", _LOCATION_FACTOR)
    pay += category("remote_work", _REMOTE_PAY)
    pay += 1_500 * count("certifications", 0, 6)
    salary = pay * location * size + random.normal(0, 5_000, n_rows)
    return pd.DataFrame(columns).assign(salary=salary.astype(np.int64))
