"""heresy finds the strings that do not belong."""

from heresy._census import Census

__all__ = ["Census"]
