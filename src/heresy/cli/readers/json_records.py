"""JSON that is not a record a line: an array of records, or records spread over several lines."""

import codecs
import json
import re

from heresy.cli._records import Records, to_bytes
from heresy.cli.readers._lines import MAX_RECORD, TOO_LONG, json_fault

# Numbers stay as they were written, and a key that recurs keeps all its values.
DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=tuple, strict=False
)
BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")


class JsonRecords:
    """Walks the outer brackets itself, so that only one record is in memory at a time."""

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode
        self._text = ""
        self._line = 1
        self._depth = 0
        self._indent: int | None = None  # of the latest record, if it began a line
        self._next_record: re.Pattern[str] | None = None  # while passing over a malformed one

    def feed(self, chunk: bytes, records: Records) -> None:
        text, at = self._text + self._decode(chunk, not chunk), 0
        while at < len(text):
            if chunk and len(text) - at < 256 and BETWEEN_RECORDS.fullmatch(text, at):
                break  # the next record's indent may be yet to come
            end = self._skip(text, at, more=bool(chunk))
            self._line += text.count("\n", at, end)
            at = end
            if at == len(text) or self._next_record:
                break
            end = self._read(text, at, records, more=bool(chunk))
            if end == at:
                break
            self._line += text.count("\n", at, end)
            at = end
        self._text = text[at:]
        if not chunk and self._depth > 0:
            records.reject(self._line, b"", "cut short: the array is not closed")

    def _skip(self, text: str, at: int, more: bool) -> int:
        if self._next_record:
            found = self._next_record.search(text, at)
            if not found:
                self._depth *= more
                return max(at, len(text) - 256 * more)  # a match may straddle two chunks
            self._next_record = None
            return found.end() - 1
        gap = BETWEEN_RECORDS.match(text, at)
        assert gap
        self._depth += gap[0].count("[") - gap[0].count("]")
        if gap[0]:
            self._indent = len(gap[0].rpartition("\n")[2]) if "\n" in gap[0] else None
        return gap.end()

    def _read(self, text: str, at: int, records: Records, more: bool) -> int:
        """Where the record ends, or `at` if the rest of it may be yet to come."""
        try:
            value, end = DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            fault = json_fault(error)
            unfinished = "Unterminated" in fault or getattr(error, "pos", 0) > len(text) - 16
            if unfinished and more and len(text) - at <= MAX_RECORD:
                return at
            excerpt = to_bytes(text[at : at + 200].partition("\n")[0].rstrip("\r"))
            fault = TOO_LONG if unfinished and more else fault
            records.reject(self._line, excerpt, f"{fault} (skipped up to the next record)")
            start = r"(\},\s*|\n)" if self._indent is None else rf"\n[ \t]{{0,{self._indent}}}"
            self._next_record = re.compile(start + r"\{")
            return at + 1
        if more and isinstance(value, str) and end > len(text) - 3:  # such as 1 of 1e-5
            return at
        records.add("", value, records.begin(self._line))
        return end
