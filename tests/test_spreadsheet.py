import csv
import io

import pytest

from footpath.spreadsheet import write_csv


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("=cmd|' /C calc'!A0", "'=cmd|' /C calc'!A0"),
        ("+1+1", "'+1+1"),
        ("-2+3", "'-2+3"),
        ("@SUM(A1)", "'@SUM(A1)"),
        (" =1", "' =1"),
        ("\uff1d1", "'\uff1d1"),
        ("/a;=1", "/a;'=1"),
        ("/a\r=1", "/a\n'=1"),
        ('/a?b=-1,"c"', '/a?b=-1,"c"'),
        ("Bot; +http://bot.example", "Bot; +http://bot.example"),
        (-1.5e-9, "-1.5e-09"),
        (None, ""),
    ],
)
def test_a_cell_stays_text_and_a_number_a_number(value, cell):
    file = io.StringIO()
    write_csv(file, ["=name", "n"], [[value, 1]])
    assert list(csv.reader(io.StringIO(file.getvalue()))) == [["'=name", "n"], [cell, "1"]]
