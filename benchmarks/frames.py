"""`detect` on data-frame columns, against merely counting their masks in Polars, on one thread."""

import os
from collections.abc import Iterator
from functools import partial

os.environ["POLARS_MAX_THREADS"] = "1"  # read when Polars is first imported

import dask
import dask.dataframe as dd
import numpy as np
import polars as pl
from harness import Race, run

import heresy


def dates(size: int, rng: np.random.Generator) -> pl.Series:
    return pl.Series(rng.integers(16_000, 20_000, size)).cast(pl.Date).cast(pl.String)


def codes(size: int, rng: np.random.Generator) -> pl.Series:
    prefixes = pl.Series(["AB-", "CD-", "XK-", "PL-"]).gather(rng.integers(4, size=size))
    return prefixes + pl.Series(rng.integers(10**6, 10**7, size)).cast(pl.String)


def names(size: int, rng: np.random.Generator) -> pl.Series:
    syllables = ["ba", "dö", "ker", "lé", "mi", "nów", "ra", "sta", "tu", "vik"]
    words = ["".join(rng.choice(syllables, rng.integers(2, 7))).title() for _ in range(5000)]
    return pl.Series(words).gather(rng.integers(len(words), size=size))


def count_masks(series: pl.Series) -> pl.DataFrame:
    masks = series.str.replace_all("[0-9]", "0")
    return masks.str.replace_all("[a-z]", "a").str.replace_all("[A-Z]", "A").value_counts()


def count_masks_without_regex(series: pl.Series) -> pl.DataFrame:
    characters = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    kinds = "0" * 10 + "a" * 26 + "A" * 26
    return series.str.replace_many(list(characters), list(kinds)).value_counts()


def race(work: str, column: object, series: pl.Series) -> Race:
    peers = {
        "Polars `replace_all`": partial(count_masks, series),
        "Polars `replace_many`": partial(count_masks_without_regex, series),
    }
    return Race(f"`detect`, {work}", lambda: heresy.detect(column).mask, peers)


def races() -> Iterator[Race]:
    if pl.thread_pool_size() != 1:
        raise RuntimeError("Polars was imported before this module; set POLARS_MAX_THREADS=1")
    rng = np.random.default_rng(0)
    size = 10_000_000
    columns = {
        "dates": lambda: dates(size, rng),
        "codes, 10,000 distinct": lambda: codes(10_000, rng).gather(
            rng.integers(10_000, size=size)
        ),
        "codes, mostly distinct": lambda: codes(size, rng),
    }
    for name, make in columns.items():
        series = make()
        yield race(f"Arrow, 10M {name}", series.to_arrow(), series)
    series = names(1_000_000, rng)
    yield race("Polars, 1M accented names", series, series)
    yield race("pandas, 1M accented names", series.to_pandas(), series)
    yield race("Polars categorical, 1M accented names", series.cast(pl.Categorical), series)
    series = dates(1_000_000, rng)
    yield race("NumPy, 1M dates", np.array(series.to_list()), series)
    partitions = dd.from_pandas(series.to_pandas(), npartitions=4)
    peers = {"Dask `value_counts`": partial(partitions.value_counts().compute, scheduler="sync")}
    with dask.config.set(scheduler="sync"):
        yield Race("`heresy.dask.fit`, 1M dates", partial(heresy.dask.fit, partitions), peers)
    yield race("Polars, 1,000 dates", series[:1000], series[:1000])


if __name__ == "__main__":
    run(races())
