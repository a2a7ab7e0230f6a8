"""Compare a learner's result with an expected one, whatever container it came in."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

_FLOAT_ERROR = 1e-9  # as a share of the largest right value
_MOST_DECIMALS, _N_SHOWN, _LONGEST = 8, 12, 60
_OTHER_NAMES = {
    "intercept": r"const|b(eta)?_?0|^a$",
    "slope": r"b(eta)?_?1|^m$",
    "low": r"^lo$|min|left",
    "high": r"^hi$|upper|max|right",
    "variance": r"^var$",
}


def as_array(result: Any, dtype: type = float) -> np.ndarray | None:
    """Return a result as an array without idle dimensions, or None if it cannot be one."""
    if isinstance(result, Mapping):
        result = list(result.values())
    try:
        if isinstance(result, list | tuple) and dtype is float:
            result = [np.squeeze(np.asarray(part, dtype=float)) for part in result]
        return np.squeeze(np.asarray(result, dtype=dtype))
    except TypeError, ValueError, OverflowError:
        return None


def pair(result: Any, expected: Any) -> tuple[np.ndarray | None, np.ndarray]:
    """Return both as arrays: of numbers, unless words are expected."""
    right = as_array(expected)
    if right is None:
        return as_array(result, str), np.squeeze(np.asarray(expected, dtype=str))
    return as_array(result), right


def is_usable(result: Any, expected: Any) -> bool:
    """Say whether a result is made of what is expected: words, or else finite numbers."""
    mine, _ = pair(result, expected)
    return mine is not None and (mine.dtype.kind == "U" or bool(np.isfinite(mine).all()))


def in_order(result: Any, parts: Sequence[str]) -> Any:
    """Put each value whose key names a part in that part's place. The rest keep their order."""
    labelled = result._asdict() if hasattr(type(result), "_asdict") else result
    if not isinstance(labelled, Mapping | pd.Series) or len(labelled) != len(parts):
        return result
    placed, others = {}, []
    for key, value in labelled.items():
        meant = [part for part in parts if str(key) == part]
        meant = meant or [part for part in parts if _is_called(str(key), part)]
        if len(meant) == 1 and meant[0] not in placed:
            placed[meant[0]] = value
        else:
            others.append(value)
    return [placed[part] if part in placed else others.pop(0) for part in parts]


def _is_called(key: str, part: str) -> bool:
    return bool(re.search(f"{re.escape(part)}|{_OTHER_NAMES.get(part, '$^')}", key, re.I))


def last_place(numbers: np.ndarray) -> np.ndarray:
    """Return what each number is rounded to: 0.01 for 3.14, and 0 if it is not rounded.

    Zeros at the end of a whole number count as rounding only after its second digit.
    """
    places = np.zeros(numbers.shape)
    for decimals in range(_MOST_DECIMALS, -_MOST_DECIMALS, -1):
        unit = 10.0**-decimals
        is_round = np.isclose(numbers.round(decimals), numbers, rtol=1e-13, atol=0)
        places = np.where(
            is_round & ((decimals >= 0) | (abs(numbers) >= 10 * unit)), unit, places
        )
    return places


@dataclass(frozen=True)
class Tolerance:
    """How near is right. ``atol`` may be a function of the right result."""

    rtol: float = 1e-4
    atol: float | Callable[[Any], float] = 0.0

    def agree(self, result: Any, expected: Any, rounded: bool = False) -> bool:
        """Say whether two results hold the same words, or numbers within the tolerance.

        With ``rounded``, each number may also be off by half of its own last place.
        """
        mine, right = pair(result, expected)
        if mine is None or mine.shape != right.shape:
            return False
        if right.dtype.kind == "U":
            return bool(np.all(_plain(mine) == _plain(right)))
        # A floor lets floating-point error pass where the right value is zero.
        size = np.max(abs(right), initial=0, where=np.isfinite(right)) or 1
        atol = (self.atol(right) if callable(self.atol) else self.atol) + _FLOAT_ERROR * size
        allowed = atol + self.rtol * abs(np.nan_to_num(right, posinf=0, neginf=0))
        with np.errstate(all="ignore"):
            if rounded and np.any(right != right.round()):  # counts have to be exact
                allowed = np.maximum(allowed, last_place(mine) / 2 + atol)
            return bool(np.allclose(mine, right, rtol=0, atol=allowed, equal_nan=True))

    def all_agree(self, results: Iterable, others: Iterable, rounded: bool = False) -> bool:
        return all(self.agree(mine, other, rounded) for mine, other in zip(results, others))


def _plain(words: np.ndarray) -> np.ndarray:
    return np.strings.strip(np.strings.lower(words))


def size_of(array: np.ndarray) -> str:
    """Describe an array in words, such as "2 × 3 numbers"."""
    noun = "name" if array.dtype.kind == "U" else "number"
    return f"{' × '.join(map(str, array.shape))} {noun}s" if array.ndim else f"one {noun}"


def brief(result: Any, digits: int = 4) -> str:
    """Write a result in a few characters."""
    numbers = as_array(result)
    if numbers is None:
        return repr(np.asarray(result, dtype=object).tolist())[:_LONGEST]
    return _listed(numbers, digits)


def _listed(numbers: np.ndarray, digits: int) -> str:
    if not numbers.ndim:
        return (
            f"{numbers:z.0f}" if 10**digits <= abs(numbers) < 1e9 else f"{numbers:z.{digits}g}"
        )
    shown = [_listed(each, digits) for each in numbers[:_N_SHOWN]]
    return f"[{', '.join(shown + ['…'] * (len(numbers) > _N_SHOWN))}]"
