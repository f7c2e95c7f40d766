import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heresy.cli._records import MAX_FIELDS, OTHER_FIELDS, Records, to_text
from heresy.cli.errors import CommandError
from heresy.cli.readers import read
from heresy.cli.readers._lines import MAX_RECORD, JsonLines, LineParser
from heresy.cli.readers._logs import REQUEST, AccessLog, W3CLog
from heresy.cli.readers._rows import Rows
from heresy.cli.readers.json_records import DECODER, JsonRecords
from heresy.cli.readers.source import Source

LOG_START = b"192.0.2.1 - - [02/Mar/2026:09:00:00 +0000] "
TABLE = "code,town,note\n007,Zürich, a \n008,Köln,\n009,Genève,b\n"
TABLE_VALUES = {
    "code": ["007", "008", "009"],
    "town": ["Zürich", "Köln", "Genève"],
    "note": [" a ", "b"],
}


def contents(batches):
    """Each field's (line, value) pairs, and the malformed lines' numbers."""
    fields, malformed = {}, []
    for records in batches:
        malformed += [line for line, _, _ in records.malformed]
        for name, cells in (records.fields | records.context).items():
            fields.setdefault(name, []).extend(
                (records.line(cells.record(i)), to_text(cells[i])) for i in range(len(cells))
            )
    return fields, malformed


def read_file(path, format=None, encoding=None):
    return contents(read(Source(str(path), format, encoding, twice=False, live=False), set()))


def values(fields):
    return {name: [value for _, value in cells] for name, cells in fields.items()}


def parse(parser, data, step=1 << 20):
    records = Records(set())
    for start in range(0, len(data), step):
        parser.feed(data[start : start + step], records)
    parser.feed(b"", records)
    return contents([records])


def test_plain_lines_keep_their_numbers_and_spaces(write):
    path = write("ids.txt", b"007\r\n\r\n b \nc\xff\nlast")
    assert read_file(path) == ({"line": [(1, "007"), (3, " b "), (4, "c\udcff"), (5, "last")]}, [])


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode(),
        TABLE.replace(",", ";").encode(),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace(",", "|").encode("utf-32"),
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace("\n", "\r").encode(),
        TABLE.replace("\n", "\n\n,,\n").encode(),
        TABLE.replace("\n", ",\n").encode(),
        ("Towns, by code\n\n" + TABLE).encode(),
        ("Towns,,\n,,\n" + TABLE).encode(),
        ("sep=;\n" + TABLE.replace(",", ";")).encode(),
        gzip.compress(TABLE.encode()),
    ],
)
@pytest.mark.parametrize("name", ["towns.csv", "towns"])
def test_a_table_reads_the_same_however_it_was_saved(write, name, saved):
    fields, malformed = read_file(write(name, saved))
    assert (values(fields), malformed) == (TABLE_VALUES, [])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_an_unmarked_encoding_needs_its_option(write, encoding):
    path = write("towns.csv", TABLE.encode(encoding))
    with pytest.raises(CommandError, match="--encoding"):
        read_file(path)
    assert values(read_file(path, encoding=encoding)[0]) == TABLE_VALUES


def test_a_first_row_of_data_is_not_lost_as_a_header(write):
    fields, _ = read_file(write("bare.csv", "17,ann\n18,bob\n19,cy\n"))
    assert values(fields) == {"column 1": ["17", "18", "19"], "column 2": ["ann", "bob", "cy"]}


def test_columns_of_one_name_stay_apart(write):
    fields, _ = read_file(write("twice.csv", "a,a,\nx,y,z\n"))
    assert values(fields) == {"a": ["x"], "a (column 2)": ["y"], "column 3": ["z"]}


def test_lines_with_commas_are_not_a_table(write):
    assert list(read_file(write("names.txt", "Holm, Ada\nRossi, Hugo\nNovak, Vera\n"))[0]) == [
        "line"
    ]


