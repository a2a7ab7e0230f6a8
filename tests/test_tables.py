import re
from datetime import time, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import helpers
from helpers import read_table
from own_data.reading import files

pytestmark = pytest.mark.filterwarnings("ignore:.*is not Unicode", "ignore:.*merged_cells")

CLEAN = pd.DataFrame(
    {
        "café": ["São Paulo", "None", "Malmö, SE", None, "Zürich", "Malmö, SE"],
        "price €": [1234.5, 20.25, None, 1_000_000.0, -3.5, 7.125],
        "units": [1500, 2, 30, 12_000, 5, 6],
    }
)


def csv(**options):
    return CLEAN.to_csv(**{"index": False, "lineterminator": "\n", **options})


def grouped(marks):
    def spell(value):
        return "" if pd.isna(value) else f"{value:,}".translate(str.maketrans(",.", marks))

    spelled = CLEAN.assign(**{name: CLEAN[name].map(spell) for name in ["price €", "units"]})
    return spelled.to_csv(index=False, sep=";")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "my données.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return read


SAME = {
    "clean": csv(),
    "semicolons and decimal commas": csv(sep=";", decimal=","),
    "tabs": csv(sep="\t"),
    "tabs and decimal commas": csv(sep="\t", decimal=","),
    "quoted decimal commas": csv(decimal=","),
    "sep line": "sep=;\r\n" + csv(sep=";"),
    "byte-order mark": csv().encode("utf-8-sig"),
    "utf-16": csv(sep="\t").encode("utf-16"),
    "windows": csv(lineterminator="\r\n").encode("cp1252"),
    "old mac lines": csv(lineterminator="\r"),
    "title": "Sales report\nMarch, 2024\n\n" + csv(),
    "title with a date": "Report,,1 March\n" + csv(),
    "title on two lines": '"Sales\nreport"\n' + csv(),
    "padded title": "Report;;\n;;\n" + csv(sep=";", decimal=","),
    "empty rows": csv().replace("\n", "\n\n,,\n"),
    "trailing separators": csv().replace("\n", ",,\n"),
    "spaces": csv(sep=";").replace(";", " ; "),
    "index": csv(index=True),
    "index saved twice": "Unnamed: 0" + csv(index=True),
    "thousands": grouped(",."),
    "german thousands": grouped(".,"),
    "french thousands": grouped("\u202f,"),
    "currency": csv().replace("20.25", "$20.25").replace("-3.5", "(3.5)"),
    **{
        f"missing as {word}": csv(na_rep=word)
        for word in ["NA", "n/a", "#N/A", "NULL", "-", "?"]
    },
}


@pytest.mark.parametrize("name", SAME)
def test_a_variation_reads_like_the_clean_file(read, name):
    assert_frame_equal(read(SAME[name]), CLEAN)


def test_a_workbook_reads_like_the_clean_file(tmp_path):
    path = tmp_path / "book.XLSX"
    dated = CLEAN.assign(day=pd.date_range("2024-01-01", periods=6))
    with pd.ExcelWriter(path, engine="openpyxl") as book:
        pd.DataFrame({"Notes": ["See the next sheet"]}).to_excel(
            book, sheet_name="a", index=False
        )
        dated.to_excel(book, sheet_name="data", startrow=3, startcol=1)
        book.sheets["data"]["A1"] = "A title"
    assert_frame_equal(read_table(path), dated)
    with pd.ExcelWriter(path, engine="openpyxl", mode="a") as book:
        CLEAN.to_excel(book, sheet_name="more", index=False)
    with pytest.raises(ValueError, match="sheet='data'"):
        read_table(path)
    assert_frame_equal(read_table(path, sheet="more"), CLEAN)


@pytest.mark.parametrize("name", ["Advertising", "auto", "penguins", "credit", "ames"])
def test_the_courses_files_read_as_their_loaders_do(name):
    loaded = getattr(helpers, f"load_{name.lower()}")().reset_index(drop=True)
    loaded = loaded.apply(lambda c: c.str.strip() if c.dtype == "str" else c)
    assert_frame_equal(read_table(helpers.data_file(f"{name}.csv")), loaded)


