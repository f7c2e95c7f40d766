"""Distances as a textbook gives them. Only the kinds and `char_distance` come from heresy."""

from functools import cache

import heresy
from heresy._distance.kinds import COUNT, ranges, shape_of

[FIRST_ALPHANUMERIC] = shape_of("0")
REDUCE = {"average": lambda found: sum(found) / len(found), "single": min, "complete": max}


@cache
def member(kind):
    return chr(ranges(kind)[0][0])


def one_of_each_kind():
    return [member(kind) for kind in range(COUNT)]


@cache
def substitution(a, b, costs):
    return heresy.char_distance(member(a), member(b), costs=costs)


def gaps(kinds, costs):
    gap, run = (costs.gap, min(costs.run, costs.gap)) if costs else (4, 1)
    return [
        run if kind == before and kind >= FIRST_ALPHANUMERIC else gap
        for before, kind in zip([None, *kinds], kinds, strict=False)
    ]


def string_distance(a, b, costs=None):
    """Wagner and Fischer's edit distance, on two rows."""
    a, b = shape_of(a), shape_of(b)
    insertions = gaps(b, costs)
    above = [0]
    for insertion in insertions:
        above.append(above[-1] + insertion)
    for kind, deletion in zip(a, gaps(a, costs), strict=True):
        row = [above[0] + deletion]
        for j, insertion in enumerate(insertions):
            replace = 0 if kind == b[j] else substitution(kind, b[j], costs)
            row.append(min(above[j] + replace, above[j + 1] + deletion, row[j] + insertion))
        above = row
    return above[-1]


def class_distance(a, b, method="average", distance=string_distance):
    return REDUCE[method]([distance(x, y) for x in a for y in b])
