"""The `heresy` command. Data flows: readers → urls → baseline → scan → reports."""

from heresy.cli.commands import main

__all__ = ["main"]
