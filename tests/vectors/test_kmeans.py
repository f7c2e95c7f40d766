import pickle

import numpy as np
import pytest
from reference import vectors as reference
from scipy.spatial import distance
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from heresy import vectors
from heresy._system import simd
from heresy.vectors import _lloyd
from heresy.vectors._metrics import Metric, as_points


def loss_table(rows, centres, metric):
    if metric == "tanimoto":
        points = (rows != 0).astype(float)
        shared = points @ centres.T
        return 1 - shared / (points.sum(axis=1)[:, None] + (centres**2).sum(axis=1) - shared)
    names = {"pearson": "correlation", "cosine": "cosine", "euclidean": "sqeuclidean"}
    return distance.cdist(rows, centres, names[metric])


def test_follows_textbook_lloyd(backend, metric, sparse_rows, rng):
    rows = sparse_rows(70, 13)
    prepare, measure = {
        "pearson": (reference.standardised, reference.pearson),
        "cosine": (reference.unit, reference.cosine),
        "euclidean": (list, distance.euclidean),
        "tanimoto": (lambda row: [float(x != 0) for x in row], reference.continuous_tanimoto),
    }[metric]
    points, start = [prepare(row) for row in rows.tolist()], rng.random((3, 13))
    labels = vectors.kmeans(rows, 3, metric, init=start, relocate=False).labels
    expected = reference.lloyd(points, start.tolist(), measure, rounds=300)
    assert [np.flatnonzero(labels == cluster).tolist() for cluster in range(3)] == expected


@pytest.mark.parametrize("width, k", [(2, 40), (17, 5), (64, 17)])
def test_follows_scikit_learn(backend, rng, width, k):
    rows = rng.normal(size=(2000, width)) + 1000
    ours = vectors.kmeans(rows, k, "euclidean", init=rows[:k])
    theirs = KMeans(k, init=rows[:k], n_init=1, tol=0).fit(rows)
    assert np.array_equal(ours.labels, theirs.labels_)
    np.testing.assert_allclose(ours.centers, theirs.cluster_centers_, 1e-13)
    assert ours.inertia == pytest.approx(theirs.inertia_)


def test_follows_scikit_learn_on_real_rows(real_rows):
    start = real_rows[:15].reshape(5, 3, -1).mean(axis=1) + np.linspace(0, 0.01, 5)[:, None]
    ours = vectors.kmeans(real_rows, 5, "euclidean", init=start)
    theirs = KMeans(5, init=start, n_init=1, tol=0).fit(real_rows)
    assert np.array_equal(ours.labels, theirs.labels_)


def test_real_rows_end_at_their_nearest_centres(metric, real_rows):
    found = vectors.kmeans(real_rows, 6, metric, n_init=3)
    table = loss_table(real_rows, found.centers, metric)
    assert found.converged
    assert np.array_equal(found.labels, table.argmin(axis=1))
    assert found.inertia == pytest.approx(table.min(axis=1).sum())


@pytest.mark.parametrize("step", [1e-1, 1e-3, 1e-6])
@pytest.mark.parametrize("width", [3, 40])
def test_bounds_never_hide_the_nearest_centre(backend, metric, sparse_rows, rng, step, width):
    """Centres come in near twins, which sketches cannot tell apart, and wander."""
    kind, rows = Metric.named(metric), sparse_rows(300, width)
    nearest = _lloyd.NearestCentre(as_points(rows, kind), 18, kind)
    centres = rng.random((9, width)).repeat(2, axis=0)
    for _ in range(15):
        centres = np.abs(centres + step * rng.normal(size=centres.shape) * rng.random((18, 1)) ** 4)
        labels = nearest(as_points(centres, kind) if kind.angular else centres)
        table = loss_table(rows, centres, metric)
        np.testing.assert_allclose(table[np.arange(300), labels], table.min(axis=1), 0, 1e-12)


@pytest.mark.parametrize("scale", [2.0**-200, 2.0**-55, 2.0**58, 2.0**300])
def test_euclidean_at_any_scale(backend, sparse_rows, scale):
    rows = sparse_rows(200, 6)
    expected = vectors.kmeans(rows, 5, "euclidean").labels
    assert np.array_equal(vectors.kmeans(rows * scale, 5, "euclidean").labels, expected)


def test_a_huge_row_leaves_no_trace_in_a_cluster_it_passes_through():
    rows = [[0.1], [0.2], [0.3], [1e20], [1.1e20]]
    found = vectors.kmeans(rows, 2, "euclidean", init=[[0.99e20], [1.1e20]])
    assert found.centers.ravel() == pytest.approx([0.2, 1.05e20])


def test_same_bits_for_any_backend_and_workers(metric, sparse_rows, use_backend, monkeypatch):
    rows = sparse_rows(1500, 21)
    expected = pickle.dumps(vectors.kmeans(rows, 19, metric, n_init=2))
    monkeypatch.setattr(_lloyd, "TERMS_PER_THREAD", 1000)
    for name in simd.AVAILABLE:
        use_backend(name)
        assert pickle.dumps(vectors.kmeans(rows, 19, metric, n_init=2, workers=3)) == expected


def test_default_start_finds_planted_clusters(metric, rng):
    truth = rng.integers(8, size=400)
    rows = (rng.random((8, 200)) < 0.3)[truth] ^ (rng.random((400, 200)) < 0.005)
    found = vectors.kmeans(rows, 8, metric)
    assert adjusted_rand_score(truth, found.labels) == 1
    assert np.array_equal(found.predict(rows[::-1]), found.labels[::-1])


