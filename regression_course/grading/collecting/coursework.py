"""Tell the words in a path that name a piece of work from those that could name a person."""

import re
from collections.abc import Iterable
from pathlib import Path

from regression_course.starting import UPDATED

_WORK = """
    answers? archive assignments? aufgabe blatt data desktop devoir documents downloads? ex
    exercises? handouts? homework hw inbox labs? late lessons? notebooks? problem psets? redo
    resubmissions? resubmitted semaine semana sets? sheet solutions? submissions? submitted subs
    tarea term untitled uploads? week wk woche work 作业
"""
_VERSIONS = """
    after again attempt backup bad before best better blank broken complete copy corrected draft
    done empty final first fixed full good half latest mine my new old original partial redo
    revised right second solved test third try updated version worse wrong [a-z]
"""
_START, _END = r"(?<![^\W_])", r"(?![^\W_])"  # of a word, where _ is a space
_NUMBER = r"(?:[ _-]?\d{1,2}[a-z]?)?"
_COPY = r"^copy.of|-copy\d*$|\(\d{1,2}\)$| copy$"
_LAST_WORD = r"(?<=[^ _-])(?:[ _-]+(?:draft|final|revised|v\d))+$"  # and nobody's surname


def _any_of(words: str) -> str:
    return rf"{_START}(?:{'|'.join(words.split())}){_NUMBER}{_END}"


def _less(pattern: str, text: str) -> str:
    return re.sub(rf"[ _-]*(?:{pattern})", "", text, flags=re.I).strip(" _-.")


class Coursework:
    """The names of the sets, such as ``01_covariance``, and words such as "week 2"."""

    def __init__(self, titles: Iterable[str]):
        titles = list(titles)
        self._titles = "|".join(map(re.escape, titles))
        labels = "|".join(re.escape(title.partition("_")[0]) for title in titles)
        self._labels = rf"{_START}(?:{labels}){_END}"

    def without_titles(self, text: str) -> str:
        return _less(self._titles, text)

    def is_all_of(self, folder: str) -> bool:
        """Say whether a folder's name is only coursework. A bare number may be an id."""
        bare = self.without_titles(_less(_COPY, folder))
        return not re.search(r"[^\W_]", _less(_any_of(_WORK), bare))

    def added_to(self, file: str) -> str:
        """Return a file's name, less the course's name for it and any word for its version."""
        stem = Path(re.sub(r"(?i)(\.ipynb).+", r"\1", UPDATED.sub("", file))).stem
        if re.search(self._titles, stem, re.I):
            stem = _less(_COPY, self.without_titles(stem))
        return re.sub(_LAST_WORD, "", stem, flags=re.I)

    def person_in(self, file: str) -> str:
        """Return a file's name, less all that names coursework."""
        return _less(self._labels, _less(_any_of(_WORK), _less(_COPY, self.added_to(file))))


def names_a_version(name: str) -> bool:
    """Say whether a name below a student's own is only such as "draft 2"."""
    return not re.search(r"[^\W_]{2}\d|[^\W\d_]|\d{3}", _less(_any_of(_VERSIONS), name))


def has_word(text: str, word: str) -> bool:
    return bool(re.search(f"{_START}{re.escape(word)}{_END}", text, re.I))
