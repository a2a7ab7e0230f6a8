"""What each lesson concludes from random draws, as a test of the lesson's own variables.

Where the prose says how often something happens, the claim is that frequency.
"""

import numpy as np


def between(low, value, high):
    return bool(np.all((low <= np.asarray(value)) & (np.asarray(value) <= high)))


def rises(values):
    return bool(np.all(np.diff(values) > 0))


def within_sizes(v):
    masks = (v.size == level for level in (1, 2, 3))
    return [v.correlation(v.fake_tv[same], v.fake_sales[same]) for same in masks]


def coverage(table):
    return table.loc["coverage"]


def held_out_r2(result):
    return result.table["test_r2"]


def lasso_and_ridge_tie(v):
    table = v.result.table.loc[["ridge", "lasso", "elastic net"]]
    return np.ptp(table["cv_r2"]) < table["cv_se"].max()


def no_alpha_helps(v):
    return v.scores.max().max() - v.scores.iloc[0].min() < 0.001


def near(slopes, truths):
    return between(-0.2, np.subtract(slopes, truths), 0.2)


def fails_only_on(scores, remedy, cause):
    bias, covered = scores["bias"][remedy].abs(), scores["coverage"][remedy]
    holds_elsewhere = bias.drop(cause).max() < 0.035 and covered.drop(cause).min() > 0.9
    return holds_elsewhere and bias[cause] > 0.07 and covered[cause] < 0.9


