"""The judge against plain Python, on statements that no finder made."""

import operator
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.checking.judge import judge
from d2t_jax.checking.statements import Across, Arithmetic, Filter, Measure, Statement
from d2t_jax.checking.table_records import table_records
from d2t_jax.data.tables.grid import Grid
from d2t_jax.facts.table_facts import facts_of

REGIONS = ("North", "South", "East")
ROWS = st.lists(st.tuples(st.sampled_from(REGIONS), st.integers(-99, 99)), min_size=2, max_size=12)
AGGREGATES = {
    "total": sum,
    "mean": statistics.mean,
    "median": statistics.median,
    "max": max,
    "min": min,
    "count": len,
    "distinct": lambda values: len(set(values)),
}
ORDERS = {"=": operator.eq, "<": operator.lt, ">=": operator.ge, "!=": operator.ne}
YEARS = [("2020", "100"), ("2021", "80"), ("2022", "200")]


def records_of(rows, headers=("region", "profit")):
    return table_records(facts_of(Grid.of(headers, [list(map(str, row)) for row in rows])))


def verdict(records, figure, value=None, **fields):
    return judge(Statement("", figure, value=value, **fields), records).verdict


def expected(holds):
    return "supported" if holds else "contradicted"


@given(ROWS, st.sampled_from(sorted(AGGREGATES)))
def test_a_filtered_figure_equals_plain_arithmetic(rows, op):
    records, region = records_of(rows), rows[0][0]
    right = AGGREGATES[op]([profit for own, profit in rows if own == region])
    figure = Measure(op, "profit", (Filter("region", region),))
    assert verdict(records, figure, f"{right:.2f}") == "supported"
    assert verdict(records, figure, f"{right + 0.02:.2f}") == "contradicted"
    assert verdict(records, figure, f"{right:.2f}", negated=True) == "contradicted"


@given(ROWS, st.sampled_from(sorted(ORDERS)), st.integers(-99, 99))
def test_quantifiers_equal_all_and_any(rows, relation, bound):
    records, figure = records_of(rows), Measure("value", "profit")
    holds = [ORDERS[relation](profit, bound) for _, profit in rows]
    for quantifier, truth in (("all", all(holds)), ("some", any(holds)), ("none", not any(holds))):
        found = verdict(records, figure, str(bound), relation=relation, quantifier=quantifier)
        assert found == expected(truth)


@given(ROWS)
def test_each_group_that_ties_for_the_top_holds_it(rows):
    totals = {region: sum(x for own, x in rows if own == region) for region, _ in rows}
    records, over = records_of(rows), Measure("total", "profit", by="region")
    for region, total in totals.items():
        is_top = total == max(totals.values())
        assert verdict(records, Across("top", over), region) == expected(is_top)
        rank = 1 + sum(other > total for other in totals.values())
        assert verdict(records, Across("rank", over, region), str(rank)) == "supported"


@given(ROWS)
def test_a_total_cites_each_of_its_cells(rows):
    where = (Filter("region", rows[0][0]),)
    ruling = judge(Statement("", Measure("total", "profit", where), value="0"), records_of(rows))
    (cited,) = ruling.cited
    assert cited.rows.tolist() == [at for at, row in enumerate(rows) if row[0] == rows[0][0]]


@pytest.mark.parametrize(
    ("op", "right"),
    [
        ("difference", "-100"),
        ("gap", "100"),
        ("ratio", "0.5"),
        ("share", "50%"),
        ("change", "100%"),
    ],
)
def test_arithmetic(op, right):
    first, last = (Measure("value", "sales", (Filter("year", x),)) for x in ("2020", "2022"))
    records = records_of(YEARS, ("year", "sales"))
    assert verdict(records, Arithmetic(op, first, last), right) == "supported"
    assert verdict(records, Arithmetic(op, first, first), right) == "contradicted"


def test_a_series_that_once_fell_did_not_rise_at_every_step():
    steps = Across("step", Measure("total", "sales", by="year"))
    statement = Statement("", steps, ">", "0", quantifier="all")
    assert judge(statement, records_of(YEARS, ("year", "sales"))).correct == "2021: -20"


@pytest.mark.parametrize(
    ("relation", "value", "found"),
    [
        ("=", "5,200", "supported"),
        ("=", "5,240", "contradicted"),
        ("=", "5.2 thousand", "supported"),
        ("about", "5,000", "supported"),
        ("about", "5,600", "unsupported"),
        ("about", "7,000", "contradicted"),
        ("nearly", "5,300", "supported"),
        ("nearly", "4,800", "contradicted"),
        ("just over", "5,000", "supported"),
    ],
)
def test_rounded_and_hedged_numbers(relation, value, found):
    records = records_of([("North", 5213), ("South", 7)])
    assert verdict(records, Measure("max", "profit"), value, relation=relation) == found


@pytest.mark.parametrize(
    "figure",
    [
        Measure("total", "losses"),
        Measure("total", "profit", (Filter("region", "West"),)),
        Measure("total", "region"),
        Measure("total", "profit", table="players"),
        Arithmetic("ratio", Measure("max", "profit"), Measure("min", "profit")),
    ],
)
def test_what_the_data_cannot_settle_is_unsupported(figure):
    assert verdict(records_of([("North", 5), ("South", 0)]), figure, "5") == "unsupported"


def test_a_count_in_a_time_that_the_data_does_not_cover_is_not_zero():
    count = Measure("count", where=(Filter("year", "2019"),))
    assert verdict(records_of(YEARS, ("year", "sales")), count, "7") == "unsupported"


@pytest.mark.parametrize(
    ("value", "found"),
    [("30 ft", "unsupported"), ("32 ft", "contradicted"), ("98 ft", "unsupported")],
)
def test_a_unit_that_the_data_lacks(value, found):
    records = records_of([("North", 30), ("South", 7)], ("region", "height"))
    assert verdict(records, Measure("max", "height"), value) == found
