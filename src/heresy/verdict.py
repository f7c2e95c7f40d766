"""What `detect` returns."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from heresy._report.display import as_text, counted, percent, quoted

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from heresy._report.reasons import Explanation
    from heresy._values.column import Column
    from heresy.model import Model
    from heresy.patterns import Pattern

MAX_LISTED = 10


class Heretic:
    """A distinct value with its score, how often it occurs, and the `index` where it first does."""

    def __init__(self, model: Model, value: str | bytes, score: float, index: int = 0) -> None:
        self._model = model
        self.value = value
        self.score = score
        self.index = index
        self.count = 1

    @cached_property
    def _explanation(self) -> Explanation:
        from heresy._report.reasons import explain

        return explain(self._model._judge, self.value, self._model.patterns)

    @property
    def reason(self) -> str:
        """What deviates and what was expected. Safe to print."""
        return self._explanation.reason

    @property
    def span(self) -> tuple[int, int]:
        """Where the part that deviates starts and ends, in characters."""
        return self._explanation.span

    def __repr__(self) -> str:
        return f"<Heretic {quoted(as_text(self.value))} count={self.count} score={self.score:.2f}>"


class Verdict:
    """`scores` and `mask` are in the order of the values. A missing value's score is NaN."""

    def __init__(self, model: Model, column: Column, scores: NDArray[np.float64]) -> None:
        self._column = column
        self.model = model
        self.scores = scores
        self.mask: NDArray[np.bool_] = scores > model.cut

    @property
    def cut(self) -> float:
        """Heretics score above this."""
        return self.model.cut

    @property
    def patterns(self) -> tuple[Pattern, ...]:
        """The accepted formats, commonest first."""
        return self.model.patterns

    @cached_property
    def heretics(self) -> list[Heretic]:
        """The distinct odd values, worst first."""
        found: dict[str | bytes, Heretic] = {}
        indexes = self.mask.nonzero()[0]
        for index, score in zip(indexes.tolist(), self.scores[indexes].tolist(), strict=True):
            value = self._column[index]
            if value in found:
                found[value].count += 1
            else:
                found[value] = Heretic(self.model, value, score, index)
        return sorted(found.values(), key=lambda heretic: (-heretic.score, as_text(heretic.value)))

    def with_sensitivity(self, sensitivity: float) -> Verdict:
        """The same scores under another cut."""
        return Verdict(self.model.with_sensitivity(sensitivity), self._column, self.scores)

    def _headline(self) -> str:
        odd, missing = int(self.mask.sum()), int((self.scores != self.scores).sum())
        headline = f"{counted(odd, 'heretic') if odd else 'Nothing odd'} among "
        headline += counted(len(self.mask) - missing, "value")
        return f"{headline} ({missing:,} more missing)" if missing else headline

    def _formats(self) -> str:
        return ", ".join(f"{pattern.text} ({percent(pattern.share)})" for pattern in self.patterns)

    def _rows(self) -> list[tuple[str, str, str, str]]:
        rows = [
            (f"{each.score:.2f}", f"{each.count:,}×", quoted(as_text(each.value)), each.reason)
            for each in self.heretics[:MAX_LISTED]
        ]
        if len(self.heretics) > MAX_LISTED:
            rows.append(("", "", "…", f"and {len(self.heretics) - MAX_LISTED:,} more"))
        return rows

    def __repr__(self) -> str:
        rows = self._rows()
        count_width = max((len(row[1]) for row in rows), default=0)
        value_width = max((len(row[2]) for row in rows), default=0)
        lines = [self._headline()]
        if self.patterns:
            lines.append(f"Patterns: {self._formats()}")
        lines += [
            f"  {score:4}  {count:>{count_width}}  {value:{value_width}}  {reason}"
            for score, count, value, reason in rows
        ]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from html import escape

        def row(tag: str, cells: tuple[str, ...]) -> str:
            # Notebooks typeset what stands between dollar signs, except in <code>.
            style = 'style="text-align:left;white-space:pre-wrap"'
            return "".join(f"<{tag} {style}><code>{escape(c)}</code></{tag}>" for c in cells)

        page = f"<p><b>{self._headline()}</b><br><code>{escape(self._formats())}</code></p>"
        if self.heretics:
            rows = [row("th", ("score", "count", "value", "reason"))]
            rows += [row("td", cells) for cells in self._rows()]
            page += f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"
        return page
