"""Claims that rest on many rows."""

import datetime
import random

import pytest

from d2t_jax.checking.statements import Filter, Measure, Statement

DAYS = [datetime.date(2021, 1, 1) + datetime.timedelta(n) for n in range(3 * 365)]
SKIES = random.Random(0).choices(["sun", "fog", "rain"], k=len(DAYS))
VISITS = "Date,Sky,Visits\n" + "".join(
    f"{day},{sky},2\n" for day, sky in zip(DAYS, SKIES, strict=True)
)
LIT_DAYS = 'all("td.lit").map((x) => x.parentNode.firstChild.textContent)'


def total(quote, value, *filters):
    return Statement(quote, Measure("total", "Visits", filters), value=str(value))


@pytest.mark.parametrize("size", [(1300, 800), (375, 667)])
def test_a_year_s_total_lights_its_rows_and_brings_them_into_view(size, report, browser):
    page = report(table_csv=VISITS, ours_md="In 2022, visits totalled 730.")
    browser.open(page, size=size).click(".claim", "730")
    assert browser.run(LIT_DAYS) == [str(day) for day in DAYS if day.year == 2022]
    assert browser.is_in_view("td.lit") and browser.is_in_view(".claim.chosen")
    assert browser.texts("#detail .rows") == ["365 rows:"]


def test_scattered_rows_and_their_claim_light_each_other(report, browser, finding):
    foggy = [str(day) for day, sky in zip(DAYS, SKIES, strict=True) if sky == "fog"]
    finding(total("many", 2 * len(foggy), Filter("Sky", "fog")))
    browser.open(report(table_csv=VISITS, ours_md="Fog drew many.")).click(".claim", "many")
    assert browser.run(LIT_DAYS) == foggy
    for sky, claims in (("fog", ["many"]), ("sun", [])):
        browser.click(f"tbody tr:nth-child({SKIES.index(sky, 500) + 1}) td:last-child")
        assert browser.texts(".claim.lit") == claims


def test_chosen_rows_and_parts_of_dates_light_their_own_cells(report, browser, finding):
    march = Filter("Date.month", "March")
    finding(Statement("31", Measure("count", where=(march,)), value="31"))
    browser.open(report("--rows=400-500", table_csv=VISITS, ours_md="March has 31 days."))
    browser.click(".claim.supported", "31")
    assert browser.texts("td.lit") == [f"2022-03-{day:02}" for day in range(1, 32)]


def test_a_wrong_total_marks_its_heading_and_not_each_cell(report, browser, finding):
    finding(total("9", 9))
    browser.open(report(table_csv=VISITS, ours_md="There were 9 visits."))
    assert browser.texts(".sheets .disputed") == ["Visits"]


def test_more_claims_cost_the_same_whatever_their_number_of_cells(report, finding):
    finding(
        total("one", 2, Filter("Date", "2021-01-01")),
        total("all", 2 * len(DAYS)),
        total("fog", 2 * SKIES.count("fog"), Filter("Sky", "fog")),
    )

    def cost_of_a_claim(quote):
        pages = [report(table_csv=VISITS, ours_md=f"See {quote}. " * count) for count in (2, 52)]
        return (pages[1].stat().st_size - pages[0].stat().st_size) / 50

    single = cost_of_a_claim("one")
    assert cost_of_a_claim("all") < 1.1 * single and cost_of_a_claim("fog") < 1.1 * single
