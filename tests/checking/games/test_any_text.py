import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax as d2t
from tests import made_up

WORDS = """
    Thornquist Lefèvre Herons Foxes Peñaflor Thorncastle Pike Gulls Zed Friday he his they the a and
    , . ( ) - 's " “ — * 0 1 3 12 007 1/3 .250 ٣ ² 99999999999 twenty five pair of for points
    percent rebounds led by double-double bench only starter figures outscored first fourth inning
    quarter homered single runs struck out off beat win lead by will combined *NEWPARAGRAPH* \n
""".split()  # noqa: SIM905
texts = st.lists(st.sampled_from([*WORDS, "\n\n"]), max_size=40).map(" ".join) | st.text(
    max_size=60
)


@given(text=texts)
def test_any_text_gets_claims_that_are_in_order_and_within_it(game, ballgame, text):
    for claims in d2t.check([game, ballgame], [text, text]):
        edges = [edge for claim in claims for edge in (claim.start, claim.end)]
        assert edges == sorted(edges)
        for claim in claims:
            assert claim.text == text[claim.start : claim.end] != ""
            assert (claim.correct is not None) == (claim.verdict == "contradicted")


@pytest.mark.parametrize("fixture", ["game", "ballgame"])
def test_spacing_changes_no_verdict(fixture, request):
    game = request.getfixturevalue(fixture)
    text = d2t.load("template").generate([game])[0].text + " " + game.summary
    tokenised = " ".join(game.tokenize(text))
    typeset = text.replace("'", "’").replace(" ", "\N{NO-BREAK SPACE} ")
    found = d2t.check([game] * 3, [text, tokenised, typeset])
    verdicts = [[(claim.about, claim.verdict) for claim in claims] for claims in found]
    assert len(verdicts[0]) > 30 and verdicts[0] == verdicts[1] == verdicts[2]


@given(data=st.data())
def test_a_changed_number_in_a_true_text_is_contradicted_with_the_right_one(game, data):
    text = d2t.load("template").generate([game])[0].text
    numbers = [x for x in d2t.check([game], [text])[0] if re.fullmatch(r"\d+", x.text) and x.cells]
    true = data.draw(st.sampled_from(numbers))
    wrong = int(true.text) + data.draw(st.integers(20, 40))
    (claims,) = d2t.check([game], [f"{text[: true.start]}{wrong}{text[true.end :]}"])
    false = [(x.start, x.correct) for x in claims if x.verdict == "contradicted"]
    assert false == [(true.start, true.text)]


@pytest.mark.parametrize(
    ("given_texts", "message"),
    [("one", "one string"), (["a", "b"], "2 texts for 1 games"), (["1 " * 60_000], "the limit is")],
)
def test_texts_that_do_not_fit_are_refused(given_texts, message):
    with pytest.raises(d2t.InputError, match=message):
        d2t.check(d2t.read(made_up.EXAMPLE), given_texts)
