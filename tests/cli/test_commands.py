import gzip
import json
import os
import signal
import subprocess
import sys

import pytest

from heresy import _storage
from heresy.cli import bags, inputs

COMMAND = [sys.executable, "-m", "heresy"]
ORDERS = [(58, "date"), (132, "sku"), (189, "status"), (244, "email")]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and terminals")


def places(records):
    return [(record["line"], record["field"]) for record in records]


@pytest.fixture
def orders(examples):
    return examples / "orders.csv"


@pytest.fixture
def log_model(run, examples, tmp_path):
    assert run("fit", examples / "access.log", "-o", tmp_path / "model.json").status == 0
    return tmp_path / "model.json"


def test_the_examples(run, findings, examples, orders):
    assert run("scan", orders).status == 1
    assert places(findings(orders)) == ORDERS
    assert [record["line"] for record in findings(examples / "access.log")] == [
        72,
        141,
        142,
        204,
        256,
    ]


def test_several_files_are_learned_together(findings, write):
    many = write("many.txt", "".join(f"AB-{n}\n" for n in range(1000, 1200)))
    [record] = findings(many, write("few.txt", "AB-1234\n\nnone\n"))
    assert (os.path.basename(record["file"]), record["line"], record["value"]) == (
        "few.txt",
        3,
        "none",
    )


def test_fields_are_chosen_by_globs(findings, examples, orders):
    assert places(findings(orders, "--field", "s*", "--exclude-field", "stat?s")) == [(132, "sku")]
    assert places(findings(examples / "access.log", "--field", "page")) == [(72, "/search?page")]


def test_sensitivity_moves_the_cut(findings, examples):
    counts = [len(findings(examples / "access.log", "--sensitivity", s)) for s in (0, 0.2, 0.5)]
    assert counts == [0, 4, 5]


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_an_earlier_report_silences_its_findings(run, findings, write, orders, format):
    path = write("orders.csv", orders.read_bytes() + b"=\x1b,2026-01-05,,,,\nragged\n")
    reviewed = write("reviewed", run("scan", path, "--format", format).out)
    assert run("scan", path, "--ignore", reviewed).status == 0
    path.write_bytes(path.read_bytes() + b"10301,yesterday,,,,\n")
    assert places(findings(path, "--ignore", reviewed)) == [(304, "date")]


