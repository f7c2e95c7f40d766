import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import distances as reference
from scipy.spatial.distance import squareform

import heresy
from heresy import Costs

TEXTS = st.text("aA0-. é\u0301Я中\0", max_size=24) | st.text(max_size=8)
COST = st.sampled_from([0, 1, 2, 5, 64, 127])
COSTS = st.none() | st.builds(Costs, gap=COST, run=COST, related=COST, unrelated=COST)


def expected(queries, choices, costs=None):
    return [[reference.string_distance(a, b, costs) for b in choices] for a in queries]


def one_by_one(queries, choices):
    return [[heresy.string_distance(a, b) for b in choices] for a in queries]


@pytest.mark.parametrize(
    ("distance", "pairs"),
    [
        (0, ["az", "AZ", "09", "éñ", "中文", "\0\x1b", ["é", "e\u0301"], ["a", b"b"]]),
        (1, ["aA", "aé", "Aé", "Яя", "0٣", " \t", " \xa0", "中あ"]),
        (4, ["a0", "-_", "aа", "Ωя", " \n", " \0", "'’", "中한"]),
    ],
)
def test_char_distance(distance, pairs):
    assert [heresy.char_distance(a, b) for a, b in pairs] == [distance] * len(pairs)


@pytest.mark.parametrize(
    ("a", "b", "distance"),
    [
        ("AB-12", "XY-99", 0),
        ("AB-12", "AB-1234", 2),
        ("AB-12", "AB--12", 4),
        ("AB-12", "ab_12", 6),
        ("", "AB-12", 14),
        ("", "", 0),
    ],
)
def test_string_distance(a, b, distance):
    assert heresy.string_distance(a, b) == heresy.string_distance(b, a) == distance


@pytest.mark.usefixtures("backend")
class TestEveryBackEnd:
    @staticmethod
    @given(st.lists(TEXTS, max_size=5), COSTS)
    def test_every_call_matches_the_textbook(values, costs):
        square = expected(values, values, costs)
        assert heresy.cdist(values, values, costs=costs).tolist() == square
        above = [distance for i, row in enumerate(square) for distance in row[i + 1 :]]
        assert heresy.pdist(values, costs=costs).tolist() == above
        for value, row in zip(values, square, strict=True):
            assert heresy.string_distance(value, values[0], costs=costs) == row[0]

    def test_every_lane_of_several_blocks(self, strings):
        queries, choices = strings(18, 17), strings(131, 12)
        assert heresy.cdist(queries, choices).tolist() == expected(queries, choices)

    @pytest.mark.parametrize("kinds", [15, 17, 100, 137, 138, 139, 146, 147, 238])
    def test_alphabets_of_any_size(self, kinds):
        members = reference.one_of_each_kind()[:kinds]
        values = ["".join(char * 2 for char in members[at : at + 5]) for at in range(0, kinds, 5)]
        queries = [values[0], values[-1]]
        assert heresy.cdist(queries, values).tolist() == expected(queries, values)

    def test_the_largest_costs_do_not_overflow(self):
        costs = Costs(gap=127, run=127, unrelated=127)
        values = ["a" * 3000, "a" * 2999, "0" * 3000, ""]
        found = heresy.cdist(values[:1], values, costs=costs)
        assert found.tolist() == [[0, 127, 127 * 3000, 127 * 3000]]


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("longest", [2, 14], ids=["repeated shapes", "distinct shapes"])
def test_tiles_make_one_matrix(strings, longest, workers):
    values = strings(1300, longest)
    square = heresy.cdist(values, values, workers)
    assert square[::97].tolist() == one_by_one(values[::97], values)
    assert np.array_equal(squareform(heresy.pdist(values, workers)), square)
    assert np.array_equal(heresy.cdist(values, values[:3], workers), square[:, :3])
    assert heresy.class_distance(values, values[:3]) == square[:, :3].mean()
    assert heresy.class_distance(values[:300], values) == square[:300].mean()


@pytest.mark.parametrize("longest", [1, 9], ids=["repeated shapes", "distinct shapes"])
def test_one_huge_value_among_short_ones(strings, longest):
    values = strings(70, longest)
    values[40] = "ab-1" * 5000
    square = one_by_one(values[:40], values)
    assert square[1][40] == reference.string_distance(values[1], values[40])
    assert heresy.cdist(values[:40], values).tolist() == square
    assert heresy.cdist(values, values[:40]).T.tolist() == square
    assert squareform(heresy.pdist(values))[:40].tolist() == square


@given(
    st.lists(TEXTS, min_size=1, max_size=5),
    st.lists(TEXTS, min_size=1, max_size=5),
    st.sampled_from(list(reference.REDUCE)),
)
def test_class_distance(a, b, method):
    a += a[:2]
    assert heresy.class_distance(a, b, method) == reference.class_distance(a, b, method)


def test_costs_for_single_kinds():
    made = Costs(related=2, gaps={" ": 1, "7": 0}, substitutions={("x", "5"): 3, ("-", "_"): 0})
    for costs in made, pickle.loads(pickle.dumps(made)), eval(repr(made)):
        assert [heresy.char_distance(*p, costs=costs) for p in ["0a", "aA", "A0"]] == [3, 2, 4]
        assert heresy.cdist(["a-b"], ["a_b", "a - b", "a-b123"], costs=costs).tolist() == [
            [0, 2, 0]
        ]


def test_empty_input():
    assert heresy.cdist([], ["a"]).shape == (0, 1)
    assert heresy.cdist(["a"] * 100, []).shape == (100, 0)
    assert heresy.pdist(["a"]).shape == heresy.pdist([]).shape == (0,)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: heresy.char_distance("ab", "a"), ValueError, "one character, not 2"),
        (lambda: heresy.char_distance("a", ""), ValueError, "one character, not 0"),
        (lambda: heresy.string_distance("a", None), TypeError, "str or bytes"),
        (lambda: heresy.string_distance(1, "a"), TypeError, "int"),
        (lambda: heresy.string_distance("a", "b", costs={}), TypeError, "heresy.Costs"),
        (lambda: heresy.cdist("abc", ["a"]), TypeError, "collection of strings"),
        (lambda: heresy.pdist(["a", 1]), TypeError, "index 1"),
        (lambda: heresy.pdist(["a", "b", None]), ValueError, "index 2 is missing"),
        (lambda: heresy.linkage([np.nan, "a", np.nan]), ValueError, "index 0 is missing"),
        (lambda: heresy.refine((["a"], ["b"]))[2], IndexError, "no step 2 among 2"),
        (lambda: heresy.pdist(["a"], workers=0), ValueError, "workers"),
        (lambda: heresy.class_distance([], ["a"]), ValueError, "empty class"),
        (lambda: heresy.class_distance(["a"], ["a"], "ward"), ValueError, "average, single"),
        (lambda: Costs(gap=0.5), TypeError, "whole number"),
        (lambda: Costs(unrelated=128), ValueError, "from 0 to 127"),
        (lambda: Costs(gaps={"a": 1, "b": 2}), ValueError, "both 1 and 2"),
        (lambda: Costs(substitutions={("a", "b"): 1}), ValueError, "one kind"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