@given(st.lists(st.floats(-1e12, 1e12), min_size=2, max_size=4), st.sampled_from(";\t"))
def test_numbers_survive_decimal_commas(tmp_path_factory, numbers, separator):
    table, path = pd.DataFrame({"a": numbers, "b": 0.5}), tmp_path_factory.mktemp("t") / "t.csv"
    table.to_csv(path, sep=separator, decimal=",", index=False)
    assert read_table(path)["a"].tolist() == numbers


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a;b\n1,234;0.5\n2,500;1\n", [1234, 2500]),
        ("a;b\n1,234;0,5\n2,500;1\n", [1.234, 2.5]),
        ("a;b\n1,234;1\n0,500;1\n", [1.234, 0.5]),
        ('a,b\n"1,234",1\n"2,500",2\n', [1234, 2500]),
        ("a\n1.5\n2.5\n", [1.5, 2.5]),
    ],
)
def test_the_rest_of_the_file_settles_a_comma(read, content, expected):
    assert read(content)["a"].tolist() == expected


@pytest.mark.parametrize(
    "days", [("2024-03-01", "2024-03-25"), ("1.3.2024", "25.3.2024"), ("3/1/24", "3/25/24")]
)
def test_dates_in_any_clear_spelling(read, days):
    table = read("day;y\n{};1\n{};2\n".format(*days))
    assert table["day"].dt.strftime("%F").tolist() == ["2024-03-01", "2024-03-25"]


