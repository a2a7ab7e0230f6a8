"""Every student's sample has right answers. `make truth ONLY=samples` runs these."""

from collections import Counter

import matplotlib
import matplotlib.pyplot as plt
import pytest
from joblib import Parallel, delayed

from helpers.exercises.kinds import Value, Work
from tests.exercises.test_labs import WITH_TABLES, answers_on_a_sample
from tests.support import LABS, each, set_of

pytestmark = pytest.mark.truth
N_STUDENTS = 200


def one_student(path, number, folder):
    matplotlib.use("agg")
    table, answers = answers_on_a_sample(path, str(20_000 + number), folder / str(number))
    exercises = set_of(path).exercises
    refused = [
        k for k, e in exercises.items() if not e.judge(answers[k], Work(table)).is_correct
    ]
    plt.close("all")
    # Like a Choice's letter, lab 7's recipe is the same for everyone: a finding makes it so.
    values = {k: answers[k] for k, e in exercises.items() if isinstance(e, Value)}
    return table, refused, {k: v for k, v in values.items() if not isinstance(v, str)}


def passing(path, table, values):
    exercises = set_of(path).exercises
    return [
        key
        for key, value in values.items()
        if exercises[key].judge(value, Work(table)).is_correct
    ]


@each(WITH_TABLES)
def test_samples_have_right_answers_of_their_own(path, tmp_path):
    students = Parallel(-1)(delayed(one_student)(path, n, tmp_path) for n in range(N_STUDENTS))
    tables, refused, values = zip(*students)
    assert Counter(key for keys in refused for key in keys) == {}
    assert len({table.to_csv() for table in tables}) == N_STUDENTS

    pairs = list(zip(tables[:30], values[1:]))
    copied = Parallel(-1)(delayed(passing)(path, *pair) for pair in pairs)
    counts = Counter(key for keys in copied for key in keys)
    n_tried = len(pairs) * len(values[0])
    print(
        f"\n{path.stem}: {counts.total()} of a friend's {n_tried} numbers pass: {dict(counts)}"
    )
    assert counts.total() < n_tried / (4 if path in LABS else 2)
