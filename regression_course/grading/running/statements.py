"""Cut a cell into its statements, so that one can fail without the others.

IPython's own translation of ``%`` and ``!`` lines can take minutes on pasted text, so it
is left to the kernel, where there are limits. Here such lines are only masked.
"""

import ast
import re
import textwrap
import warnings
from dataclasses import dataclass

from regression_course.grading.collecting.reading import names_in

# These magics only time or silence the Python that they are given.
_WRAPPER = re.compile(r"\A\s*%%(?:time|timeit|capture|prun)\b.*|^%time[ \t]+", re.M)
_IPYTHON_LINE = re.compile(
    r"^([ \t]*)(?:[%!?].*|[\w.]+\?+|\w+ *= *[%!].*|(?:pip|conda) +install .*)$", re.M
)
_SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_FILE_NAME = "<submitted cell>"
warnings.filterwarnings("ignore", module=_FILE_NAME)  # such as about "\d" in a string


@dataclass(frozen=True)
class Statement:
    """Some whole lines of a cell. ``trees`` is empty if they are not Python."""

    line: int
    source: str
    trees: tuple[ast.stmt, ...] = ()

    @property
    def names(self) -> set[str]:
        """The variables that it sets."""
        if not self.trees:
            return set() if self.source.startswith("%%") else names_in(self.source)
        found: set[str] = set()
        nodes: list[ast.AST] = list(self.trees)
        while nodes:
            match node := nodes.pop():
                case ast.Name(name, ast.Store()):
                    found.add(name)
                case ast.alias(name, alias):
                    found.add(alias or name.partition(".")[0])
                case _ if isinstance(node, _SCOPES):
                    found.add(node.name)
                case _ if not isinstance(node, ast.Lambda | ast.comprehension):
                    nodes.extend(ast.iter_child_nodes(node))
        return found

    @property
    def is_blank(self) -> bool:
        """Whether it is an answer as handed out, in any version of its set."""
        return len(self.trees) == 1 and _is_blank(self.trees[0])


def _is_blank(node: ast.stmt) -> bool:
    match node:
        case ast.Assign(value=ast.Constant(value)) | ast.Return(ast.Constant(value)):
            return value is ...
        case ast.FunctionDef() | ast.ClassDef():
            body = node.body[1:] if ast.get_docstring(node) else node.body
            return bool(body) and all(map(_is_blank, body))
    return False


def statements_of(source: str) -> list[Statement]:
    """Return a cell's statements. From a syntax error on, the rest is one statement."""
    source = _WRAPPER.sub(lambda found: "\n" * found[0].count("\n"), textwrap.dedent(source))
    if source.lstrip().startswith("%%"):
        return [Statement(1, source.lstrip())]
    lines = source.split("\n")
    try:
        return _cut(lines)
    except SyntaxError as error:
        starts = (at for at, line in enumerate(lines[: error.lineno]) if line[:1].strip())
        broken = max(starts, default=0)
    try:
        return [*_cut(lines[:broken]), Statement(broken + 1, "\n".join(lines[broken:]))]
    except SyntaxError:
        return [Statement(1, source)]


def single_imports(source: str) -> list[str]:
    """Return a line for each name, if a statement imports several."""
    match [tree for each in statements_of(source) for tree in each.trees]:
        case [ast.Import(names)] if len(names) > 1:
            return [ast.unparse(ast.Import([name])) for name in names]
        case [ast.ImportFrom(module, names, level)] if len(names) > 1:
            return [ast.unparse(ast.ImportFrom(module, [name], level)) for name in names]
    return []


def _cut(lines: list[str]) -> list[Statement]:
    source = "\n".join(lines)
    try:
        nodes = _parse(source)
    except SyntaxError:
        nodes = _parse(_IPYTHON_LINE.sub(r"\1get_ipython()", source))
    spans: list[tuple[int, int, list[ast.stmt]]] = []
    for node in nodes:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        together: list[ast.stmt] = []
        if spans and spans[-1][1] == first:  # after a semicolon
            first, _, together = spans.pop()
        together.append(node)
        spans.append((first, node.end_lineno or first, together))
    return [
        Statement(first, "\n".join(lines[first - 1 : last]), tuple(together))
        for first, last, together in spans
    ]


def _parse(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source, _FILE_NAME).body
    except (ValueError, RecursionError, MemoryError) as error:  # a NUL, or nested too deep
        raise SyntaxError from error
