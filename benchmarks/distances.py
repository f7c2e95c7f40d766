"""Distances between strings, against StringZilla (the same job) and RapidFuzz (an easier one)."""

import random
import string
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import stringzilla
import stringzillas
from harness import Race, run
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

import heresy
from heresy._distance.kinds import shape_of

ASCII = string.ascii_letters + string.digits * 2 + " -_./:,@" * 3
WORLD = "абвгдежзАБВГéèüñαβγδ中文字符あいう한글" * 2 + string.digits + " -.,"


def distinct_shapes(
    count: int, mean_length: int, alphabet: str = ASCII, seed: int = 0
) -> list[str]:
    """Random strings, from half to one and a half times the mean length."""
    rng = random.Random(seed)
    found: dict[bytes, str] = {}
    while len(found) < count:
        length = rng.randint(mean_length // 2, mean_length * 3 // 2)
        value = "".join(rng.choices(alphabet, k=length))
        found[shape_of(value)] = value
    return list(found.values())


def needleman_wunsch(queries: list[str], choices: list[str], workers: int) -> Callable[[], object]:
    """StringZilla with heresy's kinds and substitution costs. Its set-up is not timed."""
    members = list({shape_of(char): char for char in ASCII}.values())
    classes, scores = np.zeros(256, np.uint8), np.zeros((32, 32), np.int8)
    for index, member in enumerate(members):
        classes[[ord(char) for char in ASCII if shape_of(char) == shape_of(member)]] = index
        scores[index, : len(members)] = [-heresy.char_distance(member, other) for other in members]
    engine = stringzillas.NeedlemanWunschScores(classes, scores, open=-4, extend=-4)
    device = stringzillas.DeviceScope(cpu_cores=workers)
    return partial(engine, stringzilla.Strs(queries), stringzilla.Strs(choices), device=device)


def unit_cost(work: str, ours: Callable[[], object], *sides: list[str]) -> Race:
    peer = partial(process.cdist, *sides, scorer=Levenshtein.distance)
    return Race(work, ours, {"RapidFuzz, unit costs": peer})


def races() -> Iterator[Race]:
    for length, count in (12, 2000), (30, 2000), (60, 1000), (200, 400):
        queries, choices = (distinct_shapes(count, length, seed=seed) for seed in (0, 1))
        work = f"`cdist`, {count:,}² distinct shapes of mean length {length}"
        ours = partial(heresy.cdist, queries, choices)
        yield Race(work, ours, {"StringZilla": needleman_wunsch(queries, choices, 1)})
        yield unit_cost(work, ours, queries, choices)

    queries, choices = (distinct_shapes(3000, 30, seed=seed) for seed in (0, 1))
    ours = partial(heresy.cdist, queries, choices)
    yield Race("`cdist`, 3,000² of length 30, two workers", partial(ours, 2), {"one worker": ours})

    for rows, columns, alphabet, kind in [
        (2000, 2000, WORLD, "non-ASCII"),
        (30, 30, ASCII, "ASCII"),
        (1, 100_000, ASCII, "ASCII"),
        (100_000, 1, ASCII, "ASCII"),
    ]:
        sides = distinct_shapes(rows, 30, alphabet), distinct_shapes(columns, 30, alphabet, seed=1)
        work = f"`cdist`, {rows:,} by {columns:,} {kind} strings of length 30"
        yield unit_cost(work, partial(heresy.cdist, *sides), *sides)

    yield unit_cost("`pdist`, 3,000 of length 30", partial(heresy.pdist, queries), queries, queries)
    halves = queries[:1500], queries[1500:]
    yield unit_cost(
        "`class_distance`, 1,500² of length 30", partial(heresy.class_distance, *halves), *halves
    )
    peers = {"RapidFuzz, weighted": partial(Levenshtein.distance, "a", "É", weights=(4, 4, 3))}
    yield Race("`char_distance`", partial(heresy.char_distance, "a", "É"), peers)
    for length in 12, 200:
        pair = distinct_shapes(2, length)
        peer = partial(Levenshtein.distance, *pair, weights=(4, 4, 3))
        work = f"`string_distance`, length {length}"
        yield Race(work, partial(heresy.string_distance, *pair), {"RapidFuzz, weighted": peer})


if __name__ == "__main__":
    run(races())