def test_bad_rows_are_numbered_and_take_no_others_with_them(write):
    path = write("bad.csv", 'a,b\nx,"two\nlines"\nshort\n1,2,3\np,"open\nq,r\ns,"t"\nu,"end')
    fields, malformed = read_file(path)
    assert fields["b"] == [(2, "two\nlines"), (7, "r"), (8, "t")]
    assert malformed == [4, 5, 6, 9]


def test_a_tsv_cell_may_begin_with_a_bare_quote(write):
    fields, malformed = read_file(write("songs.tsv", 'a\tb\n"Big" band\tx\n"q\tr"\ty\n'))
    assert (values(fields)["a"], malformed) == (['"Big" band', "q\tr"], [])


@given(
    st.lists(st.lists(st.text('a,"\n\r é\t'), min_size=3, max_size=3)),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.integers(1, 40),
)
def test_rows_are_what_csv_wrote_in_any_chunks(rows, quoting, step):
    text, expected = io.StringIO(), {name: [] for name in "xyz"}
    for row in rows:
        for name, cell in zip("xyz", row, strict=True):
            expected[name] += [(text.getvalue().count("\n") + 1, cell)] if cell else []
        csv.writer(text, quoting=quoting).writerow(row)
    assert parse(Rows(list("xyz"), ",", 0), text.getvalue().encode(), step) == (expected, [])


def test_csv_spectrum(shared, write):
    paths = sorted((shared / "data/formats/csv").glob("*.csv"))
    assert paths
    for path in paths:
        rows = json.loads(path.with_suffix(".json").read_bytes())
        if "crlf" in path.name:  # a checkout may have changed its line endings
            path = write(path.name, "\r\n".join(path.read_text().splitlines()))
        expected = {name: [row[name] for row in rows if row[name]] for name in rows[0]}
        fields, malformed = read_file(path)
        assert (values(fields), malformed) == (expected, []), path.name


def test_json_values_stay_as_written_under_dotted_paths(write):
    line = (
        '{"n": 1.50, "e": 1E3, "u": {"ok": true, "no": null}, "l": [{"k": "a"}, {"k": ""}], "n": 2}'
    )
    fields, malformed = read_file(write("events", f"{line}\n{{broken\n\n{{}}\n{{}}\n"))
    assert values(fields) == {
        "n": ["1.50", "2"],
        "e": ["1E3"],
        "u.ok": ["true"],
        "u.no": [],
        "l.k": ["a"],
    }
    assert malformed == [2]


@pytest.mark.parametrize("step", [1, 7, 1000])
def test_json_records_know_their_lines_and_outlive_a_bad_one(step):
    text = '[\n {\n  "a": "é"\n },\n {\n  "a": oops,\n  "b": {"c": 1}\n },\n {"a": 1e-5}, 25\n]\n'
    fields = {"a": [(2, "é"), (9, "1e-5")], "value": [(9, "25")]}
    assert parse(JsonRecords(), text.encode(), step) == (fields, [5])


@pytest.mark.parametrize("text", [b'{"a": x}\n{"a": 2}', b'[\n{"b": 1},{"a": x},{"a": 2}\n]'])
def test_a_bad_json_record_takes_no_others_with_it(text):
    fields, malformed = parse(JsonRecords(), text)
    assert (fields["a"], len(malformed)) == ([(2, "2")], 1)


def test_a_json_array_that_is_cut_short_is_malformed():
    assert parse(JsonRecords(), b'[{"a": 1},\n{"a": 2}') == ({"a": [(1, "1"), (2, "2")]}, [2])
    assert parse(JsonRecords(), b'[{"a": 1},\n{"a": ') == ({"a": [(1, "1")]}, [2])


def test_json_nested_too_deeply_is_malformed():
    assert parse(JsonLines(DECODER.decode), b"[" * 1_000_000 + b"\n1") == (
        {"value": [(2, "1")]},
        [1],
    )


def test_parquet(tmp_path):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    table = pa.table({"code": ["007", None, ""], "n": [1, 2, None], "u": [{"id": "x"}, None, None]})
    table = table.append_column("raw", pa.array([None, None, b"\xff"]))
    pq.write_table(table, tmp_path / "table")
    fields, _ = read_file(tmp_path / "table")
    assert fields.pop("raw") == [(3, "\udcff")]
    assert fields == {"code": [(1, "007")], "n": [(1, "1"), (2, "2")], "u.id": [(1, "x")], "u": []}


