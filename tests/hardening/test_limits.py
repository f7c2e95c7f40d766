"""The rows of docs/limits.md, each just below and just above, under a cap on memory and time."""

import contextlib
import io
import json

import numpy as np
import pytest

import heresy
from heresy import _storage, vectors
from heresy.cli import bags, main
from heresy.cli.reports import digest

pytestmark = [pytest.mark.measures_memory, pytest.mark.filterwarnings("ignore:.*fork")]
MB = 1 << 20


def refuses(call, error, message):
    try:
        call()
    except error as raised:
        return message in str(raised)
    return False


def scan(content, *options, name="input"):
    """What the command prints."""
    with open(name, "w") as file:
        file.write(content)
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
        assert main(["scan", name, *options]) < 2
    return out.getvalue()


def log(urls):
    line = '10.0.0.1 - - [02/Mar/2026:09:00:00 +0000] "GET {} HTTP/1.1" 200 512\n'
    return "".join(map(line.format, urls))


def field_of_the_last(content, *options):
    records = scan(content, "--format", "jsonl", *options).splitlines()
    return [json.loads(record)["field"] for record in records if record.startswith("{")][-1]


def cells(over):
    a, b = "a" * 10_000, "-" * (10_000 + over)
    return refuses(lambda: heresy.string_distance(a, b), ValueError, "100,000,000 cells")


def cost(over):
    return refuses(lambda: heresy.Costs(gap=127 + over), ValueError, "from 0 to 127")


def gap_total(over):
    text, costs = "-" * (2**30 // 127 + over), heresy.Costs(gap=127)
    return refuses(lambda: heresy.string_distance(text, "", costs=costs), ValueError, "too long")


def quadratic_memory(over):
    values = ["a"] * (17_000 if over else 15_000)  # 578 or 450 MB, where the cap is 500
    return refuses(lambda: heresy.pdist(values), MemoryError, "needs 0.72 GB")


def aligned_symbols(over):
    value = ("0-" * 40)[: 64 + over]
    [reference] = heresy.fit([value] * 5).to_dict()["judge"]["formats"]["references"]
    return len(reference["tokens"]) < len(value)


def near_miss_length(over):
    word = "ab" * 127 + "c" * (1 + over)
    return not heresy.fit([word] * 50).is_heretic("x" + word[1:])


def distinct_values(over):
    return not heresy.Census(map(str, range(16_384 + over))).exact


def census_bytes(over):
    return not heresy.Census([bytes([n]) * 8 * MB for n in range(8)] + ["a"] * over).exact


def numpy_snapshot(over):
    array = np.full(MB + over, b"1" * 128)
    array[0] = b"<odd>"
    verdict = heresy.detect(array)
    array[0] = b"changed"
    return verdict.heretics[0].value == b"changed"


def model_file(over):
    """A file of that size would take more than the cap to read, so the limit is lowered."""
    heresy.fit(["a"] * 5).save("model.json")
    _storage.MAX_BYTES = len(open("model.json").read()) - over  # noqa: SIM115
    return refuses(lambda: heresy.load("model.json"), ValueError, "it is over")


def vector_entry(over):
    rows = [[0, 1, np.nextafter(1e100, np.inf) if over else 1e100], [1, 2, 3]]
    return refuses(lambda: vectors.pdist(rows), ValueError, "row 0")


def line_length(over):
    return "longer than 16 MB" in scan("1\n" * 9 + "1" * (16 * MB + over) + "\n1\n")


def table_fields(over):
    record = json.dumps({f"k{n}": n for n in range(5000 + over)}) + "\n"
    return "the rest were pooled" in scan(record * 5, name="wide.jsonl")


def site_fields(over):
    """24 endpoints of 200 places each, 15 for the paths above them and the pools, and the rest."""
    query = "&".join(f"p{n}=1" for n in range(198))
    urls = [f"/{a}/{b}?{query}" for a in ("ab", "cd", "ef") for b in "ghijklmn"]
    urls.append("/ab/opq?" + "&".join(f"p{n}=1" for n in range(185 + over)))
    return "the rest were pooled" in scan(log(urls))


def parameters(over):
    return "pooled in: /a?*" in scan(log(f"/a?p{n}=1" for n in range(200 + over)))


def name_length(over):
    urls = ["/a?b=1"] * 50 + [f"/a?{'n' * (100 + over)}=%00"]
    return field_of_the_last(log(urls)) == "/a?*"


def hosts(over):
    urls = [f"https://host{n}.example/a?b=1" for n in range(199 + over)] * 20
    lines = "\n".join([*urls, "https://last.example/a?b=%00"])
    return field_of_the_last(lines, "--url-field", "line").startswith("line: *")


def path_depth(over):
    path = "/a" * (11 + over) + "/b"
    return field_of_the_last(log([path + "?c=1"] * 50 + [path + "?c=%00"])) == "/a" * 12 + "?c"


def learning_memory(over):
    columns = bags.MEMORY // heresy.Census(f"{n:05}" for n in range(16_000)).__sizeof__()
    rows = (",".join([f"{n:05}"] * (columns - 1 + 2 * over)) + "\n" for n in range(16_000))
    return "stopped learning early" in scan("".join(rows), name="wide.csv")


def held_findings(over):
    """The real limit takes millions of rows to reach, so it is lowered."""
    odd = [f"<{n:03}>" for n in range(100 + over)]
    digest.MEMORY = 100 * (900 + len(odd[0]))
    return "… and " in scan("\n".join(["1234-56"] * 20_000 + odd), "--limit", "200")


def malformed_lines(over):
    table = "a,b\n" + "1,2\n" * 5000 + "3\n" * (1000 + over)
    return "and 1 more" in scan(table, "--limit", "2000", name="ragged.csv")


def too_few_in_a_bag(over):
    return heresy.detect(["1234"] * (1 + over) + [" \0<"]).scores[-1] > 0.01


def too_few_in_a_column(over):
    return "Too small" not in scan("1234\n" * (4 + over))


@pytest.mark.parametrize(
    "is_past",
    [
        *(cells, cost, gap_total, quadratic_memory, near_miss_length, distinct_values),
        *(census_bytes, numpy_snapshot, model_file, vector_entry, line_length, table_fields),
        *(site_fields, parameters, name_length, hosts, path_depth, learning_memory),
        aligned_symbols,
        *(held_findings, malformed_lines, too_few_in_a_bag, too_few_in_a_column),
    ],
)
def test_below_and_above(is_past, capped, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [capped(lambda: is_past(0)), capped(lambda: is_past(1))] == [False, True]
