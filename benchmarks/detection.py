"""`detect` and models against mask counting, a profiler's rule and regular expressions."""

import json
import os
import random
import re
import string
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

os.environ.setdefault("POLARS_MAX_THREADS", "1")  # as many as heresy uses

import invented
import polars as pl
from detectors import DETECTORS
from harness import Race, run

import heresy
from heresy.sklearn import HeresyDetector

MASKS = str.maketrans(
    string.digits + string.ascii_uppercase + string.ascii_lowercase, "0" * 10 + "A" * 26 + "a" * 26
)
FEW_SHAPES = ["dates", "timestamps", "codes", "order numbers", "city names", "user agents"]
MANY_SHAPES = ["UUIDs", "hashes", "URLs", "sentences"]
CALLS = 10_000


def count_masks(values: list[str]) -> Counter[str]:
    return Counter([value.translate(MASKS) for value in values])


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
            "`translate` and `Counter`": lambda: count_masks(values),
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


def model_races() -> Iterator[Race]:
    """What a model does besides judging, against the plainest way to do as much."""
    for name in ["codes", "Cyrillic city names", "URLs"]:
        values = invented.column(name, 200_000)
        peers = {"`translate` and `Counter`": partial(count_masks, values)}
        yield Race(f"`fit`, 200,000 {name}", partial(heresy.fit, values), peers)
        yield Race("`model.detect`, the same", partial(heresy.fit(values).detect, values), peers)
        yield Race(
            "`Census`, the same",
            partial(heresy.Census, values),
            {"`Counter`": partial(Counter, values)},
        )
    model = heresy.fit(invented.column("URLs", 10_000))
    text = json.dumps(model.to_dict())
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.json")
        model.save(path)
        peers = {"`json.loads` of it": partial(json.loads, text)}
        yield Race("`load`, a model of URLs", partial(heresy.load, path), peers)

    values = [*invented.column("codes", 999), "1' or 1=1"]
    yield Race(
        "`detect`, with patterns and reasons printed, 1,000 codes",
        lambda: repr(heresy.detect(values)),
        {"`rare_mask`": partial(DETECTORS["rare_mask"], values)},
    )
    yield Race(
        "`HeresyDetector.fit_predict`, 1,000 codes",
        partial(HeresyDetector().fit_predict, values),
        {"`IsolationForest`": partial(DETECTORS["isolation_forest"], values)},
    )


def races() -> Iterator[Race]:
    for name in [*FEW_SHAPES, "Cyrillic city names", *MANY_SHAPES]:
        yield large_race(name)
    for name in ["categories", *FEW_SHAPES, "Cyrillic city names", *MANY_SHAPES]:
        yield small_race(name)
    yield from scanner_races()
    yield from model_races()


if __name__ == "__main__":
    run(races())
