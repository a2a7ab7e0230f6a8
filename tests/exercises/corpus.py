"""Answers that a model wrote from the questions alone, and labelled right or wrong.

In a file of them, each begins with a line such as "#=== 01-covariance | wrong | divides by n".
`python -m tests.exercises.corpus FOLDER` shows what `check` says to each, and counts.
"""

import re
import statistics
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import matplotlib.pyplot as plt

from helpers.exercises import find
from helpers.exercises.kinds import Work
from helpers.exercises.sets import course_sets
from judging.errors import verdict_on_error
from judging.functions import silently
from tests.exercises.answering import given, run

FOLDER = Path(__file__).with_name("answers")


@dataclass(frozen=True)
class Answer:
    id: str
    is_right: bool
    about: str
    source: str

    @property
    def label(self):
        return self.id.partition("-")[0]


def answers_in(folder=FOLDER):
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.txt")))
    found = re.findall(r"^#=== (\S+) \| (\w+) \| (.*)\n((?:(?!#===).*\n)*)", text, re.M)
    return [Answer(id, kind == "right", about, code.strip()) for id, kind, about, code in found]


def verdict_on(answer):
    exercise, variables = find(answer.id), given(course_sets()[answer.label].solutions)
    work = Work(course_sets()[answer.label].rows(), answer.source, variables)
    try:
        run(answer.source, variables)
    except Exception as error:
        return verdict_on_error(error)
    else:
        with silently():
            return exercise.judge(variables[exercise.name], work)
    finally:
        plt.close("all")


def outcome(answer, verdict):
    if verdict.is_correct:
        return "right, passed" if answer.is_right else "wrong, passed"
    if answer.is_right:
        return "right, refused"
    return "wrong, named" if verdict.known_mistake else "wrong, not named"


if __name__ == "__main__":
    counts, seconds = Counter(), []
    for answer in answers_in(*map(Path, sys.argv[1:])):
        given(course_sets()[answer.label].solutions)
        start = time.perf_counter()
        verdict = verdict_on(answer)
        seconds.append(time.perf_counter() - start)
        counts[kind := outcome(answer, verdict)] += 1
        print(f"{kind} | {answer.id} | {answer.about} | {verdict.message!r}")
    print(
        dict(counts), f"Median {statistics.median(seconds):.2f} s, most {max(seconds):.1f} s."
    )
