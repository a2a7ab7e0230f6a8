"""Find a notebook's answers, and lay out the steps that will grade them.

All the student's cells run in order, as in Restart and Run All, so that imports and
helpers work wherever they were put. An answer is any cell that defines the exercise's
name; tags only help to place the blame when none does.
"""

import ast
import json
import symtable
import warnings
from functools import cache

from IPython.core.inputtransformer2 import TransformerManager

from helpers.exercises.kinds import Verdict
from helpers.exercises.sets import ExerciseSet
from regression_course.blanking import answer_ids, exercise_from
from regression_course.grading.reading import Cell, checks_in, seems_to_define
from regression_course.grading.records import Check, Plan, Run, not_found


class _Code:
    """What can be told about a cell without running it."""

    def __init__(self, cell: Cell):
        self.cell, self.checks = cell, checks_in(cell.source)
        self.tree: ast.Module | None = None
        try:
            with warnings.catch_warnings(action="ignore"):
                python = TransformerManager().transform_cell(cell.source)  # no more magics
                symbols = symtable.symtable(python, "cell", "exec").get_symbols()
                self.tree = ast.parse(python)
            self.dump = ast.dump(self.tree)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self.tree, self.dump, symbols = None, "", []
        self.names = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}

    def defines(self, name: str) -> bool:
        return name in self.names if self.tree else seems_to_define(self.cell.source, name)

    def only_checks(self) -> bool:
        return self.tree is not None and all(
            _calls(statement, {"check", "hint"}) for statement in self.tree.body
        )

    def may_meddle(self, own_names: set[str]) -> bool:
        """Say whether it might change more than its own names, and so harm later answers."""
        if self.tree is None:
            return False
        plain = (ast.FunctionDef, ast.ClassDef, ast.Assign)
        return bool(self.names - own_names) or not (
            all(
                isinstance(s, plain) or _calls(s, {"print", *own_names}) for s in self.tree.body
            )
            and not any(map(_reaches_out, ast.walk(self.tree)))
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


@cache
def _handout(exercise_set: ExerciseSet) -> tuple[list[str], set[str]]:
    """Return the cells that a set gives its students, and the form of its blank answers."""
    solutions = json.loads(exercise_set.solutions.read_bytes())
    given, blanks = [], set()
    for cell in exercise_from(solutions, exercise_set)["cells"]:
        source = cell["source"]
        if answer_ids(cell):
            blanks.add(_Code(Cell(0, source, frozenset())).dump)
        elif cell["cell_type"] == "code" and source.strip() and not checks_in(source):
            given.append(source)
    return given, blanks


def make_plan(exercise_set: ExerciseSet, cells: list[Cell]) -> Plan:
    """Return the steps that grade these cells as answers to a set's exercises."""
    setup, blanks = _handout(exercise_set)
    everything = [_Code(cell) for cell in cells]
    written = [code for code in everything if code.dump not in blanks]
    names, answers, settled = {}, {}, {}
    for exercise in exercise_set.exercises.values():
        names[exercise.id] = name = _name_used(exercise.id, exercise.name, everything)
        answers[exercise.id] = [code for code in written if code.defines(name)] or [
            code
            for code in written
            if exercise.id in code.cell.tagged and not code.only_checks()
        ]
        if not answers[exercise.id]:
            left_blank = any(code.defines(name) for code in everything)
            settled[exercise.id] = (
                Verdict("not_attempted", f"`{name}` is still blank.")
                if left_blank
                else not_found(name)
            )

    steps: list[Run | Check] = []
    latest: dict[str, Check] = {}  # each exercise's most recent definition
    due: set[str] = set()  # those that a cell has run since they were last judged

    def judge(exercises: set[str]) -> None:
        steps.extend(latest[each] for each in sorted(exercises & due))
        due.difference_update(exercises)

    # An answer is judged where the student checked it, and again when the next one begins.
    current: set[str] = set()
    for code in written:
        owners = {each for each, codes in answers.items() if code in codes}
        if owners:
            judge(current - owners)
            current = owners
        if not code.only_checks():
            meddles = bool(owners) and code.may_meddle({names[each] for each in owners})
            steps.append(Run(code.cell.number, code.cell.source, frozenset(owners), meddles))
            latest |= {each: Check(each, names[each], code.cell.number) for each in owners}
            due.update(latest if code.cell.source not in setup else [])
        judge(set(code.checks))
    judge(current)
    return Plan(exercise_set, setup, steps, settled)


def _name_used(exercise_id: str, name: str, cells: list[_Code]) -> str:
    """Return the answer's own name or, if that is gone, the one that was checked instead."""
    checked = [code.checks.get(exercise_id, "") for code in reversed(cells)]
    defined = (n for n in [name, *checked] if n and any(code.defines(n) for code in cells))
    return next(defined, name)
