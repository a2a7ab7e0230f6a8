"""Find a notebook's answers, and lay out the steps that will grade them.

All the student's cells run in order, as in Restart and Run All, so that imports and
helpers work wherever they were put. An answer is the last cell that defines the
exercise's name; tags only help to place the blame when none does.
"""

import ast

from judging.verdicts import Verdict
from regression_course.grading.collecting.handouts import Handout
from regression_course.grading.collecting.reading import Cell, Notebook, checks_in
from regression_course.grading.running.statements import statements_of
from regression_course.grading.running.steps import Check, Plan, Run, not_found


class _Code:
    """What can be told about a cell without running it. Blank answers are left out."""

    def __init__(self, cell: Cell):
        self.cell, self.checks = cell, checks_in(cell.source)
        everything = statements_of(cell.source)
        self.statements = [each for each in everything if not each.is_blank]
        self.blanks = {name for each in everything if each.is_blank for name in each.names}
        self.names = {name for each in self.statements for name in each.names}
        self.trees = [tree for each in self.statements for tree in each.trees]
        self.only_checks = all(each.trees for each in self.statements) and all(
            _calls(tree, {"check", "hint"}) for tree in self.trees
        )

    def may_meddle(self, own_names: set[str]) -> bool:
        """Say whether it might change more than its own names, and so harm later answers."""
        plain = (ast.FunctionDef, ast.ClassDef, ast.Assign)
        return bool(self.names - own_names) or not all(
            (isinstance(tree, plain) or _calls(tree, {"print", *own_names}))
            and not any(map(_reaches_out, ast.walk(tree)))
            for tree in self.trees
        )


def _calls(statement: ast.stmt, names: set[str]) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Name(name))):
            return name in names
    return False


def _reaches_out(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store()):
            return True
        case ast.Global() | ast.Import() | ast.Name("setattr") | ast.keyword("inplace"):
            return True
    return False


def make_plan(handout: Handout, notebook: Notebook) -> Plan:
    """Return the steps that grade a notebook's code as answers to a set's exercises."""
    cells = [_Code(cell) for cell in notebook.code]
    to_run = [code for code in cells if not code.only_checks]
    names, answers, settled = {}, {}, {}
    for exercise, own_name in handout.names.items():
        names[exercise] = name = _name_used(exercise, own_name, cells)
        tagged = [code for code in to_run if exercise in code.cell.tagged]
        candidates = _within_reach(exercise, name, cells) if handout.data else to_run
        if defining := [code for code in candidates if name in code.names]:
            answers[exercise] = defining
        elif any(name in code.blanks for code in cells):
            settled[exercise] = Verdict("not_attempted", f"`{name}` is still blank.")
        elif tagged:
            answers[exercise] = tagged
        else:
            settled[exercise] = not_found(name)

    steps: list[Run | Check] = []
    final: dict[str, int] = {}  # the exercises whose last definition has run, and its cell
    due: set[str] = set()  # those that a cell has run since they were last judged

    def judge(exercises: set[str], after: int) -> None:
        steps.extend(Check(e, names[e], final[e], after) for e in sorted(exercises & due))
        due.difference_update(exercises)

    # An answer is judged where the student checked it, and again when the next one begins.
    current: set[str] = set()
    last_run = 0
    for code in cells:
        owners = {each for each, codes in answers.items() if code in codes}
        if owners:
            judge(current - owners, last_run)
            current = owners
        if not code.only_checks:
            last_run = code.cell.number
            statements = tuple((each.line, each.source) for each in code.statements)
            # In a lab, only the second try that `check` gives too, so that the two agree.
            meddles = (
                bool(owners)
                and not handout.data
                and code.may_meddle({names[each] for each in owners})
            )
            steps.append(Run(last_run, statements, frozenset(owners), meddles))
            final |= {each: last_run for each in owners if code is answers[each][-1]}
            due.update(final if code.cell.source not in handout.setup else owners & {*final})
        judge(set(code.checks), last_run)
    judge(current, last_run)
    return Plan(handout.checks, handout.setup, steps, settled)


def _within_reach(exercise_id: str, name: str, cells: list[_Code]) -> list[_Code]:
    """Return the cells that may define a lab's answer, whose name a later step may borrow.

    If its own cell sets it, they end where the next answer begins, or at its last check.
    """
    own = [at for at, c in enumerate(cells) if exercise_id in c.cell.tagged and name in c.names]
    later = [at for at, c in enumerate(cells) if own and at > own[-1] and c.cell.tagged]
    checked = [at + 1 for at, code in enumerate(cells) if exercise_id in code.checks]
    return cells[: max([later[0], *checked])] if later else cells


def _name_used(exercise_id: str, name: str, cells: list[_Code]) -> str:
    """Return the answer's own name or, if that is gone, the one that was checked instead."""
    checked = [code.checks.get(exercise_id, "") for code in reversed(cells)]
    defined = (n for n in [name, *checked] if n and any(n in code.names for code in cells))
    return next(defined, name)
