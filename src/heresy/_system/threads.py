"""Runs short GIL-free chunks of work on Python threads, which keeps Ctrl-C and fork working."""

import operator
import os
from collections.abc import Callable, Sequence
from typing import TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


def worker_count(workers: int) -> int:
    """Validates a `workers=` argument, where -1 means every core."""
    count = operator.index(workers)
    if count == -1:
        return os.cpu_count() or 1
    if count < 1:
        raise ValueError(f"workers must be at least 1, or -1 for every core, not {count}")
    return count


def run_chunks(
    work: Callable[[Chunk], Result], chunks: Sequence[Chunk], workers: int
) -> list[Result]:
    """`work(chunk)` for every chunk, in the chunks' order whichever thread ran each."""
    threads = min(worker_count(workers), len(chunks))
    if threads <= 1:
        return [work(chunk) for chunk in chunks]

    from concurrent.futures import ThreadPoolExecutor  # slow to import, and seldom needed

    pool = ThreadPoolExecutor(threads)
    try:
        return list(pool.map(work, chunks))
    finally:
        pool.shutdown(cancel_futures=True)
