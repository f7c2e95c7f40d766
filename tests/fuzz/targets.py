"""What the fuzzer feeds. Each target takes any bytes, and raises only on a fault."""

import contextlib
import io
import json
import math
import tempfile
from functools import cache
from pathlib import Path
from urllib.parse import unquote_to_bytes

import heresy
from heresy import _storage
from heresy._distance.kinds import shape_of
from heresy.cli import main
from heresy.cli._records import Records
from heresy.cli.readers._logs import AccessLog, W3CLog
from heresy.cli.urls._marks import find_marks
from heresy.cli.urls._routes import PARAMETER, Routes

EXAMPLES = Path(__file__).parents[2] / "examples"
LOG = b"".join((EXAMPLES / "access.log").read_bytes().splitlines(keepends=True)[:12])
TABLE = b"".join((EXAMPLES / "orders.csv").read_bytes().splitlines(keepends=True)[:12])
W3C = b"#Fields: c-ip cs-method cs-uri-stem cs-uri-query sc-status\n192.0.2.1 GET /a q=1 200\n"
FORGERIES = [-1, 0, 1, 5, 255, 2**31, 2**62, 2**64, 0.5, 1e308, math.nan, None, "", "ff", [], {}]


@cache
def scratch():
    return tempfile.TemporaryDirectory()


def command(*arguments):
    errors = io.StringIO()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(errors):
        status = main([str(argument) for argument in arguments])
    assert "internal error" not in errors.getvalue(), errors.getvalue()
    return status


def text(data):
    """Text into shapes, and on through distances, the judge, reasons and patterns."""
    assert shape_of(data) == shape_of(data.decode(errors="surrogateescape")) or b"\xed" in data
    lines = data.split(b"\n")
    assert heresy.string_distance(lines[0], lines[-1]) == heresy.cdist(lines[-1:], lines)[0, 0]
    values = lines + lines[:2] * 9
    verdict = heresy.detect(values)
    copy = heresy.Model.from_dict(verdict.model.to_dict())
    assert copy.detect(values).scores.tolist() == verdict.scores.tolist()
    assert copy.explain(lines[-1]).reason.isprintable()


def log_lines(data):
    """However a log is cut into chunks, it parses alike."""

    def parse(parser, chunks):
        records = Records(set())
        for chunk in *filter(None, chunks), b"":
            parser.feed(chunk, records)
        return {name: cells.to_list() for name, cells in records.fields.items()}, records.malformed

    cut = len(data) // 3
    for log in AccessLog, W3CLog:
        assert parse(log(), [data]) == parse(log(), [data[:cut], data[cut:]])


def query_strings(data):
    """Any URLs split, and a parameter's value is decoded as the standard library does it."""
    records, lines = Records(set()), data.split(b"\n")
    records.add_column("urls", lines)
    for cells in Routes().split(records.cells("urls"), grow=True).values():
        for value in cells.to_list():
            find_marks(value)

    value = lines[0].translate(None, b"&#")
    records.add_column("one", [b"/?q=" + value])
    routes = Routes()
    parts = routes.split(records.cells("one"), grow=True).items()
    found = [v for r, cells in parts if routes.describe(r)[1] == PARAMETER for v in cells.to_list()]
    assert found == ([unquote_to_bytes(value.replace(b"+", b" "))] if value else [])


def files(data):
    """The whole command, which has to tell the format for itself."""
    path = Path(scratch().name, "input")
    path.write_bytes(data)
    command("scan", path, "--format", ["text", "jsonl", "csv", "html"][len(data) % 4])


@cache
def baseline():
    path = Path(scratch().name, "baseline.json")
    inputs = [Path(scratch().name, name) for name in ("a.log", "a.csv")]
    for each, content in zip(inputs, [LOG * 4, TABLE * 4], strict=True):
        each.write_bytes(content)
    assert command("fit", *inputs, "-o", path) == 0
    return inputs, json.dumps(_storage.read(path, "baseline"))


def forge(node, choices):
    """Walks down from a node as the bytes say, and replaces or removes what it comes to."""
    while keys := list(node if isinstance(node, dict) else range(len(node))):
        key = keys[next(choices, 0) % len(keys)]
        choice = next(choices, 0)
        if isinstance(node[key], dict | list) and choice > 2 * len(FORGERIES):
            node = node[key]
        elif choice == 0:
            del node[key]
            return
        else:
            forgery = FORGERIES[choice % len(FORGERIES)] if choice % 2 else choice // 2
            node[key] = json.loads(json.dumps(forgery))
            return


def model_files(data):
    """Any bytes as a file, and a real file changed by someone who then recomputed its checksum."""
    path = Path(scratch().name, "model.json")
    path.write_bytes(data)
    with contextlib.suppress(ValueError):
        heresy.load(path)

    inputs, saved = baseline()
    content, choices = json.loads(saved), iter(data)
    for _ in range(1 + len(data) // 24):
        forge(content, choices)
    document = {"heresy": "baseline", "version": 1, "sha256": _storage.checksum(content)}
    path.write_text(json.dumps({**document, "content": content}))
    command("scan", "--model", path, *inputs)


# Each target, with inputs to start from.
TARGETS = {
    text: [TABLE, "e\u0301-中😀\nЖук 12\n0a1b2c3d4e\n".encode() + b"\xff\xed\xa0\x80"],
    log_lines: [LOG, W3C],
    query_strings: [b"a+%41%zz%\n/a/%2F?b=1&c&d[]=%ff#e\nhttps://example.com:80/x/../y?=\n*"],
    files: [LOG, W3C, TABLE, b'{"a": {"b": [1.50, "x"]}}\n' * 6, b'[{"a": "1"},\n{"a": null}]'],
    model_files: [b'{"heresy":"model","version":1,"content":{}}', bytes(range(100, 200))],
}
