"""Describe an exception in a line, with its usual cause."""

import linecache
import re
import traceback

import numpy as np
import pandas as pd

from judging.verdicts import Status, Verdict

CARET = "In Python a power is written **, and not ^."
_LONGEST_MESSAGE, _LONGEST_LINE = 240, 120
_CAUSES = {
    r"bitwise_xor|for \^:|'r?xor_?'": CARET,
    r"Expected (a )?2(D|-dimensional)": (
        "scikit-learn wants X as a table, even with one predictor: use x.reshape(-1, 1), or "
        "double brackets round a column's name."
    ),
    r"truth value of an? (array|Series|DataFrame)": (
        "`if`, `and`, `or`, `max` and `min` want single values. For whole arrays, use &, |, "
        "np.where or np.maximum, with brackets round each comparison."
    ),
    r"operand.*'list' and '(int|float|list)'|can't multiply sequence": (
        "A list, a tuple or a text does no arithmetic. np.array makes an array of numbers."
    ),
    r"'list' object has no attribute '(set\w*|plot|scatter|legend|ax\w+)'": (
        "This is a list, and not the axes. `plot` returns a list of its lines."
    ),
    r"Invalid parameter .* for estimator Pipeline": (
        "A pipeline's settings are named step__setting. Its get_params() lists them."
    ),
    r"'(builtin_function_or_)?method'": "A method is never called. Put () after its name.",
    r"^NameError": "Nothing has that name yet. Check its spelling, or import it.",
    r"^KeyError: -?\d+$": "In pandas, [ ] looks for a label. For a position, use .iloc.",
    r"^KeyError: .*not found in axis": (
        "That label was not found. drop looks among the rows, unless you write columns=."
    ),
    r"^KeyError": "Nothing there has that label. Print its .columns or .index, and compare.",
    r"could not be broadcast|not aligned|mismatch in its core|inconsistent numbers of": (
        "Two arrays have shapes that don't fit together. Print the .shape of each."
    ),
    r"is out of bounds for axis|index out of range": (
        "That position is past the end. Positions run from 0 to one less than the length."
    ),
    r"(too many|not enough) values to unpack": (
        "The names on the left are not as many as the values on the right."
    ),
    r"(length-1|0-dimensional) arrays can be converted": (
        "This works on one number only. NumPy's functions take whole arrays."
    ),
    r"Singular matrix": (
        "One column is a copy or a blend of others. Is there a second column of ones?"
    ),
    r"could not convert string to float": "A column of text is being used as numbers.",
    r"'NoneType' object": (
        "Something is None. append, sort and inplace=True change a thing and return nothing, "
        "so don't assign their result."
    ),
    r"Cannot cast ufunc": "An array of whole numbers cannot take decimals. Start it with 0.0.",
    r"required positional argument|positional arguments? but": (
        "A function is called with the wrong number of arguments."
    ),
    r"same number of dimensions": "np.column_stack joins a flat array to a table as a column.",
    r"Cannot perform 'r(and|or)_'|ufunc 'bitwise_(and|or)'": (
        "With & and |, put brackets round each comparison."
    ),
    r"using all scalar values": "For a table of one row, put its values in lists, as in [1].",
    r"'groups' parameter should not": "Folds by group need to be passed groups=.",
    r"^NotFittedError": "The model is used before its fit has been called.",
}


def cause_of(error: BaseException) -> str:
    """Return what usually lies behind an exception, or "" if nothing does."""
    said = f"{type(error).__name__}: {error}"
    lacking = re.search(r"'numpy\.\w+' object has no attribute '(\w+)'", said)
    if lacking and (hasattr(pd.Series, lacking[1]) or hasattr(pd.DataFrame(), lacking[1])):
        return f"`.{lacking[1]}` belongs to pandas, and this comes from NumPy."
    lacking = re.search(r"'list' object has no attribute '(\w+)'", said)
    if lacking and hasattr(np.ndarray, lacking[1]):
        return f"`.{lacking[1]}` belongs to arrays, and this is a list. Use np.array on it."
    return next((cause for sign, cause in _CAUSES.items() if re.search(sign, said)), "")


def verdict_on_error(error: BaseException) -> Verdict:
    """Describe an exception, pointing at the learner's own code."""
    if type(error).__name__ == "StdinNotImplementedError":
        return Verdict(Status.ASKS_FOR_INPUT, "It calls input(), and nobody is there to type.")
    if isinstance(error, MemoryError):
        return Verdict(Status.OUT_OF_MEMORY, "It asks for more memory than there is.")
    if isinstance(error, SyntaxError):
        return Verdict(Status.SYNTAX_ERROR, f"SyntaxError in line {error.lineno}: {error.msg}")
    first_line = str(error).strip().partition("\n")[0]
    message = f"{type(error).__name__}: {first_line[:_LONGEST_MESSAGE]}"
    own_lines = [
        linecache.getline(frame.f_code.co_filename, number).strip()
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == "__main__"
    ]
    if own_lines and own_lines[-1]:
        message += f" (at `{own_lines[-1][:_LONGEST_LINE]}`)"
    cause = cause_of(error)
    return Verdict(Status.ERROR, f"{cause}\n{message}".strip(), known_mistake=bool(cause))
