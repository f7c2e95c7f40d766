"""Tells what kind of container the values came in, without importing the library that made it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any


def open_source(values: Any, keep: bool) -> Iterator[object]:
    """An iterator over the values."""
    name = type(values).__name__
    if isinstance(values, str | bytes | bytearray):
        raise TypeError(f"got a single {name}; pass a collection of strings, such as [value]")
    if isinstance(values, Mapping):
        raise TypeError(f"got a {name}; pass its .keys(), its .values() or one of its columns")
    if not isinstance(values, Iterable):
        raise TypeError(f"got {name}; pass a collection of strings, such as a list")
    return iter(values)
