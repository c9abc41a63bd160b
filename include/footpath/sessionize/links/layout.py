"""Finds how a links file is separated, and which columns hold the two ends of a link."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

SEPARATORS = "\t,;| "
# A path, a full URL, or a URL that starts with its host.
URL = re.compile(r"/|https?://|[\w-]+(\.[\w-]+)*\.[a-z]{2,}(:\d+)?/", re.IGNORECASE)
SOURCE = re.compile(r"source|\bsrc\b|\bfrom|referr|origin|parent|linking|found on|quelle")
TARGET = re.compile(r"target|\bdest|\bdst\b|\bto\b|child|linked|ziel|cible")
COMMENT = re.compile(r'^\s*"?#.*| # [^"]*$')
SWALLOWED_LINK = re.compile(r"\n(/|https?://)\S*[\s,;|]+(/|https?://)")
KIND = re.compile(r"(link )?type")


class LayoutError(ValueError):
    pass


@dataclass(frozen=True)
class Layout:
    separator: str
    source: int
    target: int
    kind: int | None  # The column in which a crawler tells hyperlinks from redirects and such.
    only_links: bool  # With no other columns, a third cell means that a URL was cut in two.


def rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and cells. Comments and blank lines are rows without cells."""
    lines = (COMMENT.sub("", line) if "#" in line else line for line in lines)
    if separator == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    for cells in reader:
        if reader.line_num > number and SWALLOWED_LINK.search("".join(cells)):
            raise LayoutError(f"a quote that opens on line {number} is not closed there")
        yield number, list(map(str.strip, cells))
        number = reader.line_num + 1


def find_layout(lines: list[str]) -> Layout:
    """From the file's first lines. A header is needed only among more than two columns of URLs."""
    # Line by line, as under a wrong separator a quote may seem to swallow the next lines.
    tables = {
        separator: [row for line in lines for _, row in rows([line], separator)]
        for separator in SEPARATORS
    }
    separator = max(tables, key=lambda each: sum(len(_urls(row)) > 1 for row in tables[each]))
    table = tables[separator]
    links = [row for row in table if len(_urls(row)) > 1]
    if not links:
        raise LayoutError(
            "no line holds two URLs. Write a link as `/from /to`, with a tab, comma or space "
            "between two paths or full URLs"
        )
    counts = Counter(column for row in links for column in _urls(row))
    columns = sorted(column for column, count in counts.items() if 2 * count > len(links))
    above = reversed(table[: table.index(links[0])])
    header = next((_words(row) for row in above if any(row[1:]) and not _urls(row)), [])
    kind = next((column for column, name in enumerate(header) if KIND.fullmatch(name)), None)
    only_links = len(header) <= 2 and 2 * sum(any(row[2:]) for row in links) < len(links)
    return Layout(separator, *_ends(columns, header), kind, only_links)


def _ends(columns: list[int], header: list[str]) -> tuple[int, int]:
    def named(words: re.Pattern[str], others: list[int]) -> list[int]:
        return [each for each in others if each < len(header) and words.search(header[each])]

    sources = named(SOURCE, columns)
    targets = named(TARGET, [column for column in columns if column not in sources])
    if sources and targets:
        return sources[0], targets[0]
    if len(columns) != 2:
        raise LayoutError(
            "it is unclear which two columns are the ends of a link. "
            "Name them `source` and `target` in a header"
        )
    first, second = columns
    return (second, first) if sources == [second] or targets == [first] else (first, second)


def _urls(row: list[str]) -> list[int]:
    return [column for column, cell in enumerate(row) if URL.match(cell)]


def _words(row: list[str]) -> list[str]:
    return [
        re.sub(r"[\W_]+", " ", re.sub("(?<=[a-z])(?=[A-Z])", " ", cell)).lower() for cell in row
    ]
