"""Says in plain words why a value is odd, and where."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from heresy._distance.kinds import NAMES
from heresy._judge import clues
from heresy._judge.judge import Judge
from heresy._report.display import as_text, percent, quoted
from heresy.patterns import Pattern

RARE_SHARE = 0.15  # of the accepted values; what more of them hold explains nothing
MAX_QUOTED = 20  # characters of a deviating span
CHARACTER_OF_WORD = re.compile(r"[0-9]+|.", re.DOTALL)  # a word has one "0" for each number


class Explanation(NamedTuple):
    reason: str
    span: tuple[int, int]


class Rarest(NamedTuple):
    """A symbol, step or run of a value, placed in characters."""

    holders: int
    kind: int | None  # None at the value's end
    length: int
    previous: int
    start: int
    end: int


def explain(judge: Judge, value: str | bytes, patterns: Sequence[Pattern]) -> Explanation:
    text = as_text(value)
    errors = "surrogatepass" if isinstance(value, str) else "surrogateescape"
    encoded = text.encode("utf-8", errors)
    symbol, step, run = (
        Rarest(holders, kind, length, *(len(encoded[:at].decode("utf-8", errors)) for at in places))
        for holders, kind, length, *places in clues.rarest_parts(judge, encoded)
    )
    accepted = clues.accepted_weight(judge)
    rare = max(1, RARE_SHARE * accepted)
    # The broadest fault wins, unless a narrower one is far rarer.
    rarest = min(rare, 4 * max(1, run.holders))
    if not text:
        fault = Explanation("it is empty", (0, 0))
    elif symbol.holders <= rarest:
        where = f"{show(text, symbol.start, symbol.end)} at {symbol.start}"
        reason = f"{where} {appears(symbol, accepted, text)}"
        fault = Explanation(reason, (symbol.start, symbol.end))
    elif near_miss := clues.near_miss(judge, encoded):
        return explain_slip(text, *near_miss)
    elif clues.is_overlong(judge, len(text)):
        fault = Explanation(f"it is {len(text):,} characters long", (0, len(text)))
    elif step.holders <= rarest:
        fault = explain_step(text, step, holders(step, accepted))
    elif run.holders <= rare and run.kind is not None:
        what = f"a run of {run.length:,}" if run.length > 1 else "a lone character"
        reason = f"{show(text, run.start, run.end)} at {run.start} is {what}"
        fault = Explanation(f"{reason}, as in {holders(run, accepted)}", (run.start, run.end))
    else:
        fault = Explanation("its parts are usual, but not in this order or number", (0, len(text)))
    return fault._replace(reason=fault.reason + expectation(patterns))


def explain_step(text: str, step: Rarest, among: str) -> Explanation:
    if step.kind is None:
        span = (step.previous, len(text))
        return Explanation(f"it ends with {show(text, *span)}, like {among}", span)
    if step.start == 0:
        return Explanation(f"it starts with {show(text, 0, step.end)}, like {among}", (0, step.end))
    before = show(text, step.previous, step.start)
    reason = f"{show(text, step.start, step.end)} at {step.start} follows {before}, as in {among}"
    return Explanation(reason, (step.start, step.end))


def explain_slip(text: str, word: str, place: int) -> Explanation:
    spans = [match.span() for match in CHARACTER_OF_WORD.finditer(text[:1024])]
    start, end = spans[min(place, len(spans) - 1)]
    word = word.replace("0", "#")  # any number
    skipped = max(0, min(place - MAX_QUOTED, len(word) - 2 * MAX_QUOTED))
    expected = quoted("…" * (skipped > 0) + word[skipped:], 2 * MAX_QUOTED + 1)
    reason = f"{show(text, start, end)} at {start} makes it a near miss of the common {expected}"
    return Explanation(reason, (start, end))


def show(text: str, start: int, end: int) -> str:
    return quoted(text[start : min(end, start + MAX_QUOTED + 1)], MAX_QUOTED)


def holders(part: Rarest, accepted: int) -> str:
    if part.holders == 0:
        return "no accepted value"
    return f"only {percent(part.holders / accepted)} of values".replace("only under", "under")


def appears(symbol: Rarest, accepted: int, text: str) -> str:
    """One mark speaks for itself, but a letter stands for all of its kind."""
    assert symbol.kind is not None
    shown = text[symbol.start]
    if shown.isascii() and shown.isprintable() and not shown.isalnum():
        return f"appears in {holders(symbol, accepted)}"
    return f"is of a kind ({NAMES[symbol.kind]}) found in {holders(symbol, accepted)}"


def expectation(patterns: Sequence[Pattern]) -> str:
    if not patterns:
        return ""
    first, *others = patterns
    expected = f"; {percent(first.share)} look like {first.text}"
    if others and first.share < 0.8:
        expected += f" and {percent(others[0].share)} like {others[0].text}"
    return expected
