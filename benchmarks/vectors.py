"""heresy.vectors beside scikit-learn, faiss, SimSIMD, SciPy and the plain-Python listing.

Usage: python benchmarks/vectors.py [THREADS]
"""

import random
import runpy
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import faiss
import numpy as np
import simsimd
from harness import Race, run
from scipy.spatial import distance
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances
from threadpoolctl import threadpool_limits

from heresy import vectors
from heresy.vectors._listing import kcluster

REFERENCE = Path(__file__).parents[1] / "tests" / "reference" / "vectors.py"
MAX_ITER = 1000


def blobs(count: int, width: int, k: int, noise: float) -> np.ndarray:
    rng = np.random.default_rng(0)
    centres = rng.normal(size=(k, width))
    return centres[rng.integers(k, size=count)] + noise * rng.normal(size=(count, width))


def standardised(rows: np.ndarray) -> np.ndarray:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return centred / np.linalg.norm(centred, axis=1, keepdims=True)


def pearson_race(count: int, width: int, k: int, noise: float, threads: int) -> Race:
    """Our time includes checking and standardising float64. The peers get float32, ready made."""
    rows = blobs(count, width, k, noise)
    ready = standardised(rows).astype(np.float32)
    ours = partial(vectors.kmeans, rows, k, init=rows[:k], max_iter=MAX_ITER, workers=threads)
    found = ours()
    assert found.converged
    steps = ours(
        relocate=False
    ).n_iter  # faiss takes these same steps, and needs to be told how many

    def by_sklearn(algorithm: str) -> np.ndarray:
        model = KMeans(k, init=ready[:k], n_init=1, tol=0, max_iter=MAX_ITER, algorithm=algorithm)
        return model.fit(ready).cluster_centers_

    def by_faiss() -> np.ndarray:
        model = faiss.Kmeans(width, k, niter=steps, spherical=True, max_points_per_centroid=count)
        model.train(ready, init_centroids=ready[:k])
        return model.centroids

    peers = {
        "scikit-learn": partial(by_sklearn, "lloyd"),
        "scikit-learn, Elkan": partial(by_sklearn, "elkan"),
        "faiss": by_faiss,
    }
    to_sklearn, to_faiss = (
        found.inertia / distance.cdist(rows, centres, "correlation").min(axis=1).sum()
        for centres in (by_sklearn("lloyd"), by_faiss())
    )
    return Race(
        f"Pearson `kmeans`, {count:,}×{width}, k={k}, noise {noise} "
        f"(inertia {to_sklearn:.4f} of scikit-learn's, {to_faiss:.4f} of faiss's)",
        ours,
        peers,
    )


def tanimoto_race(down: int, across: int, bits: int, threads: int) -> Race:
    members = np.random.default_rng(0).integers(5, size=(down + across, bits), dtype=np.uint8) == 0
    queries, choices = np.split(np.packbits(members, axis=1), [down])
    return Race(
        f"Tanimoto `cdist`, {down:,} by {across:,} rows of {bits:,} bits",
        partial(vectors.cdist, queries, choices, "tanimoto", packed=True, workers=threads),
        {
            f"SimSIMD, to {out}": partial(
                simsimd.cdist,
                queries,
                choices,
                "jaccard",
                dtype="bin8",
                out_dtype=out,
                threads=threads,
            )
            for out in ("float64", "float32")
        },
    )


def default_start_race(count: int, width: int, k: int, threads: int) -> Race:
    rows = blobs(count, width, k, noise=1)
    return Race(
        f"Euclidean `kmeans` from k-means++, {count:,}×{width}, k={k}",
        partial(vectors.kmeans, rows, k, "euclidean", workers=threads),
        {"scikit-learn": partial(KMeans(k, n_init=1, tol=0, random_state=0).fit, rows)},
    )


def cdist_races(down: int, across: int, width: int, threads: int) -> Iterator[Race]:
    queries, choices = np.split(blobs(down + across, width, 10, noise=1), [down])
    for metric in "cosine", "euclidean":
        yield Race(
            f"{metric.title()} `cdist`, {down:,} by {across:,} rows of {width}",
            partial(vectors.cdist, queries, choices, metric, workers=threads),
            {
                "SciPy": partial(distance.cdist, queries, choices, metric),
                "scikit-learn": partial(pairwise_distances, queries, choices, metric),
            },
        )


def pdist_race(count: int, width: int, threads: int) -> Race:
    rows = blobs(count, width, 10, noise=1)
    return Race(
        f"Pearson `pdist`, {count:,} rows of {width}",
        partial(vectors.pdist, rows, workers=threads),
        {
            "SciPy": partial(distance.pdist, rows, "correlation"),
            "NumPy": lambda: distance.squareform(1 - np.corrcoef(rows), checks=False),
        },
    )


def listing_races() -> Iterator[Race]:
    plain = runpy.run_path(str(REFERENCE))
    rows = np.maximum(blobs(100, 700, 4, noise=2), 0).round().tolist()

    def seeded(cluster, measure):
        random.seed(0)
        return cluster(rows, measure)

    for name in "pearson", "tanimoto":
        ours, theirs = getattr(vectors, name), plain[name]
        yield Race(
            f"`{name}`, two lists of 700",
            partial(ours, *rows[:2]),
            {"plain Python": partial(theirs, *rows[:2])},
        )
        yield Race(
            f"`kcluster` with `{name}`, 100 lists of 700",
            partial(seeded, kcluster, ours),
            {"plain Python": partial(seeded, plain["kcluster"], theirs)},
        )


def races(threads: int = 1) -> Iterator[Race]:
    with threadpool_limits(threads):
        yield pearson_race(20_000, 128, 16, noise=1, threads=threads)
        yield pearson_race(20_000, 128, 16, noise=8, threads=threads)
        yield pearson_race(100_000, 64, 64, noise=1, threads=threads)
        yield pearson_race(100_000, 64, 64, noise=2, threads=threads)
        yield tanimoto_race(3000, 3000, 1024, threads)
        yield tanimoto_race(1, 100_000, 1024, threads)
        yield tanimoto_race(100, 100, 166, threads)
        yield default_start_race(200, 10, 4, threads)
        yield default_start_race(50_000, 32, 32, threads)
        yield from cdist_races(30, 30, 16, threads)
        yield from cdist_races(1, 50_000, 64, threads)
        yield from cdist_races(2000, 2000, 128, threads)
        yield pdist_race(30, 16, threads)
        yield pdist_race(2000, 128, threads)
        yield from listing_races()


if __name__ == "__main__":
    run(races(*map(int, sys.argv[1:])))
