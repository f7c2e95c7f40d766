"""The compiled kernels, and how work is cut up for them."""

from heresy._system import simd

kernels = simd.load("heresy.vectors._vector_lanes")

CELLS_PER_PASS = 1 << 20  # about a millisecond of work that reads each entry once


def spans(count: int, cost: int, budget: int = CELLS_PER_PASS) -> list[slice]:
    """Cuts `count` items that each take `cost` into runs that take about `budget`."""
    if count * cost <= budget:
        return [slice(0, count)] if count else []
    step = max(1, budget // cost)
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]
