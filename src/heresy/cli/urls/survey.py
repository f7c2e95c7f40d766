"""Tells the fixed segments of a site's paths from the variable ones, by their siblings."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from heresy.cli._records import Cells
from heresy.cli.urls._routes import FEW_HOSTS, FEW_SIBLINGS, HOST, MAX_DEPTH, ROOT, Routes

SAMPLE = 20_000  # requests
FEW_NUMBERED = 4
NUMBER = re.compile(rb"\d\d|^\d")
MAX_LANDMARKS = 60
LANDMARK_HITS = 5
LANDMARK_SHARE = 0.03
LANDMARK = re.compile(rb"[A-Za-z_.-]+\d?(\.\w+)?")


def survey(routes: Routes, urls: Cells, served: NDArray[np.uint8]) -> None:
    """Names the fixed segments that these URLs show, one depth at a time."""
    sample = served.copy()
    if len(sample) > SAMPLE:  # by the golden ratio, so that no rhythm in the log is in step with it
        sample &= np.arange(len(sample)) * 0.6180339887 % 1 < SAMPLE / len(sample)
    settled: set[int] = set()
    for depth in range(MAX_DEPTH + 1):
        bags = routes.split(urls, sample, depth=depth)
        if depth > 1 and settled.issuperset(bags):
            break
        for route in sorted(bags.keys() - settled):
            _settle(routes, route, Counter(bags[route].to_list()))
        settled.update(bags)


def _settle(routes: Routes, wildcard: int, siblings: Counter[bytes]) -> None:
    parent, kind, _, _ = routes.describe(wildcard)
    if parent < 0:
        return
    numbered = sum(NUMBER.search(text) is not None for text in siblings)
    if kind == HOST or (len(siblings) < FEW_SIBLINGS and numbered < FEW_NUMBERED):
        for text, _ in siblings.most_common(FEW_HOSTS):
            routes.add(parent, kind, text)
        return
    # They vary. A busy word among them is still an endpoint: /users/new among the /users/42.
    at_top = parent == ROOT or routes.describe(parent)[1] == HOST
    least = 2 if at_top else max(LANDMARK_HITS, LANDMARK_SHARE * siblings.total())
    for text, hits in siblings.most_common(MAX_LANDMARKS):
        if hits >= least and LANDMARK.fullmatch(text):
            routes.add(parent, kind, text)
    routes.close(parent, kind)
