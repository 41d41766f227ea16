"""Which rows stand out: the leaders and their share, an outlier, and what is typical."""

from collections.abc import Iterator, Sequence

import numpy as np

from d2t_jax.facts import english, grammar
from d2t_jax.writing.tables import names
from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.layout import STATES, Layout, spelled
from d2t_jax.writing.tables.measures import Measure, Op, percentage

_MOST_TIED = 3  # More holders of an extreme than this are not named.
_FAR_OUT = 3  # Tukey's bound for an outlier, in interquartile ranges above the third quartile.
_FEWEST_FOR_OUTLIERS = 20
_MANY_ROWS = 14
_ADJECTIVES = {
    "age": ("oldest", "youngest"),
    "depth": ("deepest", "shallowest"),
    "height": ("tallest", "shortest"),
    "length": ("longest", "shortest"),
    "weight": ("heaviest", "lightest"),
}


def leaders(layout: Layout, measure: Measure, *, in_full: bool) -> Iterator[Finding]:
    """Yields who has the most of a measure and who the least. `in_full` adds the runners-up."""
    rows = np.flatnonzero(layout.rows & measure.filled)
    if not len(rows):
        return
    numbers = measure.numbers[rows]
    top, bottom = (_holders(layout, rows[numbers == x]) for x in (numbers.max(), numbers.min()))
    if not top:
        return
    if len(rows) == 1:
        yield _lone_value(layout, measure, top[0], float(numbers[0]))
    elif in_full:
        yield _leader(layout, measure, rows, top)
        yield from _rest(layout, measure, numbers, bottom)
    else:
        yield _both_ends(layout, measure, numbers, top, bottom)


def _holders(layout: Layout, rows: np.ndarray) -> list[str]:
    """Returns the names of the rows that hold an extreme, if they are few and all have one."""
    if len(rows) > _MOST_TIED or not layout.labels:
        return []
    found = [layout.name(row) for row in rows.tolist()]
    are_hard_to_list = len(found) > 1 and any("," in name for name in found)
    return list(dict.fromkeys(found)) if all(found) and not are_hard_to_list else []


def _has(layout: Layout, holders: Sequence[str]) -> str:
    if len(holders) == 1:
        return f"{holders[0]} {layout.have(is_plural=names.is_plural_name(holders[0]))}"
    return f"{grammar.listed(holders)} {layout.be(is_plural=True)} tied for"


def _is(layout: Layout, holder: str) -> str:
    return f"{holder} {layout.be(is_plural=names.is_plural_name(holder))}"


def _held(measure: Measure, number: float, holders: Sequence[str]) -> str:
    value = measure.written(number)
    return f"{value} each" if len(holders) > 1 else value


def _leads(layout: Layout, measure: Measure, holders: Sequence[str]) -> str:
    """Returns "Dune has the highest rating", or "Ada is the oldest"."""
    if measure.noun in _ADJECTIVES and len(holders) == 1:
        return f"{_is(layout, holders[0])} the {_ADJECTIVES[measure.noun][0]}"
    if measure.thing and len(holders) == 1:
        return f"{_ranks(layout, holders[0])} highest for {measure.thing}"
    return f"{_has(layout, holders)} {measure.most()}"


def _ranks(layout: Layout, holder: str) -> str:
    if layout.is_past:
        return f"{holder} ranked"
    return f"{holder} {'rank' if names.is_plural_name(holder) else 'ranks'}"


def _trails(layout: Layout, measure: Measure, holders: Sequence[str]) -> str:
    if measure.noun in _ADJECTIVES and len(holders) == 1:
        return f"{_is(layout, holders[0])} {_least(measure)}"
    if measure.thing and len(holders) == 1:
        return f"{_ranks(layout, holders[0])} lowest for {measure.thing}"
    return f"{_has(layout, holders)} {measure.least()} {measure.counted or measure.noun}"


def _least(measure: Measure) -> str:
    if measure.thing:
        return "lowest"
    return f"the {_ADJECTIVES[measure.noun][1]}" if measure.noun in _ADJECTIVES else measure.least()


