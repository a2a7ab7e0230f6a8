"""The spellings of dates."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import product

import pandas as pd

_DAY_FIRST = {"%d %m %Y": True, "%d %m %y": True, "%m %d %Y": False, "%m %d %y": False}
_DAYS = [*_DAY_FIRST, "%Y %m %d", "%d %b %Y", "%d %b %y", "%b %d %Y", "%d %B %Y", "%B %d %Y"]
_TIMES = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]
_MONTHS = ["%b %y", "%b %Y", "%B %Y", "%m %Y", "%Y %m", "%Y %b"]
_YEARS_AHEAD = 10  # a two-digit year that would be later than this is in the last century
_QUARTER = r"(?i)^(?=.*(\d{4}))(?=.*Q([1-4]))(?:\d{4}\W?Q\d|Q\d\W?\d{4})$"


def read_dates(words: pd.Series, dayfirst: bool | None) -> list[pd.Series]:
    """Return the readings of these words as dates that leave the fewest unread (NaT)."""
    probe = words.iloc[[0, len(words) // 2]].tolist() if len(words) else []
    if not any(re.search(r"\d", word) for word in probe):
        return []
    if all(re.fullmatch(r"\d{4}\W\d\d", w) and int(w[5:]) == int(w[2:4]) + 1 for w in probe):
        return []  # 2009-10 and 2010-11 are seasons
    if any(re.match(r"\d{4}-\d\d(?!\d)", word) for word in probe):
        iso = pd.to_datetime(words, format="ISO8601", utc=True, errors="coerce")
        if iso.notna().all():
            return [iso.dt.tz_localize(None)]
    if any(re.match(_QUARTER, word) for word in probe):
        words = words.str.replace(_QUARTER, lambda q: f"{q[1]} {3 * int(q[2]) - 2}", regex=True)
        return [pd.to_datetime(words, format="%Y %m", errors="coerce")]

    spellings = set()
    for spelling, word in product([*map("".join, product(_DAYS, _TIMES)), *_MONTHS], probe):
        if dayfirst is None or _DAY_FIRST.get(spelling[:8], dayfirst) == dayfirst:
            with suppress(ValueError):
                datetime.strptime(re.sub(r"[-/., ]+", " ", word), spelling)
                spellings.add(spelling)
    if not spellings:
        return []
    spaced = words.str.replace(r"[-/., ]+", " ", regex=True)
    if spaced.str[:3].nunique() < spaced.str[-2:].nunique():
        spellings.discard("%b %y")  # Jan-20, Jan-21, Jan-22 are days, with no year
    readings = [_parse(spaced, spelling) for spelling in sorted(spellings)]
    most = max((reading.count() for reading in readings), default=0)
    return [reading for reading in readings if reading.count() == most]


def _parse(words: pd.Series, spelling: str) -> pd.Series:
    dates = pd.to_datetime(words, format=spelling, errors="coerce")
    if "%y" not in spelling:
        return dates
    is_far_ahead = dates.dt.year > datetime.now().year + _YEARS_AHEAD
    return dates.mask(is_far_ahead, dates - pd.DateOffset(years=100))
