"""`detect` and models against mask counting, a profiler's rule and regular expressions."""

import os
import random
import re
import string
from collections import Counter
from collections.abc import Iterator

os.environ.setdefault("POLARS_MAX_THREADS", "1")  # as many as heresy uses

import invented
import polars as pl
from detectors import DETECTORS
from harness import Race, run

import heresy

MASKS = str.maketrans(
    string.digits + string.ascii_uppercase + string.ascii_lowercase, "0" * 10 + "A" * 26 + "a" * 26
)
FEW_SHAPES = ["dates", "timestamps", "codes", "order numbers", "city names", "user agents"]
MANY_SHAPES = ["UUIDs", "hashes", "URLs", "sentences"]
CALLS = 10_000


def count_masks_with_polars(series: pl.Series) -> pl.DataFrame:
    for characters, mask in [("[0-9]", "0"), ("[A-Z]", "A"), ("[a-z]", "a")]:
        series = series.str.replace_all(characters, mask)
    return series.value_counts()


def large_race(name: str, size: int = 1_000_000) -> Race:
    values = invented.column(name, size)
    return Race(
        f"`detect`, {size:,} {name}",
        lambda: heresy.detect(values),
        {
            "`translate` and `Counter`": lambda: Counter([v.translate(MASKS) for v in values]),
            "Polars masks": lambda: count_masks_with_polars(pl.Series(values)),
        },
    )


def small_race(name: str, size: int = 100) -> Race:
    values = invented.column(name, size)
    return Race(
        f"`detect`, {size} {name}",
        lambda: DETECTORS["heresy"](values),
        {"`rare_mask`": lambda: DETECTORS["rare_mask"](values)},
    )


def each(function, values):
    def call_on_each():
        for value in values:
            function(value)

    return call_on_each


def scanner_races() -> Iterator[Race]:
    formats = {
        "dates": r"\d{4}-\d\d-\d\d",
        "order numbers": r"ORD-\d{7}",
        "UUIDs": r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
        "Cyrillic city names": r"[А-Я][а-я]+(?:[ -][А-Я][а-я]+)*",
    }
    for name, regex in formats.items():
        model = heresy.fit(invented.column(name, 10_000))
        values = invented.column(name, CALLS, seed=1)
        yield Race(
            f"`is_heretic` on each of {CALLS:,} {name}",
            each(model.is_heretic, values),
            {"`fullmatch`": each(re.compile(regex).fullmatch, values)},
        )
    rng = random.Random(0)
    unseen = ["".join(rng.choices(string.printable, k=60)) for _ in range(CALLS)]
    for name in ["dates", "URLs"]:
        model = heresy.fit(invented.column(name, 10_000))
        familiar = invented.column(name, CALLS)
        yield Race(
            f"`is_heretic`, a model of {name}, {CALLS:,} unseen shapes of 60 characters",
            each(model.is_heretic, unseen),
            {"familiar shapes": each(model.is_heretic, familiar)},
        )


def races() -> Iterator[Race]:
    for name in [*FEW_SHAPES, "Cyrillic city names", *MANY_SHAPES]:
        yield large_race(name)
    for name in ["categories", *FEW_SHAPES, "Cyrillic city names", *MANY_SHAPES]:
        yield small_race(name)
    yield from scanner_races()


if __name__ == "__main__":
    run(races())
