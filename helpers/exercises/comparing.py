"""Compare a learner's result with an expected one, whatever container it came in."""

from typing import Any

import numpy as np

_ROUNDING = 1e-9  # as a share of the largest right value
_N_SHOWN, _LONGEST = 4, 60


def _as_array(result: Any, dtype: type) -> np.ndarray | None:
    """Return a result as an array without idle dimensions, or None if it cannot be one."""
    if isinstance(result, dict):
        result = list(result.values())
    try:
        if isinstance(result, list | tuple) and dtype is float:
            result = [np.squeeze(np.asarray(part, dtype=float)) for part in result]
        return np.squeeze(np.asarray(result, dtype=dtype))
    except (TypeError, ValueError, OverflowError):
        return None


def _pair(result: Any, expected: Any) -> tuple[np.ndarray | None, np.ndarray]:
    right = _as_array(expected, float)
    if right is None:
        return _as_array(result, str), np.squeeze(np.asarray(expected, dtype=str))
    return _as_array(result, float), right


def agree(result: Any, expected: Any, rtol: float, atol: float) -> bool:
    """Say whether two results hold the same words, or numbers within a tolerance."""
    mine, right = _pair(result, expected)
    if mine is None or mine.shape != right.shape:
        return False
    if right.dtype.kind == "U":
        return bool(np.all(np.strings.lower(mine) == np.strings.lower(right)))
    # A floor under atol lets rounding error pass where the right value is zero.
    size = np.max(abs(right), initial=0, where=np.isfinite(right)) or 1
    atol += _ROUNDING * size
    return bool(np.allclose(mine, right, rtol=rtol, atol=atol, equal_nan=True))


def shape_problem(result: Any, expected: Any) -> str:
    """Say how a result is of the wrong kind or size, or return "" if it isn't."""
    mine, right = _pair(result, expected)
    if mine is None:
        return f"Your function returns a {type(result).__name__}. Expected: {_shape(right)}."
    if mine.shape != right.shape:
        return f"Your function returns {_shape(mine)}. Expected: {_shape(right)}."
    if mine.dtype.kind == "f" and np.isnan(mine).any():
        return "Your result holds NaN. Look for missing values, or a division of 0 by 0."
    return ""


def _shape(array: np.ndarray) -> str:
    noun = "name" if array.dtype.kind == "U" else "number"
    return f"{' × '.join(map(str, array.shape))} {noun}s" if array.ndim else f"one {noun}"


def brief(result: Any) -> str:
    """Write a result in a few characters."""
    numbers = _as_array(result, float)
    if numbers is None:
        return repr(result)[:_LONGEST]
    shown = [f"{number:.4g}" for number in numbers.ravel()[:_N_SHOWN]]
    if numbers.size > _N_SHOWN:
        shown.append("…")
    return f"[{', '.join(shown)}]" if numbers.ndim else shown[0]
