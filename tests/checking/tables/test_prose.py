"""Figures are checked in the prose of a report, and its comments never lead to a wrong verdict."""

import pytest

from tests.checking.tables.conftest import basis_of, contradicted, verdicts

PHONES = """model,brand,price_usd,battery_mah,weight_g
Aria,Nuvo,400,4000,170
Pebble,Korda,250,3500,150
Slate,Korda,900,4800,200
Vero,Nuvo,450,5500,220
"""
DISTRICTS = """District,Region,Population,Area (km²)
Ashby,North,42000,60
Brill,North,18000,90
Corley,South,95000,50
Dunmore,South,30000,120
"""
SPENDING = """date,employee,category,amount_eur
2024-03-02,Mia Holt,Travel,600
2024-03-09,Raj Nair,Meals,80
2024-04-15,Raj Nair,Travel,900
2024-04-22,Mia Holt,Meals,120
"""
SALES = """order_id,region,product,units,revenue
A1,West,Lamp,10,500
A2,East,Chair,4,800
A3,West,Chair,7,1400
A4,East,Lamp,6,300
"""
FARMS = """year,farm,yield_tonnes
2021,Oakley,120
2022,Oakley,150
2023,Oakley,180
2021,Penrose,200
2022,Penrose,170
2023,Penrose,160
"""
TRAILS = "trail,park,length_km\nFox Loop,Larch,4\nTarn Way,Larch,10\nHigh Pass,Moor,18\n"

# A table, a true text, some of its words, and wrong ones for them.
READ = [
    (PHONES, "The average phone costs $500.", "500", "560"),
    (PHONES, "Pebble is the most affordable phone we tested.", "Pebble", "Aria"),
    (PHONES, "Vero comes with a 5,500 mAh battery.", "5,500", "5,300"),
    (PHONES, "Price: The average price is $500.", "500", "560"),
    (PHONES, "Portability: Pebble weighs 150 g.", "150", "160"),
    (DISTRICTS, "The South has 125,000 residents.", "125", "135"),
    (DISTRICTS, "Dunmore spans 120 km².", "120", "130"),
    (SPENDING, "Travel accounted for €1,500.", "1,500", "1,600"),
    (SPENDING, "Travel accounted for €1,500, while meals made up €200.", "200", "300"),
    (SPENDING, "Spending peaked in April at €1,020.", "1,020", "1,200"),
    (SALES, "Chairs generated $2,200.", "2,200", "2,400"),
    (SALES, "The business generated $3,000 in revenue from four orders.", "3,000", "3,400"),
    (SALES, "The West had the highest revenue, with $1,900 across two orders.", "1,9", "1,7"),
    (FARMS, "Oakley produced 450 tonnes over the three years.", "450", "480"),
    (FARMS, "Penrose, in contrast, saw its yield fall each year.", "fall", "rise"),
    (TRAILS, "Larch has two trails.", "two", "three"),
]
COMMENTED = [
    (PHONES, "The flagship Slate costs $900.", "900", "950"),
    (PHONES, "Slate costs $900, while Pebble trails at $250.", "250", "280"),
    (PHONES, "Slate costs $900. It is popular, weighing 200 g.", "200", "210"),
    (FARMS, "Oakley produced a record 180 tonnes in 2023.", "180", "190"),
    (FARMS, "Oakley's yield rose steadily from 120 in 2021 to 180 in 2023.", "180", "190"),
]
# Each of these may be true, and the table cannot settle it.
UNSETTLED = [
    (PHONES, "Forecast: Pebble costs $199."),
    (PHONES, "The flagship phones average $900."),
    (PHONES, "The popular Korda phones cost $250."),
    (PHONES, "Slate costs $900. It has a popular case, weighing 30 g."),
    (PHONES, "Slate costs $900. It is a bargain at $700."),
    (PHONES, "Slate costs $900. Its affordable sibling weighs 150 g."),
    (PHONES, "Slate costs $900. Its affordable option is popular, weighing 150 g."),
    (PHONES, "The plan for Slate costs $40."),
    (PHONES, "Slate has a capacity of 512 GB."),
    (PHONES, "Pebble trails Slate by $50 in sales."),
    (PHONES, "Slate is a powerhouse, with $2 million in sales."),
    (DISTRICTS, "A southern district has 30,000 residents."),
    (DISTRICTS, "Southern districts have 20,000 residents or more."),
    (DISTRICTS, "Corley has a campus with 4,000 residents."),
    (DISTRICTS, "The center of Corley has 9,000 residents."),
    (DISTRICTS, "Corley has a popular suburb, with 9,000 residents."),
    (DISTRICTS, "Corley's park spans 3 km²."),
    (SPENDING, "Mia Holt submitted a €600 claim."),
    (SPENDING, "Mia Holt submitted a claim for €600."),
    (SPENDING, "April was busy. Travel accounted for €900."),
    (DISTRICTS, "Corley has a popular village, with 9,000 residents."),
    (DISTRICTS, "Ashby is under pressure, with 900 residents leaving."),
    (DISTRICTS, "The North has 5,000 more residents."),
    (DISTRICTS, "The South's districts have about 60,000 residents each."),
    (PHONES, "Slate costs $900. The popular choice is a bargain, costing $300."),
    (PHONES, "Slate costs $900, and the affordable choice costs $250."),
    (PHONES, "Slate costs $900. Its cost trend is steady, at $5."),
    (PHONES, "Slate costs $900, while Pebble trails with 20 reviews."),
    (PHONES, "Slate incurred $40."),
    (PHONES, "Slate comes with a $40 case."),
    (PHONES, "Slate comes with a 30 g case."),
    (PHONES, "Slate comes with a laptop worth $400."),
    (SALES, "The West billed $500 for one order."),
    (SALES, "The West incurred $300."),
    (SALES, "The West spent $300."),
    (SALES, "The West paid $300."),
    (SALES, "The West had $300 in expenses."),
    (SALES, "The West issued $300 in claims."),
    (SALES, "Chairs are $200 each."),
    (SALES, "Chairs are $200."),
    (SALES, "Chairs cost $200."),
    (SALES, "Chairs sell for $200."),
    (SALES, "Lamps went for $50."),
    (SALES, "Chairs made a $300 profit."),
    (FARMS, "Oakley produced 180 tonnes."),
    (FARMS, "Oakley reached 180 tonnes over the three years."),
    (FARMS, "Oakley produced 180 tonnes in the last of the three years."),
]


@pytest.mark.parametrize(("table", "text", "right", "wrong"), READ)
def test_natural_wording_is_read(table, text, right, wrong):
    assert verdicts(table, text) == {"supported"}
    assert contradicted(table, text.replace(right, wrong))


@pytest.mark.parametrize(("table", "text", "right", "wrong"), COMMENTED)
def test_a_comment_is_marked_and_the_figure_beside_it_is_checked(table, text, right, wrong):
    assert verdicts(table, text) == {"supported", "unsupported"}
    assert any(wrong in words for words, _ in contradicted(table, text.replace(right, wrong)))


@pytest.mark.parametrize(("table", "text"), UNSETTLED)
def test_what_the_table_cannot_settle_is_only_marked(table, text):
    basis = basis_of(table)
    found = basis.check(text)
    assert found.counts["unsupported"] and not found.counts["contradicted"]
    assert not basis.fix(found).changes


def test_a_word_that_may_be_a_verb_is_a_noun_after_most():
    assert not contradicted(
        SPENDING + "2024-04-23,Mia Holt,Meals,10\n", "Mia Holt filed the most claims."
    )
