"""The command line."""

import argparse
from functools import partial
from typing import Any

from heresy import __version__
from heresy.cli.readers.formats import FORMATS


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Given no width, argparse imports shutil and with it every compression library.
        super().__init__(formatter_class=partial(argparse.HelpFormatter, width=80), **options)


def parser() -> argparse.ArgumentParser:
    top = Parser(
        prog="heresy", description="Finds the strings that do not belong, with no rules or labels."
    )
    top.add_argument("--version", action="version", version=f"heresy {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    scan = commands.add_parser(
        "scan",
        help="report the values that do not belong in a table or an access log",
        description="Splits each input into fields, judges them, and shows the worst first.",
        epilog="The exit status is 0 for nothing found, 1 for findings and 2 for an error.",
    )
    _add_input_options(scan)
    add = scan.add_argument
    add("--model", help="judge in one pass, against a file saved by `heresy fit`")
    add(
        "--sensitivity", type=_fraction, default=0.5, metavar="0..1", help="higher finds more (0.5)"
    )
    add("--ignore", action="append", default=[], metavar="FILE", help="findings already reviewed")
    add("--format", choices=["text", "jsonl", "csv", "html"], default="text", help="(text)")
    add("--limit", type=_positive, metavar="N", help="findings a field (text: 10, html: 100)")

    fit = commands.add_parser(
        "fit",
        help="learn what is normal, for `heresy scan --model`",
        description="Learns what is normal for every field, and saves it all in one file.",
    )
    _add_input_options(fit)
    fit.add_argument("-o", "--output", required=True, metavar="MODEL", help="the file to write")
    return top


def _add_input_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("files", nargs="*", metavar="FILE", help="may be gzipped; - or none is standard input")
    add("--input-format", choices=list(FORMATS), help="(told from the name and first lines)")
    add("--encoding", type=_encoding, help="(UTF-8, or what a byte-order mark says)")
    for option, value, about in [
        ("--field", "GLOB", "judge only these fields"),
        ("--exclude-field", "GLOB", "leave these fields out"),
        ("--url-field", "NAME", "split this column of URLs as a log's requests are split"),
    ]:
        add(option, action="append", default=[], metavar=value, help=f"{about}; may be repeated")


def _fraction(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _encoding(name: str) -> str:
    try:
        "".encode(name)
        b"\0\0\0\0".decode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{name!r} is not a known text encoding") from None
    return name
