import csv
import io
import json
import re
import shutil
import subprocess

import pytest

from heresy.cli.reports import digest

HOSTILE = [
    "\x1b[2J\x1b]0;title\x07",
    "\u202egpj.exe\x9b",
    "</code><script>document.title='ran'</script>",
    "\"><img src=x onerror=document.title='ran'>",
    "=1+1",
    " @SUM(A1)",
    "-2+3",
]


@pytest.fixture
def hostile(write):
    """The same text in values, in a field's name and in a malformed line."""
    name = "".join(HOSTILE)
    lines = [json.dumps({name: value}) for value in [*map(str, range(1000, 3000)), *HOSTILE]]
    return write("hostile.jsonl", "\n".join([*lines, name]))


@pytest.mark.parametrize("format", ["text", "jsonl", "csv", "html"])
def test_no_control_character_gets_through(run, hostile, format):
    status, out, err = run("scan", hostile, "--format", format)
    assert status == 1
    assert "gpj.exe" in out
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", out + err)


def test_json_lines_hold_every_value_exactly(findings, hostile):
    records = findings(hostile)
    assert [record["value"] for record in records] == [*HOSTILE, "".join(HOSTILE)]
    assert [record["line"] for record in records] == list(range(2001, 2009))
    assert list(records[0]) == ["file", "line", "field", "value", "score", "reason"]


def test_no_csv_cell_is_a_formula(run, hostile):
    rows = list(csv.DictReader(io.StringIO(run("scan", hostile, "--format", "csv").out)))
    assert [row["value"] for row in rows[4:7]] == ["'=1+1", "' @SUM(A1)", "'-2+3"]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row.values())


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_shows_markup_as_text_in_a_browser(run, hostile, write, tmp_path, monkeypatch):
    monkeypatch.delenv("LD_PRELOAD", raising=False)  # a sanitizer's runtime would hang it
    page = run("scan", hostile, "--format", "html").out
    # Without its policy, so that the escaping alone is on trial.
    page, policies = re.subn(r'<meta http-equiv="Content-Security-Policy".*', "", page)
    assert policies == 1
    options = ["--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"]
    options += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path / 'profile'}"]
    command = ["chromium", *options, write("page.html", page).as_uri()]
    dom = subprocess.run(command, capture_output=True, check=True, timeout=60).stdout.decode()
    assert "<title>heresy: " in dom
    assert not re.search("<(script|img|link|iframe)", dom)
    assert "&lt;script&gt;document.title" in dom
    assert all(part in dom for part in ["<mark>", '<line class="cut"', '<rect class="odd"'])


def test_the_text_points_at_the_deviation_and_counts_repeats(run, examples):
    out = run("scan", examples / "access.log").out
    value, carets, context = out[out.index("line 141") - 8 :].splitlines()[:3]
    assert "line 141 ×2" in value
    assert (carets.index("^"), carets.count("^")) == (value.index("{{"), len("{{item.id}}"))
    assert context.split() == ["404", "192.0.2.33", "GET", "/product/%7B%7Bitem.id%7D%7D"]


def test_long_lists_are_cut_with_a_count(run, hostile):
    assert "… and 5 more" in run("scan", hostile, "--limit", 2).out


def test_short_of_memory_the_worst_findings_stay_with_exact_counts(run, write_log, monkeypatch):
    monkeypatch.setattr(digest, "MEMORY", 20_000)
    urls = [f"/a?b=%00{n % 2}" if n % 10 == 0 else f"/a?b=%25{n}" for n in range(500)]
    out = run("scan", write_log(urls, status=404), "--limit", 1).out
    assert "line 1 ×50" in out
    assert "… and 450 more" in out


def test_mixed_formats_are_shown_without_a_heretic(run, write):
    rows = [f"{n},{n % 90 + 10}%" if n % 3 else f"{n},0.{n % 90 + 10}" for n in range(100, 400)]
    status, out, _ = run("scan", write("rates.csv", "\n".join(["id,rate", *rows])))
    assert status == 0
    assert out.startswith("rate: mixed formats in 300 values")
    assert "id:" not in out


def test_the_summary_names_what_was_not_judged(run, write):
    rows = [f"{n},,{'x' * (n == 100)}" for n in range(100, 200)]
    out = run("scan", write("sparse.csv", "\n".join(["id,unused,note", *rows]))).out
    assert "Read 100 rows" in out
    assert "Found no heretics in 1 field." in out
    assert "Empty: unused." in out
    assert "Too small to judge: note." in out


def test_malformed_lines_past_the_limit_are_counted(run, write):
    path = write("bad.jsonl", "{\n" * (digest.MAX_MALFORMED + 7))
    status, out, _ = run("scan", path, "--limit", 5000)
    assert status == 1
    assert "… and 7 more" in out
    assert "1,007 malformed lines" in out
