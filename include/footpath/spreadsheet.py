"""CSV that a spreadsheet opens as text, whatever strangers wrote into the logs."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TextIO

# Where the list separator is a semicolon or a tab, a cell also starts after one of those.
FORMULA_START = re.compile(r'(^|[;\t\n]"*)(?=[-+=@\uff0d\uff0b\uff1d\uff20])|^(?=\s+[-+=@])')
NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a header and the rows, with an apostrophe before whatever could start a formula."""
    csv.writer(file, lineterminator="\n").writerows(
        [_cell(value) for value in row] for row in chain([columns], rows)
    )


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    if NUMBER.fullmatch(text):
        return text
    # The csv module leaves a lone carriage return unquoted, and a spreadsheet starts a row there.
    return FORMULA_START.sub(r"\1'", re.sub(r"\r\n?", "\n", text))
