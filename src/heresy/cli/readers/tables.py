"""Finds the delimiter and the header of a CSV or TSV file, from its first lines."""

import csv
import re
from collections import Counter
from typing import NamedTuple

from heresy.cli.readers._lines import MAX_RECORD

DELIMITERS = ",;\t|"
MAX_TITLE_ROWS = 20


class Row(NamedTuple):
    cells: list[str]
    start: int  # the lines before it
    end: int


class Layout(NamedTuple):
    delimiter: str
    names: list[str]
    skipped: int  # lines of title and header
    title: int  # lines above the header, if any of them holds text
    has_header: bool
    agreement: float  # the share of rows that are as wide as the header


def find_layout(lines: list[str], delimiters: str = DELIMITERS) -> Layout:
    csv.field_size_limit(MAX_RECORD)
    present = [mark for mark in delimiters if any(mark in line for line in lines)]
    tables = {mark: _rows(lines, mark) for mark in present or delimiters[0]}
    delimiter = max(tables, key=lambda mark: _regularity(tables[mark]))
    if not _regularity(tables[delimiter])[0]:  # one column, whatever marks its cells hold
        delimiter = delimiters[0]
    rows = _rows(lines, delimiter)
    if not rows:
        return Layout(delimiter, ["column 1"], 0, 0, False, 0.0)

    first = _first_full_row(rows)
    header, body = rows[first], rows[first + 1 :]
    has_header = not _looks_like_data(header.cells, body)
    cells = header.cells if has_header else [""] * len(header.cells)
    cells = cells[: max(_used_width(row.cells) for row in rows[first:])]
    agreeing = sum(_used_width(row.cells) <= len(cells) <= len(row.cells) for row in body)
    return Layout(
        delimiter,
        _unique_names(cells),
        header.end if has_header else header.start,
        header.start if first else 0,
        has_header,
        agreeing / len(body) if body else 0.0,
    )


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    reader = csv.reader(lines, delimiter=delimiter)
    rows, start = [], 0
    try:
        for cells in reader:
            if "".join(cells).strip():
                rows.append(Row(cells, start, reader.line_num))
            start = reader.line_num
    except csv.Error:
        pass  # the rows so far will do, and the parser reports this one
    return rows


def _regularity(rows: list[Row]) -> tuple[int, int]:
    """How many rows have the commonest width, and that width. Zeros if most are one cell."""
    widths = Counter(len(row.cells) for row in rows)
    if widths.pop(1, 0) > 2 * widths.total() or not widths:
        return 0, 0
    return max((count, width) for width, count in widths.items())


def _used_width(cells: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell), default=0)


def _first_full_row(rows: list[Row]) -> int:
    """Passes over a title, which fills few cells even when a spreadsheet pads it with commas."""
    usual = sorted(len(row.cells) - row.cells.count("") for row in rows)[len(rows) // 2]
    width = sorted(_used_width(row.cells) for row in rows)[len(rows) // 2]
    for index, (cells, _, _) in enumerate(rows[:MAX_TITLE_ROWS]):
        filled = len(cells) - cells.count("")
        is_caption = re.search(r"[\d:]", "".join(cells)) and _used_width(cells) < width
        leaves_a_name_out = 2 * filled + (not cells[0]) > usual and not is_caption
        if len(cells) >= width and (filled >= usual or leaves_a_name_out):
            return index
    return 0


def _looks_like_data(cells: list[str], body: list[Row]) -> bool:
    """True if there are columns with digits, and in each the first cell is shaped like others."""
    matches = []
    for index, cell in enumerate(cells):
        column = [row.cells[index] for row in body[:30] if index < len(row.cells)]
        if cell and column and all(re.search(r"\d|^$", value) for value in column) and any(column):
            matches.append(_shape(cell) in map(_shape, column))
    return bool(matches) and all(matches)


def _shape(cell: str) -> str:
    return re.sub(r"\d", "0", re.sub(r"[^\W\d]+", "a", cell))


def _unique_names(cells: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = cell.strip() or f"column {number}"
        while name in names:
            name = f"{name} (column {number})"
        names[name] = None
    return list(names)
