import json
from pathlib import Path
from typing import NamedTuple

import pytest

from heresy.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        outcome = Outcome(status, *capsys.readouterr())
        assert "internal error" not in outcome.err
        return outcome

    return run


@pytest.fixture
def findings(run):
    """The records of a scan."""
    return lambda *arguments: run("scan", "--format", "jsonl", *arguments).records


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def write_log(write):
    """A log of these URLs, each from a client of its own unless one is given."""

    def write_log(urls, name="access.log", status=200, client=None):
        return write(
            name,
            "".join(
                f"{client or f'10.0.{n >> 8}.{n & 255}'} - - [02/Mar/2026:09:00:00 +0000] "
                f'"GET {url} HTTP/1.1" {status} 512 "-" "Example/1.0"\n'
                for n, url in enumerate(urls)
            ),
        )

    return write_log


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"
