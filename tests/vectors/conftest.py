import numpy as np
import pytest

from heresy._system import simd
from heresy.vectors import _native


@pytest.fixture
def use_backend(monkeypatch):
    def use(name):
        monkeypatch.setattr(_native, "kernels", simd.load("heresy.vectors._vector_lanes", name))

    return use


@pytest.fixture(params=simd.AVAILABLE)
def backend(request, use_backend):
    use_backend(request.param)


@pytest.fixture(params=["pearson", "cosine", "euclidean", "tanimoto"])
def metric(request):
    return request.param


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def sparse_rows(rng):
    """Makes rows of which about half the entries are zero, so that they suit every metric."""

    def make(count, width):
        rows = rng.normal(size=(count, width)) * (rng.random((count, width)) < 0.5)
        rows[:, 0] = 1 + rng.random(count)
        return rows

    return make


@pytest.fixture(params=["blogdata.txt", "zebo.txt"])
def real_rows(request, shared):
    lines = (shared / "data" / "vectors" / request.param).read_text().splitlines()
    return np.array([line.split("\t")[1:] for line in lines[1:]], float)
