import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.facts.lexicon import Lexicon, gives_value


def table(*values, title="Bridges of Corvale"):
    cells = (Cell(value=v, row=0, column=i, column_headers=("Span",)) for i, v in enumerate(values))
    return Table(cells=tuple(cells), title=title)


@pytest.mark.parametrize(
    ("value", "text", "unsupported"),
    [
        ("3,468", "The bridge is 3468 m long.", []),
        ("3,468", "The bridge is 468 m long.", ["468"]),
        ("12.50", "It spans 12.5 m, not 12 m.", ["12"]),
        (
            "23",
            "The 23rd Bridge in Corvale is the third in Dunmere.",
            ["third", "Dunmere"],
        ),
        ("3", "It has three spans, and one of them fell.", []),
        ("-5", "It fell to -5 °C, not 5.", ["5"]),
        ("25", "It has twenty-five spans, not 25 million or forty.", ["million", "forty"]),
        ("1999–00", "It stood from 1999 to 2000.", []),
        ("05 Sept 1931", "On September 5, 1931, it opened. In October it shut.", ["October"]),
        ("1931-02-07", "It opened on 7 February 1931.", []),
        ("Dąbek", "Dbek Bridge is not Dąbek's.", ["Dbek"]),
        ("Ember", "Marl is crossed, as is The Ember.", ["Marl", "The"]),
        ("東京", "It is in 東京, not 京都.", ["京都"]),
    ],
)
def test_unsupported(value, text, unsupported):
    assert Lexicon(table(value)).unsupported(text) == unsupported


@given(st.lists(st.text(), min_size=1, max_size=4))
def test_a_tables_own_values_are_supported_and_given(values):
    given, text = table(*values), " | ".join(values)
    assert Lexicon(given).unsupported(text) == []
    assert all(gives_value(text, value) for value in values)


def test_a_value_is_given_by_most_of_its_words():
    values = ["Alder Bridge", "2", "7 May 1931", "12", "Ember Bridge", "1", "-"]
    text = "Alder Bridge is a well-known one, of two 120 m spans (1931)."
    assert [value for value in values if gives_value(text, value)] == values[:2]


def test_repeats_are_those_beyond_the_tables_own():
    lexicon = Lexicon(table("1931", "1931", "Ember"))
    assert lexicon.repeats("In 1931 the Ember had one in 1931.") == 0
    assert lexicon.repeats("In 1931 the Ember had the Ember Span, in 1931 and 1931.") == 2
