"""Grade one notebook, so that a bad answer costs its own exercise and no other."""

from dataclasses import replace

from helpers.exercises.kinds import Verdict
from regression_course.grading.engine import run_steps
from regression_course.grading.records import Check, Plan, Run

_MAX_KERNELS = 12


def score(plan: Plan, timeout: float) -> dict[str, Verdict]:
    """Return each exercise's outcome."""
    stopped: dict[int, Verdict] = {}
    outcomes = plan.settled | _attempt(plan, plan.steps, timeout, stopped)
    for exercise, outcome in outcomes.items():
        if outcome.is_correct or outcome.status == "not_attempted":
            continue
        alone = _without_other_answers(plan.steps, exercise)
        earlier = plan.steps[: plan.steps.index(alone[-1])] if alone else []
        if any(isinstance(s, Run) and s.may_meddle and s not in alone for s in earlier):
            second = _attempt(plan, alone, timeout, stopped)[exercise]
            if second.is_correct or second.known_mistake:
                outcomes[exercise] = second
    return {exercise: outcomes[exercise] for exercise in plan.exercise_set.exercises}


def _without_other_answers(steps: list[Run | Check], exercise: str) -> list[Run | Check]:
    def belongs(step: Run | Check) -> bool:
        if isinstance(step, Check):
            return step.exercise == exercise
        return not step.owners or exercise in step.owners

    return _up_to_last_check([step for step in steps if belongs(step)])


def _up_to_last_check(steps: list[Run | Check]) -> list[Run | Check]:
    ends = [at + 1 for at, step in enumerate(steps) if isinstance(step, Check)]
    return steps[: max(ends, default=0)]


def _attempt(
    plan: Plan, steps: list[Run | Check], timeout: float, stopped: dict[int, Verdict]
) -> dict[str, Verdict]:
    """Run the steps. After a fatal one, start a fresh kernel and carry on without it.

    ``stopped`` collects the fatal cells by number, so that none is run twice.
    """
    outcomes: dict[str, Verdict] = {}
    finished: set[Check] = set()

    def record(check: Check, outcome: Verdict) -> None:
        finished.add(check)
        # A pass stands, as it would have in the student's own run.
        if check.exercise not in outcomes or not outcomes[check.exercise].is_correct:
            outcomes[check.exercise] = outcome

    def remaining() -> list[Run | Check]:
        for step in steps:
            if isinstance(step, Check) and step.cell in stopped and step not in finished:
                record(step, stopped[step.cell])
        return _up_to_last_check(
            [
                s
                for s in steps
                if (s.number not in stopped if isinstance(s, Run) else s not in finished)
            ]
        )

    for _ in range(_MAX_KERNELS):
        if not (todo := remaining()):
            break
        results, fatal = run_steps(plan, todo, timeout)
        for step, outcome in zip(todo, results):
            if isinstance(step, Check) and outcome:
                record(step, outcome)
        if fatal is None:
            break
        culprit = todo[len(results)]
        if isinstance(culprit, Check):
            record(culprit, fatal)
        else:
            start = culprit.source.strip().partition("\n")[0][:60]
            message = f"The cell that starts `{start}` was stopped. {fatal.message}"
            stopped[culprit.number] = replace(fatal, message=message)
    gave_up = Verdict("not_run", f"{_MAX_KERNELS} cells had to be stopped, so grading gave up.")
    for step in remaining():
        if isinstance(step, Check):
            record(step, gave_up)
    return outcomes
