import gc
import random
import subprocess
import sys
from collections import Counter
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from containers import CONTAINERS

from heresy import Census
from heresy._values.column import as_column

rng = random.Random(0)
WORDS = ["".join(rng.choices("abcé中😀 ", k=rng.randrange(30))) for _ in range(300)]
VALUES = rng.choices([*WORDS, "twelve bytes", "thirteen byte", "a\0b", "", None], k=5000)
PRESENT = [value for value in VALUES if value is not None]


def assert_reads_as(make, expected):
    """Both ways of reading give the expected texts, and indexing gives the values back."""
    present = [value for value in expected if value is not None]
    counts = Counter(value.encode() if isinstance(value, str) else value for value in present)
    column = as_column(make())
    gc.collect(0)
    for census in (Census(make()), Census(column)):
        assert census._sample().to_dict() == counts
        assert len(census) == len(column) == len(expected)
    found = [column[index] for index in range(len(column))]
    assert [value if isinstance(value, str | bytes) else None for value in found] == expected


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("values", [VALUES, PRESENT, [], [None], [""]], ids=range(5))
def test_containers(container, values):
    assert_reads_as(lambda: CONTAINERS[container](values), values)


@pytest.mark.parametrize("container", ["list", "iterator", "numpy object", "arrow", "polars enum"])
def test_values_longer_than_a_batch(container):
    values = ["a", "é" * 2_000_000, "b", None, "c" * 2_000_000, "d"]
    assert_reads_as(lambda: CONTAINERS[container](values), values)


@pytest.mark.parametrize("kind", [pa.binary(), pa.large_binary(), pa.binary_view(), pa.binary(13)])
def test_arrow_binary(kind):
    values = [b"\xff" * 13, None, b"\0" * 13]
    assert_reads_as(lambda: pa.array([b"x" * 13, *values], kind)[1:], values)