PENALIZED = ["ridge", "lasso", "elastic net"]
CLAIMS = {
    "01": {
        "useless advertising beats our real correlation": lambda v: (
            v.correlation(v.fake_tv, v.fake_sales) > v.correlation(v.tv, v.sales)
        ),
        "within a size it all but vanishes": lambda v: between(-0.2, within_sizes(v), 0.2),
    },
    "04": {
        "mini-batches follow plain descent": lambda v: (
            abs(v.losses["Mini-batches of 10"] - v.losses["Plain"]).loc[100] < 0.5
        ),
    },
    "05": {
        "about a third are left out": lambda v: between(
            0.3, np.mean(v.times_picked == 0), 0.43
        ),
        "no line is near flat": lambda v: v.lines[:, 1].min() > 0.03,
        "the slope is 42 to 53": lambda v: (
            [round(1000 * end["TV"]) for end in (v.low, v.high)] == [42, 53]
        ),
        "the formula is wider for the intercept": lambda v: (
            v.formula_high - v.formula_low > 1.3 * (v.high - v.low)["Intercept"]
        ),
        "the bootstrap keeps its promise": lambda v: between(
            0.93, v.covers(v.by_bootstrap).mean(), 0.965
        ),
        "the formula covers too often": lambda v: v.covers(v.by_formula).mean() > 0.98,
        "a small sample falls short": lambda v: 0.88 < v.small_coverage < 0.95 - v.luck,
        "one market is far less certain": lambda v: (
            np.ptp(v.prediction) > 5 * np.ptp(v.confidence)
        ),
        "a useless slope gets a tight interval": lambda v: between(0.06, v.fake_slopes, 0.075),
    },
    "06": {
        "the simulated p-value is the table's": lambda v: (
            abs(np.mean(abs(v.useless) >= abs(v.our_t)) - v.model.pvalues["newspaper"]) < 0.02
        ),
        "a t of 2 is a p of about 0.05": lambda v: between(
            0.035, np.mean(abs(v.useless) > 2), 0.06
        ),
        "a third of noise raises adjusted R²": lambda v: between(0.28, v.raised.mean(), 0.37),
        "exactly those with t beyond 1": lambda v: np.array_equal(v.raised, abs(v.t) > 1),
    },
    "07a": {
        "every slope is unbiased": lambda v: all(
            between(1.92, table.loc["average slope"], 2.08)
            for table in (v.clean, v.fan, v.drift, v.skew, v.pd.DataFrame(v.groups))
        ),
        "clean errors keep the promise": lambda v: between(0.93, coverage(v.clean), 0.97),
        "a line never covers a curve": lambda v: v.by_line == 0 and v.by_curve > 0.92,
        "a fan spoils it, and HC3 mends it": lambda v: (
            coverage(v.fan)["usual formula"] < 0.9 and coverage(v.fan)["HC3"] > 0.93
        ),
        "drift is wrong more often than right": lambda v: coverage(v.drift).iloc[0] < 0.5,
        "HAC helps, and falls short": lambda v: between(0.7, coverage(v.drift)["HAC"], 0.9),
        "only clustering mends groups": lambda v: (
            max(v.groups[name]["coverage"] for name in ("usual formula", "HC3", "HAC")) < 0.65
            and v.groups["clustered"]["coverage"] > 0.91
        ),
        "lopsided errors do no harm": lambda v: between(0.93, coverage(v.skew), 0.97),
        "their slopes are symmetric": lambda v: abs(v.pd.Series(v.slopes).skew()) < 0.15,
    },
    "07b": {
        "one slope blurs, and the sum does not": lambda v: (
            v.spreads["r = 0.99"]["standard deviation of b1"]
            > 5 * v.spreads["r = 0"]["standard deviation of b1"]
            and v.spreads["r = 0.99"]["standard deviation of b1 + b2"]
            < v.spreads["r = 0"]["standard deviation of b1 + b2"]
        ),
        "one row makes a false alarm the likelier result": lambda v: (
            v.alarms["Clean, least squares"] < 0.08
            and v.alarms["One bad row, least squares"] > 0.5
        ),
        "a robust fit undoes most of it": lambda v: v.alarms["One bad row, robust"] < 0.2,
    },
    "07c": {
        "with even errors least squares wins": lambda v: rises(v.lopsided.std()),
        "with a fan it comes last": lambda v: rises(-v.fanning.std()),
        "the lengths predict the first round": lambda v: np.allclose(
            v.lopsided.std(), [np.linalg.norm(w) for w in v.recipes.values()], rtol=0.06
        ),
    },
    "08": {
        "a wrong line gets a passable score": lambda v: between(0.6, v.line.rsquared, 0.8),
        "the parabola is recovered": lambda v: np.allclose(
            v.parabola.params, [30, -0.3, 0.005], rtol=0.2
        ),
    },
    "09": {
        "no gap": lambda v: abs(v.train["R²"] - v.test["R²"]) < 0.002,
        "large misses do not dominate": lambda v: v.test["RMSE"] / v.test["MAE"] < 1.4,
        "fewer rows fit better and predict worse": lambda v: (
            v.gaps["120 rows"]["training R²"] > v.gaps["200,000 rows"]["training R²"]
            and v.gaps["120 rows"]["test R²"] < v.gaps["200,000 rows"]["test R²"]
        ),
        "logs cut the error": lambda v: v.log_test["RMSE"] < 0.85 * v.test["RMSE"],
    },
    "10": {
        "random samples tie a third of the time": lambda v: between(
            0.22, v.is_tie.mean(), 0.42
        ),
        "the line is the safest": lambda v: (
            v.at_random.median().idxmin() == v.at_random.quantile(0.9).idxmin() == 1
            and v.at_random[5].quantile(0.9) > 2 * v.at_random[1].quantile(0.9)
        ),
        "the three parts add up": lambda v: np.allclose(
            v.at_the_crest.loc["their sum"], v.at_the_crest.loc["measured MSE"], rtol=0.12
        ),
        "bias for the line, variance for degree 15": lambda v: (
            v.at_the_crest.iloc[0, 0] > 10 * v.at_the_crest.iloc[1, 0]
            and v.at_the_crest.iloc[1, 2] > 10 * v.at_the_crest.iloc[0, 2]
        ),
        "the total is lowest at degree 3": lambda v: v.parts["total"].idxmin() == 3,
        "degree 25 seldom beats the line": lambda v: (v.splits[25] < v.splits[1]).mean() < 0.05,
        "no degree wins most splits": lambda v: v.winners.max() < 100,
        "ten folds see the climb": lambda v: (
            v.curve.loc[25, "validation"] > 1.2 * v.curve.loc[1, "validation"]
        ),
        "low degrees tie": lambda v: np.ptp(v.curve.loc[:5, "validation"]) < 0.6,
        "more rows close the gap": lambda v: (
            v.learning[8].loc[20].diff().iloc[1] > 4 * v.learning[8].loc[120].diff().iloc[1]
        ),
    },
    "10b": {
        "the winner is flattered, and the more so of many": lambda v: (
            rises(-v.winners["validation rows"]) and between(1.9, v.winners["new rows"], 2.1)
        ),
        "shuffled twins flatter": lambda v: v.shuffled.mean() > 0.8 and v.grouped.mean() < 0.45,
        "shuffled time flatters": lambda v: (
            v.misses["Past, then future"] > 4 * v.misses["Shuffled folds"]
        ),
    },
    "11": {
        "the best price is nearest to the theory's": lambda v: (
            [errors.idxmin() for errors in v.worlds.values()] == [10, 0.1]
        ),
        "it helps small slopes, and harms large": lambda v: (
            v.worlds[0.3].loc[10] < 0.6 * v.worlds[0.3].iloc[0]
            and v.worlds[3].loc[10] > 2 * v.worlds[3].iloc[0]
        ),
        "no penalty helps the salaries": lambda v: v.unscaled["test R²"].max() < v.full + 1e-4,
        "scaling helps at one alpha": lambda v: (
            v.scaled["test R²"].iloc[0] > v.unscaled["test R²"].iloc[2] + 0.1
        ),
        "two thirds is shrinkage": lambda v: between(
            0.58, (v.refit - v.shrunk) / (v.full - v.shrunk), 0.76
        ),
    },
    "11b": {
        "lasso mostly drops a twin": lambda v: np.mean(v.pairs["Lasso"].min(axis=1) == 0) > 0.5,
        "the others keep both": lambda v: (
            min(v.pairs["Ridge"].min(), v.pairs["Elastic net"].min()) > 0.4
        ),
        "which zero is chance": lambda v: len({tuple(each) for each in v.dropped}) > 1,
        "no alpha helps": no_alpha_helps,
    },
    "12": {
        "least squares has a canyon": lambda v: (
            v.result.table.loc["OLS", "train_r2"] - v.result.table.loc["OLS", "cv_r2"] > 0.25
        ),
        "every ridge on the list beats it": lambda v: (
            v.search.cv_results_["mean_test_score"].min() > -v.mse
        ),
        "the best alpha is not at an end": lambda v: 0 < v.search.best_index_ < 4,
        "a penalty wins on the test rows": lambda v: (
            held_out_r2(v.result)[PENALIZED].min() > held_out_r2(v.result)["OLS"]
        ),
        "the penalties tie": lasso_and_ridge_tie,
        "on salaries it buys nothing": lambda v: np.ptp(held_out_r2(v.pay).iloc[1:]) < 0.001,
        "the leak flatters noise": lambda v: v.leaky.mean() > 0.3 and v.honest.mean() < 0,
        "the cautious alpha is stronger": lambda v: v.cautious > v.lowest,
        "the dependable picks are a minority": lambda v: (
            (v.kept >= 0.9).sum() < 0.5 * (v.kept > 0).sum()
        ),
    },
    "13": {
        "both crowds beat their tree": lambda v: (
            v.rmse["100 small trees, boosted"] < v.rmse["one small tree"]
            and v.rmse["100 deep trees, averaged"] < v.rmse["one deep tree"]
        ),
        "the line comes last": lambda v: v.scores.idxmax() == "Line",
        "the network comes first": lambda v: v.scores.idxmin() == "Network",
        "trees and neighbours go flat": lambda v: all(
            v.rises[name] < 3 for name in ("Neighbours", "Forest", "Boosting")
        ),
        "the line and the network carry on": lambda v: (
            min(v.rises["Line"], v.rises["Network"]) > 3
        ),
        "our columns beat the trees": lambda v: (
            v.our_score < v.scores[["Forest", "Boosting"]].min()
        ),
        "and about tie with the network": lambda v: (
            abs(v.our_score - v.scores["Network"]) < 0.1
        ),
    },
    "14": {
        "both analysts are about right": lambda v: between(
            -0.025, v.answers.mean() - v.true_chance, 0.025
        ),
        "cutting costs half as many rows again, or a little more": lambda v: between(
            1.3, v.answers.var().iloc[0] / v.answers.var().iloc[1], 1.8
        ),
        "one neuron is stumped": lambda v: v.neuron.score(v.points, v.inner) < 0.65,
        "six find the ring": lambda v: v.layer.score(v.points, v.inner) > 0.95,
    },
    "14b": {
        "the odds ratios": lambda v: np.allclose(v.ratios["ratio"], [0.9, 1.016, 5], rtol=0.15),
        "accuracy is a little over the baseline": lambda v: between(0.77, v.accuracy, 0.83),
        "half of the bad loans get through": lambda v: between(
            0.42, v.flagged[v.bad_test == 1].mean(), 0.58
        ),
        "it ranks well": lambda v: v.auc > 0.8,
        "one in five comes true": lambda v: between(
            0.14, v.bad_test[abs(v.risk - 0.2) < 0.07].mean(), 0.26
        ),
        "the costs choose best": lambda v: (
            rises(v.rules["euros per applicant"]) and v.profit(1) < 0
        ),
    },
    "16": {
        "four or five shuffles in a thousand are as large": lambda v: between(
            0.0025, v.p_by_shuffling, 0.0065
        ),
        "single tests keep their promise": lambda v: between(
            0.04, np.mean(v.searches < 0.05), 0.06
        ),
        "nearly two searches in three find something": lambda v: between(
            0.59, np.mean(v.smallest < 0.05), 0.67
        ),
        "Bonferroni restores the promise": lambda v: np.mean(v.smallest < 0.05 / 20) < 0.06,
        "power at 50 is about one in four": lambda v: between(0.22, v.significant.mean(), 0.27),
        "about 220 give 80%": lambda v: (
            between(0.78, v.power[220], 0.83) and v.power[150] < 0.7
        ),
        "small trials are unbiased": lambda v: abs(v.estimates.mean() - v.gap(v.trained)) < 40,
        "the significant ones are 1.9 times the truth": lambda v: (
            round(v.exaggeration, 1) == 1.9
        ),
        "nearly all of them overshoot": lambda v: (
            np.mean(v.estimates[v.significant] > v.gap(v.trained)) > 0.95
        ),
        "the worst off gain, the best off lose, and the spread stays": lambda v: (
            v.change[v.worst_off].mean() > 2000 > -2000 > v.change[v.best_off].mean()
            and between(0.95, v.second_year.std() / v.first_year.std(), 1.05)
        ),
    },
    "17": {
        "within each kind of man the gap is near 2": lambda v: between(1.75, v.gaps, 2.25),
        "adjusting mends a confounder": lambda v: near(v.both_ways(v.first_world), [-2.8, 2]),
        "it hides three quarters through a mediator": lambda v: near(
            v.both_ways(v.second_world), [2, 0.5]
        ),
        "a collider makes help look harmful": lambda v: near(
            v.both_ways(v.third_world), [2, -1.9]
        ),
        "so does keeping only the poster's men": lambda v: v.poster_gap < -1,
        "two diagrams give one table": lambda v: between(
            -0.01, v.useless.corr() - v.useful.corr(), 0.01
        ),
    },
    "18": {
        "HC3 finds a fake about half of the time": lambda v: between(
            0.44, v.false_alarms[0], 0.58
        ),
        "clustered, little more than one time in twenty": lambda v: between(
            0.035, v.false_alarms[1], 0.08
        ),
        "the cluster bootstrap is three times HC3": lambda v: (
            round(v.resampled.std() / v.plain.bse["single"]) == 3
        ),
        "six schools give about twice the promised rate": lambda v: between(
            0.08, v.few_alarms[1], 0.14
        ),
        "partial pooling beats both extremes": lambda v: (
            min(v.errors, key=v.errors.get) == "partial pooling"
        ),
        "a walk's R² is splendid, and its forecast a little worse than none": lambda v: (
            v.walks["R²"].median() > 0.85 and between(1, v.walks["ratio"].mean(), 1.05)
        ),
    },
    "19": {
        "with gaps by chance, only dropping finds the slope": lambda v: (
            abs(v.drop(*v.large)[0] - 1) < 0.02
            and min(v.fill(*v.large)[0], v.indicator(*v.large)[0]) > 1.25
        ),
        "the mean is always biased, with an indicator or not": lambda v: (
            v.scores["bias"][["fill", "indicator"]].abs().min().min() > 0.04
        ),
        "dropping fails only when gaps depend on y": lambda v: fails_only_on(
            v.scores, "drop", "y"
        ),
        "imputing fails only when they depend on z": lambda v: fails_only_on(
            v.scores, "impute", "z itself"
        ),
        "the two imputations agree": lambda v: np.ptp(v.clinic["slope"].iloc[1:]) < 0.005,
        "all say a little over a tenth, and imputing is surer": lambda v: (
            between(-0.135, v.clinic["slope"], -0.105)
            and v.clinic["error"].idxmax() == "dropping"
        ),
        "indicators help a prediction": lambda v: (
            v.auc["filled, with indicators"] > v.auc["filled"] + 0.01
        ),
        "a hidden outcome defeats both alike": lambda v: (
            v.by_dropping < 0.65 and abs(v.what_if[0] - v.by_dropping) < 0.03
        ),
    },
    "20": {
        "Poisson expects 8% with no visit": lambda v: between(
            0.072, np.mean(v.faked == 0), 0.086
        ),
        "and far too few heavy users": lambda v: (
            np.mean(v.faked > 15) < np.mean(v.visits > 15) / 5
        ),
        "the negative binomial has the zeros": lambda v: between(
            0.3, np.mean(v.refaked == 0), 0.33
        ),
        "the slope is right on average": lambda v: abs(v.slope.mean() - 0.3) < 0.012,
        "its usual interval is far too narrow": lambda v: (
            np.mean(abs(v.slope - 0.3) < 2 * v.usual_error) < 0.7
        ),
        "the robust one holds": lambda v: (
            np.mean(abs(v.slope - 0.3) < 2 * v.robust_error) > 0.92
        ),
        "most mistakes are Chinstraps": lambda v: (
            np.mean(v.penguins["species"][v.guessed != v.penguins["species"]] == "Chinstrap")
            > 0.5
        ),
    },
}
