"""Each kind of claim is supported when it is true, and contradicted when it is made false."""

import pytest

import d2t_jax
from tests.checking.tables.conftest import MADE_UP, basis_of, contradicted, verdicts
from tests.writing.tables.conftest import POWER, SHOP

CLINICS, MUSEUMS, REPAIRS = "clinics.csv", "museum.csv", "repairs.csv"
FIRMS = """Firm,Sales 2023,Sales 2024,Net profit ($m),Headcount change
Alder,120,150,14.2,45
Birch,80,60,-3.2,-33
Cedar,40,80,1.5,-2
"""
GROWTH = "product,growth\nLamp,-3.5%\nDesk,4%\nChair,12%\n"
WEATHER = """date,temp_max,temp_min
2014-07-03,21.7,-2.5
2014-07-04,23.9,-7.1
2014-07-05,28.9,0.5
"""
BILLS = "total_bill,tip,day\n16.99,1.01,Sun\n10.34,1.66,Sun\n21.01,3.50,Sat\n23.68,3.31,Sat\n"

# A table, a true sentence, the words that then replace some of its words, and what is right.
CELLS = [
    (SHOP, "Cedar Candle sold 420 units.", "420", "135", "420"),
    (SHOP, "Cedar Candle sold 420 units.", "420", "6,090", "420"),
    (SHOP, "Dot Notebook is in the South region.", "South", "North", "South"),
    (SHOP, "Copper Kettle sold eighty-eight units.", "-eight", "-six", "88"),
    (SHOP, "Wool Throw earned $1.2 million.", "1.2", "1.3", "1,209,880 USD"),
    (SHOP, "Copper Kettle earned nearly $7,000.", "nearly", "over", "6,952 USD"),
    (SHOP, "Copper Kettle weighs 1.6 kg.", "kg", "lb", "1.6 kg"),
    (SHOP, "Copper Kettle weighs 1,600 grams.", "1,600", "160", "1.6 kg"),
    (SHOP, "Linen Apron was launched on 2 March 2022.", "2 M", "3 M", "March 2, 2022"),
    (SHOP, "Linen Apron is not in stock.", "is not", "is", "no"),
    (SHOP, "Linen Apron is out of stock.", "out of", "in", "no"),
    (SHOP, "Cedar Candle sold 420 units. It weighs 0.4 kg.", "0.4", "0.3", "0.4 kg"),
    (SHOP, "Weighing 2.1 kg, Wool Throw is in the North.", "2.1", "1.2", "2.1 kg"),
    (FIRMS, "Birch posted a loss of $3.2 million.", "loss", "profit", "-$3.2 million"),
    (FIRMS, "Birch is in the red.", "red", "black", "-$3.2 million"),
    (GROWTH, "Chair grew 12%.", "grew", "declined", "12%"),
    (WEATHER, "On July 4, 2014 the temp_max was 23.9.", "23.9", "28.9", "23.9"),
    (WEATHER, "On July 4, 2014 the minimum temperature was **-7.1**.", "-7", "7", "-7.1"),
]
AMOUNTS = [
    (SHOP, "Cedar Candle earned 14.50 USD per unit.", "14.50", "16.50", "14.5 USD"),
    (SHOP, "In total, 1,707 units were sold.", "1,707", "1,770", "1,707"),
    (SHOP, "The South region averaged 547.5 units.", "547.5", "574.5", "548"),
    (SHOP, "Wool Throw and Linen Apron sold 104 and 135 units, respectively.", "104", "140", "104"),
    (POWER, "Total generation in 2002 was 1,000.", "1,000", "1,100", "1,000"),
    (CLINICS, "The median wait is 23.5 minutes.", "23.5", "22.6", "23.5 minutes"),
    (CLINICS, "Westmoor accounts for 44% of doctors.", "44", "54", "44.4%"),
    (MUSEUMS, "Maritime averaged 59,000 visitors a year.", "59", "69", "59,000"),
    (
        BILLS,
        "We served four parties, taking $72.02 in bills and $9.48 in tips.",
        "9.",
        "8.",
        "9.48",
    ),
]
COUNTS = [
    (SHOP, "Three products are in the North region.", "Three", "Two", "3"),
    (SHOP, "Two products sold more than 400 units.", "Two", "Four", "2"),
    (SHOP, "Four products cleared the 100-unit mark.", "Four", "Two", "4"),
    (SHOP, "The shop's five products are spread over two regions.", "two", "four", "2"),
    (
        CLINICS,
        "Two clinics have a weekend service but a wait of over 20 minutes.",
        "Two",
        "Six",
        "2",
    ),
    (CLINICS, "Half the clinics have a weekend service.", "Half", "Two thirds of", "0.5"),
    (FIRMS, "Headcount shrank at two firms.", "two", "three", "2"),
]
QUANTIFIERS = [
    (CLINICS, "No clinic in Southgate has fewer than six doctors.", "six", "seven", "6"),
    (CLINICS, "Not every clinic in Westmoor has a weekend service.", "Not every", "Every", "no"),
    (CLINICS, "Castle Hill is the only clinic with over ten doctors.", "ten", "eight", "Glenside"),
    (REPAIRS, "None of Jonas's tickets was under warranty.", "Jonas", "Mira", "yes"),
    (MUSEUMS, "Textile never had fewer than 20,000 visitors.", "20,", "25,", "22,000"),
]
EXTREMES = [
    (SHOP, "Wool Throw is the heaviest product.", "heaviest", "lightest", "Linen Apron"),
    (SHOP, "Cedar Candle sold the second most units.", "second", "third", "2"),
    (SHOP, "By revenue, Copper Kettle ranked second.", "second", "third", "2"),
    (
        CLINICS,
        "Castle Hill has the most doctors, followed by Glenside.",
        "Glenside",
        "Ashgrove",
        "3",
    ),
    (CLINICS, "Satisfaction ranges from 68% to 95%.", "68", "72", "68%"),
    (CLINICS, "Apart from Castle Hill, Glenside has the most patients.", "most", "fewest", "Dove"),
    (MUSEUMS, "Maritime's visitors peaked in 2022.", "2022", "2023", "2022"),
    (REPAIRS, "March had the most tickets.", "March", "January", "March"),
]
COMPARISONS = [
    (CLINICS, "Ashgrove is three doctors ahead of Brook Lane.", "three", "two", "3"),
    (CLINICS, "Ashgrove's wait (18) is lower than Fairview's (27).", "18", "16", "18 minutes"),
    (SHOP, "Cedar Candle sold more units than Linen Apron.", "more", "fewer", "420 to 135"),
    (SHOP, "Cedar Candle sold 285 more units than Linen Apron.", "285", "258", "285"),
    (CLINICS, "Ashgrove has twice as many patients as Holloway.", "twice", "five times", "2"),
    (CLINICS, "Elm Park opened after Castle Hill.", "after", "before", "1989 to 1978"),
    (CLINICS, "Holloway's wait is above the average.", "above", "below", "35 minutes to 22.6"),
    (POWER, "Wind generation rose between 2001 and 2002.", "rose", "fell", "300 to 100"),
    (POWER, "Coal generation fell from 900 in 2001 to 700 in 2002.", "700", "300", "700"),
    (MUSEUMS, "Maritime's income rose every year.", "income", "visitors", "-3,000"),
    (MUSEUMS, "Textile overtook Maritime in visitors in 2023.", "2023", "2022", "48,000 to 72,000"),
    (FIRMS, "Cedar doubled its sales.", "Cedar", "Alder", "1.25"),
    ("quarters.csv", "South's sales grew 37.5% between Q1 and Q4.", "37.5", "25", "37.5%"),
]
CASES = [*CELLS, *AMOUNTS, *COUNTS, *QUANTIFIERS, *EXTREMES, *COMPARISONS]


