"""Turns files and pipes into `Records`."""

import codecs
import time
from collections.abc import Iterator
from itertools import chain

from heresy.cli._records import Records
from heresy.cli.readers.formats import TABLES, check_is_text, guess_format, make_parser
from heresy.cli.readers.source import CHUNK, Source

BATCH_BYTES = 12 << 20
MAX_DELAY = 0.2  # seconds that a line from a busy pipe waits for others


def read(source: Source, names: set[str], likely_format: str = "lines") -> Iterator[Records]:
    """`likely_format` settles it when a live pipe has given too little to tell."""
    with source.open() as file:
        if source.format == "parquet" or (not source.format and file.peek().startswith(b"PAR1")):
            from heresy.cli.readers.parquet import read_parquet

            source.format = "parquet"
            yield from read_parquet(file, source.name, names)
            return

        chunks = source.chunks(file)
        head = next(chunks, b"")
        while (
            source.live and b"\n" not in head and len(head) < CHUNK and (more := next(chunks, b""))
        ):
            head += more
        if b"\r" in head and b"\n" not in head:  # as Excel for Mac ends lines
            head, chunks = head.replace(b"\r", b"\n"), (c.replace(b"\r", b"\n") for c in chunks)
        if not source.format:
            check_is_text(source, head)
            source.format = guess_format(source.name, head)
            if source.format == "lines" and source.live and head.count(b"\n") < 3:
                source.format = likely_format
        yield from _parse(source, head, chunks, names)


def _parse(
    source: Source, head: bytes, rest: Iterator[bytes], names: set[str]
) -> Iterator[Records]:
    parser = make_parser(source, head)
    chunks: Iterator[bytes] = chain([head] if head else [], rest, [b""])
    if source.format not in ("log", "w3c"):
        chunks = _validated(source, chunks)
    records, deadline = Records(names), time.monotonic() + MAX_DELAY
    for chunk in chunks:
        parser.feed(chunk, records)
        overdue = source.live and time.monotonic() > deadline
        if not chunk or records.nbytes > BATCH_BYTES or overdue or source.is_waiting():
            yield records
            records, deadline = Records(names), time.monotonic() + MAX_DELAY


def _validated(source: Source, chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A table must be valid text. Elsewhere an invalid byte is part of its value."""
    decode = codecs.getincrementaldecoder("utf-8")().decode
    for chunk in chunks:
        try:
            decode(chunk, not chunk)
        except UnicodeDecodeError as error:
            if source.format in TABLES:
                raise source.undecodable(error) from None
            source.notes["some bytes are not UTF-8; --encoding names another encoding"] = None
            yield from chain([chunk], chunks)
            return
        yield chunk
