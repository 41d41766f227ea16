"""The finder never vouches for a false sentence, and never faults or changes a sound one.

The sentences in `made_up` are model-written and model-labelled. Many were made to mislead patterns.
"""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.checking.passages import passages_of
from d2t_jax.checking.patterns.tables import TableFinder
from tests.checking.tables.conftest import MADE_UP, basis_of, contradicted, verdicts
from tests.writing.tables.conftest import POWER

SENTENCES = list(map(json.loads, (MADE_UP / "sentences.jsonl").read_text("utf-8").splitlines()))
TABLES = sorted({case["file"] for case in SENTENCES})


@pytest.mark.parametrize("table", TABLES)
def test_no_verdict_is_wrong_and_no_sound_sentence_is_changed(table):
    basis = basis_of(table)
    for case in (x for x in SENTENCES if x["file"] == table):
        found = basis.check(case["text"])
        if case["label"] != "true":
            assert set(found.counts) != {"supported"}, case
        if case["label"] != "false":
            assert not found.counts["contradicted"] and not basis.fix(found).changes, case
        assert len({(x.start, x.end) for x in found.claims}) == len(found.claims), case


def test_most_sentences_get_a_verdict():
    seen, settled = Counter(), Counter()
    for case in SENTENCES:
        found = verdicts(case["file"], case["text"])
        seen[case["label"]] += 1
        settled[case["label"]] += found == {"supported"} or "contradicted" in found
    assert settled["true"] >= 0.65 * seen["true"] and settled["false"] >= 0.55 * seen["false"]


@given(st.sampled_from([x for x in SENTENCES if x["label"] == "true"]), st.data())
def test_an_unknown_word_anywhere_keeps_a_sentence_from_passing(case, data):
    words = case["text"].removesuffix(".").split()
    words.insert(data.draw(st.integers(0, len(words))), "zorbly")
    assert "unsupported" in verdicts(case["file"], " ".join(words) + ".")


# Numbers that could be codes or years would change the schema, which the finder does see.
@given(st.lists(st.integers(2200, 9999), min_size=4, max_size=4))
def test_the_finder_says_the_same_whatever_the_figures_are(figures):
    text = "Coal had the highest generation in 2001, at 900. Wind generation rose 200% in 2002."
    lines = (
        f"{2001 + at % 2},{'Coal' if at < 2 else 'Wind'},{x}\n" for at, x in enumerate(figures)
    )
    tables = ("year,source,generation\n" + "".join(lines), POWER.replace("net_", ""))
    first, second = (TableFinder(basis_of(x).names)(passages_of(text)) for x in tables)
    assert first == second and len(first) == 4


_WORDS = sorted({word for case in SENTENCES for word in case["text"].split()})
_ODD = ["1e9", "-3", "1,2.3", "9" * 22, "(", ")", ";", "-", "%", "$", "respectively", "row"]


@given(
    st.sampled_from(SENTENCES),
    st.lists(st.sampled_from(_WORDS) | st.sampled_from(_ODD) | st.text(max_size=3), max_size=6),
    st.randoms(use_true_random=False),
    st.sampled_from([None, 1]),
)
def test_any_text_gets_claims_that_quote_it(case, extra, chance, row):
    words = case["text"].split()
    for word in extra:
        words.insert(chance.randrange(len(words) + 1), word)
    text = " ".join(words)
    claims = basis_of(case["file"]).check(text, lambda names, _: TableFinder(names, row)).claims
    assert claims and all(text[x.start : x.end] == x.text for x in claims)


def test_a_headers_maximum_is_no_superlative():
    games = "title,max players\nHarbour Kings,4\nQuick Quill,10\n"
    assert verdicts(games, "Harbour Kings has a maximum number of players of 4.") == {"supported"}
    assert contradicted(games, "Harbour Kings has a maximum number of players of 5.")


def test_those_need_not_be_among_the_rows_of_the_clause_before():
    hotels = "hotel,city,rating,pool\nAsh,Valmora,9,yes\nBay,Valmora,7,no\nCove,Keswold,6,yes\n"
    text = "Hotels in Valmora have an average rating of 8, and those with a pool average {}."
    assert verdicts(hotels, text.format(7.5)) == {"supported"}
    assert contradicted(hotels, text.format(9)) == []


def test_a_family_name_may_be_anothers_given_name():
    people = "first name,last name,age\nAnn,Thomas,20\nThomas,Beech,87\nCy,Dale,40\n"
    assert verdicts(people, "Ann Thomas is the youngest, at 20.") == {"supported"}