def _share(layout: Layout, measure: Measure, numbers: np.ndarray) -> str:
    """Returns the leader's share of the total, if it has one that is worth telling."""
    if not (layout.adds_up(measure) and measure.has_a_true_zero) or measure.is_a_total:
        return ""
    is_telling = len(numbers) > 2 and not _is_spread(numbers)
    return percentage(numbers.max(), numbers.sum()) if is_telling else ""


def _is_spread(numbers: np.ndarray) -> bool:
    """Returns whether many rows have like figures, as teams have wins. Their total is no news."""
    is_even = len(numbers) >= _MANY_ROWS and numbers.max() < 2 * numbers.mean()
    return bool(is_even or numbers.max() < 0.05 * numbers.sum())


def _lone_value(layout: Layout, measure: Measure, name: str, number: float) -> Finding:
    value, be = measure.written(number), layout.be(is_plural=measure.is_plural)
    return Finding(
        kind="leader",
        columns=(measure.at, *layout.labels),
        weight=0.8,
        facts=(f"{measure.noun} of {name}: {value}",),
        wordings=(layout.sentence(f"for {name}, the {measure.noun} {be} {value}"),),
    )


def _leader(layout: Layout, measure: Measure, rows: np.ndarray, top: Sequence[str]) -> Finding:
    numbers = measure.numbers[rows]
    value, leads = _held(measure, numbers.max(), top), _leads(layout, measure, top)
    facts = [f"highest {measure.noun}: {grammar.listed(top)}, {value}"]
    among = share = followed = ""
    has_all = len(rows) >= 0.8 * layout.size > 2 and layout.plural != "records"
    has_a_district = layout.plural == "states" and layout.size > STATES
    is_dated = layout.timeline or measure.schema.period or layout.opening
    is_open_ended = measure.noun.split()[-1] in english.WORDS["prepositions"]  # "Points for".
    if has_all and not (is_dated or measure.thing or has_a_district or is_open_ended):
        among = f" of the {spelled(layout.size)} {layout.plural}"
        facts.append(f"number of {layout.plural}: {layout.size:,}")
    if len(top) == 1 and (part := _share(layout, measure, numbers)):
        share = f", or {part} of the total"
        facts.append(f"share of {top[0]} in the {measure.named('total')}: {part}")
    if len(top) == 1 and (others := _runners_up(layout, measure, rows)):
        followed = ", followed by " + grammar.listed([f"{name} ({x})" for name, x in others])
        facts += [f"next highest {measure.noun}: {name}, {x}" for name, x in others]
    wordings = [
        f"{leads}{among}, at {value}{share}{followed}",
        f"{leads}, at {value}{share}{followed}",
        f"{leads}, at {value}{followed}",
        f"{leads}, at {value}",
        _highest_is(layout, measure, numbers, top),
    ]
    if share:  # This serves where the figure itself has been told.
        wordings.append(f"{leads}, with {part} of the total")
    return Finding(
        kind="leader",
        columns=(measure.at, *layout.labels),
        weight=1.0 if layout.has_named_rows else 0.4,
        facts=tuple(facts),
        wordings=tuple(map(layout.sentence, wordings)),
        holder=top[0],
    )


def _highest_is(layout: Layout, measure: Measure, numbers: np.ndarray, top: Sequence[str]) -> str:
    be = layout.be(is_plural=measure.is_plural)
    value = measure.written(numbers.max())
    return f"the highest {measure.noun} {be} {value}, for {grammar.listed(top)}"


def _runners_up(layout: Layout, measure: Measure, rows: np.ndarray) -> list[tuple[str, str]]:
    """Returns the second and third rows' names and values, as far as none ties or is the last."""
    count = min(4, len(rows))
    best = rows[np.argpartition(-measure.numbers[rows], count - 1)[:count]]
    best = best[np.argsort(-measure.numbers[best])]
    found: list[tuple[str, str]] = []
    for row, following in zip(best[1:].tolist(), best[2:].tolist(), strict=False):
        # Figures that round alike would seem to tie.
        told = [measure.written(measure.numbers[x]) for x in (best[len(found)], row)]
        is_tied = measure.numbers[row] == measure.numbers[following] or told[0] == told[1]
        if is_tied or not layout.name(row):
            break
        found.append((layout.name(row), measure.written(measure.numbers[row])))
    return found