ROWS = "".join(f"{k},{k * 1.5}\n" for k in range(3, 9))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"a,b\n{ROWS}9,about 5\n", "'b' is mostly numbers, but has 'about 5' in row 8"),
        (f"Title\n\na,b\nkg,cm\n{ROWS}", "'a' is mostly numbers, but has 'kg' in row 4"),
        (f"a,b\n{ROWS}Total,49.5\n", "Row 8 looks like a totals row: 'a'"),
        (f"a,b\n{ROWS},49.5\n", "Row 8 looks like a totals row: its numbers sum up"),
        ("a,b\nx,1\nx,2\nx Total,3\ny,5\n", "Row 4 looks like a totals row: 'a'"),
        (f"a,b\n{ROWS}1,2,3\n", "Row 8 has '3' under no column name"),
        (f'a,b\n{ROWS}1,"2\n3,4\n', "never closed"),
        ("a;b\n1,234;1\n2,500;2\n", "'1,234' in row 2, which is ambiguous"),
        ("a;b\n1,5;1\n2,5;2\n3.5;3\n", "'3.5' in row 4. Is that the other decimal mark"),
        ("a,b\n01/02/2024,1\n03/04/2024,2\n", "'01/02/2024' in row 2, which is ambiguous"),
        (ROWS, "Add a header row"),
        ("a,b\n", "header but no rows"),
        ("", "is empty"),
        ("\n , \n", "is empty"),
        (b"PK\x03\x04\x00\x00\x81\x8d", "not text"),
    ],
)
def test_a_problem_is_named(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_each_suggested_option_works(read):
    assert read("a;b\n1,234;1\n2,500;2\n", decimal=",")["a"][0] == 1.234
    assert read("a,b\n01/02/2024,1\n03/04/2024,2\n", dayfirst=True)["a"][0].month == 2
    assert read("a,b\n01,1\n2,2\n4+,4\n", text=["a"])["a"].tolist() == ["01", "2", "4+"]
    assert read("цена,b\n1,2\n".encode("cp1251"), encoding="cp1251").columns[0] == "цена"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("spelling", ["€{}", "{} €", "£{}"])
def test_a_symbol_in_every_row_does_not_confuse_the_encoding(read, encoding, spelling):
    lines = "".join(f"Ayr,{spelling.format(400_000 + 37 * k)}\n" for k in range(150))
    assert read(f"town,price\n{lines}".encode(encoding))["price"][1] == 400_037


def test_codes_and_titles_stay_text(read):
    table = read(
        "zip,film,area,y\n02134,Up,NA,1\n90210,Big,EU,5\n10001,Total Recall,EU,9\n", text="area"
    )
    assert table.iloc[0].tolist() == ["02134", "Up", "NA", 1]


def test_repeated_names_and_row_labels_are_kept(read):
    assert list(read(",x,x\nOhio,1,2\nIowa,3,4\n")) == ["(row label)", "x", "x (2)"]


def test_missing_damaged_and_oversized_files(read, tmp_path, monkeypatch):
    (tmp_path / "sales.xlsx").write_bytes(b"not a workbook")
    with pytest.raises(FileNotFoundError, match="Did you mean 'sales.xlsx'"):
        read_table(tmp_path / "sale.xlsx")
    with pytest.raises(ValueError, match="not a workbook"):
        read_table(tmp_path / "sales.xlsx")
    monkeypatch.setattr(files, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="too large"):
        read(csv())


def mends(read, content):
    """Return the refusal, and for each call that it offers, a function that pastes it."""
    with pytest.raises(ValueError) as refusal:
        read(content)
    calls = re.findall(r"^    (read_table\(.*\))$", str(refusal.value), re.M)
    return str(refusal.value), [lambda call=call: eval(call) for call in calls]


TREES = "height,kind\n" + "".join(f"{k},{'oak' if k % 7 else chr(34)}\n" for k in range(1, 17))
DAYS = "day,y\n" + "".join(f"2024-03-{k},{k % 3}\n" for k in range(10, 20))
KILOS = "".join(f"{k} kg,{k % 3}\n" for k in range(30))


@pytest.mark.parametrize(
    ("content", "cause", "shapes"),
    [
        (TREES, "Row 8 has a quotation mark", [(16, 2), (9, 2)]),
        ("x y\n10 200\n12 340\n", "one number or several", [(2, 2), (2, 1)]),
        (f"a,b\n{ROWS}Total,49.5\n", "totals row", [(6, 2)]),
        ("a,b\nx,1\nx,2\nx Total,3\ny,5\n", "totals row", [(3, 2), (4, 2)]),
        ("a,b\nx,1\nx,2\nz,6\nAverage,3\n", "totals row", [(3, 2), (4, 2)]),
        ("a,b\nx,1\ny,7\n\nSource: a survey\n", "footnote", [(2, 2), (3, 2)]),
        ("a,b\nTotal,9\nx,1\ny,7\n", "Row 2 looks like a totals row", [(2, 2), (3, 2)]),
        ("a,b\nAll,15\nw,1\nx,2\ny,4\nz,8\n", "sum up the rows below", [(4, 2), (5, 2)]),
        ("a,b\nx,1\ny,2\nz,6\nMean,3\nSD,2.6\n", "totals row", [(3, 2), (5, 2)]),
        (f"a,b\n,Response\n{ROWS}", "second header row", [(6, 2)]),
        (f"a,b\n{ROWS}9,n.k.\n", "'n.k.' in row 8", [(7, 2), (6, 2), (7, 2)]),
        (f"{DAYS}soon,1\n", "mostly dates, but has 'soon'", [(11, 2), (10, 2), (11, 2)]),
        (f"a,b\n{KILOS}9 lb,1\n", "mixes units", [(31, 2)]),
        ("a,b\n$5,1\n€6,2\n", "mixes units", [(2, 2)]),
        ("1,5\n3,4\n8,2\n", "not column names", [(2, 2)]),
        ("a,b\n1,2\n3,5\n".encode("utf-16-le"), "not text", [(2, 2)]),
    ],
)
def test_advice_can_be_pasted_as_it_is(read, content, cause, shapes):
    message, calls = mends(read, content)
    assert cause in message
    assert [call().shape for call in calls[: len(shapes)]] == shapes


def test_advice_keeps_the_options_given_so_far(read):
    _, [as_missing, *_] = mends(read, f"a,b\n{ROWS}9,n.k.\nx,3\n")
    _, [both, *_] = mends(lambda _: as_missing(), None)
    assert both().isna().sum().tolist() == [1, 1]


@pytest.mark.parametrize(
    ("content", "shape"),
    [
        ("size,note\r\n" + '1.5,"clean; quiet\ngood; small\nreturn"\r\n' * 9, (9, 2)),
        ("op,days\nPart,1\nPart,2\nTotal knee,3\nPart,4\nTotal knee,7\n", (5, 2)),
        ("error,method\n3.1,median\n2.7,nearest\n3.4,mean\n", (3, 2)),
        ("x\ty\n1\t2.5\t3\n2\t4.5\t7\n", (2, 2)),
        (",v\n2019,1\n2020,5\n", (2, 2)),
        ("x y\n1.5 20\n2.5 3\n", (2, 2)),
        ("name\nAnn Lee\nBo Chen\n", (2, 1)),
        ('pipe,n\n5" wide,1\n6" wide,3\n', (2, 2)),
    ],
)
def test_a_valid_table_is_read_whole(read, content, shape):
    assert read(content).shape == shape


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (['"₹1,200"', "₹5"], [1200, 5]),
        (["CHF 4500", "CHF -3"], [4500, -3]),
        (["−5", "−$2"], [-5, -2]),
        (["70.5 kg", "71kg", "0"], [70.5, 71, 0]),
        (["1 year", "2 years"], [1, 2]),
        (["1:10:00", "0:00:05"], [4200, 5]),
        (["1.5", ":", "2"], [1.5, np.nan, 2]),
        (["Jan-20", "Feb-21"], pd.to_datetime(["2020-01-01", "2021-02-01"])),
        (["2020Q1", "Q4 2021"], pd.to_datetime(["2020-01-01", "2021-10-01"])),
        (["Jan-20", "Jan-21"], ["Jan-20", "Jan-21"]),
        (["6 months", "1 year"], ["6 months", "1 year"]),
        (["$4", " $-  "], [4, 0]),
        (["13/02/65", "01/03/20"], pd.to_datetime(["1965-02-13", "2020-03-01"])),
        (["2009-10", "2010-11"], ["2009-10", "2010-11"]),
        (["R1", "R2"], ["R1", "R2"]),
        (
            ["90071992547409931", "90071992547409933"],
            ["90071992547409931", "90071992547409933"],
        ),
    ],
)
def test_units_and_spellings(read, cells, expected):
    table = read("a,b\n" + "".join(f"{cell},1\n" for cell in cells))
    pd.testing.assert_series_equal(table["a"], pd.Series(expected, name="a"))


