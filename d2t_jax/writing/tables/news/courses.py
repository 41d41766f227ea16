"""A figure's course over time, and the words for its shape."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from d2t_jax.data.numerals import NUMBER_WORDS
from d2t_jax.facts import grammar
from d2t_jax.writing.tables.measures import Measure, Op, percentage

_TURN = 0.2  # A peak is a turning point if it tops both ends by this share of the course's range.
_SECOND_TURN = 0.35
_RESTLESS = 5  # A course that travels so many times its own range has no one turning point.
_MOST_GROWTH = 3  # A greater rise is not told in percent.
_MOST_MULTIPLE = 500  # A greater one says only that the first figure was next to nothing.
_NOISE = 2.5  # In a long course, a turning point also stands out by so many usual steps.
_FLAT = 0.02
_STEADY = 0.75  # The correlation with time from which even such a course is a trend.


@dataclass(frozen=True)
class Course:
    """A measure's figure in each of some periods, in order.

    Attributes:
        label: Gives a period's name from its key.
        step: What each period is, such as "year", if none is skipped.
    """

    measure: Measure
    op: Op
    keys: Sequence[int]
    figures: np.ndarray
    label: Callable[[int], str]
    step: str = ""

    def value(self, at: int) -> str:
        return self.measure.written(float(self.figures[at]), self.op)

    def period(self, at: int) -> str:
        return self.label(self.keys[at])

    def point(self, at: int) -> str:
        """Returns "430 in 2002"."""
        return f"{self.value(at)} {grammar.when(self.period(at))}"

    @property
    def change(self) -> float:
        return float(self.figures[-1] - self.figures[0])

    @property
    def is_restless(self) -> bool:
        """Whether it goes up and down so much that its first and last figures say little."""
        if np.abs(np.diff(self.figures)).sum() <= _RESTLESS * np.ptp(self.figures):
            return False
        drift = np.corrcoef(np.arange(len(self.figures)), self.figures)[0, 1]
        return bool(drift * np.sign(self.change) < _STEADY)

    @property
    def is_flat(self) -> bool:
        """Whether an amount hardly moved, for its size."""
        return self.measure.has_a_true_zero and np.ptp(self.figures) < _FLAT * self.figures.max()

    @property
    def turns(self) -> list[int]:
        """The places of its peak and of its low, in order, as far as they stand out."""
        figures, ends = self.figures, self.figures[[0, -1]]
        heights = {
            int(figures.argmax()): figures.max() - ends.max(),
            int(figures.argmin()): ends.min() - figures.min(),
        }
        ranked = sorted(heights, key=lambda at: -heights[at])
        noise = _NOISE * np.median(np.abs(np.diff(figures))) if len(figures) > 12 else 0
        bounds = (max(noise, share * np.ptp(figures)) for share in (_TURN, _SECOND_TURN))
        return sorted(at for at, x in zip(ranked, bounds, strict=False) if heights[at] >= x > 0)

    def facts(self, name: str) -> tuple[str, ...]:
        """Returns its ends and its extremes in plain words. `name` is what the figure is called."""
        places = {0: "first", len(self.keys) - 1: "last"}
        extremes = {int(self.figures.argmax()): "highest", int(self.figures.argmin()): "lowest"}
        for at in extremes if self.is_restless else self.turns:
            places[at] = extremes[at]
        return tuple(f"{places[at]} {name}: {self.point(at)}" for at in sorted(places))

    def predicates(self, *, in_full: bool) -> list[str]:
        """Returns ways to say what it did, the best first: "rose from 5 in 2001 to 9 in 2004"."""
        was = grammar.be(is_plural=self.measure.is_plural, is_past=True)
        is_level = self.value(0) == self.value(-1) and not self.turns
        if is_level or (self.is_flat and len(self.keys) > 2):
            return [f"{was} {self.point(-1)}, compared with {self.point(0)}"]
        if self.is_restless:
            peak, low = int(self.figures.argmax()), int(self.figures.argmin())
            highest, lowest = (
                f"{grammar.when(self.period(at))}, at {self.value(at)}" for at in (peak, low)
            )
            if self._is_tied(peak):
                return []
            both = [] if self._is_tied(low) else [f"{was} highest {highest}, and lowest {lowest}"]
            return [*both, f"peaked at {self.point(peak)}"]
        if turns := self.turns:
            return [self._by_turns(turns, names_them=True), self._by_turns(turns, names_them=False)]
        verb = "rose" if self.change > 0 else "fell"
        plain = f"from {self.point(0)} to {self.point(-1)}"
        found = [f"{verb} {plain}"]
        first, last = self.figures[[0, -1]].tolist()
        has_a_ratio = self.measure.has_a_true_zero and min(first, last) > 0
        if has_a_ratio and 0.005 < abs(self.change) / first < _MOST_GROWTH:
            found.insert(0, f"{verb} {percentage(abs(self.change), first)}, {plain}")
        multiple = ""
        if has_a_ratio and 1 + _MOST_GROWTH <= last / first < _MOST_MULTIPLE:
            times = f"{last / first:.{0 if last > 10 * first else 1}f}".removesuffix(".0")
            is_small = times.isdecimal() and int(times) <= 10
            fold = f"{NUMBER_WORDS[int(times)]}fold" if is_small else f"{times}-fold"
            multiple = f", {grammar.with_article(fold)} increase"
            found.insert(0, f"{verb} {plain}{multiple}")
        is_unbroken = bool((np.diff(self.figures) * self.change > 0).all())
        if in_full and self.step and len(self.keys) > 3 and is_unbroken:
            found[:0] = (f"{verb} every {self.step}, {plain}{x}" for x in (multiple, ""))
        return found

    def _is_tied(self, at: int) -> bool:
        return int((self.figures == self.figures[at]).sum()) > 1

    def _by_turns(self, turns: Sequence[int], *, names_them: bool) -> str:
        legs, earlier = [], 0
        for at in (*turns, len(self.keys) - 1):
            rises = self.figures[at] > self.figures[earlier]
            start = f" from {self.point(0)}" if earlier == 0 else ""
            extreme = ""
            if names_them and at in turns:
                extreme = "a peak of " if rises else "a low of "
            legs.append(f"{'rose' if rises else 'fell'}{start} to {extreme}{self.point(at)}")
            earlier = at
        return f"{', '.join(legs[:-1])}, then {legs[-1]}"
