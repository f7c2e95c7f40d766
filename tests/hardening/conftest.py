import multiprocessing
import os
import sys
from pathlib import Path

import pytest


@pytest.fixture
def capped():
    """Calls a function in a child process that has only so much more memory, and CPU time."""
    if sys.platform != "linux":
        pytest.skip("needs Linux's resource limits")
    import resource

    def limit_and_call(function, megabytes, seconds, results):
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        size = pages * os.sysconf("SC_PAGE_SIZE") + int(megabytes * 2**20)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_AS, (size, resource.RLIM_INFINITY))
        try:
            outcome = function(), None
        except Exception as error:
            outcome = None, error
        resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
        results.send(outcome)

    def capped(function, megabytes=500, seconds=10):
        context = multiprocessing.get_context("fork")
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=limit_and_call, args=(function, megabytes, seconds, sender))
        child.start()
        child.join()
        assert child.exitcode == 0, "it crashed, or ran out of time"
        result, error = receiver.recv()
        if error:
            raise error
        return result

    return capped
