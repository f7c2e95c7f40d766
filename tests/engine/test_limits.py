import signal
import sys

import numpy as np
import pytest

import heresy
from heresy import _core, compat
from heresy._system import limits
from heresy.distances import MAX_CELLS


def test_the_cell_limit():
    assert MAX_CELLS == 10_000**2
    assert heresy.string_distance("a" * 10_000, "a" * 9_999 + "-") == 4
    values = ["a" * 10_000, "-" * 10_001]
    for call in (
        lambda: heresy.string_distance(*values),
        lambda: heresy.cdist(values[:1], values),
        lambda: heresy.pdist(values),
        lambda: heresy.refine(([""], values)),
    ):
        with pytest.raises(ValueError, match="limit of 100,000,000 cells"):
            call()


def test_a_distance_always_fits_its_type():
    costs, longest = heresy.Costs(gap=127), 2**30 // 127
    assert heresy.string_distance("-" * longest, "", costs=costs) == 127 * longest
    with pytest.raises(ValueError, match="too long"):
        heresy.string_distance("-" * (longest + 1), "", costs=costs)


@pytest.mark.parametrize(
    "call",
    [
        heresy.pdist,
        heresy.linkage,
        heresy.classify,
        compat.layerClassification,
        lambda values: heresy.cdist(values, values),
        lambda values: heresy.linkage(np.broadcast_to(1.0, 10_000 * 9_999 // 2)),
        lambda values: compat.iterateClassification((["a"], values)),
        compat.find_min,
    ],
)
def test_what_cannot_fit_is_refused(call, strings, monkeypatch):
    monkeypatch.setattr(limits, "available_memory", lambda: 100e6)
    with pytest.raises(MemoryError, match=r"needs \d\.\d\d GB .* only 0.10 GB is available; \w+"):
        call(strings(10_000, 20))


def test_the_real_memory_is_what_counts():
    with pytest.raises(MemoryError, match=r"pdist of 2,000,000 values needs .* heresy.detect"):
        heresy.pdist(["a"] * 2_000_000)


def test_a_container_limit_counts(tmp_path, monkeypatch):
    (tmp_path / "none").write_text("max\n")
    (tmp_path / "some").write_text("1000\n")
    monkeypatch.setattr(limits, "CONTAINER_LIMITS", sorted(tmp_path.iterdir()))
    assert limits.available_memory() == 1000


@pytest.mark.skipif(sys.platform == "win32", reason="needs setitimer")
@pytest.mark.parametrize("job", ["cdist", "threads", "merge", "refine"])
def test_long_calls_hear_signals(job, strings):
    """A call deaf to signals would run the handler once, at its end."""
    values, distances = strings(3000, 120), np.ones(5000 * 4999 // 2, np.int32)
    call = {
        "cdist": lambda: heresy.cdist(values, values),
        "threads": lambda: heresy.cdist(values, values, workers=2),
        "merge": lambda: _core.merge_items(distances, np.ones(5000), "average"),
        "refine": lambda: heresy.refine(([""], values)),
    }[job]
    heard = []

    def interrupt_the_fourth_time(*_):
        heard.append(True)
        if len(heard) == 4:
            raise KeyboardInterrupt

    previous = signal.signal(signal.SIGALRM, interrupt_the_fourth_time)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
            call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