@pytest.mark.parametrize(("table", "text", "old", "new", "right"), CASES, ids=[x[1] for x in CASES])
def test_each_kind_of_claim(table, text, old, new, right):
    assert verdicts(table, text) == {"supported"}
    ((_, correct),) = contradicted(table, text.replace(old, new))
    assert right in correct


@pytest.mark.parametrize(
    ("table", "text", "marked", "reason"),
    [
        (POWER, "Coal had a net generation of 900 kWh in 2001.", "900 kWh", "absent"),
        (POWER, "In 2001, Coal was run by Ada Quill.", "Ada Quill", "absent"),
        (POWER, "Coal's generation was 123 in 1999.", "123", "absent"),
        (POWER, "Coal had a total generation of 123 since 1990.", "123", "absent"),
        (POWER, "Coal, excluding imports, had 5.", "excluding imports", "unread"),
        (SHOP, "Cedar Candle had sold 300 units.", "300", "unread"),
    ],
)
def test_what_the_table_cannot_settle_is_unsupported(table, text, marked, reason):
    claims = basis_of(table).check(text).claims
    assert (marked, reason) in [(x.text, x.reason) for x in claims]
    assert not contradicted(table, text)


@pytest.mark.parametrize("text", ["The Mill is cheap.", "The Mill is highly rated."])
def test_a_cell_in_other_words_is_not_contradicted(text):
    table = "name,price range,rating\nThe Mill,less than £20,5 out of 5\nThe Oak,high,low\n"
    assert verdicts(table, text) == {"unsupported"}


@pytest.mark.parametrize(
    "text",
    ["Castle Hill had the most doctors of 2024.", "Eastfield clinics have 54 doctors in total."],
)
def test_the_words_of_a_title_are_not_taken_for_figures_or_filters(text):
    tables = d2t_jax.read(MADE_UP / CLINICS, title="Eastfield and its neighbours, 2024")
    (claims,) = d2t_jax.check(tables, [text])
    assert claims and "contradicted" not in {claim.verdict for claim in claims}


def test_a_figure_is_corrected_only_under_its_own_header():
    basis = basis_of(SHOP)
    fixed = basis.fix(basis.check("Cedar Candle sold 430 units. Wool Throw is 3 kg."))
    assert fixed.text == "Cedar Candle sold 420 units. Wool Throw is 3 kg."
    assert [x.verdict for x in fixed.claims] == ["supported", "contradicted"]
