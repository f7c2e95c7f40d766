"""One input, be it a file or a pipe, as chunks of UTF-8."""

import codecs
import io
import os
import select
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import cast

from heresy.cli.errors import CommandError

CHUNK = 1 << 20
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Source:
    """A pipe is `live` if its lines are wanted as they come, and spooled if it is read `twice`."""

    def __init__(
        self, path: str, format: str | None, encoding: str | None, *, twice: bool, live: bool
    ) -> None:
        self.name = path
        self.encoding = encoding
        self.format = format or ""
        self.notes: dict[str, None] = {}  # for the summary, once each however often it is read
        self.size = 0  # unknown for a pipe
        self.live = live
        self._twice = twice
        self._start: int | None = None  # standard input may be a file that is partly read
        self._spool: io.BufferedReader | None = None
        self._file: io.BufferedReader

    @contextmanager
    def open(self) -> Iterator[io.BufferedReader]:
        with ExitStack() as stack:
            file = self._spool
            if not file:
                piped = self.name == "-"
                path = sys.stdin.fileno() if piped else self.name
                file = stack.enter_context(open(path, "rb", closefd=not piped))
                if not file.seekable() and (self._twice or file.peek().startswith(b"PAR1")):
                    file = self._spool = _spooled(file)
            if file.seekable():
                self._start = file.seek(file.tell() if self._start is None else self._start)
            self._file = file
            self.live &= not file.seekable()
            self.size = os.fstat(file.fileno()).st_size if file.seekable() else 0
            yield file

    def close(self) -> None:
        if self._spool:
            self._spool.close()

    def progress(self) -> float | None:
        return self._file.tell() / self.size if self.size and not self._file.closed else None

    def is_waiting(self) -> bool:
        """Whether reading on might block for long. Windows cannot tell."""
        if not self.live:
            return False
        return sys.platform == "win32" or not select.select([self._file], [], [], 0.02)[0]

    def chunks(self, file: io.BufferedReader) -> Iterator[bytes]:
        """Never empty. Input that should be UTF-8 already is passed on unchecked."""
        decoder = None
        for index, chunk in enumerate(self._unpacked(file)):
            if index == 0:
                marked = (name for mark, name in BYTE_ORDER_MARKS.items() if chunk.startswith(mark))
                self.encoding = self.encoding or next(marked, None)
                if codecs.lookup(self.encoding or "utf-8").name != "utf-8":
                    decoder = codecs.getincrementaldecoder(self.encoding or "utf-8")()
            try:
                text = decoder.decode(chunk, not chunk).encode() if decoder else chunk
            except UnicodeError as error:
                raise self.undecodable(error) from None
            if text := text.removeprefix(codecs.BOM_UTF8) if index == 0 else text:
                yield text

    def undecodable(self, error: UnicodeError) -> CommandError:
        cause = str(error)
        if isinstance(error, UnicodeDecodeError):
            cause = f"byte 0x{error.object[error.start]:02X}: {error.reason}"
        return CommandError(
            f"{self.name} is not {self.encoding or 'UTF-8'} text ({cause}); name its encoding, "
            "such as --encoding cp1252 for a file saved by Excel in Western Europe or America"
        )

    def _unpacked(self, file: io.BufferedReader) -> Iterator[bytes]:
        """Ends with an empty chunk."""
        stream: io.BufferedIOBase = file
        if file.peek().startswith(b"\x1f\x8b"):
            import gzip

            stream, self.live = gzip.GzipFile(fileobj=file, mode="rb"), False
        read = stream.read1 if self.live else stream.read
        try:
            while chunk := read(CHUNK):
                yield chunk
                # A Ctrl-C that comes just before a read blocks would go unheard until it ends.
                while sys.platform != "win32" and self.is_waiting():
                    pass
        except (EOFError, OSError, zlib.error) as error:
            raise CommandError(f"{self.name} cannot be read to its end: {error}") from None
        yield b""


def _spooled(pipe: io.BufferedReader) -> io.BufferedReader:
    import shutil
    import tempfile

    spool = tempfile.TemporaryFile()  # noqa: SIM115 (it has no name, so it dies with the process)
    shutil.copyfileobj(pipe, spool, CHUNK)
    spool.seek(0)
    return cast(io.BufferedReader, spool)
