"""Tables as people keep them, in text files and workbooks."""

import csv
import io
from datetime import date, time, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue.errors import InputError
from knowledge.facts import Fact
from knowledge.sources.fact_files import read_facts
from knowledge.sources.listing import SourceFile
from knowledge.sources.tables import TableFiles, read_tables
from tests.helpers import write

TABLE = '商品名,価格,色\n電気ケトル,"4,980円",白、黒\n炊飯器,"12,800円",\n'
ROWS = {"電気ケトル": {"価格": "4,980円", "色": "白、黒"}, "炊飯器": {"価格": "12,800円", "色": ""}}


def rows_in(path, **settings):
    tables = read_tables(TableFiles.named({"path": path, **settings}).files)
    return {row.name: dict(zip(table.columns, row.cells, strict=True)) for table in tables for row in table.rows}


def workbook(path, rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        "商品名\t価格\t色\n電気ケトル\t4,980円\t白、黒\n炊飯器\t12,800円\n",
        "sep=;\n商品名;価格;色\n電気ケトル;4,980円;白、黒\n炊飯器;12,800円;\n",
        "商品一覧,,\n更新日,4月1日,\n,,\n" + TABLE + "\n,,\n商品名,価格,色\n",
        "".join(f",{line},\n" for line in TABLE.splitlines()),
        TABLE.replace("商品名", ""),
        f"```csv\n{TABLE}```\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    assert rows_in(write(tmp_path / "a.csv", text)) == ROWS


@given(st.lists(st.text('あ0,;"、 \t', max_size=8).map(str.strip), min_size=1, max_size=5), st.sampled_from(",\t;"))
def test_any_cell_that_a_spreadsheet_writes_comes_back(tmp_path_factory, cells, delimiter):
    text = io.StringIO()
    rows = [[f"品{n}", cell, "一行目\n二行目"] for n, cell in enumerate(cells)]
    csv.writer(text, delimiter=delimiter).writerows([["名前", "値", "説明"], *rows])
    found = rows_in(write(tmp_path_factory.getbasetemp() / "any.csv", text.getvalue()))
    assert [[name, *row.values()] for name, row in found.items()] == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("商品名,価格\n", "a header and no rows"),
        ("商品名\n炊飯器\n", "only one column"),
        ("炊飯器,500円\n掃除機,800円\n", "500円 is not a heading"),
        ("商品名,価格,価格\n炊飯器,1,2\n", "two columns are headed 価格"),
        ("商品名,価格\n炊飯器,12,800円\n掃除機,900円\n", "line 2: more cells than columns"),
        (TABLE + ",300円,赤\n", "line 4: 商品名 must name the row"),
        (TABLE + "掃除機,#N/A\n", "line 4: 価格 shows the error"),
        ('商品名,画面\nテレビ,"32型\nモニター,24"\n', "line 2: a quote opens here"),
    ],
)
def test_a_table_that_would_lose_or_mix_up_values_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        rows_in(write(tmp_path / "a.csv", text))


def test_names_come_with_their_codes_and_aliases(tmp_path):
    path = write(tmp_path / "a.csv", "品番,商品名,別名,価格\nK-1,電気ケトル,ポット、湯沸かし,1\n2,炊飯器,,2\n")
    files = TableFiles.named({"path": path, "aliases": {"炊飯器": "ジャー"}})
    assert files.row_names() == {"電気ケトル": ["ポット", "湯沸かし", "K-1"], "炊飯器": ["ジャー"]}
    assert files.digest() != TableFiles.named(path).digest()
    with pytest.raises(InputError, match="Did you mean 炊飯器"):
        TableFiles.named({"path": path, "aliases": {"炊飯機": "ジャー"}}).row_names()