@pytest.mark.parametrize("name", ["pearson", "cosine"])
def test_relocation_escapes_a_crowded_start(rng, name):
    truth = np.arange(600) // 50
    rows = rng.normal(size=(12, 40))[truth] + 0.2 * rng.normal(size=(600, 40))
    start = rows[[0, 1, 2, 50, 51, 100, 101, 150, 200, 250, 300, 350]]
    stuck = vectors.kmeans(rows, 12, name, init=start, relocate=False)
    assert adjusted_rand_score(truth, stuck.labels) < 0.9
    assert adjusted_rand_score(truth, vectors.kmeans(rows, 12, name, init=start).labels) == 1


@pytest.mark.parametrize("k", [3, 4, 9, 30])
def test_inertia_never_rises_from_one_move_to_the_next(rng, k):
    rows = rng.normal(size=(k, 5))[rng.integers(k, size=300)] + 0.3 * rng.normal(size=(300, 5))
    inertias = [vectors.kmeans(rows, k, init="random", max_iter=n).inertia for n in range(1, 12)]
    assert inertias == sorted(inertias, reverse=True)


def test_pearson_is_within_one_percent_of_scikit_learn_on_real_rows(real_rows):
    points = as_points(real_rows, Metric.PEARSON)
    theirs = KMeans(6, n_init=20, random_state=0).fit(points).cluster_centers_
    best = loss_table(real_rows, theirs, "pearson").min(axis=1).sum()
    assert vectors.kmeans(real_rows, 6, n_init=20).inertia <= best * 1.01


def test_pearson_ignores_each_rows_level_and_scale(sparse_rows, rng):
    rows = sparse_rows(200, 12)
    moved = rows * rng.uniform(1, 1000, (200, 1)) + rng.uniform(-50, 50, (200, 1))
    assert np.array_equal(vectors.kmeans(moved, 5).labels, vectors.kmeans(rows, 5).labels)


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_seeds_and_restarts(sparse_rows, init):
    rows = sparse_rows(200, 12)

    def inertia(**options):
        return vectors.kmeans(rows, 8, init=init, **options).inertia

    assert inertia(seed=1) == inertia(seed=1) != inertia(seed=2)
    assert inertia(seed=1, n_init=20) < inertia(seed=1)


@pytest.mark.parametrize("distinct, k", [(1, 4), (3, 7), (5, 5), (3, 30)])
def test_duplicates_leave_no_cluster_empty_and_settle(metric, sparse_rows, distinct, k):
    for _ in range(10):
        rows = np.resize(sparse_rows(distinct, 9), (30, 9))
        found = vectors.kmeans(rows, k, metric)
        assert set(found.labels) == set(range(k))
        assert found.inertia == pytest.approx(0)
        assert found.converged


@pytest.mark.parametrize("max_iter", [1, 300])
def test_a_bad_start_leaves_no_cluster_empty(metric, sparse_rows, max_iter):
    rows, start = sparse_rows(50, 9), np.ones((6, 9))
    found = vectors.kmeans(rows, 6, metric, init=start, max_iter=max_iter)
    assert set(found.labels) == set(range(6))
    assert found.converged == (max_iter > 1)
    assert (start == 1).all()


def test_rows_without_direction_get_no_cluster_of_their_own():
    rows = [[5, 5, 5]] * 20 + [[1, 2, 3], [3, 2, 1], [1, 3, 1]]
    for init in "k-means++", np.ones((3, 3)):
        assert vectors.kmeans(rows, 3, init=init).inertia == pytest.approx(20)


def test_all_rows_zero(metric):
    found = vectors.kmeans(np.zeros((5, 3)), 2, metric)
    assert set(found.labels) == {0, 1}
    assert found.inertia == (5 if metric in ("pearson", "cosine") else 0)


def test_centres_can_start_another_run(metric, sparse_rows):
    rows = sparse_rows(100, 20)
    first = vectors.kmeans(rows, 4, metric)
    second = vectors.kmeans(rows, 4, metric, init=first.centers)
    assert np.array_equal(second.labels, first.labels)
    assert second.n_iter == 1


@pytest.mark.parametrize(
    "options, message",
    [
        ({"k": 4}, "k is 4, but the number of rows is only 3"),
        ({"k": 0}, "k must be at least 1"),
        ({"n_init": 0}, "n_init must be at least 1"),
        ({"max_iter": 0}, "max_iter must be at least 1"),
        ({"workers": 0}, "workers must be at least 1"),
        ({"init": "best"}, "init must be"),
        ({"init": [[1, 2]]}, "init has 1 centres, but k is 2"),
        ({"init": [[1], [2]]}, "init has 1 columns, but rows has 2"),
        ({"init": [[1, 2], [np.nan, 1]]}, "init holds NaN"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(ValueError, match=message):
        vectors.kmeans([[1, 2], [2, 1], [0, 3]], **{"k": 2, **options})


def test_predict_checks_its_rows():
    found = vectors.kmeans([[1, 2], [2, 1]], 2)
    assert found.predict([]).shape == (0,)
    with pytest.raises(ValueError, match="rows has 3 columns, but each centre has 2"):
        found.predict([[1, 2, 3]])
