import json
import random
from urllib.parse import quote, unquote_to_bytes

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heresy.cli._records import Records
from heresy.cli.urls._marks import MARKS, find_marks
from heresy.cli.urls._routes import MAX_PARAMETERS, MAX_ROUTES, NAMES, PARAMETER, Routes

WORDS = ["mug", "cap", "tee", "bag", "pen", "blue", "red", "large", "gift", "steel", "wool", "oak"]


def split(url):
    """The names in a URL's query, and its (name, value) pairs."""
    records, routes = Records(set()), Routes()
    records.add("url", url, records.begin(1))
    names, pairs = [], []
    for route, cells in routes.split(records.cells("url")).items():
        _, kind, text, _ = routes.describe(route)
        names += cells.to_list() if kind == NAMES else []
        pairs += [(text, value) for value in cells.to_list()] if kind == PARAMETER else []
    return names, sorted(pairs)


def shop(count=600):
    rng = random.Random(1)
    pages = [
        lambda: f"/product/{rng.randrange(1000, 9999)}?colour={rng.choice(WORDS[5:7])}",
        lambda: (
            f"/search?q={'+'.join(rng.sample(WORDS, rng.randint(1, 3)))}&page={rng.randint(1, 9)}"
        ),
        lambda: f"/blog/{'-'.join(rng.sample(WORDS, rng.randint(1, 5)))}",
        lambda: "/product/new",
    ]
    return [rng.choice(pages)() for _ in range(count)]


def found(records):
    return {(record["field"], record["value"]) for record in records}


@given(st.lists(st.sampled_from([*(bytes([c]) for c in b"%&=+a2F?/\xff"), b"%26", b"%3d"])))
def test_queries_are_decoded_as_by_urllib(pieces):
    query, names, pairs = b"".join(pieces), [], []
    for part in query.replace(b"+", b" ").split(b"&"):
        name, value = map(unquote_to_bytes, part.split(b"=", 1) if b"=" in part else (b"", part))
        names += [name] if name else []
        pairs += [(name, value)] if value else []
    assert split(b"/?" + query) == (names, sorted(pairs))


def test_queries_are_decoded_as_the_web_platform_tests_say(shared):
    for case in json.loads((shared / "data/formats/urlencoded-parser-data.json").read_bytes()):
        names, pairs = split(b"/?" + case["input"].encode())
        parts = [part.decode(errors="replace") for part in names + [value for _, value in pairs]]
        assert sorted(parts) == sorted(part for pair in case["output"] for part in pair if part)


@pytest.mark.parametrize(
    ("value", "marks"),
    [
        (b"plain-name_1.tar..gz", []),
        ("کفش،ورزشی".encode(), []),
        (b"a'b c", [" ", "'"]),
        (b"..", ["traversal"]),
        (b"a/..\\b", ["traversal", "/", "\\"]),
        ("\u202e…".encode(), ["control", "symbol"]),
        (b"a" * 2000, []),
        (b"a" * 2001, ["long"]),
    ],
)
def test_marks(value, marks):
    assert [MARKS[mark] for mark in find_marks(value)] == marks


@given(
    st.lists(st.sampled_from(b"a\x80\x90\xa0\xbd\xbf\xc0\xc2\xe0\xed\xef\xf0\xf4\xf5")).map(bytes)
)
def test_broken_means_what_python_cannot_decode(value):
    assert (MARKS.index("broken") in find_marks(value)) == (
        "\ufffd" in value.decode(errors="replace")
    )


def test_an_honest_log_has_no_findings(run, write_log):
    assert run("scan", write_log(shop())).status == 0


@pytest.mark.parametrize(
    ("url", "field", "value"),
    [
        ("/product/%7B%7Bitem.id%7D%7D?colour=red", "/product/*", "{{item.id}}"),
        ("/product/undefined?colour=red", "/product/*", "undefined"),
        ("/product/1234?colour=red%27--", "/product/*?colour", "red'--"),
        ("/search?q=mug&page=two", "/search?page", "two"),
        ("/search?q=caf%E9", "/search?q", "caf\udce9"),
        ("/search?%3Cb%3E=1", "/search (parameter names)", "<b>"),
        ("/search?%24(id)", "/search?", "$(id)"),
        ("/blog/../secret", "/blog/*", ".."),
        ("/blog/mug#%3Cb%3E", "/blog/*#", "<b>"),
        ("/nowhere?x=%22%3E", "/nowhere?x", '">'),
    ],
)
def test_every_part_of_a_request_is_judged(findings, write_log, url, field, value):
    [record] = findings(write_log([*shop(), url]))
    assert (record["line"], record["field"], record["value"]) == (601, field, value)
    assert (record["status"], record["client"], record["request"]) == (
        "200",
        "10.0.2.88",
        f"GET {url}",
    )


