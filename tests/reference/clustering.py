"""The merge loop and refinement, recomputing every class distance at every step."""

from functools import cache
from itertools import combinations

from reference.distances import class_distance, string_distance

from heresy._distance.kinds import shape_of


def merges(groups, distance, method):
    """Yields each row of the linkage matrix, with the members of the class that it made."""
    classes = dict(enumerate(groups))
    for made in range(len(groups), 2 * len(groups) - 1):
        height, low, high = min(
            (class_distance(classes[low], classes[high], method, distance), low, high)
            for low, high in combinations(classes, 2)
        )
        classes[made] = classes.pop(low) + classes.pop(high)
        yield [low, high, height, len(classes[made])], classes[made]


def linkage(items, distance, method):
    return [row for row, _ in merges([[item] for item in items], distance, method)]


def classify(values, method="average"):
    groups = {}
    for value in values:
        groups.setdefault(shape_of(value), []).append(value)
    made = [members for _, members in merges([*groups.values()], cache(string_distance), method)]
    core = next((c for c in [*groups.values(), *made] if len(c) > len(values) / 2), [])
    return [v for v in values if v in core], [v for v in values if v not in core]


def refine(core, rest):
    """Every split, and the mean distance at which each value moved."""
    distance = cache(string_distance)
    splits, heights = [(core, rest)], []
    while rest:
        means = [class_distance(core, [value], distance=distance) for value in rest]
        at = means.index(min(means))
        core, rest = [*core, rest[at]], rest[:at] + rest[at + 1 :]
        splits.append((core, rest))
        heights.append(means[at])
    return splits, heights
