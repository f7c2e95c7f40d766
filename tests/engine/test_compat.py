from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import listing

from heresy import compat

STRINGS = st.text("ab0-", max_size=3)  # so few that ties and duplicates are everywhere
CLASSES = st.recursive(STRINGS, lambda inner: st.lists(inner, min_size=1, max_size=2), max_leaves=3)


def bags(least):
    return st.lists(STRINGS, min_size=least, max_size=14) | st.lists(
        CLASSES, min_size=least, max_size=6
    )


def test_star_import_gives_every_function_of_both_listings_and_nothing_else():
    names = {}
    exec("from heresy.compat import *", names)
    expected = """
        classesDistance classesDistanse init find_min special_union difference merge count_elem
        flatten find_largest layerClassification select_min update note_solution
        iterateClassification pearson tanimoto kcluster
    """
    assert set(names) == {"__builtins__", *expected.split()}


@given(bags(2))
def test_layer_classification_is_the_small_functions_composed(samples):
    found = compat.layerClassification(sample_list=samples)
    assert found == listing.layerClassification(samples, listing)
    assert found == listing.layerClassification(samples, compat)


@given(bags(1), bags(0))
def test_iterate_classification_is_the_small_functions_composed(C1, C2):
    ours, plain, composed = (deepcopy([C1, C2]) for _ in range(3))
    found = compat.iterateClassification(C=ours)
    assert found == listing.iterateClassification(plain, listing)
    assert found == listing.iterateClassification(composed, compat)
    assert ours == plain == [C1 + found[1], []]


@given(CLASSES, CLASSES)
def test_classes_distance(a, b):
    assert compat.classesDistanse(a=a, b=b) == listing.classesDistance(a, b)


def test_list_helpers():
    assert compat.difference(A=["a", "b", "a", "c"], B=["a", "x", "c"]) == ["b", "a"]
    assert compat.special_union([["a"]], [["b"]]) == [["a"], ["b"]]
    assert compat.merge(C=[["a"], ["b"], ["c"], ["a"]], i=2, j=3) == [["b"], ["a"], [["c"], ["a"]]]
    assert compat.find_largest([["a", "b"], [["a", "b"], "c"], ["a", "b", "c"]]) == 1
    assert (compat.flatten("abc"), compat.count_elem("abc")) == (["abc"], 1)


def test_solutions_are_deep_copies():
    S, C1 = [], [["a"]]
    assert compat.note_solution(S=S, C1=C1, C2=["b"], N=2) is S
    C1[0].append("changed")
    assert S == [[[["a"]], ["b"]]]


def test_any_depth():
    deep = "a"
    for _ in range(5000):
        deep = [deep, "b"]
    assert compat.count_elem(compat.note_solution([], deep, [], 0)) == 5001


def test_natural_results_where_the_listing_crashes():
    assert compat.layerClassification([]) == ([], [])
    assert compat.layerClassification(["a"]) == (["a"], [])
    assert compat.iterateClassification((["a"], [])) == ([], [])
    assert compat.iterateClassification(([], ["a", "0"])) == ([[["a"], ["0"]]], ["a", "0"])
    assert compat.select_min(["a"], []) is None
    assert compat.select_min([], ["a", "b"]) == "a"


@pytest.mark.parametrize(
    ("function", "argument", "error", "message"),
    [
        (compat.find_min, [["a"]], ValueError, "at least two"),
        (compat.find_min, [["a"], []], ValueError, "empty class"),
        (compat.find_largest, [], ValueError, "at least one"),
        (compat.layerClassification, "abc", TypeError, "list of samples"),
        (compat.layerClassification, ["a", 1], TypeError, "index 1"),
    ],
)
def test_bad_input(function, argument, error, message):
    with pytest.raises(error, match=message):
        function(argument)


def test_a_refusal_leaves_the_classes_as_they_were():
    C = [["a"], ["b", None]]
    with pytest.raises(ValueError, match="missing"):
        compat.iterateClassification(C)
    assert C == [["a"], ["b", None]]