def test_a_workbooks_durations_become_seconds(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    for row in (
        ("lap", "shift"),
        (time(0, 1, 5), timedelta(hours=30)),
        (time(1), timedelta(0, 9)),
    ):
        book.active.append(row)
    book.save(tmp_path / "times.xlsx")
    assert read_table(tmp_path / "times.xlsx").values.tolist() == [[65, 108_000], [3600, 9]]


@pytest.mark.parametrize(
    ("early", "late", "expected"),
    [("90210", "02134", "02134"), ("7", "€8", 8), ("7", "8,5", 8.5), ("7", "1.000,5", 1000.5)],
)
def test_a_surprise_far_down_is_read_as_it_would_be_at_the_top(read, early, late, expected):
    table = read("a;b\n" + f"{early};1\n" * 2 * files.TOP_ROWS + f"{late};2;;\n")
    assert table["a"].iloc[-1] == expected and table.shape == (2 * files.TOP_ROWS + 1, 2)


def test_an_ambiguous_number_far_down_is_not_guessed(read):
    with pytest.raises(ValueError, match="'1.000' in row 402, which is ambiguous"):
        read("a;b\n" + "999;1\n" * 400 + "1.000;2\n")


def test_a_file_that_is_not_unicode_says_how_it_was_read(read):
    content = "城市,价格\n北京,1\n上海,2\n".encode("gbk")
    with pytest.warns(UserWarning, match="windows-1252, which gives '³ÇÊÐ.*encoding='gbk'"):
        read(content)
    assert read(content, encoding="gbk")["城市"][1] == "上海"
    assert list(read("a,b\n1,2\n".encode("utf-8-sig"), encoding="utf-8-sig")) == ["a", "b"]


def test_a_typed_per_cent_among_a_workbooks_fractions_is_not_mixed_in(tmp_path):
    pd.DataFrame({"a": [0.1, 0.2, "15%"], "b": 1}).to_excel(tmp_path / "t.xlsx", index=False)
    with pytest.raises(ValueError, match="mixes units"):
        read_table(tmp_path / "t.xlsx")


def test_a_far_off_cell_is_named_and_does_not_abort_python(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["a", "b"])
    book.active["XFD1048576"] = "x"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(ValueError, match="a cell far from its table"):
        read_table(tmp_path / "far.xlsx")


@pytest.mark.parametrize("minus", ["-5", "−5", "(5)", "−$5", "$−5", "-5 kg", "−5.0"])
def test_every_minus_sign_is_kept(read, minus):
    assert read(f"name;change\na;{minus}\nb;0\n")["change"].tolist() == [-5, 0]
