"""The merge loop, against fastcluster and SciPy."""

from collections.abc import Iterator
from functools import partial

import fastcluster
import numpy as np
from distances import ASCII, WORLD, distinct_shapes
from harness import Race, run
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import heresy


def points(count: int, dimensions: int = 10) -> np.ndarray:
    return pdist(np.random.default_rng(0).normal(size=(count, dimensions)))


def race(items: str, condensed: np.ndarray, method: str = "average") -> Race:
    peers = {"fastcluster": partial(fastcluster.linkage, condensed, method)}
    if len(condensed) < 1_000_000:  # beyond that it is well behind
        peers["SciPy"] = partial(hierarchy.linkage, condensed, method)
    return Race(f"`linkage`, {method}, {items}", partial(heresy.linkage, condensed, method), peers)


def classify_with_peers(values: list[str]) -> np.ndarray:
    """Unit costs and no stop rule, which is the nearest that other libraries come."""
    distances = process.cdist(values, values, scorer=Levenshtein.distance)
    return fastcluster.linkage(squareform(distances, checks=False), "average")


def string_races() -> Iterator[Race]:
    for count, alphabet, kind in (
        (30, ASCII, "ASCII"),
        (3000, ASCII, "ASCII"),
        (3000, WORLD, "non-ASCII"),
    ):
        values = distinct_shapes(count, 20, alphabet)
        peers = {"RapidFuzz and fastcluster": partial(classify_with_peers, values)}
        for name, ours in [
            ("`linkage`", heresy.linkage),
            ("`classify` and `refine`", lambda values: heresy.refine(heresy.classify(values))),
        ]:
            yield Race(f"{name}, {count:,} {kind} strings", partial(ours, values), peers)


def races() -> Iterator[Race]:
    yield race("10,000 points", points(10_000))
    yield race("10,000 strings", heresy.pdist(distinct_shapes(10_000, 12)).astype(float))
    yield race("5,000 strings of 20 shapes", heresy.pdist(distinct_shapes(20, 12) * 250) * 1.0)
    yield race("5,000 points in 200 dimensions", points(5000, 200))
    for method in "single", "complete":
        yield race("5,000 points", points(5000), method)
    for count in 1000, 50:
        yield race(f"{count:,} points", points(count))
    yield from string_races()


if __name__ == "__main__":
    run(races())