@pytest.mark.parametrize("codes", ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64"])
def test_arrow_dictionary_codes(codes):
    top = min(np.iinfo(codes).max, 40_000)
    words = pa.array(map(str, range(-1, top + 1)))[1:]
    array = pa.DictionaryArray.from_arrays(pa.array([top, None, 0], codes), words)
    assert_reads_as(lambda: array, [str(top), None, "0"])


def test_a_code_outside_its_dictionary_is_refused():
    with pytest.raises(ValueError, match="no entry 5"):
        Census(pa.DictionaryArray.from_arrays([0, 5], ["a"], safe=False))


def test_columns_of_the_null_type():
    assert_reads_as(lambda: pa.nulls(3), [None] * 3)
    assert_reads_as(lambda: pl.Series([None] * 3), [None] * 3)
    assert_reads_as(lambda: pd.Series([np.nan] * 3), [None] * 3)


def test_arrow_memory_is_shared_and_then_released():
    gc.collect()
    before = pa.total_allocated_bytes()
    array = pa.chunked_array([VALUES, VALUES])
    held = pa.total_allocated_bytes()
    column = as_column(array)
    del array
    assert pa.total_allocated_bytes() == pytest.approx(held, abs=2000)
    del column
    assert pa.total_allocated_bytes() == before


@pytest.mark.parametrize("dtype", ["<U40", ">U40", "S120"])
def test_numpy_padded_strings(dtype):
    values = [value.encode() for value in PRESENT] if dtype == "S120" else PRESENT
    array = np.array(values, dtype)
    assert_reads_as(lambda: array, values)
    assert_reads_as(lambda: array[::-3], values[::-3])
    unaligned = np.zeros(len(values), [("flag", "u1"), ("text", dtype)])["text"]
    unaligned[:] = array
    assert_reads_as(lambda: unaligned, values)


def test_every_code_point_is_encoded_as_python_does_without_growing_the_string():
    values = ["".join(map(chr, range(stop))) for stop in (0x100, 0x10000, 0x110000)]
    sizes = [sys.getsizeof(value) for value in values]
    expected = {value.encode("utf-8", "surrogatepass"): 1 for value in values}
    assert Census(values)._sample().to_dict() == expected
    assert [sys.getsizeof(value) for value in values] == sizes


def test_codes_at_the_edges_of_two_bytes_in_every_place():
    rng, codes = random.Random(0), "\0\x7f\u0800\uffff" + "\x80ж\u07ff" * 6
    values = ["".join(rng.choices(codes, k=rng.randrange(14))) for _ in range(5000)]
    assert Census(values)._sample().to_dict() == Counter(value.encode() for value in values)


def test_subclasses_of_str_and_bytes():
    assert Census([np.str_("a"), np.str_("é"), np.bytes_(b"a")]) == Census(["a", "é", "a"])


def test_the_ways_of_being_missing():
    missing = [None, float("nan"), np.float32("nan"), Decimal("nan"), pd.NA, pd.NaT, np.ma.masked]
    assert Census([*missing, "nan", ""]).missing == len(missing)


@pytest.mark.parametrize("container", [list, np.array, pd.Series, CONTAINERS["numpy object"]])
def test_a_column_ignores_later_changes(container):
    values = container(["a" * 5, "b" * 5])
    column = as_column(values)
    before = Census(column)
    values[0] = "z"
    assert column[0] == "aaaaa"
    assert Census(column) == before


def test_a_list_that_shrinks_while_it_is_read():
    class Saboteur:
        def __ne__(self, other):
            values.clear()
            return True

    values = [Saboteur(), *map(str, range(5000))]
    with pytest.raises(RuntimeError, match="shrank"):
        Census(as_column(values))


def test_references_are_given_back():
    value = "".join(["refer", "ence"])
    before = sys.getrefcount(value)
    for container in (list, tuple, iter, CONTAINERS["numpy object"]):
        Census(container([value] * 5000))
        Census(as_column(container([value] * 5000)))
    assert sys.getrefcount(value) == before


def test_an_index_outside_the_column():
    for index in (-1, 1):
        with pytest.raises(IndexError):
            as_column(["a"])[index]


@pytest.mark.parametrize("read", [Census, lambda values: Census(as_column(values))])
@pytest.mark.parametrize(
    ("values", "message"),
    [
        ("abc", r"single str; pass .* \[value\]"),
        (b"abc", "single bytes"),
        (7, "got int; pass a collection"),
        (np.float64(7), "got float64; pass a collection"),
        (None, "got NoneType"),
        ({"a": "b"}, r"got a dict; pass its \.keys"),
        (["a"] * 5000 + [7], "index 5000 is of type int; pass str or bytes"),
        (["a", 1.5], "index 1 is of type float"),
        ([["a"]], "index 0 is of type list"),
        ([np.array(["a", "b"])], "index 0 is of type ndarray"),
        (np.array(["a"] * 300 + [7], dtype=object), "index 300 is of type int"),
        (np.arange(3), "index 0 is of type int"),
        (np.array([["a"]]), r"shape \(1, 1\)"),
        (np.array("a"), r"shape \(\)"),
        (pd.Series([1]), "index 0 is of type int"),
        (pd.DataFrame({"a": ["b"]}), "whole DataFrame; pass one column"),
        (pl.DataFrame({"a": ["b"]}), "whole DataFrame"),
        (pl.LazyFrame({"a": ["b"]}), "whole LazyFrame"),
        (pa.table({"a": ["b"]}), "whole Table"),
        (pa.array([{"a": "b"}]), "pass one of its columns"),
        (pa.array([1]), "cast it to a string type"),
        (pa.array([1]).dictionary_encode(), "cast it to a string type"),
        (pl.Series([1.5]), "cast it to a string type"),
    ],
)
def test_what_is_not_a_column_of_strings(read, values, message):
    with pytest.raises(TypeError, match=message):
        read(values)


def test_pandas_works_without_pyarrow():
    script = """
import sys
class NoPyArrow:
    def find_spec(name, *_):
        if name == "pyarrow":
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, NoPyArrow)
import heresy, pandas
for dtype in (object, "string", "category", None):
    assert heresy.Census(pandas.Series(["a", None], dtype=dtype)) == heresy.Census(["a", None])
"""
    subprocess.run([sys.executable, "-c", script], check=True)