def test_a_list_of_values_silences_them(findings, write, orders):
    assert len(findings(orders, "--ignore", write("fine.txt", "shiped\r\n"))) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["scan", "absent.csv"], "absent.csv"),
        (["scan", "."], "heresy: ."),
        (["scan", "book.xlsx"], "Excel"),
        (["scan", "cut.csv.gz"], "cannot be read to its end"),
        (["scan", "ok.csv", "--field", "dtae"], "no field matches --field dtae"),
        (["scan", "ok.csv", "--url-field", "link"], "no field matches --url-field link"),
        (["scan", "ok.csv", "--model", "ok.csv"], "heresy fit"),
        (["scan", "ok.csv", "--input-format", "parquet"], "Parquet"),
        (["scan", "ok.csv", "--encoding", "hex"], "not a known text encoding"),
        (["scan", "ok.csv", "--sensitivity", "nan"], "from 0 to 1"),
        (["fit", "ok.csv", "-o", "ok.csv"], "overwrite"),
        (["fit", "empty.csv", "-o", "model"], "too few values"),
        ([], "scan or fit"),
    ],
)
def test_errors_name_their_cause(run, write, orders, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write("ok.csv", orders.read_bytes())
    write("cut.csv.gz", gzip.compress(orders.read_bytes())[:-50])
    write("book.xlsx", b"PK\x03\x04")
    write("empty.csv", "")
    status, _, err = run(*arguments)
    assert status == 2
    assert message in err


@pytest.mark.parametrize("format", ["lines", "csv", "jsonl", "json", "log", "w3c"])
def test_an_empty_input_has_no_findings(run, write, format):
    assert run("scan", write("empty", ""), "--input-format", format).status == 0


@pytest.mark.parametrize("name", ["orders.csv", "access.log"])
def test_one_scan_a_second_reading_and_a_saved_model_agree(
    findings, run, examples, tmp_path, monkeypatch, name
):
    expected = findings(examples / name)
    run("fit", examples / name, "-o", tmp_path / "model")
    assert findings(examples / name, "--model", tmp_path / "model") == expected
    monkeypatch.setattr(inputs, "KEPT_BYTES", 0)
    assert findings(examples / name) == expected


def test_short_of_memory_fields_stop_learning_and_are_still_judged(run, orders, monkeypatch):
    monkeypatch.setattr(bags, "MEMORY", 0)
    outcome = run("scan", orders, "--format", "jsonl")
    assert places(outcome.records) == ORDERS
    assert "6 fields stopped learning early" in outcome.err


def test_new_fields_are_judged_against_the_site_and_summed_up_once(run, write_log, log_model):
    path = write_log(["/search?sort=price", "/search?sort=name", "/search?view=%3Cb%3E"])
    outcome = run("scan", path, "--model", log_model, "--format", "jsonl")
    assert places(outcome.records) == [(3, "/search?view")]
    assert (
        "Not in the model, so judged against the site: /search?sort, /search?view." in outcome.err
    )


def test_the_model_of_another_input_is_an_error(run, orders, log_model):
    status, _, err = run("scan", orders, "--model", log_model)
    assert status == 2
    assert "none of the input's fields" in err


def test_a_model_keeps_its_choice_of_fields(run, findings, orders, tmp_path):
    run("fit", orders, "--field", "date", "-o", tmp_path / "model")
    outcome = run("scan", orders, "--model", tmp_path / "model", "--format", "jsonl")
    assert places(outcome.records) == ORDERS[:1]
    assert "Not in the model" not in outcome.err


def test_a_model_holds_no_rare_path(run, write_log, tmp_path):
    path = write_log(["/reset/s3cr3t?step=1", *(f"/item/{n}" for n in range(100))])
    run("fit", path, "-o", tmp_path / "model")
    saved = (tmp_path / "model").read_text()
    assert "item" in saved
    assert "s3cr3t" not in saved


@posix_only
def test_a_gzipped_pipe_is_spooled_to_a_file_with_no_name(orders, tmp_path):
    rows = orders.read_bytes()
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [*COMMAND, "scan", "--format", "jsonl"], env=environment, **pipes
    ) as child:
        # More than a pipe holds, so the write returns only once spooling has begun.
        child.stdin.write(gzip.compress(rows + b"\n" * 3_000_000, compresslevel=0))
        assert not list(tmp_path.iterdir())
        out, _ = child.communicate(timeout=60)
    assert places(map(json.loads, out.splitlines())) == ORDERS


@posix_only
def test_a_followed_log_is_reported_line_by_line(write_log, log_model):
    import select

    lines = write_log(["/search?page=%27", "/search?page=2", "/product/%3C"]).read_bytes()
    first, *others = lines.splitlines(keepends=True)
    command = [*COMMAND, "scan", "--model", log_model, "--format", "jsonl", "-"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, **pipes) as child:
        for text, line in [(first, 1), (b"".join(others), 3)]:
            child.stdin.write(text)
            assert select.select([child.stdout], [], [], 30)[0]
            assert json.loads(child.stdout.readline())["line"] == line
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 130
        assert child.stderr.read().startswith(b"Read 3 requests from standard input")


@posix_only
@pytest.mark.parametrize("format", ["text", "jsonl"])
def test_a_closed_pipe_is_no_error(orders, format):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "scan", orders, "--format", format]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_progress_and_colour_unless_refused(run, orders, monkeypatch, no_color):
    monkeypatch.setattr("heresy.cli.progress.PATIENCE", -1)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert run("scan", orders).err == ""
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    _, out, err = run("scan", orders)
    assert ("\x1b[" in out) == (not no_color)
    assert "100% 300 records" in err


@pytest.mark.parametrize("version", range(1, _storage.VERSION + 1))
def test_every_format_version_still_opens(findings, examples, orders, version):
    saved = examples.parent / "tests" / "saved" / f"baseline-{version}.json"
    records = findings("--model", saved, examples / "access.log", orders)
    assert [record["line"] for record in records] == [72, 141, 142, 204, 256, *dict(ORDERS)]
