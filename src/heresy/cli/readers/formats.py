"""Tells an input's format from its name and first lines, and picks the parser."""

import os
import re
from typing import Protocol

from heresy.cli._records import Records, to_text
from heresy.cli.errors import CommandError
from heresy.cli.readers._lines import JsonLines, LineParser
from heresy.cli.readers._logs import AccessLog, W3CLog
from heresy.cli.readers.source import Source

FORMATS = {
    "lines": "plain lines",
    "csv": "CSV",
    "tsv": "TSV",
    "jsonl": "JSON Lines",
    "json": "JSON",
    "parquet": "Parquet",
    "log": "access log",
    "w3c": "W3C log",
}
TABLES = ("csv", "tsv")
OTHER_FILES = {
    b"PK\x03\x04": "a zip archive or an Excel workbook",
    b"\xd0\xcf\x11\xe0": "an old Excel workbook",
    b"BZh91AY": "compressed with bzip2",
    b"\xfd7zXZ": "compressed with xz",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
}
HEAD_LINES = 200


class Parser(Protocol):
    def feed(self, chunk: bytes, records: Records) -> None:
        """An empty chunk ends the input."""


def check_is_text(source: Source, head: bytes) -> None:
    for magic, kind in OTHER_FILES.items():
        if head.startswith(magic):
            raise CommandError(f"{source.name} is {kind}; unpack it, or save it as CSV")
    sample = head.lstrip(b"\0")[:4096]  # a log truncated under its writer begins with zeros
    if sample.count(0) > 2 + len(sample) // 8:
        raise CommandError(
            f"{source.name} is full of zero bytes; if it is text, name its encoding, "
            "such as --encoding utf-16-le"
        )


def guess_format(path: str, head: bytes) -> str:
    suffix = os.path.splitext(path.lower().removesuffix(".gz"))[1]
    lines = [line for line in _first_lines(head) if line.strip()]
    start = head[:4096].lstrip()
    if suffix == ".csv":
        return "csv"
    if suffix in (".tsv", ".tab"):
        return "csv" if _table_or_lines(lines) == "csv" else "tsv"
    if any(line.startswith("#Fields:") for line in lines):
        return "w3c"
    if _is_access_log(lines):
        return "log"
    is_json = suffix in (".json", ".jsonl", ".ndjson")
    whole_lines = sum(line.startswith("{") and line.rstrip().endswith("}") for line in lines)
    if 3 * whole_lines > len(lines) and not start.startswith(b"["):
        return "jsonl" if is_json or re.search(rb'"\s*:', start) else "lines"
    if is_json or re.match(rb'\{\s*"|\[\s*(\{\s*["}]|"[^"\n]*"\s*,|\]\s*$)', start):
        return "json"
    return _table_or_lines(lines)


def make_parser(source: Source, head: bytes) -> Parser:
    if source.format in TABLES:
        return _table_parser(source, head)
    if source.format.startswith("json"):
        from heresy.cli.readers.json_records import DECODER, JsonRecords

        return JsonLines(DECODER.decode) if source.format == "jsonl" else JsonRecords()
    return {"lines": LineParser, "log": AccessLog, "w3c": W3CLog}[source.format]()


def _first_lines(head: bytes) -> list[str]:
    return [to_text(line) + "\n" for line in head.split(b"\n", HEAD_LINES)[:HEAD_LINES]]


def _is_access_log(lines: list[str]) -> bool:
    records = Records(set())
    AccessLog().feed("".join(lines).encode(errors="replace"), records)
    return 2 * len(records) >= max(len(lines), 1)


def _table_or_lines(lines: list[str]) -> str:
    """Lines may hold commas too, so a table must be regular, under a header that reads as one."""
    from heresy.cli.readers.tables import find_layout

    layout = find_layout(lines)
    if len(layout.names) < 2 or layout.agreement < 0.8:
        return "lines"
    if layout.delimiter == "\t":
        return "tsv"
    header = lines[layout.skipped - 1]
    is_prose = header.count(layout.delimiter + " ") == header.count(layout.delimiter)
    return "lines" if is_prose or (not layout.has_header and len(layout.names) < 4) else "csv"


def _table_parser(source: Source, head: bytes) -> Parser:
    from heresy.cli.readers._rows import Rows
    from heresy.cli.readers.tables import DELIMITERS, find_layout

    layout = find_layout(_first_lines(head), "\t" if source.format == "tsv" else DELIMITERS)
    if layout.title:
        source.notes[f"what comes before line {layout.title + 1} was taken for a title"] = None
    if not layout.has_header and head.strip():
        source.notes["it seems to have no header, so its columns are numbered"] = None
    return Rows(layout.names, layout.delimiter, layout.skipped)
