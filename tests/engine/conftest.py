import random

import pytest

from heresy._distance import align
from heresy._system import simd


@pytest.fixture(scope="module", params=simd.AVAILABLE)
def backend(request):
    align.use_backend(request.param)
    yield
    align.use_backend(simd.BACKEND)


@pytest.fixture
def strings():
    """Makes random strings, the same in every run."""
    rng = random.Random(0)

    def make(count, longest, alphabet="aaaAA000-. éЯ中", shortest=0):
        lengths = [rng.randint(shortest, longest) for _ in range(count)]
        return ["".join(rng.choices(alphabet, k=length)) for length in lengths]

    return make
