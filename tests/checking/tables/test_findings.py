"""The constructions of a short report are supported when true, and never when made false."""

import pytest

from tests.checking.tables.conftest import verdicts

MUSEUMS = "museum.csv"
PLOTS = """plot,soil,rainfall,height,fenced
Ash,clay,10,2,yes
Beech,clay,20,4,yes
Cedar,clay,30,9,no
Dove,sand,40,10,no
Elm,sand,50,12,yes
Fir,loam,60,23,no
"""
PEOPLE = "first_name,last_name,age\nAnn,Ash,20\nBob,Beech,87\nCal,Cole,30\n"
LOG = "year,items,amount\n2020,2,5\n2020,1,7\n2021,2,9\n2021,1,9\n"
DAYS = "date,sales\n2020-03-01,5\n2020-09-01,5\n2021-03-01,9\n2021-09-01,6\n"

# A table, a true sentence, some of its words, and the words that make it false.
CASES = [
    (
        PLOTS,
        "Height tends to rise with rainfall: it averages 15 for plots with rainfall above 30.",
        "rise",
        "fall",
    ),
    (PLOTS, "The average height rises with rainfall.", "rises", "falls"),
    ("month,dust\n5,1\n5,3\n6,8\n6,9\n", "The average dust is 2 in May.", "May", "June"),
    (PLOTS, "The average height is 2 where the rainfall is 10.", "is 2", "is 4"),
    (PLOTS, "Fir has the highest height. Ash has the lowest, at 2.", "Ash", "Elm"),
    (PLOTS, "Fir has the highest height. The average is 10.", "10", "35"),
    (PEOPLE, "Bob Beech is the oldest.", "Bob Beech", "Ann Ash"),
    (LOG, "The average amount rose from 6 in 2020 to 9 in 2021.", "6", "5"),
    (LOG, "The average amount is 7 for orders with 2 items.", "7", "8"),
    (PLOTS, "Fir has the highest height, at 23, against a median of 9.5.", "9.5", "23"),
    (PLOTS, "The average height differs by soil: it is highest for loam, at 23.", "loam", "clay"),
    (PLOTS, "The average height is highest for loam, and lowest for clay, at 5.", "clay", "sand"),
    (PLOTS, "The most common soil is clay, with 50% of the six plots.", "six", "three"),
    (PLOTS, "The average height is 15 for plots with rainfall above 30.", "15", "10"),
    (
        PLOTS,
        "Plots with rainfall above 30 have a higher average height than the rest.",
        "highe",
        "lowe",
    ),
    (PLOTS, "The average height is 6 for fenced plots, against 14 for the rest.", "14", "10"),
    (
        PLOTS,
        "The average height is 15 for plots with rainfall above 30, compared with 5 for those with "
        "rainfall of 30 or less.",
        "with 5",
        "with 15",
    ),
    (PLOTS, "By soil, 67% of clay is fenced, compared with 50% of sand.", "67", "33"),
    (
        MUSEUMS,
        "Maritime's visitors rose from 40,000 in 2020 to a peak of 72,000 in 2022.",
        "72,000 in 2022",
        "55,000 in 2021",
    ),
    (
        MUSEUMS,
        "Railway's visitors fell from 61,000 in 2020 to a low of 45,000 in 2023.",
        "45,000 in 2023",
        "52,000 in 2022",
    ),
    (
        MUSEUMS,
        "Maritime's visitors rose every year, from 40,000 in 2020 to 72,000 in 2022.",
        "72,000 in 2022",
        "69,000 in 2023",
    ),
    (MUSEUMS, "Textile had the largest rise in visitors from 2020 to 2023.", "Textile", "Maritime"),
    (DAYS, "Annual sales rose from 10 in 2020 to 15 in 2021.", "Annual", "Monthly"),
]


@pytest.mark.parametrize(("table", "text", "old", "new"), CASES, ids=[x[1] for x in CASES])
def test_a_finding_is_supported_only_when_it_is_true(table, text, old, new):
    assert verdicts(table, text) == {"supported"}
    assert verdicts(table, text.replace(old, new)) != {"supported"}
