"""The course's map stands in the README, in lesson 00 and in the schedule. They must agree."""

import re

from tests.support import EXERCISES, LABS, LESSONS, ROOT, lesson_of, read

MINUTES = {
    lesson_of(path): int(re.search(r"about (\d+) minutes", read(path).cells[0].source)[1])
    for path in LESSONS
}


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def map_in(text):
    return re.findall(r"^\| (?:\[\d\d|\*\*Part).*", text.replace("notebooks/", ""), re.M)


def test_the_readme_lists_every_lesson_with_its_own_title_and_time():
    rows = re.findall(r"\[(.*)\]\((.*)\) .* (\d+) \|", "\n".join(map_in(page("README.md"))))
    assert [(name, int(minutes)) for _, name, minutes in rows] == [
        (path.name, MINUTES[lesson_of(path)]) for path in LESSONS
    ]
    for (title, _, _), path in zip(rows, LESSONS):
        assert read(path).cells[0].source.replace(" · ", " ").startswith(f"# {title}")


def test_lesson_00_has_the_same_map():
    lesson = "\n".join(cell.source for cell in read(LESSONS[0]).cells)
    assert map_in(lesson) == map_in(page("README.md"))[1:]


def test_the_schedule_covers_every_lesson_and_adds_up():
    weeks = re.findall(
        r"^\| \d+ \| (.*) \| ?(\d?) \| (\d+) \|$", page("docs/instructors.md"), re.M
    )
    with_exercises = set(map(lesson_of, EXERCISES))
    assert re.findall(r"\d\d[a-z]?", " ".join(week[0] for week in weeks)) == list(MINUTES)
    assert [f"lab{lab}" for _, lab, _ in weeks if lab] == list(map(lesson_of, LABS))
    for lessons, lab, minutes in weeks:
        taken = lessons.partition(", or ")[0].split(", ")
        assert int(minutes) == (60 if lab else 0) + sum(
            MINUTES[n] + (0 if n not in with_exercises else 30 if n < "16" else 45)
            for n in taken
        )


def test_the_readme_and_lesson_00_list_every_lab():
    lesson = "\n".join(cell.source for cell in read(LESSONS[0]).cells)
    for path in LABS:
        title = read(path).cells[0].source.partition("\n")[0].partition(" · ")[2]
        assert all(f"{path.name}) | {title} |" in text for text in (page("README.md"), lesson))