SHOWN = [
    (4980, "General", "4980"),
    (0.1 + 0.2, "General", "0.3"),
    (4901234567894, "0", "4901234567894"),
    (4980, '#,##0"円"', "4,980円"),
    (4980, '"¥"#,##0;[Red]"¥"\\-#,##0', "¥4,980"),
    (-4980, '#,##0;"▲"#,##0', "▲4,980"),
    (0, '#,##0"円";-#,##0"円";"無料"', "無料"),
    (4980, "[$¥-411]#,##0_);\\(#,##0\\)", "¥4,980"),
    (123, "00000", "00123"),
    (600001, "[<=999]000;[<=9999]000\\-00;000\\-0000", "060-0001"),
    (1.25, '0.0"kg"', "1.3kg"),
    (1.5, 'General"L"', "1.5L"),
    (0.085, "0.0%", "8.5%"),
    (1500000, '#,##0,"千円"', "1,500千円"),
    (12345, "0.00E+00", "1.23E+04"),
    ("0120", "@", "0120"),
    ("山田", '@"様"', "山田様"),
    (True, "General", "TRUE"),
    (date(2024, 4, 1), "mm-dd-yy", "2024/4/1"),
    (date(2024, 4, 1), 'yyyy"年"m"月"d"日"(aaa)', "2024年4月1日(月)"),
    (date(2024, 4, 1), '[$-411]ggge"年"mm"月"', "令和6年04月"),
    (time(9, 5), "h:mm", "9:05"),
    (time(15, 0), "h:mm AM/PM", "3:00 PM"),
    (timedelta(hours=26, minutes=30), "[h]:mm", "26:30"),
]


def test_a_workbooks_values_come_back_as_excel_shows_them(tmp_path):
    def set_formats(sheet):
        for number, (_, code, _) in enumerate(SHOWN, start=2):
            sheet.cell(number, 2).number_format = code
        # Japanese Excel stores 4月1日 under a number alone.
        sheet.append(["日本の日付", 45383])
        sheet.cell(sheet.max_row, 2).number_format = "0"
        sheet.cell(sheet.max_row, 2)._style.numFmtId = 56

    rows = [["名前", "値"], *([f"行{n}", value] for n, (value, _, _) in enumerate(SHOWN))]
    found = rows_in(workbook(tmp_path / "a.xlsx", rows, set_formats))
    assert [row["値"] for row in found.values()] == [*(text for _, _, text in SHOWN), "4月1日"]


def test_merged_cells_are_shared_and_hidden_columns_stay_hidden(tmp_path, caplog):
    def change(sheet):
        sheet.merge_cells("A1:C1")
        sheet.merge_cells("C3:C4")
        sheet.column_dimensions["B"].hidden = True
        sheet["XFD1048576"].number_format = "0"
        sheet.parent.create_sheet("メモ").append(["社外秘"])

    rows = [["商品一覧"], ["商品名", "原価", "保証"], ["電気ケトル", 900, "1年"], ["炊飯器", 5000]]
    path = workbook(tmp_path / "a.xlsx", rows, change)
    assert rows_in(path, sheet="Sheet") == {"電気ケトル": {"保証": "1年"}, "炊飯器": {"保証": "1年"}}
    assert rows_in(path) == rows_in(path, sheet="Sheet")
    assert "sheet メモ has one column" in caplog.text
    with pytest.raises(InputError, match="Its sheets are Sheet, メモ"):
        rows_in(path, sheet="商品")


def test_a_workbook_that_cannot_be_read_whole_is_refused(tmp_path):
    with pytest.raises(InputError, match="cell B2: its formula has no saved result"):
        rows_in(workbook(tmp_path / "a.xlsx", [["商品名", "価格"], ["炊飯器", "=1+1"]]))
    with pytest.raises(InputError, match=r"not a whole \.xlsx file"):
        rows_in(write(tmp_path / "b.xlsx", TABLE))


def test_facts_are_read_from_a_workbook(tmp_path):
    path = workbook(tmp_path / "a.xlsx", [["主語", "関係", "目的語"], ["炊飯器", "容量", 5.5]])
    assert [item.fact for item in read_facts(SourceFile(path))] == [Fact("炊飯器", "容量", "5.5")]
