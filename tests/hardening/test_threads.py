"""Other threads, and Ctrl-C."""

import contextlib
import gc
import random
import signal
import sys
import threading

import invented
import numpy as np
import pytest

import heresy
from heresy import compat

MODEL = heresy.fit(invented.column("codes", 100))


@pytest.mark.parametrize(
    "call",
    [
        heresy.detect,
        heresy.fit,
        lambda values: MODEL.detect(values, workers=2).heretics,
        lambda values: heresy.cdist(values, ["AB-12"]),
        heresy.classify,
        lambda values: compat.classesDistance(values, ["AB-12"]),
    ],
)
def test_a_list_that_another_thread_changes(call):
    """The strings are made afresh, so that one taken from the list is really freed."""
    values, done = [], threading.Event()

    def churn():
        rng = random.Random(0)
        while not done.is_set():
            values[:] = [f"{n}-é{n}" for n in range(rng.choice([1, 3000, 9000]))]
            del values[rng.randrange(len(values)) :]

    thread, interval, finished = threading.Thread(target=churn), sys.getswitchinterval(), 0
    sys.setswitchinterval(1e-5)
    thread.start()
    try:
        while finished < 50:
            with contextlib.suppress(RuntimeError, ValueError):  # changed size, or is empty
                call(values)
                finished += 1
    finally:
        done.set()
        thread.join()
        sys.setswitchinterval(interval)


@pytest.mark.skipif(sys.platform == "win32", reason="needs setitimer")
@pytest.mark.parametrize("job", ["cdist", "threads", "merge", "refine", "detect", "model"])
def test_long_calls_hear_signals(job):
    """A call deaf to signals would run the handler once, at its end."""
    values, distances = invented.column("sentences", 3000), np.ones(5000 * 4999 // 2, np.int32)
    call = {
        "cdist": lambda: heresy.cdist(values, values),
        "threads": lambda: heresy.cdist(values, values, workers=2),
        "merge": lambda: heresy.linkage(distances),
        "refine": lambda: heresy.refine(([""], values)),
        "detect": lambda: heresy.detect(values * 3000),
        "model": lambda: MODEL.detect(values * 300),
    }[job]
    heard = []

    def interrupt_the_fourth_time(*_):
        heard.append(True)
        if len(heard) == 4:
            raise KeyboardInterrupt

    previous = signal.signal(signal.SIGALRM, interrupt_the_fourth_time)
    gc.disable()  # Hypothesis has a callback there, which would swallow the interrupt
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
            call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
        gc.enable()
