"""What the user asked to leave out: fields by their names, and findings already reviewed."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from heresy.cli.errors import CommandError


class FieldFilter:
    def __init__(self, included: Sequence[str], excluded: Sequence[str]) -> None:
        self.included, self.excluded = list(included), list(excluded)
        self.unmatched = dict.fromkeys(included)

    def __call__(self, *names: str) -> bool:
        """Whether the field that goes by these names is wanted."""
        matching = [glob for glob in self.included if _matches(glob, names)]
        for glob in matching:
            self.unmatched.pop(glob, None)
        is_excluded = any(_matches(glob, names) for glob in self.excluded)
        return bool(matching or not self.included) and not is_excluded


def _matches(glob: str, names: Sequence[str]) -> bool:
    return any(name == glob or fnmatchcase(name, glob) for name in names)


class Reviewed:
    """Each file is an earlier report in JSON Lines or CSV, or else a list of values."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._exact: set[tuple[str | None, str]] = set()  # a field of None stands for any
        self._cells: set[tuple[str, str]] = set()  # as a CSV report spells them
        for path in paths:
            with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
                self._load(path, [line for line in file if line.strip()])

    def _load(self, path: str, lines: list[str]) -> None:
        import csv
        import json

        from heresy.cli.readers._lines import MAX_RECORD

        first = lines[0] if lines else ""
        try:
            if first.startswith("{") and '"value"' in first:
                self._exact |= {(row.get("field"), row["value"]) for row in map(json.loads, lines)}
            elif "field,value" in first.replace('"', "").replace(";", ","):
                csv.field_size_limit(8 * MAX_RECORD)  # escapes make a value longer
                rows = csv.DictReader(lines, delimiter=";" if ";" in first else ",")
                self._cells |= {(row["field"], row["value"]) for row in rows}
            else:
                self._exact |= {(None, line.removesuffix("\n")) for line in lines}
        except (ValueError, LookupError, TypeError, AttributeError, csv.Error) as error:
            raise CommandError(f"--ignore {path} is not a report of heresy's: {error}") from None

    def __contains__(self, finding: tuple[str, str]) -> bool:
        field, value = finding
        if self._cells:
            from heresy.cli.reports.records import inert

            if (inert(field), inert(value)) in self._cells:
                return True
        return finding in self._exact or (None, value) in self._exact
