import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.data.tokens import detokenize, sentences, tokenize

PAIRS = [
    ("The Owls (3-1) won, 101-99.", "The Owls ( 3 - 1 ) won , 101 - 99 ."),
    ("He didn't miss a three-pointer.", "He did n't miss a three - pointer ."),
    ("Ivo Ash-Fen's All-Star night", "Ivo Ash-Fen 's All-Star night"),
    ("The Owls' T.J. O'Dare Jr. shot 45.5%.", "The Owls ' T.J. O'Dare Jr. shot 45.5 % ."),
    ('He was "on fire" for 1,000 fans.', "He was `` on fire '' for 1,000 fans ."),
]


@pytest.mark.parametrize(("plain", "tokenised"), PAIRS)
def test_both_directions(plain, tokenised):
    assert tokenize(plain) == tokenize(tokenised) == tokenised.split()
    assert detokenize(tokenised.split()) == plain


@given(st.text(alphabet="aB3 .,-'(’n\n"))
def test_tokenising_loses_no_character(text):
    assert "".join(tokenize(text)) == "".join(text.split())


def test_sentences_run_past_initials():
    found = sentences("T.J . Fen led the No . 2 seed . Fen’s night ended .")
    assert [" ".join(s) for s in found] == ["T.J. Fen led the No. 2 seed .", "Fen 's night ended ."]
