from fractions import Fraction

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial import distance

from heresy import vectors
from heresy._system import simd
from heresy.clustering import linkage
from heresy.vectors import _pairwise


def by_scipy(queries, choices, metric):
    if metric == "tanimoto":
        return distance.cdist(queries != 0, choices != 0, "jaccard")
    return distance.cdist(queries, choices, {"pearson": "correlation"}.get(metric, metric))


def close(expected):
    return pytest.approx(expected, rel=1e-13, abs=1e-13)


@pytest.mark.parametrize(
    "count, width", [(1, 2), (2, 3), (7, 8), (9, 63), (15, 64), (16, 65), (35, 300)]
)
def test_agrees_with_scipy(backend, metric, sparse_rows, count, width):
    queries, choices = sparse_rows(count, width), sparse_rows(count + 3, width)
    assert vectors.cdist(queries, choices, metric) == close(by_scipy(queries, choices, metric))
    square = by_scipy(choices, choices, metric)
    assert vectors.pdist(choices, metric) == close(distance.squareform(square, checks=False))


def test_agrees_with_scipy_on_real_rows(metric, real_rows):
    expected = by_scipy(real_rows, real_rows, metric)
    np.testing.assert_allclose(vectors.cdist(real_rows, real_rows, metric), expected, 1e-13, 1e-13)


def test_same_bits_for_any_backend_blocks_and_workers(
    metric, sparse_rows, use_backend, monkeypatch
):
    rows = sparse_rows(101, 77)
    square = vectors.cdist(rows, rows, metric)
    assert np.array_equal(square, square.T)
    monkeypatch.setattr(_pairwise, "CELLS_PER_PANEL", 200)
    monkeypatch.setattr(_pairwise, "TERMS_PER_BLOCK", 7000)
    for name in simd.AVAILABLE:
        use_backend(name)
        assert np.array_equal(vectors.cdist(rows, rows, metric, workers=3), square)
        condensed = vectors.pdist(rows, metric, workers=3)
        assert np.array_equal(condensed, distance.squareform(square, checks=False))


def test_rows_without_direction_or_members(backend):
    rows = [[0.1, 0.1, 0.1], [0, 0, 0], [0, 0, 0], [1, 2, 4]]
    assert vectors.pdist(rows, "pearson").tolist() == [1] * 6
    assert vectors.pdist(rows[1:], "cosine").tolist() == [1, 1, 1]
    assert vectors.pdist(rows[1:], "tanimoto").tolist() == [0, 1, 1]


@pytest.mark.parametrize("scale", [1e-300, 1e-160, 1e99])
@pytest.mark.parametrize("name", ["pearson", "cosine"])
def test_angles_do_not_depend_on_scale(sparse_rows, name, scale):
    rows = sparse_rows(5, 20)
    assert vectors.pdist(rows * scale, name) == close(vectors.pdist(rows, name))


def test_large_offsets_do_not_cancel(rng):
    rows = rng.integers(10, size=(6, 20)).astype(float)
    for name in "pearson", "euclidean":
        assert vectors.pdist(rows + 1e15, name) == close(vectors.pdist(rows, name))


@pytest.mark.parametrize("width", [128, 131])
def test_packed_rows(rng, width):
    bits = rng.random((20, width)) < 0.3
    packed = np.packbits(bits, axis=1)
    expected = by_scipy(bits, bits, "tanimoto")
    assert vectors.cdist(packed, packed, "tanimoto", packed=True) == close(expected)
    with pytest.raises(TypeError, match="must be uint8"):
        vectors.pdist(bits, "tanimoto", packed=True)
    with pytest.raises(ValueError, match="needs metric='tanimoto'"):
        vectors.pdist(packed, packed=True)


def unaligned(rows):
    return np.frombuffer(b"\0" + rows.tobytes(), float, offset=1).reshape(rows.shape)


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        np.ma.array,
        iter,
        unaligned,
        lambda rows: rows.repeat(2, axis=1)[:, ::2],
        lambda rows: [[Fraction(value) for value in row] for row in rows],
        lambda rows: rows.astype(np.uint8),
        lambda rows: rows.astype(np.float16),
        lambda rows: rows.astype(">f8"),
    ],
)
def test_any_form_of_rows(metric, rng, convert):
    rows = rng.integers(4, size=(6, 11)).astype(float)
    before = rows.copy()
    assert np.array_equal(vectors.pdist(convert(rows), metric), vectors.pdist(rows, metric))
    assert np.array_equal(rows, before)


def test_no_rows(metric):
    assert vectors.cdist([], [[1, 2]], metric).shape == (0, 1)
    assert vectors.cdist([[1, 2]], [], metric).shape == (1, 0)
    assert vectors.pdist([], metric).shape == vectors.pdist([[1, 2]], metric).shape == (0,)


@pytest.mark.parametrize(
    "rows, error, message",
    [
        ([[1, 2], [3, 4], [5]], ValueError, "ragged: row 2 has length 1, but row 0 has 2"),
        ([[1, 2], 3], ValueError, "ragged: row 1"),
        ([[1, 2], [np.nan, 4]], ValueError, "NaN at row 1, column 0"),
        ([[1, None], [3, 4]], ValueError, "NaN at row 0, column 1"),
        (np.float32([[1, 2], [3, -np.inf]]), ValueError, "-inf at row 1, column 1"),
        ([[1, 2], [3, 1.1e100]], ValueError, r"within ±1e\+100"),
        (np.ma.masked_equal([[1, 2], [3, 4]], 2), ValueError, "masked"),
        ([1, 2, 3], ValueError, "2-D array or a list of rows, not 1-D"),
        ("rows", ValueError, "not a str"),
        ([[], []], ValueError, "no columns"),
        ([["1", "2"]], TypeError, "real numbers"),
        ([[1j, 2]], TypeError, "real numbers"),
        ([[{}, 2]], TypeError, "real numbers"),
    ],
)
def test_bad_rows(metric, rows, error, message):
    with pytest.raises(error, match=message):
        vectors.pdist(rows, metric)
    with pytest.raises(error, match=message):
        vectors.kmeans(rows, 1, metric)


def test_refuses_a_result_that_cannot_fit():
    rows = np.ones((5_000_000, 1), bool)
    with pytest.raises(MemoryError, match=r"pdist of 5,000,000 rows needs 99,999\.98 GB.*kmeans"):
        vectors.pdist(rows)
    with pytest.raises(MemoryError, match=r"needs 200,000\.00 GB.*fewer queries"):
        vectors.cdist(rows, rows)


@pytest.mark.parametrize("method", ["average", "single", "complete"])
def test_pdist_feeds_linkage(sparse_rows, method):
    rows = sparse_rows(40, 30)
    expected = hierarchy.linkage(rows, method, "correlation")
    assert linkage(vectors.pdist(rows), method) == close(expected)


def test_pdist_feeds_linkage_on_real_rows(real_rows):
    expected = hierarchy.linkage(real_rows, "average", "correlation")
    assert linkage(vectors.pdist(real_rows))[:, 2] == close(expected[:, 2])


def test_bad_arguments():
    with pytest.raises(ValueError, match="choices has 3 columns, but queries has 2"):
        vectors.cdist([[1, 2]], [[1, 2, 3]], "tanimoto")
    with pytest.raises(ValueError, match="metric must be one of 'pearson'"):
        vectors.pdist([[1, 2]], "manhattan")
    with pytest.raises(ValueError, match="workers"):
        vectors.pdist([[1, 2]], workers=0)
