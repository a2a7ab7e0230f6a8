"""Decide which files are one student's. What is in doubt is kept apart, with the reason."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path

from regression_course.grading.collecting.owners import PLATFORMS
from regression_course.grading.collecting.roster import Roster, words
from regression_course.grading.records import Entry


def name_students(entries: list[Entry], roster: Roster | None) -> None:
    """Fill in each entry's ``student`` and ``doubt``."""
    for entry in entries:
        entry.student, entry.doubt = entry.owner.names[0], ""
        if entry.owner.source == "nobody":
            entry.doubt = "Its path names nobody. Put the student's name or id in it."
    _keep_apart(entries, depth=1)
    if roster:
        _look_up(entries, roster)
    else:
        _point_out_lookalikes(entries)


def _grouped(entries: Iterable[Entry], key: Callable[[Entry], Hashable]) -> list[list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return list(groups.values())


def _rivals(entries: list[Entry], feature: Callable[[Entry], str]) -> set[str]:
    """Return the values of a feature that differ among files for one set, or in one scope."""
    having = [entry for entry in entries if feature(entry)]
    groups = [
        *_grouped((e for e in having if e.label), lambda e: e.label),
        *_grouped((e for e in having if e.owner.scope), lambda e: e.owner.scope),
    ]
    values = ({feature(entry) for entry in group} for group in groups)
    return {value for seen in values if len(seen) > 1 for value in seen}


def _keep_apart(entries: list[Entry], depth: int) -> None:
    """One set under two names makes a folder a section. Under two marks, it shows namesakes."""

    def next_name(entry: Entry) -> str:
        return "".join(entry.owner.names[depth : depth + 1])

    for group in _grouped(entries, lambda entry: entry.student):
        if _rivals(group, next_name):
            inside = [entry for entry in group if next_name(entry)]
            for entry in inside:
                entry.student += f"/{next_name(entry)}"
            _keep_apart(inside, depth + 1)
            group = [entry for entry in group if not next_name(entry)]
        rivals = _rivals(group, lambda entry: entry.owner.mark)
        if all(entry.owner.source in ("folder", "file") for entry in group):
            rivals = {a for a in rivals if any(_are_apart(a, b) for b in rivals)}
        for entry in group if rivals else []:
            name, owner = entry.student, entry.owner
            if owner.source in PLATFORMS and owner.mark:
                entry.student = f"{name} ({owner.mark})"
            elif owner.mark in rivals:
                place = owner.mark if owner.source == "nobody" else Path(owner.mark).name
                entry.student = f"{place}/{name}"
            if owner.source not in ("canvas", "nobody"):
                entry.doubt = (
                    f"{name} may be two people, so their files are kept apart. With --roster, "
                    "the files of one student come together."
                )


def _are_apart(first: str, second: str) -> bool:
    """Say whether two folders are two sections. A late folder serves all those beside it."""
    is_late_for = any(
        a.endswith("/") and f"{b}/".startswith(a) for a, b in [(first, second), (second, first)]
    )
    return Path(first).name != Path(second).name and not is_late_for


def _point_out_lookalikes(entries: list[Entry]) -> None:
    """A student may spell their name anew, or add to it. That is for the instructor to say."""
    typed = [e for e in entries if e.owner.source in ("folder", "file") and not e.note]
    spellings = defaultdict(set)
    for entry in typed:
        spellings["".join(words(entry.student))].add(entry.student)
    for entry in typed:
        spelt = words(entry.student)
        starts = ("".join(spelt[:end]) for end in range(1, len(spelt) + 1))
        others = {name for start in starts for name in spellings.get(start, ())}
        if (others := others - {entry.student}) and not entry.doubt:
            entry.doubt = f"That may be {min(others)}. If so, rename it, or use --roster."


def _look_up(entries: list[Entry], roster: Roster) -> None:
    found = {id(entry): roster.candidates(entry.owner) for entry in entries}
    numbered = [e for e in entries if len(found[id(e)]) == 1 and e.owner.source in PLATFORMS]
    # Two numbers for one name, where a platform gives each person one, are two people.
    shared = {
        id(entry)
        for group in _grouped(numbered, lambda e: (found[id(e)][0], e.owner.scope))
        if len({entry.owner.mark for entry in group}) > 1
        for entry in group
    }
    for entry in entries:
        match found[id(entry)]:
            case [student] if id(entry) not in shared:
                entry.student, entry.doubt = student, ""
                continue
            case [student]:
                doubt = f"Two people handed in as {student}, and the roster has one."
            case [] if roster.is_canvas and entry.owner.source == "canvas":
                doubt = "Its Canvas number is not on the roster. Has the student left?"
            case []:
                likely = " or ".join(roster.resembling(entry.owner.names[0]))
                doubt = "Its path has no whole name or id from the roster."
                doubt += f" Is it from {likely}?" if likely else ""
            case several:
                doubt = f"It could be the work of {' or '.join(several)}."
        entry.student += " (not placed)"
        entry.doubt = f"{doubt} To place it, name it by the student's id, or mark it by hand."
