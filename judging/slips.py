"""The small slips that one piece of code may hold, each with the code that was meant."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from itertools import combinations
from typing import Any

Slips = Iterator[tuple[str, Any]]

ORDERED = [
    "fit_ols",
    "OLS",
    "Logit",
    "fit",
    "polyfit",
    "linregress",
    "lstsq",
    "solve",
    "gradient_descent",
    "bootstrap_ols",
    "fit_polynomial",
    "influence",
    "validation_curve",
    "regression_metrics",
    "r2_score",
    "precision_score",
    "recall_score",
    "log_loss",
]
_CONFUSED = [
    {"mean": "takes a mean", "sum": "adds up", "median": "takes a median"},
    {"std": "is a standard deviation", "var": "is a variance"},
    {"min": "takes the smallest", "max": "takes the largest"},
    {"minimum": "takes the smaller", "maximum": "takes the larger"},
    {"max": "gives one number for all", "maximum": "compares entry by entry"},
    {"min": "gives one number for all", "minimum": "compares entry by entry"},
    {"median": "is NaN if any value is missing", "nanmedian": "skips gaps"},
    {"nsmallest": "takes the smallest", "nlargest": "takes the largest"},
    {"min": "gives the value itself", "idxmin": "gives a label", "argmin": "gives a position"},
    {"max": "gives the value itself", "idxmax": "gives a label", "argmax": "gives a position"},
    {"idxmin": "finds the smallest", "idxmax": "finds the largest"},
    {"argmin": "finds the smallest", "argmax": "finds the largest"},
    {"sort": "gives values", "argsort": "gives positions"},
    {"cov": "is a covariance", "corr": "is a correlation", "corrcoef": "is a correlation"},
    {"percentile": "counts from 0 to 100", "quantile": "counts from 0 to 1"},
    {"rsquared": "is plain R²", "rsquared_adj": "is adjusted R²"},
    {"resid": "holds the misses", "fittedvalues": "holds the predictions"},
    {"params": "holds the coefficients", "bse": "holds the standard errors"},
    {"loc": "goes by label", "iloc": "goes by position"},
    {"fit_transform": "learns afresh from these rows", "transform": "learns nothing"},
    {"log": "takes a log", "exp": "undoes a log"},
]
_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Div],
    ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitOr],
}
_ENCLOSING = "sqrt", "mean", "sum", "abs", "exp", "log"
_LONGEST = 70


def _quoted(node: ast.AST) -> str:
    text = ast.unparse(node)
    return f"`{text if len(text) <= _LONGEST else text[:_LONGEST] + '…'}`"


def _but(node: ast.AST, **fields: Any) -> Any:
    changed = deepcopy(node)
    vars(changed).update(fields)
    return changed


def slips_at(node: ast.AST) -> Slips:
    """Yield each slip that this very node may be, with what would take its place."""
    match node:
        case ast.Call():
            yield from _in_a_call(node)
        case ast.BinOp():
            yield from _in_arithmetic(node)
        case ast.Attribute(attr=name):
            for meanings in (each for each in _CONFUSED if name in each):
                slip = f"{_quoted(node)} {meanings[name]}, and that is not what is needed."
                yield from ((slip, _but(node, attr=n)) for n in meanings if n != name)
        case ast.Compare(
            ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], comparators=[other]
        ):
            slip = f"The comparison {_quoted(node)} points the wrong way."
            yield slip, _but(node, left=other, comparators=[node.left])
        case ast.Subscript(slice=ast.Constant(int(position))):
            slip = f"The position [{position}] in {_quoted(node)} is wrong. The first is 0."
            for other_position in position + 1, position - 1:
                yield slip, _but(node, slice=ast.Constant(other_position))
        case ast.Subscript(slice=ast.Name() as end):
            slip = f"{_quoted(node)} picks one entry. For all those before it, add a colon."
            yield slip, _but(node, slice=ast.Slice(None, end))
        case ast.Subscript(slice=ast.Slice() as part):
            for moved in _off_by_one(part, "lower", "upper"):
                yield f"The slice {_quoted(node)} is off by one.", _but(node, slice=moved)
            yield f"The slice in {_quoted(node)} leaves out rows that count.", node.value
        case ast.Assign([ast.Tuple([first, second]) as both], fit) if "polyfit" in ast.unparse(
            fit
        ):
            slip = "np.polyfit gives the slope first, and then the intercept."
            yield slip, _but(node, targets=[_but(both, elts=[second, first])])
        case ast.For(body=[*rest, ast.Assign([ast.Name() as total], term) as last]):
            slip = f"{_quoted(last)} replaces `{total.id}`, where it should add to it."
            yield slip, _but(node, body=[*rest, ast.AugAssign(total, ast.Add(), term)])
        case ast.For(body=[*rest, ast.Return() as end]) if rest:
            slip = "`return` is inside the loop, so the loop ends in its first pass."
            yield slip, [_but(node, body=rest), end]
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method)) as call):
            slip = f"`{method}` returns its result, which is lost: `{name}` stays as it was."
            yield slip, ast.parse(f"{name} = {ast.unparse(call)}").body


def _off_by_one(node: ast.AST, *fields: str) -> Iterator[Any]:
    """Yield the node with each of these fields, and then all of them, one more or one less."""
    for sign in ast.Add(), ast.Sub():
        moved = {
            name: ast.BinOp(value, sign, ast.Constant(1))
            for name in fields
            if (value := getattr(node, name))
        }
        yield from (_but(node, **{name: value}) for name, value in moved.items())
        yield _but(node, **moved)


def _in_a_call(call: ast.Call) -> Slips:
    called, keywords = ast.unparse(call.func).rpartition(".")[2], call.keywords
    given = {str(each.arg) for each in keywords}

    def with_option(name: str, value: object) -> ast.Call:
        others = [each for each in keywords if each.arg != name]
        return _but(call, keywords=[*others, ast.keyword(name, ast.Constant(value))])  # type: ignore[arg-type]

    if called in ORDERED and len(call.args) > 1:
        first, second, *rest = call.args
        slip = f"The first two arguments of {_quoted(call)} are swapped."
        yield slip, _but(call, args=[second, first, *rest])
    for name in given & {"intercept", "fit_intercept"}:
        yield f"{_quoted(call)} fits no intercept, and one is needed.", with_option(name, True)
    if called in ("std", "var", "cov"):
        yield f"{_quoted(call)} divides by n, where n - 1 is needed.", with_option("ddof", 1)
        yield f"{_quoted(call)} divides by n - 1, where n is needed.", with_option("ddof", 0)
    if called in ("mean", "sum", "std", "var", "min", "max"):
        what = "runs along the wrong axis" if "axis" in given else "needs an axis"
        yield from ((f"{_quoted(call)} {what}.", with_option("axis", axis)) for axis in (0, 1))
    if called in ("abs", "sqrt", "exp", "log", "square") and len(call.args) == 1:
        yield f"The `{called}` in {_quoted(call)} does not belong there.", call.args[0]
    if called in _ENCLOSING and len(call.args) == 1 and isinstance(call.args[0], ast.BinOp):
        inner = call.args[0]
        moved = ast.BinOp(_but(call, args=[inner.left]), inner.op, inner.right)
        yield f"The `{called}` in {_quoted(call)} takes in too much.", moved
    if called == "range":
        for at, end in enumerate(call.args[:2]):
            for sign in ast.Add(), ast.Sub():
                ends = [
                    *call.args[:at],
                    ast.BinOp(end, sign, ast.Constant(1)),
                    *call.args[at + 1 :],
                ]
                slip = f"{_quoted(call)} is off by one. A range stops short of its end."
                yield slip, _but(call, args=ends)


def _terms(node: ast.expr) -> list[str]:
    """Cut a sum or a product into its operands and signs, but not inside its brackets."""
    if not isinstance(node, ast.BinOp):
        return [ast.unparse(node)]
    bare = ast.unparse(ast.BinOp(ast.Name("a"), node.op, ast.Name("b"))).split()[1]
    text, left, right = ast.unparse(node), ast.unparse(node.left), ast.unparse(node.right)
    return [
        *(_terms(node.left) if text.startswith(f"{left} {bare}") else [f"({left})"]),
        bare,
        *(_terms(node.right) if text.endswith(f"{bare} {right}") else [f"({right})"]),
    ]


def _in_arithmetic(node: ast.BinOp) -> Slips:
    left, sign, right, quoted = node.left, node.op, node.right, _quoted(node)
    if isinstance(sign, ast.Sub | ast.Div):
        what = "subtraction" if isinstance(sign, ast.Sub) else "division"
        yield f"The {what} {quoted} is the wrong way round.", ast.BinOp(right, sign, left)
    terms = _terms(node)
    for first, last in combinations(range(0, len(terms), 2), 2) if len(terms) > 3 else ():
        text = [*terms[:first], "(", *terms[first : last + 1], ")", *terms[last + 1 :]]
        yield f"Brackets are missing in {quoted}.", ast.parse(" ".join(text), mode="eval").body
    match left:
        case ast.Call(function, [inner]) if ast.unparse(function).endswith(_ENCLOSING):
            slip = f"The brackets of `{ast.unparse(function)}` close too soon in {quoted}."
            yield slip, _but(left, args=[ast.BinOp(inner, sign, right)])
    if isinstance(sign, ast.Mult) and ast.unparse(right) == "2":
        yield f"{quoted} doubles. A square is ** 2.", _but(node, op=ast.Pow())
    if isinstance(sign, ast.Mult):
        yield f"{quoted} multiplies, where a power is needed.", _but(node, op=ast.Pow())
        slip = f"{quoted} multiplies entry by entry, and does not add the products up."
        yield slip, _but(node, op=ast.MatMult())
    if isinstance(sign, ast.Sub):
        slip = f"The differences {quoted} keep their signs, where only their size counts."
        yield slip, ast.Call(ast.Name("abs"), [node], [])
        yield (
            f"The differences {quoted} are never squared.",
            ast.BinOp(node, ast.Pow(), ast.Constant(2)),
        )
    for other in _OPERATORS.get(type(sign), []):
        yield (
            f"The operator between the parts of {quoted} is the wrong one.",
            _but(node, op=other()),
        )


def last_resorts_at(node: ast.AST, names: list[str]) -> Slips:
    """Yield the slips that are many, and less likely: a needless term, or the wrong name."""
    if isinstance(node, ast.BinOp):
        for extra, rest in (node.right, node.left), (node.left, node.right):
            yield f"In {_quoted(node)}, the step with {_quoted(extra)} does not belong.", rest
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in names:
        for other in names:
            if other != node.id:
                yield (
                    f"Line {node.lineno} uses `{node.id}`. With `{other}` there, it is right.",
                    _but(node, id=other),
                )
