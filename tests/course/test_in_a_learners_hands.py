"""A lesson holds up when cells are run again, and is laid out to be read."""

import ast
import re
import symtable
from base64 import b64decode
from collections import defaultdict
from io import BytesIO

from PIL import Image

from tests.course.running import TAUGHT, Reseed, is_folded, run_cell, without_pictures
from tests.support import EXERCISES, LABS, LESSONS, SOLUTIONS, code_cells, each, lesson_of, read
from tests.truth.claims import CLAIMS

WIDEST_LINE = 75  # characters that fit beside the file browser in half of a laptop's screen


@each(TAUGHT)
def test_any_cell_can_be_run_again_afterwards_and_shows_the_same(path):
    cells = [cell for cell in code_cells(read(path)) if not cell.source.startswith("hint(")]
    variables = {}
    with without_pictures():
        first = [run_cell(cell, variables) for cell in cells]
        for cell, shown in reversed(list(zip(cells, first))):
            assert run_cell(cell, variables) == shown, cell.source


@each(TAUGHT[2:])  # the primer draws random numbers, but concludes nothing from them
def test_a_lesson_with_seeds_has_claims_for_make_truth(path):
    seeds = Reseed(0)
    for cell in code_cells(read(path)):
        if not is_folded(cell):
            seeds.visit(ast.parse(cell.source))
    assert bool(seeds.n_seeds) == (lesson_of(path) in CLAIMS)


def names_of(source):
    """Return the global names that a cell sets, and those that it needs from other cells."""

    def used_inside(table):
        own = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
        return own.union(*map(used_inside, table.get_children()))

    table = symtable.symtable(source, "cell", "exec")
    assigned = {each.get_name() for each in table.get_symbols() if each.is_assigned()}
    used = {each.get_name() for each in table.get_symbols() if each.is_referenced()}
    # A function may be called from a later cell, and reads its globals then.
    functions = [child for child in table.get_children() if child.get_name() in assigned]
    later = set().union(*map(used_inside, functions))
    return assigned, (used.union(*map(used_inside, table.get_children())) - assigned) | later


@each(TAUGHT)
def test_a_name_that_passes_between_cells_means_one_thing(path):
    set_in, shared = defaultdict(int), set()
    for cell in code_cells(read(path)):
        assigned, needed = names_of(cell.source)
        shared |= needed
        for name in assigned:
            set_in[name] += 1
    assert {name for name in shared if set_in[name] > 1} == set()
    assert "rng" not in shared  # each simulation starts its own


@each(LESSONS)
def test_what_follows_a_prediction_is_folded_to_the_end_of_its_section(path):
    cells = read(path).cells
    for at, cell in enumerate(cells):
        if "**Predict.**" in cell.source:
            assert re.fullmatch(r"### Your guess first\n\n> [^\n]*", cell.source)
            assert cell.metadata["jp-MarkdownHeadingCollapsed"]
            # JupyterLab folds up to the next cell that has a heading, and shows all of that.
            headings = (c for c in cells[at + 1 :] if re.search("^##+ ", c.source, re.M))
            following = next(headings)
            assert following is not cells[at + 1] and following.source.startswith("## ")


@each(TAUGHT[1:])
def test_code_that_only_draws_is_folded_and_no_other(path):
    needed_by_the_rest, set_by_drawing = set(), set()
    for cell in code_cells(read(path)):
        assigned, needed = names_of(cell.source)
        assert is_folded(cell) == bool(re.search(r"plots\.(show|explore)\(", cell.source))
        if is_folded(cell):
            assert "print(" not in cell.source
            set_by_drawing |= assigned
        else:
            needed_by_the_rest |= needed
    assert not set_by_drawing & needed_by_the_rest


@each(TAUGHT)
def test_a_print_is_one_line_of_code(path):
    for cell in code_cells(read(path)):
        for node in ast.walk(ast.parse(cell.source)):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print":
                assert node.lineno == node.end_lineno, cell.source


@each(LESSONS)
def test_tables_are_html_and_figures_have_pixels_to_spare(path):
    for cell in code_cells(read(path)):
        for output in cell.outputs:
            data = output.get("data", {})
            if "image/png" in data:
                picture = Image.open(BytesIO(b64decode(data["image/png"])))
                assert picture.width == 2 * output.metadata["image/png"]["width"]
            elif "text/html" not in data:
                text = output.get("text") or data["text/plain"]
                columns = [line for line in text.splitlines() if re.search(r"\d  +-?\d", line)]
                assert max(map(len, columns), default=0) <= WIDEST_LINE, text


@each(LESSONS + EXERCISES + LABS + SOLUTIONS)
def test_a_notebook_says_at_the_top_which_kind_it_is(path):
    top = read(path).cells[0].source
    if path in LESSONS:
        assert "is a **lesson**" in top
    elif path.name.startswith("lab"):
        kind = "Lab" if path in LABS else "Solutions to lab"
        assert top.startswith(f"# {kind} {path.name[3]} · ")
    else:
        assert top.startswith(f"# {path.parent.name.title()} {lesson_of(path)} · ")
