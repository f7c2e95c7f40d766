"""What a profile counts, in plain Python."""

from collections import Counter
from itertools import groupby

from heresy._distance.kinds import shape_of

EDGE = 255


def count_parts(values):
    """How many values hold each symbol, step and run. Good for runs of up to 15."""
    symbols, steps, runs = Counter(), Counter(), Counter()
    for value in values:
        own = [(kind, len(list(run))) for kind, run in groupby(shape_of(value))] + [(EDGE, 1)]
        before = [EDGE] + [kind for kind, _ in own]
        own = {(previous, *run) for previous, run in zip(before, own, strict=False)}
        symbols.update({kind for _, kind, _ in own})
        steps.update({(previous, kind) for previous, kind, _ in own})
        runs.update(own)
    return symbols, steps, runs
