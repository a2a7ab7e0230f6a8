"""Grade one notebook, so that a bad answer costs its own exercise and no other."""

from dataclasses import replace

from judging.verdicts import Verdict
from regression_course.grading.running.engine import run_steps
from regression_course.grading.running.steps import Check, Job, Run

_MAX_KERNELS = 12

# For each cell that had to be stopped: how many of its statements had finished, and why.
Stops = dict[int, tuple[int, Verdict]]


def score(job: Job) -> dict[str, Verdict]:
    """Return the outcome of each exercise that the plan checks."""
    steps = job.plan.steps
    stops: Stops = {}
    outcomes = _attempt(job, steps, stops)
    for exercise, outcome in outcomes.items():
        if outcome.is_correct or outcome.status == "not_attempted":
            continue
        alone = _without_other_answers(steps, exercise)
        earlier = steps[: steps.index(alone[-1])]
        if any(isinstance(s, Run) and s.may_meddle and s not in alone for s in earlier):
            second = _attempt(job, alone, stops)[exercise]
            says_more = second.status == "wrong" and second.known_mistake
            if second.is_correct or says_more:
                outcomes[exercise] = second
    return outcomes


def _without_other_answers(steps: list[Run | Check], exercise: str) -> list[Run | Check]:
    def belongs(step: Run | Check) -> bool:
        if isinstance(step, Check):
            return step.exercise == exercise
        return not step.owners or exercise in step.owners

    return _up_to_last_check([step for step in steps if belongs(step)])


def _up_to_last_check(steps: list[Run | Check]) -> list[Run | Check]:
    ends = [at + 1 for at, step in enumerate(steps) if isinstance(step, Check)]
    return steps[: max(ends, default=0)]


def _attempt(job: Job, steps: list[Run | Check], stops: Stops) -> dict[str, Verdict]:
    """Run the steps. After a fatal one, start a fresh kernel and carry on without it."""
    outcomes: dict[str, Verdict] = {}
    finished: set[Check] = set()
    decided: set[str] = set()  # passed or stopped, and so not to be judged again

    def remaining() -> list[Run | Check]:
        left: list[Run | Check] = []
        for step in steps:
            if isinstance(step, Run):
                n_safe = stops[step.number][0] if step.number in stops else None
                left.append(replace(step, statements=step.statements[:n_safe]))
            elif step not in finished and step.exercise not in decided:
                left.append(step)
        return _up_to_last_check(left)

    for _ in range(_MAX_KERNELS):
        if not (todo := remaining()):
            break
        verdicts, stop = run_steps(job, todo)
        for check, verdict in verdicts.items():
            finished.add(check)
            is_cut_off = verdict.status == "not_found" and check.cell in stops
            outcomes[check.exercise] = stops[check.cell][1] if is_cut_off else verdict
            decided.update([check.exercise] if verdict.is_correct else [])
        if stop and isinstance(stop.step, Check):
            outcomes[stop.step.exercise] = stop.verdict
            decided.add(stop.step.exercise)
        elif stop and isinstance(stop.step, Run):
            n_safe = max(0, min(stop.n_begun, len(stop.step.statements)) - 1)
            fatal = "".join(source for _, source in stop.step.statements[n_safe:][:1])
            start = fatal.strip().partition("\n")[0][:60]
            message = f"The code that starts `{start}` was stopped. {stop.verdict.message}"
            stops[stop.step.number] = n_safe, replace(stop.verdict, message=message)
    gave_up = Verdict("not_run", f"{_MAX_KERNELS} cells had to be stopped, so grading gave up.")
    return {s.exercise: gave_up for s in remaining() if isinstance(s, Check)} | outcomes