@pytest.mark.parametrize(
    ("rest", "method", "url"),
    [
        (rb'"GET /a?b=c HTTP/1.1" 200 5', "GET", "/a?b=c"),
        (rb'"POST /a HTTP/2" 200 - "-" "say \"hi\" \\" "extra" 0.003', "POST", "/a"),
        (rb'"GET /a b\"c\x22\\\t HTTP/1.0" 200 5', "GET", '/a b"c"\\\t'),
        (b'"GET /a"b\xe9 HTTP/1.0" 200 5', "GET", '/a"b\udce9'),
        (rb'"\x16\x03\x01" 200 5', "", "\x16\x03\x01"),
        (rb'"GET /old" 200 5', "GET", "/old"),
        (rb'"-" 200 0', "", ""),
    ],
)
@pytest.mark.parametrize("virtual_host", [b"", b"example.com:443 "])
def test_access_log_lines(virtual_host, rest, method, url):
    fields, malformed = parse(AccessLog(), virtual_host + LOG_START + rest)
    context = {"status": ["200"], "client": ["192.0.2.1"], "method": [method]}
    assert (values(fields), malformed) == ({REQUEST: [url], **context}, [])


def test_a_log_line_cut_short_is_malformed_and_still_judged():
    lines = [b'"GET /a HTTP/1.1" 200 5 "-" "Mozil', b'"GET /b HT', b'"GET /c HTTP/1.1" 200 5']
    fields, malformed = parse(AccessLog(), b"\n".join(LOG_START + line for line in lines))
    assert (fields[REQUEST], malformed) == ([(1, "/a"), (3, "/c")], [1, 2])


def test_w3c_fields_may_change(write):
    text = (
        "#Software: IIS\n#Fields: date c-ip cs-method cs-uri-stem cs-uri-query sc-status\n"
        "2026-03-02 192.0.2.1 GET /a x=1 200\n2026-03-02 192.0.2.1 GET\n"
        "#Fields: sc-status cs-uri-query cs-uri-stem\n404 - /b\n"
    )
    fields, malformed = read_file(write("u_ex.log", text))
    assert (fields[REQUEST], malformed) == ([(3, "/a?x=1"), (6, "/b")], [4])
    assert values(fields)["status"] == ["200", "404"]


PIECES = [
    LOG_START,
    b'"GET ',
    b" HTTP/1.1",
    b'" 200 5',
    b"#Fields: cs-uri-stem",
    b"\\x4",
    b"\xc3\xa9",
]
SOUP = st.lists(st.sampled_from(PIECES + [bytes([c]) for c in b'"\\ \n\r\t,[]{}:1-'])).map(b"".join)


@pytest.mark.parametrize(
    "make", [LineParser, AccessLog, W3CLog, lambda: Rows(["a", "b"], ",", 0)], ids=range(4)
)
@given(data=SOUP, step=st.integers(1, 9))
def test_chunking_changes_nothing_even_in_nonsense(make, data, step):
    assert parse(make(), data, step) == parse(make(), data)


def test_a_line_past_the_limit_is_malformed_and_the_next_is_read():
    fields, malformed = parse(
        LineParser(), b"a" * MAX_RECORD + b"\n" + b"b" * (MAX_RECORD + (2 << 20)) + b"\nc"
    )
    assert [(line, len(value)) for line, value in fields["line"]] == [(1, MAX_RECORD), (3, 1)]
    assert malformed == [2]


def test_fields_past_the_limit_are_pooled():
    lines = "".join(f'{{"k{n}": {n}}}\n' for n in range(MAX_FIELDS + 2))
    fields, _ = parse(JsonLines(DECODER.decode), lines.encode())
    assert len(fields) == MAX_FIELDS + 1
    assert values(fields)[OTHER_FIELDS] == [str(MAX_FIELDS), str(MAX_FIELDS + 1)]