def test_a_small_bag_is_pooled_only_with_namesakes_that_agree(findings, write_log):
    agreeing = ["/product/new?page=2", "/product/new?page=3", "/product/new?page=none"]
    different = ["/blog?page=about", "/blog?page=contact"]
    records = findings(write_log(shop() + agreeing + different))
    assert found(records) == {("/product/new?page", "none")}


def test_punctuation_and_damage_rank_above_length(findings, write_log):
    values = ["1" * 60, "1%3B", "1%FF"]
    records = findings(write_log(shop() + [f"/search?q=mug&page={value}" for value in values]))
    long, punctuated, broken = (record["score"] for record in records)
    assert long < punctuated < broken


def test_punctuation_that_the_site_uses_is_at_home(findings, write_log):
    filters = [f"/filter?f={word}|{n}" for n, word in enumerate(WORDS * 3)]
    assert found(findings(write_log([*shop(), *filters, "/search?q=|id"]))) == {
        ("/search?q", "|id")
    }


@pytest.mark.parametrize("flood", [{"status": 404}, {"client": "192.0.2.9"}])
def test_refused_or_repeated_probes_do_not_become_normal(findings, write_log, flood):
    probes = write_log(["/run?cmd=%24(id)"] * 300, "probes.log", **flood)
    assert len(findings(write_log(shop()), probes)) == 300


def test_an_endpoint_that_first_appears_late_gets_a_model(findings, write_log):
    late = [f"/product/new/track?day=2026-03-{day % 18 + 10}" for day in range(200)]
    late_log = write_log([*late, "/product/new/track?day=today"], "late.log")
    assert found(findings(write_log(shop()), late_log)) == {("/product/new/track?day", "today")}


def test_a_column_of_urls_is_split_host_by_host(findings, write):
    urls = [f"https://a.example/item?id={n}" for n in range(100, 300)]
    urls += [f"http://b.example/item?id={word}" for word in WORDS * 15]
    path = write("links.csv", "\n".join(["link", *urls, "https://a.example/item?id=mug"]))
    assert found(findings(path, "--url-field", "link")) == {("link: a.example/item?id", "mug")}


@pytest.mark.parametrize(
    ("urls", "pool"),
    [
        ([f"/a?p{n}=1" for n in range(MAX_PARAMETERS)], "/a?*"),
        (
            [f"/{'/'.join('abcdefgh'[int(d)] for d in f'{n:05o}')}?x=1" for n in range(MAX_ROUTES)],
            "(other values)",
        ),
    ],
)
def test_past_the_limits_fields_are_pooled_and_still_judged(run, write_log, urls, pool):
    outcome = run("scan", write_log([*urls, f"/a?last={quote('<b>')}"]), "--format", "jsonl")
    assert found(outcome.records) == {(pool, "<b>")}
    assert "pooled" in outcome.err


@pytest.mark.parametrize(
    ("last", "field"),
    [
        ("http://h0.example/a?" + "n" * 100 + "=<", "link: h0.example/a?" + "n" * 100),
        ("http://h0.example/a?" + "n" * 101 + "=<", "link: h0.example/a?*"),
        ("http://h199.example/a?n=<", "link: h199.example/a?n"),
        ("http://h200.example/a?n=<", "link: */a?n"),
        ("http://h0.example" + "/a" * 50 + "/<", "link: h0.example" + "/a" * 12 + "/*"),
    ],
)
def test_long_names_many_hosts_and_deep_paths_are_still_judged(findings, write, last, field):
    path = write(
        "links.csv", "\n".join(["link", *(f"http://h{n}.example/a" for n in range(200)), last])
    )
    assert found(findings(path, "--url-field", "link")) == {(field, "<")}
