import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import vectors as reference

from heresy.vectors import pearson, tanimoto
from heresy.vectors._listing import kcluster

entries = st.integers(-2, 2) | st.floats(-100, 100).map(lambda value: round(value, 2))


def matrices(min_size, max_size):
    def of_width(width):
        row = st.lists(entries, min_size=width, max_size=width)
        return st.lists(row, min_size=min_size, max_size=max_size)

    return st.integers(1, 12).flatmap(of_width)


def seeded(seed, cluster, *arguments, **options):
    """The clusters, and proof of how many random numbers were drawn."""
    random.seed(seed)
    return cluster(*arguments, **options), random.random()


@given(matrices(2, 2))
def test_distances_match_plain_python(pair):
    assert pearson(*pair) == pytest.approx(reference.pearson(*pair), abs=1e-12)
    assert tanimoto(*pair) == reference.tanimoto(*pair)


def test_known_distances():
    assert pearson([1, 2, 3], [2, 4, 6]) == pytest.approx(0)
    assert pearson(v1=np.array([1, 2, 3]), v2=(3, 2, 1)) == pytest.approx(2)
    assert pearson([0.1] * 3, [1, 2, 4]) == pearson([], []) == 1
    assert tanimoto(["a", "", None, 2], [1, 1, 0, 0]) == pytest.approx(2 / 3)
    assert tanimoto([0, 0], [0, 0]) == tanimoto([], []) == 0


def test_bad_vectors():
    for distance in pearson, tanimoto:
        with pytest.raises(ValueError, match="differ in length: 2 and 3"):
            distance([1, 2], [1, 2, 3])
    with pytest.raises(ValueError, match="holds nan"):
        pearson([1, 2], [1, math.nan])


@given(matrices(1, 15), st.integers(1, 6), st.integers(0, 999))
def test_matches_plain_python_ties_included(rows, k, seed):
    for ours, plain in (tanimoto, reference.tanimoto), (math.dist, math.dist):
        assert seeded(seed, kcluster, rows, ours, k) == seeded(
            seed, reference.kcluster, rows, plain, k
        )


@pytest.mark.parametrize("seed", range(6))
def test_pearson_matches_plain_python(backend, sparse_rows, seed):
    rows = sparse_rows(40, 5 + 3 * seed).tolist()
    rows += [*rows[:5], [0.3] * len(rows[0])]
    k = 2 + 2 * seed
    assert seeded(seed, kcluster, rows, k=k) == seeded(seed, reference.kcluster, rows, k=k)


def test_matches_plain_python_on_real_rows(real_rows):
    rows = real_rows.tolist()
    assert seeded(1, kcluster, rows) == seeded(1, reference.kcluster, rows)
    assert seeded(1, kcluster, rows, tanimoto) == seeded(
        1, reference.kcluster, rows, reference.tanimoto
    )


def test_a_callable_sees_what_plain_python_would_show_it(sparse_rows):
    rows = [tuple(row) for row in sparse_rows(20, 4).tolist()]

    def calls_made(cluster):
        calls = []
        seeded(0, cluster, rows, lambda *pair: calls.append(pair) or math.dist(*pair), 3)
        return calls

    assert calls_made(kcluster) == calls_made(reference.kcluster)


def test_stops_after_100_rounds():
    calls = []

    def never_settles(centre, row):
        calls.append(row)
        return [0, 0, 1, 1][len(calls) % 4]

    kcluster([[1.0]], distancefunc=never_settles, k=2)
    assert len(calls) == 100 * 2


def test_edges():
    assert kcluster([], k=2) == [[], []]
    assert kcluster([[1, 2, 3]], k=3) == [[0], [], []]
    with pytest.raises(ValueError, match="k must be at least 1"):
        kcluster([[1, 2]], k=0)
    with pytest.raises(TypeError, match="pass k by name"):
        kcluster([[1, 2]], 3)
    with pytest.raises(ValueError, match="ragged"):
        kcluster([[1, 2], [3]])
