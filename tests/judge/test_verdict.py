"""Heretics, reasons, patterns, and how a verdict is shown."""

import unicodedata

import invented
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import heresy

POSTCODES = invented.column("postcodes", 499)


def test_heretics_are_distinct_and_worst_first():
    verdict = heresy.detect([*POSTCODES, "1234", "<none>", "1234"])
    assert [(h.value, h.count, h.index) for h in verdict.heretics] == [
        ("<none>", 1, 500),
        ("1234", 2, 499),
    ]
    assert [h.score for h in verdict.heretics] == verdict.scores[[500, 499]].tolist()


@pytest.mark.parametrize(
    ("name", "odd", "part", "reason"),
    [
        ("postcodes", "1234'", "'", """"'" at 4 appears in no accepted value; 99.8% look like 0"""),
        ("postcodes", "12é45", "é", '"é" at 2 is of a kind (accented lower-case letter) found in'),
        ("postcodes", "123456", "123456", '"123456" at 0 is a run of 6, as in no accepted value'),
        ("postcodes", "", "", "it is empty"),
        ("dates", "2020-01-", "-", 'it ends with "-"'),
        ("dates", "-2020-01-01", "-", 'it starts with "-"'),
        ("codes", "AB12-3456", "-", '"-" at 4 follows "2"'),
        ("dates", "2020-01-01-01-01", "2020-01-01-01-01", "its parts are usual, but not in this"),
        ("hashes", "ab12" * 500, "ab12" * 500, "it is 2,000 characters long"),
        (
            "order numbers",
            "ODR-1234567",
            "D",
            '"D" at 1 makes it a near miss of the common "ORD-#"',
        ),
    ],
    ids=lambda value: value[:20],
)
def test_reasons(name, odd, part, reason):
    heretic = heresy.detect([*invented.column(name, 499), odd]).model.explain(odd)
    assert heretic.reason.startswith(reason)
    assert odd[slice(*heretic.span)] == part


@given(st.text(max_size=30) | st.binary(max_size=30), st.sampled_from(list(invented.MAKERS)))
def test_any_value_has_a_printable_reason(value, name):
    heretic = heresy.fit(invented.column(name, 50)).explain(value)
    assert heretic.reason.isprintable()
    assert 0 <= heretic.span[0] <= heretic.span[1] <= len(value)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("dates", "0000-00-00"),
        ("prices", "0+.00"),
        ("UUIDs", "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"),
        ("hashes", "x{40}"),
    ],
)
def test_patterns_are_readable(name, text):
    [pattern] = heresy.detect(invented.column(name, 200)).patterns
    assert (pattern.text, pattern.share, pattern.count) == (text, 1, 200)
    assert not pattern.regex.match("<none>")


@pytest.mark.parametrize(("value", "text"), [("բարև", "աաաա"), ("\ue123", "\\ue000")])
def test_patterns_are_printable(value, text):
    assert heresy.detect([value] * 5).patterns[0].text == text


def assert_patterns_cover_what_is_accepted(values):
    verdict = heresy.detect(values)
    for value in np.array(values, object)[~verdict.mask]:
        assert any(pattern.regex.match(value) for pattern in verdict.patterns), value


@pytest.mark.parametrize("name", invented.MAKERS)
def test_patterns_match_their_members(name):
    assert_patterns_cover_what_is_accepted(invented.column(name, 300))


@given(st.lists(st.text(max_size=6) | st.text("aA0é<\u0301\u0338\n ", max_size=6), max_size=30))
def test_patterns_match_any_members(values):
    assert_patterns_cover_what_is_accepted(
        values + [unicodedata.normalize("NFD", v) for v in values]
    )


def test_sensitivity_moves_the_cut_and_nothing_else():
    values = [*invented.column("names", 300), "McNeil", "x", "<b>"]
    verdict = heresy.detect(values)
    flagged = []
    for sensitivity in 0.01, 0.5, 0.9:
        moved, afresh = (
            verdict.with_sensitivity(sensitivity),
            heresy.detect(values, sensitivity=sensitivity),
        )
        assert moved.scores is verdict.scores
        assert np.array_equal(moved.mask, afresh.mask)
        flagged.append(moved.mask.sum())
    assert flagged[0] < flagged[1] < flagged[2]


@pytest.mark.parametrize("sensitivity", [0, 1, -3, float("nan")])
def test_a_sensitivity_out_of_range(sensitivity):
    with pytest.raises(ValueError, match="above 0 and below 1"):
        heresy.detect(POSTCODES, sensitivity=sensitivity)


def test_the_summary_is_short():
    verdict = heresy.detect([*POSTCODES, *(f"?{'!' * n}" for n in range(15)), None])
    lines = repr(verdict).splitlines()
    assert lines[:2] == ["15 heretics among 514 values (1 more missing)", "Patterns: 00000 (97.1%)"]
    assert len(lines) == 13
    assert lines[-1].endswith("and 5 more")


def test_hostile_text_stays_text():
    verdict = heresy.detect([*POSTCODES, "\x1b[2J\u202e<script>alert(1)</script>"])
    assert all(line.isprintable() for line in repr(verdict).splitlines())
    page = verdict._repr_html_()
    assert "<table>" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
