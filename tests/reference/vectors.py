"""The vector listing and textbook k-means in plain Python: slow, and easy to check by eye."""

import math
import random


def dot(v1, v2):
    return sum(a * b for a, b in zip(v1, v2, strict=True))


def unit(vector):
    length = math.hypot(*vector)
    return [value / length if length else 0.0 for value in vector]


def standardised(vector):
    if min(vector) == max(vector):
        return [0.0] * len(vector)
    mean = sum(vector) / len(vector)
    return unit([value - mean for value in vector])


def pearson(v1, v2):
    return 1 - dot(standardised(v1), standardised(v2))


def cosine(v1, v2):
    return 1 - dot(unit(v1), unit(v2))


def tanimoto(v1, v2):
    shared = sum(1 for a, b in zip(v1, v2, strict=True) if a and b)
    either = sum(1 for a, b in zip(v1, v2, strict=True) if a or b)
    return 1 - shared / either if either else 0.0


def continuous_tanimoto(v1, v2):
    either = dot(v1, v1) + dot(v2, v2) - dot(v1, v2)
    return 1 - dot(v1, v2) / either if either else 0.0


def mean(rows):
    totals = [0.0] * len(rows[0])
    for row in rows:  # not sum(), whose rounding changed in Python 3.12
        totals = [total + value for total, value in zip(totals, row, strict=True)]
    return [total / len(rows) for total in totals]


def lloyd(rows, centres, distance, rounds):
    """Lists of row indexes, one for each centre. An empty cluster keeps its centre."""
    clusters = None
    for _ in range(rounds):
        previous, clusters = clusters, [[] for _ in centres]
        for index, row in enumerate(rows):
            distances = [distance(centre, row) for centre in centres]
            clusters[distances.index(min(distances))].append(index)
        if clusters == previous:
            break
        centres = [
            mean([rows[index] for index in members]) if members else centre
            for members, centre in zip(clusters, centres, strict=True)
        ]
    return clusters


def kcluster(rows, distancefunc=pearson, k=4):
    ranges = [(min(column), max(column)) for column in zip(*rows, strict=True)]
    centres = [[random.random() * (high - low) + low for low, high in ranges] for _ in range(k)]
    return lloyd(rows, centres, distancefunc, rounds=100)
