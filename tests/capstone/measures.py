"""What one run of a capstone notebook gets right, in a world where the truth is known."""

import numpy as np
import pandas as pd

from tests.capstone.running import EFFECT, NUMBER, YES_OR_NO, run


def claims_to_beat_baseline(world, seed):
    table = world(np.random.default_rng(seed))
    return run(YES_OR_NO if table["y"].nunique() == 2 else NUMBER, table).beats_baseline


def predictions(world, seed):
    """Return the share of new rows inside their intervals, overall and by fifth."""
    table, new = world(np.random.default_rng(seed))
    result = run(NUMBER, table, NEW=new.drop(columns="y"))
    found = result.predictions
    inside = new["y"].between(found["low"], found["high"])
    fifths = inside.groupby(pd.qcut(found["prediction"].rank(method="first"), 5, labels=False))
    return {
        "overall": inside.mean(),
        **{f"fifth {k + 1}": share for k, share in fifths.mean().items()},
        "total": found["prediction"].sum() / new["y"].sum(),
        "beats": result.beats_baseline,
    }


def covers_the_effect(world, seed):
    table, adjust_for, truth = world(np.random.default_rng(seed))
    [(_, low, high)] = run(EFFECT, table, EFFECT_OF="dose", ADJUST_FOR=adjust_for).effect.values
    return low <= truth <= high
