"""A writer words each column once. These writers are stand-ins that offer given phrases."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.data.tables.grid import selection_of
from d2t_jax.facts import grammar
from d2t_jax.facts.table_facts import facts_of
from d2t_jax.writing.tables import predicates
from d2t_jax.writing.tables.cell_phrases import filled
from d2t_jax.writing.tables.description import describe_by_phrases
from d2t_jax.writing.tables.phrasing import phrases_for, with_phrases

FILMS = """film,genre,director,release year,tickets sold,subtitled,address,coderre
The Salt Orchard,drama,Ines Varga,2011,1,yes,4 Mill Lane,7
Night Ferry,action,Tomas Okoye,1998,1310,no,9 Quay Street,8
Low Tide,drama,Mei Lund,2020,86,yes,2 Hill Road,9
"""
GOOD = {
    "genre": ["is a {value} film"],
    "director": ["was directed by {value}"],
    "release year": ["was released in {value}"],
    "tickets sold": ["sold {value} tickets"],
    "subtitled": ["is subtitled"],
}


def offering(phrases, asked=None):
    def write(briefs):
        pairs = [brief.pairs(brief.facts)[0] for brief in briefs]
        if asked is not None:
            asked.extend(label for label, _ in pairs)
        return [
            [filled(x, value) if "{value}" in x else x for x in phrases.get(label, ())]
            for label, value in pairs
        ]

    return write


def worded(tables, writer):
    facts = facts_of(selection_of(tables[0]).grid)
    found = phrases_for(facts, range(len(facts.columns)), writer)
    return facts, {at: own[0] for at, own in found.items() if own}


def test_one_phrase_serves_every_row_with_its_article_number_and_denial(read):
    rows = read(FILMS, columns=["film", *GOOD])
    written = describe_by_phrases(rows, with_phrases(*worded(rows, offering(GOOD))))
    assert [x.text for x in written[:2]] == [
        "The Salt Orchard is a drama film directed by Ines Varga and released in 2011. "
        "It sold 1 ticket and is subtitled.",
        "Night Ferry is an action film directed by Tomas Okoye and released in 1998. "
        "It sold 1,310 tickets and is not subtitled.",
    ]
    assert not any(x.plain for x in written)


def test_a_cell_with_no_phrase_is_still_told_and_marks_its_row(read):
    rows = read(FILMS)
    (first, *_) = describe_by_phrases(rows, with_phrases(*worded(rows, offering(GOOD))))
    assert first.plain and "4 Mill Lane" in first.text and '"coderre" value of 7' in first.text


@pytest.mark.parametrize(
    ("label", "phrase"),
    [
        ("address", "works at {value}"),
        ("director", "was written by {value}"),
        ("director", "was directed by {value} and Ada Quill"),
        ("director", "directed by {value} is"),
        ("tickets sold", "sold {value} tickets in 2019"),
        ("tickets sold", "sold more than {value} tickets"),
        ("tickets sold", "sold {value} million tickets"),
        ("tickets sold", "did not sell {value} tickets"),
        ("tickets sold", "sold {value} tickets and {value} more"),
        ("tickets sold", "sold tickets"),
        ("tickets sold", "was released in {value}"),
        ("tickets sold", "is {value}"),
        ("tickets sold", "sell {value} tickets"),
        ("release year", "was release in {value}"),
        ("release year", "is released in {value}"),
        ("tickets sold", "earned {value} tickets"),
        ("tickets sold", "was {value} tickets"),
        ("release year", "was a release in {value}"),
        ("genre", "is from {value} genre"),
        ("tickets sold", "has a tickets sold of {value}"),
        ("release year", "was released at {value}"),
        ("director", "is a director of {value}"),
        ("director", "has {value} as director"),
        ("genre", "is a {value} genre"),
        ("genre", "won a {value} award"),
        ("genre", "is her {value} film"),
        ("subtitled", "is not subtitled"),
    ],
)
def test_a_phrase_that_says_more_or_other_than_its_column_is_refused(read, label, phrase):
    assert worded(read(FILMS), offering({label: [phrase]}))[1] == {}


@pytest.mark.parametrize(
    ("offered", "kept"),
    [
        ("retires at {value}", None),
        ("lies at a retirement of {value}", None),
        ("has {value} retirement", None),
        ("has an retirement of {value}", "has a retirement of {value}"),
    ],
)
def test_a_number_with_no_unit_is_only_had_under_its_own_noun(read, offered, kept):
    rows = read("teacher,retirement\nAda Quill,7688.73\nBo Lund,8120.5\n")
    assert worded(rows, offering({"retirement": [offered]}))[1].get(1) == kept


def test_the_next_phrase_stands_in_for_a_refused_one(read):
    writer = offering({"director": ["was written by {value}", "was directed by {value}"]})
    assert worded(read(FILMS), writer)[1] == {2: "was directed by {value}"}


def test_no_one_is_asked_about_a_name_an_opaque_header_or_a_users_phrase(read):
    schema = {"fields": [{"name": "genre", "phrase": "is filed under {value}"}]}
    worded(read(FILMS, schema=schema), offering({}, asked := []))
    assert set(asked) == {"director", "release year", "tickets sold", "subtitled", "address"}


def test_rows_with_no_name_get_no_phrases(read):
    worded(read("date,visitors\n2024-01-05,40\n2024-01-09,52\n"), offering({}, asked := []))
    assert asked == []


@pytest.mark.parametrize(
    ("said", "sentence"),
    [
        (["has 3 doors", "is red", "has a lift"], "is red, and has 3 doors and a lift"),
        (["scored 2 goals", "scored 4 tries"], "scored 2 goals and 4 tries"),
        (["was sent on May 2, 2020", "was sent by Ada"], "was sent on May 2, 2020 by Ada"),
        (["was built in 1850", "is in Kent", "is a mill"], "is a mill in Kent, built in 1850"),
        (["is in Lowmoor", "is in Kent"], "is in Lowmoor, Kent"),
        (["is on the Ember", "is red", "is in Kent"], "is on the Ember in Kent and is red"),
        (["left from Oslo", "left on May 2, 2020"], "left from Oslo on May 2, 2020"),
        (["is in Kent", "is 34 m high"], "is in Kent and is 34 m high"),
        (["has won 3 titles", "has 2 dogs"], "has won 3 titles and has 2 dogs"),
        (["is a tributary of the Ember", "was mapped in 1850"], None),
    ],
)
def test_a_shared_verb_is_said_once_where_that_is_english(said, sentence):
    assert predicates.joined(predicates.ordered(said)) == (sentence or " and ".join(said))


@given(st.lists(st.sampled_from([x for own in GOOD.values() for x in own]), min_size=1, max_size=6))
def test_joining_loses_no_value(phrases):
    said = [x.replace("{value}", f"V{at}") for at, x in enumerate(phrases) if "{" in x]
    sentence = predicates.joined(predicates.ordered(said))
    assert sorted(re.findall(r"V\d", sentence)) == re.findall(r"V\d", " ".join(said))


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("has a lift", "does not have a lift"),
        ("has cancelled", "has not cancelled"),
        ("has been burned", "has not been burned"),
        ("has heated seats", "does not have heated seats"),
    ],
)
def test_a_no_denies_the_right_verb(yes, no):
    assert grammar.denied(yes) == no


def test_a_unit_that_the_phrase_and_the_value_both_give_is_said_once():
    assert [filled("lasts {value} days", x) for x in ("5 days", "1 day", "5")] == [
        "lasts 5 days",
        "lasts 1 day",
        "lasts 5 days",
    ]


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (
            "year,month,visitors\n2002,7,40\n2002,8,52\n2003,7,9\n2003,8,7\n",
            "In July 2002, there were 40",
        ),
        ("job,women\nclerk,67.8\nnurse,96.1\n", 'a "women" value of 67.8'),
        ("team,WinPct\nHerons,0.625\nFoxes,0.25\n", "a win percentage of 0.625."),
        ("team,WinPct\nHerons,62.5\nFoxes,25.5\n", "62.5%"),
        ("team,Error (%)\nHerons,0.625\nFoxes,0.25\n", "0.625%"),
        ("core,dT\nNorth,1.09\nSouth,2.5\n", "dT"),
    ],
)
def test_template_words_claim_no_more_than_a_header(read, table, text):
    rows = read(table)
    facts = facts_of(selection_of(rows[0]).grid)
    assert text in describe_by_phrases(rows, facts)[0].text
