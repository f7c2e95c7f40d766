"""How time and memory grow, and how soon Ctrl-C is heard. For Linux with glibc."""

import ctypes
import signal
import time
from collections.abc import Callable
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

import invented
from harness import best_times, duration

import heresy

SIZES = [100_000, 1_000_000, 10_000_000]


def status(name: str) -> int:
    """In bytes."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) << 10 for line in lines if line.startswith(name))


def extra_memory(call: Callable[[], object]) -> str:
    """At its peak, in a child process."""

    def measure() -> None:
        ctypes.CDLL(None).malloc_trim(0)  # or it would reuse, unseen, what earlier calls freed
        Path("/proc/self/clear_refs").write_text("5")
        before = status("VmRSS")
        call()
        results.put(status("VmHWM") - before)

    context = get_context("fork")
    results = context.SimpleQueue()
    child = context.Process(target=measure)
    child.start()
    child.join()
    return f"{results.get() / 1e6:.0f} MB"


def longest_deafness(call: Callable[[], object]) -> str:
    """The longest wait for a signal's handler, while one is sent every 5 ms."""
    heard = [time.perf_counter()]
    signal.signal(signal.SIGALRM, lambda *_: heard.append(time.perf_counter()))
    signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
    call()
    signal.setitimer(signal.ITIMER_REAL, 0)
    heard.append(time.perf_counter())
    return duration(max(map(float.__sub__, heard[1:], heard)))


def row(work: str, call: Callable[[], object]) -> None:
    cells = [extra_memory(call), longest_deafness(call)]
    print("|", " | ".join([work, duration(*best_times([call])), *cells]), "|", flush=True)


def main() -> None:
    print("| Work | Time | Memory beyond the input | Longest wait for Ctrl-C |\n|---|--:|--:|--:|")
    for name in ["dates", "UUIDs", "URLs"]:
        values = invented.column(name, SIZES[-1])
        for size in SIZES:
            part = values[:size]
            row(f"`detect`, {size:,} {name}", lambda part=part: heresy.detect(part))
    for megabytes in 1, 10, 100:
        bag = [
            *values[:1000],
            "".join(islice(cycle(values), megabytes * 20_000))[: megabytes * 10**6],
        ]
        row(
            f"`detect`, 1,000 URLs and one value of {megabytes} MB",
            lambda bag=bag: heresy.detect(bag),
        )
    row("`fit`, a generator of 100M distinct ids", lambda: heresy.fit(map(str, range(10**8))))
    row("`linkage`, 10,000 URLs", lambda: heresy.linkage(values[:10_000]))


if __name__ == "__main__":
    main()
