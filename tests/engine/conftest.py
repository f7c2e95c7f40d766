import random

import pytest

from heresy import _align, _simd


@pytest.fixture(scope="module", params=_simd.AVAILABLE)
def backend(request):
    _align.use_backend(request.param)
    yield
    _align.use_backend(_simd.BACKEND)


@pytest.fixture
def strings():
    """Makes random strings, the same in every run."""
    rng = random.Random(0)

    def make(count, longest, alphabet="aaaAA000-. éЯ中", shortest=0):
        lengths = [rng.randint(shortest, longest) for _ in range(count)]
        return ["".join(rng.choices(alphabet, k=length)) for length in lengths]

    return make
