"""heresy.compat against the string listing in plain Python, which takes most of a minute a run."""

import random
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import Race, duration, run, seconds

from heresy import compat

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from reference import listing


def samples(count: int) -> list[str]:
    """Order numbers, amounts and user names, with a few injections."""
    rng = random.Random(0)
    makers = [
        lambda: f"{rng.choice(['EU', 'US', 'APAC'])}-{rng.randrange(10 ** rng.randint(3, 7))}",
        lambda: f"{rng.lognormvariate(6, 3):,.2f}",
        lambda: "".join(rng.choices("abcdefgABC012_.", k=rng.randint(6, 14))),
        lambda: f"{rng.randrange(999)}' OR '1'='1",
    ]
    return [make() for make in rng.choices(makers, [50, 25, 22, 3], k=count)]


def ours(values: list[str]) -> object:
    return compat.iterateClassification(compat.layerClassification(values))


def plain(values: list[str]) -> object:
    return listing.iterateClassification(listing.layerClassification(values, listing), listing)


def races() -> Iterator[Race]:
    for count in 20, 150:
        values = samples(count)
        work = f"`layerClassification`, then `iterateClassification`, {count} samples"
        yield Race(work, partial(ours, values), {"the listing": partial(plain, values)})


if __name__ == "__main__":
    run(races())
    print(f"\n5,000 samples take heresy {duration(seconds(partial(ours, samples(5000)), 1))}.")