def centre_of(layout: Layout, measure: Measure, numbers: np.ndarray) -> tuple[Op, float] | None:
    """Returns the total if there is one, and else the mean, or the median of a skewed column."""
    is_spread = layout.has_named_rows and _is_spread(numbers)
    if layout.is_about_totals(measure) and not (measure.is_a_total or is_spread):
        return "total", float(numbers.sum())
    if len(numbers) < 3:
        return None
    mean, median = float(numbers.mean()), float(np.median(numbers))
    is_skewed = abs(mean - median) > 0.25 * numbers.std() or mean > 2 * median > 0
    if measure.has_a_mean and not is_skewed:
        return "mean", mean
    return ("median", median) if len(numbers) > 4 and not measure.schema.doubt else None


def _rest(
    layout: Layout, measure: Measure, numbers: np.ndarray, bottom: Sequence[str]
) -> Iterator[Finding]:
    """Yields the other end of the column, with its total or its typical value."""
    lowest, facts, wordings = _held(measure, numbers.min(), bottom), [], []
    trails = f"{_trails(layout, measure, bottom)}, at {lowest}" if bottom else ""
    if bottom:
        facts.append(f"lowest {measure.noun}: {grammar.listed(bottom)}, {lowest}")
    if centre := centre_of(layout, measure, numbers):
        op, value = centre[0], measure.written(centre[1], centre[0])
        facts.append(f"{measure.named(op)}: {value}")
        overall = f"the {measure.named(op)} {layout.be(is_plural=measure.is_plural)} {value}"
        if bottom and op == "total" and not layout.opening:
            wordings.append(f"{trails}. {grammar.capitalised(overall)}")
        elif len(bottom) == 1 and op != "total":
            wordings.append(
                f"{trails}, against {'an average' if op == 'mean' else 'a median'} of {value}"
            )
        if op == "total":
            wordings.append(overall)
    if bottom:
        wordings.append(trails)
    if wordings:
        yield Finding(
            kind="typical",
            columns=(measure.at,),
            weight=0.7 if layout.has_named_rows else 0.35,
            facts=tuple(facts),
            wordings=tuple(map(layout.sentence, wordings)),
        )


def _both_ends(
    layout: Layout, measure: Measure, numbers: np.ndarray, top: Sequence[str], bottom: Sequence[str]
) -> Finding:
    """Returns the leader in one sentence, with its share, or the median, or else the last."""
    highest, lowest = _held(measure, numbers.max(), top), measure.written(numbers.min())
    opening = f"{_leads(layout, measure, top)}, at {highest}"
    facts, wordings = [f"highest {measure.noun}: {grammar.listed(top)}, {highest}"], []
    is_far_out = stands_out(numbers)
    if len(top) == 1 and (part := _share(layout, measure, numbers)):
        facts.append(f"share of {top[0]} in the {measure.named('total')}: {part}")
        wordings.append(f"{opening}, or {part} of the total")
    elif is_far_out:
        median = measure.written(float(np.median(numbers)), "median")
        facts.append(f"{measure.named('median')}: {median}")
        wordings.append(f"{opening}, against a median of {median}")
    elif len(top) == len(bottom) == 1:
        facts.append(f"lowest {measure.noun}: {bottom[0]}, {lowest}")
        wordings.append(f"{opening}, and {bottom[0]} {_least(measure)}, at {lowest}")
    wordings += [opening, _highest_is(layout, measure, numbers, top)]
    weight = 0.9 if is_far_out else 0.8
    return Finding(
        kind="leader",
        columns=(measure.at, *layout.labels),
        weight=weight if layout.has_named_rows else weight / 2,
        later_wordings=(layout.sentence(opening),),
        facts=tuple(facts),
        wordings=tuple(map(layout.sentence, wordings)),
        holder=top[0],
    )


def stands_out(numbers: np.ndarray) -> bool:
    """Returns whether the highest of some numbers is an outlier."""
    low, high = np.percentile(numbers, [25, 75])
    is_far = high > low and numbers.max() > high + _FAR_OUT * (high - low)
    return bool(is_far) and len(numbers) >= _FEWEST_FOR_OUTLIERS
