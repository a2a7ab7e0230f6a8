"""Simulated tables whose truth is known. Each takes a random generator."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from scipy.special import expit


def columns(rng, n, width=3):
    return pd.DataFrame(rng.normal(size=(n, width)), columns=list("abcdefghij"[:width]))


def days(n):
    return pd.date_range("2019-01-01", periods=n)


def yes_no(rng, log_odds):
    return np.where(rng.random(len(log_odds)) < expit(log_odds), "yes", "no")


# Noise: no column says anything about y, beyond which unit a row is, or when.


def skewed_noise(rng):
    n = rng.choice([100, 500, 2000])
    return columns(rng, n).assign(y=rng.lognormal(5, 1, n))


def rare_noise(rng):
    n = rng.choice([600, 2000])
    return columns(rng, n).assign(y=yes_no(rng, np.full(n, -3.2)))


def grouped_noise(rng):
    n_units, size = [(30, 20), (150, 4)][rng.integers(2)]
    units = columns(rng, n_units).assign(shop=range(n_units), level=rng.normal(size=n_units))
    table = units.loc[units.index.repeat(size)].reset_index(drop=True)
    noise = rng.normal(size=(2, len(table)))
    return table.assign(d=noise[0], y=table["level"] + 0.5 * noise[1]).drop(columns="level")


def grouped_yes_no_noise(rng):
    table = grouped_noise(rng)
    return table.assign(y=yes_no(rng, 2 * table["y"]))


def wandering_noise(rng):
    n = rng.choice([150, 700])
    walks = columns(rng, n).cumsum()
    return walks.assign(day=days(n), y=rng.normal(size=n).cumsum() + rng.normal(0, 0.5, n))


def copied_noise(rng):
    table = columns(rng, 250).assign(y=rng.normal(size=250))
    return pd.concat([table, table, table[:100]], ignore_index=True)


# Signal. Each returns a table, and new rows with their y.


def halves(table, n):
    return table[:n], table[n:].reset_index(drop=True)


def plain(rng, n=500):
    X = columns(rng, n + 2000)
    return halves(X.assign(y=10 + X["a"] - 2 * X["b"] + rng.normal(size=len(X))), n)


def small(rng):
    return plain(rng, 80)


def multiplicative(rng):
    X = columns(rng, 3000)
    y = np.exp(5 + 0.5 * X["a"] + 0.3 * X["b"] + rng.normal(0, 0.5, 3000))
    return halves(X.assign(y=y), 1000)


def counts(rng):
    x = rng.uniform(0, 3, 3000)
    return halves(pd.DataFrame({"x": x, "y": rng.poisson(np.exp(1 + x))}), 1000)


def shops(rng, new_shops=False):
    level = rng.normal(1000, 250, 440)
    later = rng.integers(40, 440, 2000) if new_shops else rng.integers(40, size=2000)
    shop = np.r_[np.arange(40).repeat(25), later]
    heat = rng.normal(size=3000)
    y = level[shop] + 40 * heat + rng.normal(0, 30, 3000)
    return halves(pd.DataFrame({"shop": shop + 1, "heat": heat, "y": y}), 1000)


def new_shops(rng):
    return shops(rng, new_shops=True)


def new_towns(rng):
    town = np.r_[np.arange(40).repeat(25), rng.integers(40, 440, 2000)]
    wealth, luck = rng.normal(size=(2, 440))[:, town]
    size, noise = rng.normal(size=(2, 3000))
    y = np.exp(5 + 0.3 * wealth + 0.3 * size + 0.2 * luck + 0.15 * noise)
    table = pd.DataFrame(
        {"town": [f"t{k}" for k in town], "wealth": wealth, "size": size, "y": y}
    )
    return halves(table, 1000)


def wandering(rng):
    y = 100 + rng.normal(size=600).cumsum()
    return halves(pd.DataFrame({"day": days(600), "y": y}), 500)


def seasons(rng):
    t = np.arange(1700)
    y = 20 + t / 400 + 10 * np.sin(2 * np.pi * t / 365.25) + rng.normal(size=1700)
    return halves(pd.DataFrame({"day": days(1700), "y": y}), 1461)


def risks(rng):
    X = columns(rng, 5500)
    log_odds = -1.5 + X["a"] + 0.5 * X["b"] ** 2
    table, new = halves(X.assign(y=yes_no(rng, log_odds)), 1500)
    return table, new.assign(truth=expit(log_odds[1500:]).to_numpy())


# Effects of "dose" on y. Each returns a table, what to adjust for, and the true effect.


def confounded(rng, n=600):
    Z = columns(rng, n, 10)
    dose = Z.sum(axis=1) + rng.normal(size=n)
    y = Z.sum(axis=1) + rng.normal(size=n) * (0.5 + np.abs(dose) / 3)
    return Z.assign(dose=dose, y=y), list(Z), 0


def few_rows(rng):
    return confounded(rng, 50)


def schools(rng, n_schools=30):
    school = np.arange(n_schools).repeat(rng.integers(5, 60, n_schools))
    wealth, luck, n = *rng.normal(size=(2, n_schools)), len(school)
    dose = (wealth + rng.normal(size=n_schools) > 0)[school]
    table = pd.DataFrame({"school": [f"s{k}" for k in school], "wealth": wealth[school]})
    y = 2 * dose + table["wealth"] + 0.6 * luck[school] + rng.normal(size=n)
    return table.assign(dose=np.where(dose, "yes", "no"), y=y), ["wealth"], 2


def few_schools(rng):
    return schools(rng, 14)


def within_schools(rng):
    school = np.arange(25).repeat(20)
    level, slope = rng.normal(size=(2, 25))
    dose = level[school] + rng.normal(size=500)
    y = (1 + 0.3 * slope[school]) * dose + 2 * level[school] + rng.normal(size=500)
    return pd.DataFrame({"school": school, "dose": dose, "y": y}), ["school"], 1


def gaps_follow_y(rng):
    z = rng.normal(size=500)
    dose = z + rng.normal(size=500)
    y = dose + z + rng.normal(size=500)
    z[rng.random(500) < expit(y - 1)] = np.nan
    return pd.DataFrame({"dose": dose, "z": z, "y": y}), ["z"], 1


def gaps_in_a_category(rng):
    kind = rng.integers(3, size=500)
    dose = kind + rng.normal(size=500)
    table = pd.DataFrame({"dose": dose, "kind": np.array(list("pqr"))[kind]})
    table["y"] = dose + np.array([0, 2, 1])[kind] + rng.normal(size=500)
    table.loc[rng.random(500) < expit(0.5 * table["y"] - 2), "kind"] = None
    table.loc[rng.random(500) < 0.1, "dose"] = np.nan
    return table, ["kind"], 1


def gaps_in_many_levels(rng):
    n_levels = rng.choice([8, 40])
    town = rng.integers(n_levels, size=600)
    wealth = rng.normal(size=n_levels)[town]
    dose = wealth + rng.normal(size=600) > 0
    table = pd.DataFrame({"dose": dose.astype(int), "town": [f"t{k}" for k in town]})
    table["y"] = 2 * dose + 2 * wealth + rng.normal(size=600)
    table.loc[rng.random(600) < 0.3, "town"] = None
    return table, ["town"], 2


def schools_with_gaps(rng):
    table, adjust_for, truth = schools(rng)
    table.loc[rng.random(len(table)) < expit(0.5 * table["y"] - 1.5), "wealth"] = np.nan
    return table, adjust_for, truth


def yes_or_no_target(rng):
    z = rng.uniform(size=800)
    dose = rng.random(800) < 0.2 + 0.6 * z
    y = np.where(rng.random(800) < 0.1 + 0.5 * z + 0.15 * dose, "yes", "no")
    return pd.DataFrame({"dose": np.where(dose, "x", None), "z": z, "y": y}), ["z"], 0.15


def slow_drift(rng):
    dose, noise = lfilter([1], [1, -0.9], rng.normal(size=(2, 700)))
    return pd.DataFrame({"day": days(700), "dose": dose, "y": dose + noise}), [], 1


NOISE = [
    skewed_noise,
    rare_noise,
    grouped_noise,
    grouped_yes_no_noise,
    wandering_noise,
    copied_noise,
]
SIGNAL = [plain, small, multiplicative, counts, shops, new_shops, new_towns, seasons]
EFFECTS = [confounded, few_rows, schools, few_schools, within_schools, slow_drift]
EFFECTS += [gaps_follow_y, gaps_in_a_category, gaps_in_many_levels, schools_with_gaps]
EFFECTS += [yes_or_no_target]
