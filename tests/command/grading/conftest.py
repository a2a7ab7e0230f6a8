import pytest

from judging.verdicts import Verdict
from regression_course.grading.running.batch import Workers
from regression_course.grading.running.steps import Check


@pytest.fixture
def no_kernels(tmp_path, monkeypatch):
    """Work in tmp_path, and take every answer that is not blank for right. Lists the runs."""
    runs = []

    def judge(self, plan, files):
        runs.append(files)
        checks = (step for step in plan.steps if isinstance(step, Check))
        return plan.settled | {each.exercise: Verdict("correct", "Good.") for each in checks}

    monkeypatch.setattr(Workers, "judge", judge)
    monkeypatch.chdir(tmp_path)
    return runs
