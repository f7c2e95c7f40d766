"""What the speed benchmarks share: a race between heresy and its peers, and how it is printed."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

SECONDS_PER_RACE = 1.5


@dataclass(frozen=True)
class Race:
    """One piece of work, done by heresy and by each peer. The fastest peer counts."""

    work: str
    ours: Callable[[], object]
    peers: Mapping[str, Callable[[], object]]


def seconds(call: Callable[[], object], repeats: int) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        call()
    return (time.perf_counter() - start) / repeats


def best_times(calls: list[Callable[[], object]]) -> list[float]:
    """The best time of each call. They take turns, so that a busy spell slows all alike."""
    best = [seconds(call, 1) for call in calls]
    repeats = [max(1, int(0.002 / first)) for first in best]
    one_round = sum(first * count for first, count in zip(best, repeats, strict=True))
    rounds = 1 if one_round > 10 else min(30, max(2, int(SECONDS_PER_RACE / one_round)))
    for _ in range(rounds):
        for index, call in enumerate(calls):
            best[index] = min(best[index], seconds(call, repeats[index]))
    return best


def duration(value: float) -> str:
    units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)]
    name, size = next((unit for unit in units if value >= unit[1]), units[-1])
    return f"{value / size:.3g} {name}"


def run(races: Iterable[Race]) -> None:
    """Prints a Markdown table with one row for each race."""
    print("| Work | heresy | Fastest peer | Its time | Ratio |\n|---|--:|---|--:|--:|")
    for race in races:
        ours, *theirs = best_times([race.ours, *race.peers.values()])
        peer_time, peer = min(zip(theirs, race.peers, strict=True))
        ratio = peer_time / ours
        shown = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}"
        cells = [race.work, duration(ours), peer, duration(peer_time), f"{shown}×"]
        print("|", " | ".join(cells), "|", flush=True)
