import hashlib

import pytest

import helpers


@pytest.mark.parametrize(
    ("name", "shape", "n_missing"),
    [
        ("advertising", (200, 4), 0),
        ("anscombe", (11, 8), 0),
        ("auto", (392, 9), 0),
        ("penguins", (344, 8), 19),
        ("ames", (2930, 74), 0),
        ("credit", (4454, 14), 455),
        ("job_training", (445, 10), 0),
        ("job_survey", (15992, 10), 0),
        ("exams", (4059, 6), 0),
        ("road_casualties", (192, 3), 0),
        ("liver", (418, 11), 367),
        ("ships", (34, 5), 0),
    ],
)
def test_each_table_loads_fresh_from_any_folder(name, shape, n_missing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    load = getattr(helpers, f"load_{name}")
    spoiled = load()
    del spoiled[spoiled.columns[0]]
    assert load().shape == shape
    assert load().isna().sum().sum() == n_missing


def test_salaries_are_the_published_table():
    text = helpers.load_salaries().to_csv(index=False, lineterminator="\n")
    assert (
        hashlib.sha256(text.encode()).hexdigest()
        == "a6a687d535328d14ea6fe16017e97a147c8b7c1c0d6ce9a3aa154ada6ec16eb4"
    )


def test_an_unknown_file_lists_the_known_ones():
    with pytest.raises(FileNotFoundError, match="ames.csv"):
        helpers.data_file("houses.csv")
